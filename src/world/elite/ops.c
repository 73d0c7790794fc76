/* Elite's world_ops: reading a scene, its steps, and ticks. */
#include "world/elite/ops.h"

#include "core/bits/observe.h"
#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/slots.h"
#include "core/elite/flight/fields.h"
#include "core/state/fingerprint.h"
#include "original/loader/game_set.h"
#include "world/elite/game.h"
#include "world/warnings.h"

#include <stdio.h>

/* Line heaps depend on the wireframes that drew them, so a saved scene names its data. */
static void select_game(bw_world *world, json *root, unsigned version) {
    char title[32];
    snprintf(title, sizeof title, "%s Elite", bwi_elite_version_names[version]);
    bwi_scene_select_game(world, root, GAME_ELITE_CASSETTE + version, title, "ships");
}

static void read_scene(bw_world *world, json *root) {
    bw_elite_bubble *bubble = world->state;
    elite_setup *setup = world->setup;
    bwi_elite_read_bubble_settings(root, world->games, bubble);
    bubble->behaviour = world->behaviour;
    select_game(world, root, bubble->version);
    if (bwi_json_is_ok(root))
        bwi_elite_read_blueprints(world, root);
    if (world->game) {
        bwi_get_game_fingerprint_bytes(world->game, setup->fingerprint);
        setup->data.fingerprint = setup->fingerprint;
    }
    if (bwi_json_is_ok(root))
        bwi_elite_read_ships(root, bubble, &setup->data);
    bwi_elite_read_game(world, root);
    fingerprint_bind(bubble->fingerprint, setup->data.fingerprint);
}

static void write_scene(const bw_world *world, json_writer *out) {
    bwi_elite_put_bubble(out, world->state, elite_get_world_data(world));
    bwi_elite_put_blueprints(out, world->state, elite_get_world_data(world));
    bwi_elite_write_game(world, out);
}

const char *bwi_elite_get_rejection_name(int rejection) {
    static const char *const names[] = {"no-slot", "no-blueprint", "no-heap-room", "not-allowed"};
    return names[BW_ELITE_NO_SLOT - rejection];
}

/* The common part of `add` and `station`. It works on a copy, so that an error changes nothing. */
static void add_ship(bw_world *world, json *entry, unsigned type, json_writer *result) {
    bw_elite_bubble bubble = *(bw_elite_bubble *)world->state;
    const bw_elite_data *data = elite_get_world_data(world);
    bw_elite_ship ship = bw_elite_new_ship();
    bwi_elite_read_block(entry, bubble.version, type, &ship);
    int slot = type == BW_ELITE_STATION ? bw_elite_add_station(&bubble, data, &ship)
                                        : bw_elite_add(&bubble, data, type, &ship);
    if (slot < 0)
        bwi_json_get_member(entry, "heap");
    else
        bwi_elite_read_heap(entry, &bubble, data, (unsigned)slot);
    if (!bwi_json_check_keys(entry))
        return;
    *(bw_elite_bubble *)world->state = bubble;
    if (slot < 0) {
        bwi_json_put_string(result, "refused", bwi_elite_get_rejection_name(slot));
        OBSERVE(world->observer, BW_ELITE_STAGE_REFUSED, BW_NO_SLOT, nullptr, (int32_t)type, slot);
    } else {
        bwi_json_put_int(result, "slot", slot);
        OBSERVE(world->observer, BW_ELITE_STAGE_ADDED, slot, &bubble.ships[slot], (int32_t)type);
    }
}

static void run_add_step(bw_world *world, json *entry, json_writer *result) {
    const bw_elite_bubble *bubble = world->state;
    if (!bwi_json_require_object(entry))
        return;
    json *type_value = bwi_json_get_required(entry, "type");
    unsigned type = bwi_elite_read_type(type_value, bubble->version);
    if (type == BW_ELITE_STATION)
        bwi_json_set_error(type_value,
                           "the station takes the sun's place: use the step {\"station\": {...}}");
    if (bwi_json_is_ok(entry) && bwi_elite_check_next_slot(type_value, bubble, type))
        add_ship(world, entry, type, result);
}

static void run_station_step(bw_world *world, json *entry, json_writer *result) {
    const bw_elite_bubble *bubble = world->state;
    if (!bwi_json_require_object(entry))
        return;
    json *type_value = bwi_json_get_member(entry, "type");
    if (type_value && bwi_elite_read_type(type_value, bubble->version) != BW_ELITE_STATION)
        bwi_json_set_error(type_value,
                           "this step adds only the station: use \"add\" for anything else");
    else if (bubble->slots[ELITE_SUN_SLOT] != BW_ELITE_SUN)
        bwi_json_set_error(entry,
                           "the station takes the sun's place, and there is no sun in slot 1");
    else
        add_ship(world, entry, BW_ELITE_STATION, result);
}

static void run_remove_step(bw_world *world, json *argument, json_writer *result) {
    bw_elite_bubble *bubble = world->state;
    int slot = (int)bwi_json_read_int(argument, 0, elite_get_version(bubble)->slot_count - 1, 0);
    unsigned type = bubble->slots[slot];
    bw_elite_ship ship = bubble->ships[slot];
    if (!bwi_json_is_ok(argument))
        return;
    if (bw_elite_remove(bubble, elite_get_world_data(world), slot) == BW_OK) {
        bwi_json_put_string(result, "removed", bw_elite_type_name(type));
        OBSERVE(world->observer, BW_ELITE_STAGE_REMOVED, slot, &ship, (int32_t)type,
                BW_ELITE_TAKEN_OUT);
    } else if (type == BW_ELITE_EMPTY) {
        bwi_json_set_error(argument, "slot %d is empty", slot);
    } else {
        bwi_json_set_error(argument, "slot %d holds the %s, which cannot be removed", slot,
                           bw_elite_type_name(type));
    }
}

