#include "original/memory_map/elite/display.h"

#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/types.h"
#include "core/elite/flight/explosion.h"

enum { CELL = 8 };

bool bwi_elite_is_space_view_shown(const elite_symbol_table *symbols, const uint8_t *memory) {
    return !memory[symbols->in_station] && !memory[symbols->screen];
}

/* A cell is one byte wide and eight rows high. A byte of the Master's screen has the high bits
 * of four pixels, then their low bits. */
unsigned bwi_elite_read_screen_pixel(const elite_symbol_table *symbols, const uint8_t *memory,
                                     unsigned x, unsigned y) {
    enum { SCREEN = 0x6000, ROW = 256, MASTER_SCREEN = 0x4000, MASTER_ROW = 512 };
    if (symbols->version != BW_ELITE_MASTER)
        return memory[SCREEN + y / CELL * ROW + x / 8 * CELL + y % CELL] >> (7 - x % 8) & 1;
    unsigned byte = memory[MASTER_SCREEN + y / CELL * MASTER_ROW + x / 4 * CELL + y % CELL];
    return (byte >> (6 - x % 4) & 2) | (byte >> (3 - x % 4) & 1);
}

bool bwi_elite_is_text_row(const elite_symbol_table *symbols, unsigned y) {
    enum { NAME_LINE = 1, MESSAGE_LINE = 22, MASTER_MESSAGE_LINE = 21 };
    unsigned line = y / CELL;
    return y == 0 || line == NAME_LINE ||
           line >= (symbols->version == BW_ELITE_MASTER ? MASTER_MESSAGE_LINE : MESSAGE_LINE);
}

static unsigned count_used_heap_bytes(const bw_elite_ship *ship, const uint8_t *heap) {
    if (ship->flags & BW_ELITE_EXPLODING)
        return ship->flags & BW_ELITE_FIRING ? heap[EXPLOSION_END] + 1U : EXPLOSION_CENTRES;
    return ship->flags & BW_ELITE_DRAWN ? heap[0] : 0;
}

static void clear_stale_bytes(uint8_t *original_bytes, const uint8_t *engine_bytes, unsigned start,
                              unsigned end) {
    for (unsigned n = start; n < end; n++)
        original_bytes[n] = engine_bytes[n] ? original_bytes[n] : 0;
}

/* Shrinking heaps leave stale bytes in the blocks of empty slots. */
static void clear_empty_block(bw_elite_bubble *original_bubble,
                              const bw_elite_bubble *engine_bubble, unsigned slot) {
    const elite_version *version = elite_get_version(engine_bubble);
    uint8_t original_block[ELITE_MAX_BLOCK_SIZE], engine_block[ELITE_MAX_BLOCK_SIZE];
    bwi_elite_encode_block(version, &original_bubble->ships[slot], original_block);
    bwi_elite_encode_block(version, &engine_bubble->ships[slot], engine_block);
    clear_stale_bytes(original_block, engine_block, 0, version->block_size);
    original_bubble->ships[slot] = bwi_elite_decode_block(version, original_block);
}

void bwi_elite_clear_unused_heaps(bw_elite_bubble *original_bubble,
                                  const bw_elite_bubble *engine_bubble, const bw_elite_data *data) {
    for (unsigned slot = 0; slot < elite_get_version(engine_bubble)->slot_count; slot++) {
        const uint8_t *heap = bwi_elite_get_const_heap(engine_bubble, slot);
        if (!engine_bubble->slots[slot])
            clear_empty_block(original_bubble, engine_bubble, slot);
        else if (heap)
            clear_stale_bytes(
                (uint8_t *)original_bubble + (heap - (const uint8_t *)engine_bubble), heap,
                count_used_heap_bytes(&engine_bubble->ships[slot], heap),
                elite_get_blueprint(engine_bubble, data, engine_bubble->slots[slot]).heap_size);
    }
}
