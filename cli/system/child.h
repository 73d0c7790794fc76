/* A child process whose standard input is a pipe. */
#ifndef BEEBWORLD_CLI_SYSTEM_CHILD_H
#define BEEBWORLD_CLI_SYSTEM_CHILD_H

#include <stdint.h>
#include <stdio.h>

typedef struct child_process {
    intptr_t handle;
    FILE *input;
} child_process;

/* Starts the program `argv[0]`, which is searched for in PATH. No shell is used. Returns false and
 * sets errno on failure. */
[[nodiscard]] bool start_child(child_process *child, const char *const *argv);
/* Closes the input of `child`, waits for it, and returns whether it read everything and succeeded.
 */
bool finish_child(child_process *child);

#endif
