/* Drawing primitives on an image of square pixels, each a palette index. */
#ifndef BEEBWORLD_RENDER_CANVAS_H
#define BEEBWORLD_RENDER_CANVAS_H

#include "beebworld/picture.h"

#define FULL_TURN 6.283185307179586 /* in radians */

typedef enum colour {
    /* The BBC Micro's eight colours, with its numbering. */
    BLACK,
    RED,
    GREEN,
    YELLOW,
    BLUE,
    MAGENTA,
    CYAN,
    WHITE,
    DIM = 8, /* DIM + c is c at less than half brightness */
    /* For overlays and labels. */
    ORANGE = 16,
    PINK,
    SKY,
    LIME,
    VIOLET,
    GOLD,
    LIGHT_GREY,
    GREY,
    DARK_GREY,
    PANEL,
    COLOUR_COUNT = 32
} colour;

extern const uint8_t bwi_canvas_palette[COLOUR_COUNT][3];

typedef bw_picture canvas;

typedef struct canvas_area {
    int x, y, width, height;
} canvas_area;

static inline bool has_overlap(canvas_area a, canvas_area b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

enum { CANVAS_GLYPH_WIDTH = 6, CANVAS_GLYPH_HEIGHT = 9 }; /* spacing included */

canvas bwi_canvas_new(int width, int height); /* black */
void bwi_canvas_free(canvas *target);

/* All drawing is clipped to the canvas. */
static inline void canvas_set_pixel(canvas *target, int x, int y, int colour_index) {
    if ((unsigned)x < (unsigned)target->width && (unsigned)y < (unsigned)target->height)
        target->pixels[(long)y * target->width + x] = (uint8_t)colour_index;
}

void bwi_canvas_clear(canvas *target, int colour_index);
void bwi_canvas_fill_rectangle(canvas *target, int x, int y, int width, int height,
                               int colour_index);
void bwi_canvas_paste_image(canvas *target, int x, int y, const canvas *source);
void bwi_canvas_draw_box(canvas *target, int x, int y, int width, int height, int colour_index);
void bwi_canvas_draw_line(canvas *target, int x1, int y1, int x2, int y2, int colour_index);
void bwi_canvas_draw_arrow(canvas *target, int x1, int y1, int x2, int y2, int colour_index);

/* Draws ASCII `string` with its top left corner at (x, y), enlarged by `scale`. */
void bwi_canvas_draw_text(canvas *target, int x, int y, int scale, int colour_index,
                          const char *string);
/* As bwi_canvas_draw_text, on a dark background. */
void bwi_canvas_draw_label(canvas *target, int x, int y, int scale, int colour_index,
                           const char *string);

#endif
