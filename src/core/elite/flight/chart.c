/* The galactic chart: the ship's position, its destination, and the distance between them. */
#include "core/elite/flight/flight.h"

enum { TENTHS_PER_UNIT = 4, CONSTRICTOR_GALAXY = 1 };

static const elite_chart_point constrictor_position = {144, 33};

static elite_chart_point get_system_position(const bw_elite_game *game, unsigned system) {
    return elite_seeds_to_chart_point(bwi_elite_get_system_seeds(game->galaxy, system));
}

static unsigned get_abs_difference(uint8_t a, uint8_t b) {
    return (unsigned)(a > b ? a - b : b - a);
}

elite_chart_point bwi_elite_get_chart_position(const bw_elite_game *game) {
    elite_chart_point origin = game->between_stars ? elite_get_galactic_jump_target()
                                                   : get_system_position(game, game->system);
    return game->off_course ? elite_apply_mis_jump_offset(origin) : origin;
}

/* THERE, &6303 on the Master. */
bool bwi_elite_is_in_constrictor_system(const bw_elite_game *game) {
    return game->galaxy == CONSTRICTOR_GALAXY &&
           elite_is_same_chart_point(bwi_elite_get_chart_position(game), constrictor_position);
}

unsigned bwi_elite_get_destination(const bw_elite_game *game) {
    return game->has_destination ? game->destination : game->system;
}

bool bwi_elite_is_selection_stale(const bw_elite_game *game) {
    return game->between_stars && !game->has_destination;
}

elite_chart_point bwi_elite_get_crosshairs(const bw_elite_game *game) {
    return bwi_elite_is_selection_stale(game)
               ? elite_get_galactic_jump_target()
               : get_system_position(game, bwi_elite_get_destination(game));
}

elite_seeds bwi_elite_get_selected_seeds(const bw_elite_game *game) {
    unsigned last_galaxy = (game->galaxy + BW_ELITE_GALAXIES - 1U) % BW_ELITE_GALAXIES;
    return bwi_elite_is_selection_stale(game)
               ? bwi_elite_get_system_seeds(last_galaxy, game->destination)
               : bwi_elite_get_system_seeds(game->galaxy, bwi_elite_get_destination(game));
}

/* The crosshairs are only a position, so of two systems there they select the first. */
void bwi_elite_set_destination(bw_elite_game *game, unsigned system) {
    elite_chart_point target = get_system_position(game, system);
    game->has_destination =
        game->between_stars ||
        !elite_is_same_chart_point(target, get_system_position(game, game->system));
    game->destination =
        (uint8_t)(game->has_destination ? bwi_elite_find_system(game->galaxy, target) : 0);
}

/* TT111, &32A4. It halves both distances first, so it cannot distinguish adjacent systems. */
unsigned bwi_elite_select_nearest_system(bw_elite_game *game, elite_chart_point position) {
    elite_seeds seeds = bwi_elite_get_system_seeds(game->galaxy, 0);
    unsigned nearest = 0, min_distance = UINT8_MAX;
    for (unsigned system = 0; system < BW_ELITE_SYSTEMS;
         system++, bwi_elite_advance_seeds(&seeds)) {
        elite_chart_point target = elite_seeds_to_chart_point(seeds);
        unsigned distance = get_abs_difference(target.x, position.x) / 2 +
                            get_abs_difference(target.y, position.y) / 2;
        if (distance < min_distance) {
            min_distance = distance;
            nearest = system;
        }
    }
    bwi_elite_set_destination(game, nearest);
    return nearest;
}

unsigned bwi_elite_confirm_destination(bw_elite_game *game) {
    return bwi_elite_select_nearest_system(game, bwi_elite_get_crosshairs(game));
}

bw_status bw_elite_game_choose(bw_elite_game *game, unsigned system) {
    if (!elite_is_game_usable(game) || system >= BW_ELITE_SYSTEMS || game->countdown)
        return BW_INVALID;
    bwi_elite_set_destination(game, system);
    return BW_OK;
}

/* The end of TT111. The chart is drawn at half its height, and distances use that scale. */
int bw_elite_game_distance(const bw_elite_game *game, unsigned system) {
    if (!elite_is_game_usable(game) || system >= BW_ELITE_SYSTEMS)
        return -1;
    elite_chart_point origin = bwi_elite_get_chart_position(game),
                      target = get_system_position(game, system);
    unsigned dx = get_abs_difference(origin.x, target.x),
             dy = get_abs_difference(origin.y, target.y) / 2;
    unsigned square = dx * dx + dy * dy;
    if (square > UINT16_MAX && !elite_get_rules(game)->travel.distance_wraps)
        square = join_bytes(UINT8_MAX, get_low_byte(square));
    return TENTHS_PER_UNIT * bwi_elite_compute_square_root((uint16_t)square);
}
