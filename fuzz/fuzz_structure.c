/* The search for ships and for Exile's tables. An input is a whole Elite file, scrambled as its
 * first byte selects, or patches to an Exile file, which is too long to fuzz whole. */
#include "fuzz.h"
#include "original/memory_map/elite/blueprints.h"
#include "original/memory_map/exile/level.h"
#include "original/synthetic_games.h"

enum { UNSCRAMBLED = SCRAMBLE_METHOD_COUNT, CARTRIDGE, EXILE, ENCIPHERED_EXILE, ENCODING_COUNT };

static void add_encoded_seed(int encoding, text_buffer file) {
    text_buffer input = {0};
    bwi_text_append_char(&input, (char)encoding);
    bwi_text_append_bytes(&input, bwi_text_get_string(&file), file.length);
    fuzz_add_text_seed(input);
    bwi_text_free(&file);
}

void fuzz_make_seeds(void) {
    for (game_id id = GAME_ELITE_CASSETTE; id < GAME_ELITE_NES; id++)
        add_encoded_seed((int)id % CARTRIDGE, make_synthetic_ships(id, 0x5600, 0));
    add_encoded_seed(CARTRIDGE, make_synthetic_ships(GAME_ELITE_NES, 0x8000, 0));
    add_encoded_seed(UNSCRAMBLED, make_synthetic_missile());
    add_encoded_seed(EXILE, (text_buffer){0});
    add_encoded_seed(ENCIPHERED_EXILE, (text_buffer){0});
}

static text_buffer make_file(int encoding, const uint8_t *bytes, size_t size) {
    static const uint8_t zeros[GAME_NES_BANKS * GAME_NES_BANK_SIZE];
    text_buffer file = {0};
    if (encoding >= EXILE) {
        file = make_synthetic_exile_file(size % 2);
        fuzz_apply_patches((uint8_t *)file.chars, file.length, bytes, size);
    } else {
        bwi_text_append_bytes(&file, zeros, encoding == CARTRIDGE ? GAME_NES_BANK_SIZE : 1);
        bwi_text_append_bytes(&file, bytes, size);
    }
    if (encoding == CARTRIDGE && file.length < sizeof zeros)
        bwi_text_append_bytes(&file, zeros, sizeof zeros - file.length);
    if (encoding < UNSCRAMBLED)
        scramble_elite(&file, encoding);
    if (encoding == ENCIPHERED_EXILE)
        encipher_exile(&file);
    return file;
}

static void add_file(game_set *games, const char *name, text_buffer file) {
    (void)bwi_game_set_add_bytes(games, name, (const uint8_t *)file.chars, file.length,
                                 &(bw_error){{0}});
    bwi_text_free(&file);
}

/* Adds the disc version's other files, without which the fuzzed one is not a game. */
static void complete_disc(game_set *games) {
    for (unsigned set = 1; set < GAME_SHIP_SETS; set++)
        add_file(games, "ships", make_synthetic_ships(GAME_ELITE_DISC, 0x5600, set));
    add_file(games, "loader", make_synthetic_missile());
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static elite_model_storage model_storage;
    static bw_exile_level level;
    if (!size)
        return 0;
    game_set *games = bwi_game_set_new();
    bw_error error;
    add_file(games, "D.MOA", make_file(bytes[0] % ENCODING_COUNT, bytes + 1, size - 1));
    if (!bwi_game_set_check_complete(games, &error))
        complete_disc(games);
    if (bwi_game_set_get_exile(games))
        bwi_exile_read_level(&level, bwi_game_set_get_exile(games));
    for (game_id id = GAME_ELITE_CASSETTE; id < GAME_COUNT; id++)
        if (bwi_game_set_get_image(games, id))
            (void)bwi_elite_read_models(bwi_game_set_get_image(games, id), 0, &model_storage,
                                        &(bw_elite_data){0}, &error);
    bwi_game_set_free(games);
    return 0;
}
