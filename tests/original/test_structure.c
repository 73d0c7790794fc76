/* Recognising games that match no release's digest by the structure of their data. */
#include "original/loader/matched_files.h"
#include "original/memory_map/elite/blueprints.h"
#include "original/memory_map/exile/level.h"
#include "original/synthetic_games.h"
#include "testing.h"

#include <stdio.h>
#include <string.h>

static game_set *games;
static bw_error error;

static void reset_games(void) {
    bwi_game_set_free(games);
    games = bwi_game_set_new();
}

/* Frees `file`. */
static bool add_file(const char *name, text_buffer file) {
    bool ok = bwi_game_set_add_bytes(games, name, (const uint8_t *)file.chars, file.length, &error);
    bwi_text_free(&file);
    return ok;
}

/* Frees `file`. */
static text_buffer prepend_padding(size_t size, text_buffer file) {
    text_buffer padded = {0};
    while (padded.length < size)
        bwi_text_append_char(&padded, (char)(padded.length * 7));
    bwi_text_append_bytes(&padded, file.chars, file.length);
    bwi_text_free(&file);
    return padded;
}

static void assert_tetrahedron_models(game_id version, unsigned set) {
    static elite_model_storage storage;
    bw_elite_data data = {0};
    const game_image *game = bwi_game_set_get_image(games, version);
    assert_non_null(game);
    assert_false(game->is_known_release || game->has_code);
    assert_true(bwi_elite_read_models(game, set, &storage, &data, &error));
    assert_int_equal(data.models[BW_ELITE_MISSILE]->edge_count, 6);
    assert_int_equal(data.models[BW_ELITE_VIPER]->vertices[1].at[1], -9);
}

TEST(finds_blueprints_at_any_offset_and_scrambling) {
    static const game_id versions[] = {GAME_ELITE_CASSETTE, GAME_ELITE_ELECTRON, GAME_ELITE_MASTER,
                                       GAME_ELITE_6502SP};
    for (size_t n = 0; n < sizeof versions / sizeof *versions; n++) {
        for (scramble_method method = 0; method <= SCRAMBLE_METHOD_COUNT; method++) {
            text_buffer file = prepend_padding(1234, make_synthetic_ships(versions[n], 0x4321, 0));
            if (method < SCRAMBLE_METHOD_COUNT)
                scramble_elite(&file, method);
            reset_games();
            assert_true(add_file("mine", file));
            assert_tetrahedron_models(versions[n], 0);
        }
    }
}

TEST(disc_version_requires_ship_files_but_not_code) {
    reset_games();
    for (unsigned set = 0; set < GAME_SHIP_SETS; set++) {
        assert_true(add_file("ships", make_synthetic_ships(GAME_ELITE_DISC, 0x5600, set)));
        assert_false(bwi_game_set_check_complete(games, &error));
    }
    assert_contains(error.message, "ELITE4 is missing");
    assert_true(add_file("loader", make_synthetic_missile()));
    assert_true(bwi_game_set_check_complete(games, &error));
    assert_tetrahedron_models(GAME_ELITE_DISC, 7);
}

TEST(identifies_commodore_blueprints) {
    reset_games();
    assert_false(add_file("mine", make_synthetic_ships(GAME_ELITE_MASTER, 0xd000, 0)));
    assert_contains(error.message, "Commodore 64 or the Apple II");
}

static void assert_built_in_map(game_id edition) {
    static bw_exile_level level;
    assert_non_null(bwi_game_set_get_image(games, edition));
    assert_false(bwi_game_set_get_image(games, edition)->is_known_release);
    bwi_exile_read_level(&level, bwi_game_set_get_image(games, edition));
    assert_memory_equal(level.map, bwi_exile_built_in_map, EXILE_MAP_SIZE);
    assert_memory_equal(level.sites.x, bwi_exile_built_in_sites.x, EXILE_SITES);
}

