#include "original/host/elite/run.h"

#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/player.h"
#include "original/memory_map/elite/blueprint_format.h"
#include "original/memory_map/elite/state.h"

#include <string.h>

static bw_elite_bubble *get_bubble(const game_host *host) {
    return host->state;
}

static cpu_action clear_new_heap(cpu *machine, void *context) {
    const elite_symbol_table *symbols = &((game_host *)context)->symbols;
    if (!elite_is_body(machine->memory[symbols->new_type])) {
        uint16_t blueprint = bwi_cpu_read_word(machine, symbols->blueprint_pointer);
        uint16_t heap = bwi_cpu_read_word(machine, symbols->working_copy + ELITE_BLOCK_HEAP);
        for (unsigned n = 0; n < machine->memory[(uint16_t)(blueprint + BLUEPRINT_HEAP_SIZE)]; n++)
            machine->memory[(uint16_t)(heap + n)] = 0;
    }
    return CPU_CONTINUE;
}

static cpu_action stop_on_death(cpu *, void *context) {
    get_bubble(context)->player.dead = true;
    return CPU_STOP;
}

/* The NES stores a message's text and not its number. */
static cpu_action record_message(cpu *machine, void *context) {
    get_bubble(context)->player.message = machine->a;
    return CPU_CONTINUE;
}

void bwi_elite_host_set_traps(game_host *host) {
    const elite_symbol_table *symbols = &host->symbols;
    bool is_nes = symbols->version == BW_ELITE_NES;
    bwi_game_host_select_bank(host, NES_FLIGHT_BANK);
    host->cpu.memory[symbols->sound_switch] = is_nes ? 0 : 0xff;
    if (is_nes)
        bwi_cpu_set_trap(&host->cpu, symbols->show_message, record_message, host);
    else
        bwi_cpu_set_trap(&host->cpu, symbols->store_block, clear_new_heap, host);
    bwi_cpu_set_trap(&host->cpu, symbols->death, stop_on_death, host);
}

void bwi_elite_host_load_bubble(game_host *host, const bw_elite_data *data) {
    bwi_elite_host_set_blueprints(host, data);
    bwi_elite_write_bubble_memory(host->state, &host->symbols, host->cpu.memory);
}

void bwi_elite_host_check_counts(game_host *host, bool is_consistent) {
    if (!is_consistent && !host->fault)
        host->fault = "had ship counts inconsistent with its slots";
}

void bwi_elite_host_read_bubble(game_host *host) {
    bwi_elite_host_check_counts(
        host, bwi_elite_read_bubble_memory(host->state, &host->symbols, host->cpu.memory));
}

void bwi_elite_host_select_slot(game_host *host, unsigned slot) {
    const elite_symbol_table *symbols = &host->symbols;
    const elite_version *version = &bwi_elite_versions[symbols->version];
    uint8_t *memory = host->cpu.memory, number = memory[version->slot_table + slot];
    uint16_t block = bwi_elite_get_ship_block_address(symbols, slot);
    memcpy(memory + symbols->working_copy, memory + block, version->block_size);
    bwi_cpu_write_word(&host->cpu, symbols->block_pointer, block);
    memory[symbols->slot] = (uint8_t)slot;
    memory[symbols->type] = number;
    if (!elite_is_body(number))
        bwi_cpu_write_word(&host->cpu, symbols->blueprint_pointer,
                           bwi_elite_get_blueprint_address(
                               symbols, memory, bwi_elite_number_to_type(version, number)));
}

/* The caller relies on this routine setting Y to 0. */
static cpu_action skip_missile_light(cpu *machine, void *) {
    machine->y = 0;
    return CPU_RETURN;
}

static cpu_action skip_disabled_tactics(cpu *, void *context) {
    return get_bubble(context)->behaviour ? CPU_CONTINUE : CPU_RETURN;
}

