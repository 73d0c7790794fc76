/* Compares each value of the answers with the expected one. */
#include "compare/diff/answers/check.h"
#include "util/parse.h"

#include <inttypes.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NO_PAIR = -1, MAX_VALUE_LENGTH = 40 };

/* The comparison of one row of each table. */
typedef struct row_comparison {
    answer_check *check;
    test_case *current_case;
    const case_row *row;
    replay case_replay; /* opened only if the case's state is needed */
} row_comparison;

/* The caller then appends its description to `mismatch_text`. */
static mismatch *add_mismatch(row_comparison *comparison, int pair_index, int slot) {
    answer_check *check = comparison->check;
    if ((check->mismatch_count & (check->mismatch_count + 1)) == 0)
        check->mismatches = bwi_realloc_or_exit(check->mismatches, 2 * (check->mismatch_count + 1) *
                                                                       sizeof *check->mismatches);
    bwi_text_append_char(&check->mismatch_text, '\0');
    check->mismatches[check->mismatch_count++] =
        (mismatch){0, check->mismatch_text.length, pair_index, slot};
    if (comparison->current_case->last_mismatch) {
        check->mismatches[comparison->current_case->last_mismatch - 1].next = check->mismatch_count;
    } else {
        comparison->current_case->first_mismatch = check->mismatch_count;
        check->failed_count++;
    }
    comparison->current_case->last_mismatch = check->mismatch_count;
    comparison->current_case->mismatch_count++;
    return &check->mismatches[check->mismatch_count - 1];
}

static const char *get_link_name(const answer_check *check, const column_link *link) {
    return link->expected_column < 0
               ? bwi_get_unwrapped_name(check->answers, link->actual_column)
               : bwi_get_unwrapped_name(check->expected, link->expected_column);
}

/* Returns the slot that the column `name` belongs to, and sets `suffix` to what follows its
 * index. In an outcome, Exile's objects have a "slot" member and Elite's ships are in slot
 * order. */
static int find_slot(row_comparison *comparison, const char *name, const char **suffix) {
    int index, length = 0;
    *suffix = name;
    if (comparison->row->tick != NO_TICK)
        return comparison->row->slot;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): two digits cannot overflow
    if (sscanf(name, "ships_%2d.%n", &index, &length) == 1 && length) {
        *suffix += length;
        return index;
    }
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): two digits cannot overflow
    if (sscanf(name, "objects_%2d.%n", &index, &length) != 1 || !length)
        return BW_NO_SLOT;
    char key[40];
    snprintf(key, sizeof key, "expect.objects_%d.slot", index);
    const char *slot =
        bwi_row_get_cell(&comparison->check->expected->current_row,
                         bwi_table_find_column(&comparison->check->expected->table, key));
    *suffix += length;
    return slot ? (int)strtol(slot, nullptr, 10) : BW_NO_SLOT;
}

/* Reads a field from the final state. The engine's outcomes omit fields that have their default
 * values, but a port's need not. */
static cell get_default_value(row_comparison *comparison, const char *name) {
    answer_check *check = comparison->check;
    const char *suffix;
    int slot = find_slot(comparison, name, &suffix),
        column_index = bwi_name_index_find(&check->known_column_index, suffix);
    bw_error ignored;
    if (comparison->row->tick != NO_TICK || column_index <= TYPE_COLUMN)
        return (cell){CELL_BLANK};
    if (!comparison->case_replay.root &&
        bwi_open_case(check, comparison->current_case, &comparison->case_replay, &ignored))
        bwi_scene_run(&comparison->case_replay.world, comparison->case_replay.root, nullptr,
                      nullptr);
    const bw_world *current = &comparison->case_replay.world;
    const trace_column *column = &check->known_columns.items[column_index];
    if (current->ops != check->world || column->ref.descriptor->encoding == FIELD_BITS ||
        (column->ref.group->per_slot && !current->ops->get_slot_type_name(current, slot)))
        return (cell){CELL_BLANK};
    return integer_to_cell(bwi_get_column_value(current, column, slot));
}

static void add_value(text_buffer *out, const cell *value, size_t offset) {
    if (value->kind == CELL_BLANK)
        bwi_text_append(out, "absent");
    else if (value->string)
        bwi_text_printf(out, "%.*s", MAX_VALUE_LENGTH, value->string + offset);
    else
        bwi_text_append_int(out, value->integer);
}

static void add_actual_and_expected(text_buffer *out, const char *name, const cell *actual,
                                    const cell *expected) {
    size_t offset = 0;
    if (actual->string && expected->string && strlen(expected->string) > MAX_VALUE_LENGTH)
        while (expected->string[offset] && expected->string[offset] == actual->string[offset])
            offset++;
    offset -= offset % 2;
    bwi_text_printf(out, offset ? "%.60s, from byte %zu, is " : "%.60s is ", name, offset / 2);
    add_value(out, actual, offset);
    bwi_text_append(out, expected->kind == CELL_BLANK ? ", and should be " : ", not ");
    add_value(out, expected, offset);
}

