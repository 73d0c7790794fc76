/* The kit, through its public headers. */
#include "beebworld/kit.h"
#include "beebworld/snapshot.h"
#include "scenes.h"
#include "testing.h"

#include <string.h>

static bw_error error;

static int64_t get_field_value(const bw_world *world, const char *path) {
    bw_place field_ref;
    assert_true(bw_find_place(bw_world_form(world), path, &field_ref, &error));
    return bw_world_get(world, &field_ref);
}

/* Opens the built-in scene `name` on the built-in data. The two scenes that start from the game's
 * own position open on BEEBWORLD_GAME, and are NULL if that lacks Exile. Any other failure fails
 * the test. */
static bw_world *open_built_in_scene(const char *name, const bw_games *games) {
    bool needs_game = strcmp(name, "new-game") == 0 || strcmp(name, "as-booted") == 0;
    bw_world *world = bw_world_open(name, needs_game ? games : nullptr, &error);
    if (!world && needs_game &&
        (error.code == BW_ERROR_GAME_REQUIRED || error.code == BW_ERROR_GAME_INCOMPLETE))
        print_message("Skipped: %s, which needs Exile's disc in BEEBWORLD_GAME\n", name);
    else if (!world)
        fail_msg("%s", error.message);
    return world;
}

TEST(world_run_matches_run_scene) {
    bw_games *games = bw_games_open(nullptr, &error);
    const char *name, *source;
    for (size_t i = 0; (name = bw_built_in_scene(i, &source)); i++) {
        bw_world *world = open_built_in_scene(name, games);
        if (world && bw_world_scene_ticks(world) < 2000) {
            assert_true(bw_world_run(world, BW_ALL_STEPS, nullptr, &error));
            char *actual = bw_world_write(world, false);
            char *expected = bw_run_scene(name, 1, source, strlen(source),
                                          world->game ? games : nullptr, &error);
            assert_non_null(expected);
            assert_memory_equal(strstr(actual, "\"format\":"), expected + 1,
                                strlen(strstr(actual, "\"format\":")) - 1);
            assert_false(bw_world_run(world, BW_ALL_STEPS, nullptr, nullptr));
            bw_free(actual);
            bw_free(expected);
        }
        bw_world_free(world);
    }
    bw_games_free(games);
}

TEST(world_tick_matches_core_tick) {
    static bw_exile_game game;
    bw_world *world = bw_world_open("jetpack", nullptr, &error);
    bw_exile_game_start(&game, nullptr);
    for (int tick = 0; tick < 40; tick++)
        bw_exile_game_tick(&game, nullptr, BW_EXILE_KEY_UP, nullptr);
    assert_int_equal(bw_world_tick(world, (bw_input){BW_EXILE_KEY_UP}, 40, &error), 40);
    assert_int_equal(bw_world_hash(world), bw_exile_game_hash(&game));
    assert_int_equal(bw_world_quick_hash(world), bw_exile_game_quick_hash(&game));
    assert_string_equal(bw_world_key_name(world, 2), "up");
    assert_int_equal(bw_world_tick(world, (bw_input){1U << 31}, 1, &error), -1);
    assert_int_equal(bw_world_ticks(world), 40);
    bw_world_free(world);
}

TEST(copies_are_independent_after_paint) {
    bw_world *first = bw_world_open("splash", nullptr, &error), *second = bw_world_copy(first);
    bw_world *third = bw_world_open("docking", nullptr, &error);
    bw_world_assign(third, first);
    uint8_t tile = bw_exile_tile(bw_world_exile_data(first), 1, 2);
    assert_step_succeeds(second, "{\"paint\": {\"x\": 1, \"y\": 2, \"rows\": [\"2a\"]}}");
    bw_world_tick(second, (bw_input){0}, 5, nullptr);
    assert_int_equal(bw_exile_tile(bw_world_exile_data(second), 1, 2), 0x2a);
    assert_int_not_equal(bw_world_hash(first), bw_world_hash(second));
    assert_int_equal(bw_world_hash(first), bw_world_hash(third));
    assert_int_equal(bw_world_quick_hash(first), bw_world_hash(third));
    bw_world_free(first);
    assert_int_equal(bw_exile_tile(bw_world_exile_data(third), 1, 2), tile);
    assert_int_equal(bw_world_form(third), BW_FORM_EXILE_WORLD);
    bw_world_free(second);
    bw_world_free(third);
}

