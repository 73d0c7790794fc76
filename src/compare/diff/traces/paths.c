#include "compare/diff/traces/paths.h"

#include "render/game_renderer.h"
#include "util/parse.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_coordinate(const column_pair *column) {
    static const char *const names[] = {"x", "y", "z", "position", nullptr};
    return is_slot_field(column) && bwi_find_name(names, column->field->ref.descriptor->name) >= 0;
}

static bool has_positions(const trace_diff *diff, int side) {
    for (const column_pair *column = diff->pairs.items;
         column < diff->pairs.items + diff->pairs.count; column++)
        if (column->indices[side] >= 0 && is_coordinate(column))
            return true;
    return false;
}

bool bwi_begin_path_recording(trace_diff *diff, bw_error *error) {
    if (!diff->reference.root)
        return SET_OPTION_ERROR(error, diff->options.option_prefix, "paths",
                                "needs a scene to draw on: %s", diff->reference_error.message);
    for (int side = 0; side < 2; side++)
        if (!has_positions(diff, side))
            return SET_OPTION_ERROR(error, diff->options.option_prefix, "paths",
                                    "draws paths, but %s has no column x, y or z",
                                    diff->sides[side].name);
    path_recorder *recorder = diff->paths = bwi_calloc_or_exit(sizeof *recorder);
    recorder->coordinates = (const column_pair **)bwi_calloc_or_exit(
        ((size_t)diff->pairs.count + 1) * sizeof *recorder->coordinates);
    for (int i = 0, count = 0; i < diff->pairs.count; i++)
        if (is_coordinate(&diff->pairs.items[i]))
            recorder->coordinates[count++] = &diff->pairs.items[i];
    recorder->paths.distance.is_per_slot = true;
    snprintf(recorder->paths.distance.title, sizeof recorder->paths.distance.title,
             "how far apart on the map");
    return bwi_open_side_replay(diff->reference_side, &recorder->background, error);
}

void bwi_path_recorder_free(path_recorder *recorder) {
    if (!recorder)
        return;
    bwi_replay_close(&recorder->background);
    free((void *)recorder->coordinates);
    free(recorder);
}

/* Values that the trace lacks, such as one coordinate or the sprite, come from the background. */
static bool locate_row(trace_diff *diff, int side, int row, int slot, map_point *point,
                       bw_error *error) {
    bw_world *background = &diff->paths->background.world;
    bool is_valid = false;
    for (const column_pair **next = diff->paths->coordinates; *next; next++) {
        const column_pair *column = *next;
        cell value;
        if (column->indices[side] < 0)
            continue;
        if (!bwi_read_value(diff, side, row, column, &value, error))
            return false;
        if (value.kind != CELL_BLANK &&
            !(is_valid = bwi_set_scene_value(background, column->field, slot, &value)))
            return true;
    }
    *point = bwi_get_game_renderer(background->ops)->locate_slot(background, slot);
    point->is_present = is_valid && (point->is_present || point->x || point->y);
    return true;
}

/* A trace with no slot column describes the only object. */
static int get_row_slot(const trace_diff *diff, int side, int row) {
    const bw_world *background = &diff->paths->background.world;
    int slot = has_slot_column(&diff->sides[side]) ? row : 0;
    while (slot != row && slot < MAP_SLOTS &&
           !background->ops->get_slot_type_name(background, slot))
        slot++;
    return slot;
}

static bool locate_objects(trace_diff *diff, int side, trail_sample *positions, bw_error *error) {
    const trace_side *source = &diff->sides[side];
    bw_world *background = &diff->paths->background.world;
    *positions = source->is_scene ? bwi_sample_slot_positions(&source->replay.world)
                                  : (trail_sample){(uint64_t)diff->tick};
    if (source->is_scene)
        return true;
    size_t size = background->ops->state_size;
    void *state_copy = memcpy(bwi_realloc_or_exit(nullptr, size), background->state, size);
    bool ok = true;
    for (int row = 0; ok && row < MAX_ROWS_PER_TICK; row++) {
        int slot = get_row_slot(diff, side, row);
        if (source->rows.has_row[row] && slot < MAP_SLOTS)
            ok = locate_row(diff, side, row, slot, &positions->slots[slot], error);
    }
    memcpy(background->state, state_copy, size);
    free(state_copy);
    return ok;
}

static void record_distances(trace_diff *diff, const trail_sample positions[2]) {
    path_recorder *recorder = diff->paths;
    bool wraps = bwi_get_game_renderer(recorder->background.world.ops)->wraps;
    for (int slot = 0; slot < MAP_SLOTS; slot++) {
        map_point a = positions[0].slots[slot], b = positions[1].slots[slot];
        if (!a.is_present || !b.is_present)
            continue;
        int64_t distance = llround(hypot(bwi_get_x_offset(wraps, a.x, b.x), b.y - a.y));
        bwi_plot_add_value(&recorder->paths.distance, (uint64_t)diff->tick, slot, distance);
        recorder->paths.differs[slot] |= distance > 0;
        if (distance && !recorder->paths.divergence.is_present) {
            recorder->paths.divergence = b;
            recorder->paths.divergence_tick = (uint64_t)diff->tick;
        }
    }
}

bool bwi_record_positions(trace_diff *diff, bw_error *error) {
    path_recorder *recorder = diff->paths;
    const trace_side *reference_side = diff->reference_side;
    if (reference_side->is_scene && has_current_tick(diff, (int)(reference_side - diff->sides)))
        memcpy(recorder->background.world.state, reference_side->replay.world.state,
               reference_side->replay.world.ops->state_size);
    trail_sample positions[2] = {0};
    for (int side = 0; side < 2; side++) {
        if (!has_current_tick(diff, side))
            continue;
        if (!locate_objects(diff, side, &positions[side], error))
            return false;
        if (has_current_tick(diff, !side) || !diff->options.partial)
            bwi_trail_history_add_sample(&recorder->paths.side_trails[side], &positions[side]);
    }
    record_distances(diff, positions);
    return true;
}

canvas bwi_draw_recorded_paths(const trace_diff *diff) {
    return bwi_draw_path_comparison(&diff->paths->paths, &diff->paths->background.world,
                                    diff->pairs.side_names);
}
