#include "search/exile/distances.h"

#include "search/exile/inventory.h"
#include "util/text.h"

#include <stdlib.h>

enum {
    OPENER_COST = 2 * TILE_DISTANCE,
    AVOIDED_COST = 40 * TILE_DISTANCE, /* for each tile within one of an avoided area */
    SOLID_COST = 200 * TILE_DISTANCE
};

enum { CACHED_FIELDS = 48, MAX_RESOLVED_LOCKS = 6, DESTINATION_BIT = 2 };
enum { IS_DESTINATION = 1, IS_AVOIDED = 2 };

typedef struct cached_field {
    const target_list *targets; /* NULL if the entry is empty */
    uint64_t last_use;
    distance_field *field;
} cached_field;

struct path_finder {
    bw_level *level;
    uint16_t start_tile;
    terrain_graph terrain;
    barrier_map barriers;
    cached_field cache[CACHED_FIELDS];
    cached_field *last_entry;
    uint64_t use_count;
    /* Scratch space. An entry of the heap is a distance and then a tile, of 16 bits each. */
    uint32_t *heap;
    size_t heap_size, heap_capacity;
    distance_field trial_field;
    uint8_t tile_flags[TILE_COUNT];
    bool crosses_solid;
};

path_finder *bwi_path_finder_new(const bw_exile_game *start, const bw_exile_data *data,
                                 int highest_row) {
    enum { SKY_MARGIN = 4 };
    path_finder *finder = bwi_calloc_or_exit(sizeof *finder);
    const bw_level *level = finder->level = bw_exile_read_level(start, data);
    const bw_exile_object *player = &start->world.objects[0];
    finder->start_tile = get_tile_index((map_position){player->x, player->y});
    highest_row = min_int(highest_row, get_high_byte(player->y));
    bwi_barrier_map_init(&finder->barriers, level, data);
    for (size_t i = 0; i < level->fixture_count; i++)
        highest_row = min_int(highest_row, level->fixtures[i].y);
    for (size_t i = 0; i < level->item_count; i++)
        highest_row = min_int(highest_row, level->items[i].y);
    bwi_search_build_terrain(&finder->terrain, level, &start->world, data,
                             max_int(highest_row - SKY_MARGIN, 1));
    return finder;
}

void bwi_path_finder_free(path_finder *finder) {
    if (!finder)
        return;
    for (int i = 0; i < CACHED_FIELDS; i++)
        free(finder->cache[i].field);
    bw_level_free(finder->level);
    bwi_barrier_map_free(&finder->barriers);
    free(finder->heap);
    free(finder);
}

const bw_level *bwi_path_finder_get_level(const path_finder *finder) {
    return finder->level;
}

const terrain_graph *bwi_path_finder_get_terrain(const path_finder *finder) {
    return &finder->terrain;
}

const barrier_map *bwi_path_finder_get_barriers(const path_finder *finder) {
    return &finder->barriers;
}

void bwi_add_target(target_list *targets, uint16_t tile, int distance) {
    if (targets->count == MAX_TARGETS || distance >= UNREACHABLE)
        return;
    targets->tiles[targets->count] = tile;
    targets->distances[targets->count++] = (uint16_t)distance;
}

void bwi_add_item_targets(const path_finder *finder, int type, target_list *targets) {
    for (size_t i = 0; i < finder->level->item_count; i++) {
        const bw_item *item = &finder->level->items[i];
        if (item->type == type && item->location != BW_ITEM_HELD &&
            item->location != BW_ITEM_IN_POCKET)
            bwi_add_target(targets, join_bytes(item->y, item->x), 0);
    }
}

static void relax_tile(path_finder *finder, distance_field *field, uint16_t tile, int distance,
                       unsigned step) {
    if (distance >= field->distances[tile])
        return;
    field->distances[tile] = (uint16_t)distance;
    field->steps[tile] = (uint8_t)step;
    if (finder->heap_size == finder->heap_capacity) {
        finder->heap_capacity = 2 * finder->heap_capacity + 1024;
        finder->heap = bwi_realloc_or_exit(finder->heap, finder->heap_capacity * sizeof(uint32_t));
    }
    uint32_t entry = (uint32_t)distance << 16 | tile;
    size_t position = finder->heap_size++;
    for (; position && finder->heap[(position - 1) / 2] > entry; position = (position - 1) / 2)
        finder->heap[position] = finder->heap[(position - 1) / 2];
    finder->heap[position] = entry;
}

