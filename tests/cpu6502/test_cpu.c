#include "cpu6502/cpu.h"
#include "testing.h"

#include <string.h>

enum { START = 0x2000, CYCLE_LIMIT = 10000 };

static cpu machine;

#define PROGRAM(model, ...)                                                                        \
    do {                                                                                           \
        static const uint8_t code[] = {__VA_ARGS__};                                               \
        bwi_cpu_init(&machine, model);                                                             \
        memcpy(machine.memory + START, code, sizeof code);                                         \
        machine.pc = START;                                                                        \
    } while (0)

static void call_program(void) {
    assert_int_equal(bwi_cpu_call(&machine, START, CYCLE_LIMIT), CPU_DONE);
}

TEST(counts_cycles_and_marks_executed_addresses) {
    PROGRAM(CPU_6502, 0xa2, 3, 0xca, 0xd0, 0xfd, 0x60); /* LDX #3; DEX; BNE back; RTS */
    call_program();
    assert_int_equal(machine.cycles, 2 + 3 * 2 + 2 * 3 + 2 + 6);
    assert_memory_equal(machine.executed + START, "\1\0\1\1\0\1", 7);
    assert_int_equal(machine.s, 0xff);
}

TEST(page_crossing_read_takes_extra_cycle) {
    PROGRAM(CPU_6502, 0xbd, 0xff, 0x30, 0x60); /* LDA &30ff,X; RTS */
    machine.x = 1;
    machine.memory[0x3100] = 0x80;
    call_program();
    assert_int_equal(machine.cycles, 5 + 6);
    assert_true(machine.a == 0x80 && machine.negative);
}

TEST(only_2a03_ignores_decimal_mode) {
    for (cpu_model model = CPU_6502; model <= CPU_2A03; model++) {
        PROGRAM(model, 0xf8, 0xa9, 0x59, 0x69, 0x43, 0x60); /* SED; LDA #&59; ADC #&43; RTS */
        call_program();
        assert_int_equal(machine.carry << 8 | machine.a, model == CPU_2A03 ? 0x9c : 0x102);
    }
}

TEST(cmos_opcodes_require_65c02) {
    PROGRAM(CPU_65C02, 0x1a, 0x60); /* INC A; RTS */
    call_program();
    assert_int_equal(machine.a, 1);
    machine.model = CPU_6502;
    assert_int_equal(bwi_cpu_call(&machine, START, CYCLE_LIMIT), CPU_ILLEGAL);
    assert_int_equal(bwi_cpu_get_instruction_length(CPU_65C02, 0x9c), 3);
    assert_int_equal(bwi_cpu_get_instruction_length(CPU_6502, 0x9c), 0);
}

TEST(traps_skip_jump_and_stop) {
    PROGRAM(CPU_6502, 0x20, 0x00, 0x30, 0xe8, 0xc8, 0x60); /* JSR &3000; INX; INY; RTS */
    assert_int_equal(bwi_cpu_run(&machine, CYCLE_LIMIT), CPU_BREAK);
    bwi_cpu_skip_routine(&machine, 0x3000);
    bwi_cpu_set_jump(&machine, START + 3, START + 4);
    bwi_cpu_set_breakpoint(&machine, START + 5);
    assert_int_equal(bwi_cpu_call(&machine, START, CYCLE_LIMIT), CPU_STOPPED);
    assert_true(machine.pc == START + 5 && machine.x == 0 && machine.y == 1);
}

TEST(loop_stops_at_address_or_cycle_limit) {
    PROGRAM(CPU_6502, 0xe8, 0x4c, 0x00, 0x20); /* INX; JMP START */
    assert_int_equal(bwi_cpu_run_until(&machine, START, CYCLE_LIMIT), CPU_DONE);
    assert_int_equal(machine.x, 1);
    assert_int_equal(bwi_cpu_run(&machine, 50), CPU_TIMEOUT);
    assert_int_equal(machine.x, 11);
}

TEST(protected_page_discards_stores) {
    PROGRAM(CPU_6502, 0xee, 0xff, 0x7f, 0xee, 0x00, 0x80, 0x60); /* INC &7fff; INC &8000; RTS */
    bwi_cpu_protect_pages(&machine, 0x80, 0xff);
    call_program();
    assert_int_equal(bwi_cpu_read_word(&machine, 0x7fff), 1);
}
