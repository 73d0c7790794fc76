/* Names the state as columns: one for each element of each field.
 *
 * A column has its field's name, followed by the index for an array: timer, nose_0. If an
 * earlier field has that name, it is prefixed with its group's: player_energy. A field in an
 * array of structs other than the slots is always qualified: dust_3_x. */
#ifndef BEEBWORLD_WORLD_COLUMNS_H
#define BEEBWORLD_WORLD_COLUMNS_H

#include "core/state/snapshot.h"
#include "util/name_index.h"
#include "world/scene.h"

enum { TRACE_MAX_SLOTS = 32, COLUMN_NAME_SIZE = 48 };

typedef struct trace_column {
    char name[COLUMN_NAME_SIZE];
    bool is_qualified;  /* `name` begins with its group's */
    bool is_requested;  /* by the `field_list` of bwi_select_columns */
    field_location ref; /* for a slot's field, the row supplies group_element */
} trace_column;

/* A slot's columns come first, and then the world's. */
typedef struct trace_columns {
    int count, slot_column_count;
    trace_column *items;
    unsigned name_column_mask; /* set by bwi_select_columns; see field_names.h */
} trace_columns;

/* Every trace has `type`, which is shown by name. It is the first column of every list. */
enum { TYPE_COLUMN = 0 };

trace_columns bwi_list_all_columns(const layout *state_layout);
/* Lists the columns of the fields marked FIELD_TRACED. */
trace_columns bwi_list_default_columns(const layout *state_layout);
void bwi_columns_free(trace_columns *columns);

/* Updates `selected`, which has an entry for each of `columns`, by the comma-separated
 * `field_list`. An item is a column, a field, a group, a pattern with * or ?, "all" or "none".
 * It is selected, or after a minus deselected. */
[[nodiscard]] bool bwi_apply_field_list(const trace_columns *columns, const char *field_list,
                                        bool *selected, bw_error *error);
/* Sets `columns` to the default ones as changed by `field_list`, which may be NULL. Free them
 * even after a failure. */
[[nodiscard]] bool bwi_select_columns(const layout *state_layout, const char *field_list,
                                      trace_columns *columns, bw_error *error);

bool bwi_is_default_column(const trace_column *column);
/* Writes the name of `column` with its group's as a prefix: ships_nose_0. */
void bwi_format_qualified_name(const trace_column *column, char name[COLUMN_NAME_SIZE]);

/* Adds each column's index to `index`, under its name and its qualified name. */
void bwi_index_column_names(const trace_columns *columns, name_index *index);

/* Returns the offset in the state of the struct that holds the field of `column`. */
size_t bwi_get_column_offset(const trace_column *column, int slot);
/* `column` must not be TYPE_COLUMN. */
int64_t bwi_get_column_value(const bw_world *source, const trace_column *column, int slot);

#endif
