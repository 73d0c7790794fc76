/* Aiming, and launching one object from another. Each function uses the update's `vector`. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_CREATURES_FIRING_H
#define BEEBWORLD_CORE_EXILE_GAME_CREATURES_FIRING_H

#include "core/exile/game/game.h"

/* Sets `vector` to a bullet's velocity along `angle`. It consumes a random number.
 * Original: aiming (&3378). */
void bwi_exile_aim_at_angle(exile_update *update, uint8_t angle);

/* Creates an object of `type` beside the working copy, moving at `vector`. Returns its slot, or
 * BW_NO_SLOT. Original: launching (&341f). */
int bwi_exile_launch_object(exile_update *update, uint8_t type);

/* As bwi_exile_launch_object, in the direction that the current object faces.
 * Original: forward launch (&3412). */
int bwi_exile_launch_forwards(exile_update *update, uint8_t type, int8_t forward_speed, int8_t vy);

typedef enum exile_shot_result {
    EXILE_OUT_OF_REACH,
    EXILE_FACING_AWAY,
    EXILE_FIRED /* even if there was no slot for it */
} exile_shot_result;

/* Fires an object of `type` at the one in `slot`, allowing for gravity. `force` is four times
 * the speed. Original: shooting (&27c0). */
exile_shot_result bwi_exile_fire_at_slot(exile_update *update, uint8_t slot, uint8_t type,
                                         uint8_t force);

/* At random, searches for a target and either fires `type` at it or turns to face it. The
 * probability grows with `aggression`, from 3 in 256 to about 1 in 7.
 * Original: random firing (&279c). */
void bwi_exile_fire_at_random(exile_update *update, uint8_t first_choice, uint8_t second_choice,
                              uint8_t type, uint8_t aggression);

/* Emits a particle along the player's aim. Original: aim particle (&315a). */
void bwi_exile_show_aim(exile_update *update);

#endif
