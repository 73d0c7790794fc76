#include "core/elite/bubble/arithmetic.h"

#include "core/bits/divide.h"

/* Right shifts that reduce a 16-bit magnitude to 7 or 6 bits. */
enum { SEVEN_BIT_SHIFT = 9, SIX_BIT_SHIFT = 10 };

uint8_t bwi_elite_compute_ratio(const elite_version *version, uint8_t a, uint8_t b) {
    if (a >= b)
        return UINT8_MAX;
    if (version->multiplier == ELITE_SHIFT_AND_ADD)
        return (uint8_t)divide_unsigned(256U * a, b);
    if (a == 0)
        return 0;
    return elite_get_power(version,
                           elite_get_logarithm(version, a) - elite_get_logarithm(version, b));
}

uint8_t bwi_elite_compute_square_root(uint16_t square) {
    unsigned root = 0;
    for (unsigned bit = SIGN8; bit; bit >>= 1)
        root |= (root | bit) * (root | bit) <= square ? bit : 0;
    return (uint8_t)root;
}

uint8_t bwi_elite_compute_lossy_ratio(uint8_t a, uint8_t b) {
    if (a < b && b <= SIGN8)
        return (uint8_t)divide_unsigned(256U * a, b);
    unsigned quotient = 0;
    for (int bit = 0; bit < 8; bit++) {
        a = (uint8_t)(a << 1);
        bool quotient_bit = a >= b;
        a = (uint8_t)(a - (quotient_bit ? b : 0));
        quotient = quotient << 1 | quotient_bit;
    }
    return (uint8_t)quotient;
}

/* TIS2: 96 * component / length, computed as a quarter plus an eighth of the ratio. */
static uint8_t scale_to_unit(uint8_t component, uint8_t length) {
    uint8_t sign = component & SIGN8, magnitude = component & MAGNITUDE8;
    if (magnitude >= length)
        return sign | ELITE_UNIT8;
    unsigned quarter = bwi_elite_compute_lossy_ratio(magnitude, length) >> 2;
    return (uint8_t)(sign | (quarter + (quarter + 1) / 2));
}

uint8_t bwi_elite_normalise_vector(uint8_t vector[AXIS_COUNT]) {
    unsigned square = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        square += (unsigned)(vector[axis] & MAGNITUDE8) * (vector[axis] & MAGNITUDE8);
    uint8_t length = bwi_elite_compute_square_root((uint16_t)square);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        vector[axis] = scale_to_unit(vector[axis], length);
    return length;
}

uint8_t bwi_elite_compute_dot_product(const uint8_t direction[AXIS_COUNT],
                                      const uint16_t vector[AXIS_COUNT]) {
    uint16_t sum = elite_multiply8(direction[AXIS_X], get_high_byte(vector[AXIS_X]));
    sum = elite_multiply_add(direction[AXIS_Y], get_high_byte(vector[AXIS_Y]), sum);
    return get_high_byte(elite_multiply_add(direction[AXIS_Z], get_high_byte(vector[AXIS_Z]), sum));
}

uint8_t bwi_elite_compute_direction(const elite_version *version, const uint32_t offset[AXIS_COUNT],
                                    uint8_t direction[AXIS_COUNT]) {
    unsigned combined_bits = (offset[AXIS_X] | offset[AXIS_Y] | offset[AXIS_Z] | 1) & LOW16;
    unsigned left_shift = 0;
    while (combined_bits << left_shift < SIGN16)
        left_shift++;
    unsigned right_shift = version->nes_flight_loop ? SIX_BIT_SHIFT : SEVEN_BIT_SHIFT;
    /* The entire top byte is used as the sign, so bits above 16 are ORed into the result. */
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        direction[axis] = (uint8_t)((offset[axis] & LOW16) << left_shift >> right_shift |
                                    get_top_byte(offset[axis]));
    return bwi_elite_normalise_vector(direction);
}

uint8_t bwi_elite_compute_planet_direction(const bw_elite_bubble *bubble,
                                           uint8_t direction[AXIS_COUNT]) {
    uint32_t offset[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        uint32_t coordinate = bubble->ships[0].position[axis];
        offset[axis] = (coordinate & SIGN24) | (coordinate & MAGNITUDE24) >> 8;
    }
    return bwi_elite_compute_direction(elite_get_version(bubble), offset, direction);
}

uint32_t bw_elite_coordinate(int32_t value) {
    return (value < 0 ? SIGN24 : 0) |
           (uint32_t)abs_int(clamp_int(value, -MAGNITUDE24, MAGNITUDE24));
}

int32_t bw_elite_coordinate_value(uint32_t coordinate) {
    int32_t magnitude = (int32_t)(coordinate & MAGNITUDE24);
    return coordinate & SIGN24 ? -magnitude : magnitude;
}
