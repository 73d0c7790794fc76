/* Test vectors for whole ticks of Elite's flight. */
#include "compare/vectors/vectors.h"

#include "compare/lockstep/elite/flight/cases.h"
#include "compare/trace/replay.h"
#include "core/elite/flight/flight.h"
#include "world/elite/game.h"

/* Sets `test_case` to the state after a random number of ticks of generated input. */
static void simulate_flight(elite_flight_case *test_case, bw_elite_version version,
                            const bw_elite_data *data, rng_state *rng) {
    enum { MAX_FLIGHT_TICKS = 1500 };
    elite_flight_plan plan;
    bwi_elite_plan_flight(&plan, version, bwi_rng_next_u32(rng), 0);
    bw_elite_game_start(&plan.game, data, plan.galaxy, plan.system, plan.entry);
    for (uint32_t ticks_left = bwi_rng_next_below(rng, MAX_FLIGHT_TICKS);
         ticks_left && !elite_is_flight_over(&plan.game); ticks_left--)
        bw_elite_game_tick(&plan.game, data, bwi_elite_generate_keys(&plan.generator, &plan.game),
                           nullptr);
    test_case->game = plan.game;
    for (int tick = 0; tick < ELITE_FUZZED_TICKS; tick++) {
        test_case->keys[tick] = bwi_elite_generate_keys(&plan.generator, &plan.game);
        bw_elite_game_tick(&plan.game, data, test_case->keys[tick], nullptr);
    }
}

static bool make_flight_scene(const vector_request *request, rng_state *rng, text_buffer *line,
                              bw_error *error) {
    enum { TICKS_PER_CASE = 2 };
    replay base_scene;
    if (!bwi_open_template_scene(&base_scene,
                                 bwi_rng_next_one_in(rng, 2)
                                     ? "{\"format\":1,\"world\":\"elite\",\"version\":\"cassette\"}"
                                     : "{\"format\":1,\"world\":\"elite\",\"version\":\"master\"}",
                                 request->games, error))
        return false;
    bw_elite_game *game = base_scene.world.state;
    const bw_elite_data *data = elite_get_world_data(&base_scene.world);
    elite_flight_case test_case;
    do {
        if (request->typical)
            simulate_flight(&test_case, game->bubble.version, data, rng);
        else
            bwi_elite_fuzz_flight(&test_case, game->bubble.version, data, bwi_rng_next_u32(rng), 0);
    } while (elite_is_flight_over(&test_case.game));
    *game = test_case.game;
    bwi_write_scene_with_keys(line, &base_scene.world, test_case.keys, TICKS_PER_CASE);
    bwi_replay_close(&base_scene);
    return true;
}

static const char *const flight_versions[] = {"cassette", "master", nullptr};

const vector_source bwi_elite_flight_vectors[] = {
    {"elite-flight", "ticks of the whole of flight, in the cassette and master versions",
     "the main flight loop, M%, and the main game loop, TT100", "src/core/elite/flight/",
     "A case is two ticks with keys held, from a crowded, fuzzed state. In ordinary cases the\n"
     "state is one that a seeded pilot flew to.\n",
     .make_scene = make_flight_scene, .takes_game = true, .versions = flight_versions},
    {0},
};
