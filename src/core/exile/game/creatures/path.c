#include "core/exile/game/creatures/path.h"

#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/creatures/search.h"
#include "core/exile/game/creatures/sight.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/physics/water.h"
#include "core/exile/scratch/overrun.h"

/* Masks for the random deviation of a route from the bearing. */
enum { NARROW_SPREAD = 0x3f, WIDE_SPREAD = 0x7f, FULL_SPREAD = 0xff };

enum {
    ROUTE_ATTEMPTS = 4,
    MIN_RAY_LENGTH = 16, /* steps */
    LENGTH_SPREAD = 31,
    MIN_RECORDED_LENGTH = 4,
    MIN_ROUTE_LENGTH = 10,
    CLEARANCE = 8,
    SIGHT_PERIOD = 16,
    REPLAN_PERIOD = 64,
    FAST_REPLAN_PERIOD = 8,
    HOVERING_PERIOD = 4
};

static void set_destination_to_ray_end(exile_update *update, exile_ray_result ray) {
    update->object.tx = update->tile.x;
    update->object.ty = update->tile.y;
    set_scratch_byte_and_carry(update, update->tile.y, !ray.is_clear);
}

/* Tests four random directions around `polar.angle`, for two to six tiles each. Takes the first
 * that is clear, or else the longest, stopping one tile short. Original: route finding (&3e0e). */
static void find_route(exile_update *update, uint8_t spread) {
    uint8_t *best_angle = &update->game->leftovers.best_route;
    uint8_t max_length = MIN_RECORDED_LENGTH, min_angle = update->polar.angle - spread / 2;
    set_scratch_byte_and_carry(update, ROUTE_ATTEMPTS, update->polar.angle >= spread / 2);
    for (int attempt = 0; attempt < ROUTE_ATTEMPTS; attempt++) {
        uint8_t angle = update->polar.angle = exile_next_random_in_range(update, min_angle, spread);
        exile_set_vector_from_polar(update, EXILE_STEP);
        uint8_t length = exile_next_random_in_range(update, MIN_RAY_LENGTH, LENGTH_SPREAD);
        exile_ray_result ray = bwi_exile_cast_ray(update, length, false);
        if (ray.is_clear) {
            set_destination_to_ray_end(update, ray);
            return;
        }
        set_scratch_index(update, ray.distance);
        set_scratch_byte_and_carry(update, angle, ray.distance >= max_length);
        if (ray.distance >= max_length) {
            max_length = ray.distance;
            *best_angle = angle;
        }
    }
    update->polar.angle = *best_angle;
    exile_set_vector_from_polar(update, EXILE_STEP);
    set_scratch_byte_and_carry(update, max_length, false);
    if (max_length >= MIN_ROUTE_LENGTH)
        set_destination_to_ray_end(update,
                                   bwi_exile_cast_ray(update, max_length - CLEARANCE, true));
}

/* Lowers the target's recency by one level. Original: target recency decay (&3d9d). */
static void decay_target_recency(exile_update *update) {
    set_scratch_result(update, sub8(update->object.target, EXILE_TRACKED, true));
    if (update->object.target >= EXILE_TRACKED)
        update->object.target -= EXILE_TRACKED;
}

/* Finds a route towards the target, or away from it when fleeing. */
static void find_route_for_target(exile_update *update, uint8_t spread) {
    bwi_exile_compute_bearing(update, update->target_slot);
    if (update->object.target & EXILE_FLEEING)
        update->polar.angle ^= EXILE_HALF_TURN;
    find_route(update, spread);
}

