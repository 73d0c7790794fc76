/* Exile's map as a graph: each tile is joined to those of its eight neighbours that the player can
 * fly to. Doors are open here. A tile's index is y * 256 + x. */
#ifndef BEEBWORLD_SEARCH_EXILE_TERRAIN_H
#define BEEBWORLD_SEARCH_EXILE_TERRAIN_H

#include "beebworld/level.h"
#include "core/bits/bits.h"

enum {
    TILE_COUNT = 1 << 16,
    DIRECTION_COUNT = 8, /* clockwise from the right */
    TILE_DISTANCE = 32,
    FRACTIONS_PER_DISTANCE = 256 / TILE_DISTANCE
};

/* In fractions. Both coordinates wrap. */
typedef struct map_position {
    uint16_t x, y;
} map_position;

typedef struct terrain_graph {
    /* The distance to the tile from its neighbour in each direction; 0 if there is no way. */
    uint16_t entry_costs[TILE_COUNT][DIRECTION_COUNT];
    uint8_t open_centres[TILE_COUNT][2]; /* the x and y fractions of the middle of its open part */
} terrain_graph;

static inline uint16_t get_tile_index(map_position position) {
    return join_bytes(get_high_byte(position.y), get_high_byte(position.x));
}

static inline map_position get_tile_corner(uint16_t tile) {
    return (map_position){join_bytes(get_low_byte(tile), 0), join_bytes(get_high_byte(tile), 0)};
}

static inline uint16_t get_neighbour(uint16_t tile, unsigned direction) {
    static const int8_t offsets[DIRECTION_COUNT][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                       {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    return join_bytes((uint8_t)(get_high_byte(tile) + offsets[direction][1]),
                      (uint8_t)(tile + offsets[direction][0]));
}

static inline unsigned reverse_direction(unsigned direction) {
    return direction ^ DIRECTION_COUNT / 2;
}

static inline map_position get_open_centre(const terrain_graph *terrain, uint16_t tile) {
    return (map_position){join_bytes(get_low_byte(tile), terrain->open_centres[tile][0]),
                          join_bytes(get_high_byte(tile), terrain->open_centres[tile][1])};
}

/* Approximates the straight distance, to within 7%. */
static inline int measure_distance(map_position a, map_position b) {
    int dx = abs_int(to_int16((uint16_t)(a.x - b.x))), dy = abs_int(a.y - b.y);
    return (max_int(dx, dy) + min_int(dx, dy) * 3 / 8) / FRACTIONS_PER_DISTANCE;
}

/* Fills `terrain` for the rows from `first_row` on, with the water and wind of `world`. */
void bwi_search_build_terrain(terrain_graph *terrain, const bw_level *level,
                              const bw_exile_world *world, const bw_exile_data *data,
                              int first_row);

#endif
