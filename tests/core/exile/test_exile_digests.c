/* Digests of the results that no comparison with the original covers: events, queries, images and
 * validation. */
#include "beebworld/exile_routine.h"
#include "beebworld/snapshot.h"
#include "core/exile/art/art.h"
#include "core/exile/game/fields.h"
#include "core/exile/game/game.h"
#include "core/exile/landscape/level_data.h"
#include "fuzzed_game.h"
#include "testing.h"

enum { SEED = 11 };

static void digest_timed_events(uint64_t, rng_state *generator) {
    for (int tick = 0; tick < EXILE_CASE_TICKS; tick++) {
        uint32_t keys = test_case.keys[tick];
        bw_timing timing = bwi_exile_fuzz_timing(generator, keys);
        digest_add(bw_exile_game_tick_timed(game, &data, keys, &timing, &digest_observer));
    }
}

TEST(events_match_digests) {
    assert_digest_per_type("events", SEED, 50, digest_timed_events);
}

static uint16_t get_random_position_near(rng_state *generator, uint16_t position) {
    int max_offset = 2 << bwi_rng_next_below(generator, 10);
    return position + bwi_rng_next_between(generator, -max_offset, max_offset);
}

static void digest_queries_and_removal(uint64_t, rng_state *generator) {
    const bw_exile_object *player = &game->world.objects[0];
    bw_exile_game_tick(game, &data, test_case.keys[0], nullptr);
    for (int slot = -1; slot <= BW_EXILE_SLOTS; slot++) {
        uint16_t x = get_random_position_near(generator, player->x);
        uint16_t y = get_random_position_near(generator, player->y);
        uint16_t end_x = get_random_position_near(generator, x);
        uint16_t end_y = get_random_position_near(generator, y);
        bw_exile_sight raycast = bw_exile_line_of_sight(&data, x, y, end_x, end_y);
        digest_add((int64_t)raycast.x << 17 | raycast.y << 1 | raycast.clear);
        digest_add(bw_exile_objects_in(&game->world, &data, x, y, end_x, end_y));
        digest_add(bw_exile_game_can_see(game, &data, 0, slot));
    }
    digest_add(
        bw_exile_game_remove(game, &data, bwi_rng_next_between(generator, -1, BW_EXILE_SLOTS)));
    digest_add_world(&bwi_exile_game_layout, game);
}

TEST(queries_and_removals_match_digests) {
    assert_digest_per_type("queries", SEED, 10, digest_queries_and_removal);
}

static void digest_add_art(const exile_art *art) {
    digest_add(art->width);
    digest_add(art->height);
    digest_add_bytes(art->pixels, sizeof art->pixels);
}

TEST(tile_art_matches_digests) {
    enum { BLOCK_ROWS = 8 };
    for (int y = 0; y <= UINT8_MAX; y++) {
        for (int x = y % 3; x <= UINT8_MAX; x += 3) {
            exile_art art;
            bwi_exile_draw_tile_art(nullptr, x, y, &art);
            digest_add_art(&art);
        }
        if (y % BLOCK_ROWS == BLOCK_ROWS - 1)
            assert_digest("tile art: rows %d-%d", y + 1 - BLOCK_ROWS, y);
    }
}

TEST(sprite_art_matches_digests) {
    for (int sprite = 0; sprite < BW_EXILE_SPRITES; sprite++) {
        for (int i = 16 * sprite; i < 16 * (sprite + 1); i++) {
            bw_exile_object object = {.sprite = sprite, .palette = i * 7, .flags = i % 4 << 6};
            exile_art art;
            bwi_exile_draw_object_art(nullptr, &object, &art);
            digest_add_art(&art);
        }
        assert_digest("sprite art: %d", sprite);
    }
}

static const uint8_t custom_art[] = {1, 2, 3, 4, 5, 6, 7, 0, 1, 3, 5, 7};

static void launch_random_type(bw_exile_turn *turn) {
    digest_add(bw_exile_turn_launch(turn, bw_exile_turn_random(turn) % 3 - 1, 8, -8));
}

