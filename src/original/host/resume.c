#include "original/host/resume.h"

#include "core/bits/bits.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

cpu *bwi_restore_cpu(const running_game *running, const game_image *file_image, cpu_model model,
                     resume_status *status) {
    const machine_registers *registers = &running->registers;
    bool can_supply_bank = file_image && file_image->id == running->id &&
                           (file_image->has_code || file_image->blueprint_table);
    *status = !registers->are_valid                    ? RESUME_NO_REGISTERS
              : !running->has_data && !can_supply_bank ? RESUME_NO_SIDEWAYS_RAM
                                                       : RESUME_EXACT;
    if (*status != RESUME_EXACT)
        return nullptr;
    cpu *machine = bwi_calloc_or_exit(sizeof *machine);
    bwi_cpu_init(machine, model);
    memcpy(machine->memory, running->memory, CPU_MEMORY_SIZE);
    if (!running->has_data)
        memcpy(machine->memory + SIDEWAYS_ADDRESS, file_image->memory + SIDEWAYS_ADDRESS,
               MACHINE_BANK_SIZE);
    machine->a = registers->a;
    machine->x = registers->x;
    machine->y = registers->y;
    machine->s = registers->s;
    machine->pc = registers->pc;
    bwi_cpu_set_status(machine, registers->status);
    return machine;
}

/* No state includes the operating system, so its address range is zeros, and BRK stops the run. */
enum { SYSTEM_START = 0xc000, SYSTEM_CALLS = 0xff00, STACK = 0x100, SAVED_A = 0xfc };

static uint8_t pop_stack_byte(cpu *machine) {
    return machine->memory[STACK + ++machine->s];
}

static void pop_return_address(cpu *machine) {
    uint8_t low = pop_stack_byte(machine);
    machine->pc = join_bytes(pop_stack_byte(machine), low);
}

static bool return_from_interrupt(cpu *machine) {
    bwi_cpu_set_status(machine, pop_stack_byte(machine));
    pop_return_address(machine);
    return true;
}

/* The BBC Micro's operating system services an interrupt with the address of its epilogue on the
 * stack, above which are the saved Y, X and A. */
static bool unwind_interrupt_handler(cpu *machine) {
    enum { EPILOGUE_ADDRESS = 0xde81, PUSHED_SIZE = 8 };
    for (unsigned s = machine->s + 1U; s + PUSHED_SIZE <= 0x100; s++) {
        if (bwi_cpu_read_word(machine, (uint16_t)(STACK + s)) == EPILOGUE_ADDRESS) {
            machine->s = (uint8_t)(s + 1);
            machine->y = pop_stack_byte(machine);
            machine->x = pop_stack_byte(machine);
            machine->a = pop_stack_byte(machine);
            return return_from_interrupt(machine);
        }
    }
    return false;
}

/* Returns from an operating system call or interrupt without running it. Returns false at any
 * other address. */
static bool return_from_os(cpu *machine) {
    enum {
        BBC_ENTRY = 0xdc1c,
        MASTER_ENTRY = 0xe59e,
        ELECTRON_ENTRY = 0xdae7,
        BBC_SERVICE = 0xdc93
    };
    uint16_t pc = machine->pc;
    if (pc >= SYSTEM_CALLS) {
        pop_return_address(machine);
        machine->pc++;
        return true;
    }
    if (pc == BBC_SERVICE)
        machine->a = machine->memory[SAVED_A];
    if (pc == BBC_ENTRY || pc == MASTER_ENTRY || pc == ELECTRON_ENTRY || pc == BBC_SERVICE)
        return return_from_interrupt(machine);
    return pc >= SYSTEM_START && unwind_interrupt_handler(machine);
}

bool bwi_finish_main_loop_pass(cpu *machine, uint16_t end_address, frame_callback *on_frame,
                               void *context) {
    /* The limit is ten seconds of game time; a screen redraw or a jump takes about two. */
    enum { CYCLES_PER_FRAME = 40000, MAX_FRAMES = 500, MAX_OS_CALLS = 20000 };
    for (unsigned frame_count = 0, call_count = 0; machine->pc != end_address;) {
        cpu_result result = bwi_cpu_run_until(machine, end_address, CYCLES_PER_FRAME);
        if (result == CPU_TIMEOUT)
            on_frame(machine, frame_count, context);
        bool should_continue = result == CPU_TIMEOUT ? ++frame_count < MAX_FRAMES
                               : result == CPU_BREAK
                                   ? return_from_os(machine) && ++call_count < MAX_OS_CALLS
                                   : result == CPU_DONE;
        if (!should_continue || machine->cycles > (uint64_t)CYCLES_PER_FRAME * MAX_FRAMES)
            return false;
    }
    return true;
}
