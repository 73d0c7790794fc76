/* A seeded generator for fuzzed states (SplitMix64). Each case has its own, so that any case can
 * be generated alone. C does not fix the evaluation order of arguments, operands or
 * initialisers: draw once per statement, or the digests will differ between compilers. */
#ifndef BEEBWORLD_UTIL_RNG_H
#define BEEBWORLD_UTIL_RNG_H

#include <stdint.h>

typedef struct rng_state {
    uint64_t state;
} rng_state;

rng_state bwi_rng_seed_case(uint64_t seed, uint64_t index);
uint32_t bwi_rng_next_u32(rng_state *rng);
uint8_t bwi_rng_next_byte(rng_state *rng);
uint32_t bwi_rng_next_below(rng_state *rng, uint32_t limit);
int bwi_rng_next_between(rng_state *rng, int min, int max); /* inclusive */
bool bwi_rng_next_one_in(rng_state *rng, uint32_t odds);

#endif
