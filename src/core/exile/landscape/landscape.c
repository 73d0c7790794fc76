/* The landscape as a function of x and y. Nothing is stored: caverns, shafts and tunnels appear
 * wherever a few hashes of the coordinates have certain bits. The constants are arbitrary.
 * Original: landscape formulas (&17b1). */
#include "core/exile/landscape/landscape.h"

#include "core/bits/bits.h"

enum {
    FLIP_X = BW_EXILE_FLIP_X,
    FLIP_Y = BW_EXILE_FLIP_Y,
    FLIP_XY = FLIP_X | FLIP_Y,
    SPACE = BW_EXILE_TILE_SPACE,
    EARTH = BW_EXILE_TILE_EARTH,
    STONE = BW_EXILE_TILE_STONE,
    SHAFT_MARKER = 8,
    FIRST_TUNNEL_ROW = 0x52,
    FLOODED_ROW = 0xe0
};

/* Returns `value` / 2 + `addend`, with the bit that is shifted out as the carry in. */
static carry_result halve_and_add(uint8_t value, uint8_t addend) {
    return add8(value >> 1, addend, value & 1);
}

/* Returns a slowly varying noise value, which is an input to most other formulas. */
static uint8_t get_noise(uint8_t x, uint8_t y) {
    uint8_t blocks = ((y >> 1) ^ x) & 0xf8;
    return halve_and_add(halve_and_add(blocks, x).value, y).value;
}

int bwi_exile_get_map_index(uint8_t x, uint8_t y) {
    /* Three bands of rows are joined into one, and only they can be mapped. */
    if ((y >= 0x3e && y < 0x48) || (y >= 0x79 && y < 0xbf))
        return EXILE_UNMAPPED;
    uint8_t row = y >= 0xbf ? y - 0x46 : y < 0x3e ? y + 0x0a : y;

    carry_result skewed = halve_and_add((row & 0xa8) ^ 0x6f, x);
    carry_result column = add8(skewed.value ^ 0x60, 0x28, skewed.carry);
    carry_result map_row = add8((column.value & 0x38) ^ 0xa4, row, column.carry);
    uint8_t map_column = add8(map_row.value ^ 0x2c, column.value, map_row.carry).value;
    if (map_row.value >= 32)
        return EXILE_UNMAPPED;
    if (map_column >= 32)
        return map_column < 0x3d ? EXILE_HOLLOW : EXILE_UNMAPPED;
    return (map_column & 3) << 8 | (map_column << 3 ^ map_row.value);
}

static uint8_t get_surface_tile(uint8_t x, uint8_t noise) {
    static const uint8_t ground[] = {SPACE, BW_EXILE_TILE_EARTH_QUARTER, SPACE,
                                     BW_EXILE_TILE_EARTH_CRUST};
    carry_result sum = halve_and_add(x, x);
    uint8_t selector = sum.value & 0x17;
    if (selector == 0)
        return noise & 1 ? FLIP_X : 0; /* a marker, usually a tall bush */
    uint8_t hash = add8(selector, x, sum.carry).value;
    return ground[(hash >> 6 & 2) | (hash >> 5 & 1)];
}

static uint8_t get_solid_tile(uint8_t noise) {
    static const uint8_t solids[] = {EARTH, EARTH | FLIP_XY, EARTH | FLIP_Y, EARTH | FLIP_X,
                                     EARTH, EARTH | FLIP_XY, STONE | FLIP_Y, STONE | FLIP_X};
    return solids[noise >> 4 & 7];
}

/* The sides and the bottom of the world are solid. */
static bool is_bedrock(uint8_t x, uint8_t y, uint8_t noise) {
    bool is_side = y < 0x80 ? (uint8_t)(x + 0x1e) < 0x5e : (uint8_t)(x + 0x08) < 0x2b;
    return is_side || (noise & 0xe8) < y;
}

static bool is_square_cavern(uint8_t x, uint8_t y) {
    carry_result doubled = rotate_left(y, false);
    carry_result band = halve_and_add(add8(doubled.value, y, doubled.carry).value, y);
    return (add8(band.value & 0xe0, x, band.carry).value & 0xe8) == 0;
}

/* Deep caverns have variable wind, and those in one column have a constant downdraft. */
static uint8_t get_square_cavern_tile(uint8_t x, uint8_t y) {
    if (y < 0x80)
        return SPACE;
    return BW_EXILE_TILE_VARIABLE_WIND | (x >> 3 == 10 ? FLIP_X : 0);
}

static bool is_shaft(uint8_t x, uint8_t y, uint8_t noise) {
    uint8_t hash = (uint8_t)((noise >> 3 & 0x18) + x) >> 1 ^ x;
    hash = add8(hash >> 1 ^ x, x, hash & 1).value;
    if (((hash & 0xfd) ^ x) & 7)
        return false;
    /* In the west, shafts are blocked for 16 rows in every 64. */
    return x >= 0x80 || (halve_and_add(x, y).value & 0x30) != 0;
}

/* A tile's position in a diagonal passage. The four edges are in the order of edge_flips. */
typedef enum diagonal_zone {
    FALLING_FLOOR,
    FALLING_ROOF,
    RISING_FLOOR,
    RISING_ROOF,
    MIDDLE,
    OUTSIDE
} diagonal_zone;

/* Tests for a short, wide diagonal cavern. */
static diagonal_zone classify_wide_diagonal(uint8_t x, uint8_t y, uint8_t noise) {
    bool is_rising = (noise & 0x20) != 0;
    carry_result start = add8(y, 0x16, false);
    carry_result diagonal_sum =
        is_rising ? add8(start.value, x, start.carry) : sub8(start.value, x, start.carry);
    uint8_t offset = diagonal_sum.value & 0x5f;
    if (offset == 0)
        return is_rising ? RISING_ROOF : FALLING_ROOF;
    if (offset == 13)
        return is_rising ? RISING_FLOOR : FALLING_FLOOR;
    return offset < 13 ? MIDDLE : OUTSIDE;
}

