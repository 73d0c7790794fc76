#include "system/child.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Takes ownership of `descriptor`. `spawn_error` is an errno value, or 0 if `child` has started. */
static bool open_input(child_process *child, int descriptor, int spawn_error) {
    child->input = spawn_error ? nullptr : fdopen(descriptor, "wb");
    if (!child->input)
        close(descriptor);
    errno = spawn_error;
    return child->input;
}

#ifdef _WIN32

#include "util/text.h"

#include <process.h>
#include <stdlib.h>

bool start_child(child_process *child, const char *const *argv) {
    enum { PIPE_SIZE = 1 << 16, MAX_ARGUMENTS = 64 };
    int ends[2];
    if (_pipe(ends, PIPE_SIZE, _O_BINARY | _O_NOINHERIT) != 0)
        return false;
    char *quoted[MAX_ARGUMENTS + 1] = {};
    for (int i = 0; i < MAX_ARGUMENTS && argv[i]; i++) {
        text_buffer argument = {};
        bwi_text_printf(&argument, "\"%s\"", argv[i]);
        quoted[i] = argument.chars;
    }
    int saved_input = dup(STDIN_FILENO);
    dup2(ends[0], STDIN_FILENO);
    child->handle = _spawnvp(_P_NOWAIT, argv[0], (const char *const *)quoted);
    int spawn_error = errno;
    dup2(saved_input, STDIN_FILENO);
    close(saved_input);
    close(ends[0]);
    for (char **argument = quoted; *argument; argument++)
        free(*argument);
    return open_input(child, ends[1], child->handle == -1 ? spawn_error : 0);
}

static bool wait_for_success(const child_process *child) {
    int status;
    return _cwait(&status, child->handle, 0) != -1 && status == 0;
}

#else

#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

bool start_child(child_process *child, const char *const *argv) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    pid_t id = 0;
    int spawn_error = posix_spawnp(&id, argv[0], &actions, nullptr, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    child->handle = id;
    return open_input(child, ends[1], spawn_error);
}

static bool wait_for_success(const child_process *child) {
    int status;
    while (waitpid((pid_t)child->handle, &status, 0) < 0)
        if (errno != EINTR)
            return false;
    return status == 0;
}

#endif

bool finish_child(child_process *child) {
    bool ok = !ferror(child->input);
    ok &= fclose(child->input) == 0;
    child->input = nullptr;
    return wait_for_success(child) && ok;
}
