/* Runs the original's whole main loop, with input through its own keyboard routines. */
#include "compare/lockstep/elite/flight/host_stub.h"

#include "core/elite/flight/flight.h"
#include "original/memory_map/elite/state.h"

#include <ctype.h>
#include <string.h>

enum { PAGING_LATCH = 0xfe34, SCREEN_PAGED_IN = 4, STATUS_SCREEN = 8, SEED_BYTES = 6 };
enum { ALTITUDE_PHASE = 10, EMPTY_BUFFER = 2, DOCKED_FRAME_COUNT = 255, LETTER_PAIR_BYTES = 64 };

/* The Master pages its screen in over its code to draw. The pixels are never read. */
static void write_unless_screen(cpu *processor, uint16_t address, uint8_t value, void *) {
    if (!(processor->memory[PAGING_LATCH] & SCREEN_PAGED_IN))
        processor->memory[address] = value;
}

static cpu_action trap_plot(cpu *, void *context) {
    return ((elite_host_stub *)context)->is_drawing ? CPU_CONTINUE : CPU_RETURN;
}

static cpu_action trap_dials(cpu *processor, void *context) {
    const elite_host_stub *host_stub = context;
    if (!host_stub->is_drawing)
        processor->pc = host_stub->game->symbols.draw_compass;
    return CPU_CONTINUE;
}

/* A flight stops when docking begins. Launching again resumes from there, up to the station's
 * screens. */
static cpu_action trap_docking(cpu *processor, void *context) {
    game_host *game = context;
    bw_elite_game *state = game->state;
    if (state->docked && processor->pc != game->symbols.station_screens)
        return CPU_CONTINUE;
    state->docked = true;
    return CPU_STOP;
}

static cpu_action record_letter(cpu *processor, void *context) {
    elite_host_stub *host_stub = context;
    if (host_stub->printed_text)
        bwi_text_append_char(host_stub->printed_text, (char)tolower(processor->a));
    return CPU_CONTINUE;
}

static void set_optional_trap(cpu *processor, uint16_t address, cpu_trap_function *function,
                              void *context) {
    if (address)
        bwi_cpu_set_trap(processor, address, function, context);
}

void bwi_elite_open_flight(elite_host_stub *host_stub, game_host *game) {
    cpu *processor = &game->cpu;
    const elite_symbol_table *symbols = &game->symbols;
    host_stub->game = game;
    bwi_elite_host_set_traps(game);
    processor->memory[symbols->joystick] = 0;
    if (symbols->letter_pairs) /* which the disc's docked program leaves for its messages */
        memset(processor->memory + symbols->letter_pairs, 'X', LETTER_PAIR_BYTES);
    bwi_elite_connect_keyboard(host_stub);
    bwi_elite_connect_system(host_stub);
    bwi_elite_connect_clock(host_stub);
    if (symbols->version == BW_ELITE_MASTER) {
        bwi_cpu_hook_writes(processor, 0x30, 0x7f, write_unless_screen, nullptr);
        bwi_cpu_protect_pages(processor, 0xdd,
                              0xdd); /* a byte of the operating system's that DIALS sets */
    }
    if (symbols->wait_for_sync)
        bwi_cpu_skip_routine(processor, symbols->wait_for_sync);
    if (symbols->version != BW_ELITE_6502SP) { /* whose drawing is done by the BBC Micro */
        set_optional_trap(processor, symbols->plot_line, trap_plot, host_stub);
        set_optional_trap(processor, symbols->plot_span, trap_plot, host_stub);
        set_optional_trap(processor, symbols->plot_on_scanner, trap_plot, host_stub);
        set_optional_trap(processor, symbols->dials, trap_dials, host_stub);
    }
    bwi_cpu_set_trap(processor, symbols->docking, trap_docking, game);
    bwi_cpu_set_trap(processor, symbols->station_screens, trap_docking, game);
    bwi_cpu_set_trap(processor, symbols->print_letter, record_letter, host_stub);
}

