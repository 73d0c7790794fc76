/* The object routines that the game's loop calls. Addresses in this directory are the enhanced
 * edition's. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_CREATURES_OBJECTS_H
#define BEEBWORLD_CORE_EXILE_GAME_CREATURES_OBJECTS_H

#include "core/exile/game/game.h"

/* Runs the routine of the working copy's type: the custom one if there is one, or else the
 * game's. Original: dispatch by type (&1a15). */
void bwi_exile_run_routine(exile_update *update);

/* Destroys the current object, whose energy is 0. Original: destruction dispatch (&1d0b). */
void bwi_exile_destroy_object(exile_update *update);

/* Runs one tick of an explosion, whose `site` is the ticks remaining. The blaster also calls it.
 * Original: explosion's routine (&ac46). */
void bwi_exile_update_explosion(exile_update *update);

/* Starts the explosion timer, to which creatures react. Original: explosion timer (&9d85). */
void bwi_exile_start_explosion_timer(bw_exile_game *game);

/* Original: pod whistle (&2ccd). */
void bwi_exile_play_pod_whistle(exile_update *update);

#endif
