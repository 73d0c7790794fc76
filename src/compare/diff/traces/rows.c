/* Matches the rows of one tick, and records those that have no match. */
#include "compare/diff/traces/spans.h"

#include <inttypes.h>

/* Returns the first row from `slot` on, or MAX_ROWS_PER_TICK. */
static int find_next_row(const trace_side *side, int slot) {
    while (slot < MAX_ROWS_PER_TICK && !side->rows.has_row[slot])
        slot++;
    return slot;
}

/* In a trace with a slot column, a row with no slot describes only the world. A world field may
 * be given in that row or in the others. */
static bool can_be_blank(const trace_side *side, int slot, const column_pair *pair,
                         int column_index) {
    if (!has_slot_column(side) || !side->rows.has_row[NO_SLOT_ROW])
        return false;
    if (slot == NO_SLOT_ROW)
        return !is_world_field(pair) || find_next_row(side, 0) != NO_SLOT_ROW;
    return !is_slot_field(pair) && bwi_row_get_cell(&side->reader.rows[NO_SLOT_ROW], column_index);
}

/* An object's value in a row with no slot does not match an empty world. */
static bool is_blank_allowed(const trace_diff *diff, const column_pair *pair, const int slots[2],
                             const cell values[2]) {
    bool is_allowed = false;
    for (int side = 0; side < 2; side++) {
        if (values[side].kind == CELL_BLANK)
            is_allowed |= can_be_blank(&diff->sides[side], slots[side], pair, pair->indices[side]);
        else if (slots[side] == NO_SLOT_ROW && slots[!side] == NO_SLOT_ROW && !is_world_field(pair))
            return false;
    }
    return is_allowed;
}

static bool compare_column(trace_diff *diff, column_pair *pair, const int slots[2],
                           bw_error *error) {
    if (!diff->attribution && bwi_has_same_plain_value(diff, pair, slots)) {
        pair->compared_count++;
        return true;
    }
    cell values[2];
    for (int side = 0; side < 2; side++)
        if (!bwi_read_value(diff, side, slots[side], pair, &values[side], error))
            return false;
    if (values[0].kind != CELL_BLANK && values[1].kind != CELL_BLANK)
        return bwi_compare_values(diff, pair, slots, values, error);
    int filled_side = values[0].kind == CELL_BLANK;
    if (is_blank_allowed(diff, pair, slots, values))
        return true;
    bwi_omit_cell(diff, !filled_side, slots[slots[0] == NO_SLOT_ROW], pair);
    return diff->options.partial || values[filled_side].kind == CELL_BLANK ||
           bwi_compare_values(diff, pair, slots, values, error);
}

/* Between scenes, the world's columns are compared once a tick, since there may be thousands. */
static bool compare_rows(trace_diff *diff, int slot_a, int slot_b, bool is_first_row,
                         bw_error *error) {
    const int slots[2] = {slot_a, slot_b};
    diff->row_count++;
    for (pair_span *span = diff->spans; span < diff->spans + diff->span_count; span++) {
        if ((!is_first_row && are_both_scenes(diff) && is_world_field(span->first)) ||
            bwi_match_span(diff, span, slots))
            continue;
        for (column_pair *pair = span->first; pair < span->end; pair++)
            if (!compare_column(diff, pair, slots, error))
                return false;
    }
    return true;
}

static void record_missing_row(trace_diff *diff, int present_side, int slot) {
    text_buffer *message = diff->options.partial ? nullptr : bwi_begin_difference(diff, slot);
    if (!message)
        return;
    diff->first_difference.is_missing_row = true;
    bwi_text_printf(message, ", is in one trace only (%s skips such rows)",
                    OPTION_NAME(diff->options.option_prefix, "partial"));
    for (int side = 0; side < 2; side++) {
        const trace_side *other = &diff->sides[side];
        const char *status = side == present_side           ? "it"
                             : other->rows.has_ended        ? "ended"
                             : has_current_tick(diff, side) ? "no such row"
                                                            : "no such tick";
        bwi_text_append(message, "\n  ");
        bwi_add_side_value(message, other, side == present_side ? slot : -1,
                           &(cell){CELL_TEXT, .string = status});
    }
}

