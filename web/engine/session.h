/* The state of one WebAssembly instance, and the commands that JavaScript can send to it. A request
 * is a JSON object whose "command" names a handler, which writes the members of the response. */
#ifndef BEEBWORLD_WEB_SESSION_H
#define BEEBWORLD_WEB_SESSION_H

#include "beebworld/kit.h"
#include "util/json/json.h"
#include "util/json/writer.h"

constexpr int MAX_PLOT_POINTS = 400;

typedef struct session {
    text_buffer payload; /* the file, scene or step that accompanies the request */
    bw_games *games;     /* NULL until it is first needed */
    bw_world *world;
    bw_painter *renderer;

    /* While the next tick is previewed, `stage_world` is a copy taken after one of its stages, and
     * `display_world` is that copy with the working copy of `working_slot` written back. Otherwise
     * both are NULL. */
    bw_world *stage_world, *display_world;
    int working_slot;

    text_buffer decisions[BW_ELITE_SLOTS]; /* the explanation of each ship's latest tactics */
    bool has_decided;                      /* the current ship has run its tactics in this tick */

    int selected_slot;         /* follows its ship during a step */
    text_buffer watched_stage; /* the name of a stage that steps report, or empty */

    /* The plotted field is `plot_path`, or that of the selected slot if `plot_group` is set. */
    text_buffer plot_group, plot_path;
    bw_place plotted_field;
    int plotted_slot;          /* the slot of `plotted_field` */
    const char *occupant_type; /* the selected slot's type at the last sample, or NULL */
    double occupant_x, occupant_y;
    int64_t plot_values[MAX_PLOT_POINTS];
    int plot_count;
} session;

/* Returns false and sets `error` on failure. Errors in `request` itself go to bwi_json_set_error.
 */
typedef bool command_handler(session *session, json *request, json_writer *response,
                             bw_error *error);

typedef struct command {
    const char *name;
    command_handler *handler;
} command;

command_handler handle_list_scenes, handle_read_scene, handle_load_scene, handle_save_scene;
command_handler handle_run_step, handle_follow_slot, handle_list_stages, handle_show_stage;
command_handler handle_watch_stage;
command_handler handle_describe_fields, handle_get_values, handle_set_plot;
command_handler handle_draw, handle_draw_overview, handle_hit_test, handle_get_memory;

typedef struct command_table {
    const command *commands; /* ends with a NULL name */
    const struct command_table *next;
} command_table;

void register_command_table(command_table *table);

/* Registers each `{name, handler}` when the instance starts. A file may use this once. */
#define REGISTER_COMMANDS(...)                                                                     \
    [[gnu::constructor]] static void register_commands() {                                         \
        static const command commands[] = {__VA_ARGS__, {}};                                       \
        static command_table table = {commands};                                                   \
        register_command_table(&table);                                                            \
    }

/* Returns a new world read from the session's payload, or NULL with `error` set. sandbox/ and
 * widget/ each define it. */
bw_world *read_payload_world(session *session, json *request, bw_error *error);

static inline const bw_world *get_display_world(const session *session) {
    return session->display_world ? session->display_world : session->world;
}

static inline bool is_full_game(const bw_world *world) {
    return bw_world_form(world) == BW_FORM_EXILE_GAME || bw_world_form(world) == BW_FORM_ELITE_GAME;
}

/* Returns the name that error messages give the payload of `request`. */
static inline const char *get_payload_name(json *request) {
    return bwi_json_read_string(bwi_json_get_member(request, "name"), "scene");
}

/* Returns the required integer `key` of `request`, or `min` if it is not from `min` to `max`. */
static inline int read_request_int(json *request, const char *key, int min, int max) {
    return (int)bwi_json_read_int(bwi_json_get_required(request, key), min, max, min);
}

static inline int read_request_slot(json *request) {
    return read_request_int(request, "slot", BW_NO_SLOT, BW_ELITE_SLOTS - 1);
}

/* Returns the optional "slot" of `request`. A link may select one that no world has. */
static inline int read_request_selection(json *request) {
    constexpr int MAX_SELECTED_SLOT = 31;
    return (int)bwi_json_read_int(bwi_json_get_member(request, "slot"), BW_NO_SLOT,
                                  MAX_SELECTED_SLOT, BW_NO_SLOT);
}

/* Pixels in the layout of an ImageData. JavaScript reads this as three 32-bit words. */
typedef struct rgba_image {
    uint8_t *pixels;
    int width, height;
} rgba_image;

/* Draws the framed `view` of `world`. The result is valid until the next image is drawn. */
const rgba_image *render_view(bw_painter *renderer, const bw_world *world, const bw_view *view);

/* Clears the preview, trails, plot and decisions, after a world has been loaded. */
void reset_history(session *session);
/* Clears the plot if another object has taken the selected slot. */
void update_plot_occupant(session *session);
/* Appends the plotted field's current value to the plot, unless its slot is empty. */
void append_plot_value(session *session);

/* Runs the JSON text `step` on `world`, with `observer` attached, and discards its result. */
bool run_observed_step(bw_world *world, const text_buffer *step, const bw_observer *observer,
                       bw_error *error);

/* Writes the JSON text `value` as `key`, and frees it. Returns false if `value` is NULL. */
bool put_owned_json(json_writer *response, const char *key, char *value);
/* Writes the members of the JSON text `object`, and frees it. `object` may be NULL. */
void put_owned_members(json_writer *response, char *object);

#endif
