/* Copies a trace's state into the scene. Fields that the trace lacks keep the engine's values. */
#include "compare/diff/stages/attribution.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void remove_object(bw_world *world, int slot) {
    char source[32];
    bw_error ignored;
    json *step = bwi_json_parse(
        "", 1, source, (size_t)snprintf(source, sizeof source, "{\"remove\":%d}", slot), &ignored);
    bwi_scene_run_step(world, step, nullptr, nullptr);
    bwi_json_free(step);
}

/* Copies the trace's `row` into `slot`, and clears `is_valid` if the state cannot hold it. */
static bool apply_row(trace_diff *diff, int row, int slot, bool *is_valid, bw_error *error) {
    int trace_index = !diff->attribution->scene_side;
    bw_world *world = &diff->sides[!trace_index].replay.world;
    for (const column_pair *column = diff->pairs.items;
         column < diff->pairs.items + diff->shared_count; column++) {
        cell value;
        if (!bwi_read_value(diff, trace_index, row, column, &value, error))
            return false;
        if (value.kind == CELL_BLANK || (is_slot_field(column) && slot == NO_SLOT_ROW))
            continue;
        /* If `type` is not a stored field, it can only be checked. */
        if (is_type_column(diff, column) && !column->field->ref.group->count) {
            const char *type = world->ops->get_slot_type_name(world, slot);
            *is_valid =
                *is_valid && type && world->ops->find_type_number(world, type) == value.integer;
        } else {
            *is_valid = bwi_set_scene_value(world, column->field, slot, &value) && *is_valid;
        }
    }
    *is_valid = *is_valid && (slot == NO_SLOT_ROW || world->ops->get_slot_type_name(world, slot));
    return true;
}

static bool apply_tick(trace_diff *diff, bool *is_valid, bw_error *error) {
    trace_side *side = &diff->sides[diff->attribution->scene_side];
    const trace_side *trace = &diff->sides[!diff->attribution->scene_side];
    bw_world *world = &side->replay.world;
    const layout *state_layout = world->ops->get_layout(world);
    size_t size = world->ops->state_size;
    void *state_copy = memcpy(bwi_realloc_or_exit(nullptr, size), world->state, size);
    bool lists_every_slot = has_slot_column(trace) && !diff->options.partial, ok = true;
    int first_slot = NO_SLOT_ROW;
    for (int slot = TRACE_MAX_SLOTS; slot--;) {
        if (side->rows.has_row[slot] && lists_every_slot && !trace->rows.has_row[slot])
            remove_object(world, slot);
        first_slot = side->rows.has_row[slot] ? slot : first_slot;
    }
    for (int row = 0; ok && row < MAX_ROWS_PER_TICK; row++)
        if (trace->rows.has_row[row])
            ok = apply_row(diff, row, has_slot_column(trace) ? row : first_slot, is_valid, error);
    bw_error ignored;
    *is_valid = *is_valid && bwi_world_check_state(world, state_layout, &ignored) &&
                world->ops->check_tick(world, &ignored);
    if (!*is_valid)
        memcpy(world->state, state_copy, size);
    free(state_copy);
    return ok;
}

bool bwi_restart_from_trace(trace_diff *diff, bw_error *error) {
    stage_attribution *attribution = diff->attribution;
    const tick_rows *trace_rows = &diff->sides[!attribution->scene_side].rows;
    if (diff->sides[attribution->scene_side].rows.has_ended)
        return true;
    if (!attribution->starts_from_trace && diff->tick && trace_rows->tick == diff->tick &&
        !trace_rows->has_ended && !attribution->unranked_count++)
        attribution->first_unranked_tick = diff->tick;
    bool is_logged = !trace_rows->has_ended && trace_rows->tick == diff->tick;
    attribution->starts_from_trace = is_logged || diff->tick == 0;
    return !is_logged || apply_tick(diff, &attribution->starts_from_trace, error);
}
