#include "original/loader/sound_files.h"

#include "core/bits/bits.h"

#include <string.h>

/* One sample follows the table, and each of the others follows the 0 that ends another. */
bool bwi_is_exile_speech(const uint8_t *bytes, size_t size) {
    enum { TABLE_SIZE = 14, MIN_SAMPLE_SIZE = 64 };
    int first_sample_count = 0;
    for (size_t entry = 0; entry < TABLE_SIZE && TABLE_SIZE < size; entry += 2) {
        size_t offset = join_bytes(bytes[entry + 1], bytes[entry]);
        if (offset < TABLE_SIZE || offset + MIN_SAMPLE_SIZE > size ||
            (offset > TABLE_SIZE && bytes[offset - 1]) ||
            memchr(bytes + offset, 0, MIN_SAMPLE_SIZE))
            return false;
        first_sample_count += offset == TABLE_SIZE;
    }
    return first_sample_count == 1;
}

/* In a loader they are consecutive, and each begins with its number and a step of 1. The operating
 * system stores them without their numbers. */
void bwi_copy_elite_envelopes(uint8_t *envelopes, const uint8_t *bytes, size_t size) {
    enum { RECORD_SIZE = 14, TABLE_SIZE = ELITE_ENVELOPE_COUNT * RECORD_SIZE };
    for (size_t offset = 0; offset + TABLE_SIZE <= size; offset++) {
        const uint8_t *table = bytes + offset;
        size_t count = 0;
        while (count < ELITE_ENVELOPE_COUNT && table[count * RECORD_SIZE] == count + 1 &&
               table[count * RECORD_SIZE + 1] == 1)
            count++;
        for (size_t n = 0; count == ELITE_ENVELOPE_COUNT && n < count; n++)
            memcpy(envelopes + n * ELITE_ENVELOPE_SIZE, table + n * RECORD_SIZE + 1,
                   RECORD_SIZE - 1);
    }
}

/* In both kinds of file the data follows less than a page of code. */
void bwi_scan_sound_file(sound_files *sounds, const media_file *file) {
    enum { PAGE = 0x100 };
    if (file->damage || file->size < PAGE)
        return;
    if (!sounds->envelopes[0])
        bwi_copy_elite_envelopes(sounds->envelopes, file->bytes, PAGE);
    for (size_t offset = 0; offset < PAGE && !sounds->speech[0] && !sounds->speech[1]; offset++) {
        size_t size =
            file->size - offset < EXILE_SPEECH_SIZE ? file->size - offset : EXILE_SPEECH_SIZE;
        if (bwi_is_exile_speech(file->bytes + offset, size))
            memcpy(sounds->speech, file->bytes + offset, size);
    }
}

void bwi_merge_sound_files(sound_files *sounds, const sound_files *source) {
    if (!sounds->speech[0] && !sounds->speech[1])
        memcpy(sounds->speech, source->speech, sizeof sounds->speech);
    if (!sounds->envelopes[0])
        memcpy(sounds->envelopes, source->envelopes, sizeof sounds->envelopes);
}
