/* Drawing one slot at a time, as the flight loop does:
 *
 *     elite_drawing drawing;
 *     bwi_elite_begin_drawing(&drawing, bubble, data, NULL);
 *     bwi_elite_transform_to_view(&copy, bubble->player.view);
 *     bwi_elite_draw_ship(&drawing, slot, &copy);
 *
 * Besides the heaps, this changes what the original's drawing changes: the bubble's three
 * scratch bytes, its random state (the sun's fringe), and its station_heap (the sun's rows). */
#ifndef BEEBWORLD_CORE_ELITE_DRAW_DRAW_H
#define BEEBWORLD_CORE_ELITE_DRAW_DRAW_H

#include "beebworld/elite_draw.h"
#include "core/elite/bubble/arithmetic.h"
#include "core/elite/draw/style.h"

/* A position on or off the screen, in two's complement. */
typedef struct elite_point {
    uint16_t x, y;
} elite_point;

enum { ELITE_OUTLINE_POINTS = 128 };

typedef struct elite_drawing {
    bw_elite_bubble *bubble;
    const bw_elite_data *data;         /* may be NULL */
    const bw_elite_pen *line_callback; /* may be NULL */
    const bw_observer *observer;       /* may be NULL */
    const elite_version *version;
    const elite_style *style;
    uint8_t slot, colour_pattern;

    /* Q: the last divisor or multiplier. It is unchanged if there was none. */
    uint8_t divisor;
    /* The NES seeds the sun's fringe with its count of video frames. */
    uint8_t frame;
    /* SWAP: how many lines the clipper has reversed since this was last cleared. */
    uint8_t swap_count;
    /* XX2: not 0 for a visible face. The projected centre (K3, K4) aliases its first two and
     * last two bytes, so a dot that is too far off to project is drawn at the position in those
     * bytes. */
    uint8_t faces[16];
    /* XX3: each vertex's screen position. A hidden vertex retains an earlier ship's value, and a
     * few of the original's blueprints have visible edges between hidden vertices. */
    elite_point points[BW_ELITE_MAX_VERTICES];

    /* The state for erasing the bodies. Only the strokes depend on it. */
    uint16_t sun_x;
    uint8_t outline_count;
    uint8_t outline[ELITE_OUTLINE_POINTS][2];
} elite_drawing;

/* Initialises `drawing`. `data` and `pen` may be NULL. */
void bwi_elite_begin_drawing(elite_drawing *drawing, bw_elite_bubble *bubble,
                             const bw_elite_data *data, const bw_elite_pen *line_callback);

/* Returns the wireframe of `type` from `data`, or else the built-in one. */
const bw_elite_model *bwi_elite_get_model(const bw_elite_bubble *bubble, const bw_elite_data *data,
                                          unsigned type);

/* PLUT: transforms the axes of `ship` so that `view` looks along +z. */
void bwi_elite_transform_to_view(bw_elite_ship *ship, unsigned view);

/* In the following functions, `ship` is the working copy of `slot`, transformed to the view. */

/* LL9 for a ship that is neither killed nor exploding. */
void bwi_elite_draw_ship(elite_drawing *drawing, unsigned slot, bw_elite_ship *ship);
/* EE51: erases the ship if it is drawn. Returns the carry afterwards, given `carry` before. */
bool bwi_elite_erase_ship(elite_drawing *drawing, unsigned slot, bw_elite_ship *ship, bool carry);
/* LL9 for an exploding ship, as far as DOEXP: sets BW_ELITE_DRAWN and projects every vertex into
 * `points` if it is in view, and otherwise clears that flag. */
void bwi_elite_project_explosion(elite_drawing *drawing, unsigned slot, bw_elite_ship *ship);

/* PLANET: erases and draws the planet or the sun. */
void bwi_elite_draw_body(elite_drawing *drawing, unsigned slot, const bw_elite_ship *ship);
/* FLFLLS: resets the sun's rows after the screen has been cleared. */
void bwi_elite_reset_sun_rows(bw_elite_bubble *bubble);

/* Emits the lines in the heap of `slot`, if the ship is drawn, and changes no state. */
void bwi_elite_emit_stored_lines(elite_drawing *drawing, unsigned slot);
/* bw_elite_look, except that ships drawn by the last tick use their stored lines, including
 * lasers. */
void bwi_elite_render_last_tick(const bw_elite_bubble *bubble, const bw_elite_data *data,
                                const bw_elite_pen *line_callback);

/* Returns the value that LOIN leaves in `divisor` after plotting `line` (x1, y1, x2, y2). */
uint8_t bwi_elite_get_line_divisor(const elite_version *version, const uint8_t line[4]);

/* Returns a description of the first error in `model`, or NULL if it is valid. */
const char *bwi_elite_find_model_error(const bw_elite_model *model);

#endif
