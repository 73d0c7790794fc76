/* Pictures of a world, with overlays, in the caller's pixels. Drawing never changes a world, and
 * later releases may draw it differently. Part of the kit, which kit.h introduces.
 *
 *     bw_view view = bw_default_view();
 *     bw_painter_frame(painter, world, &view);
 *     bw_picture picture = {view.width, view.height, malloc(view.width * view.height)};
 *     bw_painter_draw(painter, world, &view, &picture);
 */
#ifndef BEEBWORLD_PICTURE_H
#define BEEBWORLD_PICTURE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Square pixels of one byte each, in rows from the top with no padding. Values 0 to 7 are the
 * BBC Micro's colours; bw_picture_rgba converts any value. */
typedef struct bw_picture {
    int width, height;
    uint8_t *pixels;
} bw_picture;

/* Writes red, green, blue and 255 to `rgba` for each pixel of `picture`. */
BW_API void bw_picture_rgba(const bw_picture *picture, uint8_t *rgba);
/* The same without the 255; and as one byte of luminance, by ITU-R BT.601. */
BW_API void bw_picture_to_rgb(const bw_picture *picture, uint8_t *rgb);
BW_API void bw_picture_to_grey(const bw_picture *picture, uint8_t *grey);
/* Returns `picture` as the bytes of a PNG file and sets `size`; or NULL if it has no pixels.
 * Free the bytes with bw_free. */
BW_API void *bw_picture_png(const bw_picture *picture, size_t *size);

typedef enum bw_sight {
    /* The player's screen, at the largest scale that fits: Exile's screen, or Elite's view with
     * its dust, explosions, messages and dials. Exile's physics world has no screen, and shows
     * the map. */
    BW_SIGHT_SCREEN,
    /* Exile's caves from the side, or Elite's bubble from above, at any scale. */
    BW_SIGHT_MAP
} bw_sight;

/* Elite has only trails, names and velocity, and its screen only names. */
enum bw_overlay {
    BW_SHOW_GRID = 1 << 0,
    BW_SHOW_OBSTRUCTION = 1 << 1,
    BW_SHOW_BOXES = 1 << 2,
    BW_SHOW_EDGES = 1 << 3, /* this and the depth in water need BW_KEEP_FINDINGS */
    BW_SHOW_VELOCITY = 1 << 4,
    BW_SHOW_WIND = 1 << 5,
    BW_SHOW_WATER = 1 << 6,
    BW_SHOW_TRAILS = 1 << 7,
    BW_SHOW_NAMES = 1 << 8,
    BW_SHOW_DIM = 1 << 9, /* dims the scenery */
    /* These reveal the level that level.h describes. */
    BW_SHOW_DOORS = 1 << 10,
    BW_SHOW_SWITCHES = 1 << 11, /* and tripwires */
    BW_SHOW_WIRING = 1 << 12,
    BW_SHOW_TRANSPORTERS = 1 << 13, /* and their destinations */
    BW_SHOW_NESTS = 1 << 14,        /* and hives */
    BW_SHOW_TURRETS = 1 << 15,
    BW_SHOW_ITEMS = 1 << 16,
    BW_SHOW_LEGEND = 1 << 17, /* of those overlays, if it fits; it also marks the player */
    BW_SHOW_LEVEL = 2 * BW_SHOW_LEGEND - BW_SHOW_DOORS /* all of them */
};

/* Returns the name of the overlay 1 << `bit`, such as "grid"; or NULL if there is none. */
BW_API const char *bw_overlay_name(unsigned bit);

enum { BW_PICTURE_LIMIT = 8192 }; /* the maximum width and height */

/* Map coordinates are in tiles, and increase to the right and downwards. Exile's tile is 256
 * fractions. Elite's is 256 units, with the player at 0, 0 and facing up. */
typedef struct bw_view {
    int sight;
    unsigned overlays;
    int selected;      /* a slot to mark, or BW_NO_SLOT */
    int follow;        /* a slot to keep near the centre, or BW_NO_SLOT */
    int text_scale;    /* 1 to 4 */
    int width, height; /* 0 for automatic */
    double x, y;       /* the centre of the map; NAN for automatic */
    double zoom;       /* pixels per tile, up to BW_PICTURE_LIMIT; 0 for automatic */
} bw_view;

/* Returns a view of the screen with no overlays, and everything else automatic. */
BW_API bw_view bw_default_view(void);

/* Holds trails and a cache of rendered tiles between pictures. It can draw any world. */
typedef struct bw_painter bw_painter;

/* Trails show the last `trail_ticks` ticks, up to 2048; or the whole run if that is 0. */
BW_API bw_painter *bw_painter_new(unsigned trail_ticks);
BW_API void bw_painter_free(bw_painter *renderer);

/* Adds the positions in `world` to the trails. Call it after each tick. A NULL `world` clears
 * them. */
BW_API void bw_painter_track(bw_painter *renderer, const bw_world *world);

/* Resolves the automatic members of `view` so that the objects and their trails fit, and moves
 * it to follow its slot. Clamps values that are out of range, selects the map if `world` has no
 * screen, and clears overlays that do not apply. For Exile's screen, sets the centre and zoom to
 * those of the screen. `painter` may be NULL, for no trails. */
BW_API void bw_painter_frame(const bw_painter *renderer, const bw_world *world, bw_view *view);

/* Frames a copy of `view` at the size of `picture`, and writes every pixel. */
BW_API void bw_painter_draw(bw_painter *renderer, const bw_world *world, const bw_view *view,
                            bw_picture *picture);

/* Returns the slot that is drawn at or near pixel (`x`, `y`) of the framed `view`, or
 * BW_NO_SLOT. */
BW_API int bw_world_slot_at(const bw_world *world, const bw_view *view, int x, int y);
/* Sets `x` and `y` to the map coordinates of the centre of the object in `slot`. Returns false
 * if the slot is empty. */
BW_API bool bw_world_locate(const bw_world *world, int slot, double *x, double *y);

#ifdef __cplusplus
}
#endif

#endif
