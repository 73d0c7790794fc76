/* The random number generator: two interleaved Fibonacci sequences, joined by a carry. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_RANDOM_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_RANDOM_H

#include "core/bits/bits.h"

typedef struct elite_random_result {
    uint8_t value;
    uint8_t previous; /* the previous `value`, which callers often use as a second number */
    bool carry, overflow;
} elite_random_result;

/* DORND: advances `seeds`. `carry` is the flag that the original's caller leaves. */
static inline elite_random_result elite_next_random(uint8_t seeds[4], bool carry) {
    carry_result doubled = rotate_left(seeds[0], carry);
    carry_result first_sum = add8(doubled.value, seeds[2], doubled.carry);
    seeds[0] = first_sum.value;
    seeds[2] = doubled.value;

    uint8_t previous = seeds[1];
    bool overflow = has_add8_overflow(previous, seeds[3], first_sum.carry);
    carry_result second_sum = add8(previous, seeds[3], first_sum.carry);
    seeds[1] = second_sum.value;
    seeds[3] = previous;
    return (elite_random_result){second_sum.value, previous, second_sum.carry, overflow};
}

#endif
