/* Exile's scratch state.
 *
 * The original is machine code whose routines share a few registers and scratch bytes. One
 * routine often reads a value that an unrelated one left there. That is no rule of the game, but
 * it decides the next random number, so an exact engine must leave the same values.
 *
 * A call of `set_scratch_...` only stores such a value: skip it when reading for the rules. A
 * call of `get_scratch_...` is where one affects play: treat it as noise. Both are in scratch.h.
 * The other quirk, reading past the end of a table, is in overrun.h. */
#ifndef BEEBWORLD_CORE_EXILE_SCRATCH_STATE_H
#define BEEBWORLD_CORE_EXILE_SCRATCH_STATE_H

#include "core/bits/bits.h"

/* The members that matter between ticks are saved in bw_exile_leftovers. */
typedef struct exile_scratch {
    /* The last arithmetic result and its carry. Both are inputs to the generator, and many
     * additions include the carry without clearing it first. */
    carry_result accumulator;
    /* The last table index. Walkers use it to select their gait, and a sound copies it into
     * `signs`. */
    uint8_t index;
    /* Three bits are shifted in for each angle computed, and a bearing uses the top one as a
     * borrow. Sounds, particles and the sprite plotter all overwrite it. */
    uint8_t signs;
    /* A search takes its first carry from bit 0. Collisions, blasts, particles and the sprite
     * plotter all overwrite it. */
    uint8_t search_bits;
    /* The mask that a search XORs with slot numbers. A door's tile overwrites it. */
    uint8_t search_order;
    /* The last eight tests of whether an object spans two columns, one bit each. */
    uint8_t column_crossings;
    /* The width of the last sprite drawn. Walkers use it as if it were their own height. */
    uint8_t plotted_width;
    /* The column of the last sprite drawn, which is where Triax and the clawed robots spawn. */
    uint8_t drawn_column;
} exile_scratch;

#endif
