/* The tileset, and the properties by which a map's objects describe fixtures. */
#ifndef BEEBWORLD_WORLD_TILED_TILESET_H
#define BEEBWORLD_WORLD_TILED_TILESET_H

#include "core/exile/landscape/level_data.h"

#define TILESET_NAME "exile"

/* A tile id is a tile type, or FIRST_OBJECT_ID plus an object type. */
enum {
    FIRST_OBJECT_ID = BW_EXILE_TILE_TYPES,
    TILESET_SIZE = FIRST_OBJECT_ID + BW_EXILE_TYPES,
    TILESET_COLUMNS = 16,
    TILESET_ROWS = (TILESET_SIZE + TILESET_COLUMNS - 1) / TILESET_COLUMNS,
    TILE_PIXELS = 32,
    GID_FLIP_SHIFT = 24 /* a gid's two flips are BW_EXILE_FLIP_X and _Y, shifted left by this */
};

typedef struct tileset_entry {
    uint8_t id, flips;
} tileset_entry;

/* What a site is, which with its byte determines its behaviour. */
typedef struct site_definition {
    uint8_t tile; /* with its flips */
    uint8_t type; /* of its object, its creatures or its trigger */
} site_definition;

enum { ANY_TRIGGER = 0x80 };

/* A group of bits of a site's byte. A single bit is a boolean. */
typedef struct site_property {
    const char *name;
    uint8_t mask;
    bool is_signed;
    const char *const *choices; /* the values' names, ending with NULL; or NULL for numbers */
} site_property;

typedef struct site_class {
    uint8_t default_byte;
    site_property properties[4]; /* ends with a zeroed entry */
    const char *type_property;   /* the property that holds the site's type, or NULL */
    bool has_targets;
} site_class;

/* Returns whether a tile of `tile_type` takes its object's type from its site. */
static inline bool is_typed_spot(uint8_t tile_type) {
    return tile_type >= BW_EXILE_TILE_LEDGE_SPOT && tile_type <= BW_EXILE_TILE_LEAFY_SPOT;
}

const site_class *bwi_get_site_class(site_definition site);

/* Returns the name of `id`, which is also its class in a map. */
const char *bwi_get_tileset_name(unsigned id);
/* Returns the site that an object with `entry` has, unless its properties override it. */
site_definition bwi_convert_entry_to_site(tileset_entry entry);
/* Returns the entry that depicts `site`, whose byte is `site_byte`. */
tileset_entry bwi_convert_site_to_entry(site_definition site, uint8_t site_byte);

#endif
