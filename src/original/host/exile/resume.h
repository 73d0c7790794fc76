/* Reading Exile's state from an emulator's state. */
#ifndef BEEBWORLD_ORIGINAL_HOST_EXILE_RESUME_H
#define BEEBWORLD_ORIGINAL_HOST_EXILE_RESUME_H

#include "beebworld/exile_game.h"
#include "original/host/resume.h"
#include "original/memory_map/exile/saved_game.h"

/* Finishes the current pass of `running`, and reads the result into `game` and `position`.
 * `file_image` is the user's copy of that edition, or NULL. The caller must validate the state. */
resume_status bwi_exile_resume_game(bw_exile_game *game, const bw_exile_data *data,
                                    const running_game *running, const game_image *file_image,
                                    uint8_t position[EXILE_POSITION_SIZE]);

#endif
