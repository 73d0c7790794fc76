/* The keys of a rollout: a controller that follows the distance field, with random parameters and
 * random actions. Each statement draws at most one random number. */
#include "search/exile/guide.h"

enum { DIRECTION_KEYS = 15, MAX_OFFSET = 80, TOOL_RANGE_TILES = 4 };

static uint32_t draw_weapon_key(rng_state *rng) {
    return (uint32_t)BW_EXILE_KEY_WEAPON_0 << bwi_rng_next_below(rng, BW_EXILE_WEAPONS);
}

static uint32_t draw_action(rng_state *rng) {
    static const uint32_t actions[] = {
        BW_EXILE_KEY_FIRE,     BW_EXILE_KEY_FIRE,      BW_EXILE_KEY_FIRE,
        BW_EXILE_KEY_TURN,     BW_EXILE_KEY_AIM_UP,    BW_EXILE_KEY_AIM_DOWN,
        BW_EXILE_KEY_PICK_UP,  BW_EXILE_KEY_DROP,      BW_EXILE_KEY_AIM_CENTRE,
        BW_EXILE_KEY_THROW,    BW_EXILE_KEY_THROW,     BW_EXILE_KEY_STORE,
        BW_EXILE_KEY_STORE,    BW_EXILE_KEY_RETRIEVE,  BW_EXILE_KEY_RETRIEVE,
        BW_EXILE_KEY_REMEMBER, BW_EXILE_KEY_WHISTLE_1, BW_EXILE_KEY_WHISTLE_2,
        BW_EXILE_KEY_LIE_DOWN};
    switch (bwi_rng_next_below(rng, 40)) {
    case 0:
        return BW_EXILE_KEY_TELEPORT;
    case 1:
        return (uint32_t)BW_EXILE_KEY_LOOK_LEFT << bwi_rng_next_below(rng, 4);
    case 2:
        return BW_EXILE_KEY_SHIFT | draw_weapon_key(rng);
    case 3:
    case 4:
        return draw_weapon_key(rng);
    default:
        return actions[bwi_rng_next_below(rng, COUNT_OF(actions))];
    }
}

static void draw_flight(rollout_policy *policy, rng_state *rng) {
    uint32_t choice = bwi_rng_next_below(rng, 10);
    policy->mode = choice < 6 ? FOLLOW_PATH : choice < 9 ? FLY_STRAIGHT : PRESS_RANDOM_KEYS;
    policy->speed = bwi_rng_next_between(rng, 12, 84);
    policy->look_ahead = bwi_rng_next_between(rng, 1, 4);
    policy->offset_x = bwi_rng_next_between(rng, -MAX_OFFSET, MAX_OFFSET);
    policy->offset_y = bwi_rng_next_between(rng, -MAX_OFFSET, MAX_OFFSET);
    policy->direction_keys = bwi_rng_next_u32(rng) & DIRECTION_KEYS;
    policy->boosts = !bwi_rng_next_one_in(rng, 4);
    if (policy->mode == FOLLOW_PATH && bwi_rng_next_one_in(rng, 3)) {
        /* Speed gets the player past hazards, and even through a thin door. */
        policy->speed = bwi_rng_next_between(rng, 64, 100);
        policy->offset_x /= 2;
        policy->offset_y /= 2;
        policy->boosts = true;
    }
}

void bwi_exile_begin_rollout(void *context, rng_state *rng) {
    static const uint32_t action_odds[] = {0, 0, 16, 4};
    static const uint32_t aim_keys[] = {0, BW_EXILE_KEY_AIM_CENTRE, BW_EXILE_KEY_AIM_UP,
                                        BW_EXILE_KEY_AIM_DOWN};
    exile_guide *guide = context;
    rollout_policy *policy = &guide->policy;
    *policy = (rollout_policy){};
    draw_flight(policy, rng);
    policy->action_odds = action_odds[bwi_rng_next_below(rng, COUNT_OF(action_odds))];
    /* A goal with no position is more likely to need actions than flight. */
    if (!guide->destinations.count && guide->item_type == BW_NO_TYPE && policy->action_odds)
        policy->action_odds = policy->action_odds / 8 + 1;
    policy->redraw_odds = bwi_rng_next_one_in(rng, 2) ? 8 : 0;
    policy->pursues_subgoals = !bwi_rng_next_one_in(rng, 8);
    policy->forces_doors = bwi_rng_next_one_in(rng, 2);
    policy->held_keys = bwi_rng_next_one_in(rng, 6) ? BW_EXILE_KEY_PICK_UP : 0;
    policy->held_keys |= bwi_rng_next_one_in(rng, 10) ? BW_EXILE_KEY_LIE_DOWN : 0;
    policy->attacks = guide->must_destroy && !bwi_rng_next_one_in(rng, 4);
    if (policy->attacks && bwi_rng_next_one_in(rng, 2))
        policy->first_keys = draw_weapon_key(rng);
    if (bwi_rng_next_one_in(rng, 6)) {
        policy->held_keys |= BW_EXILE_KEY_FIRE | aim_keys[bwi_rng_next_below(rng, 4)];
        policy->first_keys = draw_weapon_key(rng);
    }
}

