/* Exile's scenes: reading, writing, steps, errors and explanations. */
#include "compare/lockstep/exile/physics/cases.h"
#include "scenes.h"
#include "testing.h"
#include "world/exile/ops.h"

#include <string.h>

#define SCENE(keys) "{\"world\":\"exile\",\"behaviour\":false," keys "}"
#define BOULDER "\"objects\":[{\"type\":\"boulder\",\"x\":45120,\"y\":20736}]"

TEST(object_gets_type_defaults_and_first_free_slot) {
    run_scene(SCENE("\"objects\":[{\"type\":\"Empty Flask\",\"x\":\"&9B80\",\"y\":256.0},"
                    "{\"slot\":1,\"type\":69,\"x\":0,\"y\":999}]"));
    assert_contains(get_last_outcome(),
                    "{\"slot\":2,\"type\":\"empty-flask\",\"x\":39808,\"y\":256,\"vx\":0,\"vy\":0,"
                    "\"sprite\":118,\"energy\":125,\"supported\":false,\"touching\":null,"
                    "\"last_touched\":127}");
}

TEST(physics_errors_name_key_and_cause) {
    static const char *const cases[][2] = {
        {SCENE("\"objects\":[{\"type\":\"bolder\",\"x\":0,\"y\":256}]"), "\"boulder\""},
        {SCENE("\"objects\":[{\"type\":101,\"x\":0,\"y\":256}]"), "100"},
        {SCENE("\"objects\":[{\"type\":1,\"x\":0,\"y\":256,\"sprite\":125}]"), "124"},
        {SCENE("\"objects\":[{\"type\":1,\"x\":0}]"), "\"y\""},
        {SCENE("\"objects\":[{\"type\":1,\"x\":0,\"y\":256,\"enrgy\":1}]"), "\"energy\""},
        {SCENE("\"objects\":[7]"), "objects[0]"},
        {SCENE("\"objects\":[{\"slot\":3,\"type\":1,\"x\":0,\"y\":256},"
               "{\"slot\":3,\"type\":1,\"x\":0,\"y\":256}]"),
         "slot 3 is given twice"},
        {SCENE("\"tiles\":[{\"x\":0,\"y\":0,\"rows\":[\"1919\",\"19\"]}]"), "the first has 2"},
        {SCENE("\"tiles\":[7]"), "tiles[0]"},
        {SCENE("\"forces_off\":[\"gravty\"]"), "\"gravity\""},
        {SCENE("\"data\":\"0123456789abcdef\""), "supply your copy"},
        {SCENE("\"steps\":[{\"place\":{\"slot\":4,\"x\":0,\"y\":256}}]"), "slot 4 is empty"},
        {SCENE("\"steps\":[{\"add\":7}]"), "add"},
        {SCENE("\"steps\":[{\"paint\":7}]"), "paint"},
        {SCENE("\"steps\":[{\"place\":7}]"), "place"},
        {SCENE("\"steps\":[{\"read_tiles\":{\"x\":0,\"y\":0,\"width\":257,\"height\":1}}]"), "256"},
    };
    for (size_t n = 0; n < sizeof cases / sizeof cases[0]; n++) {
        assert_contains(run_scene(cases[n][0]), "test.json:1");
        assert_contains(get_last_outcome(), cases[n][1]);
    }
}

TEST(applies_forces_off_and_accelerate_step) {
    assert_contains(
        run_scene(SCENE(BOULDER ",\"forces_off\":[\"gravity\"],\"steps\":[{\"accelerate\":"
                                "{\"slot\":1,\"ay\":3}},{\"tick\":3}]")),
        "\"y\":20742,\"vx\":0,\"vy\":3");
}

TEST(steps_add_and_remove_objects) {
    run_scene(SCENE(BOULDER
                    ",\"steps\":[{\"add\":{\"type\":\"piano\",\"x\":0,\"y\":256}},"
                    "{\"add\":{\"slot\":1,\"type\":\"wasp\",\"x\":0,\"y\":256}},{\"remove\":1}]"));
    assert_contains(get_last_outcome(), "\"objects\":[{\"slot\":2,\"type\":\"piano\"");
    assert_contains(get_last_outcome(), "[{\"slot\":2},{\"refused\":\"no-slot\"},{}]");
}

TEST(paint_replaces_patch_after_landscape_is_cached) {
    run_scene(
        SCENE("\"steps\":[{\"paint\":{\"x\":255,\"y\":9,\"rows\":[\"1e1e\"]}},{\"tick\":50000},"
              "{\"paint\":{\"x\":255,\"y\":9,\"rows\":[\"2d2e\"]}},"
              "{\"read_tiles\":{\"x\":254,\"y\":9,\"width\":4,\"height\":1}}]"));
    assert_contains(get_last_outcome(), "\"tiles\":[{\"x\":255,\"y\":9,\"rows\":[\"2d2e\"]}],");
    assert_contains(get_last_outcome(), "{\"rows\":[\"192d2e19\"]}");
}

static void assert_stage_is_explained(void *context, const bw_event *event) {
    stage_explanation explanation = {0};
    bwi_exile_world_ops.explain(context, event, &explanation);
    assert_true(explanation.name && explanation.routine && explanation.address &&
                explanation.sentence.length > 20);
    bwi_text_free(&explanation.sentence);
}

/* The cases include empty slots with stale data, which objects near row 0 can hit. */
TEST(random_states_round_trip_and_match_core) {
    for (uint64_t index = 0; index < 3000; index++) {
        rng_state generator = bwi_rng_seed_case(3, index);
        exile_case test_case;
        bwi_exile_make_case(&test_case, &generator, nullptr, -1);
        test_case.world.forces_off = index % 8 ? 0 : bwi_rng_next_byte(&generator);
        text_buffer source = {0};
        bwi_exile_write_physics_scene(&source, &test_case.world, &test_case.data, "built-in",
                                      test_case.ticks);

        bw_world world;
        json *root = load_scene(&world, bwi_text_get_string(&source));
        assert_memory_equal(exile_get_physics_state(&world), &test_case.world,
                            sizeof test_case.world);
        bw_world_observe(&world, &(bw_observer){assert_stage_is_explained, &world});
        assert_true(bwi_scene_run(&world, root, nullptr, nullptr));
        bw_exile_tick_many(&test_case.world, 1, &test_case.data, test_case.ticks);
        assert_memory_equal(exile_get_physics_state(&world), &test_case.world,
                            sizeof test_case.world);
        bwi_world_destroy(&world);
        bwi_json_free(root);
        bwi_text_free(&source);
    }
}
