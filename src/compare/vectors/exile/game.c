/* Test vectors for whole ticks of Exile's game. */
#include "compare/vectors/vectors.h"

#include "compare/lockstep/exile/game/cases.h"
#include "compare/trace/replay.h"
#include "util/parse.h"
#include "world/exile/ops.h"

enum { TICKS_PER_CASE = 2, MAX_PLAY_TICKS = 40 };

static void run_ticks(exile_game_case *test_case, const bw_exile_data *data,
                      exile_input_generator *generator, uint32_t ticks) {
    while (ticks--) {
        exile_input input = bwi_exile_generate_input(generator, data);
        exile_apply_input(&test_case->game, input);
        bw_exile_game_tick(&test_case->game, data, input.keys, nullptr);
    }
}

/* Runs a few ticks of generated input from a random position, near a new object of `type`. */
static void make_typical_case(exile_game_case *test_case, const bw_exile_data *data, rng_state *rng,
                              uint8_t type, int edition) {
    enum { MAX_OFFSET = 0x180 };
    exile_input_generator generator = {bwi_rng_seed_case(bwi_rng_next_u32(rng), 0)};
    bw_exile_world *world = &test_case->game.world;
    bw_exile_game_start(&test_case->game, data);
    bw_exile_game_set_edition(&test_case->game, edition);
    for (size_t i = 0; i < sizeof world->random; i++)
        world->random[i] = bwi_rng_next_byte(rng);
    world->frame = bwi_rng_next_byte(rng);
    run_ticks(test_case, data, &generator, 1);
    if (type != BW_EXILE_PLAYER)
        bwi_exile_add_object_near_player(&test_case->game, data, rng, type, MAX_OFFSET);
    run_ticks(test_case, data, &generator,
              bwi_rng_next_below(rng, type == BW_EXILE_PLAYER ? MAX_PLAY_TICKS : 12));
    for (int tick = 0; tick < TICKS_PER_CASE; tick++)
        test_case->keys[tick] = bwi_exile_generate_input(&generator, data).keys;
}

static bool is_usable_case(const bw_exile_game *game, uint8_t type) {
    bool has_type = false;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        has_type |=
            exile_is_active(&game->world.objects[slot]) && game->world.objects[slot].type == type;
    return has_type && bwi_exile_check_tick(game, &(bw_error){});
}

static bool make_scene(const vector_request *request, rng_state *rng, uint8_t type,
                       text_buffer *line, bw_error *error) {
    replay base_scene;
    int edition = (int)bwi_game_set_get_exile_edition(request->games);
    const char *source = edition == BW_EXILE_STANDARD
                             ? "{\"format\":1,\"world\":\"exile\",\"edition\":\"standard\"}"
                             : "{\"format\":1,\"world\":\"exile\"}";
    if (!bwi_open_template_scene(&base_scene, source, request->games, error))
        return false;
    const bw_exile_data *data = exile_get_world_data(&base_scene.world);
    exile_game_case test_case;
    do
        (request->typical ? make_typical_case : bwi_exile_make_game_case)(&test_case, data, rng,
                                                                          type, edition);
    while (!is_usable_case(&test_case.game, type));
    *exile_get_game_state(&base_scene.world) = test_case.game;
    bwi_write_scene_with_keys(line, &base_scene.world, test_case.keys, TICKS_PER_CASE);
    bwi_replay_close(&base_scene);
    return true;
}

static bool make_player_scene(const vector_request *request, rng_state *rng, text_buffer *line,
                              bw_error *error) {
    return make_scene(request, rng, BW_EXILE_PLAYER, line, error);
}

static bool make_creature_scene(const vector_request *request, rng_state *rng, text_buffer *line,
                                bw_error *error) {
    int type = bwi_rng_next_between(rng, BW_EXILE_PLAYER + 1, BW_EXILE_TYPES - 1);
    if (request->type)
        type = bwi_find_name(bwi_exile_type_names, request->type);
    return make_scene(request, rng, (uint8_t)type, line, error);
}

const vector_source bwi_exile_game_vectors[] = {
    {"exile-player", "ticks of the whole game: keys, jetpack, hands and weapons",
     "the main loop, &19DA", "src/core/exile/game/player/",
     "A case is two ticks with keys held, from a fuzzed state of the player and the kit. In\n"
     "ordinary cases the state is one that seeded keys led to.\n",
     .make_scene = make_player_scene, .takes_game = true},
    {"exile-creatures", "ticks of the whole game round a creature, missile, door or item",
     "the main loop, &19DA", "src/core/exile/game/creatures/",
     "A case is two ticks, with an object in a fuzzed state near the player; its type may be\n"
     "chosen. In ordinary cases it was made a few ticks earlier and has behaved as it would.\n",
     .make_scene = make_creature_scene, .takes_game = true, .takes_type = true},
    {0},
};
