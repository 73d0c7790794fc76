/* Choosing the custom level of a world, and starting it. */
#ifndef BEEBWORLD_WORLD_TILED_SELECTION_H
#define BEEBWORLD_WORLD_TILED_SELECTION_H

#include "world/scene.h"
#include "world/tiled/level.h"

/* The part of a world's setup that describes its custom level. All is zero if it has none. */
typedef struct level_selection {
    tiled_level *level;
    bool is_embedded; /* the scene holds the map */
    /* A copy of the level's, with this world's fingerprint and painted fixtures. */
    bw_exile_custom_level *compiled;
    char fingerprint[2 * BW_FINGERPRINT_SIZE + 1];
} level_selection;

/* If `world` has a custom level, from its games or from the key "map" of `root`, does what
 * bwi_scene_select_game does, and returns true. `id` is the edition. */
bool bwi_select_custom_level(bw_world *world, json *root, game_id id);
/* Writes the key "map". */
void bwi_write_level_selection(json_writer *out, const level_selection *selection);
/* Writes the key "map" if `fingerprint` is that of a built-in level. */
void bwi_write_built_in_level_name(json_writer *out, const uint8_t *fingerprint);
void bwi_free_level_selection(level_selection *selection);

/* Returns the custom level of `world`, of either game, or NULL. */
const level_selection *bwi_get_level_selection(const bw_world *world);

/* Returns whether the custom level of `world` places the player. Fails at `start` if `world` has no
 * custom level. */
bool bwi_level_has_player(const bw_world *world, const json *start);
/* Gives a state that has just been initialised the site bytes of `world`'s data and, if
 * `is_level_start`, its custom level's player, water and rules. */
void bwi_apply_level_start(bw_world *world, bool is_level_start);

/* Gives a site to each door and switch in the patches of `world`, and wires each switch to the
 * doors of its patch. Call it whenever they change. Errors are at `value`. */
bool bwi_update_painted_fixtures(bw_world *world, const json *value);
/* Starts the track of each door object that has none at the door's own tile. */
void bwi_anchor_added_doors(bw_world *world);

#endif
