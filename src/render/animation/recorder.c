/* Records a run's frames and plotted values in a bw_film. */
#include "render/animation/recorder.h"

#include "util/parse.h"
#include "world/columns.h"
#include "world/field_path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bw_film *bw_film_new(bw_form form, const bw_view *view, unsigned options) {
    bw_film *animation = bwi_calloc_or_exit(sizeof *animation);
    *animation = (bw_film){form, *view, options, bw_painter_new(0), .ticks_per_frame = 1};
    return animation;
}

void bw_film_free(bw_film *animation) {
    if (!animation)
        return;
    for (size_t i = 0; i < animation->frame_count; i++)
        bw_world_free(animation->frames[i]);
    for (int i = 0; i < animation->plot_count; i++)
        free(animation->plots[i]);
    bw_world_free(animation->latest_world);
    bw_painter_free(animation->renderer);
    bwi_canvas_free(&animation->composite);
    free(animation);
}

static bool find_column(const layout *state_layout, const char *name, field_location *location,
                        bw_error *error) {
    trace_columns columns = bwi_list_all_columns(state_layout);
    suggestion suggester = {.input_text = name};
    for (int i = 0; i < columns.count && !location->descriptor; i++) {
        bwi_suggestion_add_candidate(&suggester, columns.items[i].name);
        if (i != TYPE_COLUMN && bwi_is_same_name(columns.items[i].name, name))
            *location = columns.items[i].ref;
    }
    if (bwi_is_same_name(name, columns.items[TYPE_COLUMN].name))
        bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "\"%s\" is a name, and cannot be plotted",
                      name);
    else if (!location->descriptor && *name && suggester.best_match &&
             !bwi_is_same_name(suggester.best_match, name))
        bwi_set_error(error, BW_ERROR_UNKNOWN_FIELD,
                      "no field \"%s\" to plot; did you mean \"%s\"?", name, suggester.best_match);
    else if (!location->descriptor)
        bwi_set_error(error, BW_ERROR_UNKNOWN_FIELD, "no field \"%s\" to plot", name);
    bwi_columns_free(&columns);
    return location->descriptor;
}

static bool resolve_plotted_field(const bw_film *animation, const char *name,
                                  plotted_field *plotted, bw_error *error) {
    const layout *state_layout = bwi_form_descriptors[animation->form].state_layout;
    field_location location = {0};
    bool is_path = strchr(name, '.');
    if (!(is_path ? bwi_parse_field_path(state_layout, name, &location, error)
                  : find_column(state_layout, name, &location, error)))
        return false;
    plotted->graph.is_per_slot = location.group->per_slot;
    if (!location.group->per_slot) {
        plotted->field_refs[0] = bwi_make_field_ref(state_layout, &location);
        plotted->line_mask = 1;
        return true;
    }
    int only_slot = is_path ? (int)location.group_element : animation->requested_view.follow;
    for (location.group_element = 0; location.group_element < location.group->count;
         location.group_element++) {
        plotted->field_refs[location.group_element] = bwi_make_field_ref(state_layout, &location);
        if (only_slot == BW_NO_SLOT || only_slot == (int)location.group_element)
            plotted->line_mask |= 1U << location.group_element;
    }
    return true;
}

bool bw_film_plot(bw_film *animation, const char *name, bw_error *error) {
    error = OR_DISCARD(error);
    if (animation->plot_count == BW_FILM_PLOTS)
        return bwi_set_error(error, BW_ERROR_LIMIT_EXCEEDED,
                             "the plot count exceeds the maximum of %d", BW_FILM_PLOTS);
    plotted_field *plotted = bwi_calloc_or_exit(sizeof *plotted);
    if ((unsigned)animation->form >= FORM_COUNT
            ? !bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "form is %d; expected a bw_form",
                             animation->form)
            : !resolve_plotted_field(animation, name, plotted, error)) {
        free(plotted);
        return false;
    }
    snprintf(plotted->graph.title, sizeof plotted->graph.title, "%s", name);
    animation->plots[animation->plot_count++] = plotted;
    return true;
}

/* Narrows the slot mask `requested` to the primary objects, if it has any: a planet's distance
 * would flatten the other lines. */
static uint32_t select_plotted_slots(uint32_t requested, const bw_world *world) {
    trail_sample current_sample = bwi_sample_slot_positions(world);
    uint32_t present_slots = 0, primary_slots = 0;
    for (int slot = 0; slot < MAP_SLOTS; slot++) {
        present_slots |= (uint32_t)current_sample.slots[slot].is_present << slot;
        primary_slots |= (uint32_t)(current_sample.slots[slot].is_present &&
                                    !current_sample.slots[slot].is_secondary)
                         << slot;
    }
    return requested & (requested & primary_slots ? primary_slots : present_slots);
}

static void add_points(plotted_field *plotted, const bw_world *world) {
    uint32_t line_mask =
        plotted->graph.is_per_slot ? select_plotted_slots(plotted->line_mask, world) : 1;
    for (int line = 0; line < MAP_SLOTS; line++)
        if (line_mask >> line & 1)
            bwi_plot_add_value(&plotted->graph, bw_world_ticks(world), line,
                               bw_world_get(world, &plotted->field_refs[line]));
}

static void store_frame(bw_film *animation, const bw_world *world) {
    if ((bw_world_ticks(world) - animation->first_tick) % animation->ticks_per_frame)
        return;
    if (animation->frame_count == MAX_FRAMES) {
        animation->frame_count /= 2;
        animation->ticks_per_frame *= 2;
        for (size_t i = 0; i < animation->frame_count; i++) {
            bw_world_free(animation->frames[2 * i + 1]);
            animation->frames[i] = animation->frames[2 * i];
        }
    }
    animation->frames[animation->frame_count++] = bw_world_copy(world);
}

void bw_film_record(bw_film *animation, const bw_world *world) {
    uint64_t tick = bw_world_ticks(world);
    if (world->form != animation->form ||
        (animation->latest_world && tick < bw_world_ticks(animation->latest_world)))
        return;
    if (!animation->latest_world) {
        animation->latest_world = bw_world_copy(world);
        animation->first_tick = tick;
    } else if (animation->options & BW_FILM_ANIMATED &&
               tick > bw_world_ticks(animation->latest_world)) {
        store_frame(animation, animation->latest_world);
    }
    bw_world_assign(animation->latest_world, world);
    bw_painter_track(animation->renderer, world);
    for (int i = 0; i < animation->plot_count; i++)
        add_points(animation->plots[i], world);
}

size_t bw_film_length(const bw_film *animation) {
    return animation->latest_world ? animation->frame_count + 1 : 0;
}
