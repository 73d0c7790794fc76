/* Locating Elite's routines and variables in any build of a version.
 *
 * Builds relocate their code, but preserve most instruction sequences. For each required
 * address, signature_table.h has an entry of up to three signatures from the reference release.
 * A signature is the digest of a unique opcode sequence, and the index of the instruction in it
 * that is at the address or has it as its operand. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_ELITE_LOCATE_H
#define BEEBWORLD_ORIGINAL_LOADER_ELITE_LOCATE_H

#include "cpu6502/cpu.h"
#include "original/loader/game_set.h"
#include "original/memory_map/elite/symbols.h"

enum { SEQUENCE_LENGTH = 8, MAX_SIGNATURE_ENTRIES = 512, SIGNATURES_PER_ENTRY = 3 };

/* A signature's bits are the digest, the operand flag, and the instruction index. */
enum { SIGNATURE_OPERAND_FLAG = 0x10, SIGNATURE_INDEX_MASK = 0x0f, SIGNATURE_DIGEST_SHIFT = 5 };

/* The displacement, in one build, of each signature entry that matched. */
typedef struct elite_relocations {
    bw_elite_version version;
    uint16_t blueprint_table;
    size_t count;
    struct relocation_entry {
        uint32_t key;
        int displacement;
    } entries[MAX_SIGNATURE_ENTRIES];
} elite_relocations;

void bwi_elite_find_relocations(const game_image *image, elite_relocations *relocations);

/* Translates `address` from the reference release to the build; returns 0 if it is unknown. An
 * address with no matching entry is translated if the entries on both sides have the same
 * displacement. */
uint16_t bwi_elite_relocate_address(const elite_relocations *relocations, elite_symbol_kind kind,
                                    uint16_t address);

/* Fills `symbols`. Fails, naming the first unresolved symbol; the others are still filled in. */
[[nodiscard]] bool bwi_elite_resolve_symbols(const elite_relocations *relocations,
                                             elite_symbol_table *symbols, bw_error *error);

/* The rest is for the tool that generates signature_table.h, and the tests. */

typedef struct opcode_sequence {
    uint32_t digest;
    elite_symbol_kind kind;
    uint16_t address;
    const uint8_t *bytes;
} opcode_sequence;

typedef struct sequence_list {
    opcode_sequence *sequences; /* Sorted by digest. Release with free(). */
    size_t count;
    cpu_model model;
} sequence_list;

sequence_list bwi_elite_list_sequences(const game_image *image);
/* Returns the address that `signature` identifies, or 0 unless its sequence occurs exactly once. */
uint16_t bwi_elite_resolve_signature(const sequence_list *list, uint32_t signature);

/* Entries are sorted by key. Each is a key followed by its signatures; 0 is an unused signature. */
uint32_t bwi_elite_make_signature_key(bw_elite_version version, elite_symbol_kind kind,
                                      uint16_t address);
typedef struct signature_table {
    const uint32_t *words;
    size_t count;
} signature_table;
void bwi_elite_match_signatures(const game_image *image, signature_table table,
                                elite_relocations *relocations);
extern const signature_table bwi_elite_signatures;

cpu_model bwi_elite_get_cpu_model(game_id game);

#endif
