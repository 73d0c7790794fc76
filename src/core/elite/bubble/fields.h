/* The bubble's field table. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_FIELDS_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_FIELDS_H

#include "core/state/field.h"

extern const layout bwi_elite_bubble_layout;

/* Its groups, in order. */
enum { ELITE_GROUP_BUBBLE, ELITE_GROUP_PLAYER, ELITE_GROUP_SLOTS, ELITE_GROUP_SHIPS };

/* NULL-terminated. */
extern const char *const bwi_elite_flag_names[], *const bwi_elite_trait_names[];
extern const char *const bwi_elite_ship_set_names[];
extern const char *const bwi_elite_variant_rule_names[];

#endif
