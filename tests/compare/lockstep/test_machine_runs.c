/* Play that was recorded on a whole emulated machine, with its interrupts and sound. */
#include "testing.h"
#include "world/scene.h"
#include "world/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The digest is the sum of the hashes after each step, since a run can diverge and converge
 * again. */
static bool is_replay_exact(json *recording, bool with_timing) {
    json *source = bwi_json_get_member(recording, "scene");
    bw_world world;
    assert_true(bwi_scene_read(&world, source, nullptr));
    uint64_t totals = 0;
    JSON_EACH(step, bwi_json_get_member(source, "steps")) {
        const world_ops *adapter = world.ops;
        world.keys =
            bwi_json_read_flags(bwi_json_get_member(step, "keys"), "key", adapter->key_names, 0);
        world.timing = bwi_scene_read_timing(
            adapter, with_timing ? bwi_json_get_member(step, "timing") : nullptr);
        bwi_world_run_ticks(
            &world, (uint64_t)bwi_json_read_int(bwi_json_get_member(step, "tick"), 1, INT32_MAX, 1),
            nullptr, nullptr);
        totals += bwi_layout_hash(adapter->get_layout(&world), world.state);
    }
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, totals);
    bwi_world_destroy(&world);
    return strcmp(digest, bwi_json_read_string(bwi_json_get_member(recording, "digest"), "")) == 0;
}

TEST(replays_recorded_runs_with_timing) {
    FILE *file = fopen(RECORDED "/machine-runs.jsonl", "r");
    assert_non_null(file);
    char *line = nullptr;
    size_t capacity = 0;
    int run_count = 0, timing_dependent_count = 0;
    for (ssize_t size; (size = getline(&line, &capacity, file)) > 0; run_count++) {
        bw_error error;
        json *recording =
            bwi_json_parse("machine-runs.jsonl", run_count + 1, line, (size_t)size, &error);
        assert_non_null(recording);
        print_message("%s\n", bwi_json_read_string(bwi_json_get_member(recording, "name"), ""));
        assert_true(is_replay_exact(recording, true));
        timing_dependent_count += !is_replay_exact(recording, false);
        bwi_json_free(recording);
    }
    assert_int_equal(run_count, 4);
    assert_true(timing_dependent_count >= 3);
    free(line);
    fclose(file);
}
