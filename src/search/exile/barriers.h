/* The fixtures that can obstruct a path, which are doors, transporters and fires, and the tools
 * that get the player past them. */
#ifndef BEEBWORLD_SEARCH_EXILE_BARRIERS_H
#define BEEBWORLD_SEARCH_EXILE_BARRIERS_H

#include "core/exile/game/level/site_bytes.h"
#include "search/exile/terrain.h"

enum { DOOR_COST = 2 * TILE_DISTANCE, MAX_TRACKED_GRENADES = 16 };

/* All of a game's state that distances depend on. It has no padding. */
typedef struct lock_state {
    /* EXILE_LOCKED and EXILE_DOOR_OPENING of a door; the lock and destination of a transporter;
     * and EXILE_LOCKED for a fire that would burn the player. */
    uint8_t site_bits[256];
    uint16_t missing_grenades; /* a bit for each of the map's grenades that is no longer there */
    uint8_t keys;              /* a bit for each key_index */
    bool has_remote_control;
    bool has_grenade; /* carried, or with its fuse burning at a door */
    bool has_water;
} lock_state;

typedef struct barrier_map {
    const bw_exile_data *data;
    const bw_fixture **fixtures;
    size_t count;
    uint16_t numbers[TILE_COUNT]; /* an index of `fixtures` plus 1, or 0 */
    /* The grenades that lay in the level, and the site of each that has not left it, or 0. */
    uint16_t grenade_tiles[MAX_TRACKED_GRENADES];
    uint8_t grenade_sites[MAX_TRACKED_GRENADES];
    size_t grenade_count;
} barrier_map;

/* `map` must be zeroed. `level` and `data` must outlive it. */
void bwi_barrier_map_init(barrier_map *map, const bw_level *level, const bw_exile_data *data);
void bwi_barrier_map_free(barrier_map *map);

/* Fills `locks`, and returns a hash of it. */
uint32_t bwi_read_lock_state(const barrier_map *map, const bw_exile_game *game, lock_state *locks);

/* Returns the slot of an active grenade that is near enough to `door` to damage it, or BW_NO_SLOT.
 */
int bwi_find_grenade_at_door(const bw_exile_game *game, const bw_fixture *door);

/* Returns the distance that `barrier` counts as. */
int bwi_get_barrier_cost(const lock_state *locks, const bw_fixture *barrier);
uint16_t bwi_get_destination_tile(const barrier_map *map, const lock_state *locks,
                                  const bw_fixture *transporter);

static inline uint16_t get_fixture_tile(const bw_fixture *fixture) {
    return join_bytes(fixture->y, fixture->x);
}

static inline map_position get_fixture_centre(const bw_fixture *fixture) {
    return (map_position){join_bytes(fixture->x, 128), join_bytes(fixture->y, 128)};
}

static inline const bw_fixture *get_barrier(const barrier_map *map, uint16_t tile) {
    return map->numbers[tile] ? map->fixtures[map->numbers[tile] - 1] : nullptr;
}

static inline bool is_fire(const bw_fixture *fixture) {
    return fixture->kind == BW_FIXTURE_NEST && fixture->spawn_type == BW_EXILE_FIREBALL;
}

/* Doors of two of the eight colours yield to one grenade. The others need a larger explosion. */
static inline bool is_weak_door(const bw_fixture *fixture) {
    return fixture->kind == BW_FIXTURE_DOOR && fixture->key_index % 4 == 2;
}

static inline bool is_barrier_locked(const lock_state *locks, const bw_fixture *fixture) {
    uint8_t bits = locks->site_bits[fixture->site];
    return fixture->kind == BW_FIXTURE_DOOR ? bits == EXILE_LOCKED : bits & EXILE_LOCKED;
}

static inline bool has_key(const lock_state *locks, const bw_fixture *fixture) {
    return fixture->key != BW_NO_TYPE && locks->keys >> fixture->key_index & 1;
}

static inline bool can_unlock(const lock_state *locks, const bw_fixture *fixture) {
    return has_key(locks, fixture) && locks->has_remote_control;
}

/* Whether the player has the tool that destroys the door or extinguishes the fire `fixture`. */
static inline bool can_destroy(const lock_state *locks, const bw_fixture *fixture) {
    return is_fire(fixture) ? locks->has_water : is_weak_door(fixture) && locks->has_grenade;
}

#endif
