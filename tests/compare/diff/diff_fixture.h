/* Helpers for tests that record traces and compare texts. */
#ifndef BEEBWORLD_COMPARE_DIFF_DIFF_FIXTURE_H
#define BEEBWORLD_COMPARE_DIFF_DIFF_FIXTURE_H

#include "beebworld/kit.h"
#include "compare/trace/trace.h"

/* Calls bw_diff with the option prefix "--". */
bw_verdict diff_sides(bw_side a, bw_side b, bw_diff_options options);
/* Compares two texts, called a and b. */
bw_verdict diff_texts(const char *a, const char *b, bw_diff_options options);
/* Returns the last comparison's report, followed by its error message. */
const char *get_diff_output(void);

typedef struct diff_example {
    const char *a, *b;
    bw_verdict expected;
    const char *expected_text; /* a substring of the output */
    bw_diff_options options;
} diff_example;

/* Asserts each example's result, and that swapping its sides keeps the verdict. */
void check_examples(const diff_example *examples, size_t count);
#define CHECK_EXAMPLES(examples) check_examples(examples, sizeof(examples) / sizeof((examples)[0]))

/* Returns the trace of the scene `source`, which the caller frees. `fields` may be NULL. */
text_buffer record_trace(const char *source, bw_trace_style style, const char *fields);

#endif
