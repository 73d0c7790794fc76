/* The built-in sprites, and the colours of tiles and objects. */
#include "core/exile/art/art.h"
#include "core/exile/art/palette.h"
#include "core/exile/art/sheet.h"
#include "core/exile/physics/types.h"
#include "testing.h"

#include <string.h>

enum { BLANK_SPRITE = 70, INVISIBLE_SPRITE = 119, OPAQUE_PALETTE = 0x71 };

static uint8_t get_constant_tile(void *context, uint8_t, uint8_t) {
    return *(const uint8_t *)context;
}

static exile_art draw_tile(uint8_t tile, uint8_t row) {
    exile_art art;
    bwi_exile_draw_tile_art(
        &(bw_exile_data){.tile_source = get_constant_tile, .tile_context = &tile}, 0, row, &art);
    return art;
}

static exile_art draw_sprite(uint8_t sprite, uint8_t flips) {
    exile_art art;
    bw_exile_object object = {.sprite = sprite, .palette = OPAQUE_PALETTE, .flags = flips};
    bwi_exile_draw_object_art(nullptr, &object, &art);
    return art;
}

TEST(sprites_cover_half_of_rows_and_columns) {
    for (unsigned sprite = 0; sprite < BW_EXILE_SPRITES; sprite++) {
        exile_art art = draw_sprite(sprite, 0);
        uint32_t columns = 0, rows = 0;
        for (unsigned y = 0; y < art.height; y++) {
            for (unsigned x = 0; x < art.width; x++) {
                uint32_t is_opaque = art.pixels[y][x] != EXILE_TRANSPARENT;
                columns |= is_opaque << x;
                rows |= is_opaque << y;
            }
        }
        if (sprite == BLANK_SPRITE || sprite == INVISIBLE_SPRITE) {
            assert_int_equal(columns, 0);
            continue;
        }
        assert_true(2 * __builtin_popcount(columns) >= art.width);
        assert_true(2 * __builtin_popcount(rows) >= art.height);
    }
}

TEST(flips_mirror_object_within_bounds) {
    for (unsigned sprite = 0; sprite < BW_EXILE_SPRITES; sprite++) {
        exile_art unflipped = draw_sprite(sprite, 0);
        exile_art flipped = draw_sprite(sprite, BW_EXILE_FLIP_X | BW_EXILE_FLIP_Y);
        for (unsigned y = 0; y < unflipped.height; y++)
            for (unsigned x = 0; x < unflipped.width; x++)
                assert_int_equal(unflipped.pixels[y][x],
                                 flipped.pixels[unflipped.height - 1 - y][unflipped.width - 1 - x]);
    }
}

/* Obstruction is in steps two pixels wide, so a smooth slope cannot match it to the pixel. */
TEST(wall_art_matches_obstruction) {
    static const uint8_t walls[] = {
        BW_EXILE_TILE_STONE,        BW_EXILE_TILE_STONE_HALF,      BW_EXILE_TILE_STONE_QUARTER,
        BW_EXILE_TILE_STONE_SLOPE,  BW_EXILE_TILE_STONE_RAMP_HIGH, BW_EXILE_TILE_STONE_RAMP_LOW,
        BW_EXILE_TILE_STONE_CORNER, BW_EXILE_TILE_STONE_POST,      BW_EXILE_TILE_EARTH,
        BW_EXILE_TILE_EARTH_SLOPE,  BW_EXILE_TILE_EARTH_RAMP_HIGH, BW_EXILE_TILE_EARTH_RAMP_LOW,
        BW_EXILE_TILE_EARTH_HALF,   BW_EXILE_TILE_EARTH_QUARTER,   BW_EXILE_TILE_HULL_RAMP_1,
        BW_EXILE_TILE_HULL_RAMP_2,  BW_EXILE_TILE_HULL_RAMP_3,     BW_EXILE_TILE_HULL_RAMP_4,
        BW_EXILE_TILE_HULL_BEND,    BW_EXILE_TILE_HULL_ELBOW,      BW_EXILE_TILE_HULL_NUB,
        BW_EXILE_TILE_HULL_DECK,    BW_EXILE_TILE_HULL_SHELF,      BW_EXILE_TILE_RAIL};
    for (size_t i = 0; i < sizeof walls * 2; i++) {
        uint8_t tile = walls[i / 2] | (i % 2 ? BW_EXILE_FLIP_X : 0);
        exile_art art = draw_tile(tile, 0x60);
        for (int x = 0; x < EXILE_TILE_COLUMNS; x++) {
            int surface = 0;
            while (surface < EXILE_TILE_ROWS && art.pixels[surface][x] == EXILE_TRANSPARENT)
                surface++;
            int obstruction_row =
                bw_exile_tile_obstruction(tile, x * BW_EXILE_PIXEL_WIDTH).boundary /
                BW_EXILE_PIXEL_HEIGHT;
            assert_in_range(surface + 4, obstruction_row, obstruction_row + 8);
        }
    }
}

