/* An object against the tiles under its four corners: their routines, their water, and the
 * length of each of the object's edges that is in solid ground. */
#include "core/bits/inlining.h"
#include "core/exile/landscape/tile_types.h"
#include "core/exile/physics/ground.h"
#include "core/exile/physics/water.h"
#include "core/exile/physics/wind.h"

enum { EDGE_PER_SECTION = 8, ROUNDING = 6 };

/* The tiles at the top and the bottom of one side; the same tile twice if the object is within
 * one row. */
typedef struct tile_pair {
    uint8_t upper, lower;
} tile_pair;

/* Looks up `update->tile`, runs its routine, and returns its type and flips. */
static inline uint8_t touch_tile(exile_update *update) {
    exile_tile *tile = &update->tile;
    if (!exile_look_up_precomputed_tile(update->data, tile, update->hooks))
        bwi_exile_look_up_tile(update->data, tile);
    if (tile->type < EXILE_ACTIVE_TILE_TYPES) {
        if (exile_is_flow(tile->type))
            bwi_exile_touch_flow_tile(update);
        else if (update->hooks)
            update->hooks->on_tile_contact(update);
    }
    return tile->type | tile->flips;
}

/* Visits the top tile, then the bottom one. Only these two tiles count as water. */
static tile_pair touch_left_tiles(exile_update *update, uint8_t *tile_water_depth) {
    tile_pair left;
    update->tile.x = get_high_byte(update->object.x);
    update->tile.y = get_high_byte(update->object.y);
    update->still_water = false;
    left.upper = left.lower = touch_tile(update);
    *tile_water_depth = update->still_water ? UINT8_MAX : 0;
    if (update->spans_rows) {
        update->tile.y++;
        update->still_water = false;
        left.lower = touch_tile(update);
        *tile_water_depth |= update->still_water ? get_low_byte(update->bottom) : 0;
    }
    return left;
}

/* Visits the bottom tile, then the top one. */
static tile_pair touch_right_tiles(exile_update *update) {
    tile_pair right;
    update->tile.x++;
    right.upper = right.lower = touch_tile(update);
    if (update->spans_rows) {
        update->tile.y--;
        right.upper = touch_tile(update);
    }
    return right;
}

// @stage BW_EXILE_STAGE_EDGES
/* Returns the length of a vertical edge that is in the ground, in 64ths of a tile, rounded to
 * the nearest pixel. Original: side measure (&2eb9). */
static uint8_t measure_vertical_edge(const exile_update *update, tile_pair tiles,
                                     unsigned section) {
    uint8_t top = exile_get_pixel_centre_y(update->object.y),
            bottom = exile_get_pixel_centre_y(update->bottom);
    exile_tile_shape upper = exile_get_tile_shape(tiles.upper),
                     lower = exile_get_tile_shape(tiles.lower);
    uint8_t boundary = exile_get_boundary(&upper, section);
    uint8_t length_above = boundary < top ? 0 : min_int(boundary - top, update->height);
    uint8_t length = update->spans_rows ? negate8(top) : update->height;
    uint8_t upper_length = upper.solid_above ? length_above : length - length_above;

    uint8_t lower_length = 0;
    if (update->spans_rows) {
        length_above = min_int(exile_get_boundary(&lower, section), bottom);
        lower_length = lower.solid_above ? length_above : bottom - length_above;
    }
    return (unsigned)(upper_length + lower_length + ROUNDING) / EXILE_FRACTIONS_PER_EDGE & ~1U;
}

// @stage BW_EXILE_STAGE_EDGES
/* Adds the solid length of `first_section` to `last_section` to the top and bottom edges. */
static void measure_horizontal_edges(exile_update *update, tile_pair tiles, unsigned first_section,
                                     unsigned last_section) {
    uint8_t top = exile_get_pixel_centre_y(update->object.y);
    uint8_t bottom = exile_get_pixel_centre_y(update->bottom);
    exile_tile_shape upper = exile_get_tile_shape(tiles.upper),
                     lower = exile_get_tile_shape(tiles.lower);
    unsigned solid_top = 0, solid_bottom = 0;
    for (unsigned section = first_section; section <= last_section; section++) {
        solid_top += exile_shape_is_solid(&upper, section, top);
        solid_bottom += exile_shape_is_solid(&lower, section, bottom);
    }
    update->edges.top += EDGE_PER_SECTION * solid_top;
    update->edges.bottom += EDGE_PER_SECTION * solid_bottom;
}

/* Section numbers continue from the left tiles into the right ones. */
OUT_OF_LINE static void measure_edges(exile_update *update, tile_pair left, tile_pair right,
                                      unsigned first_section, unsigned last_section) {
    update->edges.left = measure_vertical_edge(update, left, first_section);
    if (last_section >= EXILE_SECTIONS) {
        measure_horizontal_edges(update, left, first_section, EXILE_SECTIONS - 1);
        first_section = 0;
        last_section -= EXILE_SECTIONS;
    }
    measure_horizontal_edges(update, right, first_section, last_section);
    update->edges.right = measure_vertical_edge(update, right, last_section);
}

/* Whether the precomputed open bands show that the object touches no ground in `tiles`. */
static inline bool is_in_open_band(const exile_update *update, tile_pair tiles) {
    const bw_exile_landscape *landscape = update->data->landscape;
    const uint8_t *upper = landscape->open[tiles.upper], *lower = landscape->open[tiles.lower];
    return exile_get_pixel_centre_y(update->object.y) > upper[EXILE_BAND_TOP] &&
           exile_get_pixel_centre_y(update->bottom) <= lower[EXILE_BAND_BOTTOM] &&
           (!update->spans_rows ||
            (upper[EXILE_BAND_BOTTOM] == UINT8_MAX && lower[EXILE_BAND_TOP] == 0));
}

/* The original's measurement leaves its last intermediate value in the search bits. */
static void set_scratch_after_edges(exile_update *update, uint8_t last_tile) {
    uint8_t bottom = exile_get_pixel_centre_y(update->bottom),
            y_offset = exile_get_tile_shape(last_tile).y_offset;
    set_scratch_search_bits(update, bottom < y_offset ? 0 : bottom - y_offset);
}

/* Original: tile collisions (&2f17). */
void bwi_exile_collide_with_landscape(exile_update *update) {
    update->tile_purpose = EXILE_FOR_COLLISION;
    update->contact.buried >>= 1;
    update->contact.depth = exile_get_water_depth(update);

    uint8_t depth;
    tile_pair left = touch_left_tiles(update, &depth);
    exile_apply_water(update, (uint8_t)max_int(depth, update->contact.depth));

    /* The width is counted in whole sections from the one that holds the left edge, so the right
     * edge may be tested one section early. */
    unsigned first_section = get_low_byte(update->object.x) / EXILE_SECTION_WIDTH;
    unsigned last_section = first_section + update->width / EXILE_SECTION_WIDTH;
    tile_pair right = last_section >= EXILE_SECTIONS ? touch_right_tiles(update) : left;
    if (update->hooks)
        set_scratch_after_edges(update, right.lower);

    update->edges = (exile_edges){0};
    bool is_clear =
        update->data->landscape && is_in_open_band(update, left) && is_in_open_band(update, right);
    if (is_clear || !exile_is_force_enabled(update, BW_EXILE_TILE_COLLISIONS)) {
        exile_clear_ground_contact(update);
        return;
    }
    measure_edges(update, left, right, first_section, last_section);
    bwi_exile_resolve_ground_collision(update);
}
