/* Line rasterisation (LOIN and HLOIN). A line advances one pixel at a time along its major axis,
 * left to right or bottom to top, and adds an 8-bit slope to an error that starts at a half. The
 * versions differ in which endpoint they omit, and in where an unintended carry is added to the
 * error. */
#include "core/elite/draw/internal.h"

enum {
    WIDTH = BW_ELITE_VIEW_WIDTH,
    PIXEL_COUNT = WIDTH * BW_ELITE_VIEW_HEIGHT,
    HALF = 128,
    CELL_SIZE = 8
};

/* The Electron's screen: the bytes in a row of cells, and those left of the view. */
enum { ELECTRON_ROW_BYTES = 320, ELECTRON_MARGIN = 32 };

/* Pixel indices are row-major. An index above the top row wraps round to a large number. */
typedef struct line_raster {
    unsigned start;
    unsigned major_step, minor_step; /* the index increments along the major and minor axes */
    unsigned slope, error;
    unsigned first, end; /* the range of steps that it plots */
    bool steep;
} line_raster;

static unsigned get_abs_difference(unsigned a, unsigned b) {
    return a > b ? a - b : b - a;
}

/* Selects which endpoints of `line` are plotted. */
static void select_endpoints(line_raster *line, unsigned plotter, bool reversed, unsigned length) {
    if (plotter == ELITE_PLOT_TILES) {
        line->end = length ? length + 1 : 0;
        return;
    }
    /* The colour plotter omits the second endpoint. The others do so only for shallow lines that
     * do not descend to the right, and otherwise omit the first. */
    bool omits_second = plotter == ELITE_PLOT_COLOUR || (!line->steep && line->minor_step != WIDTH);
    line->first = reversed == omits_second;
    line->end = line->first + length;
}

static inline line_raster prepare_line(const bw_elite_stroke *stroke, const elite_style *style) {
    unsigned width = get_abs_difference(stroke->x1, stroke->x2),
             height = get_abs_difference(stroke->y1, stroke->y2);
    line_raster line = {.steep = height >= width, .error = HALF};
    bool reversed = line.steep ? stroke->y1 < stroke->y2 : stroke->x1 > stroke->x2;
    unsigned x = reversed ? stroke->x2 : stroke->x1, end_x = reversed ? stroke->x1 : stroke->x2;
    unsigned y = reversed ? stroke->y2 : stroke->y1, end_y = reversed ? stroke->y1 : stroke->y2;
    unsigned major_length = line.steep ? height : width, minor_length = line.steep ? width : height;

    line.start = y * WIDTH + x;
    line.major_step = line.steep ? 0U - WIDTH : 1;
    line.minor_step = line.steep ? (end_x >= x ? 1 : 0U - 1) : (end_y > y ? WIDTH : 0U - WIDTH);
    line.slope = compute_ratio_inline(&bwi_elite_versions[stroke->version], (uint8_t)minor_length,
                                      (uint8_t)major_length);
    select_endpoints(&line, style->plotter, reversed, major_length);
    /* Each unrolled colour loop has one entry point at which the carry is set. */
    if (style->plotter == ELITE_PLOT_COLOUR)
        line.error += line.steep ? end_x >= x && y % CELL_SIZE == 0 : end_y >= y && x % 4 == 0;
    return line;
}

static inline uint8_t get_pixel_colour(unsigned colour_pattern, unsigned pixel_index) {
    return colour_pattern >> pixel_index % 4 * 2 & 3;
}

/* The fast path: one colour, and too far from the top and bottom to need a bounds check. */
static void plot_solid_line(uint8_t *pixels, line_raster line, uint8_t colour) {
    unsigned major_index = line.start + line.first * line.major_step;
    unsigned error = line.error + line.first * line.slope;
    for (unsigned remaining = line.end - line.first; remaining > 0; remaining--) {
        pixels[major_index + (error >> 8) * line.minor_step] ^= colour;
        major_index += line.major_step;
        error += line.slope;
    }
}

