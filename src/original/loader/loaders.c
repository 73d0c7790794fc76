/* The effect of each game's loader on its files, computed without running it. */
#include "original/loader/matched_files.h"

#include "core/bits/bits.h"
#include "original/loader/exile/tables.h"
#include "original/loader/sound_files.h"

#include <stdio.h>
#include <string.h>

enum { PAGE = 0x100, TEXT_ADDRESS = 0x0400, TEXT_SIZE = 0x400 };

/* The last page of the dashboard's memory is off the screen, and holds one blueprint. */
enum { DASHBOARD_ADDRESS = 0x7800, DASHBOARD_SIZE = 0x800 };

static size_t get_release_size(const matched_file *file) {
    return file->match.release->size;
}

static void copy_file(uint8_t *memory, unsigned address, const matched_file *file) {
    memcpy(memory + address, file->bytes, get_release_size(file));
}

static const code_layout *get_code_layout(const matched_file *const *files) {
    return &files[ROLE_CODE]->match.release->layout;
}

static void load_exile(game_image *image, const matched_file *const *files) {
    bwi_exile_load_file(image, files[ROLE_CODE]->bytes, get_release_size(files[ROLE_CODE]));
}

/* The code is XORed with its own offset, and the loader's data with a page of the loader. */
static void load_cassette(game_image *image, const matched_file *const *files) {
    enum { CHECKER_SIZE = 0x28, CODE_ADDRESS = 0x0f40, KEY_OFFSET = 0xf86 };
    const uint8_t *code = files[ROLE_CODE]->bytes + CHECKER_SIZE, *loader = files[ROLE_DATA]->bytes;
    for (size_t i = 0; i < get_release_size(files[ROLE_CODE]) - CHECKER_SIZE; i++)
        image->memory[CODE_ADDRESS + i] = (uint8_t)(code[i] ^ i);
    for (size_t i = 0; i < TEXT_SIZE + DASHBOARD_SIZE; i++) {
        size_t address = i < TEXT_SIZE ? TEXT_ADDRESS + i : DASHBOARD_ADDRESS + i - TEXT_SIZE;
        image->memory[address] = loader[i] ^ loader[KEY_OFFSET + i % PAGE];
    }
}

static void load_electron(game_image *image, const matched_file *const *files) {
    enum { CODE_ADDRESS = 0x0d00 };
    copy_file(image->memory, CODE_ADDRESS, files[ROLE_CODE]);
    memcpy(image->memory + TEXT_ADDRESS, files[ROLE_DATA]->bytes, TEXT_SIZE);
}

/* DEEOR on the disc and second processor versions. */
static void xor_with_address(uint8_t *memory, unsigned start, unsigned end, unsigned key) {
    for (unsigned address = start; address < end; address++)
        memory[address] ^= (uint8_t)(address ^ key);
}

static void load_disc(game_image *image, const matched_file *const *files) {
    enum { CODE_ADDRESS = 0x11e3, CODE_KEY = 0x33, LOADER_KEY = 0xa5 };
    static const struct {
        unsigned offset, address, size;
    } segments[] = {
        {0x044b, DASHBOARD_ADDRESS, DASHBOARD_SIZE},
        {0x0c4b, TEXT_ADDRESS, TEXT_SIZE},
        {0x1062, 0x1100, PAGE}, /* the interrupt handler and the commander */
    };
    for (size_t n = 0; n < COUNT_OF(segments); n++)
        for (unsigned i = 0; i < segments[n].size; i++)
            image->memory[segments[n].address + i] =
                files[ROLE_DATA]->bytes[segments[n].offset + i] ^ LOADER_KEY;
    copy_file(image->memory, CODE_ADDRESS, files[ROLE_CODE]);
    xor_with_address(image->memory, get_code_layout(files)->scrambled_start,
                     get_code_layout(files)->scrambled_end, CODE_KEY);
    for (int set = 0; set < GAME_SHIP_SETS; set++)
        memcpy(image->ship_sets[set], files[ROLE_FIRST_SHIP_SET + set]->bytes, GAME_SHIP_SET_SIZE);
    memcpy(image->memory + GAME_SHIP_SET_ADDRESS, image->ship_sets[0], GAME_SHIP_SET_SIZE);
}

/* DEEORS: each stored byte has the next one added to it, and the last has `key` added. */
static void undo_chained_addition(uint8_t *memory, unsigned start, unsigned end, uint8_t key) {
    for (unsigned address = end; address-- > start;)
        key = memory[address] = (uint8_t)(memory[address] - key);
}

