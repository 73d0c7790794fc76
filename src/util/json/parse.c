/* A one-pass JSON parser. Each value stores its offset in the source, for later errors. */
#include "util/parse.h"
#include "util/input.h"
#include "util/json/document.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct json_parser {
    json_document *document;
    const char *source;
    size_t size, offset;
    unsigned key_count, value_count;
} json_parser;

bool bwi_json_set_error_at_offset(json_document *document, size_t position, bw_error_code code,
                                  const char *key, const char *cause) {
    if (document->failed)
        return false;
    long line = document->first_line, column = 1;
    for (size_t i = 0; i < position; i++) {
        unsigned char c = (unsigned char)document->source.chars[i];
        line += c == '\n';
        column = c == '\n' ? 1 : column + ((c & 0xc0) != 0x80);
    }
    document->failed = true;
    return bwi_set_error_at(&document->error, code,
                            (error_location){document->name, line, column, key}, "%s", cause);
}

PRINTF_LIKE(3)
static bool set_parse_error(json_parser *parser, bw_error_code code, const char *format, ...) {
    char cause[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return bwi_json_set_error_at_offset(parser->document, parser->offset, code, nullptr, cause);
}

static bool is_whitespace(char c) {
    return c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n');
}

static char peek_char(json_parser *parser) {
    while (is_whitespace(parser->source[parser->offset]))
        parser->offset++;
    return parser->source[parser->offset];
}

static bool set_unexpected_char_error(json_parser *parser, const char *expected) {
    char actual = peek_char(parser);
    const char *remainder = parser->source + parser->offset;
    if (parser->offset == parser->size)
        return set_parse_error(parser, BW_ERROR_UNEXPECTED_END, "the text ends early; expected %s",
                               expected);
    if (actual == '/' || actual == '#')
        return set_parse_error(parser, BW_ERROR_SYNTAX, "JSON has no comments");
    if (actual == '`')
        return set_parse_error(parser, BW_ERROR_SYNTAX,
                               "this is Markdown's fence, not JSON; delete the lines of ```");
    if (actual == '\'' || strncmp(remainder, "\xe2\x80\x9c", 3) == 0)
        return set_parse_error(parser, BW_ERROR_SYNTAX, "strings need straight double quotes (\")");
    if (actual > ' ' && actual < 0x7f)
        return set_parse_error(parser, BW_ERROR_SYNTAX, "expected %s, not '%c'", expected, actual);
    return set_parse_error(parser, BW_ERROR_SYNTAX, "expected %s, not the byte 0x%02x", expected,
                           (unsigned char)actual);
}

/* Returns the value of the four hex digits at `digits`, or -1. */
static int32_t parse_code_unit(const char *digits) {
    int32_t unit = 0;
    for (int i = 0; i < 4 && unit >= 0; i++)
        unit = bwi_parse_hex_digit(digits[i]) < 0 ? -1 : unit * 16 + bwi_parse_hex_digit(digits[i]);
    return unit;
}

/* Decodes the escape sequence at `*cursor`, and advances `*cursor` past it. Returns its code point,
 * U+FFFD for NUL or an unpaired surrogate, or -1 if it is malformed. */
static int32_t decode_escape(const char **cursor) {
    static const char letters[] = "\"\\/bfnrt", characters[] = "\"\\/\b\f\n\r\t";
    char letter = (*cursor)[1];
    if (letter != 'u') {
        const char *match = letter ? strchr(letters, letter) : nullptr;
        *cursor += match ? 2 : 0;
        return match ? characters[match - letters] : -1;
    }
    int32_t unit = parse_code_unit(*cursor + 2);
    if (unit < 0)
        return -1;
    *cursor += 6;
    int32_t low = strncmp(*cursor, "\\u", 2) == 0 ? parse_code_unit(*cursor + 2) : -1;
    if ((unit & 0xfc00) == 0xd800 && (low & 0xfc00) == 0xdc00) {
        *cursor += 6;
        return 0x10000 + (unit & 0x3ff) * 0x400 + (low & 0x3ff);
    }
    return unit == 0 || (unit & 0xf800) == 0xd800 ? 0xfffd : unit;
}

/* Writes `code_point` at `out`, and returns the end of what was written. */
static char *encode_utf8(char *out, int32_t code_point) {
    static const uint8_t lead_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int continuation_count = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    *out++ = (char)(lead_bits[continuation_count] | code_point >> 6 * continuation_count);
    while (continuation_count--)
        *out++ = (char)(0x80 | (code_point >> 6 * continuation_count & 0x3f));
    return out;
}

static bool ends_string(char c) {
    return c == '"' || c == '\n' || c == '\0';
}

/* Returns the length of a prefix of the string at `chars` that has no escape. For a long string,
 * these three calls are much quicker than strcspn. */
static size_t measure_unescaped_prefix(const char *chars) {
    enum { MIN_LONG_LENGTH = 24 };
    for (size_t length = 0; length < MIN_LONG_LENGTH; length++)
        if (chars[length] == '\\' || ends_string(chars[length]))
            return length;
    const char *quote = strchr(chars, '"');
    size_t length = quote ? (size_t)(quote - chars) : 0;
    return memchr(chars, '\\', length) || memchr(chars, '\n', length) ? 0 : length;
}

static const char *read_string(json_parser *parser) {
    char *string = parser->document->strings + parser->offset + 1;
    const char *cursor = parser->source + parser->offset + 1;
    size_t plain_length = measure_unescaped_prefix(cursor);
    char *out = string + plain_length;
    for (cursor += plain_length; !ends_string(*cursor);) {
        if (*cursor != '\\') {
            *out++ = *cursor++;
            continue;
        }
        int32_t code_point = decode_escape(&cursor);
        if (code_point < 0) {
            set_parse_error(parser, BW_ERROR_SYNTAX, "this string has a bad \\ escape");
            return nullptr;
        }
        out = encode_utf8(out, code_point);
    }
    if (*cursor != '"') {
        set_parse_error(parser,
                        cursor == parser->source + parser->size ? BW_ERROR_UNEXPECTED_END
                                                                : BW_ERROR_SYNTAX,
                        "this string has no closing quote");
        return nullptr;
    }
    *out = '\0';
    parser->offset = (size_t)(cursor + 1 - parser->source);
    return string;
}

/* The fast path for the usual literal. Returns false if it has more than digits and minus signs. */
static bool read_integer(json_parser *parser, json *value) {
    const char *source = parser->source + parser->offset;
    char *literal = parser->document->strings + parser->offset;
    size_t length = 0;
    while ((source[length] >= '0' && source[length] <= '9') || source[length] == '-')
        length++;
    if (!length || (source[length] != ',' && source[length] != ']' && source[length] != '}'))
        return false;
    literal[length] = '\0';
    value->string = literal;
    value->type = JSON_NUMBER;
    parser->offset += length;
    return true;
}

/* Reads a number, true, false or null into `value`. A number's syntax is checked when it is
 * converted. */
static bool read_literal(json_parser *parser, json *value) {
    size_t length = strcspn(parser->source + parser->offset, " \t\r\n,:]}");
    char *literal = parser->document->strings + parser->offset;
    literal[length] = '\0';
    value->string = literal;
    if (length && strspn(literal, "-+.eE0123456789") == length) {
        value->type = JSON_NUMBER;
    } else if (bwi_is_same_name(literal, "true") || bwi_is_same_name(literal, "false")) {
        value->type = JSON_BOOLEAN;
    } else if (!bwi_is_same_name(literal, "null")) {
        if (*literal != '&' && *literal != '$' &&
            (*literal < '0' || *literal > 'z' || *literal == '`'))
            return set_unexpected_char_error(parser, "a value");
        bool is_truncated = parser->offset + length == parser->size && parser->value_count > 1;
        return set_parse_error(
            parser, is_truncated ? BW_ERROR_UNEXPECTED_END : BW_ERROR_SYNTAX,
            "%.40s is not a JSON value; names and hex numbers need double quotes", literal);
    }
    parser->offset += length;
    return true;
}

static json *read_value(json_parser *parser, int depth);

static json *read_member(json_parser *parser, int depth) {
    if (peek_char(parser) != '"') {
        set_unexpected_char_error(parser, "a key in double quotes");
        return nullptr;
    }
    size_t position = parser->offset;
    const char *key = read_string(parser);
    parser->key_count++;
    if (!key ||
        (peek_char(parser) != ':' && !set_unexpected_char_error(parser, "':' after the key")))
        return nullptr;
    parser->offset++;
    json *value = read_value(parser, depth);
    if (value) {
        value->key = key;
        value->position = (uint32_t)position;
    }
    return value;
}

static bool read_children(json_parser *parser, json *container, int depth) {
    bool is_object = container->type == JSON_OBJECT;
    char closing_char = is_object ? '}' : ']';
    if (depth > JSON_MAX_DEPTH)
        return set_parse_error(parser, BW_ERROR_LIMIT_EXCEEDED,
                               "nested more than the limit of %d deep", JSON_MAX_DEPTH);
    parser->offset++;
    for (json **next_link = &container->first; peek_char(parser) != closing_char;
         next_link = &(*next_link)->next) {
        if (container->count) {
            if (peek_char(parser) != ',')
                return set_unexpected_char_error(parser, is_object ? "',' or '}'" : "',' or ']'");
            size_t comma_offset = parser->offset++;
            if (peek_char(parser) == closing_char)
                return bwi_json_set_error_at_offset(parser->document, comma_offset, BW_ERROR_SYNTAX,
                                                    nullptr, "no comma may follow the last entry");
        }
        *next_link = is_object ? read_member(parser, depth) : read_value(parser, depth);
        if (!*next_link)
            return false;
        (*next_link)->parent = container;
        container->count++;
    }
    parser->offset++;
    return true;
}

static json *read_value(json_parser *parser, int depth) {
    char first = peek_char(parser);
    if (parser->key_count + parser->value_count >= JSON_MAX_VALUES) {
        set_parse_error(parser, BW_ERROR_LIMIT_EXCEEDED,
                        "more than the limit of %d million keys and values",
                        JSON_MAX_VALUES / 1000000);
        return nullptr;
    }
    json *value = &parser->document->values[parser->value_count++];
    *value =
        (json){.document = parser->document, .position = (uint32_t)parser->offset, .string = ""};
    if (first == '"') {
        value->type = JSON_STRING;
        value->string = read_string(parser);
        return value->string ? value : nullptr;
    }
    if (first != '{' && first != '[')
        return read_integer(parser, value) || read_literal(parser, value) ? value : nullptr;
    value->type = first == '{' ? JSON_OBJECT : JSON_ARRAY;
    return read_children(parser, value, depth + 1) ? value : nullptr;
}

/* Returns an upper bound on the number of values in `source`: each but the root follows its own
 * comma or opening bracket. */
static size_t count_max_values(const char *source, size_t size) {
    size_t count = 1;
    enum { BLOCK_SIZE = 224 };
    for (size_t start = 0; start < size; start += BLOCK_SIZE) {
        size_t end = size - start < BLOCK_SIZE ? size : start + BLOCK_SIZE;
        uint8_t block_count = 0; /* a byte, so that the loop is vectorised */
        for (size_t i = start; i < end; i++)
            block_count += (source[i] == ',') | (source[i] == '[') | (source[i] == '{');
        count += block_count;
    }
    return count < JSON_MAX_VALUES ? count : JSON_MAX_VALUES;
}

static json *parse_document(json_document *document) {
    json_parser parser = {document, bwi_text_get_string(&document->source),
                          document->source.length};
    document->strings =
        memcpy(bwi_realloc_or_exit(nullptr, parser.size + 1), parser.source, parser.size + 1);
    document->values = bwi_realloc_or_exit(nullptr, count_max_values(parser.source, parser.size) *
                                                        sizeof *document->values);
    json *root = read_value(&parser, 0);
    if (root && (peek_char(&parser) || parser.offset != parser.size))
        set_unexpected_char_error(&parser, "nothing more");
    return document->failed ? nullptr : root;
}

static void free_document(json_document *document) {
    bwi_text_free(&document->source);
    free(document->strings);
    free(document->values);
    free(document->missing_keys);
    free(document);
}

json *bwi_json_parse_utf8(const char *name, long first_line, const char *bytes, size_t size,
                          bw_error *error) {
    if (size > JSON_MAX_BYTES) {
        bwi_set_error_at(error, BW_ERROR_LIMIT_EXCEEDED, (error_location){name, first_line},
                         "longer than the limit of %d MB", JSON_MAX_BYTES >> 20);
        return nullptr;
    }
    json_document *document = bwi_calloc_or_exit(sizeof *document);
    *document = (json_document){.name = name, .first_line = first_line};
    size_t mark_size = size >= 3 ? bwi_get_bom_length(bytes) : 0;
    bwi_text_append_bytes(&document->source, bytes + mark_size, size - mark_size);
    json *root = parse_document(document);
    if (!root) {
        *error = document->error;
        free_document(document);
    }
    return root;
}

json *bwi_json_parse(const char *name, long first_line, const char *bytes, size_t size,
                     bw_error *error) {
    /* Each byte order mark of UTF-16 begins with a byte that UTF-8 never uses. */
    if (!size || size > JSON_MAX_BYTES || (unsigned char)*bytes < 0xfe)
        return bwi_json_parse_utf8(name, first_line, size ? bytes : "", size, error);
    text_buffer decoded = {};
    bwi_text_append_bytes(&decoded, bytes, size);
    json *root = nullptr;
    if (bwi_text_decode(&decoded))
        root = bwi_json_parse_utf8(name, first_line, bwi_text_get_string(&decoded), decoded.length,
                                   error);
    else
        bwi_set_error_at(error, BW_ERROR_SYNTAX, (error_location){name, first_line, 1},
                         INVALID_ENCODING_MESSAGE);
    bwi_text_free(&decoded);
    return root;
}

bool bwi_json_is_within_limits(const char *source, size_t size) {
    /* Each key and each value but the root takes at least two bytes. */
    if (size / 2 < JSON_MAX_VALUES)
        return true;
    bw_error error;
    json *root = bwi_json_parse_utf8("", 1, source, size, &error);
    bool ok = root != nullptr;
    bwi_json_free(root);
    return ok;
}

void bwi_json_free(json *root) {
    if (root)
        free_document(root->document);
}
