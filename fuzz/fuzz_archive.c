/* gzip and zip files, and each within the other. */
#include "fuzz.h"
#include "media/containers.h"

void fuzz_make_seeds(void) {
    text_buffer tape = make_small_tape(), compressed_tape = make_gzip(tape.chars, tape.length);
    text_buffer zip =
        make_zip("games/U.SCENE", get_small_game_file(SMALL_FILE_COUNT), UNIVERSE_FILE_SIZE);
    fuzz_add_text_seed(make_zip("game.uef", compressed_tape.chars, compressed_tape.length));
    fuzz_add_text_seed(make_zip_of_copies(2, zip.chars, zip.length));
    fuzz_add_text_seed(make_zip_of_copies(1, get_small_game_file(0), SMALL_FILE_SIZE));
    fuzz_add_text_seed(make_gzip(zip.chars, zip.length));
    fuzz_add_text_seed(
        make_zip_with_unusual_readme(false, get_small_game_file(0), SMALL_FILE_SIZE));
    fuzz_add_text_seed(compressed_tape);
    fuzz_add_text_seed(zip);
    bwi_text_free(&tape);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_open_game_file(bytes, size);
    return 0;
}
