/* Elite's space view, dashboard and map. Drawing never changes a world. */
#ifndef BEEBWORLD_RENDER_ELITE_DRAWING_H
#define BEEBWORLD_RENDER_ELITE_DRAWING_H

#include "beebworld/elite_draw.h"
#include "beebworld/elite_game.h"
#include "render/map.h"

/* In the game's pixels, each of which is enlarged by the largest integer scale that fits the
 * canvas. */
enum { ELITE_PICTURE_WIDTH = 256, ELITE_PICTURE_HEIGHT = 248 };

/* The last dashboard's scanner and compass without their blips, which are slow to draw. */
typedef struct elite_dashboard_cache {
    canvas background; /* empty at first */
    unsigned view;
    bool has_compass;
} elite_dashboard_cache;

typedef struct elite_picture {
    const bw_elite_bubble *bubble;
    const bw_elite_game *game;    /* the game that contains the bubble, or NULL */
    const bw_elite_data *data;    /* may be NULL */
    int selected;                 /* a slot, or BW_NO_SLOT */
    bool shows_labels;            /* each slot's number and type name */
    elite_dashboard_cache *cache; /* may be NULL */
    int min_text_scale; /* of labels and messages, for a picture that is displayed reduced */
} elite_picture;

void bwi_elite_draw_picture(canvas *target, const elite_picture *picture);

/* Returns the slot at pixel (x, y) of the view or the scanner, or BW_NO_SLOT. */
int bwi_elite_find_slot_at_pixel(const elite_picture *picture, int scale, int x, int y);

void bwi_elite_draw_chart(canvas *target, const map_view *view, const bw_elite_bubble *bubble);
canvas_area bwi_elite_get_chart_area(const map_view *view, int slot);

/* The rest is internal to this directory. */

typedef struct elite_render_context {
    canvas *target;
    int scale, text_scale;
} elite_render_context;

/* Fills a rectangle given in the game's pixels. */
static inline void elite_fill_rectangle(const elite_render_context *render_context, int x, int y,
                                        int width, int height, int colour_index) {
    int scale = render_context->scale;
    bwi_canvas_fill_rectangle(render_context->target, x * scale, y * scale, width * scale,
                              height * scale, colour_index);
}

/* Draws a thin line, or its glow, between two of the game's pixels. `colour_index` is 0 to 7. */
void bwi_elite_draw_line(const elite_render_context *render_context, int x1, int y1, int x2, int y2,
                         int colour_index, bool is_glow);

/* Draws `string` centred on `x`, with its top at `y`. */
void bwi_elite_draw_caption(const elite_render_context *render_context, int x, int y,
                            int colour_index, const char *string);

void bwi_elite_draw_dashboard(const elite_render_context *render_context,
                              const elite_picture *picture);
/* Computes the blip of `slot`, translated to the scanner's position. Returns false if it has
 * none. */
bool bwi_elite_get_scanner_blip(const bw_elite_bubble *bubble, int slot, bw_elite_blip *blip);

/* Draws stardust, explosions, lasers, the sights and the energy bomb. */
void bwi_elite_draw_flight_effects(const elite_render_context *render_context,
                                   const elite_picture *picture);

#endif
