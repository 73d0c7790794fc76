/* Fuzzed Elite states, which need no game and no 6502. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_ELITE_BUBBLE_CASES_H
#define BEEBWORLD_COMPARE_LOCKSTEP_ELITE_BUBBLE_CASES_H

#include "beebworld/elite.h"
#include "compare/lockstep/verify.h"

enum { ELITE_CASE_STEPS = 5 };

typedef enum elite_action { ELITE_TICK, ELITE_ADD, ELITE_STATION, ELITE_REMOVE } elite_action;

typedef struct elite_step {
    elite_action action;
    unsigned number; /* of ticks; the type to add; the slot to remove */
    bw_elite_ship ship;
} elite_step;

/* `data` may point to `custom_blueprint`, so a case must not be copied. */
typedef struct elite_case {
    bw_elite_bubble bubble;
    bw_elite_data data;
    bw_elite_blueprint custom_blueprint;
    unsigned custom_type; /* the one type that has a custom blueprint, or BW_ELITE_EMPTY */
    int step_count;
    elite_step steps[ELITE_CASE_STEPS];
} elite_case;

typedef struct elite_case_options {
    bw_elite_version version;
    bool behaviour;
    unsigned type_filter; /* the one ship type to use, or BW_ELITE_EMPTY for all */
    uint64_t seed;
} elite_case_options;

void bwi_elite_make_case(const elite_case_options *options, uint64_t index, elite_case *test_case);

/* Returns a ship with every byte fuzzed, mostly within the range that play reaches. */
bw_elite_ship bwi_elite_fuzz_ship(rng_state *rng);

/* Whether `step` is valid for `bubble`: earlier steps may have emptied its slot. */
bool bwi_elite_can_run_step(const bw_elite_bubble *bubble, const elite_step *step);
/* Runs `step` on the engine. Returns 0 if a ship was rejected, and otherwise 1. */
int bwi_elite_run_step(bw_elite_bubble *bubble, const bw_elite_data *data, const elite_step *step);

static inline uint64_t elite_mix_hash(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

/* Covers every field, but much faster than bwi_layout_hash. */
uint64_t bwi_elite_hash_bubble(uint64_t hash, const bw_elite_bubble *bubble);

/* Appends `test_case` to `line` as a scene. */
void bwi_elite_write_case_scene(const elite_case *test_case, text_buffer *line);

#endif
