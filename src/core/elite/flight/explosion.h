/* An exploding ship has no lines, so its heap holds the explosion instead. Particles are not
 * stored: they are regenerated from the same seeds each time. */
#ifndef BEEBWORLD_CORE_ELITE_FLIGHT_EXPLOSION_H
#define BEEBWORLD_CORE_ELITE_FLIGHT_EXPLOSION_H

#include "core/bits/bits.h"
#include "core/elite/bubble/version.h"

/* Offsets in the heap. */
enum {
    EXPLOSION_SIZE,
    EXPLOSION_AGE,
    EXPLOSION_END, /* the last byte in use */
    EXPLOSION_SEEDS,
    EXPLOSION_CENTRES = EXPLOSION_SEEDS + 4 /* x and y on screen for each cloud, 16 bits each */
};

/* The original does not check EXPLOSION_END, though a missile that hits an empty slot can
 * corrupt it. */
static inline unsigned elite_count_clouds(const uint8_t *heap, unsigned capacity) {
    unsigned used = heap[EXPLOSION_END] < capacity ? heap[EXPLOSION_END] + 1u : capacity;
    return used > EXPLOSION_CENTRES ? (used - EXPLOSION_CENTRES) / 4 : 0;
}

static inline uint8_t elite_get_cloud_end(unsigned cloud) {
    return (uint8_t)(EXPLOSION_CENTRES + 4 * cloud + 3);
}

static inline void elite_seed_cloud(const uint8_t *heap, unsigned cloud, uint8_t seeds[4]) {
    for (unsigned i = 0; i < 4; i++)
        seeds[i] = heap[EXPLOSION_SEEDS + i] ^ elite_get_cloud_end(cloud);
}

/* A cloud's particle count rises for half of its lifetime, and then falls. */
static inline unsigned elite_count_cloud_particles(const bw_elite_bubble *bubble,
                                                   const uint8_t *heap) {
    unsigned age = heap[EXPLOSION_AGE],
             strength = is_negative((uint8_t)age) ? UINT8_MAX - age : age;
    return (strength >> elite_get_version(bubble)->rules->weapons.particle_shift | 1) + 1;
}

#endif
