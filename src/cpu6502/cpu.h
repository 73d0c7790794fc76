/* A 6502 over a flat 64 KB, on which the originals run beside the engines. */
#ifndef BEEBWORLD_CPU6502_CPU_H
#define BEEBWORLD_CPU6502_CPU_H

#include <stdint.h>

enum { CPU_MEMORY_SIZE = 0x10000, CPU_PAGES = 0x100, CPU_MAX_TRAPS = 255 };

typedef enum cpu_model {
    CPU_6502,  /* BBC Micro and Electron: the documented NMOS instructions */
    CPU_65C02, /* Master and second processor, without Rockwell's bit instructions */
    CPU_2A03   /* NES: a 6502 that ignores the decimal flag */
} cpu_model;

/* Why a run ended. */
typedef enum cpu_result {
    CPU_DONE,    /* the subroutine returned, or the address was reached */
    CPU_STOPPED, /* a trap returned CPU_STOP */
    CPU_TIMEOUT, /* the cycle limit was reached */
    CPU_BREAK,   /* `pc` is at a BRK, and `follow_breaks` is off */
    CPU_ILLEGAL  /* `pc` is at an opcode that the model lacks */
} cpu_result;

/* The result of a trap function. */
typedef enum cpu_action {
    CPU_CONTINUE, /* continue from `pc`, which the trap may have changed */
    CPU_RETURN,   /* leave the subroutine as RTS would, at no cost in cycles */
    CPU_STOP      /* end the run before this instruction */
} cpu_action;

typedef struct cpu cpu;

/* Called before the instruction at its address. It may change anything, and call bwi_cpu_call. */
typedef cpu_action cpu_trap_function(cpu *machine, void *context);

/* Replaces a store to its page, so it must write `value` to memory itself if that is required.
 * It may change memory; the registers and `cycles` are not up to date. */
typedef void cpu_write_function(cpu *machine, uint16_t address, uint8_t value, void *context);

typedef struct cpu_trap {
    cpu_trap_function *function; /* NULL to jump to `jump_address` */
    void *context;
    uint16_t jump_address;
} cpu_trap;

typedef struct cpu_write_hook {
    cpu_write_function *function;
    void *context;
} cpu_write_hook;

/* About 200 KB, and may be copied by assignment. */
struct cpu {
    uint8_t memory[CPU_MEMORY_SIZE];
    uint8_t a, x, y, s;
    bool carry, zero, interrupt_disable, decimal, overflow, negative;
    uint16_t pc;
    uint64_t cycles; /* since bwi_cpu_init */
    cpu_model model;
    bool follow_breaks;                /* BRK jumps through its vector instead of ending the run */
    uint8_t executed[CPU_MEMORY_SIZE]; /* 1 at each executed opcode; the caller may clear it */
    /* If it has a function, that is called before every instruction and trap. It must not modify
     * the machine, and returns CPU_CONTINUE or CPU_STOP. */
    cpu_trap instruction_hook;

    /* Set through the functions below. */
    uint8_t trap_indices[CPU_MEMORY_SIZE];
    cpu_trap traps[CPU_MAX_TRAPS + 1];
    cpu_write_hook write_hooks[CPU_PAGES];
};

/* Zeroes `machine`, and sets its model and an empty stack. */
void bwi_cpu_init(cpu *machine, cpu_model model);

/* Runs the subroutine at `address` until it returns, and then restores `pc`. */
cpu_result bwi_cpu_call(cpu *machine, uint16_t address, uint64_t cycle_limit);

/* Runs from `pc` until it next reaches `address`, whose trap is not called. If it starts there,
 * it runs one iteration of the loop. */
cpu_result bwi_cpu_run_until(cpu *machine, uint16_t address, uint64_t cycle_limit);

/* Runs from `pc` until a trap stops it. A trap at `pc` is called, so clear one that has stopped
 * a run, or have it continue, before resuming. A limit of 1 runs one instruction. */
cpu_result bwi_cpu_run(cpu *machine, uint64_t cycle_limit);

/* Each of these replaces the trap at `address`. Addresses with the same function and context
 * share one of the CPU_MAX_TRAPS entries; exceeding that limit aborts. */
void bwi_cpu_set_trap(cpu *machine, uint16_t address, cpu_trap_function *function, void *context);
void bwi_cpu_skip_routine(cpu *machine, uint16_t address); /* it returns immediately */
void bwi_cpu_set_jump(cpu *machine, uint16_t address, uint16_t target_address);
void bwi_cpu_set_breakpoint(cpu *machine, uint16_t address);
void bwi_cpu_clear_trap(cpu *machine, uint16_t address);

/* Hooks stores to the pages from `first_page` to `last_page` inclusive. A NULL `function`
 * removes the hook. Zero page addressing and the stack are never hooked. */
void bwi_cpu_hook_writes(cpu *machine, uint8_t first_page, uint8_t last_page,
                         cpu_write_function *function, void *context);
/* Discards stores to those pages. */
void bwi_cpu_protect_pages(cpu *machine, uint8_t first_page, uint8_t last_page);

uint16_t bwi_cpu_read_word(const cpu *machine, uint16_t address);
void bwi_cpu_write_word(cpu *machine, uint16_t address, uint16_t value);

/* The flags as PHP pushes them and PLP pulls them. */
uint8_t bwi_cpu_get_status(const cpu *machine);
void bwi_cpu_set_status(cpu *machine, uint8_t status);

/* Returns 1 to 3, or 0 for an opcode that `model` lacks. */
int bwi_cpu_get_instruction_length(cpu_model model, uint8_t opcode);

/* Returns a phrase for messages, such as "ran out of cycles". */
const char *bwi_cpu_describe_result(cpu_result result);

#endif
