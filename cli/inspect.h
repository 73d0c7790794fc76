/* Opening the source that `inspect` or `map` describes. */
#ifndef BEEBWORLD_CLI_INSPECT_H
#define BEEBWORLD_CLI_INSPECT_H

#include "command.h"

/* Opens the operand at `index`, and runs its steps, or the number of ticks in --ticks. */
[[nodiscard]] bw_world *open_source_operand(const arguments *args, int index, bw_error *error);

#endif
