#include "cpu6502/disassemble.h"

#include "cpu6502/cpu_execute.h"

#include <stdio.h>

typedef struct opcode {
    char name[4];
    uint8_t op, mode;
} opcode;

#define OPCODE(number, op, mode, cycles) [number] = {#op, op, mode},
static const opcode opcodes[256] = {COMMON_OPCODES(OPCODE) CMOS_OPCODES(OPCODE)};

/* The prefix and suffix of the operand's digits, by addressing mode. */
static const char *const operand_formats[][2] = {
    [IMMEDIATE] = {"#&", ""},     [ZP] = {"&", ""},
    [ZP_X] = {"&", ",X"},         [ZP_Y] = {"&", ",Y"},
    [INDIRECT_ZP] = {"(&", ")"},  [INDIRECT_X] = {"(&", ",X)"},
    [INDIRECT_Y] = {"(&", "),Y"}, [ABS] = {"&", ""},
    [ABS_X] = {"&", ",X"},        [ABS_Y] = {"&", ",Y"},
    [INDIRECT_ABS] = {"(&", ")"}, [INDIRECT_ABS_X] = {"(&", ",X)"}};

static bool is_branch(const opcode *descriptor) {
    return descriptor->name[0] == 'B' && descriptor->op != BIT && descriptor->op != BRK;
}

static bool is_store(operation op) {
    return op == STA || op == STX || op == STY || op == STZ;
}

static bool is_read_modify_write(operation op) {
    return op == ASL || op == LSR || op == ROL || op == ROR || op == INC || op == DEC ||
           op == TRB || op == TSB;
}

static void format_instruction(disassembly *instruction, const opcode *descriptor) {
    unsigned operand = instruction->bytes[1] | instruction->bytes[2] << 8;
    if (is_branch(descriptor))
        snprintf(instruction->text, sizeof instruction->text, "%s &%04X", descriptor->name,
                 (uint16_t)(instruction->address + instruction->length + (operand ^ 0x80) - 0x80));
    else if (descriptor->mode < IMMEDIATE)
        snprintf(instruction->text, sizeof instruction->text, "%s%s", descriptor->name,
                 descriptor->mode == REGISTER ? " A" : "");
    else
        snprintf(instruction->text, sizeof instruction->text, "%s %s%0*X%s", descriptor->name,
                 operand_formats[descriptor->mode][0], instruction->length == 3 ? 4 : 2, operand,
                 operand_formats[descriptor->mode][1]);
}

disassembly bwi_cpu_disassemble(const cpu *machine, uint16_t address) {
    uint8_t opcode_byte = machine->memory[address];
    disassembly instruction = {address,
                               (uint8_t)bwi_cpu_get_instruction_length(machine->model, opcode_byte),
                               {opcode_byte}};
    if (!instruction.length) {
        instruction.length = 1;
        snprintf(instruction.text, sizeof instruction.text, "EQUB &%02X", opcode_byte);
        return instruction;
    }
    const opcode *descriptor = &opcodes[opcode_byte];
    for (int index = 1; index < instruction.length; index++)
        instruction.bytes[index] = machine->memory[(uint16_t)(address + index)];
    format_instruction(&instruction, descriptor);
    if (descriptor->mode > IMMEDIATE && descriptor->op != JMP && descriptor->op != JSR) {
        /* Computing an address does not modify the machine. */
        cpu_core probe = {(cpu *)machine, .pc = (uint16_t)(address + 1), .x = machine->x,
                          .y = machine->y};
        instruction.effective_address = fetch_address(&probe, descriptor->mode, false);
        instruction.reads = !is_store(descriptor->op);
        instruction.writes = is_store(descriptor->op) || is_read_modify_write(descriptor->op);
    }
    return instruction;
}
