#include "render/map.h"

#include <math.h>

double bwi_get_x_offset(bool wraps, double start, double end) {
    return wraps ? remainder(end - start, WRAPPED_SPAN) : end - start;
}

static int offset_to_pixel(const camera *viewport, int size, double offset) {
    enum { MAX_COORDINATE = 1 << 28 };
    return (int)fmax(
        -MAX_COORDINATE,
        fmin(MAX_COORDINATE, ceil(size / 2.0 + offset * viewport->zoom / TILE_SPAN - 0.5)));
}

int bwi_camera_project_x(const camera *viewport, double x) {
    return offset_to_pixel(viewport, viewport->width,
                           bwi_get_x_offset(viewport->wraps, viewport->x, x));
}

int bwi_camera_project_y(const camera *viewport, double y) {
    return offset_to_pixel(viewport, viewport->height, y - viewport->y);
}

double bwi_round_down_to_1_2_5(double number) {
    double power = pow(10, floor(log10(number)));
    return power * (number >= 5 * power ? 5 : number >= 2 * power ? 2 : 1);
}

int bwi_get_slot_colour(int slot) {
    static const uint8_t colours[] = {WHITE, GOLD, CYAN, PINK, LIME, ORANGE, VIOLET, SKY};
    return colours[slot % (int)sizeof colours];
}

void bwi_draw_brackets(canvas *target, canvas_area area, int scale, int colour_index) {
    int gap = 3 * scale, arm = 4 * scale;
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner & 1, bottom = corner & 2;
        int x = right ? area.x + area.width + gap - scale : area.x - gap;
        int y = bottom ? area.y + area.height + gap - scale : area.y - gap;
        bwi_canvas_fill_rectangle(target, right ? x - arm + scale : x, y, arm, scale, colour_index);
        bwi_canvas_fill_rectangle(target, x, bottom ? y - arm + scale : y, scale, arm,
                                  colour_index);
    }
}

static int get_distance_to_range(int position, int first, int size) {
    return position < first           ? first - position
           : position >= first + size ? position - (first + size - 1)
                                      : 0;
}

int bwi_find_nearest_slot(const map_view *view, const canvas_area areas[MAP_SLOTS], int x, int y,
                          int max_distance) {
    int nearest = BW_NO_SLOT;
    for (int slot = 0; slot < MAP_SLOTS; slot++) {
        if (!view->current_sample.slots[slot].is_present)
            continue;
        canvas_area area = areas[slot];
        int distance = get_distance_to_range(x, area.x, area.width) +
                       get_distance_to_range(y, area.y, area.height);
        if (distance <= max_distance) {
            max_distance = distance;
            nearest = slot;
        }
    }
    return nearest;
}
