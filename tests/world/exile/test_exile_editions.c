/* Selecting and storing Exile's edition, and the standard edition's digests. */
#include "beebworld/kit.h"
#include "scenes.h"
#include "testing.h"

#include <string.h>

#define SURFACE(keys) "{" keys "\"world\":\"exile\",\"start\":\"surface\"}"
#define STANDARD "\"edition\":\"standard\""
#define ENHANCED "\"edition\":\"enhanced\""

static bw_error error;

static bw_world *open_scene(const void *bytes, size_t size, const char *selected_edition) {
    bw_games *games = bw_games_new();
    assert_true(bw_games_choose(games, selected_edition, &error));
    bw_world *world = bw_world_read("test.json", bytes, size, games, &error);
    if (world)
        world->embedded_games = bwi_game_set_retain((game_set *)bwi_get_game_set(games));
    bw_games_free(games);
    return world;
}

static bw_world *open_source(const char *source, const char *selected_edition) {
    return open_scene(source, strlen(source), selected_edition);
}

/* Frees `world`. */
static void assert_edition(bw_world *world, int expected) {
    assert_non_null(world);
    assert_int_equal(((const bw_exile_world *)world->state)->edition, expected);
    bw_world_free(world);
}

TEST(standard_behaviour_matches_recorded_digests) {
    assert_recorded(&bwi_exile_standard_behaviour_comparison);
}

TEST(standard_play_matches_recorded_digests) {
    assert_recorded(&bwi_exile_standard_play_comparison);
}

TEST(selected_edition_overrides_key_and_format) {
    assert_edition(open_source(SURFACE(""), nullptr), BW_EXILE_ENHANCED);
    assert_edition(open_source(SURFACE(STANDARD ","), nullptr), BW_EXILE_STANDARD);
    assert_edition(open_source(SURFACE("\"format\":1,"), nullptr), BW_EXILE_ENHANCED);
    assert_edition(open_source(SURFACE("\"format\":1," STANDARD ","), nullptr), BW_EXILE_STANDARD);
    assert_edition(open_source(SURFACE("\"format\":1,"), "standard"), BW_EXILE_STANDARD);
    assert_edition(open_source(SURFACE(STANDARD ","), "enhanced"), BW_EXILE_ENHANCED);
    assert_contains(run_scene(SURFACE("\"edition\":\"deluxe\",")), "unknown edition");
}

TEST(scene_source_and_snapshot_store_edition) {
    bw_world *world = open_source(SURFACE(ENHANCED ","), "standard");
    assert_int_equal(bw_world_tick(world, (bw_input){BW_EXILE_KEY_UP}, 50, &error), 50);
    size_t size;
    char *scene = bw_world_write(world, false), *source = bw_world_source(world);
    void *snapshot = bw_world_snapshot(world, &size);
    assert_edition(open_source(source, nullptr), BW_EXILE_STANDARD);
    bw_world *copies[] = {open_source(scene, nullptr), open_scene(snapshot, size, nullptr)};
    for (size_t i = 0; i < 2; i++) {
        assert_true(bw_world_hash(copies[i]) == bw_world_hash(world));
        assert_edition(copies[i], BW_EXILE_STANDARD);
    }
    assert_null(open_source(scene, "enhanced"));
    assert_contains(error.message, "screen of the standard edition");
    assert_null(open_scene(snapshot, size, "enhanced"));
    assert_contains(error.message, "other edition");
    bw_free(scene);
    bw_free(source);
    bw_free(snapshot);
    bw_world_free(world);
}

TEST(saved_scene_names_enhanced_edition_after_format_1) {
    assert_contains(run_scene(SURFACE("")), ENHANCED);
    assert_null(strstr(run_scene(SURFACE("\"format\":1,")), "\"edition\""));
}

TEST(set_step_rejects_other_edition) {
    assert_contains(run_scene(SURFACE("\"steps\":[{\"set\":{\"world.edition\":\"standard\"}}],")),
                    "opened in the enhanced");
}

TEST(changing_edition_redraws_screen_at_new_height) {
    enum { HALF = BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT / 2 };
    static const uint8_t black[HALF];
    static uint8_t colours[2 * HALF];
    static bw_exile_game game;
    bw_exile_game_start(&game, nullptr);
    for (int edition = 0; edition < BW_EXILE_EDITIONS; edition++) {
        assert_int_equal(bw_exile_game_set_edition(&game, edition), BW_OK);
        for (int tick = 0; tick < 10; tick++)
            assert_int_equal(bw_exile_game_tick(&game, nullptr, 0, nullptr), BW_OK);
        bw_exile_game_screen(&game, colours);
        assert_int_equal(bw_exile_game_get_screen_height(&game), BW_EXILE_SCREEN_HEIGHT >> edition);
        assert_memory_not_equal(colours, black, HALF);
        assert_int_equal(memcmp(colours + HALF, black, HALF) == 0, edition == BW_EXILE_STANDARD);
    }
    assert_int_equal(bw_exile_game_set_edition(&game, BW_EXILE_EDITIONS), BW_INVALID);
    game.world.edition = BW_EXILE_EDITIONS;
    assert_int_equal(bw_exile_game_tick(&game, nullptr, 0, nullptr), BW_INVALID);
}

TEST(field_addresses_are_translated_to_the_edition) {
    static const char *const cases[][2] = {{"", ""},
                                           {"&c8, &0848 bit 1", "&c8, &0848 bit 1"},
                                           {"&2909, &2907", "&28da, &28d8"},
                                           {"&a6b9", "none"},
                                           {"&4000", "&6000"}};
    bw_world *enhanced = open_source(SURFACE(), nullptr);
    bw_world *standard = open_source(SURFACE(), "standard");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *enhanced_text = bw_world_translate_original(enhanced, cases[i][0]);
        char *standard_text = bw_world_translate_original(standard, cases[i][0]);
        assert_string_equal(enhanced_text, cases[i][0]);
        assert_string_equal(standard_text, cases[i][1]);
        bw_free(enhanced_text);
        bw_free(standard_text);
    }
    bw_world_free(enhanced);
    bw_world_free(standard);
}
