/* A world stores the fingerprint of the game data that it has run on, and then rejects other
 * data. A `data_fingerprint` of NULL is equivalent to all zeros, which means the built-in data. */
#ifndef BEEBWORLD_CORE_STATE_FINGERPRINT_H
#define BEEBWORLD_CORE_STATE_FINGERPRINT_H

#include "beebworld/base.h"
#include "core/bits/memory.h"

static inline bool fingerprint_is_zero(const uint8_t fingerprint[BW_FINGERPRINT_SIZE]) {
    uint8_t bits = 0;
    for (int i = 0; i < BW_FINGERPRINT_SIZE; i++)
        bits |= fingerprint[i];
    return !bits;
}

static inline bool fingerprint_is_compatible(const uint8_t *world_fingerprint,
                                             const uint8_t *data_fingerprint) {
    uint8_t difference = !data_fingerprint;
    for (int i = 0; data_fingerprint && i < BW_FINGERPRINT_SIZE; i++)
        difference |= world_fingerprint[i] ^ data_fingerprint[i];
    return !difference || fingerprint_is_zero(world_fingerprint);
}

/* If the fingerprints are compatible, copies `data_fingerprint` to the world and returns true. */
static inline bool fingerprint_bind(uint8_t *world_fingerprint, const uint8_t *data_fingerprint) {
    if (!fingerprint_is_compatible(world_fingerprint, data_fingerprint))
        return false;
    if (data_fingerprint)
        memcpy(world_fingerprint, data_fingerprint, BW_FINGERPRINT_SIZE);
    return true;
}

#endif
