/* Reading and writing the chart position, the destination and the countdown in memory. */
#include "original/memory_map/elite/state.h"

#include "core/elite/flight/flight.h"

#include <string.h>

static void write_word(uint8_t *bytes, unsigned word) {
    bytes[0] = get_low_byte(word);
    bytes[1] = get_high_byte(word);
}

void bwi_elite_write_seeds(uint8_t *bytes, elite_seeds seeds) {
    for (size_t n = 0; n < COUNT_OF(seeds.words); n++)
        write_word(bytes + 2 * n, seeds.words[n]);
}

static void write_chart_point(uint8_t *bytes, elite_chart_point point) {
    write_word(bytes, join_bytes(point.y, point.x));
}

/* A jump uses the destination data that was computed when the countdown began. */
void bwi_elite_write_chart(const bw_elite_game *game, const elite_symbol_table *symbols,
                           uint8_t *memory) {
    elite_seeds seeds = bwi_elite_get_selected_seeds(game);
    bw_elite_system destination = bwi_elite_seeds_to_system(seeds);
    memory[symbols->galaxy] = game->galaxy;
    bwi_elite_write_seeds(memory + symbols->galaxy_seeds,
                          bwi_elite_get_system_seeds(game->galaxy, 0));
    write_chart_point(memory + symbols->chart_position, bwi_elite_get_chart_position(game));
    write_chart_point(memory + symbols->chart_cursor, bwi_elite_get_crosshairs(game));
    bwi_elite_write_seeds(memory + symbols->system_seeds, seeds);
    if (symbols->destination_seeds)
        bwi_elite_write_seeds(memory + symbols->destination_seeds, seeds);
    const uint8_t stats[] = {destination.economy, destination.government, destination.tech_level};
    memcpy(memory + symbols->system_stats, stats, sizeof stats);
    write_word(memory + symbols->distance,
               bwi_elite_is_selection_stale(game)
                   ? 0
                   : (unsigned)bw_elite_game_distance(game, bwi_elite_get_destination(game)));
    write_word(memory + symbols->countdown, join_bytes(game->countdown, game->countdown_ticks));
}

static bool is_system_at_point(const bw_elite_game *game, unsigned system, bool off_course,
                               elite_chart_point point) {
    elite_chart_point system_point =
        elite_seeds_to_chart_point(bwi_elite_get_system_seeds(game->galaxy, system));
    return elite_is_same_chart_point(
        off_course ? elite_apply_mis_jump_offset(system_point) : system_point, point);
}

/* The original stores only coordinates, which a few pairs of systems share and a mis-jump may
 * change to another system's. The current system is therefore retained if it is consistent with
 * them. */
static void read_position(bw_elite_game *game, unsigned galaxy, elite_chart_point point) {
    bool is_same_galaxy = galaxy == game->galaxy;
    game->galaxy = (uint8_t)galaxy;
    bool is_off_course = elite_is_same_chart_point(
        point, elite_apply_mis_jump_offset(elite_get_galactic_jump_target()));
    game->between_stars =
        game->bubble.variant_rules & BW_ELITE_GALACTIC_DRIFT &&
        (is_off_course || elite_is_same_chart_point(point, elite_get_galactic_jump_target()));
    if (game->between_stars) {
        game->off_course = is_off_course;
        game->system =
            (uint8_t)bwi_elite_select_nearest_system(game, elite_get_galactic_jump_target());
        return;
    }
    if (is_same_galaxy && is_system_at_point(game, game->system, game->off_course, point))
        return;
    if (is_same_galaxy && game->mis_jumped &&
        is_system_at_point(game, game->system, !game->off_course, point)) {
        game->off_course = !game->off_course;
        return;
    }
    int system = bwi_elite_find_system(game->galaxy, point);
    game->off_course = system < 0;
    if (game->off_course)
        system = bwi_elite_find_system(game->galaxy, elite_apply_mis_jump_offset(point));
    game->system = (uint8_t)(system < 0 ? game->system : system);
}

/* Crosshairs between systems map to the system that the drive would select. */
static void read_cursor(bw_elite_game *game, elite_chart_point point) {
    int system = bwi_elite_find_system(game->galaxy, point);
    if (system < 0)
        bwi_elite_select_nearest_system(game, point);
    else
        bwi_elite_set_destination(game, (unsigned)system);
}

static bool matches_seeds(const uint8_t *bytes, elite_seeds seeds) {
    uint8_t expected[sizeof(elite_seeds)];
    bwi_elite_write_seeds(expected, seeds);
    return memcmp(bytes, expected, sizeof expected) == 0;
}

/* A jump may end at the other system of such a pair, whose seeds are then still selected. */
static void read_arrival(bw_elite_game *game, const uint8_t *selected_seeds,
                         elite_chart_point point) {
    int system = bwi_elite_find_system(game->galaxy, point);
    if (system >= 0 &&
        matches_seeds(selected_seeds, bwi_elite_get_system_seeds(game->galaxy, (unsigned)system))) {
        game->system = (uint8_t)system;
        game->off_course = false;
    }
}

static void read_stale_system(bw_elite_game *game, const uint8_t *selected_seeds) {
    game->has_destination = false;
    for (unsigned system = 0; system < BW_ELITE_SYSTEMS; system++) {
        game->destination = (uint8_t)system;
        if (matches_seeds(selected_seeds, bwi_elite_get_selected_seeds(game)))
            return;
    }
}

void bwi_elite_read_chart(bw_elite_game *game, const elite_symbol_table *symbols,
                          const uint8_t *memory) {
    elite_chart_point position = {memory[symbols->chart_position],
                                  memory[symbols->chart_position + 1]};
    read_position(game, memory[symbols->galaxy], position);
    bool was_due = game->countdown == 1 && game->countdown_ticks == 1;
    if (was_due && !memory[symbols->countdown + 1] && !game->mis_jumped)
        read_arrival(game, memory + symbols->system_seeds, position);
    elite_chart_point cursor = {memory[symbols->chart_cursor], memory[symbols->chart_cursor + 1]};
    if (game->between_stars && elite_is_same_chart_point(cursor, elite_get_galactic_jump_target()))
        read_stale_system(game, memory + symbols->system_seeds);
    else
        read_cursor(game, cursor);
    game->countdown = memory[symbols->countdown + 1];
    game->countdown_ticks = game->countdown ? memory[symbols->countdown] : 0;
}
