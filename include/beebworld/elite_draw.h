/* Drawing Elite's bubble, with the same lines and pixels as each version.
 *
 *     static bw_elite_screen screen;
 *     bw_elite_pen pen = bw_elite_screen_pen(&screen);
 *     bw_elite_look(&bubble, NULL, &pen);
 *
 * A pen is a line callback: supply your own to render the strokes in another way. */
#ifndef BEEBWORLD_ELITE_DRAW_H
#define BEEBWORLD_ELITE_DRAW_H

#include "elite.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BW_ELITE_VIEW_WIDTH = 256,
    BW_ELITE_VIEW_HEIGHT = 192,
    BW_ELITE_NES_VIEW_HEIGHT = 144,
    BW_ELITE_STAGE_DRAW = 64 /* values: bw_elite_shown, z / 128 up to 31, faces shown, lines */
};

typedef enum bw_elite_shown {
    BW_ELITE_OUT_OF_VIEW,
    BW_ELITE_AS_DOT,
    BW_ELITE_AS_WIREFRAME
} bw_elite_shown;

/* A line in the view, whose origin is at the top left. The original's clipping is inexact, and
 * occasionally wraps an endpoint to the opposite side. */
typedef struct bw_elite_stroke {
    uint8_t x1, y1, x2, y2;
    /* Two bits for each pixel, by its x modulo 4, lowest first. The Master and second processor
     * have 1 yellow, 2 red and 3 cyan; the other versions have only 1, white. */
    uint8_t ink;
    uint8_t slot;    /* of the ship or body */
    uint8_t version; /* selects the rules for endpoints and stepping */
    bool span;       /* a row of the sun, from x1 up to but not including x2 */
} bw_elite_stroke;

/* Wherever a function takes a pen, NULL or a zeroed one means that nothing is plotted. */
typedef struct bw_elite_pen {
    void (*stroke)(void *context, const bw_elite_stroke *stroke);
    void *context;
} bw_elite_pen;

/* Sends `pen` the planet, the sun and every ship that is not exploding, as for a blank screen. */
BW_API void bw_elite_look(const bw_elite_bubble *bubble, const bw_elite_data *data,
                          const bw_elite_pen *line_callback);

/* Draws the ships as the flight loop does: the lines in each heap are drawn again, which erases
 * them, and new lines replace them. Changes only the heaps and the flags BW_ELITE_DRAWN and
 * BW_ELITE_FIRING. Bodies, and ships that are killed or exploding, are skipped. */
BW_API void bw_elite_draw_ships(bw_elite_bubble *bubble, const bw_elite_data *data,
                                const bw_elite_pen *line_callback, const bw_observer *observer);

/* A pixel is 0 for black, or a colour as in `ink`. */
typedef struct bw_elite_screen {
    uint8_t pixels[BW_ELITE_VIEW_HEIGHT][BW_ELITE_VIEW_WIDTH];
} bw_elite_screen;

/* Plots `stroke` on `screen` by exclusive or, except that the NES's lines only set pixels. */
BW_API void bw_elite_plot(bw_elite_screen *screen, const bw_elite_stroke *stroke);
/* Returns a pen that calls bw_elite_plot on `screen`, or a zeroed one if `screen` is NULL. */
BW_API bw_elite_pen bw_elite_screen_pen(bw_elite_screen *screen);

/* A ship on the scanner, in the version's screen coordinates: its dot, and the row where its stick
 * meets the scanner's plane. */
typedef struct bw_elite_blip {
    uint8_t x, y, foot;
} bw_elite_blip;

/* Fills in `blip`. Returns false if `slot` is empty, holds a body, or is out of scanner range. */
BW_API bool bw_elite_scan(const bw_elite_bubble *bubble, int slot, bw_elite_blip *blip);

/* Returns BW_OK if every count and coordinate of `model` is in range, and every vertex and face
 * that it references exists. Pass the library only such models. */
BW_API bw_status bw_elite_check_model(const bw_elite_model *model);

#ifdef __cplusplus
}
#endif

#endif
