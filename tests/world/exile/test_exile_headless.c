/* A headless game plays as a full one does, and converts to and from one. */
#include "beebworld/kit.h"
#include "beebworld/snapshot.h"
#include "compare/lockstep/exile/game/cases.h"
#include "core/exile/game/fields.h"
#include "scenes.h"
#include "testing.h"
#include "world/fields.h"

#include <string.h>

#define SURFACE(keys) "{'world':'exile','start':'surface'" keys "}"
#define HEADLESS ",'headless':true"

enum { PIXEL_COUNT = BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT, MAX_STATE_SIZE = 6000 };

static const bw_exile_data data = {};
static bw_exile_game full_game, headless_game, converted_game;
static bw_error error;

static void convert_game(const bw_exile_game *source, bool headless) {
    converted_game = *source;
    assert_int_equal(bw_exile_game_set_headless(&converted_game, &data, headless), BW_OK);
}

static void assert_same_play_state(const bw_exile_game *expected, const bw_exile_game *actual) {
    text_buffer report = {};
    convert_game(expected, true);
    if (bwi_describe_first_difference(&bwi_exile_headless_layout, actual, &converted_game, &report))
        fail_msg("%s", report.chars);
}

static void tick_both_games(exile_input input) {
    bw_exile_game *games[] = {&full_game, &headless_game};
    bw_status statuses[2];
    for (int i = 0; i < 2; i++) {
        exile_apply_input(games[i], input);
        statuses[i] = bw_exile_game_tick(games[i], &data, input.keys, nullptr);
    }
    assert_int_equal(statuses[0], statuses[1]);
}

static void start_both_games(int edition) {
    bw_exile_game_start(&full_game, &data);
    bw_exile_game_set_edition(&full_game, edition);
    convert_game(&full_game, true);
    headless_game = converted_game;
}

TEST(every_type_behaves_identically) {
    static exile_game_case test_case;
    for (unsigned index = 0; index < 4 * BW_EXILE_TYPES; index++) {
        rng_state rng = bwi_rng_seed_case(1, index);
        bwi_exile_make_game_case(&test_case, &data, &rng, index % BW_EXILE_TYPES, (int)index % 2);
        full_game = test_case.game;
        convert_game(&full_game, true);
        headless_game = converted_game;
        for (int tick = 0; tick < EXILE_CASE_TICKS; tick++)
            tick_both_games((exile_input){.keys = test_case.keys[tick]});
        assert_same_play_state(&full_game, &headless_game);
    }
}

/* The full game is replaced by a redrawn one at intervals, which must not change play either. */
TEST(seeded_play_is_identical_and_survives_redrawing) {
    for (int edition = 0; edition < BW_EXILE_EDITIONS; edition++) {
        exile_input_generator generator = {bwi_rng_seed_case(2, edition)};
        start_both_games(edition);
        for (int tick = 1; tick <= 20000; tick++) {
            tick_both_games(bwi_exile_generate_input(&generator, &data));
            if (tick % 20 == 0)
                assert_same_play_state(&full_game, &headless_game);
            if (tick % 700 == 0) {
                convert_game(&headless_game, false);
                full_game = converted_game;
            }
        }
    }
}

static size_t count_differing_pixels(const bw_exile_game *a, const bw_exile_game *b) {
    static uint8_t colours[2][PIXEL_COUNT];
    bw_exile_game_screen(a, colours[0]);
    bw_exile_game_screen(b, colours[1]);
    size_t count = 0;
    for (size_t i = 0; i < PIXEL_COUNT; i++)
        count += colours[0][i] != colours[1][i];
    return count;
}

TEST(redrawn_screen_equals_the_full_one_in_ordinary_play) {
    enum { SAMPLE_COUNT = 100, TICKS_PER_SAMPLE = 37 };
    for (int edition = 0; edition < BW_EXILE_EDITIONS; edition++) {
        exile_input_generator generator = {bwi_rng_seed_case(3, edition)};
        size_t redrawn_count = 0, foreground_only_count = 0;
        start_both_games(edition);
        for (int tick = 1; tick <= SAMPLE_COUNT * TICKS_PER_SAMPLE; tick++) {
            tick_both_games(bwi_exile_generate_input(&generator, &data));
            if (tick % TICKS_PER_SAMPLE)
                continue;
            convert_game(&headless_game, false);
            redrawn_count += count_differing_pixels(&full_game, &converted_game);
            foreground_only_count += count_differing_pixels(&full_game, &headless_game);
        }
        assert_int_equal(redrawn_count, 0);
        assert_int_not_equal(foreground_only_count, 0);
    }
}

TEST(copy_hash_and_snapshot_use_only_the_reported_size) {
    static uint8_t bytes[BW_EXILE_GAME_SNAPSHOT_MAX];
    start_both_games(BW_EXILE_ENHANCED);
    for (int tick = 0; tick < 50; tick++)
        tick_both_games((exile_input){.keys = BW_EXILE_KEY_LEFT | BW_EXILE_KEY_FIRE});
    assert_int_equal(bw_exile_game_get_size(&full_game), sizeof full_game);
    assert_true(bw_exile_game_get_size(&headless_game) < MAX_STATE_SIZE);
    memcpy(&full_game, &headless_game, bw_exile_game_get_size(&headless_game));
    assert_int_equal(bw_exile_game_hash(&full_game), bw_exile_game_hash(&headless_game));
    assert_int_equal(bw_exile_game_quick_hash(&full_game),
                     bw_exile_game_quick_hash(&headless_game));

    size_t size = bw_exile_game_save(&full_game, bytes, sizeof bytes);
    assert_in_range(size, BW_EXILE_FOREGROUND_SIZE, MAX_STATE_SIZE);
    bw_exile_game_init(&full_game, nullptr);
    assert_int_equal(bw_exile_game_load(&full_game, bytes, size), BW_OK);
    assert_true(full_game.headless);
    assert_int_equal(bw_exile_game_hash(&full_game), bw_exile_game_hash(&headless_game));

    full_game.screen[BW_EXILE_FOREGROUND_SIZE - 1] ^= 1;
    assert_int_not_equal(bw_exile_game_hash(&full_game), bw_exile_game_hash(&headless_game));
    assert_int_not_equal(bw_exile_game_quick_hash(&full_game),
                         bw_exile_game_quick_hash(&headless_game));
}

