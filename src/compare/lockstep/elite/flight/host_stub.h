/* A stub of the machine around the original: its keyboard, operating system, disc drive and 50
 * Hz interrupt. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_ELITE_FLIGHT_HOST_STUB_H
#define BEEBWORLD_COMPARE_LOCKSTEP_ELITE_FLIGHT_HOST_STUB_H

#include "beebworld/elite_game.h"
#include "compare/lockstep/elite/flight/journeys.h"
#include "compare/lockstep/elite/original.h"

typedef struct elite_host_stub {
    game_host *game;           /* whose state is a bw_elite_game */
    const bw_elite_data *data; /* the blueprints that replace the original's, or NULL */
    const uint8_t *catalogue;
    uint32_t keys;
    bw_timing timing; /* includes the interrupts that have not run yet */
    unsigned sync_point_index;
    bool always_draws; /* skip none of the routines that only draw */
    bool is_drawing;
    text_buffer *printed_text; /* receives printed letters; may be NULL */
} elite_host_stub;

/* These set the traps, which keep a pointer to `host_stub`. */
void bwi_elite_connect_keyboard(elite_host_stub *host_stub);
void bwi_elite_connect_system(elite_host_stub *host_stub);
void bwi_elite_connect_clock(elite_host_stub *host_stub);

/* Answers the second processor's request for the keys, in `block`. */
void bwi_elite_scan_host_keyboard(elite_host_stub *host_stub, uint8_t *block);

/* Runs `count` interrupts between two passes. */
void bwi_elite_run_frame_interrupts(elite_host_stub *host_stub, unsigned count);
/* Runs the tick's interrupts whose synchronisation points were not reached. */
void bwi_elite_run_remaining_interrupts(elite_host_stub *host_stub);

/* original.c */

/* Sets all the traps, which keep a pointer to `host_stub`. */
void bwi_elite_open_flight(elite_host_stub *host_stub, game_host *game);
void bwi_elite_load_flight(elite_host_stub *host_stub);

void bwi_elite_start_flight(elite_host_stub *host_stub, unsigned galaxy, unsigned system,
                            bw_elite_entry entry);
/* Launches again if `input` says so, and otherwise ticks. */
void bwi_elite_apply_input_to_original(elite_host_stub *host_stub, const elite_flight_input *input);

/* Returns the system as the original computes and prints it. */
bw_elite_system bwi_elite_query_original_system(elite_host_stub *host_stub, unsigned galaxy,
                                                unsigned system);

#endif
