#include "world/tiled/tileset.h"

#include "beebworld/tiled.h"
#include "core/exile/art/art.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/physics/types.h"
#include "util/text.h"

enum { FLIP_XY = BW_EXILE_FLIP_X | BW_EXILE_FLIP_Y, SPAWNS = EXILE_NOT_SPAWNED };

/* Two of the eight colours have no key. */
static const char *const door_keys[] = {"cyan",    "red",  "green",  "yellow", "none",
                                        "magenta", "blue", "none-2", nullptr};
static const char *const transporter_keys[] = {"yellow", "none", "magenta", "blue", nullptr};

static const site_class door_class = {
    SPAWNS, {{"locked", 0x01}, {"open", 0x02}, {"key", 0x70, .choices = door_keys}}};
static const site_class switch_class = {
    SPAWNS | 0x04, {{"on", 0x01}, {"locks", 0x02}, {"opens", 0x04}}, .has_targets = true};
static const site_class tripwire_class = {
    0x05, {{"sets", 0x01}, {"locks", 0x02}, {"opens", 0x04}}, "trigger", true};
static const site_class transporter_class = {
    SPAWNS, {{"locked", 0x01}, {"key", 0x60, .choices = transporter_keys}}};
static const site_class nest_class = {
    3 * EXILE_NEST_COUNT_UNIT, {{"disabled", 0x01}, {"count", 0x7c}, {"bush", 0x80}}, "creature"};
static const site_class hive_class = {
    SPAWNS | BW_EXILE_WASP << 2,
    {{"disabled", 0x01}, {"creature", 0x7c, .choices = bwi_exile_type_names}}};
static const site_class turret_class = {
    SPAWNS | BW_EXILE_PISTOL_BULLET << 1,
    {{"disabled", 0x01}, {"missile", 0x7e, .choices = bwi_exile_type_names}}};
static const site_class engine_class = {SPAWNS, {{"disabled", 0x01}}};
static const site_class wind_class = {0, {{"wind_x", 0x0f, true}, {"wind_y", 0xf0, true}}};
static const site_class spot_class = {SPAWNS, {{"variant", 0x7f}}};
static const site_class item_class = {SPAWNS}; /* its type is in the other bits */

const site_class *bwi_get_site_class(site_definition site) {
    static const site_class *const classes[] = {[BW_EXILE_TILE_TRIPWIRE] = &tripwire_class,
                                                [BW_EXILE_TILE_TRANSPORTER] = &transporter_class,
                                                [BW_EXILE_TILE_OBJECT_SPOT] = &item_class,
                                                [BW_EXILE_TILE_METAL_DOOR] = &door_class,
                                                [BW_EXILE_TILE_STONE_DOOR] = &door_class,
                                                [BW_EXILE_TILE_SWITCH] = &switch_class,
                                                [BW_EXILE_TILE_NEST] = &nest_class,
                                                [BW_EXILE_TILE_PIPE] = &nest_class,
                                                [BW_EXILE_TILE_CONSTANT_WIND] = &wind_class,
                                                [BW_EXILE_TILE_ENGINE] = &engine_class};
    uint8_t tile_type = site.tile & BW_EXILE_TILE_TYPE_BITS;
    if (!is_typed_spot(tile_type))
        return tile_type <= BW_EXILE_TILE_ENGINE ? classes[tile_type] : nullptr;
    if (site.type == BW_EXILE_SMALL_HIVE || site.type == BW_EXILE_LARGE_HIVE)
        return &hive_class;
    bool is_turret = site.type == BW_EXILE_GREEN_TURRET || site.type == BW_EXILE_CYAN_TURRET;
    return is_turret ? &turret_class : &spot_class;
}

const char *bwi_get_tileset_name(unsigned id) {
    return id < FIRST_OBJECT_ID ? bwi_exile_tile_names[id]
                                : bwi_exile_type_names[id - FIRST_OBJECT_ID];
}

/* A door is drawn at the left of its tile, and a hatch at the bottom. The tile's flips select
 * both the orientation and the side. */
static uint8_t get_door_tile(uint8_t type, uint8_t flips) {
    uint8_t tile =
        type < BW_EXILE_STONE_HATCH ? BW_EXILE_TILE_METAL_DOOR : BW_EXILE_TILE_STONE_DOOR;
    if (type == BW_EXILE_METAL_DOOR || type == BW_EXILE_STONE_DOOR)
        return tile | (flips & BW_EXILE_FLIP_X ? BW_EXILE_FLIP_X : BW_EXILE_FLIP_Y);
    return tile | (flips & BW_EXILE_FLIP_Y ? FLIP_XY : 0);
}

