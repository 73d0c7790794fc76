/* A progress bar on standard error, shown only on a terminal and only for long work. */
#ifndef BEEBWORLD_CLI_PROGRESS_H
#define BEEBWORLD_CLI_PROGRESS_H

#include <stdint.h>

/* Cheap enough to call for every case or tick. `total_count` is 0 if it is unknown. */
void progress_show(uint64_t done_count, uint64_t total_count);
/* The same, with `caption` after the bar. */
void progress_show_captioned(uint64_t done_count, uint64_t total_count, const char *caption);
void progress_clear(void);

#endif
