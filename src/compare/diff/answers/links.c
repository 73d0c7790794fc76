/* Links the columns of a port's answers to those of the engine's. */
#include "compare/diff/answers/check.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool has_prefix(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

const char *bwi_get_unwrapped_name(const case_table *cases, int column) {
    static const char *const wrappers[] = {"expect.", "output.", "outcome.", "answer.", nullptr};
    const char *name = bwi_table_get_column_name(&cases->table, column);
    for (const char *const *wrapper = wrappers; *wrapper; wrapper++)
        if (has_prefix(name, *wrapper))
            return name + strlen(*wrapper);
    return name;
}

/* Returns true if the answers are final states as JSON, and not rows of a trace. */
static bool has_outcomes(const answer_check *check) {
    return !check->routine && check->answers->tick_column < 0;
}

static bool is_value_column(const case_table *cases, int column) {
    return bwi_table_get_column_name(&cases->table, column) && !bwi_is_key_column(cases, column) &&
           !bwi_is_padding_column(&cases->table, column);
}

static column_link *add_link(answer_check *check, int expected_column, int actual_column) {
    const char *name = expected_column < 0
                           ? bwi_get_unwrapped_name(check->answers, actual_column)
                           : bwi_get_unwrapped_name(check->expected, expected_column);
    column_link *link = &check->links[check->link_count++];
    *link = (column_link){expected_column, actual_column};
    for (const char *cursor = name; *cursor; cursor++) {
        if (has_outcomes(check) && *cursor == '_' && isdigit((unsigned char)cursor[1]))
            cursor += strspn(cursor + 1, "0123456789");
        else
            bwi_text_append_char(&link->pair_name, *cursor);
    }
    column_pair *pair = bwi_find_or_add_pair(&check->pairs, bwi_text_get_string(&link->pair_name));
    link->pair_index = (int)(pair - check->pairs.items);
    pair->is_known |= expected_column >= 0;
    if (expected_column >= 0 && check->expected->table.hints[expected_column])
        bwi_attach_column(&check->pairs, pair, EXPECTED, &check->expected->table, expected_column);
    if (actual_column >= 0)
        bwi_attach_column(&check->pairs, pair, ACTUAL, &check->answers->table, actual_column);
    return link;
}

static void set_link_descriptor(answer_check *check, column_link *link, field descriptor) {
    link->has_descriptor = true;
    link->descriptor = descriptor;
    check->pairs.items[link->pair_index].is_exact =
        !bwi_is_quantity_field(&descriptor) || bwi_field_get_max(&descriptor) <= 1;
}

static void link_routine_columns(answer_check *check, bool is_output) {
    const vector_source *routine = check->routine;
    for (const vector_column *column = is_output ? routine->outputs : routine->inputs; column->name;
         column++) {
        int actual_column =
            bwi_find_routine_column(check->answers, routine, column->name, is_output);
        if (actual_column < 0 && !is_output)
            continue;
        column_link *link = add_link(
            check, bwi_find_routine_column(check->expected, routine, column->name, is_output),
            actual_column);
        link->is_input = check->pairs.items[link->pair_index].is_optional = !is_output;
        set_link_descriptor(check, link, bwi_vector_column_to_field(column));
    }
}

/* Finds the field of a trace's column, which may be named with its group or without. */
static const trace_column *find_field(answer_check *check, const char *name) {
    int index = has_outcomes(check) ? -1 : bwi_name_index_find(&check->known_column_index, name);
    return index < 0 ? nullptr : &check->known_columns.items[index];
}

