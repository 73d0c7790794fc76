/* The original's memory layout of the bubble: blocks grow upwards, and line heaps downwards. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_MEMORY_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_MEMORY_H

#include "core/elite/bubble/version.h"

/* Byte offsets in a block, after its position. */
enum {
    ELITE_BLOCK_NOSE = 9,
    ELITE_BLOCK_ROOF = 15,
    ELITE_BLOCK_SIDE = 21,
    ELITE_BLOCK_SPEED = 27,
    ELITE_BLOCK_ACCELERATION,
    ELITE_BLOCK_ROLL,
    ELITE_BLOCK_PITCH,
    ELITE_BLOCK_FLAGS,
    ELITE_BLOCK_AI,
    ELITE_BLOCK_HEAP,
    ELITE_BLOCK_ENERGY = 35,
    ELITE_BLOCK_TRAITS,
    ELITE_BLOCK_SPARE
};

enum { ELITE_MAX_BLOCK_SIZE = ELITE_BLOCK_SPARE + 1 };

/* These convert a ship to and from `version->block_size` bytes. */
void bwi_elite_encode_block(const elite_version *version, const bw_elite_ship *ship,
                            uint8_t *bytes);
bw_elite_ship bwi_elite_decode_block(const elite_version *version, const uint8_t *bytes);

/* Returns the line heap of `slot`, of its blueprint's heap_size; NULL for a body, an empty slot
 * or the NES. */
uint8_t *bwi_elite_get_heap(bw_elite_bubble *bubble, unsigned slot);
const uint8_t *bwi_elite_get_const_heap(const bw_elite_bubble *bubble, unsigned slot);
/* Returns the byte count from the start of that heap to the end of all heaps, which bounds a
 * corrupt length byte. */
unsigned bwi_elite_get_heap_capacity(const bw_elite_bubble *bubble, unsigned slot);

/* Returns the index in the bubble's `heap` of `address`, which is from heap_bottom up to
 * heap_top. */
static inline unsigned elite_get_heap_index(const elite_version *version, unsigned address) {
    return BW_ELITE_HEAP_BYTES - (version->heap_top - address);
}

/* These access the block of `slot`, even if it is empty. A missile can target an empty slot, and
 * then follows the last ship's stale block, or the line heaps that have since overwritten it. */
bw_elite_ship bwi_elite_get_block(const bw_elite_bubble *bubble, unsigned slot);
void bwi_elite_set_block(bw_elite_bubble *bubble, unsigned slot, const bw_elite_ship *ship);

/* Each byte is stored once. Call this when the addresses from `low` up to `high` join or leave
 * the heaps, in case they overlap the blocks of empty slots. */
void bwi_elite_transfer_bytes(bw_elite_bubble *bubble, unsigned low, unsigned high, bool to_heap);

#endif
