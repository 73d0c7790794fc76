#include "media/states.h"

#include "media/containers.h"

#include <stdlib.h>
#include <string.h>

#include <zlib.h>

enum { BANK = 5, PAGED_BANK = 14 };

static const uint8_t zeros[MACHINE_BANK_COUNT * MACHINE_BANK_SIZE];

static const uint8_t *get_host_memory(test_machine machine) {
    return machine.is_second_processor ? zeros : machine.memory;
}

static void add_base64(text_buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t offset = 0; offset < size; offset += 3) {
        uint8_t triplet[3] = {0};
        size_t count = size - offset < 3 ? size - offset : 3;
        memcpy(triplet, bytes + offset, count);
        unsigned bits = (unsigned)triplet[0] << 16 | triplet[1] << 8 | triplet[2];
        for (size_t n = 0; n < 4; n++)
            bwi_text_append_char(out, n > count ? '=' : digits[bits >> (18 - 6 * n) & 63]);
    }
}

/* Appends the zlib stream of `bytes`. */
static void add_compressed(text_buffer *out, const void *bytes, size_t size) {
    uLongf compressed_size = compressBound(size);
    uint8_t *compressed = bwi_calloc_or_exit(compressed_size);
    compress2(compressed, &compressed_size, bytes, size, Z_BEST_SPEED);
    bwi_text_append_bytes(out, compressed, compressed_size);
    free(compressed);
}

static void add_array(text_buffer *out, const char *key, const void *bytes, size_t size,
                      bool is_deflated) {
    text_buffer data = {};
    (is_deflated ? add_compressed : bwi_text_append_bytes)(&data, bytes, size);
    bwi_text_printf(out, "\"%s\":{\"__typedArray\":true,\"type\":\"Uint8Array\",%s\"data\":\"", key,
                    is_deflated ? "\"encoding\":\"deflate\"," : "");
    add_base64(out, (const uint8_t *)data.chars, data.length);
    bwi_text_append(out, "\"}");
    bwi_text_free(&data);
}

static void add_sideways_ram(text_buffer *out, test_machine machine) {
    text_buffer banks = {};
    bwi_text_append_bytes(&banks, zeros, MACHINE_BANK_SIZE);
    bwi_text_append_bytes(&banks, get_host_memory(machine) + MACHINE_RAM_SIZE, MACHINE_BANK_SIZE);
    bwi_text_printf(out, ",\"swramBankMask\":%d,", 1 << 2 | 1 << BANK);
    add_array(out, "swram", banks.chars, banks.length, true);
    bwi_text_free(&banks);
}

static void add_json_registers(text_buffer *out, machine_registers registers) {
    bwi_text_printf(out, "\"a\":%d,\"x\":%d,\"y\":%d,\"s\":%d,\"pc\":%d,\"p\":%d,", registers.a,
                    registers.x, registers.y, registers.s, registers.pc, registers.status);
}

static text_buffer make_jsbeeb_json(test_machine machine, int version, bool is_deflated) {
    text_buffer state = {0};
    bwi_text_printf(&state,
                    "{\"format\":\"jsbeeb-snapshot\",\"version\":%d,\"model\":\"B\",\"state\":{",
                    version);
    add_json_registers(&state, machine.registers);
    bwi_text_printf(&state, "\"romsel\":%d,\"acccon\":%d,\"cycleSeconds\":1.5,", PAGED_BANK,
                    machine.registers.shadow_latch);
    add_array(&state, "ram", get_host_memory(machine), MACHINE_RAM_SIZE, is_deflated);
    if (is_deflated)
        add_sideways_ram(&state, machine);
    if (machine.is_second_processor) {
        bwi_text_append(&state, ",\"tube\":{");
        add_json_registers(&state, machine.registers);
        add_array(&state, "memory", machine.memory, MACHINE_ADDRESS_SPACE_SIZE, is_deflated);
        bwi_text_append(&state, "}");
    }
    bwi_text_append(&state, "},\"media\":{");
    if (machine.disc)
        add_array(&state, "disc1ImageData", machine.disc->chars, machine.disc->length, is_deflated);
    bwi_text_append(&state, "}}");
    return state;
}

text_buffer make_jsbeeb_state(test_machine machine) {
    return make_jsbeeb_json(machine, 3, false);
}

text_buffer make_deflated_jsbeeb_state(test_machine machine, int version) {
    return make_jsbeeb_json(machine, version, true);
}

static void add_bem_registers(text_buffer *out, machine_registers registers) {
    bwi_text_append_bytes(out,
                          (uint8_t[]){registers.a, registers.x, registers.y, registers.status,
                                      registers.s, (uint8_t)registers.pc, registers.pc >> 8},
                          7);
}

static void add_bem_memory(text_buffer *out, test_machine machine) {
    bwi_text_append_bytes(out, (uint8_t[]){PAGED_BANK, machine.registers.shadow_latch}, 2);
    bwi_text_append_bytes(out, get_host_memory(machine), MACHINE_RAM_SIZE);
    bwi_text_append_bytes(out, zeros, MACHINE_RAM_SIZE + BANK * MACHINE_BANK_SIZE);
    bwi_text_append_bytes(out, get_host_memory(machine) + MACHINE_RAM_SIZE, MACHINE_BANK_SIZE);
    bwi_text_append_bytes(out, zeros, (MACHINE_BANK_COUNT - BANK - 1) * MACHINE_BANK_SIZE);
}

