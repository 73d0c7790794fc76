/* The 6502's 8-bit arithmetic, in which every operation also yields a carry flag. */
#ifndef BEEBWORLD_CORE_BITS_BITS_H
#define BEEBWORLD_CORE_BITS_BITS_H

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct carry_result {
    uint8_t value;
    bool carry;
} carry_result;

/* Returns a + b + carry. The result's carry is set if the sum exceeds 255. */
static inline carry_result add8(uint8_t a, uint8_t b, bool carry) {
    unsigned sum = (unsigned)a + b + carry;
    return (carry_result){(uint8_t)sum, sum > 0xff};
}

/* Returns a - b - !carry. A set carry means no borrow, both in and out. */
static inline carry_result sub8(uint8_t a, uint8_t b, bool carry) {
    return add8(a, (uint8_t)~b, carry);
}

/* Shifts `carry` into bit 0 of `value`; bit 7 becomes the result's carry. */
static inline carry_result rotate_left(uint8_t value, bool carry) {
    return (carry_result){(uint8_t)(value << 1 | carry), value >= 0x80};
}

/* Shifts `carry` into bit 7 of `value`; bit 0 becomes the result's carry. */
static inline carry_result rotate_right(uint8_t value, bool carry) {
    return (carry_result){(uint8_t)(value >> 1 | carry << 7), (value & 1) != 0};
}

static inline bool is_negative(uint8_t value) {
    return value >= 0x80;
}

/* Reads the low byte of `value` as two's complement. */
static inline int8_t to_int8(int value) {
    return (int8_t)((int)(((unsigned)value & 0xff) ^ 0x80) - 0x80);
}

static inline int to_int16(unsigned value) {
    return (int)((value & 0xffff) ^ 0x8000) - 0x8000;
}

/* Whether a + b + carry, as signed bytes, falls outside -128..127. */
static inline bool has_add8_overflow(uint8_t a, uint8_t b, bool carry) {
    uint8_t sum = add8(a, b, carry).value;
    return is_negative((a ^ sum) & (b ^ sum));
}

static inline uint8_t negate8(uint8_t value) {
    return (uint8_t)(0 - value);
}

/* The magnitude of the signed byte `value`; -128 gives 128. */
static inline uint8_t abs8(uint8_t value) {
    return is_negative(value) ? negate8(value) : value;
}

/* Halves the signed byte `value`, rounding down; the carry is the bit shifted out. */
static inline carry_result halve_signed(uint8_t value) {
    return rotate_right(value, is_negative(value));
}

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

/* Keep this free of branches: clang 22.1 drops the lower bound from
 * `value < min ? min : min_int(value, max)` when it optimises. */
static inline int clamp_int(int value, int min, int max) {
    return max_int(min, min_int(value, max));
}

static inline int abs_int(int value) {
    return value < 0 ? -value : value;
}

/* Returns `magnitude` with the sign of `sign_source`. Zero counts as positive. */
static inline int apply_sign(int sign_source, int magnitude) {
    return sign_source < 0 ? -magnitude : magnitude;
}

static inline int count_bits(unsigned bits) {
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* The bit width of `value`, which must be below 2^31. */
static inline unsigned get_bit_width(uint32_t value) {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
    return 31 - (unsigned)__builtin_clz(value << 1 | 1);
#else
    unsigned length = 0;
    while (value >> length)
        length++;
    return length;
#endif
}

static inline uint8_t get_low_byte(unsigned value) {
    return (uint8_t)value;
}

static inline uint8_t get_high_byte(unsigned value) {
    return (uint8_t)(value >> 8);
}

static inline uint16_t join_bytes(uint8_t high, uint8_t low) {
    return (uint16_t)(high << 8 | low);
}

#endif
