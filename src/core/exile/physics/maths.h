/* Exile's arithmetic: random numbers, velocities, and angles without trigonometry. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_MATHS_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_MATHS_H

#include "beebworld/exile.h"
#include "core/bits/bits.h"

/* Advances `world`'s generator and returns its output. It is a chain of additions, whose inputs
 * `seed_byte` and `carry` are whatever the caller left in the registers.
 * Original: generator (&25b6). */
static inline carry_result exile_advance_generator(bw_exile_world *world, uint8_t seed_byte,
                                                   bool carry) {
    uint8_t *state = world->random;
    unsigned sum = seed_byte + state[3] + carry;
    state[0] = (uint8_t)(sum = (sum & 0xff) + (sum >> 8) + state[0]);
    state[2] = (uint8_t)(sum = (sum & 0xff) + (sum >> 8) + state[2]);
    state[1] = (uint8_t)(sum = (sum & 0xff) + (sum >> 8) + state[1]);
    state[3] = (uint8_t)(sum = (sum & 0xff) + (sum >> 8) + state[3]);
    return (carry_result){(uint8_t)sum, sum > 0xff};
}

/* Saturates `value` to the range of a signed byte. */
static inline int8_t exile_clamp_int8(int value) {
    return (int8_t)clamp_int(value, INT8_MIN, INT8_MAX);
}

/* Returns the signed byte `value` shifted right by `shift`, rounding down. */
static inline int exile_shift_right(int value, unsigned shift) {
    return ((value + 256) >> shift) - (256 >> shift);
}

/* Reduces `value` by an eighth, rounded up, so that any speed eventually reaches 0.
 * Original: drag (&329c). */
static inline int8_t exile_damp_velocity(int8_t value) {
    return (int8_t)(value < 0 ? value + ((7 - value) >> 3) : value - ((value + 7) >> 3));
}

/* Returns the iterations of one of the original's shift loops for `count`, less the one that it
 * always makes; more than 8 would change nothing. Only a player with an out-of-range weight
 * reaches that. */
static inline unsigned exile_clamp_shift(uint8_t count) {
    return count > 0x80 ? 0 : (unsigned)min_int(count, 8);
}

/* Returns the change that moves a velocity towards a target: `difference` shifted right by
 * `shift` (at most 15), and limited to `max_step`. Original: velocity step (&3268). */
static inline int exile_get_velocity_step(int difference, unsigned shift, uint8_t max_step) {
    difference = exile_clamp_int8(difference);
    return apply_sign(difference, min_int(abs_int(difference) >> shift, max_step));
}

enum { EXILE_QUARTER_TURN = 0x40, EXILE_HALF_TURN = 0x80 };
enum { EXILE_RIGHTWARDS = 0, EXILE_DOWNWARDS = 0x40, EXILE_LEFTWARDS = 0x80, EXILE_UPWARDS = 0xc0 };
enum { EXILE_QUARTER_TILE = 0x40, EXILE_HALF_TILE = 0x80, EXILE_TILE = 0x100 }; /* in fractions */

/* A vector as an angle and a magnitude. The magnitude is that of the larger component, so
 * vectors of equal magnitude form a square, along whose sides the angle is linear. */
typedef struct exile_polar {
    uint8_t angle, magnitude;
} exile_polar;

/* Original: angle of a vector (&2307). */
exile_polar bwi_exile_vector_to_polar(bw_exile_vector vector);

/* As bwi_exile_vector_to_polar, from the components' magnitudes (at most 128) and whether each is
 * zero or more. */
exile_polar bwi_exile_components_to_polar(uint8_t x_magnitude, uint8_t y_magnitude, bool rightwards,
                                          bool downwards);

/* Original: vector at an angle (&238a). */
bw_exile_vector bwi_exile_polar_to_vector(exile_polar polar);

/* Returns the carry that the original's conversion of `angle` to `result` leaves. */
static inline bool exile_get_vector_carry(uint8_t angle, bw_exile_vector result) {
    return angle >= EXILE_HALF_TURN && result.x == 0;
}

#endif
