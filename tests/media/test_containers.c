/* Each format of disc, tape and archive, holding a synthetic Exile. */
#include "beebworld/kit.h"
#include "media/containers.h"
#include "media/uef.h"
#include "original/loader/saved_state.h"
#include "original/synthetic_games.h"
#include "testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static text_buffer exile;
static bw_error error;

static const uint8_t *get_bytes(text_buffer file) {
    return (const uint8_t *)file.chars;
}

/* These two assertions free `file`. */
static void assert_loads_exile(const char *name, text_buffer file, const char *expected_path) {
    game_set *games = bwi_game_set_new();
    if (!bwi_game_set_add_bytes(games, name, get_bytes(file), file.length, &error))
        fail_msg("%s", error.message);
    assert_string_equal(bwi_game_set_get_exile(games)->path, expected_path);
    assert_memory_equal(bwi_game_set_get_exile(games)->memory + 0x100, exile.chars, exile.length);
    bwi_game_set_free(games);
    bwi_text_free(&file);
}

static void assert_load_fails(text_buffer file, const char *expected_message) {
    game_set *games = bwi_game_set_new();
    assert_false(bwi_game_set_add_bytes(games, "mine", get_bytes(file), file.length, &error));
    assert_contains(error.message, expected_message);
    bwi_game_set_free(games);
    bwi_text_free(&file);
}

static text_buffer truncate_file(text_buffer file, size_t size) {
    file.length = size;
    return file;
}

static text_buffer make_adfs_with_exile(size_t sector, size_t sectors) {
    return make_adfs_disc("Game", sector, exile.chars, exile.length, sectors);
}

TEST(reads_adfs_discs_of_each_size) {
    assert_loads_exile("s.adf", make_adfs_with_exile(20, 640), "s.adf: DIR.Game");
    assert_loads_exile("m.adf", make_adfs_with_exile(1100, 1280), "m.adf: DIR.Game");
    /* This file spans both sides. */
    text_buffer large = make_adfs_with_exile(1250, 2560);
    assert_loads_exile(
        "l.adl",
        interleave_sides(get_bytes(large), get_bytes(large) + 1280 * SECTOR, 16 * SECTOR, 80),
        "l.adl: DIR.Game");
    assert_loads_exile("l.adf", large, "l.adf: DIR.Game");
    assert_load_fails(truncate_file(make_adfs_with_exile(20, 640), 60 * SECTOR),
                      "mine: the image is truncated before the end of DIR.Game");
}

TEST(reads_econet_disc_by_newer_map) {
    assert_loads_exile("l2.dsd", make_econet_disc("Game", exile.chars, exile.length),
                       "l2.dsd: Game");
    assert_load_fails(
        truncate_file(make_econet_disc("Game", exile.chars, exile.length), 60 * SECTOR),
        "mine: the image is truncated before the end of Game");
}

TEST(reads_last_disc_of_single_and_joined_mmb) {
    text_buffer disc = make_dfs_disc("GAME   $", exile.chars, exile.length);
    assert_loads_exile("BEEB.MMB", make_mmb(511, &disc), "BEEB.MMB: disc 510: GAME");
    assert_loads_exile("joined.mmb", make_mmb(513, &disc), "joined.mmb: disc 512: GAME");
    assert_loads_exile("few.mmb", make_mmb(2, &disc), "few.mmb: disc 1: GAME");
    bwi_text_free(&disc);
}

TEST(reads_truncated_double_sided_discs_at_each_density) {
    static uint8_t side[80 * 18 * SECTOR];
    static const struct {
        int sectors, track_count, stored_track_count;
    } geometries[] = {{10, 40, 40}, {10, 40, 13}, {16, 80, 80}, {18, 80, 80}, {18, 40, 9}};
    for (size_t n = 0; n < sizeof geometries / sizeof *geometries; n++) {
        int total = geometries[n].sectors * geometries[n].track_count;
        size_t track = (size_t)geometries[n].sectors * SECTOR;
        memset(side, 0, sizeof side);
        disc_add_file(side, 0, "GAME   $", 20, get_bytes(exile), exile.length);
        side[SECTOR + 6] = (uint8_t)(total >> 8);
        side[SECTOR + 7] = (uint8_t)total;
        assert_loads_exile("a.img",
                           interleave_sides(side, nullptr, track, geometries[n].stored_track_count),
                           "a.img: GAME");
        assert_loads_exile("b.img",
                           interleave_sides(nullptr, side, track, geometries[n].stored_track_count),
                           "b.img: GAME on side 2");
    }
}

TEST(reads_commodore_scene_without_name_prefix) {
    uint8_t universe[UNIVERSE_FILE_SIZE] = {[700] = 7, [0x2e6] = 128, 2, 11};
    text_buffer disc = make_d64_disc("BOXART", universe, sizeof universe);
    game_set *games = bwi_game_set_new();
    assert_true(bwi_game_set_add_bytes(games, "c64.d64", get_bytes(disc), disc.length, &error));
    assert_memory_equal(bwi_game_set_find_saved_state(games, "boxart")->universe.bytes, universe,
                        sizeof universe);
    assert_true(
        bwi_game_set_add_bytes(games, "loose/manual.prg", universe, sizeof universe, &error));
    assert_non_null(bwi_game_set_find_saved_state(games, "manual"));
    bwi_game_set_free(games);
    bwi_text_free(&disc);
    assert_load_fails(make_d64_disc("ELITE", "code", 4), "this is a Commodore 64 disc");
}

