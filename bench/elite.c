#include "beebworld/elite_draw.h"
#include "benchmark.h"
#include "compare/lockstep/elite/original.h"
#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/loop.h"
#include "core/elite/models/models.h"

#include <stdlib.h>

enum { TICKS = 256, FRAMES = 64 };

typedef struct elite_benchmark {
    bw_elite_bubble start, bubble, expected;
    bw_elite_data data;
    game_host *game;
} elite_benchmark;

/* Ships that roll and pitch in tight circles, as the player turns, so that none leaves. */
static unsigned add_moving_ships(bw_elite_bubble *bubble, bw_elite_version version) {
    bw_elite_init(bubble, version);
    bubble->behaviour = false;
    bubble->player.speed = 12;
    bubble->player.roll = 5;
    bubble->player.pitch = -2;
    bw_elite_ship ship = bw_elite_new_ship();
    ship.speed = 20;
    int count = 0;
    do {
        ship.position[AXIS_X] = bw_elite_coordinate(900 * count - 4000);
        ship.position[AXIS_Y] = bw_elite_coordinate(count % 2 ? 700 : -1100);
        ship.position[AXIS_Z] = bw_elite_coordinate(3000 + 500 * count);
        ship.roll = count % 2 ? ELITE_UNLIMITED_TURN : SIGN8 | ELITE_UNLIMITED_TURN;
        ship.pitch = count % 3 ? ELITE_UNLIMITED_TURN : 0;
        count++;
    } while (bw_elite_add(bubble, nullptr, BW_ELITE_SIDEWINDER, &ship) >= 0);
    return bwi_elite_count_occupied_slots(bubble);
}

/* Ships of several types, in view at a range of distances, with the built-in wireframes. */
static unsigned add_visible_ships(bw_elite_bubble *bubble, bw_elite_data *data) {
    static const uint8_t types[] = {
        BW_ELITE_COBRA_MK3_TRADER, BW_ELITE_VIPER,  BW_ELITE_MAMBA,
        BW_ELITE_THARGOID,         BW_ELITE_PYTHON, BW_ELITE_SIDEWINDER};
    bw_elite_init(bubble, BW_ELITE_CASSETTE);
    *data = (bw_elite_data){0};
    for (int index = 0; index < (int)COUNT_OF(types); index++) {
        bw_elite_ship ship = bw_elite_new_ship();
        int32_t z = 600 + 250 * index;
        ship.position[AXIS_X] = bw_elite_coordinate(z * (index % 3 - 1) / 4);
        ship.position[AXIS_Y] = bw_elite_coordinate(z * (index % 2 * 2 - 1) / 6);
        ship.position[AXIS_Z] = bw_elite_coordinate(z);
        for (int turn = 0; turn < 6 + 5 * index; turn++) {
            bwi_elite_rotate_pair(ship.roof, ship.nose, false);
            bwi_elite_rotate_pair(ship.roof, ship.side, index & 1);
        }
        bwi_elite_tidy_ship(&ship);
        data->models[types[index]] = elite_get_built_in_model(types[index]);
        bw_elite_add(bubble, data, types[index], &ship);
    }
    return bwi_elite_count_occupied_slots(bubble);
}

static void reset_state(void *context) {
    elite_benchmark *state = context;
    state->bubble = state->start;
}

static void reset_original(void *context) {
    elite_benchmark *state = context;
    state->expected = state->start;
    state->game->cpu.cycles = 0;
    bwi_elite_host_load_bubble(state->game, &state->data);
}

static uint64_t move_on_engine(void *context) {
    for (int tick = 0; tick < TICKS; tick++)
        bw_elite_tick(&((elite_benchmark *)context)->bubble, nullptr, nullptr);
    return 0;
}

static uint64_t move_on_original(void *context) {
    game_host *game = ((elite_benchmark *)context)->game;
    for (int tick = 0; tick < TICKS; tick++)
        bwi_elite_host_tick_bubble(game);
    return game->cpu.cycles;
}

static uint64_t draw_on_engine(void *context) {
    static bw_elite_screen screen;
    elite_benchmark *state = context;
    const bw_elite_pen line_callback = bw_elite_screen_pen(&screen);
    for (int frame = 0; frame < FRAMES; frame++)
        bw_elite_draw_ships(&state->bubble, &state->data, &line_callback, nullptr);
    return 0;
}

static uint64_t draw_on_original(void *context) {
    elite_benchmark *state = context;
    unsigned ships = bwi_elite_count_occupied_slots(&state->start);
    for (int frame = 0; frame < FRAMES; frame++)
        for (unsigned slot = 0; slot < ships; slot++)
            bwi_elite_host_draw_slot(state->game, slot);
    return state->game->cpu.cycles;
}

static void open_original(elite_benchmark *state, const game_set *games, unsigned version) {
    state->game =
        open_original_game(games, (game_id)(GAME_ELITE_CASSETTE + version), &state->expected);
    if (state->game)
        bwi_elite_host_set_traps(state->game);
}

static void check_results(elite_benchmark *state, bool is_drawing) {
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(&state->start); slot++)
        require(is_drawing ? state->bubble.ships[slot].flags & BW_ELITE_DRAWN
                           : state->bubble.slots[slot],
                "every ship remains until the end");
    if (!state->game)
        return;
    bwi_elite_host_read_bubble(state->game);
    require(!state->game->fault, "the original has no fault");
    /* The original's drawing changes these scratch bytes, and bw_elite_draw_ships does not. */
    if (is_drawing) {
        state->expected.face_residue = state->bubble.face_residue;
        state->expected.facing_residue = state->bubble.facing_residue;
    }
    require_same_state(&bwi_elite_bubble_layout, &state->bubble, &state->expected);
    free(state->game);
}

void benchmark_elite_movement(unsigned version, const game_set *games) {
    elite_benchmark state = {0};
    open_original(&state, games, version);
    unsigned ships = add_moving_ships(&state.start, version);
    if (state.game)
        bwi_elite_host_isolate_bubble(state.game);
    run_benchmark(bwi_get_game_title(GAME_ELITE_CASSETTE + version), "ship moved", ships * TICKS,
                  (implementation[MAX_IMPLEMENTATIONS]){
                      {"beebworld", reset_state, move_on_engine, &state},
                      {"the original on our 6502", reset_original, move_on_original, &state, 100,
                       state.game ? nullptr : "that version in BEEBWORLD_GAME"}});
    check_results(&state, false);
}

void benchmark_elite_drawing(const game_set *games) {
    elite_benchmark state = {0};
    open_original(&state, games, BW_ELITE_CASSETTE);
    unsigned ships = add_visible_ships(&state.start, &state.data);
    run_benchmark(bwi_get_game_title(GAME_ELITE_CASSETTE), "ship erased and drawn", ships * FRAMES,
                  (implementation[MAX_IMPLEMENTATIONS]){
                      {"beebworld", reset_state, draw_on_engine, &state},
                      {"the original on our 6502", reset_original, draw_on_original, &state, 50,
                       state.game ? nullptr : "that version in BEEBWORLD_GAME"}});
    check_results(&state, true);
}
