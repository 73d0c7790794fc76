#include "util/json/document.h"
#include "util/parse.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool bwi_json_check_error(const json *value, bw_error *error) {
    if (!bwi_json_is_ok(value))
        *error = value->document->error;
    return bwi_json_is_ok(value);
}

bool bwi_json_check_and_free(json *root, bw_error *error) {
    bool ok = bwi_json_check_error(root, error) ||
              bwi_set_error_location(error, (error_location){.key = error->key});
    bwi_json_free(root);
    return ok;
}

json *bwi_json_get_first_child(const json *container) {
    return container ? container->first : nullptr;
}

/* Appends the path of `value` from the root, such as objects[1].x, to `out`. */
static void append_key_path(text_buffer *out, const json *value) {
    if (!value->parent)
        return;
    append_key_path(out, value->parent);
    if (value->key) {
        bwi_text_printf(out, "%s%.40s", value->parent->parent ? "." : "", value->key);
        return;
    }
    int index = 0;
    for (const json *sibling = value->parent->first; sibling != value; sibling = sibling->next)
        index++;
    bwi_text_printf(out, "[%d]", index);
}

static bool record_error(const json *value, bw_error_code code, const char *format,
                         va_list arguments) {
    if (!bwi_json_is_ok(value))
        return false;
    char cause[sizeof value->document->error.message];
    vsnprintf(cause, sizeof cause, format, arguments);
    text_buffer key = {0};
    append_key_path(&key, value);
    bwi_json_set_error_at_offset(value->document, value->position, code, bwi_text_get_string(&key),
                                 cause);
    bwi_text_free(&key);
    return false;
}

bool bwi_json_set_error(const json *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record_error(value, BW_ERROR_INVALID_VALUE, format, arguments);
    va_end(arguments);
    return false;
}

bool bwi_json_set_error_code(const json *value, bw_error_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record_error(value, code, format, arguments);
    va_end(arguments);
    return false;
}

bool bwi_json_copy_error(const json *value, const bw_error *error) {
    return bwi_json_set_error_code(value, error->code, "%s", error->message);
}

bool bwi_json_is_ok(const json *value) {
    return !value->document->failed;
}

static bool set_type_error(const json *value, const char *expected) {
    if (value->type == JSON_ARRAY || value->type == JSON_OBJECT)
        return bwi_json_set_error(value, "expected %s, not %s", expected,
                                  value->type == JSON_ARRAY ? "a list" : "an object");
    const char *quote = value->type == JSON_STRING ? "\"" : "";
    return bwi_json_set_error(value, "expected %s, not %s%.40s%s", expected, quote, value->string,
                              quote);
}

static void record_missing_key(json *object, const char *key) {
    json_document *document = object->document;
    if (document->missing_key_count == document->missing_key_capacity) {
        document->missing_key_capacity = 2 * document->missing_key_capacity + 256;
        document->missing_keys =
            bwi_realloc_or_exit(document->missing_keys,
                                document->missing_key_capacity * sizeof *document->missing_keys);
    }
    document->missing_keys[document->missing_key_count++] = (json_missing_key){object, key};
}

/* Overwrites `string`, which is in a document's buffer and matches `name`, with `name`. */
static void normalise_spelling(const char *string, const char *name) {
    size_t length = strlen(name);
    if (length && strlen(string) == length)
        // NOLINTNEXTLINE(bugprone-not-null-terminated-result)
        memmove((char *)string, name, length);
}

json *bwi_json_get_member(json *object, const char *key) {
    if (!bwi_json_require_object(object))
        return nullptr;
    json *result = nullptr;
    bool all_known = true;
    JSON_EACH(member, object) {
        if (can_be_same_name(member->key, key) && bwi_is_same_name(member->key, key)) {
            if (result)
                bwi_json_set_error(member, "this key is given twice");
            result = member;
            result->is_known = true;
            normalise_spelling(member->key, key);
        }
        all_known &= member->is_known;
    }
    object->is_accessed = true;
    if (!result && !all_known)
        record_missing_key(object, key);
    return result;
}