/* Original: diagonal passages (&196a). */
static diagonal_zone classify_diagonal(uint8_t x, uint8_t y, uint8_t noise) {
    if (((y >> 1 ^ y) & 6) == 0) {
        diagonal_zone wide_zone = classify_wide_diagonal(x, y, noise);
        if (wide_zone != OUTSIDE)
            return wide_zone;
    }
    if (x & 8)
        return OUTSIDE; /* narrow passages are interrupted every eight tiles */
    uint8_t sum = (x + y + 1) & 0x8f, difference = (y - x) & 0x2f;
    if (sum == 1 || difference == 1)
        return MIDDLE;
    if (difference <= 2)
        return difference == 2 ? FALLING_FLOOR : FALLING_ROOF;
    if (sum <= 2)
        return sum == 2 ? RISING_FLOOR : RISING_ROOF;
    return OUTSIDE;
}

static uint8_t get_diagonal_tile(uint8_t x, uint8_t y, uint8_t noise) {
    static const uint8_t edge_flips[] = {0, FLIP_XY, FLIP_X, FLIP_Y};
    static const uint8_t slopes[] = {BW_EXILE_TILE_EARTH_SLOPE, BW_EXILE_TILE_EARTH_RAMP_HIGH,
                                     BW_EXILE_TILE_EARTH_SLOPE, BW_EXILE_TILE_STONE_SLOPE};
    static const uint8_t markers[][2] = {{6, 4}, {6, 4}, {7, 5}, {5, 6}};
    diagonal_zone zone = classify_diagonal(x, y, noise);
    if (zone == OUTSIDE)
        return get_solid_tile(noise);
    if (zone == MIDDLE)
        return SPACE;

    uint8_t flips = edge_flips[zone], style = noise >> 5 & 3;
    if ((((noise + x) << 1 ^ y) & 0x1a) == 0)
        return markers[style][(flips & FLIP_Y) != 0] | flips;
    return slopes[style] | flips;
}

static bool is_tunnel(uint8_t y, uint8_t noise, bool *carry) {
    uint8_t hash = add8(noise & 0x68, y, true).value;
    carry_result sum = halve_and_add(halve_and_add(hash, y).value, y);
    *carry = sum.carry;
    return (((sum.value & 0xfc) ^ y) & 0x17) == 0;
}

/* Horizontal tunnels are mostly empty, with occasional plants and fixtures. */
static uint8_t get_tunnel_tile(uint8_t x, uint8_t y, uint8_t noise, bool carry) {
    static const uint8_t tiles[] = {0,
                                    1,
                                    2,
                                    3, /* markers */
                                    BW_EXILE_TILE_SHORT_BUSH,
                                    BW_EXILE_TILE_COLUMN,
                                    BW_EXILE_TILE_NEST,
                                    BW_EXILE_TILE_TALL_BUSH | FLIP_X,
                                    BW_EXILE_TILE_ROCK,
                                    BW_EXILE_TILE_GRASS,
                                    BW_EXILE_TILE_STONE_QUARTER | FLIP_Y,
                                    BW_EXILE_TILE_EARTH_CRUST,
                                    BW_EXILE_TILE_MUSHROOMS,
                                    BW_EXILE_TILE_MUSHROOMS | FLIP_Y,
                                    4, /* a marker */
                                    BW_EXILE_TILE_PIPE};
    uint8_t segment = add8(noise, x, carry).value & 0x50;
    if (segment == 0 || classify_diagonal(x, y, noise) != OUTSIDE)
        return SPACE;

    uint8_t selector = (((segment & x) >> 2) + y) >> 2 & 0x0f;
    if (selector >= 8)
        selector |= noise & 0x40 ? 4 : 0;
    else if ((selector ^ 5) < 6)
        selector = (halve_and_add(noise, y).value ^ x) & 7;
    return tiles[selector] ^ (y == FLOODED_ROW ? FLIP_Y : 0);
}

uint8_t bwi_exile_generate_tile(uint8_t x, uint8_t y) {
    if (y < EXILE_SURFACE_ROW)
        return SPACE;
    uint8_t noise = get_noise(x, y);
    if (y == EXILE_SURFACE_ROW)
        return get_surface_tile(x, noise);
    if (y == EXILE_SURFACE_ROW + 1)
        return x == 0x40 ? BW_EXILE_TILE_LEAF | FLIP_Y : EARTH;
    if (is_bedrock(x, y, noise))
        return EARTH;
    if (is_square_cavern(x, y))
        return get_square_cavern_tile(x, y);
    if (is_shaft(x, y, noise))
        return SHAFT_MARKER;
    if (y < FIRST_TUNNEL_ROW)
        return get_solid_tile(noise);
    bool carry;
    if (is_tunnel(y, noise, &carry))
        return get_tunnel_tile(x, y, noise, carry);
    return get_diagonal_tile(x, y, noise);
}

exile_landscape_terms bwi_exile_get_landscape_terms(uint8_t x, uint8_t y) {
    uint8_t noise = get_noise(x, y);
    exile_landscape_terms terms = {noise, is_bedrock(x, y, noise), is_square_cavern(x, y),
                                   is_shaft(x, y, noise)};
    terms.tunnel = is_tunnel(y, noise, &terms.tunnel_carry);
    terms.diagonal_zone = (uint8_t)classify_diagonal(x, y, noise);
    return terms;
}
