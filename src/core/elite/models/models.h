/* The built-in wireframes, used when no game has supplied the original's. */
#ifndef BEEBWORLD_CORE_ELITE_MODELS_MODELS_H
#define BEEBWORLD_CORE_ELITE_MODELS_MODELS_H

#include "beebworld/elite.h"

extern const bw_elite_model bwi_elite_built_in_models[BW_ELITE_SHIP_TYPES];

/* `type` must be below BW_ELITE_SHIP_TYPES, and not BW_ELITE_EMPTY. */
static inline const bw_elite_model *elite_get_built_in_model(unsigned type) {
    return &bwi_elite_built_in_models[type];
}

#endif
