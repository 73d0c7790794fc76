/* Reports a port's incorrect answers, grouped by their likely cause. */
#include "compare/diff/answers/check.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_GROUPS = 6, MAX_COLUMNS_SHOWN = 12 };

static int compare_int64(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Sorts `values`, sets `mode` to the most frequent, and returns its frequency. */
static size_t find_mode(int64_t *values, size_t count, int64_t *mode) {
    qsort(values, count, sizeof *values, compare_int64);
    size_t max_count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && values[end] == values[first])
            end++;
        *mode = end - first > max_count ? values[first] : *mode;
        max_count = end - first > max_count ? end - first : max_count;
    }
    return max_count;
}

/* Relations between actual and expected values, the simplest first. */
typedef enum error_pattern {
    CONSTANT_OFFSET,
    NEGATED,
    CONSTANT_VALUE,
    CONSTANT_DISTANCE,
    FLIPPED_BITS,
    PATTERN_COUNT
} error_pattern;

static int64_t get_pattern_parameter(error_pattern pattern, const mismatch *entry) {
    const int64_t parameters[PATTERN_COUNT] = {
        entry->actual - entry->expected, entry->actual + entry->expected, entry->actual,
        llabs(entry->actual - entry->expected), entry->actual ^ entry->expected};
    return parameters[pattern];
}

static void add_pattern(text_buffer *out, error_pattern pattern, int64_t value) {
    if (pattern == CONSTANT_OFFSET)
        bwi_text_printf(out, "%lld too %s", llabs(value), value < 0 ? "low" : "high");
    else if (pattern == NEGATED)
        bwi_text_printf(out, value ? "%" PRId64 " minus the expected value" : "of the wrong sign",
                        value);
    else if (pattern == CONSTANT_VALUE)
        bwi_text_printf(out, "given as %" PRId64, value);
    else if (pattern == CONSTANT_DISTANCE)
        bwi_text_printf(out, "out by %" PRId64 " either way", value);
    else
        bwi_text_printf(out, "the expected value with the bits &%02X flipped",
                        (unsigned)value & 0xffffU);
}

typedef struct mismatch_list {
    const mismatch **items;
    size_t count, case_count;
} mismatch_list;

/* Lists one pair's mismatches in the cases `members`, or in all cases if that is NULL. */
static mismatch_list list_mismatches(const answer_check *check, int pair_index,
                                     const bool *members) {
    mismatch_list result = {
        bwi_realloc_or_exit(nullptr, (check->mismatch_count + 1) * sizeof(mismatch *))};
    for (size_t i = 0; i < check->case_count; i++) {
        size_t previous_count = result.count,
               next = !members || members[i] ? check->cases[i].first_mismatch : 0;
        for (; next; next = check->mismatches[next - 1].next)
            if (check->mismatches[next - 1].pair_index == pair_index)
                result.items[result.count++] = &check->mismatches[next - 1];
        result.case_count += result.count > previous_count;
    }
    return result;
}

static void add_common_pattern(text_buffer *out, mismatch_list mismatches) {
    int64_t *values = bwi_calloc_or_exit(mismatches.count * sizeof *values), best_value = 0;
    size_t max_count = 0;
    error_pattern best = CONSTANT_OFFSET;
    for (error_pattern pattern = CONSTANT_OFFSET; pattern < PATTERN_COUNT; pattern++) {
        size_t numeric_count = 0;
        for (size_t i = 0; i < mismatches.count; i++)
            if (mismatches.items[i]->is_numeric)
                values[numeric_count++] = get_pattern_parameter(pattern, mismatches.items[i]);
        int64_t value = 0;
        size_t count = find_mode(values, numeric_count, &value);
        if (count > max_count + max_count / 4) {
            max_count = count;
            best = pattern;
            best_value = value;
        }
    }
    free(values);
    if (max_count < 2 || 3 * max_count < mismatches.count)
        return;
    if (max_count == mismatches.count)
        bwi_text_append(out, ", always ");
    else
        bwi_text_printf(out, ", %zu%% of the time ", 100 * max_count / mismatches.count);
    add_pattern(out, best, best_value);
}

/* Appends a line for each of the `limit` pairs that fail in the most cases. */
static void write_failed_columns(const answer_check *check, const bool *members, int limit,
                                 const char *indent, text_buffer *out) {
    size_t *counts = bwi_calloc_or_exit(((size_t)check->pairs.count + 1) * sizeof *counts);
    int failed_column_count = 0;
    for (int i = -1; i < check->pairs.count; i++) {
        mismatch_list mismatches = list_mismatches(check, i, members);
        failed_column_count += (counts[i + 1] = mismatches.case_count) > 0;
        free(mismatches.items);
    }
    for (int shown_count = 0; shown_count < limit && shown_count < failed_column_count;
         shown_count++) {
        int worst = 0;
        for (int i = 1; i <= check->pairs.count; i++)
            worst = counts[i] > counts[worst] ? i : worst;
        mismatch_list mismatches = list_mismatches(check, worst - 1, members);
        bwi_text_printf(out, "%s%.60s is wrong in %zu", indent,
                        worst ? check->pairs.items[worst - 1].name : "the list of slots",
                        mismatches.case_count);
        add_common_pattern(out, mismatches);
        bwi_text_append_char(out, '\n');
        free(mismatches.items);
        counts[worst] = 0;
    }
    if (failed_column_count > limit && !members)
        bwi_text_printf(out, "%sand %d more\n", indent, failed_column_count - limit);
    free(counts);
}