/* Thrusts towards the velocity that has the direction (`dx`, `dy`) and the policy's speed. */
static uint32_t fly_towards(const rollout_policy *policy, const bw_exile_object *player, int dx,
                            int dy) {
    enum { TOLERANCE = 2, FREE_FALL_TOLERANCE = 6, BOOST_ERROR = 6 };
    int length = max_int(1, max_int(abs_int(dx), abs_int(dy)));
    int error_x = dx * policy->speed / length - player->vx;
    int error_y = dy * policy->speed / length - player->vy;
    uint32_t keys = error_x > TOLERANCE    ? BW_EXILE_KEY_RIGHT
                    : error_x < -TOLERANCE ? BW_EXILE_KEY_LEFT
                                           : 0;
    keys |= error_y < 0 ? BW_EXILE_KEY_UP : error_y > FREE_FALL_TOLERANCE ? BW_EXILE_KEY_DOWN : 0;
    bool needs_boost = max_int(abs_int(error_x), abs_int(error_y)) > BOOST_ERROR;
    return keys | (policy->boosts && needs_boost ? BW_EXILE_KEY_BOOST : 0);
}

static bool is_needed_item(const exile_guide *guide, int type) {
    return is_goal_item(guide, type) || is_equipment(type) || type == BW_EXILE_REMOTE_CONTROL ||
           type == BW_EXILE_POWER_POD ||
           (type == BW_EXILE_INACTIVE_GRENADE && !guide->key.locks.has_grenade);
}

/* A path ends at a switch, a transporter or an item, which fills only part of `tile`. */
static map_position find_path_end(const exile_guide *guide, const bw_exile_game *game,
                                  uint16_t tile) {
    map_position centre = get_open_centre(bwi_path_finder_get_terrain(guide->finder), tile);
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &game->world.objects[slot];
        int type = get_represented_type(game, object);
        if (exile_is_active(object) && slot != game->player.held &&
            measure_distance(get_object_centre(object), centre) < TILE_DISTANCE &&
            (type == BW_EXILE_SWITCH || type == BW_EXILE_TRANSPORTER_BEAM ||
             is_needed_item(guide, type)))
            return get_object_centre(object);
    }
    return centre;
}

/* Returns false if there is no path to follow. */
static bool follow_path(const exile_guide *guide, const bw_exile_game *game, uint32_t *keys) {
    const rollout_policy *policy = &guide->policy;
    const bw_exile_object *player = &game->world.objects[0];
    map_position position = get_object_centre(player);
    uint16_t tile = get_tile_index(position);
    bool is_direct = guide->item_slot != BW_NO_SLOT;
    if (!is_direct && (!guide->field || guide->field->distances[tile] == UNREACHABLE))
        return false;
    int dx = 0, dy = 0;
    for (int i = 0; i < policy->look_ahead; i++) {
        map_position waypoint;
        if (is_direct) {
            waypoint = get_object_centre(&game->world.objects[guide->item_slot]);
        } else if (guide->field->steps[tile] >= DIRECTION_COUNT) {
            waypoint = find_path_end(guide, game, tile);
        } else {
            tile = get_neighbour(tile, guide->field->steps[tile]);
            waypoint = get_open_centre(bwi_path_finder_get_terrain(guide->finder), tile);
        }
        dx += to_int16((uint16_t)(waypoint.x - position.x)) + policy->offset_x;
        dy += waypoint.y - position.y + policy->offset_y;
    }
    *keys = fly_towards(policy, player, dx, dy);
    return true;
}

