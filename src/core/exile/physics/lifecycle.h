/* Teleporting and removal. Only the full game sets the flags that request them, but the physics
 * tick obeys them too, as the original does. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_LIFECYCLE_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_LIFECYCLE_H

#include "core/exile/physics/update_maths.h"

enum { EXILE_TARGET_SLOT = 0x1f }; /* mask of an object's `target` */

/* Values of a teleport's timer. The first is also the row in which the object spends one tick. */
enum { EXILE_VANISH_TICK = 17, EXILE_ARRIVE_TICK = 16 };

/* Advances the current object's teleport: it fades for 16 ticks at its origin and for 16 at its
 * destination, with no routine or gravity. Returns false once that has ended.
 * Original: teleport step (&1c25). */
bool bwi_exile_continue_teleport(exile_update *update);

/* Stops every object in `world` from touching or targeting `slot`.
 * Original: clearing slot references (&1e5c). */
void bwi_exile_clear_slot_references(bw_exile_world *world, uint8_t slot);

/* Marks the working copy as an empty slot. Original: vacating (&1d65). */
void bwi_exile_vacate_slot(exile_update *update);

#endif
