/* The screen's memory, laid out as the BBC Micro's: a ring of cells, each two pixels wide and
 * eight tall. Scrolling moves no pixels; it only changes which cell is shown first. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_SCREEN_PIXELS_H
#define BEEBWORLD_CORE_EXILE_GAME_SCREEN_PIXELS_H

#include "beebworld/exile_game.h"
#include "core/exile/art/palette.h"
#include "core/exile/art/sheet.h"
#include "core/exile/game/edition.h"

enum { EXILE_CELL_WIDTH = 2, EXILE_CELL_HEIGHT = 8, EXILE_CELL_COLUMNS = 64 };

typedef struct exile_surface {
    uint8_t *bytes;
    unsigned first_cell;
    unsigned offset_mask; /* one less than the size of the ring, in bytes */
    bool headless;
} exile_surface;

static inline unsigned exile_get_first_cell(const bw_exile_view *view) {
    return (view->y >> 6U) * EXILE_CELL_COLUMNS + (view->x >> 5U);
}

static inline exile_surface exile_get_surface(bw_exile_game *game, const exile_edition *edition) {
    return (exile_surface){game->screen, exile_get_first_cell(&game->view), edition->screen_mask,
                           game->headless};
}

/* Returns `surface`, whose `headless` is given as a constant. An inline function that is called
 * with each value is compiled once for each, with no test in its loops. */
static inline exile_surface exile_specialise_surface(exile_surface surface, bool headless) {
    surface.headless = headless;
    return surface;
}

/* The bits of a byte that put its two pixels in the foreground. They are all that play reads. */
enum { EXILE_FOREGROUND_PAIR = 0xc0 };

/* A headless game keeps only those. Each quarter of the screen's memory has two bits of each stored
 * byte, so the eight bytes of a cell stay adjacent. Returns how far right the pair for the byte at
 * `offset` is shifted. */
static inline unsigned exile_get_foreground_shift(unsigned offset) {
    return offset / BW_EXILE_FOREGROUND_SIZE * 2;
}

static inline uint8_t exile_get_foreground_pair(const uint8_t *foreground, unsigned offset) {
    return foreground[offset % BW_EXILE_FOREGROUND_SIZE] << exile_get_foreground_shift(offset) &
           EXILE_FOREGROUND_PAIR;
}

/* Returns the offset of the byte that holds pixel (`x`, `y`). Any position gives a valid offset. */
static inline unsigned exile_get_pixel_offset(unsigned first_cell, unsigned offset_mask, unsigned x,
                                              unsigned y) {
    unsigned cell = first_cell + y / EXILE_CELL_HEIGHT * EXILE_CELL_COLUMNS + x / EXILE_CELL_WIDTH;
    return (cell * EXILE_CELL_HEIGHT + y % EXILE_CELL_HEIGHT) & offset_mask;
}

/* A byte interleaves its two pixels: the left one has the odd bits. */
static inline uint8_t exile_encode_pixel(unsigned colour, unsigned x) {
    static const uint8_t left[16] = {0x00, 0x02, 0x08, 0x0a, 0x20, 0x22, 0x28, 0x2a,
                                     0x80, 0x82, 0x88, 0x8a, 0xa0, 0xa2, 0xa8, 0xaa};
    return left[colour % 16] >> x % 2;
}

static inline uint8_t exile_decode_pixel(uint8_t byte, unsigned x) {
    unsigned bits = x & 1 ? byte : byte >> 1U;
    return (uint8_t)((bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4) | (bits >> 3 & 8));
}

/* A rectangle of the sheet, at most 16 by 32 pixels, and its position on the screen. */
typedef struct exile_blit {
    unsigned sheet_x, sheet_y;
    unsigned x, y, width, height;
    bool mirrored, inverted;
    exile_sprite_colours colours;
} exile_blit;

/* XORs an object's pixels, so that a second call erases it. Tiles stay in front. */
void bwi_exile_blit_xor(exile_surface surface, const exile_sheet *sheet, const exile_blit *blit);

/* As bwi_exile_blit_xor, for one pixel of a `colour` that is not in the foreground. */
void bwi_exile_toggle_pixel(exile_surface surface, unsigned colour, unsigned x, unsigned y);

/* Draws a tile's pixels in front of the existing ones. */
void bwi_exile_blit_in_front(exile_surface surface, const exile_sheet *sheet,
                             const exile_blit *blit);

/* Clears a rectangle, given in cells. */
void bwi_exile_clear_cells(exile_surface surface, unsigned left, unsigned top, unsigned width,
                           unsigned height);

#endif
