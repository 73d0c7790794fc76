/* Synthetic discs, tapes and archives, whose games are seeded random bytes registered as
 * releases. */
#include "media/containers.h"
#include "original/loader/release_file.h"
#include "original/loader/saved_state.h"
#include "testing.h"
#include "util/text.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

enum { EXILE_SIZE = 0x6000, CARTRIDGE_SIZE = 0x20000 };

static uint8_t random_bytes[CARTRIDGE_SIZE + 0x400], side[SIDE], image[2 * SIDE];
static const uint8_t *const exile = random_bytes, *const code = random_bytes + 0x100,
                            *const data = random_bytes + 0x200,
                            *const cartridge = random_bytes + 0x300;
static release_file test_releases[] = {
    {GAME_EXILE_STANDARD, ROLE_CODE, EXILE_SIZE, {"test", true}},
    {GAME_ELITE_MASTER, ROLE_CODE, 0x1000, {"test", true, 0x8000, 0x1400, 0x1402}},
    {GAME_ELITE_MASTER, ROLE_DATA, 0x4200},
    {GAME_ELITE_NES, ROLE_CODE, CARTRIDGE_SIZE, {"test", true, 0xc000}},
};
static const release_file_list known_files = {test_releases,
                                              sizeof test_releases / sizeof *test_releases};
static game_set *games;
static bw_error error;

static int make_games(void **) {
    uint32_t seed = 1;
    for (size_t i = 0; i < sizeof random_bytes; i++) {
        seed = seed * 1664525U + 1013904223U;
        random_bytes[i] = (uint8_t)(seed >> 24);
    }
    for (size_t i = 0; i < known_files.count; i++)
        test_releases[i].digests =
            bwi_compute_file_digests(random_bytes + 0x100 * i, test_releases[i].size);
    return 0;
}

static int free_games(void **) {
    bwi_game_set_free(games);
    return 0;
}

static bool open_file(const char *name, const void *bytes, size_t size) {
    bwi_game_set_free(games);
    games = bwi_game_set_new_with_releases(&known_files);
    return bwi_game_set_add_bytes(games, name, bytes, size, &error);
}

static void assert_opens_exile(const char *name, const void *bytes, size_t size) {
    if (!open_file(name, bytes, size))
        fail_msg("%s", error.message);
    assert_true(bwi_game_set_get_exile(games)->is_known_release);
    assert_memory_equal(bwi_game_set_get_exile(games)->memory + 0x100, exile, EXILE_SIZE);
}

static void assert_open_fails(const void *bytes, size_t size, const char *expected_message) {
    assert_false(open_file("mine", bytes, size));
    assert_contains(error.message, "mine: ");
    assert_contains(error.message, expected_message);
    assert_null(bwi_game_set_get_exile(games));
}

static void format_with_exile(void) {
    memset(side, 0, sizeof side);
    disc_add_file(side, 0, "\xc7\xe1me   \xa4", 7, exile, EXILE_SIZE);
}

static void interleave_side(int side_index) {
    memset(image, 0xe5, sizeof image);
    for (int track = 0; track < 80; track++)
        memcpy(image + (2 * track + side_index) * TRACK, side + track * TRACK, TRACK);
}

TEST(identifies_padded_loose_file_by_content) {
    assert_opens_exile("notes.txt", exile, EXILE_SIZE);
    assert_opens_exile("padded", exile, EXILE_SIZE + 200);
    assert_open_fails(random_bytes + 1, EXILE_SIZE, "neither Exile nor Elite");
    assert_open_fails("", 0, "neither Exile nor Elite");
}

TEST(image_preserves_patched_bytes) {
    memcpy(image, exile, EXILE_SIZE);
    for (int i = 0; i < 10; i++)
        image[2000 * i] ^= 1;
    assert_true(open_file("patched", image, EXILE_SIZE));
    assert_false(bwi_game_set_get_exile(games)->is_known_release);
    assert_memory_equal(bwi_game_set_get_exile(games)->memory + 0x100, image, EXILE_SIZE);
}

TEST(stores_each_distinct_copy_once) {
    assert_opens_exile("game", exile, EXILE_SIZE);
    memcpy(image, exile, EXILE_SIZE);
    image[0x1e37] ^= 1;
    assert_true(bwi_game_set_add_bytes(games, "again", exile, EXILE_SIZE, &error));
    assert_true(bwi_game_set_add_bytes(games, "patched", image, EXILE_SIZE, &error));
    game_id id = bwi_game_set_get_exile(games)->id;
    assert_ptr_equal(bwi_game_set_get_copy(games, id, 0), bwi_game_set_get_exile(games));
    assert_string_equal(bwi_game_set_get_copy(games, id, 1)->path, "patched");
    assert_contains(bwi_game_set_get_copy(games, id, 1)->variant, "modified copy");
    assert_null(bwi_game_set_get_copy(games, id, 2));

    format_with_exile();
    disc_add_file(side, 0, "PATCHED$", 7 + EXILE_SIZE / 256 + 1, image, EXILE_SIZE);
    assert_opens_exile("both", side, SIDE);
    assert_contains(bwi_game_set_get_copy(games, id, 1)->path, "PATCHED");
}

