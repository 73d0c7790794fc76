#include "search/exile/guide.h"

#include <stdlib.h>

enum {
    PICK_UP_COST = 2 * TILE_DISTANCE,
    POCKET_COST = TILE_DISTANCE,
    MISSING_ITEM_COST = 200 * TILE_DISTANCE,
    LOW_ENERGY = 96,
    TELEPORT_COST = (EXILE_TELEPORT_TICKS + 4) * DISTANCE_PER_TICK,
    DIRECT_RANGE = 2 * TILE_DISTANCE /* within which an item is approached in a straight line */
};

static void *create_guide(const bw_world *) {
    return bwi_calloc_or_exit(sizeof(exile_guide));
}

static void destroy_guide(void *context) {
    exile_guide *guide = context;
    bwi_path_finder_free(guide->finder);
    free(guide);
}

/* The goal is any tile within one of the condition's, but a path leads on to the middle. */
static void add_tile_targets(const goal_condition *condition, target_list *targets) {
    uint16_t tile = join_bytes(condition->tile_y, condition->tile_x);
    bwi_add_target(targets, tile, 0);
    for (unsigned direction = 0; direction < DIRECTION_COUNT; direction++)
        bwi_add_target(targets, get_neighbour(tile, direction), 2 * TILE_DISTANCE);
}

static bool is_item_condition(const goal_condition *condition) {
    return condition->kind == CONDITION_COLLECT || condition->kind == CONDITION_HOLD;
}

static void add_condition_targets(exile_guide *guide, const goal_condition *condition,
                                  const bw_world *start) {
    const bw_level *level = bwi_path_finder_get_level(guide->finder);
    if (condition->kind == CONDITION_TILE) {
        add_tile_targets(condition, &guide->destinations);
    } else if (is_item_condition(condition)) {
        /* The guide fetches one item: the first that the player lacks, or else one to be held. */
        const bw_exile_game *game = start->state;
        if (guide->item_type != BW_NO_TYPE &&
            (!has_item(game, guide->item_type) ||
             (has_item(game, condition->type) && condition->kind == CONDITION_COLLECT)))
            return;
        guide->item_type = condition->type;
        guide->must_pocket_item = condition->kind == CONDITION_COLLECT;
    } else if (condition->kind == CONDITION_WON) {
        guide->item_type = BW_EXILE_DESTINATOR;
        for (size_t i = 0; i < level->link_count; i++) {
            const bw_fixture *source = &level->fixtures[level->links[i].source];
            if (source->trigger_type == BW_EXILE_DESTINATOR &&
                level->fixtures[level->links[i].target].kind == BW_FIXTURE_ENGINE)
                bwi_add_target(&guide->destinations, join_bytes(source->y, source->x), 0);
        }
    } else if (condition->kind == CONDITION_EVENT && condition->type != ANY_TYPE) {
        guide->event_type = condition->type;
        guide->must_destroy = condition->is_destruction;
        if (bwi_search_find_condition(guide->goal, CONDITION_TILE))
            return;
        bwi_add_item_targets(guide->finder, condition->type, &guide->destinations);
        for (size_t i = 0; i < level->fixture_count; i++) {
            const bw_fixture *fixture = &level->fixtures[i];
            if (!fixture->is_removed &&
                (fixture->type == condition->type || fixture->spawn_type == condition->type))
                bwi_add_target(&guide->destinations, join_bytes(fixture->y, fixture->x), 0);
        }
    }
}

/* Adds the empty flasks as items, and the water that is nearest to the first flask. */
static void add_flask_targets(exile_guide *guide, const bw_exile_game *game) {
    const bw_level *level = bwi_path_finder_get_level(guide->finder);
    const terrain_graph *terrain = bwi_path_finder_get_terrain(guide->finder);
    bwi_add_item_targets(guide->finder, BW_EXILE_EMPTY_FLASK, &guide->items);
    target_list flask = {};
    bwi_add_target(&flask,
                   guide->items.count ? guide->items.tiles[0]
                                      : get_tile_index(get_object_centre(game->world.objects)),
                   0);
    bwi_read_lock_state(bwi_path_finder_get_barriers(guide->finder), game, &guide->key.locks);
    const distance_field *paths = bwi_get_direct_field(guide->finder, &flask, &guide->key.locks);
    uint16_t nearest = 0;
    for (int tile = 0; tile < TILE_COUNT; tile++) {
        map_position centre = get_open_centre(terrain, (uint16_t)tile);
        if (paths->distances[tile] < paths->distances[nearest] &&
            (level->tiles[tile / 256][tile % 256] == BW_EXILE_TILE_WATER ||
             centre.y > bw_exile_waterline(&game->world, centre.x)))
            nearest = (uint16_t)tile;
    }
    bwi_add_target(&guide->water, nearest, 0);
}