/* The screen has nothing to erase, except the rows of the sun. */
void bwi_elite_load_flight(elite_host_stub *host_stub) {
    game_host *game = host_stub->game;
    const elite_symbol_table *symbols = &game->symbols;
    uint8_t *memory = game->cpu.memory;
    bwi_elite_host_set_blueprints(game, host_stub->data);
    bwi_elite_write_game_memory(game->state, symbols, memory);
    memory[symbols->screen] = memory[symbols->in_station] = 0;
    memory[symbols->slot] = (uint8_t)bwi_elite_count_occupied_slots(game->state);
    memory[symbols->outline_count] = symbols->outline_x != 0;
    if (symbols->outline_x)
        memory[symbols->outline_x] = memory[symbols->outline_y] = 0xff;
    memory[symbols->compass] = 195;
    memory[symbols->compass + 1] = 203;
    if (symbols->sun_centre)
        bwi_cpu_write_word(&game->cpu, symbols->sun_centre, 128);
    if (symbols->version == BW_ELITE_MASTER) {
        memory[symbols->sun_flag] = 1;
        memory[symbols->last_row] = 191;
    }
    if (symbols->version == BW_ELITE_6502SP)
        memory[symbols->span_count] = memory[symbols->pixel_count] = EMPTY_BUFFER;
}

/* Advances the original's own seeds from those of its default commander. */
static void find_system(game_host *game, unsigned galaxy, unsigned system) {
    const elite_symbol_table *symbols = &game->symbols;
    if (symbols->first_seeds)
        memcpy(game->cpu.memory + symbols->galaxy_seeds, game->cpu.memory + symbols->first_seeds,
               SEED_BYTES);
    else /* the disc's commander is in its loader */
        bwi_elite_write_seeds(game->cpu.memory + symbols->galaxy_seeds,
                              bwi_elite_get_system_seeds(0, 0));
    for (; galaxy; galaxy--) {
        game->cpu.x = SEED_BYTES - 1;
        bwi_game_host_run_range(game, symbols->next_galaxy, symbols->after_next_galaxy);
    }
    bwi_game_host_call_routine(game, symbols->first_system);
    for (; system; system--)
        bwi_game_host_call_routine(game, symbols->next_system);
    bwi_game_host_call_routine(game, symbols->compute_system);
}

bw_elite_system bwi_elite_query_original_system(elite_host_stub *host_stub, unsigned galaxy,
                                                unsigned system) {
    game_host *game = host_stub->game;
    const uint8_t *seeds = game->cpu.memory + game->symbols.system_seeds;
    const uint8_t *system_data = game->cpu.memory + game->symbols.system_stats;
    find_system(game, galaxy, system);
    bw_elite_system result = {.x = seeds[3],
                              .y = seeds[1],
                              .economy = system_data[0],
                              .government = system_data[1],
                              .tech_level = system_data[2]};
    text_buffer name = {0};
    host_stub->printed_text = &name;
    bwi_game_host_call_routine(game, game->symbols.print_name);
    host_stub->printed_text = nullptr;
    snprintf(result.name, sizeof result.name, "%s", bwi_text_get_string(&name));
    result.name[0] = (char)toupper(result.name[0]);
    bwi_text_free(&name);
    return result;
}

static void set_chart_cursor(game_host *game, elite_chart_point position) {
    game->cpu.memory[game->symbols.chart_cursor] = position.x;
    game->cpu.memory[game->symbols.chart_cursor + 1] = position.y;
}

static void launch_from_status_screen(game_host *game) {
    game->cpu.memory[game->symbols.in_station] = 0xff;
    game->cpu.memory[game->symbols.screen] = STATUS_SCREEN;
    bwi_game_host_call_routine(game, game->symbols.launch);
}

static void set_input(elite_host_stub *host_stub, const elite_flight_input *input) {
    host_stub->keys = input->keys;
    host_stub->timing = input->timing;
    host_stub->sync_point_index = 0;
    host_stub->is_drawing = true;
}

