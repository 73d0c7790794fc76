/* Elkulator's states, in which everything is at a fixed offset. */
#include "media/formats.h"

enum { VERSION = 7, HAS_TURBO = 8, HAS_RAM_BOARD = 9, RAM_BOARD_MODE = 10, REGISTERS = 20 };
enum { MAIN_RAM = 74, BOARD_RAM = MAIN_RAM + MACHINE_RAM_SIZE };

/* The Master RAM Board replaces the first 8 KB of RAM in turbo mode, and all of it in shadow mode.
 * Returns how many bytes it replaces. */
static size_t get_board_ram_size(const uint8_t *state) {
    enum { SHADOW_MODE = 2, TURBO_SIZE = 0x2000 };
    if (!state[HAS_RAM_BOARD])
        return 0;
    return state[RAM_BOARD_MODE] == SHADOW_MODE        ? MACHINE_RAM_SIZE
           : state[RAM_BOARD_MODE] || state[HAS_TURBO] ? TURBO_SIZE
                                                       : 0;
}

/* The state does not record whether the board's RAM is paged in, so that view is tried first. */
static void read_machine(const media_image *image) {
    const uint8_t *state = image->bytes;
    media_machine machine = {"Elkulator state", .memory = state + MAIN_RAM,
                             .size = MACHINE_RAM_SIZE,
                             .registers = bwi_parse_bem_registers(state + REGISTERS)};
    media_machine paged_machine = machine;
    text_buffer paged_memory = {};
    bwi_text_append_bytes(&paged_memory, machine.memory, machine.size);
    size_t board_size = get_board_ram_size(state);
    memcpy(paged_memory.chars, state + BOARD_RAM, board_size);
    paged_machine.memory = (const uint8_t *)paged_memory.chars;
    bwi_visit_machines(image, &machine, board_size ? &paged_machine : nullptr);
    bwi_text_free(&paged_memory);
}

bool bwi_read_elkulator(const media_image *image) {
    if (!has_signature(image, 0, "ELKSNAP"))
        return false;
    const uint8_t *state = image->bytes;
    if (image->size > VERSION && state[VERSION] != '1')
        bwi_media_skip(
            image->walk, BW_ERROR_NEWER_FORMAT, image->path,
            "this Elkulator state has format %c, which is newer than the supported format "
            "1; supply a dump of its memory",
            byte_to_printable(state[VERSION]));
    else if (image->size < BOARD_RAM || image->size < BOARD_RAM + get_board_ram_size(state))
        bwi_media_skip(image->walk, BW_ERROR_CORRUPT_FILE, image->path,
                       "the Elkulator state is truncated in its memory; save it again");
    else if (state[HAS_TURBO] && !state[HAS_RAM_BOARD])
        bwi_media_skip(
            image->walk, BW_ERROR_UNSUPPORTED, image->path,
            "this Elkulator state lacks the first 8 KB of RAM, which Elkulator omits when "
            "its turbo board is on; turn that off, and save again");
    else
        read_machine(image);
    return true;
}
