#include "original/host/elite/resume.h"

#include "core/bits/bits.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/types.h"
#include "original/loader/elite/locate.h"
#include "original/loader/elite/running_game.h"
#include "original/memory_map/elite/state.h"

#include "util/text.h"

#include <stdlib.h>
#include <string.h>

/* The game moves the ship in the working copy, and never stores it back. */
void bwi_elite_read_title_ship(bw_elite_bubble *bubble, const bw_elite_data *data,
                               const running_game *running) {
    const elite_version *version = elite_get_version(bubble);
    bw_elite_ship ship =
        bwi_elite_decode_block(version, running->memory + running->symbols.working_copy);
    ship.flags = 0;
    unsigned type = bwi_elite_number_to_type(version, running->memory[version->slot_table]);
    bw_elite_add(bubble, data, type, &ship);
}

enum { HARDWARE = 0xfe, KEYBOARD_PORT = 0xfe4f, SHADOW_LATCH = 0xfe34, TUBE = 0xfef8 };
enum { OSWORD = 0xfff1, DELETE = 0x59 };

/* A pass that has not ended within a second means that the game is paused, so DELETE is pressed. */
static void simulate_frame(cpu *, unsigned frame_index, void *context) {
    *(bool *)context = frame_index > 50;
}

/* The game writes a key's number to the port, and reads it back with bit 7 set if it is down.
 * The second processor's Tube registers always read as ready, with no data. */
static void write_hardware(cpu *machine, uint16_t address, uint8_t value, void *context) {
    enum { DOWN = 0x80 };
    if (address == KEYBOARD_PORT)
        value = (value & ~DOWN) | (*(const bool *)context && (value & ~DOWN) == DELETE ? DOWN : 0);
    if (address < TUBE)
        machine->memory[address] = value;
}

/* The second processor reads the keyboard through an OSWORD call, which fills a parameter block. */
static cpu_action handle_osword(cpu *machine, void *context) {
    enum { READ_KEYS = 240, KEY_OFFSET = 2 };
    if (machine->a == READ_KEYS)
        machine->memory[(uint16_t)(join_bytes(machine->y, machine->x) + KEY_OFFSET)] =
            *(const bool *)context ? DELETE : 0;
    return CPU_RETURN;
}

static void write_unless_screen(cpu *machine, uint16_t address, uint8_t value, void *) {
    enum { SCREEN_PAGED_IN = 4 };
    if (!(machine->memory[SHADOW_LATCH] & SCREEN_PAGED_IN))
        machine->memory[address] = value;
}

static void connect_hardware(cpu *machine, const running_game *running, bool *is_resume_key_down) {
    static const uint8_t ready_tube[] = {0xc0, 0, 0xc0, 0, 0xc0, 0, 0x40, 0};
    bwi_cpu_hook_writes(machine, HARDWARE, HARDWARE, write_hardware, is_resume_key_down);
    if (running->id == GAME_ELITE_6502SP) {
        memcpy(machine->memory + TUBE, ready_tube, sizeof ready_tube);
        bwi_cpu_set_trap(machine, OSWORD, handle_osword, is_resume_key_down);
    }
    if (running->id == GAME_ELITE_MASTER) {
        machine->memory[SHADOW_LATCH] = running->registers.shadow_latch;
        bwi_cpu_hook_writes(machine, 0x30, 0x7f, write_unless_screen, nullptr);
    }
}

static void select_station_blueprint(cpu *machine, const elite_symbol_table *symbols) {
    const bw_elite_bubble system = {.version = (uint8_t)symbols->version,
                                    .tech_level = machine->memory[symbols->tech_level]};
    unsigned type = bwi_elite_get_model_type(&system, BW_ELITE_STATION);
    bwi_elite_set_station_blueprint(
        machine->memory, symbols, bwi_elite_get_blueprint_address(symbols, machine->memory, type));
}

/* The wait for vertical sync depends on an interrupt, so it is skipped. */
static void skip_sync_wait(cpu *machine, uint16_t wait_address) {
    enum { LENGTH = 9 };
    if (machine->pc >= wait_address && machine->pc < wait_address + LENGTH)
        machine->pc = wait_address;
    bwi_cpu_skip_routine(machine, wait_address);
}

static bool finish_pass(cpu *machine, const running_game *running,
                        const elite_symbol_table *symbols) {
    bool is_resume_key_down = false;
    connect_hardware(machine, running, &is_resume_key_down);
    if (!running->has_data)
        select_station_blueprint(machine, symbols);
    if (symbols->wait_for_sync)
        skip_sync_wait(machine, symbols->wait_for_sync);
    bwi_cpu_set_breakpoint(machine, symbols->death);
    if (symbols->docking)
        bwi_cpu_set_breakpoint(machine, symbols->docking);
    return bwi_finish_main_loop_pass(machine,
                                     symbols->read_keys ? symbols->read_keys : symbols->flight_loop,
                                     simulate_frame, &is_resume_key_down);
}

resume_status bwi_elite_resume_game(bw_elite_game *game, bool is_full_game,
                                    const running_game *running, const game_image *file_image) {
    const elite_symbol_table symbols = running->symbols;
    resume_status status;
    cpu *machine =
        bwi_restore_cpu(running, file_image, bwi_elite_get_cpu_model(running->id), &status);
    if (machine && !finish_pass(machine, running, &symbols))
        status = RESUME_UNFINISHED;
    const uint8_t *memory = machine && status == RESUME_EXACT ? machine->memory : running->memory;
    if (is_full_game)
        bwi_elite_read_game_memory(game, &symbols, memory);
    else
        bwi_elite_read_bubble_memory(&game->bubble, &symbols, memory);
    free(machine);
    return status;
}