site_definition bwi_convert_entry_to_site(tileset_entry entry) {
    if (entry.id < FIRST_OBJECT_ID)
        return (site_definition){entry.id | entry.flips, ANY_TRIGGER};
    uint8_t type = entry.id - FIRST_OBJECT_ID;
    if (type >= BW_EXILE_METAL_HATCH && type <= BW_EXILE_STONE_DOOR)
        return (site_definition){get_door_tile(type, entry.flips)};
    uint8_t tile = type == BW_EXILE_SWITCH                         ? BW_EXILE_TILE_SWITCH
                   : type == BW_EXILE_TRANSPORTER_BEAM             ? BW_EXILE_TILE_TRANSPORTER
                   : type == BW_EXILE_ENGINE_FIRE                  ? BW_EXILE_TILE_ENGINE
                   : bwi_exile_types[type].traits & EXILE_HAS_SITE ? BW_EXILE_TILE_OPEN_SPOT
                                                                   : BW_EXILE_TILE_OBJECT_SPOT;
    return (site_definition){tile | entry.flips, type};
}

tileset_entry bwi_convert_site_to_entry(site_definition site, uint8_t site_byte) {
    uint8_t tile_type = site.tile & BW_EXILE_TILE_TYPE_BITS, flips = site.tile & FLIP_XY;
    if (bwi_get_site_class(site) == &door_class) {
        bool is_vertical = flips == BW_EXILE_FLIP_X || flips == BW_EXILE_FLIP_Y;
        uint8_t hatch =
            tile_type == BW_EXILE_TILE_METAL_DOOR ? BW_EXILE_METAL_HATCH : BW_EXILE_STONE_HATCH;
        return (tileset_entry){FIRST_OBJECT_ID + hatch + is_vertical,
                               flips & (is_vertical ? BW_EXILE_FLIP_X : BW_EXILE_FLIP_Y)};
    }
    uint8_t type = tile_type == BW_EXILE_TILE_OBJECT_SPOT ? site_byte & ~SPAWNS
                   : is_typed_spot(tile_type)             ? site.type
                                                          : BW_EXILE_PLAYER;
    bool is_depicted = type != BW_EXILE_PLAYER && type < BW_EXILE_TYPES;
    return (tileset_entry){is_depicted ? FIRST_OBJECT_ID + type : tile_type, flips};
}

/* Returns the letter that marks a tile type that the game does not draw, as 3 by 5 bits, or 0. */
static unsigned get_marker_glyph(unsigned id) {
    switch (id) {
    case BW_EXILE_TILE_TRIPWIRE:
        return 072222; /* T */
    case BW_EXILE_TILE_METAL_DOOR:
    case BW_EXILE_TILE_STONE_DOOR:
        return 065556; /* D */
    case BW_EXILE_TILE_CONSTANT_WIND:
        return 055775; /* W */
    case BW_EXILE_TILE_VARIABLE_WIND:
        return 055552; /* V */
    default:
        return 0;
    }
}

static exile_art draw_entry(const bw_exile_data *data, unsigned id) {
    enum { SAMPLE_X = 128, SAMPLE_Y = 100, CYAN = 6, GLYPH_WIDTH = 3, GLYPH_BITS = 15 };
    exile_art art;
    if (id >= FIRST_OBJECT_ID) {
        bw_exile_object object = bwi_exile_new_object((uint8_t)(id - FIRST_OBJECT_ID), 1, 0, 0);
        bwi_exile_draw_object_art(data, &object, &art);
        return art;
    }
    const bw_exile_patch patch = {&(uint8_t){(uint8_t)id}, 1, 1, SAMPLE_X, SAMPLE_Y};
    const bw_exile_data sample = {data ? data->level : nullptr, .patches = &patch,
                                  .patch_count = 1};
    bwi_exile_draw_tile_art(&sample, SAMPLE_X, SAMPLE_Y, &art);
    for (unsigned bit = 0; bit < GLYPH_BITS; bit++)
        for (unsigned row = 0; row < 2 && get_marker_glyph(id) >> (GLYPH_BITS - 1 - bit) & 1; row++)
            art.pixels[2 + bit / GLYPH_WIDTH * 2 + row][1 + bit % GLYPH_WIDTH] = CYAN;
    return art;
}

bw_picture bw_exile_draw_tileset(const bw_exile_data *data) {
    bw_picture picture = {TILESET_COLUMNS * TILE_PIXELS, TILESET_ROWS * TILE_PIXELS};
    size_t stride = (size_t)picture.width;
    picture.pixels = bwi_calloc_or_exit(stride * (size_t)picture.height);
    for (size_t id = 0; id < TILESET_SIZE; id++) {
        exile_art art = draw_entry(data, (unsigned)id);
        /* An object starts at the bottom left of its tile. */
        size_t top = id / TILESET_COLUMNS * TILE_PIXELS + EXILE_TILE_ROWS - art.height;
        uint8_t *corner = picture.pixels + top * stride + id % TILESET_COLUMNS * TILE_PIXELS;
        for (size_t y = 0; y < art.height; y++)
            for (size_t x = 0; x < TILE_PIXELS; x++)
                if (art.pixels[y][x / 2] != EXILE_TRANSPARENT)
                    corner[y * stride + x] = art.pixels[y][x / 2];
    }
    return picture;
}
