/* Elite's galaxies, and the player's course. */
#include "commands.h"

static void put_system(json_writer *response, unsigned galaxy, unsigned system_index,
                       const bw_elite_game *game) {
    bw_elite_system system;
    bw_elite_describe_system(galaxy, system_index, &system);
    bwi_json_begin_object(response, nullptr);
    bwi_json_put_string(response, "name", system.name);
    bwi_json_put_int(response, "x", system.x);
    bwi_json_put_int(response, "y", system.y);
    bwi_json_put_int(response, "government", system.government);
    if (game)
        bwi_json_put_int(response, "distance", bw_elite_game_distance(game, system_index));
    bwi_json_end_object(response);
}

static const bw_elite_game *get_elite_game(const session *session) {
    const bw_world *world = get_display_world(session);
    return bw_world_form(world) == BW_FORM_ELITE_GAME ? bw_world_state(world, nullptr) : nullptr;
}

/* Returns the systems of "galaxy", with their distances if the player is in it. */
bool handle_get_galaxy(session *session, json *request, json_writer *response, bw_error *) {
    unsigned galaxy = (unsigned)read_request_int(request, "galaxy", 0, BW_ELITE_GALAXIES - 1);
    const bw_elite_game *game = get_elite_game(session);
    bwi_json_begin_array(response, "systems");
    for (unsigned system_index = 0; system_index < BW_ELITE_SYSTEMS; system_index++)
        put_system(response, galaxy, system_index, game && game->galaxy == galaxy ? game : nullptr);
    bwi_json_end_array(response);
    return true;
}

/* The response is empty unless the world is a full game of Elite. */
bool handle_get_course(session *session, json *, json_writer *response, bw_error *) {
    const bw_elite_game *game = get_elite_game(session);
    if (!game)
        return true;
    bwi_json_begin_object(response, "course");
    bwi_json_put_int(response, "galaxy", game->galaxy);
    bwi_json_put_int(response, "system", game->system);
    bwi_json_put_int(response, "destination",
                     game->has_destination ? game->destination : game->system);
    bwi_json_put_int(response, "fuel", game->fuel);
    bwi_json_put_bool(response, "offCourse", game->off_course);
    bwi_json_put_bool(response, "docked", game->docked);
    bwi_json_begin_array(response, "disabledKeys");
    for (unsigned bit = 0; bw_world_key_name(session->world, bit); bit++)
        if (bw_elite_game_lacks(game, 1U << bit))
            bwi_json_put_string(response, nullptr, bw_world_key_name(session->world, bit));
    bwi_json_end_array(response);
    bwi_json_end_object(response);
    return true;
}