void bwi_elite_start_flight(elite_host_stub *host_stub, unsigned galaxy, unsigned system,
                            bw_elite_entry entry) {
    game_host *game = host_stub->game;
    const elite_symbol_table *symbols = &game->symbols;
    uint8_t *memory = game->cpu.memory;
    find_system(game, galaxy, system);
    bw_elite_game *state = game->state; /* needed in case two systems have the same coordinates */
    state->galaxy = (uint8_t)galaxy;
    state->system = (uint8_t)system;
    set_input(host_stub, &(elite_flight_input){0});
    memory[symbols->galaxy] = (uint8_t)galaxy;
    elite_chart_point position = {memory[symbols->system_seeds + 3],
                                  memory[symbols->system_seeds + 1]};
    set_chart_cursor(game, position);
    if (entry == BW_ELITE_ARRIVED) {
        if (symbols->select_system)
            bwi_game_host_call_routine(game, symbols->select_system);
        game->cpu.carry = false; /* as the random test for a mis-jump leaves it */
        bwi_game_host_call_routine(game, symbols->arrive);
        return;
    }
    /* These are set as a docked commander has them. */
    memcpy(memory + symbols->chart_position, memory + symbols->chart_cursor, 2);
    memory[symbols->government] = memory[symbols->system_stats + 1];
    memory[symbols->tech_level] = memory[symbols->system_stats + 2];
    if (symbols->load_ship_file)
        bwi_game_host_call_routine(game, symbols->load_ship_file);
    launch_from_status_screen(game);
    set_chart_cursor(game, position); /* from which a launch may move to a very close neighbour */
}

static void launch_again(elite_host_stub *host_stub) {
    game_host *game = host_stub->game;
    const elite_symbol_table *symbols = &game->symbols;
    if (game->cpu.pc != symbols->station_screens)
        bwi_game_host_run_range(game, symbols->docking, symbols->station_screens);
    bwi_elite_run_frame_interrupts(host_stub, DOCKED_FRAME_COUNT);
    bw_elite_game *state = game->state;
    state->docked = false;
    state->countdown = 0; /* otherwise its expiry would be read as a jump */
    if (symbols->resume_flight)
        bwi_game_host_run_range(game, symbols->resume_flight, symbols->begin_pass);
    else
        launch_from_status_screen(game);
}

/* Drawing leaves scratch bytes that the altimeter reads, and a carry that new stardust reads. */
static bool should_draw(const elite_host_stub *host_stub) {
    const game_host *game = host_stub->game;
    return host_stub->always_draws ||
           host_stub->keys & (BW_ELITE_KEY_JUMP | BW_ELITE_KEY_ESCAPE_POD) ||
           game->cpu.memory[game->symbols.countdown + 1] == 1 ||
           game->cpu.memory[game->symbols.counter] % 32 == ALTITUDE_PHASE;
}

/* One variant's galactic drive reads the selected system without updating it from the
 * crosshairs. */
static void select_on_chart(game_host *game, unsigned system) {
    bw_elite_game chosen = *(const bw_elite_game *)game->state;
    (void)bw_elite_game_choose(&chosen, system);
    bwi_elite_write_chart(&chosen, &game->symbols, game->cpu.memory);
}

void bwi_elite_apply_input_to_original(elite_host_stub *host_stub,
                                       const elite_flight_input *input) {
    game_host *game = host_stub->game;
    const elite_symbol_table *symbols = &game->symbols;
    const bw_elite_game *state = game->state;
    set_input(host_stub, input);
    if (input->launches)
        launch_again(host_stub);
    if (input->launches || elite_is_flight_over(state))
        return;
    if (input->selects_system && state->bubble.variant_rules & BW_ELITE_GALACTIC_DRIFT)
        select_on_chart(game, input->system);
    else if (input->selects_system)
        set_chart_cursor(game, elite_seeds_to_chart_point(
                                   bwi_elite_get_system_seeds(state->galaxy, input->system)));
    host_stub->is_drawing = should_draw(host_stub);
    game->cpu.memory[symbols->cheat_switch] = input->keys & BW_ELITE_KEY_MIS_JUMP ? 0xff : 0;
    /* Otherwise it would use the keys that were down when it last drew a ship. */
    if (symbols->key_request)
        game->cpu.memory[symbols->key_request] = 0xff;
    bwi_game_host_run_range(game, symbols->read_keys, symbols->read_keys);
    bwi_elite_run_remaining_interrupts(host_stub);
}
