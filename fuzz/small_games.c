#include "compare/lockstep/verify.h"
#include "fuzz.h"
#include "media/containers.h"

#include <string.h>

static uint8_t random_bytes[SMALL_FILE_COUNT + 1][SMALL_FILE_SIZE];
static release_file parts[SMALL_FILE_COUNT] = {
    {GAME_EXILE_STANDARD, ROLE_CODE, SMALL_FILE_SIZE, {"small", true}},
    {GAME_ELITE_ELECTRON, ROLE_CODE, SMALL_FILE_SIZE, {"small", true, 0x0d00}},
    {GAME_ELITE_ELECTRON, ROLE_DATA, SMALL_FILE_SIZE},
};

static const release_file_list *get_small_releases(void) {
    static release_file_list releases = {parts, 0};
    for (rng_state rng = {1}; releases.count < SMALL_FILE_COUNT; releases.count++) {
        for (size_t i = 0; i < SMALL_FILE_SIZE; i++)
            random_bytes[releases.count][i] = bwi_rng_next_byte(&rng);
        parts[releases.count].digests =
            bwi_compute_file_digests(random_bytes[releases.count], SMALL_FILE_SIZE);
    }
    return &releases;
}

const uint8_t *get_small_game_file(int number) {
    get_small_releases();
    return random_bytes[number];
}

text_buffer make_small_disc(bool two_sided) {
    uint8_t side[2 * TRACK] = {0};
    disc_add_file(side, 0, "Exile  $", 4, get_small_game_file(0), SMALL_FILE_SIZE);
    disc_add_file(side, 0, "CODE   E", 8, get_small_game_file(1), SMALL_FILE_SIZE);
    disc_add_file(side, 0, "DATA   E", 12, get_small_game_file(2), SMALL_FILE_SIZE);
    memset(side + 2 * SECTOR, 0xaa, 8); /* Watford's second catalogue */
    disc_add_file(side, 2, "SCENE  U", 16, get_small_game_file(SMALL_FILE_COUNT),
                  UNIVERSE_FILE_SIZE);
    text_buffer image = {0};
    for (int track = 0; track < 2; track++)
        for (int copy = 0; copy <= two_sided; copy++)
            bwi_text_append_bytes(&image, side + track * TRACK, TRACK);
    return image;
}

text_buffer make_small_tape(void) {
    text_buffer tape = {0};
    bwi_text_append_bytes(&tape, "UEF File!\0\x0a\0", 12);
    tape_add_file(&tape, "EXILE", get_small_game_file(0), SMALL_FILE_SIZE);
    tape_add_file(&tape, "ELITEcode", get_small_game_file(1), SMALL_FILE_SIZE);
    tape_add_file(&tape, "ELITEdata", get_small_game_file(2), SMALL_FILE_SIZE);
    return tape;
}

static bool is_empty(const game_set *games) {
    return !bwi_game_set_get_exile(games) && !bwi_game_set_get_image(games, GAME_ELITE_ELECTRON) &&
           !bwi_game_set_get_saved_state(games, 0);
}

void fuzz_open_game_file(const uint8_t *bytes, size_t size) {
    game_set *games = bwi_game_set_new_with_releases(get_small_releases());
    bw_error error = {0};
    if (!bwi_game_set_add_bytes(games, "mine", bytes, size, &error))
        REQUIRE(error.message[0] && is_empty(games));
    else if (bwi_game_set_check_complete(games, &error))
        REQUIRE(!is_empty(games));
    for (const char *c = error.message; *c; c++)
        REQUIRE((unsigned char)*c >= ' ');
    bwi_game_set_free(games);
}
