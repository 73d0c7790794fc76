/* Precomputing a world's landscape. That of a base level is computed once in a process,
 * and then copied. These functions are thread-safe. */
#ifndef BEEBWORLD_WORLD_EXILE_LANDSCAPE_CACHE_H
#define BEEBWORLD_WORLD_EXILE_LANDSCAPE_CACHE_H

#include "world/exile/ops.h"

/* Gives `setup` a landscape of its own, unless it has one. */
void bwi_exile_precompute_landscape(exile_setup *setup);

/* Counts a tick of `setup`, which has no landscape, and gives it one if that is now worthwhile. */
void bwi_exile_count_tick_without_landscape(exile_setup *setup);

#endif
