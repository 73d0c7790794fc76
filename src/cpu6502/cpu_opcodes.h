/* The instruction set: opcode, operation, addressing mode and minimum cycle count. */
#ifndef BEEBWORLD_CPU6502_CPU_OPCODES_H
#define BEEBWORLD_CPU6502_CPU_OPCODES_H

typedef enum addressing_mode {
    NONE,
    REGISTER,
    IMMEDIATE, /* also a branch's offset */
    ZP,
    ZP_X,
    ZP_Y,
    INDIRECT_ZP, /* (zp) */
    INDIRECT_X,  /* (zp,X) */
    INDIRECT_Y,  /* (zp),Y */
    ABS,
    ABS_X,
    ABS_Y,
    INDIRECT_ABS,  /* (abs) */
    INDIRECT_ABS_X /* (abs,X) */
} addressing_mode;

/* clang-format off */
typedef enum operation {
    ADC, AND, ASL, BCC, BCS, BEQ, BIT, BMI, BNE, BPL, BRA, BRK, BVC, BVS, CLC, CLD,
    CLI, CLV, CMP, CPX, CPY, DEC, DEX, DEY, EOR, INC, INX, INY, JMP, JSR, LDA, LDX,
    LDY, LSR, NOP, ORA, PHA, PHP, PHX, PHY, PLA, PLP, PLX, PLY, ROL, ROR, RTI, RTS,
    SBC, SEC, SED, SEI, STA, STX, STY, STZ, TAX, TAY, TRB, TSB, TSX, TXA, TXS, TYA,
} operation;

#define COMMON_OPCODES(X) \
    X(0x61, ADC, INDIRECT_X, 6)       X(0x65, ADC, ZP, 3)         X(0x69, ADC, IMMEDIATE, 2)  \
    X(0x6d, ADC, ABS, 4)        X(0x71, ADC, INDIRECT_Y, 5)       X(0x75, ADC, ZP_X, 4)       \
    X(0x79, ADC, ABS_Y, 4)      X(0x7d, ADC, ABS_X, 4)      X(0x21, AND, INDIRECT_X, 6)       \
    X(0x25, AND, ZP, 3)         X(0x29, AND, IMMEDIATE, 2)  X(0x2d, AND, ABS, 4)        \
    X(0x31, AND, INDIRECT_Y, 5)       X(0x35, AND, ZP_X, 4)       X(0x39, AND, ABS_Y, 4)      \
    X(0x3d, AND, ABS_X, 4)      X(0x06, ASL, ZP, 5)         X(0x0a, ASL, REGISTER, 2)   \
    X(0x0e, ASL, ABS, 6)        X(0x16, ASL, ZP_X, 6)       X(0x1e, ASL, ABS_X, 7)      \
    X(0x90, BCC, IMMEDIATE, 2)  X(0xb0, BCS, IMMEDIATE, 2)  X(0xf0, BEQ, IMMEDIATE, 2)  \
    X(0x24, BIT, ZP, 3)         X(0x2c, BIT, ABS, 4)        X(0x30, BMI, IMMEDIATE, 2)  \
    X(0xd0, BNE, IMMEDIATE, 2)  X(0x10, BPL, IMMEDIATE, 2)  X(0x00, BRK, NONE, 7)       \
    X(0x50, BVC, IMMEDIATE, 2)  X(0x70, BVS, IMMEDIATE, 2)  X(0x18, CLC, NONE, 2)       \
    X(0xd8, CLD, NONE, 2)       X(0x58, CLI, NONE, 2)       X(0xb8, CLV, NONE, 2)       \
    X(0xc1, CMP, INDIRECT_X, 6)       X(0xc5, CMP, ZP, 3)         X(0xc9, CMP, IMMEDIATE, 2)  \
    X(0xcd, CMP, ABS, 4)        X(0xd1, CMP, INDIRECT_Y, 5)       X(0xd5, CMP, ZP_X, 4)       \
    X(0xd9, CMP, ABS_Y, 4)      X(0xdd, CMP, ABS_X, 4)      X(0xe0, CPX, IMMEDIATE, 2)  \
    X(0xe4, CPX, ZP, 3)         X(0xec, CPX, ABS, 4)        X(0xc0, CPY, IMMEDIATE, 2)  \
    X(0xc4, CPY, ZP, 3)         X(0xcc, CPY, ABS, 4)        X(0xc6, DEC, ZP, 5)         \
    X(0xce, DEC, ABS, 6)        X(0xd6, DEC, ZP_X, 6)       X(0xde, DEC, ABS_X, 7)      \
    X(0xca, DEX, NONE, 2)       X(0x88, DEY, NONE, 2)       X(0x41, EOR, INDIRECT_X, 6)       \
    X(0x45, EOR, ZP, 3)         X(0x49, EOR, IMMEDIATE, 2)  X(0x4d, EOR, ABS, 4)        \
    X(0x51, EOR, INDIRECT_Y, 5)       X(0x55, EOR, ZP_X, 4)       X(0x59, EOR, ABS_Y, 4)      \
    X(0x5d, EOR, ABS_X, 4)      X(0xe6, INC, ZP, 5)         X(0xee, INC, ABS, 6)        \
    X(0xf6, INC, ZP_X, 6)       X(0xfe, INC, ABS_X, 7)      X(0xe8, INX, NONE, 2)       \
    X(0xc8, INY, NONE, 2)       X(0x4c, JMP, ABS, 3)        X(0x6c, JMP, INDIRECT_ABS, 5)     \
    X(0x20, JSR, ABS, 6)        X(0xa1, LDA, INDIRECT_X, 6)       X(0xa5, LDA, ZP, 3)         \
    X(0xa9, LDA, IMMEDIATE, 2)  X(0xad, LDA, ABS, 4)        X(0xb1, LDA, INDIRECT_Y, 5)       \
    X(0xb5, LDA, ZP_X, 4)       X(0xb9, LDA, ABS_Y, 4)      X(0xbd, LDA, ABS_X, 4)      \
    X(0xa2, LDX, IMMEDIATE, 2)  X(0xa6, LDX, ZP, 3)         X(0xae, LDX, ABS, 4)        \
    X(0xb6, LDX, ZP_Y, 4)       X(0xbe, LDX, ABS_Y, 4)      X(0xa0, LDY, IMMEDIATE, 2)  \
    X(0xa4, LDY, ZP, 3)         X(0xac, LDY, ABS, 4)        X(0xb4, LDY, ZP_X, 4)       \
    X(0xbc, LDY, ABS_X, 4)      X(0x46, LSR, ZP, 5)         X(0x4a, LSR, REGISTER, 2)   \
    X(0x4e, LSR, ABS, 6)        X(0x56, LSR, ZP_X, 6)       X(0x5e, LSR, ABS_X, 7)      \
    X(0xea, NOP, NONE, 2)       X(0x01, ORA, INDIRECT_X, 6)       X(0x05, ORA, ZP, 3)         \
    X(0x09, ORA, IMMEDIATE, 2)  X(0x0d, ORA, ABS, 4)        X(0x11, ORA, INDIRECT_Y, 5)       \
    X(0x15, ORA, ZP_X, 4)       X(0x19, ORA, ABS_Y, 4)      X(0x1d, ORA, ABS_X, 4)      \
    X(0x48, PHA, NONE, 3)       X(0x08, PHP, NONE, 3)       X(0x68, PLA, NONE, 4)       \
    X(0x28, PLP, NONE, 4)       X(0x26, ROL, ZP, 5)         X(0x2a, ROL, REGISTER, 2)   \
    X(0x2e, ROL, ABS, 6)        X(0x36, ROL, ZP_X, 6)       X(0x3e, ROL, ABS_X, 7)      \
    X(0x66, ROR, ZP, 5)         X(0x6a, ROR, REGISTER, 2)   X(0x6e, ROR, ABS, 6)        \
    X(0x76, ROR, ZP_X, 6)       X(0x7e, ROR, ABS_X, 7)      X(0x40, RTI, NONE, 6)       \
    X(0x60, RTS, NONE, 6)       X(0xe1, SBC, INDIRECT_X, 6)       X(0xe5, SBC, ZP, 3)         \
    X(0xe9, SBC, IMMEDIATE, 2)  X(0xed, SBC, ABS, 4)        X(0xf1, SBC, INDIRECT_Y, 5)       \
    X(0xf5, SBC, ZP_X, 4)       X(0xf9, SBC, ABS_Y, 4)      X(0xfd, SBC, ABS_X, 4)      \
    X(0x38, SEC, NONE, 2)       X(0xf8, SED, NONE, 2)       X(0x78, SEI, NONE, 2)       \
    X(0x81, STA, INDIRECT_X, 6)       X(0x85, STA, ZP, 3)         X(0x8d, STA, ABS, 4)        \
    X(0x91, STA, INDIRECT_Y, 6)       X(0x95, STA, ZP_X, 4)       X(0x99, STA, ABS_Y, 5)      \
    X(0x9d, STA, ABS_X, 5)      X(0x86, STX, ZP, 3)         X(0x8e, STX, ABS, 4)        \
    X(0x96, STX, ZP_Y, 4)       X(0x84, STY, ZP, 3)         X(0x8c, STY, ABS, 4)        \
    X(0x94, STY, ZP_X, 4)       X(0xaa, TAX, NONE, 2)       X(0xa8, TAY, NONE, 2)       \
    X(0xba, TSX, NONE, 2)       X(0x8a, TXA, NONE, 2)       X(0x9a, TXS, NONE, 2)       \
    X(0x98, TYA, NONE, 2)

