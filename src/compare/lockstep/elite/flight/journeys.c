#include "compare/lockstep/elite/flight/journeys.h"

#include "core/elite/flight/flight.h"

enum { JOURNEY_SEED = 0x4a4f5552, MAX_TICKS_IN_SYSTEM = 2500 };

void bwi_elite_apply_input(bw_elite_game *game, const bw_elite_data *data,
                           const elite_flight_input *input, const bw_observer *observer) {
    if (input->launches) {
        (void)bw_elite_game_launch(game, data, observer);
        return;
    }
    if (input->selects_system)
        (void)bw_elite_game_choose(game, input->system);
    bw_elite_game_tick_timed(game, data, input->keys, &input->timing, observer);
}

elite_journey_generator bwi_elite_plan_journey(bw_elite_game *game, uint64_t seed, uint64_t index) {
    elite_journey_generator journey = {bwi_rng_seed_case(seed ^ JOURNEY_SEED, index)};
    game->sound = !bwi_rng_next_one_in(&journey.rng, 4);
    game->escape_pod = !bwi_rng_next_one_in(&journey.rng, 3);
    game->galactic_drive = bwi_rng_next_one_in(&journey.rng, 2);
    if (bwi_rng_next_one_in(&journey.rng, 2))
        game->fuel = ELITE_MAX_FUEL;
    journey.has_timing = !bwi_rng_next_one_in(&journey.rng, 4);
    journey.ticks_to_departure = bwi_rng_next_below(&journey.rng, MAX_TICKS_IN_SYSTEM);
    return journey;
}

/* Usually a few interrupts among the first synchronisation points, and occasionally up to 60. */
static bw_timing generate_timing(elite_journey_generator *journey) {
    rng_state *rng = &journey->rng;
    bw_timing timing = {0};
    if (!journey->has_timing)
        return timing;
    timing.spans =
        (uint8_t)bwi_rng_next_between(rng, 1, bwi_rng_next_one_in(rng, 4) ? BW_TIMING_SPANS : 8);
    for (unsigned remaining = bwi_rng_next_below(rng, bwi_rng_next_one_in(rng, 16) ? 60 : 6);
         remaining; remaining--)
        timing.interrupts[bwi_rng_next_below(rng, timing.spans)]++;
    if (bwi_rng_next_one_in(rng, 8))
        timing.changed_late = bwi_rng_next_u32(rng) & ELITE_FLIGHT_KEYS;
    return timing;
}

/* Returns a system in range of the fuel, if 100 attempts find one. */
static uint8_t pick_system(rng_state *rng, const bw_elite_game *game) {
    uint8_t system = bwi_rng_next_byte(rng);
    for (unsigned attempts_left = bwi_rng_next_one_in(rng, 8) ? 0 : 100; attempts_left;
         attempts_left--) {
        if (bw_elite_game_distance(game, system) <= game->fuel)
            break;
        system = bwi_rng_next_byte(rng);
    }
    return system;
}

static void request_departure(elite_journey_generator *journey, const bw_elite_game *game,
                              elite_flight_input *input) {
    rng_state *rng = &journey->rng;
    journey->ticks_to_departure =
        bwi_rng_next_below(rng, bwi_rng_next_one_in(rng, 3) ? 200 : MAX_TICKS_IN_SYSTEM);
    input->selects_system = !game->countdown && !bwi_rng_next_one_in(rng, 8);
    if (input->selects_system)
        input->system = pick_system(rng, game);
    input->keys =
        bwi_rng_next_one_in(rng, 5) ? BW_ELITE_KEY_GALACTIC_HYPERSPACE : BW_ELITE_KEY_HYPERSPACE;
}

static bool is_about_to_jump(const bw_elite_game *game) {
    return game->countdown == 1 && game->countdown_ticks == 1;
}

elite_flight_input bwi_elite_generate_journey_input(elite_journey_generator *journey,
                                                    elite_input_generator *generator,
                                                    const bw_elite_game *game) {
    rng_state *rng = &journey->rng;
    if (game->docked)
        return (elite_flight_input){.launches = true};
    elite_flight_input input = {.keys = bwi_elite_generate_keys(generator, game),
                                .timing = generate_timing(journey)};
    bool is_low_on_energy = game->bubble.player.energy < 128;
    if (is_about_to_jump(game) && bwi_rng_next_one_in(rng, 6))
        input.keys |= BW_ELITE_KEY_MIS_JUMP;
    else if (bwi_rng_next_one_in(rng, is_low_on_energy ? 40 : 8000))
        input.keys = BW_ELITE_KEY_ESCAPE_POD;
    else if (journey->ticks_to_departure == 0 || (game->mis_jumped && bwi_rng_next_one_in(rng, 40)))
        request_departure(journey, game, &input);
    else
        journey->ticks_to_departure--;
    return input;
}

static void fuzz_sounds(rng_state *rng, bw_elite_game *game) {
    unsigned system = elite_get_rules(game)->sound_system;
    unsigned channels = system == ELITE_QUEUE_BY_PASS ? 2 : BW_ELITE_CHANNELS;
    for (unsigned n = 0; system != ELITE_SYSTEM_SOUND && n < channels; n++) {
        if (bwi_rng_next_one_in(rng, 3))
            continue;
        game->sound_priority[n] = (uint8_t)bwi_rng_next_between(rng, 1, UINT8_MAX);
        game->sound_left[n] = (uint8_t)bwi_rng_next_between(rng, 1, 12);
    }
}

static void start_countdown(rng_state *rng, bw_elite_game *game, unsigned max_count) {
    bwi_elite_set_destination(game, pick_system(rng, game));
    unsigned system = bwi_elite_confirm_destination(game);
    if (bw_elite_game_distance(game, system) > game->fuel)
        return;
    game->countdown = (uint8_t)bwi_rng_next_between(rng, 1, (int)max_count);
    game->countdown_ticks = (uint8_t)bwi_rng_next_between(rng, 1, (int)max_count);
}

void bwi_elite_fuzz_journey(elite_journey_generator *journey, bw_elite_game *game,
                            const bw_elite_data *data) {
    rng_state *rng = &journey->rng;
    if (bwi_rng_next_one_in(rng, 6)) {
        start_countdown(rng, game, 1);
        bw_elite_game previous_state = *game;
        if (!bw_elite_game_tick(game, data, BW_ELITE_KEY_MIS_JUMP, nullptr))
            *game = previous_state;
    }
    if (!game->countdown && bwi_rng_next_one_in(rng, 2))
        start_countdown(rng, game, 2);
    fuzz_sounds(rng, game);
}

elite_flight_input bwi_elite_fuzz_input(elite_journey_generator *journey, uint32_t keys,
                                        const bw_elite_game *game) {
    rng_state *rng = &journey->rng;
    if (game->docked)
        return (elite_flight_input){.launches = true};
    elite_flight_input input = {.timing = generate_timing(journey)};
    if (bwi_rng_next_one_in(rng, 6) && !game->bubble.player.dead)
        request_departure(journey, game, &input);
    if (bwi_rng_next_one_in(rng, 4))
        input.keys |= BW_ELITE_KEY_MIS_JUMP;
    if (bwi_rng_next_one_in(rng, 12))
        input.keys |= BW_ELITE_KEY_ESCAPE_POD;
    input.keys |= bwi_rng_next_one_in(rng, 2) ? keys : keys & BW_ELITE_KEY_FIRE;
    return input;
}
