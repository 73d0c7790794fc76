#include "util/json/writer.h"

#include "util/json/json.h"
#include "util/parse.h"

#include <stdlib.h>
#include <string.h>

/* Returns the length of the well-formed UTF-8 character at `c`, or 0. */
static int get_utf8_char_length(const unsigned char *c) {
    int length = *c < 0x80 ? 1 : *c < 0xc2 ? 0 : *c < 0xe0 ? 2 : *c < 0xf0 ? 3 : *c < 0xf5 ? 4 : 0;
    int low = *c == 0xe0 ? 0xa0 : *c == 0xf0 ? 0x90 : 0x80;
    int high = *c == 0xed ? 0x9f : *c == 0xf4 ? 0x8f : 0xbf;
    for (int i = 1; i < length; i++, low = 0x80, high = 0xbf)
        if (c[i] < low || c[i] > high)
            return 0;
    return length;
}

/* The fast path for a key or a name. Returns false if `string` is long or needs an escape. */
static inline bool append_short_string(text_buffer *out, const char *string) {
    enum { MAX_LENGTH = 32 };
    char *end = bwi_text_reserve(out, MAX_LENGTH + 2);
    size_t length = 0;
    for (char c; length < MAX_LENGTH && (signed char)(c = string[length]) > '"' && c != '\\';)
        end[++length] = c;
    if (string[length])
        return false;
    end[0] = end[length + 1] = '"';
    end[length + 2] = '\0';
    out->length += length + 2;
    return true;
}

static void append_escaped_string(text_buffer *out, const char *string) {
    bwi_text_append_char(out, '"');
    const unsigned char *c = (const unsigned char *)string, *span_start = c;
    const unsigned char *end = c + strlen(string);
    while ((c += bwi_count_plain_chars((const char *)c, (size_t)(end - c), '"', '\\')) < end) {
        int length = get_utf8_char_length(c);
        if (length && *c >= ' ' && *c != '"' && *c != '\\') {
            c += length;
            continue;
        }
        bwi_text_append_bytes(out, span_start, (size_t)(c - span_start));
        if (*c == '"' || *c == '\\')
            bwi_text_printf(out, "\\%c", *c);
        else
            bwi_text_printf(out, "\\u%04x", length ? *c : 0xfffdU);
        span_start = ++c;
    }
    bwi_text_append_bytes(out, span_start, (size_t)(c - span_start));
    bwi_text_append_char(out, '"');
}

static inline void append_quoted_string(text_buffer *out, const char *string) {
    if (!append_short_string(out, string))
        append_escaped_string(out, string);
}

void bwi_json_append_quoted(json_writer *out, const char *string) {
    append_quoted_string(out, string);
}

/* The state of indented output. The root's members are at depth 1. */
struct json_layout {
    int depth;
    size_t member_start; /* of the root's latest member */
    size_t padding;      /* the number of spaces and line breaks added to that member */
};

enum { MAX_SPLIT_DEPTH = 2, MAX_INLINE_LENGTH = 72 };

void bwi_json_enable_indentation(json_writer *out) {
    out->layout = bwi_calloc_or_exit(sizeof *out->layout);
}

static void append_whitespace(json_writer *out, bool new_line) {
    size_t start_length = out->length;
    bwi_text_printf(out, "%s%*s", new_line ? "\n" : "", new_line ? 2 * out->layout->depth : 1, "");
    out->layout->padding += out->length - start_length;
}

/* Writes the separator and `key` that precede a value. Returns false if `out` is NULL. */
static bool begin_value(json_writer *out, const char *key) {
    if (!out)
        return false;
    struct json_layout *layout = out->layout;
    char last_char = out->length ? out->chars[out->length - 1] : '\n';
    bool is_first = last_char == '{' || last_char == '[' || last_char == '\n';
    if (!is_first)
        bwi_text_append_char(out, ',');
    if (layout && layout->depth && (layout->depth <= MAX_SPLIT_DEPTH || !is_first))
        append_whitespace(out, layout->depth <= MAX_SPLIT_DEPTH);
    if (layout && layout->depth == 1)
        *layout = (struct json_layout){.depth = 1, .member_start = out->length};
    if (key) {
        append_quoted_string(out, key);
        bwi_text_append_char(out, ':');
        if (layout)
            append_whitespace(out, false);
    }
    return true;
}

void bwi_json_put_raw(json_writer *out, const char *key, const char *value) {
    if (begin_value(out, key))
        bwi_text_append(out, value);
}

static void begin_container(json_writer *out, const char *key, char opening_char) {
    if (!begin_value(out, key))
        return;
    bwi_text_append_char(out, opening_char);
    if (out->layout)
        out->layout->depth++;
}

