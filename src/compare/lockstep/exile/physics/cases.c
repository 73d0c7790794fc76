#include "compare/lockstep/exile/physics/cases.h"

#include "core/exile/landscape/landscape.h"
#include "core/exile/landscape/level_data.h"
#include "core/exile/physics/lifecycle.h"
#include "core/exile/physics/types.h"

#include <string.h>

typedef struct point {
    uint8_t x, y;
} point;

typedef enum terrain_kind {
    CAVE_WALL,
    ANY_TILES,
    WATERLINE,
    FLOWING_TILES,
    WINDY_CAVERN,
    SKY,
    MAPPED_REGION,
    WORLD_EDGE,
    TERRAIN_KIND_COUNT
} terrain_kind;

static bool is_solid(const bw_exile_data *data, int x, int y) {
    return bw_exile_is_solid(data, join_bytes((uint8_t)x, 0x80), join_bytes((uint8_t)y, 0x80));
}

static bool matches_terrain(const bw_exile_data *data, terrain_kind terrain, point position) {
    if (terrain == MAPPED_REGION)
        return bwi_exile_get_map_index(position.x, position.y) >= 0;
    if (terrain == WINDY_CAVERN)
        return (bw_exile_tile(data, position.x, position.y) & BW_EXILE_TILE_TYPE_BITS) ==
               BW_EXILE_TILE_VARIABLE_WIND;
    return !is_solid(data, position.x, position.y) &&
           (terrain == WATERLINE || is_solid(data, position.x, position.y + 1) ||
            is_solid(data, position.x + 1, position.y));
}

static point find_terrain(rng_state *rng, const bw_exile_data *data, terrain_kind terrain, int top,
                          int bottom) {
    point position;
    int attempts_left = 200;
    do {
        position.x = bwi_rng_next_byte(rng);
        position.y = (uint8_t)bwi_rng_next_between(rng, top, bottom);
    } while (--attempts_left && !matches_terrain(data, terrain, position));
    return position;
}

static point choose_point(rng_state *rng, const bw_exile_data *data, terrain_kind terrain) {
    point position;
    position.x = bwi_rng_next_byte(rng);
    position.y = bwi_rng_next_byte(rng);
    switch (terrain) {
    case CAVE_WALL:
    case WATERLINE:
        return find_terrain(rng, data, terrain, EXILE_SURFACE_ROW - 1, 0xe8);
    case WINDY_CAVERN:
        return find_terrain(rng, data, terrain, 0x80, 0xe8);
    case MAPPED_REGION:
        return find_terrain(rng, data, terrain, 0x3a, 0xe1);
    case SKY:
        position.y = (uint8_t)bwi_rng_next_between(rng, 1, EXILE_SURFACE_ROW + 1);
        return position;
    case WORLD_EDGE:
        if (bwi_rng_next_one_in(rng, 2))
            position.x = (uint8_t)bwi_rng_next_between(rng, -3, 2);
        if (bwi_rng_next_one_in(rng, 2))
            position.y = (uint8_t)bwi_rng_next_between(rng, -2, 2);
        return position;
    default:
        return position;
    }
}

static uint8_t generate_patch_tile(rng_state *rng, terrain_kind terrain, uint32_t openness) {
    static const uint8_t flows[] = {BW_EXILE_TILE_CONSTANT_WIND, BW_EXILE_TILE_WATER,
                                    BW_EXILE_TILE_VARIABLE_WIND};
    uint8_t random_tile = bwi_rng_next_byte(rng), flips = random_tile & ~BW_EXILE_TILE_TYPE_BITS;
    if (bwi_rng_next_below(rng, 4) >= openness)
        return random_tile;
    if (terrain != FLOWING_TILES)
        return BW_EXILE_TILE_SPACE | flips;
    return bwi_rng_next_one_in(rng, 4) ? BW_EXILE_TILE_WATER
                                       : flows[bwi_rng_next_below(rng, 3)] | flips;
}

static void add_patch(exile_case *test_case, rng_state *rng, terrain_kind terrain, point centre) {
    uint32_t openness = bwi_rng_next_below(rng, 3) + (terrain == FLOWING_TILES ? 2 : 0);
    for (size_t n = 0; n < sizeof test_case->tiles; n++)
        test_case->tiles[n] = generate_patch_tile(rng, terrain, openness);
    test_case->patch =
        (bw_exile_patch){test_case->tiles, EXILE_CASE_PATCH_SIDE, EXILE_CASE_PATCH_SIDE,
                         (uint8_t)(centre.x - 2), (uint8_t)(centre.y - 2)};
    test_case->patch.has_wind = bwi_rng_next_one_in(rng, 2);
    test_case->patch.wind = test_case->patch.has_wind ? bwi_rng_next_byte(rng) : 0;
    test_case->data.patches = &test_case->patch;
    test_case->data.patch_count = 1;
}

static void set_waterlines(bw_exile_world *world, rng_state *rng, bool nearby, point centre) {
    for (int n = 0; n < BW_EXILE_WATERLINES; n++) {
        int near_y = centre.y * 256 + bwi_rng_next_between(rng, -200, 500);
        uint32_t random_y = bwi_rng_next_u32(rng);
        world->waterlines[n] =
            (uint16_t)(nearby && !bwi_rng_next_one_in(rng, 8) ? (uint32_t)near_y : random_y);
    }
}

