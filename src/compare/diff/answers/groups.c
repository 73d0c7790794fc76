/* Groups failed cases. Every range and bit of every feature is tried as a split, and the one
 * that is least likely by chance is chosen. */
#include "compare/diff/answers/features.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In units of log likelihood. Among the few thousand splits that are tried, chance seldom
 * reaches MIN_EVIDENCE. The penalties favour a simpler condition over one that is barely better. */
#define MIN_EVIDENCE 12.0
#define BIT_PENALTY 1.0
#define INTERVAL_PENALTY 3.0

enum { NONE_SKIPPED = -1 };

typedef struct case_counts {
    double total, failed;
} case_counts;

/* The cases in which a feature has one value. */
typedef struct value_bin {
    int32_t value;
    case_counts counts;
} value_bin;

typedef struct split_search {
    case_counts counts;
    bool is_first_condition; /* of its group */
    double score;
    condition best_condition;
} split_search;

static case_counts add_counts(case_counts a, case_counts b) {
    return (case_counts){a.total + b.total, a.failed + b.failed};
}

static case_counts subtract_counts(case_counts a, case_counts b) {
    return (case_counts){a.total - b.total, a.failed - b.failed};
}

static double compute_log_likelihood(case_counts counts) {
    double passed = counts.total - counts.failed;
    return counts.failed && passed ? counts.failed * log(counts.failed / counts.total) +
                                         passed * log(passed / counts.total)
                                   : 0;
}

/* A small difference in failure rate would only split one fault in two. But if most cases fail,
 * a subset in which nearly all do is accepted as a first condition. */
static bool is_significant_split(const split_search *search, case_counts member_counts,
                                 case_counts outside) {
    double inside_rate = member_counts.failed / member_counts.total,
           outside_rate = outside.failed / outside.total;
    return inside_rate >= 2 * outside_rate ||
           (search->is_first_condition && 10 * (1 - inside_rate) < 1 - outside_rate);
}

static void evaluate_split(split_search *search, condition term, case_counts member_counts,
                           double penalty) {
    case_counts outside = subtract_counts(search->counts, member_counts);
    if (!member_counts.failed || !outside.total ||
        !is_significant_split(search, member_counts, outside))
        return;
    double score = compute_log_likelihood(member_counts) + compute_log_likelihood(outside) -
                   compute_log_likelihood(search->counts) - penalty;
    if (score > search->score + 1e-6) {
        search->score = score;
        search->best_condition = term;
    }
}

static int compare_bins(const void *a, const void *b) {
    int32_t first = ((const value_bin *)a)->value, second = ((const value_bin *)b)->value;
    return (first > second) - (first < second);
}

static size_t fill_bins(value_bin *bins, const feature_set *features, const feature *source,
                        const bool *failed, const bool *members) {
    size_t bin_count = 0, merged_count = 0;
    value_bin *by_low_byte[256] = {0}; /* most features are bytes, so little is left to sort */
    for (size_t i = 0; i < features->case_count; i++) {
        if (!members[i] || source->values[i] == NO_VALUE)
            continue;
        value_bin **last = &by_low_byte[(uint8_t)source->values[i]];
        if (!*last || (*last)->value != source->values[i])
            *(*last = &bins[bin_count++]) = (value_bin){source->values[i]};
        (*last)->counts = add_counts((*last)->counts, (case_counts){1, failed[i]});
    }
    qsort(bins, bin_count, sizeof *bins, compare_bins);
    for (size_t i = 0; i < bin_count; i++) {
        if (merged_count && bins[merged_count - 1].value == bins[i].value)
            bins[merged_count - 1].counts =
                add_counts(bins[merged_count - 1].counts, bins[i].counts);
        else
            bins[merged_count++] = bins[i];
    }
    return merged_count;
}

static void evaluate_thresholds(split_search *search, const feature *source, const value_bin *bins,
                                size_t bin_count) {
    case_counts below = {0}, above = {0};
    for (size_t i = 0; i < bin_count; i++) {
        const value_bin *top = &bins[bin_count - 1 - i];
        below = add_counts(below, bins[i].counts);
        above = add_counts(above, top->counts);
        evaluate_split(
            search,
            (condition){source, ALL_BITS, bins[0].value, bins[i].value, true, i + 1 == bin_count},
            below, 0);
        evaluate_split(
            search,
            (condition){source, ALL_BITS, top->value, bins[bin_count - 1].value, false, true},
            above, 0);
    }
}

/* Finds the run of bins with the most failures above the overall rate, by Kadane's algorithm. */
static void evaluate_intervals(split_search *search, const feature *source, const value_bin *bins,
                               size_t bin_count) {
    double failure_rate = search->counts.failed / search->counts.total;
    case_counts interval = {0};
    for (size_t first = 0, last = 0; last < bin_count; last++) {
        if (interval.failed <= failure_rate * interval.total) {
            interval = (case_counts){0};
            first = last;
        }
        interval = add_counts(interval, bins[last].counts);
        evaluate_split(search, (condition){source, ALL_BITS, bins[first].value, bins[last].value},
                       interval, INTERVAL_PENALTY);
    }
}

