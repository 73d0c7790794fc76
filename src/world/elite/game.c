/* The keys and steps of an Elite scene that is a flight. */
#include "world/elite/game.h"

#include "core/elite/bubble/fields.h"
#include "core/elite/flight/flight.h"
#include "core/elite/flight/galaxy.h"
#include "world/fields.h"

#define NO_FLIGHT_ON_NES "cannot be used with the NES, which has only the bubble and ships' tactics"
#define NEEDS_BEHAVIOUR "needs \"behaviour\" on"
#define NEEDS_FLIGHT                                                                               \
    "needs a flight, and this scene is only a bubble; \"flight\": {} or \"start\" begins one"

static bool has_flight(const bw_world *world) {
    return world->behaviour && elite_has_flight(((const bw_elite_bubble *)world->state)->version);
}

static const char *get_no_flight_reason(const bw_world *world) {
    if (!elite_has_flight(((const bw_elite_bubble *)world->state)->version))
        return NO_FLIGHT_ON_NES;
    return world->behaviour ? NEEDS_FLIGHT : NEEDS_BEHAVIOUR;
}

static void start_flight(bw_world *world, const elite_start_options *start) {
    const bw_elite_data *data = elite_get_world_data(world);
    if (start->as_booted)
        (void)bw_elite_game_boot(world->state, data, &start->boot);
    else
        bw_elite_game_start(world->state, data, start->galaxy, start->system, start->entry);
}

/* Starts the flight that `value` describes, with the scene's commander. The other keys of `root`
 * then override the start, and its ships are added after the planet and the sun or station. */
static void apply_start(bw_world *world, json *root, json *value) {
    static const char *const override_keys[] = {"counter", "ecm_ticks"};
    bw_elite_game *game = world->state;
    elite_start_options start = bwi_elite_read_start(value, game->bubble.version);
    json *tech_level = bwi_json_get_member(root, "tech_level"),
         *ship_set = bwi_json_get_member(root, "ship_set");
    if (tech_level)
        bwi_json_set_error(tech_level,
                           "\"start\" gives the system its own tech level; delete one of them");
    if (ship_set && game->bubble.version == BW_ELITE_DISC)
        bwi_json_set_error(ship_set,
                           "\"start\" chooses the ship file as the game does; delete one of them");
    if (!bwi_json_is_ok(root))
        return;
    start_flight(world, &start);
    for (size_t i = 0; i < COUNT_OF(override_keys); i++)
        bwi_read_json_field(
            root,
            bwi_find_group_field(&bwi_elite_bubble_layout.groups[ELITE_GROUP_BUBBLE],
                                 override_keys[i]),
            &game->bubble);
    bwi_elite_read_player(bwi_json_get_member(root, "player"), &game->bubble.player);
    bwi_elite_read_flight(root, game);
    bwi_elite_read_ships(root, &game->bubble, elite_get_world_data(world));
}

static scene_defaults get_defaults(const bw_world *world) {
    return bwi_get_scene_defaults(world->format, ((const bw_elite_bubble *)world->state)->version);
}

static void create_commander(bw_world *world) {
    bw_elite_game *game = world->state;
    bwi_elite_init_commander(game);
    game->sound = get_defaults(world).sound;
}

void bwi_elite_read_game(bw_world *world, json *root) {
    static const char *const flight_keys[] = {"start", "equipment", "flight", "dust", "sun_rows"};
    json *flight = bwi_json_get_member(root, "flight"), *start = bwi_json_get_member(root, "start");
    bool is_disabled = flight && flight->type == JSON_BOOLEAN && !bwi_json_read_bool(flight, true);
    if (!has_flight(world) || is_disabled || !(flight || start || get_defaults(world).flight)) {
        for (size_t i = 0; i < COUNT_OF(flight_keys); i++) {
            json *value = bwi_json_get_member(root, flight_keys[i]);
            if (value && !(is_disabled && value == flight))
                bwi_json_set_error(value, "this key %s",
                                   is_disabled ? "cannot be used with \"flight\": false"
                                               : get_no_flight_reason(world));
        }
        return;
    }
    create_commander(world);
    bwi_elite_read_flight(root, world->state);
    if (start && bwi_json_is_ok(root))
        apply_start(world, root, start);
}

void bwi_elite_write_game(const bw_world *world, json_writer *out) {
    if (elite_get_flight_state(world))
        bwi_elite_put_flight(out, world->state, get_defaults(world).sound);
    else if (has_flight(world) && get_defaults(world).flight)
        bwi_json_put_bool(out, "flight", false);
}

