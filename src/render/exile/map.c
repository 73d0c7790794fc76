/* Exile's map: objects and particles over the terrain. */
#include "render/exile/drawing.h"

#include "core/exile/art/art.h"

#include <math.h>

/* An object's corner is rounded down to a whole pixel, as in the game. */
canvas_area bwi_exile_get_object_area(const exile_picture *picture, int slot) {
    const bw_exile_object *object = &picture->world->objects[slot];
    const camera *viewport = &picture->view->viewport;
    bw_exile_type size = bw_exile_describe(picture->data, object);
    double scale = viewport->zoom / TILE_SPAN;
    return (canvas_area){
        bwi_camera_project_x(viewport, object->x - object->x % BW_EXILE_PIXEL_WIDTH),
        bwi_camera_project_y(viewport, object->y - object->y % BW_EXILE_PIXEL_HEIGHT),
        (int)fmax(2, round(size.width * BW_EXILE_PIXEL_WIDTH * scale)),
        (int)fmax(2, round(size.height * BW_EXILE_PIXEL_HEIGHT * scale))};
}

/* If `outline_width` is not 0, each pixel is drawn in black, enlarged by that much. */
static void draw_art(canvas *target, const exile_art *art, canvas_area area, int outline_width) {
    for (int row = 0; row < art->height; row++) {
        int top = row * area.height / art->height, bottom = (row + 1) * area.height / art->height;
        for (int column = 0; column < art->width; column++) {
            int left = column * area.width / art->width;
            int right = (column + 1) * area.width / art->width;
            if (art->pixels[row][column] <= WHITE)
                bwi_canvas_fill_rectangle(
                    target, area.x + left - outline_width, area.y + top - outline_width,
                    right - left + 2 * outline_width, bottom - top + 2 * outline_width,
                    outline_width ? BLACK : art->pixels[row][column]);
        }
    }
}

static void draw_object(canvas *target, const exile_picture *picture, int slot) {
    enum { MIN_SPRITE_ZOOM = 12, OUTLINE_WIDTH = 2 };
    canvas_area area = bwi_exile_get_object_area(picture, slot);
    if (picture->view->viewport.zoom < MIN_SPRITE_ZOOM) {
        bwi_canvas_fill_rectangle(target, area.x - 2, area.y - 2, area.width + 4, area.height + 4,
                                  BLACK);
        bwi_canvas_fill_rectangle(target, area.x - 1, area.y - 1, area.width + 2, area.height + 2,
                                  WHITE);
        return;
    }
    exile_art art;
    bwi_exile_draw_object_art(picture->data, &picture->world->objects[slot], &art);
    /* An outline separates the object from its trail. */
    if (picture->view->overlays & BW_SHOW_TRAILS)
        draw_art(target, &art, area, OUTLINE_WIDTH);
    draw_art(target, &art, area, 0);
}

static void draw_particles(canvas *target, const camera *viewport, const bw_exile_game *game) {
    int height = (int)ceil(viewport->zoom * BW_EXILE_PIXEL_HEIGHT / TILE_SPAN);
    for (int i = 0; i < game->particle_count; i++) {
        const bw_exile_particle *particle = &game->particles[i];
        bwi_canvas_fill_rectangle(target, bwi_camera_project_x(viewport, particle->x),
                                  bwi_camera_project_y(viewport, particle->y), 2 * height, height,
                                  particle->look & WHITE);
    }
}

void bwi_exile_draw_map(canvas *target, const exile_picture *picture, exile_atlas *atlas) {
    bwi_exile_draw_terrain(target, picture, atlas);
    bwi_draw_trails(target, picture->view);
    if (picture->game)
        draw_particles(target, &picture->view->viewport, picture->game);
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        if (picture->view->current_sample.slots[slot].is_present)
            draw_object(target, picture, slot);
    bwi_exile_draw_overlays(target, picture);
}
