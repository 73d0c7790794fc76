/* The parameters in which the six versions' drawing differs. */
#ifndef BEEBWORLD_CORE_ELITE_DRAW_STYLE_H
#define BEEBWORLD_CORE_ELITE_DRAW_STYLE_H

#include "beebworld/elite.h"

typedef enum elite_erase_mode : uint8_t {
    ELITE_ERASE_FIRST,   /* all the old lines, then all the new: the ship flickers */
    ELITE_ERASE_BY_LINE, /* each new line, then the old one that it replaces */
    ELITE_ERASE_NOTHING  /* every frame starts blank, and there are no heaps */
} elite_erase_mode;

typedef enum elite_plotter : uint8_t {
    ELITE_PLOT_BBC,
    ELITE_PLOT_ELECTRON,
    ELITE_PLOT_COLOUR,
    ELITE_PLOT_TILES
} elite_plotter;

typedef struct elite_style {
    uint8_t height;
    elite_erase_mode erase_mode;
    elite_plotter plotter;
    uint8_t sun_left, sun_right; /* the sun's clipping columns */
    uint8_t radius_for_16_sides,
        radius_for_32_sides; /* the minimum radii for a circle of 16 sides, and of 32 */
    uint8_t scanner_x;

    bool sends_lines;      /* to the I/O processor, in batches, with a marker before a laser's */
    bool simple_bodies;    /* no sun, and no markings on the planet */
    bool odd_distance;     /* z is made odd before dividing by it */
    bool sun_flag_in_rows; /* the sun's drawn flag is stored in its row 0 */
    bool scanner_even_x;   /* blips are aligned to the dashboard's wide pixels */
    bool is_nes;           /* the NES's dot, clipper, sun and scanner */
} elite_style;

extern const elite_style bwi_elite_styles[BW_ELITE_VERSIONS];

/* Patterns of four pixels; see bw_elite_stroke. */
enum {
    ELITE_PATTERN_MONOCHROME = 0x55,
    ELITE_PATTERN_YELLOW = 0x55,
    ELITE_PATTERN_RED = 0xaa,
    ELITE_PATTERN_CYAN = 0xff,
    ELITE_PATTERN_GREEN = 0x77,       /* cyan and yellow */
    ELITE_PATTERN_WHITE = 0xbb,       /* cyan and red */
    ELITE_PATTERN_MULTICOLOUR = 0x4b, /* cyan, red, black and yellow */
    ELITE_PATTERN_ORANGE = 0x66,      /* red and yellow */
    ELITE_PATTERN_ORANGE_SHIFTED = 0x99
};

/* These return the colour pattern for the lines of `type`, and for row `row` of the sun. */
uint8_t bwi_elite_get_colour_pattern(const elite_style *style, unsigned type);
uint8_t bwi_elite_get_sun_colour_pattern(const elite_style *style, unsigned row);

#endif
