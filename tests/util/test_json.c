#include "testing.h"

#include "util/json/json.h"
#include "util/json/writer.h"
#include "util/parse.h"

#include <stdlib.h>
#include <string.h>

static bw_error error;

static json *parse_source(const char *source) {
    return bwi_json_parse("a.json", 1, source, strlen(source), &error);
}

static void assert_parse_error(const char *source, const char *message) {
    assert_null(parse_source(source));
    assert_contains(error.message, message);
}

TEST(syntax_errors_have_line_and_column) {
    assert_parse_error("{\"a\": 1\n \"b\": 2}", "a.json:2:2: expected ',' or '}'");
    assert_parse_error("{\"a\": [1, 2,]}", "a.json:1:12: no comma may follow the last entry");
    assert_parse_error("{\"a\" 1}", "expected ':'");
    assert_parse_error("{a: 1}", "expected a key in double quotes");
    assert_parse_error("{'a': 1}", "straight double quotes");
    assert_parse_error("{\"a\": &9B80}",
                       "&9B80 is not a JSON value; names and hex numbers need double");
    assert_parse_error("{\"a\": 1} // note", "JSON has no comments");
    assert_parse_error("{\"a\": \"b}", "no closing quote");
    assert_parse_error("[\"\\u12\"]", "a.json:1:2: this string has a bad \\ escape");
    assert_parse_error("[\"\\", "bad \\ escape");
    assert_parse_error("```json\n{}\n```", "Markdown's fence");
    assert_parse_error("[,1]", "expected a value, not ','");
    assert_parse_error("\xff\xfe{", "a.json:1:1: not text in UTF-8 or UTF-16");
    assert_parse_error("{\"a\": [1}", "expected ',' or ']'");
    assert_parse_error("{\"a\": 1", "the text ends early");
    assert_parse_error("{} {}", "expected nothing more");
    assert_parse_error("", "the text ends early");
}

static void assert_repetition_error(const char *unit, int count, const char *message) {
    text_buffer source = {0};
    bwi_text_append(&source, "[");
    for (int i = 0; i < count; i++)
        bwi_text_append(&source, unit);
    assert_parse_error(bwi_text_get_string(&source), message);
    bwi_text_free(&source);
}

TEST(enforces_size_and_depth_limits) {
    assert_repetition_error("[", 1000000, "nested more than the limit of 32");
    assert_repetition_error("0,", JSON_MAX_VALUES + 100, "limit of 10 million");
    char *oversized = bwi_calloc_or_exit(JSON_MAX_BYTES + 1);
    assert_null(bwi_json_parse("a.json", 1, oversized, JSON_MAX_BYTES + 1, &error));
    assert_string_equal(error.message, "a.json:1: longer than the limit of 256 MB");
    assert_int_equal(error.code, BW_ERROR_LIMIT_EXCEEDED);
    free(oversized);
}

TEST(accepts_bom_crlf_and_any_letter_case) {
    json *root =
        parse_source("\xef\xbb\xbf{\r\n\"Last-Touched\": 64.0,\r\n\"n\\u0041me\": \"a\\\"b\"}\r\n");
    assert_int_equal(bwi_json_read_int(bwi_json_get_member(root, "last_touched"), 0, 127, 0), 64);
    assert_string_equal(bwi_json_read_string(bwi_json_get_member(root, "name"), nullptr), "a\"b");
    assert_true(bwi_json_check_keys(root));
    bwi_json_free(root);
}

TEST(reads_utf16_in_either_byte_order) {
    static const char wide[][9] = {"\xff\xfe\"\0\xe9\0\"\0", "\xfe\xff\0\"\0\xe9\0\""};
    for (int i = 0; i < 2; i++) {
        json *root = bwi_json_parse("a.json", 1, wide[i], 8, &error);
        assert_string_equal(bwi_json_read_string(root, ""), "\xc3\xa9");
        bwi_json_free(root);
    }
}

