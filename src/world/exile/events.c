/* The "events" of a tick of the whole game. */
#include "core/exile/game/game.h"
#include "world/exile/ops.h"

#include <string.h>

enum { EMPTY = UINT8_MAX };

/* In bytes. It bounds the memory that the results of a long run take. */
enum { MAX_EVENTS_SIZE = 2 << 20 };

typedef struct event_recorder {
    const bw_world *world;
    json_writer *events;
    uint8_t types[BW_EXILE_SLOTS]; /* each slot's type according to the events so far */
} event_recorder;

static inline void put_type(const event_recorder *recorder, const char *key, int type) {
    bwi_json_append_string(recorder->events, key, exile_get_type_names(recorder->world)[type]);
}

static void record_removal(event_recorder *recorder, int slot, const char *reason) {
    if (recorder->types[slot] == EMPTY)
        return;
    bwi_scene_begin_event(recorder->world, recorder->events, "removed", slot);
    put_type(recorder, "type", recorder->types[slot]);
    bwi_json_append_string(recorder->events, "fate", reason);
    bwi_json_end_object(recorder->events);
    recorder->types[slot] = EMPTY;
}

static void record_addition(event_recorder *recorder, int slot, int type) {
    recorder->types[slot] = (uint8_t)type;
    bwi_scene_begin_event(recorder->world, recorder->events, "added", slot);
    put_type(recorder, "type", type);
    bwi_json_end_object(recorder->events);
}

static void record_type_change(event_recorder *recorder, int slot, const bw_exile_object *object) {
    if (recorder->types[slot] == EMPTY || recorder->types[slot] == object->type)
        return;
    bwi_scene_begin_event(recorder->world, recorder->events, "changed", slot);
    put_type(recorder, "type", object->type);
    put_type(recorder, "was", recorder->types[slot]);
    bwi_json_end_object(recorder->events);
    recorder->types[slot] = object->type;
}

/* Returns EMPTY for an inactive `object`, without a branch, which would be unpredictable. */
static uint8_t get_slot_type(const bw_exile_object *object) {
    return object->type | !exile_is_active(object) * EMPTY;
}

/* Records what no stage reports. An object also disappears by reaching row 0, as Triax does when
 * he teleports away. */
static void record_slot_changes(event_recorder *recorder, const bw_exile_world *world) {
    uint8_t differences = 0;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        differences |= recorder->types[slot] ^ get_slot_type(&world->objects[slot]);
    for (int slot = 0; differences && slot < BW_EXILE_SLOTS; slot++) {
        if (exile_is_active(&world->objects[slot]))
            record_type_change(recorder, slot, &world->objects[slot]);
        else
            record_removal(recorder, slot, "gone");
    }
}

static void record_damage(const event_recorder *recorder, const bw_event *event) {
    int slot = event->values[0];
    if (event->values[2] == 0 || recorder->types[slot] == EMPTY)
        return;
    bwi_scene_begin_event(recorder->world, recorder->events, "hurt", slot);
    put_type(recorder, "type", recorder->types[slot]);
    bwi_json_append_int(recorder->events, "damage", event->values[2]);
    bwi_json_append_int(recorder->events, "energy", event->values[3]);
    if (event->slot != slot)
        bwi_json_append_int(recorder->events, "by", event->slot);
    bwi_json_end_object(recorder->events);
}

static void record_sound(const event_recorder *recorder, const bw_event *event) {
    bwi_scene_begin_event(recorder->world, recorder->events, "sound", event->slot);
    bwi_json_append_string(recorder->events, "sound", bw_exile_sound_name(event->values[0]));
    bwi_json_append_int(recorder->events, "distance", event->values[1]);
    bwi_json_end_object(recorder->events);
}

static void record_stage(void *context, const bw_event *event) {
    static const char *const removal_reasons[] = {[BW_EXILE_GONE] = "gone",
                                                  [BW_EXILE_REMEMBERED] = "remembered",
                                                  [BW_EXILE_SENT_HOME] = "sent-home",
                                                  [BW_EXILE_LOST] = "lost"};
    event_recorder *recorder = context;
    if (event->stage == BW_EXILE_STAGE_CREATE) {
        record_removal(recorder, event->values[0], event->values[2] ? "evicted" : "gone");
        record_addition(recorder, event->values[0], event->values[1]);
    } else if (event->stage == BW_EXILE_STAGE_REMOVE) {
        record_type_change(recorder, event->slot, event->subject);
        record_removal(recorder, event->slot, removal_reasons[event->values[0]]);
    } else if (event->stage == BW_EXILE_STAGE_DAMAGE) {
        record_damage(recorder, event);
    } else {
        record_sound(recorder, event);
    }
}

static void record_event_if(const event_recorder *recorder, const char *name, bool condition) {
    if (!condition)
        return;
    bwi_scene_begin_event(recorder->world, recorder->events, name, BW_NO_SLOT);
    bwi_json_end_object(recorder->events);
}

static void record_collected_items(const event_recorder *recorder, const bw_exile_kit *before,
                                   const bw_exile_kit *after) {
    if (memcmp(before->collected, after->collected, sizeof after->collected) == 0)
        return;
    for (int item = 0; item < BW_EXILE_COLLECTABLES; item++) {
        if (before->collected[item] == after->collected[item])
            continue;
        bwi_scene_begin_event(recorder->world, recorder->events, "collected", BW_NO_SLOT);
        put_type(recorder, "type", BW_EXILE_CYAN_KEY + item);
        bwi_json_end_object(recorder->events);
    }
}

static bool tick_game(bw_world *world, const bw_observer *event_observer) {
    return bwi_exile_tick_game_with_events(exile_get_game_state(world), exile_get_world_data(world),
                                           (uint32_t)world->keys, &world->timing, world->observer,
                                           event_observer) == BW_OK;
}

bool bwi_exile_tick_with_events(bw_world *world, json_writer *events) {
    event_recorder recorder = {world, bwi_scene_limit_events(world, events, MAX_EVENTS_SIZE)};
    if (!recorder.events)
        return tick_game(world, nullptr);

    const bw_exile_game *game = exile_get_game_state(world);
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        recorder.types[slot] = get_slot_type(&game->world.objects[slot]);
    bw_exile_kit previous_kit = game->kit;
    uint32_t previous_rescue_count = game->player.rescues;
    bool had_won = game->story.ship_leaving;

    bool ticked = tick_game(world, &(bw_observer){record_stage, &recorder});
    record_slot_changes(&recorder, &game->world);
    record_collected_items(&recorder, &previous_kit, &game->kit);
    record_event_if(&recorder, "rescued", game->player.rescues != previous_rescue_count);
    record_event_if(&recorder, "won", game->story.ship_leaving && !had_won);
    record_event_if(&recorder, "lost", ticked && !exile_has_player(game));
    bwi_scene_limit_events(world, events, MAX_EVENTS_SIZE);
    return ticked;
}
