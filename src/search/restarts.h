/* When a search stalls, half of its tasks go to a restart. Two kinds alternate. A retry starts a
 * little before the nearest state, in case an early arrival there had a hidden cost, such as a door
 * that has begun to close, and tells finer positions apart there. A detour starts from the root,
 * and avoids the areas of earlier stalls. */
#ifndef BEEBWORLD_SEARCH_RESTARTS_H
#define BEEBWORLD_SEARCH_RESTARTS_H

#include "search/archive.h"

static inline bool is_detour(const archive_marks *marks) {
    return marks->restart_count && marks->restart_count % 2 == 0;
}

/* Returns the areas that the tasks of `set` avoid. */
static inline avoided_areas get_avoided_areas(const archive_marks *marks, cell_set_id set) {
    return set == RESTART_SET && is_detour(marks) ? marks->avoided : (avoided_areas){};
}

/* Returns the distance below which the tasks of `set` report `detail`. */
static inline uint32_t get_detail_distance(const search_archive *archive, cell_set_id set) {
    enum { DETAIL_RANGE = 64 };
    const archive_marks *marks = &archive->marks;
    bool is_retry = set == RESTART_SET && !is_detour(marks);
    return is_retry ? get_node(archive, marks->nearest_nodes[MAIN_SET])->distance + DETAIL_RANGE
                    : 0;
}

/* Counts a round of exploration, and begins a restart if too many have come no nearer. */
void bwi_restart_if_stalled(search_archive *archive, rng_state *rng);

#endif
