/* Exile's physics: sixteen objects in a world of 256 by 256 tiles.
 *
 *     bw_exile_world world;
 *     bw_exile_init(&world);
 *     int slot = bw_exile_add(&world, BW_EXILE_BOULDER, 0xb040, 0x5100);
 *     bw_exile_tick(&world, NULL, NULL);
 *
 * A position is tile * 256 + fraction; x grows to the right and y downwards, and both wrap. An
 * angle is a byte: 0 points right, 64 down. No function allocates or keeps a pointer, so worlds
 * may run on any threads, sharing their data. Wherever `data` is NULL, the built-in data is used.
 * If any other required pointer is NULL, a function does nothing, and returns an error or zero. */
#ifndef BEEBWORLD_EXILE_H
#define BEEBWORLD_EXILE_H

#include "base.h"
#include "exile_types.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BW_EXILE_SLOTS = 16,
    BW_EXILE_SPRITES = 125,
    BW_EXILE_WATERLINES = 4,
    BW_EXILE_PIXEL_WIDTH = 16, /* in fractions: a tile is 16 by 32 pixels */
    BW_EXILE_PIXEL_HEIGHT = 8,
    BW_EXILE_FIXED_WEIGHT = 7 /* an object this heavy never moves */
};

/* A tile is a byte: its type, and two flips. */
enum { BW_EXILE_TILE_TYPE_BITS = 0x3f, BW_EXILE_FLIP_Y = 0x40, BW_EXILE_FLIP_X = 0x80 };

/* A bit of an object's flags, like the two flips. The other bits belong to the full game. */
enum { BW_EXILE_SUPPORTED = 0x02 };

/* A bit of an object's `touching`. If set, the low bits are the last slot touched. */
enum { BW_EXILE_NOT_TOUCHING = 0x80 };

typedef struct bw_exile_object {
    uint16_t x, y;  /* the top left corner; a y in row 0 marks an empty slot */
    int8_t vx, vy;  /* fractions a tick */
    int8_t ax, ay;  /* added to the velocity by the next tick, which clears them */
    uint8_t type;   /* below BW_EXILE_TYPES */
    uint8_t sprite; /* below BW_EXILE_SPRITES; sets the size */
    uint8_t flags;
    uint8_t energy;
    uint8_t touching; /* a slot, or BW_EXILE_NOT_TOUCHING and 7 more bits; 16-127 touch nothing */

    /* The rest are for the full game. Leave them unchanged, or zero. */
    uint8_t palette;
    uint8_t state, timer; /* their meaning depends on the type's routine */
    uint8_t target;       /* a slot in the low five bits, and the pursuit mode in the others */
    uint8_t tx, ty;       /* its destination tile */
    uint8_t site;         /* the level site that created it; 0 for none */
} bw_exile_object;

/* The bits of `forces_off`. With any of them set, the physics is no longer the original's. */
enum bw_exile_force {
    BW_EXILE_GRAVITY = 0x01,
    BW_EXILE_INERTIA = 0x02,
    BW_EXILE_BUOYANCY = 0x04,
    BW_EXILE_DRAG = 0x08,
    BW_EXILE_TILE_WIND = 0x10, /* and currents */
    BW_EXILE_SURFACE_WIND = 0x20,
    BW_EXILE_TILE_COLLISIONS = 0x40,
    BW_EXILE_OBJECT_COLLISIONS = 0x80
};

/* The bits of `rules_off`: automatic behaviour of the full game, which a custom game may
 * disable. */
enum bw_exile_rule {
    /* Exile's world events: the maggot machine, burrowers, tides, the drain and the flood, the
     * earthquake, stars, Triax and the clawed robots, and the routine of a random tile near the
     * player. */
    BW_EXILE_WORLD_EVENTS = 0x01,
    /* Removal of objects that are far from the screen. */
    BW_EXILE_STRAYING = 0x02
};

/* Physics is the same in both editions. The full game differs: see bw_exile_game_set_edition. */
enum bw_exile_edition { BW_EXILE_ENHANCED, BW_EXILE_STANDARD, BW_EXILE_EDITIONS };

/* All of the state that a tick changes. Read and write it freely between ticks, and copy it by
 * assignment. */
typedef struct bw_exile_world {
    bw_exile_object objects[BW_EXILE_SLOTS];
    uint16_t waterlines[BW_EXILE_WATERLINES]; /* from tile columns 0, 84, 116 and 160 */
    uint8_t random[4];
    uint8_t frame;
    uint8_t water_history; /* the last eight water tests, the newest at the top; 1 for dry */
    uint8_t forces_off;
    uint8_t rules_off;
    uint8_t fingerprint[BW_FINGERPRINT_SIZE]; /* of the game's data that it has run on */
    uint8_t edition;                          /* a bw_exile_edition */
    uint8_t reserved;                         /* 0; it keeps the struct free of padding */
} bw_exile_world;

