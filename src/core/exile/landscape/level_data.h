/* The hand-built part of the world, either read from the user's game or built in. */
#ifndef BEEBWORLD_CORE_EXILE_LANDSCAPE_LEVEL_DATA_H
#define BEEBWORLD_CORE_EXILE_LANDSCAPE_LEVEL_DATA_H

#include "beebworld/exile.h"
#include "core/exile/art/sheet.h"

enum {
    EXILE_MAP_SIZE = 1024,
    EXILE_MARKERS = 9,
    EXILE_SITES = 255,
    EXILE_SITE_DATA_SIZE = 256,
    EXILE_SITE_TYPES_SIZE = 256
};

/* The landscape and the map have markers, tile types 0 to 8, wherever a site may be. A site (the
 * original's "tertiary object") matches every marker of one type in one column, and replaces it
 * with a door, a nest or another tile. */
typedef struct exile_sites {
    uint8_t first_site[EXILE_MARKERS + 1]; /* marker n's sites are first[n] to first[n + 1] - 1 */
    uint8_t data_offset[EXILE_MARKERS];    /* site number + this = its index in `data` */
    uint8_t type_offset[EXILE_MARKERS];    /* that index + this = its index in `types` */
    uint8_t x[EXILE_SITES];
    uint8_t tile[EXILE_SITES];
    uint8_t data[EXILE_SITE_DATA_SIZE];   /* initial values */
    uint8_t types[EXILE_SITE_TYPES_SIZE]; /* initial values */
} exile_sites;

enum { EXILE_SWITCH_LIST_SIZE = 68, EXILE_DESTINATIONS = 16 };

/* The targets of the switches, and the destinations of the transporters. */
typedef struct exile_wiring {
    /* Indices of the sites' data. A zero begins each switch's list, and ends the last. */
    uint8_t switch_lists[EXILE_SWITCH_LIST_SIZE];
    uint8_t destination_x[EXILE_DESTINATIONS], destination_y[EXILE_DESTINATIONS]; /* tiles */
} exile_wiring;

/* Users compile C files that hold this struct as bytes, so its layout must never change. */
struct bw_exile_level {
    uint8_t map[EXILE_MAP_SIZE]; /* in the order of bwi_exile_get_map_index */
    exile_sites sites;
    exile_wiring wiring;
    exile_sheet sheet;
    /* The bytes after the original's table of traits, which one routine reads by overrun. */
    uint8_t after_traits[256 - BW_EXILE_TYPES];
    /* The walkers' maximum slopes and the bytes after them, which crew members read by overrun. */
    uint8_t slope_limits[256];
    uint8_t fingerprint[BW_FINGERPRINT_SIZE];
};

/* Separate objects, so that physics links without the rest of a level. */
extern const uint8_t bwi_exile_built_in_map[EXILE_MAP_SIZE];
extern const exile_sites bwi_exile_built_in_sites;
extern const exile_wiring bwi_exile_built_in_wiring;

static inline const uint8_t *exile_get_map(const bw_exile_data *data) {
    return data->level ? data->level->map : bwi_exile_built_in_map;
}

static inline const exile_sites *exile_get_base_sites(const bw_exile_data *data) {
    return data->level ? &data->level->sites : &bwi_exile_built_in_sites;
}

static inline const exile_wiring *exile_get_wiring(const bw_exile_data *data) {
    return data->level ? &data->level->wiring : &bwi_exile_built_in_wiring;
}

/* A custom level differs from the original's in that its fixtures may be at any tile, and its
 * wiring belongs to each site instead of to a list that the site's byte selects. */

/* What lies outside a custom level's rectangle. */
enum {
    EXILE_OUTSIDE_FILL,      /* its `fill_tile` */
    EXILE_OUTSIDE_LANDSCAPE, /* the base level's tiles, without their sites */
    EXILE_OUTSIDE_BASE_LEVEL /* the base level, with its sites */
};

typedef struct exile_fixture {
    uint8_t x, y, tile, site;
} exile_fixture;

typedef struct exile_tile_position {
    uint8_t x, y;
} exile_tile_position;

typedef struct exile_link {
    uint8_t source, target; /* sites */
} exile_link;

/* Users compile C files that hold this struct as bytes, so its layout must never change. */
struct bw_exile_custom_level {
    uint8_t fingerprint[BW_FINGERPRINT_SIZE];
    uint8_t x, y;
    uint8_t width[2], height[2], fixture_count[2], link_count[2]; /* little-endian */
    uint8_t outside, fill_tile;
    uint8_t first_site; /* lower sites have the base level's wiring */
    exile_sites sites;  /* a fixture's site is its index in both `data` and `types` */
    /* By site, and then by the low bit of the destination number in its byte. */
    exile_tile_position destinations[EXILE_SITE_DATA_SIZE][2];
    /* The fixtures, sorted by y and then x; the links; and the tiles, row by row. */
    uint8_t arrays[];
};

static inline size_t exile_read_count(const uint8_t bytes[2]) {
    return bytes[0] | (size_t)bytes[1] << 8;
}

static inline const exile_link *exile_get_custom_links(const bw_exile_custom_level *level) {
    return (const exile_link *)(level->arrays +
                                exile_read_count(level->fixture_count) * sizeof(exile_fixture));
}

static inline const uint8_t *exile_get_custom_tiles(const bw_exile_custom_level *level) {
    return (const uint8_t *)(exile_get_custom_links(level) + exile_read_count(level->link_count));
}

static inline size_t exile_get_custom_level_size(const bw_exile_custom_level *level) {
    return (size_t)(exile_get_custom_tiles(level) - (const uint8_t *)level) +
           exile_read_count(level->width) * exile_read_count(level->height);
}

static inline bool exile_has_custom_wiring(const bw_exile_data *data, uint8_t site) {
    return data->custom_level && site >= data->custom_level->first_site;
}

/* Returns the fingerprint of `data`, or NULL if it has none. `data` may be NULL. */
static inline const uint8_t *exile_get_fingerprint(const bw_exile_data *data) {
    if (data && data->custom_level)
        return data->custom_level->fingerprint;
    return data && data->level ? data->level->fingerprint : nullptr;
}

static inline const exile_sites *exile_get_sites(const bw_exile_data *data) {
    return data->custom_level ? &data->custom_level->sites : exile_get_base_sites(data);
}

/* Returns destination `number` of the transporter at `site`. */
static inline exile_tile_position exile_get_destination(const bw_exile_data *data, uint8_t site,
                                                        unsigned number) {
    if (exile_has_custom_wiring(data, site))
        return data->custom_level->destinations[site][number & 1];
    const exile_wiring *wiring = exile_get_wiring(data);
    return (exile_tile_position){wiring->destination_x[number], wiring->destination_y[number]};
}

#endif
