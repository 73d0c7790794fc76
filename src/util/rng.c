#include "util/rng.h"

static uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

rng_state bwi_rng_seed_case(uint64_t seed, uint64_t index) {
    return (rng_state){mix_bits(mix_bits(seed + 1) + index)};
}

uint32_t bwi_rng_next_u32(rng_state *rng) {
    rng->state += UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(mix_bits(rng->state) >> 32);
}

uint8_t bwi_rng_next_byte(rng_state *rng) {
    return (uint8_t)bwi_rng_next_u32(rng);
}

uint32_t bwi_rng_next_below(rng_state *rng, uint32_t limit) {
    return (uint32_t)((uint64_t)bwi_rng_next_u32(rng) * limit >> 32);
}

int bwi_rng_next_between(rng_state *rng, int min, int max) {
    return min + (int)bwi_rng_next_below(rng, (uint32_t)(max - min) + 1);
}

bool bwi_rng_next_one_in(rng_state *rng, uint32_t odds) {
    return bwi_rng_next_below(rng, odds) == 0;
}