static void set_goal(void *context, const search_goal *goal, const bw_world *start) {
    exile_guide *guide = context;
    const goal_condition *tile = bwi_search_find_condition(goal, CONDITION_TILE);
    bwi_path_finder_free(guide->finder);
    *guide = (exile_guide){bwi_path_finder_new(start->state, bw_world_exile_data(start),
                                               tile ? tile->tile_y : UINT8_MAX),
                           goal, BW_NO_TYPE, BW_NO_TYPE};
    for (unsigned i = 0; i < goal->condition_count; i++)
        add_condition_targets(guide, &goal->conditions[i], start);
    bwi_add_item_targets(guide->finder, guide->item_type, &guide->items);
    if (guide->item_type == BW_EXILE_FULL_FLASK)
        add_flask_targets(guide, start->state);
}

/* Returns the distance that the player's velocity covers towards `waypoint` in a few ticks. */
static int measure_momentum(const bw_exile_object *player, map_position waypoint) {
    enum { MOMENTUM_TICKS = 3 };
    map_position position = get_object_centre(player);
    int dx = to_int16((uint16_t)(waypoint.x - position.x)), dy = waypoint.y - position.y;
    int length = max_int(1, measure_distance(position, waypoint)) * FRACTIONS_PER_DISTANCE;
    return (player->vx * dx + player->vy * dy) * MOMENTUM_TICKS / length / FRACTIONS_PER_DISTANCE;
}

/* Interpolates `paths` within the player's tile. Where no path is known, the straight distance to
 * the first target still gives a gradient. */
static int sample_field(const exile_guide *guide, const target_list *targets,
                        const distance_field *paths, const bw_exile_object *player) {
    const terrain_graph *terrain = bwi_path_finder_get_terrain(guide->finder);
    map_position position = get_object_centre(player);
    uint16_t tile = get_tile_index(position);
    int distance = paths->distances[tile];
    map_position centre = get_open_centre(terrain, tile);
    if (distance == UNREACHABLE)
        return distance + measure_distance(position, get_open_centre(terrain, targets->tiles[0]));
    if (paths->steps[tile] >= DIRECTION_COUNT)
        return distance + measure_distance(position, centre);
    tile = get_neighbour(tile, paths->steps[tile]);
    map_position next = get_open_centre(terrain, tile);
    distance += measure_distance(position, next) - measure_distance(centre, next);
    if (paths->steps[tile] < DIRECTION_COUNT)
        distance -= measure_momentum(
            player, get_open_centre(terrain, get_neighbour(tile, paths->steps[tile])));
    return max_int(0, distance);
}

/* Returns the distance to `targets` from the player, who may be teleporting or do better to. */
static int measure_path(exile_guide *guide, const bw_exile_game *game, const target_list *targets) {
    enum { RING_SIZE = BW_EXILE_PLACES - 1 };
    const bw_exile_object *player = &game->world.objects[0];
    const distance_field *paths = guide->field =
        bwi_get_distance_field(guide->finder, targets, &guide->key);
    int distance = sample_field(guide, targets, paths, player), delay = 0;
    if (player->flags & EXILE_TELEPORTING) {
        delay = player->timer * DISTANCE_PER_TICK;
        distance = delay + paths->distances[join_bytes(player->ty, player->tx)];
    }
    if (targets != &guide->items && guide->item_type != BW_NO_TYPE &&
        !is_equipment(guide->item_type) && !is_pocketable(guide->item_type))
        return distance; /* a teleport needs empty hands */
    const bw_exile_kit *kit = &game->kit;
    for (int count = 1; count <= min_int(kit->places_remembered, RING_SIZE) + 1; count++) {
        int index = count > kit->places_remembered
                        ? RING_SIZE
                        : (kit->next_place + 2 * RING_SIZE - count) % RING_SIZE;
        int remaining = paths->distances[join_bytes(kit->place_y[index], kit->place_x[index])];
        if (remaining != UNREACHABLE && delay + count * TELEPORT_COST + remaining < distance) {
            distance = delay + count * TELEPORT_COST + remaining;
            guide->should_teleport = true;
        }
    }
    return distance;
}

