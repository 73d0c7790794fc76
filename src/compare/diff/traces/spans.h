/* Compares two scenes' columns in bulk. Where a range of the two states has the same bytes, every
 * column in it is equal. */
#ifndef BEEBWORLD_COMPARE_DIFF_TRACES_SPANS_H
#define BEEBWORLD_COMPARE_DIFF_TRACES_SPANS_H

#include "compare/diff/traces/comparison.h"

/* Consecutive shared pairs of one group, and the bytes of the state that hold them. */
typedef struct pair_span {
    column_pair *first, *end;
    size_t start_offset, end_offset; /* in slot 0; equal if the pairs are not stored fields */
    uint64_t equal_count;            /* of rows, not yet added to each pair's `compared_count` */
} pair_span;

/* Divides the shared pairs of `diff` into `diff->spans`. */
void bwi_build_spans(trace_diff *diff);
/* Returns true, and counts the row as compared, if both scenes have the same bytes in `span` for
 * the rows `slots`. */
bool bwi_match_span(const trace_diff *diff, pair_span *span, const int slots[2]);
/* Adds each span's `equal_count` to its pairs. */
void bwi_flush_span_counts(trace_diff *diff);

#endif
