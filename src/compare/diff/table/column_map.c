#include "compare/diff/table/column_map.h"

#include "compare/option_name.h"

#include <stdlib.h>
#include <string.h>

bool bwi_column_map_parse(column_map *map, const bw_diff_options *options, bw_error *error) {
    *map = (column_map){bwi_calloc_or_exit((options->column_count + 1) * sizeof *map->entries)};
    for (size_t i = 0; i < options->column_count; i++) {
        const char *item = options->columns[i], *equals = strrchr(item, '=');
        if (!equals || equals == item)
            return SET_OPTION_ERROR(error, options->option_prefix, "columns",
                                    "\"%.60s\" is invalid; expected NAME=FIELD, or NAME= to leave "
                                    "the column out",
                                    item);
        char *column_name = bwi_strdup_or_exit(item);
        column_name[equals - item] = '\0';
        map->entries[map->count++] =
            (column_mapping){column_name, equals[1] ? equals + 1 : nullptr};
        if (bwi_name_index_add(&map->indices, column_name, (int)i) != (int)i)
            return SET_OPTION_ERROR(error, options->option_prefix, "columns",
                                    "the column \"%.60s\" is mapped twice", column_name);
    }
    return true;
}

void bwi_column_map_free(column_map *map) {
    for (size_t i = 0; i < map->count; i++)
        free(map->entries[i].column_name);
    free(map->entries);
    bwi_name_index_free(&map->indices);
}

column_mapping *bwi_column_map_find(column_map *map, const char *column_name) {
    int index = map && map->count ? bwi_name_index_find(&map->indices, column_name) : -1;
    return index < 0 ? nullptr : &map->entries[index];
}

bool bwi_column_map_check_used(const column_map *map, const char *option_prefix, bw_error *error) {
    for (size_t i = 0; i < map->count; i++)
        if (!map->entries[i].is_used)
            return SET_OPTION_ERROR(error, option_prefix, "columns",
                                    "the port's file has no column \"%.60s\"",
                                    map->entries[i].column_name);
    return true;
}
