/* An instruction trace of one segment of a run. */
#ifndef BEEBWORLD_CPU6502_INSTRUCTION_TRACE_H
#define BEEBWORLD_CPU6502_INSTRUCTION_TRACE_H

#include "cpu6502/disassemble.h"

#include <stddef.h>

enum { MAX_TRACED_CALL_DEPTH = 16, TRACED_NAME_SIZE = 48 };

/* The addresses that delimit a segment. An unused address is 0. */
typedef struct segment_bounds {
    uint16_t start_address; /* the segment starts, or restarts, here */
    uint16_t
        end_addresses[2]; /* it ends before these, or when the routine that it started in returns */
    uint16_t required_address; /* it matches only if it executes this address */
} segment_bounds;

typedef struct traced_registers {
    uint8_t a, x, y, s, status;
} traced_registers;

typedef struct traced_instruction {
    disassembly instruction;
    unsigned depth; /* the call depth */
    traced_registers registers_after;
    uint8_t old_value, new_value; /* of the byte accessed */
    char name[TRACED_NAME_SIZE];  /* of that byte; the caller fills it in */
} traced_instruction;

typedef struct instruction_trace {
    segment_bounds bounds;
    unsigned skip_count; /* how many matching segments to skip */

    bool is_complete;
    traced_registers initial_registers;
    traced_instruction *steps;
    size_t step_count;
    disassembly *lines; /* the executed and the skipped instructions, sorted by address */
    size_t line_count;

    bool is_recording, is_match;
    traced_instruction pending_step;
    uint64_t pending_start_cycles;
    uint8_t call_stack_pointers[MAX_TRACED_CALL_DEPTH];
} instruction_trace;

/* Call it from the machine's instruction hook. `may_begin` is false if a segment must not start
 * now, as in the wrong bank. Returns CPU_STOP once the trace is complete. */
cpu_action bwi_instruction_trace_update(instruction_trace *trace, const cpu *machine,
                                        bool may_begin);

/* Returns the index of the line at `address`, or `line_count` if there is none. */
size_t bwi_instruction_trace_find_line(const instruction_trace *trace, uint16_t address);

void bwi_instruction_trace_free(instruction_trace *trace);

#endif
