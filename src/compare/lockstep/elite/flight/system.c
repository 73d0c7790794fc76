/* The calls that flight makes on the operating system. */
#include "compare/lockstep/elite/flight/host_stub.h"
#include "core/elite/flight/flight.h"

#include <string.h>

enum { OSWRCH = 0xffee, OSWORD = 0xfff1, OSCLI = 0xfff7, CATALOGUE_ADDRESS = 0xe00 };
enum { OSWORD_SOUND = 7, OSWORD_SCAN_KEYS = 240, OSWORD_TEST_KEY = 246 };

/* A sound leaves the carry clear, both on a BBC Micro and through the Tube. The second processor's
 * own calls leave it alone. */
static cpu_action trap_osword(cpu *processor, void *context) {
    elite_host_stub *host_stub = context;
    uint8_t *block = processor->memory + join_bytes(processor->y, processor->x);
    if (processor->a == OSWORD_SOUND)
        processor->carry = false;
    else if (processor->a == OSWORD_SCAN_KEYS)
        bwi_elite_scan_host_keyboard(host_stub, block);
    else if (processor->a == OSWORD_TEST_KEY)
        block[2] |= block[2] == 1 && host_stub->keys & ELITE_CTRL_KEYS ? 0x80 : 0;
    return CPU_RETURN;
}

static cpu_action load_ship_file(cpu *processor, void *context) {
    const elite_host_stub *host_stub = context;
    game_host *game = host_stub->game;
    bw_elite_bubble *bubble = game->state;
    bubble->ship_set = (uint8_t)(processor->memory[game->symbols.ship_file] - 'A') % GAME_SHIP_SETS;
    memcpy(processor->memory + CATALOGUE_ADDRESS, host_stub->catalogue, MEDIA_CATALOGUE_SIZE);
    bwi_elite_host_set_blueprints(game, host_stub->data);
    return CPU_RETURN;
}

void bwi_elite_connect_system(elite_host_stub *host_stub) {
    cpu *processor = &host_stub->game->cpu;
    const elite_symbol_table *symbols = &host_stub->game->symbols;
    bwi_cpu_set_trap(processor, OSWORD, trap_osword, host_stub);
    if (symbols->version == BW_ELITE_6502SP)
        bwi_cpu_skip_routine(processor, OSWRCH);
    if (symbols->ship_file) {
        bwi_cpu_skip_routine(processor, symbols->fetch_catalogue);
        bwi_cpu_set_trap(processor, OSCLI, load_ship_file, host_stub);
    }
}
