#include "core/exile/art/palette.h"

#include "core/bits/bits.h"
#include "core/exile/landscape/tile_types.h"
#include "core/exile/physics/types.h"

enum {
    WATER_PAIR = EXILE_BLUE_BLUE,
    FIRST_STONE_ROW = 0x54,
    STONE_BAND = 16, /* rows */
    SOIL_BAND = 32,
    FIRST_SOIL_BAND = 7,
    FIRST_LOWER_ROW = 0x80
};

/* Colour schemes. In tile_palettes these replace the palette of a tile whose colours depend on
 * its position. */
enum { STRATA, HULL_TRIM, HULL, BUSHES, SOIL, LEAVES, FUNGUS };

static const uint8_t tile_palettes[BW_EXILE_TILE_TYPES] = {
    [BW_EXILE_TILE_TRIPWIRE] = EXILE_FRONT_PALETTE(BLACK, YELLOW, BLACK),
    [BW_EXILE_TILE_TRANSPORTER] = HULL,
    [BW_EXILE_TILE_OBJECT_SPOT] = EXILE_FRONT_PALETTE(RED, GREEN, RED),
    [BW_EXILE_TILE_METAL_DOOR] = EXILE_FRONT_PALETTE(RED, GREEN, RED),
    [BW_EXILE_TILE_STONE_DOOR] = EXILE_FRONT_PALETTE(RED, GREEN, RED),
    [BW_EXILE_TILE_LEDGE_SPOT] = STRATA,
    [BW_EXILE_TILE_OPEN_SPOT] = EXILE_FRONT_PALETTE(RED, GREEN, RED),
    [BW_EXILE_TILE_LEAFY_SPOT] = EXILE_FRONT_PALETTE(GREEN, GREEN, GREEN),
    [BW_EXILE_TILE_SWITCH] = EXILE_FRONT_PALETTE(YELLOW, WHITE, MAGENTA),
    [BW_EXILE_TILE_NEST] = EXILE_FRONT_PALETTE(GREEN, GREEN, YELLOW),
    [BW_EXILE_TILE_PIPE] = EXILE_FRONT_PALETTE(YELLOW, WHITE, BLACK),
    [BW_EXILE_TILE_CONSTANT_WIND] = EXILE_FRONT_PALETTE(BLACK, YELLOW, BLACK),
    [BW_EXILE_TILE_ENGINE] = EXILE_FRONT_PALETTE(GREEN, WHITE, BLUE),
    [BW_EXILE_TILE_WATER] = EXILE_PALETTE(BLUE, BLUE, BLUE),
    [BW_EXILE_TILE_VARIABLE_WIND] = EXILE_FRONT_PALETTE(BLACK, YELLOW, BLACK),
    [BW_EXILE_TILE_MUSHROOMS] = FUNGUS,
    [BW_EXILE_TILE_GRASS] = EXILE_FRONT_PALETTE(GREEN, GREEN, BLACK),
    [BW_EXILE_TILE_SHAFT_LEAF] = LEAVES,
    [BW_EXILE_TILE_ROCK] = SOIL,
    [BW_EXILE_TILE_STONE_CORNER] = STRATA,
    [BW_EXILE_TILE_HULL_PIPES] = HULL,
    [BW_EXILE_TILE_HULL_POST] = HULL,
    [BW_EXILE_TILE_HULL_DECK] = HULL,
    [BW_EXILE_TILE_HULL_SHELF] = HULL,
    [BW_EXILE_TILE_WALL_FITTING] = HULL,
    [BW_EXILE_TILE_SPACE] = EXILE_FRONT_PALETTE(RED, GREEN, RED),
    [BW_EXILE_TILE_SHORT_BUSH] = BUSHES,
    [BW_EXILE_TILE_TALL_BUSH] = BUSHES,
    [BW_EXILE_TILE_HULL_NUB] = HULL,
    [BW_EXILE_TILE_HULL_BEND] = HULL,
    [BW_EXILE_TILE_STONE] = STRATA,
    [BW_EXILE_TILE_STONE_HALF] = STRATA,
    [BW_EXILE_TILE_STONE_QUARTER] = STRATA,
    [BW_EXILE_TILE_COLUMN] = EXILE_FRONT_PALETTE(YELLOW, WHITE, YELLOW),
    [BW_EXILE_TILE_LEAF] = EXILE_FRONT_PALETTE(RED, GREEN, YELLOW),
    [BW_EXILE_TILE_STONE_SLOPE] = STRATA,
    [BW_EXILE_TILE_STONE_RAMP_HIGH] = STRATA,
    [BW_EXILE_TILE_STONE_RAMP_LOW] = STRATA,
    [BW_EXILE_TILE_HULL_RAMP_1] = HULL_TRIM,
    [BW_EXILE_TILE_HULL_RAMP_2] = HULL_TRIM,
    [BW_EXILE_TILE_HULL_RAMP_3] = HULL_TRIM,
    [BW_EXILE_TILE_HULL_RAMP_4] = HULL_TRIM,
    [BW_EXILE_TILE_STONE_POST_SLANTED] = STRATA,
    [BW_EXILE_TILE_EARTH_CRUST] = SOIL,
    [BW_EXILE_TILE_EARTH_QUARTER] = SOIL,
    [BW_EXILE_TILE_EARTH] = SOIL,
    [BW_EXILE_TILE_EARTH_SLOPE] = SOIL,
    [BW_EXILE_TILE_EARTH_RAMP_HIGH] = SOIL,
    [BW_EXILE_TILE_EARTH_RAMP_LOW] = SOIL,
    [BW_EXILE_TILE_EARTH_HALF] = SOIL,
    [BW_EXILE_TILE_HULL_ELBOW] = HULL,
    [BW_EXILE_TILE_RAIL] = HULL_TRIM,
    [BW_EXILE_TILE_RAIL_CORNER] = HULL_TRIM,
    [BW_EXILE_TILE_RAIL_POST] = HULL_TRIM,
    [BW_EXILE_TILE_HULL_HALF] = HULL,
    [BW_EXILE_TILE_HULL_JUNCTION] = HULL,
    [BW_EXILE_TILE_HULL_HALF_PIPES] = HULL,
    [BW_EXILE_TILE_STONE_POST] = STRATA,
    [BW_EXILE_TILE_GARGOYLE] = STRATA,
    [BW_EXILE_TILE_STONE_THREE_QUARTERS] = STRATA,
    [BW_EXILE_TILE_RED_PIPE] = EXILE_FRONT_PALETTE(RED, MAGENTA, BLACK),
    [BW_EXILE_TILE_HULL_STRUT] = HULL,
    [BW_EXILE_TILE_CONSOLE] = EXILE_PALETTE(RED, WHITE, CYAN),
    [BW_EXILE_TILE_HULL_LEG] = EXILE_FRONT_PALETTE(MAGENTA, WHITE, CYAN),
};

