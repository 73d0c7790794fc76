/* The fuzzed game that the digest tests run on. */
#ifndef BEEBWORLD_CORE_EXILE_FUZZED_GAME_H
#define BEEBWORLD_CORE_EXILE_FUZZED_GAME_H

#include "compare/lockstep/exile/game/cases.h"
#include "digest.h"

static bw_exile_landscape landscape;
static bw_exile_data data;
static exile_game_case test_case;
static bw_exile_game *const game = &test_case.game;

/* Fills `test_case` with case `case_index`, which is built around the object type
 * `case_index % BW_EXILE_TYPES`. Returns the case's generator. */
static inline rng_state generate_game_case(uint64_t seed, uint64_t case_index) {
    if (!data.landscape)
        bw_exile_precompute(&data, &landscape);
    rng_state generator = bwi_rng_seed_case(seed, case_index);
    bwi_exile_make_game_case(&test_case, &data, &generator, case_index % BW_EXILE_TYPES,
                             BW_EXILE_ENHANCED);
    return generator;
}

/* Calls `run_case` on `cases_per_type` cases of each object type, and asserts one digest a type. */
static inline void assert_digest_per_type(const char *block_name, uint64_t seed, int cases_per_type,
                                          void (*run_case)(uint64_t case_index,
                                                           rng_state *generator)) {
    for (int type = 0; type < BW_EXILE_TYPES; type++) {
        for (int i = 0; i < cases_per_type; i++) {
            uint64_t case_index = (uint64_t)i * BW_EXILE_TYPES + type;
            rng_state generator = generate_game_case(seed, case_index);
            run_case(case_index, &generator);
        }
        assert_digest("%s: %s", block_name, bw_exile_type_name(type));
    }
}

#endif
