/* State to and from JSON, by its field table.
 *
 * A field is a number, a boolean, a name (FIELD_CHOICE), a list of names (FIELD_BITS), a hex
 * string without its trailing zero bytes (FIELD_HEX), or an array of numbers. */
#ifndef BEEBWORLD_WORLD_FIELDS_H
#define BEEBWORLD_WORLD_FIELDS_H

#include "core/state/snapshot.h"
#include "util/json/json.h"
#include "util/json/writer.h"
#include "world/field_path.h"

/* Returns the field of `group` called `name`, or NULL. */
const field *bwi_find_group_field(const field_group *group, const char *name);

/* Reads `value` as one element of the field `descriptor`; for FIELD_HEX, one byte. */
int64_t bwi_read_field_element(json *value, const field *descriptor);

/* Reads the member of `object` named by `descriptor` into the struct `base`. An absent member
 * changes nothing. */
void bwi_read_json_field(json *object, const field *descriptor, void *base);
/* Writes the field `descriptor` of the struct `base`, unless it is FIELD_ADDED and 0. */
void bwi_write_json_field(json_writer *out, const field *descriptor, const void *base);

/* Read and write every stored field of the struct `base`, as members of an object. */
void bwi_read_group_fields(json *object, const field_group *group, void *base);
void bwi_write_group_fields(json_writer *out, const field_group *group, const void *base);

/* Read and write the groups of `state_layout`, but not of its inner layout, as members of an
 * object: an object for a single struct, and an array of objects for several. */
void bwi_read_layout_groups(json *object, const layout *state_layout, void *world);
void bwi_write_layout_groups(json_writer *out, const layout *state_layout, const void *world);
/* As bwi_write_layout_groups, but also writes the FIELD_ADDED fields that are 0. */
void bwi_write_layout_groups_with_zeros(json_writer *out, const layout *state_layout,
                                        const void *world);

/* Returns whether the engine's state `actual` differs from the original's, `expected`. If so,
 * appends the path of the first such field and both values to `report`. */
bool bwi_describe_first_difference(const layout *state_layout, const void *actual,
                                   const void *expected, text_buffer *report);

#endif
