/* Saved games, commanders and emulator states with patched values. The first byte selects one,
 * and the rest are patches. Checksums are then corrected, so that the values are accepted. */
#include "beebworld/kit.h"
#include "fuzz.h"
#include "media/states.h"
#include "original/memory_map/elite/commander.h"
#include "original/memory_map/exile/saved_game.h"
#include "original/synthetic_games.h"

#include <string.h>

enum { SAVED_GAME = GAME_ELITE_NES, COMMANDER, INPUT_KIND_COUNT, REGISTERS = 7 };

static uint8_t memory_images[GAME_ELITE_NES][GAME_MEMORY_SIZE];
static bw_games *exile;

static void make_memory_images(void) {
    for (game_id id = 0; id < GAME_ELITE_CASSETTE; id++)
        make_synthetic_exile_memory(memory_images[id], id);
    for (game_id id = GAME_ELITE_CASSETTE; id < GAME_ELITE_NES; id++) {
        text_buffer source = {0};
        bwi_text_printf(
            &source,
            "{'world':'elite','version':'%s','ships':[{'type':'planet'},{'type':'station'},"
            "{'type':'viper','position':[0,0,900]}]}",
            bwi_get_game_version(id));
        make_synthetic_elite_memory(memory_images[id], source.chars);
        bwi_text_free(&source);
    }
    text_buffer file = make_synthetic_exile_file(GAME_EXILE_ENHANCED);
    exile = bw_games_new();
    REQUIRE(bw_games_add_bytes(exile, "game", file.chars, file.length, nullptr));
    bwi_text_free(&file);
}

void fuzz_make_seeds(void) {
    for (int input_kind = 0; input_kind < INPUT_KIND_COUNT; input_kind++)
        fuzz_add_seed((const uint8_t[]){(uint8_t)input_kind, 0, 0, 0, 0xff, 0, 0, 0x22, 0x40, 0, 1,
                                        0x20, 9, 2},
                      14);
}

static text_buffer make_patched_commander(const uint8_t *patches, size_t size) {
    bw_elite_game game;
    uint8_t bytes[COMMANDER_FILE_SIZE];
    bw_elite_game_init(&game, BW_ELITE_MASTER);
    bwi_elite_write_commander(&game, nullptr, bytes);
    fuzz_apply_patches(bytes, COMMANDER_SIZE, patches, size);
    while (!bwi_elite_commander_has_valid_checksum(bytes))
        bytes[COMMANDER_SIZE - 1]++;
    text_buffer file = {0};
    bwi_text_append_bytes(&file, bytes, sizeof bytes);
    return file;
}

static text_buffer make_patched_saved_game(const uint8_t *patches, size_t size) {
    uint8_t position[EXILE_POSITION_SIZE], bytes[EXILE_SAVED_GAME_SIZE];
    memcpy(position, memory_images[0] + EXILE_POSITION_ADDRESS, sizeof position);
    position[4] = BW_EXILE_NOBODY; /* the held object */
    fuzz_apply_patches(position, sizeof position, patches, size);
    bwi_exile_encode_save(position, bytes);
    text_buffer file = {0};
    bwi_text_append_bytes(&file, bytes, sizeof bytes);
    return file;
}

/* Three patches in four fall among the variables, which lie low in memory. */
static text_buffer make_patched_state(game_id id, const uint8_t *register_bytes,
                                      const uint8_t *patches, size_t size) {
    enum { VARIABLES = 0x1300 };
    static uint8_t memory[GAME_MEMORY_SIZE];
    memcpy(memory, memory_images[id], sizeof memory);
    size_t low_patches_size = size / 12 * 9;
    fuzz_apply_patches(memory, VARIABLES, patches, low_patches_size);
    fuzz_apply_patches(memory, sizeof memory, patches + low_patches_size, size - low_patches_size);
    machine_registers registers = {true,
                                   register_bytes[0],
                                   register_bytes[1],
                                   register_bytes[2],
                                   register_bytes[3],
                                   register_bytes[4],
                                   read_little_endian(register_bytes + 5, 2)};
    return make_beebem_state((test_machine){memory, registers, id == GAME_ELITE_6502SP});
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 1 + REGISTERS)
        return 0;
    if (!exile)
        make_memory_images();
    unsigned input_kind = bytes[0] % INPUT_KIND_COUNT;
    const uint8_t *patches = bytes + 1 + REGISTERS;
    size -= 1 + REGISTERS;
    text_buffer file = input_kind == COMMANDER ? make_patched_commander(patches, size)
                       : input_kind == SAVED_GAME
                           ? make_patched_saved_game(patches, size)
                           : make_patched_state(input_kind, bytes + 1, patches, size);
    bw_error error = {{0}};
    bw_world *world = bw_world_read("file", file.chars, file.length,
                                    input_kind == SAVED_GAME ? exile : nullptr, &error);
    REQUIRE(world ? bw_world_check(world, nullptr) : strncmp(error.message, "file", 4) == 0);
    if (world) {
        bw_world_tick(world, (bw_input){0}, 2, nullptr);
        bw_free(bw_world_saved_game(world, &size, nullptr));
    }
    bw_world_free(world);
    bwi_text_free(&file);
    return 0;
}
