#include "original/memory_map/elite/commander.h"

#include "core/bits/bits.h"
#include "original/memory_map/elite/state.h"
#include "original/memory_map/game_image.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

/* Offsets in the block. It begins with the missions, and has the same layout in memory and in a
 * file. */
enum {
    CHART_POSITION = 0x01,
    SEEDS = 0x03,
    VERSION_FLAGS = 0x0e,
    GALAXY = 0x0f,
    SAVE_COUNT = 0x49
};
enum { SECOND_CHECKSUM = 0x4a, CHECKSUM = 0x4b, SECOND_CHECK_KEY = 0xa9, SEED_BYTES = 6 };

bool bwi_elite_is_commander(const uint8_t block[COMMANDER_SIZE]) {
    uint8_t seeds[SEED_BYTES];
    bwi_elite_write_seeds(seeds, bwi_elite_get_system_seeds(block[GALAXY] % BW_ELITE_GALAXIES, 0));
    return block[GALAXY] < BW_ELITE_GALAXIES && memcmp(block + SEEDS, seeds, SEED_BYTES) == 0;
}

/* Original: CHECK, which starts with the carry clear; Elite-A's starts with it set. */
static uint8_t compute_checksum(const uint8_t *block, bool initial_carry) {
    carry_result sum = {SAVE_COUNT, initial_carry};
    for (unsigned i = SAVE_COUNT; i > 0; i--) {
        sum = add8(sum.value, block[i - 1], sum.carry);
        sum.value ^= block[i];
    }
    return sum.value;
}

bool bwi_elite_commander_has_valid_checksum(const uint8_t block[COMMANDER_SIZE]) {
    return block[CHECKSUM] == compute_checksum(block, false);
}

/* The Commodore 64 and the Apple II insert a third checksum before the main one. */
const char *bwi_elite_identify_foreign_commander(const uint8_t block[COMMANDER_SIZE + 1]) {
    if (bwi_elite_commander_has_valid_checksum(block))
        return nullptr;
    uint8_t checksum = compute_checksum(block, false);
    if (block[CHECKSUM + 1] == checksum && block[SECOND_CHECKSUM] == (checksum ^ SECOND_CHECK_KEY))
        return "Elite for the Commodore 64 or the Apple II";
    return block[CHECKSUM] == compute_checksum(block, true) ? "Elite-A" : nullptr;
}

/* The bits of COK that each version sets on loading a commander. The Electron shares the Master's,
 * and the second processor an early disc's. */
static const uint8_t version_flags[BW_ELITE_VERSIONS] = {[BW_ELITE_CASSETTE] = 0x02,
                                                         [BW_ELITE_DISC] = 0x24,
                                                         [BW_ELITE_ELECTRON] = 0x08,
                                                         [BW_ELITE_MASTER] = 0x08,
                                                         [BW_ELITE_6502SP] = 0x04};

unsigned bwi_elite_get_commander_versions(const uint8_t block[COMMANDER_SIZE]) {
    unsigned flagged_mask = 0, supported_mask = 0;
    for (unsigned version = 0; version < BW_ELITE_VERSIONS; version++) {
        flagged_mask |= (unsigned)((block[VERSION_FLAGS] & version_flags[version]) != 0) << version;
        supported_mask |= (unsigned)(version_flags[version] != 0) << version;
    }
    return flagged_mask ? flagged_mask : supported_mask;
}

void bwi_elite_launch_commander(bw_elite_game *game, const bw_elite_data *data,
                                const uint8_t block[COMMANDER_SIZE]) {
    elite_symbol_table symbols = bwi_elite_get_reference_symbols(game->bubble.version);
    uint8_t *memory = bwi_calloc_or_exit(GAME_MEMORY_SIZE);
    game->sound = true;
    bw_elite_game_start(game, data, 0, ELITE_LAVE, BW_ELITE_LAUNCHED);
    bwi_elite_write_game_memory(game, &symbols, memory);
    memcpy(memory + symbols.missions, block, SECOND_CHECKSUM);
    bwi_elite_read_game_memory(game, &symbols, memory);
    bw_elite_game_start(game, data, game->galaxy, game->system, BW_ELITE_LAUNCHED);
    free(memory);
}

/* Overwrites the bytes of `block` that `game` has fields for. */
static void store_flight(const bw_elite_game *game, uint8_t block[COMMANDER_SIZE]) {
    elite_symbol_table symbols = bwi_elite_get_reference_symbols(game->bubble.version);
    uint8_t *memory = bwi_calloc_or_exit(GAME_MEMORY_SIZE);
    memcpy(memory + symbols.missions, block, SECOND_CHECKSUM);
    bwi_elite_write_game_memory(game, &symbols, memory);
    memcpy(block, memory + symbols.missions, SECOND_CHECKSUM);
    free(memory);
}

/* Launching normalises flags and the chart position, and adds contraband to the legal status. This
 * undoes that in `block`: entirely if play has changed nothing since, and otherwise the position if
 * the system is the same. */
static void restore_loaded_bytes(bw_elite_version version, const uint8_t *loaded_block,
                                 uint8_t *block) {
    bw_elite_game launched_game;
    uint8_t launched_block[COMMANDER_SIZE];
    bw_elite_game_init(&launched_game, version);
    bwi_elite_launch_commander(&launched_game, nullptr, loaded_block);
    store_flight(&launched_game, memcpy(launched_block, loaded_block, COMMANDER_SIZE));
    if (memcmp(block, launched_block, SECOND_CHECKSUM) == 0)
        memcpy(block, loaded_block, SECOND_CHECKSUM);
    else if (block[GALAXY] == launched_block[GALAXY] &&
             memcmp(block + CHART_POSITION, launched_block + CHART_POSITION, 2) == 0)
        memcpy(block + CHART_POSITION, loaded_block + CHART_POSITION, 2);
}

void bwi_elite_write_commander(const bw_elite_game *game, const uint8_t *loaded_block,
                               uint8_t file[COMMANDER_FILE_SIZE]) {
    enum : uint8_t { FIRST_SAVE = 0x80, EARLY_DISC_FLAG = 0x04 };
    bw_elite_version version = game->bubble.version;
    bool is_from_file = loaded_block && bwi_elite_is_commander(loaded_block) &&
                        bwi_elite_commander_has_valid_checksum(loaded_block);
    memset(file, 0, COMMANDER_FILE_SIZE);
    file[SAVE_COUNT] = FIRST_SAVE;
    if (loaded_block)
        memcpy(file, loaded_block, SECOND_CHECKSUM);
    store_flight(game, file);
    if (is_from_file)
        restore_loaded_bytes(version, loaded_block, file);

    /* The file must not identify itself as only another version's. */
    unsigned version_mask = bwi_elite_get_commander_versions(file);
    if (!loaded_block || (__builtin_popcount(version_mask) == 1 && version_mask != 1U << version))
        file[VERSION_FLAGS] |=
            version_flags[version] & ~(version == BW_ELITE_DISC ? EARLY_DISC_FLAG : 0);

    /* The game records a wrong second checksum as tampering, so any error in it is preserved. */
    file[CHECKSUM] = compute_checksum(file, false);
    file[SECOND_CHECKSUM] =
        file[CHECKSUM] ^
        (is_from_file ? loaded_block[CHECKSUM] ^ loaded_block[SECOND_CHECKSUM] : SECOND_CHECK_KEY);
}