/* Empties `body`. */
static void add_section(text_buffer *out, char format, char letter, text_buffer *body,
                        bool is_compressed) {
    text_buffer data = {};
    (is_compressed ? add_compressed : bwi_text_append_bytes)(&data, body->chars, body->length);
    uint8_t header[5] = {(uint8_t)(letter | (is_compressed && format == '3' ? 0x80 : 0))};
    write_little_endian(header + 1, data.length, 4);
    bwi_text_append_bytes(out, header, format == '2' ? 4 : is_compressed ? 5 : 3);
    bwi_text_append_bytes(out, data.chars, data.length);
    bwi_text_free(&data);
    bwi_text_clear(body);
}

text_buffer make_bem_state(test_machine machine, char format) {
    text_buffer state = {0}, body = {0};
    bwi_text_printf(&state, "BEMSNAP%c", format);
    if (format == '1') {
        bwi_text_append_char(&state, 3); /* the model */
        add_bem_registers(&state, machine.registers);
        bwi_text_append_bytes(&state, zeros, 6);
        add_bem_memory(&state, machine);
        return state;
    }
    bwi_text_append(&body, "a model");
    add_section(&state, format, 'm', &body, false);
    add_bem_registers(&body, machine.registers);
    add_section(&state, format, '6', &body, false);
    add_bem_memory(&body, machine);
    add_section(&state, format, 'M', &body, true);
    if (machine.is_second_processor) {
        bwi_text_append_bytes(&body, zeros, 2);
        add_bem_registers(&body, machine.registers);
        bwi_text_append_bytes(&body, machine.memory, MACHINE_ADDRESS_SPACE_SIZE);
        for (size_t size = 0; size < machine.extra_ram_size; size += MACHINE_BANK_SIZE)
            bwi_text_append_bytes(&body, zeros, MACHINE_BANK_SIZE);
        add_section(&state, format, 'P', &body, true);
    }
    bwi_text_free(&body);
    return state;
}

text_buffer make_elkulator_state(test_machine machine, int ram_board_mode) {
    size_t board_size = ram_board_mode == 2 ? MACHINE_RAM_SIZE : ram_board_mode ? 0x2000 : 0;
    text_buffer state = {};
    bwi_text_append(&state, "ELKSNAP1");
    bwi_text_append_bytes(&state, (uint8_t[12]){0, ram_board_mode != 0, (uint8_t)ram_board_mode},
                          12);
    add_bem_registers(&state, machine.registers);
    bwi_text_append_bytes(&state, zeros,
                          6 + 41 + board_size); /* the rest of the CPU, and the ULA */
    bwi_text_append_bytes(&state, machine.memory + board_size, MACHINE_RAM_SIZE - board_size);
    if (ram_board_mode) {
        bwi_text_append_bytes(&state, machine.memory, board_size);
        bwi_text_append_bytes(&state, zeros, MACHINE_RAM_SIZE - board_size);
    }
    return state;
}

/* Appends a UEF chunk: `prefix_size` copies of `prefix_byte`, then `bytes`. */
static void add_chunk(text_buffer *out, unsigned type, size_t prefix_size, uint8_t prefix_byte,
                      const void *bytes, size_t size) {
    uint8_t header[8] = {[6] = prefix_byte, prefix_byte};
    write_little_endian(header, type, 2);
    write_little_endian(header + 2, prefix_size + size, 4);
    bwi_text_append_bytes(out, header, 6 + prefix_size);
    bwi_text_append_bytes(out, bytes, size);
}

text_buffer make_beebem_state(test_machine machine) {
    machine_registers cpu_registers = machine.registers;
    const uint8_t registers[16] = {
        (uint8_t)cpu_registers.pc, cpu_registers.pc >> 8, cpu_registers.a,     cpu_registers.x,
        cpu_registers.y,           cpu_registers.s,       cpu_registers.status};
    text_buffer state = make_empty_tape();
    add_chunk(&state, 0x46c, 0, 0, "BEEBEM", 6);
    add_chunk(&state, 0x460, 0, 0, registers, sizeof registers);
    add_chunk(&state, 0x461, 1, PAGED_BANK, &cpu_registers.shadow_latch, 1);
    add_chunk(&state, 0x462, 0, 0, get_host_memory(machine), MACHINE_RAM_SIZE);
    add_chunk(&state, 0x466, 1, BANK, get_host_memory(machine) + MACHINE_RAM_SIZE,
              MACHINE_BANK_SIZE);
    if (machine.is_second_processor) {
        add_chunk(&state, 0x471, 0, 0, registers, sizeof registers);
        add_chunk(&state, 0x472, 0, 0, machine.memory, MACHINE_ADDRESS_SPACE_SIZE);
    }
    return state;
}

text_buffer make_electron_state(test_machine machine) {
    machine_registers registers = machine.registers;
    text_buffer state = make_empty_tape();
    add_chunk(&state, 0x400, 1, 0,
              (uint8_t[]){registers.a, registers.status, registers.x, registers.y, registers.s,
                          (uint8_t)registers.pc, registers.pc >> 8},
              7);
    add_chunk(&state, 0x410, 2, 0, machine.memory, MACHINE_RAM_SIZE);
    return state;
}
