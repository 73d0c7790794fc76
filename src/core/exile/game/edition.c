#include "core/exile/game/edition.h"

#include "core/bits/memory.h"
#include "core/exile/game/game.h"

enum { TILE_HEIGHT = EXILE_TILE / BW_EXILE_PIXEL_HEIGHT, ROW_BYTES = BW_EXILE_SCREEN_WIDTH / 2 };

#define SCREEN_ROWS(rows)                                                                          \
    .screen_rows = (rows), .screen_height = (rows) * TILE_HEIGHT,                                  \
    .screen_mask = (rows) * TILE_HEIGHT * ROW_BYTES - 1

/* The standard edition's wider margin and longer look make up for its shorter screen. */
const exile_edition bwi_exile_editions[BW_EXILE_EDITIONS] = {
    [BW_EXILE_ENHANCED] = {SCREEN_ROWS(8), .max_look_y = 2, .has_speech = true},
    [BW_EXILE_STANDARD] =
        {SCREEN_ROWS(4), .max_look_y = 4, .extra_margin_y = 2,
         .slope_override_count = EXILE_MAX_SLOPE_OVERRIDES,
         .slope_overrides =
             {{74, 119}, {128, 83}, {226, 37}, {234, 129}, {235, 57}, {253, 129}, {254, 49}}},
};

/* With the view far from the player, as after loading a game, the next tick redraws the screen. */
static void clear_screen(bw_exile_game *game) {
    game->view = (bw_exile_view){0};
    game->particle_count = 0;
    memset(game->screen, 0, sizeof game->screen);
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++)
        game->world.objects[slot].flags |= EXILE_UNDRAWN;
}

bw_status bw_exile_game_set_edition(bw_exile_game *game, int edition) {
    if (!game || edition < 0 || edition >= BW_EXILE_EDITIONS)
        return BW_INVALID;
    if (edition != game->world.edition && exile_is_screen_drawn(game))
        clear_screen(game);
    game->world.edition = (uint8_t)edition;
    if (!bwi_exile_editions[edition].has_speech)
        game->player.greeting = 0;
    return BW_OK;
}

int bw_exile_game_get_screen_height(const bw_exile_game *game) {
    return game ? exile_get_edition(game)->screen_height : 0;
}
