/* The "events" of an Elite tick. */
#include "core/elite/bubble/fields.h"
#include "world/elite/game.h"

const char *const bwi_elite_sound_names[] = {
    "laser",  "under-fire", "crash",  "strike",  "kill",    "high-beep", "low-beep",
    "launch", "hyperspace", "ecm-on", "ecm-off", "ecm-hum", "bomb",      nullptr};

/* Returns the name of `event` in "events", or NULL if it is not listed there. */
static const char *get_event_name(const bw_event *event) {
    const int32_t *values = event->values;
    switch (event->stage) {
    case BW_ELITE_STAGE_ADDED:
        return "added";
    case BW_ELITE_STAGE_REMOVED:
        return "removed";
    case BW_ELITE_STAGE_REFUSED:
        return "refused";
    case BW_ELITE_STAGE_PLAYER_DIED:
        return "died";
    case BW_ELITE_STAGE_DOCKED:
        return "docked";
    case BW_ELITE_STAGE_JUMP:
        return values[0] ? "jumped" : nullptr;
    case BW_ELITE_STAGE_MISSILE_LOCKED:
        return "locked";
    case BW_ELITE_STAGE_MISSILE_FIRED:
        return values[2] ? nullptr : "missile-fired";
    case BW_ELITE_STAGE_ECM:
        return "ecm";
    case BW_ELITE_STAGE_BOMB:
        return "bomb";
    case BW_ELITE_STAGE_KILL:
        return "killed";
    case BW_ELITE_STAGE_COLLISION:
        return "collided";
    case BW_ELITE_STAGE_SCOOP:
        return values[2] ? "scooped" : "hold-full";
    case BW_ELITE_STAGE_BOUNTY:
        return values[1] ? "bounty" : nullptr;
    case BW_ELITE_STAGE_HEAT:
        return values[1] > 0 ? "refuelled" : nullptr;
    case BW_ELITE_STAGE_SOUND:
        return values[1] ? "sound" : nullptr;
    case BW_ELITE_STAGE_DRIVE:
        return "drive";
    case BW_ELITE_STAGE_HYPERSPACE:
        return values[2] ? "mis-jump" : "hyperspace";
    case BW_ELITE_STAGE_SHIP_SET:
        return "ship-file";
    case BW_ELITE_STAGE_ESCAPE:
        return "escaped";
    default:
        return nullptr;
    }
}

static void put_travel_details(json_writer *events, const bw_event *event) {
    static const char *const outcomes[] = {"engaged", "galactic", "no-destination", "out-of-range",
                                           "not-fitted"};
    const int32_t *values = event->values;
    if (event->stage == BW_ELITE_STAGE_SOUND) {
        bwi_json_put_string(events, "sound", bwi_elite_sound_names[values[0]]);
    } else if (event->stage == BW_ELITE_STAGE_SHIP_SET) {
        bwi_json_put_string(events, "ship_set", bwi_elite_ship_set_names[values[0]]);
    } else if (event->stage == BW_ELITE_STAGE_DRIVE) {
        bwi_json_put_string(events, "outcome", outcomes[values[0]]);
        bwi_json_put_int(events, "system", values[1]);
        bwi_json_put_int(events, "tenths", values[2]);
    } else if (event->stage == BW_ELITE_STAGE_HYPERSPACE) {
        bwi_json_put_int(events, "system", values[0]);
        bwi_json_put_int(events, "tenths", values[1]);
    }
}

void bwi_elite_put_event(const bw_world *world, json_writer *events, const bw_event *event) {
    static const char *const deaths[] = {"energy", "station", "planet", "sun", "witchspace"};
    const char *name = get_event_name(event);
    if (!name)
        return;
    bwi_scene_begin_event(world, events, name, event->slot);
    bool died = event->stage == BW_ELITE_STAGE_PLAYER_DIED,
         refused = event->stage == BW_ELITE_STAGE_REFUSED;
    if (died && elite_get_flight_state(world))
        bwi_json_put_string(events, "why", deaths[event->values[0]]);
    if (refused || (!died && event->slot != BW_NO_SLOT))
        bwi_json_put_string(events, "type", bw_elite_type_name(event->values[0]));
    if (refused)
        bwi_json_put_string(events, "why", bwi_elite_get_rejection_name(event->values[1]));
    if (event->stage == BW_ELITE_STAGE_SCOOP)
        bwi_json_put_string(events, "goods", bw_elite_item_name(event->values[1]));
    if (event->stage == BW_ELITE_STAGE_BOUNTY || event->stage == BW_ELITE_STAGE_HEAT)
        bwi_json_put_int(events, "tenths", event->values[1]);
    put_travel_details(events, event);
    bwi_json_end_object(events);
}
