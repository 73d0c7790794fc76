#include "search/selection.h"

#include "search/restarts.h"

/* The origins with the lowest priorities so far, in order. */
typedef struct origin_ranking {
    size_t count, capacity;
    uint64_t priorities[TASKS_PER_ROUND];
    task_origin origins[TASKS_PER_ROUND];
} origin_ranking;

static void rank_origin(origin_ranking *ranking, uint64_t priority, task_origin origin) {
    if (ranking->count < ranking->capacity)
        ranking->count++;
    else if (priority >= ranking->priorities[ranking->count - 1])
        return;
    size_t position = ranking->count - 1;
    for (; position && ranking->priorities[position - 1] > priority; position--) {
        ranking->priorities[position] = ranking->priorities[position - 1];
        ranking->origins[position] = ranking->origins[position - 1];
    }
    ranking->priorities[position] = priority;
    ranking->origins[position] = origin;
}

/* The distance that a visit to a cell, and a visit to any cell of its area, count as. The first
 * strategy trusts the guide, and the last all but ignores it. */
static const struct {
    uint32_t cell_weight, area_weight;
} strategies[] = {{2, 0}, {8, 1}, {24, 8}, {128, 128}};

enum { STRATEGY_COUNT = sizeof strategies / sizeof *strategies };

static void select_from_set(const search_archive *archive, cell_set_id set_id, rng_state *rng,
                            task_origin *origins, size_t origin_count) {
    const cell_set *set = &archive->sets[set_id];
    size_t tasks_per_strategy = origin_count / STRATEGY_COUNT;
    origin_ranking rankings[STRATEGY_COUNT];
    for (int i = 0; i < STRATEGY_COUNT; i++)
        rankings[i] = (origin_ranking){.capacity = tasks_per_strategy};
    /* The first node of a restart was scored with no avoided areas, so it only seeds the others. */
    for (uint32_t index = set_id == RESTART_SET && count_cells(set) > 1; index < count_cells(set);
         index++) {
        const archive_cell *cell = get_cell(set, index);
        const archive_node *node = get_node(archive, cell->best_node);
        uint64_t area_visits = set->area_visits.words[cell->area];
        for (int i = 0; i < STRATEGY_COUNT; i++)
            rank_origin(&rankings[i],
                        node->distance + node->penalty + node->ticks / 4 +
                            (uint64_t)cell->visit_count * strategies[i].cell_weight +
                            area_visits * strategies[i].area_weight,
                        (task_origin){set_id, index, cell->best_node});
    }
    for (size_t i = 0; i < origin_count; i++) {
        const origin_ranking *ranking = &rankings[i / tasks_per_strategy];
        origins[i] = ranking->origins[i % tasks_per_strategy % ranking->count];
        uint32_t node =
            get_cell(set, origins[i].cell)->nodes[bwi_rng_next_below(rng, CELL_VARIANTS)];
        if (node != NO_INDEX && get_node(archive, origins[i].node)->task_count)
            origins[i].node = node;
    }
}

void bwi_select_for_exploration(const search_archive *archive, rng_state *rng,
                                task_origin origins[TASKS_PER_ROUND]) {
    size_t restart_task_count = archive->marks.restart_count ? TASKS_PER_ROUND / 2 : 0;
    select_from_set(archive, MAIN_SET, rng, origins + restart_task_count,
                    TASKS_PER_ROUND - restart_task_count);
    if (restart_task_count)
        select_from_set(archive, RESTART_SET, rng, origins, restart_task_count);
}

void bwi_select_for_shortening(const search_archive *archive, uint32_t sweep_ticks,
                               task_origin origins[TASKS_PER_ROUND]) {
    enum { BEAM_WIDTH = 16, WINDOW_TICKS = 2 * SWEEP_TICKS_PER_ROUND, TASK_WEIGHT = 8 };
    origin_ranking ranking = {.capacity = BEAM_WIDTH};
    /* A detour's distances agree with the route that it found. */
    cell_set_id set_id = is_detour(&archive->marks) ? archive->marks.goal_set : MAIN_SET;
    const cell_set *set = &archive->sets[set_id];
    for (uint32_t index = 0; index < count_cells(set); index++) {
        for (int variant = 0; variant < GUIDE_VARIANTS; variant++) {
            uint32_t node_index = get_cell(set, index)->nodes[variant];
            if (node_index == NO_INDEX || get_node(archive, node_index)->ticks > sweep_ticks)
                continue;
            const archive_node *node = get_node(archive, node_index);
            uint64_t age = sweep_ticks - node->ticks;
            rank_origin(&ranking,
                        estimate_route_cost(node) + (uint64_t)node->task_count * TASK_WEIGHT +
                            (age > WINDOW_TICKS ? age * MAX_DISTANCE : 0),
                        (task_origin){set_id, index, node_index});
        }
    }
    for (size_t i = 0; i < TASKS_PER_ROUND; i++)
        origins[i] = ranking.count ? ranking.origins[i % ranking.count] : (task_origin){};
}