TEST(set_validates_path_and_range) {
    bw_world *world = bw_world_open("splash", nullptr, &error);
    assert_true(bw_world_set(world, "objects[2].vx", -7, &error));
    assert_int_equal(get_field_value(world, "objects[2].vx"), -7);
    assert_false(bw_world_set(world, "objects[2].vx", 128, &error));
    assert_contains(error.message, "-128 to 127");
    assert_false(bw_world_set(world, "objects[2].enrgy", 1, &error));
    assert_contains(error.message, "did you mean \"energy\"");
    assert_true(bw_world_check(world, nullptr));
    ((bw_exile_world *)bw_world_state(world, nullptr))->objects[2].type = 200;
    assert_false(bw_world_check(world, nullptr));
    bw_world_free(world);
}

TEST(field_descriptions_give_correct_offsets) {
    bw_world *world = bw_world_open("docking", nullptr, &error);
    bw_world_tick(world, (bw_input){0}, 9, nullptr);
    const uint8_t *state = bw_world_state(world, nullptr);
    bw_field description;
    bw_place field_ref;
    int checked_count = 0;
    for (size_t number = 0; bw_describe_field(BW_FORM_ELITE_GAME, number, &description); number++) {
        size_t i = description.group_count > 1, j = description.count ? description.count - 1 : 0;
        assert_false(bw_field_place(BW_FORM_ELITE_GAME, number, i, j + 1, &field_ref));
        assert_true(bw_field_place(BW_FORM_ELITE_GAME, number, i, j, &field_ref));
        assert_int_equal(field_ref.field, number);
        if (description.size == 1 && !description.mask && ++checked_count)
            assert_int_equal(bw_world_get_bits(world, &field_ref),
                             state[description.offset + i * description.stride + j]);
    }
    assert_true(checked_count > 40);
    bw_world_free(world);
}

TEST(records_events_when_enabled) {
    bw_world *world = bw_world_open("docking", nullptr, &error);
    bw_world_tick(world, (bw_input){BW_ELITE_KEY_DOCK}, 1, nullptr);
    assert_string_equal(bw_world_events(world), "[]");
    bw_world_keep(world, BW_KEEP_EVENTS);
    assert_in_range(bw_world_tick(world, (bw_input){0}, 5000, nullptr), 1, 4999);
    assert_contains(bw_world_events(world), "\"event\":\"docked\"");
    bw_world *copy = bw_world_copy(world);
    assert_true(bw_world_is_over(copy));
    assert_int_equal(bw_world_tick(copy, (bw_input){0}, 5, nullptr), 0);
    bw_world_free(copy);
    bw_world_free(world);
}

static void assert_values_are_named(void *context, const bw_event *event) {
    bw_explanation *explanation = bw_world_explain(context, event);
    for (int i = 0; i < BW_EVENT_VALUES; i++)
        if (event->values[i] && !explanation->value_names[i])
            fail_msg("value %d of stage %d, \"%s\", has no name", i, event->stage,
                     explanation->stage);
    assert_true(explanation->sentence[0] && explanation->stage[0]);
    bw_free(explanation);
}

TEST(every_stage_value_has_name) {
    bw_games *games = bw_games_open(nullptr, &error);
    const char *name;
    for (size_t i = 0; (name = bw_built_in_scene(i, nullptr)); i++) {
        bw_world *world = open_built_in_scene(name, games);
        if (!world)
            continue;
        bw_world_observe(world, &(bw_observer){assert_values_are_named, world});
        assert_true(bw_world_run(world, 200, nullptr, &error));
        bw_world_free(world);
    }
    bw_games_free(games);
}

TEST(parallel_tick_matches_serial_tick) {
    enum { COUNT = 21 };
    bw_world *start = bw_world_open("jetpack", nullptr, &error), *worlds[COUNT];
    bw_input inputs[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        worlds[i] = bw_world_copy(start);
        inputs[i] = (bw_input){i};
    }
    assert_true(bw_tick_worlds(worlds, inputs, COUNT, 20, 4, &error));
    inputs[7].keys = inputs[15].keys = 1U << 31;
    assert_false(bw_tick_worlds(worlds, inputs, COUNT, 1, 4, &error));
    assert_contains(error.message, "world 7: ");
    for (uint32_t i = 0; i < COUNT; i++) {
        bw_world *expected = bw_world_copy(start);
        bw_world_tick(expected, (bw_input){i}, i == 7 || i == 15 ? 20 : 21, nullptr);
        assert_int_equal(bw_world_hash(expected), bw_world_hash(worlds[i]));
        bw_world_free(expected);
        bw_world_free(worlds[i]);
    }
    bw_world_free(start);
}

