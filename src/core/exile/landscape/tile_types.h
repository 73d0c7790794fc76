/* A tile's collision shape. It has eight vertical sections of two pixels, and in each a single
 * boundary divides open space from solid ground. */
#ifndef BEEBWORLD_CORE_EXILE_LANDSCAPE_TILE_TYPES_H
#define BEEBWORLD_CORE_EXILE_LANDSCAPE_TILE_TYPES_H

#include "beebworld/exile.h"

enum { EXILE_SECTIONS = 8, EXILE_SECTION_WIDTH = 32, EXILE_PROFILES = 10 };

typedef struct exile_tile_type {
    uint8_t profile;
    bool solid_above;    /* when the tile is not flipped vertically */
    uint8_t y_offset[2]; /* added to the profile: upright, and flipped */
    uint8_t sprite, top; /* for drawing: `top` is the sprite's y fraction when upright */
} exile_tile_type;

extern const exile_tile_type bwi_exile_tile_types[BW_EXILE_TILE_TYPES];
/* Boundaries from left to right: upright, and flipped. */
extern const uint8_t bwi_exile_profiles[EXILE_PROFILES][2][EXILE_SECTIONS];

/* A tile type with its flips applied. */
typedef struct exile_tile_shape {
    const uint8_t *profile;
    uint8_t mirror_mask; /* 7 to read the profile backwards, or 0 */
    uint8_t y_offset;
    bool solid_above;
} exile_tile_shape;

/* Original: obstruction lookup (&2486). */
static inline exile_tile_shape exile_get_tile_shape(uint8_t tile) {
    const exile_tile_type *type = &bwi_exile_tile_types[tile & BW_EXILE_TILE_TYPE_BITS];
    bool flipped = (tile & BW_EXILE_FLIP_Y) != 0;
    return (exile_tile_shape){bwi_exile_profiles[type->profile][flipped],
                              tile & BW_EXILE_FLIP_X ? EXILE_SECTIONS - 1 : 0,
                              type->y_offset[flipped], type->solid_above != flipped};
}

/* Returns the y fraction of `shape`'s boundary in `section`. */
static inline uint8_t exile_get_boundary(const exile_tile_shape *shape, unsigned section) {
    unsigned y = shape->profile[section ^ shape->mirror_mask] + shape->y_offset;
    return y > UINT8_MAX ? UINT8_MAX : (uint8_t)y;
}

/* Returns the y fraction of the centre of `y`'s row of pixels, where edges are tested. */
static inline uint8_t exile_get_pixel_centre_y(uint16_t y) {
    return (uint8_t)((y & ~(BW_EXILE_PIXEL_HEIGHT - 1)) | BW_EXILE_PIXEL_HEIGHT / 2);
}

static inline bool exile_shape_is_solid(const exile_tile_shape *shape, unsigned section,
                                        uint8_t y) {
    return (y <= exile_get_boundary(shape, section)) == shape->solid_above;
}

#endif
