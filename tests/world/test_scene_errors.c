/* The code and location of each kind of error, and the state after a failure. */
#include "core/bits/bits.h"
#include "scenes.h"
#include "testing.h"

#include <string.h>

static bw_error error;

TEST(errors_have_code_and_key) {
    static const struct {
        const char *source;
        bw_error_code code;
        const char *key;
    } cases[] = {
        {"{'world': 'exile', ", BW_ERROR_UNEXPECTED_END, ""},
        {"{'world': 'exi", BW_ERROR_UNEXPECTED_END, ""},
        {"{'world': 'exile',}", BW_ERROR_SYNTAX, ""},
        {"{'format': 3, 'world': 'exile'}", BW_ERROR_NEWER_FORMAT, "format"},
        {"{'world': 'exile', 'frame': 256}", BW_ERROR_INVALID_VALUE, "frame"},
        {"{'world': 'exile', 'start': 'new-game'}", BW_ERROR_GAME_REQUIRED, "start"},
        {"{'world': 'elite', 'data': '0123456789abcdef'}", BW_ERROR_GAME_REQUIRED, "data"},
        {"{'world': 'exile', 'objects': [{'type': 'zzzz'}]}", BW_ERROR_UNKNOWN_TYPE,
         "objects[0].type"},
        {"{'world': 'elite', 'ships': [{'type': 'zzzz'}]}", BW_ERROR_UNKNOWN_TYPE, "ships[0].type"},
        {"{'world': 'exile', 'steps': [{'set': {'world.zzzz': 1}}]}", BW_ERROR_UNKNOWN_FIELD,
         "steps[0].set.world.zzzz"},
        {"{'world': 'exile', 'steps': [{'tick': 1}]}", BW_ERROR_NO_PLAYER, "steps[0]"},
        {"{'world': 'elite', 'flight': false, 'steps': [{'tick': 2, 'key_sequence': '0 1'}]}",
         BW_ERROR_NO_PLAYER, "steps[0]"},
        {"{'world': 'elite', 'flight': false, 'start': 7}", BW_ERROR_INVALID_VALUE, "start"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *source = replace_single_quotes(cases[i].source);
        assert_null(bw_run_scene("a.json", 7, source, strlen(source), nullptr, &error));
        assert_string_equal(bw_error_code_name(error.code), bw_error_code_name(cases[i].code));
        assert_string_equal(error.key, cases[i].key);
        assert_string_equal(error.path, "a.json");
        assert_int_equal(error.line, 7);
        assert_in_range(error.column, 1, strlen(source) + 1);
        assert_null(strstr(error.message, "--"));
        assert_null(strstr(error.message, "beebworld"));
        bw_free(source);
    }
}

TEST(missing_game_fails_on_every_path) {
    static const char source[] = "{\"world\": \"elite\"}";
    bw_games *games = bw_games_new();

    bw_world *world = bw_world_open("docking", nullptr, nullptr);
    size_t size;
    void *commander = bw_world_saved_game(world, &size, nullptr);
    assert_true(bw_games_add_bytes(games, "CMDR", commander, size, &error));
    bw_free(commander);
    void *snapshot = bw_world_snapshot(world, &size);
    bw_error errors[5];
    assert_null(bw_world_open("splash", games, &errors[0]));
    assert_null(bw_world_read("a", source, strlen(source), games, &errors[1]));
    assert_null(bw_world_parse("a", source, strlen(source), games, &errors[2]));
    assert_null(bw_run_scene("a", 1, source, strlen(source), games, &errors[3]));
    assert_null(bw_world_read("a", snapshot, size, games, &errors[4]));
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        assert_int_equal(errors[i].code, BW_ERROR_GAME_REQUIRED);
    bw_free(snapshot);
    bw_world_free(world);
    bw_games_free(games);
}

TEST(check_names_field_value_and_range) {
    bw_world *world = bw_world_open("jetpack", nullptr, nullptr);
    ((bw_exile_game *)bw_world_state(world, nullptr))->kit.weapon = 9;
    assert_false(bw_world_check(world, &error));
    assert_string_equal(error.message, "kit.weapon is 9; expected 0 to 5");
    assert_string_equal(error.key, "kit.weapon");
    bw_world_free(world);
}

TEST(failed_step_changes_nothing) {
    bw_world *world = bw_world_open("splash", nullptr, nullptr);
    uint64_t expected = bw_world_hash(world);
    assert_null(bw_world_step(world, "{\"remove\": 2, \"extra\": 1}", nullptr, &error));
    assert_string_equal(error.key, "extra");
    assert_int_equal(bw_world_hash(world), expected);
    bw_world_free(world);
}

TEST(failed_run_keeps_earlier_steps) {
    bw_world *world =
        parse_test_world("{'world': 'exile', 'behaviour': false, 'steps': [{'tick': 3}, "
                         "{'remove': 1}, {'tick': 4}]}");
    assert_false(bw_world_run(world, BW_ALL_STEPS, nullptr, &error));
    assert_string_equal(error.key, "steps[1].remove");
    assert_int_equal(bw_world_ticks(world), 3);
    assert_false(bw_world_run(world, BW_ALL_STEPS, nullptr, &error));
    assert_int_equal(error.code, BW_ERROR_INVALID_STATE);
    bw_world_free(world);
}
