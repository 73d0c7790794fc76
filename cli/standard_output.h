/* Writing to standard output, and remembering why that failed. */
#ifndef BEEBWORLD_CLI_STANDARD_OUTPUT_H
#define BEEBWORLD_CLI_STANDARD_OUTPUT_H

#include "util/text.h"

#include <stdio.h>

/* These return false once any write has failed. main reports the cause. */
bool print_text(const text_buffer *lines);
bool print_string(const char *lines);

/* Returns false and sets `error` if this or any earlier write has failed. */
[[nodiscard]] bool flush_standard_output(bw_error *error);

#endif
