/* Rendering to RGBA pixels for an ImageData. Positions are in 256ths of a tile. */
#include "session.h"

#include <math.h>
#include <string.h>

enum { MAX_IMAGE_SIDE = 4096, UNIT = 256, MAP_TILES = 256, MAX_OVERLAYS = 32, MAX_TEXT_SCALE = 4 };

static bw_picture image;
static rgba_image output;

static void resize_image(int width, int height) {
    size_t size = (size_t)width * (size_t)height;
    if (width != image.width || height != image.height) {
        image = (bw_picture){width, height, bwi_realloc_or_exit(image.pixels, size)};
        output = (rgba_image){bwi_realloc_or_exit(output.pixels, 4 * size), width, height};
    }
}

const rgba_image *render_view(bw_painter *renderer, const bw_world *world, const bw_view *view) {
    resize_image(view->width, view->height);
    bw_painter_draw(renderer, world, view, &image);
    bw_picture_rgba(&image, output.pixels);
    return &output;
}

static void put_image(json_writer *response) {
    bwi_json_put_int(response, "address", (int64_t)(uintptr_t)output.pixels);
    bwi_json_put_int(response, "width", image.width);
    bwi_json_put_int(response, "height", image.height);
}

static unsigned read_overlays(json *request) {
    const char *names[MAX_OVERLAYS + 1] = {0};
    for (unsigned bit = 0; bit < MAX_OVERLAYS; bit++)
        names[bit] = bw_overlay_name(bit);
    return (unsigned)bwi_json_read_flags(bwi_json_get_member(request, "overlays"), "overlay", names,
                                         0);
}

static void read_camera(json *request, bw_view *view) {
    view->sight = BW_SIGHT_MAP;
    view->x = read_request_int(request, "x", 0, MAP_TILES * UNIT) / (double)UNIT;
    view->y = read_request_int(request, "y", 0, MAP_TILES * UNIT) / (double)UNIT;
    view->zoom = read_request_int(request, "zoom", 1, 1024 * UNIT) / (double)UNIT;
    view->text_scale = read_request_int(request, "textScale", 1, MAX_TEXT_SCALE);
    view->width = read_request_int(request, "width", 1, MAX_IMAGE_SIDE);
    view->height = read_request_int(request, "height", 1, MAX_IMAGE_SIDE);
    if (bwi_json_read_bool(bwi_json_get_member(request, "follow"), false))
        view->follow = view->selected;
}

/* Returns the game's native screen if `request` asks for it, or else the camera's map view. */
static bw_view read_view(const session *session, json *request) {
    bw_view view = bw_default_view();
    view.overlays = read_overlays(request);
    view.selected = read_request_slot(request);
    bw_view screen = view;
    bw_painter_frame(nullptr, get_display_world(session), &screen);
    read_camera(request, &view);
    /* The page scales a screen to fit, so its labels are enlarged by about the inverse. */
    constexpr double TOLERANCE = 0.2;
    double reduction = fmax((double)screen.width / view.width, (double)screen.height / view.height);
    screen.text_scale = (int)fmin(MAX_TEXT_SCALE, ceil(view.text_scale * reduction - TOLERANCE));
    /* A view with no zoom is not a map: it has no camera, and its only overlay is the labels. */
    if (!screen.zoom) {
        screen.overlays =
            bwi_json_read_bool(bwi_json_get_member(request, "labels"), false) ? BW_SHOW_NAMES : 0;
        return screen;
    }
    if (screen.sight == BW_SIGHT_SCREEN &&
        bwi_json_read_bool(bwi_json_get_member(request, "nativeScreen"), false))
        return screen;
    bw_painter_frame(nullptr, get_display_world(session), &view);
    return view;
}

static void put_object_positions(json_writer *response, const bw_world *world) {
    bwi_json_begin_array(response, "objects");
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++) {
        double x, y;
        if (!bw_world_locate(world, slot, &x, &y))
            continue;
        bwi_json_begin_object(response, nullptr);
        bwi_json_put_int(response, "slot", slot);
        bwi_json_put_int(response, "x", lround(x * UNIT));
        bwi_json_put_int(response, "y", lround(y * UNIT));
        bwi_json_end_object(response);
    }
    bwi_json_end_array(response);
}

bool handle_draw(session *session, json *request, json_writer *response, bw_error *) {
    const bw_world *world = get_display_world(session);
    bw_view view = read_view(session, request);
    render_view(session->renderer, world, &view);
    put_image(response);
    /* Only a map view has world coordinates. */
    if (view.zoom) {
        bwi_json_put_int(response, "x", (uint16_t)lround(view.x * UNIT));
        bwi_json_put_int(response, "y", lround(view.y * UNIT));
        bwi_json_put_int(response, "zoom", lround(view.zoom * UNIT));
        bwi_json_put_bool(response, "isOriginal", !bw_world_notice(world));
        put_object_positions(response, world);
    }
    return true;
}

/* Draws Exile's map at one pixel per tile, as rock, water and air. */
bool handle_draw_overview(session *session, json *, json_writer *response, bw_error *) {
    static const uint8_t rock[] = {100, 100, 104, 255}, water[] = {0, 0, 255, 255},
                         air[] = {0, 0, 0, 255};
    const bw_exile_data *data = bw_world_exile_data(session->world);
    resize_image(MAP_TILES, MAP_TILES);
    for (size_t tile = 0; tile < (size_t)MAP_TILES * MAP_TILES; tile++) {
        uint16_t x = (uint16_t)(tile % MAP_TILES * UNIT + UNIT / 2);
        uint16_t y = (uint16_t)(tile / MAP_TILES * UNIT + UNIT / 2);
        bool underwater = y > bw_exile_waterline(bw_world_state(session->world, nullptr), x);
        memcpy(output.pixels + 4 * tile,
               bw_exile_is_solid(data, x, y) ? rock
               : underwater                  ? water
                                             : air,
               4);
    }
    put_image(response);
    return true;
}

/* Returns the index of the waterline at `x`. Waterline 1 caps the others, so in the probe it has
 * the largest value. */
static int get_waterline_index(uint16_t x) {
    enum { CAP = 9 };
    static const bw_exile_world probe = {.waterlines = {0, CAP, 2, 3}};
    int level = bw_exile_waterline(&probe, x);
    return level == CAP ? 1 : level;
}

/* Returns the slot and waterline at a pixel of the image that the same request would draw. */
bool handle_hit_test(session *session, json *request, json_writer *response, bw_error *) {
    int x = read_request_int(request, "pixelX", -MAX_IMAGE_SIDE, 2 * MAX_IMAGE_SIDE);
    int y = read_request_int(request, "pixelY", -MAX_IMAGE_SIDE, 2 * MAX_IMAGE_SIDE);
    bw_view view = read_view(session, request);
    bwi_json_put_int(response, "slot", bw_world_slot_at(get_display_world(session), &view, x, y));
    if (view.zoom) {
        double tiles = view.x + (x - view.width / 2.0) / view.zoom;
        bwi_json_put_int(response, "waterlineIndex",
                         get_waterline_index((uint16_t)lround(tiles * UNIT)));
    }
    return true;
}
