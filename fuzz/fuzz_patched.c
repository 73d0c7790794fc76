/* A recognised game with arbitrary data. The input is repeated through the memory that the map,
 * the sprites, the new game and the ships are read from. */
#include "compare/lockstep/verify.h"
#include "fuzz.h"

#include "world/original/games.h"

#include <string.h>

enum { MAX_SIZE = 0x8000 };

static const char *const scenes[] = {
    "{\"world\":\"exile\",\"start\":\"new-game\",\"steps\":[{\"tick\":6,\"keys\":[\"up\"]}]}",
    "{\"world\":\"exile\",\"start\":\"surface\",\"steps\":[{\"tick\":6,\"keys\":[\"fire\"]}]}",
    ("{\"world\":\"elite\",\"version\":\"electron\",\"steps\":[{\"add\":{\"type\":\"viper\","
     "\"position\":[0,0,500]}},{\"tick\":2},{\"draw\":{}}]}"),
};

enum { SCENES = sizeof scenes / sizeof *scenes };

void fuzz_make_seeds(void) {
    for (int n = 0; n < 8 * SCENES; n++) {
        rng_state rng = bwi_rng_seed_case(1, (uint64_t)n);
        uint8_t input[1021] = {n % SCENES};
        for (size_t i = 1; i < sizeof input; i++)
            input[i] = (uint8_t)(bwi_rng_next_byte(&rng) >> n / SCENES);
        fuzz_add_seed(input, sizeof input);
    }
}

/* Returns the first release of a game's file, with the digests of `bytes`. */
static release_file make_matching_release(game_id game, int role, const uint8_t *bytes) {
    const release_file *release = bwi_release_files.files;
    while (release->game != game || release->role != role)
        release++;
    release_file matching = *release;
    matching.digests = bwi_compute_file_digests(bytes, release->size);
    return matching;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static uint8_t file[MAX_SIZE];
    if (size < 2)
        return 0;
    for (size_t offset = 0; offset < MAX_SIZE; offset += size - 1)
        memcpy(file + offset, bytes + 1,
               size - 1 < MAX_SIZE - offset ? size - 1 : MAX_SIZE - offset);
    const char *source = scenes[bytes[0] % SCENES];
    game_id game = strstr(source, "elite") ? GAME_ELITE_ELECTRON : GAME_EXILE_ENHANCED;
    release_file parts[2];
    release_file_list releases = {parts, (size_t)bwi_get_role_count(game)};
    for (int role = 0; role < bwi_get_role_count(game); role++)
        parts[role] = make_matching_release(game, role, file);
    game_set *games = bwi_game_set_new_with_releases(&releases);
    bw_error error;
    for (int role = 0; role < bwi_get_role_count(game); role++)
        (void)bwi_game_set_add_bytes(games, "patched", file, parts[role].size, &error);
    bw_games *wrapped = bwi_wrap_game_set(games);
    if (bwi_game_set_get_image(games, game))
        fuzz_run_scene(source, strlen(source), wrapped);
    bw_games_free(wrapped);
    return 0;
}
