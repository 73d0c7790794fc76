/* Images of tiles and objects, for rendering the world. These functions have no side effects,
 * and `data` may be NULL. */
#ifndef BEEBWORLD_CORE_EXILE_ART_ART_H
#define BEEBWORLD_CORE_EXILE_ART_ART_H

#include "beebworld/exile.h"

enum {
    EXILE_TILE_COLUMNS = 16, /* pixels, each twice as wide as it is tall */
    EXILE_TILE_ROWS = 32,
    EXILE_TRANSPARENT = 0xff
};

/* Each pixel is a BBC colour number (0 black, 1 red, 2 green, 3 yellow, 4 blue, 5 magenta, 6
 * cyan, 7 white) or EXILE_TRANSPARENT, which also fills the area outside `width` and `height`. */
typedef struct exile_art {
    uint8_t width, height;
    uint8_t pixels[EXILE_TILE_ROWS][EXILE_TILE_COLUMNS];
} exile_art;

/* Draws the tile at (`tile_x`, `tile_y`) into `art`, 16 by 32 pixels. In the game, tiles other
 * than water hide the objects behind them. */
void bwi_exile_draw_tile_art(const bw_exile_data *data, uint8_t tile_x, uint8_t tile_y,
                             exile_art *art);

/* Draws `object` into `art`, with its palette and flips, from its top left corner. A custom type
 * is drawn with its `art`, or as a rectangle if it has none. */
void bwi_exile_draw_object_art(const bw_exile_data *data, const bw_exile_object *object,
                               exile_art *art);

#endif
