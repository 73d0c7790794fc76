#include "search/exile/barriers.h"

#include "core/exile/game/level/level.h"
#include "core/exile/landscape/level_data.h"
#include "search/exile/inventory.h"
#include "search/score.h"
#include "util/text.h"

#include <stdlib.h>

/* A lock that the player cannot turn is not impassable, since there may be a way to open or destroy
 * it that this model lacks. */
enum {
    TRANSPORTER_COST = 5 * TILE_DISTANCE,
    UNLOCKING_COST = 8 * TILE_DISTANCE,
    DEMOLITION_COST = 16 * TILE_DISTANCE,
    MISSING_TOOL_COST = 160 * TILE_DISTANCE, /* for each of the key and the remote control */
    EXTINGUISHING_COST = 4 * TILE_DISTANCE,
    FIRE_COST = 40 * TILE_DISTANCE
};

enum {
    DOOR_BITS = EXILE_LOCKED | EXILE_DOOR_OPENING,
    TRANSPORTER_BITS = 2 * EXILE_DESTINATIONS - 1,
    GRENADE_RANGE = TILE_DISTANCE * 5 / 4, /* from the middle of a door's tile */
    MAX_GRENADE_DRIFT = 3 * TILE_DISTANCE
};

static bool is_loose_grenade(const bw_item *item) {
    return item->type == BW_EXILE_INACTIVE_GRENADE && item->location != BW_ITEM_HELD &&
           item->location != BW_ITEM_IN_POCKET;
}

void bwi_barrier_map_init(barrier_map *map, const bw_level *level, const bw_exile_data *data) {
    map->data = data;
    map->fixtures =
        (const bw_fixture **)bwi_calloc_or_exit((level->fixture_count + 1) * sizeof(bw_fixture *));
    for (size_t i = 0; i < level->fixture_count; i++) {
        const bw_fixture *fixture = &level->fixtures[i];
        if (fixture->kind != BW_FIXTURE_DOOR && fixture->kind != BW_FIXTURE_TRANSPORTER &&
            !is_fire(fixture))
            continue;
        map->fixtures[map->count++] = fixture;
        map->numbers[get_fixture_tile(fixture)] = (uint16_t)map->count;
    }
    for (size_t i = 0; i < level->item_count && map->grenade_count < MAX_TRACKED_GRENADES; i++) {
        const bw_item *item = &level->items[i];
        if (!is_loose_grenade(item))
            continue;
        const bw_fixture *fixture = bw_level_find_fixture(level, item->x, item->y);
        bool is_own_site = fixture && fixture->type == item->type;
        map->grenade_sites[map->grenade_count] = is_own_site ? fixture->site : 0;
        map->grenade_tiles[map->grenade_count++] = join_bytes(item->y, item->x);
    }
}

void bwi_barrier_map_free(barrier_map *map) {
    free((void *)map->fixtures);
}

int bwi_find_grenade_at_door(const bw_exile_game *game, const bw_fixture *door) {
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &game->world.objects[slot];
        if (object->type == BW_EXILE_ACTIVE_GRENADE && exile_is_active(object) &&
            measure_distance(get_object_centre(object), get_fixture_centre(door)) <= GRENADE_RANGE)
            return slot;
    }
    return BW_NO_SLOT;
}

/* Returns a bit for each of the map's grenades that one at `position` could be. */
static unsigned match_grenades(const barrier_map *map, map_position position) {
    unsigned matches = 0;
    for (size_t i = 0; i < map->grenade_count; i++)
        matches |= (unsigned)(measure_distance(position, get_tile_corner(map->grenade_tiles[i])) <=
                              MAX_GRENADE_DRIFT)
                   << i;
    return matches;
}

static uint16_t find_missing_grenades(const barrier_map *map, const bw_exile_game *game) {
    const bw_exile_secondary *secondary = &game->secondary;
    unsigned present = 0;
    for (size_t i = 0; i < map->grenade_count; i++)
        if (map->grenade_sites[i] && game->sites[map->grenade_sites[i]] & EXILE_NOT_SPAWNED)
            present |= 1U << i;
    for (int i = 0; i < BW_EXILE_SECONDARY_SLOTS; i++)
        if (secondary->type[i] == BW_EXILE_INACTIVE_GRENADE && secondary->y[i])
            present |=
                match_grenades(map, get_tile_corner(join_bytes(secondary->y[i], secondary->x[i])));
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &game->world.objects[slot];
        if (get_represented_type(game, object) == BW_EXILE_INACTIVE_GRENADE &&
            exile_is_active(object))
            present |= match_grenades(map, (map_position){object->x, object->y});
    }
    return (uint16_t)(~present & ((1U << map->grenade_count) - 1));
}