#define PAIR(first, second) [EXILE_##first##_##second] = {EXILE_##first, EXILE_##second}

/* Original: colour lookup (&0ee1). */
exile_sprite_colours bwi_exile_decode_palette(uint8_t palette, bool is_tile) {
    static const uint8_t pairs[16][2] = {
        PAIR(BLACK, YELLOW), PAIR(RED, GREEN),    PAIR(RED, MAGENTA),   PAIR(RED, CYAN),
        PAIR(RED, WHITE),    PAIR(GREEN, YELLOW), PAIR(BLUE, CYAN),     PAIR(GREEN, MAGENTA),
        PAIR(GREEN, GREEN),  PAIR(GREEN, WHITE),  PAIR(BLUE, BLUE),     PAIR(CYAN, YELLOW),
        PAIR(YELLOW, WHITE), PAIR(RED, YELLOW),   PAIR(MAGENTA, WHITE), PAIR(CYAN, WHITE)};
    unsigned pair = palette & EXILE_PAIR_BITS;
    uint8_t layer = is_tile && pair != WATER_PAIR ? EXILE_FOREGROUND : 0;
    return (exile_sprite_colours){
        {0, pairs[pair][0] | layer, pairs[pair][1] | layer, palette >> 4}};
}

/* Stone changes colour every 16 rows and earth every 32. Their ranges of `band` overlap. */
static uint8_t get_band_palette(unsigned band) {
    static const uint8_t bands[16] = {
        EXILE_FRONT_PALETTE(RED, YELLOW, BLACK),   EXILE_FRONT_PALETTE(RED, MAGENTA, BLACK),
        EXILE_FRONT_PALETTE(CYAN, YELLOW, BLACK),  EXILE_FRONT_PALETTE(CYAN, WHITE, BLACK),
        EXILE_FRONT_PALETTE(RED, WHITE, BLACK),    EXILE_FRONT_PALETTE(GREEN, WHITE, BLACK),
        EXILE_FRONT_PALETTE(RED, YELLOW, BLACK),   EXILE_FRONT_PALETTE(RED, GREEN, BLACK),
        EXILE_FRONT_PALETTE(RED, MAGENTA, BLACK),  EXILE_FRONT_PALETTE(RED, GREEN, BLACK),
        EXILE_FRONT_PALETTE(GREEN, YELLOW, BLACK), EXILE_FRONT_PALETTE(RED, MAGENTA, YELLOW),
        EXILE_FRONT_PALETTE(RED, YELLOW, BLUE),    EXILE_FRONT_PALETTE(BLACK, YELLOW, RED),
        EXILE_FRONT_PALETTE(GREEN, YELLOW, RED),   EXILE_FRONT_PALETTE(RED, GREEN, BLACK)};
    return bands[band % COUNT_OF(bands)];
}

