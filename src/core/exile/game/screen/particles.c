/* Particle updates. A particle is drawn by XOR, so drawing it again erases it. */
#include "core/exile/game/screen/particles.h"

#include "core/bits/inlining.h"
#include "core/exile/game/screen/pixels.h"
#include "core/exile/physics/water.h"

enum { BUBBLE_ACCELERATION = -3, RETURN_OPCODE = 0x60 };

typedef enum plot_result { OFF_SCREEN, ON_BACKGROUND, ON_TILE } plot_result;

/* The screen and its top left corner. A write to a pixel may alias anything in the game, but the
 * compiler can keep this copy in registers. */
typedef struct particle_target {
    exile_surface surface;
    uint16_t x, y;
    unsigned height;
} particle_target;

static inline particle_target get_particle_target(const exile_update *update) {
    bw_exile_game *game = update->game;
    return (particle_target){exile_get_surface(game, update->edition), game->view.x, game->view.y,
                             update->edition->screen_height};
}

/* A particle's `bits` are never those of the foreground. */
static inline plot_result toggle_dot(exile_surface surface, uint8_t bits, unsigned x, unsigned y) {
    unsigned offset = exile_get_pixel_offset(surface.first_cell, surface.offset_mask, x, y);
    uint8_t byte = surface.headless ? exile_get_foreground_pair(surface.bytes, offset)
                                    : (surface.bytes[offset] ^= bits);
    return byte & EXILE_FOREGROUND_PAIR ? ON_TILE : ON_BACKGROUND;
}

/* A particle on the top or bottom edge counts as off the screen, but if it was plotted before
 * the screen scrolled, the pixel that is still visible must be erased.
 * Original: particle plot (&205d). */
static inline plot_result toggle_particle(particle_target screen, const bw_exile_particle *particle,
                                          uint8_t flags) {
    unsigned x = (uint16_t)(particle->x - screen.x) / (unsigned)BW_EXILE_PIXEL_WIDTH;
    unsigned y = (uint16_t)(particle->y - screen.y - 1) / (unsigned)BW_EXILE_PIXEL_HEIGHT;
    bool tall = flags & EXILE_PARTICLE_TALL, plotted = flags & EXILE_PARTICLE_PLOTTED;
    uint8_t bits = exile_encode_pixel(flags & EXILE_PARTICLE_COLOUR, x);
    if (x >= BW_EXILE_SCREEN_WIDTH)
        return OFF_SCREEN;
    if (y > 0 && y < screen.height) {
        /* A branch on `tall` is unpredictable, so a short particle toggles a second pixel with
         * no bits. */
        toggle_dot(screen.surface, bits, x, y);
        return toggle_dot(screen.surface, bits * tall, x, y - tall);
    }
    if (plotted && y == 0)
        toggle_dot(screen.surface, bits, x, y);
    else if (plotted && tall && y == screen.height)
        toggle_dot(screen.surface, bits, x, y - 1);
    return OFF_SCREEN;
}

static void set_particle_colour(bw_exile_particle *particle, unsigned colour) {
    particle->look = (particle->look & ~EXILE_PARTICLE_COLOUR) | (colour & EXILE_PARTICLE_COLOUR);
}

static void remove_particle(bw_exile_game *game, unsigned index) {
    game->particles[index] = game->particles[--game->particle_count];
}

/* Moves and plots a particle. Returns whether it survives. Original: particle move (&2119). */
static inline bool move_particle(particle_target screen, bw_exile_particle *particle) {
    particle->x = (uint16_t)(particle->x + particle->vx);
    particle->y = (uint16_t)(particle->y + particle->vy);
    uint8_t flags = particle->look & ~EXILE_PARTICLE_PLOTTED;
    plot_result result = toggle_particle(screen, particle, flags);
    if (result == ON_TILE && !(flags & EXILE_PARTICLE_PIERCES)) {
        toggle_particle(screen, particle, flags);
        return false;
    }
    return result != OFF_SCREEN;
}

/* Under water the particle is a bubble: it rises, and is randomly cyan or white. */
static void apply_particle_gravity(exile_update *update, bw_exile_particle *particle,
                                   uint16_t waterline) {
    int acceleration = 1;
    if (particle->y >= waterline) {
        bool same_row = get_high_byte(particle->y) == get_high_byte(waterline);
        set_scratch_byte_and_carry(
            update, same_row ? get_low_byte(particle->y) : get_high_byte(particle->y), true);
        set_particle_colour(particle, exile_next_random(update) % 2 ? EXILE_WHITE : EXILE_CYAN);
        acceleration = BUBBLE_ACCELERATION + get_scratch_carry(update);
    }
    if (exile_clamp_int8(particle->vy + acceleration) == particle->vy + acceleration)
        particle->vy = (int8_t)(particle->vy + acceleration);
}

