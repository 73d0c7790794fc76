/* Disassembles one instruction, in BBC BASIC's syntax, and finds the byte that it accesses. */
#ifndef BEEBWORLD_CPU6502_DISASSEMBLE_H
#define BEEBWORLD_CPU6502_DISASSEMBLE_H

#include "cpu6502/cpu.h"

typedef struct disassembly {
    uint16_t address;
    uint8_t length, bytes[3];
    char text[16]; /* such as "LDA (&20),Y"; "EQUB &02" for an opcode that the model lacks */

    /* For the current registers. Stack accesses and jump targets are excluded. */
    bool reads, writes;
    uint16_t effective_address;
} disassembly;

disassembly bwi_cpu_disassemble(const cpu *machine, uint16_t address);

#endif
