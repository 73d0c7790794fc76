#ifndef BEEBWORLD_CORE_STATE_TIMING_H
#define BEEBWORLD_CORE_STATE_TIMING_H

#include "beebworld/timing.h"

/* Whether every member of `timing` is 0. The struct has tail padding, so memcmp cannot tell. */
static inline bool timing_is_zero(const bw_timing *timing) {
    uint32_t bits = timing->changed_late | timing->changed_early | timing->miscounted |
                    timing->keys_unread | timing->spans;
    for (int i = 0; i < BW_TIMING_SCREAMS; i++)
        bits |= timing->speech[i];
    for (int i = 0; i < BW_TIMING_SPANS; i++)
        bits |= timing->interrupts[i];
    return !bits;
}

#endif
