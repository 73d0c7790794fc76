/* The `columns` option: new names for a port's columns, and columns to exclude. */
#ifndef BEEBWORLD_COMPARE_DIFF_TABLE_COLUMN_MAP_H
#define BEEBWORLD_COMPARE_DIFF_TABLE_COLUMN_MAP_H

#include "beebworld/compare.h"
#include "util/name_index.h"

typedef struct column_mapping {
    char *column_name;
    const char *field_name; /* NULL to exclude the column */
    bool is_used;           /* a table has the column */
} column_mapping;

typedef struct column_map {
    column_mapping *entries;
    size_t count;
    name_index indices;
} column_map;

/* Parses `options->columns`, which must outlive `map`. Free `map` even after a failure. */
[[nodiscard]] bool bwi_column_map_parse(column_map *map, const bw_diff_options *options,
                                        bw_error *error);
void bwi_column_map_free(column_map *map);

/* Returns the entry for `column_name`; or NULL if there is none, or if `map` is NULL. */
column_mapping *bwi_column_map_find(column_map *map, const char *column_name);

/* Returns false and sets `error` if any entry is unused. */
[[nodiscard]] bool bwi_column_map_check_used(const column_map *map, const char *option_prefix,
                                             bw_error *error);

#endif