static bool update_particle(exile_update *update, particle_target screen,
                            bw_exile_particle *particle, uint16_t waterline) {
    uint8_t flags = particle->look;
    set_scratch_signs(update, flags & EXILE_PARTICLE_COLOUR);
    if (toggle_particle(screen, particle, flags) == OFF_SCREEN)
        return false;
    if (flags & EXILE_PARTICLE_FALLS)
        apply_particle_gravity(update, particle, waterline);
    if (flags & EXILE_PARTICLE_CYCLES_COLOUR)
        set_particle_colour(particle, flags + 1U);
    set_scratch_signs(update, particle->look & EXILE_PARTICLE_COLOUR);
    if (--particle->life != 0)
        return move_particle(screen, particle);
    particle->look = flags; /* the last particle's bytes stay in the table, past the end */
    return false;
}

static inline void update_all_particles(exile_update *update, bool headless) {
    bw_exile_game *game = update->game;
    uint16_t waterline = exile_get_waterline(update->world, get_high_byte(game->view.x));
    particle_target screen = get_particle_target(update);
    screen.surface = exile_specialise_surface(screen.surface, headless);
    game->particles_begun |= game->particle_count > 0;
    for (unsigned index = game->particle_count; index-- > 0;) {
        bw_exile_particle particle = game->particles[index];
        bool survives = update_particle(update, screen, &particle, waterline);
        game->particles[index] = particle;
        if (!survives)
            remove_particle(game, index);
    }
}

OUT_OF_LINE INLINE_CALLEES void bwi_exile_update_particles(exile_update *update) {
    if (update->game->headless)
        update_all_particles(update, true);
    else
        update_all_particles(update, false);
}

void bwi_exile_draw_particles(const exile_update *update) {
    const bw_exile_game *game = update->game;
    for (unsigned index = 0; index < game->particle_count; index++)
        toggle_particle(get_particle_target(update), &game->particles[index],
                        game->particles[index].look & ~EXILE_PARTICLE_PLOTTED);
}

/* If the table is full, this replaces a random particle. Original: particle slot (&2190). */
uint8_t bwi_exile_allocate_particle(exile_update *update) {
    bw_exile_game *game = update->game;
    set_scratch_carry(update, false);
    if (game->particle_count < BW_EXILE_PARTICLES)
        return game->particle_count++;
    uint8_t index = update->world->random[1] / EXILE_PARTICLE_BYTES;
    const bw_exile_particle *replaced = &game->particles[index];
    set_scratch_signs(update, replaced->look & EXILE_PARTICLE_COLOUR);
    plot_result result = toggle_particle(get_particle_target(update), replaced,
                                         replaced->look | EXILE_PARTICLE_PLOTTED);
    set_scratch_carry(update, result == OFF_SCREEN);
    return index;
}

/* For a particle's first move the original reuses its loop over all particles, by writing a
 * return opcode into it. That has not yet happened for the first particle of a game, so the loop
 * continues to the index before 0. */
static void set_scratch_after_first_move(exile_update *update, uint8_t index, bool survived) {
    const bw_exile_game *game = update->game;
    bool overshoots = survived && index == 0 && !game->particles_begun;
    set_scratch_index(update, (uint8_t)((index - overshoots) * EXILE_PARTICLE_BYTES));
    if (overshoots || game->particle_count == 0)
        set_scratch_byte_and_carry(update, RETURN_OPCODE, false);
    else
        set_scratch_byte_and_carry(
            update, survived ? 0 : (game->particle_count - 1) * EXILE_PARTICLE_BYTES, !survived);
}

void bwi_exile_launch_particle(exile_update *update, uint8_t index) {
    bw_exile_game *game = update->game;
    set_scratch_signs(update, game->particles[index].look & EXILE_PARTICLE_COLOUR);
    bool survived = move_particle(get_particle_target(update), &game->particles[index]);
    if (!survived)
        remove_particle(game, index);
    set_scratch_after_first_move(update, index, survived);
    game->particles_begun = true;
}
