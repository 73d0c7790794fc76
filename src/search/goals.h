/* Goals: their syntax, and testing a world against one. */
#ifndef BEEBWORLD_SEARCH_GOALS_H
#define BEEBWORLD_SEARCH_GOALS_H

#include "world/world.h"

enum {
    MAX_CONDITIONS = 4,
    MAX_GOAL_LENGTH = 255,
    MAX_PATH_LENGTH = 63,
    COMPARISON_STEP = 32,
    ANY_TYPE = -1
};

typedef enum condition_kind : uint8_t {
    CONDITION_TILE,
    CONDITION_COLLECT,
    CONDITION_HOLD,
    CONDITION_WON,
    CONDITION_EVENT,
    CONDITION_COMPARISON
} condition_kind;

/* The outcomes of a comparison. An operator is a mask of those that it accepts. */
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4 };

typedef struct goal_condition {
    condition_kind kind;
    uint8_t tile_x, tile_y;
    int type;              /* of the item, or of the event's subject; or ANY_TYPE */
    const char *type_name; /* as events spell it; NULL for ANY_TYPE */
    const char *event_name;
    bool is_destruction; /* Exile: the event is a change from `type` to an explosion or a fire */
    char field_path[MAX_PATH_LENGTH + 1];
    bw_place field_ref;
    unsigned accepted_orders;
    int64_t operand, field_range;
} goal_condition;

/* A goal is met when all of its conditions hold on one tick. */
typedef struct search_goal {
    char text[MAX_GOAL_LENGTH + 1];
    goal_condition conditions[MAX_CONDITIONS];
    unsigned condition_count;
} search_goal;

/* Parses the `length` characters of `text` as a goal for `world`. `error` has no location. */
[[nodiscard]] bool bwi_search_parse_goal(const bw_world *world, const char *text, size_t length,
                                         search_goal *goal, bw_error *error);

/* Returns the first condition of `kind` in `goal`, or NULL. */
const goal_condition *bwi_search_find_condition(const search_goal *goal, condition_kind kind);

/* A CONDITION_EVENT needs `world` to keep its events. */
bool bwi_search_is_condition_met(const goal_condition *condition, const bw_world *world);
bool bwi_search_is_goal_met(const search_goal *goal, const bw_world *world);

/* Returns a distance that falls to 0 as the fields approach the comparisons of `goal`. Each that is
 * not met counts as at least COMPARISON_STEP. */
uint32_t bwi_search_measure_comparisons(const search_goal *goal, const bw_world *world);

#endif
