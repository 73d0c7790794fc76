/* One call of bw_diff with its inputs read, and the two comparisons that it can need. */
#ifndef BEEBWORLD_COMPARE_DIFF_REQUEST_H
#define BEEBWORLD_COMPARE_DIFF_REQUEST_H

#include "compare/diff/table/table.h"
#include "compare/game_check.h"
#include "compare/option_name.h"

struct vector_source;

typedef struct diff_input {
    text_buffer name; /* safe to print */
    text_store contents;
    bool is_scene;                      /* `contents` is a scene's JSON, not a table */
    const struct game_set *games;       /* the request's, or those in the scene's own file */
    bw_world *world;                    /* keeps the latter alive; may be NULL */
    const struct vector_source *source; /* if the input is only a routine's name */
} diff_input;

typedef struct diff_request {
    bw_diff_options options;
    const struct game_set *games;
    diff_input inputs[2];
    column_map column_map;
    text_buffer report;
} diff_request;

/* Describes input `side` as a table. The column map applies only if `is_port`. */
static inline table_source get_table_source(diff_request *request, int side, bool is_port) {
    diff_input *input = &request->inputs[side];
    return (table_source){bwi_text_get_string(&input->name), &input->contents,
                          is_port ? &request->column_map : nullptr, request->options.option_prefix};
}

/* Compares two inputs that are each a trace or a scene. */
[[nodiscard]] bw_verdict bwi_compare_traces(diff_request *request, bw_error *error);

/* Returns true if one input is test vectors or a routine, and neither is the trace of one run. */
bool bwi_has_vectors(diff_request *request);
/* Compares a port's answers with the vectors or routine, which may be either input. */
[[nodiscard]] bw_verdict bwi_compare_with_vectors(diff_request *request, bw_error *error);

#endif
