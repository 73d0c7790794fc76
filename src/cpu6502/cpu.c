#include "cpu6502/cpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu6502/cpu_execute.h"

enum {
    NO_STOP_ADDRESS = -1,
    RETURN_ADDRESS = 0xffff /* bwi_cpu_call's return address: half of a vector, so never code */
};

void bwi_cpu_init(cpu *machine, cpu_model model) {
    memset(machine, 0, sizeof *machine);
    machine->model = model;
    machine->s = 0xff;
}

HOT bool is_available(const cpu *machine, operation op, bool cmos) {
    return op == BRK ? machine->follow_breaks : !cmos || machine->model == CPU_65C02;
}

/* Runs one instruction, or returns false with nothing changed. */
HOT bool execute_next_instruction(cpu_core *core) {
#define CASE(opcode, op, mode, cycles, cmos)                                                       \
    case opcode:                                                                                   \
        if (!is_available(core->machine, op, cmos))                                                \
            return false;                                                                          \
        core->pc++;                                                                                \
        core->remaining_cycles -= (cycles);                                                        \
        execute_operation(core, op, mode);                                                         \
        return true;
#define COMMON_CASE(opcode, op, mode, cycles) CASE(opcode, op, mode, cycles, false)
#define CMOS_CASE(opcode, op, mode, cycles) CASE(opcode, op, mode, cycles, true)
    switch (core->machine->memory[core->pc]) {
        COMMON_OPCODES(COMMON_CASE)
        CMOS_OPCODES(CMOS_CASE)
    default:
        return false;
    }
}

/* Runs at least one instruction, and stops at a trap, at `stop_address` or after `budget`
 * cycles. Returns false at an illegal opcode. */
static bool run_to_next_trap(cpu *machine, int stop_address, int64_t budget) {
    cpu_core core = {machine, budget, 0, 0, machine->pc, machine->a, machine->x, machine->y};
    load_flags(&core);
    bool is_legal;
    do {
        machine->executed[core.pc] = 1;
        is_legal = execute_next_instruction(&core);
    } while (is_legal && core.remaining_cycles > 0 && !machine->trap_indices[core.pc] &&
             core.pc != stop_address);
    store_flags(&core);
    machine->pc = core.pc;
    machine->a = core.a;
    machine->x = core.x;
    machine->y = core.y;
    machine->cycles += (uint64_t)(budget - core.remaining_cycles);
    return is_legal;
}

static cpu_action invoke_trap(cpu *machine) {
    const cpu_trap *trap = &machine->traps[machine->trap_indices[machine->pc]];
    if (!trap->function) {
        machine->pc = trap->jump_address;
        return CPU_CONTINUE;
    }
    cpu_action action = trap->function(machine, trap->context);
    if (action == CPU_RETURN) {
        cpu_core core = {.machine = machine};
        machine->pc = (uint16_t)(pull_word(&core) + 1);
    }
    return action;
}

static cpu_result run_with_traps(cpu *machine, int stop_address, uint64_t cycle_limit) {
    const uint64_t start = machine->cycles;
    uint64_t jump_count = 0; /* limited too, or a cycle of traps would never end */
    do {
        uint64_t elapsed_cycles = machine->cycles - start;
        if (elapsed_cycles >= cycle_limit || jump_count > cycle_limit)
            return CPU_TIMEOUT;
        const cpu_trap *instruction_hook = &machine->instruction_hook;
        if (instruction_hook->function &&
            instruction_hook->function(machine, instruction_hook->context) == CPU_STOP)
            return CPU_STOPPED;
        uint16_t trap_address = machine->pc;
        cpu_action action =
            machine->trap_indices[trap_address] ? invoke_trap(machine) : CPU_CONTINUE;
        if (action == CPU_STOP)
            return CPU_STOPPED;
        uint64_t budget = instruction_hook->function ? 1 : cycle_limit - elapsed_cycles;
        if (action == CPU_RETURN || machine->pc != trap_address)
            jump_count++;
        else if (!run_to_next_trap(machine, stop_address,
                                   budget > INT32_MAX ? INT32_MAX : (int64_t)budget))
            return machine->memory[machine->pc] == 0 ? CPU_BREAK : CPU_ILLEGAL;
    } while (machine->pc != stop_address);
    return CPU_DONE;
}

cpu_result bwi_cpu_run(cpu *machine, uint64_t cycle_limit) {
    return run_with_traps(machine, NO_STOP_ADDRESS, cycle_limit);
}

cpu_result bwi_cpu_run_until(cpu *machine, uint16_t address, uint64_t cycle_limit) {
    return run_with_traps(machine, address, cycle_limit);
}