/* Returns the slot of the nearest victim if `is_victim`, or else of the nearest item. */
static int find_nearest_subject(const exile_guide *guide, const bw_exile_game *game,
                                bool is_victim) {
    const bw_exile_object *objects = game->world.objects;
    int nearest_slot = BW_NO_SLOT, nearest_distance = INT32_MAX;
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        int type = get_represented_type(game, &objects[slot]);
        if (!exile_is_active(&objects[slot]) ||
            !(is_victim ? type == guide->event_type : is_goal_item(guide, type)))
            continue;
        int distance =
            measure_distance(get_object_centre(objects), get_object_centre(&objects[slot]));
        if (distance < nearest_distance) {
            nearest_distance = distance;
            nearest_slot = slot;
        }
    }
    return nearest_slot;
}

/* Returns the distance from `tile` to the destination, by way of water if `should_fill`. */
static int measure_delivery(exile_guide *guide, uint16_t tile, bool should_fill) {
    int distance = 0;
    if (should_fill && guide->water.count) {
        distance =
            bwi_get_distance_field(guide->finder, &guide->water, &guide->key)->distances[tile];
        tile = guide->water.tiles[0];
    }
    if (guide->destinations.count)
        distance += bwi_get_distance_field(guide->finder, &guide->destinations, &guide->key)
                        ->distances[tile];
    return distance;
}

/* Returns the distance to the item and on to the destination. The field leads to where the item
 * was at the start, so one that has moved since is approached in a straight line, unless the field
 * shows that the way to it is much longer. */
static int measure_fetch(exile_guide *guide, const bw_exile_game *game) {
    const bw_exile_object *objects = game->world.objects;
    int slot = find_nearest_subject(guide, game, false), distance = UNREACHABLE;
    if (guide->items.count)
        distance = measure_path(guide, game, &guide->items);
    if (slot != BW_NO_SLOT) {
        int range = measure_distance(get_object_centre(objects), get_object_centre(&objects[slot]));
        uint16_t item_tile = get_tile_index(get_object_centre(&objects[slot]));
        int drift = guide->field ? guide->field->distances[item_tile] : UNREACHABLE;
        drift = drift == UNREACHABLE && guide->field ? 0 : drift;
        if (distance - drift <= max_int(DIRECT_RANGE, drift > DIRECT_RANGE ? 2 * range : 0)) {
            guide->item_slot = slot;
            guide->should_teleport = false;
            distance = range;
        } else {
            distance -= drift;
        }
    }
    if (!guide->destinations.count && !guide->water.count)
        return distance + PICK_UP_COST;
    bool is_direct = guide->item_slot != BW_NO_SLOT;
    uint16_t tile = get_tile_index(get_object_centre(is_direct ? &objects[slot] : objects));
    while (!is_direct && guide->field && guide->field->steps[tile] != STEP_NONE)
        tile = bwi_get_next_tile(guide->finder, guide->field, tile);
    bool is_full = is_direct && objects[slot].type == BW_EXILE_FULL_FLASK;
    return distance + PICK_UP_COST + measure_delivery(guide, tile, !is_full);
}

static int measure_goal(exile_guide *guide, const bw_exile_game *game) {
    int type = guide->item_type, distance = 0;
    if (type != BW_NO_TYPE && !(is_equipment(type) && has_equipment(game, type))) {
        if (guide->water.count && get_held_type(game) == BW_EXILE_EMPTY_FLASK)
            return measure_path(guide, game, &guide->water) +
                   measure_delivery(guide, guide->water.tiles[0], false);
        if (!is_carried(game, type))
            return measure_fetch(guide, game);
        distance = (get_held_type(game) == type) == guide->must_pocket_item ? POCKET_COST : 0;
    }
    return distance +
           (guide->destinations.count ? measure_path(guide, game, &guide->destinations) : 0);
}

