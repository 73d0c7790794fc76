/* Declarations shared by the files of this directory. A line is four bytes: x1, y1, x2, y2. */
#ifndef BEEBWORLD_CORE_ELITE_DRAW_INTERNAL_H
#define BEEBWORLD_CORE_ELITE_DRAW_INTERNAL_H

#include "core/bits/divide.h"
#include "core/elite/draw/draw.h"

enum { X1, Y1, X2, Y2, LINE_BYTES };
enum { CENTRE_X = BW_ELITE_VIEW_WIDTH / 2, MAX_DETAIL = 31, LASER_MARKER = 0xff };

static inline bool is_negative16(uint16_t value) {
    return value >= SIGN16;
}

static inline bool elite_is_on_screen(const elite_style *style, elite_point point) {
    return point.x < BW_ELITE_VIEW_WIDTH && point.y < style->height;
}

/* bwi_elite_compute_ratio, inlined for the versions that divide directly. */
static inline uint8_t compute_ratio_inline(const elite_version *version, uint8_t a, uint8_t b) {
    if (a < b && version->multiplier == ELITE_SHIFT_AND_ADD)
        return (uint8_t)divide_unsigned(256U * a, b);
    return bwi_elite_compute_ratio(version, a, b);
}

/* strokes.c */
void bwi_elite_emit_line(elite_drawing *drawing, const uint8_t line[LINE_BYTES]);
/* `x1` and `x2` may be in either order. */
void bwi_elite_emit_span(elite_drawing *drawing, unsigned row, uint8_t x1, uint8_t x2);
void bwi_elite_emit_lines(elite_drawing *drawing, const uint8_t *lines, unsigned count);

/* clip.c. LL147: returns false if none of the line is visible. It may reverse the line, which it
 * counts in drawing->swap_count. */
bool bwi_elite_clip_line(elite_drawing *drawing, elite_point start, elite_point end,
                         uint8_t line[LINE_BYTES]);

/* perspective.c */

/* DVID3B2: 256 * value / distance to about seven bits. All three are sign-magnitude. */
uint32_t bwi_elite_divide_by_distance(elite_drawing *drawing, uint32_t value, uint32_t distance);

typedef enum elite_projection {
    ELITE_PROJECTED,
    ELITE_OFF_TO_THE_SIDE, /* 1,024 pixels or more from the centre */
    ELITE_FAR_OFF          /* 65,536 or more */
} elite_projection;

/* PROJ. bwi_elite_get_centre then returns the coordinates that it computed, and stale ones
 * otherwise.
 */
elite_projection bwi_elite_project_centre(elite_drawing *drawing, const bw_elite_ship *ship);
elite_point bwi_elite_get_centre(const elite_drawing *drawing);
void bwi_elite_set_centre(elite_drawing *drawing, elite_point centre);

/* hull.c: computes face visibility and projects the vertices. `detail` is z / 128, up to 31. */
void bwi_elite_project_hull(elite_drawing *drawing, const bw_elite_ship *ship,
                            const bw_elite_model *model, unsigned detail);

/* planet.c and sun.c */
typedef struct elite_screen_circle {
    elite_point centre;
    uint8_t radius;
    bool is_oversized; /* its true radius is over 255 */
} elite_screen_circle;

/* 128 / pi * atan(i / 32), rounded to nearest. */
extern const uint8_t bwi_elite_arctangents[32];

/* Fills in `disc`. Returns false if `body` is behind, too near, too far or far off to the side. */
bool bwi_elite_project_disc(elite_drawing *drawing, const bw_elite_ship *body,
                            elite_screen_circle *disc);
/* CHKON: whether the bounding square of `disc` intersects the view. */
bool bwi_elite_is_disc_visible(const elite_style *style, const elite_screen_circle *disc);
void bwi_elite_draw_planet(elite_drawing *drawing, unsigned type, const bw_elite_ship *planet);
void bwi_elite_draw_sun(elite_drawing *drawing, const bw_elite_ship *sun);

#endif
