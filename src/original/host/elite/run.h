/* Running Elite's machine code on a bubble. The host's `state` must begin with a
 * bw_elite_bubble. */
#ifndef BEEBWORLD_ORIGINAL_HOST_ELITE_RUN_H
#define BEEBWORLD_ORIGINAL_HOST_ELITE_RUN_H

#include "core/elite/bubble/version.h"
#include "original/host/game_host.h"

/* Switches the sound off and sets two traps: one clears a new ship's heap, as the scene format
 * defines, and one stops the run on death. */
void bwi_elite_host_set_traps(game_host *host);

/* Replaces the blueprints for which `data`, which may be NULL, has an entry. A type with
 * statistics but no model gets no wireframe. Call this before writing a bubble to memory. */
void bwi_elite_host_set_blueprints(game_host *host, const bw_elite_data *data);

/* Copy the host's bubble to and from its memory. */
void bwi_elite_host_load_bubble(game_host *host, const bw_elite_data *data);
void bwi_elite_host_read_bubble(game_host *host);
/* Records a fault unless `is_consistent`, the result of reading the state from memory. */
void bwi_elite_host_check_counts(game_host *host, bool is_consistent);

/* Makes `slot` the current slot, as the flight loop does before it moves a ship. */
void bwi_elite_host_select_slot(game_host *host, unsigned slot);

/* The first sets traps that skip everything that bw_elite_tick omits. The second runs one such
 * tick. */
void bwi_elite_host_isolate_bubble(game_host *host);
void bwi_elite_host_tick_bubble(game_host *host);

/* Calls PLUT and LL9 for `slot`, and stores its flags back as the flight loop does. */
void bwi_elite_host_draw_slot(game_host *host, unsigned slot);

#endif
