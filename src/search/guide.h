/* What a search needs to know about a game: how near a state is to a goal, and which keys to try.
 * Guides use integers only, so that every platform finds the same route. */
#ifndef BEEBWORLD_SEARCH_GUIDE_H
#define BEEBWORLD_SEARCH_GUIDE_H

#include "search/goals.h"
#include "search/score.h"
#include "util/rng.h"

enum { TICKS_PER_DECISION = 2 };

/* A guide may cache, but its results depend only on the arguments since the last set_goal. */
typedef struct guide_ops {
    void *(*create)(const bw_world *world);
    void (*destroy)(void *guide);
    /* `start` is the state in which the previous goal was met. `goal` outlives the next call. */
    void (*set_goal)(void *guide, const search_goal *goal, const bw_world *start);
    state_score (*score_state)(void *guide, const bw_world *world, const avoided_areas *avoided);
    /* Draws the parameters of choose_keys for one rollout. */
    void (*begin_rollout)(void *guide, rng_state *rng);
    /* Returns the keys for the next TICKS_PER_DECISION ticks. score_state has just seen `world`. */
    uint32_t (*choose_keys)(void *guide, const bw_world *world, rng_state *rng);
    /* Appends lines on how far `world` is from the goal, and what lies between. */
    void (*describe_state)(void *guide, const bw_world *world, text_buffer *out);
} guide_ops;

extern const guide_ops bwi_exile_guide_ops, bwi_elite_guide_ops;

#endif