static uint32_t count_other_missing_items(const exile_guide *guide, const bw_exile_game *game) {
    uint32_t count = 0;
    for (unsigned i = 0; i < guide->goal->condition_count; i++) {
        const goal_condition *condition = &guide->goal->conditions[i];
        count += is_item_condition(condition) && condition->type != guide->item_type &&
                 !has_item(game, condition->type);
    }
    return count;
}

/* Later goals need health, fuel and tools, so the route to this one should not waste them. */
static uint32_t measure_losses(const exile_guide *guide, const bw_exile_game *game) {
    enum { FUEL_RESERVE = 2048, ITEM_VALUE = 64, REMOTE_CONTROL_VALUE = 512, ENERGY_UNIT = 16 };
    const bw_exile_kit *kit = &game->kit;
    int held_type = get_held_type(game);
    int item_count = kit->pockets_used + (held_type != NOTHING_HELD && is_pocketable(held_type));
    int losses = (UINT8_MAX - game->world.objects[0].energy) / 2 +
                 max_int(0, FUEL_RESERVE - kit->energy[BW_EXILE_WEAPON_JETPACK]) / 2 +
                 max_int(0, BW_EXILE_POCKETS - item_count) * ITEM_VALUE +
                 !guide->key.locks.has_remote_control * REMOTE_CONTROL_VALUE +
                 max_int(0, LOW_ENERGY - game->world.objects[0].energy);
    for (int weapon = 0; weapon < BW_EXILE_WEAPONS; weapon++)
        losses += (UINT16_MAX - kit->energy[weapon]) / ENERGY_UNIT;
    return (uint32_t)losses;
}

static void find_next_barrier(exile_guide *guide, const bw_exile_game *game, uint16_t tile) {
    enum { MAX_STEPS = 8 };
    guide->next_barrier = nullptr;
    guide->grenade_slot = BW_NO_SLOT;
    if (!guide->field || guide->should_teleport)
        return;
    for (guide->barrier_steps = 0; guide->barrier_steps < MAX_STEPS; guide->barrier_steps++) {
        const bw_fixture *barrier = bwi_find_barrier_on_path(guide->finder, guide->field, tile);
        if (barrier) {
            guide->next_barrier = barrier;
            if (is_weak_door(barrier) && is_barrier_locked(&guide->key.locks, barrier))
                guide->grenade_slot = bwi_find_grenade_at_door(game, barrier);
            return;
        }
        tile = bwi_get_next_tile(guide->finder, guide->field, tile);
    }
}

/* Waiting for a door to open, or for a grenade to explode beside it, is progress. Retreating from
 * that grenade is no loss. */
static void credit_door_progress(const exile_guide *guide, const bw_exile_game *game,
                                 state_score *score) {
    enum { BLAST_RADIUS = 6 * TILE_DISTANCE, FUSE_STEP = 16, CLOSURE_STEP = 64, SLOW_STEP = 16 };
    const bw_fixture *barrier = guide->next_barrier;
    if (!barrier || barrier->kind != BW_FIXTURE_DOOR)
        return;
    const bw_exile_object *door = find_fixture_object(game, barrier);
    int credit = 0;
    if (guide->grenade_slot != BW_NO_SLOT) {
        const bw_exile_object *grenade = &game->world.objects[guide->grenade_slot];
        map_position centre = door ? get_object_centre(door) : get_fixture_centre(barrier);
        int range = measure_distance(get_object_centre(&game->world.objects[0]), centre);
        credit = 2 * grenade->timer + min_int(range, BLAST_RADIUS) + 3 * TILE_DISTANCE -
                 2 * measure_distance(get_object_centre(grenade), centre);
        score->context = combine_hash(score->context, 1U + grenade->timer / FUSE_STEP);
    } else if (door) {
        bool is_slow = game->sites[barrier->site] & EXILE_DOOR_BROKEN;
        credit = (EXILE_FULLY_CLOSED - door->tx) * DOOR_COST / EXILE_FULLY_CLOSED;
        score->context =
            combine_hash(score->context, door->tx / (is_slow ? SLOW_STEP : CLOSURE_STEP));
    }
    score->distance = (uint32_t)max_int(0, (int)score->distance - credit);
}

