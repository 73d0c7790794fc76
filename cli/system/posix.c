#include "system/process.h"

#include "core/bits/bits.h"

#ifndef _WIN32

#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define DEFAULT_BROWSER "open"
#else
#define DEFAULT_BROWSER "xdg-open"
#endif

extern char **environ;

void prepare_streams(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

enum { DEFERRED_SIGNAL_COUNT = 4 };
static const int deferred_signals[DEFERRED_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static struct sigaction saved_actions[DEFERRED_SIGNAL_COUNT];
static int deferral_depth;
static volatile sig_atomic_t pending_signal;

static void record_signal(int signal_number) {
    pending_signal = signal_number;
}

void defer_signals(void) {
    if (deferral_depth++)
        return;
    for (int i = 0; i < DEFERRED_SIGNAL_COUNT; i++) {
        sigaction(deferred_signals[i], nullptr, &saved_actions[i]);
        if (saved_actions[i].sa_handler != SIG_IGN) /* as SIGHUP is under nohup */
            sigaction(deferred_signals[i], &(struct sigaction){.sa_handler = record_signal},
                      nullptr);
    }
}

void resume_signals(void) {
    if (--deferral_depth)
        return;
    for (int i = 0; i < DEFERRED_SIGNAL_COUNT; i++)
        sigaction(deferred_signals[i], &saved_actions[i], nullptr);
    if (pending_signal)
        raise(pending_signal);
}

bool has_deferred_signal(void) {
    return pending_signal != 0;
}

int count_processors(void) {
    return clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, 256);
}

char *get_absolute_path(const char *path) {
    return realpath(path, nullptr);
}

char *get_program_path(void) {
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? get_absolute_path(path) : nullptr;
#else
    return get_absolute_path("/proc/self/exe");
#endif
}

/* Returns a copy of `argument` with `page_path` for each %s, and % for each %%. */
static char *expand_placeholders(const char *argument, const char *page_path, bool *has_page) {
    text_buffer expanded = {0};
    for (; *argument; argument++) {
        bool is_page = strncmp(argument, "%s", 2) == 0;
        bwi_text_append_bytes(&expanded, is_page ? page_path : argument,
                              is_page ? strlen(page_path) : 1);
        argument += is_page || strncmp(argument, "%%", 2) == 0;
        *has_page |= is_page;
    }
    return expanded.chars ? expanded.chars : bwi_calloc_or_exit(1);
}

static bool spawn_browser(char *const *templates, size_t count, const char *page_path,
                          bw_error *error) {
    char **argv = bwi_calloc_or_exit((count + 2) * sizeof *argv);
    bool has_page = false;
    for (size_t i = 0; i < count; i++)
        argv[i] = expand_placeholders(templates[i], page_path, &has_page);
    argv[count] = has_page ? nullptr : strdup(page_path);
    pid_t child;
    int status = 0, spawn_error = posix_spawnp(&child, argv[0], nullptr, nullptr, argv, environ);
    bool ok = (!spawn_error && waitpid(child, &status, 0) == child && status == 0) ||
              bwi_set_error(error, BW_ERROR_IO, "%s: %s", argv[0],
                            spawn_error ? strerror(spawn_error) : "it failed");
    for (size_t i = 0; i <= count; i++)
        free(argv[i]);
    free((void *)argv);
    return ok;
}

/* The command is split before `page_path` is inserted, so the path is never parsed as syntax. */
bool launch_browser(const char *command_line, const char *page_path, bw_error *error) {
    char *browser = (char *)(command_line ? command_line : DEFAULT_BROWSER);
    if (strchr(browser, '/') && access(browser, X_OK) == 0)
        return spawn_browser(&browser, 1, page_path, error);
    wordexp_t expansion;
    if (wordexp(browser, &expansion, WRDE_NOCMD) != 0)
        return bwi_set_error(error, BW_ERROR_IO, "%s: not a simple command", browser);
    bool ok = expansion.we_wordc
                  ? spawn_browser(expansion.we_wordv, expansion.we_wordc, page_path, error)
                  : bwi_set_error(error, BW_ERROR_IO, "\"%s\": no command", browser);
    wordfree(&expansion);
    return ok;
}

#endif