cpu_result bwi_cpu_call(cpu *machine, uint16_t address, uint64_t cycle_limit) {
    uint16_t saved_pc = machine->pc;
    cpu_core core = {.machine = machine};
    push_word(&core, RETURN_ADDRESS - 1);
    machine->pc = address;
    cpu_result result = run_with_traps(machine, RETURN_ADDRESS, cycle_limit);
    if (result == CPU_DONE)
        machine->pc = saved_pc;
    return result;
}

static void install_trap(cpu *machine, uint16_t address, cpu_trap new_trap) {
    for (int i = 1; i <= CPU_MAX_TRAPS; i++) {
        cpu_trap *trap = &machine->traps[i];
        bool is_unused = !trap->function && !trap->jump_address;
        if (is_unused ||
            (trap->function == new_trap.function && trap->context == new_trap.context &&
             trap->jump_address == new_trap.jump_address)) {
            *trap = new_trap;
            machine->trap_indices[address] = (uint8_t)i;
            return;
        }
    }
    fputs("beebworld: the 6502 has too many different traps\n", stderr);
    abort();
}

static cpu_action trap_return(cpu *, void *) {
    return CPU_RETURN;
}

static cpu_action trap_stop(cpu *, void *) {
    return CPU_STOP;
}

void bwi_cpu_set_trap(cpu *machine, uint16_t address, cpu_trap_function *function, void *context) {
    install_trap(machine, address, (cpu_trap){.function = function, .context = context});
}

void bwi_cpu_skip_routine(cpu *machine, uint16_t address) {
    bwi_cpu_set_trap(machine, address, trap_return, nullptr);
}

void bwi_cpu_set_jump(cpu *machine, uint16_t address, uint16_t target_address) {
    install_trap(machine, address, (cpu_trap){.jump_address = target_address});
}

void bwi_cpu_set_breakpoint(cpu *machine, uint16_t address) {
    bwi_cpu_set_trap(machine, address, trap_stop, nullptr);
}

void bwi_cpu_clear_trap(cpu *machine, uint16_t address) {
    machine->trap_indices[address] = 0;
}

void bwi_cpu_hook_writes(cpu *machine, uint8_t first_page, uint8_t last_page,
                         cpu_write_function *function, void *context) {
    for (int page = first_page; page <= last_page; page++)
        machine->write_hooks[page] = (cpu_write_hook){function, context};
}

static void discard_write(cpu *, uint16_t, uint8_t, void *) {
}

void bwi_cpu_protect_pages(cpu *machine, uint8_t first_page, uint8_t last_page) {
    bwi_cpu_hook_writes(machine, first_page, last_page, discard_write, nullptr);
}

uint16_t bwi_cpu_read_word(const cpu *machine, uint16_t address) {
    return (uint16_t)(machine->memory[address] | machine->memory[(uint16_t)(address + 1)] << 8);
}

void bwi_cpu_write_word(cpu *machine, uint16_t address, uint16_t value) {
    machine->memory[address] = (uint8_t)value;
    machine->memory[(uint16_t)(address + 1)] = (uint8_t)(value >> 8);
}

uint8_t bwi_cpu_get_status(const cpu *machine) {
    return (uint8_t)(machine->carry | machine->zero << 1 | machine->interrupt_disable << 2 |
                     machine->decimal << 3 | 0x30 | machine->overflow << 6 |
                     machine->negative << 7);
}

void bwi_cpu_set_status(cpu *machine, uint8_t status) {
    machine->carry = status & 0x01;
    machine->zero = status & 0x02;
    machine->interrupt_disable = status & 0x04;
    machine->decimal = status & 0x08;
    machine->overflow = status & 0x40;
    machine->negative = status & 0x80;
}

int bwi_cpu_get_instruction_length(cpu_model model, uint8_t opcode) {
#define LENGTH(opcode, op, mode, cycles) [opcode] = 1 + ((mode) >= IMMEDIATE) + ((mode) >= ABS),
    static const uint8_t common[256] = {COMMON_OPCODES(LENGTH)};
    static const uint8_t cmos[256] = {CMOS_OPCODES(LENGTH)};
    return model == CPU_65C02 && cmos[opcode] ? cmos[opcode] : common[opcode];
}

const char *bwi_cpu_describe_result(cpu_result result) {
    static const char *const texts[] = {
        [CPU_DONE] = "finished",
        [CPU_STOPPED] = "was stopped",
        [CPU_TIMEOUT] = "ran out of cycles",
        [CPU_BREAK] = "met a BRK",
        [CPU_ILLEGAL] = "met an illegal instruction",
    };
    return texts[result];
}
