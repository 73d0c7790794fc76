#include "compare/diff/table/cells.h"

#include "compare/option_name.h"
#include "util/parse.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_LENGTH = 64 };

static size_t count_digits(const char *cursor) {
    return strspn(cursor, "0123456789");
}

/* Returns the length of the thousands separator at `cursor`, in any locale; or 0. */
static size_t get_group_separator_length(const char *cursor) {
    static const char *const separators[] = {
        ",", ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99"};
    for (size_t i = 0; i < sizeof separators / sizeof separators[0]; i++)
        if (strncmp(cursor, separators[i], strlen(separators[i])) == 0)
            return strlen(separators[i]);
    return 0;
}

/* Rewrites the number at `cursor` in C's notation. Returns false if a separator is misplaced. */
static bool normalise_number(const char *cursor, char decimal_mark,
                             char normalised[MAX_NUMBER_LENGTH]) {
    if (strnlen(cursor, MAX_NUMBER_LENGTH) == MAX_NUMBER_LENGTH)
        return false;
    if (strncmp(cursor, "\xe2\x88\x92", 3) == 0 || *cursor == '-' || *cursor == '+') {
        *normalised++ = *cursor == '+' ? '+' : '-';
        cursor += *cursor == '\xe2' ? 3 : 1;
    }
    bool may_group = *cursor != '0' && count_digits(cursor) >= 1 && count_digits(cursor) <= 3;
    while (*cursor) {
        size_t separator_length = *cursor == decimal_mark ? 0 : get_group_separator_length(cursor);
        if (separator_length && !(may_group && count_digits(cursor + separator_length) == 3))
            return false;
        cursor += separator_length;
        may_group = may_group && count_digits(cursor);
        *normalised++ = *cursor == decimal_mark ? '.' : *cursor;
        cursor++;
    }
    *normalised = '\0';
    return true;
}

/* A number too large for any field, such as a port's hash, stays text so as to lose no digit. */
static cell parse_cell(const char *string, char decimal_mark) {
    cell value = {CELL_TEXT, .string = string};
    char normalised[MAX_NUMBER_LENGTH], *end;
    if (isalpha((unsigned char)*string) || !normalise_number(string, decimal_mark, normalised))
        return value;
    if (bwi_parse_number(normalised, &value.integer)) {
        value.kind = llabs(value.integer) >> 53 ? CELL_TEXT : CELL_INTEGER;
        value.number = (double)value.integer;
    } else if (!normalised[strspn(normalised, "0123456789+-.eE")]) {
        value.number = strtod(normalised, &end);
        value.kind =
            *end || !(value.number > -1e15 && value.number < 1e15) ? CELL_TEXT : CELL_FRACTION;
    }
    return value;
}

static bool parse_short_integer(const char *string, cell *value) {
    int64_t integer;
    bool is_integer = parse_plain_integer(string, &integer);
    *value = (cell){CELL_INTEGER, integer, (double)integer, string};
    return is_integer;
}

unsigned bwi_get_cell_hints(const char *string) {
    int64_t integer;
    if (parse_plain_integer(string, &integer))
        return HINT_FILLED | (integer < 0 ? HINT_NEGATIVE : 0);
    cell with_point = parse_cell(string, '.'), with_comma = parse_cell(string, ',');
    unsigned hints =
        HINT_FILLED | (with_point.number < 0 || with_comma.number < 0 ? HINT_NEGATIVE : 0);
    if (with_point.kind == with_comma.kind)
        return hints;
    if (with_point.kind == CELL_TEXT || with_comma.kind == CELL_TEXT)
        return hints | (with_comma.kind == CELL_TEXT ? HINT_POINT : HINT_COMMA);
    return hints | (with_point.kind == CELL_INTEGER ? HINT_LIKELY_POINT : HINT_LIKELY_COMMA);
}

void bwi_set_decimal_mark(table *input, char decimal_mark, unsigned hints) {
    bool has_point = hints & (HINT_POINT | HINT_LIKELY_POINT);
    bool has_comma = hints & (HINT_COMMA | HINT_LIKELY_COMMA);
    if (decimal_mark || !input->separator)
        input->decimal_mark = decimal_mark ? decimal_mark : '.';
    else
        input->decimal_mark = has_point == has_comma ? 0 : has_point ? '.' : ',';
}

bool bwi_is_numeral(const cell *value) {
    return value->kind != CELL_TEXT && !(value->string && isalpha((unsigned char)*value->string));
}

static bool is_signed(const field *descriptor) {
    return descriptor->encoding == FIELD_SIGNED || descriptor->encoding == FIELD_SIGN_MAGNITUDE;
}

static int64_t count_bit_patterns(const field *descriptor) {
    return INT64_C(1) << bwi_field_get_width(descriptor);
}

static void parse_named_value(cell *value, const field *descriptor) {
    static const char *const boolean_names[] = {"false", "true", "no", "yes", nullptr};
    int number = -1;
    if (descriptor && descriptor->encoding == FIELD_CHOICE)
        number = bwi_find_name(descriptor->names, value->string);
    else if (!descriptor || bwi_field_get_max(descriptor) == 1)
        number = bwi_find_name(boolean_names, value->string) % 2;
    if (number >= 0)
        *value = (cell){CELL_INTEGER, number, number, value->string};
}

bool bwi_read_cell(const table *input, const table_row *row, int column, const field *descriptor,
                   cell *value, bw_error *error) {
    char decimal_mark = input->decimal_mark;
    const char *string = bwi_row_get_cell(row, column);
    *value = (cell){CELL_BLANK};
    if (!string || parse_short_integer(string, value))
        return true;
    *value = parse_cell(string, decimal_mark ? decimal_mark : '.');
    cell alternative = parse_cell(string, decimal_mark == ',' ? '.' : ',');
    if (value->kind == CELL_TEXT)
        *value = alternative;
    if (value->kind == CELL_TEXT)
        parse_named_value(value, descriptor);
    if (decimal_mark || alternative.kind == CELL_TEXT || alternative.number == value->number)
        return true;
    char separator = string[strcspn(string, ".,")];
    int64_t grouped_value = separator == '.' ? alternative.integer : value->integer;
    *value = separator == '.' ? *value : alternative;
    return (descriptor && llabs(grouped_value) >= count_bit_patterns(descriptor)) ||
           bwi_set_error_at(
               error, BW_ERROR_AMBIGUOUS, bwi_table_get_location(input, row, column),
               "\"%s\" could be %g or %lld, since the mark \"%c\" may be for decimals or "
               "for thousands; set %s to . or ,",
               string, value->number, (long long)grouped_value, separator,
               OPTION_NAME(input->source.option_prefix, "decimal_mark"));
}

bool bwi_read_key_cell(const table *input, const table_row *row, int column, int64_t max,
                       int64_t *key, bw_error *error) {
    const field descriptor = {.size = max <= UINT8_MAX ? 1 : 4};
    cell value;
    if (!bwi_read_cell(input, row, column, &descriptor, &value, error))
        return false;
    *key = value.integer;
    return (value.kind == CELL_INTEGER && *key >= 0 && *key <= max) ||
           bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                            bwi_table_get_location(input, row, column),
                            "the value is \"%.60s\"; expected an integer from 0 to %" PRId64,
                            value.string ? value.string : "", max);
}

