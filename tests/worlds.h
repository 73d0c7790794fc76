/* The four kinds of world behind one interface, each with an endless seeded run. It is
 * freestanding, so that every platform runs the same cases. */
#ifndef BEEBWORLD_TEST_WORLDS_H
#define BEEBWORLD_TEST_WORLDS_H

#include "beebworld/snapshot.h"
#include "core/state/field.h"

typedef union any_world {
    bw_exile_world exile;
    bw_exile_game exile_game;
    bw_elite_bubble elite;
    bw_elite_game elite_game;
} any_world;

typedef struct world_kind {
    const char *name;
    const layout *world_layout;
    size_t size, snapshot_max;
    void (*start)(any_world *world, uint32_t seed);
    /* Periodically adds objects, or restarts at a new location. */
    void (*perturb)(any_world *world, uint32_t seed, uint32_t tick);
    /* Worlds with no player ignore the keys. */
    void (*tick)(any_world *world, uint32_t keys, const bw_observer *observer);
    uint64_t (*hash)(const any_world *world);
    size_t (*save)(const any_world *world, void *bytes, size_t capacity);
    bw_status (*load)(any_world *world, const void *bytes, size_t size);
} world_kind;

enum { WORLD_KINDS = 4, ANY_SNAPSHOT_MAX = BW_EXILE_GAME_SNAPSHOT_MAX };

extern const world_kind world_kinds[WORLD_KINDS];

/* Returns random keys, which change every 8 ticks. */
uint32_t generate_world_keys(uint32_t seed, uint32_t tick);

/* Runs ticks `first_tick` up to `end_tick`. The result depends only on `seed` and `world`. */
void world_run(const world_kind *kind, any_world *world, uint32_t seed, uint32_t first_tick,
               uint32_t end_tick, const bw_observer *observer);

#endif
