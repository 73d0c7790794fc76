#include "cpu6502/disassemble.h"
#include "testing.h"

#include <string.h>

enum { START_ADDRESS = 0x1000 };

static cpu machine;

static disassembly decode_instruction(cpu_model model, uint8_t opcode, uint8_t low, uint8_t high) {
    bwi_cpu_init(&machine, model);
    machine.x = 2;
    machine.y = 3;
    machine.pc = START_ADDRESS;
    bwi_cpu_write_word(&machine, 0x20, 0x3000);
    bwi_cpu_write_word(&machine, 0x22, 0x4000);
    memcpy(machine.memory + START_ADDRESS, (uint8_t[]){opcode, low, high}, 3);
    return bwi_cpu_disassemble(&machine, START_ADDRESS);
}

TEST(formats_each_addressing_mode) {
    static const struct {
        uint8_t opcode, length;
        const char *text;
        int effective_address;
    } cases[] = {{0x18, 1, "CLC", -1},
                 {0x0a, 1, "ASL A", -1},
                 {0xa9, 2, "LDA #&20", -1},
                 {0xa5, 2, "LDA &20", 0x20},
                 {0xb5, 2, "LDA &20,X", 0x22},
                 {0xb6, 2, "LDX &20,Y", 0x23},
                 {0xb2, 2, "LDA (&20)", 0x3000},
                 {0xa1, 2, "LDA (&20,X)", 0x4000},
                 {0xb1, 2, "LDA (&20),Y", 0x3003},
                 {0x2c, 3, "BIT &0520", 0x520},
                 {0xbd, 3, "LDA &0520,X", 0x522},
                 {0xb9, 3, "LDA &0520,Y", 0x523},
                 {0x20, 3, "JSR &0520", -1},
                 {0x6c, 3, "JMP (&0520)", -1},
                 {0x7c, 3, "JMP (&0520,X)", -1},
                 {0xd0, 2, "BNE &1022", -1}};
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        disassembly actual = decode_instruction(CPU_65C02, cases[n].opcode, 0x20, 0x05);
        assert_string_equal(actual.text, cases[n].text);
        assert_int_equal(actual.length, cases[n].length);
        assert_int_equal(actual.reads ? actual.effective_address : -1, cases[n].effective_address);
    }
    assert_string_equal(decode_instruction(CPU_6502, 0x10, 0xfc, 0).text, "BPL &0FFE");
    assert_string_equal(decode_instruction(CPU_6502, 0xb2, 0x20, 0).text, "EQUB &B2");
}

TEST(reports_every_store) {
    static uint8_t expected_memory[CPU_MEMORY_SIZE];
    int store_count = 0;
    for (int opcode = 0; opcode < 256; opcode++) {
        disassembly actual = decode_instruction(CPU_65C02, (uint8_t)opcode, 0x20, 0x05);
        machine.a = 0x5a;
        machine.memory[actual.effective_address] |= actual.writes ? 0x18 : 0;
        memcpy(expected_memory, machine.memory, sizeof expected_memory);
        bwi_cpu_run(&machine, 1);
        assert_int_equal(expected_memory[actual.effective_address] !=
                             machine.memory[actual.effective_address],
                         actual.writes);
        expected_memory[actual.effective_address] = machine.memory[actual.effective_address];
        memcpy(expected_memory + 0x100, machine.memory + 0x100, 0x100); /* the stack */
        assert_memory_equal(expected_memory, machine.memory, sizeof expected_memory);
        store_count += actual.writes;
    }
    assert_int_equal(store_count, 46);
}

static cpu_action count_instructions(cpu *hooked_machine, void *context) {
    ++*(int *)context;
    return hooked_machine->x == 0 ? CPU_STOP : CPU_CONTINUE;
}

TEST(instruction_hook_runs_before_each_instruction) {
    enum { DECREMENT_X = 0xca };
    int instruction_count = 0;
    decode_instruction(CPU_6502, DECREMENT_X, DECREMENT_X, DECREMENT_X);
    machine.instruction_hook = (cpu_trap){count_instructions, &instruction_count};
    assert_int_equal(bwi_cpu_run(&machine, 100), CPU_STOPPED);
    assert_int_equal(instruction_count, 3);
    assert_int_equal(machine.pc, START_ADDRESS + 2);
}
