/* Tape images. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

void fuzz_make_seeds(void) {
    fuzz_add_text_seed(make_small_tape());
}

/* Corrects the checksum of each block header, so that a mutated one is still accepted. */
static void fix_header_checksums(uint8_t *tape, size_t size) {
    enum { MAX_NAME = 10, FIELDS = 17 };
    for (size_t offset = 0; offset + MAX_NAME + FIELDS + 4 < size; offset++) {
        if (tape[offset] != '*')
            continue;
        size_t end = offset + 2 + strnlen((const char *)tape + offset + 1, MAX_NAME) + FIELDS;
        unsigned crc = 0;
        for (size_t i = offset + 1; i < end; i++)
            for (int bit = 7; bit >= 0; bit--)
                crc = crc << 1 ^ ((crc >> 15 ^ tape[i] >> bit) & 1 ? 0x1021 : 0);
        tape[end] = (uint8_t)(crc >> 8);
        tape[end + 1] = (uint8_t)crc;
        offset = end;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char signature[] = {'U', 'E', 'F', ' ', 'F', 'i', 'l', 'e', '!'};
    if (size < sizeof signature)
        return 0;
    uint8_t *tape = memcpy(bwi_calloc_or_exit(size), bytes, size);
    if (tape[0] & 1)
        fix_header_checksums(tape, size);
    memcpy(tape, signature, sizeof signature);
    fuzz_open_game_file(tape, size);
    free(tape);
    return 0;
}
