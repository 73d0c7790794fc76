/* The state of one check of a port's answers to test vectors. */
#ifndef BEEBWORLD_COMPARE_DIFF_ANSWERS_CHECK_H
#define BEEBWORLD_COMPARE_DIFF_ANSWERS_CHECK_H

#include "compare/diff/answers/case_table.h"
#include "compare/diff/answers/features.h"
#include "compare/diff/report.h"
#include "compare/diff/request.h"
#include "compare/trace/replay.h"

/* The sides of answer_check.pairs: the port's answers, and the engine's. */
enum { ACTUAL, EXPECTED };

enum { MAX_MISMATCHES_SHOWN = 12 }; /* for each case; the others have no description */

typedef struct test_case {
    int64_t number;
    long line;                          /* in the file of cases */
    int32_t inputs[VECTOR_MAX_COLUMNS]; /* for a routine */
    size_t row;                         /* with its scene, for whole ticks */
    bool is_answered;
    int mismatch_count;
    size_t first_mismatch, last_mismatch; /* each 1 + an index; 0 if the answer is correct */
} test_case;

/* One incorrect value. */
typedef struct mismatch {
    size_t next;        /* 1 + the index of the same case's next mismatch; or 0 */
    size_t text_offset; /* of its description in `mismatch_text` */
    int pair_index, slot;
    bool is_numeric;
    int64_t actual, expected;
} mismatch;

/* Links one column of each table. In an outcome, links that differ only in their indices, such as
 * objects_0.x and objects_1.x, share a column_pair. */
typedef struct column_link {
    int expected_column, actual_column; /* or NO_COLUMN */
    int pair_index;
    text_buffer pair_name;
    bool is_input, has_descriptor;
    field descriptor;
} column_link;

/* The engine's answers, in the format of the port's. */
typedef struct expected_answers {
    text_buffer format; /* equal for two checks of the same cases if they expect the same text */
    text_store text;
    case_table table;
} expected_answers;

typedef struct answer_check {
    bw_diff_options options;
    const struct game_set *games;
    const vector_source *routine; /* NULL for whole ticks */
    const world_ops *world;       /* of the named source, or else of the first case */
    const char *cases_name;       /* of the file that has the cases */
    case_table *case_source;      /* that file */
    test_case *cases;
    size_t case_count;
    test_case **cases_by_row; /* indexed by the result of bwi_case_table_find_case */
    expected_answers *engine_answers;
    case_table *expected, *answers; /* the former is in `engine_answers` */

    trace_columns known_columns; /* for whole ticks */
    name_index known_column_index;
    column_link *links;
    int link_count;
    pair_list pairs;

    mismatch *mismatches;
    size_t mismatch_count;
    text_buffer mismatch_text;
    size_t answered_count, failed_count;
    omission_list missing_rows, extra_rows, blank_cells, ambiguous_cells;
    bw_error ambiguity_error; /* for the first of `ambiguous_cells` */
} answer_check;

/* cases.c */

/* Returns the routine all of whose columns `cases` has, or NULL. */
const vector_source *bwi_identify_routine(case_table *cases);
/* Reads each case's inputs or scene from `cases`. */
[[nodiscard]] bool bwi_read_cases(answer_check *check, case_table *cases, bw_error *error);
/* Returns NULL if there is no such case. */
test_case *bwi_find_case(answer_check *check, int64_t case_number);
/* Opens the scene of `current_case`. */
[[nodiscard]] bool bwi_open_case(const answer_check *check, const test_case *current_case,
                                 replay *case_replay, bw_error *error);
/* Runs every case on the engine, and opens the results as `check->expected`. If
 * `check->engine_answers` holds those of the same cases in the same format, they are reused. */
[[nodiscard]] bool bwi_compute_expected(answer_check *check, bw_error *error);

/* `answers` may be NULL. */
void bwi_expected_answers_free(expected_answers *answers);

/* links.c */

/* Fills in `check->links` and `check->pairs`. */
[[nodiscard]] bool bwi_pair_answer_columns(answer_check *check, bw_error *error);
/* Returns the name of `column` without the key that wraps an outcome, such as "expect.". */
const char *bwi_get_unwrapped_name(const case_table *cases, int column);

/* values.c */

/* Compares every row, and records the mismatches and omissions. */
[[nodiscard]] bool bwi_compare_answers(answer_check *check, bw_error *error);

/* failures.c */

/* Appends the agreement, or else the failures grouped by their likely cause. */
void bwi_write_answer_results(answer_check *check, text_buffer *out);

/* case_runner.c */

/* Adds every case's features to `features`, and its size to its zeroed entry in `sizes`. */
void bwi_collect_features(const answer_check *check, feature_set *features, int64_t *sizes);
/* Appends the number of `current_case`, and its inputs or the location of its scene. */
void bwi_add_case_inputs(text_buffer *out, const answer_check *check,
                         const test_case *current_case);
/* Appends the mismatches of `current_case`, and the engine's intermediate values or stages. */
void bwi_explain_case(answer_check *check, const test_case *current_case, text_buffer *out);

#endif
