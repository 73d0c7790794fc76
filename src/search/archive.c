#include "search/archive.h"

#include <stdlib.h>
#include <string.h>

enum { VISITS_PER_TASK = 4 }; /* a rollout that passes through a cell is one visit */

uint32_t *bwi_word_array_extend(word_array *array, size_t count) {
    if (!array->words || count > array->capacity - array->count) {
        array->capacity = array->count + array->count / 2 + count + 1;
        array->words = bwi_realloc_or_exit(array->words, array->capacity * sizeof(uint32_t));
    }
    array->count += count;
    return memset(array->words + array->count - count, 0, count * sizeof(uint32_t));
}

/* Three eighths of the memory are for states, and as much for the arrays, which may have half as
 * much again in spare capacity. */
void bwi_archive_init(search_archive *archive, uint32_t max_memory_mb) {
    enum { STATE_OVERHEAD = 32, MAX_ARRAYS_SIZE = 1 << 30 };
    uint64_t share = ((uint64_t)max_memory_mb << 20) * 3 / 8;
    *archive = (search_archive){
        .marks = {.nearest_nodes = {ROOT_NODE, NO_INDEX},
                  .goal_node = NO_INDEX,
                  .stall_distance = UINT32_MAX},
        .max_states = (size_t)(share / (STORED_STATE_SIZE + STATE_OVERHEAD)),
        .max_array_size = share < MAX_ARRAYS_SIZE ? (size_t)share : MAX_ARRAYS_SIZE};
    archive->states =
        (stored_state **)bwi_calloc_or_exit(archive->max_states * sizeof(stored_state *));
}

void bwi_archive_free(search_archive *archive) {
    for (size_t i = 0; i < archive->max_states; i++)
        free(archive->states[i]);
    free((void *)archive->states);
    for (int i = 0; i < ARCHIVE_ARRAYS; i++)
        free(archive->arrays[i].words);
    for (size_t i = 0; i < CELL_SETS; i++) {
        free(archive->sets[i].cells.words);
        free(archive->sets[i].area_visits.words);
        free(archive->sets[i].table.words);
    }
    *archive = (search_archive){};
}

bool bwi_archive_is_full(const search_archive *archive) {
    enum { MAX_TABLE_WORDS_PER_CELL = 4 };
    size_t word_count = 0;
    for (const cell_set *set = archive->sets; set < archive->sets + CELL_SETS; set++)
        word_count +=
            count_cells(set) * MAX_TABLE_WORDS_PER_CELL + set->cells.count + set->area_visits.count;
    for (int i = 0; i < ARCHIVE_ARRAYS; i++)
        word_count += archive->arrays[i].count;
    return word_count * sizeof(uint32_t) >= archive->max_array_size;
}

static uint32_t *find_table_entry(const cell_set *set, uint32_t area, uint32_t context) {
    for (size_t position = combine_hash(context, area);; position++) {
        uint32_t *entry = &set->table.words[position & (set->table.count - 1)];
        if (!*entry || (get_cell(set, *entry - 1)->area == area &&
                        get_cell(set, *entry - 1)->context == context))
            return entry;
    }
}

static void rebuild_cell_table(cell_set *set) {
    size_t size = 1024;
    while (size <= 2 * count_cells(set))
        size *= 2;
    set->table.count = 0;
    bwi_word_array_extend(&set->table, size);
    for (uint32_t i = 0; i < count_cells(set); i++)
        *find_table_entry(set, get_cell(set, i)->area, get_cell(set, i)->context) = i + 1;
}

static archive_cell *find_or_add_cell(cell_set *set, state_score score) {
    if (set->table.count <= 2 * count_cells(set))
        rebuild_cell_table(set);
    uint32_t *entry = find_table_entry(set, score.area, score.context);
    if (!*entry) {
        archive_cell *cell =
            (archive_cell *)bwi_word_array_extend(&set->cells, WORDS_IN(archive_cell));
        *entry = (uint32_t)count_cells(set);
        *cell = (archive_cell){score.area, score.context, .best_node = NO_INDEX};
        for (int i = 0; i < CELL_VARIANTS; i++)
            cell->nodes[i] = NO_INDEX;
    }
    return get_cell(set, *entry - 1);
}

