#include "cpu6502/instruction_trace.h"

#include "util/text.h"

#include <stdlib.h>

enum { JSR_OPCODE = 0x20, MAX_SKIPPED_SIZE = 48 };

static traced_registers get_registers(const cpu *machine) {
    return (traced_registers){machine->a, machine->x, machine->y, machine->s,
                              bwi_cpu_get_status(machine)};
}

size_t bwi_instruction_trace_find_line(const instruction_trace *trace, uint16_t address) {
    size_t index = 0;
    while (index < trace->line_count && trace->lines[index].address != address)
        index++;
    return index;
}

static void add_line(instruction_trace *trace, const disassembly *line) {
    if (bwi_instruction_trace_find_line(trace, line->address) < trace->line_count)
        return;
    trace->lines = bwi_realloc_or_exit(trace->lines, ++trace->line_count * sizeof *line);
    size_t index = trace->line_count - 1;
    for (; index > 0 && trace->lines[index - 1].address > line->address; index--)
        trace->lines[index] = trace->lines[index - 1];
    trace->lines[index] = *line;
}

/* Adds the bytes that a short forward branch skipped, if they decode as instructions that end
 * exactly at `pc`. */
static void add_skipped_lines(instruction_trace *trace, const cpu *machine,
                              const disassembly *branch) {
    unsigned first = branch->address + branch->length, address = first;
    if (branch->length != 2 || machine->pc > first + MAX_SKIPPED_SIZE)
        return;
    while (address < machine->pc &&
           bwi_cpu_get_instruction_length(machine->model, machine->memory[address]))
        address +=
            (unsigned)bwi_cpu_get_instruction_length(machine->model, machine->memory[address]);
    if (address != machine->pc)
        return;
    while (first < machine->pc) {
        disassembly line = bwi_cpu_disassemble(machine, (uint16_t)first);
        add_line(trace, &line);
        first += line.length;
    }
}

/* Records the pending step, unless no cycles have elapsed because a trap changed `pc`. */
static void finish_step(instruction_trace *trace, const cpu *machine) {
    traced_instruction *step = &trace->pending_step;
    if (machine->cycles != trace->pending_start_cycles) {
        step->registers_after = get_registers(machine);
        step->new_value = machine->memory[step->instruction.effective_address];
        trace->steps = bwi_realloc_or_exit(trace->steps, (trace->step_count + 1) * sizeof *step);
        trace->steps[trace->step_count++] = *step;
        add_line(trace, &step->instruction);
        add_skipped_lines(trace, machine, &step->instruction);
        if (step->instruction.bytes[0] == JSR_OPCODE && step->depth < MAX_TRACED_CALL_DEPTH)
            trace->call_stack_pointers[step->depth++] = machine->s;
    }
    while (step->depth && machine->s > trace->call_stack_pointers[step->depth - 1])
        step->depth--;
}

static void begin_step(instruction_trace *trace, const cpu *machine) {
    trace->pending_step.instruction = bwi_cpu_disassemble(machine, machine->pc);
    trace->pending_step.old_value =
        machine->memory[trace->pending_step.instruction.effective_address];
    trace->pending_start_cycles = machine->cycles;
}

static void begin_segment(instruction_trace *trace, const cpu *machine) {
    trace->is_recording = true;
    trace->is_match = !trace->bounds.required_address;
    trace->initial_registers = get_registers(machine);
    trace->step_count = trace->line_count = trace->pending_step.depth = 0;
}

static bool has_ended(const instruction_trace *trace, const cpu *machine) {
    const uint16_t *end_addresses = trace->bounds.end_addresses;
    return machine->s > trace->initial_registers.s || machine->pc == end_addresses[0] ||
           machine->pc == end_addresses[1];
}

cpu_action bwi_instruction_trace_update(instruction_trace *trace, const cpu *machine,
                                        bool may_begin) {
    if (trace->is_recording) {
        finish_step(trace, machine);
        trace->is_match |= machine->pc == trace->bounds.required_address;
        trace->is_recording = !has_ended(trace, machine);
        if (!trace->is_recording && trace->is_match && trace->skip_count-- == 0)
            trace->is_complete = true;
    }
    if (trace->is_complete)
        return CPU_STOP;
    if (may_begin && machine->pc == trace->bounds.start_address)
        begin_segment(trace, machine);
    if (trace->is_recording)
        begin_step(trace, machine);
    return CPU_CONTINUE;
}

void bwi_instruction_trace_free(instruction_trace *trace) {
    free(trace->steps);
    free(trace->lines);
}
