/* Writes src/original/loader/elite/signature_table.h to standard output, from the six reference
 * releases in BEEBWORLD_GAME. src/original/loader/elite/locate.h describes signatures. */
#include "compare/lockstep/adapter.h"
#include "core/bits/bits.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_INSTRUCTIONS = 2 * CPU_MEMORY_SIZE, MAX_NEIGHBOUR_DISTANCE = 128 };

/* An instruction of the game, and the opcode sequence that starts with it. */
typedef struct instruction {
    opcode_sequence sequence;
    int operand; /* an address, or -1 */
    bool is_jump;
} instruction;

typedef struct signature_builder {
    bw_elite_version version;
    sequence_list sequences;
    instruction code[MAX_INSTRUCTIONS];
    size_t instruction_count;
    uint32_t entries[MAX_SIGNATURE_ENTRIES][1 + SIGNATURES_PER_ENTRY];
    size_t entry_count;
} signature_builder;

static int compare_locations(const void *left, const void *right) {
    const opcode_sequence *a = &((const instruction *)left)->sequence,
                          *b = &((const instruction *)right)->sequence;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->address - b->address;
}

static int compare_keys(const void *left, const void *right) {
    return (int)*(const uint32_t *)left - (int)*(const uint32_t *)right;
}

static int get_instruction_length(const signature_builder *builder, const uint8_t *bytes) {
    return bwi_cpu_get_instruction_length(builder->sequences.model, *bytes);
}

/* Of the two-byte instructions, columns 4 to 6 of the opcodes' table are those of zero page. */
static int get_operand_address(const signature_builder *builder, const uint8_t *bytes) {
    if (get_instruction_length(builder, bytes) == 3)
        return bytes[1] | bytes[2] << 8;
    return (*bytes & 15) >= 4 && (*bytes & 15) <= 6 ? bytes[1] : -1;
}

/* Lists the instructions that a linear disassembly finds. */
static void list_instructions(signature_builder *builder) {
    enum { CALL = 0x20, JUMP = 0x4c };
    for (size_t n = 0; n < builder->sequences.count; n++) {
        const opcode_sequence *current = &builder->sequences.sequences[n];
        builder->code[n] = (instruction){*current, get_operand_address(builder, current->bytes),
                                         *current->bytes == CALL || *current->bytes == JUMP};
    }
    qsort(builder->code, builder->sequences.count, sizeof(instruction), compare_locations);
    opcode_sequence next = {0};
    for (const instruction *current = builder->code;
         current < builder->code + builder->sequences.count; current++) {
        if (current->sequence.kind == next.kind && current->sequence.address < next.address)
            continue;
        next = current->sequence;
        next.address += get_instruction_length(builder, next.bytes);
        builder->code[builder->instruction_count++] = *current;
    }
}

/* Returns a signature for `address` from the sequence that starts `lead_count` instructions
 * before instruction `index`, or 0. */
static uint32_t make_signature(const signature_builder *builder, size_t index, unsigned lead_count,
                               unsigned flag, uint16_t address) {
    if (lead_count > index || index - lead_count >= builder->instruction_count)
        return 0;
    uint32_t signature =
        builder->code[index - lead_count].sequence.digest << SIGNATURE_DIGEST_SHIFT | flag |
        lead_count;
    return bwi_elite_resolve_signature(&builder->sequences, signature) == address ? signature : 0;
}

/* Returns a signature from the first or last instruction that refers to `address` and is in a
 * unique sequence, or 0. */
static uint32_t find_reference_signature(const signature_builder *builder, elite_symbol_kind kind,
                                         uint16_t address, bool is_last) {
    for (size_t n = 0; n < builder->instruction_count; n++) {
        size_t index = is_last ? builder->instruction_count - 1 - n : n;
        const instruction *current = &builder->code[index];
        bool is_eligible = kind == ELITE_SYMBOL_DATA
                               ? current->sequence.kind != ELITE_SYMBOL_HOST
                               : current->sequence.kind == kind && current->is_jump;
        uint32_t signature = current->operand == address && is_eligible
                                 ? make_signature(builder, index, SEQUENCE_LENGTH / 2,
                                                  SIGNATURE_OPERAND_FLAG, address)
                                 : 0;
        if (signature)
            return signature;
    }
    return 0;
}

/* Returns a signature from a sequence that starts as near as possible to `preferred_lead`
 * instructions before `address`, or 0. */
static uint32_t find_location_signature(const signature_builder *builder, elite_symbol_kind kind,
                                        uint16_t address, unsigned preferred_lead) {
    const instruction key = {{0, kind, address}};
    size_t index = 0;
    while (index < builder->instruction_count && compare_locations(&builder->code[index], &key) < 0)
        index++;
    for (unsigned n = 0; n <= SEQUENCE_LENGTH; n++) {
        /* No sequence starts just before data, so each nearby start is tried. */
        size_t start = index - (n <= preferred_lead ? preferred_lead - n : n);
        for (unsigned lead_count = 0; start <= index && lead_count <= SEQUENCE_LENGTH;
             lead_count++) {
            uint32_t signature =
                make_signature(builder, start + lead_count, lead_count, 0, address);
            if (signature)
                return signature;
        }
    }
    return 0;
}

