#include "world/key_sequence.h"

#include "util/parse.h"

/* Returns false if there is no digit at `*cursor`, or if the number exceeds 32 bits. */
static bool parse_unsigned(const char **cursor, int base, uint32_t *number) {
    const char *start = *cursor;
    uint64_t value = 0;
    for (int digit;
         value <= UINT32_MAX && (digit = bwi_parse_hex_digit(**cursor)) >= 0 && digit < base;
         ++*cursor)
        value = value * (unsigned)base + (unsigned)digit;
    *number = (uint32_t)value;
    return *cursor > start && value <= UINT32_MAX;
}

bool bwi_key_sequence_read_run(const char **cursor, key_run *run) {
    while (**cursor == ' ')
        ++*cursor;
    const char *end = *cursor;
    key_run parsed = {.ticks = 1};
    bool ok = parse_unsigned(&end, 16, &parsed.keys);
    if (ok && *end == '*') {
        end++;
        ok = parse_unsigned(&end, 10, &parsed.ticks);
    }
    if (!ok || (*end && *end != ' '))
        return false;
    *cursor = end;
    *run = parsed;
    return true;
}

void bwi_key_sequence_append_run(text_buffer *sequence, key_run run) {
    char buffer[sizeof " ffffffff"], *end = buffer + sizeof buffer, *start = end;
    do
        *--start = "0123456789abcdef"[run.keys & 15];
    while (run.keys >>= 4);
    if (sequence->length)
        *--start = ' ';
    bwi_text_append_bytes(sequence, start, (size_t)(end - start));
    if (run.ticks != 1) {
        bwi_text_append_char(sequence, '*');
        bwi_text_append_int(sequence, run.ticks);
    }
}