static uint8_t get_bush_palette(uint8_t flips, uint8_t x, uint8_t y) {
    static const uint8_t palettes[4] = {
        EXILE_FRONT_PALETTE(RED, GREEN, YELLOW), EXILE_FRONT_PALETTE(GREEN, MAGENTA, RED),
        EXILE_FRONT_PALETTE(RED, YELLOW, WHITE), EXILE_FRONT_PALETTE(RED, CYAN, WHITE)};
    uint8_t hash = (uint8_t)((flips >> 6) + 3 - y);
    return palettes[(hash / 2U + x) % COUNT_OF(palettes)];
}

/* Sets the palette and flips of the leaf in row `y` of a shaft. Returns false for the rows,
 * about half, that have no leaf. */
static bool set_leaf_appearance(exile_sprite_instance *instance, uint8_t y) {
    carry_result hash = rotate_right(y, true);
    hash = rotate_right(hash.value, hash.carry);
    hash = rotate_right(hash.value ^ y, hash.carry);
    bool is_empty = hash.carry;
    hash = rotate_right(hash.value, hash.carry);
    hash = sub8(hash.value, y, hash.carry);
    instance->palette = instance->flips & BW_EXILE_FLIP_Y
                            ? EXILE_FRONT_PALETTE(CYAN, YELLOW, YELLOW) + hash.carry
                            : EXILE_FRONT_PALETTE(RED, GREEN, YELLOW);
    instance->flips ^= hash.value & BW_EXILE_FLIP_Y;
    return !is_empty;
}

static uint8_t get_tile_palette(uint8_t scheme, uint8_t flips, uint8_t x, uint8_t y) {
    switch (scheme) {
    case STRATA:
        return get_band_palette((uint8_t)(y - FIRST_STONE_ROW) / (unsigned)STONE_BAND);
    case SOIL:
        return get_band_palette(FIRST_SOIL_BAND + y / (unsigned)SOIL_BAND);
    case HULL_TRIM:
        return y < FIRST_LOWER_ROW ? EXILE_FRONT_PALETTE(RED, MAGENTA, YELLOW)
                                   : EXILE_FRONT_PALETTE(GREEN, YELLOW, WHITE);
    case HULL:
        return y < FIRST_LOWER_ROW ? EXILE_FRONT_PALETTE(RED, CYAN, YELLOW)
                                   : EXILE_FRONT_PALETTE(GREEN, MAGENTA, WHITE);
    case BUSHES:
        return get_bush_palette(flips, x, y);
    case FUNGUS:
        return flips & BW_EXILE_FLIP_Y ? EXILE_FRONT_PALETTE(CYAN, WHITE, BLUE)
                                       : EXILE_FRONT_PALETTE(YELLOW, WHITE, RED);
    default:
        return scheme;
    }
}

/* Original: tile colouring (&23ce). */
bool bwi_exile_get_tile_sprite(uint8_t tile, uint8_t x, uint8_t y,
                               exile_sprite_instance *instance) {
    unsigned type = tile & BW_EXILE_TILE_TYPE_BITS;
    if (type == BW_EXILE_TILE_SPACE)
        return false;
    instance->sprite = bwi_exile_tile_types[type].sprite;
    instance->flips = tile & ~BW_EXILE_TILE_TYPE_BITS;
    instance->palette = get_tile_palette(tile_palettes[type], instance->flips, x, y);
    if (tile_palettes[type] == LEAVES && !set_leaf_appearance(instance, y))
        return false;

    exile_size size = bwi_exile_sprite_sizes[instance->sprite];
    uint8_t left = 0, top = bwi_exile_tile_types[type].top;
    if (instance->flips & BW_EXILE_FLIP_X)
        left = ~size.width & -BW_EXILE_PIXEL_WIDTH;
    if (instance->flips & BW_EXILE_FLIP_Y)
        top = ~(top + size.height) & -BW_EXILE_PIXEL_HEIGHT;
    instance->x = join_bytes(x, left);
    instance->y = join_bytes(y, top);
    return true;
}

uint8_t bwi_exile_get_sheet_flips(const exile_sprite_instance *instance) {
    exile_size size = bwi_exile_sprite_sizes[instance->sprite];
    return instance->flips ^ (size.width & EXILE_STORED_FLIPPED ? BW_EXILE_FLIP_X : 0) ^
           (size.height & EXILE_STORED_FLIPPED ? BW_EXILE_FLIP_Y : 0);
}
