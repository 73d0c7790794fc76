/* Listing, reading, loading and saving scenes. */
#include "session.h"

bool handle_list_scenes(session *, json *, json_writer *response, bw_error *) {
    const char *name, *source;
    for (size_t i = 0; (name = bw_built_in_scene(i, &source)); i++)
        bwi_json_put_string(response, name, source);
    return true;
}

/* Writes `step` as an element of an array. `context` is the response. */
static void put_step(void *context, const char *step, uint32_t tick_count) {
    json_writer *response = context;
    bwi_json_begin_object(response, nullptr);
    bwi_json_put_raw(response, "step", step);
    bwi_json_put_int(response, "tickCount", tick_count);
    bwi_json_end_object(response);
}

/* Validates the payload, and returns it as canonical JSON. The session's world is unchanged. */
bool handle_read_scene(session *session, json *request, json_writer *response, bw_error *error) {
    bw_world *world = read_payload_world(session, request, error);
    if (!world)
        return false;
    put_owned_json(response, "scene", bw_world_source(world));
    bwi_json_begin_array(response, "steps");
    bw_world_visit_steps(world, put_step, response);
    bwi_json_end_array(response);
    bwi_json_put_string(response, "fingerprint", bw_world_fingerprint(world));
    bw_world_free(world);
    return true;
}

static bool has_behaviour(const bw_world *world) {
    const bw_elite_bubble *bubble =
        bw_world_elite_data(world) ? bw_world_state(world, nullptr) : nullptr;
    return bubble ? bubble->behaviour : bw_world_form(world) == BW_FORM_EXILE_GAME;
}

/* Replaces the session's world with the payload's. On failure the world is unchanged. */
bool handle_load_scene(session *session, json *request, json_writer *response, bw_error *error) {
    bw_world *world = read_payload_world(session, request, error);
    if (!world)
        return false;

    bw_world_free(session->world);
    session->world = world;
    bw_world_keep(world, BW_KEEP_FINDINGS);
    reset_history(session);
    bwi_json_put_string(response, "world", bw_world_exile_data(world) ? "exile" : "elite");
    bwi_json_put_string(response, "fingerprint", bw_world_fingerprint(world));
    bwi_json_put_bool(response, "behaviour", has_behaviour(world));
    bwi_json_put_int(response, "tickDuration", bw_world_get_tick_duration(world));
    bwi_json_put_bool(response, "fullGame", is_full_game(world));
    return true;
}

bool handle_save_scene(session *session, json *, json_writer *response, bw_error *) {
    put_owned_members(response, bw_world_write(session->world, false));
    return true;
}
