/* Tables that map a struct's members to a game's addresses, for both reading and writing. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_ADDRESS_MAPPING_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_ADDRESS_MAPPING_H

#include <stddef.h>
#include <stdint.h>

typedef enum storage_encoding {
    STORED_BYTE,
    STORED_WORD, /* The low byte is at `address`; the high byte is at `high_address`, or else
                  * next. */
    STORED_BIG_ENDIAN_32, /* four bytes */
    STORED_TOP_BIT,       /* A bool; the game ignores the byte's other bits. */
    STORED_NONZERO,       /* a bool */
    STORED_SLOT           /* Any negative byte means no slot, which the engine stores as 255. */
} storage_encoding;

/* `count` values, `stride` bytes apart in the struct and `step` apart (0 means 1) in memory. */
typedef struct address_mapping {
    size_t offset, stride, count;
    storage_encoding encoding;
    uint16_t address, high_address, step;
} address_mapping;

/* Each initialises the start of a row. The including file defines MAPPED_STRUCT. */
#define MAPPED_MEMBER(name) (((MAPPED_STRUCT *)0)->name)
#define MAPPED_COUNT(name) (sizeof MAPPED_MEMBER(name) / sizeof MAPPED_MEMBER(name)[0])
#define SCALAR(name) offsetof(MAPPED_STRUCT, name), 0, 1
#define ARRAY_PREFIX(name, count)                                                                  \
    offsetof(MAPPED_STRUCT, name), sizeof MAPPED_MEMBER(name)[0], count
#define ARRAY(name) ARRAY_PREFIX(name, MAPPED_COUNT(name))
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot take them. */
#define ARRAY_MEMBER(array, name)                                                                  \
    offsetof(MAPPED_STRUCT, array[0].name), sizeof MAPPED_MEMBER(array)[0], MAPPED_COUNT(array)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A table for one release. `resolve_address` returns 0 for a symbol that the release lacks, and
 * that row is then skipped. */
typedef struct memory_map {
    const address_mapping *mappings;
    size_t count;
    uint16_t (*resolve_address)(const void *release, uint16_t address);
    const void *release;
} memory_map;

/* `memory` is 64 KB. */
void bwi_read_mapped_fields(memory_map map, void *state, const uint8_t *memory);
void bwi_write_mapped_fields(memory_map map, const void *state, uint8_t *memory);

static inline uint16_t read_memory_word(const uint8_t *memory, uint16_t address) {
    return (uint16_t)(memory[address] | memory[(uint16_t)(address + 1)] << 8);
}

#endif
