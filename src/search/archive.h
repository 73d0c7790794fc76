/* The states found on the way to one goal, in the manner of Go-Explore. A state is stored as the
 * keys from its parent. Only those that tasks have started from are cached in full. */
#ifndef BEEBWORLD_SEARCH_ARCHIVE_H
#define BEEBWORLD_SEARCH_ARCHIVE_H

#include "search/tasks.h"

/* The structs here have only uint32_t members, so that a checkpoint can store them as words. */
typedef struct word_array {
    uint32_t *words;
    size_t count, capacity;
} word_array;

/* Appends `count` zeroed words, and returns the first. */
uint32_t *bwi_word_array_extend(word_array *array, size_t count);

#define WORDS_IN(type) (sizeof(type) / sizeof(uint32_t))

constexpr uint32_t NO_INDEX = UINT32_MAX;
enum { ROOT_NODE = 0 };

typedef struct archive_node {
    uint32_t parent;               /* a lower index; the root is its own parent */
    uint32_t first_key, key_count; /* from the parent, in the archive's `keys` */
    uint32_t ticks;                /* from the root */
    uint32_t area, distance, penalty;
    uint32_t task_count; /* how many tasks have started from it */
    uint32_t cache_slot; /* or NO_INDEX */
} archive_node;

/* The best states would never include one that waits, as for a slow door, or one that is slow to
 * gain a little ground against a wind. So a cell also keeps a recent state and its nearest. */
enum { RECENT_VARIANT = GUIDE_VARIANTS, NEAREST_VARIANT, CELL_VARIANTS };

typedef struct archive_cell {
    uint32_t area, context;
    uint32_t visit_count;
    uint32_t best_node;
    uint32_t nodes[CELL_VARIANTS]; /* or NO_INDEX */
} archive_cell;

typedef struct cache_entry {
    uint32_t node;
    uint32_t is_referenced; /* since the clock hand last passed */
} cache_entry;

/* Two sets of cells share the nodes. The main set has every sample. The restart set has only those
 * of the current restart, which is a second search from one node, begun when the search stalls. */
typedef enum cell_set_id : uint32_t { MAIN_SET, RESTART_SET, CELL_SETS } cell_set_id;

typedef struct cell_set {
    word_array cells;
    word_array area_visits; /* empty, or a count for each area */
    word_array table;       /* open addressing: a cell's index plus 1, or 0 */
} cell_set;

/* What a checkpoint stores of an archive, besides its arrays. */
typedef struct archive_marks {
    uint32_t nearest_nodes[CELL_SETS]; /* the restart set's may be NO_INDEX */
    uint32_t goal_node;                /* the best that meets the goal, or NO_INDEX */
    cell_set_id goal_set;              /* whose task first met the goal */
    uint32_t clock_hand;
    uint32_t restart_count;
    avoided_areas avoided; /* by the latest detour */
    /* The least distance since the last restart, and the rounds since that last fell. */
    uint32_t stall_distance, stall_rounds;
} archive_marks;

/* Where a task starts. */
typedef struct task_origin {
    cell_set_id set;
    uint32_t cell, node;
} task_origin;

enum { NODES, KEYS, CACHE_ENTRIES, ARCHIVE_ARRAYS };

typedef struct search_archive {
    archive_marks marks;
    word_array arrays[ARCHIVE_ARRAYS];
    cell_set sets[CELL_SETS];
    stored_state **states; /* for each cache entry. The first is the root's, and is never evicted */
    size_t max_states, max_array_size;
} search_archive;

static inline archive_node *get_node(const search_archive *archive, size_t index) {
    return (archive_node *)archive->arrays[NODES].words + index;
}

static inline archive_cell *get_cell(const cell_set *set, size_t index) {
    return (archive_cell *)set->cells.words + index;
}

static inline cache_entry *get_cache_entry(const search_archive *archive, size_t index) {
    return (cache_entry *)archive->arrays[CACHE_ENTRIES].words + index;
}

static inline size_t count_nodes(const search_archive *archive) {
    return archive->arrays[NODES].count / WORDS_IN(archive_node);
}

static inline size_t count_cells(const cell_set *set) {
    return set->cells.count / WORDS_IN(archive_cell);
}

static inline size_t count_cache_entries(const search_archive *archive) {
    return archive->arrays[CACHE_ENTRIES].count / WORDS_IN(cache_entry);
}

/* Returns the estimated length of the whole route through `node`, in units of distance. */
static inline uint64_t estimate_route_cost(const archive_node *node) {
    return (uint64_t)node->ticks * DISTANCE_PER_TICK + node->penalty + node->distance;
}

/* Initialises an archive with no nodes, which will use up to `max_memory_mb`. */
void bwi_archive_init(search_archive *archive, uint32_t max_memory_mb);
void bwi_archive_free(search_archive *archive);
void bwi_archive_add_root(search_archive *archive, const stored_state *state, state_score score);
/* Empties the restart set, and gives it a first cell that holds only `node`. */
void bwi_archive_begin_restart(search_archive *archive, uint32_t node);
bool bwi_archive_is_full(const search_archive *archive);

/* Appends the keys that lead to `node` to `keys`, and returns the state that they start from: the
 * root's if `from_root`, or else that of the nearest cached ancestor. */
const stored_state *bwi_archive_trace_keys(const search_archive *archive, uint32_t node,
                                           bool from_root, word_array *keys);

/* Merges the `result` of a task that started from `origin`. */
void bwi_archive_merge_result(search_archive *archive, task_origin origin,
                              const task_result *result);

/* Whether the marks and arrays, which were read from a checkpoint, are consistent. */
bool bwi_archive_is_valid(const search_archive *archive);
/* Recomputes what a checkpoint omits, by replaying from `root_state`. */
void bwi_archive_rebuild(search_archive *archive, task_runner *runner,
                         const stored_state *root_state);

#endif
