/* Fuzzed states for Exile's physics. They need no game and no 6502. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_EXILE_PHYSICS_CASES_H
#define BEEBWORLD_COMPARE_LOCKSTEP_EXILE_PHYSICS_CASES_H

#include "beebworld/exile.h"
#include "compare/lockstep/verify.h"

enum { EXILE_CASE_PATCH_SIDE = 5 };

/* `data` points into the case, so it is not to be copied. */
typedef struct exile_case {
    bw_exile_world world;
    bw_exile_data data;
    uint32_t ticks;
    bw_exile_patch patch;
    uint8_t tiles[EXILE_CASE_PATCH_SIDE * EXILE_CASE_PATCH_SIDE];
    uint8_t saved_tiles[EXILE_CASE_PATCH_SIDE * EXILE_CASE_PATCH_SIDE];
} exile_case;

/* `level` may be NULL, for the built-in level. A negative `type_filter` allows objects of any
 * type. */
void bwi_exile_make_case(exile_case *test_case, rng_state *rng, const bw_exile_level *level,
                         int type_filter);

/* Makes `test_case` use a `landscape` that was precomputed from its level alone, by writing the
 * case's patch into it. A second call undoes both changes. */
void bwi_exile_toggle_landscape(exile_case *test_case, bw_exile_landscape *landscape);

#endif
