/* Identifies the sides' world, and matches their columns to its fields. */
#include "compare/diff/traces/comparison.h"
#include "util/parse.h"
#include "world/field_names.h"

#include <stdlib.h>

static int count_known_columns(const trace_diff *diff, const world_ops *kind) {
    trace_columns known_columns = bwi_list_all_columns(kind->full_game_layout);
    name_index index = {};
    bwi_index_column_names(&known_columns, &index);
    int count = 0;
    for (const trace_side *side = diff->sides; side < diff->sides + 2; side++) {
        for (int column = 0; column < side->reader.table.column_count; column++) {
            const char *name = bwi_table_get_column_name(&side->reader.table, column);
            count += name && bwi_name_index_find(&index, name) >= 0;
        }
    }
    bwi_name_index_free(&index);
    bwi_columns_free(&known_columns);
    return count;
}

/* Returns the world that has the most of the sides' columns. A tie clears `is_world_known`. */
static const world_ops *infer_world(trace_diff *diff) {
    const world_ops *best_kind = nullptr;
    int max_count = -1;
    for (const world_ops *const *kind = bwi_all_world_ops; *kind; kind++) {
        int count = count_known_columns(diff, *kind);
        diff->is_world_known = count > max_count || (count < max_count && diff->is_world_known);
        best_kind = count > max_count ? *kind : best_kind;
        max_count = count > max_count ? count : max_count;
    }
    return best_kind;
}

static const world_ops *find_world(trace_diff *diff, bw_error *error) {
    const option_name world_option = bwi_format_option_name(diff->options.option_prefix, "world");
    const char *world_name = diff->options.world, *source_name = world_option.chars;
    for (const trace_side *side = diff->sides; side < diff->sides + 2; side++) {
        if (!side->configuration.world[0])
            continue;
        if (world_name && !bwi_is_same_name(world_name, side->configuration.world)) {
            bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                          "the worlds differ: %s is %s, and %s is %s", source_name, world_name,
                          side->name, side->configuration.world);
            return nullptr;
        }
        world_name = side->configuration.world;
        source_name = side->name;
    }
    diff->is_world_known = true;
    for (const world_ops *const *kind = bwi_all_world_ops; world_name && *kind; kind++)
        if (bwi_is_same_name((*kind)->name, world_name))
            return *kind;
    if (!diff->options.world)
        return infer_world(diff);
    SET_OPTION_ERROR(error, diff->options.option_prefix, "world",
                     "\"%.60s\" is invalid; expected exile or elite", diff->options.world);
    return nullptr;
}

static bool has_field(const bw_world *source, const trace_column *column) {
    const field_group *group;
    for (unsigned i = 0; (group = bwi_layout_get_group(source->ops->get_layout(source), i)); i++)
        if (group == column->ref.group)
            return true;
    return column->ref.group->per_slot;
}

static void add_field_pairs(trace_diff *diff) {
    pair_list *pairs = &diff->pairs;
    for (const trace_column *column = diff->known_columns.items;
         pairs->count < diff->known_columns.count; column++) {
        column_pair *pair = &pairs->items[pairs->count++];
        *pair = (column_pair){column->name, column, .is_known = true};
        pair->is_default = pair->is_selected =
            are_both_scenes(diff) || bwi_is_default_column(column);
        pair->is_exact =
            is_type_column(diff, pair) || !bwi_is_quantity_field(column->ref.descriptor);
        for (int side = 0; side < 2; side++)
            pair->indices[side] =
                diff->sides[side].is_scene && has_field(&diff->sides[side].replay.world, column)
                    ? 0
                    : NO_COLUMN;
    }
    bwi_index_column_names(&diff->known_columns, &pairs->indices);
}

static bool add_trace_pairs(trace_diff *diff, int side, bw_error *error) {
    const trace_reader *reader = &diff->sides[side].reader;
    for (int column = 0; column < reader->table.column_count; column++) {
        const char *name = bwi_table_get_column_name(&reader->table, column);
        if (!name)
            bwi_add_excluded_pair(&diff->pairs, side, &reader->table, column);
        if (!name || column == reader->tick_column || column == reader->slot_column ||
            column == reader->scene_column || bwi_is_name_column(name) ||
            bwi_is_padding_column(&reader->table, column))
            continue;
        column_pair *pair = bwi_find_or_add_pair(&diff->pairs, name);
        if (pair->indices[side] >= 0)
            return bwi_fail_duplicate_field(&reader->table, pair->indices[side], column, error);
        pair->name = name;
        bwi_attach_column(&diff->pairs, pair, side, &reader->table, column);
    }
    return true;
}

