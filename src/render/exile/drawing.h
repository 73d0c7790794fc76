/* Exile's world at any scale, with overlays. Drawing never changes a world. A tile is 16 by 32 of
 * the BBC's wide pixels, so it is square on the canvas. */
#ifndef BEEBWORLD_RENDER_EXILE_DRAWING_H
#define BEEBWORLD_RENDER_EXILE_DRAWING_H

#include "beebworld/exile_game.h"
#include "render/labels.h"
#include "render/map.h"

/* A cache of rendered tiles, for one level. Free it with bwi_exile_atlas_free. */
typedef struct exile_atlas exile_atlas;

exile_atlas *bwi_exile_atlas_new(void);
void bwi_exile_atlas_free(void *atlas);

typedef struct exile_picture {
    const map_view *view;
    const bw_exile_world *world;
    const bw_exile_game *game; /* the game that contains `world`, or NULL */
    const bw_exile_data *data;
    const bw_world *source; /* that holds all three */
    const char *const *type_names;
} exile_picture;

canvas_area bwi_exile_get_object_area(const exile_picture *picture, int slot);

void bwi_exile_draw_map(canvas *target, const exile_picture *picture, exile_atlas *atlas);

/* The rest is internal to this directory. */
void bwi_exile_draw_terrain(canvas *target, const exile_picture *picture, exile_atlas *atlas);
void bwi_exile_draw_overlays(canvas *target, const exile_picture *picture);
/* Adds its labels to `label_set`, which the caller draws. */
void bwi_exile_draw_level_overlays(canvas *target, const exile_picture *picture,
                                   label_layout *label_set);

#endif
