/* A long file is streamed, and gives the same report as the same bytes do in memory. */
#include "compare/diff/diff_fixture.h"
#include "compare/diff/table/table.h"
#include "testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char long_scene[] =
    "{\"world\":\"exile\",\"behaviour\":false,\"steps\":[{\"tick\":25000}],"
    "\"objects\":[{\"type\":\"boulder\",\"x\":45120,\"y\":20736}]}";

typedef struct temporary_file {
    char path[32];
} temporary_file;

static temporary_file write_temporary_file(const text_buffer *contents) {
    temporary_file file = {"streamed-XXXXXX"};
    int descriptor = mkstemp(file.path);
    assert_int_equal(write(descriptor, contents->chars, contents->length), contents->length);
    assert_int_equal(close(descriptor), 0);
    return file;
}

static void check_streamed(const text_buffer *contents, bw_side other, bw_verdict expected,
                           const char *expected_text) {
    assert_true(contents->length > TEXT_STORE_MAX_MEMORY);
    temporary_file file = write_temporary_file(contents);
    bw_side in_memory = {file.path, contents->chars, contents->length};
    assert_int_equal(diff_sides(in_memory, other, (bw_diff_options){}), expected);
    char *expected_output = bwi_strdup_or_exit(get_diff_output());
    bw_verdict verdict = diff_sides((bw_side){file.path}, other, (bw_diff_options){});
    assert_int_equal(remove(file.path), 0);
    assert_int_equal(verdict, expected);
    assert_string_equal(get_diff_output(), expected_output);
    assert_contains(expected_output, expected_text);
    free(expected_output);
}

static bw_side text_to_side(const char *text) {
    return (bw_side){"reference", text, strlen(text)};
}

TEST(long_traces_are_checked_to_their_last_row) {
    for (bw_trace_style style = BW_TRACE_CSV; style <= BW_TRACE_JSONL; style++) {
        text_buffer trace = record_trace(long_scene, style, nullptr);
        check_streamed(&trace, text_to_side(long_scene), BW_SAME, "25001 rows");
        char *last_row = strstr(trace.chars, style == BW_TRACE_CSV ? "\n25000," : ":25000,\"slot");
        char *type = strstr(last_row, "boulder");
        *type = 'B';
        check_streamed(&trace, text_to_side(long_scene), BW_SAME, "25001 rows");
        *strpbrk(type, "123456789") = '0';
        check_streamed(&trace, text_to_side(long_scene), BW_DIFFERENT, "tick 25000");
        *type = '\0';
        check_streamed(&trace, text_to_side(long_scene), BW_CANNOT_COMPARE, "a zero byte");
        bwi_text_free(&trace);
    }
}

TEST(line_endings_and_byte_order_marks_are_streamed) {
    text_buffer trace = record_trace(long_scene, BW_TRACE_CSV, nullptr);
    for (const char *const *ending = (const char *const[]){"\r\n", "\r", nullptr}; *ending;
         ending++) {
        text_buffer saved = {};
        bwi_text_append(&saved, "\xef\xbb\xbf");
        for (const char *c = trace.chars; *c; c++)
            bwi_text_append(&saved, *c == '\n' ? *ending : (char[]){*c, 0});
        saved.length -= strlen(*ending);
        check_streamed(&saved, text_to_side(long_scene), BW_SAME, "25001 rows");
        bwi_text_printf(&saved, "%s7,1", *ending);
        check_streamed(&saved, text_to_side(long_scene), BW_CANNOT_COMPARE, ":25003");
        bwi_text_free(&saved);
    }
    bwi_text_free(&trace);
}

TEST(long_answers_are_read_in_any_order) {
    bw_vectors *cases =
        bw_vectors_open("exile-creatures", &(bw_vectors_options){.seed = 5}, nullptr, nullptr);
    text_buffer vectors = {}, reversed = {};
    for (int i = 0; i < 36; i++) {
        const char *line = bw_vectors_next(cases, nullptr);
        text_buffer later_lines = reversed;
        reversed = (text_buffer){};
        bwi_text_append(&vectors, line);
        bwi_text_printf(&reversed, "%s%s", line, bwi_text_get_string(&later_lines));
        bwi_text_free(&later_lines);
    }
    check_streamed(&reversed, text_to_side(vectors.chars), BW_SAME, "36 of 36 cases");
    char *frame = strstr(strstr(reversed.chars, "\"expect\""), "\"frame\":") + strlen("\"frame\":");
    *frame = *frame == '1' ? '2' : '1';
    check_streamed(&reversed, text_to_side(vectors.chars), BW_DIFFERENT, "case 35");
    bwi_text_free(&vectors);
    bwi_text_free(&reversed);
    bw_vectors_free(cases);
}

TEST(truncation_during_a_read_is_an_error) {
    text_buffer trace = record_trace(long_scene, BW_TRACE_CSV, nullptr), first_bytes = {};
    temporary_file file = write_temporary_file(&trace);
    text_store store = {};
    table input;
    bw_error error;
    assert_true(bwi_text_store_open(&store, file.path, SIZE_MAX, &first_bytes, &error));
    assert_int_equal(store.memory.length, 0);
    assert_int_equal(truncate(file.path, 50000), 0);
    assert_true(bwi_table_open(&input, (table_source){file.path, &store}, "tick", &error));
    bwi_table_scan(&input, nullptr, nullptr);
    assert_false(bwi_text_store_check_error(&store, file.path, &error));
    assert_contains(error.message, "truncated");
    bwi_table_close(&input);
    bwi_text_store_free(&store);
    assert_false(bwi_text_store_open(&store, file.path, 1000, &trace, &error));
    assert_int_equal(error.code, BW_ERROR_LIMIT_EXCEEDED);
    bwi_text_store_free(&store);
    assert_int_equal(remove(file.path), 0);
    bwi_text_free(&first_bytes);
    bwi_text_free(&trace);
}

#define GAME(keys, step)                                                                           \
    "{\"world\":\"exile\",\"map\":\"starter\",\"start\":\"level\"," keys "\"steps\":[" step "]}"
#define WALK "{\"tick\":40,\"keys\":[\"right\"]}"
#define HEADLESS "\"headless\":true,"

TEST(headless_scenes_are_compared_in_every_field) {
    static const diff_example examples[] = {
        {GAME(HEADLESS, WALK), GAME(HEADLESS, WALK), BW_SAME, "foreground_4095", {.strict = true}},
        {GAME("", WALK), GAME(HEADLESS, WALK), BW_SAME, "the screen's colours in a"},
        {GAME("", WALK), GAME(HEADLESS, WALK), BW_DIFFERENT, "that is a failure", {.strict = true}},
        {GAME("", WALK), GAME(HEADLESS, "{\"tick\":40}"), BW_DIFFERENT, "First difference"},
    };
    CHECK_EXAMPLES(examples);
    text_buffer trace = record_trace(GAME(HEADLESS, WALK), BW_TRACE_CSV, "player,foreground_9");
    assert_int_equal(diff_texts(trace.chars, GAME(HEADLESS, WALK), (bw_diff_options){}), BW_SAME);
    assert_int_equal(diff_texts(trace.chars, GAME("", WALK), (bw_diff_options){}),
                     BW_CANNOT_COMPARE);
    bwi_text_free(&trace);
}
