/* Each fast path gives the same result as its reference implementation. */
#include "beebworld/snapshot.h"
#include "core/exile/game/game.h"
#include "core/exile/game/screen/pixels.h"
#include "core/exile/game/screen/screen.h"
#include "core/exile/landscape/level_data.h"
#include "testing.h"
#include "util/rng.h"

#include <stdlib.h>
#include <string.h>

static bw_exile_game game;

static void flip_bit(size_t bit) {
    ((uint8_t *)&game)[bit / 8] ^= 1U << bit % 8;
}

TEST(quick_hash_covers_every_field_and_no_padding) {
    bw_exile_game_start(&game, nullptr);
    uint64_t full_hash = bw_exile_game_hash(&game), fast_result = bw_exile_game_quick_hash(&game);
    for (size_t bit = 0; bit < 8 * sizeof game; bit++) {
        if (bit / 8 - offsetof(bw_exile_game, headless) <= sizeof game.screen)
            continue;
        flip_bit(bit);
        if ((bw_exile_game_hash(&game) == full_hash) !=
            (bw_exile_game_quick_hash(&game) == fast_result))
            fail_msg("the hashes disagree about byte %zu", bit / 8);
        flip_bit(bit);
    }
    assert_int_equal(bw_exile_game_quick_hash(nullptr), 0);
}

static int compare_hashes(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

TEST(quick_hash_distinguishes_one_and_two_bit_screen_changes) {
    enum {
        PAIR_RANGE = 8 * 24,
        MAX_HASHES = BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT / 2 + PAIR_RANGE * PAIR_RANGE
    };
    static uint64_t hashes[MAX_HASHES];
    size_t screen_bit = 8 * offsetof(bw_exile_game, screen), count = 0;
    memset(&game, 0, sizeof game);
    for (size_t byte = 0; byte < sizeof game.screen; byte++) {
        flip_bit(screen_bit + 8 * byte + byte % 7);
        hashes[count++] = bw_exile_game_quick_hash(&game);
        flip_bit(screen_bit + 8 * byte + byte % 7);
    }
    for (size_t first_bit = 0; first_bit < PAIR_RANGE; first_bit++) {
        for (size_t second_bit = 0; second_bit < first_bit; second_bit++) {
            flip_bit(screen_bit + 5 * first_bit), flip_bit(screen_bit + 5 * second_bit);
            hashes[count++] = bw_exile_game_quick_hash(&game);
            flip_bit(screen_bit + 5 * first_bit), flip_bit(screen_bit + 5 * second_bit);
        }
    }
    qsort(hashes, count, sizeof *hashes, compare_hashes);
    for (size_t i = 1; i < count; i++)
        assert_int_not_equal(hashes[i - 1], hashes[i]);
}

static uint8_t get_reference_colour(unsigned x, unsigned y) {
    unsigned offset = exile_get_pixel_offset(exile_get_first_cell(&game.view),
                                             exile_get_edition(&game)->screen_mask, x, y);
    unsigned colour = exile_decode_pixel(game.screen[offset], x),
             surface = bwi_exile_get_water_row(&game);
    if (colour)
        return colour % EXILE_FOREGROUND;
    if (y < surface)
        return game.view.lit ? EXILE_WHITE : EXILE_BLACK;
    return y == surface && y > 0 ? EXILE_CYAN : EXILE_BLUE;
}

TEST(screen_decoding_matches_scalar_reference) {
    static uint8_t colours[BW_EXILE_SCREEN_HEIGHT][BW_EXILE_SCREEN_WIDTH];
    rng_state generator = bwi_rng_seed_case(1, 0);
    bw_exile_game_init(&game, nullptr);
    for (int case_index = 0; case_index < 20; case_index++) {
        for (size_t i = 0; i < sizeof game.screen; i++)
            game.screen[i] = (uint8_t)bwi_rng_next_u32(&generator);
        game.view = (bw_exile_view){(uint16_t)bwi_rng_next_u32(&generator), .lit = case_index % 2};
        game.view.y = (uint16_t)(0xb800 + bwi_rng_next_below(&generator, 0x0a00));
        bw_exile_game_screen(&game, colours[0]);
        for (unsigned y = 0; y < BW_EXILE_SCREEN_HEIGHT; y++)
            for (unsigned x = 0; x < BW_EXILE_SCREEN_WIDTH; x++)
                assert_int_equal(colours[y][x], get_reference_colour(x, y));
    }
}

TEST(precomputed_lookup_matches_full_lookup) {
    static bw_exile_level level;
    static bw_exile_landscape landscape;
    memcpy(level.map, bwi_exile_built_in_map, sizeof level.map);
    level.sites = bwi_exile_built_in_sites;
    for (size_t i = 0; i < EXILE_SITES; i += 2)
        level.sites.tile[i] = i % 4 ? BW_EXILE_TILE_SPACE : BW_EXILE_TILE_STONE;
    bw_exile_data data = {.level = &level};
    bw_exile_precompute(&data, &landscape);
    unsigned fast_path_count = 0, inactive_site_count = 0;
    for (unsigned position = 0; position <= UINT16_MAX; position++) {
        exile_tile fast_result = {get_low_byte(position), get_high_byte(position)},
                   full_result = fast_result;
        bwi_exile_look_up_tile(&data, &full_result);
        inactive_site_count += full_result.site && full_result.type >= EXILE_ACTIVE_TILE_TYPES;
        if (!exile_look_up_precomputed_tile(&data, &fast_result, true))
            continue;
        fast_path_count++;
        fast_result.mapped = full_result.mapped;
        assert_memory_equal(&fast_result, &full_result, sizeof full_result);
    }
    assert_true(fast_path_count > 0 && inactive_site_count > 0);
}

TEST(precompute_overwrites_buffer_and_marks_paintable_types) {
    static bw_exile_landscape zeroed, prefilled;
    bw_exile_data data = {0};
    memset(&prefilled, 0x55, sizeof prefilled);
    bw_exile_precompute(&data, &zeroed);
    bw_exile_precompute(&data, &prefilled);
    assert_memory_equal(&zeroed, &prefilled, sizeof zeroed);
    for (unsigned x = 0; x <= UINT8_MAX; x++)
        for (uint8_t type = 0; type <= BW_EXILE_TILE_ENGINE; type++)
            assert_true(exile_may_have_site(&zeroed, (uint8_t)x, type));
}

TEST(object_unpack_and_pack_round_trip) {
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        exile_update update = {.object = {.flags = (uint8_t)byte, .target = (uint8_t)byte}};
        exile_unpack_object(&update);
        exile_pack_object(&update);
        assert_int_equal(update.object.flags, byte);
        assert_int_equal(update.object.target, byte);
    }
}
