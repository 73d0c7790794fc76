/* Writing a state to a game's memory and reading it into a new struct preserves every field. */
#include "compare/lockstep/elite/bubble/cases.h"
#include "compare/lockstep/elite/flight/cases.h"
#include "compare/lockstep/exile/game/cases.h"
#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/slots.h"
#include "core/elite/flight/fields.h"
#include "core/exile/game/fields.h"
#include "core/exile/game/game.h"
#include "original/memory_map/elite/blueprint_format.h"
#include "original/memory_map/elite/state.h"
#include "original/memory_map/exile/state.h"
#include "testing.h"

#include <string.h>

enum { CASE_COUNT = 100 };

static uint8_t memory[GAME_MEMORY_SIZE];

static void assert_states_equal(const layout *state_layout, const void *expected,
                                const void *actual) {
    text_buffer report = {0};
    if (bwi_describe_first_difference(state_layout, expected, actual, &report))
        fail_msg("%s", bwi_text_get_string(&report));
}

TEST(exile_state_round_trips_in_both_editions) {
    static exile_game_case generated;
    static bw_exile_game actual;
    for (unsigned index = 0; index < CASE_COUNT; index++) {
        rng_state generator = bwi_rng_seed_case(1, index);
        game_id edition = index % 2 ? GAME_EXILE_STANDARD : GAME_EXILE_ENHANCED;
        bwi_exile_make_game_case(&generated, bwi_exile_resolve_data(nullptr), &generator,
                                 (uint8_t)index, (int)edition);
        memset(memory, 0x55, sizeof memory);
        bwi_exile_write_game_memory(&generated.game, edition, memory);
        bwi_exile_read_game_memory(&actual, edition, memory);

        assert_states_equal(&bwi_exile_game_layout, &generated.game, &actual);
    }
}

/* Clears memory, except for the size of the station's heap. */
static void init_elite_memory(const elite_symbol_table *symbols, const bw_elite_bubble *bubble) {
    memset(memory, 0, sizeof memory);
    memory[bwi_elite_get_blueprint_entry(symbols, BW_ELITE_STATION) + 1] =
        symbols->spare_memory >> 8;
    memory[symbols->spare_memory + BLUEPRINT_HEAP_SIZE] =
        elite_get_blueprint(bubble, nullptr, BW_ELITE_STATION).heap_size;
}

TEST(elite_bubble_round_trips_in_every_version) {
    for (unsigned index = 0; index < BW_ELITE_VERSIONS * CASE_COUNT; index++) {
        const elite_symbol_table symbols =
            bwi_elite_get_reference_symbols(index % BW_ELITE_VERSIONS);
        elite_case generated;
        bwi_elite_make_case(&(elite_case_options){symbols.version, true}, index, &generated);
        init_elite_memory(&symbols, &generated.bubble);
        bwi_elite_write_bubble_memory(&generated.bubble, &symbols, memory);

        bw_elite_bubble actual;
        bw_elite_init(&actual, symbols.version);
        actual.behaviour = true;
        actual.ship_set = generated.bubble.ship_set;
        if (!symbols.docking_computer)
            actual.player.docking_computer = generated.bubble.player.docking_computer;
        assert_true(bwi_elite_read_bubble_memory(&actual, &symbols, memory));
        assert_states_equal(&bwi_elite_bubble_layout, &generated.bubble, &actual);
        memory[symbols.counts + 1]++;
        assert_false(bwi_elite_read_bubble_memory(&actual, &symbols, memory));
    }
}

TEST(elite_flight_round_trips_with_system) {
    for (unsigned index = 0; index < CASE_COUNT; index++) {
        const elite_symbol_table symbols =
            bwi_elite_get_reference_symbols((bw_elite_version)(index % BW_ELITE_NES));
        elite_flight_case generated;
        bwi_elite_fuzz_flight(&generated, symbols.version, nullptr, 1, index);
        init_elite_memory(&symbols, &generated.game.bubble);
        bwi_elite_write_game_memory(&generated.game, &symbols, memory);

        bw_elite_game actual;
        bw_elite_game_init(&actual, symbols.version);
        actual.frames_per_tick = generated.game.frames_per_tick;
        assert_true(bwi_elite_read_game_memory(&actual, &symbols, memory));
        assert_states_equal(&bwi_elite_game_layout, &generated.game, &actual);
    }
}
