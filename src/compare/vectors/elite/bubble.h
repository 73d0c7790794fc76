/* Declarations shared by Elite's sources of test vectors. */
#ifndef BEEBWORLD_COMPARE_VECTORS_ELITE_BUBBLE_H
#define BEEBWORLD_COMPARE_VECTORS_ELITE_BUBBLE_H

#include "compare/lockstep/elite/bubble/cases.h"
#include "compare/vectors/vectors.h"
#include "core/elite/bubble/version.h"

#define VERSION_COLUMN                                                                             \
    {"version", "of Elite", {0, BW_ELITE_VERSIONS - 1}, .names = bwi_elite_version_names}

/* Makes a one-tick case with a planet, a sun and a few ships that have already been flying. */
void bwi_elite_make_typical_case(const elite_case_options *options, rng_state *rng,
                                 elite_case *test_case);

#endif
