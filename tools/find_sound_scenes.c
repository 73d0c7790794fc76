/* usage: find_sound_scenes GAME EDITION
 *
 * Searches the seeded states of `verify exile --behaviour` for each of Exile's sounds, variants and
 * pitches. For each it prints a scene, on one line, whose only tick starts it near the view. */
#include "audio/driver.h"
#include "compare/lockstep/exile/original.h"
#include "core/exile/game/game.h"
#include "world/exile/ops.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CASE_COUNT = 600 * BW_EXILE_TYPES, SEED = 1, MAX_DISTANCE = 5 };

typedef struct sound_search {
    bool is_found[BW_EXILE_SOUNDS][UINT8_MAX + 1]; /* by sound and variant */
    bool has_new_sound;
} sound_search;

static void record_sound(void *context, const bw_event *event) {
    sound_search *search = context;
    if (event->stage != BW_EXILE_STAGE_SOUND || event->values[1] > MAX_DISTANCE)
        return;
    bool *is_found = &search->is_found[event->values[0]][(uint8_t)event->values[2]];
    search->has_new_sound |= !*is_found;
    *is_found = true;
}

static void search_case(sound_search *search, exile_game_case *test_case, const bw_world *world) {
    for (int tick = 0; tick < EXILE_CASE_TICKS && exile_has_player(&test_case->game); tick++) {
        bw_exile_game before = test_case->game;
        search->has_new_sound = false;
        bw_exile_game_tick(&test_case->game, bw_world_exile_data(world), test_case->keys[tick],
                           &(bw_observer){record_sound, search});
        if (!search->has_new_sound)
            continue;
        text_buffer scene = {};
        bwi_exile_write_game_scene(&scene, &before, bw_world_fingerprint(world),
                                   test_case->keys[tick], &(bw_timing){});
        puts(bwi_text_get_string(&scene));
        bwi_text_free(&scene);
    }
}

static bw_world *open_new_game(const bw_games *games, const char *edition, bw_error *error) {
    text_buffer scene = {};
    bwi_text_printf(&scene, "{\"world\": \"exile\", \"start\": \"new-game\", \"edition\": \"%s\"}",
                    edition);
    bw_world *world = bw_world_parse("scene", scene.chars, strlen(scene.chars), games, error);
    bwi_text_free(&scene);
    return world;
}

int main(int argc, char **argv) {
    bw_error error = {.message = "usage: find_sound_scenes GAME EDITION"};
    bw_games *games = argc == 3 ? bw_games_open(argv[1], &error) : nullptr;
    bw_world *world = games ? open_new_game(games, argv[2], &error) : nullptr;
    static sound_search search;
    static exile_game_case test_case;
    for (unsigned index = 0; world && index < CASE_COUNT; index++) {
        rng_state rng = bwi_rng_seed_case(SEED, index);
        int edition = ((const bw_exile_world *)bw_world_state(world, nullptr))->edition;
        bwi_exile_make_game_case(&test_case, bw_world_exile_data(world), &rng,
                                 index % BW_EXILE_TYPES, edition);
        search_case(&search, &test_case, world);
    }
    int status = world ? EXIT_SUCCESS : EXIT_FAILURE;
    if (!world)
        fprintf(stderr, "%s\n", error.message);
    bw_world_free(world);
    bw_games_free(games);
    return status;
}
