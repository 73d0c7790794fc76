#include "util/parse.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NAME_LENGTH = 48 };

static char fold_char(char c) {
    if (c == '_' || c == ' ')
        return '-';
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

bool bwi_is_same_name(const char *a, const char *b) {
    for (; *a == *b || fold_char(*a) == fold_char(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

int bwi_find_name(const char *const *names, const char *name) {
    char initial = fold_char(*name);
    bool is_letter = initial >= 'a' && initial <= 'z';
    for (int i = 0; names[i]; i++)
        if ((!is_letter || (*names[i] | 0x20) == initial) && bwi_is_same_name(names[i], name))
            return i;
    return -1;
}

static int min_cost(int a, int b) {
    return a < b ? a : b;
}

/* Insertions, deletions, substitutions and transpositions each cost 1. */
static int compute_edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[MAX_NAME_LENGTH + 1][MAX_NAME_LENGTH + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = min_cost(min_cost(cost[i - 1][j], cost[i][j - 1]) + 1,
                                  cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = min_cost(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

static int copy_folded_name(char *folded, const char *name) {
    int length = 0;
    for (; name[length] && length < MAX_NAME_LENGTH; length++)
        folded[length] = fold_char(name[length]);
    folded[length] = '\0';
    return length;
}

void bwi_suggestion_add_candidate(suggestion *state, const char *candidate) {
    char a[MAX_NAME_LENGTH + 1], b[MAX_NAME_LENGTH + 1];
    int a_length = copy_folded_name(a, state->input_text),
        b_length = copy_folded_name(b, candidate);
    int distance = compute_edit_distance(a, a_length, b, b_length);
    /* A substring, such as "flask" for "empty-flask", is a close match whatever its length. */
    if (min_cost(a_length, b_length) >= 4 && (strstr(b, a) || strstr(a, b)))
        distance = min_cost(distance, 2);
    if (distance <= 1 + a_length / 3 && (!state->best_match || distance < state->distance)) {
        state->best_match = candidate;
        state->distance = distance;
    }
}

const char *bwi_suggestion_format_hint(suggestion *state, const char *fallback) {
    if (!state->best_match)
        return fallback;
    snprintf(state->hint, sizeof state->hint, "did you mean \"%.60s\"?", state->best_match);
    return state->hint;
}

const char *bwi_find_nearest_name(const char *const *names, const char *input_text) {
    suggestion state = {.input_text = input_text};
    for (; *names; names++)
        bwi_suggestion_add_candidate(&state, *names);
    return state.best_match;
}

int bwi_parse_hex_digit(char c) {
    if (c >= '0' && c <= '9')
        return c - '0';
    c = fold_char(c);
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* Parsing saturates here, so that a number too large for any range is rejected as out of range. */
#define SATURATED_NUMBER (INT64_MAX / 32)

static int64_t append_digit(int64_t number, int base, int digit) {
    return number >= SATURATED_NUMBER / base ? SATURATED_NUMBER : number * base + digit;
}

/* Returns the number of digits read. */
static int read_digits(const char **cursor, int base, int64_t *number) {
    int count = 0;
    for (int digit; (digit = bwi_parse_hex_digit(**cursor)) >= 0 && digit < base;
         ++*cursor, count++)
        *number = append_digit(*number, base, digit);
    return count;
}

static bool read_sign(const char **cursor) {
    bool negative = **cursor == '-';
    *cursor += negative || **cursor == '+';
    return negative;
}

/* Uses integer arithmetic, since a double would round 64.000000000000001 to an integer. */
static bool read_decimal(const char **cursor, int64_t *number) {
    if (!read_digits(cursor, 10, number))
        return false;
    int64_t power = 0;
    if (**cursor == '.') {
        const char *first = ++*cursor;
        *cursor += strspn(first, "0123456789");
        const char *end = *cursor;
        while (end > first && end[-1] == '0')
            end--;
        for (; first < end; first++, power--)
            *number = append_digit(*number, 10, *first - '0');
    }
    if (fold_char(**cursor) == 'e') {
        ++*cursor;
        bool negative = read_sign(cursor);
        int64_t exponent = 0;
        if (!read_digits(cursor, 10, &exponent))
            return false;
        power += negative ? -exponent : exponent;
    }
    for (; power > 0 && *number && *number < SATURATED_NUMBER; power--)
        *number = append_digit(*number, 10, 0);
    for (; power < 0 && *number; power++, *number /= 10)
        if (*number % 10 || *number == SATURATED_NUMBER)
            return false;
    return true;
}

bool bwi_parse_number(const char *input_text, int64_t *number) {
    int64_t plain_value;
    if (parse_plain_integer(input_text, &plain_value)) {
        *number = plain_value;
        return true;
    }
    const char *cursor = input_text + strspn(input_text, " \t");
    bool negative = read_sign(&cursor);
    int prefix_length = *cursor == '&' || *cursor == '$'                  ? 1
                        : cursor[0] == '0' && fold_char(cursor[1]) == 'x' ? 2
                                                                          : 0;
    cursor += prefix_length;
    int64_t magnitude = 0;
    if (prefix_length ? !read_digits(&cursor, 16, &magnitude) : !read_decimal(&cursor, &magnitude))
        return false;
    *number = negative ? -magnitude : magnitude;
    return cursor[strspn(cursor, " \t")] == '\0';
}

bool bwi_parse_option_number(const char *option, const char *input_text, int64_t min, int64_t max,
                             int64_t *number, bw_error *error) {
    return (bwi_parse_number(input_text, number) && *number >= min && *number <= max) ||
           bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                         "--%s takes an integer from %" PRId64 " to %" PRId64 ", not \"%s\"",
                         option, min, max, input_text);
}

bool bwi_decode_base64(const char *digits, text_buffer *bytes) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0, count = 0;
    for (; *digits && *digits != '='; digits++) {
        const char *digit = strchr(alphabet, *digits);
        if (!digit)
            return false;
        bits = bits << 6 | (unsigned)(digit - alphabet);
        count += 6;
        if (count >= 8) {
            count -= 8;
            bwi_text_append_char(bytes, (char)(bits >> count));
        }
    }
    return true;
}