TEST(fingerprint_covers_map_but_not_code) {
    char expected[17];
    assert_opens_exile("game", exile, EXILE_SIZE);
    memcpy(expected, bwi_game_set_get_exile(games)->fingerprint, sizeof expected);
    memcpy(image, exile, EXILE_SIZE);
    image[0x1e37] ^= 1;
    assert_true(open_file("game", image, EXILE_SIZE));
    assert_string_equal(bwi_game_set_get_exile(games)->fingerprint, expected);
    image[bwi_game_set_get_exile(games)->map_address - 0x100] ^= 1;
    assert_true(open_file("game", image, EXILE_SIZE));
    assert_string_not_equal(bwi_game_set_get_exile(games)->fingerprint, expected);
}

TEST(loads_disc_of_any_geometry_and_extension) {
    format_with_exile();
    assert_opens_exile("full.dsd", side, SIDE);
    assert_opens_exile("trimmed.ssd", side, 7 * SECTOR + EXILE_SIZE);
    assert_string_equal(bwi_game_set_get_exile(games)->path, "trimmed.ssd: Game");
    assert_memory_equal(bwi_game_set_get_exile(games)->catalogue, side, 2 * SECTOR);
    for (int side_index = 0; side_index < 2; side_index++) {
        interleave_side(side_index);
        assert_opens_exile("two.ssd", image, sizeof image);
        assert_opens_exile("two-trimmed.ssd", image, 22 * TRACK);
    }
    memset(image, 0, SIDE);
    memcpy(image + SIDE, side, SIDE);
    assert_opens_exile("one-side-after-the-other.dsd", image, sizeof image);
}

TEST(reads_62_file_catalogue) {
    memset(side, 0, sizeof side);
    memset(side + 2 * SECTOR, 0xaa, 8);
    disc_add_file(side, 2, "GAME   $", 300, exile, EXILE_SIZE);
    assert_opens_exile("watford.ssd", side, SIDE);
}

TEST(reports_truncation_at_any_offset) {
    format_with_exile();
    for (size_t size = 7 * SECTOR; size < 7 * SECTOR + EXILE_SIZE; size += 499)
        assert_open_fails(side, size, "truncated");
    assert_open_fails(exile, EXILE_SIZE - 1, "only 24575 of this file's 24576 bytes");
}

TEST(rejects_flux_images_with_supported_format_hint) {
    assert_open_fails("HXCPICFE....", 12, "HFE");
    assert_open_fails("FSD.........", 12, "supply the .ssd");
    memset(side, 0, sizeof side);
    assert_false(open_file("elite.dsk", side, 143360));
    assert_contains(error.message, "an Apple II disc");
}

TEST(reads_tape_blocks) {
    text_buffer tape = {0};
    bwi_text_append_bytes(&tape, "UEF File!\0\12\0", 12);
    tape_add_file(&tape, "LOADER", random_bytes + 9, 2 * SECTOR);
    tape_add_file(&tape, "GAME", exile, EXILE_SIZE);
    assert_opens_exile("tape", tape.chars, tape.length);
    assert_open_fails(tape.chars, tape.length - 1000, "truncated");
    bwi_text_free(&tape);
}

TEST(splits_cartridge_into_banks) {
    memcpy(image, (uint8_t[16]){'N', 'E', 'S', 0x1a, 8}, 16);
    memcpy(image + 16, cartridge, CARTRIDGE_SIZE);
    assert_true(open_file("rom", image, 16 + CARTRIDGE_SIZE));
    const game_image *nes = bwi_game_set_get_elite(games, "NES");
    assert_memory_equal(nes->banks, cartridge, CARTRIDGE_SIZE);
    assert_memory_equal(nes->memory + 0xc000, nes->banks[7], GAME_NES_BANK_SIZE);
    assert_open_fails(image, 70000, "truncated");
}

