#include "render/labels.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { PADDING = 2, GAP = 4, MAX_STEPS_X = 12, MAX_STEPS_Y = 16 };

static int clamp_to_range(int value, int min_value, int max_value) {
    return value > max_value ? max_value : value < min_value ? min_value : value;
}

void bwi_label_layout_init(label_layout *label_set, canvas_area clip_area, int scale) {
    label_set->clip_area = clip_area;
    label_set->scale = scale;
    label_set->count = 0;
}

static void append_label(label_layout *label_set, struct label new_label, const char *string) {
    if (label_set->count == MAX_LABELS)
        return;
    snprintf(new_label.string, sizeof new_label.string, "%s", string);
    label_set->list[label_set->count++] = new_label;
}

void bwi_label_layout_reserve_area(label_layout *label_set, canvas_area area) {
    append_label(label_set, (struct label){.rectangle = area}, "");
}

static canvas_area measure_label(const label_layout *label_set, const char *string) {
    int length = clamp_to_range((int)strlen(string), 0, LABEL_TEXT_SIZE - 1);
    return (canvas_area){.width =
                             (length * CANVAS_GLYPH_WIDTH + 2 * PADDING - 1) * label_set->scale,
                         .height = (CANVAS_GLYPH_HEIGHT + PADDING) * label_set->scale};
}

static bool is_free(const label_layout *label_set, canvas_area rectangle) {
    canvas_area clip_area = label_set->clip_area;
    if (rectangle.x < clip_area.x ||
        rectangle.x + rectangle.width > clip_area.x + clip_area.width ||
        rectangle.y < clip_area.y ||
        rectangle.y + rectangle.height > clip_area.y + clip_area.height)
        return false;
    for (int i = 0; i < label_set->count; i++)
        if (has_overlap(rectangle, label_set->list[i].rectangle))
            return false;
    return true;
}

static canvas_area get_preferred_rectangle(const label_layout *label_set, canvas_area rectangle,
                                           canvas_area target_area, label_side side) {
    int gap = GAP * label_set->scale;
    canvas_area clip_area = label_set->clip_area;
    rectangle.x = side == TO_LEFT    ? target_area.x - gap - rectangle.width
                  : side == TO_RIGHT ? target_area.x + target_area.width + gap
                                     : target_area.x + (target_area.width - rectangle.width) / 2;
    rectangle.y = side == ABOVE   ? target_area.y - gap - rectangle.height
                  : side == BELOW ? target_area.y + target_area.height + gap
                                  : target_area.y + (target_area.height - rectangle.height) / 2;
    rectangle.x =
        clamp_to_range(rectangle.x, clip_area.x, clip_area.x + clip_area.width - rectangle.width);
    rectangle.y =
        clamp_to_range(rectangle.y, clip_area.y, clip_area.y + clip_area.height - rectangle.height);
    return rectangle;
}

void bwi_label_layout_add_beside(label_layout *label_set, canvas_area target_area, label_side side,
                                 int colour_index, const char *string) {
    if (!has_overlap(target_area, label_set->clip_area))
        return;
    const canvas_area preferred =
        get_preferred_rectangle(label_set, measure_label(label_set, string), target_area, side);
    struct label best = {.target_area = target_area, .colour_index = colour_index};
    int min_cost = INT_MAX, step = preferred.height + label_set->scale;
    for (int dx = -MAX_STEPS_X; dx <= MAX_STEPS_X; dx++) {
        for (int dy = -MAX_STEPS_Y; dy <= MAX_STEPS_Y; dy++) {
            canvas_area rectangle = preferred;
            rectangle.x += dx * step;
            rectangle.y += dy * step;
            int cost = dx * dx + dy * dy;
            if (cost < min_cost && is_free(label_set, rectangle)) {
                min_cost = cost;
                best.rectangle = rectangle;
                best.is_displaced = cost > 1;
            }
        }
    }
    if (min_cost < INT_MAX)
        append_label(label_set, best, string);
}

void bwi_label_layout_add_at(label_layout *label_set, int x, int y, int colour_index,
                             const char *string) {
    canvas_area rectangle = measure_label(label_set, string);
    rectangle.x = x;
    rectangle.y = y;
    if (is_free(label_set, rectangle))
        append_label(label_set,
                     (struct label){.rectangle = rectangle, .colour_index = colour_index}, string);
}

/* Draws a line between the nearest points of a label and its target. */
static void draw_leader_line(canvas *target, const struct label *entry) {
    canvas_area rectangle = entry->rectangle, target_area = entry->target_area;
    int x = clamp_to_range(target_area.x + target_area.width / 2, rectangle.x,
                           rectangle.x + rectangle.width - 1);
    int y = clamp_to_range(target_area.y + target_area.height / 2, rectangle.y,
                           rectangle.y + rectangle.height - 1);
    bwi_canvas_draw_line(
        target, x, y, clamp_to_range(x, target_area.x - 1, target_area.x + target_area.width),
        clamp_to_range(y, target_area.y - 1, target_area.y + target_area.height), GREY);
}

void bwi_label_layout_draw_labels(const label_layout *label_set, canvas *target) {
    const struct label *end = label_set->list + label_set->count;
    for (const struct label *entry = label_set->list; entry < end; entry++)
        if (entry->is_displaced)
            draw_leader_line(target, entry);
    for (const struct label *entry = label_set->list; entry < end; entry++)
        if (entry->string[0])
            bwi_canvas_draw_label(target, entry->rectangle.x + PADDING * label_set->scale,
                                  entry->rectangle.y + PADDING * label_set->scale, label_set->scale,
                                  entry->colour_index, entry->string);
}
