/* The distance from every tile to a set of targets, through doors and transporters. Where a lock is
 * in the way, the path leads first to a switch, a key, the remote control or a grenade. */
#ifndef BEEBWORLD_SEARCH_EXILE_DISTANCES_H
#define BEEBWORLD_SEARCH_EXILE_DISTANCES_H

#include "search/exile/barriers.h"
#include "search/score.h"

enum { UNREACHABLE = UINT16_MAX, MAX_TARGETS = 64 };
/* Besides the directions, where a path goes from a tile. */
enum { STEP_NONE = DIRECTION_COUNT, STEP_TRANSPORTER };

/* What a field depends on, besides its targets. */
typedef struct field_key {
    lock_state locks;
    avoided_areas avoided;
} field_key;

typedef struct target_list {
    size_t count;
    uint16_t tiles[MAX_TARGETS];
    uint16_t distances[MAX_TARGETS]; /* that remain on reaching each */
} target_list;

typedef struct distance_field {
    uint16_t distances[TILE_COUNT];
    uint8_t steps[TILE_COUNT];
    field_key key;
} distance_field;

/* A level with its graph, and a cache of fields. */
typedef struct path_finder path_finder;

/* Returns a finder for the level of `start`, which covers the sky up to the row `highest_row`. */
path_finder *bwi_path_finder_new(const bw_exile_game *start, const bw_exile_data *data,
                                 int highest_row);
void bwi_path_finder_free(path_finder *finder);
const bw_level *bwi_path_finder_get_level(const path_finder *finder);
const terrain_graph *bwi_path_finder_get_terrain(const path_finder *finder);
const barrier_map *bwi_path_finder_get_barriers(const path_finder *finder);

/* Adds a target, unless `targets` is full. */
void bwi_add_target(target_list *targets, uint16_t tile, int distance);
/* Adds the position of each object of `type` that the player did not carry at the start. */
void bwi_add_item_targets(const path_finder *finder, int type, target_list *targets);

/* Returns the field for `targets`, which must not change during the life of `finder`. It is valid
 * until the third call after this one. */
const distance_field *bwi_get_distance_field(path_finder *finder, const target_list *targets,
                                             const field_key *key);

/* Returns a field whose paths go through locks, never by way of what opens them. It is valid until
 * another field is requested. */
const distance_field *bwi_get_direct_field(path_finder *finder, const target_list *targets,
                                           const lock_state *locks);

/* Returns the tile after `tile` on its path, or `tile` at the end of the path. */
uint16_t bwi_get_next_tile(const path_finder *finder, const distance_field *field, uint16_t tile);
/* Returns the barrier at `tile` if the path from there goes through it, or NULL. */
const bw_fixture *bwi_find_barrier_on_path(const path_finder *finder, const distance_field *field,
                                           uint16_t tile);
/* The same, but only if that barrier is locked. */
const bw_fixture *bwi_find_obstacle(const path_finder *finder, const distance_field *field,
                                    uint16_t tile);

#endif
