#include "system/process.h"

#include "core/bits/bits.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

void prepare_streams(void) {
    _fmode = _O_BINARY;
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
}

static int deferral_depth;
static volatile sig_atomic_t pending_signal;

static void record_signal(int signal_number) {
    pending_signal = signal_number;
}

void defer_signals(void) {
    deferral_depth++;
    signal(SIGINT, record_signal);
    signal(SIGBREAK, record_signal);
}

void resume_signals(void) {
    if (--deferral_depth)
        return;
    signal(SIGINT, SIG_DFL);
    signal(SIGBREAK, SIG_DFL);
    if (pending_signal)
        raise(pending_signal);
}

bool has_deferred_signal(void) {
    return pending_signal != 0;
}

int count_processors(void) {
    SYSTEM_INFO system_info;
    GetSystemInfo(&system_info);
    return clamp_int((int)system_info.dwNumberOfProcessors, 1, 256);
}

char *get_absolute_path(const char *path) {
    return _access(path, 0) == 0 ? _fullpath(nullptr, path, 0) : nullptr;
}

char *get_program_path(void) {
    char path[MAX_PATH];
    return GetModuleFileNameA(nullptr, path, sizeof path) ? get_absolute_path(path) : nullptr;
}

static bool spawn_browser(const char *command_line, const char *page_path) {
    const char *placeholder = strstr(command_line, "%s");
    text_buffer line = {0};
    if (!placeholder)
        bwi_text_printf(&line, _access(command_line, 0) == 0 ? "\"%s\" \"%s\"" : "%s \"%s\"",
                        command_line, page_path);
    else
        bwi_text_printf(&line, placeholder[2] == '"' ? "%.*s%s%s" : "%.*s\"%s\"%s",
                        (int)(placeholder - command_line), command_line, page_path,
                        placeholder + 2);
    STARTUPINFOA startup_info = {.cb = sizeof startup_info};
    PROCESS_INFORMATION child;
    bool ok = CreateProcessA(nullptr, line.chars, nullptr, nullptr, FALSE, 0, nullptr, nullptr,
                             &startup_info, &child);
    if (ok) {
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    bwi_text_free(&line);
    return ok;
}

bool launch_browser(const char *command_line, const char *page_path, bw_error *error) {
    enum { LAST_ERROR_CODE = 32 };
    if (command_line)
        return spawn_browser(command_line, page_path) ||
               bwi_set_error(error, BW_ERROR_IO, "%s: cannot start it", command_line);
    return (INT_PTR)ShellExecuteA(nullptr, "open", page_path, nullptr, nullptr, SW_SHOWNORMAL) >
               LAST_ERROR_CODE ||
           bwi_set_error(error, BW_ERROR_IO, "no program opens .html files");
}

#endif