#define CMOS_OPCODES(X) \
    X(0x72, ADC, INDIRECT_ZP, 5)      X(0x32, AND, INDIRECT_ZP, 5)      X(0x34, BIT, ZP_X, 4)       \
    X(0x3c, BIT, ABS_X, 4)      X(0x89, BIT, IMMEDIATE, 2)  X(0x80, BRA, IMMEDIATE, 2)  \
    X(0xd2, CMP, INDIRECT_ZP, 5)      X(0x3a, DEC, REGISTER, 2)   X(0x52, EOR, INDIRECT_ZP, 5)      \
    X(0x1a, INC, REGISTER, 2)   X(0x7c, JMP, INDIRECT_ABS_X, 6)   X(0xb2, LDA, INDIRECT_ZP, 5)      \
    X(0x12, ORA, INDIRECT_ZP, 5)      X(0xda, PHX, NONE, 3)       X(0x5a, PHY, NONE, 3)       \
    X(0xfa, PLX, NONE, 4)       X(0x7a, PLY, NONE, 4)       X(0xf2, SBC, INDIRECT_ZP, 5)      \
    X(0x92, STA, INDIRECT_ZP, 5)      X(0x64, STZ, ZP, 3)         X(0x74, STZ, ZP_X, 4)       \
    X(0x9c, STZ, ABS, 4)        X(0x9e, STZ, ABS_X, 5)      X(0x14, TRB, ZP, 5)         \
    X(0x1c, TRB, ABS, 6)        X(0x04, TSB, ZP, 5)         X(0x0c, TSB, ABS, 6)
/* clang-format on */

#endif