TEST(invalid_game_is_not_redrawn) {
    start_both_games(BW_EXILE_ENHANCED);
    headless_game.world.objects[1].sprite = UINT8_MAX;
    assert_int_equal(bw_exile_game_set_headless(&headless_game, nullptr, false), BW_INVALID);
    assert_true(headless_game.headless);
    assert_int_equal(bw_exile_game_set_headless(nullptr, nullptr, true), BW_INVALID);
}

static bw_world *open_and_play(const char *source) {
    bw_world *world = parse_test_world(source);
    assert_int_equal(bw_world_tick(world, (bw_input){BW_EXILE_KEY_RIGHT}, 60, &error), 60);
    return world;
}

/* Frees `world`. */
static void assert_hash(bw_world *world, uint64_t expected) {
    assert_non_null(world);
    assert_int_equal(bw_world_hash(world), expected);
    bw_world_free(world);
}

TEST(scene_and_snapshot_continue_headless) {
    bw_world *world = open_and_play(SURFACE(HEADLESS));
    assert_true(bw_world_is_headless(world));
    size_t size;
    char *scene = bw_world_write(world, false);
    void *snapshot = bw_world_snapshot(world, &size);
    assert_contains(scene, "\"foreground\"");
    assert_true(size < MAX_STATE_SIZE);
    assert_hash(bw_world_read("scene", scene, strlen(scene), nullptr, &error),
                bw_world_hash(world));
    assert_hash(bw_world_read("snapshot", snapshot, size, nullptr, &error), bw_world_hash(world));
    assert_hash(bw_world_copy(world), bw_world_hash(world));
    bw_free(scene);
    bw_free(snapshot);
    bw_world_free(world);
}

/* Returns `world`'s scene, opened with `key` in place of its "headless". */
static bw_world *reopen_with_key(const bw_world *world, const char *key) {
    char *scene = bw_world_write(world, false);
    json *root = bwi_json_parse("scene", 1, scene, strlen(scene), &error);
    text_buffer source = {};
    bwi_json_begin_object(&source, nullptr);
    bwi_scene_copy_keys(world, root, (const char *const[]){"headless", nullptr}, false, &source);
    bwi_json_put_raw(&source, "headless", key);
    bwi_json_end_object(&source);
    bw_world *reopened = bw_world_read("scene", source.chars, source.length, nullptr, &error);
    bwi_text_free(&source);
    bwi_json_free(root);
    bw_free(scene);
    return reopened;
}

TEST(editing_the_key_converts_a_saved_scene) {
    bw_world *full = open_and_play(SURFACE("")), *headless = open_and_play(SURFACE(HEADLESS));
    assert_hash(reopen_with_key(full, "true"), bw_world_hash(headless));
    bw_world *redrawn = reopen_with_key(headless, "false");
    assert_false(bw_world_is_headless(redrawn));
    assert_hash(bw_world_copy(redrawn), bw_world_hash(full));
    assert_true(bw_world_set_headless(redrawn, true, &error));
    assert_hash(redrawn, bw_world_hash(headless));
    assert_null(reopen_with_key(full, "7"));
    assert_contains(error.message, "headless");
    bw_world_free(full);
    bw_world_free(headless);
}

TEST(exported_run_has_the_final_mode) {
    for (int headless = 0; headless < 2; headless++) {
        bw_world *world = parse_test_world(headless ? SURFACE("") : SURFACE(HEADLESS));
        bw_world_keep(world, BW_KEEP_RUN);
        assert_int_equal(bw_world_tick(world, (bw_input){BW_EXILE_KEY_RIGHT}, 30, &error), 30);
        assert_true(bw_world_set_headless(world, headless, &error));
        char *run = bw_world_write_run(world);
        bw_world *replayed = bw_world_read("run", run, strlen(run), nullptr, &error);
        assert_true(bw_world_run(replayed, BW_ALL_STEPS, nullptr, &error));
        assert_hash(replayed, bw_world_hash(world));
        bw_free(run);
        bw_world_free(world);
    }
}

TEST(assignment_changes_between_full_and_headless) {
    bw_world *full = open_and_play(SURFACE("")), *headless = open_and_play(SURFACE(HEADLESS));
    bw_world *copy = bw_world_copy(full);
    bw_world_assign(copy, headless);
    assert_memory_equal(bw_world_state(copy, nullptr), bw_world_state(headless, nullptr),
                        sizeof(bw_exile_game));
    bw_world_assign(copy, full);
    assert_hash(copy, bw_world_hash(full));
    bw_world_free(full);
    bw_world_free(headless);
}

TEST(worlds_without_a_screen_ignore_the_key) {
    const char *sources[] = {"{'world':'elite'" HEADLESS "}",
                             SURFACE(",'behaviour':false" HEADLESS)};
    for (int i = 0; i < 2; i++) {
        bw_world *world = parse_test_world(sources[i]);
        uint64_t hash = bw_world_hash(world);
        assert_true(bw_world_set_headless(world, true, &error));
        assert_false(bw_world_is_headless(world));
        assert_hash(world, hash);
    }
}
