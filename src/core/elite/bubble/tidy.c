/* Small rotations scale and skew a ship's three vectors, so every 16th tick they are
 * orthonormalised from their high bytes. */
#include "core/bits/divide.h"
#include "core/elite/bubble/loop.h"

enum { LARGE_COMPONENT = 0x60 };

/* TIS3 and DVIDT: the `axis` component that makes `roof` orthogonal to `nose`. A normalised nose
 * is never 0 along the chosen axis. */
static uint8_t solve_roof_component(const uint8_t nose[AXIS_COUNT], const uint8_t roof[AXIS_COUNT],
                                    int axis) {
    int first_axis = axis == AXIS_X ? AXIS_Y : AXIS_X,
        second_axis = axis == AXIS_Z ? AXIS_Y : AXIS_Z;
    uint16_t partial_dot = elite_multiply_add(roof[second_axis], nose[second_axis],
                                              elite_multiply8(roof[first_axis], nose[first_axis]));
    unsigned sign = (get_high_byte(partial_dot) ^ SIGN8 ^ nose[axis]) & SIGN8,
             divisor = nose[axis] & MAGNITUDE8;
    return (uint8_t)(divide_unsigned(partial_dot & MAGNITUDE16, divisor) | sign);
}

/* TIS1: (a * b - c * d) / 96, from the high byte alone. */
static uint8_t compute_cross_term(uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
    uint8_t term = get_high_byte(elite_multiply_add(c ^ SIGN8, d, elite_multiply8(a, b)));
    return bwi_elite_compute_lossy_ratio(term & MAGNITUDE8, ELITE_UNIT8) | (term & SIGN8);
}

// @stage BW_ELITE_STAGE_TIDY
void bwi_elite_tidy_ship(bw_elite_ship *ship) {
    uint8_t nose[AXIS_COUNT], roof[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        nose[axis] = get_high_byte(ship->nose[axis]);
        roof[axis] = get_high_byte(ship->roof[axis]);
    }
    bwi_elite_normalise_vector(nose);
    int solved_axis = nose[AXIS_X] & LARGE_COMPONENT   ? AXIS_X
                      : nose[AXIS_Y] & LARGE_COMPONENT ? AXIS_Y
                                                       : AXIS_Z;
    roof[solved_axis] = solve_roof_component(nose, roof, solved_axis);
    bwi_elite_normalise_vector(roof);

    /* The original's loop that clears the low bytes omits the last one. */
    uint8_t stale_low_byte = get_low_byte(ship->side[AXIS_Z]);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int next_axis = axis == AXIS_Z ? AXIS_X : axis + 1,
            last_axis = AXIS_COUNT - axis - next_axis;
        uint8_t side =
            compute_cross_term(roof[last_axis], nose[next_axis], roof[next_axis], nose[last_axis]) ^
            SIGN8;
        ship->nose[axis] = join_bytes(nose[axis], 0);
        ship->roof[axis] = join_bytes(roof[axis], 0);
        ship->side[axis] = join_bytes(side, axis == AXIS_Z ? stale_low_byte : 0);
    }
}