/* An unlocked door opens at a touch, so its movement is left out. So is that of the laboratory's
 * drain, which the water level works wherever the player is. */
static uint8_t read_site_bits(const bw_exile_game *game, const bw_fixture *barrier,
                              bool is_in_slot) {
    uint8_t site_byte = game->sites[barrier->site];
    if (barrier->kind == BW_FIXTURE_TRANSPORTER)
        return site_byte & TRANSPORTER_BITS;
    if (barrier->kind == BW_FIXTURE_NEST)
        return !has_equipment(game, BW_EXILE_FIRE_IMMUNITY) &&
               (is_in_slot ||
                (site_byte & EXILE_NEST_COUNT_MASK && !(site_byte & EXILE_NEST_SWITCHED_OFF)));
    if (!(site_byte & EXILE_LOCKED) || !(site_byte & EXILE_NOT_SPAWNED || is_in_slot))
        return 0;
    return site_byte & (barrier->site == EXILE_DRAIN_SITE ? EXILE_LOCKED : DOOR_BITS);
}

uint32_t bwi_read_lock_state(const barrier_map *map, const bw_exile_game *game, lock_state *locks) {
    *locks = (lock_state){.has_remote_control = is_carried(game, BW_EXILE_REMOTE_CONTROL),
                          .has_grenade = is_carried(game, BW_EXILE_INACTIVE_GRENADE) ||
                                         is_in_pocket(game, BW_EXILE_ACTIVE_GRENADE),
                          .has_water = get_held_type(game) == BW_EXILE_FULL_FLASK};
    for (int key = 0; key < 8; key++)
        locks->keys |= (uint8_t)(is_negative(game->kit.collected[key]) << key);
    bool is_in_slot[256] = {}, has_active_grenade = false;
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &game->world.objects[slot];
        /* An explosion's site is a timer, and a bush shares the site of its nest. */
        is_in_slot[object->site] |= exile_is_active(object) && object->type != BW_EXILE_EXPLOSION &&
                                    object->type != BW_EXILE_BUSH;
        has_active_grenade |= object->type == BW_EXILE_ACTIVE_GRENADE;
    }
    uint32_t hash = 0;
    for (size_t i = 0; i < map->count; i++) {
        const bw_fixture *barrier = map->fixtures[i];
        uint8_t bits = read_site_bits(game, barrier, is_in_slot[barrier->site]);
        locks->site_bits[barrier->site] = bits;
        hash = hash * 33 + bits;
        if (has_active_grenade && is_weak_door(barrier) && is_barrier_locked(locks, barrier))
            locks->has_grenade |= bwi_find_grenade_at_door(game, barrier) != BW_NO_SLOT;
    }
    if (!locks->has_grenade)
        locks->missing_grenades = find_missing_grenades(map, game);
    return combine_hash(hash, (uint32_t)locks->keys << 2 | (uint32_t)locks->has_grenade << 1 |
                                  locks->has_remote_control);
}

int bwi_get_barrier_cost(const lock_state *locks, const bw_fixture *barrier) {
    bool is_locked = is_barrier_locked(locks, barrier);
    if (is_fire(barrier))
        return !is_locked ? 0 : can_destroy(locks, barrier) ? EXTINGUISHING_COST : FIRE_COST;
    int cost = barrier->kind == BW_FIXTURE_DOOR ? DOOR_COST : TRANSPORTER_COST;
    if (!is_locked)
        return cost;
    if (!can_unlock(locks, barrier) && can_destroy(locks, barrier))
        return cost + DEMOLITION_COST;
    return cost + UNLOCKING_COST +
           (!has_key(locks, barrier) + !locks->has_remote_control) * MISSING_TOOL_COST;
}

uint16_t bwi_get_destination_tile(const barrier_map *map, const lock_state *locks,
                                  const bw_fixture *transporter) {
    exile_tile_position tile = exile_get_destination(
        map->data, transporter->site, locks->site_bits[transporter->site] / 2 % EXILE_DESTINATIONS);
    return join_bytes(tile.y, tile.x);
}