static void evaluate_bits(split_search *search, const feature *source, const value_bin *bins,
                          size_t bin_count) {
    for (int bit = 0; bit < 16; bit++) {
        case_counts halves[2] = {{0}};
        for (size_t i = 0; i < bin_count; i++) {
            case_counts *half = &halves[(uint32_t)bins[i].value >> bit & 1];
            *half = add_counts(*half, bins[i].counts);
        }
        for (int value = 0; value < 2; value++)
            evaluate_split(search, (condition){source, bit, value, value}, halves[value],
                           BIT_PENALTY);
    }
}

static void evaluate_feature(split_search *search, const feature *source, const value_bin *bins,
                             size_t bin_count) {
    if (!source->names) {
        evaluate_thresholds(search, source, bins, bin_count);
        evaluate_bits(search, source, bins, bin_count);
        evaluate_intervals(search, source, bins, bin_count);
    }
    for (size_t i = 0; i < bin_count; i++)
        evaluate_split(search, (condition){source, ALL_BITS, bins[i].value, bins[i].value},
                       bins[i].counts, source->names ? 0 : BIT_PENALTY);
}

static bool is_satisfied(const condition *term, size_t case_index) {
    int32_t value = term->feature->values[case_index];
    if (value == NO_VALUE)
        return false;
    if (term->bit != ALL_BITS)
        value = (int32_t)((uint32_t)value >> term->bit & 1);
    return value >= term->min && value <= term->max;
}

/* Adds `term` to the group. A second range of one feature replaces the first, which it narrows. */
static void merge_condition(case_group *failure_group, condition term) {
    for (condition *existing = failure_group->conditions;
         existing < failure_group->conditions + failure_group->condition_count; existing++) {
        if (existing->feature == term.feature && existing->bit == ALL_BITS &&
            term.bit == ALL_BITS) {
            term.is_open_below &= existing->is_open_below;
            term.is_open_above &= existing->is_open_above;
            *existing = term;
            return;
        }
    }
    failure_group->conditions[failure_group->condition_count++] = term;
}

/* Sets `members` to the `candidates` that satisfy every condition but `skipped_index`. */
static case_counts select_members(const feature_set *features, const case_group *failure_group,
                                  int skipped_index, const bool *failed, const bool *candidates,
                                  bool *members) {
    case_counts member_counts = {0};
    for (size_t i = 0; i < features->case_count; i++) {
        members[i] = candidates[i];
        for (int term_index = 0; term_index < failure_group->condition_count; term_index++)
            members[i] = members[i] && (term_index == skipped_index ||
                                        is_satisfied(&failure_group->conditions[term_index], i));
        member_counts =
            add_counts(member_counts, (case_counts){members[i], members[i] && failed[i]});
    }
    return member_counts;
}

/* An earlier, coarser condition may be redundant once a later one has isolated the cause. */
static void remove_redundant_conditions(const feature_set *features, case_group *failure_group,
                                        const bool *failed, const bool *candidates, bool *members) {
    for (int term_index = failure_group->condition_count - 1; term_index--;) {
        case_counts with_term =
            select_members(features, failure_group, NONE_SKIPPED, failed, candidates, members);
        case_counts without_term =
            select_members(features, failure_group, term_index, failed, candidates, members);
        if (without_term.failed / without_term.total >= with_term.failed / with_term.total)
            memmove(&failure_group->conditions[term_index],
                    &failure_group->conditions[term_index + 1],
                    (size_t)(--failure_group->condition_count - term_index) * sizeof(condition));
    }
}

case_group bwi_find_group(const feature_set *features, const bool *failed, const bool *candidates,
                          bool *members) {
    case_group failure_group = {0};
    value_bin *bins = bwi_calloc_or_exit(features->case_count * sizeof *bins);
    case_counts member_counts =
        select_members(features, &failure_group, NONE_SKIPPED, failed, candidates, members);
    while (failure_group.condition_count < MAX_CONDITIONS &&
           member_counts.failed < member_counts.total) {
        split_search search = {member_counts, !failure_group.condition_count, MIN_EVIDENCE};
        for (const feature *source = features->items; source < features->items + features->count;
             source++)
            evaluate_feature(&search, source, bins,
                             fill_bins(bins, features, source, failed, members));
        if (!search.best_condition.feature)
            break;
        merge_condition(&failure_group, search.best_condition);
        remove_redundant_conditions(features, &failure_group, failed, candidates, members);
        member_counts =
            select_members(features, &failure_group, NONE_SKIPPED, failed, candidates, members);
    }
    free(bins);
    failure_group.case_count = (size_t)member_counts.total;
    failure_group.failed_count = (size_t)member_counts.failed;
    return failure_group;
}
