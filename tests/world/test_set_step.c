/* Every state that `set` accepts can be saved, and results report disappearances and endings. */
#include "core/bits/bits.h"
#include "scenes.h"
#include "testing.h"

#include <string.h>

static void assert_round_trip(const bw_world *world, const char *path) {
    bw_error error;
    char *saved = bw_world_write(world, false);
    bw_world *reloaded = bw_world_read("saved", saved, strlen(saved), nullptr, &error);
    if (!reloaded || bw_world_hash(reloaded) != bw_world_hash(world))
        fail_msg("%s was set, and then %s", path, reloaded ? "came back changed" : error.message);
    bw_world_free(reloaded);
    bw_free(saved);
}

/* Sets the element (`i`, `j`) of a copy of `start` to its minimum and to its maximum. Returns
 * how many of the two were accepted. */
static int set_range_limits(const bw_world *start, const bw_field *description, unsigned i,
                            unsigned j) {
    text_buffer path = {0};
    bwi_text_printf(&path, description->group_count ? "%s[%u]" : "%s", description->group, i);
    bwi_text_printf(&path, description->count ? ".%s[%u]" : ".%s", description->name, j);
    int accepted_count = 0;
    for (int end = 0; end < 2; end++) {
        bw_world *world = bw_world_copy(start);
        if (bw_world_set(world, path.chars, end ? description->max : description->min, nullptr)) {
            assert_round_trip(world, path.chars);
            accepted_count++;
        } else {
            assert_int_equal(bw_world_hash(world), bw_world_hash(start));
        }
        bw_world_free(world);
    }
    bwi_text_free(&path);
    return accepted_count;
}

TEST(accepted_set_values_round_trip) {
    static const char *const scenes[] = {
        "{'world': 'exile', 'behaviour': false, 'objects': [{'type': 'piano', 'x': 1, 'y': 300}]}",
        "{'world': 'exile', 'start': 'surface'}",
        "{'world': 'elite', 'start': 'Lave', 'ships': [{'type': 'viper'}]}",
        "{'world': 'elite', 'version': 'master', 'start': {'entry': 'arrived'}}",
        "{'world': 'elite', 'version': 'nes', 'behaviour': false, 'ships': [{'type': 'viper'}]}"};
    for (size_t n = 0; n < COUNT_OF(scenes); n++) {
        bw_world *start = parse_test_world(scenes[n]);
        bw_field description;
        int fields = 0, accepted_count = 0;
        for (; bw_describe_field(bw_world_form(start), (size_t)fields, &description); fields++) {
            accepted_count += set_range_limits(start, &description, 0, 0);
            if (description.group_count)
                set_range_limits(start, &description, 1, 0);
            if (description.group_count || description.count)
                set_range_limits(start, &description, description.group_count - 1,
                                 description.count - 1);
        }
        assert_true(accepted_count > fields);
        bw_world_free(start);
    }
}

TEST(set_rejects_state_that_cannot_round_trip) {
    assert_contains(run_scene("{\"world\": \"elite\", \"start\": \"Lave\", \"steps\": "
                              "[{\"set\": {\"ships[1].heap_address\": 65535}}]}"),
                    "heap_address would come back as 3430");
    assert_contains(run_scene("{\"world\": \"elite\", \"version\": \"master\", \"start\": \"Lave\","
                              " \"steps\": [{\"set\": {\"ships[0].traits\": 128}}]}"),
                    "the planet cannot be removed");
}

TEST(boolean_field_accepts_only_0_and_1) {
    assert_contains(
        run_scene("{\"world\": \"elite\", \"steps\": [{\"set\": {\"player.dead\": 1}}]}"),
        "\"dead\":true");
    assert_contains(
        run_scene("{\"world\": \"elite\", \"steps\": [{\"set\": {\"player.dead\": 2}}]}"),
        "test.json:1:");
}

#define BOULDER(rest, steps)                                                                       \
    "{\"world\": \"exile\", \"behaviour\": false, \"objects\": [{\"type\": \"boulder\", "          \
    "\"x\": 45120, " rest "}], \"steps\": [" steps "]}"

TEST(reports_object_in_row_0) {
    assert_contains(run_scene(BOULDER("\"y\": 81", "{\"tick\": 3}")), "y of 81 is in row 0");
    assert_contains(get_last_outcome(), "tile * 256 + fraction");
    assert_contains(run_scene(BOULDER("\"y\": 300", "{\"set\": {\"objects[1].y\": 7}}")),
                    "y of 7 is in row 0");
    assert_contains(
        run_scene(BOULDER("\"y\": 300", "{\"place\": {\"slot\": 1, \"x\": 0, \"y\": 9}}")),
        "y of 9 is in row 0");
    assert_contains(run_scene(BOULDER("\"y\": 260, \"vy\": -60", "{\"tick\": 3}")),
                    "at tick 1 the boulder in slot 1 left the map");
    assert_null(
        strstr(run_scene(BOULDER("\"y\": 20736", "{\"remove\": 1}, {\"tick\": 1}")), "notes"));
}

TEST(tick_results_report_end_tick_and_reason) {
    run_scene(
        "{\"world\": \"exile\", \"objects\": [{\"slot\": 0, \"type\": \"player\", "
        "\"x\": 45120, \"y\": 400, \"vy\": -60}], \"steps\": [{\"tick\": 100}, {\"tick\": 1}]}");
    const char *ended = "\"ended\":{\"tick\":5,\"why\":\"the player has left the map";
    assert_contains(get_last_outcome(), ended);
    assert_contains(strstr(get_last_outcome(), ended) + 1, ended);
    assert_contains(run_scene("{\"world\": \"elite\", \"start\": \"Lave\", \"steps\": "
                              "[{\"set\": {\"player.dead\": true}}, {\"tick\": 9}]}"),
                    "\"why\":\"the player has died\"}");
    assert_null(strstr(run_scene(BOULDER("\"y\": 20736", "{\"tick\": 9}")), "ended"));
}
