/* libbeebworld-kit opens the user's copies of the games, runs scenes, reads any field by name, and
 * renders. It contains the core, so link only this library.
 *
 *     bw_error error;
 *     bw_games *games = bw_games_open("Exile.ssd", &error);
 *     bw_world *world = games ? bw_world_open("new-game", games, &error) : NULL;
 *     if (!world)
 *         return puts(error.message);
 *     bw_world_tick(world, (bw_input){BW_EXILE_KEY_LEFT}, 30, &error);
 *
 * Unlike the core, the kit allocates, and ends the program if memory runs out.
 *
 * Threads: there is no global state. Any number of threads may pass one object to functions that
 * take it as const. While a thread passes it as non-const, no other thread may use it. A world and
 * its copies count as separate objects.
 *
 * Pointers may not be NULL unless a comment says so. Strings are UTF-8. */
#ifndef BEEBWORLD_KIT_H
#define BEEBWORLD_KIT_H

#include "audio.h"
#include "code.h"
#include "compare.h"
#include "error.h"
#include "fields.h"
#include "film.h"
#include "games.h"
#include "inspect.h"
#include "level.h"
#include "original.h"
#include "output.h"
#include "picture.h"
#include "search.h"
#include "tiled.h"
#include "trace.h"
#include "world.h"

#endif