static uint32_t pop_nearest(path_finder *finder) {
    uint32_t *heap = finder->heap, nearest = heap[0], last = heap[--finder->heap_size];
    size_t position = 0;
    for (size_t child; (child = 2 * position + 1) < finder->heap_size; position = child) {
        child += child + 1 < finder->heap_size && heap[child + 1] < heap[child];
        if (last <= heap[child])
            break;
        heap[position] = heap[child];
    }
    heap[position] = last;
    return nearest;
}

static void relax_neighbours(path_finder *finder, distance_field *field, uint16_t tile) {
    const barrier_map *barriers = &finder->barriers;
    const lock_state *locks = &field->key.locks;
    int distance =
        field->distances[tile] + (finder->tile_flags[tile] & IS_AVOIDED ? AVOIDED_COST : 0);
    for (unsigned direction = 0; direction < DIRECTION_COUNT; direction++) {
        int cost = finder->terrain.entry_costs[tile][direction];
        if (!cost && (!finder->crosses_solid || direction % 2))
            continue;
        cost = cost ? cost : SOLID_COST;
        uint16_t neighbour = get_neighbour(tile, direction);
        const bw_fixture *barrier = get_barrier(barriers, neighbour);
        if (barrier && barrier->kind != BW_FIXTURE_TRANSPORTER)
            cost += bwi_get_barrier_cost(locks, barrier);
        relax_tile(finder, field, neighbour, distance + cost, reverse_direction(direction));
    }
    for (size_t i = 0; finder->tile_flags[tile] & IS_DESTINATION && i < barriers->count; i++) {
        const bw_fixture *barrier = barriers->fixtures[i];
        if (barrier->kind == BW_FIXTURE_TRANSPORTER &&
            bwi_get_destination_tile(barriers, locks, barrier) == tile)
            relax_tile(finder, field, get_fixture_tile(barrier),
                       distance + bwi_get_barrier_cost(locks, barrier), STEP_TRANSPORTER);
    }
}

static void set_tile_flags(path_finder *finder, const field_key *key) {
    const barrier_map *barriers = &finder->barriers;
    uint8_t *flags = memset(finder->tile_flags, 0, sizeof finder->tile_flags);
    for (size_t i = 0; i < barriers->count; i++)
        if (barriers->fixtures[i]->kind == BW_FIXTURE_TRANSPORTER)
            flags[bwi_get_destination_tile(barriers, &key->locks, barriers->fixtures[i])] =
                IS_DESTINATION;
    for (uint32_t i = 0; i < key->avoided.count; i++) {
        uint16_t tile = (uint16_t)key->avoided.areas[i];
        flags[tile] |= IS_AVOIDED;
        for (unsigned direction = 0; direction < DIRECTION_COUNT; direction++)
            flags[get_neighbour(tile, direction)] |= IS_AVOIDED;
    }
}

/* Dijkstra's algorithm, backwards from `targets`. It stops at `last_tile`, unless that is -1. */
static void fill_field(path_finder *finder, const target_list *targets, field_key key,
                       int last_tile, distance_field *field) {
    memset(field->distances, UINT8_MAX, sizeof field->distances);
    memset(field->steps, STEP_NONE, sizeof field->steps);
    field->key = key;
    set_tile_flags(finder, &key);
    finder->heap_size = 0;
    for (size_t i = 0; i < targets->count; i++)
        relax_tile(finder, field, targets->tiles[i], targets->distances[i], STEP_NONE);
    while (finder->heap_size) {
        uint32_t entry = pop_nearest(finder);
        uint16_t tile = (uint16_t)entry;
        if (tile == last_tile)
            return;
        if (entry >> 16 == field->distances[tile])
            relax_neighbours(finder, field, tile);
    }
}