/* `copies` has a letter for each recording of block 5: s if it is valid, d if it is damaged. */
static text_buffer make_tape(const char *copies) {
    text_buffer tape = make_empty_tape();
    for (size_t offset = 0; offset < exile.length; offset += SECTOR) {
        for (const char *copy = offset == 5 * SECTOR ? copies : "s"; *copy; copy++) {
            tape_add_block(&tape, "GAME", offset / SECTOR, get_bytes(exile) + offset, SECTOR,
                           offset + SECTOR == exile.length);
            tape.chars[tape.length - 9] ^= *copy == 'd';
        }
    }
    return tape;
}

TEST(validates_tape_block_numbers_and_crcs) {
    assert_loads_exile("repeat", make_tape("ss"), "repeat: GAME");
    assert_loads_exile("retry", make_tape("ds"), "retry: GAME");
    assert_loads_exile("worse", make_tape("sd"), "worse: GAME");
    assert_load_fails(make_tape("d"), "mine: GAME: block &05 (5) fails its CRC");
    assert_load_fails(make_tape(""), "mine: GAME: block &05 (5) is missing");
}

/* Returns the tape with its bytes as raw bits, in &102 chunks of `chunk_bit_count` bits. */
static text_buffer convert_to_bit_chunks(text_buffer byte_tape, size_t chunk_bit_count,
                                         int count_byte_bias) {
    text_buffer bits = {}, tape = make_empty_tape();
    const media_image image = {.bytes = get_bytes(byte_tape), .size = byte_tape.length};
    for (uef_chunk chunk = {}; uef_read_next_chunk(&image, &chunk);) {
        bwi_text_append(&bits, "\1\1\1"); /* carrier tone */
        for (size_t i = 0; chunk.type == 0x100 && i < chunk.size; i++)
            for (int bit = 0; bit < 10; bit++)
                bwi_text_append_char(&bits, (char)((0x200 | chunk.bytes[i] << 1) >> bit & 1));
    }
    for (size_t start = 0; start < bits.length; start += chunk_bit_count) {
        size_t count =
            bits.length - start < chunk_bit_count ? bits.length - start : chunk_bit_count;
        uint8_t chunk[7 + SECTOR] = {2, 1, [6] = (uint8_t)(count_byte_bias + -count % 8)};
        write_little_endian(chunk + 2, 1 + (count + 7) / 8, 4);
        for (size_t i = 0; i < count; i++)
            chunk[7 + i / 8] |= (uint8_t)(bits.chars[start + i] << i % 8);
        bwi_text_append_bytes(&tape, chunk, 7 + (count + 7) / 8);
    }
    bwi_text_free(&bits);
    bwi_text_free(&byte_tape);
    return tape;
}

TEST(reads_tape_of_raw_bits) {
    assert_loads_exile("spec", convert_to_bit_chunks(make_tape("s"), 1003, 8), "spec: GAME");
    assert_loads_exile("variant", convert_to_bit_chunks(make_tape("s"), 1003, 0), "variant: GAME");
    assert_load_fails(convert_to_bit_chunks(make_tape("d"), 2048, 8),
                      "block &05 (5) fails its CRC");
}

TEST(truncated_entry_is_error_only_if_large_enough_for_code) {
    static uint8_t side[SIDE];
    for (size_t size = 0x200; size <= 0x2000; size *= 16) {
        memset(side, 0, sizeof side);
        disc_add_file(side, 0, "OTHER  $", 200, side + 300 * SECTOR, size);
        disc_add_file(side, 0, "GAME   $", 2, get_bytes(exile), exile.length);
        text_buffer truncated = {0};
        bwi_text_append_bytes(&truncated, side, 201 * SECTOR);
        if (size == 0x200)
            assert_loads_exile("cut", truncated, "cut: GAME");
        else
            assert_load_fails(truncated, "truncated before the end of OTHER");
    }
}

TEST(skips_unreadable_archive_entry) {
    assert_loads_exile("a", make_zip_with_unusual_readme(true, exile.chars, exile.length),
                       "a: game");
    assert_loads_exile("b", make_zip_with_unusual_readme(false, exile.chars, exile.length),
                       "b: game");
    text_buffer padded = make_gzip(exile.chars, exile.length);
    bwi_text_append_bytes(&padded, (const char[100]){0}, 100);
    assert_loads_exile("c", padded, "c");
}

TEST(rejects_archive_with_bad_crc) {
    text_buffer gzip = make_gzip(exile.chars, exile.length);
    gzip.chars[gzip.length - 6] ^= 1;
    assert_load_fails(gzip, "mine: the gzip file is truncated or damaged");
    text_buffer zip = make_zip_of_copies(1, exile.chars, exile.length);
    zip.chars[0x5000] ^= 1;
    assert_load_fails(zip, "mine: 0.ssd: this entry is damaged");
}

TEST(reads_directory_recursively) {
    char directory[] = "directory-XXXXXX", subdirectory[64], path[96];
    assert_non_null(mkdtemp(directory));
    snprintf(subdirectory, sizeof subdirectory, "%s/discs", directory);
    snprintf(path, sizeof path, "%s/game.ssd", subdirectory);
    mkdir(subdirectory, 0700);
    assert_null(bw_games_open(directory, &error));
    assert_contains(error.message, "neither Exile nor Elite");

    FILE *file = fopen(path, "wb");
    fwrite(exile.chars, 1, exile.length, file);
    fclose(file);
    bw_games *loaded_games = bw_games_open(directory, &error);
    remove(path);
    rmdir(subdirectory);
    rmdir(directory);
    assert_string_equal(bw_games_found(loaded_games, 0)->place, path);
    bw_games_free(loaded_games);
}

int main(void) {
    exile = make_synthetic_exile_file(GAME_EXILE_STANDARD);
    int failures = run_registered_tests(nullptr, nullptr);
    bwi_text_free(&exile);
    return failures;
}
