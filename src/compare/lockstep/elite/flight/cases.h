/* Seeded flights and fuzzed states of the whole game. They need no game and no 6502. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_ELITE_FLIGHT_CASES_H
#define BEEBWORLD_COMPARE_LOCKSTEP_ELITE_FLIGHT_CASES_H

#include "compare/lockstep/elite/flight/input_generator.h"

enum { ELITE_MAX_FLIGHT_TICKS = 6000, ELITE_FUZZED_TICKS = 4 };

/* The start of a flight, which lasts until docking, death or ELITE_MAX_FLIGHT_TICKS. */
typedef struct elite_flight_plan {
    bw_elite_game game;
    unsigned galaxy, system;
    bw_elite_entry entry;
    elite_input_generator generator;
} elite_flight_plan;

void bwi_elite_plan_flight(elite_flight_plan *plan, bw_elite_version version, uint64_t seed,
                           uint64_t index);

/* A state in mid-flight with many ships, and the keys for its next ticks. */
typedef struct elite_flight_case {
    bw_elite_game game;
    uint32_t keys[ELITE_FUZZED_TICKS];
} elite_flight_case;

void bwi_elite_fuzz_flight(elite_flight_case *test_case, bw_elite_version version,
                           const bw_elite_data *data, uint64_t seed, uint64_t index);

#endif