/* A rectangle of tiles laid over the landscape. It wraps at the edges of the world. */
typedef struct bw_exile_patch {
    const uint8_t *tiles;   /* width * height of them, row by row; with NULL it covers nothing */
    uint16_t width, height; /* at most 256 */
    uint8_t x, y;
    bool has_wind; /* if false, the patch's constant-wind tiles are an intermittent river */
    uint8_t wind;  /* of those tiles: signed nibbles in units of 16, y in the high one and x in
                    * the low */
} bw_exile_patch;

struct bw_exile_turn; /* see exile_routine.h */

/* A custom object type. One that is too large or too heavy makes its data invalid. */
typedef struct bw_exile_type {
    uint8_t width, height; /* in pixels, 1 by 1 to 16 by 32; a width of 0 keeps the original type */
    uint8_t weight;        /* 0 to 7; each step doubles the mass */
    bool intangible;       /* touches other objects, but passes through them */
    const uint8_t *art;    /* width * height colours, 0-7, row by row; 0 is transparent. May be
                            * NULL */
    /* In the full game, replaces the type's routine, even if `width` is 0. May be NULL */
    void (*routine)(struct bw_exile_turn *turn);
    void *routine_context;
} bw_exile_type;

/* Every tile and its obstruction, precomputed by bw_exile_precompute. */
typedef struct bw_exile_landscape {
    uint8_t tiles[256][256];    /* by y, then x */
    uint8_t open[256][2];       /* by tile: the range of y fractions that is open in every column */
    uint8_t site_types[256][8]; /* by x: a bit for each tile type that may have a site there */
} bw_exile_landscape;

/* The hand-built areas and the sprites, from a copy of the game. */
typedef struct bw_exile_level bw_exile_level;

/* A level that was compiled from a Tiled map. bw_world_exile_data and `beebworld prepare` provide
 * one. */
typedef struct bw_exile_custom_level bw_exile_custom_level;

/* The read-only data of a tick. Zero it, then set the members needed: zero means built in, or
 * none. */
typedef struct bw_exile_data {
    const bw_exile_level *level;
    /* A custom map, which replaces the level's. It must always return the same tile for the same
     * `x` and `y`. */
    uint8_t (*tile_source)(void *context, uint8_t x, uint8_t y);
    void *tile_context;
    const bw_exile_patch *patches; /* later patches take precedence */
    size_t patch_count;
    const bw_exile_type *types; /* entry n replaces type n, whatever its sprite */
    size_t type_count;
    const bw_exile_landscape *landscape; /* only for speed; results are the same without */
    /* Replaces the tiles, fixtures and wiring of `level`, but not its sprites. */
    const bw_exile_custom_level *custom_level;
} bw_exile_data;

/* Initialises `world` with no objects, and the game's initial waterlines. */
BW_API void bw_exile_init(bw_exile_world *world);

/* Returns BW_OK if every field of `world` is in range, so that a snapshot of it will load, and
 * `data` is valid: its types and patches are within their limits, and no nonzero count has a
 * NULL array. Returns BW_WRONG_DATA if `world` has run on other data, and otherwise BW_INVALID. */
BW_NODISCARD BW_API bw_status bw_exile_check(const bw_exile_world *world,
                                             const bw_exile_data *data);

/* Adds an object of `type` at (`x`, `y`), at rest, with the type's sprite, palette and energy,
 * in the first empty slot after 0. Returns the slot, or BW_NO_SLOT if there is none, `type` is
 * unknown or `y` is in row 0. */
BW_API int bw_exile_add(bw_exile_world *world, int type, uint16_t x, uint16_t y);

/* As bw_exile_add, for the player, in slot 0. */
BW_API int bw_exile_add_player(bw_exile_world *world, uint16_t x, uint16_t y);

/* Empties `slot`, and stops other objects from touching or targeting it. Returns BW_INVALID if
 * it holds no object. */
BW_NODISCARD BW_API bw_status bw_exile_remove(bw_exile_world *world, int slot);

/* Advances the frame counter, then updates slots 0 to 15. On failure it changes nothing, and
 * returns BW_WRONG_DATA if `world` has run on other data, or BW_INVALID if one of `data`'s types is
 * invalid or an object's type or sprite is out of range. Other fields may have any value. */
BW_API bw_status bw_exile_tick(bw_exile_world *world, const bw_exile_data *data,
                               const bw_observer *observer);

/* Runs each of `worlds` for `tick_count` ticks. A world that bw_exile_tick rejects is unchanged,
 * and the others still run. Returns the status of the first rejected world, or BW_OK. */
BW_API bw_status bw_exile_tick_many(bw_exile_world *worlds, size_t world_count,
                                    const bw_exile_data *data, uint32_t tick_count);

/* Fills `landscape` from the level, source and patches of `data`, and points `data` at it. Call
 * it again if they change. With a NULL `landscape` it only clears the pointer. */
BW_API void bw_exile_precompute(bw_exile_data *data, bw_exile_landscape *landscape);

/* Queries, none of which changes its arguments. */

typedef struct bw_exile_vector {
    int8_t x, y;
} bw_exile_vector;

