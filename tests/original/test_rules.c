/* Identifying Elite's rules by its code. These tests need the games in BEEBWORLD_GAME. */
#include "testing.h"

#include "original/loader/elite/rules.h"
#include "original/memory_map/elite/state.h"
#include "world/world.h"

#include <string.h>

static bw_games *games;
static bw_error error;

static const game_image *require_release(game_id id) {
    const game_image *image = bwi_game_set_get_image(bwi_get_game_set(games), id);
    if (!image || !image->is_known_release) {
        print_message("Skipped: BEEBWORLD_GAME has no release of %s\n", bwi_get_game_title(id));
        skip();
    }
    return image;
}

/* Opens a memory dump of `image` in flight, with the first opcode of TACTICS changed if
 * `is_patched`. */
static bw_world *open_flight_dump(const game_image *image, bool is_patched) {
    static uint8_t memory[GAME_MEMORY_SIZE];
    elite_relocations relocations;
    elite_symbol_table addresses;
    bw_elite_game game;
    bwi_elite_find_relocations(image, &relocations);
    assert_true(bwi_elite_resolve_symbols(&relocations, &addresses, &error));
    bw_elite_game_init(&game, addresses.version);
    assert_int_equal(bw_elite_game_start(&game, nullptr, 0, ELITE_LAVE, BW_ELITE_LAUNCHED), BW_OK);
    memcpy(memory, image->memory, sizeof memory);
    if (addresses.station_blueprint)
        memcpy(memory + addresses.station_blueprint,
               memory + bwi_elite_get_blueprint_entry(&addresses, BW_ELITE_STATION), 2);
    bwi_elite_write_game_memory(&game, &addresses, memory);
    if (is_patched)
        memory[addresses.tactics] ^= 0xff;
    return bw_world_read("dump", memory, sizeof memory, games, &error);
}

TEST(state_of_each_supplied_variant_opens_with_its_rules) {
    for (game_id id = GAME_ELITE_CASSETTE; id < GAME_ELITE_NES; id++) {
        require_release(id);
        const game_image *image;
        for (size_t i = 0; (image = bwi_game_set_get_copy(bwi_get_game_set(games), id, i)); i++) {
            if (!image->has_code || image->has_unknown_rules)
                continue;
            bw_world *world = open_flight_dump(image, false);
            if (!world)
                fail_msg("%s: %s", image->path, error.message);
            assert_int_equal(bw_world_form(world), BW_FORM_ELITE_GAME);
            const bw_elite_bubble *bubble = bw_world_state(world, nullptr);
            assert_int_equal(bubble->variant_rules, image->variant_rules);
            bw_world_free(world);
        }
    }
}

TEST(rejects_state_with_modified_rules) {
    for (game_id id = GAME_ELITE_CASSETTE; id < GAME_ELITE_NES; id++) {
        assert_null(open_flight_dump(require_release(id), true));
        assert_int_equal(error.code, BW_ERROR_UNSUPPORTED);
        assert_contains(error.message, "rules are not implemented");
    }
}

int main(void) {
    games = bw_games_open(nullptr, &error);
    if (!games) {
        print_error("%s\n", error.message);
        return 1;
    }
    int status = run_registered_tests(nullptr, nullptr);
    bw_games_free(games);
    return status;
}
