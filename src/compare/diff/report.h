/* The parts of a report that traces and answers share: what agreed, what was not compared, and the
 * verdict. */
#ifndef BEEBWORLD_COMPARE_DIFF_REPORT_H
#define BEEBWORLD_COMPARE_DIFF_REPORT_H

#include "compare/diff/pairs.h"

/* Counts items that were not compared, and names the first few. A zeroed list is empty. */
typedef struct omission_list {
    uint64_t count;
    int named_count;
    text_buffer names;
} omission_list;

/* Appends `separator` and returns the text in which to write another name; or returns NULL if
 * `list` has enough names. */
text_buffer *bwi_begin_omission_name(omission_list *list, const char *separator);
/* The same, but also counts one item. */
text_buffer *bwi_add_omission(omission_list *list, const char *separator);
/* Appends a line such as "2 rows only in a.csv: ...", unless `list` is empty. */
void bwi_write_omission_line(text_buffer *out, const omission_list *list, const char *noun,
                             const char *reason, const char *side_name);

/* Appends `count` and `noun`, such as "1 row" or "2 rows". */
void bwi_add_count(text_buffer *out, uint64_t count, const char *noun);

typedef bool pair_filter(const column_pair *pair, int side);

/* Appends the names of the pairs that `filter` accepts for `side`, with a long array as its first
 * and last elements. Returns their count. `out` may be NULL. */
int bwi_add_pair_names(text_buffer *out, const pair_list *pairs, pair_filter *filter, int side);
/* Appends a line that counts and names those pairs, unless there are none. */
void bwi_write_pair_line(text_buffer *out, const pair_list *pairs, pair_filter *filter, int side,
                         const char *reason, const char *side_name);

/* Appends "No difference in `extent`", and the names of the pairs that were compared. */
void bwi_write_agreement(text_buffer *out, const pair_list *pairs, const char *extent);

/* Appends the section that lists the columns that were not compared, and then `other_lines`.
 * Returns false if it would be empty. */
bool bwi_write_omissions(text_buffer *out, const pair_list *pairs, const text_buffer *other_lines,
                         bool has_difference);

/* Returns the verdict, and appends the reason if it is due only to `options->strict`. */
bw_verdict bwi_decide_result(text_buffer *out, const bw_diff_options *options, bool has_difference,
                             bool has_omissions);

#endif
