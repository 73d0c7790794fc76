/* Intermediate values of the latest tick, which overlays draw and the state does not hold. */
#ifndef BEEBWORLD_WORLD_DEBUG_INFO_H
#define BEEBWORLD_WORLD_DEBUG_INFO_H

#include "beebworld/elite.h"

enum { DEBUG_INFO_SLOTS = BW_ELITE_SLOTS };

typedef struct slot_debug_info {
    int16_t edges[4]; /* penetration into the ground: left, top, right, bottom */
    int16_t depth;    /* under water */
    bool has_angle;
    uint8_t angle; /* of the surface that it hit */
} slot_debug_info;

#endif
