/* Waterlines, buoyancy and drag. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_WATER_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_WATER_H

#include "core/exile/physics/update.h"

/* Returns which of the four waterlines applies in column `tile_x`. */
static inline unsigned exile_get_waterline_index(uint8_t tile_x) {
    enum { SECOND_START = 84, THIRD_START = 116, FOURTH_START = 160 };
    return (tile_x >= SECOND_START) + (tile_x >= THIRD_START) + (tile_x >= FOURTH_START);
}

/* No waterline is lower than the second, so raising that one floods the world.
 * Original: waterline lookup (&2ceb). */
static inline uint16_t exile_get_waterline(const bw_exile_world *world, uint8_t tile_x) {
    uint16_t waterline = world->waterlines[exile_get_waterline_index(tile_x)];
    return waterline < world->waterlines[1] ? waterline : world->waterlines[1];
}

/* Returns the depth of the object's bottom edge below the waterline, from 0 to 255. */
static inline uint8_t exile_get_water_depth(const exile_update *update) {
    uint16_t depth = update->bottom - update->waterline;
    if (depth <= UINT8_MAX)
        return (uint8_t)depth;
    return update->bottom < update->waterline ? 0 : UINT8_MAX;
}

void bwi_exile_apply_buoyancy_and_drag(exile_update *update, uint8_t depth, bool carry);

/* Records whether `depth` is nonzero, and if so applies buoyancy and drag. The result from eight
 * turns earlier is shifted out of the history as the carry, which nothing clears.
 * Original: water test (&2f70). */
static inline void exile_apply_water(exile_update *update, uint8_t depth) {
    carry_result history = rotate_right(update->world->water_history, depth == 0);
    update->world->water_history = history.value;
    if (depth != 0)
        bwi_exile_apply_buoyancy_and_drag(update, depth, history.carry);
}

/* Whether the latest water test, for any object, found water. */
static inline bool exile_is_last_test_wet(const bw_exile_world *world) {
    return !is_negative(world->water_history);
}

#endif
