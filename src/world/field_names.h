/* The name columns of a trace, which list Exile's collected equipment and pockets by name. They are
 * derived from numeric columns, so they follow all other columns and a comparison ignores them. */
#ifndef BEEBWORLD_WORLD_FIELD_NAMES_H
#define BEEBWORLD_WORLD_FIELD_NAMES_H

#include "beebworld/fields.h"
#include "world/columns.h"

enum { COLLECTED_NAMES_COLUMN, POCKET_NAMES_COLUMN, NAME_COLUMN_COUNT };

extern const char *const bwi_name_column_headers[NAME_COLUMN_COUNT];

/* Returns a mask with a bit for each name column whose field is among `columns`. */
unsigned bwi_select_name_columns(const trace_columns *columns);
bool bwi_is_name_column(const char *header);

/* Appends the names in `column`, separated by spaces. `world` must be Exile's whole game. */
void bwi_append_name_cell(text_buffer *out, const bw_world *world, int column);

/* Writes each name column of `columns` as a member. */
void bwi_put_name_columns(json_writer *out, const bw_world *world, const trace_columns *columns);

/* Appends the meaning of the element at `ref` in parentheses, after its name if it has one. */
void bwi_append_field_meaning(text_buffer *out, const field_location *ref);
/* Appends the name of `value` in parentheses, if it has one in the field at `ref`. */
void bwi_append_value_name(text_buffer *out, const field_location *ref, int64_t value);

#endif
