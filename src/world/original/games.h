/* Creating a bw_games from the loader's game set. */
#ifndef BEEBWORLD_WORLD_ORIGINAL_GAMES_H
#define BEEBWORLD_WORLD_ORIGINAL_GAMES_H

#include "beebworld/games.h"
#include "beebworld/world.h"
#include "original/loader/game_set.h"

/* Returns a bw_games that owns `set`. Free it with bw_games_free. */
bw_games *bwi_wrap_game_set(game_set *set);

/* A world may run on the level of Exile's other edition, but not on its code. Fails if the image of
 * `world`, which must have one, is of another edition than its whole game. */
[[nodiscard]] bool bwi_check_image_edition(const bw_world *world, bw_error *error);

#endif
