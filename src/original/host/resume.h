/* Running a game from an emulator's state to the end of its current pass. */
#ifndef BEEBWORLD_ORIGINAL_HOST_RESUME_H
#define BEEBWORLD_ORIGINAL_HOST_RESUME_H

#include "cpu6502/cpu.h"
#include "original/loader/running_game.h"

/* Whether the state that was read is exactly one between two passes, and if not, why. */
typedef enum resume_status {
    RESUME_EXACT,
    RESUME_NO_REGISTERS,
    RESUME_NO_SIDEWAYS_RAM,
    RESUME_UNFINISHED, /* The pass needed hardware that is not emulated. */
    RESUME_NOT_IN_PLAY
} resume_status;

/* Returns a CPU in the state of `running`, which the caller frees; or NULL if it cannot run.
 * Sets `*status` either way. `file_image` is the user's copy of the game, or NULL; it supplies
 * sideways RAM that was not saved. */
cpu *bwi_restore_cpu(const running_game *running, const game_image *file_image, cpu_model model,
                     resume_status *status);

/* Replaces the interrupts and the player's input. It is called once per frame. */
typedef void frame_callback(cpu *machine, unsigned frame_index, void *context);

/* Runs `machine` to `end_address` with no operating system. Returns false if it is not reached. */
bool bwi_finish_main_loop_pass(cpu *machine, uint16_t end_address, frame_callback *on_frame,
                               void *context);

#endif
