/* Reports the first difference between two traces, or their agreement. */
#include "compare/diff/stages/attribution.h"
#include "util/parse.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void bwi_add_row_key(text_buffer *out, row_key key) {
    bwi_text_printf(out, "tick %" PRId64, key.tick);
    if (key.slot != NO_SLOT_ROW)
        bwi_text_printf(out, ", slot %d", key.slot);
}

text_buffer *bwi_begin_difference(trace_diff *diff, int slot) {
    if (diff->first_difference.exists)
        return nullptr;
    diff->first_difference = (difference){true, .key = {diff->tick, slot}};
    bwi_text_append(&diff->first_difference.description, "First difference: ");
    bwi_add_row_key(&diff->first_difference.description, diff->first_difference.key);
    return &diff->first_difference.description;
}

void bwi_add_side_value(text_buffer *out, const trace_side *side, int slot, const cell *value) {
    bwi_text_append(out, side->name);
    if (!side->is_scene && slot >= 0)
        bwi_text_printf(out, ":%ld", side->reader.rows[slot].line);
    char number[24];
    snprintf(number, sizeof number, "%" PRId64, value->integer);
    const char *string = value->string ? value->string : number;
    bwi_text_printf(out, " has %.60s", value->kind == CELL_BLANK ? "no value" : string);
    if (value->kind == CELL_INTEGER && strcmp(string, number) != 0)
        bwi_text_printf(out, " (%s)", number);
}

static bool are_different_names(const char *a, const char *b) {
    return *a && *b && !bwi_is_same_name(a, b);
}

bool bwi_has_different_configurations(const trace_diff *diff) {
    const run_configuration *a = &diff->sides[0].configuration, *b = &diff->sides[1].configuration;
    return are_different_names(a->data, b->data) || are_different_names(a->edition, b->edition);
}

static void add_configuration(text_buffer *out, const trace_side *side) {
    bwi_text_printf(out, "%s ran on data %s, edition %s", side->name,
                    *side->configuration.data ? side->configuration.data : "unknown",
                    *side->configuration.edition ? side->configuration.edition : "unknown");
}

static void write_configurations(const trace_diff *diff, text_buffer *out) {
    bool is_data_different =
        are_different_names(diff->sides[0].configuration.data, diff->sides[1].configuration.data);
    if (is_data_different)
        bwi_text_printf(out, "The two sides ran on different data; %s chooses a scene's.\n",
                        OPTION_NAME(diff->options.option_prefix, "games"));
    else
        bwi_text_append(out, "The two sides ran on different editions or versions.\n");
    for (int side = 0; side < 2; side++) {
        bwi_text_append(out, "  ");
        add_configuration(out, &diff->sides[side]);
        bwi_text_append_char(out, '\n');
    }
}

static bool is_first_to_differ(const column_pair *pair, int) {
    return pair->differs_in_first_tick;
}

static bool is_later_to_differ(const column_pair *pair, int) {
    return pair->mismatch_count && !pair->differs_in_first_tick;
}

static void write_deviations(const trace_diff *diff, text_buffer *out) {
    enum { MAX_ROWS = 40 };
    int row_count = 0;
    for (const column_pair *pair = diff->pairs.items; pair < diff->pairs.items + diff->shared_count;
         pair++) {
        if (!pair->max_deviation || row_count++ >= MAX_ROWS)
            continue;
        if (row_count == 1)
            bwi_text_printf(out, "\nHow far they drift:\n  %-16s %9s %9s %9s  %s\n", "field",
                            "allowed", "mean", "greatest", "where");
        bwi_text_printf(out, "  %-16.60s %9g %9.2f %9g  ", pair->name, pair->tolerance,
                        pair->total_deviation / (double)pair->compared_count, pair->max_deviation);
        bwi_add_row_key(out, pair->max_deviation_row);
        if (pair->mismatch_count)
            bwi_text_printf(out, "; too far from tick %" PRId64, pair->first_mismatch.tick);
        bwi_text_append_char(out, '\n');
    }
    if (row_count > MAX_ROWS)
        bwi_text_printf(out, "  and %d more fields\n", row_count - MAX_ROWS);
}

static void add_names_line(text_buffer *out, const trace_diff *diff, const char *heading,
                           pair_filter *filter) {
    if (!bwi_add_pair_names(nullptr, &diff->pairs, filter, 0))
        return;
    bwi_text_append(out, heading);
    bwi_add_pair_names(out, &diff->pairs, filter, 0);
    bwi_text_append_char(out, '\n');
}

/* A trace may give any tick number, so the replay is limited to MAX_REPLAY_TICKS. */
static void write_stages(trace_diff *diff, text_buffer *out) {
    enum { MAX_REPLAY_TICKS = 10000000 };
    row_key key = diff->first_difference.key;
    bool is_reached = key.tick <= MAX_REPLAY_TICKS;
    for (const trace_side *side = diff->sides; side < diff->sides + 2; side++)
        is_reached = is_reached && key.tick <= side->rows.tick;
    if (key.tick == 0) {
        bwi_text_append(
            out,
            "The two runs do not start from the same state. Tick 0 is before the first tick.\n");
    } else if (!diff->reference.root) {
        bwi_text_printf(out, "To see what each stage did: %s\n", diff->reference_error.message);
    } else if (is_reached) {
        bwi_text_printf(out, "\nWhat each stage of tick %" PRId64 " did in beebworld:\n", key.tick);
        bool is_for_all_slots = key.slot == NO_SLOT_ROW || diff->first_difference.is_world_field;
        bwi_replay_explain_tick(&diff->reference, key.tick,
                                is_for_all_slots ? BW_NO_SLOT : key.slot, out);
    }
}

static void write_difference(trace_diff *diff, text_buffer *out) {
    bwi_text_printf(out, "%s\n", diff->first_difference.description.chars);
    if (bwi_add_pair_names(nullptr, &diff->pairs, is_first_to_differ, 0) > 1)
        add_names_line(out, diff, "All that differ in that tick: ", is_first_to_differ);
    add_names_line(out, diff, "Others that differ later: ", is_later_to_differ);
    if (bwi_has_different_configurations(diff)) {
        bwi_text_append(out, "Run both on the same data and edition before looking for a fault.\n");
        return;
    }
    for (int side = 0; side < 2; side++) {
        if (*diff->sides[side].configuration.data && !*diff->sides[!side].configuration.data) {
            add_configuration(out, &diff->sides[side]);
            bwi_text_printf(out, "; %s does not say.\n", diff->sides[!side].name);
        }
        const run_configuration *configuration = &diff->sides[side].configuration;
        if (configuration->format == 1 && diff->sides[!side].configuration.format > 1 &&
            bwi_is_same_name(configuration->world, "elite"))
            bwi_text_printf(out, "Only %s has scene format 1, in which sound is off by default.\n",
                            diff->sides[side].name);
    }
    if (!diff->attribution)
        write_stages(diff, out);
}

void bwi_write_trace_results(trace_diff *diff, text_buffer *out) {
    if (bwi_has_different_configurations(diff))
        write_configurations(diff, out);
    if (diff->first_difference.exists) {
        write_difference(diff, out);
    } else {
        text_buffer extent = {};
        bwi_add_count(&extent, diff->row_count, "row");
        bwi_text_append(&extent, " over ");
        bwi_add_count(&extent, diff->tick_count, "tick");
        bwi_write_agreement(out, &diff->pairs, extent.chars);
        bwi_text_free(&extent);
    }
    if (diff->attribution && !bwi_has_different_configurations(diff))
        bwi_write_stage_ranking(diff, out);
    if (diff->options.tolerance)
        write_deviations(diff, out);
}
