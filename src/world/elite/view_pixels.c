#include "world/elite/view_pixels.h"

#include "core/elite/bubble/slots.h"
#include "core/elite/draw/draw.h"
#include "core/elite/flight/display.h"

#include <string.h>

enum {
    CENTRE_X = 128,
    CENTRE_Y = 96,
    NEAR_PARTICLE_DISTANCE = 80,
    FAR_PARTICLE_DISTANCE = 144,
    CELL_SIZE = 8
};

typedef struct plotter {
    bw_elite_screen *screen;
    uint8_t version;
    bool is_colour;
    bool is_debris; /* otherwise dust */
} plotter;

static void plot_line(const plotter *state, const uint8_t line[4], uint8_t colour_pattern,
                      bool is_span) {
    uint8_t pattern = state->is_colour ? colour_pattern : ELITE_PATTERN_MONOCHROME;
    bw_elite_plot(state->screen, &(bw_elite_stroke){line[0], line[1], line[2], line[3], pattern,
                                                    .version = state->version, .span = is_span});
}

/* A particle stays within one character cell, and so may be moved left or down. Original: PIXEL. */
static void plot_particle(void *context, uint8_t x, uint8_t y, uint8_t distance) {
    static const uint8_t debris_patterns[] = {ELITE_PATTERN_YELLOW, ELITE_PATTERN_RED,
                                              ELITE_PATTERN_YELLOW, ELITE_PATTERN_CYAN};
    const plotter *state = context;
    unsigned pattern = !state->is_colour  ? ELITE_PATTERN_MONOCHROME
                       : state->is_debris ? debris_patterns[distance % 4]
                                          : ELITE_PATTERN_WHITE;
    unsigned width = state->is_colour || distance < FAR_PARTICLE_DISTANCE ? 2 : 1;
    unsigned left = x - (width == 2 && (x + 1) % (state->is_colour ? 4 : CELL_SIZE) == 0);
    for (unsigned column = left; column < left + width; column++) {
        uint8_t colour = pattern >> column % 4 * 2 & 3;
        state->screen->pixels[y][column] ^= colour;
        if (distance < NEAR_PARTICLE_DISTANCE)
            state->screen->pixels[y % CELL_SIZE ? y - 1 : y + 1][column] ^= colour;
    }
}

/* Redrawing the sun would give it a different random fringe. So it is drawn without a pen, only
 * to find its centre. The rows that the tick left are then plotted by erasing them, as happens
 * when it moves behind the player. */
static void plot_sun(elite_drawing *drawing, const bw_elite_bubble *bubble, bw_elite_ship sun) {
    const bw_elite_pen *line_callback = drawing->line_callback;
    drawing->line_callback = nullptr;
    bwi_elite_draw_body(drawing, ELITE_SUN_SLOT, &sun);
    *drawing->bubble = *bubble;
    drawing->line_callback = line_callback;
    sun.position[AXIS_Z] = bw_elite_coordinate(-1);
    bwi_elite_draw_body(drawing, ELITE_SUN_SLOT, &sun);
}

/* A ship is drawn from the lines in its heap, so one that has just spawned is not visible. */
static void plot_slots(const bw_elite_bubble *bubble, const bw_elite_data *data,
                       bw_elite_screen *screen) {
    bw_elite_bubble scratch = *bubble;
    bw_elite_pen line_callback = bw_elite_screen_pen(screen);
    elite_drawing drawing;
    bwi_elite_begin_drawing(&drawing, &scratch, data, &line_callback);
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS && bubble->slots[slot]; slot++) {
        bw_elite_ship view_ship = bubble->ships[slot];
        bwi_elite_transform_to_view(&view_ship, bubble->player.view);
        if (bubble->slots[slot] == BW_ELITE_SUN)
            plot_sun(&drawing, bubble, view_ship);
        else if (elite_is_body(bubble->slots[slot]))
            bwi_elite_draw_body(&drawing, slot, &view_ship);
        else if (!(view_ship.flags & BW_ELITE_EXPLODING))
            bwi_elite_emit_stored_lines(&drawing, slot);
    }
}

/* The small cross erases the middle of the large one. Original: SIGHT. */
static void plot_sights(const plotter *state, uint8_t laser) {
    bool is_beam = laser == BW_ELITE_BEAM_LASER || laser == BW_ELITE_MILITARY_LASER;
    for (uint8_t size = 20; laser && size; size -= 10) {
        const uint8_t horizontal[] = {CENTRE_X - size, CENTRE_Y, CENTRE_X + size, CENTRE_Y};
        const uint8_t vertical[] = {CENTRE_X, CENTRE_Y - size, CENTRE_X, CENTRE_Y + size};
        plot_line(state, horizontal, is_beam ? ELITE_PATTERN_CYAN : ELITE_PATTERN_YELLOW, true);
        plot_line(state, vertical, is_beam ? ELITE_PATTERN_CYAN : ELITE_PATTERN_YELLOW, false);
    }
}

void bwi_elite_plot_view(const bw_elite_game *game, const bw_elite_data *data,
                         bw_elite_screen *screen) {
    const bw_elite_bubble *bubble = &game->bubble;
    plotter state = {screen, bubble->version,
                     bwi_elite_styles[bubble->version].plotter == ELITE_PLOT_COLOUR};
    memset(screen, 0, sizeof *screen);
    plot_slots(bubble, data, screen);
    bwi_elite_plot_dust(game, plot_particle, &state);
    state.is_debris = true;
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS && bubble->slots[slot]; slot++)
        bwi_elite_plot_debris(bubble, slot, plot_particle, &state);

    uint8_t beams[ELITE_LASER_LINES][4], bolt[ELITE_BOLT_LINES][4];
    for (unsigned n = game->laser_showing ? bwi_elite_get_laser_lines(game, beams) : 0; n-- > 0;)
        plot_line(&state, beams[n], ELITE_PATTERN_RED, false);
    for (unsigned n = bwi_elite_get_bolt_lines(game, bolt); n-- > 0;)
        plot_line(&state, bolt[n], ELITE_PATTERN_CYAN, false);
    plot_sights(&state, game->lasers[bubble->player.view]);
}
