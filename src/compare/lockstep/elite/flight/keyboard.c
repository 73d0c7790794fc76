/* The keyboard, which each version's own code scans. */
#include "compare/lockstep/elite/flight/host_stub.h"
#include "core/elite/flight/flight.h"

#include <string.h>

enum { KEYBOARD_PORT = 0xfe4f, OSBYTE = 0xfff4, DOWN = 0x80, HOST_BLOCK = 0x900, BLOCK_SIZE = 15 };
enum { CTRL = 0x01, FUNC = 0x40 /* the Electron's */ };

/* clang-format off */
/* The keyboards' own numbers, in the order of our keys' bits. */
static const uint8_t bbc_keys[] = {
    0x66, 0x67, 0x42, 0x51, 0x62, 0x68, 0x41, /* < > X S space ? A */
    0x60, 0x23, 0x35, 0x65, 0x22, 0x45, 0x52, 0x37, /* tab T U M E J C P */
    0x20, 0x71, 0x72, 0x73, 0x54, 0x54, CTRL, 0x70 /* f0 f1 f2 f3 H H CTRL escape */
};
static const uint8_t electron_keys[sizeof bbc_keys] = {
    0x66, 0x67, 0x42, 0x51, 0x62, 0x68, 0x41,
    0x17, 0x23, 0x35, 0x65, 0x22, 0x45, 0x52, 0x37, /* - for the bomb */
    0x30, 0x31, 0x11, 0x12, 0x54, 0x54, CTRL, 0x70 /* 1 to 4, with FUNC */
};
/* clang-format on */

static bool is_key_down(const elite_host_stub *host_stub, uint8_t number) {
    bool electron = host_stub->game->symbols.version == BW_ELITE_ELECTRON;
    const uint8_t *numbers = electron ? electron_keys : bbc_keys;
    bool down = (number == CTRL && host_stub->keys & BW_ELITE_KEY_GALACTIC_HYPERSPACE) ||
                (number == FUNC && electron && host_stub->keys & ELITE_VIEW_KEYS);
    for (unsigned bit = 0; bit < sizeof bbc_keys; bit++)
        down |= numbers[bit] == number && host_stub->keys >> bit & 1;
    return down;
}

/* The game writes a key's number to the port, and reads it back with bit 7 set if it is down. */
static void write_hardware(cpu *processor, uint16_t address, uint8_t value, void *context) {
    if (address == KEYBOARD_PORT)
        value = (uint8_t)((value & ~DOWN) | (is_key_down(context, value & ~DOWN) ? DOWN : 0));
    processor->memory[address] = value;
}

/* The Electron asks its operating system. */
static cpu_action trap_key_query(cpu *processor, void *context) {
    processor->a = is_key_down(context, processor->x & ~DOWN) ? DOWN : 0;
    return CPU_RETURN;
}

static cpu_action change_keys(cpu *, void *context) {
    elite_host_stub *host_stub = context;
    host_stub->keys ^= host_stub->timing.changed_late & ELITE_FLIGHT_KEYS;
    host_stub->timing.changed_late = 0;
    return CPU_CONTINUE;
}

void bwi_elite_scan_host_keyboard(elite_host_stub *host_stub, uint8_t *block) {
    game_host *game = host_stub->game;
    cpu *host = &game->plotter;
    bwi_cpu_write_word(host, game->symbols.host_block, HOST_BLOCK);
    host->s = 0xff;
    bwi_game_host_record_result(game,
                                bwi_cpu_call(host, game->symbols.host_scan_keys, game->max_cycles));
    memcpy(block + 2, host->memory + HOST_BLOCK + 2, BLOCK_SIZE - 2);
}

void bwi_elite_connect_keyboard(elite_host_stub *host_stub) {
    game_host *game = host_stub->game;
    const elite_symbol_table *symbols = &game->symbols;
    cpu *processor = symbols->host_scan_keys ? &game->plotter : &game->cpu;
    if (symbols->host_scan_keys) {
        bwi_cpu_init(processor, CPU_6502);
        memcpy(processor->memory, game->image->io_memory, CPU_MEMORY_SIZE);
        bwi_cpu_skip_routine(processor, OSBYTE); /* for the joysticks */
        bwi_cpu_set_trap(processor, symbols->host_scan_rest, change_keys, host_stub);
    }
    bwi_cpu_hook_writes(processor, KEYBOARD_PORT >> 8, KEYBOARD_PORT >> 8, write_hardware,
                        host_stub);
    if (symbols->scan_keys)
        bwi_cpu_set_trap(processor, symbols->scan_keys, change_keys, host_stub);
    if (symbols->poll_keyboard)
        bwi_cpu_set_trap(processor, symbols->poll_keyboard, trap_key_query, host_stub);
}
