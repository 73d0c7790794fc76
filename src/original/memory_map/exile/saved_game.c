#include "original/memory_map/exile/saved_game.h"

#include "core/bits/bits.h"

#include <string.h>

/* Offsets in a position. */
enum { FALLBACK_X = 0x2f, FALLBACK_Y = 0x34 };
enum { PLAINTEXT_CHECKSUM = EXILE_POSITION_CHECKSUM, STORED_CHECKSUM = EXILE_POSITION_SIZE - 1 };

/* The teleporter's fallback destination is constant, so the game uses it to recognise a
 * position. */
enum { FALLBACK_X_VALUE = 0x99, FALLBACK_Y_VALUE = 0x3c };
enum { PLAINTEXT_CHECKSUM_SEED = 0xdc, STORED_CHECKSUM_SEED = 0x43 };

/* The 6502's decimal-mode addition, including its behaviour for digits above nine. */
static carry_result add_decimal(uint8_t a, uint8_t b, bool carry) {
    unsigned units = (a & 0x0fU) + (b & 0x0fU) + carry;
    if (units > 9)
        units = ((units + 6) & 0x0f) + 0x10;
    unsigned sum = (a & 0xf0U) + (b & 0xf0U) + units;
    return sum > 0x9f ? (carry_result){get_low_byte(sum + 0x60), true}
                      : (carry_result){get_low_byte(sum), false};
}

/* Each byte's key is a running sum of the stored bytes before it. */
static carry_result advance_key(carry_result key, uint8_t previous_stored) {
    carry_result sum = add_decimal(previous_stored, key.value, key.carry);
    return add_decimal(sum.value, 0x15, sum.carry);
}

static carry_result get_initial_key(void) {
    return advance_key((carry_result){0x6e, true}, 0x92);
}

static uint8_t compute_checksum(uint8_t sum, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        sum ^= bytes[i];
    return sum;
}

exile_save_status bwi_exile_decode_save(const uint8_t *file,
                                        uint8_t position[EXILE_POSITION_SIZE]) {
    carry_result key = get_initial_key();
    for (size_t i = 0; i < EXILE_POSITION_SIZE; i++) {
        position[i] = file[i] ^ key.value;
        key = advance_key(key, file[i]);
        if ((i == FALLBACK_X && position[i] != FALLBACK_X_VALUE) ||
            (i == FALLBACK_Y && position[i] != FALLBACK_Y_VALUE))
            return EXILE_SAVE_UNRECOGNISED;
    }
    bool is_valid =
        position[PLAINTEXT_CHECKSUM] ==
            compute_checksum(PLAINTEXT_CHECKSUM_SEED, position, PLAINTEXT_CHECKSUM) &&
        position[STORED_CHECKSUM] == compute_checksum(STORED_CHECKSUM_SEED, file, STORED_CHECKSUM);
    position[PLAINTEXT_CHECKSUM] = PLAINTEXT_CHECKSUM_SEED;
    position[STORED_CHECKSUM] = STORED_CHECKSUM_SEED;
    return is_valid ? EXILE_SAVE_VALID : EXILE_SAVE_CORRUPT;
}

void bwi_exile_encode_save(const uint8_t position[EXILE_POSITION_SIZE],
                           uint8_t file[EXILE_SAVED_GAME_SIZE]) {
    memset(file, 0, EXILE_SAVED_GAME_SIZE);
    memcpy(file, position, EXILE_POSITION_SIZE);
    file[FALLBACK_X] = FALLBACK_X_VALUE;
    file[FALLBACK_Y] = FALLBACK_Y_VALUE;
    file[PLAINTEXT_CHECKSUM] = compute_checksum(PLAINTEXT_CHECKSUM_SEED, file, PLAINTEXT_CHECKSUM);
    carry_result key = get_initial_key();
    for (size_t i = 0; i < EXILE_SAVED_GAME_SIZE; i++) {
        if (i == STORED_CHECKSUM)
            file[i] = compute_checksum(STORED_CHECKSUM_SEED, file, STORED_CHECKSUM);
        file[i] ^= key.value;
        key = advance_key(key, file[i]);
    }
}

bool bwi_exile_find_embedded_save(const uint8_t *bytes, size_t size,
                                  uint8_t position[EXILE_POSITION_SIZE]) {
    for (size_t offset = 0; offset + EXILE_SAVED_GAME_SIZE <= size; offset++)
        if (bwi_exile_decode_save(bytes + offset, position) == EXILE_SAVE_VALID)
            return true;
    return false;
}