/* Slot numbers are compared by matching rows, so they are a pair only if one side lacks them. */
static void add_slot_pair(trace_diff *diff) {
    int side = has_slot_column(&diff->sides[1]);
    if (has_slot_column(&diff->sides[0]) == side)
        return;
    column_pair *pair = bwi_find_or_add_pair(&diff->pairs, "slot");
    pair->indices[side] = 0;
    pair->is_known = pair->is_default = pair->is_selected = true;
}

/* Shared pairs come first. Between scenes the default columns lead, as x says more than position_0.
 */
static int get_sort_key(const trace_diff *diff, const column_pair *pair) {
    return !is_shared(pair) ? 2 : are_both_scenes(diff) && !bwi_is_default_column(pair->field);
}

static void sort_pairs(trace_diff *diff) {
    pair_list *pairs = &diff->pairs;
    column_pair *sorted = bwi_calloc_or_exit((size_t)pairs->count * sizeof *sorted), *next = sorted;
    for (int key = 0; key <= 2; key++)
        for (int i = 0; i < pairs->count; i++)
            if (get_sort_key(diff, &pairs->items[i]) == key)
                *next++ = pairs->items[i];
    free(pairs->items);
    pairs->items = sorted;
}

static void summarise_selection(trace_diff *diff) {
    for (column_pair *pair = diff->pairs.items; pair < diff->pairs.items + diff->pairs.count;
         pair++) {
        /* A pattern such as "all" requests only the fields that the scene's world has. */
        if (pair->field && diff->reference.root && !has_field(&diff->reference.world, pair->field))
            pair->is_requested = false;
        if (!diff->is_world_known && !is_type_column(diff, pair))
            pair->field = nullptr;
        diff->shared_count += is_shared(pair);
        diff->compares_slots |= is_shared(pair) && !is_world_field(pair);
        diff->is_approximate |= pair->tolerance || (pair->is_default && !pair->is_selected);
    }
}

/* Only the compared columns count, since a note such as "1.5" says nothing about the others. */
static void choose_decimal_mark(trace_diff *diff, int side) {
    trace_reader *reader = &diff->sides[side].reader;
    unsigned hints = reader->tick_column < 0 ? 0 : reader->table.hints[reader->tick_column];
    for (int i = 0; i < diff->shared_count; i++)
        hints |= reader->table.hints[diff->pairs.items[i].indices[side]];
    if (diff->options.tolerance)
        hints &= HINT_POINT | HINT_COMMA; /* fractions are then expected */
    bwi_set_decimal_mark(&reader->table, diff->options.decimal_mark, hints);
}

static const layout *choose_layout(const trace_diff *diff, const world_ops *kind) {
    for (const trace_side *side = diff->sides; side < diff->sides + 2; side++)
        if (side->is_scene && bw_world_is_headless(&side->replay.world))
            return kind->get_layout(&side->replay.world);
    return kind->full_game_layout;
}

bool bwi_pair_trace_columns(trace_diff *diff, bw_error *error) {
    const trace_side *a = &diff->sides[0], *b = &diff->sides[1];
    const world_ops *kind = find_world(diff, error);
    const char *edition =
        *b->configuration.edition ? b->configuration.edition : a->configuration.edition;
    if (!kind || (diff->is_world_known && !a->is_scene && !b->is_scene &&
                  !bwi_check_games_for_world(diff->games, kind->name, edition, error)))
        return false;
    diff->known_columns = bwi_list_all_columns(choose_layout(diff, kind));
    int capacity =
        diff->known_columns.count + a->reader.table.column_count + b->reader.table.column_count + 1;
    diff->pairs = (pair_list){bwi_calloc_or_exit((size_t)capacity * sizeof(column_pair)),
                              .known_columns = &diff->known_columns,
                              .side_names = {a->name, b->name}, .is_port = {a->is_port, b->is_port},
                              .option_prefix = diff->options.option_prefix};
    add_field_pairs(diff);
    add_slot_pair(diff);
    if (!add_trace_pairs(diff, 1, error) || !add_trace_pairs(diff, 0, error) ||
        !bwi_select_pairs(&diff->pairs, &diff->options, error))
        return false;
    sort_pairs(diff);
    summarise_selection(diff);
    for (int side = 0; side < 2; side++)
        if (!diff->sides[side].is_scene)
            choose_decimal_mark(diff, side);
    return true;
}