static void put_system(json_writer *result, unsigned galaxy, unsigned system) {
    bw_elite_system description =
        bwi_elite_seeds_to_system(bwi_elite_get_system_seeds(galaxy, system));
    bwi_json_put_string(result, "system", description.name);
    bwi_json_put_string(result, "government", bwi_elite_government_names[description.government]);
}

void bwi_elite_run_start_step(bw_world *world, json *argument, json_writer *result) {
    bw_elite_game *game = world->state;
    if (!has_flight(world)) {
        bwi_json_set_error(argument, "this step %s", get_no_flight_reason(world));
        return;
    }
    elite_start_options start = bwi_elite_read_start(argument, game->bubble.version);
    if (start.as_booted)
        bwi_json_set_error(argument,
                           "only a scene's own \"start\" can be as-booted, not a later step");
    if (!bwi_json_check_keys(argument))
        return;
    if (!elite_get_flight_state(world)) {
        create_commander(world);
        world->form = BW_FORM_ELITE_GAME;
    }
    start_flight(world, &start);
    world->is_over = false;
    put_system(result, start.galaxy, start.system);
}

static bool check_flying(const bw_world *world, const json *argument) {
    if (!elite_get_flight_state(world))
        bwi_json_set_error_code(argument, BW_ERROR_NO_PLAYER, "this step %s",
                                get_no_flight_reason(world));
    return bwi_json_is_ok(argument);
}

void bwi_elite_run_destination_step(bw_world *world, json *argument, json_writer *result) {
    bw_elite_game *game = world->state;
    if (!check_flying(world, argument))
        return;
    unsigned system = bwi_elite_read_system(argument, game->galaxy);
    if (bwi_json_is_ok(argument) && bw_elite_game_choose(game, system) != BW_OK)
        bwi_json_set_error(argument, "the destination cannot change during a countdown");
    if (!bwi_json_is_ok(argument))
        return;
    int distance = bw_elite_game_distance(game, system);
    put_system(result, game->galaxy, system);
    bwi_json_put_int(result, "distance", distance);
    bwi_json_put_bool(result, "in_range", distance > 0 && distance <= game->fuel);
}

void bwi_elite_run_launch_step(bw_world *world, json *argument, json_writer *result) {
    bw_elite_game *game = world->state;
    if (!check_flying(world, argument))
        return;
    if (!bwi_json_read_bool(argument, true))
        bwi_json_set_error(argument, "this step is written {\"launch\": true}");
    if (!bwi_json_is_ok(argument))
        return;
    if (bw_elite_game_launch(game, elite_get_world_data(world), world->observer) != BW_OK) {
        bwi_json_set_error(argument, "the player is not docked; \"start\" begins a new flight");
        return;
    }
    world->is_over = false;
    put_system(result, game->galaxy, game->system);
}

bool bwi_elite_check_tick(const bw_world *world, bw_error *error) {
    return !world->keys || elite_get_flight_state(world) ||
           bwi_set_error(error, BW_ERROR_NO_PLAYER, "flying by \"keys\" %s",
                         get_no_flight_reason(world));
}

const char *bwi_elite_get_notice(const bw_world *world) {
    const bw_elite_game *game = elite_get_flight_state(world);
    if (!game && world->behaviour)
        return has_flight(world)
                   ? "ships' tactics and missiles run, but arrivals and the player's combat "
                     "are not simulated until \"start\" or \"flight\" begins a flight"
                   : "ships' tactics and missiles run, but arrivals and the player's combat "
                     "are not simulated in the NES version";
    if (!game)
        return nullptr;
    if (elite_is_flight_over(game))
        return game->docked ? "the player has docked, which ends the run"
                            : "the player has died, which ends the run";
    if (elite_is_in_witchspace(&game->bubble) && !game->mis_jumped)
        return "without a planet and a sun or station this is witchspace, where nothing arrives "
               "and no bounty is paid";
    return nullptr;
}

void bwi_elite_write_flight_case(const bw_elite_game *game, const bw_elite_data *data,
                                 uint32_t keys, const bw_timing *timing, text_buffer *out) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "format", SCENE_FORMAT);
    bwi_json_put_string(out, "world", bwi_elite_world_ops.name);
    bwi_elite_put_bubble(out, &game->bubble, data);
    bwi_elite_put_flight(out, game, true);
    bwi_json_begin_array(out, "steps");
    bwi_scene_write_ticks(&bwi_elite_world_ops, out, 1, &keys, timing);
    bwi_json_end_array(out);
    bwi_json_end_object(out);
}
