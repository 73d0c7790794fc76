/* A seeded input generator that can fight, skim the sun and dock. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_ELITE_FLIGHT_INPUT_GENERATOR_H
#define BEEBWORLD_COMPARE_LOCKSTEP_ELITE_FLIGHT_INPUT_GENERATOR_H

#include "beebworld/elite_game.h"
#include "compare/lockstep/verify.h"

typedef enum input_goal {
    GOAL_COMBAT,
    GOAL_DOCK,
    GOAL_SKIM_SUN,
    GOAL_RANDOM_KEYS,
    GOAL_IDLE
} input_goal;

typedef struct elite_input_generator {
    rng_state rng;
    input_goal goal;
    unsigned ticks_left;  /* until a new goal is chosen */
    uint32_t random_keys; /* held during GOAL_RANDOM_KEYS */
    bool on_final_approach;
} elite_input_generator;

/* Returns the keys for the generator's goal, which changes periodically, and occasionally random
 * keys. */
uint32_t bwi_elite_generate_keys(elite_input_generator *generator, const bw_elite_game *game);

#endif