/* Original: target visibility (&3d61). */
static void check_target_visibility(exile_update *update) {
    bw_exile_object *object = &update->object;
    if (bwi_exile_read_slot_row(update, update->target_slot) == 0)
        object->target = update->target_slot = update->slot; /* the target's slot is empty */
    set_scratch_index(update, update->target_slot);
    if (update->target_slot == update->slot) {
        decay_target_recency(update);
    } else if (!bwi_exile_cast_ray_to_slot(update, update->target_slot, EXILE_SIGHT_RANGE)
                    .is_clear) {
        if (exile_has_seen_target(update))
            object->target &= ~EXILE_TRACKED;
        set_scratch_byte_and_carry(update, object->target, true);
    } else if (object->target & EXILE_FLEEING) {
        object->target |= EXILE_IN_VIEW;
        find_route_for_target(update, WIDE_SPREAD);
    } else {
        object->target |= EXILE_IN_VIEW;
        exile_slot_entry entry = bwi_exile_read_slot_entry(update, update->target_slot);
        object->tx = get_high_byte(entry.x);
        object->ty = get_high_byte(entry.y);
        set_scratch_byte_and_carry(update, object->ty, false);
    }
}

/* A creature replans every 64 ticks, or every 8 if it has arrived or `is_on_ground`.
 * Original: replan test (&3dfb). */
static bool should_replan(exile_update *update, bool is_on_ground) {
    const bw_exile_object *object = &update->object;
    uint16_t current_tile = join_bytes(get_high_byte(object->y), get_high_byte(object->x));
    uint16_t destination_tile = join_bytes(object->ty, object->tx);
    uint8_t period =
        is_on_ground || current_tile == destination_tile ? FAST_REPLAN_PERIOD : REPLAN_PERIOD;
    set_scratch_byte_and_carry(update, period - 1,
                               is_on_ground ? get_scratch_carry(update)
                                            : destination_tile >= current_tile);
    return exile_is_slot_period_start(update, period);
}

/* Returns `velocity` changed by up to four in either direction. */
static int8_t add_jitter(exile_update *update, int8_t velocity, uint8_t random_byte) {
    enum { JITTER_RANGE = 8, JITTER_BIAS = 3 };
    carry_result jitter = sub8(random_byte % JITTER_RANGE, JITTER_BIAS, get_scratch_carry(update));
    set_scratch_result(update, add8(jitter.value, (uint8_t)velocity, jitter.carry));
    return to_int8(velocity + jitter.value + jitter.carry);
}

/* Picks a route near the current heading. Original: random route (&3dcf). */
static void plan_random_route(exile_update *update) {
    enum { FULL_SPREAD_CHANCE = 8, WIDE_SPREAD_CHANCE = 64 }; /* in 256 */
    const uint8_t *random = update->world->random;
    if (!should_replan(update, exile_has_vertical_contact(update)))
        return;
    update->vector.x = add_jitter(update, update->object.vx, exile_next_random(update));
    update->vector.y = add_jitter(update, update->object.vy, random[0]);
    exile_set_polar_from_vector(update);
    set_scratch_index(update, random[1]);
    find_route(update, random[1] < FULL_SPREAD_CHANCE   ? FULL_SPREAD
                       : random[1] < WIDE_SPREAD_CHANCE ? WIDE_SPREAD
                                                        : NARROW_SPREAD);
}

/* For a target whose direction is known, but which is not in sight.
 * Original: unseen target pursuit (&3da7). */
static void pursue_unseen_target(exile_update *update) {
    enum { WANDER, DECAY, ACTION_COUNT = 4 };
    uint8_t action = exile_next_random(update) % ACTION_COUNT;
    if (action == WANDER) {
        plan_random_route(update);
    } else if (action == DECAY && update->world->random[1] == 0) {
        decay_target_recency(update);
    } else {
        set_scratch_carry(update, action & 1);
        if (!should_replan(update, exile_has_vertical_contact(update)))
            return;
        set_scratch_index(update, update->target_slot);
        find_route_for_target(update, NARROW_SPREAD);
    }
}

