/* A game whose stages are run one at a time, for tests of the screen and the level. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_GAME_FIXTURE_H
#define BEEBWORLD_CORE_EXILE_GAME_GAME_FIXTURE_H

#include "core/exile/game/game.h"

/* It holds pointers to its own members, so it must not be copied. */
typedef struct game_fixture {
    bw_exile_game game;
    bw_exile_data data;
    exile_update update;
} game_fixture;

/* Initialises the built-in world, with the screen drawn around an invisible player at (`tile_x`,
 * `tile_y`). Objects that this spawns are in the other slots. */
void game_fixture_init(game_fixture *fixture, int tile_x, int tile_y);

/* As game_fixture_init, in a world of open space with a floor at row GAME_FIXTURE_FLOOR. */
enum { GAME_FIXTURE_COLUMN = 0x90, GAME_FIXTURE_ROW = 0x90, GAME_FIXTURE_FLOOR = 0x92 };
void game_fixture_init_empty(game_fixture *fixture);

/* Runs the drawing that ends `slot`'s turn, as if the turn had produced `object`. Returns
 * whether the whole screen was redrawn. */
bool game_fixture_draw_object(game_fixture *fixture, uint8_t slot, bw_exile_object object,
                              bool visible);

/* Returns the screen colour, 0 to 15, at (`x`, `y`). */
uint8_t game_fixture_get_pixel(const game_fixture *fixture, unsigned x, unsigned y);

/* Returns the first object of `type`, or NULL. */
bw_exile_object *game_fixture_find_object(game_fixture *fixture, uint8_t type);

#endif
