/* Elite scenes that are flights, and so have the whole game's state. */
#ifndef BEEBWORLD_WORLD_ELITE_GAME_H
#define BEEBWORLD_WORLD_ELITE_GAME_H

#include "core/elite/flight/flight.h"
#include "world/elite/ops.h"

/* Returns the state of `world`, or NULL if it is only a bubble. frames_per_tick is 0 until there
 * is a commander. */
static inline const bw_elite_game *elite_get_flight_state(const bw_world *world) {
    const bw_elite_game *game = world->state;
    return world->behaviour && elite_has_flight(game->bubble.version) && game->frames_per_tick
               ? game
               : nullptr;
}

/* Appends to `out` a one-line scene that runs one tick of `game` with `keys` and `timing`, which
 * may be NULL. */
void bwi_elite_write_flight_case(const bw_elite_game *game, const bw_elite_data *data,
                                 uint32_t keys, const bw_timing *timing, text_buffer *out);

/* The parts of bwi_elite_world_ops that concern flight. */
void bwi_elite_read_game(bw_world *world, json *root);
void bwi_elite_run_start_step(bw_world *world, json *argument, json_writer *result);
void bwi_elite_run_destination_step(bw_world *world, json *argument, json_writer *result);
void bwi_elite_run_launch_step(bw_world *world, json *argument, json_writer *result);
[[nodiscard]] bool bwi_elite_check_tick(const bw_world *world, bw_error *error);
void bwi_elite_write_game(const bw_world *world, json_writer *out);
const char *bwi_elite_get_notice(const bw_world *world);

typedef struct elite_start_options {
    unsigned galaxy, system;
    bw_elite_entry entry;
    bool as_booted; /* the first launch after booting; `boot` replaces the members above */
    bw_elite_boot boot;
} elite_start_options;

elite_start_options bwi_elite_read_start(json *value, unsigned version);
/* Returns the index of the system that `value` names or numbers in `galaxy`. */
unsigned bwi_elite_read_system(json *value, unsigned galaxy);

/* The valid entries of "equipment", ending with NULL; and whether `version` sells the one at
 * index `equipment`. */
extern const char *const bwi_elite_equipment_names[];
bool bwi_elite_is_equipment_sold(unsigned version, unsigned equipment);

/* Read and write the keys that a flight adds to a bubble's. `default_sound` is what an absent
 * "sound" means to the reader of `out`. */
void bwi_elite_read_flight(json *root, bw_elite_game *game);
void bwi_elite_put_flight(json_writer *out, const bw_elite_game *game, bool default_sound);
/* Appends to `out` the explanation of `event`, a stage that only a flight has. */
void bwi_elite_explain_flight(const bw_elite_game *game, const bw_event *event, text_buffer *out);
/* The same, for the stages from BW_ELITE_STAGE_SOUND on. */
void bwi_elite_explain_travel(const bw_elite_game *game, const bw_event *event, text_buffer *out);

extern const char *const bwi_elite_sound_names[];

#endif
