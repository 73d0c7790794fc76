/* Palettes. A sprite has three colour indices, and a palette byte maps them to screen colours. */
#ifndef BEEBWORLD_CORE_EXILE_ART_PALETTE_H
#define BEEBWORLD_CORE_EXILE_ART_PALETTE_H

#include <stdint.h>

/* Each screen colour has two values. Those with EXILE_FOREGROUND added hide objects and stop
 * particles. EXILE_BLACK alone is the background, which the game recolours for water and
 * flashes. */
enum {
    EXILE_BLACK,
    EXILE_RED,
    EXILE_GREEN,
    EXILE_YELLOW,
    EXILE_BLUE,
    EXILE_MAGENTA,
    EXILE_CYAN,
    EXILE_WHITE,
    EXILE_FOREGROUND
};

/* The valid pairs of colours for indices 1 and 2. */
enum {
    EXILE_BLACK_YELLOW,
    EXILE_RED_GREEN,
    EXILE_RED_MAGENTA,
    EXILE_RED_CYAN,
    EXILE_RED_WHITE,
    EXILE_GREEN_YELLOW,
    EXILE_BLUE_CYAN,
    EXILE_GREEN_MAGENTA,
    EXILE_GREEN_GREEN,
    EXILE_GREEN_WHITE,
    EXILE_BLUE_BLUE,
    EXILE_CYAN_YELLOW,
    EXILE_YELLOW_WHITE,
    EXILE_RED_YELLOW,
    EXILE_MAGENTA_WHITE,
    EXILE_CYAN_WHITE
};

/* The low nibble of a palette is the pair, and the high nibble the colour of index 3. */
enum { EXILE_PAIR_BITS = 0x0f };
#define EXILE_PALETTE(first, second, third) (EXILE_##first##_##second | EXILE_##third << 4)
/* As EXILE_PALETTE, with the third colour in the foreground. */
#define EXILE_FRONT_PALETTE(first, second, third)                                                  \
    (EXILE_##first##_##second | (EXILE_FOREGROUND + EXILE_##third) << 4)

/* The screen colour for each colour index of a sprite. Index 0 always maps to 0. */
typedef struct exile_sprite_colours {
    uint8_t by_index[4];
} exile_sprite_colours;

exile_sprite_colours bwi_exile_decode_palette(uint8_t palette, bool is_tile);

/* A sprite at a position in the world. */
typedef struct exile_sprite_instance {
    uint16_t x, y;
    uint8_t sprite, palette;
    uint8_t flips; /* BW_EXILE_FLIP_X and BW_EXILE_FLIP_Y */
} exile_sprite_instance;

/* Fills `instance` with the sprite that draws `tile` (type and flips) at (`x`, `y`). Returns
 * false if the tile is blank. */
bool bwi_exile_get_tile_sprite(uint8_t tile, uint8_t x, uint8_t y, exile_sprite_instance *instance);

/* Returns the flips to apply to the sprite sheet, which stores some sprites already flipped. */
uint8_t bwi_exile_get_sheet_flips(const exile_sprite_instance *instance);

#endif
