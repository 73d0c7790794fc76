/* The features of each case, and the grouping of failed cases by them. */
#ifndef BEEBWORLD_COMPARE_DIFF_ANSWERS_FEATURES_H
#define BEEBWORLD_COMPARE_DIFF_ANSWERS_FEATURES_H

#include "util/name_index.h"

#define NO_VALUE INT32_MIN /* the routine returned before computing it */

/* An input, an intermediate value, or a property of a scene. */
typedef struct feature {
    text_buffer name;
    bool is_event;            /* its values are 0 or 1, and its name is a clause */
    const char *const *names; /* for its values, or NULL */
    int32_t *values;          /* for each case */
} feature;

/* Initially zeroed, except for `case_count`. */
typedef struct feature_set {
    size_t case_count;
    feature *items;
    int count;
    name_index index;
    int next_index;          /* the predicted feature, since most cases have the same order */
    text_buffer name_buffer; /* for building a name */
} feature_set;

/* Returns the feature called `name`, adding it if it is new. */
feature *bwi_find_or_add_feature(feature_set *features, const char *name, bool is_event);
void bwi_feature_set_free(feature_set *features);

enum { ALL_BITS = -1, MAX_CONDITIONS = 3 };

typedef struct condition {
    const feature *feature;
    int bit; /* or ALL_BITS */
    int32_t min, max;
    bool is_open_below, is_open_above; /* no case lies beyond that end */
} condition;

typedef struct case_group {
    condition conditions[MAX_CONDITIONS];
    int condition_count;
    size_t case_count, failed_count;
} case_group;

/* Finds the group of `candidates` that best separates `failed` cases from the others, and sets
 * `members` to it. It has no conditions if no feature separates them. Each array has an entry
 * for each case. */
case_group bwi_find_group(const feature_set *features, const bool *failed, const bool *candidates,
                          bool *members);
void bwi_add_conditions(text_buffer *out, const case_group *failure_group);

#endif
