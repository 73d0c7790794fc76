/* Compares two traces tick by tick. The comparison continues past the first difference, so that
 * every cell is either compared or counted as omitted. */
#include "compare/diff/completeness.h"
#include "compare/diff/stages/attribution.h"
#include "compare/diff/traces/paths.h"
#include "compare/diff/traces/spans.h"

#include <stdlib.h>

/* Prefers a scene to one that a trace records, and then the second side to the first. */
static void open_reference(trace_diff *diff) {
    bwi_set_error(&diff->reference_error, BW_ERROR_INVALID_ARGUMENT,
                  "give the scene, or the engine's trace of it, as one side");
    for (int rank = 0; rank < 4 && !diff->reference.root; rank++) {
        const trace_side *side = &diff->sides[1 - rank % 2];
        if (side->scene_json->length && side->is_scene == (rank < 2) &&
            bwi_open_side_replay(side, &diff->reference, &diff->reference_error))
            diff->reference_side = side;
    }
}

static bool advance_sides(trace_diff *diff, bw_error *error) {
    if ((diff->paths && !bwi_record_positions(diff, error)) ||
        (diff->attribution && !bwi_restart_from_trace(diff, error)))
        return false;
    for (int side = 0; side < 2; side++)
        if (has_current_tick(diff, side) && !bwi_read_next_tick(&diff->sides[side], error))
            return false;
    return true;
}

static bool compare_ticks(trace_diff *diff, bw_error *error) {
    const tick_rows *a = &diff->sides[0].rows, *b = &diff->sides[1].rows;
    if (!bwi_read_first_tick(&diff->sides[0], error) ||
        !bwi_read_first_tick(&diff->sides[1], error))
        return false;
    while (!a->has_ended || !b->has_ended) {
        diff->tick = b->has_ended || (!a->has_ended && a->tick < b->tick) ? a->tick : b->tick;
        if (!bwi_compare_tick(diff, error) || !advance_sides(diff, error))
            return false;
    }
    return !are_both_scenes(diff) || bwi_compare_final_states(diff, error);
}

/* Returns false and sets `error` if the finished comparison supports no verdict. */
static bool check_conclusive(const trace_diff *diff, bw_error *error) {
    bool has_difference = diff->first_difference.exists, has_compared = false;
    for (int i = 0; i < diff->shared_count; i++)
        has_compared |= diff->pairs.items[i].compared_count > 0;
    if (!bwi_check_completeness(&diff->pairs, has_difference || !has_compared, error))
        return false;
    if (!has_compared && !(has_difference && diff->shared_count))
        return bwi_set_error(error, BW_ERROR_INVALID_VALUE,
                             "%s and %s have no %s in common, so nothing was compared",
                             diff->sides[0].name, diff->sides[1].name,
                             diff->row_count ? "field" : "row");
    for (int side = 0; side < 2; side++)
        if (!has_difference && diff->last_shared_tick == 0 && diff->sides[side].is_port &&
            diff->omitted[side].ticks.count)
            return bwi_set_error_at(
                error, BW_ERROR_INVALID_VALUE, (error_location){diff->sides[side].name},
                "%s has none of its ticks after 0, so only the initial state was compared",
                diff->sides[!side].name);
    return true;
}

static bw_verdict run_comparison(trace_diff *diff, text_buffer *report, bw_error *error) {
    bwi_build_spans(diff);
    bool is_complete = compare_ticks(diff, &diff->stop_error);
    bwi_flush_span_counts(diff);
    /* A different value is final, but a missing row may only be out of order. */
    if (!is_complete && (!diff->first_difference.exists || diff->first_difference.is_missing_row)) {
        *error = diff->stop_error;
        return BW_CANNOT_COMPARE;
    }
    if (!check_conclusive(diff, error)) {
        bwi_write_trace_omissions(diff, report);
        return BW_CANNOT_COMPARE;
    }
    bwi_write_trace_results(diff, report);
    if (diff->paths)
        *diff->options.paths = bwi_draw_recorded_paths(diff);
    bool has_omissions = bwi_write_trace_omissions(diff, report);
    if (!diff->first_difference.exists)
        bwi_write_untraced_fields(diff, report);
    return bwi_decide_result(report, &diff->options, diff->first_difference.exists,
                             has_omissions || bwi_has_different_configurations(diff));
}

static bool prepare_comparison(trace_diff *diff, diff_request *request, bw_error *error) {
    if (diff->options.walked_case)
        return SET_OPTION_ERROR(error, diff->options.option_prefix, "walked_case",
                                "applies to answers to vectors, not to traces");
    if (!bwi_open_sides(diff->sides, request, error))
        return false;
    open_reference(diff);
    return bwi_pair_trace_columns(diff, error) &&
           (!diff->options.each_tick || bwi_begin_attribution(diff, error)) &&
           (!diff->options.paths || bwi_begin_path_recording(diff, error));
}

bw_verdict bwi_compare_traces(diff_request *request, bw_error *error) {
    trace_diff *diff = bwi_calloc_or_exit(sizeof *diff);
    *diff = (trace_diff){request->options, request->games};
    bw_verdict comparison_result = prepare_comparison(diff, request, error)
                                       ? run_comparison(diff, &request->report, error)
                                       : BW_CANNOT_COMPARE;
    bwi_attribution_free(diff->attribution);
    bwi_path_recorder_free(diff->paths);
    for (int side = 0; side < 2; side++) {
        bwi_side_close(&diff->sides[side]);
        bwi_side_omissions_free(&diff->omitted[side]);
    }
    bwi_replay_close(&diff->reference);
    bwi_columns_free(&diff->known_columns);
    bwi_text_free(&diff->first_difference.description);
    bwi_pair_list_free(&diff->pairs);
    free(diff->spans);
    free(diff);
    return comparison_result;
}
