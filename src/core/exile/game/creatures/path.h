/* Choosing a destination tile, and flying or swimming to it. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_CREATURES_PATH_H
#define BEEBWORLD_CORE_EXILE_GAME_CREATURES_PATH_H

#include "core/exile/game/game.h"

/* Updates `tx` and `ty`: to the target's tile while that is in sight, to an estimate while it
 * was seen recently, and otherwise to a random tile. Original: path planning (&3d8d). */
void bwi_exile_plan_path(exile_update *update);

typedef struct exile_steering {
    uint8_t speed;
    uint8_t max_step;          /* the maximum change in vx or vy from one correction */
    uint8_t correction_chance; /* one less than the probability in 256 of a correction */
} exile_steering;

/* Accelerates towards the destination. Original: steering (&3241). */
void bwi_exile_steer_to_destination(exile_update *update, exile_steering steering);

/* Plans a path and follows it as a bird does, slowly if in water. Original: flying (&a317). */
void bwi_exile_update_flight(exile_update *update);

/* Original: drag in flight (&a325). */
void bwi_exile_apply_water_drag(exile_update *update);

/* Flies on a jet, avoiding the ground. Original: hovering (&a513). */
void bwi_exile_update_hovering(exile_update *update);

/* As bwi_exile_update_hovering, with the player as the target. Original: aerial pursuit (&a507). */
void bwi_exile_hover_towards_player(exile_update *update);

#endif
