/* Formatting the instruction trace of one stage of the original. */
#ifndef BEEBWORLD_WORLD_ORIGINAL_LISTING_H
#define BEEBWORLD_WORLD_ORIGINAL_LISTING_H

#include "cpu6502/instruction_trace.h"
#include "original/loader/game_set.h"
#include "util/json/writer.h"

typedef struct instruction_listing {
    const instruction_trace *trace;
    const game_image *game;
    bool matches_engine; /* The original's result matches the engine's. */
} instruction_listing;

void bwi_write_listing_json(json_writer *out, const instruction_listing *stage_listing);
void bwi_write_listing_text(text_buffer *out, const instruction_listing *stage_listing);

#endif
