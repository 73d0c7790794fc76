/* Disc images of each filing system, collections of them, and the loose files and cartridges
 * that the same reader distinguishes. */
#include "fuzz.h"
#include "media/containers.h"

#include <string.h>

/* A Commodore disc has a fixed size that is too large to fuzz. An input that begins with the
 * first byte of its allocation map is copied over its directory and its first track. */
enum { D64_FIRST_BYTE = 18, D64_DIRECTORY = 357 * SECTOR, D64_REGION_SIZE = 4 * SECTOR };

static void add_other_filing_system_seeds(void) {
    text_buffer small = make_small_disc(false), collection = make_mmb(1, &small);
    fuzz_add_seed(collection.chars, collection.length - SIDE + small.length);
    fuzz_add_text_seed(make_adfs_disc("Game", 12, get_small_game_file(0), SMALL_FILE_SIZE, 16));
    fuzz_add_text_seed(make_econet_disc("Game", get_small_game_file(0), SMALL_FILE_SIZE));

    /* Opus's table of volumes, on a track of eighteen sectors. */
    uint8_t opus[24 * SECTOR] = {[16 * SECTOR + 1] = 0x05, 0xa0, 18, [16 * SECTOR + 8] = 1};
    disc_add_file(opus, 0, "GAME   $", 19, get_small_game_file(0), SMALL_FILE_SIZE);
    opus[SECTOR + 15] = 1;
    fuzz_add_seed(opus, sizeof opus);

    text_buffer d64 =
        make_d64_disc("U.SCENE", get_small_game_file(SMALL_FILE_COUNT), UNIVERSE_FILE_SIZE);
    memcpy(d64.chars + D64_DIRECTORY + D64_REGION_SIZE, d64.chars, D64_REGION_SIZE);
    fuzz_add_seed(d64.chars + D64_DIRECTORY, 2 * D64_REGION_SIZE);
    bwi_text_free(&d64);
    bwi_text_free(&collection);
    bwi_text_free(&small);
}

void fuzz_make_seeds(void) {
    fuzz_add_text_seed(make_small_disc(false));
    fuzz_add_text_seed(make_small_disc(true));
    fuzz_add_seed(get_small_game_file(1), SMALL_FILE_SIZE);
    text_buffer cartridge = {0};
    bwi_text_append_bytes(&cartridge, (const char[16]){"NES\x1a"}, 16);
    bwi_text_append_bytes(&cartridge, get_small_game_file(0), SMALL_FILE_SIZE);
    fuzz_add_text_seed(cartridge);
    add_other_filing_system_seeds();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_open_game_file(bytes, size);
    if (size >= 2 * D64_REGION_SIZE && bytes[0] == D64_FIRST_BYTE) {
        text_buffer d64 = make_d64_disc("", "", 0);
        memcpy(d64.chars + D64_DIRECTORY, bytes, D64_REGION_SIZE);
        memcpy(d64.chars, bytes + D64_REGION_SIZE, D64_REGION_SIZE);
        fuzz_open_game_file((const uint8_t *)d64.chars, d64.length);
        bwi_text_free(&d64);
    }
    return 0;
}
