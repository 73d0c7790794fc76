/* The parts of a running Elite's memory that are outside the engine's state. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_DISPLAY_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_DISPLAY_H

#include "original/memory_map/elite/symbols.h"

enum { ELITE_BORDER = 2 }; /* pixels at each side of the space view */

/* Returns whether the game is in flight with the space view displayed. */
bool bwi_elite_is_space_view_shown(const elite_symbol_table *symbols, const uint8_t *memory);

/* Returns pixel (`x`, `y`) of the space view, as in bw_elite_screen. The Master's screen must be
 * paged in. */
unsigned bwi_elite_read_screen_pixel(const elite_symbol_table *symbols, const uint8_t *memory,
                                     unsigned x, unsigned y);
/* Returns whether row `y` may contain the top border, the view's name or a message. */
bool bwi_elite_is_text_row(const elite_symbol_table *symbols, unsigned y);

/* A new ship's heap has stale bytes in the original, and zeros in the engine. This clears the
 * bytes of `original_bubble` that are zero in `engine_bubble`, if they are beyond the lines in
 * use or in an empty slot's block. */
void bwi_elite_clear_unused_heaps(bw_elite_bubble *original_bubble,
                                  const bw_elite_bubble *engine_bubble, const bw_elite_data *data);

#endif
