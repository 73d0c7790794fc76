#include "compare/diff/answers/case_table.h"

#include "util/parse.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool update_column(case_table *cases, const char *name, int *column) {
    int previous_column = *column;
    *column = bwi_table_find_column(&cases->table, name);
    return *column != previous_column;
}

/* Returns true if any of them has changed. */
static bool find_key_columns(case_table *cases) {
    bool has_changed = update_column(cases, "case", &cases->case_column);
    has_changed |= update_column(cases, "name", &cases->name_column);
    has_changed |= update_column(cases, "tick", &cases->tick_column);
    has_changed |= update_column(cases, "slot", &cases->slot_column);
    has_changed |= update_column(cases, "scene", &cases->scene_column);
    return has_changed;
}

bool bwi_case_table_open(case_table *cases, table_source source, bw_error *error) {
    *cases = (case_table){};
    if (!bwi_table_open(&cases->table, source, "case", error))
        return false;
    cases->table.omits_scenes = true;
    if (!bwi_table_read_row(&cases->table, &cases->current_row, error))
        return false;
    find_key_columns(cases);
    return cases->current_row.line ||
           bwi_set_error_at(error, BW_ERROR_INVALID_VALUE, (error_location){source.name},
                            "there are no answers");
}

void bwi_case_table_close(case_table *cases) {
    bwi_table_close(&cases->table);
    free((void *)cases->sorted_rows);
    bwi_row_free(&cases->current_row);
    bwi_row_free(&cases->scene_row);
    free(cases->rows);
}

/* Without a case column, the number ends the row's name, or else is the row's index. */
static bool read_row_key(case_table *cases, const table_row *source, case_row *row,
                         bw_error *error) {
    const char *name = bwi_row_get_cell(source, cases->name_column);
    const char *last_slash = name ? strrchr(name, '/') : nullptr;
    int64_t slot = BW_NO_SLOT;
    if (cases->case_column >= 0) {
        if (!bwi_read_key_cell(&cases->table, source, cases->case_column, INT32_MAX,
                               &row->case_number, error))
            return false;
    } else if (!last_slash || !bwi_parse_number(last_slash + 1, &row->case_number)) {
        row->case_number = (int64_t)cases->row_count;
    }
    if (cases->tick_column < 0)
        return true;
    bool ok =
        bwi_read_key_cell(&cases->table, source, cases->tick_column, INT32_MAX, &row->tick,
                          error) &&
        (!bwi_row_get_cell(source, cases->slot_column) ||
         bwi_read_key_cell(&cases->table, source, cases->slot_column, INT8_MAX, &slot, error));
    row->slot = (int)slot;
    return ok;
}

/* Marks the rows before the steps. Steps that run no tick give tick 0 twice, and then the slot
 * numbers restart. */
static void mark_initial_rows(case_table *cases) {
    case_row *last = &cases->rows[cases->row_count - 1];
    if (last->tick == 0 && last->slot > 0)
        return;
    for (case_row *row = last;
         row-- > cases->rows && row->case_number == last->case_number && !row->tick;)
        row->is_initial = true;
}

static int compare_numbers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int compare_keys(const case_row *a, const case_row *b) {
    if (a->case_number != b->case_number)
        return compare_numbers(a->case_number, b->case_number);
    if (a->is_initial != b->is_initial)
        return b->is_initial - a->is_initial;
    return a->tick != b->tick ? compare_numbers(a->tick, b->tick) : a->slot - b->slot;
}

/* Rows with equal keys keep their order. */
static int compare_rows(const void *left, const void *right) {
    const case_row *a = *(const case_row *const *)left, *b = *(const case_row *const *)right;
    int order = compare_keys(a, b);
    return order ? order : compare_numbers(a - b, 0);
}

void bwi_add_row_name(text_buffer *out, const case_row *row) {
    bwi_text_printf(out, "case %" PRId64, row->case_number);
    if (row->tick != NO_TICK)
        bwi_text_printf(out, ", tick %" PRId64, row->tick);
    if (row->slot != BW_NO_SLOT)
        bwi_text_printf(out, ", slot %d", row->slot);
}

