#include "core/state/snapshot.h"

#include "core/bits/memory.h"

static uint64_t hash_byte(uint64_t hash, uint8_t byte) {
    hash ^= byte;
    /* The prime is 2^40 + 0x1b3. 32-bit processors may lack a 64-bit multiply, so they multiply
     * each half separately. */
#if UINTPTR_MAX > UINT32_MAX
    return hash * UINT64_C(0x100000001b3);
#else
    uint32_t low = (uint32_t)hash, high = (uint32_t)(hash >> 32);
    uint32_t carry = ((low >> 16) * 0x1b3 + ((low & 0xffff) * 0x1b3 >> 16)) >> 16;
    return (uint64_t)(high * 0x1b3 + carry + (low << 8)) << 32 | (uint32_t)(low * 0x1b3);
#endif
}

uint64_t bwi_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = hash_byte(hash, ((const uint8_t *)bytes)[i]);
    return hash;
}

uint64_t bwi_hash_number(uint64_t hash, uint64_t number) {
    for (int i = 0; i < 8; i++, number >>= 8)
        hash = hash_byte(hash, (uint8_t)number);
    return hash;
}

#if defined(__SIZEOF_INT128__) && UINTPTR_MAX > UINT32_MAX

/* XORs both halves of the 128-bit product, so that every bit of `a` and `b` affects the result. */
static inline uint64_t fold_product(uint64_t a, uint64_t b) {
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* The four lanes are independent, so they execute in parallel. The salts are digits of pi. */
uint64_t bwi_hash_blocks(uint64_t hash, const uint8_t *bytes, size_t block_count) {
    enum { LANE_COUNT = 4 };
    static const uint64_t salts[LANE_COUNT] = {0x243f6a8885a308d3, 0x13198a2e03707345,
                                               0xa4093822299f31d1, 0x082efa98ec4e6c89};
    uint64_t lanes[LANE_COUNT] = {hash, hash, hash, hash};
    for (size_t block = 0; block < block_count; block++) {
        for (int lane = 0; lane < LANE_COUNT; lane++, bytes += HASH_BLOCK / LANE_COUNT) {
            uint64_t words[2];
            memcpy(words, bytes, sizeof words);
            lanes[lane] = fold_product(words[0] ^ salts[lane], words[1] ^ lanes[lane]) + salts[0];
        }
    }
    for (int lane = 0; lane < LANE_COUNT; lane++)
        hash = fold_product(hash ^ salts[lane], lanes[lane] ^ salts[0]);
    return hash;
}

#else

uint64_t bwi_hash_blocks(uint64_t hash, const uint8_t *bytes, size_t block_count) {
    return bwi_hash_bytes(hash, bytes, block_count * HASH_BLOCK);
}

#endif
