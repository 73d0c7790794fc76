/* Tile lookup: patches first, then the caller's tile source, or else the map and the landscape. */
#ifndef BEEBWORLD_CORE_EXILE_LANDSCAPE_TILES_H
#define BEEBWORLD_CORE_EXILE_LANDSCAPE_TILES_H

#include "beebworld/exile.h"

/* Only tile types below this have a routine. */
enum { EXILE_ACTIVE_TILE_TYPES = 16 };

/* Returns whether the routine of tile type `type` uses a site. */
static inline bool exile_can_have_site(uint8_t type) {
    return type <= BW_EXILE_TILE_ENGINE;
}

/* A tile position, and the result of the last lookup. */
typedef struct exile_tile {
    uint8_t x, y;
    uint8_t type;
    uint8_t flips;     /* BW_EXILE_FLIP_X and BW_EXILE_FLIP_Y */
    uint8_t site;      /* its index in the sites' data; 0 for none */
    uint8_t site_type; /* its index in the sites' types; unchanged if it has no site */
    bool mapped;       /* it came from the hand-built map */
    bool patch_has_wind;
    uint8_t patch_wind;
} exile_tile;

/* Fills in every member of `tile` from its x and y, without running its routine. `data` is not
 * NULL. Original: tile lookup (&1739). */
void bwi_exile_look_up_tile(const bw_exile_data *data, exile_tile *tile);

/* Indices of the ends of a precomputed tile's open band. */
enum { EXILE_BAND_TOP, EXILE_BAND_BOTTOM };

/* A precomputed tile does not store its site, or its patch's wind. */
static inline bool exile_may_have_site(const bw_exile_landscape *landscape, uint8_t x,
                                       uint8_t type) {
    return landscape->site_types[x][type / 8] >> type % 8 & 1;
}

/* The fast path of bwi_exile_look_up_tile, which leaves `mapped` unchanged. Returns false if the
 * full lookup is needed. Unless `is_full_game`, a site is needed only for constant wind. */
static inline bool exile_look_up_precomputed_tile(const bw_exile_data *data, exile_tile *tile,
                                                  bool is_full_game) {
    if (!data->landscape)
        return false;
    uint8_t tile_byte = data->landscape->tiles[tile->y][tile->x];
    uint8_t type = tile_byte & BW_EXILE_TILE_TYPE_BITS;
    if (is_full_game ? exile_may_have_site(data->landscape, tile->x, type)
                     : type == BW_EXILE_TILE_CONSTANT_WIND)
        return false;
    tile->type = type;
    tile->flips = tile_byte & ~BW_EXILE_TILE_TYPE_BITS;
    tile->site = 0;
    return true;
}

/* Returns `data`, or the built-in data if it is NULL. */
const bw_exile_data *bwi_exile_resolve_data(const bw_exile_data *data);

#endif