TEST(finds_plaintext_enciphered_and_relocated_exile) {
    for (game_id edition = 0; edition < GAME_ELITE_CASSETTE; edition++) {
        for (int method = 0; method < 3; method++) {
            text_buffer file =
                prepend_padding(method == 2 ? 37 : 0, make_synthetic_exile_file(edition));
            if (method == 1)
                encipher_exile(&file);
            reset_games();
            assert_true(add_file("mine", file));
            assert_built_in_map(edition);
        }
    }
}

TEST(identifies_exile_without_bbc_micro_tables) {
    text_buffer file = make_synthetic_exile_file(GAME_EXILE_STANDARD);
    memset(file.chars + 0x3000, 0, file.length - 0x3000);
    reset_games();
    assert_false(add_file("mine", file));
    assert_contains(error.message, "such as the Electron's");
}

TEST(selects_only_supplied_editions) {
    reset_games();
    assert_true(add_file("b", make_synthetic_exile_file(GAME_EXILE_STANDARD)));
    assert_false(bwi_game_set_select_edition(games, "enhanced", &error));
    assert_contains(error.message, "do not hold Exile's enhanced edition");
    assert_true(add_file("mc", make_synthetic_exile_file(GAME_EXILE_ENHANCED)));
    assert_int_equal(bwi_game_set_get_exile(games)->id, GAME_EXILE_ENHANCED);
    assert_true(bwi_game_set_select_edition(games, "Standard", &error));
    assert_int_equal(bwi_game_set_get_exile(games)->id, GAME_EXILE_STANDARD);
    assert_false(bwi_game_set_select_edition(games, "deluxe", &error));
}

TEST(missing_game_is_error_unless_built_in_data_is_allowed) {
    const game_image *image;
    reset_games();
    assert_true(bwi_game_set_select_image(nullptr, GAME_ELITE_CASSETTE, nullptr, &image, &error));
    assert_true(bwi_game_set_select_image(games, GAME_ELITE_CASSETTE, nullptr, &image, &error));
    assert_true(add_file("b", make_synthetic_exile_file(GAME_EXILE_STANDARD)));
    assert_false(bwi_game_set_select_image(games, GAME_ELITE_CASSETTE, nullptr, &image, &error));
    assert_int_equal(error.code, BW_ERROR_GAME_REQUIRED);
    assert_string_equal(error.message,
                        "the files given hold no cassette Elite; they hold standard Exile");
    assert_true(bwi_game_set_select_image(games, GAME_EXILE_ENHANCED, nullptr, &image, &error));
    assert_int_equal(image->id, GAME_EXILE_STANDARD);

    bwi_game_set_mark_files_optional(games);
    assert_true(bwi_game_set_select_image(games, GAME_ELITE_CASSETTE, nullptr, &image, &error));
    assert_null(image);
    assert_true(add_file("mc", make_synthetic_exile_file(GAME_EXILE_ENHANCED)));
    assert_false(bwi_game_set_allows_built_in_data(games));
    bwi_game_set_allow_built_in_data(games, true);
    assert_true(bwi_game_set_select_image(games, GAME_ELITE_CASSETTE, nullptr, &image, &error));
}

TEST(rejects_elite_a_disc_unless_scene_names_its_fingerprint) {
    reset_games();
    assert_true(add_file("loader", make_synthetic_missile()));
    for (unsigned i = 0; i < ELITE_A_FILE_COUNT; i++) {
        /* Without the Viper, the table is that of no released ship set. */
        text_buffer file = make_synthetic_ships(GAME_ELITE_DISC, 0x5600, 0);
        memset(file.chars + 2 * (BW_ELITE_VIPER - 1), 0, 2);
        assert_true(add_file((char[]){'S', '.', (char)('A' + i), 0}, file));
    }
    const game_image *image;
    assert_false(bwi_game_set_select_image(games, GAME_ELITE_DISC, nullptr, &image, &error));
    assert_int_equal(error.code, BW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "Elite-A");
    const char *fingerprint = bwi_game_set_get_image(games, GAME_ELITE_DISC)->fingerprint;
    assert_true(bwi_game_set_select_image(games, GAME_ELITE_DISC, fingerprint, &image, &error));
}

int main(void) {
    int failures = run_registered_tests(nullptr, nullptr);
    bwi_game_set_free(games);
    return failures;
}
