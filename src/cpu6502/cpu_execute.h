/* The instructions' semantics. Everything here is inlined into one switch with the operation and
 * addressing mode as constants, so that the 6502's registers stay in the host's registers. */
#ifndef BEEBWORLD_CPU6502_CPU_EXECUTE_H
#define BEEBWORLD_CPU6502_CPU_EXECUTE_H

#include "cpu6502/cpu.h"
#include "cpu6502/cpu_opcodes.h"

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define HOT static inline __attribute__((always_inline))
#else
#define HOT static inline
#endif

enum { STACK_PAGE = 0x100, BREAK_VECTOR = 0xfffe };

/* A cache of the flags and registers that most instructions use; the others stay in `machine`. */
typedef struct cpu_core {
    cpu *machine;
    int64_t remaining_cycles;
    unsigned result; /* the last result: Z if its low byte is 0, N if bit 7 or 8 is set */
    unsigned carry;
    uint16_t pc;
    uint8_t a, x, y;
} cpu_core;

HOT bool is_zero(const cpu_core *core) {
    return (core->result & 0xff) == 0;
}
HOT bool is_negative(const cpu_core *core) {
    return (core->result & 0x180) != 0;
}

HOT void set_zero_and_negative(cpu_core *core, bool zero, bool negative) {
    core->result = (zero ? 0U : 1U) | (negative ? 0x100U : 0U);
}

HOT uint8_t update_nz(cpu_core *core, unsigned value) {
    core->result = value & 0xff;
    return (uint8_t)value;
}

HOT void store_flags(const cpu_core *core) {
    core->machine->carry = core->carry != 0;
    core->machine->zero = is_zero(core);
    core->machine->negative = is_negative(core);
}

HOT void load_flags(cpu_core *core) {
    core->carry = core->machine->carry;
    set_zero_and_negative(core, core->machine->zero, core->machine->negative);
}

HOT void push_byte(cpu_core *core, unsigned value) {
    core->machine->memory[STACK_PAGE + core->machine->s--] = (uint8_t)value;
}

HOT uint8_t pull_byte(cpu_core *core) {
    return core->machine->memory[STACK_PAGE + ++core->machine->s];
}

HOT void push_word(cpu_core *core, unsigned value) {
    push_byte(core, value >> 8);
    push_byte(core, value);
}

HOT uint16_t pull_word(cpu_core *core) {
    unsigned low = pull_byte(core);
    return (uint16_t)(low | (unsigned)pull_byte(core) << 8);
}

HOT void push_flags(cpu_core *core) {
    store_flags(core);
    push_byte(core, bwi_cpu_get_status(core->machine));
}

HOT void pull_flags(cpu_core *core) {
    bwi_cpu_set_status(core->machine, pull_byte(core));
    load_flags(core);
}

HOT uint16_t read_word(const cpu_core *core, uint16_t low, uint16_t high) {
    return (uint16_t)(core->machine->memory[low] | core->machine->memory[high] << 8);
}

HOT uint8_t fetch_byte(cpu_core *core) {
    return core->machine->memory[core->pc++];
}

HOT uint16_t fetch_word(cpu_core *core) {
    uint16_t address = core->pc;
    core->pc = (uint16_t)(address + 2);
    return read_word(core, address, (uint16_t)(address + 1));
}

HOT uint16_t read_pointer(const cpu_core *core, unsigned address) {
    return read_word(core, (uint8_t)address, (uint8_t)(address + 1));
}

/* Only a read saves a cycle when indexing does not cross a page. */
HOT uint16_t add_index(cpu_core *core, uint16_t base, uint8_t index, bool is_read) {
    if (is_read)
        core->remaining_cycles -= ((base & 0xff) + index) >> 8;
    return (uint16_t)(base + index);
}

HOT uint16_t read_jump_vector(cpu_core *core, uint16_t vector) {
    if (core->machine->model == CPU_65C02)
        return read_word(core, vector, (uint16_t)(vector + 1));
    /* The NMOS part never carries into the vector's high byte. */
    return read_word(core, vector, (uint16_t)((vector & 0xff00) | ((vector + 1) & 0xff)));
}

HOT uint16_t fetch_address(cpu_core *core, addressing_mode mode, bool is_read) {
    switch (mode) {
    case ZP:
        return fetch_byte(core);
    case ZP_X:
        return (uint8_t)(fetch_byte(core) + core->x);
    case ZP_Y:
        return (uint8_t)(fetch_byte(core) + core->y);
    case INDIRECT_ZP:
        return read_pointer(core, fetch_byte(core));
    case INDIRECT_X:
        return read_pointer(core, (unsigned)fetch_byte(core) + core->x);
    case INDIRECT_Y:
        return add_index(core, read_pointer(core, fetch_byte(core)), core->y, is_read);
    case ABS:
        return fetch_word(core);
    case ABS_X:
        return add_index(core, fetch_word(core), core->x, is_read);
    case ABS_Y:
        return add_index(core, fetch_word(core), core->y, is_read);
    case INDIRECT_ABS:
        core->remaining_cycles -= core->machine->model == CPU_65C02;
        return read_jump_vector(core, fetch_word(core));
    case INDIRECT_ABS_X:
        return read_jump_vector(core, (uint16_t)(fetch_word(core) + core->x));
    default:
        return core->pc++;
    }
}

