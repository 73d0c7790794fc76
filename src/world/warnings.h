/* Messages for the user that arise during a run, such as that an object has been removed. */
#ifndef BEEBWORLD_WORLD_WARNINGS_H
#define BEEBWORLD_WORLD_WARNINGS_H

#include "world/world.h"

enum { MAX_WARNINGS = 10 };

struct warning_queue {
    bool includes_removals; /* even those that a step's events list */
    char messages[MAX_WARNINGS][256];
    unsigned count, read_count;
    const char *tracked_types[BW_EXILE_SLOTS]; /* the type that the scene put in each slot */
};

/* Returns false if warnings are not kept, or if there have been MAX_WARNINGS. */
static inline bool world_accepts_warnings(const bw_world *world) {
    return world->warnings && world->warnings->count < MAX_WARNINGS;
}

/* Calls the game's update_remarks, if warnings are accepted. */
static inline void world_update_warnings(bw_world *world, json *trigger) {
    if (world_accepts_warnings(world) && world->ops->update_warnings)
        world->ops->update_warnings(world, trigger);
}

void bwi_world_add_warning(const bw_world *world, const char *format, ...) PRINTF_LIKE(2);
/* Adds the remark that the game removed a `type` from `slot`, if includes_removals is set. */
void bwi_world_add_removal_warning(const bw_world *world, uint64_t tick, const char *type,
                                   int slot);

#endif