static void load_master(game_image *image, const matched_file *const *files) {
    enum {
        CODE_ADDRESS = 0x1300,
        CODE_KEY = 0x19,
        DATA_OFFSET = 0x1000, /* past the dashboard, which goes to the shadow screen */
        DATA_ADDRESS = 0x8000,
        DATA_END = 0xb200,
        DATA_KEY = 0x62
    };
    copy_file(image->memory, CODE_ADDRESS, files[ROLE_CODE]);
    undo_chained_addition(image->memory, get_code_layout(files)->scrambled_start,
                          get_code_layout(files)->scrambled_end, CODE_KEY);
    memcpy(image->memory + DATA_ADDRESS, files[ROLE_DATA]->bytes + DATA_OFFSET,
           DATA_END - DATA_ADDRESS);
    undo_chained_addition(image->memory, DATA_ADDRESS, DATA_END, DATA_KEY);
}

/* The code is stored backwards as well as masked. The text and the blueprints follow it, and
 * COLD moves them. */
static void load_second_processor(game_image *image, const matched_file *const *files) {
    enum {
        CODE_ADDRESS = 0x1000,
        MASKED_START = 0x1300,
        MASKED_END = 0xa000,
        KEY = 0x75,
        SHIPS_SIZE = 0x2200,
        IO_ADDRESS = 0x2400
    };
    uint8_t *memory = image->memory;
    const code_layout *code = get_code_layout(files);
    copy_file(memory, CODE_ADDRESS, files[ROLE_CODE]);
    for (unsigned low = code->scrambled_start, high = code->scrambled_end - 1U; low < high;
         low++, high--) {
        uint8_t swapped = memory[low];
        memory[low] = memory[high];
        memory[high] = swapped;
    }
    xor_with_address(memory, MASKED_START, MASKED_END, KEY);
    memcpy(memory + TEXT_ADDRESS, memory + code->scrambled_end, TEXT_SIZE);
    memcpy(memory + code->blueprint_table, memory + code->scrambled_end + TEXT_SIZE, SHIPS_SIZE);
    copy_file(image->io_memory, IO_ADDRESS, files[ROLE_DATA]);
}

static void load_nes(game_image *image, const matched_file *const *files) {
    enum { BLUEPRINT_BANK = 1, FIXED_BANK = 7 };
    uint8_t *window = image->memory + GAME_NES_BANK_ADDRESS;
    memcpy(image->banks, files[ROLE_CODE]->bytes, sizeof image->banks);
    memcpy(window, image->banks[BLUEPRINT_BANK], GAME_NES_BANK_SIZE);
    memcpy(window + GAME_NES_BANK_SIZE, image->banks[FIXED_BANK], GAME_NES_BANK_SIZE);
}

void bwi_load_game(game_image *image, const matched_file *const *files) {
    static void (*const loaders[GAME_COUNT])(game_image *, const matched_file *const *) = {
        [GAME_EXILE_ENHANCED] = load_exile,          [GAME_EXILE_STANDARD] = load_exile,
        [GAME_ELITE_CASSETTE] = load_cassette,       [GAME_ELITE_DISC] = load_disc,
        [GAME_ELITE_ELECTRON] = load_electron,       [GAME_ELITE_MASTER] = load_master,
        [GAME_ELITE_6502SP] = load_second_processor, [GAME_ELITE_NES] = load_nes};
    image->has_code = true;
    image->is_reference_layout = get_code_layout(files)->is_reference;
    image->variant_rules = get_code_layout(files)->variant_rules;
    image->blueprint_table = get_code_layout(files)->blueprint_table;
    image->is_known_release = true;
    for (int role = 0; role < bwi_get_role_count(image->id); role++)
        image->is_known_release &= files[role]->match.is_exact;
    snprintf(image->variant, sizeof image->variant, "%s%s",
             image->is_known_release ? "" : "modified copy of ", get_code_layout(files)->variant);
    loaders[image->id](image, files);
    if (image->id >= GAME_ELITE_CASSETTE && image->id <= GAME_ELITE_ELECTRON)
        bwi_copy_elite_envelopes(image->memory + ELITE_ENVELOPE_ADDRESS, files[ROLE_DATA]->bytes,
                                 get_release_size(files[ROLE_DATA]));
}
