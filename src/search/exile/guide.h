/* Exile's guide. guide.c scores states, policy.c chooses keys and report.c describes obstacles. */
#ifndef BEEBWORLD_SEARCH_EXILE_GUIDE_H
#define BEEBWORLD_SEARCH_EXILE_GUIDE_H

#include "search/exile/distances.h"
#include "search/exile/inventory.h"
#include "search/guide.h"

typedef enum flight_mode : uint8_t { FOLLOW_PATH, FLY_STRAIGHT, PRESS_RANDOM_KEYS } flight_mode;

/* The random parameters of one rollout, and the keys that it chose last. */
typedef struct rollout_policy {
    flight_mode mode;
    int speed, look_ahead;
    int offset_x, offset_y; /* added to each waypoint; the heading in FLY_STRAIGHT */
    uint32_t direction_keys, held_keys, first_keys;
    uint32_t action_odds, redraw_odds; /* one in this many decisions; 0 for never */
    bool boosts, pursues_subgoals, forces_doors, attacks;
} rollout_policy;

typedef struct exile_guide {
    /* From set_goal. */
    path_finder *finder;
    const search_goal *goal;
    int item_type;  /* what to fetch before going to `destinations`; or BW_NO_TYPE */
    int event_type; /* the subject of an event in the goal; or BW_NO_TYPE */
    bool must_pocket_item, must_destroy;
    target_list items, destinations;
    target_list water; /* where to fill a flask, if the item is a full one */

    /* From score_state. */
    field_key key;
    uint32_t lock_hash;
    const distance_field *field; /* NULL if the goal has no position */
    int item_slot;               /* the item to fly straight at, or BW_NO_SLOT */
    int victim_slot;             /* the object to shoot at, or BW_NO_SLOT */
    bool should_teleport;
    const bw_fixture *next_barrier; /* the first within a few tiles along the path, or NULL */
    int barrier_steps;              /* the tiles to it */
    int grenade_slot;               /* of an active grenade at it, or BW_NO_SLOT */

    rollout_policy policy;
} exile_guide;

/* Whether an object of `type` is the item to fetch, or can be made into it. */
static inline bool is_goal_item(const exile_guide *guide, int type) {
    return type == guide->item_type ||
           (type == BW_EXILE_EMPTY_FLASK && guide->item_type == BW_EXILE_FULL_FLASK);
}

void bwi_exile_begin_rollout(void *context, rng_state *rng);
uint32_t bwi_exile_choose_keys(void *context, const bw_world *world, rng_state *rng);
void bwi_exile_describe_search_state(void *context, const bw_world *world, text_buffer *out);

#endif