void bwi_decode_sign_bits(cell *value, const field *descriptor) {
    if (value->kind != CELL_INTEGER || value->integer < 0x80 || !descriptor ||
        !is_signed(descriptor))
        return;
    int64_t half_range = count_bit_patterns(descriptor) / 2;
    if (value->integer < half_range || value->integer >= 2 * half_range)
        return;
    value->integer = descriptor->encoding == FIELD_SIGNED ? value->integer - 2 * half_range
                                                          : half_range - value->integer;
    value->number = (double)value->integer;
    value->is_negative_zero = !value->integer;
}

bool bwi_has_mixed_signs(const cell *value, unsigned column_hints) {
    return value->integer < 0 && column_hints & HINT_NEGATIVE &&
           !(bwi_get_cell_hints(value->string) & HINT_NEGATIVE) && !strpbrk(value->string, "&$xX");
}

bool bwi_is_quantity_field(const field *descriptor) {
    return descriptor->encoding == FIELD_UNSIGNED || is_signed(descriptor);
}

/* Returns true if `out_of_range`, which the field cannot hold, has the same bits as `other`. */
static bool has_same_bits(const cell *out_of_range, const cell *other, const field *descriptor) {
    int64_t logged_value = out_of_range->string ? parse_cell(out_of_range->string, '.').integer
                                                : out_of_range->integer;
    if (descriptor && is_signed(descriptor))
        return other->integer < 0 &&
               logged_value - other->integer == count_bit_patterns(descriptor);
    if (descriptor)
        return bwi_field_get_width(descriptor) % 8 == 0 && logged_value < 0 &&
               -logged_value <= count_bit_patterns(descriptor) / 2 &&
               other->integer - logged_value == count_bit_patterns(descriptor);
    for (int64_t half_range = 0x80; half_range <= 0x800000; half_range <<= 8)
        if (logged_value < 0 && -logged_value <= half_range &&
            (other->integer == logged_value + 2 * half_range ||
             other->integer == half_range - logged_value))
            return true;
    return false;
}