static bool is_inner_row(unsigned y) {
    return y - 1 < BW_ELITE_VIEW_HEIGHT - 2;
}

static bool is_solid_and_inside(const bw_elite_stroke *stroke) {
    return stroke->ink == get_pixel_colour(stroke->ink, 0) * ELITE_PATTERN_MONOCHROME &&
           is_inner_row(stroke->y1) && is_inner_row(stroke->y2);
}

static void plot_patterned_line(uint8_t *pixels, line_raster line, unsigned colour_pattern,
                                bool only_set) {
    const uint8_t colours[4] = {
        get_pixel_colour(colour_pattern, 0), get_pixel_colour(colour_pattern, 1),
        get_pixel_colour(colour_pattern, 2), get_pixel_colour(colour_pattern, 3)};
    unsigned major_index = line.start + line.first * line.major_step;
    unsigned error = line.error + line.first * line.slope;
    for (unsigned step = line.first; step < line.end; step++) {
        unsigned pixel_index = major_index + (error >> 8) * line.minor_step;
        if (pixel_index < PIXEL_COUNT)
            pixels[pixel_index] = (only_set ? 0 : pixels[pixel_index]) ^ colours[pixel_index % 4];
        major_index += line.major_step;
        error += line.slope;
    }
}

/* The Electron's rows are 320 bytes apart, with the view at offset 32. Its address additions set
 * the carry when a steep line enters a new row of cells, or a shallow one a new page of memory. */
static void plot_electron_line(uint8_t *pixels, line_raster line, unsigned colour_pattern) {
    unsigned pixel_index = line.start;
    for (unsigned step = 0; step < line.end; step++) {
        if (step >= line.first && pixel_index < PIXEL_COUNT)
            pixels[pixel_index] ^= get_pixel_colour(colour_pattern, pixel_index);
        unsigned row = pixel_index / WIDTH;
        pixel_index += line.major_step;
        bool carry = line.steep ? row % CELL_SIZE == 0
                                : get_low_byte(row / CELL_SIZE * ELECTRON_ROW_BYTES +
                                               ELECTRON_MARGIN + pixel_index) == 0;
        line.error += line.slope + carry;
        pixel_index += (line.error >> 8) * line.minor_step;
        line.error &= 0xff;
    }
}

static void plot_span(bw_elite_screen *screen, unsigned row, unsigned start, unsigned end,
                      unsigned colour_pattern) {
    for (unsigned x = start; x < end && row < BW_ELITE_VIEW_HEIGHT; x++)
        screen->pixels[row][x] ^= get_pixel_colour(colour_pattern, x);
}

void bw_elite_plot(bw_elite_screen *screen, const bw_elite_stroke *stroke) {
    if (stroke->version >= BW_ELITE_VERSIONS)
        return;
    const elite_style *style = &bwi_elite_styles[stroke->version];
    uint8_t *pixels = (uint8_t *)screen->pixels;
    bool rightwards = stroke->x1 < stroke->x2;
    if (stroke->span || (style->sends_lines && stroke->y1 == stroke->y2)) {
        plot_span(screen, stroke->y1, rightwards ? stroke->x1 : stroke->x2,
                  rightwards ? stroke->x2 : stroke->x1, stroke->ink);
        return;
    }
    line_raster line = prepare_line(stroke, style);
    if (style->plotter == ELITE_PLOT_ELECTRON)
        plot_electron_line(pixels, line, stroke->ink);
    else if (style->plotter != ELITE_PLOT_TILES && is_solid_and_inside(stroke))
        plot_solid_line(pixels, line, get_pixel_colour(stroke->ink, 0));
    else
        plot_patterned_line(pixels, line, stroke->ink, style->plotter == ELITE_PLOT_TILES);
}

static void plot_stroke(void *screen, const bw_elite_stroke *stroke) {
    bw_elite_plot(screen, stroke);
}

bw_elite_pen bw_elite_screen_pen(bw_elite_screen *screen) {
    return (bw_elite_pen){screen ? plot_stroke : nullptr, screen};
}
