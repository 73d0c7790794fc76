#include "original/memory_map/elite/symbols.h"

#include <string.h>

constexpr elite_symbol_kind DATA = ELITE_SYMBOL_DATA;
constexpr elite_symbol_kind FIXED = ELITE_SYMBOL_FIXED;
constexpr elite_symbol_kind CODE = ELITE_SYMBOL_CODE;
constexpr elite_symbol_kind DRAWING = ELITE_SYMBOL_DRAWING;
constexpr elite_symbol_kind HOST = ELITE_SYMBOL_HOST;

const elite_symbol bwi_elite_symbol_list[] = {
#define SYMBOL(kind, name, label, ...)                                                             \
    {#name, label, kind, offsetof(elite_symbol_table, name), {__VA_ARGS__}},
#include "original/memory_map/elite/symbol_list.h"
#undef SYMBOL
    {0}};

elite_symbol_table bwi_elite_get_reference_symbols(bw_elite_version version) {
    elite_symbol_table symbols = {version};
    for (const elite_symbol *symbol = bwi_elite_symbol_list; symbol->name; symbol++)
        memcpy((char *)&symbols + symbol->member_offset, &symbol->addresses[version],
               sizeof(uint16_t));
    return symbols;
}

uint16_t bwi_elite_get_symbol_address(const elite_symbol_table *symbols, size_t member_offset) {
    uint16_t address;
    memcpy(&address, (const char *)symbols + member_offset, sizeof address);
    return address;
}

unsigned bwi_elite_find_label_address(unsigned version, const char *label) {
    for (const elite_symbol *symbol = bwi_elite_symbol_list; symbol->name; symbol++)
        if (*label && strcmp(symbol->label, label) == 0)
            return symbol->addresses[version];
    return 0;
}
