/* Counts and names the ticks, rows and cells of traces that were not compared. */
#include "compare/diff/traces/comparison.h"

#include <inttypes.h>

static void end_tick_range(side_omissions *omitted) {
    text_buffer *out =
        omitted->ticks.count ? bwi_begin_omission_name(&omitted->ticks, ", ") : nullptr;
    if (out)
        bwi_text_append_int(out, omitted->range_start);
    if (out && omitted->range_end > omitted->range_start)
        bwi_text_printf(out, "-%" PRId64, omitted->range_end);
}

void bwi_omit_tick(trace_diff *diff, int side) {
    side_omissions *omitted = &diff->omitted[side];
    if (!omitted->ticks.count || diff->tick != omitted->range_end + 1) {
        end_tick_range(omitted);
        omitted->range_start = diff->tick;
    }
    omitted->range_end = diff->tick;
    omitted->ticks.count++;
    for (int slot = 0; slot < MAX_ROWS_PER_TICK; slot++)
        omitted->tick_row_count += diff->sides[side].rows.has_row[slot];
}

void bwi_omit_row(trace_diff *diff, int side, int slot) {
    text_buffer *out = bwi_add_omission(&diff->omitted[side].rows, "; ");
    if (out)
        bwi_add_row_key(out, (row_key){diff->tick, slot});
}

void bwi_omit_cell(trace_diff *diff, int side, int slot, column_pair *pair) {
    pair->has_port_values = true;
    text_buffer *out = bwi_add_omission(&diff->omitted[side].cells, "; ");
    if (out) {
        bwi_text_printf(out, "%.60s at ", pair->name);
        bwi_add_row_key(out, (row_key){diff->tick, slot});
    }
}

void bwi_side_omissions_free(side_omissions *omitted) {
    bwi_text_free(&omitted->ticks.names);
    bwi_text_free(&omitted->rows.names);
    bwi_text_free(&omitted->cells.names);
}

static void write_side_omissions(text_buffer *out, side_omissions *omitted, const char *side_name) {
    end_tick_range(omitted);
    text_buffer reason = {};
    bwi_text_append(&reason, "of ");
    bwi_add_count(&reason, omitted->tick_row_count, "row");
    bwi_text_append(&reason, " only in ");
    bwi_write_omission_line(out, &omitted->ticks, "tick", reason.chars, side_name);
    bwi_text_free(&reason);
    bwi_write_omission_line(out, &omitted->rows, "row", "only in ", side_name);
    bwi_write_omission_line(out, &omitted->cells, "cell", "blank or ambiguous in ", side_name);
}

bool bwi_write_trace_omissions(trace_diff *diff, text_buffer *out) {
    text_buffer lines = {};
    for (int side = 0; side < 2; side++)
        write_side_omissions(&lines, &diff->omitted[side], diff->sides[side].name);
    if (are_both_scenes(diff) && diff->is_approximate)
        bwi_text_append(&lines,
                        "  what no column shows, such as empty slots, tiles and blueprints\n");
    for (const trace_side *side = diff->sides; side < diff->sides + 2; side++)
        if (side->has_lost_colours)
            bwi_text_printf(&lines, "  the screen's colours in %s, as the other side is headless\n",
                            side->name);
    if (diff->stop_error.code)
        bwi_text_printf(&lines, "  all after tick %" PRId64 ": %s\n", diff->tick,
                        diff->stop_error.message);
    bool has_omissions = bwi_write_omissions(out, &diff->pairs, &lines,
                                             out->length && diff->first_difference.exists);
    bwi_text_free(&lines);
    return has_omissions;
}

static bool is_untraced(const column_pair *pair, int) {
    return !pair->is_selected && !pair->is_default &&
           (pair->indices[0] >= 0 || pair->indices[1] >= 0);
}

void bwi_write_untraced_fields(const trace_diff *diff, text_buffer *out) {
    if (!bwi_add_pair_names(nullptr, &diff->pairs, is_untraced, 0))
        return;
    bwi_text_printf(out, "The state has more fields, which %s would require of the trace:\n",
                    OPTION_NAME(diff->options.option_prefix, "fields"));
    bwi_write_pair_line(out, &diff->pairs, is_untraced, 0, "untraced", "");
}
