#include "progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, FIRST_DELAY_MS = 500, REDRAW_MS = 100 };

static bool is_started, is_terminal, is_visible;
static int64_t next_draw_ms;

static int64_t get_monotonic_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void progress_show(uint64_t done_count, uint64_t total_count) {
    progress_show_captioned(done_count, total_count, "");
}

void progress_show_captioned(uint64_t done_count, uint64_t total_count, const char *caption) {
    if (!is_started) {
        is_started = true;
        is_terminal = isatty(STDERR_FILENO);
        next_draw_ms = get_monotonic_ms() + FIRST_DELAY_MS;
    }
    if (total_count && done_count >= total_count)
        progress_clear();
    if (!is_terminal || (total_count && done_count >= total_count) ||
        get_monotonic_ms() < next_draw_ms)
        return;
    next_draw_ms = get_monotonic_ms() + REDRAW_MS;
    is_visible = true;
    /* The cursor goes back to the margin, so that a line of output overwrites the bar. */
    if (!total_count) {
        fprintf(stderr, "\033[K%" PRIu64 " done\r", done_count);
        return;
    }
    int filled_width = (int)(done_count * BAR_WIDTH / total_count);
    fprintf(stderr, "\033[K[%.*s%*s] %2d%% %s\r", filled_width, "##############################",
            BAR_WIDTH - filled_width, "", (int)(done_count * 100 / total_count), caption);
}

void progress_clear(void) {
    if (is_visible)
        fputs("\033[K", stderr);
    is_visible = false;
}
