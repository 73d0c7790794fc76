/* Process-level services for the command. posix.c and windows.c each define all of them. */
#ifndef BEEBWORLD_CLI_SYSTEM_PROCESS_H
#define BEEBWORLD_CLI_SYSTEM_PROCESS_H

#include "util/text.h"

/* Makes the standard streams binary, and a failed write an error instead of a fatal signal. */
void prepare_streams(void);

/* A terminating signal that arrives between these calls takes effect in resume_signals. It still
 * interrupts a blocked write. Pairs of calls may nest, and then the outermost applies. */
void defer_signals(void);
void resume_signals(void);
bool has_deferred_signal(void);

/* Returns the number of processors that are online, from 1 to 256. */
int count_processors(void);

/* These return a path that the caller frees, or NULL if the file does not exist. */
char *get_absolute_path(const char *path);
char *get_program_path(void);

/* Runs `command_line`, with `page_path` in place of %s or else appended. If `command_line` is NULL,
 * runs the default browser. */
[[nodiscard]] bool launch_browser(const char *command_line, const char *page_path, bw_error *error);

#endif
