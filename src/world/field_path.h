/* Field paths, such as objects[3].vx and world.random[0]. */
#ifndef BEEBWORLD_WORLD_FIELD_PATH_H
#define BEEBWORLD_WORLD_FIELD_PATH_H

#include "core/state/snapshot.h"
#include "util/text.h"

/* One or more elements of a field. An index that selects all elements is 0 in `first`. */
typedef struct field_selection {
    field_location first;
    bool all_group_elements, all_elements;
} field_selection;

/* Resolves `path` in `state_layout`. An index that is absent or `[:]` selects all elements. The
 * error's key is `path`. */
[[nodiscard]] bool bwi_parse_field_selection(const layout *state_layout, const char *path,
                                             field_selection *selection, bw_error *error);
/* As bwi_parse_field_selection, for a `path` that must name a single element. */
[[nodiscard]] bool bwi_parse_field_path(const layout *state_layout, const char *path,
                                        field_location *location, bw_error *error);

/* Appends the path of `location` to `out`. */
void bwi_append_field_path(text_buffer *out, const field_location *location);

#endif
