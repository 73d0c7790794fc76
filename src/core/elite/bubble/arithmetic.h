/* Elite's arithmetic. Signed numbers are sign-magnitude, of 8, 16 or 24 bits. The original's
 * shift-and-add loops are native multiplications here; tests compare them over all inputs. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_ARITHMETIC_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_ARITHMETIC_H

#include "core/bits/bits.h"
#include "core/elite/bubble/version.h"

enum {
    SIGN8 = 0x80,
    MAGNITUDE8 = 0x7f,
    SIGN16 = 0x8000,
    MAGNITUDE16 = 0x7fff,
    SIGN24 = 0x800000,
    MAGNITUDE24 = 0x7fffff,
    LOW16 = 0xffff,
    TOP8 = 0xff0000,
    ELITE_UNIT8 = 96 /* 1.0 in the high byte of a vector */
};

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };

static inline int elite_decode_signed8(uint8_t value) {
    return value & SIGN8 ? -(value & MAGNITUDE8) : value;
}

static inline uint8_t get_top_byte(uint32_t coordinate) {
    return (uint8_t)(coordinate >> 16);
}

/* Whether all three coordinates fit in 16 bits. */
static inline bool elite_is_near(const uint32_t position[AXIS_COUNT]) {
    return !((position[AXIS_X] | position[AXIS_Y] | position[AXIS_Z]) & MAGNITUDE24 & TOP8);
}

/* Branchless, because signs are unpredictable. */
static inline int32_t elite_negate_if(bool condition, int32_t value) {
    int32_t mask = -(int32_t)condition;
    return (value ^ mask) - mask;
}

/* Combines `magnitude` and `sign`. A negative `magnitude` is negated and inverts the sign. */
static inline uint32_t elite_encode_signed(int32_t magnitude, uint32_t sign, uint32_t sign_bit) {
    return (uint32_t)abs_int(magnitude) | (sign ^ (sign_bit & -(uint32_t)(magnitude < 0)));
}

/* MULT1. If `a` is zero the product is signed as usual; if `b` is zero it is +0. */
static inline uint16_t elite_multiply8(uint8_t a, uint8_t b) {
    unsigned sign = b & MAGNITUDE8 ? (unsigned)((a ^ b) & SIGN8) << 8 : 0;
    return (uint16_t)((unsigned)(a & MAGNITUDE8) * (b & MAGNITUDE8) | sign);
}

/* ADD. An overflow carries into the sign bit, and a zero difference has the sign of `a`. */
static inline uint16_t elite_add16(uint16_t a, uint16_t b) {
    uint16_t signs_differ = -((a ^ b) >> 15); /* these masks are all ones or all zeros */
    uint16_t sum = (a & MAGNITUDE16) + (uint16_t)((b & MAGNITUDE16) ^ signs_differ) - signs_differ;
    uint16_t is_reversed = -((sum & signs_differ) >> 15);
    return (uint16_t)((sum ^ is_reversed) - is_reversed) | ((a ^ is_reversed) & SIGN16);
}

/* MAD: a * b + addend. */
static inline uint16_t elite_multiply_add(uint8_t a, uint8_t b, uint16_t addend) {
    return elite_add16(elite_multiply8(a, b), addend);
}

/* MVT1: moves `coordinate` by `distance`. An overflow carries into the sign bit, and a zero
 * difference has the sign of `coordinate`. */
static inline uint32_t elite_move_coordinate(uint32_t coordinate, bool negative,
                                             unsigned distance) {
    uint32_t sign = coordinate & SIGN24;
    int32_t step = elite_negate_if((sign != 0) != negative, (int32_t)distance);
    return elite_encode_signed((int32_t)(coordinate & MAGNITUDE24) + step, sign, SIGN24);
}

typedef struct carry_result24 {
    uint32_t value;
    bool carry;
} carry_result24;

