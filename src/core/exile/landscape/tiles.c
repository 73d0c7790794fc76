#include "core/exile/landscape/tiles.h"

#include "core/bits/inlining.h"
#include "core/bits/memory.h"
#include "core/exile/landscape/landscape.h"
#include "core/exile/landscape/level_data.h"
#include "core/exile/landscape/tile_types.h"

const bw_exile_data *bwi_exile_resolve_data(const bw_exile_data *data) {
    static const bw_exile_data built_in = {0};
    return data ? data : &built_in;
}

static uint8_t resolve_marker(const exile_sites *sites, uint8_t marker, exile_tile *tile) {
    static const uint8_t default_tiles[EXILE_MARKERS] = {BW_EXILE_TILE_TALL_BUSH,
                                                         BW_EXILE_TILE_SHORT_BUSH | BW_EXILE_FLIP_Y,
                                                         BW_EXILE_TILE_SPACE,
                                                         BW_EXILE_TILE_SPACE,
                                                         BW_EXILE_TILE_STONE,
                                                         BW_EXILE_TILE_STONE_CORNER,
                                                         BW_EXILE_TILE_STONE_RAMP_HIGH,
                                                         BW_EXILE_TILE_EARTH_QUARTER,
                                                         BW_EXILE_TILE_SPACE};
    unsigned marker_type = marker & BW_EXILE_TILE_TYPE_BITS;
    for (unsigned i = sites->first_site[marker_type]; i < sites->first_site[marker_type + 1]; i++) {
        if (sites->x[i] == tile->x) {
            tile->site = (uint8_t)(i + sites->data_offset[marker_type]);
            tile->site_type = (uint8_t)(tile->site + sites->type_offset[marker_type]);
            return sites->tile[i];
        }
    }
    return default_tiles[marker_type] ^ (marker & ~BW_EXILE_TILE_TYPE_BITS);
}

static uint8_t look_up_level_tile(const bw_exile_data *data, exile_tile *tile) {
    int index = bwi_exile_get_map_index(tile->x, tile->y);
    if (index == EXILE_HOLLOW)
        return BW_EXILE_TILE_SPACE;
    tile->mapped = index >= 0;
    uint8_t tile_byte =
        tile->mapped ? exile_get_map(data)[index] : bwi_exile_generate_tile(tile->x, tile->y);
    if ((tile_byte & BW_EXILE_TILE_TYPE_BITS) < EXILE_MARKERS)
        return resolve_marker(exile_get_base_sites(data), tile_byte, tile);
    return tile_byte;
}

