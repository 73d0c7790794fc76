/* Reconstructs the original's space view pixel for pixel, as the last tick left it, without its
 * border or text. */
#ifndef BEEBWORLD_WORLD_ELITE_VIEW_PIXELS_H
#define BEEBWORLD_WORLD_ELITE_VIEW_PIXELS_H

#include "beebworld/elite_draw.h"
#include "beebworld/elite_game.h"

void bwi_elite_plot_view(const bw_elite_game *game, const bw_elite_data *data,
                         bw_elite_screen *screen);

#endif
