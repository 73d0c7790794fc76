/* Errors and notes on standard error. */
#include "command.h"
#include "progress.h"
#include "util/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The library's messages name no option or command, so the command adds them by code. */
static const char *get_error_hint(bw_error_code code) {
    switch (code) {
    case BW_ERROR_GAME_REQUIRED:
        return "add --game FILE";
    case BW_ERROR_GAME_INCOMPLETE:
        return "give each of the game's files with --game FILE";
    case BW_ERROR_GAME_MISMATCH:
        return "give that copy with --game FILE";
    case BW_ERROR_GAME_AS_SCENE:
        return "give a game with --game FILE, and a scene such as new-game or docking";
    case BW_ERROR_BUILT_IN_DATA_REQUIRED:
        return "leave out --game, and unset BEEBWORLD_GAME";
    case BW_ERROR_LEVEL_REQUIRED:
        return "add --level FILE";
    case BW_ERROR_EDITION_REQUIRED:
        return "add --edition NAME";
    case BW_ERROR_UNKNOWN_FIELD:
        return "`beebworld types --fields` lists the fields";
    case BW_ERROR_UNKNOWN_TYPE:
        return "`beebworld types` lists the types";
    default:
        return nullptr;
    }
}

void add_error_hint(bw_error *error) {
    const char *hint = get_error_hint(error->code);
    if (hint)
        bwi_append_to_error(error, " (%s)", hint);
}

static void begin_diagnostic(void) {
    fflush(stdout);
    progress_clear();
    fputs("beebworld: ", stderr);
}

void report_error(const bw_error *error) {
    bw_error hinted_error = *error;
    add_error_hint(&hinted_error);
    begin_diagnostic();
    fprintf(stderr, "%s\n", hinted_error.message);
}

void print_note(const char *format, ...) {
    begin_diagnostic();
    fputs("note: ", stderr);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
}

void print_data_source(const bw_world *world) {
    char *source = bw_world_report(world, BW_REPORT_SOURCE, BW_NO_SLOT);
    if (source) {
        begin_diagnostic();
        fprintf(stderr, "%s\n", source);
    }
    bw_free(source);
}

void print_built_in_data_note(const bw_world *world) {
    if (strcmp(bw_world_fingerprint(world), "built-in") == 0)
        print_data_source(world);
}
