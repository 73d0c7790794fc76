/* Scenes of the whole game: events, custom types, queries and timing. */
#include "beebworld/kit.h"
#include "scenes.h"
#include "testing.h"

#include <string.h>

#define GAME(keys) "{\"world\":\"exile\",\"start\":\"surface\"," keys "}"
#define STEPS(steps) GAME("\"steps\":[" steps "]")
#define TIMED(timing) STEPS("{\"tick\":1,\"timing\":" timing "}")
#define TYPES(types) GAME("\"types\":[" types "]")
#define CORRIDOR                                                                                   \
    "{\"world\":\"exile\",\"rules_off\":[\"world-events\",\"straying\"],"                          \
    "\"tiles\":[{\"x\":144,\"y\":144,\"rows\":[\"1e1919191e\",\"1e1e1e1e1e\"]}],"
#define PLAYER "{\"slot\":0,\"type\":\"player\",\"x\":\"&9180\",\"y\":\"&9040\"}"

TEST(reports_grenade_events_in_order) {
    static const char *const expected_events[] = {
        "\"event\":\"added\",\"slot\":6,\"type\":\"inactive-grenade\"}",
        "\"event\":\"sound\",\"slot\":6,\"sound\":\"fuse\"",
        "\"event\":\"changed\",\"slot\":6,\"type\":\"explosion\"",
        "\"event\":\"hurt\",\"slot\":0,\"type\":\"player\"",
        "\"event\":\"removed\",\"slot\":6,\"type\":\"explosion\",\"fate\":\"gone\"}"};
    const char *remainder =
        run_scene(STEPS("{\"tick\":3,\"keys\":[\"retrieve\"]},{\"tick\":1,\"keys\":"
                        "[\"fire\"]},{\"tick\":1,\"keys\":[\"drop\"]},{\"tick\":200}"));
    for (size_t n = 0; n < sizeof expected_events / sizeof expected_events[0]; n++) {
        assert_contains(remainder, expected_events[n]);
        remainder = strstr(remainder, expected_events[n]);
    }
}

TEST(reports_collected_rescued_and_won_events) {
    run_scene(CORRIDOR "\"objects\":[" PLAYER
                       ",{\"type\":\"cyan-key\",\"x\":\"&9180\",\"y\":\"&9040\"}],"
                       "\"player\":{\"held\":1},\"steps\":[{\"tick\":9},"
                       "{\"set\":{\"objects[0].energy\":0}},{\"tick\":40}]}");
    assert_contains(get_last_outcome(), "\"event\":\"collected\",\"type\":\"cyan-key\"}");
    assert_contains(get_last_outcome(), "\"event\":\"rescued\"}");
    run_scene(CORRIDOR "\"objects\":[" PLAYER ",{\"type\":\"destinator\",\"x\":37504,\"y\":36928}],"
                       "\"steps\":[{\"set\":{\"level.sites[40]\":1}},{\"tick\":2},"
                       "{\"set\":{\"level.sites[40]\":0}},{\"tick\":2}]}");
    const char *second_step = strstr(get_last_outcome(), "]},{},{");
    assert_non_null(second_step);
    assert_true(strstr(get_last_outcome(), "{\"tick\":0,\"event\":\"won\"}") > second_step);
}

TEST(truncates_long_event_list_with_marker) {
    run_scene(GAME("\"objects\":[{\"slot\":0,\"type\":\"player\",\"x\":\"&9180\",\"y\":\"&4000\"}],"
                   "\"steps\":[{\"tick\":70000,\"keys\":[\"whistle-2\"],\"timing\":"
                   "{\"miscounted\":[\"whistle-2\"]}},{\"tick\":5}]"));
    assert_contains(
        get_last_outcome(),
        "\"event\":\"unlisted\"}]},{\"events\":[{\"tick\":0,\"event\":\"unlisted\"}]}]");
    assert_contains(run_scene(get_last_outcome()), "\"results\":[]");
}

#define CRATE "{\"type\":\"piano\",\"name\":\"crate\",\"weight\":3,\"art\":[\"mmm\",\"m.m\"]}"

