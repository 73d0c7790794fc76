/* An object's turn: movement, support and acceleration, and the order of all its stages. */
#include "core/bits/inlining.h"
#include "core/exile/physics/lifecycle.h"
#include "core/exile/physics/water.h"

enum { SPEED_LIMIT = 0x40, INERTIA_PERIOD = 16 };

/* Original: object's turn (&1a3b). */
void bwi_exile_load_object(exile_update *update, uint8_t slot) {
    const bw_exile_object *stored_object = &update->world->objects[slot];
    exile_body body = exile_get_body(update->data, stored_object);
    update->slot = slot;
    update->previous = *stored_object;
    update->object = *stored_object;
    update->waterline = exile_get_waterline(update->world, get_high_byte(stored_object->x));
    update->width = body.width;
    update->height = body.height;
    update->weight = body.weight;
    update->fixed = body.weight == BW_EXILE_FIXED_WEIGHT;
    if (update->fixed)
        update->object.vx = update->object.vy = 0;

    exile_contact *contact = &update->contact;
    contact->bumped_y = contact->bumped_x = contact->surface_angle = contact->impact_speed = 0;
}

// @stage BW_EXILE_STAGE_MOVE
/* Original: moving (&2a60). */
void bwi_exile_apply_velocity(exile_update *update) {
    bw_exile_object *object = &update->object;
    uint16_t x = object->x, y = object->y;
    object->x = (uint16_t)(x + object->vx);
    object->y = (uint16_t)(y + object->vy);
    EXILE_OBSERVE(update, BW_EXILE_STAGE_MOVE, x, y, update->weight,
                  update->width / BW_EXILE_PIXEL_WIDTH + 1,
                  update->height / BW_EXILE_PIXEL_HEIGHT + 1);
}

void bwi_exile_update_bounds(exile_update *update) {
    uint16_t x = update->object.x, y = update->object.y;
    update->right = x + update->width;
    update->bottom = y + update->height;
    update->spans_rows = get_low_byte(y) + update->height >= EXILE_TILE;
    set_scratch_column_crossing(update, get_low_byte(x) + update->width >= EXILE_TILE);
}

/* Moves a wedged object one pixel towards its less obstructed side, and returns the
 * displacement. */
static int resolve_wedge(exile_update *update) {
    if (update->edges.left == update->edges.right)
        return 0;
    int displacement =
        update->edges.left > update->edges.right ? BW_EXILE_PIXEL_WIDTH : -BW_EXILE_PIXEL_WIDTH;
    update->object.x = (uint16_t)(update->object.x + displacement);
    bwi_exile_update_bounds(update);
    return displacement;
}

// @stage BW_EXILE_STAGE_SUPPORT
/* Original: support test (&1b96). */
void bwi_exile_update_support(exile_update *update) {
    exile_contact *contact = &update->contact;
    contact->blocked_below = contact->ground_below | contact->bumped_y;
    contact->blocked_above |= (uint8_t)(contact->bumped_y << 1);
    contact->wedged >>= 1;

    bool is_blocked_above = is_negative(contact->blocked_above);
    bool supported = exile_is_blocked_below(update) && !is_blocked_above;
    bool wedged = is_blocked_above && (update->previous.flags & BW_EXILE_SUPPORTED);
    update->object.flags &= ~BW_EXILE_SUPPORTED;
    update->object.flags |= supported ? BW_EXILE_SUPPORTED : 0;
    int displacement = 0;
    if (wedged) {
        contact->wedged = rotate_right(contact->wedged, true).value;
        displacement = resolve_wedge(update);
    }
    if (supported || wedged)
        EXILE_OBSERVE(update, BW_EXILE_STAGE_SUPPORT, supported, wedged, displacement);
}

// @stage BW_EXILE_STAGE_RANDOM
/* Original: revealing invisible objects (&1d1a). */
uint8_t bwi_exile_generate_turn_random(exile_update *update) {
    carry_result accumulator = update->scratch.accumulator;
    uint8_t random_byte = exile_next_random(update);
    EXILE_OBSERVE(update, BW_EXILE_STAGE_RANDOM, accumulator.value, accumulator.carry, random_byte);
    return random_byte;
}