/* Empties `set`, and gives it a first cell that holds `node`. */
static void reset_cell_set(cell_set *set, uint32_t node, state_score score) {
    set->cells.count = set->area_visits.count = set->table.count = 0;
    bwi_word_array_extend(&set->area_visits, AREA_COUNT);
    archive_cell *cell = find_or_add_cell(set, score);
    cell->best_node = cell->nodes[score.variant] = node;
}

static uint32_t add_node(search_archive *archive, archive_node node) {
    *(archive_node *)bwi_word_array_extend(&archive->arrays[NODES], WORDS_IN(archive_node)) = node;
    return (uint32_t)count_nodes(archive) - 1;
}

/* Returns a new cache slot, or evicts by the clock algorithm. */
static uint32_t allocate_cache_slot(search_archive *archive) {
    size_t count = count_cache_entries(archive);
    if (count < archive->max_states) {
        bwi_word_array_extend(&archive->arrays[CACHE_ENTRIES], WORDS_IN(cache_entry));
        return (uint32_t)count;
    }
    for (;;) {
        uint32_t slot = archive->marks.clock_hand =
            archive->marks.clock_hand % (uint32_t)(count - 1) + 1;
        cache_entry *entry = get_cache_entry(archive, slot);
        if (!entry->is_referenced) {
            get_node(archive, entry->node)->cache_slot = NO_INDEX;
            return slot;
        }
        entry->is_referenced = false;
    }
}

static void store_state(search_archive *archive, uint32_t slot, const stored_state *state) {
    archive->states[slot] = bwi_realloc_or_exit(archive->states[slot], sizeof *state);
    *archive->states[slot] = *state;
}

/* The ancestors of a state in use are likely to be needed again, so they count as referenced. */
static void cache_state(search_archive *archive, uint32_t node, const stored_state *state) {
    enum { REFERENCED_GENERATIONS = 4 };
    if (get_node(archive, node)->cache_slot == NO_INDEX) {
        uint32_t slot = get_node(archive, node)->cache_slot = allocate_cache_slot(archive);
        get_cache_entry(archive, slot)->node = node;
        store_state(archive, slot, state);
    }
    for (int i = 0; i < REFERENCED_GENERATIONS; i++, node = get_node(archive, node)->parent)
        if (get_node(archive, node)->cache_slot != NO_INDEX)
            get_cache_entry(archive, get_node(archive, node)->cache_slot)->is_referenced = true;
}

void bwi_archive_add_root(search_archive *archive, const stored_state *state, state_score score) {
    add_node(archive, (archive_node){.area = score.area,
                                     .distance = score.distance,
                                     .penalty = score.penalty,
                                     .cache_slot = NO_INDEX});
    reset_cell_set(&archive->sets[MAIN_SET], ROOT_NODE, score);
    cache_state(archive, ROOT_NODE, state);
}

void bwi_archive_begin_restart(search_archive *archive, uint32_t node) {
    reset_cell_set(&archive->sets[RESTART_SET], node,
                   (state_score){.area = get_node(archive, node)->area});
    archive->marks.nearest_nodes[RESTART_SET] = NO_INDEX;
}

const stored_state *bwi_archive_trace_keys(const search_archive *archive, uint32_t node,
                                           bool from_root, word_array *keys) {
    const archive_node *last = get_node(archive, node), *first = last;
    while (from_root ? first->ticks != 0 : first->cache_slot == NO_INDEX)
        first = get_node(archive, first->parent);
    uint32_t *words = bwi_word_array_extend(keys, last->ticks - first->ticks);
    for (; last != first; last = get_node(archive, last->parent))
        memcpy(words + (last->ticks - last->key_count - first->ticks),
               archive->arrays[KEYS].words + last->first_key, last->key_count * sizeof *words);
    return archive->states[first->cache_slot];
}