/* Where a tile turns from open to solid, in one of its eight columns of two pixels. */
typedef struct bw_exile_obstruction {
    uint8_t boundary; /* a y fraction */
    bool solid_above; /* solid down to the boundary, inclusive; otherwise solid below it */
} bw_exile_obstruction;

BW_API uint8_t bw_exile_tile(const bw_exile_data *data, uint8_t tile_x, uint8_t tile_y);
BW_API bw_exile_obstruction bw_exile_tile_obstruction(uint8_t tile, uint8_t x_fraction);
BW_API bool bw_exile_is_solid(const bw_exile_data *data, uint16_t x, uint16_t y);
/* Returns the y of the water's surface at `x`. */
BW_API uint16_t bw_exile_waterline(const bw_exile_world *world, uint16_t x);
/* Returns the velocity towards which wind or a current now accelerates an object at (`x`, `y`). */
BW_API bw_exile_vector bw_exile_wind(const bw_exile_world *world, const bw_exile_data *data,
                                     uint16_t x, uint16_t y);
/* The result of a ray cast, which is tested at every pixel and takes the shorter way round the
 * world. */
typedef struct bw_exile_sight {
    bool clear;    /* it hit no solid ground; objects, doors and water do not count */
    uint16_t x, y; /* its end, or else the first solid point */
} bw_exile_sight;

BW_API bw_exile_sight bw_exile_line_of_sight(const bw_exile_data *data, uint16_t x, uint16_t y,
                                             uint16_t end_x, uint16_t end_y);
/* Returns a mask with a bit for each slot whose object has a pixel in the box. The box is in
 * fractions, includes its edges, and wraps if `right` is less than `left` or `bottom` than
 * `top`. */
BW_API uint16_t bw_exile_objects_in(const bw_exile_world *world, const bw_exile_data *data,
                                    uint16_t left, uint16_t top, uint16_t right, uint16_t bottom);
/* Returns `object`'s size in pixels, weight, tangibility and art; all zero if a tick would
 * reject it. */
BW_API bw_exile_type bw_exile_describe(const bw_exile_data *data, const bw_exile_object *object);
/* Returns the name of `type` in scenes, such as "empty-flask", or NULL if it is unknown. */
BW_API const char *bw_exile_type_name(int type);
BW_API const char *bw_exile_tile_name(uint8_t tile);

/* The stages that an observer receives, in this order, with each event's values. A stage that
 * has no effect is not reported. The subject is the slot's working copy, a bw_exile_object,
 * after the stage. The full game's stages are numbered from 32. */
enum bw_exile_stage {
    /* No slot. The frame counter. */
    BW_EXILE_STAGE_FRAME = 0,
    /* Its previous x and y; its weight; width and height in pixels. */
    BW_EXILE_STAGE_MOVE = 1,
    /* The slot that it overlaps; the carry into the generator; the two random bytes; its own
     * `touching` and the other's. */
    BW_EXILE_STAGE_TOUCH = 2,
    /* The other slot; the side that was hit (0 right, 1 bottom, 2 left, 3 top); how far it was
     * moved; its vx and vy before; the other's vx and vy after; its weight less the other's. */
    BW_EXILE_STAGE_BUMP = 3,
    /* The tile's x and y; the tile; the wind's x and y; the change in vx and in vy; the right
     * shift applied to the difference in velocity. */
    BW_EXILE_STAGE_TILE_WIND = 4,
    /* Its depth, up to 255; the waterline; the carry from `water_history`; the number of
     * submerged quarters of its height; the lift. */
    BW_EXILE_STAGE_BUOYANCY = 5,
    /* vx and vy before. */
    BW_EXILE_STAGE_DRAG = 6,
    /* How much of the left, top, right and bottom edges is in solid ground; 64 is a tile. */
    BW_EXILE_STAGE_EDGES = 7,
    /* The surface's angle (0 a floor, 64 a wall to the left); the move in x and in y. */
    BW_EXILE_STAGE_PUSH_OUT = 8,
    /* The surface's angle; angle and speed before; angle and speed after; the rounding carry. */
    BW_EXILE_STAGE_BOUNCE = 9,
    /* 1 if it was leaving the ground too fast, 0 if buried in it; vx and vy before. */
    BW_EXILE_STAGE_STUCK = 10,
    /* Whether it is supported; whether wedged; the sideways nudge. */
    BW_EXILE_STAGE_SUPPORT = 11,
    /* The surface wind's x and y; the change in vx and in vy; the carry from the y part into the
     * x. */
    BW_EXILE_STAGE_SURFACE_WIND = 12,
    /* The generator's input byte; the carry; its output byte. */
    BW_EXILE_STAGE_RANDOM = 13,
    /* vx and vy before; ax and ay; gravity's carry; whether the speed limit applied to vx; and
     * to vy; whether inertia applied. */
    BW_EXILE_STAGE_ACCELERATE = 14,
    /* Instead of the last three, if it is teleporting. Ticks left; its destination tile. */
    BW_EXILE_STAGE_TELEPORT = 15
};

#ifdef __cplusplus
}
#endif

#endif