static uint32_t choose_flight_keys(exile_guide *guide, const bw_exile_game *game, rng_state *rng) {
    rollout_policy *policy = &guide->policy;
    uint32_t keys;
    if (policy->mode == FOLLOW_PATH && guide->grenade_slot != BW_NO_SLOT &&
        guide->grenade_slot != game->player.held) {
        const bw_exile_object *player = &game->world.objects[0];
        const bw_exile_object *grenade = &game->world.objects[guide->grenade_slot];
        return fly_towards(policy, player,
                           to_int16((uint16_t)(player->x - grenade->x)) + 4 * policy->offset_x,
                           player->y - grenade->y + 4 * policy->offset_y);
    }
    if (policy->mode == FOLLOW_PATH && follow_path(guide, game, &keys))
        return keys;
    if (policy->mode != PRESS_RANDOM_KEYS)
        return fly_towards(policy, &game->world.objects[0], policy->offset_x, policy->offset_y);
    if (bwi_rng_next_one_in(rng, 4))
        policy->direction_keys = bwi_rng_next_u32(rng) & DIRECTION_KEYS;
    return policy->direction_keys | (policy->boosts ? BW_EXILE_KEY_BOOST : 0);
}

static bool has_free_pocket(const bw_exile_game *game) {
    return game->kit.pockets_used < BW_EXILE_POCKETS - 1;
}

static uint32_t get_hand_emptying_key(const bw_exile_game *game) {
    int type = get_held_type(game);
    bool can_store = type == BW_EXILE_POWER_POD || (is_pocketable(type) && has_free_pocket(game));
    return can_store ? BW_EXILE_KEY_STORE : BW_EXILE_KEY_DROP;
}

/* Each retrieval swaps what is held for the oldest object in the pockets. */
static uint32_t get_retrieval_key(const bw_exile_game *game) {
    int type = get_held_type(game);
    return type == NOTHING_HELD || is_pocketable(type) ? BW_EXILE_KEY_RETRIEVE
                                                       : get_hand_emptying_key(game);
}

static uint32_t fire_at(const bw_exile_game *game, map_position target) {
    enum { VERTICAL_AIM = 64 };
    map_position position = get_object_centre(&game->world.objects[0]);
    int dx = abs_int(to_int16((uint16_t)(target.x - position.x))), dy = target.y - position.y;
    int aim_error = dy * VERTICAL_AIM / max_int(1, dx + abs_int(dy)) - to_int8(game->player.aim);
    return BW_EXILE_KEY_FIRE | (aim_error > 4    ? BW_EXILE_KEY_AIM_DOWN
                                : aim_error < -4 ? BW_EXILE_KEY_AIM_UP
                                                 : 0);
}

/* Dropping a grenade starts its fuse. */
static uint32_t use_grenade(const exile_guide *guide, const bw_exile_game *game) {
    enum { DROP_RANGE = TILE_DISTANCE };
    if (guide->grenade_slot != BW_NO_SLOT)
        return guide->grenade_slot == game->player.held ? BW_EXILE_KEY_DROP : 0;
    int type = get_held_type(game);
    if (type != BW_EXILE_INACTIVE_GRENADE && type != BW_EXILE_ACTIVE_GRENADE)
        return get_retrieval_key(game);
    return measure_distance(get_object_centre(&game->world.objects[game->player.held]),
                            get_fixture_centre(guide->next_barrier)) <= DROP_RANGE
               ? BW_EXILE_KEY_DROP
               : 0;
}

static bool is_touching_needed_item(const exile_guide *guide, const bw_exile_game *game) {
    map_position position = get_object_centre(&game->world.objects[0]);
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &game->world.objects[slot];
        if (exile_is_active(object) && slot != game->player.held &&
            is_needed_item(guide, get_represented_type(game, object)) &&
            measure_distance(position, get_object_centre(object)) < TILE_DISTANCE)
            return true;
    }
    return false;
}

