#include "render/canvas.h"

#include "core/bits/bits.h"
#include "util/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const uint8_t bwi_canvas_palette[COLOUR_COUNT][3] = {
    [RED] = {255, 0, 0},           [GREEN] = {0, 255, 0},           [YELLOW] = {255, 255, 0},
    [BLUE] = {0, 0, 255},          [MAGENTA] = {255, 0, 255},       [CYAN] = {0, 255, 255},
    [WHITE] = {255, 255, 255},     [DIM + RED] = {104, 16, 16},     [DIM + GREEN] = {8, 92, 24},
    [DIM + YELLOW] = {104, 96, 8}, [DIM + BLUE] = {8, 16, 120},     [DIM + MAGENTA] = {96, 16, 104},
    [DIM + CYAN] = {8, 92, 104},   [DIM + WHITE] = {100, 100, 104}, [ORANGE] = {255, 150, 40},
    [PINK] = {255, 120, 170},      [SKY] = {110, 190, 255},         [LIME] = {170, 255, 90},
    [VIOLET] = {185, 140, 255},    [GOLD] = {255, 215, 90},         [LIGHT_GREY] = {195, 200, 210},
    [GREY] = {125, 130, 142},      [DARK_GREY] = {58, 62, 72},      [PANEL] = {18, 20, 28},
};

canvas bwi_canvas_new(int width, int height) {
    return (canvas){width, height, bwi_calloc_or_exit((size_t)width * (size_t)height)};
}

void bwi_canvas_free(canvas *target) {
    free(target->pixels);
    *target = (canvas){0};
}

void bwi_canvas_clear(canvas *target, int colour_index) {
    memset(target->pixels, colour_index, (size_t)target->width * (size_t)target->height);
}

void bwi_canvas_fill_rectangle(canvas *target, int x, int y, int width, int height,
                               int colour_index) {
    int left = x < 0 ? 0 : x, right = x + width > target->width ? target->width : x + width;
    int top = y < 0 ? 0 : y, bottom = y + height > target->height ? target->height : y + height;
    if (left >= right || top >= bottom)
        return;
    long stride = target->width;
    uint8_t *start = target->pixels + top * stride + left;
    for (long row = 0; row < bottom - top; row++) {
        if (right - left == 1)
            start[row * stride] = (uint8_t)colour_index;
        else
            memset(start + row * stride, colour_index, (size_t)(right - left));
    }
}

void bwi_canvas_paste_image(canvas *target, int x, int y, const canvas *source) {
    int left = max_int(x, 0), right = min_int(x + source->width, target->width);
    int bottom = min_int(y + source->height, target->height);
    for (int row = max_int(y, 0); row < bottom && left < right; row++)
        memcpy(target->pixels + (long)row * target->width + left,
               source->pixels + (long)(row - y) * source->width + (left - x),
               (size_t)(right - left));
}

void bwi_canvas_draw_box(canvas *target, int x, int y, int width, int height, int colour_index) {
    bwi_canvas_fill_rectangle(target, x, y, width, 1, colour_index);
    bwi_canvas_fill_rectangle(target, x, y + height - 1, width, 1, colour_index);
    bwi_canvas_fill_rectangle(target, x, y, 1, height, colour_index);
    bwi_canvas_fill_rectangle(target, x + width - 1, y, 1, height, colour_index);
}

/* Narrows the steps from `first` to `last` to those at which one coordinate is within `limit`. */
static void clip_steps(double start, double stride, int limit, double *first, double *last) {
    if (stride == 0) {
        if (start < 0 || start >= limit)
            *last = -1;
        return;
    }
    double entry_step = (-1 - start) / stride, exit_step = (limit - start) / stride;
    *first = fmax(*first, fmin(entry_step, exit_step));
    *last = fmin(*last, fmax(entry_step, exit_step));
}

/* As floor(value + 0.5), which is a slow library call on some processors. */
static int round_half_up(double value) {
    int truncated = (int)(value + 0.5);
    return truncated - (truncated > value + 0.5);
}

static bool is_inside(const canvas *target, int x, int y) {
    return (unsigned)x < (unsigned)target->width && (unsigned)y < (unsigned)target->height;
}

void bwi_canvas_draw_line(canvas *target, int x1, int y1, int x2, int y2, int colour_index) {
    bool needs_clipping = !is_inside(target, x1, y1) || !is_inside(target, x2, y2);
    if (y1 == y2 && !needs_clipping) {
        bwi_canvas_fill_rectangle(target, min_int(x1, x2), y1, abs(x2 - x1) + 1, 1, colour_index);
        return;
    }
    double dx = (double)x2 - x1, dy = (double)y2 - y1;
    double steps = fmax(fabs(dx), fabs(dy)), first = 0, last = steps;
    dx = steps ? dx / steps : 0;
    dy = steps ? dy / steps : 0;
    if (needs_clipping) {
        clip_steps(x1, dx, target->width, &first, &last);
        clip_steps(y1, dy, target->height, &first, &last);
    }
    if (first > last)
        return;
    canvas local_target = *target; /* a write to a pixel could otherwise alias it */
    for (int step = (int)first; step <= (int)last; step++)
        canvas_set_pixel(&local_target, round_half_up(x1 + dx * step),
                         round_half_up(y1 + dy * step), colour_index);
}

void bwi_canvas_draw_arrow(canvas *target, int x1, int y1, int x2, int y2, int colour_index) {
    bwi_canvas_draw_line(target, x1, y1, x2, y2, colour_index);
    double length = hypot(x2 - x1, y2 - y1);
    if (length < 3)
        return;
    double head_length = fmin(7, length / 2);
    double back_x = (x1 - x2) * head_length / length, back_y = (y1 - y2) * head_length / length;
    for (int side = -1; side <= 1; side += 2)
        bwi_canvas_draw_line(target, x2, y2, x2 + (int)lround(back_x + side * back_y / 2),
                             y2 + (int)lround(back_y - side * back_x / 2), colour_index);
}
