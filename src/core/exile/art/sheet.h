/* The sprite sheet: one image of two bits a pixel, in which each sprite is a rectangle. */
#ifndef BEEBWORLD_CORE_EXILE_ART_SHEET_H
#define BEEBWORLD_CORE_EXILE_ART_SHEET_H

#include "beebworld/exile.h"

enum {
    EXILE_SHEET_SIZE = 128,
    EXILE_SHEET_PLANES = 2,
    EXILE_SHEET_ROW_BYTES = 32, /* in the original's format */
    EXILE_SHEET_ROWS = 81       /* in the original's sheet */
};

typedef struct exile_sheet {
    /* Column-major, because screen cells are vertical. Each column has a plane of low bits and a
     * plane of high bits, with row 0 in bit 0 and a padding word so that any 32 rows can be read
     * at once. */
    uint32_t columns[EXILE_SHEET_SIZE][EXILE_SHEET_PLANES][EXILE_SHEET_SIZE / 32 + 1];
    /* Each sprite's corner, with its bits rotated as in the original: the object search can
     * overrun into these bytes, and reads them as heights. */
    uint8_t left[BW_EXILE_SPRITES], top[BW_EXILE_SPRITES];
} exile_sheet;

extern const exile_sheet bwi_exile_built_in_sheet;

/* Returns the sheet of `data`'s level, or the built-in one. `data` is not NULL. */
const exile_sheet *bwi_exile_get_sheet(const bw_exile_data *data);

static inline unsigned exile_get_sprite_left(const exile_sheet *sheet, uint8_t sprite) {
    return sheet->left[sprite] >> 4U | (sheet->left[sprite] & 7U) << 4;
}

static inline unsigned exile_get_sprite_top(const exile_sheet *sheet, uint8_t sprite) {
    return sheet->top[sprite] >> 3U | (sheet->top[sprite] & 3U) << 5;
}

/* Returns the colour index, 0 to 3, at (`x`, `y`). Coordinates wrap. */
unsigned bwi_exile_sheet_get_pixel(const exile_sheet *sheet, unsigned x, unsigned y);

/* Convert row `y` from and to the original's format, in which each of `bytes` holds four pixels,
 * leftmost first: their high bits, then their low bits. */
void bwi_exile_sheet_set_row(exile_sheet *sheet, unsigned y, const uint8_t *bytes);
void bwi_exile_sheet_get_row(const exile_sheet *sheet, unsigned y, uint8_t *bytes);

#endif
