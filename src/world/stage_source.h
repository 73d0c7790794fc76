/* The core's own functions as text, which cmake/embed_stages.cmake takes from the source. */
#ifndef BEEBWORLD_WORLD_STAGE_SOURCE_H
#define BEEBWORLD_WORLD_STAGE_SOURCE_H

#include "beebworld/elite_draw.h"
#include "beebworld/elite_game.h"
#include "beebworld/exile_game.h"

enum { ANY_DECISION = -1 };

typedef struct stage_source {
    int stage, decision; /* Elite's tactics have a function for each kind of decision */
    const char *file;
    int line;
    const char *function, *source;
} stage_source;

/* These end with a zeroed entry. A file's later functions, the callers, come first. */
extern const stage_source bwi_exile_stage_sources[], bwi_elite_stage_sources[];

#endif
