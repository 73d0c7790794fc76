/* bwi_read_line, with each terminator at each offset from the end of its block. */
#include "testing.h"
#include "util/input.h"

#include <string.h>

static line_reader open_bytes(const text_buffer *bytes) {
    FILE *file = tmpfile();
    assert_non_null(file);
    assert_int_equal(fwrite(bytes->chars, 1, bytes->length, file), bytes->length);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    return (line_reader){file};
}

static void assert_next_line(line_reader *reader, size_t limit, const char *expected, size_t size) {
    text_buffer line = {};
    assert_true(bwi_read_line(reader, limit, &line));
    assert_int_equal(line.length, size);
    assert_memory_equal(bwi_text_get_string(&line), expected, size);
    bwi_text_free(&line);
}

static void assert_at_end(line_reader *reader) {
    assert_false(bwi_read_line(reader, 1, &(text_buffer){}));
    bwi_input_close(reader->file);
}

enum { BLOCK_SIZE = sizeof((line_reader *)nullptr)->block, LIMIT = 2 * BLOCK_SIZE };

TEST(splits_lines_at_any_terminator_and_keeps_zero_bytes) {
    for (const char *const *end = (const char *const[]){"\n", "\r", "\r\n", nullptr}; *end; end++) {
        for (size_t length = BLOCK_SIZE - 10; length < BLOCK_SIZE + 3; length++) {
            text_buffer bytes = {};
            memset(bwi_text_extend(&bytes, length), 'a', length);
            bytes.chars[5] = bytes.chars[length - 1] = '\0';
            bwi_text_printf(&bytes, "%s%sb%s", *end, *end, length % 2 ? *end : "");
            line_reader reader = open_bytes(&bytes);
            assert_next_line(&reader, LIMIT, bytes.chars, length);
            assert_next_line(&reader, LIMIT, "", 0);
            assert_next_line(&reader, LIMIT, "b", 1);
            assert_at_end(&reader);
            bwi_text_free(&bytes);
        }
    }
}

TEST(truncates_long_line_and_drops_byte_order_mark) {
    text_buffer bytes = {};
    bwi_text_printf(&bytes, "%*s\n\xef\xbb\xbf{}", (int)LIMIT, "");
    line_reader reader = open_bytes(&bytes);
    assert_next_line(&reader, 5, "      ", 6);
    assert_next_line(&reader, 5, "{}", 2);
    assert_at_end(&reader);
    bwi_text_free(&bytes);
}
