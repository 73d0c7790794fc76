/* Validation of a caller's world and data, fast enough for every tick. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_CHECK_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_CHECK_H

#include "core/exile/landscape/level_data.h"
#include "core/exile/physics/types.h"
#include "core/state/fingerprint.h"

enum { EXILE_MAX_TYPE_WIDTH = 16, EXILE_MAX_TYPE_HEIGHT = 32 }; /* in pixels: a tile */

/* Returns whether a tick can run on `data`, which may be NULL. */
bool bwi_exile_can_tick_data(const bw_exile_data *data);
/* As bwi_exile_can_tick_data, and also checks each patch's size, which is too slow for every tick
 * and harmless to one. */
bool bwi_exile_is_data_valid(const bw_exile_data *data);

static inline bool exile_is_fingerprint_compatible(const bw_exile_world *world,
                                                   const bw_exile_data *data) {
    return fingerprint_is_compatible(world->fingerprint, exile_get_fingerprint(data));
}

/* Returns the status of a tick that could not run on `world`, which may be NULL. */
static inline bw_status exile_get_tick_error(const bw_exile_world *world,
                                             const bw_exile_data *data) {
    return world && !exile_is_fingerprint_compatible(world, data) ? BW_WRONG_DATA : BW_INVALID;
}

static inline bool exile_has_valid_type_and_sprite(const bw_exile_object *object) {
    return object->type < BW_EXILE_TYPES && object->sprite < BW_EXILE_SPRITES;
}

/* Returns whether a tick can run. If so, gives `world` the fingerprint of `data` and clears any
 * invalid type and sprite in an empty slot, whose stale data can still be hit. */
bool bwi_exile_prepare_world(bw_exile_world *world, const bw_exile_data *data);

#endif
