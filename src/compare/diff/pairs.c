#include "compare/diff/pairs.h"

#include "compare/option_name.h"
#include "util/parse.h"
#include "util/system/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static column_pair *append_pair(pair_list *pairs, const char *name) {
    pairs->items[pairs->count] = (column_pair){name, .indices = {NO_COLUMN, NO_COLUMN}};
    return &pairs->items[pairs->count++];
}

column_pair *bwi_find_or_add_pair(pair_list *pairs, const char *name) {
    int index = bwi_name_index_add(&pairs->indices, name, pairs->count);
    return index < pairs->count ? &pairs->items[index] : append_pair(pairs, name);
}

void bwi_attach_column(pair_list *pairs, column_pair *pair, int side, const table *input,
                       int column) {
    pair->indices[side] = column;
    pair->is_default = pair->is_selected = true;
    pair->has_port_values |= pairs->is_port[side] && input->hints[column];
}

void bwi_add_excluded_pair(pair_list *pairs, int side, const table *input, int column) {
    const char *name = bwi_row_get_cell(&input->header, column);
    column_pair *pair = append_pair(pairs, name ? name : "(unnamed)");
    pair->indices[side] = column;
    pair->is_default = pair->is_optional = true;
}

bool bwi_fail_duplicate_field(const table *input, int first_column, int second_column,
                              bw_error *error) {
    return bwi_set_error_at(error, BW_ERROR_AMBIGUOUS, (error_location){input->source.name},
                            "the columns \"%.60s\" and \"%.60s\" are one field; expected only one",
                            bwi_table_get_column_name(input, first_column),
                            bwi_table_get_column_name(input, second_column));
}

void bwi_pair_list_free(pair_list *pairs) {
    free(pairs->items);
    bwi_name_index_free(&pairs->indices);
}

/* Returns true if `name` matches the normalised `pattern`, or is nested in a JSON key that does. */
static bool matches_name(const char *pattern, const char *name) {
    text_buffer normalised = {};
    bwi_normalise_name(&normalised, name);
    bool is_match = bwi_matches_pattern(pattern, bwi_text_get_string(&normalised));
    size_t key_length = strcspn(name, ".");
    if (!is_match && key_length < normalised.length) {
        normalised.chars[key_length] = '\0';
        is_match = bwi_matches_pattern(pattern, normalised.chars);
    }
    bwi_text_free(&normalised);
    return is_match;
}

/* Sets `matches` for each pair that `item` of the option `member` names. */
static bool match_pairs(pair_list *pairs, const char *member, const char *item, bool *matches,
                        bw_error *error) {
    int field_count = pairs->known_columns ? pairs->known_columns->count : 0;
    int index = bwi_name_index_find(&pairs->indices, item);
    memset(matches, false, (size_t)pairs->count);
    if (index >= field_count)
        return matches[index] = true;
    bw_error field_error;
    bool has_match = pairs->known_columns
                         ? bwi_apply_field_list(pairs->known_columns, item, matches, &field_error)
                         : bwi_set_error(&field_error, BW_ERROR_UNKNOWN_FIELD,
                                         "neither side has a column \"%.60s\"", item);
    text_buffer pattern = {};
    bwi_normalise_name(&pattern, bwi_is_same_name(item, "all") ? "*" : item);
    for (int i = field_count; i < pairs->count; i++)
        has_match |= matches[i] = matches_name(bwi_text_get_string(&pattern), pairs->items[i].name);
    bwi_text_free(&pattern);
    return has_match ||
           bwi_set_error_at(error, field_error.code,
                            (error_location){.key = OPTION_NAME(pairs->option_prefix, member)},
                            "%s", get_error_cause(&field_error));
}

/* Applies one item of `fields`: "none", a name, or a name after a minus. */
static bool apply_selection(pair_list *pairs, char *item, bool *matches, bw_error *error) {
    bool is_none = bwi_is_same_name(item, "none"), is_selected = !is_none && *item != '-';
    if (!match_pairs(pairs, "fields", is_none ? "all" : item + !is_selected, matches, error))
        return false;
    for (int i = 0; i < pairs->count; i++)
        if (matches[i] && !pairs->items[i].is_optional)
            pairs->items[i].is_selected = pairs->items[i].is_requested = is_selected;
    return true;
}

/* Applies one item of `tolerance`: N, or FIELD=N. */
static bool apply_tolerance(pair_list *pairs, char *item, bool *matches, bw_error *error) {
    char *equals = strchr(item, '='), *number = equals ? equals + 1 : item, *end;
    double tolerance = strtod(number, &end);
    if (end == number || *end || !isfinite(tolerance) || tolerance < 0)
        return SET_OPTION_ERROR(error, pairs->option_prefix, "tolerance",
                                "\"%.60s\" is invalid; expected a number from 0 up, or a list such "
                                "as 0,x=16,y=16",
                                item);
    if (equals)
        *equals = '\0';
    if (!match_pairs(pairs, "tolerance", equals ? item : "all", matches, error))
        return false;
    for (int i = 0; i < pairs->count; i++)
        if (matches[i] && !pairs->items[i].is_exact)
            pairs->items[i].tolerance = tolerance;
    return true;
}

/* Calls `apply` for each item of the comma-separated `list`, which may be NULL. */
static bool apply_items(pair_list *pairs, const char *list,
                        bool (*apply)(pair_list *, char *, bool *, bw_error *), bw_error *error) {
    bool *matches = bwi_calloc_or_exit((size_t)pairs->count + 1), ok = true;
    char *items = list ? bwi_strdup_or_exit(list) : nullptr;
    for (char *item = items, *comma; ok && item; item = comma ? comma + 1 : nullptr) {
        if ((comma = strchr(item, ',')))
            *comma = '\0';
        ok = apply(pairs, item + strspn(item, " "), matches, error);
    }
    free(items);
    free(matches);
    return ok;
}

bool bwi_select_pairs(pair_list *pairs, const bw_diff_options *options, bw_error *error) {
    return apply_items(pairs, options->fields, apply_selection, error) &&
           apply_items(pairs, options->tolerance, apply_tolerance, error);
}

bool bwi_record_deviation(column_pair *pair, const cell values[2]) {
    if (!bwi_is_numeral(&values[0]) || !bwi_is_numeral(&values[1]))
        return false;
    double deviation = fabs(values[0].number - values[1].number);
    pair->total_deviation += deviation;
    pair->max_deviation = fmax(deviation, pair->max_deviation);
    return pair->tolerance && deviation <= pair->tolerance;
}