static void digest_custom_type(uint64_t case_index, rng_state *) {
    uint8_t type = case_index % BW_EXILE_TYPES;
    bw_exile_type types[BW_EXILE_TYPES] = {};
    types[type] = (bw_exile_type){.width = 3,
                                  .height = 4,
                                  .weight = case_index % 8,
                                  .intangible = case_index % 3 == 0,
                                  .art = custom_art,
                                  .routine = case_index % 2 ? launch_random_type : nullptr};
    const bw_exile_data custom_data = {.types = types, .type_count = BW_EXILE_TYPES};
    for (int tick = 0; tick < EXILE_CASE_TICKS; tick++)
        bw_exile_game_tick(game, &custom_data, test_case.keys[tick], nullptr);
    digest_add_world(&bwi_exile_game_layout, game);
    exile_art art;
    bwi_exile_draw_object_art(&custom_data,
                              &(bw_exile_object){.type = type, .flags = case_index % 4 << 6}, &art);
    digest_add_art(&art);
}

TEST(custom_art_and_routines_match_digests) {
    assert_digest_per_type("custom type", SEED + 1, 8, digest_custom_type);
}

TEST(destruction_matches_digests) {
    for (int type = BW_EXILE_PLAYER + 1; type < BW_EXILE_TYPES; type++) {
        bw_exile_game_start(game, nullptr);
        bw_exile_object *objects = game->world.objects, *object = &objects[BW_EXILE_SLOTS - 1];
        *object = bwi_exile_new_object((uint8_t)type, BW_EXILE_SLOTS - 1, objects[0].x,
                                       objects[0].y - 2 * EXILE_TILE);
        object->energy = 0;
        bw_exile_game_tick(game, nullptr, 0, nullptr);
        digest_add_world(&bwi_exile_game_layout, game);
        assert_digest("destruction: %s", bw_exile_type_name(type));
    }
}

static bw_status check_game(const void *world) {
    return bw_exile_game_check(world, nullptr);
}

static bw_status tick_game_copy(const void *world) {
    static bw_exile_game copy;
    copy = *(const bw_exile_game *)world;
    return bw_exile_game_tick(&copy, nullptr, 0, nullptr);
}

TEST(field_validation_matches_digests) {
    bw_exile_game_start(game, nullptr);
    assert_validation_digests("check:", &bwi_exile_game_layout, game, check_game);
    assert_validation_digests("tick:", &bwi_exile_game_layout, game, tick_game_copy);
}

TEST(waterfall_sound_matches_digests) {
    for (int row = 0; row < 40; row++) {
        for (int column = 0; column < 40; column++) {
            bw_exile_game_start(game, nullptr);
            game->world.objects[0].x = 0x5100 + column * 0x101;
            game->world.objects[0].y = 0xc800 + row * 0x101;
            for (int tick = 0; tick < 8; tick++)
                bw_exile_game_tick(game, &data, 0, &digest_observer);
        }
        assert_digest("waterfall: row %d", 0xc8 + row);
    }
}

TEST(surface_wind_matches_digests) {
    bw_exile_world world;
    bw_exile_init(&world);
    for (unsigned row = 0; row < 0x50; row++) {
        for (unsigned column = 0; column <= UINT8_MAX; column++) {
            bw_exile_vector wind =
                bw_exile_wind(&world, nullptr, join_bytes(column, 0), join_bytes(row, column));
            digest_add(wind.x * 256 + wind.y);
        }
        assert_digest("surface wind: row %u", row);
    }
}

/* The built-in level has no site for some markers, so this level has one in every column. */
TEST(marker_positions_match_digests) {
    static bw_exile_level level;
    for (int marker = 0; marker < EXILE_MARKERS; marker++) {
        for (int i = 0; i <= EXILE_MARKERS; i++)
            level.sites.first_site[i] = i > marker ? EXILE_SITES : 0;
        for (int site = 0; site < EXILE_SITES; site++) {
            level.sites.x[site] = (uint8_t)site;
            level.sites.tile[site] = BW_EXILE_TILE_SWITCH;
        }
        for (unsigned i = 0; i <= UINT16_MAX; i++)
            digest_add(bw_exile_tile(&(bw_exile_data){.level = &level}, get_low_byte(i),
                                     get_high_byte(i)));
        assert_digest("marker %d", marker);
    }
}
