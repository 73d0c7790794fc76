/* Writing files: what may be replaced, links and modes, streams, and entries of DFS discs. */
#include "beebworld/output.h"
#include "core/bits/bits.h"
#include "media/containers.h"
#include "original/memory_map/exile/saved_game.h"
#include "testing.h"
#include "util/input.h"

#include "beebworld/kit.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KIND_COUNT = BW_OUTPUT_SEARCH_CHECKPOINT + 1 };

static bw_error error;
static text_buffer samples[KIND_COUNT]; /* valid content of each kind */
static char root_directory[] = "/tmp/test-output-XXXXXX";

static text_buffer make_text(const void *bytes, size_t size) {
    text_buffer result = {};
    bwi_text_append_bytes(&result, bytes, size);
    return result;
}

static text_buffer make_exile_save(uint8_t first_byte) {
    uint8_t position[EXILE_POSITION_SIZE] = {first_byte}, file[EXILE_SAVED_GAME_SIZE];
    bwi_exile_encode_save(position, file);
    return make_text(file, sizeof file);
}

static text_buffer make_commander() {
    bw_world *world = bw_world_open("hyperspace", nullptr, &error);
    size_t size;
    void *bytes = bw_world_saved_game(world, &size, &error);
    text_buffer commander = make_text(bytes, size);
    bw_free(bytes);
    bw_world_free(world);
    return commander;
}

static int enter_empty_directory(void **) {
    char name[] = "XXXXXX";
    return chdir(root_directory) != 0 || !mkdtemp(name) || chdir(name) != 0;
}

#define OUTPUT_TEST(name) TEST_WITH_SETUP(name, enter_empty_directory)

static void create_file(const char *path, const text_buffer *content) {
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(bwi_text_get_string(content), 1, content->length, file),
                     content->length);
    fclose(file);
}

static text_buffer load_file(const char *path) {
    text_buffer content = {};
    assert_true(bwi_read_file(path, 1 << 20, &content, &error));
    return content;
}

static void assert_file_content(const char *path, const text_buffer *expected) {
    text_buffer actual = load_file(path);
    assert_int_equal(actual.length, expected->length);
    assert_memory_equal(bwi_text_get_string(&actual), bwi_text_get_string(expected),
                        expected->length);
    bwi_text_free(&actual);
}

static int count_files() {
    DIR *directory = opendir(".");
    int count = -2;
    while (readdir(directory))
        count++;
    closedir(directory);
    return count;
}

static void write_content(const char *path, bw_output_kind kind, const text_buffer *content) {
    if (!bw_output_check(path, kind, &error) ||
        !bw_output_write(path, kind, content->chars, content->length, &error))
        fail_msg("%s", error.message);
}

static void write_sample(const char *path, bw_output_kind kind) {
    write_content(path, kind, &samples[kind]);
}

/* Asserts that both the check and the write fail with `expected_code`, and create no file. */
static void assert_rejected(const char *path, bw_output_kind kind, bw_error_code expected_code) {
    int file_count = count_files();
    assert_false(bw_output_check(path, kind, &error));
    assert_int_equal(error.code, expected_code);
    assert_false(bw_output_write(path, kind, samples[kind].chars, samples[kind].length, &error));
    assert_int_equal(error.code, expected_code);
    assert_int_equal(count_files(), file_count);
}

/* Creates `file_path` with `content`, and asserts that an output to `path` leaves it unchanged. */
static void assert_preserved(const char *file_path, const text_buffer *content, const char *path,
                             bw_output_kind kind, bw_error_code expected_code) {
    create_file(file_path, content);
    assert_rejected(path, kind, expected_code);
    assert_file_content(file_path, content);
}