/* Returns the fixture of `level` at the position of `tile`, or NULL. */
static const exile_fixture *find_fixture(const bw_exile_custom_level *level,
                                         const exile_tile *tile) {
    const exile_fixture *fixtures = (const exile_fixture *)level->arrays;
    size_t low = 0, high = exile_read_count(level->fixture_count);
    while (low < high) {
        size_t middle = (low + high) / 2;
        const exile_fixture *fixture = &fixtures[middle];
        int order = fixture->y != tile->y ? fixture->y - tile->y : fixture->x - tile->x;
        if (order == 0)
            return fixture;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return nullptr;
}

static uint8_t look_up_custom_tile(const bw_exile_data *data, exile_tile *tile) {
    const bw_exile_custom_level *level = data->custom_level;
    const exile_fixture *fixture = find_fixture(level, tile);
    tile->mapped = bwi_exile_get_map_index(tile->x, tile->y) >= 0;
    if (fixture) {
        tile->site = tile->site_type = fixture->site;
        return fixture->tile;
    }
    size_t width = exile_read_count(level->width);
    uint8_t column = tile->x - level->x, row = tile->y - level->y;
    if (column < width && row < exile_read_count(level->height))
        return exile_get_custom_tiles(level)[row * width + column];
    if (level->outside == EXILE_OUTSIDE_FILL)
        return level->fill_tile;
    uint8_t tile_byte = look_up_level_tile(data, tile);
    if (level->outside == EXILE_OUTSIDE_BASE_LEVEL)
        return tile_byte;
    uint8_t type = tile_byte & BW_EXILE_TILE_TYPE_BITS;
    bool is_fixture = tile->site && exile_can_have_site(type);
    tile->site = 0;
    return is_fixture ? BW_EXILE_TILE_SPACE : tile_byte;
}

/* A patch hides a fixture, unless it has the fixture's own tile. */
static uint8_t resolve_patch_tile(const bw_exile_data *data, exile_tile *tile, uint8_t tile_byte) {
    const exile_fixture *fixture =
        data->custom_level ? find_fixture(data->custom_level, tile) : nullptr;
    if (fixture && fixture->tile == tile_byte)
        tile->site = tile->site_type = fixture->site;
    return tile_byte;
}

static uint8_t look_up_topmost_tile(const bw_exile_data *data, exile_tile *tile) {
    for (size_t i = data->patches ? data->patch_count : 0; i-- > 0;) {
        const bw_exile_patch *patch = &data->patches[i];
        uint8_t column = tile->x - patch->x, row = tile->y - patch->y;
        if (column < patch->width && row < patch->height && patch->tiles) {
            tile->patch_has_wind = patch->has_wind;
            tile->patch_wind = patch->wind;
            return resolve_patch_tile(data, tile, patch->tiles[row * patch->width + column]);
        }
    }
    if (data->tile_source)
        return data->tile_source(data->tile_context, tile->x, tile->y);
    return data->custom_level ? look_up_custom_tile(data, tile) : look_up_level_tile(data, tile);
}

OUT_OF_LINE void bwi_exile_look_up_tile(const bw_exile_data *data, exile_tile *tile) {
    tile->site = 0;
    tile->mapped = false;
    tile->patch_has_wind = false;
    uint8_t tile_byte = look_up_topmost_tile(data, tile);
    tile->type = tile_byte & BW_EXILE_TILE_TYPE_BITS;
    tile->flips = tile_byte & ~BW_EXILE_TILE_TYPE_BITS;
}

uint8_t bw_exile_tile(const bw_exile_data *data, uint8_t tile_x, uint8_t tile_y) {
    data = bwi_exile_resolve_data(data);
    if (data->landscape)
        return data->landscape->tiles[tile_y][tile_x];
    exile_tile tile = {tile_x, tile_y};
    return look_up_topmost_tile(data, &tile);
}

static void find_open_band(uint8_t tile, uint8_t *band) {
    exile_tile_shape shape = exile_get_tile_shape(tile);
    band[EXILE_BAND_TOP] = 0;
    band[EXILE_BAND_BOTTOM] = UINT8_MAX;
    for (unsigned section = 0; section < EXILE_SECTIONS; section++) {
        uint8_t boundary = exile_get_boundary(&shape, section);
        if (shape.solid_above && boundary > band[EXILE_BAND_TOP])
            band[EXILE_BAND_TOP] = boundary;
        if (!shape.solid_above && boundary < band[EXILE_BAND_BOTTOM])
            band[EXILE_BAND_BOTTOM] = boundary;
    }
}

static void mark_site_type(bw_exile_landscape *landscape, uint8_t x, uint8_t tile) {
    unsigned type = tile & BW_EXILE_TILE_TYPE_BITS;
    landscape->site_types[x][type / 8] |= (uint8_t)(1U << type % 8);
}

/* A type whose routine uses a site is marked in every column, since a patch may add one. */
static void mark_site_types(const bw_exile_data *data, bw_exile_landscape *landscape) {
    memset(landscape->site_types, 0, sizeof landscape->site_types);
    for (unsigned x = 0; x <= UINT8_MAX; x++)
        for (uint8_t type = 0; exile_can_have_site(type); type++)
            mark_site_type(landscape, (uint8_t)x, type);
    const exile_sites *sites = exile_get_base_sites(data);
    for (unsigned i = 0; i < EXILE_SITES; i++)
        mark_site_type(landscape, sites->x[i], sites->tile[i]);
    const bw_exile_custom_level *level = data->custom_level;
    for (size_t i = 0; level && i < exile_read_count(level->fixture_count); i++) {
        const exile_fixture *fixture = (const exile_fixture *)level->arrays + i;
        mark_site_type(landscape, fixture->x, fixture->tile);
    }
}

void bw_exile_precompute(bw_exile_data *data, bw_exile_landscape *landscape) {
    if (data)
        data->landscape = nullptr;
    if (!landscape)
        return;
    for (unsigned y = 0; y <= UINT8_MAX; y++)
        for (unsigned x = 0; x <= UINT8_MAX; x++)
            landscape->tiles[y][x] = bw_exile_tile(data, (uint8_t)x, (uint8_t)y);
    for (unsigned tile = 0; tile <= UINT8_MAX; tile++)
        find_open_band((uint8_t)tile, landscape->open[tile]);
    mark_site_types(bwi_exile_resolve_data(data), landscape);
    if (data)
        data->landscape = landscape;
}
