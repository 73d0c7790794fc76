/* Locating relocated routines and variables in randomly generated code. */
#include "original/loader/elite/locate.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

enum { CODE = 0x2000, INSTRUCTIONS = 300, LENGTH = 3, VARIABLE = 0x0900, SHIFT = 0x33 };
enum { FIRST = 20, MIDDLE = 100, LAST = 200, VARIABLE_ACCESS = 250, LOAD_ABSOLUTE = 0xad };

static game_image image = {GAME_ELITE_CASSETTE};
static uint32_t signature_words[4][1 + SIGNATURES_PER_ENTRY];
static elite_relocations relocations;

static uint16_t get_instruction_address(unsigned instruction) {
    return (uint16_t)(CODE + LENGTH * instruction);
}

/* Generates the same opcodes on each call, with the code and its operands displaced by `shift`. */
static void generate_code(unsigned shift) {
    static const uint8_t opcodes[] = {0x0d, 0x2d, 0x4d, 0x6d, 0x8d, 0xcd, 0xed, 0xee};
    rng_state generator = bwi_rng_seed_case(1, 1);
    memset(image.memory, 0, sizeof image.memory);
    for (unsigned n = 0; n < INSTRUCTIONS; n++) {
        uint8_t *bytes = image.memory + get_instruction_address(n) + shift;
        unsigned operand = (n == VARIABLE_ACCESS ? VARIABLE : 0x0a00 + n) + shift;
        bytes[0] = n == VARIABLE_ACCESS ? LOAD_ABSOLUTE
                                        : opcodes[bwi_rng_next_below(&generator, sizeof opcodes)];
        bytes[1] = (uint8_t)operand;
        bytes[2] = (uint8_t)(operand >> 8);
    }
}

static void add_signature(uint32_t *entry, elite_symbol_kind kind, uint16_t address,
                          unsigned instruction) {
    sequence_list list = bwi_elite_list_sequences(&image);
    entry[0] = bwi_elite_make_signature_key(BW_ELITE_CASSETTE, kind, address);
    for (size_t n = 0; n < list.count; n++)
        if (list.sequences[n].address == get_instruction_address(instruction))
            entry[1] = list.sequences[n].digest << SIGNATURE_DIGEST_SHIFT |
                       (kind == ELITE_SYMBOL_DATA ? SIGNATURE_OPERAND_FLAG : 0);
    free(list.sequences);
}

static int set_up_relocated_code(void **) {
    generate_code(0);
    add_signature(signature_words[0], ELITE_SYMBOL_DATA, VARIABLE, VARIABLE_ACCESS);
    add_signature(signature_words[1], ELITE_SYMBOL_CODE, get_instruction_address(FIRST), FIRST);
    add_signature(signature_words[2], ELITE_SYMBOL_CODE, get_instruction_address(MIDDLE), MIDDLE);
    add_signature(signature_words[3], ELITE_SYMBOL_CODE, get_instruction_address(LAST), LAST);
    generate_code(SHIFT);
    return 0;
}

static uint16_t locate_address(elite_symbol_kind kind, uint16_t address) {
    bwi_elite_match_signatures(&image, (signature_table){signature_words[0], 4}, &relocations);
    return bwi_elite_relocate_address(&relocations, kind, address);
}

TEST_WITH_SETUP(locates_relocated_code_and_variables, set_up_relocated_code) {
    assert_int_equal(locate_address(ELITE_SYMBOL_CODE, get_instruction_address(MIDDLE)),
                     get_instruction_address(MIDDLE) + SHIFT);
    assert_int_equal(locate_address(ELITE_SYMBOL_DATA, VARIABLE), VARIABLE + SHIFT);
    assert_int_equal(locate_address(ELITE_SYMBOL_CODE, get_instruction_address(LAST + 1)), 0);
}

TEST_WITH_SETUP(interpolates_patched_entry_only_between_equal_displacements,
                set_up_relocated_code) {
    uint8_t *middle = image.memory + get_instruction_address(MIDDLE) + SHIFT;
    *middle = LOAD_ABSOLUTE;
    assert_int_equal(locate_address(ELITE_SYMBOL_CODE, get_instruction_address(MIDDLE)),
                     get_instruction_address(MIDDLE) + SHIFT);
    memmove(middle + LENGTH, middle, (size_t)LENGTH * INSTRUCTIONS);
    assert_int_equal(locate_address(ELITE_SYMBOL_CODE, get_instruction_address(MIDDLE)), 0);
    assert_int_equal(locate_address(ELITE_SYMBOL_CODE, get_instruction_address(LAST)),
                     get_instruction_address(LAST + 1) + SHIFT);
}

TEST_WITH_SETUP(ignores_duplicate_opcode_sequence, set_up_relocated_code) {
    memcpy(image.memory + 0x6000, image.memory + get_instruction_address(VARIABLE_ACCESS) + SHIFT,
           64);
    assert_int_equal(locate_address(ELITE_SYMBOL_DATA, VARIABLE), 0);
}

TEST_WITH_SETUP(reports_first_unresolved_symbol, set_up_relocated_code) {
    elite_symbol_table symbols;
    bw_error error;
    bwi_elite_find_relocations(&image, &relocations);
    assert_false(bwi_elite_resolve_symbols(&relocations, &symbols, &error));
    assert_contains(error.message, "the symbol \"INWK\"");
}
