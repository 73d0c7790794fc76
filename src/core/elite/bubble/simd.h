/* SIMD versions of move.c's vector rotations, on eight 16-bit integer lanes. move.c has the
 * scalar versions, and the tests on other platforms require the same hashes from both. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_SIMD_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_SIMD_H

#include "core/elite/bubble/arithmetic.h"

#if defined(__GNUC__) && (defined(__SSE2__) || defined(__ARM_NEON))
#define ELITE_HAS_SIMD

typedef uint16_t elite_lanes __attribute__((vector_size(16)));
typedef int16_t elite_signed_lanes __attribute__((vector_size(16)));

/* All ones in each lane whose top bit is set. */
static inline elite_lanes lanes_get_sign_mask(elite_lanes values) {
    return (elite_lanes)((elite_signed_lanes)values < 0);
}

/* elite_add16. */
static inline elite_lanes lanes_add(elite_lanes a, elite_lanes b) {
    elite_lanes signs_differ = lanes_get_sign_mask(a ^ b);
    elite_lanes magnitude =
        (a & (uint16_t)MAGNITUDE16) + (((b & (uint16_t)MAGNITUDE16) ^ signs_differ) - signs_differ);
    elite_lanes sign_flipped = signs_differ & lanes_get_sign_mask(magnitude);
    return ((magnitude ^ sign_flipped) - sign_flipped) | ((a ^ sign_flipped) & (uint16_t)SIGN16);
}

/* elite_multiply, of each lane's high byte. */
static inline elite_lanes lanes_multiply(elite_lanes values, uint8_t rate) {
    uint16_t magnitude = rate & MAGNITUDE8, sign = magnitude ? SIGN16 : 0;
    return (values << 1 >> 9) * magnitude | ((values ^ (uint16_t)(rate << 8)) & sign);
}

/* reorient_vector, with a lane for each of the three vectors of `ship`. */
static inline void lanes_reorient(bw_elite_ship *ship, uint8_t roll, uint8_t pitch) {
    elite_lanes components[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        components[axis] = (elite_lanes){ship->nose[axis], ship->roof[axis], ship->side[axis]};
    components[AXIS_Y] =
        lanes_add(lanes_multiply(components[AXIS_X], roll ^ SIGN8), components[AXIS_Y]);
    components[AXIS_X] = lanes_add(lanes_multiply(components[AXIS_Y], roll), components[AXIS_X]);
    components[AXIS_Y] =
        lanes_add(lanes_multiply(components[AXIS_Z], pitch ^ SIGN8), components[AXIS_Y]);
    components[AXIS_Z] = lanes_add(lanes_multiply(components[AXIS_Y], pitch), components[AXIS_Z]);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        ship->nose[axis] = components[axis][0];
        ship->roof[axis] = components[axis][1];
        ship->side[axis] = components[axis][2];
    }
}

/* bwi_elite_rotate_pair, with the second vector from lane 0 and the first from lane 4. */
static inline void lanes_turn_pair(uint16_t first[AXIS_COUNT], uint16_t second[AXIS_COUNT],
                                   uint16_t sign_flip) {
    const elite_lanes negation_mask = {SIGN16, SIGN16, SIGN16};
    elite_lanes components = {second[0], second[1], second[2], 0, first[0], first[1], first[2]};
    elite_lanes other = {components[4], components[5], components[6], components[7],
                         components[0], components[1], components[2], components[3]};
    elite_lanes sine = other << 1 >> 5 | ((other ^ negation_mask ^ sign_flip) & (uint16_t)SIGN16);
    components = lanes_add(sine, components - (components << 1 >> 10));
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        second[axis] = components[axis];
        first[axis] = components[4 + axis];
    }
}

#endif

#endif
