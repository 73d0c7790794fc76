/* Clipping a line to the view, by moving each endpoint along an 8-bit gradient. */
#include "core/bits/inlining.h"
#include "core/elite/draw/internal.h"

typedef struct line_slope {
    uint8_t gradient; /* the minor axis over the major axis, in 256ths */
    bool steep;
    bool negative; /* x and y change in opposite directions */
} line_slope;

static uint16_t abs16(uint16_t value) {
    return is_negative16(value) ? (uint16_t)(0 - value) : value;
}

static line_slope compute_slope(elite_drawing *drawing, elite_point start, elite_point end) {
    uint16_t dx = (uint16_t)(end.x - start.x), dy = (uint16_t)(end.y - start.y);
    unsigned width = abs16(dx), height = abs16(dy);
    while ((width | height) > 0xff) {
        width >>= 1;
        height >>= 1;
    }
    bool steep = width < height;
    drawing->divisor = (uint8_t)(steep ? height : width);
    return (line_slope){bwi_elite_compute_ratio(drawing->version, (uint8_t)(steep ? width : height),
                                                drawing->divisor),
                        steep, is_negative16(dx ^ dy)};
}

/* LL122. Each partial product is rounded down separately. */
static uint16_t multiply_by_gradient(unsigned distance, unsigned gradient) {
    unsigned product = 0;
    for (unsigned bit = 0; bit < 8; bit++)
        product += gradient >> bit & 1 ? distance >> (8 - bit) : 0;
    return (uint16_t)product;
}

/* LL121. When the remainder exceeds eight bits, its borrow is subtracted from the dividend. */
static uint16_t divide_by_gradient(unsigned distance, unsigned gradient) {
    uint8_t remainder = get_high_byte(distance), dividend_low = get_low_byte(distance);
    unsigned quotient = 0;
    for (int bit = 0; bit < 16; bit++) {
        carry_result low = rotate_left(dividend_low, false),
                     high = rotate_left(remainder, low.carry);
        bool quotient_bit = high.carry || high.value >= gradient;
        dividend_low = (uint8_t)(low.value - (quotient_bit && high.value < gradient));
        remainder = (uint8_t)(high.value - (quotient_bit ? gradient : 0));
        quotient = quotient << 1 | quotient_bit;
    }
    return (uint16_t)quotient;
}

/* LL120 and LL123: the change in one coordinate when `excess` is removed from the other. */
static uint16_t compute_clip_offset(elite_drawing *drawing, line_slope slope, uint16_t excess,
                                    bool should_multiply) {
    uint16_t magnitude = should_multiply ? multiply_by_gradient(abs16(excess), slope.gradient)
                                         : divide_by_gradient(abs16(excess), slope.gradient);
    drawing->divisor = should_multiply ? 0 : slope.gradient;
    return is_negative16(excess) == slope.negative ? (uint16_t)(0 - magnitude) : magnitude;
}

/* LL118. It clips x first, so clipping y can move x off the screen again. */
static elite_point clip_endpoint(elite_drawing *drawing, line_slope slope, elite_point point) {
    if (point.x >= BW_ELITE_VIEW_WIDTH) {
        bool left = is_negative16(point.x);
        uint16_t excess = left ? point.x : (uint16_t)(point.x - BW_ELITE_VIEW_WIDTH);
        point.y = (uint16_t)(point.y + compute_clip_offset(drawing, slope, excess, !slope.steep));
        point.x = left ? 0 : BW_ELITE_VIEW_WIDTH - 1;
    }
    unsigned height = drawing->style->height;
    if (point.y >= height) {
        bool above = is_negative16(point.y);
        uint16_t excess = above ? point.y : (uint16_t)(point.y - height);
        point.x = (uint16_t)(point.x + compute_clip_offset(drawing, slope, excess, slope.steep));
        point.y = (uint16_t)(above ? 0 : height - 1);
    }
    return point;
}

static bool are_both_outside(uint16_t a, uint16_t b, unsigned limit) {
    return is_negative16(a & b) || !is_negative16((uint16_t)((a - limit) | (b - limit)));
}

static void encode_line(uint8_t line[LINE_BYTES], elite_point start, elite_point end) {
    line[X1] = get_low_byte(start.x);
    line[Y1] = get_low_byte(start.y);
    line[X2] = get_low_byte(end.x);
    line[Y2] = get_low_byte(end.y);
}

/* Clips a line that has an endpoint off the screen. Returns false if none of it is visible. */
OUT_OF_LINE static bool clip_endpoints(elite_drawing *drawing, elite_point *start,
                                       elite_point *end) {
    const elite_style *style = drawing->style;
    bool start_visible = elite_is_on_screen(style, *start),
         end_visible = elite_is_on_screen(style, *end);
    if (!start_visible && !end_visible &&
        (are_both_outside(start->x, end->x, BW_ELITE_VIEW_WIDTH) ||
         are_both_outside(start->y, end->y, style->height)))
        return false;
    line_slope slope = compute_slope(drawing, *start, *end);
    if (!start_visible)
        *start = clip_endpoint(drawing, slope, *start);
    if (end_visible)
        return true;
    if (!elite_is_on_screen(style, *start))
        return false;
    elite_point clipped_end = clip_endpoint(drawing, slope, *end);
    /* In the other versions, an endpoint that is still off the side wraps round. */
    if (style->is_nes && !elite_is_on_screen(style, clipped_end))
        return false;
    *end = *start;
    *start = clipped_end;
    drawing->swap_count--;
    return true;
}

bool bwi_elite_clip_line(elite_drawing *drawing, elite_point start, elite_point end,
                         uint8_t line[LINE_BYTES]) {
    const elite_style *style = drawing->style;
    if (!(elite_is_on_screen(style, start) && elite_is_on_screen(style, end)) &&
        !clip_endpoints(drawing, &start, &end))
        return false;
    /* The second processor restores the line's direction, using a count that edges never reset. */
    if (style->sends_lines && drawing->swap_count)
        encode_line(line, end, start);
    else
        encode_line(line, start, end);
    return true;
}
