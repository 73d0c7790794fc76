/* States in the Unified Emulator Format: BeebEm's own chunks, and the standard ones that the
 * Electron's emulators write. */
#include "media/uef.h"

enum {
    STANDARD_REGISTERS = 0x400,
    STANDARD_MEMORY = 0x410,
    BEEBEM_REGISTERS = 0x460,
    BEEBEM_LATCHES = 0x461,
    BEEBEM_MEMORY = 0x462,
    BEEBEM_BANK = 0x466,
    BEEBEM_NAME = 0x46c,
    BEEBEM_SECOND_REGISTERS = 0x471,
    BEEBEM_SECOND_MEMORY = 0x472
};

enum { REGISTERS_SIZE = 7 };

static machine_registers parse_beebem_registers(const uint8_t *bytes) {
    return (machine_registers){.are_valid = true,
                               .pc = (uint16_t)read_little_endian(bytes, 2),
                               .a = bytes[2],
                               .x = bytes[3],
                               .y = bytes[4],
                               .s = bytes[5],
                               .status = bytes[6]};
}

static machine_registers parse_standard_registers(const uint8_t *bytes) {
    return (machine_registers){.are_valid = true,
                               .a = bytes[0],
                               .status = bytes[1],
                               .x = bytes[2],
                               .y = bytes[3],
                               .s = bytes[4],
                               .pc = (uint16_t)read_little_endian(bytes + 5, 2)};
}

/* A standard chunk begins with an emulator-specific byte. A memory chunk then has the RAM's ID. */
static void read_standard_chunk(uef_chunk chunk, media_machine *host) {
    enum { MAIN_RAM = 0 };
    if (chunk.type == STANDARD_REGISTERS && chunk.size > REGISTERS_SIZE)
        host->registers = parse_standard_registers(chunk.bytes + 1);
    if (chunk.type == STANDARD_MEMORY && chunk.size >= 2 + host->size && chunk.bytes[1] == MAIN_RAM)
        host->memory = chunk.bytes + 2;
}

static void read_beebem_chunk(uef_chunk chunk, media_machine *host,
                              media_machine *second_processor) {
    if (chunk.type == BEEBEM_REGISTERS && chunk.size >= REGISTERS_SIZE)
        host->registers = parse_beebem_registers(chunk.bytes);
    if (chunk.type == BEEBEM_LATCHES && chunk.size >= 2) {
        host->paged_bank = chunk.bytes[0];
        host->registers.shadow_latch = chunk.bytes[1];
    }
    if (chunk.type == BEEBEM_MEMORY && chunk.size >= host->size)
        host->memory = chunk.bytes;
    if (chunk.type == BEEBEM_BANK && chunk.size > MACHINE_BANK_SIZE)
        host->banks[chunk.bytes[0] % MACHINE_BANK_COUNT] = chunk.bytes + 1;
    if (chunk.type == BEEBEM_SECOND_REGISTERS && chunk.size >= REGISTERS_SIZE)
        second_processor->registers = parse_beebem_registers(chunk.bytes);
    if (chunk.type == BEEBEM_SECOND_MEMORY && chunk.size >= second_processor->size)
        second_processor->memory = chunk.bytes;
}

bool bwi_read_uef_state(const media_image *image) {
    if (!has_signature(image, 0, UEF_SIGNATURE) ||
        !bwi_media_charge_work(image->walk, 4 * (uint64_t)image->size))
        return false;
    media_machine host = {.size = MACHINE_RAM_SIZE},
                  second_processor = {.size = MACHINE_ADDRESS_SPACE_SIZE};
    for (uef_chunk chunk = {0}; uef_read_next_chunk(image, &chunk);) {
        if (chunk.type == BEEBEM_NAME || chunk.type == BEEBEM_MEMORY)
            host.format = second_processor.format = "BeebEm state";
        else if (chunk.type == STANDARD_REGISTERS || chunk.type == STANDARD_MEMORY)
            host.format = second_processor.format = "Electron state";
        read_standard_chunk(chunk, &host);
        read_beebem_chunk(chunk, &host, &second_processor);
    }
    if (host.memory)
        bwi_visit_machines(image, &host, &second_processor);
    else if (host.format)
        bwi_media_skip(image->walk, BW_ERROR_CORRUPT_FILE, image->path,
                       "the %s is truncated or damaged in its memory; save it again", host.format);
    return host.format != nullptr;
}