/* Any position within range of the victim is as good as another, and damage to it is progress. */
static void score_attack(exile_guide *guide, const bw_exile_game *game, state_score *score) {
    enum { FIRING_RANGE = 5 * TILE_DISTANCE, ENERGY_WEIGHT = 4, ENERGY_STEP = 16 };
    const bw_exile_object *objects = game->world.objects;
    int slot = find_nearest_subject(guide, game, true), energy = UINT8_MAX;
    int range = slot == BW_NO_SLOT ? INT32_MAX
                                   : measure_distance(get_object_centre(objects),
                                                      get_object_centre(&objects[slot]));
    if (range <= FIRING_RANGE) {
        guide->victim_slot = slot;
        energy = objects[slot].energy;
        if (!bwi_search_find_condition(guide->goal, CONDITION_TILE))
            score->distance = (uint32_t)range / 4;
    }
    score->distance += (uint32_t)energy * ENERGY_WEIGHT;
    score->context = combine_hash(score->context, (uint32_t)energy / ENERGY_STEP);
}

static uint32_t hash_context(const exile_guide *guide, const bw_exile_game *game) {
    bool has_subject = has_item(game, guide->item_type) || has_item(game, guide->event_type);
    bool is_low_on_energy = game->world.objects[0].energy < LOW_ENERGY;
    return combine_hash(guide->lock_hash,
                        (uint32_t)get_held_type(game) << 3 | (uint32_t)has_subject << 2 |
                            (uint32_t)is_low_on_energy << 1 | guide->should_teleport);
}

/* A teleporting player is out of the map for a tick, and counts as at the destination. */
static uint16_t get_player_tile(const bw_exile_game *game) {
    const bw_exile_object *player = &game->world.objects[0];
    return game->player.vanished ? join_bytes(player->ty, player->tx)
                                 : get_tile_index(get_object_centre(player));
}

static state_score score_state(void *context, const bw_world *world, const avoided_areas *avoided) {
    enum { SLOW_SPEED = 14, FAST_SPEED = 48, DETAIL_STEP = 32 };
    exile_guide *guide = context;
    const bw_exile_game *game = world->state;
    const bw_exile_object *player = &game->world.objects[0];
    guide->lock_hash =
        bwi_read_lock_state(bwi_path_finder_get_barriers(guide->finder), game, &guide->key.locks);
    guide->key.avoided = *avoided;
    guide->field = nullptr;
    guide->item_slot = guide->victim_slot = BW_NO_SLOT;
    guide->should_teleport = false;
    state_score score = {.area = get_player_tile(game),
                         .distance = (uint32_t)measure_goal(guide, game),
                         .penalty = measure_losses(guide, game)};
    uint32_t missing_count = count_other_missing_items(guide, game);
    score.context = hash_context(guide, game) + missing_count;
    find_next_barrier(guide, game, (uint16_t)score.area);
    credit_door_progress(guide, game, &score);
    if (guide->must_destroy)
        score_attack(guide, game, &score);
    score.distance += missing_count * MISSING_ITEM_COST;
    score.detail = 1U + join_bytes(get_low_byte(player->y) / DETAIL_STEP,
                                   get_low_byte(player->x) / DETAIL_STEP);
    int speed_x = abs_int(player->vx), speed_y = abs_int(player->vy);
    int speed = max_int(speed_x, speed_y);
    score.variant = speed < SLOW_SPEED ? 0 : speed >= FAST_SPEED ? 1 : speed_x > speed_y ? 2 : 3;
    return score;
}

const guide_ops bwi_exile_guide_ops = {create_guide,
                                       destroy_guide,
                                       set_goal,
                                       score_state,
                                       bwi_exile_begin_rollout,
                                       bwi_exile_choose_keys,
                                       bwi_exile_describe_search_state};