static bool is_better(const search_archive *archive, const archive_node *node, uint32_t other) {
    return other == NO_INDEX ||
           estimate_route_cost(node) < estimate_route_cost(get_node(archive, other));
}

static bool is_nearer(const search_archive *archive, const archive_node *node, uint32_t other) {
    return other == NO_INDEX || node->distance < get_node(archive, other)->distance;
}

static void add_visits(cell_set *set, archive_cell *cell, uint32_t count) {
    cell->visit_count += count;
    set->area_visits.words[cell->area] += count;
}

/* Merges `node`, the next to be added, into a set. Returns whether the set now refers to it. */
static bool merge_sample(search_archive *archive, cell_set_id set_id, const archive_node *node,
                         state_score score, bool is_recent) {
    cell_set *set = &archive->sets[set_id];
    if (set_id == RESTART_SET)
        score.context = combine_hash(score.context, score.detail);
    archive_cell *cell = find_or_add_cell(set, score);
    add_visits(set, cell, !score.detail || set_id == RESTART_SET);
    uint32_t index = (uint32_t)count_nodes(archive);
    bool is_best = is_better(archive, node, cell->nodes[score.variant]);
    bool is_nearest = is_nearer(archive, node, cell->nodes[NEAREST_VARIANT]);
    if (is_best && is_better(archive, node, cell->best_node))
        cell->best_node = index;
    if (is_best || is_recent)
        cell->nodes[is_best ? score.variant : RECENT_VARIANT] = index;
    if (is_nearest)
        cell->nodes[NEAREST_VARIANT] = index;
    if (is_nearest && is_nearer(archive, node, archive->marks.nearest_nodes[set_id]))
        archive->marks.nearest_nodes[set_id] = index;
    return is_best || is_nearest || is_recent;
}

static bool merge_goal_sample(search_archive *archive, cell_set_id set_id, archive_node *node) {
    archive_marks *marks = &archive->marks;
    node->distance = 0;
    if (!is_better(archive, node, marks->goal_node))
        return false;
    if (marks->goal_node == NO_INDEX)
        marks->goal_set = set_id;
    marks->goal_node = (uint32_t)count_nodes(archive);
    return true;
}

static void merge_rollout(search_archive *archive, task_origin origin,
                          const search_rollout *rollout, bool retains_last_sample) {
    uint32_t parent = origin.node;
    uint32_t key_count = 0;
    for (uint32_t i = 0; i < rollout->sample_count; i++) {
        const rollout_sample *sample = &rollout->samples[i];
        bool is_last = i + 1 == rollout->sample_count;
        archive_node node = {.parent = parent,
                             .first_key = (uint32_t)archive->arrays[KEYS].count,
                             .key_count = sample->ticks,
                             .ticks = get_node(archive, parent)->ticks + sample->ticks,
                             .area = sample->score.area,
                             .distance = sample->score.distance,
                             .penalty = sample->score.penalty,
                             .cache_slot = NO_INDEX};
        bool is_referenced = false;
        if (is_last && rollout->meets_goal)
            is_referenced = merge_goal_sample(archive, origin.set, &node);
        else
            for (cell_set_id id = MAIN_SET; id <= origin.set; id++)
                is_referenced |=
                    merge_sample(archive, id, &node, sample->score, is_last && retains_last_sample);
        if (is_referenced) {
            add_node(archive, node);
            key_count = sample->ticks;
        }
    }
    memcpy(bwi_word_array_extend(&archive->arrays[KEYS], key_count), rollout->keys,
           key_count * sizeof(uint32_t));
}

void bwi_archive_merge_result(search_archive *archive, task_origin origin,
                              const task_result *result) {
    cell_set *set = &archive->sets[origin.set];
    add_visits(set, get_cell(set, origin.cell), VISITS_PER_TASK);
    get_node(archive, origin.node)->task_count++;
    cache_state(archive, origin.node, &result->state);
    for (int i = 0; i < ROLLOUTS_PER_TASK; i++)
        merge_rollout(archive, origin, &result->rollouts[i], i == 0);
}