json *bwi_json_get_required(json *object, const char *key) {
    json *result = bwi_json_get_member(object, key);
    if (result || !object || !bwi_json_is_ok(object))
        return result;
    JSON_EACH(member, object) {
        suggestion match = {.input_text = member->key};
        bwi_suggestion_add_candidate(&match, key);
        if (!member->is_known && match.best_match && match.distance == 1 && strlen(key) > 2)
            bwi_json_set_error(member, "unknown key; did you mean \"%s\"?", key);
    }
    bwi_json_set_error(object, "\"%s\" is missing", key);
    return nullptr;
}

static bool set_unknown_key_error(const json *member) {
    const json_document *document = member->document;
    suggestion match = {.input_text = member->key};
    text_buffer allowed_keys = {0};
    for (size_t i = 0; i < document->missing_key_count; i++) {
        if (document->missing_keys[i].object == member->parent) {
            bwi_suggestion_add_candidate(&match, document->missing_keys[i].key);
            bwi_text_printf(&allowed_keys, "%s%s", allowed_keys.length ? ", " : "",
                            document->missing_keys[i].key);
        }
    }
    JSON_EACH(sibling, member->parent) {
        if (sibling->is_known)
            bwi_suggestion_add_candidate(&match, sibling->key);
    }
    if (match.best_match)
        bwi_json_set_error(member, "unknown key; did you mean \"%s\"?", match.best_match);
    else if (allowed_keys.length)
        bwi_json_set_error(member, "unknown key; others allowed here are %s",
                           bwi_text_get_string(&allowed_keys));
    else
        bwi_json_set_error(member, "unknown key");
    bwi_text_free(&allowed_keys);
    return false;
}

bool bwi_json_check_keys(json *value) {
    JSON_EACH(child, value) {
        if (value->is_accessed && !child->is_known)
            return bwi_json_is_ok(value) && set_unknown_key_error(child);
        if (child->first && !bwi_json_check_keys(child))
            return false;
    }
    return bwi_json_is_ok(value);
}

bool bwi_json_is_null(const json *value) {
    return value && value->type == JSON_NULL;
}

bool bwi_json_is_number(const json *value) {
    int64_t number;
    return value && (value->type == JSON_NUMBER ||
                     (value->type == JSON_STRING && bwi_parse_number(value->string, &number)));
}

bool bwi_json_read_bool(const json *value, bool default_value) {
    if (!value)
        return default_value;
    int64_t number;
    if (bwi_parse_number(value->string, &number) && (number == 0 || number == 1))
        return number;
    if (bwi_is_same_name(value->string, "true"))
        return true;
    if (!bwi_is_same_name(value->string, "false"))
        set_type_error(value, "true or false");
    return false;
}

int64_t bwi_json_read_int(const json *value, int64_t min, int64_t max, int64_t default_value) {
    if (!value)
        return default_value;
    int64_t number;
    if (!bwi_parse_number(value->string, &number)) {
        char expected[80];
        snprintf(expected, sizeof expected, "an integer from %" PRId64 " to %" PRId64, min, max);
        set_type_error(value, expected);
        return min;
    }
    if (number < min || number > max) {
        bwi_json_set_error(value, "%.40s is outside the range %" PRId64 " to %" PRId64,
                           value->string, min, max);
        return min;
    }
    return number;
}

const char *bwi_json_read_string(const json *value, const char *default_value) {
    if (!value)
        return default_value;
    return value->type == JSON_STRING || set_type_error(value, "a string") ? value->string : "";
}

json *bwi_json_require_object(json *value) {
    return value && (value->type == JSON_OBJECT || set_type_error(value, "an object")) ? value
                                                                                       : nullptr;
}

json *bwi_json_require_array(json *value, int min_count, int max_count) {
    if (!value || (value->type != JSON_ARRAY && !set_type_error(value, "a list")))
        return nullptr;
    if (value->count >= min_count && value->count <= max_count)
        return value;
    if (min_count == max_count)
        bwi_json_set_error(value, "has %d entries, but needs %d", value->count, min_count);
    else
        bwi_json_set_error(value, "has %d entries, but needs %d to %d", value->count, min_count,
                           max_count);
    return nullptr;
}

