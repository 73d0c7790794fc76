#include "core/elite/draw/style.h"

#include "beebworld/elite_draw.h"

#define BBC_STYLE                                                                                  \
    .height = BW_ELITE_VIEW_HEIGHT, .sun_left = 2, .sun_right = 254, .sun_flag_in_rows = true,     \
    .scanner_x = 123

const elite_style bwi_elite_styles[BW_ELITE_VERSIONS] = {
    [BW_ELITE_CASSETTE] = {BBC_STYLE, .radius_for_16_sides = 8, .radius_for_32_sides = 60},
    [BW_ELITE_DISC] = {BBC_STYLE, .radius_for_16_sides = 8, .radius_for_32_sides = 60},
    [BW_ELITE_ELECTRON] = {BBC_STYLE, .plotter = ELITE_PLOT_ELECTRON, .radius_for_16_sides = 9,
                           .simple_bodies = true},
    [BW_ELITE_MASTER] = {.height = BW_ELITE_VIEW_HEIGHT,
                         .erase_mode = ELITE_ERASE_BY_LINE,
                         .plotter = ELITE_PLOT_COLOUR,
                         .sun_right = 255,
                         .radius_for_16_sides = 8,
                         .radius_for_32_sides = 60,
                         .scanner_x = 125,
                         .odd_distance = true,
                         .scanner_even_x = true},
    [BW_ELITE_6502SP] = {BBC_STYLE, .plotter = ELITE_PLOT_COLOUR, .radius_for_16_sides = 4,
                         .radius_for_32_sides = 50, .sends_lines = true, .odd_distance = true},
    [BW_ELITE_NES] = {.height = BW_ELITE_NES_VIEW_HEIGHT,
                      .erase_mode = ELITE_ERASE_NOTHING,
                      .plotter = ELITE_PLOT_TILES,
                      .sun_right = 253,
                      .radius_for_16_sides = 8,
                      .radius_for_32_sides = 60,
                      .scanner_x = 124,
                      .odd_distance = true,
                      .is_nes = true},
};

uint8_t bwi_elite_get_colour_pattern(const elite_style *style, unsigned type) {
    if (style->plotter != ELITE_PLOT_COLOUR)
        return ELITE_PATTERN_MONOCHROME;
    switch (type) {
    case BW_ELITE_MISSILE:
        return ELITE_PATTERN_YELLOW;
    case BW_ELITE_BOULDER:
    case BW_ELITE_ASTEROID:
    case BW_ELITE_SPLINTER:
    case BW_ELITE_ROCK_HERMIT:
        return ELITE_PATTERN_RED;
    case BW_ELITE_MORAY:
        return ELITE_PATTERN_MULTICOLOUR;
    case BW_ELITE_THARGOID:
    case BW_ELITE_THARGON:
        return ELITE_PATTERN_WHITE;
    case BW_ELITE_PLANET:
    case BW_ELITE_PLANET_CRATER:
        return ELITE_PATTERN_GREEN;
    case BW_ELITE_DODO:
        /* The second processor's colour table is one entry too short, so the dodo is black. The
         * game only adds a dodo as the station, so this is never seen. */
        return style->sends_lines ? 0 : ELITE_PATTERN_CYAN;
    default:
        return ELITE_PATTERN_CYAN;
    }
}

uint8_t bwi_elite_get_sun_colour_pattern(const elite_style *style, unsigned row) {
    if (style->plotter != ELITE_PLOT_COLOUR)
        return ELITE_PATTERN_MONOCHROME;
    return row & 2 ? ELITE_PATTERN_ORANGE_SHIFTED : ELITE_PATTERN_ORANGE;
}
