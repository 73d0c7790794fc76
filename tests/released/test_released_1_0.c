/* Files that release 1.0 wrote, on built-in data. Every later release must open them and continue
 * them in the same way: add to these, and never make them again. */
#include "beebworld/kit.h"
#include "testing.h"
#include "util/input.h"
#include "worlds.h"

#include <stdio.h>

/* Each scene has one step, of this many ticks, with the keys below. Its snapshot is of its start,
 * and its trace is of the first few ticks. */
enum { TICKS = 200 };

static const struct {
    uint32_t keys;
    uint64_t final_hash;
} released[WORLD_KINDS] = {
    {0, UINT64_C(0x08cc29a804671488)},
    {BW_EXILE_KEY_RIGHT | BW_EXILE_KEY_FIRE, UINT64_C(0x72d597167df57671)},
    {0, UINT64_C(0xe3ececc9a3d9971a)},
    {BW_ELITE_KEY_CLIMB | BW_ELITE_KEY_FIRE, UINT64_C(0xc147fea8d8be92bd)},
};

static bw_error error;

static const char *format_path(int kind, const char *extension, char path[static 4096]) {
    snprintf(path, 4096, RECORDED "/1.0/%s.%s", world_kinds[kind].name, extension);
    return path;
}

TEST(snapshots_reach_final_hash) {
    static any_world world;
    for (int kind = 0; kind < WORLD_KINDS; kind++) {
        char path[4096];
        text_buffer bytes = {0};
        assert_true(
            bwi_read_file(format_path(kind, "snapshot", path), ANY_SNAPSHOT_MAX, &bytes, &error));
        assert_int_equal(world_kinds[kind].load(&world, bytes.chars, bytes.length), BW_OK);
        for (int tick = 0; tick < TICKS; tick++) {
            if (world_kinds[kind].size == sizeof world.elite)
                bw_elite_tick(&world.elite, nullptr, nullptr); /* as in a scene, with no drawing */
            else
                world_kinds[kind].tick(&world, released[kind].keys, nullptr);
        }
        assert_int_equal(world_kinds[kind].hash(&world), released[kind].final_hash);
        bwi_text_free(&bytes);
    }
}

TEST(scenes_reach_final_hash) {
    for (int kind = 0; kind < WORLD_KINDS; kind++) {
        char path[4096];
        bw_world *world = bw_world_open(format_path(kind, "json", path), nullptr, &error);
        if (!world || !bw_world_run(world, BW_ALL_STEPS, nullptr, &error))
            fail_msg("%s", error.message);
        assert_int_equal(bw_world_hash(world), released[kind].final_hash);
        bw_world_free(world);
    }
}

TEST(traces_match_scenes) {
    for (int kind = 0; kind < WORLD_KINDS; kind++) {
        char trace[4096], source[4096];
        const char *files[] = {format_path(kind, kind % 2 ? "jsonl" : "csv", trace),
                               format_path(kind, "json", source)};
        assert_int_equal(bw_diff((bw_side){files[0]}, (bw_side){files[1]},
                                 &(bw_diff_options){.partial = true}, nullptr, nullptr, &error),
                         BW_SAME);
    }
}
