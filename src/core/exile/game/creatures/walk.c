#include "core/exile/game/creatures/walk.h"

#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/creatures/path.h"
#include "core/exile/game/creatures/sight.h"

enum {
    MIN_CLIMB_ANGLE = 45,
    CLIMB_ANGLE_LIMIT = 85,
    WALL_ACCELERATION = 8,
    /* A walker accelerates at this angle to the ground, so as to stay on it. */
    RIGHT_AND_INTO_GROUND = 0x10,
    LEFT_AND_INTO_GROUND = 0x70,
    JUMP_LIFT = 10,
    PROBING_PERIOD = 4,
    DIGGING_SPEED = 2
};

/* clang-format off */
const exile_gait bwi_exile_gaits[EXILE_GAIT_COUNT] = {
    /* max_slope, max_acceleration, shift, obstacle_jump_chance, random_jump_chance */
    [EXILE_GAIT_PLAYER]  = {      50,   6,       0,       0,       0},
    [EXILE_GAIT_FROGMAN] = {     128,   8,       1,     200,      64},
    [EXILE_GAIT_IMP]     = {     128,  16,       1,     200,       8},
    [EXILE_GAIT_SLIME]   = {      32,   3,       1,      16,       8},
    [EXILE_GAIT_ROBOT]   = {      32,   4,       1,       0,       0},
    [EXILE_GAIT_UNUSED]  = {      32,   5,       1,       0,       0},
    [EXILE_GAIT_WORM]    = {     128,   8,       1,     200,      16},
};
/* clang-format on */

enum { ANY = 129 };
const uint8_t bwi_exile_jet_slopes[BW_EXILE_PARTICLES] = {
    50,  8,   1,   16, 0,  ANY, ANY, ANY, 127, ANY, ANY, ANY, 0,  74, ANY, ANY,
    ANY, 126, 106, 16, 18, ANY, ANY, ANY, ANY, ANY, ANY, ANY, 66, 8,  ANY, 4};

void bwi_exile_update_air_time(exile_update *update, uint8_t max_slope) {
    bool standing = exile_has_vertical_contact(update) || exile_is_on_object(update);
    if (standing && abs8(update->contact.surface_angle) < max_slope)
        update->object.state &= ~EXILE_AIR_TIME;
    else if (exile_get_air_time(update) != EXILE_AIR_TIME)
        update->object.state++;
}

static int8_t get_signed_speed(uint8_t direction, uint8_t speed) {
    return to_int8(is_negative(direction) ? -speed : speed);
}

/* Original: walking on the ground (&3b8c). */
static void walk_on_ground(exile_update *update, const exile_gait *gait, uint8_t speed) {
    bw_exile_object *object = &update->object;
    uint8_t dx = update->game->leftovers.to_target_x, surface = update->contact.surface_angle;
    int acceleration = exile_get_velocity_step(get_signed_speed(dx, speed) - object->vx,
                                               gait->shift, gait->max_acceleration);
    bool on_ceiling = (uint8_t)(surface + EXILE_QUARTER_TURN) >= EXILE_HALF_TURN;
    bool backwards = (acceleration < 0) != on_ceiling;
    update->polar.angle = surface + (backwards ? LEFT_AND_INTO_GROUND : RIGHT_AND_INTO_GROUND);
    exile_set_vector_from_polar(update, dx == 0 ? 0 : abs8((uint8_t)acceleration));
    object->ax = update->vector.x;
    object->ay = update->vector.y;
    object->vy = exile_damp_velocity(exile_damp_velocity(object->vy));
    set_scratch_byte(update, (uint8_t)object->vy);
}

/* Original: climbing (&3bc2). */
static void climb_wall(exile_update *update, const exile_gait *gait, uint8_t speed) {
    bw_exile_object *object = &update->object;
    int8_t target_vy = get_signed_speed(update->game->leftovers.to_target_y, speed);
    object->vy = to_int8(object->vy + exile_get_velocity_step(target_vy - object->vy, gait->shift,
                                                              gait->max_acceleration));
    object->ax =
        update->contact.surface_angle >= EXILE_HALF_TURN ? WALL_ACCELERATION : -WALL_ACCELERATION;
    object->vx = exile_damp_velocity(exile_damp_velocity(exile_damp_velocity(object->vx)));
    set_scratch_index(update, EXILE_Y_INDEX);
    set_scratch_byte(update, (uint8_t)object->vx);
}

