/* Identifying the rules that a build of Elite plays by, from the code that implements them. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_ELITE_RULES_H
#define BEEBWORLD_ORIGINAL_LOADER_ELITE_RULES_H

#include "original/loader/elite/locate.h"

/* Returns true if the rule routines of `image` are those of a release, wherever `relocations` has
 * located them, and sets `*variant_rules` to that release's. Also returns true, with 0, if `image`
 * has no Elite code at all. */
bool bwi_elite_identify_rules(const game_image *image, const elite_relocations *relocations,
                              uint16_t *variant_rules);

#endif