/* Small decimal-looking values are excluded: 10 for 16 may be a real error, but 5100 for 20736
 * is not. */
static bool is_unprefixed_hex(const cell *candidate, const cell *number) {
    char prefixed[MAX_NUMBER_LENGTH];
    if (candidate->kind != CELL_TEXT && candidate->number < 1000 && *candidate->string != '0')
        return false;
    int64_t value;
    snprintf(prefixed, sizeof prefixed, "&%s", candidate->string);
    return bwi_parse_number(prefixed, &value) && value == number->integer;
}

/* Returns true for such as 2.07E+04 and 20736. */
static bool is_rounded_from(const cell *rounded, const cell *number) {
    const char *exponent = strchr(rounded->string, 'E');
    if (rounded->kind == CELL_TEXT || !exponent || exponent[1] != '+')
        return false;
    const char *mark = strpbrk(rounded->string, ".,");
    long exponent_of_last_digit =
        strtol(exponent + 1, nullptr, 10) - (mark ? exponent - mark - 1 : 0);
    return fabs(rounded->number - number->number) <= pow(10, (double)exponent_of_last_digit) / 2;
}

/* Returns true if `candidate` is the negative `number` as a spreadsheet may show it: (5) or 5-. */
static bool is_accounting_negative(const cell *candidate, const cell *number) {
    char bracketed[MAX_NUMBER_LENGTH], suffixed[MAX_NUMBER_LENGTH];
    snprintf(bracketed, sizeof bracketed, "(%" PRId64 ")", -number->integer);
    snprintf(suffixed, sizeof suffixed, "%" PRId64 "-", -number->integer);
    return strcmp(candidate->string, bracketed) == 0 || strcmp(candidate->string, suffixed) == 0;
}

/* Returns a hint if `a` may be another notation for `b`, and otherwise NULL. */
static const char *find_ambiguity(const cell *a, const cell *b, const field *descriptor) {
    if (a->kind == CELL_TEXT && b->kind == CELL_INTEGER && is_accounting_negative(a, b))
        return "if that is a negative number, write a minus before it";
    if (a->string && b->kind == CELL_INTEGER && is_unprefixed_hex(a, b))
        return "if that is hex, write 0x, & or $ before it";
    if (a->string && b->kind == CELL_INTEGER && is_rounded_from(a, b))
        return "a spreadsheet may have rounded that; save it with every digit";
    if (a->kind != CELL_INTEGER || b->kind != CELL_INTEGER || !has_same_bits(a, b, descriptor))
        return nullptr;
    if (!descriptor)
        return "those may be the same bits, with and without a sign; give the scene as one side, "
               "or name the world";
    return "those may be the same bits; write the value in its field's documented range";
}

cell_comparison bwi_compare_cells(const cell *a, const cell *b, const field *descriptor,
                                  const char **hint) {
    *hint = nullptr;
    if (a->kind == CELL_TEXT && b->kind == CELL_TEXT) {
        if (!bwi_is_same_name(a->string, b->string))
            return CELLS_DIFFERENT;
        if (!descriptor || strcmp(descriptor->name, "type") == 0)
            return CELLS_EQUAL;
        *hint = "that is not a value of this field";
        return CELLS_AMBIGUOUS;
    }
    if (a->kind == b->kind && a->number == b->number)
        return CELLS_EQUAL;
    *hint = find_ambiguity(a, b, descriptor) ? find_ambiguity(a, b, descriptor)
                                             : find_ambiguity(b, a, descriptor);
    return *hint ? CELLS_AMBIGUOUS : CELLS_DIFFERENT;
}