static void record_mismatch(row_comparison *comparison, const column_link *link, const cell *actual,
                            const cell *expected) {
    const char *name = get_link_name(comparison->check, link), *suffix;
    mismatch *added =
        add_mismatch(comparison, link->pair_index, find_slot(comparison, name, &suffix));
    comparison->check->pairs.items[link->pair_index].mismatch_count++;
    added->is_numeric = actual->kind == CELL_INTEGER && expected->kind == CELL_INTEGER;
    added->actual = actual->integer;
    added->expected = expected->integer;
    if (comparison->current_case->mismatch_count > MAX_MISMATCHES_SHOWN)
        return;
    if (comparison->row->slot != BW_NO_SLOT)
        bwi_text_printf(&comparison->check->mismatch_text, "slot %d's %s", comparison->row->slot,
                        comparison->row->is_initial ? "starting " : "");
    add_actual_and_expected(&comparison->check->mismatch_text, name, actual, expected);
}

static void record_omitted_cell(row_comparison *comparison, omission_list *list,
                                const column_link *link) {
    text_buffer *out = bwi_add_omission(list, "; ");
    if (out) {
        bwi_text_printf(out, "%.60s in ", get_link_name(comparison->check, link));
        bwi_add_row_name(out, comparison->row);
    }
}

static void record_ambiguous_cell(row_comparison *comparison, const column_link *link,
                                  const cell *actual, const cell *expected, const char *hint) {
    answer_check *check = comparison->check;
    text_buffer message = {0};
    add_actual_and_expected(&message, get_link_name(check, link), actual, expected);
    if (!check->ambiguous_cells.count)
        bwi_set_error_at(
            &check->ambiguity_error, BW_ERROR_AMBIGUOUS,
            bwi_table_get_location(&check->answers->table, &check->answers->current_row, NO_COLUMN),
            "%s: %s", message.chars, hint);
    bwi_text_free(&message);
    record_omitted_cell(comparison, &check->ambiguous_cells, link);
}

static bool read_signed_cell(const case_table *source, int column_index, const field *descriptor,
                             cell *value, bw_error *error) {
    if (!bwi_read_cell(&source->table, &source->current_row, column_index, descriptor, value,
                       error))
        return false;
    bwi_decode_sign_bits(value, descriptor);
    return true;
}

/* A string of hex bytes, such as 00e1, may parse as a number. */
static bool is_hex_string(const cell *expected) {
    const char *string = expected->string;
    return string && expected->kind != CELL_TEXT &&
           ((string[0] == '0' && string[1]) || (strchr(string, 'e') && *string <= '9'));
}

static cell_comparison compare_answer_cells(const answer_check *check, const column_link *link,
                                            cell *actual, cell *expected, const char **hint) {
    if (expected->string && strcasecmp(actual->string, expected->string) == 0)
        return CELLS_EQUAL;
    if (is_hex_string(expected))
        actual->kind = expected->kind = CELL_TEXT;
    if (actual->kind == CELL_TEXT && expected->kind == CELL_TEXT)
        return bwi_is_same_name(actual->string, expected->string) ? CELLS_EQUAL : CELLS_DIFFERENT;
    cell_comparison result = bwi_compare_cells(
        actual, expected, link->has_descriptor ? &link->descriptor : nullptr, hint);
    if (result == CELLS_AMBIGUOUS && actual->kind == CELL_INTEGER && !link->has_descriptor)
        *hint = "those may be the same value; write it as the vectors do";
    if (result != CELLS_EQUAL ||
        !bwi_has_mixed_signs(actual, check->answers->table.hints[link->actual_column]))
        return result;
    *hint = MIXED_SIGNS_HINT;
    return CELLS_AMBIGUOUS;
}

static bool fail_different_inputs(row_comparison *comparison, const column_link *link,
                                  const cell *actual, const cell *expected, bw_error *error) {
    const answer_check *check = comparison->check;
    text_buffer message = {0};
    add_actual_and_expected(&message, get_link_name(check, link), actual, expected);
    bwi_set_error_at(
        error, BW_ERROR_INVALID_VALUE,
        bwi_table_get_location(&check->answers->table, &check->answers->current_row, NO_COLUMN),
        "%s as in case %" PRId64
        " of %s, so these answer other cases; were both made with the same %s and options?",
        message.chars, comparison->current_case->number, check->cases_name,
        OPTION_NAME(check->options.option_prefix, "seed"));
    bwi_text_free(&message);
    return false;
}

