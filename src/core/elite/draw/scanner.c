/* The 3D scanner (SCAN). It shows x horizontally, z vertically at quarter scale, and y as a
 * stick at half scale, all from the coordinates' middle bytes. */
#include "beebworld/elite_draw.h"
#include "core/elite/bubble/arithmetic.h"
#include "core/elite/bubble/slots.h"
#include "core/elite/draw/style.h"

enum {
    RANGE = 64,
    PLANE_ROW = 220,
    TOP_ROW = 194,
    BOTTOM_ROW = 246,
    NES_PLANE_ROW = 205,
    NES_BOTTOM_ROW = 226,
    NES_MAX_HEIGHT = 47,
    NTSC_ROW_OFFSET = 6
};

static int apply_coordinate_sign(uint32_t coordinate, unsigned magnitude) {
    return coordinate & SIGN24 ? -(int)magnitude : (int)magnitude;
}

bool bw_elite_scan(const bw_elite_bubble *bubble, int slot, bw_elite_blip *blip) {
    if (!bwi_elite_is_usable(bubble) || slot < 0 || slot >= BW_ELITE_SLOTS ||
        bubble->slots[slot] == BW_ELITE_EMPTY || elite_is_body(bubble->slots[slot]))
        return false;
    const elite_style *style = &bwi_elite_styles[bubble->version];
    const bw_elite_ship *ship = &bubble->ships[slot];
    const uint32_t *position = ship->position;
    unsigned x = get_high_byte(position[AXIS_X]), y = get_high_byte(position[AXIS_Y]),
             z = get_high_byte(position[AXIS_Z]);
    if ((x | y | z) >= RANGE)
        return false;
    /* The NES's range is nearer a sphere than a cube. */
    if (style->is_nes && (get_low_byte(ship->heap) == 0 || elite_estimate_length(x, y, z) >= RANGE))
        return false;

    int column = style->scanner_x + apply_coordinate_sign(position[AXIS_X], x);
    if (style->scanner_even_x)
        column &= ~1;
    else if (x == 0 && position[AXIS_X] & SIGN24)
        column++; /* negating zero sets the carry */

    int base_row = (style->is_nes ? NES_PLANE_ROW : PLANE_ROW) -
                   apply_coordinate_sign(position[AXIS_Z], z / 4);
    if (style->is_nes && y > NES_MAX_HEIGHT)
        y = NES_MAX_HEIGHT;
    int row = base_row - apply_coordinate_sign(position[AXIS_Y], y / 2);
    int bottom = style->is_nes ? NES_BOTTOM_ROW : BOTTOM_ROW;
    if (row > bottom)
        row = bottom;
    if (row < TOP_ROW && !style->is_nes)
        row = TOP_ROW;
    int row_offset =
        style->is_nes && bubble->variant_rules & BW_ELITE_HIGH_SCANNER ? NTSC_ROW_OFFSET : 0;
    *blip = (bw_elite_blip){(uint8_t)column, (uint8_t)(row - row_offset),
                            (uint8_t)(base_row - row_offset)};
    return true;
}
