#include "search/restarts.h"

enum {
    STALL_ROUNDS = 10,
    MIN_PROGRESS = 16, /* a distance */
    MIN_REWIND_TICKS = 32,
    REWIND_DOUBLINGS = 6
};

/* Returns term `index`, from 1, of Luby's sequence: 1, 1, 2, 1, 1, 2, 4, ... */
static uint32_t get_luby_term(uint32_t index) {
    for (;;) {
        uint64_t period = 1;
        while (period < index)
            period = 2 * period + 1;
        if (period == index)
            return (uint32_t)((period + 1) / 2);
        index -= (uint32_t)(period / 2);
    }
}

static uint32_t find_ancestor(const search_archive *archive, uint32_t node, uint32_t min_age) {
    uint32_t ticks = get_node(archive, node)->ticks;
    while (node != ROOT_NODE && ticks - get_node(archive, node)->ticks < min_age)
        node = get_node(archive, node)->parent;
    return node;
}

/* The first area is always that of the main set's stall, and each other is that of a detour's. */
static void update_avoided_areas(search_archive *archive) {
    archive_marks *marks = &archive->marks;
    avoided_areas *avoided = &marks->avoided;
    uint32_t detour_node = marks->nearest_nodes[RESTART_SET];
    if (is_detour(marks) && (avoided->count == MAX_AVOIDED_AREAS || detour_node == NO_INDEX))
        *avoided = (avoided_areas){};
    else if (is_detour(marks))
        avoided->areas[avoided->count++] = get_node(archive, detour_node)->area;
    avoided->areas[0] = get_node(archive, marks->nearest_nodes[MAIN_SET])->area;
    avoided->count += !avoided->count;
}

void bwi_restart_if_stalled(search_archive *archive, rng_state *rng) {
    archive_marks *marks = &archive->marks;
    uint32_t nearest = marks->nearest_nodes[marks->restart_count ? RESTART_SET : MAIN_SET];
    if (nearest != NO_INDEX &&
        get_node(archive, nearest)->distance + MIN_PROGRESS <= marks->stall_distance) {
        marks->stall_distance = get_node(archive, nearest)->distance;
        marks->stall_rounds = 0;
    }
    uint32_t pair_index = marks->restart_count ? (marks->restart_count - 1) / 2 + 1 : 1;
    if (++marks->stall_rounds <= STALL_ROUNDS * (uint64_t)get_luby_term(pair_index))
        return;
    update_avoided_areas(archive);
    marks->restart_count++;
    marks->stall_distance = UINT32_MAX;
    marks->stall_rounds = 0;
    uint32_t rewind_ticks = (uint32_t)MIN_REWIND_TICKS << bwi_rng_next_below(rng, REWIND_DOUBLINGS);
    bwi_archive_begin_restart(
        archive, is_detour(marks)
                     ? ROOT_NODE
                     : find_ancestor(archive, marks->nearest_nodes[MAIN_SET], rewind_ticks));
}