static void compare_blank_cell(row_comparison *comparison, const column_link *link,
                               const cell *actual, const cell *expected) {
    column_pair *pair = &comparison->check->pairs.items[link->pair_index];
    if (actual->kind == expected->kind || link->is_input)
        return;
    pair->has_port_values = true;
    if (actual->kind == CELL_BLANK && comparison->check->options.partial)
        record_omitted_cell(comparison, &comparison->check->blank_cells, link);
    else if (pair->is_known)
        record_mismatch(comparison, link, actual, expected);
    else
        pair->has_unmatched_values = true;
}

static bool compare_link(row_comparison *comparison, const column_link *link, bw_error *error) {
    answer_check *check = comparison->check;
    column_pair *pair = &check->pairs.items[link->pair_index];
    const field *descriptor = link->has_descriptor ? &link->descriptor : nullptr;
    cell actual, expected;
    if (!pair->is_selected || pair->indices[ACTUAL] < 0)
        return true;
    const char *actual_text = bwi_row_get_cell(&check->answers->current_row, link->actual_column),
               *expected_text =
                   bwi_row_get_cell(&check->expected->current_row, link->expected_column);
    if (!actual_text && !expected_text)
        return true;
    if (actual_text && expected_text && strcmp(actual_text, expected_text) == 0 &&
        parse_plain_integer(actual_text, &(int64_t){0})) {
        pair->compared_count += !link->is_input && !comparison->row->is_initial;
        return true;
    }
    if (!read_signed_cell(check->answers, link->actual_column, descriptor, &actual, error) ||
        !read_signed_cell(check->expected, link->expected_column, descriptor, &expected, error))
        return false;
    if (!check->routine && expected.kind == CELL_BLANK && actual.kind != CELL_BLANK)
        expected = get_default_value(comparison, get_link_name(check, link));
    if (actual.kind == CELL_BLANK || expected.kind == CELL_BLANK) {
        compare_blank_cell(comparison, link, &actual, &expected);
        return true;
    }
    const char *hint;
    cell_comparison result = compare_answer_cells(check, link, &actual, &expected, &hint);
    if (link->is_input)
        return result != CELLS_DIFFERENT ||
               fail_different_inputs(comparison, link, &actual, &expected, error);
    if (result == CELLS_AMBIGUOUS) {
        record_ambiguous_cell(comparison, link, &actual, &expected, hint);
        return true;
    }
    /* Agreement before the steps have run does not count as a result. */
    pair->compared_count += !comparison->row->is_initial;
    if (result == CELLS_DIFFERENT && !bwi_record_deviation(pair, (cell[]){actual, expected}))
        record_mismatch(comparison, link, &actual, &expected);
    return true;
}

static void record_omitted_row(omission_list *list, const case_row *row) {
    text_buffer *out = bwi_add_omission(list, "; ");
    if (out)
        bwi_add_row_name(out, row);
}

/* In a case that has been answered, an extra or missing object is a mismatch. */
static void record_unmatched_row(row_comparison *comparison, omission_list *list,
                                 const char *problem) {
    if (!comparison->current_case || !comparison->current_case->is_answered ||
        comparison->row->is_initial || comparison->check->options.partial) {
        record_omitted_row(list, comparison->row);
        return;
    }
    add_mismatch(comparison, NO_PAIR, comparison->row->slot);
    bwi_text_append(&comparison->check->mismatch_text, "the row for ");
    bwi_add_row_name(&comparison->check->mismatch_text, comparison->row);
    bwi_text_append(&comparison->check->mismatch_text, problem);
}

static bool compare_row(answer_check *check, size_t row_index, bool *matched, bw_error *error) {
    row_comparison comparison = {check,
                                 bwi_find_case(check, check->answers->rows[row_index].case_number),
                                 &check->answers->rows[row_index]};
    int expected_row = bwi_case_table_find_row(check->expected, comparison.row);
    if (comparison.current_case && !comparison.current_case->is_answered) {
        comparison.current_case->is_answered = true;
        check->answered_count++;
    }
    if (expected_row < 0) {
        record_unmatched_row(&comparison, &check->extra_rows, " should not be there");
        return true;
    }
    matched[expected_row] = true;
    bwi_case_table_read_row(check->answers, row_index);
    bwi_case_table_read_row(check->expected, (size_t)expected_row);
    bool ok = true;
    for (int i = 0; ok && i < check->link_count; i++)
        ok = compare_link(&comparison, &check->links[i], error);
    bwi_replay_close(&comparison.case_replay);
    return ok;
}

bool bwi_compare_answers(answer_check *check, bw_error *error) {
    bool *matched = bwi_calloc_or_exit(check->expected->row_count), ok = true;
    for (size_t row = 0; ok && row < check->answers->row_count; row++)
        ok = compare_row(check, row, matched, error);
    for (size_t i = 0; ok && i < check->expected->row_count; i++) {
        const case_row *row = &check->expected->rows[i];
        if (!matched[i] && !row->is_initial)
            record_unmatched_row(
                &(row_comparison){check, bwi_find_case(check, row->case_number), row},
                &check->missing_rows, " is missing");
    }
    free(matched);
    return ok;
}