void bwi_exile_plan_path(exile_update *update) {
    set_scratch_byte(update, exile_get_slot_phase(update, SIGHT_PERIOD));
    if (exile_is_slot_period_start(update, SIGHT_PERIOD))
        check_target_visibility(update);

    if (exile_has_seen_target(update)) {
        if (should_replan(update, false))
            decay_target_recency(update);
    } else if (update->object.target & EXILE_TRACKED) {
        pursue_unseen_target(update);
    } else {
        plan_random_route(update);
    }
}

static void accelerate_towards(exile_update *update, int8_t *velocity, int8_t target_velocity,
                               uint8_t max_step) {
    int step = exile_get_velocity_step(target_velocity - *velocity, 0, max_step);
    set_scratch_result(update, add8((uint8_t)step, (uint8_t)*velocity, false));
    *velocity = to_int8(*velocity + step);
}

void bwi_exile_steer_to_destination(exile_update *update, exile_steering steering) {
    bw_exile_object *object = &update->object;
    set_scratch_index(update, steering.correction_chance);
    set_scratch_byte_and_carry(update, steering.speed, false);
    if (update->world->random[1] > steering.correction_chance)
        return;

    /* The waypoint has no sprite, so its size is read from the player's x fraction. */
    update->game->leftovers.waypoint_x = join_bytes(object->tx, EXILE_HALF_TILE);
    update->game->leftovers.waypoint_y = join_bytes(object->ty, EXILE_HALF_TILE);
    bwi_exile_compute_bearing(update, EXILE_WAYPOINT_SLOT);
    exile_set_vector_from_polar(update, steering.speed);
    accelerate_towards(update, &object->vy, update->vector.y, steering.max_step);
    accelerate_towards(update, &object->vx, update->vector.x, steering.max_step);
    set_scratch_after_axis_loop(update);
}

void bwi_exile_apply_water_drag(exile_update *update) {
    if (!exile_is_last_test_wet(update->world))
        return;
    update->object.vx = exile_damp_velocity(exile_damp_velocity(update->object.vx));
    update->object.vy = exile_damp_velocity(exile_damp_velocity(update->object.vy));
}

void bwi_exile_update_flight(exile_update *update) {
    bwi_exile_plan_path(update);
    bwi_exile_steer_to_destination(
        update, (exile_steering){.speed = 64, .max_step = 8, .correction_chance = 64});
    exile_cancel_gravity(update);
    bwi_exile_apply_water_drag(update);
}

/* The nearer the ground, the greater the lift. Original: ground clearance (&3a85). */
static void avoid_ground(exile_update *update) {
    enum { LOW_LIFT = 1, MEDIUM_LIFT = 2, HIGH_LIFT = 3 };
    uint8_t clearance = bwi_exile_get_clearance_below(update);
    int lift = LOW_LIFT;
    if (clearance != EXILE_MAX_CLEARANCE) {
        if (clearance >= (UINT8_MAX - update->height) / 2)
            return;
        set_scratch_byte_and_carry(update, clearance, false);
        uint8_t threshold = EXILE_QUARTER_TILE - exile_next_random(update) % EXILE_QUARTER_TILE;
        lift = clearance + get_scratch_carry(update) < threshold ? HIGH_LIFT : MEDIUM_LIFT;
    }
    update->object.ay = to_int8(update->object.ay - lift);
    update->object.vy = exile_damp_velocity(update->object.vy);
}

void bwi_exile_update_hovering(exile_update *update) {
    bwi_exile_steer_to_destination(
        update, (exile_steering){.speed = 28, .max_step = 4, .correction_chance = 128});
    exile_cancel_gravity(update);
    if (exile_is_period_start(update, HOVERING_PERIOD))
        avoid_ground(update);
    if (update->object.ax != 0 || update->object.ay != 0)
        bwi_exile_emit_exhaust(update);
}

void bwi_exile_hover_towards_player(exile_update *update) {
    update->target_slot = EXILE_PLAYER_SLOT;
    bwi_exile_plan_path(update);
    bwi_exile_face_motion(update, EXILE_ONE_IN_8);
    bwi_exile_update_hovering(update);
}