TEST(stone_colour_changes_every_16_rows) {
    exile_art top = draw_tile(BW_EXILE_TILE_STONE, 0x64);
    exile_art bottom = draw_tile(BW_EXILE_TILE_STONE, 0x73);
    exile_art next = draw_tile(BW_EXILE_TILE_STONE, 0x74);
    assert_memory_equal(&top, &bottom, sizeof top);
    assert_memory_not_equal(&bottom, &next, sizeof top);
}

TEST(tiles_except_water_use_foreground_colours) {
    assert_int_equal(bwi_exile_decode_palette(0x81, true).by_index[1],
                     EXILE_RED | EXILE_FOREGROUND);
    assert_int_equal(bwi_exile_decode_palette(0x01, false).by_index[1], EXILE_RED);
    assert_int_equal(bwi_exile_decode_palette(0x4a, true).by_index[1], EXILE_BLUE);
}

TEST(custom_type_uses_custom_art) {
    static const uint8_t arrow[] = {0, EXILE_RED, EXILE_GREEN};
    bw_exile_type types[] = {{.width = 3, .height = 1, .art = arrow}};
    exile_art art;
    bwi_exile_draw_object_art(&(bw_exile_data){.types = types, .type_count = 1},
                              &(bw_exile_object){.flags = BW_EXILE_FLIP_X}, &art);
    assert_int_equal(art.width, 3);
    assert_memory_equal(art.pixels[0], ((uint8_t[]){EXILE_GREEN, EXILE_RED, EXILE_TRANSPARENT}), 3);
}

TEST(sheet_rows_store_high_bits_before_low_bits) {
    static exile_sheet sheet;
    uint8_t row[EXILE_SHEET_ROW_BYTES] = {0x35};
    bwi_exile_sheet_set_row(&sheet, 40, row);
    for (unsigned x = 0; x < 4; x++)
        assert_int_equal(bwi_exile_sheet_get_pixel(&sheet, x, 40), x);

    for (unsigned y = 0; y < EXILE_SHEET_SIZE; y++) {
        bwi_exile_sheet_get_row(&bwi_exile_built_in_sheet, y, row);
        bwi_exile_sheet_set_row(&sheet, y, row);
    }
    assert_memory_equal(sheet.columns, bwi_exile_built_in_sheet.columns, sizeof sheet.columns);
}

TEST(sheet_flips_undo_stored_flips) {
    for (int sprite = 0; sprite < BW_EXILE_SPRITES; sprite++) {
        exile_size size = bwi_exile_sprite_sizes[sprite];
        assert_int_equal(
            bwi_exile_get_sheet_flips(&(exile_sprite_instance){.sprite = (uint8_t)sprite}),
            (size.width & 1) * BW_EXILE_FLIP_X + (size.height & 1) * BW_EXILE_FLIP_Y);
    }
}

TEST(setting_sheet_row_replaces_only_that_row) {
    static exile_sheet sheet;
    uint8_t expected[3][EXILE_SHEET_ROW_BYTES], actual[EXILE_SHEET_ROW_BYTES];
    rng_state generator = bwi_rng_seed_case(12, 0);
    for (int pass = 0; pass < 2; pass++) {
        for (unsigned y = 3; y-- > 0;) {
            for (size_t i = 0; i < sizeof actual; i++)
                expected[y][i] = bwi_rng_next_byte(&generator);
            bwi_exile_sheet_set_row(&sheet, y, expected[y]);
        }
    }
    for (unsigned y = 0; y < 3; y++) {
        bwi_exile_sheet_get_row(&sheet, y, actual);
        assert_memory_equal(actual, expected[y], sizeof actual);
    }
}