/* Removes the line breaks from the root's latest member, which fits on one line. */
static void join_lines(json_writer *out) {
    char *destination = out->chars + out->layout->member_start;
    for (const char *source = destination; *source; *destination++ = *source++)
        if (*source == '\n')
            source += strspn(source + 1, " ") + (destination[-1] != ',');
    out->length = (size_t)(destination - out->chars);
}

static void end_container(json_writer *out, char closing_char) {
    if (!out)
        return;
    struct json_layout *layout = out->layout;
    if (layout && --layout->depth < MAX_SPLIT_DEPTH) {
        size_t unpadded_length = out->length + 1 - layout->member_start - layout->padding;
        if (layout->depth && unpadded_length < MAX_INLINE_LENGTH)
            join_lines(out);
        else
            append_whitespace(out, true);
    }
    bwi_text_append_char(out, closing_char);
    if (layout && !layout->depth) {
        bwi_text_append_char(out, '\n');
        free(layout);
        out->layout = nullptr;
    }
}

void bwi_json_begin_object(json_writer *out, const char *key) {
    begin_container(out, key, '{');
}

void bwi_json_end_object(json_writer *out) {
    end_container(out, '}');
}

void bwi_json_begin_array(json_writer *out, const char *key) {
    begin_container(out, key, '[');
}

void bwi_json_end_array(json_writer *out) {
    end_container(out, ']');
}

void bwi_json_put_null(json_writer *out, const char *key) {
    bwi_json_put_raw(out, key, "null");
}

void bwi_json_put_bool(json_writer *out, const char *key, bool value) {
    bwi_json_put_raw(out, key, value ? "true" : "false");
}

void bwi_json_put_int(json_writer *out, const char *key, int64_t value) {
    if (begin_value(out, key))
        bwi_text_append_int(out, value);
}

void bwi_json_put_ints(json_writer *out, const char *key, const int *values, int count) {
    bwi_json_begin_array(out, key);
    for (int i = 0; i < count; i++)
        bwi_json_put_int(out, nullptr, values[i]);
    bwi_json_end_array(out);
}

void bwi_json_put_string(json_writer *out, const char *key, const char *value) {
    if (begin_value(out, key))
        append_quoted_string(out, value);
}

static char get_hex_digit(uint8_t value) {
    return (char)(value + (value < 10 ? '0' : 'a' - 10));
}

/* It uses no table, so that it is vectorised. */
static void encode_hex(const uint8_t *restrict bytes, size_t size, char *restrict digits) {
    for (size_t i = 0; i < size; i++) {
        digits[2 * i] = get_hex_digit(bytes[i] >> 4);
        digits[2 * i + 1] = get_hex_digit(bytes[i] & 15);
    }
}

void bwi_json_put_hex(json_writer *out, const char *key, const uint8_t *bytes, size_t size) {
    if (!begin_value(out, key))
        return;
    bwi_text_append_char(out, '"');
    encode_hex(bytes, size, bwi_text_extend(out, 2 * size));
    bwi_text_append_char(out, '"');
}

void bwi_json_put_trimmed_hex(json_writer *out, const char *key, const uint8_t *bytes,
                              size_t size) {
    while (size && !bytes[size - 1])
        size--;
    bwi_json_put_hex(out, key, bytes, size);
}

void bwi_json_put_bits(json_writer *out, const char *key, const char *const *names, uint64_t bits) {
    bwi_json_begin_array(out, key);
    for (; *names; names++, bits >>= 1)
        if (bits & 1)
            bwi_json_put_string(out, nullptr, *names);
    bwi_json_end_array(out);
}

void bwi_json_put_copy(json_writer *out, const char *key, const json *value) {
    int64_t number;
    if (value->type == JSON_ARRAY || value->type == JSON_OBJECT) {
        (value->type == JSON_ARRAY ? bwi_json_begin_array : bwi_json_begin_object)(out, key);
        JSON_EACH(child, value) {
            bwi_json_put_copy(out, child->key, child);
        }
        (value->type == JSON_ARRAY ? bwi_json_end_array : bwi_json_end_object)(out);
    } else if (value->type == JSON_NUMBER && bwi_parse_number(value->string, &number)) {
        bwi_json_put_int(out, key, number);
    } else if (value->type == JSON_NUMBER) {
        bwi_json_put_raw(out, key, value->string);
    } else if (value->type == JSON_BOOLEAN) {
        bwi_json_put_bool(out, key, bwi_json_read_bool(value, false));
    } else if (value->type == JSON_NULL) {
        bwi_json_put_null(out, key);
    } else {
        bwi_json_put_string(out, key, value->string);
    }
}
