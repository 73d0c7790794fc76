#include "original/host/exile/run.h"

#include "core/state/timing.h"

#include "original/memory_map/exile/level.h"

#include <string.h>

/* The enhanced edition's addresses. */
enum {
    START = 0x01d0,
    MAIN_LOOP = 0x19da,
    FIND_SCREEN_START = 0x167c,
    OUT_OF_BOUNDS_READ = 0x1cf6,
    SYNC_COUNT = 0x11dc,
    SWITCH_LISTS = 0xa5f1,
    DESTINATIONS_X = 0x31b1,
    DESTINATIONS_Y = 0x31c1,
    SHEET_PAGE_OPERAND = 0x0f68,
    SHEET = 0xb3ec,
    SPRITE_LEFTS = 0xbf06,
    SPRITE_TOPS = 0xbf83,
    FIRST_ROW_AFTER_TABLES = 97, /* The sprite tables occupy rows 81 to 96. */
    MAX_TICK_CYCLES = 50000000   /* cycles; a full redraw takes about 3 million */
};

/* The built-in level has zeros after the traits table, where the original has routine addresses.
 * Those cannot be overwritten, so the one instruction that reads past the table is skipped. */
static cpu_action read_zero_after_traits(cpu *machine, void *) {
    if (machine->y >= BW_EXILE_TYPES)
        machine->pc += 3;
    return CPU_CONTINUE;
}

static void install_built_in_data(game_host *host) {
    cpu *machine = &host->cpu;
    const game_image *image = host->image;
    uint8_t *memory = machine->memory;
    const exile_wiring *wiring = &bwi_exile_built_in_wiring;
    const exile_sheet *sheet = &bwi_exile_built_in_sheet;
    bwi_exile_write_landscape(memory, image, bwi_exile_built_in_map, &bwi_exile_built_in_sites);
    memcpy(memory + bwi_game_host_translate_address(host, SWITCH_LISTS), wiring->switch_lists,
           sizeof wiring->switch_lists);
    memcpy(memory + bwi_game_host_translate_address(host, DESTINATIONS_X), wiring->destination_x,
           sizeof wiring->destination_x);
    memcpy(memory + bwi_game_host_translate_address(host, DESTINATIONS_Y), wiring->destination_y,
           sizeof wiring->destination_y);
    /* The built-in sheet is taller, and would run into the standard edition's screen, so the
     * plotter of either edition is given the enhanced one's address. */
    memory[SHEET_PAGE_OPERAND] = SHEET >> 8;
    for (size_t y = 0; y < EXILE_SHEET_SIZE; y++)
        if (y < EXILE_SHEET_ROWS || y >= FIRST_ROW_AFTER_TABLES)
            bwi_exile_sheet_get_row(sheet, (unsigned)y, memory + SHEET + y * EXILE_SHEET_ROW_BYTES);
    memcpy(memory + bwi_game_host_translate_address(host, SPRITE_LEFTS), sheet->left,
           sizeof sheet->left);
    memcpy(memory + bwi_game_host_translate_address(host, SPRITE_TOPS), sheet->top,
           sizeof sheet->top);
    bwi_cpu_set_trap(machine, bwi_game_host_translate_address(host, OUT_OF_BOUNDS_READ),
                     read_zero_after_traits, nullptr);
}

bool bwi_exile_host_boot_game(game_host *host, bool uses_built_in_data, bw_error *error) {
    host->max_cycles = MAX_TICK_CYCLES;
    if (uses_built_in_data)
        install_built_in_data(host);
    bwi_game_host_run_range(host, START, bwi_game_host_translate_address(host, MAIN_LOOP));
    memcpy(host->initial_memory, host->cpu.memory, CPU_MEMORY_SIZE);
    return !host->fault ||
           bwi_set_error(error, BW_ERROR_UNSUPPORTED, "%s did not reach its main loop: it %s",
                         host->image->path, host->fault);
}

void bwi_exile_host_restart_game(game_host *host) {
    const bw_exile_game *state = host->state;
    bw_exile_world world = {0};
    memcpy(host->cpu.memory, host->initial_memory, CPU_MEMORY_SIZE);
    bwi_exile_read_world_memory(&world, host->cpu.memory);
    memcpy(world.random, state->world.random, sizeof world.random);
    bwi_exile_write_world_memory(&world, host->cpu.memory);
}

/* The original stores the screen's start address as well as the view's position, so its own
 * routine is called to compute it. */
void bwi_exile_host_load_game(game_host *host) {
    memcpy(host->cpu.memory, host->initial_memory, CPU_MEMORY_SIZE);
    bwi_exile_write_game_memory(host->state, host->image->id, host->cpu.memory);
    bwi_game_host_call_routine(host, bwi_game_host_translate_address(host, FIND_SCREEN_START));
    bwi_exile_write_game_memory(host->state, host->image->id, host->cpu.memory);
}

/* Replaces the interrupts with one keyboard scan and two elapsed frames. */
void bwi_exile_host_tick_game(game_host *host, exile_input input) {
    if (input.moves_player) {
        bw_exile_world world = {0};
        bwi_exile_read_world_memory(&world, host->cpu.memory);
        world.objects[0].x = input.x;
        world.objects[0].y = input.y;
        bwi_exile_write_world_memory(&world, host->cpu.memory);
    }
    exile_timing_injection injection = {input.timing, host->image->id};
    bool has_timing = !timing_is_zero(&input.timing);
    uint8_t *memory = host->cpu.memory;
    bwi_exile_press_keys(
        host->image->id, memory,
        input.timing.keys_unread ? bwi_exile_read_held_keys(host->image->id, memory) : input.keys);
    memory[bwi_game_host_translate_address(host, SYNC_COUNT)] = 2;
    if (has_timing) {
        bwi_exile_miscount_keys(host->image->id, memory, input.timing.miscounted);
        bwi_exile_inject_timing(&host->cpu, &injection, true);
    }
    uint16_t main_loop = bwi_game_host_translate_address(host, MAIN_LOOP);
    bwi_game_host_run_range(host, main_loop, main_loop);
    if (has_timing)
        bwi_exile_inject_timing(&host->cpu, &injection, false);
}
