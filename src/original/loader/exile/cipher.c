/* The cipher on the files of Exile as it was sold. */
#include "original/loader/exile/tables.h"

#include "core/bits/bits.h"

/* Each file ends in a loop that does this in place, and stops by deciphering itself. The key is
 * a running sum, with carry, of the preceding stored bytes. */
static void decipher_bytes(const uint8_t *stored, size_t size, uint8_t *plaintext) {
    enum { MASK = 0xf2, STRIDE = 0x97 };
    carry_result key = {0x23, true};
    uint8_t previous = 0x78;
    for (size_t i = 0; i < size; i++) {
        carry_result sum = add8(previous ^ MASK, key.value, key.carry);
        key = add8(sum.value, STRIDE, sum.carry);
        previous = stored[i];
        plaintext[i] = previous ^ key.value;
    }
}

bool bwi_exile_decipher_file(const uint8_t *stored, size_t size, uint8_t *plaintext) {
    size_t prefix_size = size < EXILE_TYPE_TABLE_MAX_END ? size : EXILE_TYPE_TABLE_MAX_END;
    decipher_bytes(stored, prefix_size, plaintext);
    if (!bwi_exile_has_type_table(plaintext, prefix_size))
        return false;
    decipher_bytes(stored, size, plaintext);
    return true;
}