void bwi_exile_apply_gait(exile_update *update, const exile_gait *gait, uint8_t speed) {
    bwi_exile_update_air_time(update, gait->max_slope);
    set_scratch_byte(update, exile_get_air_time(update));
    if (exile_get_air_time(update) != 0)
        return;
    uint8_t slope = abs8(update->contact.surface_angle);
    if (slope >= MIN_CLIMB_ANGLE && slope < CLIMB_ANGLE_LIMIT)
        climb_wall(update, gait, speed);
    else
        walk_on_ground(update, gait, speed);
}

void bwi_exile_jump_to_destination(exile_update *update, uint8_t speed) {
    uint8_t index = get_scratch_index(update);
    bwi_exile_steer_to_destination(update, (exile_steering){speed, speed, UINT8_MAX});
    set_scratch_index(update, index);
    update->object.ay = to_int8(update->object.ay - JUMP_LIFT - !get_scratch_carry(update));
    exile_set_airborne(update);
}

static bool jump_if_standing(exile_update *update, uint8_t speed) {
    if (exile_get_air_time(update) != 0)
        return false;
    bwi_exile_jump_to_destination(update, speed);
    return true;
}

static bool is_at_wall_or_drop(exile_update *update) {
    uint8_t clearance = bwi_exile_get_clearance_ahead(update);
    set_scratch_byte_and_carry(update, clearance,
                               clearance == 0 || clearance == EXILE_MAX_CLEARANCE);
    return clearance == 0 || clearance == EXILE_MAX_CLEARANCE;
}

static void reverse_destination(exile_update *update) {
    uint8_t column = get_high_byte(update->object.x);
    int8_t direction = get_signed_speed(update->game->leftovers.to_target_x, 1);
    update->object.tx = (uint8_t)(column - direction);
    set_scratch_result(update, add8(column, (uint8_t)-direction, false));
}

bool bwi_exile_walk_to_destination(exile_update *update, exile_gait_id gait_id, uint8_t speed) {
    set_scratch_index(update, (uint8_t)gait_id);
    bwi_exile_update_destination_offset(update);
    bwi_exile_apply_gait(update, &bwi_exile_gaits[gait_id], speed);
    set_scratch_carry(update, false);

    /* The scratch index is the walker's gait, unless it climbed: that leaves the index of an
     * imp's. */
    const exile_gait *gait = &bwi_exile_gaits[get_scratch_index(update)];
    if (exile_is_period_start(update, PROBING_PERIOD) && is_at_wall_or_drop(update)) {
        if (exile_next_random(update) < gait->obstacle_jump_chance)
            return jump_if_standing(update, speed);
        reverse_destination(update);
    }
    return exile_next_random(update) < gait->random_jump_chance && jump_if_standing(update, speed);
}

/* Moves slowly in the previous direction, ignoring this turn's collision with the ground.
 * Original: digging (&2a4d). */
static void move_through_ground(exile_update *update) {
    bw_exile_object *object = &update->object;
    const bw_exile_object *previous = &update->previous;
    exile_cancel_gravity(update);
    object->vx = get_signed_speed((uint8_t)previous->vx, DIGGING_SPEED);
    object->vy = get_signed_speed((uint8_t)previous->vy, DIGGING_SPEED);
    object->x = (uint16_t)(previous->x + object->vx);
    object->y = (uint16_t)(previous->y + object->vy);
    set_scratch_after_axis_loop(update);
    set_scratch_carry(update, add8(get_low_byte(previous->x), (uint8_t)object->vx, false).carry);
}

bool bwi_exile_update_burrowing(exile_update *update) {
    if (exile_is_buried(update)) {
        set_scratch_byte(update, update->contact.buried);
        if (exile_next_random(update) == 0) {
            update->should_despawn = true;
            set_scratch_carry(update, false);
            return true;
        }
    } else {
        set_scratch_byte(update, update->contact.vertical_contact & update->object.state);
        if (!exile_has_vertical_contact(update) || !(update->object.state & EXILE_DIG_REQUESTED))
            return false;
        bwi_exile_play_sound(update, BW_EXILE_SOUND_BURROW);
    }
    move_through_ground(update);
    return true;
}
