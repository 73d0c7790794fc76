/* Compares flight with the original's: fuzzed states, complete flights from seeded keys, and
 * each system's launch and arrival. */
#include "compare/lockstep/elite/flight/cases.h"
#include "compare/lockstep/elite/flight/host_stub.h"
#include "core/elite/flight/display.h"
#include "core/elite/flight/fields.h"
#include "core/elite/flight/flight.h"
#include "core/elite/models/models.h"
#include "original/memory_map/elite/blueprints.h"
#include "original/memory_map/elite/state.h"
#include "world/elite/game.h"

#include <string.h>

#define FLIGHT_VERSIONS (ALL_ELITE_VERSIONS - ELITE_BIT(BW_ELITE_NES))

enum { DRAWN_FLIGHT_PERIOD = 16, RECORDED_SEED = 1984 };
enum { ALL_SYSTEMS = BW_ELITE_GALAXIES * BW_ELITE_SYSTEMS, ENTRIES = 2 };

typedef struct flight_context {
    elite_host_stub host_stub;
    elite_model_storage model_storage; /* for the game's own wireframes */
    bw_elite_data data;
    elite_flight_plan plan;
    elite_flight_case fuzzed;
    bool is_starting; /* this step begins the plan's flight, and is not a tick */
    elite_journey_generator journey;
    elite_flight_input input;
    uint8_t catalogue[MEDIA_CATALOGUE_SIZE]; /* blank, for the recorded cases */
} flight_context;

static const char *const counter_names[] = {"kills",
                                            "missiles fired by the player",
                                            "missiles fired at the player",
                                            "bombs",
                                            "station visits",
                                            "dockings",
                                            "deaths",
                                            "in-system jumps",
                                            "arrivals",
                                            "ships refused",
                                            "scoops of cargo",
                                            "scoops of fuel",
                                            "hyperspace jumps",
                                            "mis-jumps",
                                            "galactic jumps",
                                            "escape pods",
                                            "launches after docking",
                                            "sounds",
                                            nullptr};

static void count_event(void *context, const bw_event *event) {
    const int32_t *values = event->values;
    const bool happened[COUNT_OF(counter_names) - 1] = {
        event->stage == BW_ELITE_STAGE_KILL,
        event->stage == BW_ELITE_STAGE_MISSILE_FIRED && !values[2],
        event->stage == BW_ELITE_STAGE_TACTICS && values[0] == BW_ELITE_FIRES_MISSILE,
        event->stage == BW_ELITE_STAGE_BOMB,
        event->stage == BW_ELITE_STAGE_ADDED && values[0] == BW_ELITE_STATION,
        event->stage == BW_ELITE_STAGE_DOCKED,
        event->stage == BW_ELITE_STAGE_PLAYER_DIED,
        event->stage == BW_ELITE_STAGE_JUMP && values[0],
        event->stage == BW_ELITE_STAGE_ARRIVAL && values[0] != BW_ELITE_NOBODY_ARRIVES,
        event->stage == BW_ELITE_STAGE_REFUSED,
        event->stage == BW_ELITE_STAGE_SCOOP,
        event->stage == BW_ELITE_STAGE_HEAT && values[1] > 0,
        event->stage == BW_ELITE_STAGE_HYPERSPACE && !values[2],
        event->stage == BW_ELITE_STAGE_HYPERSPACE && values[2],
        event->stage == BW_ELITE_STAGE_DRIVE && values[0] == BW_ELITE_DRIVE_GALACTIC,
        event->stage == BW_ELITE_STAGE_ESCAPE,
        event->stage == BW_ELITE_STAGE_LAUNCH,
        event->stage == BW_ELITE_STAGE_SOUND};
    for (size_t n = 0; n < COUNT_OF(happened); n++)
        ((comparison_run *)context)->counters[n] += happened[n];
}

static bool open_flight(comparison_run *run, bw_error *error) {
    flight_context *context = run->context;
    bwi_elite_open_flight(&context->host_stub, run->original);
    context->host_stub.data = run->is_recording ? &context->data : nullptr;
    context->host_stub.catalogue =
        run->is_recording ? context->catalogue : run->original->image->catalogue;
    if (!run->is_recording)
        return bwi_elite_read_models(run->original->image, 0, &context->model_storage,
                                     &context->data, error);
    for (unsigned type = BW_ELITE_MISSILE; type < BW_ELITE_SHIP_TYPES; type++)
        context->data.models[type] = elite_get_built_in_model(type);
    return true;
}

static void load_original_state(comparison_run *run) {
    bwi_elite_load_flight(&((flight_context *)run->context)->host_stub);
}

