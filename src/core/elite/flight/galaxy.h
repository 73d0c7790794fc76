/* The eight galaxies, each generated from three 16-bit seeds. */
#ifndef BEEBWORLD_CORE_ELITE_FLIGHT_GALAXY_H
#define BEEBWORLD_CORE_ELITE_FLIGHT_GALAXY_H

#include "beebworld/elite_game.h"

enum { ELITE_LAVE = 7 };

typedef struct elite_seeds {
    uint16_t words[3];
} elite_seeds;

/* A position on the galactic chart. */
typedef struct elite_chart_point {
    uint8_t x, y;
} elite_chart_point;

static inline elite_chart_point elite_seeds_to_chart_point(elite_seeds seeds) {
    return (elite_chart_point){(uint8_t)(seeds.words[1] >> 8), (uint8_t)(seeds.words[0] >> 8)};
}

static inline bool elite_is_same_chart_point(elite_chart_point a, elite_chart_point b) {
    return a.x == b.x && a.y == b.y;
}

/* The target of a galactic jump, where no galaxy has a system. */
static inline elite_chart_point elite_get_galactic_jump_target(void) {
    return (elite_chart_point){96, 96};
}

/* A mis-jump inverts the low five bits of y. */
static inline elite_chart_point elite_apply_mis_jump_offset(elite_chart_point position) {
    return (elite_chart_point){position.x, (uint8_t)(position.y ^ 31)};
}

elite_seeds bwi_elite_get_system_seeds(unsigned galaxy, unsigned system);
/* Advances `seeds` to the next system of the same galaxy. */
void bwi_elite_advance_seeds(elite_seeds *seeds);
/* Returns the first system of `galaxy` at `position`, or -1. A few positions have two. */
int bwi_elite_find_system(unsigned galaxy, elite_chart_point position);
bw_elite_system bwi_elite_seeds_to_system(elite_seeds seeds);

/* Ends with NULL. */
extern const char *const bwi_elite_government_names[];

#endif
