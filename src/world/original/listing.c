#include "world/original/listing.h"

typedef struct flag_letters {
    char chars[5];
} flag_letters;

/* Returns a letter for each flag that is set in `status`, and a dot for each that is clear. */
static flag_letters format_flags(uint8_t status) {
    return (flag_letters){{status & 0x80 ? 'N' : '.', status & 0x40 ? 'V' : '.',
                           status & 0x02 ? 'Z' : '.', status & 0x01 ? 'C' : '.'}};
}

static void write_registers(json_writer *out, traced_registers registers) {
    flag_letters flags = format_flags(registers.status);
    bwi_json_put_int(out, "a", registers.a);
    bwi_json_put_int(out, "x", registers.x);
    bwi_json_put_int(out, "y", registers.y);
    bwi_json_put_string(out, "flags", flags.chars);
}

static void write_step(json_writer *out, const instruction_trace *trace,
                       const traced_instruction *step) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "line",
                     (int64_t)bwi_instruction_trace_find_line(trace, step->instruction.address));
    bwi_json_put_int(out, "depth", step->depth);
    write_registers(out, step->registers_after);
    if (step->instruction.reads || step->instruction.writes) {
        bwi_json_begin_object(out, "byte");
        bwi_json_put_int(out, "address", step->instruction.effective_address);
        bwi_json_put_string(out, "field", step->name);
        if (step->instruction.reads)
            bwi_json_put_int(out, "read", step->old_value);
        if (step->instruction.writes)
            bwi_json_put_int(out, "written", step->new_value);
        bwi_json_end_object(out);
    }
    bwi_json_end_object(out);
}

void bwi_write_listing_json(json_writer *out, const instruction_listing *stage_listing) {
    const instruction_trace *trace = stage_listing->trace;
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_string(out, "game", bwi_get_game_title(stage_listing->game->id));
    bwi_json_put_string(out, "variant", stage_listing->game->variant);
    bwi_json_put_bool(out, "agrees", stage_listing->matches_engine);
    bwi_json_begin_array(out, "lines");
    for (const disassembly *line = trace->lines; line < trace->lines + trace->line_count; line++) {
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_int(out, "address", line->address);
        bwi_json_put_hex(out, "bytes", line->bytes, line->length);
        bwi_json_put_string(out, "text", line->text);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
    bwi_json_begin_object(out, "start");
    write_registers(out, trace->initial_registers);
    bwi_json_end_object(out);
    bwi_json_begin_array(out, "steps");
    for (size_t n = 0; n < trace->step_count; n++)
        write_step(out, trace, &trace->steps[n]);
    bwi_json_end_array(out);
    bwi_json_end_object(out);
}

static void append_registers(text_buffer *out, traced_registers registers) {
    flag_letters flags = format_flags(registers.status);
    bwi_text_printf(out, "%02X %02X %02X  %s", registers.a, registers.x, registers.y, flags.chars);
}

static void append_memory_access(text_buffer *out, const traced_instruction *step) {
    if (*step->name)
        bwi_text_printf(out, "  %s", step->name);
    else
        bwi_text_printf(out, "  &%0*X", step->instruction.effective_address > 0xff ? 4 : 2,
                        step->instruction.effective_address);
    if (step->instruction.reads)
        bwi_text_printf(out, " %s &%02X", step->instruction.writes ? "was" : "is", step->old_value);
    if (step->instruction.writes)
        bwi_text_printf(out, "%s becomes &%02X", step->instruction.reads ? "," : "",
                        step->new_value);
}

void bwi_write_listing_text(text_buffer *out, const instruction_listing *stage_listing) {
    enum { INDENT = 2, MAX_DEPTH = 4, WIDTH = 13 + INDENT * MAX_DEPTH, ADDRESS_WIDTH = 7 };
    const instruction_trace *trace = stage_listing->trace;
    bwi_text_printf(out, "%*sA  X  Y   NVZC\n%-*s", ADDRESS_WIDTH + WIDTH, "",
                    ADDRESS_WIDTH + WIDTH, "The original begins with");
    append_registers(out, trace->initial_registers);
    for (const traced_instruction *step = trace->steps; step < trace->steps + trace->step_count;
         step++) {
        int indent = INDENT * (step->depth < MAX_DEPTH ? (int)step->depth : MAX_DEPTH);
        bwi_text_printf(out, "\n&%04X  %*s%-*s", step->instruction.address, indent, "",
                        WIDTH - indent, step->instruction.text);
        append_registers(out, step->registers_after);
        if (step->instruction.reads || step->instruction.writes)
            append_memory_access(out, step);
    }
    bwi_text_append(out, stage_listing->matches_engine ? "\nIts result is the same as ours.\n"
                                                       : "\nIts result DIFFERS from ours.\n");
}
