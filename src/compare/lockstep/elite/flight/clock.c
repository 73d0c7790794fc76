/* The 50 Hz interrupt, run by the game's own handler at the synchronisation points that a tick's
 * timing names. */
#include "compare/lockstep/elite/flight/host_stub.h"
#include "core/elite/flight/flight.h"

enum { INTERRUPT_FLAGS = 0xfe4d, VERTICAL_SYNC = 2, SAVED_ACCUMULATOR = 0xfc, STACK = 0x100 };

static void push_byte(cpu *processor, uint8_t value) {
    processor->memory[STACK + processor->s--] = value;
}

/* Enters the handler as the processor and the operating system do. The disc version's handler is
 * in its loader, which is not loaded; it only decrements the laser's wait. */
static void run_interrupt(game_host *game) {
    cpu *processor = &game->cpu;
    if (!game->symbols.interrupt) {
        processor->memory[game->symbols.laser_wait] -=
            processor->memory[game->symbols.laser_wait] > 0;
        return;
    }
    uint16_t return_address = processor->pc;
    processor->memory[INTERRUPT_FLAGS] = VERTICAL_SYNC;
    processor->memory[SAVED_ACCUMULATOR] = processor->a;
    push_byte(processor, get_high_byte(return_address));
    push_byte(processor, get_low_byte(return_address));
    push_byte(processor, bwi_cpu_get_status(processor));
    processor->pc = game->symbols.interrupt;
    bwi_game_host_record_result(game,
                                bwi_cpu_run_until(processor, return_address, game->max_cycles));
}

static void run_interrupts(game_host *game, unsigned count) {
    for (; count && game->symbols.sync_point_1 && !game->fault; count--)
        run_interrupt(game);
}

static cpu_action trap_sync_point(cpu *, void *context) {
    elite_host_stub *host_stub = context;
    if (host_stub->sync_point_index < host_stub->timing.spans)
        run_interrupts(host_stub->game,
                       host_stub->timing.interrupts[host_stub->sync_point_index++]);
    return CPU_CONTINUE;
}

void bwi_elite_run_frame_interrupts(elite_host_stub *host_stub, unsigned count) {
    run_interrupts(host_stub->game, count);
}

void bwi_elite_run_remaining_interrupts(elite_host_stub *host_stub) {
    const bw_elite_game *state = host_stub->game->state;
    if (!host_stub->timing.spans && !elite_is_flight_over(state))
        run_interrupts(host_stub->game, state->frames_per_tick);
    while (host_stub->sync_point_index < host_stub->timing.spans)
        trap_sync_point(nullptr, host_stub);
}

void bwi_elite_connect_clock(elite_host_stub *host_stub) {
    const elite_symbol_table *symbols = &host_stub->game->symbols;
    const uint16_t sync_points[] = {symbols->sync_point_1, symbols->sync_point_2,
                                    symbols->sync_point_3, symbols->sync_point_4};
    for (size_t n = 0; n < COUNT_OF(sync_points) && sync_points[n]; n++)
        bwi_cpu_set_trap(&host_stub->game->cpu, sync_points[n], trap_sync_point, host_stub);
}