/* Returns a speed that is small, near a limit, or uniformly random. */
static int8_t choose_speed(rng_state *rng) {
    static const int8_t extremes[] = {-128, -127, -65, -64, -63, 0, 63, 64, 65, 127};
    switch (bwi_rng_next_below(rng, 8)) {
    case 0:
        return extremes[bwi_rng_next_below(rng, COUNT_OF(extremes))];
    case 1:
    case 2:
        return to_int8(bwi_rng_next_byte(rng));
    case 3:
    case 4:
        return (int8_t)bwi_rng_next_between(rng, -40, 40);
    default:
        return (int8_t)bwi_rng_next_between(rng, -6, 6);
    }
}

/* Bytes that only the whole game sets. */
static void fill_game_bytes(bw_exile_object *object, rng_state *rng) {
    object->flags = bwi_rng_next_byte(rng);
    if (bwi_rng_next_one_in(rng, 2))
        object->flags &= ~(EXILE_TELEPORTING | EXILE_PENDING_REMOVAL);
    object->palette = bwi_rng_next_byte(rng);
    object->state = bwi_rng_next_byte(rng);
    object->timer = (uint8_t)bwi_rng_next_below(rng, object->flags & EXILE_TELEPORTING ? 20 : 256);
    object->target = bwi_rng_next_byte(rng);
    object->tx = bwi_rng_next_byte(rng);
    object->ty = bwi_rng_next_byte(rng);
    object->site = bwi_rng_next_byte(rng);
}

static bw_exile_object make_object(rng_state *rng, uint8_t slot, point centre, int spread,
                                   int type_filter) {
    uint8_t type = (uint8_t)(type_filter < 0 ? bwi_rng_next_below(rng, BW_EXILE_TYPES)
                                             : (uint32_t)type_filter);
    uint16_t x =
        (uint16_t)(join_bytes(centre.x, 0x60) + bwi_rng_next_between(rng, -spread, spread));
    uint16_t y =
        (uint16_t)(join_bytes(centre.y, 0x60) + bwi_rng_next_between(rng, -spread, spread));
    bw_exile_object object = bwi_exile_new_object(type, slot, x, y);
    object.flags = 0;
    object.vx = choose_speed(rng);
    object.vy = choose_speed(rng);
    object.energy = bwi_rng_next_byte(rng);
    if (bwi_rng_next_one_in(rng, 8))
        fill_game_bytes(&object, rng);
    if (bwi_rng_next_one_in(rng, 3))
        object.flags |= BW_EXILE_SUPPORTED;
    if (bwi_rng_next_one_in(rng, 4))
        object.sprite = (uint8_t)bwi_rng_next_below(rng, BW_EXILE_SPRITES);
    if (bwi_rng_next_one_in(rng, 4)) {
        object.touching = bwi_rng_next_byte(rng);
        object.touching &= is_negative(object.touching) ? 0xff : BW_EXILE_SLOTS - 1;
    }
    if (bwi_rng_next_one_in(rng, 6)) {
        object.ax = choose_speed(rng);
        object.ay = choose_speed(rng);
    }
    return object;
}

/* Mostly small cases, so that a mismatch is easy to read. */
static int choose_size(exile_case *test_case, rng_state *rng) {
    uint32_t size = bwi_rng_next_below(rng, 200);
    test_case->ticks = size == 0   ? 50
                       : size < 30 ? 1
                                   : (uint32_t)bwi_rng_next_between(rng, 1, size < 90 ? 2 : 3);
    if (size > 0 && size < 30)
        return size < 5 ? 2 * BW_EXILE_SLOTS : bwi_rng_next_between(rng, 4, 8);
    return size < 90 ? bwi_rng_next_between(rng, 2, 3) : 1;
}

void bwi_exile_make_case(exile_case *test_case, rng_state *rng, const bw_exile_level *level,
                         int type_filter) {
    memset(test_case, 0, sizeof *test_case);
    test_case->data.level = level;
    bw_exile_world *world = &test_case->world;
    bw_exile_init(world);
    world->frame = bwi_rng_next_byte(rng);
    world->water_history = bwi_rng_next_byte(rng);
    for (size_t n = 0; n < sizeof world->random; n++)
        world->random[n] = bwi_rng_next_byte(rng);

    terrain_kind terrain = (terrain_kind)bwi_rng_next_below(rng, TERRAIN_KIND_COUNT);
    point centre = choose_point(rng, &test_case->data, terrain);
    if (terrain == ANY_TILES || terrain == FLOWING_TILES || bwi_rng_next_one_in(rng, 10))
        add_patch(test_case, rng, terrain, centre);
    if (terrain == WATERLINE || bwi_rng_next_one_in(rng, 4))
        set_waterlines(world, rng, terrain == WATERLINE || bwi_rng_next_one_in(rng, 2), centre);

    /* Slots are drawn with replacement, so a large case fills most of them. */
    int count = choose_size(test_case, rng);
    int spread = bwi_rng_next_one_in(rng, 2) && count > 1 ? 40 + 8 * count : 160 + 8 * count;
    while (count--) {
        uint8_t slot = (uint8_t)bwi_rng_next_below(rng, BW_EXILE_SLOTS);
        world->objects[slot] = make_object(rng, slot, centre, spread, type_filter);
    }
}

void bwi_exile_toggle_landscape(exile_case *test_case, bw_exile_landscape *landscape) {
    bool is_restoring = test_case->data.landscape != nullptr;
    test_case->data.landscape = is_restoring ? nullptr : landscape;
    const bw_exile_patch *patch = &test_case->patch;
    for (int n = 0; n < patch->width * patch->height; n++) {
        uint8_t x = (uint8_t)(patch->x + n % patch->width),
                y = (uint8_t)(patch->y + n / patch->width);
        if (!is_restoring)
            test_case->saved_tiles[n] = landscape->tiles[y][x];
        landscape->tiles[y][x] = is_restoring ? test_case->saved_tiles[n] : test_case->tiles[n];
    }
}