TEST(custom_type_round_trips_and_supports_queries) {
    run_scene(CORRIDOR
              "\"types\":[" CRATE "],\"objects\":[" PLAYER "],\"steps\":["
              "{\"add\":{\"type\":\"crate\",\"x\":\"&9300\",\"y\":\"&90f0\"}},"
              "{\"objects_in\":{\"left\":\"&932f\",\"top\":0,\"right\":65535,\"bottom\":65535}},"
              "{\"objects_in\":{\"left\":\"&9330\",\"top\":0,\"right\":65535,\"bottom\":65535}},"
              "{\"can_see\":{\"slot\":0,\"other\":1}},"
              "{\"line_of_sight\":{\"x\":37376,\"y\":36992,\"to_x\":38400,\"to_y\":36992}}]}");
    assert_contains(get_last_outcome(),
                    "[{\"slot\":1},{\"slots\":[1]},{\"slots\":[]},{\"seen\":true},"
                    "{\"clear\":false,\"x\":37888,\"y\":36992}]");
    run_scene(get_last_outcome());
    assert_contains(get_last_outcome(), "{\"slot\":1,\"type\":\"crate\"");
    assert_contains(get_last_outcome(), "\"art\":[\"mmm\",\"m.m\"]");
    assert_contains(get_last_outcome(), "\"rules_off\":[\"world-events\",\"straying\"]");
}

TEST(game_errors_name_key_and_cause) {
    static const char *const cases[][2] = {
        {TYPES("{\"type\":\"piano\",\"width\":17,\"height\":1}"), "types[0].width"},
        {TYPES("{\"type\":\"piano\",\"width\":1,\"height\":33}"), "types[0].height"},
        {TYPES("{\"type\":\"piano\",\"art\":[\"wwwwwwwwwwwwwwwww\"]}"), "1 to 16 wide"},
        {TYPES("{\"type\":\"piano\",\"art\":[\"ww\",\"w\"]}"), "the type is 2 wide"},
        {TYPES("{\"type\":\"piano\",\"art\":[\"wx\"]}"), "pixel 2"},
        {TYPES("{\"type\":\"piano\",\"art\":[\"w\"],\"weight\":8}"), "types[0].weight"},
        {TYPES("{\"type\":\"piano\",\"art\":[\"w\"],\"name\":\"wasp\"}"), "already a type"},
        {TYPES(CRATE "," CRATE), "replaced twice"},
        {TYPES("7"), "types[0]"},
        {GAME("\"rules_off\":[\"strayng\"]"), "\"straying\""},
        {STEPS("{\"can_see\":{\"slot\":0,\"other\":12}}"), "slot 12 is empty"},
        {STEPS("{\"line_of_sight\":7}"), "line_of_sight"},
        {TIMED("7"), "timing"},
        {TIMED("{\"changed_late\":[\"fire\"]}"), "\"fire\""},
        {TIMED("{\"speech\":[8]}"), "speech[0]"},
        {TIMED("{\"interrupts\":[256]}"), "interrupts"},
        {"{\"world\":\"exile\",\"start\":\"as-booted\"}", "your copy of Exile"},
    };
    for (size_t n = 0; n < sizeof cases / sizeof cases[0]; n++) {
        assert_contains(run_scene(cases[n][0]), "test.json:1");
        assert_contains(get_last_outcome(), cases[n][1]);
    }
}

static int64_t measure_fuel_use(const char *timing_source) {
    bw_world *world = bw_world_open("jetpack", nullptr, nullptr);
    bw_timing timing;
    bw_place fuel;
    assert_true(bw_world_read_timing(world, timing_source, &timing, nullptr));
    assert_true(bw_find_place(BW_FORM_EXILE_GAME, "kit.energy[0]", &fuel, nullptr));
    int64_t before = bw_world_get(world, &fuel);
    bw_world_keep(world, BW_KEEP_EVENTS | BW_KEEP_RUN);
    bw_world_tick(world, (bw_input){BW_EXILE_KEY_UP, .timing = &timing}, 32, nullptr);
    int64_t fuel_used = before - bw_world_get(world, &fuel);
    bw_world_tick(world, (bw_input){BW_EXILE_KEY_RETRIEVE}, 3, nullptr);
    assert_contains(bw_world_events(world), "\"event\":\"added\"");
    char *run = bw_world_write_run(world), *state = bw_world_write(world, false);
    assert_memory_equal(state, run_scene(run), strlen(state) - 1);
    bw_free(run);
    bw_free(state);
    bw_world_free(world);
    return fuel_used;
}

TEST(tick_applies_timing_and_records_events) {
    int64_t default_use = measure_fuel_use("{}");
    assert_true(default_use > 0);
    assert_true(measure_fuel_use("{\"changed_late\":[\"boost\"]}") > 3 * default_use);
    assert_int_equal(measure_fuel_use("{\"keys_unread\":true}"), 0);
}
