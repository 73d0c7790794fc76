/* Seeded states and keys for the whole game. They need no game and no 6502. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_EXILE_GAME_CASES_H
#define BEEBWORLD_COMPARE_LOCKSTEP_EXILE_GAME_CASES_H

#include "beebworld/exile_game.h"
#include "compare/lockstep/verify.h"
#include "original/host/exile/run.h"

enum { EXILE_CASE_TICKS = 6 };

/* A state in the middle of play with an object of one type near the player, and the keys for the
 * next few ticks. `data` is not NULL. */
typedef struct exile_game_case {
    bw_exile_game game;
    uint32_t keys[EXILE_CASE_TICKS];
} exile_game_case;

void bwi_exile_make_game_case(exile_game_case *test_case, const bw_exile_data *data, rng_state *rng,
                              uint8_t type, int edition);

/* Adds a new object at an open point within `range` of the player, if a slot is free. */
void bwi_exile_add_object_near_player(bw_exile_game *game, const bw_exile_data *data,
                                      rng_state *rng, uint8_t type, int range);

/* Generates input that holds a few keys for some ticks, and periodically moves the player to
 * another part of the map. */
typedef struct exile_input_generator {
    rng_state rng;
    uint32_t keys;
    unsigned ticks_to_key_change, ticks_to_relocation;
} exile_input_generator;

exile_input bwi_exile_generate_input(exile_input_generator *generator, const bw_exile_data *data);
/* Returns a timing with far more interrupt effects than a real machine produces. */
bw_timing bwi_exile_fuzz_timing(rng_state *rng, uint32_t keys);

static inline void exile_apply_input(bw_exile_game *game, exile_input input) {
    if (input.moves_player) {
        game->world.objects[0].x = input.x;
        game->world.objects[0].y = input.y;
    }
}

/* Randomises the player's equipment and the stage of the story. */
void bwi_exile_fuzz_progress(bw_exile_game *game, rng_state *rng);

/* encounters.c */

/* Randomly moves the object in `slot`, adds an object that it interacts with, or sets the frame
 * to just before its next decision. */
void bwi_exile_set_up_encounter(bw_exile_game *game, const bw_exile_data *data, rng_state *rng,
                                uint8_t slot);

#endif
