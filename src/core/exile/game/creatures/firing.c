#include "core/exile/game/creatures/firing.h"

#include "core/bits/divide.h"
#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/creatures/search.h"
#include "core/exile/game/creatures/sight.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/scratch/overrun.h"

enum {
    MUZZLE_SPEED = 64,
    SHOT_SPEED_LIMIT = 80,
    MIN_LEAD = 32,
    MUZZLE_GAP = 24,
    OUT_OF_RANGE = 6, /* a bearing's shift: 16 tiles */
    MUZZLE_SPREAD = 3,
    MIN_FIRE_CHANCE = 3, /* a probability in 256 */
    MIN_FORCE = 180,
    FORCE_SPREAD = 63,
    FORCE_PER_SPEED = 4,
    JITTER_X = 8, /* a shot's velocity is XORed with a random value below these */
    JITTER_Y = 4
};

/* Adds the shooter's vx to `vector`, up to a limit that still keeps the shot ahead of it.
 * Original: shooter's speed (&3384). */
static void add_shooter_velocity(exile_update *update) {
    int vx = exile_clamp_int8(update->object.vx + update->vector.x + get_scratch_carry(update));
    int speed = abs8((uint8_t)vx);
    if (speed >= SHOT_SPEED_LIMIT) {
        /* A speed of 128 is negative to the original, and so cannot overflow. */
        uint8_t shooter_speed = abs8((uint8_t)update->object.vx);
        speed =
            max_int((uint8_t)exile_clamp_int8(to_int8(shooter_speed) + MIN_LEAD), SHOT_SPEED_LIMIT);
    }
    update->vector.x = to_int8(apply_sign(vx, speed));
}

void bwi_exile_aim_at_angle(exile_update *update, uint8_t angle) {
    update->polar.angle = angle;
    set_scratch_byte(update, angle);
    exile_set_vector_from_polar(update,
                                exile_next_random_in_range(update, MUZZLE_SPEED, MUZZLE_SPREAD));
    add_shooter_velocity(update);
}

int bwi_exile_launch_object(exile_update *update, uint8_t type) {
    int slot = bwi_exile_create_object(update, type, 1);
    if (slot == BW_NO_SLOT)
        return slot;
    const bw_exile_object *object = &update->object;
    bw_exile_object *child = &update->world->objects[slot];
    exile_size size = exile_get_object_size(update->data, child);
    update->spawned_child = true;
    set_scratch_index(update, (uint8_t)slot);
    if (update->inverted)
        child->flags |= BW_EXILE_FLIP_Y;
    child->vx = update->vector.x;
    child->vy = update->vector.y;
    /* A child that is taller than its parent spawns half a tile too low. */
    child->y = (uint16_t)(object->y + ((uint8_t)(update->height - size.height) + 1) / 2);

    /* The child starts on the side that it will leave by, offset by the move that it is about to
     * make. */
    int8_t relative_vx = exile_clamp_int8(object->vx - child->vx);
    int side_offset = relative_vx < 0 ? update->width + MUZZLE_GAP : -MUZZLE_GAP - size.width;
    int8_t velocity_offset =
        (relative_vx < 0) != (object->vx < 0) ? relative_vx : to_int8(-child->vx);
    child->x = (uint16_t)(object->x + side_offset + velocity_offset);
    return slot;
}

int bwi_exile_launch_forwards(exile_update *update, uint8_t type, int8_t forward_speed, int8_t vy) {
    update->vector =
        (bw_exile_vector){to_int8(update->faces_left ? -forward_speed : forward_speed), vy};
    set_scratch_carry(update, update->faces_left && forward_speed == 0);
    add_shooter_velocity(update);
    set_scratch_index(update, type);
    return bwi_exile_launch_object(update, type);
}

/* Returns the upward correction for gravity: the time of flight, which the original finds by a
 * long division that drops the top bit of `distance`. */
static uint8_t get_gravity_correction(uint8_t distance, uint8_t shift, uint8_t speed) {
    unsigned dividend = (uint8_t)(distance << 1), divisor = speed / 4U;
    unsigned quotient = divisor ? divide_unsigned(dividend, divisor) : UINT8_MAX;
    return (uint8_t)(quotient << (shift + 4) >> 8);
}

/* Original: ballistic aiming (&33bc). */
static bool aim_at_slot(exile_update *update, uint8_t slot, uint8_t force) {
    uint8_t shift = bwi_exile_compute_bearing(update, slot), speed = force / FORCE_PER_SPEED;
    exile_set_vector_from_polar(update, speed);
    if (shift >= OUT_OF_RANGE)
        return false;
    uint8_t lift = (uint8_t)~get_gravity_correction(update->polar.magnitude, shift, speed);
    bw_exile_vector *vector = &update->vector;
    if (has_add8_overflow(lift, (uint8_t)vector->y, true))
        return false;
    vector->y = to_int8(vector->y + lift + 1);
    vector->x = exile_clamp_int8(vector->x + update->world->objects[slot].vx);
    return abs8((uint8_t)vector->x) < force && abs8((uint8_t)vector->y) < force;
}

exile_shot_result bwi_exile_fire_at_slot(exile_update *update, uint8_t slot, uint8_t type,
                                         uint8_t force) {
    if (!aim_at_slot(update, slot, force))
        return EXILE_OUT_OF_REACH;
    if ((update->object.vx < update->vector.x) == update->faces_left)
        return EXILE_FACING_AWAY;

    update->vector.y = to_int8(update->vector.y ^ update->world->random[3] % JITTER_Y);
    int shot_slot = bwi_exile_launch_object(update, type);
    if (shot_slot != BW_NO_SLOT) {
        bw_exile_object *shot = &update->world->objects[shot_slot];
        shot->target = slot;
        set_scratch_byte_and_carry(update, slot, false);
        shot->vx = to_int8(shot->vx ^ exile_next_random(update) % JITTER_X);
    }
    return EXILE_FIRED;
}

void bwi_exile_fire_at_random(exile_update *update, uint8_t first_choice, uint8_t second_choice,
                              uint8_t type, uint8_t aggression) {
    set_scratch_index(update, type);
    set_scratch_carry(update, false);
    unsigned fire_chance = MIN_FIRE_CHANCE + (aggression + 2U) / 4;
    if (update->world->random[1] >= fire_chance)
        return;
    exile_match match = bwi_exile_search_by_sight(update, first_choice, second_choice);
    if (!match.is_valid)
        return;

    uint8_t force = exile_next_random_in_range(update, MIN_FORCE, FORCE_SPREAD);
    exile_shot_result result = bwi_exile_fire_at_slot(update, match.slot, type, force);
    if (result == EXILE_FACING_AWAY)
        exile_reverse_facing(update);
    set_scratch_carry(update, result == EXILE_OUT_OF_REACH);
}

void bwi_exile_show_aim(exile_update *update) {
    bwi_exile_aim_at_angle(update, update->game->player.aim_angle);
    /* Particles start from an object's back, so it is reversed for this call. */
    exile_reverse_facing(update);
    exile_emit_from_object(update, &bwi_exile_emitters[EXILE_AIM_EMITTER], 1);
    exile_reverse_facing(update);
}
