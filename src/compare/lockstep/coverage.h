/* How much of the original's code a comparison has run. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_COVERAGE_H
#define BEEBWORLD_COMPARE_LOCKSTEP_COVERAGE_H

#include "original/host/game_host.h"
#include "util/text.h"

enum { IN_PLOTTER = 0xff };

/* Instructions with no data among them, from `first` up to but not including `end`, in the
 * enhanced Exile or the reference release of an Elite. Adjacent entries with the same name count
 * as one routine, and a list ends with a zeroed entry. */
typedef struct code_range {
    const char *name;
    uint16_t first, end;
    uint8_t bank; /* on the NES; or IN_PLOTTER */
} code_range;

/* Returns the kind of address that `range` has, for bwi_elite_relocate_address. */
elite_symbol_kind bwi_get_code_range_kind(game_id game, const code_range *range);

/* Appends a line for each routine, with the addresses that were not executed, and then the
 * total. */
void bwi_coverage_print(text_buffer *out, game_host *game, const code_range *ranges);

#endif
