/* Particles: up to 32 pixels that exist only on the screen. They affect play because they
 * consume random numbers, and their lifetime depends on the pixels that they hit. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_SCREEN_PARTICLES_H
#define BEEBWORLD_CORE_EXILE_GAME_SCREEN_PARTICLES_H

#include "core/exile/game/game.h"

/* The bits of a particle's `look`. */
enum {
    EXILE_PARTICLE_COLOUR = 0x07,
    EXILE_PARTICLE_CYCLES_COLOUR = 0x08, /* takes the next colour each tick */
    EXILE_PARTICLE_FALLS = 0x10,         /* or rises, in water */
    EXILE_PARTICLE_PIERCES = 0x20,       /* survives in front of a tile */
    EXILE_PARTICLE_TALL = 0x40,          /* two pixels */
    EXILE_PARTICLE_PLOTTED = 0x80
};

/* The bits of an emitter's `launch_flags`. */
enum {
    EXILE_INHERITS_VELOCITY = 0x01, /* adds the object's velocity */
    EXILE_FROM_MIDDLE_X = 0x02,
    EXILE_FROM_BACK = 0x04, /* the left edge, or the right if the object is flipped */
    EXILE_FROM_MIDDLE_Y = 0x08,
    EXILE_FROM_OBJECT = 0x20, /* or else from the caller's position */
    EXILE_AGAINST_THRUST = 0xc0,
    EXILE_AGAINST_MOTION = 0x80 /* with neither, along `update->polar.angle` */
};

typedef enum exile_emitter_id {
    EXILE_PLASMA_EMITTER,
    EXILE_JETPACK_EMITTER,
    EXILE_EXPLOSION_EMITTER,
    EXILE_FIREBALL_EMITTER,
    EXILE_TRAIL_EMITTER,
    EXILE_ENGINE_EMITTER,
    EXILE_AIM_EMITTER,
    EXILE_SPARKLE_EMITTER, /* stars and spores */
    EXILE_FLASK_EMITTER,
    EXILE_SPLASH_EMITTER,
    EXILE_WIND_EMITTER,
    EXILE_EMITTER_COUNT
} exile_emitter_id;

/* Parameters for new particles. Each `_spread` masks a random byte. */
typedef struct exile_emitter {
    uint8_t id;
    uint8_t life, life_spread;
    uint8_t speed, speed_spread;
    uint8_t flags, flags_spread;
    uint8_t launch_flags;
    uint8_t position_spread[2], velocity_spread[2]; /* x, then y */
} exile_emitter;

/* Copy one to change it, as plasma does for `launch_flags` and bullets for `flags`. */
extern const exile_emitter bwi_exile_emitters[EXILE_EMITTER_COUNT];

/* Emits `count` particles (at least 1) at (`x`, `y`), unless that is more than a tile off the
 * screen. If the table is full, each replaces a random particle.
 * Original: particle emission (&21c1). */
void bwi_exile_emit_particles(exile_update *update, const exile_emitter *emitter, unsigned count,
                              uint16_t x, uint16_t y);

/* As bwi_exile_emit_particles, for an emitter that has EXILE_FROM_OBJECT. */
static inline void exile_emit_from_object(exile_update *update, const exile_emitter *emitter,
                                          unsigned count) {
    bwi_exile_emit_particles(update, emitter, count, update->object.x, update->object.y);
}

/* As bwi_exile_emit_particles, from a quarter of a tile above and to the left of the working copy.
 * Original: emission around an object (&9c1c). */
void bwi_exile_emit_around_object(exile_update *update, exile_emitter_id id, unsigned count);

/* Emits the exhaust of a working copy whose ax or ay is not zero. Original: exhaust (&1f76). */
void bwi_exile_emit_exhaust(exile_update *update);

/* Two of the hooks that physics calls. */
void bwi_exile_emit_splash(exile_update *update, uint8_t depth);
void bwi_exile_emit_wind_particle(exile_update *update);

/* Updates every particle, once a tick, after the screen has scrolled.
 * Original: particle loop (&20b1). */
void bwi_exile_update_particles(exile_update *update);

/* Draws every particle where it is, on a screen that lacks them. */
void bwi_exile_draw_particles(const exile_update *update);

enum { EXILE_PARTICLE_BYTES = 8 }; /* the size of a particle in the original's table */

/* For emitters.c: allocates an index for a new particle, and makes that particle's first move. */
uint8_t bwi_exile_allocate_particle(exile_update *update);
void bwi_exile_launch_particle(exile_update *update, uint8_t index);

#endif
