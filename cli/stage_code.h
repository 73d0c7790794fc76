/* The lines that `run --machine-code` adds to each stage's sentence. */
#ifndef BEEBWORLD_CLI_STAGE_CODE_H
#define BEEBWORLD_CLI_STAGE_CODE_H

#include "beebworld/kit.h"
#include "util/text.h"

typedef struct stage_code_printer {
    bw_world *world;
    bw_observer sentence_observer; /* writes the sentence */
    text_buffer *lines;
    text_buffer
        printed_once; /* the blocks already printed, which are not repeated; the caller frees it */
} stage_code_printer;

/* An observer callback whose `context` is a stage_code_printer. The world must have its original
 * attached. */
void print_stage_code(void *context, const bw_event *event);

#endif