TEST(parses_decimal_exponent_and_hex_numbers) {
    static const char *const spellings[] = {"39808",  "39808.00", "3.9808e4", "&9B80",
                                            "0x9b80", "$9B80",    "+39808",   " 398080E-1 "};
    int64_t number;
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        assert_true(bwi_parse_number(spellings[i], &number));
        assert_int_equal(number, 39808);
    }
    assert_true(bwi_parse_number("-&40", &number) && number == -64);
    assert_true(bwi_parse_number("1e999", &number) && number > INT32_MAX);
    static const char *const invalid_spellings[] = {"",  "64.5", "64.00000000000000000001",
                                                    "&", "12ab", "1e"};
    for (size_t i = 0; i < sizeof invalid_spellings / sizeof invalid_spellings[0]; i++)
        assert_false(bwi_parse_number(invalid_spellings[i], &number));
}

static void assert_read_error(const char *source, const char *message) {
    json *root = parse_source(source);
    JSON_EACH(object, bwi_json_require_array(bwi_json_get_required(root, "objects"), 0, 2)) {
        bwi_json_read_int(bwi_json_get_member(object, "energy"), 0, 255, 0);
    }
    assert_false(bwi_json_check_keys(root));
    assert_false(bwi_json_check_error(root, &error));
    assert_contains(error.message, message);
    bwi_json_free(root);
}

TEST(value_errors_have_key_path_and_range) {
    assert_read_error("{\"objects\": [{},\n{\"energy\": 256}]}",
                      "a.json:2:2: objects[1].energy: 256 is outside the range 0 to 255");
    assert_read_error("{\"objects\": [{\"energy\": true}]}", "an integer from 0 to 255, not true");
    assert_read_error("{\"objects\": [{\"enrgy\": 1}]}", "did you mean \"energy\"?");
    assert_read_error("{\"objcts\": []}", "did you mean \"objects\"?");
    assert_read_error("{\"objects\": [{\"energy\": 1, \"ENERGY\": 2}]}", "given twice");
    assert_read_error("{\"objects\": [{}, {}, {}]}", "has 3 entries, but needs 0 to 2");
    assert_read_error("[]", "expected an object");
}

TEST(writer_escapes_arbitrary_bytes) {
    text_buffer out = {0};
    bwi_json_put_string(&out, nullptr, "\"\\\n\xff\xc3\xa9");
    assert_string_equal(bwi_text_get_string(&out), "\"\\\"\\\\\\u000a\\ufffd\xc3\xa9\"");
    bwi_text_free(&out);
}

TEST(indented_output_round_trips) {
    const char *line = "{\"a\":[],\"f\":[1,{\"g\":2}],\"b\":\"x,:]\",\"c\":[{\"d\":[1,2],\"e\":\"a "
                       "long enough string to be "
                       "split, with a \\\" in it and more words\"},null,true]}";
    text_buffer lines = {0}, reloaded = {0};
    json *root = parse_source(line);
    bwi_json_enable_indentation(&lines);
    bwi_json_put_copy(&lines, nullptr, root);
    bwi_json_free(root);
    assert_contains(bwi_text_get_string(&lines), "{\n  \"a\": [],\n  \"f\": [1, {\"g\": 2}],\n");
    assert_contains(bwi_text_get_string(&lines), "  \"c\": [\n    {\"d\": [1, 2], ");
    assert_contains(bwi_text_get_string(&lines), "    null,\n    true\n  ]\n}\n");
    root = parse_source(bwi_text_get_string(&lines));
    bwi_json_put_copy(&reloaded, nullptr, root);
    assert_string_equal(bwi_text_get_string(&reloaded), line);
    bwi_json_free(root);
    bwi_text_free(&lines);
    bwi_text_free(&reloaded);
}

TEST(decodes_an_escape_at_any_offset_of_a_long_string) {
    for (int offset = 0; offset < 600; offset++) {
        text_buffer source = {}, expected = {}, written = {};
        bwi_text_printf(&source, "\"%*s\\n%300s\"", offset, "", "");
        bwi_text_printf(&expected, "%*s\n%300s", offset, "", "");
        json *root = bwi_json_parse("a", 1, source.chars, source.length, &(bw_error){});
        assert_string_equal(root->string, expected.chars);
        bwi_json_put_string(&written, nullptr, root->string);
        assert_memory_equal(written.chars + 1 + offset, "\\u000a", strlen("\\u000a"));
        assert_null(bwi_json_parse("a", 1, source.chars, source.length - 1, &(bw_error){}));
        bwi_json_free(root);
        bwi_text_free(&source);
        bwi_text_free(&expected);
        bwi_text_free(&written);
    }
}