static void step_engine(comparison_run *run, void *state) {
    const flight_context *context = run->context;
    const bw_observer counter = {count_event, run};
    if (context->is_starting)
        bw_elite_game_start(state, &context->data, context->plan.galaxy, context->plan.system,
                            context->plan.entry);
    else
        bwi_elite_apply_input(state, &context->data, &context->input,
                              run->original ? &counter : nullptr);
}

static void step_original(comparison_run *run) {
    flight_context *context = run->context;
    if (context->is_starting)
        bwi_elite_start_flight(&context->host_stub, context->plan.galaxy, context->plan.system,
                               context->plan.entry);
    else
        bwi_elite_apply_input_to_original(&context->host_stub, &context->input);
}

static void read_original_state(comparison_run *run) {
    game_host *game = run->original;
    bwi_elite_host_check_counts(
        game, bwi_elite_read_game_memory(game->state, &game->symbols, game->cpu.memory));
}

static bool report_compass_difference(comparison_run *run, text_buffer *report) {
    const bw_elite_game *actual = run->engine_state;
    const flight_context *context = run->context;
    if (context->is_starting || context->input.launches || elite_is_flight_over(actual))
        return false;
    if (run->game != GAME_ELITE_MASTER && actual->bubble.counter % 4)
        return false; /* the others redraw the compass only every fourth tick */
    elite_dials dials = bwi_elite_read_dials(actual);
    const uint8_t *dot = run->original->cpu.memory + run->original->symbols.compass;
    if (run->game == GAME_ELITE_ELECTRON)
        dials.compass_x -= 2; /* its dashboard is laid out a little differently */
    if (dot[0] == dials.compass_x && dot[1] == dials.compass_y)
        return false;
    bwi_text_printf(report, "compass: the engine's %d, %d; the original's %d, %d", dials.compass_x,
                    dials.compass_y, dot[0], dot[1]);
    return true;
}

static void write_reproduction(comparison_run *run, const void *previous_state,
                               text_buffer *report) {
    const flight_context *context = run->context;
    if (context->is_starting) {
        bwi_text_printf(report, ", on %s system %u of galaxy %u",
                        context->plan.entry == BW_ELITE_ARRIVED ? "arriving in" : "launching into",
                        context->plan.system, context->plan.galaxy + 1);
        return;
    }
    if (context->input.launches) {
        bwi_text_append(report, ", on launching again");
        return;
    }
    bw_elite_game game = *(const bw_elite_game *)previous_state;
    if (context->input.selects_system)
        (void)bw_elite_game_choose(&game, context->input.system);
    bwi_text_append_char(report, '\n');
    bwi_elite_write_flight_case(&game, &context->data, context->input.keys, &context->input.timing,
                                report);
}

#define FLIGHT_ADAPTER_MEMBERS                                                                     \
    .world = "elite", .game_mask = FLIGHT_VERSIONS, .context_size = sizeof(flight_context),        \
    .state_size = sizeof(bw_elite_game), .state_layout = &bwi_elite_game_layout,                   \
    .open_original = open_flight, .load_original_state = load_original_state,                      \
    .step_engine = step_engine, .step_original = step_original,                                    \
    .read_original_state = read_original_state, .write_reproduction = write_reproduction

static void generate_state_case(comparison_run *run, void *state) {
    flight_context *context = run->context;
    bwi_elite_fuzz_flight(&context->fuzzed, get_elite_version(run->game), &context->data, run->seed,
                          run->case_index);
    context->fuzzed.game.bubble.variant_rules = get_elite_variant_rules(run);
    *(bw_elite_game *)state = context->fuzzed.game;
}

static bool select_state_step(comparison_run *run, const void *) {
    flight_context *context = run->context;
    if (run->step_index == ELITE_FUZZED_TICKS)
        return false;
    context->input = (elite_flight_input){.keys = context->fuzzed.keys[run->step_index]};
    return true;
}

const lockstep_adapter bwi_elite_flight_comparison = {
    FLIGHT_ADAPTER_MEMBERS,
    .mode = BW_VERIFY_BEHAVIOUR,
    .unit_name = "states of the whole of flight",
    .generate_case = generate_state_case,
    .select_next_step = select_state_step,
    .report_difference = report_compass_difference,
    .counter_names = counter_names,
    .code_ranges = bwi_elite_flight_code,
    .digest_plan = {"elite-flight", RECORDED_SEED, .case_count = 5000, .block_size = 100,
                    .hashes_every_step = true},
};

static void plan_journey(comparison_run *run, bw_elite_game *game) {
    ((flight_context *)run->context)->journey =
        bwi_elite_plan_journey(game, run->seed, run->case_index);
}

static void generate_departure_case(comparison_run *run, void *state) {
    flight_context *context = run->context;
    generate_state_case(run, state);
    plan_journey(run, state);
    bwi_elite_fuzz_journey(&context->journey, state, &context->data);
}