/* The game assumes that the sun is present whenever the station is not. */
static cpu_action check_station_if_sun(cpu *machine, void *context) {
    const elite_symbol_table *symbols = &((game_host *)context)->symbols;
    const elite_version *version = &bwi_elite_versions[symbols->version];
    uint8_t number = machine->memory[version->slot_table + ELITE_SUN_SLOT];
    bool has_sun_or_station =
        number == BW_ELITE_SUN || bwi_elite_number_to_type(version, number) == BW_ELITE_STATION;
    machine->pc = has_sun_or_station ? symbols->station_check : symbols->after_station_check;
    return CPU_CONTINUE;
}

static cpu_action end_station_check(cpu *machine, void *context) {
    const bw_elite_bubble *bubble = get_bubble(context);
    if (elite_get_version(bubble)->nes_flight_loop || !bubble->behaviour)
        return CPU_STOP;
    machine->pc = ((game_host *)context)->symbols.update_ecm;
    return CPU_CONTINUE;
}

void bwi_elite_host_isolate_bubble(game_host *host) {
    cpu *machine = &host->cpu;
    const elite_symbol_table *symbols = &host->symbols;
    const uint16_t output_routines[] = {
        symbols->print_token,    symbols->align_left, symbols->set_colour,
        symbols->set_column,     symbols->set_row,    symbols->station_light,
        symbols->ecm_light,      symbols->erase_sun,  symbols->draw_icons,
        symbols->draw_lightning, symbols->end_sound,  symbols->plot_on_scanner};
    for (size_t n = 0; n < COUNT_OF(output_routines); n++)
        if (output_routines[n])
            bwi_cpu_skip_routine(machine, output_routines[n]);
    bwi_cpu_set_trap(machine, symbols->missile_light, skip_missile_light, nullptr);
    bwi_cpu_set_trap(machine, symbols->tactics, skip_disabled_tactics, host);

    bool has_nes_loop = bwi_elite_versions[symbols->version].nes_flight_loop;
    bwi_cpu_set_jump(machine, symbols->after_seed_update,
                     has_nes_loop ? symbols->update_ecm : symbols->first_ship);
    bwi_cpu_set_jump(machine, symbols->after_write_back, symbols->finish_ship);
    bwi_cpu_set_jump(machine, symbols->bounty, symbols->after_bounty);
    bwi_cpu_set_trap(machine, symbols->after_ships, check_station_if_sun, host);
    bwi_cpu_set_trap(machine, symbols->after_station_check, end_station_check, host);
    bwi_cpu_set_trap(machine, symbols->other_checks, end_station_check, host);
    if (!has_nes_loop)
        bwi_cpu_set_breakpoint(machine, symbols->after_ecm);
}

void bwi_elite_host_tick_bubble(game_host *host) {
    const bw_elite_bubble *bubble = get_bubble(host);
    if (bubble->player.dead)
        return;
    bwi_game_host_select_bank(host, NES_FLIGHT_BANK);
    bwi_game_host_run_range(
        host, bubble->behaviour ? host->symbols.flight_loop : host->symbols.first_ship,
        host->symbols.end_of_pass);
    if (!bubble->player.dead)
        host->cpu.memory[host->symbols.counter]--;
}

void bwi_elite_host_draw_slot(game_host *host, unsigned slot) {
    const elite_symbol_table *symbols = &host->symbols;
    uint8_t *memory = host->cpu.memory;
    bwi_elite_host_select_slot(host, slot);
    host->cpu.x = memory[symbols->view];
    if (host->cpu.x != BW_ELITE_FRONT) {
        bwi_game_host_select_bank(host, NES_FLIGHT_BANK);
        bwi_game_host_call_routine(host, symbols->turn_to_view);
    }
    bwi_game_host_select_bank(host, NES_DRAWING_BANK);
    bwi_game_host_call_routine(host, symbols->draw);
    memory[bwi_elite_get_ship_block_address(symbols, slot) + ELITE_BLOCK_FLAGS] =
        memory[symbols->working_copy + ELITE_BLOCK_FLAGS];
}