static void add_signature(uint32_t entry[1 + SIGNATURES_PER_ENTRY], uint32_t signature) {
    int n = 1;
    while (n <= SIGNATURES_PER_ENTRY && entry[n] && entry[n] != signature)
        n++;
    if (n <= SIGNATURES_PER_ENTRY)
        entry[n] = signature;
}

/* A call gives the best signature for a routine, since it still matches if the routine's start
 * changes. */
static bool add_entry(signature_builder *builder, elite_symbol_kind kind, uint16_t address) {
    static const unsigned leads[] = {0, SEQUENCE_LENGTH, SEQUENCE_LENGTH / 2};
    uint32_t entry[1 + SIGNATURES_PER_ENTRY] = {
        bwi_elite_make_signature_key(builder->version, kind, address)};
    kind = (elite_symbol_kind)(entry[0] >> 16 & 15);
    add_signature(entry, find_reference_signature(builder, kind, address, false));
    if (kind == ELITE_SYMBOL_DATA)
        add_signature(entry, find_reference_signature(builder, kind, address, true));
    for (size_t n = 0; kind != ELITE_SYMBOL_DATA && n < COUNT_OF(leads); n++)
        add_signature(entry, find_location_signature(builder, kind, address, leads[n]));
    bool is_duplicate = false;
    for (size_t n = 0; n < builder->entry_count; n++)
        is_duplicate |= builder->entries[n][0] == entry[0];
    if (entry[1] && !is_duplicate && builder->entry_count < MAX_SIGNATURE_ENTRIES)
        memcpy(builder->entries[builder->entry_count++], entry, sizeof entry);
    return entry[1];
}

/* An address with no signature of its own gets the nearest entry on each side. */
static void add_address(signature_builder *builder, elite_symbol_kind kind, uint16_t address) {
    if (add_entry(builder, kind, address))
        return;
    for (int side = -1; side <= 1; side += 2)
        for (int n = 1; n < MAX_NEIGHBOUR_DISTANCE &&
                        !add_entry(builder, kind, (uint16_t)(address + side * n));)
            n++;
}

static void add_all_addresses(signature_builder *builder, game_id game) {
    for (const elite_symbol *path = bwi_elite_symbol_list; path->name; path++)
        if (path->addresses[builder->version] && path->kind != ELITE_SYMBOL_FIXED)
            add_address(builder, path->kind, path->addresses[builder->version]);
    for (const lockstep_adapter *const *kind = bwi_lockstep_adapters; *kind; kind++) {
        const code_range *range = (*kind)->code_ranges ? (*kind)->code_ranges[game] : nullptr;
        for (; range && range->name; range++) {
            add_address(builder, bwi_get_code_range_kind(game, range), range->first);
            add_address(builder, bwi_get_code_range_kind(game, range), range->end);
        }
    }
    qsort(builder->entries, builder->entry_count, sizeof builder->entries[0], compare_keys);
}

static bool is_reference(const game_image *image) {
    return image && image->is_known_release && image->is_reference_layout;
}

static void print_entries(const game_image *image) {
    signature_builder *builder = bwi_calloc_or_exit(sizeof *builder);
    builder->version = (bw_elite_version)(image->id - GAME_ELITE_CASSETTE);
    builder->sequences = bwi_elite_list_sequences(image);
    list_instructions(builder);
    add_all_addresses(builder, image->id);
    printf("/* %s */", bwi_get_game_version(image->id));
    for (size_t n = 0; n < builder->entry_count; n++)
        printf("%s0x%06x,0x%08x,0x%08x,0x%08x,", n % 2 ? "  " : "\n", builder->entries[n][0],
               builder->entries[n][1], builder->entries[n][2], builder->entries[n][3]);
    putchar('\n');
    free(builder->sequences.sequences);
    free(builder);
}

int main(void) {
    bw_error error;
    bw_games *opened_games = bw_games_open(nullptr, &error);
    const game_set *games = bwi_get_game_set(opened_games);
    bool ok = games != nullptr;
    for (game_id game = GAME_ELITE_CASSETTE; ok && game <= GAME_ELITE_NES; game++)
        ok = is_reference(bwi_game_set_get_image(games, game)) ||
             bwi_set_error(&error, BW_ERROR_GAME_REQUIRED,
                           "BEEBWORLD_GAME lacks the reference release of %s",
                           bwi_get_game_title(game));
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    puts("/* Written by `make signatures`; see locate.h. These are digests, and hold no code. */\n"
         "/* clang-format off */");
    for (game_id game = GAME_ELITE_CASSETTE; game <= GAME_ELITE_NES; game++)
        print_entries(bwi_game_set_get_image(games, game));
    bw_games_free(opened_games);
    return 0;
}