static bool link_tick_columns(answer_check *check, bw_error *error) {
    name_index actual_columns = {};
    bool ok = true;
    for (int column = 0; ok && column < check->answers->table.column_count; column++) {
        if (!is_value_column(check->answers, column))
            continue;
        const char *name = bwi_get_unwrapped_name(check->answers, column);
        const trace_column *field_column = find_field(check, name);
        int first_column =
            bwi_name_index_add(&actual_columns, field_column ? field_column->name : name, column);
        ok = first_column == column ||
             bwi_fail_duplicate_field(&check->answers->table, first_column, column, error);
    }
    for (int column = 0; ok && column < check->expected->table.column_count; column++) {
        if (!is_value_column(check->expected, column))
            continue;
        const char *name = bwi_get_unwrapped_name(check->expected, column);
        column_link *link = add_link(check, column, bwi_name_index_find(&actual_columns, name));
        const trace_column *field_column = find_field(check, name);
        if (field_column)
            set_link_descriptor(check, link, *field_column->ref.descriptor);
    }
    bwi_name_index_free(&actual_columns);
    return ok;
}

static void link_remaining_columns(answer_check *check) {
    const table *input = &check->answers->table;
    bool *is_linked = bwi_calloc_or_exit((size_t)input->column_count);
    for (int i = 0; i < check->link_count; i++)
        if (check->links[i].actual_column >= 0)
            is_linked[check->links[i].actual_column] = true;
    for (int column = 0; column < input->column_count; column++) {
        if (!bwi_table_get_column_name(input, column))
            bwi_add_excluded_pair(&check->pairs, ACTUAL, input, column);
        else if (!is_linked[column] && is_value_column(check->answers, column))
            add_link(check, NO_COLUMN, column);
    }
    free(is_linked);
}

/* A port that gives "objects": [] states that there are none, so it answers objects.x too. */
static void expand_empty_list(answer_check *check, column_pair *list) {
    size_t length = strlen(list->name);
    list->is_optional = list->indices[EXPECTED] < 0;
    for (column_pair *pair = check->pairs.items; pair < check->pairs.items + check->pairs.count;
         pair++)
        if (pair->indices[ACTUAL] < 0 && has_prefix(pair->name, list->name) &&
            pair->name[length] == '.') {
            pair->indices[ACTUAL] = list->indices[ACTUAL];
            pair->is_selected |= has_prefix(list->name, "results.events");
        }
}

/* Vectors omit some of an outcome's results, so those are compared only if the port gives them.
 * Messages for people are never compared, since their wording may change. */
static void mark_optional_result(const answer_check *check, column_pair *pair) {
    bool is_message =
        has_prefix(pair->name, "results.notes") || has_prefix(pair->name, "results.ended.why");
    bool is_omitted =
        is_message || has_prefix(pair->name, "results.ended") ||
        (strcmp(check->world->name, "exile") == 0 && has_prefix(pair->name, "results.events"));
    if (is_omitted && (is_message || pair->indices[ACTUAL] < 0)) {
        pair->is_optional = true;
        pair->is_selected = false;
        pair->is_default = pair->indices[ACTUAL] >= 0;
    }
}

bool bwi_pair_answer_columns(answer_check *check, bw_error *error) {
    size_t capacity =
        (size_t)check->expected->table.column_count + (size_t)check->answers->table.column_count;
    check->links = bwi_calloc_or_exit(capacity * sizeof *check->links);
    check->pairs =
        (pair_list){bwi_calloc_or_exit(capacity * sizeof(column_pair)),
                    .side_names = {check->answers->table.source.name, "the vectors"},
                    .is_port[ACTUAL] = true, .option_prefix = check->options.option_prefix};
    if (check->routine) {
        link_routine_columns(check, false);
        link_routine_columns(check, true);
    } else if (!link_tick_columns(check, error)) {
        return false;
    }
    link_remaining_columns(check);
    for (int i = 0; has_outcomes(check) && i < check->pairs.count; i++)
        mark_optional_result(check, &check->pairs.items[i]);

    for (column_pair *pair = check->pairs.items; pair < check->pairs.items + check->pairs.count;
         pair++)
        if (has_outcomes(check) && pair->is_selected && pair->indices[ACTUAL] >= 0 &&
            !pair->has_port_values)
            expand_empty_list(check, pair);

    return bwi_select_pairs(&check->pairs, &check->options, error);
}
