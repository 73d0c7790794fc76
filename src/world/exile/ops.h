/* Exile's worlds. The `state` is a bw_exile_game, of which physics alone uses only `world`. */
#ifndef BEEBWORLD_WORLD_EXILE_OPS_H
#define BEEBWORLD_WORLD_EXILE_OPS_H

#include "beebworld/exile_game.h"
#include "core/exile/landscape/level_data.h"
#include "core/exile/physics/check.h"
#include "world/scene.h"
#include "world/tiled/selection.h"

enum { EXILE_MAX_PATCHES = 4096 };

enum { EXILE_TYPE_NAME_SIZE = 32 };

/* The types that a scene defines, each replacing one of the game's. */
typedef struct exile_custom_types {
    atomic_size_t extra_reference_count; /* copies of a setup share them */
    bw_exile_type types[BW_EXILE_TYPES];
    uint8_t art[BW_EXILE_TYPES][EXILE_MAX_TYPE_WIDTH * EXILE_MAX_TYPE_HEIGHT];
    char name_storage[BW_EXILE_TYPES][EXILE_TYPE_NAME_SIZE];
    const char *names[BW_EXILE_TYPES + 1]; /* custom, or else the game's; ends with NULL */
} exile_custom_types;

/* A world's `setup`. `data` points into it, and to memory that it owns. */
typedef struct exile_setup {
    bw_exile_data data;
    bw_exile_level level;
    level_selection custom;
    bw_exile_patch *patches;
    exile_custom_types *custom_types; /* NULL if the scene defines none */
    bw_exile_landscape *landscape;    /* a cache of every tile; NULL until it is worth computing */
    uint32_t ticks_without_landscape;
    uint8_t edition; /* that the world was opened in; its state may have no other */
} exile_setup;

extern const world_ops bwi_exile_world_ops;

static inline bw_exile_world *exile_get_physics_state(const bw_world *world) {
    return world->state;
}

static inline const bw_exile_data *exile_get_world_data(const bw_world *world) {
    return &((const exile_setup *)world->setup)->data;
}

static inline const char *const *exile_get_type_names(const bw_world *world) {
    const exile_custom_types *custom_types = ((const exile_setup *)world->setup)->custom_types;
    return custom_types ? custom_types->names : bwi_exile_type_names;
}

static inline bw_exile_game *exile_get_game_state(const bw_world *world) {
    return world->state;
}

/* Reads the state: "start", and then the keys that override it. The setup must have been read. */
void bwi_exile_read_game(bw_world *world, json *root);

/* Returns false and sets `error` if the whole game cannot run from the state `game`. */
[[nodiscard]] bool bwi_exile_check_tick(const bw_exile_game *game, bw_error *error);

/* Ticks the whole game, as world_ops.tick specifies. */
bool bwi_exile_tick_with_events(bw_world *world, json_writer *events);

/* Appends to `out` a one-line scene that runs one tick of `game` with `keys` and `timing`. */
void bwi_exile_write_game_scene(text_buffer *out, const bw_exile_game *game, const char *data_name,
                                uint32_t keys, const bw_timing *timing);

/* Read and write the key "types". */
void bwi_exile_read_custom_types(json *root, exile_setup *setup);
void bwi_exile_write_custom_types(json_writer *out, const exile_custom_types *custom_types);

/* Reads `type`, which is a number, one of `names`, or the game's name for a type. */
uint8_t bwi_exile_read_type(json *type, const char *const *names);

/* Read and write the fields and objects of `world`, whose types have `names`. An absent key
 * leaves its field unchanged. */
void bwi_exile_read_world(json *root, bw_exile_world *world, const char *const *names);
void bwi_exile_write_world(json_writer *out, const bw_exile_world *world, const char *const *names);

/* Returns the slot number `value`. Fails and returns BW_NO_SLOT if that slot is empty. */
int bwi_exile_read_slot(const bw_world *world, json *value);

/* The steps `read_tiles`, `line_of_sight`, `can_see` and `objects_in`. */
void bwi_exile_run_read_tiles_step(bw_world *world, json *argument, json_writer *result);
void bwi_exile_run_line_of_sight_step(bw_world *world, json *argument, json_writer *result);
void bwi_exile_run_can_see_step(bw_world *world, json *argument, json_writer *result);
void bwi_exile_run_objects_in_step(bw_world *world, json *argument, json_writer *result);

/* The step `add`. Its result says "refused" if there is no free slot. */
void bwi_exile_run_add_step(bw_world *world, json *argument, json_writer *result);

/* The step `paint`, and the key "tiles". */
void bwi_exile_run_paint_step(bw_world *world, json *argument, json_writer *result);
void bwi_exile_read_patches(json *root, exile_setup *setup);
void bwi_exile_write_patches(json_writer *out, const bw_exile_data *data);
/* Gives `copy`, a shallow copy of a setup, its own list of the same patches. */
void bwi_exile_copy_patches(exile_setup *copy);
void bwi_exile_free_patches(exile_setup *setup);
/* Writes the tiles of each patch into `setup->landscape`. */
void bwi_exile_paint_patches(exile_setup *setup);

/* Appends to `out` a one-line scene that runs `ticks` ticks of physics alone. `data_name` may be
 * NULL, to allow any data. */
void bwi_exile_write_physics_scene(text_buffer *out, const bw_exile_world *world,
                                   const bw_exile_data *data, const char *data_name,
                                   uint32_t ticks);

/* The original has no symbols, so `routine` describes what a routine does. `address` is the
 * enhanced edition's. */
typedef struct exile_stage_descriptor {
    int stage;
    const char *name, *routine;
    unsigned address;
    void (*describe)(text_buffer *out, const int32_t *values, const bw_exile_object *object);
    const char *value_names[BW_EVENT_VALUES];
} exile_stage_descriptor;

extern const exile_stage_descriptor bwi_exile_game_stages[]; /* ends with a zeroed entry */
void bwi_exile_explain_stage(const bw_world *world, const bw_event *event,
                             stage_explanation *explanation);

void bwi_exile_list_types(const bw_world *world, json_writer *out);

void bwi_exile_update_warnings(bw_world *world, json *trigger);

#endif
