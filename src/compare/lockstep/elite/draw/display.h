/* Captures what an original Elite draws, from its plotting calls and its screen memory. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_ELITE_DRAW_DISPLAY_H
#define BEEBWORLD_COMPARE_LOCKSTEP_ELITE_DRAW_DISPLAY_H

#include "compare/lockstep/elite/draw/cases.h"
#include "compare/lockstep/elite/original.h"

typedef struct elite_display {
    game_host *game;              /* whose state is an elite_drawn */
    elite_slot_draw_result *slot; /* the one being drawn */
    uint16_t next_byte_handler; /* the BBC Micro's routine for the next byte over the Tube, or 0 */
    bool last_was_span;         /* NES: whether its tiles are combined with the screen by exclusive
                                 * or */
} elite_display;

/* Sets the traps, which keep a pointer to `display`. */
void bwi_elite_open_drawing(elite_display *display, game_host *game);
/* Loads `test_case` as if the screen had been cleared, with the scratch bytes that drawing reads
 * set to zero. */
void bwi_elite_load_drawing(game_host *game, const elite_draw_case *test_case);
void bwi_elite_draw_original(elite_display *display, const elite_draw_case *test_case);
void bwi_elite_read_drawing(elite_display *display);

/* Sets the traps that depend on how the version plots and stores pixels. */
void bwi_elite_install_screen_traps(elite_display *display);
/* Moves the plotted pixels into the original's state, and clears its screen memory. */
void bwi_elite_collect_screen(elite_display *display);

#endif