HOT uint8_t read_operand(cpu_core *core, addressing_mode mode) {
    return core->machine->memory[fetch_address(core, mode, true)];
}

HOT void write_byte(cpu_core *core, addressing_mode mode, uint16_t address, uint8_t value) {
    const cpu_write_hook *hook = &core->machine->write_hooks[address >> 8];
    if (mode != ZP && mode != ZP_X && mode != ZP_Y && hook->function)
        hook->function(core->machine, address, value, hook->context);
    else
        core->machine->memory[address] = value;
}

HOT void store_operand(cpu_core *core, addressing_mode mode, uint8_t value) {
    write_byte(core, mode, fetch_address(core, mode, false), value);
}

HOT void add_binary(cpu_core *core, uint8_t value) {
    unsigned sum = (unsigned)core->a + value + core->carry;
    core->machine->overflow = ((core->a ^ sum) & (value ^ sum) & 0x80) != 0;
    core->carry = sum >> 8;
    core->a = update_nz(core, sum);
}

HOT bool is_decimal_mode(const cpu_core *core) {
    return core->machine->decimal && core->machine->model != CPU_2A03;
}

/* The 65C02 takes an extra cycle to set N and Z from the decimal result. */
HOT void finish_decimal(cpu_core *core, int value) {
    core->a = (uint8_t)value;
    if (core->machine->model == CPU_65C02) {
        core->result = core->a;
        core->remaining_cycles--;
    }
}

HOT void add_with_carry(cpu_core *core, uint8_t value) {
    if (!is_decimal_mode(core)) {
        add_binary(core, value);
        return;
    }
    int low = (core->a & 0x0f) + (value & 0x0f) + (int)core->carry;
    if (low > 9)
        low = ((low + 6) & 0x0f) + 0x10;
    int sum = (core->a & 0xf0) + (value & 0xf0) + low;
    core->machine->overflow = ((core->a ^ sum) & (value ^ sum) & 0x80) != 0;
    set_zero_and_negative(core, (uint8_t)(core->carry + core->a + value) == 0, (sum & 0x80) != 0);
    core->carry = sum >= 0xa0;
    finish_decimal(core, core->carry ? sum + 0x60 : sum);
}

HOT void subtract_with_carry(cpu_core *core, uint8_t value) {
    if (!is_decimal_mode(core)) {
        add_binary(core, (uint8_t)~value);
        return;
    }
    int low = (core->a & 0x0f) - (value & 0x0f) + (int)core->carry - 1;
    int difference = (core->a & 0xf0) - (value & 0xf0) + low;
    add_binary(core, (uint8_t)~value);
    if (low < 0 && core->machine->model == CPU_65C02)
        difference -= 6;
    else if (low < 0)
        difference += (int)((unsigned)(low - 6) & 0x0f) - 0x10 - low;
    finish_decimal(core, core->carry ? difference : difference - 0x60);
}

HOT void compare_bytes(cpu_core *core, uint8_t left, uint8_t right) {
    core->carry = left >= right;
    core->result = (uint8_t)(left - right);
}

HOT void test_bits(cpu_core *core, addressing_mode mode) {
    uint8_t value = read_operand(core, mode);
    if (mode != IMMEDIATE)
        core->machine->overflow = (value & 0x40) != 0;
    set_zero_and_negative(core, (value & core->a) == 0,
                          mode == IMMEDIATE ? is_negative(core) : value >> 7);
}

HOT uint8_t compute_modified_value(cpu_core *core, operation op, unsigned value) {
    unsigned carry = op == ROL || op == ROR ? core->carry : 0;
    switch (op) {
    case INC:
        return update_nz(core, value + 1);
    case DEC:
        return update_nz(core, value - 1);
    case ASL:
    case ROL:
        core->carry = value >> 7;
        return update_nz(core, value << 1 | carry);
    case LSR:
    case ROR:
        core->carry = value & 1;
        return update_nz(core, value >> 1 | carry << 7);
    default:
        set_zero_and_negative(core, (value & core->a) == 0, is_negative(core));
        return (uint8_t)(op == TSB ? value | core->a : value & ~(unsigned)core->a);
    }
}

HOT void modify_operand(cpu_core *core, operation op, addressing_mode mode) {
    if (mode == REGISTER) {
        core->a = compute_modified_value(core, op, core->a);
        return;
    }
    /* The 65C02's indexed shifts are timed like reads. */
    bool has_read_timing =
        mode == ABS_X && op != INC && op != DEC && core->machine->model == CPU_65C02;
    core->remaining_cycles += has_read_timing;
    uint16_t address = fetch_address(core, mode, has_read_timing);
    write_byte(core, mode, address,
               compute_modified_value(core, op, core->machine->memory[address]));
}

