/* Elite's scenes: reading, writing, steps, errors and explanations. */
#include "compare/lockstep/elite/bubble/cases.h"
#include "core/elite/bubble/fields.h"
#include "scenes.h"
#include "testing.h"
#include "world/elite/ops.h"
#include "world/fields.h"

#include <string.h>

#define SCENE(keys) "{\"world\":\"elite\",\"behaviour\":false," keys "}"
#define BODIES "{\"type\":\"planet\",\"position\":[0,0,200000]},{\"type\":\"sun\"}"

TEST(bubble_errors_name_cause) {
    static const char *const cases[][2] = {
        {SCENE("\"ships\":[{\"type\":\"vipper\"}]"), "did you mean \"viper\""},
        {SCENE("\"ships\":[{\"type\":\"anaconda\"}]"), "the cassette version has no anaconda"},
        {SCENE("\"ships\":[{\"type\":14}]"), "no type 14"},
        {SCENE("\"ships\":[{\"type\":\"viper\"},{\"type\":\"planet\"}]"), "only be in slot 0"},
        {SCENE("\"ships\":[{\"type\":\"viper\"},{\"type\":\"sun\"}]"), "needs a planet"},
        {SCENE("\"ships\":[{\"type\":\"planet\",\"flags\":[\"killed\",\"exploding\"]}]"),
         "cannot be removed"},
        {SCENE("\"ships\":[{\"type\":\"viper\",\"traits\":[\"cop\"]}]"), "no traits"},
        {SCENE("\"ships\":[{\"type\":\"planet\",\"heap\":\"01\"}]"), "no line heap"},
        {SCENE("\"ships\":[{\"type\":\"viper\",\"block\":\"00\"}]"), "36"},
        {SCENE("\"ships\":[7]"), "ships[0]"},
        {SCENE("\"steps\":[{\"set\":{\"ships[0].traits\":4}}]"), "contradict"},
        {SCENE("\"ship_set\":\"b\""), "only the disc version"},
        {SCENE("\"version\":\"disc\",\"ships\":[{\"type\":\"boa\"}]"), "ship set \"a\" has no boa"},
        {SCENE("\"data\":\"0123456789abcdef\""), "supply your copy"},
        {SCENE("\"steps\":[{\"remove\":3}]"), "slot 3 is empty"},
        {SCENE("\"ships\":[" BODIES "],\"steps\":[{\"remove\":1}]"), "holds the sun"},
        {SCENE("\"steps\":[{\"station\":{}}]"), "no sun"},
        {SCENE("\"steps\":[{\"add\":{\"type\":\"station\"}}]"), "use the step"},
        {SCENE("\"steps\":[{\"add\":{\"type\":\"viper\",\"sped\":3}}]"), "speed"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_contains(run_scene(cases[index][0]), cases[index][1]);
}

TEST(reads_type_by_name_number_or_source_name) {
    assert_contains(
        run_scene(SCENE("\"ships\":[{\"type\":\"Viper\"},{\"type\":2},{\"type\":\"COPS\"}]")),
        "\"counts\":{\"viper\":3}");
}

TEST(named_fields_preserve_negative_zero_in_block) {
    assert_contains(
        run_scene(SCENE(
            "\"ships\":[{\"type\":\"viper\",\"position\":[0,5,0],\"block\":\"000080000080000080"
            "000000000000000000000000000000000000000000000000000000\"}]")),
        "\"block\":\"000080050000000080");
}

TEST(built_in_bubble_scenes_end_with_expected_slots) {
    assert_contains(run_scene(get_built_in_source("heap-full")),
                    "{\"slot\":6},{\"events\":[]},{\"refused\":\"no-heap-room\"}");
    assert_contains(run_scene(get_built_in_source("shuffle")), "\"slots\":[128,129,2,3,7,9]");
    assert_contains(run_scene(get_built_in_source("station-approach")),
                    "\"event\":\"added\",\"slot\":1,\"type\":\"station\"");
    assert_contains(run_scene(get_built_in_source("full-bubble")),
                    "\"slots\":[130,129,11,12,16,16,29,30,19,18,17,7,5,1]");
}

static void assert_stage_is_explained(void *context, const bw_event *event) {
    const bw_world *world = context;
    stage_explanation explanation = {0};
    world->ops->explain(world, event, &explanation);
    assert_true(explanation.name && explanation.routine && explanation.address &&
                explanation.sentence.length);
    bwi_text_free(&explanation.sentence);
}

static void assert_bubbles_equal(const bw_elite_bubble *actual, const bw_elite_bubble *expected) {
    text_buffer difference = {};
    if (bwi_describe_first_difference(&bwi_elite_bubble_layout, actual, expected, &difference))
        fail_msg("%s", difference.chars);
}

/* With behaviour on, a case's scene is a bubble only in the versions that format 1 does not fly. */
TEST(scene_matches_generated_case_and_round_trips) {
    for (unsigned index = 0; index < 900; index++) {
        bw_elite_version version = index % BW_ELITE_VERSIONS;
        bool behaviour =
            index % 5 < 3 && version != BW_ELITE_CASSETTE && version != BW_ELITE_MASTER;
        elite_case test_case;
        bwi_elite_make_case(&(elite_case_options){version, behaviour, 0, 5}, index, &test_case);
        text_buffer source = {0};
        bwi_elite_write_case_scene(&test_case, &source);
        for (int step = 0; step < test_case.step_count; step++)
            if (bwi_elite_can_run_step(&test_case.bubble, &test_case.steps[step]))
                bwi_elite_run_step(&test_case.bubble, &test_case.data, &test_case.steps[step]);

        bw_world first, second;
        json *root = load_scene(&first, bwi_text_get_string(&source));
        bw_world_observe(&first, &(bw_observer){assert_stage_is_explained, &first});
        assert_true(bwi_scene_run(&first, root, nullptr, nullptr));
        assert_bubbles_equal(first.state, &test_case.bubble);
        json *reloaded = load_scene(&second, run_scene(bwi_text_get_string(&source)));
        assert_bubbles_equal(second.state, &test_case.bubble);
        bwi_world_destroy(&first);
        bwi_world_destroy(&second);
        bwi_json_free(root);
        bwi_json_free(reloaded);
        bwi_text_free(&source);
    }
}

TEST(memory_map_reports_free_region) {
    bw_world world;
    json *root = load_scene(&world, get_built_in_source("heap-full"));
    assert_true(bwi_scene_run(&world, root, nullptr, nullptr));
    text_buffer report = {0};
    bwi_elite_report_memory(&world, &report);
    assert_contains(bwi_text_get_string(&report), "7 of 12 in use");
    assert_contains(bwi_text_get_string(&report), "&09FC-&0A41     70  free");
    bwi_text_clear(&report);
    world.ops->list_types(&world, &report);
    assert_contains(bwi_text_get_string(&report),
                    "\"number\":2,\"name\":\"viper\",\"source\":\"COPS\"");
    bwi_text_free(&report);
    bwi_world_destroy(&world);
    bwi_json_free(root);
}

TEST(converts_universe_file_to_scene) {
    enum { BLOCKS = 2, SLOTS = BLOCKS + 20 * 37 };
    universe_file file = {"U.TEST"};
    memcpy(file.bytes + SLOTS, (uint8_t[]){130, 129, 33}, 3);
    file.bytes[BLOCKS + 2 * 37 + 7] = 4;
    text_buffer source = {0};
    bw_error error;
    assert_true(bwi_elite_convert_universe_to_scene(&file, &source, &error));
    assert_contains(run_scene(bwi_text_get_string(&source)),
                    "{\"type\":\"cougar\",\"position\":[0,0,1024]");
    file.bytes[SLOTS + 2] = 99;
    assert_false(bwi_elite_convert_universe_to_scene(&file, &source, &error));
    assert_contains(error.message, "U.TEST: slot 2 holds type 99");
    bwi_text_free(&source);
}
