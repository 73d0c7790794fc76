#include "original/loader/elite/universe_file.h"

#include "core/elite/bubble/types.h"
#include "original/loader/release_file.h"

#include <string.h>

/* Checks the size and the slot table, and ignores the name. */
static bool is_universe(const media_file *file) {
    const elite_version *version = &bwi_elite_versions[BW_ELITE_6502SP];
    if (file->size != UNIVERSE_FILE_SIZE)
        return false;
    const uint8_t *slots = file->bytes + UNIVERSE_SLOTS_OFFSET;
    for (unsigned slot = 2; slot < version->slot_count && slots[slot]; slot++)
        if (!bwi_elite_number_to_type(version, slots[slot]))
            return false;
    return elite_is_planet(slots[0]) && (slots[1] == BW_ELITE_SUN || slots[1] == BW_ELITE_STATION);
}

bool bwi_elite_read_universe(media_walk *walk, const media_file *file, universe_file *universe) {
    const char *name = file->name;
    if (!is_universe(file)) {
        if ((name[0] != 'U' && name[0] != 'u') || name[1] != '.')
            return false;
        if (file->size < UNIVERSE_FILE_SIZE || file->size > MAX_FILE_PADDING) {
            bwi_media_skip(walk, BW_ERROR_CORRUPT_FILE, file->path,
                           "a Universe Editor file is 801 bytes long, and this is not; supply the "
                           "whole file, or its disc");
            return false;
        }
    }
    size_t length = strlen(name);
    if (length > strlen("U.bin") && (bwi_has_suffix(name, ".bin") || bwi_has_suffix(name, ".prg")))
        length -= strlen(".bin");
    *universe = (universe_file){0};
    for (size_t i = 0; i < length && i < sizeof universe->name - 1; i++)
        universe->name[i] = byte_to_printable((unsigned char)name[i]);
    memcpy(universe->bytes, file->bytes, sizeof universe->bytes);
    return true;
}