HOT void execute_branch(cpu_core *core, bool is_taken) {
    int offset = (fetch_byte(core) ^ 0x80) - 0x80;
    if (is_taken) {
        uint16_t target = (uint16_t)(core->pc + offset);
        core->remaining_cycles -= 1 + ((target ^ core->pc) >> 8 & 1);
        core->pc = target;
    }
}

HOT void call_subroutine(cpu_core *core) {
    uint16_t target = fetch_word(core);
    push_word(core, core->pc - 1U);
    core->pc = target;
}

HOT void execute_break(cpu_core *core) {
    push_word(core, core->pc + 1U);
    push_flags(core);
    core->machine->interrupt_disable = true;
    if (core->machine->model == CPU_65C02)
        core->machine->decimal = false;
    core->pc = read_word(core, BREAK_VECTOR, BREAK_VECTOR + 1);
}

/* clang-format off */
HOT void execute_operation(cpu_core *core, operation op, addressing_mode mode) {
    switch (op) {
    case LDA: core->a = update_nz(core, read_operand(core, mode)); break;
    case LDX: core->x = update_nz(core, read_operand(core, mode)); break;
    case LDY: core->y = update_nz(core, read_operand(core, mode)); break;
    case STA: store_operand(core, mode, core->a); break;
    case STX: store_operand(core, mode, core->x); break;
    case STY: store_operand(core, mode, core->y); break;
    case STZ: store_operand(core, mode, 0); break;
    case ORA: core->a = update_nz(core, core->a | read_operand(core, mode)); break;
    case AND: core->a = update_nz(core, core->a & read_operand(core, mode)); break;
    case EOR: core->a = update_nz(core, core->a ^ read_operand(core, mode)); break;
    case ADC: add_with_carry(core, read_operand(core, mode)); break;
    case SBC: subtract_with_carry(core, read_operand(core, mode)); break;
    case CMP: compare_bytes(core, core->a, read_operand(core, mode)); break;
    case CPX: compare_bytes(core, core->x, read_operand(core, mode)); break;
    case CPY: compare_bytes(core, core->y, read_operand(core, mode)); break;
    case BIT: test_bits(core, mode); break;
    case ASL: case LSR: case ROL: case ROR:
    case INC: case DEC: case TSB: case TRB: modify_operand(core, op, mode); break;
    case INX: core->x = update_nz(core, core->x + 1U); break;
    case INY: core->y = update_nz(core, core->y + 1U); break;
    case DEX: core->x = update_nz(core, core->x - 1U); break;
    case DEY: core->y = update_nz(core, core->y - 1U); break;
    case TAX: core->x = update_nz(core, core->a); break;
    case TAY: core->y = update_nz(core, core->a); break;
    case TXA: core->a = update_nz(core, core->x); break;
    case TYA: core->a = update_nz(core, core->y); break;
    case TSX: core->x = update_nz(core, core->machine->s); break;
    case TXS: core->machine->s = core->x; break;
    case PHA: push_byte(core, core->a); break;
    case PHX: push_byte(core, core->x); break;
    case PHY: push_byte(core, core->y); break;
    case PHP: push_flags(core); break;
    case PLA: core->a = update_nz(core, pull_byte(core)); break;
    case PLX: core->x = update_nz(core, pull_byte(core)); break;
    case PLY: core->y = update_nz(core, pull_byte(core)); break;
    case PLP: pull_flags(core); break;
    case BPL: execute_branch(core, !is_negative(core)); break;
    case BMI: execute_branch(core, is_negative(core)); break;
    case BVC: execute_branch(core, !core->machine->overflow); break;
    case BVS: execute_branch(core, core->machine->overflow); break;
    case BCC: execute_branch(core, !core->carry); break;
    case BCS: execute_branch(core, core->carry); break;
    case BNE: execute_branch(core, !is_zero(core)); break;
    case BEQ: execute_branch(core, is_zero(core)); break;
    case BRA: execute_branch(core, true); break;
    case JMP: core->pc = fetch_address(core, mode, false); break;
    case JSR: call_subroutine(core); break;
    case RTS: core->pc = (uint16_t)(pull_word(core) + 1); break;
    case RTI: pull_flags(core); core->pc = pull_word(core); break;
    case BRK: execute_break(core); break;
    case CLC: case SEC: core->carry = op == SEC; break;
    case CLI: case SEI: core->machine->interrupt_disable = op == SEI; break;
    case CLD: case SED: core->machine->decimal = op == SED; break;
    case CLV: core->machine->overflow = false; break;
    case NOP: break;
    }
}
/* clang-format on */

#endif
