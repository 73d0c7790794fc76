/* Test vectors match their descriptions. */
#include "beebworld/exile.h"
#include "compare/trace/replay.h"
#include "compare/vectors/vectors.h"
#include "testing.h"

#include <string.h>

static void assert_in_column_ranges(const vector_source *source, const vector_column *columns,
                                    const int32_t *values, bool ordinary) {
    for (int i = 0; columns[i].name; i++) {
        vector_range range = bwi_get_column_range(&columns[i], ordinary);
        if (values[i] < range.min || values[i] > range.max ||
            (columns[i].step && values[i] % columns[i].step))
            fail_msg("%s has %d for %s", source->name, values[i], columns[i].name);
    }
}

TEST(values_are_within_documented_ranges) {
    const vector_source *source;
    for (int i = 0; (source = bwi_get_vector_source(i)); i++) {
        char *description = bw_vectors_describe(source->name, nullptr);
        assert_null(strstr(description, "(null)"));
        assert_null(strstr(description, "--"));
        for (const vector_column *output = source->outputs; output->name; output++)
            assert_contains(description, output->name);
        bw_free(description);
        for (uint64_t index = 0; source->compute && index < 8000; index++) {
            int32_t inputs[VECTOR_MAX_COLUMNS], outputs[VECTOR_MAX_COLUMNS];
            assert_true(
                bwi_get_case_inputs(&(vector_request){source, 1, index % 2}, index, inputs));
            assert_in_column_ranges(source, source->inputs, inputs, index % 2);
            source->compute(inputs, outputs, nullptr);
            assert_in_column_ranges(source, source->outputs, outputs, false);
        }
    }
}

TEST(exhaustive_run_has_each_case_once) {
    static bool seen[256][256];
    bw_error error;
    const vector_request request = {bwi_find_vector_source("exile-landscape", &error),
                                    .exhaustive = true};
    int count = 0;
    for (uint64_t index = 0; index < bwi_get_domain_size(request.source, false); index++) {
        int32_t inputs[VECTOR_MAX_COLUMNS];
        if (!bwi_get_case_inputs(&request, index, inputs))
            continue;
        assert_false(seen[inputs[0]][inputs[1]]);
        seen[inputs[0]][inputs[1]] = true;
        count++;
    }
    assert_int_equal(count, 256 * 256 - 1024); /* all but the hand-built map */
}

static void bwi_open_case(replay *case_replay, vector_request request, uint64_t index) {
    rng_state rng = bwi_rng_seed_case(1, index);
    text_buffer line = {0};
    bw_error error;
    if (!request.source->make_scene(&request, &rng, &line, &error) ||
        !bwi_open_tick_case(case_replay, &(tick_case){request.source->name, 1, line.chars}, &error))
        fail_msg("%s", error.message);
    bwi_text_free(&line);
}

TEST(generated_scenes_have_objects_and_run) {
    const vector_source *source;
    for (int i = 0; (source = bwi_get_vector_source(i)); i++) {
        for (uint64_t index = 0; source->make_scene && index < 12; index++) {
            replay case_replay;
            bool ordinary = index % 2, is_occupied = false;
            bwi_open_case(&case_replay, (vector_request){source, .typical = ordinary}, index);
            for (int slot = 0; slot < TRACE_MAX_SLOTS; slot++)
                is_occupied |=
                    case_replay.world.ops->get_slot_type_name(&case_replay.world, slot) != nullptr;
            assert_true(is_occupied || !ordinary);
            assert_true(bwi_scene_run(&case_replay.world, case_replay.root, nullptr, nullptr));
            if (source->takes_game)
                assert_ptr_equal(case_replay.world.ops->get_layout(&case_replay.world),
                                 case_replay.world.ops->full_game_layout);
            bwi_replay_close(&case_replay);
        }
    }
}

TEST(generated_case_has_requested_type) {
    const vector_source *source = bwi_find_vector_source("exile-creatures", &(bw_error){0});
    for (int type = 0; type < BW_EXILE_TYPES; type++) {
        const char *name = bw_exile_type_name(type);
        replay case_replay;
        bwi_open_case(&case_replay, (vector_request){source, .typical = type % 2, .type = name},
                      (uint64_t)type);
        bool has_type = false;
        for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
            has_type |= case_replay.world.ops->get_slot_type_name(&case_replay.world, slot) == name;
        assert_true(has_type);
        bwi_replay_close(&case_replay);
    }
}