/* A missing tick is a difference, except for tick 0, and for an empty world's tick in a trace
 * that logs only objects. */
static void skip_unmatched_tick(trace_diff *diff, int present_side) {
    const trace_side *side = &diff->sides[present_side], *other = &diff->sides[!present_side];
    int slot = find_next_row(side, 0);
    bool logs_only_objects = diff->compares_slots && !other->is_scene &&
                             !(has_slot_column(other) && other->reader.has_rows_without_slot);
    bool is_empty = has_slot_column(side) && slot == NO_SLOT_ROW;
    for (const column_pair *pair = diff->pairs.items; pair < diff->pairs.items + diff->shared_count;
         pair++)
        is_empty =
            is_empty && (is_world_field(pair) ||
                         !bwi_row_get_cell(&side->reader.rows[slot], pair->indices[present_side]));
    bwi_omit_tick(diff, present_side);
    if (diff->tick != 0 && !(is_empty && logs_only_objects))
        record_missing_row(diff, present_side, slot);
}

static bool compare_by_slot(trace_diff *diff, bw_error *error) {
    const trace_side *a = &diff->sides[0], *b = &diff->sides[1];
    bool is_first_row = true, ok = true;
    for (int slot = 0; ok && slot < NO_SLOT_ROW; slot++) {
        if (a->rows.has_row[slot] && b->rows.has_row[slot]) {
            ok = compare_rows(diff, slot, slot, is_first_row, error);
            is_first_row = false;
        } else if (a->rows.has_row[slot] || b->rows.has_row[slot]) {
            bwi_omit_row(diff, b->rows.has_row[slot], slot);
            record_missing_row(diff, b->rows.has_row[slot], slot);
        }
    }
    bool a_has_world_row = a->rows.has_row[NO_SLOT_ROW],
         b_has_world_row = b->rows.has_row[NO_SLOT_ROW];
    if (!ok || (!a_has_world_row && !b_has_world_row))
        return ok;
    return compare_rows(diff, a_has_world_row ? NO_SLOT_ROW : find_next_row(a, 0),
                        b_has_world_row ? NO_SLOT_ROW : find_next_row(b, 0), true, error);
}

/* A trace with no slot column describes the only object, or only the world. */
static bool compare_without_slots(trace_diff *diff, int slotless_side, bw_error *error) {
    const trace_side *other = &diff->sides[!slotless_side];
    const trace_reader *reader = &diff->sides[slotless_side].reader;
    int slot = find_next_row(other, 0);
    if (diff->compares_slots && find_next_row(other, slot + 1) < NO_SLOT_ROW)
        return bwi_set_error_at(
            error, BW_ERROR_AMBIGUOUS,
            bwi_table_get_location(&reader->table, &reader->rows[NO_SLOT_ROW], NO_COLUMN),
            "%s has more than one object at tick %" PRId64
            ", and this row does not say which it is; add a \"slot\" column",
            other->name, diff->tick);
    for (; slot < MAX_ROWS_PER_TICK; slot = find_next_row(other, slot + 1))
        if (!compare_rows(diff, slotless_side ? slot : NO_SLOT_ROW,
                          slotless_side ? NO_SLOT_ROW : slot, true, error))
            return false;
    return true;
}

bool bwi_compare_tick(trace_diff *diff, bw_error *error) {
    if (!has_current_tick(diff, 0) || !has_current_tick(diff, 1)) {
        skip_unmatched_tick(diff, has_current_tick(diff, 1));
        return true;
    }
    diff->tick_count++;
    diff->last_shared_tick = diff->tick;
    bool has_slots[2] = {has_slot_column(&diff->sides[0]), has_slot_column(&diff->sides[1])};
    if (!has_slots[0] || !has_slots[1])
        return compare_without_slots(diff, has_slots[0], error);
    bool ok = compare_by_slot(diff, error);
    if (are_both_scenes(diff))
        bwi_compare_stored_bits(diff, "");
    return ok;
}
