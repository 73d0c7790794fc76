/* The collision shape of every tile type. */
#include "core/exile/landscape/tile_types.h"

#include "core/exile/art/sprite_names.h"

enum { FLAT, GENTLE, RAMP, SLOPE, POST, KNOB, CURVE, BOWL, HUMP, CORNER };

/* clang-format off */
const uint8_t bwi_exile_profiles[EXILE_PROFILES][2][EXILE_SECTIONS] = {
    [FLAT]    = {{  0,   0,   0,   0,   0,   0,   0,   0},
                  {  0,   0,   0,   0,   0,   0,   0,   0}},
    [GENTLE]   = {{  0,   8,  16,  24,  32,  40,  48,  56},
                  { 56,  48,  40,  32,  24,  16,   8,   0}},
    [RAMP]     = {{  0,  16,  32,  48,  64,  80,  96, 112},
                  {112,  96,  80,  64,  48,  32,  16,   0}},
    [SLOPE]    = {{  8,  40,  72, 104, 136, 168, 200, 232},
                  {232, 200, 168, 136, 104,  72,  40,   8}},
    [POST]     = {{  0,   0, 255, 255, 255, 255, 255, 255},
                  {255, 255,   0,   0,   0,   0,   0,   0}},
    [KNOB]     = {{  0,   0, 255, 255, 255, 255, 255, 255},
                  { 64,  64,   0,   0,   0,   0,   0,   0}},
    [CURVE]    = {{  0,   0,   8,  24,  40,  64,  96, 152},
                  {255, 255, 240, 224, 208, 184, 152,  96}},
    [BOWL]     = {{  0,   0, 255, 255, 255, 255,   0,   0},
                  { 64,  64,   0,   0,   0,   0,  64,  64}},
    [HUMP]     = {{  0,   0,   0,   0,  16,  72, 104, 128},
                  {232, 200, 168, 136, 104,  72,  40,   8}},
    [CORNER]   = {{  8,  40,  72, 104, 136, 168, 200, 232},
                  {128, 104,  72,  16,   0,   0,   0,   0}},
};
/* clang-format on */

enum { BELOW = false, ABOVE = true };

/* Offsets and tops are in sixteenths of a tile. An offset extends to the end of its sixteenth. */
#define Y_OFFSET(sixteenths) ((sixteenths) ? (sixteenths) * 16 + 15 : 0)
#define TILE(name, profile, solid_above, offset, flipped_offset, sprite, top)                      \
    [BW_EXILE_TILE_##name] = {profile,                                                             \
                              solid_above,                                                         \
                              {Y_OFFSET(offset), Y_OFFSET(flipped_offset)},                        \
                              EXILE_SPRITE_##sprite,                                               \
                              (top) * 16}

