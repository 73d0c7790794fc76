/* The parameters of object types and sprites. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_TYPES_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_TYPES_H

#include "beebworld/exile.h"
#include "core/exile/art/sprite_names.h"

/* Mask of an object's flags, or of a tile. */
enum { EXILE_FLIPS = BW_EXILE_FLIP_X | BW_EXILE_FLIP_Y };

/* The bits of `traits`. Physics reads the first two; the rest decide what happens to an object
 * that is far from the screen. */
enum {
    EXILE_WEIGHT = 0x07,
    EXILE_INTANGIBLE = 0x80,
    EXILE_FROM_NEST = 0x08,    /* returns to its nest */
    EXILE_HAS_SITE = 0x10,     /* returns to its site */
    EXILE_DESPAWNS_FAR = 0x20, /* has a greater despawn distance */
    EXILE_NEVER_STORED = 0x40  /* is not stored among the secondary objects */
};

typedef struct exile_type {
    uint8_t traits;
    uint8_t energy, sprite, palette; /* initial values */
    bool portable;
} exile_type;

/* Added to a size in bwi_exile_sprite_sizes if the sheet stores the sprite flipped on that axis.
 * Some routines do not mask it out. */
enum { EXILE_STORED_FLIPPED = 1 };

/* From the first pixel to the last, in fractions. */
typedef struct exile_size {
    uint8_t width, height;
} exile_size;

extern const exile_type bwi_exile_types[BW_EXILE_TYPES];
extern const exile_size bwi_exile_sprite_sizes[BW_EXILE_SPRITES];
extern const char *const bwi_exile_type_names[BW_EXILE_TYPES + 1]; /* each ends with NULL */
extern const char *const bwi_exile_tile_names[BW_EXILE_TILE_TYPES + 1];

/* Returns the caller's replacement for `type`, or NULL. */
static inline const bw_exile_type *exile_get_custom_type(const bw_exile_data *data, uint8_t type) {
    return type < BW_EXILE_TYPES && type < data->type_count && data->types[type].width
               ? &data->types[type]
               : nullptr;
}

/* An object's physical properties. */
typedef struct exile_body {
    uint8_t width, height; /* as in exile_size, without the flip bits */
    uint8_t weight;
    bool intangible;
} exile_body;

static inline exile_body exile_get_body(const bw_exile_data *data, const bw_exile_object *object) {
    const bw_exile_type *custom_type = exile_get_custom_type(data, object->type);
    if (custom_type)
        return (exile_body){(uint8_t)((custom_type->width - 1) * BW_EXILE_PIXEL_WIDTH),
                            (uint8_t)((custom_type->height - 1) * BW_EXILE_PIXEL_HEIGHT),
                            custom_type->weight, custom_type->intangible};
    exile_size size = bwi_exile_sprite_sizes[object->sprite];
    uint8_t traits = bwi_exile_types[object->type].traits;
    return (exile_body){size.width & ~EXILE_STORED_FLIPPED, size.height & ~EXILE_STORED_FLIPPED,
                        traits & EXILE_WEIGHT, (traits & EXILE_INTANGIBLE) != 0};
}

/* The full game's bits of an object's flags. */
enum {
    EXILE_UNDRAWN = 0x01, /* it has no sprite on the screen to erase */
    EXILE_NEW = 0x04,     /* it has not yet had a turn */
    EXILE_DAMAGED = 0x08, /* damaged by 8 or more since its last turn */
    EXILE_TELEPORTING = 0x10,
    EXILE_PENDING_REMOVAL = 0x20 /* is removed at the end of its next turn */
};

/* Returns an object of `type` at rest. Its target is its own `slot`, which means no target. */
bw_exile_object bwi_exile_new_object(uint8_t type, uint8_t slot, uint16_t x, uint16_t y);

static inline bool exile_is_active(const bw_exile_object *object) {
    return object->y > UINT8_MAX; /* below row 0 */
}

/* Validates a caller's `slot`. `world` may be NULL. */
static inline bool exile_is_slot_occupied(const bw_exile_world *world, int slot) {
    return world && slot >= 0 && slot < BW_EXILE_SLOTS && exile_is_active(&world->objects[slot]);
}

#endif