static const test_case *find_smallest_failure(const answer_check *check, const int64_t *sizes,
                                              const bool *members) {
    const test_case *best = nullptr;
    for (size_t i = 0; i < check->case_count; i++)
        if (check->cases[i].first_mismatch && (!members || members[i]) &&
            (!best || sizes[i] < sizes[best - check->cases]))
            best = &check->cases[i];
    return best;
}

static void write_group(const answer_check *check, const case_group *failure_group, int rank,
                        const int64_t *sizes, const bool *members, text_buffer *out) {
    bwi_text_printf(out, "  %d. ", rank);
    if (failure_group->condition_count)
        bwi_text_append(out, rank > 1 ? "Otherwise, when " : "When ");
    else
        bwi_text_append(out,
                        rank > 1 ? "The rest" : "No input or intermediate value separates them");
    bwi_add_conditions(out, failure_group);
    bwi_text_printf(out, ": %zu of %zu are wrong\n", failure_group->failed_count,
                    failure_group->case_count);
    write_failed_columns(check, members, 2, "       ", out);
    bwi_text_append(out, "       the smallest is ");
    bwi_add_case_inputs(out, check, find_smallest_failure(check, sizes, members));
    bwi_text_append_char(out, '\n');
}

static void write_groups(const answer_check *check, const feature_set *features,
                         const int64_t *sizes, text_buffer *out) {
    size_t count = check->case_count, remaining_failures = check->failed_count,
           remaining_count = check->answered_count;
    bool *failed = bwi_calloc_or_exit(3 * count), *remaining = failed + count,
         *members = remaining + count;
    for (size_t i = 0; i < count; i++) {
        failed[i] = check->cases[i].first_mismatch;
        remaining[i] = check->cases[i].is_answered;
    }
    bwi_text_append(out, "\nWhat the wrong cases share:\n");
    for (int rank = 1; remaining_failures; rank++) {
        case_group failure_group = bwi_find_group(
            rank < MAX_GROUPS ? features : &(feature_set){count}, failed, remaining, members);
        write_group(check, &failure_group, rank, sizes, members, out);
        for (size_t i = 0; i < count; i++)
            remaining[i] = remaining[i] && !members[i];
        remaining_failures -= failure_group.failed_count;
        remaining_count -= failure_group.case_count;
    }
    if (remaining_count)
        bwi_text_printf(out, "  The other %zu are all right.\n", remaining_count);
    free(failed);
}

static const char *get_subject_name(const answer_check *check) {
    return check->routine ? check->routine->name : "whole ticks";
}

static void write_failures(answer_check *check, text_buffer *out) {
    feature_set features = {check->case_count};
    int64_t *sizes = bwi_calloc_or_exit(check->case_count * sizeof *sizes);
    bwi_collect_features(check, &features, sizes);
    bwi_text_printf(out, "%s is wrong in %zu of %zu cases", check->pairs.side_names[ACTUAL],
                    check->failed_count, check->answered_count);

    bwi_text_printf(out, " of %s%s:\n", get_subject_name(check),
                    check->options.tolerance ? ", by more than the tolerance" : "");
    write_failed_columns(check, nullptr, MAX_COLUMNS_SHOWN, "  ", out);
    if (check->failed_count < check->answered_count)
        write_groups(check, &features, sizes, out);
    if (!check->options.walked_case) {
        bwi_text_printf(out, "\nThe smallest (%s N shows another) is ",
                        OPTION_NAME(check->options.option_prefix, "walked_case"));
        bwi_explain_case(check, find_smallest_failure(check, sizes, nullptr), out);
    }
    bwi_feature_set_free(&features);
    free(sizes);
}

void bwi_write_answer_results(answer_check *check, text_buffer *out) {
    if (check->failed_count) {
        write_failures(check, out);
    } else {
        text_buffer extent = {};
        bwi_text_printf(&extent, "%zu of %zu cases of %s", check->answered_count, check->case_count,
                        get_subject_name(check));
        bwi_write_agreement(out, &check->pairs, extent.chars);
        bwi_text_free(&extent);
    }
    if (check->options.walked_case) {
        bwi_text_append(out, "\nAs requested, ");
        bwi_explain_case(check, bwi_find_case(check, *check->options.walked_case), out);
    }
    for (const column_pair *pair = check->pairs.items;
         pair < check->pairs.items + check->pairs.count; pair++)
        if (pair->tolerance && pair->max_deviation)
            bwi_text_printf(out, "%.60s differs by at most %g\n", pair->name, pair->max_deviation);
}
