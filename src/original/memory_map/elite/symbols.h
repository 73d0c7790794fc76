/* The addresses of Elite's variables and routines, as listed in symbol_list.h. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_SYMBOLS_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_SYMBOLS_H

#include "beebworld/elite.h"

typedef enum elite_symbol_kind {
    ELITE_SYMBOL_DATA,
    ELITE_SYMBOL_FIXED,   /* data that is not relocated */
    ELITE_SYMBOL_CODE,    /* on the NES, in the flight bank or the fixed one */
    ELITE_SYMBOL_DRAWING, /* code; on the NES, in the drawing bank or the fixed one */
    ELITE_SYMBOL_HOST     /* code in the second processor's BBC Micro */
} elite_symbol_kind;

typedef struct elite_symbol_table {
    bw_elite_version version;
#define SYMBOL(kind, name, ...) uint16_t name;
#include "original/memory_map/elite/symbol_list.h"
#undef SYMBOL
} elite_symbol_table;

/* A row of symbol_list.h. */
typedef struct elite_symbol {
    const char *name, *label;
    elite_symbol_kind kind;
    size_t member_offset; /* The offset in elite_symbol_table. */
    uint16_t addresses[BW_ELITE_VERSIONS];
} elite_symbol;

extern const elite_symbol bwi_elite_symbol_list[]; /* ends with a zeroed entry */

/* Returns the address at the offset `member` in `at`. */
uint16_t bwi_elite_get_symbol_address(const elite_symbol_table *symbols, size_t member_offset);

/* Returns the addresses in the reference release of `version`. locate.h resolves other builds. */
elite_symbol_table bwi_elite_get_reference_symbols(bw_elite_version version);

/* Returns the address of `label` in the reference release of `version`, or 0 if it is not
 * listed. */
unsigned bwi_elite_find_label_address(unsigned version, const char *label);

#endif
