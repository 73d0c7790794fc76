/* Files that releases from 1.1 on wrote, of each kind that was new. Every later release must open
 * them and continue them in the same way: never make them again. */
#include "beebworld/kit.h"
#include "beebworld/search.h"
#include "beebworld/tiled.h"
#include "testing.h"
#include "util/input.h"

#include <stdio.h>

/* Each snapshot is of its scene's start, and each trace is of its first few ticks. */
static const struct {
    const char *name, *trace_extension;
    uint64_t initial_hash, final_hash;
} released[] = {
    {"1.1/exile-own-game", "jsonl", UINT64_C(0xbf770e905bd21aa5), UINT64_C(0x803912a8a15c5288)},
    {"1.1/exile-timed", "csv", UINT64_C(0x107ab41010a77b67), UINT64_C(0x994bac4d27bf7a95)},
    {"1.1/elite-as-booted", "jsonl", UINT64_C(0x429775663bfe1646), UINT64_C(0x235a6da3a6eb13ad)},
    {"1.1/elite-countdown", "csv", UINT64_C(0xc13c765f96bed305), UINT64_C(0x4fee281268997300)},
    {"1.1/elite-witchspace", "jsonl", UINT64_C(0x6b95f9b2dd5b9e53), UINT64_C(0x81c8ea7416b82a86)},
    {"1.1/elite-electron", "csv", UINT64_C(0x55b09ecd1c7c681e), UINT64_C(0x763ed3cd7f065062)},
    {"2.0/exile-standard", "csv", UINT64_C(0x915ec1ba5ebbd635), UINT64_C(0x2de94b0a6d140c09)},
    {"2.0/exile-headless", "jsonl", UINT64_C(0x6ce90ed4b51a213a), UINT64_C(0x5614588dd6ce1ba8)},
    {"2.0/exile-adventure", "csv", UINT64_C(0xf06b82b698a5c4f4), UINT64_C(0x476b0947be6e1635)},
    {"2.0/elite-disc", "jsonl", UINT64_C(0x7e289c877d2e36db), UINT64_C(0x4dab018c31ab3221)},
};
constexpr uint64_t LEVEL_HASH = 0x71fd2526c5a57ef2;
constexpr uint64_t ROUTE_HASH = 0x2e49b1ab45d621e3;
enum { KINDS = sizeof released / sizeof *released };

static bw_error error;

static const char *format_path(int kind, const char *extension, char path[static 4096]) {
    snprintf(path, 4096, RECORDED "/%s.%s", released[kind].name, extension);
    return path;
}

static bw_world *open_world(const char *path, const bw_games *games) {
    bw_world *world = bw_world_open(path, games, &error);
    if (!world)
        fail_msg("%s", error.message);
    return world;
}

static bw_world *open_and_check_initial_hash(int kind, const char *extension) {
    char path[4096];
    bw_world *world = open_world(format_path(kind, extension, path), nullptr);
    assert_int_equal(bw_world_hash(world), released[kind].initial_hash);
    return world;
}

TEST(snapshots_have_initial_hash) {
    for (int kind = 0; kind < KINDS; kind++)
        bw_world_free(open_and_check_initial_hash(kind, "snapshot"));
}

TEST(scenes_reach_final_hash) {
    for (int kind = 0; kind < KINDS; kind++) {
        bw_world *world = open_and_check_initial_hash(kind, "json");
        assert_true(bw_world_run(world, BW_ALL_STEPS, nullptr, &error));
        assert_int_equal(bw_world_hash(world), released[kind].final_hash);
        bw_world_free(world);
    }
}

TEST(traces_match_scenes) {
    for (int kind = 0; kind < KINDS; kind++) {
        char trace[4096], source[4096];
        const char *files[] = {format_path(kind, released[kind].trace_extension, trace),
                               format_path(kind, "json", source)};
        assert_int_equal(bw_diff((bw_side){files[0]}, (bw_side){files[1]},
                                 &(bw_diff_options){.partial = true}, nullptr, nullptr, &error),
                         BW_SAME);
    }
}

/* Each scene is the level after 100 ticks with one key held. */
TEST(tiled_level_and_its_scenes_have_the_same_hash) {
    bw_games *games = bw_games_new();
    assert_true(bw_games_add_level(games, RECORDED "/2.0/cave.tmj", &error));
    bw_world *worlds[] = {open_world(RECORDED "/2.0/cave.tmj", nullptr),
                          open_world(RECORDED "/2.0/cave-embedded.json", nullptr),
                          open_world(RECORDED "/2.0/cave-external.json", games)};
    assert_int_equal(bw_world_tick(worlds[0], (bw_input){BW_EXILE_KEY_RIGHT}, 100, &error), 100);
    for (size_t i = 0; i < sizeof worlds / sizeof *worlds; i++) {
        assert_int_equal(bw_world_hash(worlds[i]), LEVEL_HASH);
        bw_world_free(worlds[i]);
    }
    bw_games_free(games);
}

TEST(route_reaches_final_hash_and_its_plan_is_read) {
    bw_world *route = open_world(RECORDED "/2.0/adventure-route.json", nullptr);
    bw_search *search = bw_search_new(route, nullptr, &error);
    text_buffer plan = {};
    assert_true(
        bwi_read_file(RECORDED "/2.0/adventure-plan.txt", BW_SEARCH_MAX_PLAN_SIZE, &plan, &error));
    assert_true(search && bw_search_add_plan(search, "plan", plan.chars, plan.length, &error));
    assert_string_equal(bw_search_get_goal(search, 1), "collect=red-key");
    assert_null(bw_search_get_goal(search, 2));
    assert_true(bw_world_run(route, BW_ALL_STEPS, nullptr, &error));
    assert_int_equal(bw_world_hash(route), ROUTE_HASH);
    bwi_text_free(&plan);
    bw_search_free(search);
    bw_world_free(route);
}