TEST(opens_snapshot_of_each_form_and_rejects_corruption) {
    static const char *const names[] = {"splash", "jetpack", "shuffle", "docking"};
    for (int form = 0; form < 4; form++) {
        bw_world *world = bw_world_open(names[form], nullptr, &error);
        assert_true(bw_world_run(world, 30, nullptr, nullptr));
        size_t size;
        uint8_t *bytes = bw_world_snapshot(world, &size);
        bw_world *reloaded = bw_world_read("found", bytes, size, nullptr, &error);
        assert_non_null(reloaded);
        assert_int_equal(bw_world_form(reloaded), form);
        assert_int_equal(bw_world_hash(reloaded), bw_world_hash(world));
        bytes[size / 2] ^= 1;
        assert_null(bw_world_read("found", bytes, size, nullptr, &error));
        assert_contains(error.message, "found: ");
        bw_free(bytes);
        bw_world_free(reloaded);
        bw_world_free(world);
    }
}

TEST(open_errors_name_file_and_cause) {
    assert_null(bw_world_open("splosh", nullptr, &error));
    assert_contains(error.message, "did you mean the built-in scene \"splash\"");
    assert_null(bw_world_read("mine", "{\"world\": 3}", 12, nullptr, &error));
    assert_contains(error.message, "mine:1:");
    assert_null(bw_games_open("/no/such/file", &error));
    assert_contains(error.message, "/no/such/file: ");
    bw_games *games = bw_games_new();
    assert_false(bw_games_add_bytes(games, "empty", nullptr, 0, nullptr));
    assert_null(bw_games_found(games, 0));
    bw_games_free(games);
}

TEST(find_key_accepts_any_spelling) {
    bw_world *world = bw_world_open("docking", nullptr, &error);
    assert_int_equal(bw_world_find_key(world, "Escape Pod", &error), BW_ELITE_KEY_ESCAPE_POD);
    assert_int_equal(bw_world_find_key(world, "fier", &error), 0);
    assert_contains(error.message, "did you mean \"fire\"");
    bw_world_free(world);
}

TEST(field_range_expands_omitted_indexes) {
    bw_field_range range;
    bw_place field_ref;
    assert_true(bw_find_place(BW_FORM_ELITE_GAME, "ships[0].position[0]", &field_ref, &error));
    assert_true(bw_find_field_range(BW_FORM_ELITE_GAME, "Ships[:].position[2]", &range, &error));
    assert_memory_equal(&range, &((bw_field_range){field_ref.field, 0, 2, BW_ELITE_SLOTS, 0}),
                        sizeof range);
    assert_true(bw_find_field_range(BW_FORM_ELITE_GAME, "ships[4].position", &range, &error));
    assert_memory_equal(&range, &((bw_field_range){field_ref.field, 4, 0, 0, 3}), sizeof range);
    assert_false(bw_find_field_range(BW_FORM_ELITE_GAME, "ships.speed[:]", &range, &error));
    assert_false(bw_find_field_range(BW_FORM_ELITE_GAME, "ships[20].speed", &range, &error));
    assert_false(bw_find_place(BW_FORM_ELITE_GAME, "ships[:].speed", &field_ref, &error));
    assert_string_equal(error.message, "ships[:].speed: ships needs an index from 0 to 19");
}

typedef struct slot_change_recorder {
    const bw_world *world;
    bw_slot_change last_change;
} slot_change_recorder;

static void record_slot_change(void *context, const bw_event *event) {
    slot_change_recorder *recorder = context;
    recorder->last_change = bw_world_get_slot_change(recorder->world, event);
}

TEST(follow_slot_tracks_ships_across_removal_and_addition) {
    bw_world *world = parse_test_world(
        "{'world': 'elite', 'ships': [{'type': 'viper'}, {'type': 'mamba'}, {'type': 'python'}]}");
    slot_change_recorder recorder = {world};
    bw_world_observe(world, &(bw_observer){record_slot_change, &recorder});
    assert_step_succeeds(world, "{\"remove\": 1}");
    assert_int_equal(bw_follow_slot(0, recorder.last_change, false), 0);
    assert_int_equal(bw_follow_slot(1, recorder.last_change, false), BW_NO_SLOT);
    assert_string_equal(bw_world_type_in(world, bw_follow_slot(2, recorder.last_change, false)),
                        "python");
    assert_int_equal(bw_follow_slot(1, recorder.last_change, true), 2);
    assert_step_succeeds(world, "{\"add\": {\"type\": \"viper\"}}");
    assert_int_equal(bw_follow_slot(1, recorder.last_change, true), 1);
    assert_int_equal(bw_follow_slot(2, recorder.last_change, true), BW_NO_SLOT);
    bw_world_free(world);
}

TEST(lay_out_json_preserves_values) {
    char *actual = bw_lay_out_json("{\"a\":[1.5,null],\"b\":\"\\u00e9\"}", &error);
    assert_string_equal(actual, "{\n  \"a\": [1.5, null],\n  \"b\": \"\xc3\xa9\"\n}\n");
    bw_free(actual);
    assert_null(bw_lay_out_json("{", &error));
    assert_int_equal(error.code, BW_ERROR_UNEXPECTED_END);
}