// @stage BW_EXILE_STAGE_ACCELERATE
/* The speed limit stops acceleration from taking a speed past it, but an object that is already
 * faster keeps its speed. The direction that is limited is that of `acceleration`, without
 * gravity. Returns whether the limit applied. */
static bool accelerate_axis(int8_t *velocity, int8_t acceleration, bool gravity) {
    int8_t old_velocity = *velocity;
    int sum = old_velocity + acceleration + gravity;
    if (sum > -SPEED_LIMIT && sum < SPEED_LIMIT) {
        *velocity = (int8_t)sum;
        return false;
    }
    *velocity = exile_clamp_int8(sum);
    int forward_speed = apply_sign(acceleration, *velocity);
    if (forward_speed < SPEED_LIMIT || forward_speed > INT8_MAX)
        return false;
    if (old_velocity >= SPEED_LIMIT || old_velocity <= -SPEED_LIMIT)
        *velocity = old_velocity;
    else
        *velocity = (int8_t)apply_sign(old_velocity, SPEED_LIMIT);
    return true;
}

static int8_t apply_inertia(int8_t velocity) {
    return (int8_t)(velocity - (velocity > 0) + (velocity < 0));
}

// @stage BW_EXILE_STAGE_ACCELERATE
/* Gravity is the carry into the addition for y. Original: acceleration (&1f34). */
void bwi_exile_apply_acceleration(exile_update *update) {
    bw_exile_object *object = &update->object;
    int8_t old_vx = object->vx, old_vy = object->vy;
    bool gravity = exile_is_force_enabled(update, BW_EXILE_GRAVITY);
    bool is_x_limited = accelerate_axis(&object->vx, object->ax, false);
    bool is_y_limited = accelerate_axis(&object->vy, object->ay, gravity);

    bool inertia = update->world->frame % INERTIA_PERIOD == 0 &&
                   exile_is_force_enabled(update, BW_EXILE_INERTIA);
    if (inertia) {
        object->vx = apply_inertia(object->vx);
        object->vy = apply_inertia(object->vy);
    }
    EXILE_OBSERVE(update, BW_EXILE_STAGE_ACCELERATE, old_vx, old_vy, object->ax, object->ay,
                  gravity, is_x_limited, is_y_limited, inertia);
}

/* Original: write-back (&1d93). */
void bwi_exile_store_object(exile_update *update) {
    bw_exile_object *object = &update->object;
    object->flags &= ~(EXILE_NEW | EXILE_DAMAGED);
    bw_exile_object *stored_object = &update->world->objects[update->slot];
    *stored_object = *object;
    stored_object->touching |= BW_EXILE_NOT_TOUCHING;
    stored_object->ax = stored_object->ay = 0;
}

// @stage BW_EXILE_STAGE_FRAME
void bwi_exile_advance_frame(exile_update *update) {
    update->world->frame++;
    OBSERVE(update->observer, BW_EXILE_STAGE_FRAME, BW_NO_SLOT, nullptr, update->world->frame);
}

static void run_physics_turn(exile_update *update, uint8_t slot) {
    bwi_exile_load_object(update, slot);
    bwi_exile_apply_velocity(update);
    bwi_exile_update_bounds(update);
    if (!update->fixed) {
        bwi_exile_collide_with_objects(update);
        bwi_exile_collide_with_landscape(update);
        bwi_exile_update_support(update);
    }
    if (!(update->object.flags & EXILE_TELEPORTING) || !bwi_exile_continue_teleport(update)) {
        bwi_exile_apply_surface_wind(update);
        set_scratch_byte_and_carry(update, update->object.energy, false);
        bwi_exile_generate_turn_random(update);
        bwi_exile_apply_acceleration(update);
    }
    if ((update->object.flags & EXILE_PENDING_REMOVAL) && slot != 0)
        bwi_exile_vacate_slot(update);
    bwi_exile_store_object(update);
}

INLINE_CALLEES void bwi_exile_run_physics(exile_update *update) {
    bwi_exile_advance_frame(update);
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        if (exile_is_active(&update->world->objects[slot]))
            run_physics_turn(update, slot);
}