OUTPUT_TEST(replaces_only_empty_file_or_same_kind) {
    for (bw_output_kind kind = 0; kind < (bw_output_kind)KIND_COUNT; kind++) {
        create_file("file", &(text_buffer){});
        write_sample("file", kind);
        write_sample("file", kind);
        for (bw_output_kind other = 0; other < (bw_output_kind)KIND_COUNT; other++)
            if (other != kind)
                assert_preserved("file", &samples[kind], "file", other, BW_ERROR_WOULD_OVERWRITE);
    }
    assert_string_equal(error.path, "file");
}

OUTPUT_TEST(preserves_containers_states_and_unknown_files) {
    static const char state[] = "{\"format\":\"jsbeeb-snapshot\",\"version\":4}";
    static const char batch[] = "{\"world\":\"exile\"}\n{\"world\":\"elite\"}\n";
    const text_buffer *save = &samples[BW_OUTPUT_EXILE_SAVE], *scene = &samples[BW_OUTPUT_SCENE];
    text_buffer contents[] = {make_exile_save(0),
                              make_dfs_disc("SAVE   $", save->chars, save->length),
                              make_empty_tape(),
                              make_gzip(scene->chars, scene->length),
                              make_text(state, strlen(state)),
                              make_text(batch, strlen(batch)),
                              make_text("[]", 2),
                              make_text("notes\n", 6)};
    contents[0].chars[0x200] ^= 1;
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        for (bw_output_kind kind = 0; kind < (bw_output_kind)KIND_COUNT; kind++)
            assert_preserved("file", &contents[i], "file", kind, BW_ERROR_WOULD_OVERWRITE);
        bwi_text_free(&contents[i]);
    }
}

OUTPUT_TEST(rejects_loose_output_with_container_extension) {
    assert_rejected("new.SSD", BW_OUTPUT_EXILE_SAVE, BW_ERROR_INVALID_ARGUMENT);
    assert_contains(error.message, "new.SSD:NAME");
    assert_rejected("new.uef", BW_OUTPUT_PNG, BW_ERROR_INVALID_ARGUMENT);
    assert_rejected("new.ssd:PICTURE", BW_OUTPUT_PNG, BW_ERROR_INVALID_ARGUMENT);
    assert_rejected("new.adf:SAVE", BW_OUTPUT_EXILE_SAVE, BW_ERROR_UNSUPPORTED);
    assert_int_equal(symlink("new.dsd", "link"), 0);
    assert_rejected("link", BW_OUTPUT_SCENE, BW_ERROR_INVALID_ARGUMENT);
    write_sample("12:30.png", BW_OUTPUT_PNG);
    assert_file_content("12:30.png", &samples[BW_OUTPUT_PNG]);
}

OUTPUT_TEST(reports_unwritable_paths) {
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_rejected("missing/a.png", BW_OUTPUT_PNG, BW_ERROR_NOT_FOUND);
    assert_rejected("", BW_OUTPUT_PNG, BW_ERROR_NOT_FOUND);
    assert_rejected(".", BW_OUTPUT_PNG, BW_ERROR_IO);
    assert_rejected("loop", BW_OUTPUT_PNG, BW_ERROR_IO);
    assert_false(bw_output_check("a.png", (bw_output_kind)KIND_COUNT, nullptr));
}

OUTPUT_TEST(keeps_permission_bits) {
    static const mode_t modes[] = {0600, 0666, 0755};
    write_sample("a.json", BW_OUTPUT_SCENE);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        chmod("a.json", modes[i]);
        write_sample("a.json", BW_OUTPUT_SCENE);
        struct stat status;
        stat("a.json", &status);
        assert_int_equal(status.st_mode & 0777, modes[i]);
    }
}

OUTPUT_TEST(follows_dangling_and_resolved_links) {
    mkdir("sub", 0700);
    assert_int_equal(symlink("sub/second", "first") | symlink("target", "sub/second"), 0);
    assert_true(bw_output_is_same_file("first", "./sub/target"));
    for (int i = 0; i < 2; i++) {
        write_sample("first", BW_OUTPUT_SCENE);
        struct stat status;
        assert_true(lstat("first", &status) == 0 && S_ISLNK(status.st_mode));
        assert_file_content("sub/target", &samples[BW_OUTPUT_SCENE]);
    }
}

