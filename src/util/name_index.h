/* A hash map from names to integers, in which nose_0, Nose 0 and nose[0] are one name. */
#ifndef BEEBWORLD_UTIL_NAME_INDEX_H
#define BEEBWORLD_UTIL_NAME_INDEX_H

#include "util/text.h"

/* A zeroed index is empty. */
typedef struct name_index {
    text_buffer keys, lookup_key;
    struct name_entry *entries;
    size_t count, capacity;
} name_index;

/* Appends `name` in lower case, with an underscore for each separator. */
void bwi_normalise_name(text_buffer *out, const char *name);

/* Returns the value for `name`, or -1. */
int bwi_name_index_find(name_index *index, const char *name);
/* Stores `value` for `name` unless it has one already. Returns the stored value. */
int bwi_name_index_add(name_index *index, const char *name, int value);
void bwi_name_index_free(name_index *index);

#endif
