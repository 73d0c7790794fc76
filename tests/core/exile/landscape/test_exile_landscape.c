/* The landscape, the built-in map, and patches. */
#include "core/exile/landscape/landscape.h"
#include "core/exile/landscape/level_data.h"
#include "testing.h"

TEST(each_map_byte_maps_to_one_tile) {
    int use_counts[EXILE_MAP_SIZE] = {0};
    for (int position = 0; position < 0x10000; position++) {
        int map_index = bwi_exile_get_map_index((uint8_t)position, (uint8_t)(position >> 8));
        if (map_index >= 0)
            use_counts[map_index]++;
    }
    for (int map_index = 0; map_index < EXILE_MAP_SIZE; map_index++)
        assert_int_equal(use_counts[map_index], 1);
}

TEST(sky_is_open_and_bottom_is_solid) {
    for (int x = 0; x < 0x10000; x += 0x80) {
        assert_false(bw_exile_is_solid(nullptr, (uint16_t)x, 0x2080));
        assert_true(bw_exile_is_solid(nullptr, (uint16_t)x, 0xf080));
    }
}

TEST(slope_flips_on_both_axes) {
    uint8_t slope = BW_EXILE_TILE_EARTH_SLOPE;
    bw_exile_obstruction unflipped = bw_exile_tile_obstruction(slope, 0);
    assert_true(!unflipped.solid_above && unflipped.boundary < 48);
    assert_int_equal(bw_exile_tile_obstruction(slope | BW_EXILE_FLIP_X, 255).boundary,
                     unflipped.boundary);
    bw_exile_obstruction inverted = bw_exile_tile_obstruction(slope | BW_EXILE_FLIP_Y, 0);
    assert_true(inverted.solid_above && inverted.boundary > 208);
}

TEST(patches_wrap_and_later_patches_take_precedence) {
    static const uint8_t lower_tiles[] = {1, 2, 3, 4, 5, 6}, upper_tile = 7;
    bw_exile_patch patches[] = {{lower_tiles, 3, 2, 255, 10}, {&upper_tile, 1, 1, 1, 11}};
    bw_exile_data data = {.patches = patches, .patch_count = 2};
    assert_int_equal(bw_exile_tile(&data, 255, 10), 1);
    assert_int_equal(bw_exile_tile(&data, 0, 11), 5);
    assert_int_equal(bw_exile_tile(&data, 1, 11), 7);
    assert_int_equal(bw_exile_tile(&data, 2, 11), BW_EXILE_TILE_SPACE);
}

static int regions[256][256];

static bool is_mapped(int x, int y) {
    return bwi_exile_get_map_index((uint8_t)x, (uint8_t)y) >= 0;
}

static bool is_open(int x, int y) {
    return !bw_exile_is_solid(nullptr, (uint16_t)(x << 8 | 0x80), (uint16_t)(y << 8 | 0x80));
}

static const int neighbour_offsets[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static bool is_near_mapped(int x, int y) {
    for (int dy = -6; dy <= 6; dy++)
        for (int dx = -6; dx <= 6; dx++)
            if (is_mapped(x + dx, y + dy))
                return true;
    return false;
}

/* Labels with `region` the open tiles that are reachable from (`x`, `y`) while staying near
 * mapped tiles. */
static void flood_fill(int x, int y, int region) {
    if (regions[y][x] || !is_open(x, y) || !is_near_mapped(x, y))
        return;
    regions[y][x] = region;
    for (int i = 0; i < 4; i++)
        flood_fill(x + neighbour_offsets[i][0], y + neighbour_offsets[i][1], region);
}

/* Visits one block of mapped tiles. Every open tile in or beside it must be in one region. */
static void check_block(int x, int y, bool (*visited)[256], int *region) {
    if (is_open(x, y)) {
        flood_fill(x, y, y << 8 | x);
        *region = *region ? *region : regions[y][x];
        if (regions[y][x] != *region)
            fail_msg("(%d, %d) is cut off from (%d, %d)", x, y, *region & 0xff, *region >> 8);
    }
    if (visited[y][x] || !is_mapped(x, y))
        return;
    visited[y][x] = true;
    for (int i = 0; i < 4; i++)
        check_block(x + neighbour_offsets[i][0], y + neighbour_offsets[i][1], visited, region);
}

TEST(built_in_map_connects_adjacent_passages) {
    static bool visited[256][256];
    for (int y = 0; y < 256; y++) {
        for (int x = 0; x < 256; x++) {
            int region = 0;
            if (is_mapped(x, y) && !visited[y][x])
                check_block(x, y, visited, &region);
        }
    }
}
