/* The sun: one row of pixels at a time from the bottom up, each widened at random for its
 * fringe. The half widths are stored in the station's heap, since the two never coexist, so that
 * the next frame need only plot the ends that have moved. */
#include "core/bits/memory.h"
#include "core/elite/bubble/random.h"
#include "core/elite/draw/internal.h"

enum { SUN_DRAWN = 1, SUN_ERASED = 0xff, TILE_SIZE = 8 };

/* The minimum radii for a fringe of up to one, three and seven pixels. */
enum { SMALL_SUN = 16, MEDIUM_SUN = 40, LARGE_SUN = 96 };

/* Iterates over the rows of the disc from the bottom up. */
typedef struct row_iterator {
    uint8_t radius;
    uint8_t fringe; /* a mask on the random widening */
    uint8_t row;    /* the lowest row */
    uint8_t offset; /* of the next row from the centre */
    bool past_centre;
} row_iterator;

static row_iterator make_row_iterator(elite_drawing *drawing, const elite_screen_circle *disc) {
    unsigned radius = disc->radius, last_row = drawing->style->height - 1U;
    unsigned bottom = (uint16_t)(disc->centre.y + radius);
    uint16_t below_centre = (uint16_t)(last_row - disc->centre.y);
    row_iterator rows = {.radius = disc->radius,
                         .fringe = (uint8_t)((radius >= LARGE_SUN) << 2 |
                                             (radius >= MEDIUM_SUN) << 1 | (radius >= SMALL_SUN)),
                         .row = (uint8_t)(bottom > last_row ? last_row
                                          : bottom          ? bottom
                                                            : 1),
                         .past_centre = is_negative16(below_centre) || below_centre == 0};
    if (rows.past_centre)
        rows.offset = negate8(get_low_byte(below_centre));
    else
        rows.offset = (uint8_t)min_int(below_centre, radius);
    return rows;
}

static void store_scratch_bytes(elite_drawing *drawing, const row_iterator *rows) {
    drawing->bubble->facing_residue = rows->fringe;
    drawing->bubble->planet_residue = get_low_byte((unsigned)rows->radius * rows->radius);
}

/* The carry for the random number comes from the square root's remainder. */
static uint8_t compute_half_width(elite_drawing *drawing, const row_iterator *rows) {
    uint16_t square = (uint16_t)(rows->radius * rows->radius - rows->offset * rows->offset);
    unsigned root = bwi_elite_compute_square_root(square);
    drawing->divisor = (uint8_t)root;
    elite_random_result random =
        elite_next_random(drawing->bubble->random, square - root * root > 0xff);
    unsigned width = root + (random.value & rows->fringe);
    return (uint8_t)min_int((int)width, UINT8_MAX);
}

/* Returns false if the next row is further from the centre than `max_offset`. */
static bool advance_row(row_iterator *rows, unsigned max_offset) {
    if (rows->past_centre)
        return ++rows->offset <= max_offset;
    rows->past_centre = --rows->offset == 0;
    return true;
}

typedef struct row_span {
    uint8_t left, right;
    bool visible;
} row_span;

/* EDGES. */
static row_span get_row_span(const elite_style *style, uint16_t centre, unsigned half_width) {
    uint16_t left = (uint16_t)(centre - half_width), right = (uint16_t)(centre + half_width);
    row_span row = {is_negative16(left) ? style->sun_left : get_low_byte(left),
                    right > 0xff ? style->sun_right : get_low_byte(right),
                    !is_negative16(right) && (is_negative16(left) || left <= 0xff)};
    if (style->is_nes && !is_negative16(left) && row.left >= row.right)
        row.visible = false;
    return row;
}

static void emit_row(elite_drawing *drawing, unsigned row, uint16_t centre, unsigned half_width) {
    row_span span = get_row_span(drawing->style, centre, half_width);
    if (half_width && span.visible)
        bwi_elite_emit_span(drawing, row, span.left, span.right);
}

/* Row 0 is never used. */
static void erase_rows(elite_drawing *drawing, unsigned first_row, unsigned last_row) {
    uint8_t *half_widths = drawing->bubble->station_heap;
    for (unsigned row = first_row; row <= last_row && drawing->line_callback; row++)
        emit_row(drawing, row, drawing->sun_x, half_widths[row]);
    memset(half_widths + first_row, 0, last_row + 1 - first_row);
}

static void set_sun_flag(bw_elite_bubble *bubble, uint8_t flag) {
    if (bwi_elite_styles[bubble->version].sun_flag_in_rows)
        bubble->station_heap[0] = flag;
}

/* WPLS. */
static void erase_sun(elite_drawing *drawing) {
    const elite_style *style = drawing->style;
    if (style->erase_mode == ELITE_ERASE_NOTHING ||
        (style->sun_flag_in_rows && is_negative(drawing->bubble->station_heap[0])))
        return;
    erase_rows(drawing, 1, style->height - 1U);
    set_sun_flag(drawing->bubble, SUN_ERASED);
}

