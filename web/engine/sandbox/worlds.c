/* The npm package's worlds, which JavaScript owns. A command applies to the one that select_world
 * was last given. They have no observer, and the calls that a loop makes bypass JSON. */
#include "session.h"

/* Returns the "address" of a new world, read from the payload. */
static bool handle_open_world(session *session, json *request, json_writer *response,
                              bw_error *error) {
    bw_world *world = read_payload_world(session, request, error);
    bwi_json_put_int(response, "address", (int64_t)(uintptr_t)world);
    return world != nullptr;
}

static bool handle_step_world(session *session, json *, json_writer *response, bw_error *error) {
    const char *step = bwi_text_get_string(&session->payload);
    return put_owned_json(response, "result", bw_world_step(session->world, step, nullptr, error));
}

/* Returns the "mask" of the key called "key". */
static bool handle_find_key(session *session, json *request, json_writer *response,
                            bw_error *error) {
    const char *name = bwi_json_read_string(bwi_json_get_required(request, "key"), "");
    uint32_t mask = bw_world_find_key(session->world, name, error);
    bwi_json_put_int(response, "mask", mask);
    return mask != 0;
}

/* Returns the "address" of a reference to the field at "path". It is never freed. */
static bool handle_find_field(session *session, json *request, json_writer *response,
                              bw_error *error) {
    const char *path = bwi_json_read_string(bwi_json_get_required(request, "path"), "");
    bw_place field_ref;
    if (!bw_find_place(bw_world_form(session->world), path, &field_ref, error))
        return false;
    bw_place *copy = bwi_realloc_or_exit(nullptr, sizeof *copy);
    *copy = field_ref;
    bwi_json_put_int(response, "address", (int64_t)(uintptr_t)copy);
    return true;
}

/* Returns the "address" and "size" of the world's snapshot, which is valid until the next one. */
static bool handle_get_snapshot(session *session, json *, json_writer *response, bw_error *) {
    static void *snapshot;
    size_t size = 0;
    bw_free(snapshot);
    snapshot = bw_world_snapshot(session->world, &size);
    bwi_json_put_int(response, "address", (int64_t)(uintptr_t)snapshot);
    bwi_json_put_int(response, "size", (int64_t)size);
    return true;
}

/* Returns 1 if the run continues, 0 if it has ended, or -1 if nothing ran because of an error. */
[[clang::export_name("tick_world")]] int tick_world(bw_world *world, uint32_t keys,
                                                    uint32_t count) {
    if (bw_world_tick(world, (bw_input){keys}, count, nullptr) < 0)
        return -1;
    return !bw_world_is_over(world);
}

[[clang::export_name("get_field")]] double get_field_value(const bw_world *world,
                                                           const bw_place *field_ref) {
    return (double)bw_world_get(world, field_ref);
}

static void frame_picture(const bw_world *world, int width, int height, bw_view *view) {
    enum { MAP_WIDTH = 640, MAP_HEIGHT = 400, MAP_ZOOM = 64 };
    /* A screen has an integer scale of at least 1, so the smallest limit selects that. */
    view->width = width || height ? width : 1;
    view->height = height;
    if (bw_world_form(world) == BW_FORM_EXILE_WORLD) {
        view->width = width ? width : MAP_WIDTH;
        view->height = height ? height : MAP_HEIGHT;
        view->zoom = MAP_ZOOM;
        for (int slot = BW_EXILE_SLOTS - 1; slot >= 0; slot--)
            if (bw_world_type_in(world, slot))
                view->follow = slot;
    }
    bw_painter_frame(nullptr, world, view);
}

/* Draws the screen, or else the map round the first object, within `width` by `height` pixels.
 * Either may be 0 for the default. */
[[clang::export_name("draw_picture")]] const rgba_image *draw_picture(const bw_world *world,
                                                                      int width, int height) {
    static bw_painter *renderer;
    if (!renderer)
        renderer = bw_painter_new(1);
    bw_view view = bw_default_view();
    frame_picture(world, width, height, &view);
    return render_view(renderer, world, &view);
}

REGISTER_COMMANDS({"open-world", handle_open_world}, {"step-world", handle_step_world},
                  {"find-key", handle_find_key}, {"find-field", handle_find_field},
                  {"get-snapshot", handle_get_snapshot})
