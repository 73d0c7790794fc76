/* Docking: fly to a point in front of the slot, turn towards it, and match the station's roll. */
#include "core/elite/tactics/steering.h"

enum {
    MIN_APPROACH_BEARING = 35,
    FACING_STATION = SIGN8 | 34,
    FAR_DISTANCE = 157,
    OFF_CENTRE = 6,
    SLOT_ALIGNED = 33,
    DOCKING_TOLERANCE = 6,
    DOCKING_CONE = 29,
    APPROACH_STEPS = 4
};

static void set_minimum_speed(bw_elite_ship *ship) {
    ship->acceleration = 0;
    ship->speed = 1;
}

/* DCS1, twice: the approach point is offset from the station by eight times its nose. */
static void steer_to_approach(elite_update *update, elite_course *course,
                              uint32_t offset[AXIS_COUNT]) {
    const bw_elite_ship *station = &update->bubble->ships[ELITE_STATION_SLOT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        uint8_t heading = get_high_byte(station->nose[axis]);
        for (int step = 0; step < APPROACH_STEPS; step++)
            offset[axis] = elite_move_coordinate(offset[axis], !is_negative(heading),
                                                 2U * (heading & MAGNITUDE8)) &
                           (SIGN24 | LOW16);
    }
    bwi_elite_compute_direction(update->version, offset, course->direction);
    bwi_elite_reverse_course(update, course);
    bwi_elite_steer_along_course(update, course);
}

/* The player's docking computer first centres the station in the view. Returns true while it is
 * off centre. */
static bool steer_to_centre_view(elite_update *update, const uint8_t direction[AXIS_COUNT]) {
    uint8_t x = direction[AXIS_X], y = direction[AXIS_Y];
    update->ship.roll = (uint8_t)((~(x ^ y) & SIGN8) | 1);
    if ((x & MAGNITUDE8) >= OFF_CENTRE)
        return true;
    update->ship.pitch = (y & SIGN8) | 1;
    return (y & MAGNITUDE8) >= OFF_CENTRE;
}

// @decision BW_ELITE_LINES_UP
// @decision BW_ELITE_DOCKS
static void align_with_slot(elite_update *update, const uint8_t direction[AXIS_COUNT]) {
    bw_elite_ship *ship = &update->ship;
    ship->pitch = 0;
    if (is_negative(update->type) && steer_to_centre_view(update, direction)) {
        set_minimum_speed(ship);
        return;
    }
    uint8_t side[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        side[axis] = get_high_byte(ship->side[axis]);
    uint8_t alignment =
        bwi_elite_compute_dot_product(side, update->bubble->ships[ELITE_STATION_SLOT].roof) &
        MAGNITUDE8;
    if (alignment >= SLOT_ALIGNED) {
        ship->acceleration++;
        ship->roll = ELITE_UNLIMITED_TURN;
    } else {
        ship->roll = 0;
        set_minimum_speed(ship);
    }
    /* The ship docks, at any distance, if face 10 of the last ship drawn was hidden. */
    if (update->bubble->face_residue == 0)
        ship->traits |= BW_ELITE_GONE;
    OBSERVE_DECISION(update, update->bubble->face_residue ? BW_ELITE_LINES_UP : BW_ELITE_DOCKS,
                     alignment, SLOT_ALIGNED);
}

/* TA2: the length of `offset` in units of 512. */
static uint8_t compute_length(const uint32_t offset[AXIS_COUNT]) {
    uint8_t half_offsets[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        half_offsets[axis] = get_high_byte(offset[axis]) >> 1;
    return bwi_elite_normalise_vector(half_offsets);
}

// @decision BW_ELITE_HEADS_FOR_APPROACH
// @decision BW_ELITE_HEADS_FOR_SLOT
void bwi_elite_steer_to_dock(elite_update *update) {
    const bw_elite_ship *station = &update->bubble->ships[ELITE_STATION_SLOT];
    elite_course course = {.tolerance = DOCKING_TOLERANCE, .cone = DOCKING_CONE};
    uint32_t offset[AXIS_COUNT];
    bwi_elite_compute_offset(update, station, offset);
    if (!elite_is_in_safe_zone(update->bubble) || !elite_is_near(offset)) {
        bwi_elite_steer_to_planet(update, &course);
        return;
    }
    bwi_elite_compute_direction(update->version, offset, course.direction);
    int bearing =
        elite_decode_signed8(bwi_elite_compute_dot_product(course.direction, station->nose));
    if (bearing < MIN_APPROACH_BEARING) {
        steer_to_approach(update, &course, offset);
        OBSERVE_DECISION(update, BW_ELITE_HEADS_FOR_APPROACH, bearing, MIN_APPROACH_BEARING);
    } else if (bwi_elite_compute_dot_product(course.direction, update->ship.nose) >=
                   FACING_STATION ||
               (is_negative(update->type) && compute_length(offset) >= FAR_DISTANCE)) {
        align_with_slot(update, course.direction);
    } else {
        bwi_elite_reverse_course(update, &course);
        bwi_elite_steer_along_course(update, &course);
        set_minimum_speed(&update->ship);
        OBSERVE_DECISION(update, BW_ELITE_HEADS_FOR_SLOT, elite_decode_signed8(course.facing));
    }
}
