/* Elite's worlds. */
#ifndef BEEBWORLD_WORLD_ELITE_OPS_H
#define BEEBWORLD_WORLD_ELITE_OPS_H

#include "beebworld/elite_draw.h"
#include "original/loader/game_set.h"
#include "world/scene.h"

/* The world's `state` is a bw_elite_game, of which only the bubble is used outside a flight. Its
 * `setup` is an elite_setup. */
extern const world_ops bwi_elite_world_ops;

typedef struct elite_setup {
    bw_elite_data data;
    uint8_t fingerprint[BW_FINGERPRINT_SIZE];
    void *blueprint_storage; /* owns the memory that `data` points to */
} elite_setup;

static inline const bw_elite_data *elite_get_world_data(const bw_world *world) {
    return &((const elite_setup *)world->setup)->data;
}

/* Writes `bubble` as members of the current object. */
void bwi_elite_put_bubble(json_writer *out, const bw_elite_bubble *bubble,
                          const bw_elite_data *data);
/* Writes `ship` as the keys that `add` and `station` take. */
void bwi_elite_put_block(json_writer *out, unsigned version, const bw_elite_ship *ship);

/* Appends `event` to the array `events`, unless its stage is not listed there. */
void bwi_elite_put_event(const bw_world *world, json_writer *events, const bw_event *event);

/* Returns the name of `rejection`, a negative result of bw_elite_add, such as "no-slot". */
const char *bwi_elite_get_rejection_name(int rejection);

/* Returns the name of `type` in the original's source, such as "COPS", or NULL. */
const char *bwi_elite_get_source_name(unsigned version, unsigned type);
/* Returns the type in `version` that has `name` in scenes or in the original's source, or -1. */
int bwi_elite_find_type(unsigned version, const char *name);
/* Reads a type's name or its number in `version`. Returns BW_ELITE_EMPTY on an error. */
unsigned bwi_elite_read_type(const json *value, unsigned version);

/* Appends the Universe Editor `file` to `out` as a one-line scene. */
[[nodiscard]] bool bwi_elite_convert_universe_to_scene(const universe_file *file, text_buffer *out,
                                                       bw_error *error);

/* The parts of bwi_elite_world_ops that are defined in other files. */
void bwi_elite_read_bubble_settings(json *root, const game_set *games, bw_elite_bubble *bubble);
void bwi_elite_read_ships(json *root, bw_elite_bubble *bubble, const bw_elite_data *data);
void bwi_elite_read_player(json *object, bw_elite_player *player);
/* Overwrites `ship` with the "block" of `entry`, and then with its named fields. */
void bwi_elite_read_block(json *entry, unsigned version, unsigned type, bw_elite_ship *ship);
void bwi_elite_read_heap(json *entry, bw_elite_bubble *bubble, const bw_elite_data *data,
                         unsigned slot);
/* Fails at `value` unless `type` may occupy the next free slot. */
bool bwi_elite_check_next_slot(const json *value, const bw_elite_bubble *bubble, unsigned type);
/* Fills in the data of `world`: its game's wireframes, overridden by the "blueprints" of `root`. */
void bwi_elite_read_blueprints(bw_world *world, json *root);
void bwi_elite_put_blueprints(json_writer *out, const bw_elite_bubble *bubble,
                              const bw_elite_data *data);
void bwi_elite_free_blueprints(bw_world *world);
void bwi_elite_run_draw_step(bw_world *world, json *argument, json_writer *result);
void bwi_elite_explain_stage(const bw_world *world, const bw_event *event,
                             stage_explanation *explanation);
void bwi_elite_explain_bubble(const bw_world *world, const bw_event *event, text_buffer *out);
void bwi_elite_report_memory(const bw_world *world, text_buffer *out);
/* Write the members of BW_REPORT_MEMORY and BW_REPORT_SHIP. `selected_slot` may be BW_NO_SLOT. */
void bwi_elite_put_memory_report(json_writer *out, const bw_world *world, int selected_slot);
void bwi_elite_put_ship_report(json_writer *out, const bw_world *world, int selected_slot);
void bwi_elite_list_types(const bw_world *world, json_writer *out);

#endif
