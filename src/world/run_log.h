/* The log of a world's ticks and steps, from which bw_world_write_run makes a scene. A copy shares
 * its original's chunks, so a search can fork a long run cheaply. */
#ifndef BEEBWORLD_WORLD_RUN_LOG_H
#define BEEBWORLD_WORLD_RUN_LOG_H

#include "world/world.h"

/* Starts a log at the current state. `world` must have none. */
void bwi_run_log_start(bw_world *world);
/* Logs `ticks` ticks that have just run with the current input. Does nothing without a log. */
void bwi_run_log_add_ticks(bw_world *world, uint64_t ticks);
/* Logs `step`, which has succeeded. Does nothing without a log. */
void bwi_run_log_add_step(bw_world *world, const json *step);

/* Add and drop a reference to `chunk`, which may be NULL. */
run_log_chunk *bwi_run_log_retain(run_log_chunk *chunk);
void bwi_run_log_release(run_log_chunk *chunk);

#endif
