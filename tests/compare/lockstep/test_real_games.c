/* Runs every comparison on the games in BEEBWORLD_GAME, unmodified and with a constant changed. */
#include "compare/lockstep/adapter.h"
#include "testing.h"
#include "world/world.h"

#include <stdlib.h>

static const game_set *game_files;

static uint64_t count_failures_for_type(const lockstep_adapter *adapter, const game_image *image,
                                        uint64_t cases, const char *type_filter) {
    verify_job job = {{.cases = cases, .seed = 2, .type = type_filter}};
    bw_error error;
    located_game game;
    if (!bwi_locate_game(image, &game, &error) ||
        !bwi_compare_with_original(&job, adapter, &game, &error))
        fail_msg("%s", error.message);
    bwi_text_free(&job.report);
    return job.failed_count;
}

static uint64_t count_failures(const lockstep_adapter *adapter, const game_image *image) {
    return count_failures_for_type(adapter, image, adapter->mode == BW_VERIFY_PLAY ? 2000 : 150,
                                   nullptr);
}

static const game_image *find_supported_game(const lockstep_adapter *adapter, game_id game) {
    const game_image *image = bwi_game_set_get_image(game_files, game);
    bool is_supported = image && adapter->game_mask & GAME_BIT(game);
    return is_supported && bwi_locate_game(image, &(located_game){0}, &(bw_error){{0}}) ? image
                                                                                        : nullptr;
}

static void skip_without_games(int game_count) {
    if (!game_count) {
        print_message("Skipped: BEEBWORLD_GAME names no game that this test can use\n");
        skip();
    }
}

TEST(passes_every_comparison) {
    int game_count = 0;
    for (const lockstep_adapter *const *adapter = bwi_lockstep_adapters; *adapter; adapter++) {
        for (game_id game = 0; game < GAME_COUNT; game++) {
            if (!find_supported_game(*adapter, game))
                continue;
            const game_image *image;
            for (size_t copy = 0; (image = bwi_game_set_get_copy(game_files, game, copy));
                 copy++, game_count++)
                assert_int_equal(count_failures(*adapter, image), 0);
        }
    }
    skip_without_games(game_count);
}

TEST(draws_disc_splinter_from_every_ship_file) {
    const game_image *image = find_supported_game(&bwi_elite_drawing_comparison, GAME_ELITE_DISC);
    skip_without_games(image != nullptr);
    assert_int_equal(
        count_failures_for_type(&bwi_elite_drawing_comparison, image, 3000, "splinter"), 0);
}

/* Changes the operand of the first `opcode` `constant` instruction in `routine`, and asserts
 * that the comparison fails. */
static void assert_change_detected(const lockstep_adapter *adapter, const game_image *image,
                                   uint16_t routine, uint8_t opcode, uint8_t constant) {
    enum { SEARCH_LIMIT = 0x300 };
    game_image *changed = bwi_calloc_or_exit(sizeof *changed);
    *changed = *image;
    uint8_t *code = changed->memory + routine;
    if (image->id == GAME_ELITE_NES && adapter != &bwi_elite_drawing_comparison)
        code = changed->banks[NES_FLIGHT_BANK] + routine - GAME_NES_BANK_ADDRESS;
    int offset = 0;
    while (code[offset] != opcode || code[offset + 1] != constant)
        assert_true(++offset < SEARCH_LIMIT);
    code[offset + 1] ^= 0x40;
    if (image->id == GAME_ELITE_NES && adapter == &bwi_elite_drawing_comparison)
        changed->banks[NES_DRAWING_BANK][routine + offset + 1 - GAME_NES_BANK_ADDRESS] ^= 0x40;
    assert_int_not_equal(count_failures(adapter, changed), 0);
    free(changed);
}

TEST(detects_changed_elite_constant) {
    enum { COMPARE = 0xc9, LOAD = 0xa9, ENDLESS_TURN = 127, ROLL_ODDS = 250, AXIS_SCALE = 197 };
    int game_count = 0;
    for (game_id game = 0; game < GAME_COUNT; game++) {
        const game_image *image = find_supported_game(&bwi_elite_bubble_comparison, game);
        if (!image)
            continue;
        located_game located;
        assert_true(bwi_locate_game(image, &located, &(bw_error){{0}}));
        const elite_symbol_table *position = &located.symbols;
        assert_change_detected(&bwi_elite_bubble_comparison, image, position->move, COMPARE,
                               ENDLESS_TURN);
        assert_change_detected(&bwi_elite_tactics_comparison, image, position->tactics, COMPARE,
                               ROLL_ODDS);
        assert_change_detected(&bwi_elite_drawing_comparison, image, position->draw, LOAD,
                               AXIS_SCALE);
        game_count++;
    }
    skip_without_games(game_count);
}

int main(void) {
    bw_error error;
    int status = 1;
    bw_games *games = bw_games_open(nullptr, &error);
    game_files = bwi_get_game_set(games);
    if (games)
        status = run_registered_tests(nullptr, nullptr);
    else
        print_error("%s\n", error.message);
    bw_games_free(games);
    return status;
}
