/* Division by any divisor but a constant power of two. On a processor without a divide
 * instruction, `/` would call the compiler's runtime library, which the core does not link. */
#ifndef BEEBWORLD_CORE_BITS_DIVIDE_H
#define BEEBWORLD_CORE_BITS_DIVIDE_H

#include <stdint.h>

static inline uint32_t divide_unsigned(uint32_t dividend, uint32_t divisor) {
#if defined(__arm__) && !defined(__ARM_FEATURE_IDIV)
    uint32_t quotient = 0, bit = 1;
    for (; divisor <= dividend >> 1; divisor <<= 1)
        bit <<= 1;
    for (; bit; bit >>= 1, divisor >>= 1) {
        if (dividend >= divisor) {
            dividend -= divisor;
            quotient |= bit;
        }
    }
    return quotient;
#else
    return dividend / divisor;
#endif
}

static inline uint32_t get_remainder(uint32_t dividend, uint32_t divisor) {
    return dividend - divide_unsigned(dividend, divisor) * divisor;
}

/* Rounds towards zero. */
static inline int divide_signed(int dividend, unsigned divisor) {
    return dividend < 0 ? -(int)divide_unsigned(0U - (unsigned)dividend, divisor)
                        : (int)divide_unsigned((unsigned)dividend, divisor);
}

#endif
