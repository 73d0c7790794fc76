/* The full game's field table. */
#ifndef BEEBWORLD_CORE_ELITE_FLIGHT_FIELDS_H
#define BEEBWORLD_CORE_ELITE_FLIGHT_FIELDS_H

#include "core/state/field.h"

extern const layout bwi_elite_game_layout;

/* Its groups after the bubble's, in order. */
enum { ELITE_GROUP_FLIGHT, ELITE_GROUP_DUST };

/* The members of a bw_timing that Elite reads. */
extern const field_group bwi_elite_timing_group;

/* Name n is for bit n of a tick's keys. Ends with NULL. */
extern const char *const bwi_elite_key_names[];

#endif
