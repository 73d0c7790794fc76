#include "compare/diff/completeness.h"

#include "compare/diff/report.h"
#include "compare/diff/suggestions.h"
#include "compare/option_name.h"

#include <string.h>

static bool is_unknown_and_only_in(const column_pair *pair, int side) {
    return !pair->is_known && is_only_in(pair, side);
}

static bool has_uncompared_values(const column_pair *pair, int side) {
    return pair->is_selected && !pair->is_optional && pair->indices[side] >= 0 &&
           (pair->has_unmatched_values || (pair->has_port_values && !pair->compared_count));
}

static bool is_requested_but_missing(const column_pair *pair, int side) {
    return pair->is_requested && pair->indices[side] < 0 && !pair->compared_count;
}

/* Appends as much of the list `names` as fits `max_length`, and frees it. The report has it all. */
static void append_names(bw_error *error, text_buffer *names, size_t max_length) {
    size_t length = names->length;
    if (length > max_length)
        for (length = max_length; length && names->chars[length] != ',';)
            length--;
    bwi_append_to_error(error, "%.*s%s", (int)length, bwi_text_get_string(names),
                        length < names->length ? " and more, which the report lists" : "");
    bwi_text_free(names);
}

/* Appends a mapping for each of the first unknown columns of `side` that has a suggestion. */
static void add_suggested_mappings(text_buffer *out, const pair_list *pairs, int side) {
    enum { MAX_COLUMNS = 8, MAX_LENGTH = 120 };
    int unknown_count = 0;
    for (const column_pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        if (!is_unknown_and_only_in(pair, side) || unknown_count++ >= MAX_COLUMNS ||
            out->length + strlen(pair->name) > MAX_LENGTH)
            continue;
        const char *field_name = bwi_suggest_field(pairs, side, pair->name);
        if (field_name)
            bwi_text_printf(out, "%s%s=%s", out->length ? ", " : "", pair->name, field_name);
    }
}

static void append_remedies(bw_error *error, const pair_list *pairs, int side) {
    enum { MAX_FIELDS_LENGTH = 110 };
    text_buffer mappings = {}, fields = {};
    add_suggested_mappings(&mappings, pairs, side);
    bwi_append_to_error(error, "; map each with %s NAME=FIELD",
                        OPTION_NAME(pairs->option_prefix, "columns"));
    if (mappings.length)
        bwi_append_to_error(error, " (perhaps %s)", mappings.chars);
    bwi_append_to_error(error, ", or leave it out with %s -NAME",
                        OPTION_NAME(pairs->option_prefix, "fields"));
    if (bwi_add_pair_names(&fields, pairs, is_only_in, !side)) {
        bwi_append_to_error(error, "; the unmatched fields are ");
        append_names(error, &fields, MAX_FIELDS_LENGTH);
    }
    bwi_text_free(&mappings);
}

/* Returns false and sets `error` if `filter` accepts any pair for `side`. */
static bool check_no_pair_matches(const pair_list *pairs, pair_filter *filter, int side,
                                  const char *cause, bw_error *error) {
    enum { MAX_NAMES_LENGTH = 260 };
    text_buffer names = {};
    int count = bwi_add_pair_names(&names, pairs, filter, side);
    if (!count)
        return true;
    bwi_set_error_at(error, BW_ERROR_UNKNOWN_FIELD, (error_location){pairs->side_names[side]},
                     "%d column%s not compared, %s: ", count, count == 1 ? " was" : "s were",
                     cause);
    append_names(error, &names, MAX_NAMES_LENGTH);
    return false;
}

bool bwi_check_completeness(const pair_list *pairs, bool has_difference, bw_error *error) {
    const option_name fields_option = bwi_format_option_name(pairs->option_prefix, "fields");
    for (int side = 0; side < 2; side++) {
        if (!check_no_pair_matches(pairs,
                                   pairs->is_port[side] ? is_only_in : is_unknown_and_only_in, side,
                                   "having no match in the other side", error)) {
            append_remedies(error, pairs, side);
            return false;
        }
    }
    for (int side = 0; side < 2; side++) {
        text_buffer names = {};
        if (bwi_add_pair_names(&names, pairs, is_requested_but_missing, side)) {
            SET_OPTION_ERROR(error, pairs->option_prefix, "fields",
                             "%s lacks the requested columns ", pairs->side_names[side]);
            append_names(error, &names, sizeof error->message / 2);
            return false;
        }
        if (!has_difference && pairs->is_port[side] &&
            !check_no_pair_matches(pairs, has_uncompared_values, side,
                                   "having values on only one side", error))
            return bwi_append_to_error(error, "; leave each out with %s -NAME",
                                       fields_option.chars);
    }
    return true;
}