static bool is_node_valid(const search_archive *archive, uint32_t index) {
    const archive_node *node = get_node(archive, index);
    if (node->area >= AREA_COUNT || (node->cache_slot != NO_INDEX &&
                                     (node->cache_slot >= count_cache_entries(archive) ||
                                      get_cache_entry(archive, node->cache_slot)->node != index)))
        return false;
    if (index == ROOT_NODE)
        return node->parent == ROOT_NODE && node->ticks == 0 && node->cache_slot == 0;
    return node->parent < index && node->key_count && node->key_count <= MAX_ROLLOUT_TICKS &&
           (uint64_t)node->first_key + node->key_count <= archive->arrays[KEYS].count &&
           node->ticks == (uint64_t)get_node(archive, node->parent)->ticks + node->key_count;
}

static bool is_node_or_none(const search_archive *archive, uint32_t index) {
    return index == NO_INDEX || index < count_nodes(archive);
}

static bool is_set_valid(const search_archive *archive, const cell_set *set) {
    bool ok = set->cells.count % WORDS_IN(archive_cell) == 0 && count_cells(set) &&
              set->area_visits.count == AREA_COUNT;
    for (size_t index = 0; ok && index < count_cells(set); index++) {
        const archive_cell *cell = get_cell(set, index);
        ok = cell->area < AREA_COUNT && cell->best_node < count_nodes(archive);
        for (int i = 0; i < CELL_VARIANTS; i++)
            ok &= is_node_or_none(archive, cell->nodes[i]);
    }
    return ok;
}

static bool are_marks_valid(const search_archive *archive) {
    const archive_marks *marks = &archive->marks;
    return marks->nearest_nodes[MAIN_SET] < count_nodes(archive) &&
           is_node_or_none(archive, marks->nearest_nodes[RESTART_SET]) &&
           is_node_or_none(archive, marks->goal_node) &&
           marks->goal_set <= (marks->restart_count ? RESTART_SET : MAIN_SET) &&
           marks->avoided.count <= MAX_AVOIDED_AREAS;
}

bool bwi_archive_is_valid(const search_archive *archive) {
    const word_array *arrays = archive->arrays;
    const cell_set *restart_set = &archive->sets[RESTART_SET];
    size_t node_count = count_nodes(archive);
    bool ok = arrays[NODES].count % WORDS_IN(archive_node) == 0 &&
              arrays[CACHE_ENTRIES].count % WORDS_IN(cache_entry) == 0 &&
              count_cache_entries(archive) <= archive->max_states && are_marks_valid(archive) &&
              is_set_valid(archive, &archive->sets[MAIN_SET]) &&
              (archive->marks.restart_count ? is_set_valid(archive, restart_set)
                                            : !restart_set->cells.count);
    for (uint32_t i = 0; ok && i < node_count; i++)
        ok = is_node_valid(archive, i);
    for (size_t i = 0; ok && i < count_cache_entries(archive); i++)
        ok = get_cache_entry(archive, i)->node < node_count &&
             get_node(archive, get_cache_entry(archive, i)->node)->cache_slot == i;
    return ok;
}

void bwi_archive_rebuild(search_archive *archive, task_runner *runner,
                         const stored_state *root_state) {
    for (size_t i = 0; i < CELL_SETS; i++)
        rebuild_cell_table(&archive->sets[i]);
    store_state(archive, 0, root_state);
    word_array keys = {};
    stored_state state = *root_state;
    for (uint32_t i = 1; i < count_nodes(archive); i++) {
        archive_node *node = get_node(archive, i);
        uint32_t slot = node->cache_slot;
        if (slot == NO_INDEX)
            continue;
        keys.count = 0;
        node->cache_slot = NO_INDEX;
        const stored_state *ancestor = bwi_archive_trace_keys(archive, i, false, &keys);
        bwi_task_runner_replay(runner, ancestor, keys.words, keys.count);
        bwi_task_runner_copy_state(runner, &state);
        store_state(archive, slot, &state);
        node->cache_slot = slot;
    }
    free(keys.words);
}
