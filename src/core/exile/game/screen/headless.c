/* Converting between a full screen and a headless game's foreground. */
#include "core/bits/memory.h"
#include "core/exile/game/screen/pixels.h"
#include "core/exile/game/screen/screen.h"
#include "core/exile/physics/check.h"

size_t bw_exile_game_get_size(const bw_exile_game *game) {
    return game && game->headless ? offsetof(bw_exile_game, screen) + BW_EXILE_FOREGROUND_SIZE
                                  : sizeof *game;
}

static void discard_colours(bw_exile_game *game) {
    for (unsigned offset = 0; offset < BW_EXILE_FOREGROUND_SIZE; offset++)
        game->screen[offset] &= EXILE_FOREGROUND_PAIR;
    for (unsigned offset = BW_EXILE_FOREGROUND_SIZE; offset < sizeof game->screen; offset++) {
        game->screen[offset % BW_EXILE_FOREGROUND_SIZE] |=
            (game->screen[offset] & EXILE_FOREGROUND_PAIR) >> exile_get_foreground_shift(offset);
        game->screen[offset] = 0;
    }
    game->headless = true;
}

/* The foreground is restored, not drawn: it depends on the order in which the game drew. */
static void redraw_colours(bw_exile_game *game, const bw_exile_data *data) {
    uint8_t foreground[BW_EXILE_FOREGROUND_SIZE];
    memcpy(foreground, game->screen, sizeof foreground);
    memset(game->screen, 0, sizeof game->screen);
    game->headless = false;
    if (exile_is_screen_drawn(game)) {
        exile_update update;
        bwi_exile_update_init_game(&update, game, data, nullptr);
        bwi_exile_draw_whole_view(&update);
    }
    for (unsigned offset = 0; offset < sizeof game->screen; offset++)
        game->screen[offset] = (game->screen[offset] & ~EXILE_FOREGROUND_PAIR) |
                               exile_get_foreground_pair(foreground, offset);
}

bw_status bw_exile_game_set_headless(bw_exile_game *game, const bw_exile_data *data,
                                     bool headless) {
    if (!game)
        return BW_INVALID;
    if (headless == game->headless)
        return BW_OK;
    if (headless)
        discard_colours(game);
    else if (game->particle_count <= BW_EXILE_PARTICLES &&
             bwi_exile_prepare_world(&game->world, data))
        redraw_colours(game, data);
    else
        return exile_get_tick_error(&game->world, data);
    return BW_OK;
}
