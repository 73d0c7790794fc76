#include "stage_code.h"

#include <string.h>

enum { INDENT = 11 }; /* the column of a stage's name */

static void append_indented(text_buffer *out, const char *lines) {
    while (*lines) {
        int length = (int)strcspn(lines, "\n");
        bwi_text_printf(out, "%*s%.*s\n", length ? INDENT : 0, "", length, lines);
        lines += length + (lines[length] != '\0');
    }
    bwi_text_append_char(out, '\n');
}

static void append_if_new(stage_code_printer *printer, const char *lines) {
    if (strstr(bwi_text_get_string(&printer->printed_once), lines))
        return;
    bwi_text_append(&printer->printed_once, lines);
    append_indented(printer->lines, lines);
}

void print_stage_code(void *context, const bw_event *event) {
    stage_code_printer *printer = context;
    printer->sentence_observer.notify(printer->sentence_observer.context, event);
    char *source = bw_world_stage_source(printer->world, event, BW_CODE_LINES);
    append_if_new(printer, source);
    bw_free(source);

    bw_error error;
    char *listing = bw_world_machine_code(printer->world, event, BW_CODE_LINES, &error);
    if (listing) {
        append_indented(printer->lines, listing);
    } else {
        text_buffer message = {0};
        bwi_text_printf(&message, "No machine code here: %s.", error.message);
        append_if_new(printer, message.chars);
        bwi_text_free(&message);
    }
    bw_free(listing);
}