static bool fail_duplicate_row(const case_table *cases, const case_row *row,
                               const case_row *earlier_row, bw_error *error) {
    text_buffer name = {0};
    bwi_add_row_name(&name, row);
    bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                     (error_location){cases->table.source.name, row->line},
                     "%s is on line %ld already", name.chars, earlier_row->line);
    bwi_text_free(&name);
    return false;
}

/* Lists `source`, which was read from `position`. */
static bool add_row(case_table *cases, const table_row *source, table_position position,
                    bw_error *error) {
    case_row row = {position,
                    .tick = NO_TICK,
                    .slot = BW_NO_SLOT,
                    .has_scene = bwi_row_get_cell(source, cases->scene_column) != nullptr,
                    .scene = cases->table.scene,
                    .line = source->line};
    if (!read_row_key(cases, source, &row, error))
        return false;
    if ((cases->row_count & (cases->row_count + 1)) == 0)
        cases->rows = bwi_realloc_or_exit(cases->rows, 2 * (cases->row_count + 1) * sizeof row);
    cases->rows[cases->row_count++] = row;
    mark_initial_rows(cases);
    return true;
}

static bool is_plain_key(const table_row *source, int column) {
    const char *string = bwi_row_get_cell(source, column);
    return !string || parse_plain_integer(string, &(int64_t){0});
}

/* Lists rows during the scan, while their keys do not depend on the decimal mark. */
static void add_scanned_row(void *context, const table_row *source) {
    case_table *cases = context;
    if (cases->has_unlisted_rows)
        return;
    cases->has_unlisted_rows = !is_plain_key(source, cases->case_column) ||
                               !is_plain_key(source, cases->tick_column) ||
                               !is_plain_key(source, cases->slot_column) ||
                               !add_row(cases, source, cases->scan_position, &(bw_error){});
    if (!cases->has_unlisted_rows)
        cases->scan_position = cases->table.next;
}

static bool list_remaining_rows(case_table *cases, bw_error *error) {
    for (cases->table.next = cases->scan_position;;) {
        table_position position = cases->table.next;
        if (!bwi_table_read_row(&cases->table, &cases->current_row, error))
            return false;
        if (!cases->current_row.line)
            return true;
        if (!add_row(cases, &cases->current_row, position, error))
            return false;
    }
}

/* Fails at the first row whose key an earlier row has. */
static bool sort_rows(case_table *cases, bw_error *error) {
    const case_row **sorted = cases->sorted_rows =
        (const case_row **)bwi_calloc_or_exit(cases->row_count * sizeof *sorted);
    bool is_sorted = true;
    for (size_t i = 0; i < cases->row_count; i++) {
        sorted[i] = &cases->rows[i];
        is_sorted = is_sorted && (!i || compare_keys(sorted[i - 1], sorted[i]) < 0);
    }
    if (is_sorted)
        return true;
    qsort((void *)sorted, cases->row_count, sizeof *sorted, compare_rows);
    size_t duplicate = 0;
    for (size_t i = 1; i < cases->row_count; i++)
        if (compare_keys(sorted[i - 1], sorted[i]) == 0 &&
            (!duplicate || sorted[i] < sorted[duplicate]))
            duplicate = i;
    return !duplicate || fail_duplicate_row(cases, sorted[duplicate], sorted[duplicate - 1], error);
}

bool bwi_case_table_index_rows(case_table *cases, char decimal_mark, bw_error *error) {
    cases->scan_position = cases->table.first_row;
    bwi_table_scan(&cases->table, add_scanned_row, cases);
    if (find_key_columns(cases)) { /* a key of JSON Lines was not in the first row */
        cases->row_count = 0;
        cases->scan_position = cases->table.first_row;
    }
    unsigned hints = 0;
    for (int column = 0; column < cases->table.column_count; column++)
        hints |= cases->table.hints[column];
    bwi_set_decimal_mark(&cases->table, decimal_mark, hints);
    return list_remaining_rows(cases, error) && sort_rows(cases, error);
}

