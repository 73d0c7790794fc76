/* Recognising the scenes that Mark Moxon's Elite Universe Editor saves. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_ELITE_UNIVERSE_FILE_H
#define BEEBWORLD_ORIGINAL_LOADER_ELITE_UNIVERSE_FILE_H

#include "original/loader/game_set.h"

/* On every machine, a file is the second processor's ship blocks followed by its slot table. */
enum { UNIVERSE_BLOCKS_OFFSET = 2, UNIVERSE_SLOTS_OFFSET = UNIVERSE_BLOCKS_OFFSET + 0x2e4 };

/* Reads `file` into `universe` if it has a valid slot table, or the right size and a name that
 * begins with "U.". */
bool bwi_elite_read_universe(media_walk *walk, const media_file *file, universe_file *universe);

#endif
