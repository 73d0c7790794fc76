#include "original/loader/save_format.h"

#include "original/memory_map/elite/commander.h"
#include "original/memory_map/exile/saved_game.h"

#include <string.h>

size_t bwi_get_commander_offset(const uint8_t *bytes, size_t size) {
    constexpr size_t LOAD_ADDRESS_SIZE = 2;
    return size >= LOAD_ADDRESS_SIZE + COMMANDER_SIZE &&
                   bwi_elite_is_commander(bytes + LOAD_ADDRESS_SIZE)
               ? LOAD_ADDRESS_SIZE
               : 0;
}

save_format bwi_identify_save_format(const uint8_t *bytes, size_t size) {
    constexpr size_t MIN_EXILE_SIZE = 0x40; /* Includes the bytes that identify a position. */
    uint8_t padded[EXILE_SAVED_GAME_SIZE] = {0}, position[EXILE_POSITION_SIZE];
    if (size == 0 || size > sizeof padded)
        return SAVE_FORMAT_NONE;
    memcpy(padded, bytes, size);
    if (size >= MIN_EXILE_SIZE &&
        bwi_exile_decode_save(padded, position) != EXILE_SAVE_UNRECOGNISED)
        return SAVE_FORMAT_EXILE;
    bool is_commander = size <= COMMANDER_FILE_SIZE &&
                        bwi_elite_is_commander(padded + bwi_get_commander_offset(padded, size));
    return is_commander ? SAVE_FORMAT_COMMANDER : SAVE_FORMAT_NONE;
}