/* Returns the keys that the path calls for, other than those for flight. */
static uint32_t choose_subgoal_keys(const exile_guide *guide, const bw_exile_game *game) {
    int held_type = get_held_type(game), item_type = guide->item_type;
    bool is_empty_handed = held_type == NOTHING_HELD;
    if (guide->should_teleport)
        return is_empty_handed ? BW_EXILE_KEY_TELEPORT : get_hand_emptying_key(game);
    const bw_fixture *barrier = guide->next_barrier;
    const lock_state *locks = &guide->key.locks;
    if (barrier && guide->barrier_steps < TOOL_RANGE_TILES && is_barrier_locked(locks, barrier)) {
        if (can_unlock(locks, barrier))
            return held_type == BW_EXILE_REMOTE_CONTROL ? fire_at(game, get_fixture_centre(barrier))
                                                        : get_retrieval_key(game);
        if (can_destroy(locks, barrier))
            return is_fire(barrier) ? 0 : use_grenade(guide, game); /* flying into it spills */
    }
    if (guide->victim_slot != BW_NO_SLOT && guide->policy.attacks)
        return is_empty_handed
                   ? fire_at(game, get_object_centre(&game->world.objects[guide->victim_slot]))
                   : get_hand_emptying_key(game);
    if (!is_empty_handed && is_goal_item(guide, held_type) && !guide->must_pocket_item)
        return 0;
    if (!is_empty_handed && held_type == item_type) /* only a retrieval fills the last pocket */
        return has_free_pocket(game) ? BW_EXILE_KEY_STORE : BW_EXILE_KEY_RETRIEVE;
    if (is_touching_needed_item(guide, game))
        return is_empty_handed ? BW_EXILE_KEY_PICK_UP : get_hand_emptying_key(game);
    if (item_type != BW_NO_TYPE && !guide->must_pocket_item && is_in_pocket(game, item_type))
        return get_retrieval_key(game);
    bool should_store = held_type == BW_EXILE_POWER_POD || held_type == BW_EXILE_REMOTE_CONTROL ||
                        (held_type == BW_EXILE_INACTIVE_GRENADE && !is_in_pocket(game, held_type));
    return should_store ? BW_EXILE_KEY_STORE : 0;
}

/* Whether the player is at a locked door, with no tool for it. */
static bool is_at_impassable_door(const exile_guide *guide) {
    const bw_fixture *door = guide->next_barrier;
    const lock_state *locks = &guide->key.locks;
    return door && door->kind == BW_FIXTURE_DOOR && guide->barrier_steps <= 1 &&
           is_barrier_locked(locks, door) && !can_unlock(locks, door) && !can_destroy(locks, door);
}

/* A player who turns pivots about the held object, and may be displaced through a door. */
static uint32_t force_door(const bw_exile_game *game, uint32_t keys, rng_state *rng) {
    enum { SIDE_KEYS = BW_EXILE_KEY_LEFT | BW_EXILE_KEY_RIGHT };
    if (get_held_type(game) == NOTHING_HELD)
        return keys | (BW_EXILE_KEY_RETRIEVE & ~game->player.keys);
    switch (bwi_rng_next_below(rng, 4)) {
    case 0:
        return (keys & ~SIDE_KEYS) | BW_EXILE_KEY_TURN;
    case 1:
        return keys ^ SIDE_KEYS;
    default:
        return keys;
    }
}

uint32_t bwi_exile_choose_keys(void *context, const bw_world *world, rng_state *rng) {
    constexpr uint32_t PRESS_KEYS =
        BW_EXILE_KEY_FIRE | BW_EXILE_KEY_STORE | BW_EXILE_KEY_RETRIEVE | BW_EXILE_KEY_TELEPORT;
    exile_guide *guide = context;
    rollout_policy *policy = &guide->policy;
    const bw_exile_game *game = world->state;
    if (game->world.objects[0].flags & EXILE_TELEPORTING)
        return 0; /* the original does not scan the keyboard */
    if (policy->redraw_odds && bwi_rng_next_one_in(rng, policy->redraw_odds))
        draw_flight(policy, rng);
    uint32_t keys = choose_flight_keys(guide, game, rng) | policy->first_keys;
    policy->first_keys = 0;
    if (policy->action_odds && bwi_rng_next_one_in(rng, policy->action_odds))
        keys |= draw_action(rng);
    if (policy->forces_doors && is_at_impassable_door(guide))
        return force_door(game, keys, rng);
    uint32_t subgoal_keys = policy->pursues_subgoals ? choose_subgoal_keys(guide, game) : 0;
    return keys |
           (subgoal_keys ? subgoal_keys & ~(game->player.keys & PRESS_KEYS) : policy->held_keys);
}
