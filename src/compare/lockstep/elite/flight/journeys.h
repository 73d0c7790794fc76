/* Flights from system to system, with sound and with a real machine's timing. These extend the
 * cases of cases.h, and use a separate generator. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_ELITE_FLIGHT_JOURNEYS_H
#define BEEBWORLD_COMPARE_LOCKSTEP_ELITE_FLIGHT_JOURNEYS_H

#include "compare/lockstep/elite/flight/cases.h"

/* One step of a journey: a launch, or a tick that may begin with a selection on the chart. */
typedef struct elite_flight_input {
    bool launches, selects_system;
    uint8_t system;
    uint32_t keys;
    bw_timing timing;
} elite_flight_input;

void bwi_elite_apply_input(bw_elite_game *game, const bw_elite_data *data,
                           const elite_flight_input *input, const bw_observer *observer);

typedef struct elite_journey_generator {
    rng_state rng;
    bool has_timing;
    unsigned ticks_to_departure;
} elite_journey_generator;

/* Randomly enables an escape pod, a galactic drive and sound in `game`. */
elite_journey_generator bwi_elite_plan_journey(bw_elite_game *game, uint64_t seed, uint64_t index);
/* Returns the keys of `generator`, until it is time to leave the system or the station. */
elite_flight_input bwi_elite_generate_journey_input(elite_journey_generator *journey,
                                                    elite_input_generator *generator,
                                                    const bw_elite_game *game);

/* Moves a fuzzed state to just before a departure, or into witchspace after one. */
void bwi_elite_fuzz_journey(elite_journey_generator *journey, bw_elite_game *game,
                            const bw_elite_data *data);
/* Returns `keys` with random departure keys and timing. */
elite_flight_input bwi_elite_fuzz_input(elite_journey_generator *journey, uint32_t keys,
                                        const bw_elite_game *game);

#endif