TEST(assembles_game_from_loose_files) {
    assert_true(open_file("first", code, test_releases[1].size));
    assert_false(bwi_game_set_check_complete(games, &error));
    assert_contains(error.message, "BDATA is missing");
    assert_true(bwi_game_set_add_bytes(games, "second", data, test_releases[2].size, &error));
    assert_true(bwi_game_set_check_complete(games, &error));
    const uint8_t *memory = bwi_game_set_get_elite(games, "master")->memory;
    assert_int_equal((uint8_t)(memory[0x1400] + memory[0x1401]), code[0x100]);
}

TEST(finds_universe_files_by_name) {
    assert_true(open_file("scenes/U.MINE.bin", random_bytes + 5, UNIVERSE_FILE_SIZE));
    assert_non_null(bwi_game_set_find_saved_state(games, "u.mine"));
    memset(side, 0, sizeof side);
    disc_add_file(side, 0, "SKY    U", 9, random_bytes + 5, UNIVERSE_FILE_SIZE);
    interleave_side(1);
    assert_true(open_file("disc", image, sizeof image));
    assert_memory_equal(bwi_game_set_find_saved_state(games, "sky")->universe.bytes,
                        random_bytes + 5, UNIVERSE_FILE_SIZE);
    assert_null(bwi_game_set_find_saved_state(games, "sea"));
}

TEST(reads_nested_archives) {
    format_with_exile();
    text_buffer gzip = make_gzip(side, SIDE),
                zip = make_zip("discs/game.ssd.gz", gzip.chars, gzip.length);
    assert_opens_exile("game.ssd", gzip.chars, gzip.length);
    assert_opens_exile("all.zip", zip.chars, zip.length);
    assert_string_equal(bwi_game_set_get_exile(games)->path, "all.zip: discs/game.ssd.gz: Game");
    assert_open_fails(gzip.chars, gzip.length / 2, "truncated");
    assert_open_fails(zip.chars, zip.length / 2, "truncated");
    for (int depth = 2; depth <= MEDIA_MAX_DEPTH; depth++) {
        text_buffer outer = make_gzip(zip.chars, zip.length);
        bwi_text_free(&zip);
        zip = outer;
    }
    assert_open_fails(zip.chars, zip.length, "nested deeper");
    bwi_text_free(&gzip);
    bwi_text_free(&zip);
}

TEST(rejects_archive_above_decompression_limit) {
    memset(side, 0, sizeof side);
    text_buffer member = make_gzip(side, SIDE), archive = {0};
    for (int i = 0; i <= GAME_FILE_LIMIT / SIDE; i++)
        bwi_text_append_bytes(&archive, member.chars, member.length);
    assert_open_fails(archive.chars, archive.length, "limit of 64 MB");
    bwi_text_free(&member);
    bwi_text_free(&archive);
}

TEST(rejects_archive_of_discs_with_overlapping_files) {
    memset(side, 0, sizeof side);
    for (int i = 0; i < 31; i++)
        disc_add_file(side, 0, "SAME   $", 2, random_bytes + 1, EXILE_SIZE);
    text_buffer archive = make_zip_of_copies(2000, side, 2 * SECTOR + EXILE_SIZE);
    assert_open_fails(archive.chars, archive.length, "too much to search");
    bwi_text_free(&archive);
}

TEST(rejects_oversized_tape) {
    enum { SIZE = 20 << 20 };
    char *tape = memcpy(bwi_calloc_or_exit(SIZE), "UEF File!", sizeof "UEF File!");
    assert_open_fails(tape, SIZE, "too much to search");
    free(tape);
}

/* Exile's code starts with eight zero obstruction heights; a blueprint has six bytes per vertex. */
TEST(unscrambles_supplied_games) {
    bw_games *supplied_games = bw_games_open(nullptr, &error);
    assert_non_null(supplied_games);
    if (!bw_games_found(supplied_games, 0)) {
        bw_games_free(supplied_games);
        print_message("Skipped: reading real games, which needs BEEBWORLD_GAME\n");
        skip();
    }
    for (game_id id = 0; id < GAME_COUNT; id++) {
        const game_image *game = bwi_game_set_get_image(bwi_get_game_set(supplied_games), id);
        if (game && !game->blueprint_table)
            assert_memory_equal(game->memory + 0x100, (uint8_t[8]){0}, 8);
        for (int type = 0; game && game->blueprint_table && type < 3; type++) {
            const uint8_t *entry = game->memory + game->blueprint_table + 2 * type;
            int vertex_bytes = game->memory[(uint16_t)(entry[0] + (entry[1] << 8) + 8)];
            assert_true(vertex_bytes > 0 && vertex_bytes % 6 == 0);
        }
    }
    bw_games_free(supplied_games);
}

int main(void) {
    return run_registered_tests(make_games, free_games);
}
