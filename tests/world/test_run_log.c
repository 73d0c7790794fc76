/* Recording runs, and the "key_sequence" in which long ones are saved. */
#include "core/bits/bits.h"
#include "scenes.h"
#include "testing.h"

#include <string.h>

#define SURFACE(steps) "{'world': 'exile', 'start': 'surface', 'steps': [" steps "]}"

static bw_error error;

static void assert_run_replays(const bw_world *world, bool laid_out) {
    char *run = bw_world_export_run(world, laid_out, &error);
    assert_non_null(run);
    bw_world *replay = bw_world_read("run", run, strlen(run), nullptr, &error);
    assert_non_null(replay);
    assert_true(bw_world_run(replay, BW_ALL_STEPS, nullptr, &error));
    assert_int_equal(bw_world_ticks(replay), bw_world_ticks(world));
    assert_int_equal(bw_world_hash(replay), bw_world_hash(world));
    bw_world_free(replay);
    bw_free(run);
}

TEST(ten_million_key_changes_can_be_reopened) {
    constexpr uint32_t TICKS = 10000000;
    bw_world *world = parse_test_world("{'world': 'exile', 'behaviour': false}");
    bw_world_keep(world, BW_KEEP_RUN);
    for (uint32_t tick = 0; tick < TICKS; tick++)
        bw_world_tick(world, (bw_input){tick * 2654435761U & world->valid_keys}, 1, nullptr);
    assert_int_equal(bw_world_ticks(world), TICKS);
    assert_run_replays(world, false);
    bw_world_free(world);
}

TEST(long_run_with_steps_and_copies_replays_exactly) {
    bw_world *world = parse_test_world(SURFACE(""));
    bw_world_keep(world, BW_KEEP_RUN);
    for (uint32_t i = 0; i < 11000; i++) {
        bw_world_tick(world, (bw_input){i % 2 ? BW_EXILE_KEY_LEFT : BW_EXILE_KEY_RIGHT}, 1 + i % 3,
                      nullptr);
        if (i % 4000 == 0)
            assert_true(bw_world_set(world, "objects[0].vy", -9, &error));
        if (i % 1000 == 0) {
            bw_world *copy = bw_world_copy(world);
            bw_world_tick(world, (bw_input){BW_EXILE_KEY_UP}, 5, nullptr);
            bw_world_free(world);
            world = copy;
        }
    }
    assert_run_replays(world, false);
    assert_run_replays(world, true);
    bw_world_free(world);
}

TEST(export_rejects_run_that_cannot_be_reopened) {
    bw_world *world = parse_test_world(SURFACE(""));
    assert_null(bw_world_export_run(world, false, &error));
    assert_int_equal(error.code, BW_ERROR_INVALID_STATE);
    assert_true(bw_world_restore_history(
        world, 1, "{\"world\": \"exile\", \"steps\": [{\"tick\": -1}]}", &error));
    assert_null(bw_world_export_run(world, false, &error));
    assert_contains(error.message, "could not be opened again: steps[0].tick");
    bw_world_free(world);
}

TEST(restored_history_continues_run) {
    bw_world *world =
        parse_test_world("{'format': 1, 'world': 'elite', 'version': 'master', 'start': 7}");
    bw_world_keep(world, BW_KEEP_RUN);
    bw_world_tick(world, (bw_input){BW_ELITE_KEY_FIRE}, 20, nullptr);
    char *state = bw_world_write(world, false), *run = bw_world_write_run(world);
    bw_world *restored = bw_world_parse("state", state, strlen(state), nullptr, &error);
    assert_false(bw_world_restore_history(restored, 20, "{\"steps\": 1}", &error));
    assert_true(bw_world_restore_history(restored, 20, run, &error));
    bw_world_tick(restored, (bw_input){}, 7, nullptr);
    assert_int_equal(bw_world_ticks(restored), 27);
    assert_run_replays(restored, false);
    bw_world_free(restored);
    bw_world_free(world);
    bw_free(state);
    bw_free(run);
}

TEST(key_sequence_equals_separate_steps_at_every_tick) {
    static const char sequence[] = SURFACE("{'tick': 9, 'key_sequence': '1*3 2*0  0 5*5'}");
    bw_world *resumed = parse_test_world(sequence);
    for (int ticks = 1; ticks <= 9; ticks++) {
        bw_world *actual = parse_test_world(sequence);
        bw_world *expected = parse_test_world(SURFACE(
            "{'tick': 3, 'keys': ['left']}, {'tick': 1}, {'tick': 5, 'keys': ['left', 'up']}"));
        assert_true(bw_world_run(actual, ticks, nullptr, &error));
        assert_true(bw_world_run(expected, ticks, nullptr, &error));
        resumed->tick_limit = (uint64_t)ticks;
        assert_true(bwi_scene_run_step(
            resumed, bwi_json_get_first_child(bwi_json_get_member(resumed->root, "steps")), nullptr,
            nullptr));
        assert_int_equal(bw_world_hash(actual), bw_world_hash(expected));
        assert_int_equal(bw_world_hash(resumed), bw_world_hash(expected));
        bw_world_free(actual);
        bw_world_free(expected);
    }
    bw_world_free(resumed);
}

TEST(rejects_malformed_key_sequence) {
    static const char *const cases[][2] = {
        {SURFACE("{'tick': 2, 'key_sequence': '1 x'}"), "character 3"},
        {SURFACE("{'tick': 2, 'key_sequence': '1*'}"), "character 1"},
        {SURFACE("{'tick': 1, 'key_sequence': '1*4294967297'}"), "character 1"},
        {SURFACE("{'tick': 2, 'key_sequence': '1*3'}"), "covers 3 ticks, but \"tick\" is 2"},
        {SURFACE("{'tick': 2, 'key_sequence': '1 80000000'}"), "80000000 at tick 1"},
        {SURFACE("{'tick': 1, 'key_sequence': '1', 'keys': []}"), "not both"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *source = replace_single_quotes(cases[i][0]);
        assert_contains(run_scene(source), cases[i][1]);
        bw_free(source);
    }
}

static void append_step(void *context, const char *step, uint32_t ticks) {
    bwi_text_printf(context, "%u%s", (unsigned)ticks, step);
}

TEST(visit_steps_expands_key_sequence) {
    bw_world *world = parse_test_world(
        SURFACE("{'tick': 0}, {'Remove': 1}, {'tick': 3, 'key_sequence': '1*2 0'}"));
    text_buffer actual = {};
    bw_world_visit_steps(world, append_step, &actual);
    assert_string_equal(
        actual.chars, "0{\"remove\":1}2{\"tick\":2,\"keys\":[\"left\"]}1{\"tick\":1,\"keys\":[]}");
    bwi_text_free(&actual);
    bw_world_free(world);
}
