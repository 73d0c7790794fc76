/* Flight against what was recorded from the originals, and against states that no game reaches. */
#include "compare/lockstep/elite/flight/cases.h"
#include "core/elite/flight/display.h"
#include "core/elite/flight/fields.h"
#include "core/elite/flight/flight.h"
#include "testing.h"

TEST(flights_match_recorded_digests) {
    assert_recorded(&bwi_elite_play_comparison);
}

TEST(fuzzed_states_match_recorded_digests) {
    assert_recorded(&bwi_elite_flight_comparison);
}

TEST(departures_match_recorded_digests) {
    assert_recorded(&bwi_elite_departures_comparison);
}

static void ignore_particle(void *, uint8_t, uint8_t, uint8_t) {
}

static void ignore_event(void *, const bw_event *) {
}

static void render_flight(const bw_elite_game *game) {
    char message[ELITE_MESSAGE_SIZE];
    bwi_elite_format_message(game, message);
    assert_in_range(bwi_elite_read_dials(game).roll, 0, 15);
    bwi_elite_plot_dust(game, ignore_particle, nullptr);
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(&game->bubble); slot++)
        bwi_elite_plot_debris(&game->bubble, slot, ignore_particle, nullptr);
}

/* Sets a random field to a random value, unless that makes `game` invalid. */
static void set_random_field(bw_elite_game *game, rng_state *rng) {
    const field_group *group = nullptr;
    while (!group)
        group = bwi_layout_get_group(&bwi_elite_game_layout, bwi_rng_next_below(rng, 8));
    const field *descriptor = &group->fields[bwi_rng_next_below(rng, group->field_count)];
    bw_elite_game changed = *game;
    void *base = (uint8_t *)&changed +
                 group_get_offset(group, bwi_rng_next_below(rng, group_count_elements(group)));
    unsigned element = bwi_rng_next_below(rng, field_count_elements(descriptor));
    int64_t min_value = bwi_field_get_min(descriptor),
            span = bwi_field_get_max(descriptor) - min_value + 1;
    bwi_field_set_value(descriptor, base, element, min_value + bwi_rng_next_u32(rng) % span);
    if (bw_elite_game_check(&changed, nullptr) == BW_OK)
        *game = changed;
}

TEST(valid_state_stays_valid_with_and_without_observer) {
    const bw_observer observer = {ignore_event, nullptr};
    for (uint64_t index = 0; index < 300; index++) {
        rng_state rng = bwi_rng_seed_case(2, index);
        elite_flight_case test_case;
        bwi_elite_fuzz_flight(&test_case, (bw_elite_version)(index % BW_ELITE_NES), nullptr, 3,
                              index);
        for (int i = 0; i < 40; i++)
            set_random_field(&test_case.game, &rng);
        bw_elite_game observed = test_case.game;
        for (int tick = 0; tick < 40; tick++) {
            uint32_t keys = bwi_rng_next_u32(&rng);
            keys &= bwi_rng_next_u32(&rng);
            bw_elite_game_tick(&test_case.game, nullptr, keys, nullptr);
            bw_elite_game_tick(&observed, nullptr, keys, &observer);
            render_flight(&observed);
        }
        assert_int_equal(bw_elite_game_check(&test_case.game, nullptr), BW_OK);
        assert_false(bwi_layout_find_difference(&bwi_elite_game_layout, &test_case.game, &observed,
                                                &(field_location){0}));
    }
}
