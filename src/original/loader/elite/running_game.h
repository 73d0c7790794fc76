/* Recognising Elite in an emulator's state. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_ELITE_RUNNING_GAME_H
#define BEEBWORLD_ORIGINAL_LOADER_ELITE_RUNNING_GAME_H

#include "original/loader/running_game.h"

/* Returns whether Elite is in the memory of `running`. If so, sets its version and blueprint
 * table. */
bool bwi_elite_is_running(running_game *running);

/* Resolves the remaining symbols of `running`, and identifies its rules. */
void bwi_elite_resolve_running_symbols(running_game *running);

/* Completes `image`, whose memory is that of `running`, as if it had been loaded from files. */
void bwi_elite_install_blueprints(game_image *image, const running_game *running);

/* Returns false on the title screen and when docked. */
bool bwi_elite_is_in_flight(const running_game *running);

/* Returns the commander block in the memory of `running`, or NULL if none has been loaded. */
const uint8_t *bwi_elite_find_commander(const running_game *running);

#endif
