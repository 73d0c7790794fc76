/* Records and draws the objects' trails. */
#include "render/map.h"

#include <math.h>
#include <stdlib.h>

static void free_sample_slot(trail_history *history) {
    if (history->limit && history->count == history->limit) {
        history->first = (history->first + 1) % MAX_TRAIL_SAMPLES;
        history->count--;
    } else if (history->count == MAX_TRAIL_SAMPLES) {
        history->count /= 2;
        history->decimation_shift++;
        for (size_t i = 1; i < history->count; i++)
            history->samples[i] = history->samples[2 * i];
    }
}

void bwi_trail_history_add_sample(trail_history *history, const trail_sample *current_sample) {
    if (current_sample->tick % (UINT64_C(1) << history->decimation_shift))
        return;
    free_sample_slot(history);
    history->samples[(history->first + history->count++) % MAX_TRAIL_SAMPLES] = *current_sample;
}

/* A longer step than any velocity allows is a teleport, or a new object in the slot. Elite's
 * map, which does not wrap, rotates with the player, so distant objects move further. */
bool bwi_is_continuous_motion(const camera *viewport, map_point start, map_point end,
                              uint64_t ticks) {
    double rotation_allowance = viewport->wraps ? 0 : hypot(start.x, start.y) / 6;
    double max_distance = (TILE_SPAN + rotation_allowance) * (double)ticks;
    return start.is_present && end.is_present && start.type == end.type &&
           abs(end.y - start.y) <= max_distance &&
           fabs(bwi_get_x_offset(viewport->wraps, start.x, end.x)) <= max_distance;
}

/* The dots are evenly spaced in time, so their spacing shows speed. */
static void draw_trail_segment(canvas *target, const map_view *view, const trail_sample *earlier,
                               const trail_sample *later, int slot) {
    enum { SAMPLES_PER_DOT = 8 };
    const camera *viewport = &view->viewport;
    map_point start = earlier->slots[slot], end = later->slots[slot];
    if (!bwi_is_continuous_motion(viewport, start, end, later->tick - earlier->tick))
        return;
    int colour_index = bwi_get_slot_colour(slot), dot_size = 1 + 2 * ((view->text_scale + 1) / 2);
    int x1 = bwi_camera_project_x(viewport, start.x), y1 = bwi_camera_project_y(viewport, start.y),
        x2 = bwi_camera_project_x(viewport, end.x);
    /* The two ends are at opposite edges if the segment crosses the wrap. */
    if (!viewport->wraps || abs(x2 - x1) < viewport->zoom * WRAPPED_SPAN / TILE_SPAN / 2)
        bwi_canvas_draw_line(target, x1, y1, x2, bwi_camera_project_y(viewport, end.y),
                             colour_index);
    if ((earlier->tick >> view->history->decimation_shift) % SAMPLES_PER_DOT == 0)
        bwi_canvas_fill_rectangle(target, x1 - dot_size / 2, y1 - dot_size / 2, dot_size, dot_size,
                                  colour_index);
}

void bwi_draw_trails(canvas *target, const map_view *view) {
    const trail_history *history = view->history;
    if (!history || !(view->overlays & BW_SHOW_TRAILS))
        return;
    for (unsigned i = 0; i < history->count &&
                         trail_history_get_sample(history, i)->tick < view->current_sample.tick;
         i++) {
        bool is_last = i + 1 == history->count ||
                       trail_history_get_sample(history, i + 1)->tick > view->current_sample.tick;
        for (int slot = 0; slot < MAP_SLOTS; slot++)
            draw_trail_segment(
                target, view, trail_history_get_sample(history, i),
                is_last ? &view->current_sample : trail_history_get_sample(history, i + 1), slot);
    }
}