bool bwi_set_unknown_name_error(bw_error *error, bw_error_code code, const char *noun,
                                const char *name, const char *const *names) {
    constexpr size_t MAX_LIST_LENGTH = 400;
    const char *nearest = bwi_find_nearest_name(names, name);
    text_buffer hint = {0};
    if (nearest)
        bwi_text_printf(&hint, "did you mean \"%s\"?", nearest);
    for (int i = 0; !nearest && names[i] && hint.length < MAX_LIST_LENGTH; i++)
        bwi_text_printf(&hint, "%s%s", i ? ", " : "choose from ", names[i]);
    bwi_set_error(error, code, "unknown %s \"%.40s\"; %s%s", noun, name, bwi_text_get_string(&hint),
                  hint.length < MAX_LIST_LENGTH ? "" : "...");
    bwi_text_free(&hint);
    return false;
}

int bwi_json_read_choice(const json *value, const char *noun, const char *const *names,
                         int default_value) {
    if (!value)
        return default_value;
    int index = bwi_find_name(names, bwi_json_read_string(value, ""));
    if (index >= 0) {
        normalise_spelling(value->string, names[index]);
        return index;
    }
    if (bwi_json_is_ok(value)) {
        bw_error error;
        bwi_set_unknown_name_error(&error, BW_ERROR_INVALID_VALUE, noun, value->string, names);
        bwi_json_copy_error(value, &error);
    }
    return 0;
}

uint64_t bwi_json_read_flags(json *value, const char *noun, const char *const *names,
                             uint64_t default_value) {
    if (!value)
        return default_value;
    uint64_t bits = 0;
    JSON_EACH(name, bwi_json_require_array(value, 0, 64)) {
        bits |= UINT64_C(1) << bwi_json_read_choice(name, noun, names, 0);
    }
    return bits;
}

/* The fast path for hex without spaces. Returns false if any of the 2 * `size` `digits` is not a
 * hex digit. It has no branches, so that it is vectorised. */
static bool decode_hex(const char *restrict digits, uint8_t *restrict bytes, size_t size) {
    uint8_t is_invalid = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = 0;
        for (size_t half = 0; half < 2; half++) {
            uint8_t c = (uint8_t)digits[2 * i + half];
            uint8_t decimal = c - '0', letter = (c | 0x20) - 'a';
            is_invalid |= (decimal > 9) & (letter > 5);
            byte = (uint8_t)(byte << 4 | (decimal <= 9 ? decimal : (letter + 10) & 15));
        }
        bytes[i] = byte;
    }
    return !is_invalid;
}

size_t bwi_json_read_hex(const json *value, uint8_t *bytes, size_t min_size, size_t max_size) {
    if (!value)
        return 0;
    const char *string = bwi_json_read_string(value, "");
    size_t length = strlen(string), digits = 0;
    if (length % 2 == 0 && length / 2 >= min_size && length / 2 <= max_size &&
        !memchr(string, ' ', length) && decode_hex(string, bytes, length / 2))
        return length / 2;
    for (const char *c = string; *c; c++) {
        if (*c == ' ')
            continue;
        int digit = bwi_parse_hex_digit(*c);
        if (digit < 0)
            return bwi_json_set_error(value, "character %d is not a hex digit",
                                      (int)(c - string) + 1);
        if (digits / 2 < max_size)
            bytes[digits / 2] = (uint8_t)(digits % 2 ? bytes[digits / 2] | digit : digit << 4);
        digits++;
    }
    size_t size = digits / 2;
    if (digits % 2)
        return bwi_json_set_error(value, "has an odd number of hex digits; a byte takes two");
    if (size != min_size && min_size == max_size)
        return bwi_json_set_error(value, "holds %zu bytes, but needs %zu", size, min_size);
    if (size < min_size || size > max_size)
        return bwi_json_set_error(value, "holds %zu bytes, but needs %zu to %zu", size, min_size,
                                  max_size);
    return size;
}
