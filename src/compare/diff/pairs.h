/* Pairs the two sides' columns by name, for traces and answers alike, and counts what is compared.
 */
#ifndef BEEBWORLD_COMPARE_DIFF_PAIRS_H
#define BEEBWORLD_COMPARE_DIFF_PAIRS_H

#include "compare/diff/table/cells.h"
#include "world/columns.h"

enum { NO_COLUMN = -1 };

typedef struct row_key {
    int64_t tick;
    int slot;
} row_key;

typedef struct column_pair {
    const char *name;
    const trace_column *field; /* NULL unless it is a field of a known world */
    int indices[2];            /* its column in each side, or 0 in a scene; or NO_COLUMN */
    bool is_known;             /* the engine has a field or output of this name */
    bool is_default;           /* it is selected unless the `fields` option says otherwise */
    bool is_selected;
    bool is_requested;         /* by the `fields` option */
    bool is_exact;             /* its values are names or flags, so no tolerance applies */
    bool is_optional;          /* it holds no result, so it need not be compared */
    bool has_port_values;      /* the port's column has values, or lacks some that are expected */
    bool has_unmatched_values; /* some of those have nothing to be compared with */
    double tolerance;

    uint64_t compared_count, mismatch_count;
    double max_deviation, total_deviation;
    row_key first_mismatch, max_deviation_row; /* for traces */
    bool differs_in_first_tick;                /* the tick of the first difference */
} column_pair;

/* If there is a `catalogue`, the first pairs are its columns in order until they are sorted. */
typedef struct pair_list {
    column_pair *items;
    int count;
    name_index indices;
    const trace_columns *known_columns; /* may be NULL */
    const char *side_names[2];
    bool is_port[2]; /* each column of that side must be compared or excluded by name */
    const char *option_prefix;
} pair_list;

/* Returns the pair called `name`, appending it if it is new. `pairs->items` must have capacity for
 * it, and `name` must outlive `pairs`. */
column_pair *bwi_find_or_add_pair(pair_list *pairs, const char *name);
/* Records that `side` has `pair` at `column` of `input`. */
void bwi_attach_column(pair_list *pairs, column_pair *pair, int side, const table *input,
                       int column);
/* Appends an unselected pair for `column` of `input`, which the column map excludes. */
void bwi_add_excluded_pair(pair_list *pairs, int side, const table *input, int column);
/* Sets the error for two columns of `input` that name one field. Returns false. */
bool bwi_fail_duplicate_field(const table *input, int first_column, int second_column,
                              bw_error *error);
void bwi_pair_list_free(pair_list *pairs);

/* Applies `options->fields` and `options->tolerance` to `pairs`. */
[[nodiscard]] bool bwi_select_pairs(pair_list *pairs, const bw_diff_options *options,
                                    bw_error *error);

/* Records the deviation between two different `values` of `pair`. Returns true if it is within the
 * pair's tolerance. */
bool bwi_record_deviation(column_pair *pair, const cell values[2]);

/* Returns true if `pair` is selected and both sides have it. */
static inline bool is_shared(const column_pair *pair) {
    return pair->is_selected && pair->indices[0] >= 0 && pair->indices[1] >= 0;
}

/* Returns true if `pair` is selected, only `side` has it, and none of its values was compared. */
static inline bool is_only_in(const column_pair *pair, int side) {
    return pair->is_selected && pair->indices[side] >= 0 && pair->indices[!side] < 0 &&
           !pair->compared_count && !pair->mismatch_count && !pair->is_optional;
}

#endif
