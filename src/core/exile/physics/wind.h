/* Wind and currents. Each is a velocity towards which objects accelerate. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_WIND_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_WIND_H

#include "core/exile/physics/update.h"

/* Whether `tile_type` is wind or water. */
static inline bool exile_is_flow(uint8_t tile_type) {
    return tile_type == BW_EXILE_TILE_CONSTANT_WIND || tile_type == BW_EXILE_TILE_WATER ||
           tile_type == BW_EXILE_TILE_VARIABLE_WIND;
}

typedef enum exile_flow { EXILE_CALM, EXILE_STILL_WATER, EXILE_MOVING } exile_flow;

/* Returns the current state of `update->tile`, which is wind or water. If it is moving, sets
 * `vector` to its velocity (and `polar` to a rotating wind's angle). Nothing else changes.
 * Original: wind tiles (&9bb5). */
exile_flow bwi_exile_find_flow(exile_update *update);

/* Runs the routine of a wind or water tile that the current object touches. */
void bwi_exile_touch_flow_tile(exile_update *update);

/* The surface wind along one axis, at a signed distance from the calm centre. */
typedef struct exile_axis_wind {
    bool is_active;
    int8_t velocity;
    uint8_t shift; /* applied to the difference in velocity */
} exile_axis_wind;

exile_axis_wind bwi_exile_get_surface_wind_y(uint8_t tile_y, uint8_t weight);
exile_axis_wind bwi_exile_get_surface_wind_x(uint8_t tile_x, uint8_t weight, bool carry);

#endif
