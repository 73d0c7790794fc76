/* Synthetic games, which have the originals' structure and none of their bytes. */
#ifndef BEEBWORLD_ORIGINAL_SYNTHETIC_GAMES_H
#define BEEBWORLD_ORIGINAL_SYNTHETIC_GAMES_H

#include "original/loader/elite/scrambling.h"
#include "original/loader/game_set.h"
#include "util/text.h"

/* Fills the 64 KB of `memory` with Exile on the built-in map, at the start of a pass. */
void make_synthetic_exile_memory(uint8_t *memory, game_id edition);
/* Returns the file that loads as that memory. */
text_buffer make_synthetic_exile_file(game_id edition);
void encipher_exile(text_buffer *file);

/* Returns a blueprint table followed by a tetrahedron for each type, for loading at `address`.
 * Only the disc version uses `ship_set`, and its missile is in a separate file. */
text_buffer make_synthetic_ships(game_id version, unsigned address, unsigned ship_set);
text_buffer make_synthetic_missile(void);
void scramble_elite(text_buffer *file, scramble_method method);

/* Fills the 64 KB of `memory` with Elite in the state of the scene `source`. */
void make_synthetic_elite_memory(uint8_t *memory, const char *source);

#endif
