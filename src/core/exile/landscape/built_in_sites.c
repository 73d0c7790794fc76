/* The built-in doors, nests and creatures. Each matches a marker that built_in_map.txt puts in its
 * column, of a type that the landscape never puts there, so no tile outside the mapped areas
 * changes. */
#include "core/exile/landscape/level_data.h"

enum {
    NOT_SPAWNED = 0x80,
    LOCKED = 1,
    OPENING = 2,
    FLIP_X = BW_EXILE_FLIP_X,
    FLIP_Y = BW_EXILE_FLIP_Y
};

/* Switch lists, and transporter destinations. */
enum { GROTTO_LIST, GATE_LIST };
enum { TO_WELL, TO_CAVERN };

#define STOCK(creatures) ((creatures) << 2)
#define CONTAINS(type) (NOT_SPAWNED | BW_EXILE_##type)
#define SPAWNS(type) (NOT_SPAWNED | BW_EXILE_##type << 2)
#define FIRES(type) (NOT_SPAWNED | BW_EXILE_##type << 1)
#define DESTINATION(destination) (NOT_SPAWNED | (destination) << 1)
#define TOGGLES(list, bits) ((list) << 3 | (bits) << 1)

/* A site's name, column, tile, flips, byte and object type (PLAYER if it needs none). */
/* clang-format off */
#define AT_MARKER_0(SITE)                                                                         \
    /* These two have no tile: burrowers come out of any deep earth. */                     \
    SITE(WORMS,       255, NEST,        0,      STOCK(20),               WORM)                    \
    SITE(MAGGOTS,     255, NEST,        0,      STOCK(24),               MAGGOT)                  \
    /* The caverns under the cave mouth. */                                                       \
    SITE(PISTOL,      158, OBJECT_SPOT, 0,      CONTAINS(PISTOL),           PLAYER)                  \
    SITE(SLIMES,      167, NEST,        FLIP_X, STOCK(2),                GREEN_SLIME)             \
    SITE(ROBOT,       168, OBJECT_SPOT, 0,      CONTAINS(RED_ROLLING_ROBOT), PLAYER)                 \
    SITE(IMPS,        170, PIPE,        FLIP_X, NOT_SPAWNED | STOCK(3),      RED_YELLOW_IMP)          \
    SITE(WAY_DOWN,    173, TRANSPORTER, FLIP_Y, DESTINATION(TO_WELL),          PLAYER)                  \
    /* The hall with an island. */                                                                \
    SITE(WASPS,       123, LEAFY_SPOT,  FLIP_Y, SPAWNS(WASP),            LARGE_HIVE)              \
    SITE(FROGMEN,     126, NEST,        FLIP_X, STOCK(2),                GREEN_FROGMAN)           \
    /* The grotto: a switch opens the hatch over a pit. */                                        \
    SITE(LEVER,       214, SWITCH,      0,      NOT_SPAWNED | TOGGLES(GROTTO_LIST, OPENING), PLAYER)    \
    SITE(HATCH,       215, METAL_DOOR,  0,      NOT_SPAWNED | LOCKED,        PLAYER)                  \
    /* A gate by the lake, which opens for a player who comes from the east. */                         \
    SITE(BOOSTER,     181, OBJECT_SPOT, 0,      CONTAINS(BOOSTER),          PLAYER)                  \
    SITE(GATE,        182, STONE_DOOR,  FLIP_X, NOT_SPAWNED | 0x40 | LOCKED, PLAYER)                  \
    /* The deep well, and the western pit. */                                                     \
    SITE(WAY_UP,      105, TRANSPORTER, FLIP_Y, DESTINATION(TO_CAVERN),        PLAYER)                  \
    SITE(TURRET,      106, OPEN_SPOT,   FLIP_Y, FIRES(PISTOL_BULLET),    GREEN_TURRET)            \
    SITE(KEY,          42, LEDGE_SPOT,  0,      NOT_SPAWNED,                 CYAN_KEY)                \
    SITE(ENGINE,       47, ENGINE,      FLIP_X, NOT_SPAWNED,                 PLAYER)

#define AT_MARKER_1(SITE)                                                                         \
    SITE(BIRDS,       159, NEST,        FLIP_X, STOCK(3),                GREEN_BIRD)              \
    SITE(ICER,        215, OBJECT_SPOT, 0,      CONTAINS(ICER),             PLAYER)                  \
    SITE(TRIPWIRE,    184, TRIPWIRE,    0,      TOGGLES(GATE_LIST, OPENING) | 1, PLAYER)           \
    SITE(PIRANHAS,    103, PIPE,        FLIP_X, STOCK(4),                PIRANHA)
/* clang-format on */

#define ALL_SITES(SITE) AT_MARKER_0(SITE) AT_MARKER_1(SITE)
#define NUMBER(name, ...) name##_SITE,
#define COLUMN(name, x, ...) x,
#define TILE(name, x, tile, flips, ...) BW_EXILE_TILE_##tile | (flips),
#define BYTE(name, x, tile, flips, byte, type) byte,
#define TYPE(name, x, tile, flips, byte, type) BW_EXILE_##type,

/* Indices of `data` and `types`, which are one more than those of `x` and `tile`. */
enum { NO_SITE, ALL_SITES(NUMBER) END_OF_SITES, SITES = END_OF_SITES - 1 };

const exile_sites bwi_exile_built_in_sites = {
    .first_site = {0, BIRDS_SITE - 1, SITES, SITES, SITES, SITES, SITES, SITES, SITES, SITES},
    .data_offset = {1, 1},
    .x = {ALL_SITES(COLUMN)},
    .tile = {ALL_SITES(TILE)},
    .data = {0, ALL_SITES(BYTE)},
    .types = {0, ALL_SITES(TYPE)},
};

const exile_wiring bwi_exile_built_in_wiring = {
    .switch_lists = {0, HATCH_SITE, 0, GATE_SITE},
    .destination_x = {[TO_WELL] = 103, [TO_CAVERN] = 171},
    .destination_y = {[TO_WELL] = 209, [TO_CAVERN] = 98},
};
