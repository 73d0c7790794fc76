#include "compare/diff/report.h"

#include "compare/diff/suggestions.h"
#include "compare/option_name.h"

#include <inttypes.h>

enum { MAX_NAMED_COUNT = 8 };

text_buffer *bwi_begin_omission_name(omission_list *list, const char *separator) {
    if (list->named_count <= MAX_NAMED_COUNT && list->named_count)
        bwi_text_append(&list->names, separator);
    if (list->named_count == MAX_NAMED_COUNT)
        bwi_text_append(&list->names, "and more");
    list->named_count += list->named_count <= MAX_NAMED_COUNT;
    return list->named_count <= MAX_NAMED_COUNT ? &list->names : nullptr;
}

text_buffer *bwi_add_omission(omission_list *list, const char *separator) {
    list->count++;
    return bwi_begin_omission_name(list, separator);
}

void bwi_add_count(text_buffer *out, uint64_t count, const char *noun) {
    bwi_text_printf(out, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

void bwi_write_omission_line(text_buffer *out, const omission_list *list, const char *noun,
                             const char *reason, const char *side_name) {
    if (!list->count)
        return;
    bwi_text_append(out, "  ");
    bwi_add_count(out, list->count, noun);
    bwi_text_printf(out, " %s%s: %s\n", reason, side_name, bwi_text_get_string(&list->names));
}

static bool is_same_field(const column_pair *a, const column_pair *b) {
    return a->field && b->field && a->field->ref.descriptor == b->field->ref.descriptor;
}

int bwi_add_pair_names(text_buffer *out, const pair_list *pairs, pair_filter *filter, int side) {
    enum { MAX_LISTED_ELEMENTS = 4 };
    const column_pair *end = pairs->items + pairs->count;
    int count = 0;
    for (const column_pair *first = pairs->items, *last; first < end; first = last + 1) {
        if (!filter(last = first, side))
            continue;
        while (last + 1 < end && is_same_field(first, last + 1) && filter(last + 1, side))
            last++;
        if (last - first < MAX_LISTED_ELEMENTS)
            last = first;
        if (out)
            bwi_text_printf(out, "%s%.200s", count ? ", " : "", first->name);
        if (out && last > first)
            bwi_text_printf(out, " to %.200s", last->name);
        count += (int)(last - first) + 1;
    }
    return count;
}

void bwi_write_pair_line(text_buffer *out, const pair_list *pairs, pair_filter *filter, int side,
                         const char *reason, const char *side_name) {
    omission_list list = {};
    list.count = (uint64_t)bwi_add_pair_names(&list.names, pairs, filter, side);
    bwi_write_omission_line(out, &list, "column", reason, side_name);
    bwi_text_free(&list.names);
}

static bool has_compared_values(const column_pair *pair, int) {
    return pair->compared_count;
}

static bool has_deviation(const column_pair *pair, int) {
    return pair->max_deviation > 0;
}

void bwi_write_agreement(text_buffer *out, const pair_list *pairs, const char *extent) {
    bwi_text_printf(out, "%s in %s, in: ",
                    bwi_add_pair_names(nullptr, pairs, has_deviation, 0) ? "Within the tolerance"
                                                                         : "No difference",
                    extent);
    bwi_add_pair_names(out, pairs, has_compared_values, 0);
    bwi_text_append_char(out, '\n');
}

static bool is_excluded(const column_pair *pair, int) {
    return pair->is_default && !pair->is_selected &&
           (pair->indices[0] >= 0 || pair->indices[1] >= 0);
}

static bool is_in_neither_side(const column_pair *pair, int) {
    return pair->is_requested && pair->indices[0] < 0 && pair->indices[1] < 0;
}

bool bwi_write_omissions(text_buffer *out, const pair_list *pairs, const text_buffer *other_lines,
                         bool has_difference) {
    text_buffer lines = {};
    for (int side = 0; side < 2; side++) {
        bwi_write_pair_line(&lines, pairs, is_only_in, side, "only in ", pairs->side_names[side]);
        bwi_write_suggestions(&lines, pairs, side);
    }
    bwi_write_pair_line(&lines, pairs, is_excluded, 0, "left out by name", "");
    bwi_write_pair_line(&lines, pairs, is_in_neither_side, 0, "in neither side", "");
    bwi_text_append(&lines, bwi_text_get_string(other_lines));
    bool has_omissions = lines.length;
    if (has_omissions)
        bwi_text_printf(out, "%sNot compared:\n%s", has_difference ? "\n" : "", lines.chars);
    bwi_text_free(&lines);
    return has_omissions;
}

bw_verdict bwi_decide_result(text_buffer *out, const bw_diff_options *options, bool has_difference,
                             bool has_omissions) {
    if (has_difference)
        return BW_DIFFERENT;
    if (!options->strict || !has_omissions)
        return BW_SAME;
    bwi_text_printf(out, "With %s, that is a failure.\n",
                    OPTION_NAME(options->option_prefix, "strict"));
    return BW_DIFFERENT;
}
