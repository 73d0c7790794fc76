#include "search/exile/terrain.h"

#include "core/exile/landscape/landscape.h"

#include <string.h>

enum { COLUMNS = 8, COLUMN_WIDTH = 256 / COLUMNS, RIGHT = 0, DOWN = 2 };

/* In fractions. The suit is 72 tall when it lies flat, and 80 wide when it stands; but a gap may
 * continue in the next tile. */
enum { MIN_GAP = 56, NARROW_GAP = 112 };
enum { DIAGONAL_DISTANCE = 46, NARROW_COST = 48, WATER_COST = 12, DIVING_COST = 24 };

/* The open range of y fractions in each column. It is empty unless `top` is less than `bottom`. */
typedef struct tile_shape {
    int top[COLUMNS], bottom[COLUMNS];
    uint8_t centre[2];
} tile_shape;

static tile_shape measure_tile(uint8_t tile) {
    tile_shape shape = {};
    int area = 0, x_moment = 0, y_moment = 0;
    for (int i = 0; i < COLUMNS; i++) {
        bw_exile_obstruction column = bw_exile_tile_obstruction(tile, (uint8_t)(i * COLUMN_WIDTH));
        shape.top[i] = column.solid_above ? column.boundary : 0;
        shape.bottom[i] = column.solid_above ? UINT8_MAX : column.boundary;
        int height = shape.bottom[i] - shape.top[i];
        area += height;
        x_moment += height * (i * COLUMN_WIDTH + COLUMN_WIDTH / 2);
        y_moment += height * (shape.top[i] + height / 2);
    }
    shape.centre[0] = (uint8_t)(area ? x_moment / area : 128);
    shape.centre[1] = (uint8_t)(area ? y_moment / area : 128);
    return shape;
}

static int measure_side_gap(const tile_shape *left, const tile_shape *right) {
    return min_int(left->bottom[COLUMNS - 1], right->bottom[0]) -
           max_int(left->top[COLUMNS - 1], right->top[0]);
}

static int measure_floor_gap(const tile_shape *upper, const tile_shape *lower) {
    enum { MARGIN = 16 };
    int gap = 0;
    for (int i = 0; i < COLUMNS; i++)
        if (upper->bottom[i] > UINT8_MAX - MARGIN && upper->top[i] < UINT8_MAX - MARGIN &&
            lower->top[i] < MARGIN && lower->bottom[i] > MARGIN)
            gap += COLUMN_WIDTH;
    return gap;
}

static void join_tiles(terrain_graph *terrain, uint16_t tile, unsigned direction, int gap) {
    if (gap >= MIN_GAP)
        terrain->entry_costs[tile][direction] =
            terrain->entry_costs[get_neighbour(tile, direction)][reverse_direction(direction)] =
                TILE_DISTANCE + (gap < NARROW_GAP ? NARROW_COST : 0);
}

/* A diagonal is as good as two wide gaps round a tile that has no fixture, such as a door. */
static void join_diagonals(terrain_graph *terrain, const bw_level *level, uint16_t tile) {
    for (unsigned first = 0; first < DIRECTION_COUNT; first += 2) {
        unsigned second = (first + 2) % DIRECTION_COUNT, diagonal = first + 1;
        if (terrain->entry_costs[tile][first] != TILE_DISTANCE ||
            terrain->entry_costs[tile][second] != TILE_DISTANCE ||
            bw_level_find_fixture(level, get_low_byte(tile), get_high_byte(tile)))
            continue;
        unsigned link_direction = (diagonal + 2) % DIRECTION_COUNT; /* from `first` to `second` */
        terrain->entry_costs[get_neighbour(tile, first)][link_direction] = DIAGONAL_DISTANCE;
        terrain->entry_costs[get_neighbour(tile, second)][reverse_direction(link_direction)] =
            DIAGONAL_DISTANCE;
    }
}

/* `phases` are two worlds half a turn of the rotating winds apart, so that those cancel. */
static void add_flow_costs(terrain_graph *terrain, const bw_exile_world phases[2],
                           const bw_exile_data *data, uint16_t tile) {
    enum { HEADWIND_DIVISOR = 64, MAX_FLOW_COST = 8 * TILE_DISTANCE };
    /* The surface wind never drops, and from this speed it overcomes the jetpack. */
    enum { SURFACE_WIND_LIMIT = 76, SURFACE_WIND_COST = 40 * TILE_DISTANCE };
    static const uint16_t no_entries[DIRECTION_COUNT] = {};
    uint16_t *costs = terrain->entry_costs[tile];
    if (memcmp(costs, no_entries, sizeof no_entries) == 0)
        return;
    map_position centre = get_open_centre(terrain, tile);
    bw_exile_vector first = bw_exile_wind(&phases[0], data, centre.x, centre.y);
    bw_exile_vector second = bw_exile_wind(&phases[1], data, centre.x, centre.y);
    bool is_submerged = centre.y > bw_exile_waterline(phases, centre.x);
    for (unsigned direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint16_t origin = get_neighbour(tile, direction);
        int dx = to_int8(origin - tile), dy = to_int8(get_high_byte(origin) - get_high_byte(tile));
        int headwind = max_int(0, (dx * (first.x + second.x) + dy * (first.y + second.y)) / 2);
        int cost = costs[direction] + headwind * headwind / HEADWIND_DIVISOR +
                   (is_submerged ? WATER_COST + (dy < 0 ? DIVING_COST : 0) : 0);
        bool is_too_strong =
            get_high_byte(tile) <= EXILE_SURFACE_ROW && headwind >= SURFACE_WIND_LIMIT;
        if (costs[direction])
            costs[direction] =
                (uint16_t)(is_too_strong ? SURFACE_WIND_COST : min_int(cost, MAX_FLOW_COST));
    }
}

void bwi_search_build_terrain(terrain_graph *terrain, const bw_level *level,
                              const bw_exile_world *world, const bw_exile_data *data,
                              int first_row) {
    enum { GUST_FRAME = 0x10, OPPOSITE_GUST_FRAME = 0x30 };
    tile_shape shapes[256];
    for (int tile = 0; tile < 256; tile++)
        shapes[tile] = measure_tile((uint8_t)tile);
    memset(terrain, 0, sizeof *terrain);
    for (int y = 0; y < 256; y++) {
        for (int x = 0; x < 256; x++) {
            uint16_t tile = join_bytes((uint8_t)y, (uint8_t)x);
            const tile_shape *shape = &shapes[level->tiles[y][x]];
            memcpy(terrain->open_centres[tile], shape->centre, sizeof shape->centre);
            if (y >= first_row)
                join_tiles(terrain, tile, RIGHT,
                           measure_side_gap(shape, &shapes[level->tiles[y][(x + 1) % 256]]));
            if (y >= first_row && y < UINT8_MAX)
                join_tiles(terrain, tile, DOWN,
                           measure_floor_gap(shape, &shapes[level->tiles[y + 1][x]]));
        }
    }
    bw_exile_world phases[] = {*world, *world};
    phases[0].frame = GUST_FRAME;
    phases[1].frame = OPPOSITE_GUST_FRAME;
    for (int tile = first_row * 256; tile < TILE_COUNT; tile++)
        join_diagonals(terrain, level, (uint16_t)tile);
    for (int tile = first_row * 256; tile < TILE_COUNT; tile++)
        add_flow_costs(terrain, phases, data, (uint16_t)tile);
}
