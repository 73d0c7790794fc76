/* Collision response for an object that has moved into the ground. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_GROUND_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_GROUND_H

#include "core/exile/physics/update_maths.h"

/* Pushes the current object out of the ground and bounces it, according to `update->edges`. */
void bwi_exile_resolve_ground_collision(exile_update *update);

/* The result of bwi_exile_resolve_ground_collision when no edge is in the ground. */
static inline void exile_clear_ground_contact(exile_update *update) {
    update->contact.blocked_above = update->contact.ground_below = 0;
    update->contact.vertical_contact >>= 1;
    update->vector = (bw_exile_vector){0, 0};
    set_scratch_carry(update, true);
}

#endif