OUTPUT_TEST(changes_nothing_before_commit) {
    assert_true(bw_output_check("a.gif", BW_OUTPUT_GIF, &error));
    assert_true(bw_output_check("a.ssd:SAVE", BW_OUTPUT_EXILE_SAVE, &error));
    assert_int_equal(count_files(), 0);
    write_sample("a.gif", BW_OUTPUT_GIF);
    bw_output *output = bw_output_prepare("a.gif", BW_OUTPUT_GIF, "GIF87a", 6, &error);
    assert_int_equal(access(bw_output_get_temporary_path(output), F_OK), 0);
    bw_output_free(output);
    assert_file_content("a.gif", &samples[BW_OUTPUT_GIF]);
    assert_int_equal(count_files(), 1);
}

OUTPUT_TEST(commit_preserves_file_created_after_prepare) {
    bw_output *output = bw_output_prepare("file", BW_OUTPUT_GIF, "GIF87a", 6, &error);
    write_sample("file", BW_OUTPUT_EXILE_SAVE);
    assert_false(bw_output_commit(output, &error));
    bw_output_free(output);
    assert_file_content("file", &samples[BW_OUTPUT_EXILE_SAVE]);
}

OUTPUT_TEST(writes_devices_pipes_and_descriptors) {
    const text_buffer *sample = &samples[BW_OUTPUT_GIF];
    write_sample("/dev/null", BW_OUTPUT_GIF);
    mkfifo("pipe", 0600);
    assert_true(bw_output_check("pipe", BW_OUTPUT_GIF, &error));
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    write_sample("pipe", BW_OUTPUT_GIF);
    char buffer[64];
    assert_int_equal(read(reader, buffer, sizeof buffer), sample->length);
    close(reader);

    fflush(stdout);
    int saved_stdout = dup(STDOUT_FILENO), log = open("log", O_WRONLY | O_CREAT | O_APPEND, 0600);
    dup2(log, STDOUT_FILENO);
    bool ok = bw_output_write("-", BW_OUTPUT_GIF, "a", 1, &error) &&
              bw_output_write("/dev/stdout", BW_OUTPUT_GIF, "b", 1, &error) &&
              bw_output_is_standard_output("log") && !bw_output_is_standard_output("pipe");
    dup2(saved_stdout, STDOUT_FILENO);
    close(saved_stdout);
    close(log);
    assert_true(ok);
    assert_file_content("log", &(text_buffer){(char *)"ab", 2});
}

OUTPUT_TEST(compares_paths_by_file) {
    assert_true(bw_output_is_same_file("a.png", "./a.png"));
    assert_true(bw_output_is_same_file("a.ssd:ONE", "a.ssd"));
    assert_false(bw_output_is_same_file("a.png", "b.png"));
    assert_false(bw_output_is_same_file("/dev/null", "a.png"));
    write_sample("a.png", BW_OUTPUT_PNG);
    assert_int_equal(link("a.png", "b.png"), 0);
    assert_true(bw_output_is_same_file("a.png", "b.png"));
}

/* Asserts that the disc reader finds a saved game or commander at `expected_location`. */
static void assert_disc_entry(const char *disc_path, const char *expected_location) {
    bw_games *games = bw_games_open(disc_path, &error);
    assert_non_null(games);
    bool has_entry = false;
    for (size_t i = 0; bw_games_found(games, i); i++)
        has_entry |= strcmp(bw_games_found(games, i)->place, expected_location) == 0;
    bw_games_free(games);
    assert_true(has_entry);
}

/* Returns a truncated 80-track disc with a 300-byte file, $.OTHER, at `start_sector`. */
static text_buffer make_disc(int start_sector) {
    static uint8_t side[SIDE], content[300];
    memset(side, 0, sizeof side);
    for (size_t i = 0; i < sizeof content; i++)
        content[i] = (uint8_t)i;
    disc_add_file(side, 0, "OTHER  $", start_sector, content, sizeof content);
    side[0x106] = 0x33;
    side[0x107] = 0x20;
    return make_text(side, (size_t)start_sector * SECTOR + sizeof content);
}