static bool select_departure_step(comparison_run *run, const void *state) {
    flight_context *context = run->context;
    if (!select_state_step(run, state))
        return false;
    context->input = bwi_elite_fuzz_input(&context->journey, context->input.keys, state);
    return true;
}

const lockstep_adapter bwi_elite_departures_comparison = {
    FLIGHT_ADAPTER_MEMBERS,
    .mode = BW_VERIFY_BEHAVIOUR,
    .unit_name = "states of leaving a system, with sound and timing",
    .generate_case = generate_departure_case,
    .select_next_step = select_departure_step,
    .report_difference = report_compass_difference,
    .counter_names = counter_names,
    .digest_plan = {"elite-departures", RECORDED_SEED, .case_count = 2000, .block_size = 100,
                    .hashes_every_step = true},
};

/* The original is given the commander, and after that only keys, timing and selections on the
 * chart. */
static void generate_flight_case(comparison_run *run, void *state) {
    flight_context *context = run->context;
    bwi_elite_plan_flight(&context->plan, get_elite_version(run->game), run->seed, run->case_index);
    context->plan.game.bubble.variant_rules = get_elite_variant_rules(run);
    context->host_stub.always_draws =
        !run->is_recording && run->case_index % DRAWN_FLIGHT_PERIOD == 0;
    plan_journey(run, &context->plan.game);
    context->is_starting = true;
    *(bw_elite_game *)state = context->plan.game;
}

static bool select_flight_step(comparison_run *run, const void *state) {
    flight_context *context = run->context;
    if (run->step_index == 0)
        return true;
    if (run->step_index > ELITE_MAX_FLIGHT_TICKS || ((const bw_elite_bubble *)state)->player.dead)
        return false;
    context->is_starting = false;
    context->input =
        bwi_elite_generate_journey_input(&context->journey, &context->plan.generator, state);
    return true;
}

const lockstep_adapter bwi_elite_play_comparison = {
    FLIGHT_ADAPTER_MEMBERS,
    .mode = BW_VERIFY_PLAY,
    .unit_name = "ticks of whole flights",
    .count_unit = COUNTS_TICKS,
    .default_case_count = 1000000,
    .setup_step_count = 1,
    .generate_case = generate_flight_case,
    .select_next_step = select_flight_step,
    .report_difference = report_compass_difference,
    .counter_names = counter_names,
    .code_ranges = bwi_elite_flight_code,
    .digest_plan = {"elite-play", RECORDED_SEED, .case_count = 24, .block_size = 1,
                    .hashes_every_step = true},
};

/* A short run visits a proportional share of the systems. */
static uint64_t get_start_count(uint64_t ticks) {
    enum { TICKS_PER_SYSTEM = 400 };
    return ENTRIES *
           (ticks / TICKS_PER_SYSTEM < ALL_SYSTEMS ? ticks / TICKS_PER_SYSTEM : ALL_SYSTEMS);
}

static void generate_start_case(comparison_run *run, void *state) {
    enum { STRIDE = 259 };
    elite_flight_plan *plan = &((flight_context *)run->context)->plan;
    unsigned number = (unsigned)(run->case_index / ENTRIES * STRIDE % ALL_SYSTEMS);
    generate_flight_case(run, state);
    plan->galaxy = number / BW_ELITE_SYSTEMS;
    plan->system = number % BW_ELITE_SYSTEMS;
    plan->entry = (bw_elite_entry)(run->case_index % ENTRIES);
}

static bool report_system_difference(comparison_run *run, text_buffer *report) {
    flight_context *context = run->context;
    bw_elite_system actual, expected = bwi_elite_query_original_system(
                                &context->host_stub, context->plan.galaxy, context->plan.system);
    bw_elite_describe_system(context->plan.galaxy, context->plan.system, &actual);
    if (run->game == GAME_ELITE_DISC) /* whose syllables are in its docked program */
        memcpy(expected.name, actual.name, sizeof actual.name);
    if (memcmp(&actual, &expected, sizeof actual) == 0)
        return false;
    bwi_text_printf(report, "the engine's system %s differs from the original's %s", actual.name,
                    expected.name);
    return true;
}

const lockstep_adapter bwi_elite_systems_comparison = {
    FLIGHT_ADAPTER_MEMBERS,
    .mode = BW_VERIFY_PLAY,
    .unit_name = "launches and arrivals, with each system's name and figures",
    .count_unit = COUNTS_ONLY_FAILURES,
    .get_case_count = get_start_count,
    .generate_case = generate_start_case,
    .select_next_step = bwi_select_single_step,
    .report_difference = report_system_difference,
};
