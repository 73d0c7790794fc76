#include "compare/diff/traces/spans.h"

#include <string.h>

/* A longer span is quicker while the states agree, and slower once they differ. */
enum { MAX_SPAN_SIZE = 256 };

static pair_span create_span(const trace_diff *diff, column_pair *pair) {
    if (is_type_column(diff, pair))
        return (pair_span){pair, pair + 1};
    const field_location *ref = &pair->field->ref;
    size_t offset = bwi_get_column_offset(pair->field, 0) + ref->descriptor->offset +
                    (size_t)ref->descriptor->size * ref->element;
    return (pair_span){pair, pair + 1, offset, offset + ref->descriptor->size};
}

/* Extends `span` to include `next`, which follows it. Returns false if that is not possible. */
static bool merge_spans(pair_span *span, pair_span next) {
    size_t start = span->start_offset < next.start_offset ? span->start_offset : next.start_offset;
    size_t end = span->end_offset > next.end_offset ? span->end_offset : next.end_offset;
    if (!span->end_offset || !next.end_offset || end - start > MAX_SPAN_SIZE ||
        span->first->field->ref.group != next.first->field->ref.group)
        return false;
    *span = (pair_span){span->first, next.end, start, end};
    return true;
}

void bwi_build_spans(trace_diff *diff) {
    diff->spans = bwi_calloc_or_exit(((size_t)diff->shared_count + 1) * sizeof *diff->spans);
    if (!are_both_scenes(diff)) {
        diff->spans[diff->span_count++] =
            (pair_span){diff->pairs.items, diff->pairs.items + diff->shared_count};
        return;
    }
    for (int i = 0; i < diff->shared_count; i++) {
        pair_span next = create_span(diff, &diff->pairs.items[i]);
        if (!i || !merge_spans(&diff->spans[diff->span_count - 1], next))
            diff->spans[diff->span_count++] = next;
    }
}

bool bwi_match_span(const trace_diff *diff, pair_span *span, const int slots[2]) {
    if (!span->end_offset || diff->attribution)
        return false;
    const field_group *group = span->first->field->ref.group;
    if (group->per_slot && (slots[0] != slots[1] || slots[0] == NO_SLOT_ROW))
        return false;
    size_t offset = span->start_offset + (group->per_slot ? (size_t)slots[0] * group->stride : 0);
    bool is_equal = memcmp((const uint8_t *)diff->sides[0].replay.world.state + offset,
                           (const uint8_t *)diff->sides[1].replay.world.state + offset,
                           span->end_offset - span->start_offset) == 0;
    span->equal_count += is_equal;
    return is_equal;
}

void bwi_flush_span_counts(trace_diff *diff) {
    for (pair_span *span = diff->spans; span < diff->spans + diff->span_count; span++) {
        for (column_pair *pair = span->first; pair < span->end; pair++)
            pair->compared_count += span->equal_count;
        span->equal_count = 0;
    }
}
