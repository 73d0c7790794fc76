/* What Elite's comparisons share. The original's `state` begins with a bubble in each. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_ELITE_ORIGINAL_H
#define BEEBWORLD_COMPARE_LOCKSTEP_ELITE_ORIGINAL_H

#include "compare/lockstep/adapter.h"
#include "original/host/elite/run.h"
#include "world/elite/ops.h"

#define ELITE_BIT(version) GAME_BIT(GAME_ELITE_CASSETTE + (version))
#define ALL_ELITE_VERSIONS (ELITE_BIT(BW_ELITE_VERSIONS) - ELITE_BIT(0))

static inline bw_elite_version get_elite_version(game_id game) {
    return (bw_elite_version)(game - GAME_ELITE_CASSETTE);
}

/* Returns the variant rules of the game that `run` compares with. */
static inline uint16_t get_elite_variant_rules(const comparison_run *run) {
    return run->original ? run->original->image->variant_rules : 0;
}

static inline int find_elite_type(game_id game, const char *name) {
    return bwi_elite_find_type(get_elite_version(game), name);
}

extern const code_range *const bwi_elite_bubble_code[GAME_COUNT],
    *const bwi_elite_tactics_code[GAME_COUNT];
extern const code_range *const bwi_elite_drawing_code[GAME_COUNT],
    *const bwi_elite_flight_code[GAME_COUNT];

#endif
