/* The "key_sequence" of a `tick` step: key masks in hex, separated by spaces, each for one tick or,
 * if followed by `*` and a decimal count, for that many. "1*3 0 a*2" covers six ticks. */
#ifndef BEEBWORLD_WORLD_KEY_SEQUENCE_H
#define BEEBWORLD_WORLD_KEY_SEQUENCE_H

#include "util/text.h"

/* Consecutive ticks with the same keys held. */
typedef struct key_run {
    uint32_t keys, ticks;
} key_run;

/* Parses the entry at `*cursor` into `run`, and advances `*cursor` past it. Returns false, with
 * `*cursor` at the end of the string or at the malformed entry, if there is none. */
bool bwi_key_sequence_read_run(const char **cursor, key_run *run);
void bwi_key_sequence_append_run(text_buffer *sequence, key_run run);

#endif