/* MVT3. An overflow is discarded, and a zero difference has the sign of `coordinate`. */
static inline carry_result24 elite_add24(uint32_t coordinate, uint32_t offset) {
    uint32_t magnitude = coordinate & MAGNITUDE24, step = offset & MAGNITUDE24,
             sign = coordinate & SIGN24;
    if (!((coordinate ^ offset) & SIGN24))
        return (carry_result24){((magnitude + step) & MAGNITUDE24) | sign, sign != 0};
    if (magnitude >= step)
        return (carry_result24){(magnitude - step) | sign, true};
    return (carry_result24){(step - magnitude) | (sign ^ SIGN24), false};
}

/* 8192 * log2(i), rounded to nearest and rounded down; and 2^(i / 64), rounded down. */
extern const uint16_t bwi_elite_logarithms[256], bwi_elite_fine_logarithms[256];
extern const uint8_t bwi_elite_powers[512];

static inline unsigned elite_get_logarithm(const elite_version *version, uint8_t value) {
    return version->multiplier == ELITE_LOGARITHMS ? bwi_elite_logarithms[value]
                                                   : bwi_elite_fine_logarithms[value];
}

enum { ELITE_HALF_STEP_MASK = 511, ELITE_FULL_STEP_MASK = 510 };

/* Uses only the low 16 bits of `logarithm`. The Master has no table for the half steps. */
static inline uint8_t elite_get_power(const elite_version *version, unsigned logarithm) {
    return bwi_elite_powers[logarithm >> 7 &
                            (version->multiplier == ELITE_LOGARITHMS ? ELITE_FULL_STEP_MASK
                                                                     : ELITE_HALF_STEP_MASK)];
}

/* FMLTU: a * b / 256, unsigned, by the method of `version`. With logarithms, a zero operand
 * returns `carry` unchanged. */
static inline carry_result elite_multiply_fraction(const elite_version *version, uint8_t a,
                                                   uint8_t b, bool carry) {
    if (version->multiplier == ELITE_SHIFT_AND_ADD)
        return (carry_result){get_high_byte((unsigned)a * b), true};
    if (a == 0 || b == 0)
        return (carry_result){0, carry};
    unsigned sum = elite_get_logarithm(version, a) + elite_get_logarithm(version, b);
    return sum > UINT16_MAX ? (carry_result){elite_get_power(version, sum), true}
                            : (carry_result){0, false};
}

/* LL28: 256 * a / b, or 255 if a >= b, by the method of `version`. */
uint8_t bwi_elite_compute_ratio(const elite_version *version, uint8_t a, uint8_t b);

/* The long division inside TIS1 and TIS2: 256 * a / b, but a remainder of 128 or more loses its
 * top bit. */
uint8_t bwi_elite_compute_lossy_ratio(uint8_t a, uint8_t b);

/* The NES's FAROF2: the largest component, plus 5/16 of the sum of the other two. */
static inline uint8_t elite_estimate_length(uint8_t x, uint8_t y, uint8_t z) {
    int max_component = max_int(x, max_int(y, z)), quarter = (x + y + z - max_component) / 4;
    return (uint8_t)(max_component + quarter + (quarter + 2) / 4);
}

/* LL5: the square root of `square`, rounded down. */
uint8_t bwi_elite_compute_square_root(uint16_t square);

/* NORM: scales `vector`, of sign-magnitude bytes, to a length of about 96. Returns its old
 * length. */
uint8_t bwi_elite_normalise_vector(uint8_t vector[AXIS_COUNT]);

/* TAS3: the high byte of the dot product of `direction` and the orientation `vector`. */
uint8_t bwi_elite_compute_dot_product(const uint8_t direction[AXIS_COUNT],
                                      const uint16_t vector[AXIS_COUNT]);

/* TAS2: sets `direction` to `offset` scaled to length 96. Returns bwi_elite_normalise_vector's
 * result.
 */
uint8_t bwi_elite_compute_direction(const elite_version *version, const uint32_t offset[AXIS_COUNT],
                                    uint8_t direction[AXIS_COUNT]);

/* SPS1: the same for the object in slot 0, from the top two bytes of its position. */
uint8_t bwi_elite_compute_planet_direction(const bw_elite_bubble *bubble,
                                           uint8_t direction[AXIS_COUNT]);

#endif
