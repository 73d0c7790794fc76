#include "core/elite/tactics/steering.h"

enum {
    TURN_TICKS = 3,
    EARLY_ROLL_TICKS = 5,
    MIN_UNINTERRUPTIBLE_ROLL = 16,
    DEFAULT_TOLERANCE = 4,
    DEFAULT_CONE = 22,
    BRAKING_THRESHOLD = 18, /* the magnitude of `facing` from which an off-course ship brakes */
    FACING_AWAY = SIGN8 | 24,
    NES_FACING_AWAY = SIGN8 | 31,
    NES_LOOP_TICKS = 7,
    SHIP_DECELERATION = 1,
    MISSILE_DECELERATION = 2
};

elite_course bwi_elite_get_default_course(const elite_update *update) {
    return (elite_course){.tolerance = update->version->has_traits ? DEFAULT_TOLERANCE : 0,
                          .cone = DEFAULT_CONE};
}

/* Only the versions without traits read the `facing` that an earlier ship left. */
static void set_facing(elite_update *update, elite_course *course, uint8_t facing) {
    course->facing = facing;
    if (!update->version->has_traits)
        update->bubble->facing_residue = facing;
}

elite_course bwi_elite_compute_course(elite_update *update, const uint32_t offset[AXIS_COUNT]) {
    elite_course course = bwi_elite_get_default_course(update);
    bwi_elite_compute_direction(update->version, offset, course.direction);
    set_facing(update, &course, bwi_elite_compute_dot_product(course.direction, update->ship.nose));
    return course;
}

void bwi_elite_reverse_course(elite_update *update, elite_course *course) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        course->direction[axis] ^= SIGN8;
    set_facing(update, course, course->facing ^ SIGN8);
}

bool bwi_elite_compute_offset(const elite_update *update, const bw_elite_ship *other,
                              uint32_t offset[AXIS_COUNT]) {
    carry_result24 difference = {0};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        difference = elite_add24(update->ship.position[axis], other->position[axis] ^ SIGN24);
        offset[axis] = difference.value;
    }
    return difference.carry;
}

static uint8_t compute_turn_counter(const elite_course *course, uint8_t error, uint8_t ticks) {
    return (uint8_t)((~error & SIGN8) |
                     (2 * (error & MAGNITUDE8) >= course->tolerance ? ticks : 0));
}

void bwi_elite_turn_to_course(elite_update *update, const elite_course *course) {
    bw_elite_ship *ship = &update->ship;
    ship->pitch = compute_turn_counter(
        course, bwi_elite_compute_dot_product(course->direction, ship->roof), TURN_TICKS);
    if (update->version->nes_flight_loop && course->facing >= NES_FACING_AWAY) {
        ship->pitch |= NES_LOOP_TICKS;
        ship->roll = 0;
    } else if ((ship->roll & MAGNITUDE8) < MIN_UNINTERRUPTIBLE_ROLL) {
        uint8_t error =
            bwi_elite_compute_dot_product(course->direction, ship->side) ^ (ship->pitch & SIGN8);
        ship->roll = compute_turn_counter(
            course, error, update->version->has_traits ? TURN_TICKS : EARLY_ROLL_TICKS);
    }
}

void bwi_elite_decelerate_ship(elite_update *update) {
    update->ship.acceleration =
        negate8(update->type == BW_ELITE_MISSILE ? MISSILE_DECELERATION : SHIP_DECELERATION);
}

static bool is_on_course(const elite_course *course) {
    return !is_negative(course->facing) && course->facing >= course->cone;
}

/* NES ships maintain a minimum speed while they turn, and do not ram the player. */
static void set_nes_acceleration(elite_update *update, const elite_course *course) {
    enum { CLOSE_RANGE = 8, TURNED_AWAY = SIGN8 | 6, MIN_TURNING_SPEED = 6, BRAKE_THRESHOLD = 200 };
    bool is_close_attack = course->attacking && elite_get_range(&update->ship) < CLOSE_RANGE;
    bool should_brake = is_close_attack ? is_on_course(course) : course->facing >= TURNED_AWAY;
    if (!should_brake && (is_on_course(course) || update->ship.speed < MIN_TURNING_SPEED))
        update->ship.acceleration = ELITE_ACCELERATION;
    else if (should_brake || elite_draw_random(update, true).value >= BRAKE_THRESHOLD)
        bwi_elite_decelerate_ship(update);
}

void bwi_elite_follow_course(elite_update *update, const elite_course *course) {
    bwi_elite_turn_to_course(update, course);
    if (update->version->nes_flight_loop)
        set_nes_acceleration(update, course);
    else if (is_on_course(course))
        update->ship.acceleration = ELITE_ACCELERATION;
    else if ((course->facing & MAGNITUDE8) >= BRAKING_THRESHOLD)
        bwi_elite_decelerate_ship(update);
}

void bwi_elite_steer_along_course(elite_update *update, elite_course *course) {
    course->facing = bwi_elite_compute_dot_product(course->direction, update->ship.nose);
    if (course->facing >= FACING_AWAY)
        course->tolerance = 0; /* otherwise it might never start to turn */
    bwi_elite_follow_course(update, course);
}

// @decision BW_ELITE_HEADS_FOR_PLANET
void bwi_elite_steer_to_planet(elite_update *update, elite_course *course) {
    bwi_elite_compute_planet_direction(update->bubble, course->direction);
    if (update->version->has_traits) {
        bwi_elite_steer_along_course(update, course);
    } else {
        course->facing = update->bubble->facing_residue;
        bwi_elite_follow_course(update, course);
    }
    OBSERVE_DECISION(update, BW_ELITE_HEADS_FOR_PLANET, elite_decode_signed8(course->facing));
}