uint16_t bwi_get_next_tile(const path_finder *finder, const distance_field *field, uint16_t tile) {
    unsigned step = field->steps[tile];
    if (step == STEP_TRANSPORTER)
        return bwi_get_destination_tile(&finder->barriers, &field->key.locks,
                                        get_barrier(&finder->barriers, tile));
    return step == STEP_NONE ? tile : get_neighbour(tile, step);
}

const bw_fixture *bwi_find_barrier_on_path(const path_finder *finder, const distance_field *field,
                                           uint16_t tile) {
    const bw_fixture *barrier = get_barrier(&finder->barriers, tile);
    if (barrier && barrier->kind == BW_FIXTURE_TRANSPORTER)
        return field->steps[tile] == STEP_TRANSPORTER ? barrier : nullptr;
    return field->steps[tile] != STEP_NONE ? barrier : nullptr;
}

const bw_fixture *bwi_find_obstacle(const path_finder *finder, const distance_field *field,
                                    uint16_t tile) {
    const bw_fixture *barrier = bwi_find_barrier_on_path(finder, field, tile);
    return barrier && is_barrier_locked(&field->key.locks, barrier) ? barrier : nullptr;
}

static lock_state apply_switch(const bw_level *level, lock_state locks, size_t source) {
    const bw_fixture *fixture = &level->fixtures[source];
    const lock_state before = locks; /* since several fixtures may share a site */
    for (size_t i = 0; i < level->link_count; i++) {
        if (level->links[i].source != source)
            continue;
        uint8_t site = level->fixtures[level->links[i].target].site, bits = before.site_bits[site];
        locks.site_bits[site] = fixture->action == BW_SWITCH_TOGGLE ? bits ^ fixture->switch_bits
                                : fixture->action == BW_SWITCH_SET  ? bits | fixture->switch_bits
                                                                    : bits & ~fixture->switch_bits;
    }
    return locks;
}

/* Adds `tile`, where the locks of `field` become `locks`, as a target with the distance that then
 * remains, if that is an improvement. */
static void add_opener(path_finder *finder, const distance_field *field, uint16_t tile,
                       const lock_state *locks, target_list *targets) {
    fill_field(finder, targets, (field_key){*locks, field->key.avoided}, tile,
               &finder->trial_field);
    int distance = finder->trial_field.distances[tile] + OPENER_COST;
    if (distance < field->distances[tile])
        bwi_add_target(targets, tile, distance);
}

static void add_tool_openers(path_finder *finder, const distance_field *field, int type,
                             const lock_state *locks, target_list *targets) {
    target_list items = {};
    bwi_add_item_targets(finder, type, &items);
    for (size_t i = 0; i < items.count; i++)
        add_opener(finder, field, items.tiles[i], locks, targets);
}

static bool can_player_trigger(const bw_fixture *source) {
    return !source->is_removed &&
           (source->trigger_type == BW_NO_TYPE || source->trigger_type == BW_EXILE_PLAYER);
}

static void add_openers(path_finder *finder, const distance_field *field,
                        const bw_fixture *obstacle, target_list *targets) {
    const bw_level *level = finder->level;
    const lock_state *locks = &field->key.locks;
    for (size_t i = 0; i < level->link_count; i++) {
        const bw_fixture *source = &level->fixtures[level->links[i].source];
        if (&level->fixtures[level->links[i].target] != obstacle || !can_player_trigger(source))
            continue;
        lock_state switched = apply_switch(level, *locks, level->links[i].source);
        if (!is_barrier_locked(&switched, obstacle))
            add_opener(finder, field, get_fixture_tile(source), &switched, targets);
    }
    lock_state equipped = *locks;
    equipped.keys |= (uint8_t)(1 << obstacle->key_index);
    if (!has_key(locks, obstacle) && obstacle->key != BW_NO_TYPE)
        add_tool_openers(finder, field, obstacle->key, &equipped, targets);
    equipped = *locks;
    equipped.has_remote_control = true;
    if (!locks->has_remote_control && obstacle->key != BW_NO_TYPE)
        add_tool_openers(finder, field, BW_EXILE_REMOTE_CONTROL, &equipped, targets);
    equipped = *locks;
    equipped.has_grenade = true;
    for (size_t i = 0; is_weak_door(obstacle) && i < finder->barriers.grenade_count; i++)
        if (!(locks->missing_grenades >> i & 1))
            add_opener(finder, field, finder->barriers.grenade_tiles[i], &equipped, targets);
}

