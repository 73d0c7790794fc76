#include "original/loader/elite/locate.h"

#include "core/bits/bits.h"
#include "core/state/snapshot.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SEQUENCE_SIZE = 3 * (SEQUENCE_LENGTH + 1), FIXED_BANK = 7, FIXED_BANK_ADDRESS = 0xc000 };

static const uint32_t signature_words[] = {
#include "original/loader/elite/signature_table.h"
};
const signature_table bwi_elite_signatures = {signature_words, COUNT_OF(signature_words) /
                                                                   (1 + SIGNATURES_PER_ENTRY)};

cpu_model bwi_elite_get_cpu_model(game_id game) {
    if (game == GAME_ELITE_MASTER || game == GAME_ELITE_6502SP)
        return CPU_65C02;
    return game == GAME_ELITE_NES ? CPU_2A03 : CPU_6502;
}

/* A sequence that contains a BRK or an unknown opcode is treated as data. */
static bool hash_sequence(cpu_model model, const uint8_t *bytes, uint32_t *digest) {
    uint64_t hash = HASH_START;
    for (int n = 0; n < SEQUENCE_LENGTH; n++) {
        int length = *bytes ? bwi_cpu_get_instruction_length(model, *bytes) : 0;
        if (!length)
            return false;
        hash = bwi_hash_bytes(hash, bytes, 1);
        bytes += length;
    }
    *digest = (uint32_t)(hash ^ hash >> 32) >> SIGNATURE_DIGEST_SHIFT;
    return true;
}

static void add_sequences(sequence_list *list, elite_symbol_kind kind, const uint8_t *bytes,
                          unsigned address, size_t size) {
    list->sequences =
        bwi_realloc_or_exit(list->sequences, (list->count + size) * sizeof(opcode_sequence));
    for (size_t offset = 0; offset + MAX_SEQUENCE_SIZE <= size; offset++) {
        opcode_sequence *sequence = &list->sequences[list->count];
        *sequence = (opcode_sequence){0, kind, (uint16_t)(address + offset), bytes + offset};
        list->count += hash_sequence(list->model, sequence->bytes, &sequence->digest);
    }
}

static int compare_digests(const void *left, const void *right) {
    uint32_t a = ((const opcode_sequence *)left)->digest,
             b = ((const opcode_sequence *)right)->digest;
    return (a > b) - (a < b);
}

sequence_list bwi_elite_list_sequences(const game_image *image) {
    enum { BANK = GAME_NES_BANK_SIZE };
    sequence_list list = {.model = bwi_elite_get_cpu_model(image->id)};
    if (image->id == GAME_ELITE_NES) {
        add_sequences(&list, ELITE_SYMBOL_CODE, image->banks[0], GAME_NES_BANK_ADDRESS, BANK);
        add_sequences(&list, ELITE_SYMBOL_DRAWING, image->banks[1], GAME_NES_BANK_ADDRESS, BANK);
        add_sequences(&list, ELITE_SYMBOL_CODE, image->banks[FIXED_BANK], FIXED_BANK_ADDRESS, BANK);
    } else {
        add_sequences(&list, ELITE_SYMBOL_CODE, image->memory, 0, GAME_MEMORY_SIZE);
    }
    if (image->id == GAME_ELITE_6502SP)
        add_sequences(&list, ELITE_SYMBOL_HOST, image->io_memory, 0, GAME_MEMORY_SIZE);
    qsort(list.sequences, list.count, sizeof(opcode_sequence), compare_digests);
    return list;
}

uint16_t bwi_elite_resolve_signature(const sequence_list *list, uint32_t signature) {
    const opcode_sequence key = {signature >> SIGNATURE_DIGEST_SHIFT},
                          *last = list->sequences + list->count - 1;
    const opcode_sequence *match =
        bsearch(&key, list->sequences, list->count, sizeof key, compare_digests);
    if (!signature || !match || (match > list->sequences && match[-1].digest == key.digest) ||
        (match < last && match[1].digest == key.digest))
        return 0;
    const uint8_t *instruction = match->bytes;
    for (unsigned remaining_count = signature & SIGNATURE_INDEX_MASK; remaining_count;
         remaining_count--)
        instruction += bwi_cpu_get_instruction_length(list->model, *instruction);
    if (!(signature & SIGNATURE_OPERAND_FLAG))
        return (uint16_t)(match->address + (instruction - match->bytes));
    bool has_word_operand = bwi_cpu_get_instruction_length(list->model, *instruction) == 3;
    return join_bytes(has_word_operand ? instruction[2] : 0, instruction[1]);
}

