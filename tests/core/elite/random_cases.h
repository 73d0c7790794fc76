/* Runs numbered random cases for each version of Elite, and checks their digests in blocks. */
#ifndef BEEBWORLD_TESTS_CORE_ELITE_RANDOM_CASES_H
#define BEEBWORLD_TESTS_CORE_ELITE_RANDOM_CASES_H

#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/slots.h"
#include "digest.h"

enum { RANDOM_CASE_SEED = 11, CASES_PER_DIGEST = 500 };

/* Adds the results of case `index` to the digest. `rng` is seeded for that case alone. */
typedef void case_function(bw_elite_version version, unsigned index, rng_state *rng);

static inline void assert_case_digests(const char *name, unsigned version_count,
                                       unsigned case_count, case_function *run_case) {
    for (unsigned version = 0; version < version_count; version++) {
        for (unsigned index = 0; index < case_count; index++) {
            rng_state rng = bwi_rng_seed_case(RANDOM_CASE_SEED + 1 + version, index);
            run_case((bw_elite_version)version, index, &rng);
            if ((index + 1) % CASES_PER_DIGEST == 0 || index + 1 == case_count)
                assert_digest("%s, %s, cases %u-%u", name, bwi_elite_version_names[version],
                              index - index % CASES_PER_DIGEST, index);
        }
    }
}

/* Sets a few random fields of the player and of each ship to boundary values. */
static inline void set_bubble_boundary_values(bw_elite_bubble *bubble, rng_state *rng) {
    const field_group *groups = bwi_elite_bubble_layout.groups;
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++) {
        uint16_t heap_address = bubble->ships[slot].heap;
        for (int remaining = bwi_rng_next_between(rng, 0, 3); remaining; remaining--)
            set_random_field_to_boundary(&groups[ELITE_GROUP_SHIPS], slot, bubble, rng);
        bubble->ships[slot].heap = heap_address;
    }
    for (int i = 0; i < 3; i++)
        set_random_field_to_boundary(&groups[ELITE_GROUP_PLAYER], 0, bubble, rng);
}

#endif
