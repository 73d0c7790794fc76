#include "original/host/exile/resume.h"

#include "original/memory_map/exile/save_extras.h"
#include "original/memory_map/exile/state.h"

#include <stdlib.h>
#include <string.h>

/* The enhanced edition's addresses. */
enum { MAIN_LOOP = 0x19da, SYNC_COUNT = 0x11dc, PAUSE_KEY_HISTORY = 0x1263, PLAYING = 0x14d2 };

/* Simulates elapsed frames, and presses the pause key if the game is paused. */
static void simulate_frame(cpu *machine, unsigned frame_index, void *context) {
    game_id edition = *(const game_id *)context;
    uint8_t *memory = machine->memory;
    bool is_paused = memory[bwi_exile_translate_address(edition, PLAYING)] < 0x80;
    memory[bwi_exile_translate_address(edition, SYNC_COUNT)] = 2;
    memory[bwi_exile_translate_address(edition, PAUSE_KEY_HISTORY)] =
        is_paused && frame_index % 2 ? 0x80 : 0;
}

/* The start-up code is located in screen memory. */
static bool is_starting(const running_game *running) {
    uint16_t screen = bwi_exile_get_screen_address(running->id);
    return running->registers.are_valid && running->registers.pc >= screen &&
           running->registers.pc < SIDEWAYS_ADDRESS;
}

resume_status bwi_exile_resume_game(bw_exile_game *game, const bw_exile_data *data,
                                    const running_game *running, const game_image *file_image,
                                    uint8_t position[EXILE_POSITION_SIZE]) {
    game_id edition = running->id;
    if (is_starting(running)) {
        const uint8_t *stored = running->memory + EXILE_POSITION_ADDRESS;
        if (bwi_exile_decode_save(stored, position) != EXILE_SAVE_VALID)
            memcpy(position, stored, EXILE_POSITION_SIZE);
        bwi_exile_start_from_position(game, data, position);
        bw_exile_game_set_edition(game, (int)edition);
        return RESUME_NOT_IN_PLAY;
    }
    resume_status status;
    cpu *machine = bwi_restore_cpu(running, file_image, CPU_6502, &status);
    if (machine &&
        !bwi_finish_main_loop_pass(machine, bwi_exile_translate_address(edition, MAIN_LOOP),
                                   simulate_frame, &edition))
        status = RESUME_UNFINISHED;
    const uint8_t *memory = machine && status == RESUME_EXACT ? machine->memory : running->memory;
    bwi_exile_read_game_memory(game, edition, memory);
    bwi_exile_capture_position(memory, position);
    free(machine);
    if (!running->has_data)
        game->player.greeting = 0; /* It is stored in sideways RAM, and expires within two ticks. */

    return status;
}