/* clang-format off */
const exile_tile_type bwi_exile_tile_types[BW_EXILE_TILE_TYPES] = {
    /* profile, solid side, y offset upright and flipped, sprite, the sprite's top */
    TILE(TRIPWIRE,                 FLAT,   ABOVE,    0, 15, NOTHING,               0),
    TILE(TRANSPORTER,              FLAT,   ABOVE,    3, 10, TRANSPORTER,           0),
    TILE(OBJECT_SPOT,              FLAT,   ABOVE,    0, 15, NOTHING,               0),
    TILE(METAL_DOOR,               FLAT,   ABOVE,    0, 15, NOTHING,               0),
    TILE(STONE_DOOR,               FLAT,   ABOVE,    0, 15, NOTHING,               0),
    TILE(LEDGE_SPOT,               FLAT,   ABOVE,    7,  7, STONE_HALF,            0),
    TILE(OPEN_SPOT,                FLAT,   ABOVE,    0, 15, NOTHING,               0),
    TILE(LEAFY_SPOT,               FLAT,   BELOW,  15,  0, GREENERY,             13),
    TILE(SWITCH,                   KNOB,    BELOW,  11,  0, SWITCH_BOX,           12),
    TILE(NEST,                     FLAT,   BELOW,  15,  0, NEST,                 11),
    TILE(PIPE,                     BOWL,    BELOW,  12,  0, PIPE,                 12),
    TILE(CONSTANT_WIND,            FLAT,   ABOVE,    0, 15, NOTHING,               0),
    TILE(ENGINE,                   CURVE,   BELOW,   0,  0, ENGINE,                0),
    TILE(WATER,                    FLAT,   BELOW,  15,  0, STONE_BLOCK,           0),
    TILE(VARIABLE_WIND,            FLAT,   ABOVE,    0, 15, NOTHING,               0),
    TILE(MUSHROOMS,                FLAT,   BELOW,  15,  0, MUSHROOMS,            12),
    TILE(GRASS,                    FLAT,   ABOVE,    0, 15, EARTH_QUARTER,        11),
    TILE(SHAFT_LEAF,               FLAT,   ABOVE,    0, 15, LEAF,                 10),
    TILE(ROCK,                     BOWL,    BELOW,   0,  0, STONE_BLOCK,           0),
    TILE(STONE_CORNER,             HUMP,    BELOW,   0,  6, STONE_CORNER,          0),
    TILE(HULL_PIPES,               FLAT,   BELOW,   0, 15, HULL_PIPES,            0),
    TILE(HULL_POST,                POST,    BELOW,   0,  0, HULL_POST,             0),
    TILE(HULL_DECK,                FLAT,   BELOW,   7,  7, HULL_DECK,             8),
    TILE(HULL_SHELF,               FLAT,   BELOW,  11,  3, HULL_SHELF,           12),
    TILE(WALL_FITTING,             FLAT,   ABOVE,    0, 15, WALL_EQUIPMENT,        7),
    TILE(SPACE,                    FLAT,   ABOVE,    0, 15, NOTHING,               0),
    TILE(SHORT_BUSH,               FLAT,   ABOVE,    0, 15, SHORT_BUSH,           11),
    TILE(TALL_BUSH,                FLAT,   ABOVE,    0, 15, TALL_BUSH,             8),
    TILE(HULL_NUB,                 CORNER,  BELOW,   9,  0, HULL_NUB,              9),
    TILE(HULL_BEND,                HUMP,    BELOW,   0,  6, HULL_BEND,             0),
    TILE(STONE,                    FLAT,   BELOW,   0, 15, STONE_BLOCK,           0),
    TILE(STONE_HALF,               FLAT,   BELOW,   7,  7, STONE_HALF,            8),
    TILE(STONE_QUARTER,            FLAT,   BELOW,  11,  3, STONE_QUARTER,        12),
    TILE(COLUMN,                   FLAT,   BELOW,  15,  0, COLUMN,                0),
    TILE(LEAF,                     FLAT,   ABOVE,    0, 15, LEAF,                 10),
    TILE(STONE_SLOPE,              SLOPE,   BELOW,   1,  0, STONE_SLOPE,           0),
    TILE(STONE_RAMP_HIGH,          RAMP,    BELOW,   0,  7, STONE_RAMP_HIGH,       0),
    TILE(STONE_RAMP_LOW,           RAMP,    BELOW,   7,  0, STONE_RAMP_LOW,        8),
    TILE(HULL_RAMP_1,              GENTLE,  BELOW,   0, 11, HULL_RAMP_1,           0),
    TILE(HULL_RAMP_2,              GENTLE,  BELOW,   3,  7, HULL_RAMP_2,           4),
    TILE(HULL_RAMP_3,              GENTLE,  BELOW,   7,  3, HULL_RAMP_3,           8),
    TILE(HULL_RAMP_4,              GENTLE,  BELOW,  11,  0, HULL_RAMP_4,          12),
    TILE(STONE_POST_SLANTED,       POST,    BELOW,   0,  0, STONE_POST_SLANTED,    0),
    TILE(EARTH_CRUST,              FLAT,   ABOVE,    0, 15, EARTH_CRUST,          15),
    TILE(EARTH_QUARTER,            FLAT,   BELOW,  11,  3, EARTH_QUARTER,        11),
    TILE(EARTH,                    FLAT,   BELOW,   0, 15, EARTH,                 0),
    TILE(EARTH_SLOPE,              SLOPE,   BELOW,   1,  0, EARTH_SLOPE,           0),
    TILE(EARTH_RAMP_HIGH,          RAMP,    BELOW,   0,  7, EARTH_RAMP_HIGH,       0),
    TILE(EARTH_RAMP_LOW,           RAMP,    BELOW,   7,  0, EARTH_RAMP_LOW,        8),
    TILE(EARTH_HALF,               FLAT,   BELOW,   7,  7, EARTH_HALF,            7),
    TILE(HULL_ELBOW,               CURVE,   BELOW,   0,  0, HULL_ELBOW,            0),
    TILE(RAIL,                     FLAT,   BELOW,  11,  3, RAIL,                 12),
    TILE(RAIL_CORNER,              KNOB,    BELOW,  11,  0, RAIL_CORNER,          12),
    TILE(RAIL_POST,                POST,    BELOW,   0,  0, RAIL_POST,             0),
    TILE(HULL_HALF,                FLAT,   BELOW,   7,  7, HULL_HALF,             8),
    TILE(HULL_JUNCTION,            CURVE,   BELOW,   0,  0, HULL_JUNCTION,         0),
    TILE(HULL_HALF_PIPES,          FLAT,   BELOW,   7,  7, HULL_HALF_PIPES,       8),
    TILE(STONE_POST,               POST,    BELOW,   0,  0, STONE_POST,            0),
    TILE(GARGOYLE,                 CORNER,  BELOW,   9,  0, GARGOYLE,              9),
    TILE(STONE_THREE_QUARTERS,     FLAT,   BELOW,   2, 12, STONE_THREE_QUARTERS,  3),
    TILE(RED_PIPE,                 BOWL,    BELOW,  12,  0, PIPE,                 12),
    TILE(HULL_STRUT,               CURVE,   BELOW,   0,  0, ENGINE,                0),
    TILE(CONSOLE,                  CORNER,  BELOW,   9,  0, CONSOLE,              10),
    TILE(HULL_LEG,                 FLAT,   ABOVE,    0, 15, HULL_LEG,              0),
};
/* clang-format on */
