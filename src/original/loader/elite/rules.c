#include "original/loader/elite/rules.h"

#include "core/bits/bits.h"
#include "core/state/snapshot.h"
#include "original/memory_map/address_mapping.h"

#include <stddef.h>

typedef struct release_rules {
    game_id game;
    uint32_t digest;
    uint16_t variant_rules;
    int death_displacement; /* If not 0, the build must have moved DEATH by this many bytes. */
} release_rules;

/* The first match is used. */
static const release_rules releases[] = {
    {GAME_ELITE_CASSETTE, 0x1be5d9d5},
    {GAME_ELITE_CASSETTE, 0x4cbe14d2, BW_ELITE_VIEW_READIES_LASER | BW_ELITE_GALACTIC_DRIFT},
    {GAME_ELITE_CASSETTE, 0xf965cf9d, BW_ELITE_GALACTIC_DRIFT | BW_ELITE_GALACTIC_KEY_SELECTS},
    {GAME_ELITE_DISC, 0xc3f2e97f},
    {GAME_ELITE_DISC, 0x76c761a5, BW_ELITE_ONLY_TRADERS},
    /* The flicker-free builds of those two, which move one variable to zero page. */
    {GAME_ELITE_DISC, 0xb5169057},
    {GAME_ELITE_DISC, 0x985b9cfd, BW_ELITE_ONLY_TRADERS},
    /* The docked program. */
    {GAME_ELITE_DISC, 0x5b1c965e},
    {GAME_ELITE_ELECTRON, 0x440326e8},
    {GAME_ELITE_ELECTRON, 0x03c29d83, BW_ELITE_NO_GALACTIC_KEY},
    {GAME_ELITE_MASTER, 0x4a0e196f},
    /* The source disc differs from SNG45 only outside the hashed ranges. */
    {GAME_ELITE_6502SP, 0xe4d68fd0, BW_ELITE_BEAMS_MEET | BW_ELITE_SOURCE_DISC_DUST, -6},
    {GAME_ELITE_6502SP, 0xe4d68fd0},
    {GAME_ELITE_6502SP, 0xe55ae5ce, BW_ELITE_BEAMS_MEET | BW_ELITE_EXECUTIVE_DUST},
};

/* A code range starts at a symbol, and ends at another or else after `instruction_count`. */
typedef struct rule_range {
    size_t start_member, end_member;
    unsigned instruction_count;
} rule_range;

#define MEMBER(name) offsetof(elite_symbol_table, name)

/* Drawing is left out, so that builds such as the flicker-free ones match their release. */
static const rule_range rule_ranges[] = {
    {MEMBER(flight_loop), MEMBER(after_ecm), 700},  {MEMBER(begin_pass), MEMBER(end_of_pass), 300},
    {MEMBER(tactics), .instruction_count = 220},    {MEMBER(move), .instruction_count = 170},
    {MEMBER(add), .instruction_count = 60},         {MEMBER(remove), .instruction_count = 80},
    {MEMBER(take_damage), .instruction_count = 20}, {MEMBER(engage_drive), .instruction_count = 70},
};

/* True for ORA, AND, EOR, ADC, CMP, SBC, CPX and CPY with an immediate operand. An immediate load
 * is excluded because its operand may be half of an address, which moves between builds. */
static bool has_constant_operand(uint8_t opcode) {
    return ((opcode & 0x1f) == 0x09 && opcode != 0xa9) || opcode == 0xc0 || opcode == 0xe0;
}

static uint64_t hash_code(uint64_t hash, const game_image *image, uint16_t address,
                          uint16_t end_address, unsigned max_instructions) {
    cpu_model model = bwi_elite_get_cpu_model(image->id);
    for (unsigned i = 0; i < max_instructions && address != end_address; i++) {
        const uint8_t bytes[] = {image->memory[address], image->memory[(uint16_t)(address + 1)]};
        int length = bwi_cpu_get_instruction_length(model, bytes[0]);
        hash = bwi_hash_bytes(hash, bytes, has_constant_operand(bytes[0]) ? 2 : 1);
        address += length ? length : 1;
    }
    return hash;
}

static uint32_t hash_flight_rules(const game_image *image, const elite_symbol_table *symbols) {
    uint64_t hash = HASH_START;
    for (const rule_range *range = rule_ranges; range < rule_ranges + COUNT_OF(rule_ranges);
         range++)
        hash = hash_code(
            hash, image, bwi_elite_get_symbol_address(symbols, range->start_member),
            range->end_member ? bwi_elite_get_symbol_address(symbols, range->end_member) : 0,
            range->instruction_count);
    return (uint32_t)hash;
}

/* The disc version's docked program replaces its flight code. Its entry, DOENTRY, runs the
 * missions. */
static uint32_t hash_docked_rules(const game_image *image) {
    constexpr uint16_t ENTRY_VECTOR = 0x11e4;
    constexpr unsigned INSTRUCTION_COUNT = 50;
    return (uint32_t)hash_code(HASH_START, image, read_memory_word(image->memory, ENTRY_VECTOR), 0,
                               INSTRUCTION_COUNT);
}

bool bwi_elite_identify_rules(const game_image *image, const elite_relocations *relocations,
                              uint16_t *variant_rules) {
    elite_symbol_table symbols;
    (void)bwi_elite_resolve_symbols(relocations, &symbols, &(bw_error){0});
    int death_displacement = symbols.death - bwi_elite_get_reference_symbols(symbols.version).death;
    uint32_t flight_digest = hash_flight_rules(image, &symbols);
    uint32_t docked_digest =
        image->id == GAME_ELITE_DISC ? hash_docked_rules(image) : flight_digest;
    *variant_rules = 0;
    for (const release_rules *release = releases; release < releases + COUNT_OF(releases);
         release++) {
        if (release->game == image->id &&
            (release->digest == flight_digest || release->digest == docked_digest) &&
            (!release->death_displacement || release->death_displacement == death_displacement)) {
            *variant_rules = release->variant_rules;
            return true;
        }
    }
    return relocations->count == 0;
}
