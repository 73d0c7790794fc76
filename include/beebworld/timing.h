/* A real machine's timing-dependent inputs to a tick, other than the keys. Only a replay of real
 * play needs them: a recorder captures them for each pass. NULL or a zeroed struct gives the
 * default timing. */
#ifndef BEEBWORLD_TIMING_H
#define BEEBWORLD_TIMING_H

#include "base.h"

enum { BW_TIMING_SCREAMS = 16, BW_TIMING_SPANS = 96 };

typedef struct bw_timing {
    /* Keys that had changed when the pass read them again: Exile's boost and lie-down, in the
     * suit's movement, and Elite's flight keys, in the scan for the other keys. */
    uint32_t changed_late;
    /* Exile's boost, if it changed after a jump had read it and before the other keys were read. */
    uint32_t changed_early;
    /* Exile treats a key as newly pressed if it was down in the last keyboard scan and up in the
     * one before. With no scan since the last pass a press counts twice, and with two it may be
     * missed. These are the keys for which that test differs from comparing this tick's keys
     * with the last tick's. */
    uint32_t miscounted;
    /* For each scream of Exile's tick in order, the speech that was still playing: 0 for none, 1
     * for the welcome, 2 to 5 for the screams, 6 and 7 for the robots. A scream interrupts only
     * speech with a higher number. */
    uint8_t speech[BW_TIMING_SCREAMS];
    /* Exile's pass read no keys: the tick's keys are ignored, and the last tick's apply. */
    bool keys_unread;

    /* Elite's 50 Hz interrupts. A sync point is a point in a tick at which the game reads or
     * writes a value that they change. interrupts[0] occurred before the first sync point,
     * interrupts[1] between that and the second, and so on; any remaining entries apply at the
     * end of the tick. `spans` is the number of entries. If it is 0, there are `frames_per_tick`
     * interrupts, all at the end. */
    uint8_t spans;
    uint8_t interrupts[BW_TIMING_SPANS];
} bw_timing;

#endif
