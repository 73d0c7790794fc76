/* Bearings, ray casts and probes. Distances are in steps of an eighth of a tile. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_CREATURES_SIGHT_H
#define BEEBWORLD_CORE_EXILE_GAME_CREATURES_SIGHT_H

#include "core/exile/game/game.h"

enum {
    EXILE_STEP = 0x20,
    EXILE_SIGHT_RANGE = 128,
    EXILE_MAX_CLEARANCE = 0xff,
    EXILE_NO_DOOR = 0xff
};

/* Sets `polar` to the offset from the working copy's centre to that of the object in `slot`,
 * shifted right until it fits. Returns the shift. Original: bearing (&22d3). */
uint8_t bwi_exile_compute_bearing(exile_update *update, uint8_t slot);

typedef struct exile_ray_result {
    bool is_clear;
    uint8_t distance; /* to the end, or to the obstacle */
} exile_ray_result;

/* Steps along `vector` from the working copy's centre, `step_count` times or until it hits
 * ground, a closed door or, if `surface_blocks`, the water's surface. Leaves `tile` at the last
 * step. Original: line of sight (&363c). */
exile_ray_result bwi_exile_cast_ray(exile_update *update, uint8_t step_count, bool surface_blocks);

/* The result is clear if the object in `slot` is in line of sight and nearer than `range`.
 * Leaves its bearing in `polar`. Original: line of sight to a slot (&3603). */
exile_ray_result bwi_exile_cast_ray_to_slot(exile_update *update, uint8_t slot, uint8_t range);

/* Returns the open space under the working copy, in fractions, up to a tile.
 * Original: probe below (&39ec). */
uint8_t bwi_exile_get_clearance_below(exile_update *update);

/* As bwi_exile_get_clearance_below, half a tile towards the destination and from half a tile
 * higher: 0 at a wall, and EXILE_MAX_CLEARANCE at a drop. Original: probe ahead (&3a03). */
uint8_t bwi_exile_get_clearance_ahead(exile_update *update);

/* Whether the current object touches another on the side that it faces.
 * Original: front touch (&3c3c). */
bool bwi_exile_is_touching_in_front(exile_update *update);

/* Whether the player has just fired a remote control of `control_type` at the current object.
 * Original: signal test (&0bc7). */
bool bwi_exile_is_signalled(exile_update *update, uint8_t control_type);

/* Stores the destination's offset, in tiles, in `to_target_x` and `to_target_y` of the game's
 * `leftovers`. Original: destination offset (&3bde). */
void bwi_exile_update_destination_offset(exile_update *update);

#endif
