#include "compare/diff/diff_fixture.h"

#include "scenes.h"
#include "testing.h"

#include <string.h>

static text_buffer last_output;

bw_verdict diff_sides(bw_side a, bw_side b, bw_diff_options options) {
    char *report;
    bw_error error = {0};
    options.option_prefix = "--";
    bw_verdict comparison_result = bw_diff(a, b, &options, nullptr, &report, &error);
    bwi_text_clear(&last_output);
    bwi_text_printf(&last_output, "%s%s", report, error.message);
    bw_free(report);
    return comparison_result;
}

void check_examples(const diff_example *examples, size_t count) {
    for (const diff_example *example = examples; example < examples + count; example++) {
        bw_verdict actual = diff_texts(example->a, example->b, example->options);
        if (actual != example->expected || !strstr(get_diff_output(), example->expected_text))
            fail_msg("%s\nexpected verdict %d and \"%s\", but got %d and:\n%s", example->a,
                     example->expected, example->expected_text, actual, get_diff_output());
        if (diff_texts(example->b, example->a, example->options) != example->expected)
            fail_msg("%s\nthe verdict changes when the sides are swapped:\n%s", example->a,
                     get_diff_output());
    }
}

bw_verdict diff_texts(const char *a, const char *b, bw_diff_options options) {
    return diff_sides((bw_side){"a", a, strlen(a)}, (bw_side){"b", b, strlen(b)}, options);
}

const char *get_diff_output(void) {
    return bwi_text_get_string(&last_output);
}

static bool trace_tick(void *trace) {
    bw_trace_tick(trace);
    return true;
}

text_buffer record_trace(const char *source, bw_trace_style style, const char *fields) {
    bw_error error;
    bw_world *world = bw_world_read("test.json", source, strlen(source), nullptr, &error);
    bw_trace *trace = world ? bw_trace_new(world, style, fields, &error) : nullptr;
    if (!trace ||
        !bw_world_run(world, BW_ALL_STEPS, &(bw_watcher){trace_tick, nullptr, trace}, &error))
        fail_msg("%s", error.message);
    bw_trace_end(trace);
    text_buffer lines = {0};
    bwi_text_append(&lines, bw_trace_take(trace));
    bw_trace_free(trace);
    bw_world_free(world);
    return lines;
}
