/* Drawing against what was recorded from the originals. */
#include "compare/lockstep/elite/draw/cases.h"
#include "testing.h"
#include "world/scene.h"

TEST(drawing_matches_recorded_digests) {
    assert_recorded(&bwi_elite_drawing_comparison);
}

TEST(writes_draw_case_as_runnable_scene) {
    for (uint64_t index = 0; index < 300; index++) {
        elite_case_options options = {(bw_elite_version)(index % BW_ELITE_VERSIONS), .seed = 1};
        elite_case bubble_case;
        elite_draw_case test_case;
        bwi_elite_make_case(&options, index, &bubble_case);
        bwi_elite_make_draw_case(&options, index, &bubble_case, true, &test_case);
        text_buffer source = {0}, outcome = {0};
        bw_error error;
        bwi_elite_write_draw_case_scene(&test_case, &source);
        if (bwi_scene_run_text("case", 1, source.chars, source.length, nullptr, &outcome, &error))
            assert_contains(bwi_text_get_string(&outcome), "\"results\":[{\"ships\":[");
        else /* Fuzzed wireframes may break rules that scenes enforce. */
            assert_contains(bubble_case.custom_type ? error.message : "", "blueprints.");
        bwi_text_free(&source);
        bwi_text_free(&outcome);
    }
}
