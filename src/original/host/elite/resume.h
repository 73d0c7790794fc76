/* Reading Elite's state from an emulator's state. */
#ifndef BEEBWORLD_ORIGINAL_HOST_ELITE_RESUME_H
#define BEEBWORLD_ORIGINAL_HOST_ELITE_RESUME_H

#include "original/host/resume.h"
#include "original/memory_map/elite/commander.h"

/* Adds the rotating ship of the title screen in `running` to `bubble`. */
void bwi_elite_read_title_ship(bw_elite_bubble *bubble, const bw_elite_data *data,
                               const running_game *running);

/* Finishes the current pass of `running`, and reads the result into the initialised `game`: all
 * of it if `is_whole_game`, otherwise its bubble. `file_image` is the user's copy of that
 * version, or NULL. The caller must validate the state. */
resume_status bwi_elite_resume_game(bw_elite_game *game, bool is_full_game,
                                    const running_game *running, const game_image *file_image);

#endif
