/* Choosing the states that a round's tasks start from. */
#ifndef BEEBWORLD_SEARCH_SELECTION_H
#define BEEBWORLD_SEARCH_SELECTION_H

#include "search/archive.h"

enum { TASKS_PER_ROUND = 32, SWEEP_TICKS_PER_ROUND = 16 };

/* Chooses states that are near the goal or seldom visited. Half are a restart's, if there is one.
 */
void bwi_select_for_exploration(const search_archive *archive, rng_state *rng,
                                task_origin origins[TASKS_PER_ROUND]);

/* Chooses the most advanced of the states that are about `sweep_ticks` from the root. Sweeping that
 * from 0 to the length of the route is a beam search, which can fall back on the route itself. */
void bwi_select_for_shortening(const search_archive *archive, uint32_t sweep_ticks,
                               task_origin origins[TASKS_PER_ROUND]);

#endif
