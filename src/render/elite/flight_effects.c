/* Draws the flight effects in the space view: dust, debris, lasers and sights. */
#include "core/elite/draw/style.h"
#include "core/elite/flight/display.h"
#include "render/elite/drawing.h"

enum { NEAR_PARTICLE_DISTANCE = 80, FAR_PARTICLE_DISTANCE = 144, CENTRE_X = 128, CENTRE_Y = 96 };

typedef struct particle_style {
    const elite_render_context *render_context;
    bool is_colour, is_debris;
} particle_style;

static void draw_particle(void *context, uint8_t x, uint8_t y, uint8_t distance) {
    static const uint8_t debris_colours[] = {YELLOW, RED, ORANGE, CYAN};
    const particle_style *style = context;
    int colour_index = distance < NEAR_PARTICLE_DISTANCE || style->is_debris ? WHITE : LIGHT_GREY,
        scale = style->render_context->scale;
    if (style->is_debris && style->is_colour)
        colour_index = debris_colours[distance % 4];
    int size = distance < NEAR_PARTICLE_DISTANCE  ? scale + scale / 2
               : distance < FAR_PARTICLE_DISTANCE ? scale
                                                  : scale - scale / 3;
    bwi_canvas_fill_rectangle(style->render_context->target, x * scale, y * scale, size, size,
                              colour_index);
}

static void draw_lines(const elite_render_context *render_context, uint8_t lines[][4],
                       unsigned count, int colour_index) {
    for (int is_glow = 1; is_glow >= 0; is_glow--)
        for (unsigned index = 0; index < count; index++)
            bwi_elite_draw_line(render_context, lines[index][0], lines[index][1], lines[index][2],
                                lines[index][3], colour_index, is_glow);
}

void bwi_elite_draw_flight_effects(const elite_render_context *render_context,
                                   const elite_picture *picture) {
    const bw_elite_game *game = picture->game;
    bool is_colour = bwi_elite_styles[game->bubble.version].plotter == ELITE_PLOT_COLOUR;
    bwi_elite_plot_dust(game, draw_particle, &(particle_style){render_context, is_colour, false});
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS && game->bubble.slots[slot]; slot++)
        bwi_elite_plot_debris(&game->bubble, slot, draw_particle,
                              &(particle_style){render_context, is_colour, true});

    uint8_t beams[ELITE_LASER_LINES][4], bolt[ELITE_BOLT_LINES][4];
    draw_lines(render_context, beams, bwi_elite_get_laser_lines(game, beams),
               is_colour ? RED : WHITE);
    draw_lines(render_context, bolt, bwi_elite_get_bolt_lines(game, bolt), CYAN);

    uint8_t sights[][4] = {{CENTRE_X - 20, CENTRE_Y, CENTRE_X - 10, CENTRE_Y},
                           {CENTRE_X + 20, CENTRE_Y, CENTRE_X + 10, CENTRE_Y},
                           {CENTRE_X, CENTRE_Y - 20, CENTRE_X, CENTRE_Y - 10},
                           {CENTRE_X, CENTRE_Y + 20, CENTRE_X, CENTRE_Y + 10}};
    if (bwi_elite_read_dials(game).sights)
        draw_lines(render_context, sights, 4, is_colour ? YELLOW : WHITE);
}