OUTPUT_TEST(creates_disc_with_original_attributes) {
    write_sample("new.ssd:SAVE", BW_OUTPUT_EXILE_SAVE);
    write_sample("new.ssd:JAMESON", BW_OUTPUT_ELITE_COMMANDER);
    text_buffer disc = load_file("new.ssd");
    assert_int_equal(disc.length, SIDE);
    assert_memory_equal(disc.chars + 8, "JAMESONESAVE   $", 16);
    static const uint8_t expected[] = {0, 0, 0, 0, 2, 16,   3, 0x20, 0, 0,    0,    0,
                                       0, 1, 0, 6, 0, 0x2c, 0, 0,    0, 0x04, 0x0c, 2};
    assert_memory_equal(disc.chars + SECTOR, expected, sizeof expected);
    assert_memory_equal(disc.chars + 2 * SECTOR, samples[BW_OUTPUT_EXILE_SAVE].chars, 1024);
    assert_memory_equal(disc.chars + 6 * SECTOR, samples[BW_OUTPUT_ELITE_COMMANDER].chars, 256);
    bwi_text_free(&disc);
}

OUTPUT_TEST(adds_and_replaces_entry_beside_other_files) {
    text_buffer initial_disc = make_disc(4), replacement = make_exile_save(1);
    create_file("a.ssd", &initial_disc);
    write_sample("a.ssd:SAVE", BW_OUTPUT_EXILE_SAVE);
    write_content("a.ssd:$.save", BW_OUTPUT_EXILE_SAVE, &replacement);
    text_buffer disc = load_file("a.ssd");
    assert_int_equal(disc.length, 10 * SECTOR);
    assert_memory_equal(disc.chars + 8, "save   $OTHER  $", 16);
    assert_memory_equal(disc.chars + 0x104, "\x02\x10\x33\x20", 4);
    assert_memory_equal(disc.chars + 0x110, initial_disc.chars + 0x108, 8);
    assert_memory_equal(disc.chars + 0x200, initial_disc.chars + 0x200,
                        initial_disc.length - 0x200);
    assert_memory_equal(disc.chars + 6 * SECTOR, replacement.chars, replacement.length);
    bwi_text_free(&disc);
    bwi_text_free(&initial_disc);
    bwi_text_free(&replacement);
}

OUTPUT_TEST(avoids_uncatalogued_data_on_disc) {
    text_buffer initial_disc = make_disc(20);
    initial_disc.chars[3 * SECTOR] = 1;
    create_file("a.ssd", &initial_disc);
    write_sample("a.ssd:SAVE", BW_OUTPUT_EXILE_SAVE);
    text_buffer disc = load_file("a.ssd");
    assert_int_equal(disc.chars[3 * SECTOR], 1);
    assert_memory_equal(disc.chars + 8, "OTHER  $SAVE   $", 16);
    bwi_text_free(&disc);
    bwi_text_free(&initial_disc);
}

OUTPUT_TEST(writes_both_sides_of_interleaved_disc) {
    static const char *const paths[] = {"a.dsd:A", "a.dsd:B", "a.dsd:C", "a.dsd::2.D", "a.dsd:D"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        text_buffer save = make_exile_save((uint8_t)i);
        write_content(paths[i], BW_OUTPUT_EXILE_SAVE, &save);
        text_buffer disc = load_file("a.dsd");
        static const size_t offsets[] = {2, 6, 20, 12, 12};
        assert_memory_equal(disc.chars + offsets[i] * SECTOR, save.chars, save.length);
        bwi_text_free(&disc);
        bwi_text_free(&save);
    }
    assert_disc_entry("a.dsd", "a.dsd: C");
    assert_disc_entry("a.dsd", "a.dsd: D on side 2");
}