void bwi_elite_reset_sun_rows(bw_elite_bubble *bubble) {
    bool has_flag = bwi_elite_styles[bubble->version].sun_flag_in_rows;
    memset(bubble->station_heap + 1, 0,
           (has_flag ? BW_ELITE_VIEW_HEIGHT : BW_ELITE_STATION_HEAP) - 1);
    set_sun_flag(bubble, SUN_ERASED);
}

static void replace_row(elite_drawing *drawing, unsigned row, uint16_t centre, uint8_t half_width) {
    uint8_t *stored_half_width = &drawing->bubble->station_heap[row];
    row_span old_span = get_row_span(drawing->style, drawing->sun_x, *stored_half_width);
    row_span new_span = get_row_span(drawing->style, centre, half_width);
    if (*stored_half_width && new_span.visible) {
        bwi_elite_emit_span(drawing, row, new_span.left, old_span.left);
        bwi_elite_emit_span(drawing, row, new_span.right, old_span.right);
    } else if (*stored_half_width) {
        bwi_elite_emit_span(drawing, row, old_span.left, old_span.right);
    } else if (new_span.visible) {
        bwi_elite_emit_span(drawing, row, new_span.left, new_span.right);
    }
    *stored_half_width = new_span.visible ? half_width : 0;
}

/* SUN. */
static void draw_sun_rows(elite_drawing *drawing, const elite_screen_circle *disc) {
    row_iterator rows = make_row_iterator(drawing, disc);
    store_scratch_bytes(drawing, &rows);
    unsigned row = rows.row;
    erase_rows(drawing, row + 1, drawing->style->height - 1U);
    do
        replace_row(drawing, row, disc->centre.x, compute_half_width(drawing, &rows));
    while (--row > 0 && advance_row(&rows, rows.radius));
    erase_rows(drawing, 1, row);
    drawing->sun_x = disc->centre.x;
}

/* The NES reads row 2's width instead of row 3's, and row 1's instead of row 2's in
 * emit_tile_row, which makes the edge ragged. */
static unsigned get_min_half_width(const uint8_t half_widths[TILE_SIZE]) {
    unsigned min_half_width = half_widths[0];
    for (unsigned row = 1; row < TILE_SIZE; row++)
        if (min_half_width >= half_widths[row])
            min_half_width = half_widths[row == 3 ? 2 : row];
    return min_half_width;
}

/* The NES fills the complete tiles first, and then the ends of each row. */
static void emit_tile_row(elite_drawing *drawing, unsigned top, uint16_t centre,
                          const uint8_t half_widths[TILE_SIZE]) {
    row_span inner = get_row_span(drawing->style, centre, get_min_half_width(half_widths));
    unsigned first = (inner.left + TILE_SIZE - 1U) / TILE_SIZE * TILE_SIZE,
             end = inner.right / TILE_SIZE * TILE_SIZE;
    for (unsigned row = 0; row < TILE_SIZE; row++) {
        if (!inner.visible || first >= end) {
            emit_row(drawing, top + row, centre, half_widths[row]);
            continue;
        }
        bwi_elite_emit_span(drawing, top + row, (uint8_t)first, (uint8_t)end);
        uint16_t right = (uint16_t)(centre + half_widths[row == 2 ? 1 : row]);
        if (!is_negative16(right) && right > end)
            bwi_elite_emit_span(drawing, top + row, (uint8_t)end,
                                right > 0xff ? drawing->style->sun_right : get_low_byte(right));
        uint16_t left = (uint16_t)(centre - half_widths[row]);
        if (is_negative16(left) || left < first)
            bwi_elite_emit_span(drawing, top + row, is_negative16(left) ? 0 : get_low_byte(left),
                                (uint8_t)first);
    }
}

static void draw_sun_tiles(elite_drawing *drawing, const elite_screen_circle *disc) {
    row_iterator rows = make_row_iterator(drawing, disc);
    store_scratch_bytes(drawing, &rows);
    bool has_next = true;
    for (int row = rows.row; has_next && row >= 0;) {
        uint8_t half_widths[TILE_SIZE] = {0};
        for (int top = row / TILE_SIZE * TILE_SIZE; has_next && row >= top; row--) {
            half_widths[row - top] = compute_half_width(drawing, &rows);
            has_next = advance_row(&rows, rows.radius - 1U);
        }
        emit_tile_row(drawing, (unsigned)(row + 1) / TILE_SIZE * TILE_SIZE, disc->centre.x,
                      half_widths);
    }
}

void bwi_elite_draw_sun(elite_drawing *drawing, const bw_elite_ship *sun) {
    const elite_style *style = drawing->style;
    if (style->simple_bodies)
        return;
    elite_screen_circle disc;
    if (!bwi_elite_project_disc(drawing, sun, &disc)) {
        erase_sun(drawing);
    } else if (style->is_nes) {
        drawing->bubble->random[0] = drawing->frame;
        if (bwi_elite_is_disc_visible(style, &disc))
            draw_sun_tiles(drawing, &disc);
    } else {
        set_sun_flag(drawing->bubble, SUN_DRAWN);
        if (bwi_elite_is_disc_visible(style, &disc))
            draw_sun_rows(drawing, &disc);
        else
            erase_sun(drawing);
    }
}
