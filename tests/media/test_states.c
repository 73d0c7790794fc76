/* The memory, banks and registers that are read from each emulator's state. */
#include "media/containers.h"
#include "media/media.h"
#include "media/states.h"
#include "testing.h"

#include <string.h>

static uint8_t memory[MACHINE_ADDRESS_SPACE_SIZE];
static const test_machine host = {memory, {true, 1, 2, 3, 4, 0x35, 0x1234}};

typedef struct walk_result {
    int machine_count; /* of those that have the memory and registers of `host` */
    bool has_sideways_ram;
    char file_path[MEDIA_PATH_SIZE];
    bw_error error;
} walk_result;

static bool record_file(media_walk *walk, const media_file *file) {
    walk_result *result = walk->context;
    strcpy(result->file_path, file->path);
    return true;
}

static unsigned score_file(media_walk *, const media_file *) {
    return 0;
}

static void ignore_volume_end(media_walk *) {
}

static bool record_machine(media_walk *walk, const media_machine *machine) {
    walk_result *result = walk->context;
    machine_registers actual = machine->registers;
    if (memcmp(machine->memory, memory, machine->size) != 0 || actual.a != 1 || actual.x != 2 ||
        actual.y != 3 || actual.s != 4 || actual.status != 0x35 || actual.pc != 0x1234)
        return false;
    result->machine_count++;
    result->has_sideways_ram =
        machine->banks[5] && !machine->banks[4] &&
        memcmp(machine->banks[5], memory + MACHINE_RAM_SIZE, MACHINE_BANK_SIZE) == 0;
    return true;
}

/* Frees `state`. */
static walk_result walk_state(text_buffer state) {
    static const media_visitor client = {record_file, score_file, ignore_volume_end,
                                         record_machine};
    walk_result result = {};
    media_walk walk = {&client, &result};
    bwi_media_walk_bytes(&walk, "state", (const uint8_t *)state.chars, state.length);
    result.error = walk.skip_error;
    bwi_text_free(&state);
    return result;
}

static void assert_state_rejected(text_buffer state, bw_error_code expected_code,
                                  const char *expected_text) {
    walk_result result = walk_state(state);
    assert_int_equal(result.machine_count, 0);
    assert_int_equal(result.error.code, expected_code);
    assert_string_equal(result.error.path, "state");
    assert_contains(result.error.message, expected_text);
}

/* Overwrites `state`, from `offset` bytes into the first occurrence of `marker`. */
static text_buffer patch_state(text_buffer state, const char *marker, size_t offset,
                               const char *replacement) {
    char *target = strstr(state.chars, marker) + offset;
    while (*replacement)
        *target++ = *replacement++;
    return state;
}

TEST(reads_jsbeeb_deflated_arrays_and_sideways_ram) {
    walk_result result = walk_state(make_deflated_jsbeeb_state(host, 4));
    assert_int_equal(result.machine_count, 1);
    assert_true(result.has_sideways_ram);
    assert_int_equal(result.error.code, BW_ERROR_NONE);
}

TEST(reads_jsbeeb_second_processor_and_embedded_disc) {
    text_buffer disc = make_dfs_disc("GAME   $", "code", 4);
    test_machine machine = {memory, host.registers, true, &disc};
    walk_result result = walk_state(make_deflated_jsbeeb_state(machine, 4));
    assert_int_equal(result.machine_count, 1);
    assert_string_equal(result.file_path, "state: drive 0: GAME");
    bwi_text_free(&disc);
}

TEST(reports_later_jsbeeb_version_as_newer) {
    assert_state_rejected(patch_state(make_deflated_jsbeeb_state(host, 5), "deflate", 0, "brotli2"),
                          BW_ERROR_NEWER_FORMAT, "format version 5");
}

TEST(reports_jsbeeb_state_without_game) {
    static const uint8_t zeros[MACHINE_ADDRESS_SPACE_SIZE];
    assert_state_rejected(make_deflated_jsbeeb_state((test_machine){zeros}, 4),
                          BW_ERROR_UNRECOGNISED_FILE, "neither Exile nor Elite is running");
}

TEST(rejects_corrupt_jsbeeb_arrays) {
    assert_state_rejected(patch_state(make_deflated_jsbeeb_state(host, 4), "data", 200, "AAAAAAAA"),
                          BW_ERROR_CORRUPT_FILE, "state.ram.data: invalid zlib stream");
    assert_state_rejected(patch_state(make_deflated_jsbeeb_state(host, 4), "deflate", 0, "brotli2"),
                          BW_ERROR_CORRUPT_FILE, "state.ram.encoding");
    assert_state_rejected(patch_state(make_deflated_jsbeeb_state(host, 4), "Mask", 6, "38"),
                          BW_ERROR_CORRUPT_FILE, "has 32768 bytes; expected at least 49152");
}

TEST(reads_bem_second_processor_with_16_mb) {
    test_machine machine = {memory, host.registers, true,
                            .extra_ram_size = (16 << 20) - MACHINE_ADDRESS_SPACE_SIZE};
    assert_int_equal(walk_state(make_bem_state(machine, '3')).machine_count, 1);
}

TEST(reads_elkulator_state_in_each_ram_board_mode) {
    for (int mode = 0; mode <= 2; mode++)
        assert_int_equal(walk_state(make_elkulator_state(host, mode)).machine_count, 1);
}

TEST(identifies_unreadable_elkulator_states) {
    assert_state_rejected(patch_state(make_elkulator_state(host, 0), "1", 0, "2"),
                          BW_ERROR_NEWER_FORMAT, "Elkulator state has format 2");
    assert_state_rejected(patch_state(make_elkulator_state(host, 0), "1", 1, "\1"),
                          BW_ERROR_UNSUPPORTED, "turbo board");
    text_buffer state = make_elkulator_state(host, 2);
    state.length--;
    assert_state_rejected(state, BW_ERROR_CORRUPT_FILE, "Elkulator state");
}

int main() {
    for (size_t i = 0; i < sizeof memory; i++)
        memory[i] = (uint8_t)(i * i >> 7);
    return run_registered_tests(nullptr, nullptr);
}