OUTPUT_TEST(rejects_invalid_entry_names) {
    static const char *const paths[] = {"a.ssd:",     "a.ssd:EIGHTCHR", "a.ssd:A B",
                                        "a.ssd:AB.C", "a.ssd:A*",       "a.ssd:\xc3\xa9",
                                        "a.ssd:E.",   "a.ssd::2.A",     "a.dsd::1.A"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_rejected(paths[i], BW_OUTPUT_EXILE_SAVE, BW_ERROR_INVALID_ARGUMENT);
}

OUTPUT_TEST(preserves_locked_entry_and_entry_of_other_kind) {
    text_buffer disc = make_disc(2);
    assert_preserved("a.ssd", &disc, "a.ssd:other", BW_OUTPUT_EXILE_SAVE, BW_ERROR_WOULD_OVERWRITE);
    bwi_text_free(&disc);
    write_sample("b.ssd:SAVE", BW_OUTPUT_EXILE_SAVE);
    disc = load_file("b.ssd");
    assert_preserved("b.ssd", &disc, "b.ssd:$.SAVE", BW_OUTPUT_ELITE_COMMANDER,
                     BW_ERROR_WOULD_OVERWRITE);
    disc.chars[15] |= (char)0x80;
    assert_preserved("b.ssd", &disc, "b.ssd:SAVE", BW_OUTPUT_EXILE_SAVE, BW_ERROR_FILE_LOCKED);
    bwi_text_free(&disc);
}

OUTPUT_TEST(accepts_disc_with_zero_sector_count) {
    text_buffer disc = make_dfs_disc("OTHER  $", "data", 4);
    create_file("a.ssd", &disc);
    write_sample("a.ssd:SAVE", BW_OUTPUT_EXILE_SAVE);
    assert_disc_entry("a.ssd", "a.ssd: SAVE");
    bwi_text_free(&disc);
}

OUTPUT_TEST(rejects_disc_without_free_sectors) {
    text_buffer disc = make_disc(5);
    disc.chars[0x106] = 0;
    disc.chars[0x107] = 10;
    assert_preserved("a.ssd", &disc, "a.ssd:SAVE", BW_OUTPUT_EXILE_SAVE, BW_ERROR_DISC_FULL);
    disc.chars[0x107] = 11;
    create_file("a.ssd", &disc);
    write_sample("a.ssd:SAVE", BW_OUTPUT_EXILE_SAVE);
    bwi_text_free(&disc);
}

OUTPUT_TEST(concurrent_writers_fill_catalogue_without_loss) {
    const text_buffer *save = &samples[BW_OUTPUT_EXILE_SAVE];
    for (int i = 0; i < 31; i++) {
        char path[32];
        snprintf(path, sizeof path, "a.ssd:%d", i);
        if (fork() == 0)
            _exit(!bw_output_write(path, BW_OUTPUT_EXILE_SAVE, save->chars, save->length, &error));
    }
    for (int status; wait(&status) > 0;)
        assert_int_equal(status, 0);
    assert_rejected("a.ssd:EXTRA", BW_OUTPUT_EXILE_SAVE, BW_ERROR_DISC_FULL);
    write_sample("a.ssd:30", BW_OUTPUT_EXILE_SAVE);
}

OUTPUT_TEST(preserves_image_with_unexpected_layout) {
    const bw_output_kind kind = BW_OUTPUT_EXILE_SAVE;
    assert_preserved("a.ssd", &samples[BW_OUTPUT_PNG], "a.ssd:A", kind, BW_ERROR_WOULD_OVERWRITE);
    text_buffer single_sided = make_disc(10);
    assert_preserved("a.dsd", &single_sided, "a.dsd:A", kind, BW_ERROR_CORRUPT_FILE);
    assert_preserved("a.img", &single_sided, "a.img:A", kind, BW_ERROR_UNSUPPORTED);
    bwi_text_append_bytes(&single_sided, (char[SIDE / 2]){}, SIDE / 2);
    assert_preserved("a.dsd", &single_sided, "a.dsd:A", kind, BW_ERROR_AMBIGUOUS);
    memset(single_sided.chars + 2 * SECTOR, 0xaa, 8);
    assert_preserved("a.ssd", &single_sided, "a.ssd:A", kind, BW_ERROR_UNSUPPORTED);
    bwi_text_free(&single_sided);
    write_sample("b.dsd:A", kind);
    text_buffer double_sided = load_file("b.dsd");
    assert_preserved("b.ssd", &double_sided, "b.ssd:B", kind, BW_ERROR_AMBIGUOUS);
    bwi_text_free(&double_sided);
}

OUTPUT_TEST(rejects_entry_hidden_by_loose_file) {
    assert_preserved("a.ssd:SAVE", &samples[BW_OUTPUT_EXILE_SAVE], "a.ssd:SAVE",
                     BW_OUTPUT_EXILE_SAVE, BW_ERROR_AMBIGUOUS);
}

OUTPUT_TEST(incremental_output_replaces_target_only_on_commit) {
    const text_buffer *original = &samples[BW_OUTPUT_WAV];
    create_file("a.wav", original);
    for (int should_commit = 0; should_commit <= 1; should_commit++) {
        bw_output *output = bw_output_begin("a.wav", BW_OUTPUT_WAV, &error);
        assert_true(bw_output_append(output, "RIFF", 4, &error));
        assert_true(bw_output_append(output, "1234WAVE", 8, &error));
        assert_file_content("a.wav", original);
        assert_true(!should_commit || bw_output_commit(output, &error));
        bw_output_free(output);
        assert_int_equal(count_files(), 1);
    }
    assert_file_content("a.wav", &(text_buffer){(char[]){"RIFF1234WAVE"}, 12});
    assert_null(bw_output_begin("a.wav", BW_OUTPUT_MP4, &error));
    assert_int_equal(error.code, BW_ERROR_WOULD_OVERWRITE);
}

OUTPUT_TEST(commits_temporary_file_filled_by_another_writer) {
    bw_output *output = bw_output_begin("a.mp4", BW_OUTPUT_MP4, &error);
    create_file(bw_output_get_temporary_path(output), &samples[BW_OUTPUT_MP4]);
    assert_true(bw_output_commit(output, &error));
    bw_output_free(output);
    assert_file_content("a.mp4", &samples[BW_OUTPUT_MP4]);
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

int main() {
    bwi_text_append(&samples[BW_OUTPUT_PNG], "\x89PNG\r\n\x1a\n...");
    bwi_text_append(&samples[BW_OUTPUT_GIF], "GIF89a...");
    bwi_text_append(&samples[BW_OUTPUT_SCENE],
                    "\xef\xbb\xbf{\"note\": \"\", \"world\": \"elite\"}\r\n");
    bwi_text_append(&samples[BW_OUTPUT_KEY_CAPTURE], "beebjit-capture...");
    bwi_text_append(&samples[BW_OUTPUT_TILED_MAP], "{\"type\": \"map\"}");
    bwi_text_append(&samples[BW_OUTPUT_WAV], "RIFF....WAVEfmt ");
    bwi_text_append(&samples[BW_OUTPUT_MP4], "....ftypisom");
    bwi_text_append(&samples[BW_OUTPUT_WEBM], "\x1a\x45\xdf\xa3...\x42\x82\x84webm");
    bwi_text_append(&samples[BW_OUTPUT_SEARCH_CHECKPOINT], "beebworld-search...");
    samples[BW_OUTPUT_EXILE_SAVE] = make_exile_save(0);
    samples[BW_OUTPUT_ELITE_COMMANDER] = make_commander();
    if (!mkdtemp(root_directory))
        return EXIT_FAILURE;
    int status = run_registered_tests(nullptr, nullptr);
    nftw(root_directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    for (int i = 0; i < KIND_COUNT; i++)
        bwi_text_free(&samples[i]);
    return status;
}