static void run_player_step(bw_world *world, json *argument, json_writer *) {
    bw_elite_bubble *bubble = world->state;
    bw_elite_player player = bubble->player;
    bwi_elite_read_player(bwi_json_require_object(argument), &player);
    if (bwi_json_check_keys(argument))
        bubble->player = player;
}

typedef struct event_recorder {
    const bw_world *world;
    json_writer *events;
} event_recorder;

static bool should_warn_on_removal(const bw_world *world) {
    return world_accepts_warnings(world) && world->warnings->includes_removals;
}

static void record_event(void *context, const bw_event *event) {
    const event_recorder *recorder = context;
    if (recorder->events)
        bwi_elite_put_event(recorder->world, recorder->events, event);
    if (event->stage == BW_ELITE_STAGE_REMOVED)
        bwi_world_add_removal_warning(recorder->world, recorder->world->ticks_run + 1,
                                      bw_elite_type_name(event->values[0]), event->slot);
    const bw_observer *next = recorder->world->observer;
    if (next)
        next->notify(next->context, event);
}

/* In bytes. It bounds the memory that the results of a long run take. */
constexpr size_t MAX_EVENTS_SIZE = 32 << 20;

static bool run_tick(bw_world *world, json_writer *events) {
    events = bwi_scene_limit_events(world, events, MAX_EVENTS_SIZE);
    bw_elite_bubble *bubble = world->state;
    event_recorder recorder = {world, events};
    bw_observer recording_observer = {record_event, &recorder};
    const bw_observer *observer =
        events || should_warn_on_removal(world) ? &recording_observer : world->observer;
    if (elite_get_flight_state(world))
        return bw_elite_game_tick_timed(world->state, elite_get_world_data(world),
                                        (uint32_t)world->keys, &world->timing, observer);
    return bw_elite_tick(bubble, elite_get_world_data(world), observer) == BW_OK &&
           !bubble->player.dead;
}

static bool has_ended(const bw_world *world) {
    const bw_elite_game *game = world->state;
    return game->bubble.player.dead || (elite_get_flight_state(world) && game->docked);
}

static const char *get_end_reason(const bw_world *world) {
    const bw_elite_game *game = world->state;
    return elite_get_flight_state(world) && game->docked ? "the player has docked"
                                                         : "the player has died";
}

static bool check_state(const bw_world *world, bw_error *error) {
    const bw_elite_bubble *bubble = world->state;
    if (bubble->behaviour != world->behaviour)
        return bwi_set_error(error, BW_ERROR_INVALID_STATE,
                             "bubble.behaviour is %d; expected %d, as in the scene",
                             bubble->behaviour, world->behaviour);
    return bw_elite_check(bubble, elite_get_world_data(world)) == BW_OK ||
           bwi_set_error(error, BW_ERROR_INVALID_STATE,
                         "ships[].heap and bubble.heap_bottom do not match the heap sizes of the "
                         "blueprints of the types in the slots");
}

static const layout *get_layout(const bw_world *world) {
    return elite_get_flight_state(world) ? &bwi_elite_game_layout : &bwi_elite_bubble_layout;
}

static const char *get_edition(const bw_world *world) {
    return bwi_elite_version_names[((const bw_elite_bubble *)world->state)->version];
}

static const char *get_slot_type_name(const bw_world *world, int slot) {
    const bw_elite_bubble *bubble = world->state;
    return slot >= 0 && slot < BW_ELITE_SLOTS ? bw_elite_type_name(bubble->slots[slot]) : nullptr;
}

static int find_type_number(const bw_world *world, const char *name) {
    unsigned version = ((const bw_elite_bubble *)world->state)->version;
    int type = bwi_elite_find_type(version, name);
    return type < 0 ? -1 : (int)bw_elite_type_number(version, type);
}

static const step_handler steps[] = {
    {"add", run_add_step},
    {"station", run_station_step},
    {"remove", run_remove_step},
    {"player", run_player_step},
    {"draw", bwi_elite_run_draw_step},
    {"start", bwi_elite_run_start_step},
    {"destination", bwi_elite_run_destination_step},
    {"launch", bwi_elite_run_launch_step},
    {0},
};

const world_ops bwi_elite_world_ops = {
    .name = "elite",
    .state_size = sizeof(bw_elite_game),
    .setup_size = sizeof(elite_setup),
    .steps = steps,
    .key_names = bwi_elite_key_names,
    .full_game_layout = &bwi_elite_game_layout,
    .timing = &bwi_elite_timing_group,
    .read = read_scene,
    .write = write_scene,
    .free_setup = bwi_elite_free_blueprints,
    .check_tick = bwi_elite_check_tick,
    .tick = run_tick,
    .has_ended = has_ended,
    .get_end_reason = get_end_reason,
    .check_state = check_state,
    .get_layout = get_layout,
    .get_edition = get_edition,
    .get_slot_type_name = get_slot_type_name,
    .find_type_number = find_type_number,
    .explain = bwi_elite_explain_stage,
    .get_notice = bwi_elite_get_notice,

    .list_types = bwi_elite_list_types,
};