/* Adds each switch that changes where a transporter leads. */
static void add_destination_switches(path_finder *finder, const distance_field *field,
                                     target_list *targets) {
    const bw_level *level = finder->level;
    size_t previous_source = SIZE_MAX;
    for (const bw_link *link = level->links; link < level->links + level->link_count; link++) {
        const bw_fixture *source = &level->fixtures[link->source];
        if (level->fixtures[link->target].kind != BW_FIXTURE_TRANSPORTER ||
            !(source->switch_bits & DESTINATION_BIT) || !can_player_trigger(source) ||
            link->source == previous_source)
            continue;
        previous_source = link->source;
        lock_state switched = apply_switch(level, field->key.locks, link->source);
        add_opener(finder, field, get_fixture_tile(source), &switched, targets);
    }
}

/* Returns the first obstacle on the path from the start whose site is not yet `is_resolved`, and
 * that the player has no tool for. */
static const bw_fixture *find_unresolved_obstacle(const path_finder *finder,
                                                  const distance_field *field,
                                                  const bool is_resolved[256]) {
    for (uint16_t tile = finder->start_tile; field->steps[tile] != STEP_NONE;
         tile = bwi_get_next_tile(finder, field, tile)) {
        const bw_fixture *obstacle = bwi_find_obstacle(finder, field, tile);
        if (obstacle && !is_resolved[obstacle->site] && !is_fire(obstacle) &&
            !can_unlock(&field->key.locks, obstacle) && !can_destroy(&field->key.locks, obstacle))
            return obstacle;
    }
    return nullptr;
}

/* If no passage leads to the targets, the paths go through as little solid ground as they can, so
 * that the search still comes near. */
static void compute_field(path_finder *finder, target_list targets, const field_key *key,
                          distance_field *field) {
    bool is_resolved[256] = {};
    fill_field(finder, &targets, *key, -1, field);
    size_t previous_count = targets.count;
    add_destination_switches(finder, field, &targets);
    for (int i = 0;; i++) {
        if (targets.count > previous_count)
            fill_field(finder, &targets, *key, -1, field);
        if (field->distances[finder->start_tile] == UNREACHABLE) {
            finder->crosses_solid = true;
            fill_field(finder, &targets, *key, -1, field);
        }
        const bw_fixture *obstacle = find_unresolved_obstacle(finder, field, is_resolved);
        if (!obstacle || i == MAX_RESOLVED_LOCKS)
            break;
        is_resolved[obstacle->site] = true;
        previous_count = targets.count;
        add_openers(finder, field, obstacle, &targets);
    }
    finder->crosses_solid = false;
}

const distance_field *bwi_get_direct_field(path_finder *finder, const target_list *targets,
                                           const lock_state *locks) {
    fill_field(finder, targets, (field_key){*locks}, -1, &finder->trial_field);
    return &finder->trial_field;
}

static bool is_match(const cached_field *entry, const target_list *targets, const field_key *key) {
    return entry && entry->targets == targets &&
           memcmp(&entry->field->key.locks, &key->locks, sizeof key->locks) == 0 &&
           memcmp(&entry->field->key.avoided, &key->avoided, sizeof key->avoided) == 0;
}

const distance_field *bwi_get_distance_field(path_finder *finder, const target_list *targets,
                                             const field_key *key) {
    cached_field *entry = finder->last_entry, *oldest = finder->cache;
    for (int i = 0; i < CACHED_FIELDS && !is_match(entry, targets, key); i++) {
        entry = &finder->cache[i];
        oldest = entry->last_use < oldest->last_use ? entry : oldest;
    }
    if (!is_match(entry, targets, key)) {
        entry = oldest;
        entry->targets = targets;
        entry->field = bwi_realloc_or_exit(entry->field, sizeof *entry->field);
        compute_field(finder, *targets, key, entry->field);
    }
    entry->last_use = ++finder->use_count;
    finder->last_entry = entry;
    return entry->field;
}