/* Returns the index in `sorted_rows` of the first row that is not before `key_row`. */
static size_t find_lower_bound(const case_table *cases, const case_row *key_row) {
    /* A routine's cases usually have one row each, numbered from 0. */
    uint64_t guess = (uint64_t)key_row->case_number;
    if (guess && guess < cases->row_count &&
        compare_keys(cases->sorted_rows[guess - 1], key_row) < 0 &&
        compare_keys(cases->sorted_rows[guess], key_row) >= 0)
        return (size_t)guess;
    size_t low = 0;
    for (size_t high = cases->row_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_keys(cases->sorted_rows[middle], key_row) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int bwi_case_table_find_row(const case_table *cases, const case_row *key_row) {
    size_t index = find_lower_bound(cases, key_row);
    return index < cases->row_count && compare_keys(cases->sorted_rows[index], key_row) == 0
               ? (int)(cases->sorted_rows[index] - cases->rows)
               : -1;
}

int bwi_case_table_find_case(const case_table *cases, int64_t case_number) {
    size_t index = find_lower_bound(
        cases, &(case_row){.case_number = case_number, .tick = INT64_MIN, .is_initial = true});
    return index < cases->row_count && cases->sorted_rows[index]->case_number == case_number
               ? (int)index
               : -1;
}

void bwi_case_table_read_row(case_table *cases, size_t row) {
    bw_error ignored;
    cases->table.next = cases->rows[row].position;
    cases->table.scene = cases->rows[row].scene;
    (void)bwi_table_read_row(&cases->table, &cases->current_row, &ignored);
}

const char *bwi_case_table_read_scene(case_table *cases, size_t row) {
    if (cases->rows[row].scene.end) {
        bwi_jsonl_read_scene(&cases->table, cases->rows[row].scene, &cases->scene_row.chars);
        return cases->scene_row.chars.chars;
    }
    cases->table.next = cases->rows[row].position;
    cases->table.omits_scenes = false;
    (void)bwi_table_read_row(&cases->table, &cases->scene_row, &(bw_error){});
    cases->table.omits_scenes = true;
    const char *scene = bwi_row_get_cell(&cases->scene_row, cases->scene_column);
    return scene ? scene : "";
}

bool bwi_is_key_column(const case_table *cases, int column) {
    return column == cases->case_column || column == cases->name_column ||
           column == cases->tick_column || column == cases->scene_column ||
           (column == cases->slot_column && cases->tick_column >= 0);
}

static int find_prefixed_column(case_table *cases, const char *name, bool is_output) {
    char prefixed_name[64];
    snprintf(prefixed_name, sizeof prefixed_name, is_output ? "out_%s" : "in_%s", name);
    int column = bwi_table_find_column(&cases->table, prefixed_name);
    snprintf(prefixed_name, sizeof prefixed_name, is_output ? "output_%s" : "input_%s", name);
    return column >= 0 ? column : bwi_table_find_column(&cases->table, prefixed_name);
}

/* An unprefixed name that an input and an output share is the output, unless the output has a
 * prefixed column. */
int bwi_find_routine_column(case_table *cases, const vector_source *source, const char *name,
                            bool is_output) {
    int column = find_prefixed_column(cases, name, is_output);
    for (const vector_column *other = source->outputs; !is_output && other->name; other++)
        if (strcmp(other->name, name) == 0 && find_prefixed_column(cases, name, true) < 0)
            return column;
    return column >= 0 ? column : bwi_table_find_column(&cases->table, name);
}

field bwi_vector_column_to_field(const vector_column *column) {
    vector_range range = column->range;
    int64_t max_value = range.min < 0 ? 2 * (int64_t)range.max : range.max;
    return (field){column->name,
                   column->meaning,
                   .size = max_value <= UINT8_MAX    ? 1
                           : max_value <= UINT16_MAX ? 2
                                                     : 4,
                   .encoding = column->names   ? FIELD_CHOICE
                               : range.min < 0 ? FIELD_SIGNED
                                               : FIELD_UNSIGNED,
                   .min = range.min,
                   .max = range.max,
                   .names = column->names};
}