uint32_t bwi_elite_make_signature_key(bw_elite_version version, elite_symbol_kind kind,
                                      uint16_t address) {
    if (kind == ELITE_SYMBOL_DRAWING && (version != BW_ELITE_NES || address >= FIXED_BANK_ADDRESS))
        kind = ELITE_SYMBOL_CODE;
    return (uint32_t)version << 20 | (uint32_t)kind << 16 | address;
}

void bwi_elite_match_signatures(const game_image *image, signature_table table,
                                elite_relocations *relocations) {
    sequence_list list = bwi_elite_list_sequences(image);
    *relocations = (elite_relocations){(bw_elite_version)(image->id - GAME_ELITE_CASSETTE),
                                       image->blueprint_table};
    for (size_t n = 0; n < table.count && relocations->count < MAX_SIGNATURE_ENTRIES; n++) {
        const uint32_t *entry = table.words + n * (1 + SIGNATURES_PER_ENTRY);
        if (entry[0] >> 20 != (uint32_t)relocations->version)
            continue;
        uint16_t address = 0;
        for (int column = 1; column <= SIGNATURES_PER_ENTRY && !address; column++)
            address = bwi_elite_resolve_signature(&list, entry[column]);
        if (address)
            relocations->entries[relocations->count++] =
                (struct relocation_entry){entry[0], address - (uint16_t)entry[0]};
    }
    free(list.sequences);
}

void bwi_elite_find_relocations(const game_image *image, elite_relocations *relocations) {
    bwi_elite_match_signatures(image, bwi_elite_signatures, relocations);
}

uint16_t bwi_elite_relocate_address(const elite_relocations *relocations, elite_symbol_kind kind,
                                    uint16_t address) {
    uint32_t key = bwi_elite_make_signature_key(relocations->version, kind, address);
    const struct relocation_entry *below = nullptr, *above = nullptr;
    for (const struct relocation_entry *entry = relocations->entries;
         entry < relocations->entries + relocations->count; entry++) {
        if (entry->key >> 16 == key >> 16 && entry->key <= key)
            below = entry;
        if (entry->key >> 16 == key >> 16 && entry->key >= key && !above)
            above = entry;
    }
    /* Beyond the outermost entry, an address is known only if that entry has not moved. */
    int low_displacement = below ? below->displacement : 0,
        high_displacement = above ? above->displacement : 0;
    return (below || above) && low_displacement == high_displacement
               ? (uint16_t)(address + low_displacement)
               : 0;
}

bool bwi_elite_resolve_symbols(const elite_relocations *relocations, elite_symbol_table *symbols,
                               bw_error *error) {
    const elite_symbol *missing_symbol = nullptr;
    *symbols = bwi_elite_get_reference_symbols(relocations->version);
    symbols->blueprint_table = relocations->blueprint_table;
    for (const elite_symbol *symbol = bwi_elite_symbol_list; symbol->name; symbol++) {
        uint16_t address = symbol->addresses[relocations->version];
        if (!address || symbol->kind == ELITE_SYMBOL_FIXED)
            continue;
        address = bwi_elite_relocate_address(relocations, symbol->kind, address);
        memcpy((char *)symbols + symbol->member_offset, &address, sizeof address);
        missing_symbol = missing_symbol || address ? missing_symbol : symbol;
    }
    return !missing_symbol ||
           bwi_set_error(error, BW_ERROR_UNSUPPORTED,
                         "its code differs too much for the symbol \"%s\" to be located",
                         *missing_symbol->label ? missing_symbol->label : missing_symbol->name);
}
