/* The explanation of each stage of a bubble's tick. */
#include "core/elite/bubble/slots.h"
#include "world/elite/game.h"

static void explain_missile(text_buffer *out, int decision, int first_value, int second_value) {
    switch (decision) {
    case BW_ELITE_MISSILE_JAMMED:
        bwi_text_printf(out, "blows up, because an E.C.M. is on for %d more ticks", first_value);
        break;
    case BW_ELITE_MISSILE_CHASES_PLAYER:
        bwi_text_printf(out, "homes on the player, with an aim of %d out of 36", first_value);
        break;
    case BW_ELITE_MISSILE_CHASES_SHIP:
        bwi_text_printf(out, "homes on slot %d, with an aim of %d out of 36", first_value,
                        second_value);
        break;
    case BW_ELITE_MISSILE_HITS_PLAYER:
        bwi_text_append(out, "hits the player, being within 256 on every axis");
        break;
    case BW_ELITE_MISSILE_HITS_SHIP:
        bwi_text_printf(out, "hits slot %d, being within 256 on every axis%s", first_value,
                        second_value ? ", but cannot harm it" : "");
        break;
    default:
        bwi_text_printf(out,
                        "is noticed by slot %d (it rolled %d, under 16), which sets off its E.C.M.",
                        first_value, second_value);
    }
}

static void explain_non_combat_tactics(text_buffer *out, int decision, int first_value,
                                       int second_value) {
    switch (decision) {
    case BW_ELITE_WAITS:
        if (first_value < 0)
            bwi_text_append(out, "launches nothing, because the approach is in use");
        else if (first_value < second_value)
            bwi_text_printf(out, "launches nothing: it rolled %d, and needs %d", first_value,
                            second_value);
        else
            bwi_text_append(out, "launches nothing, because enough Vipers are out already");
        break;
    case BW_ELITE_LAUNCHES:
        bwi_text_printf(out, "sends out a ship (%s), on a roll of %d",
                        bw_elite_type_name(first_value), second_value);
        break;
    case BW_ELITE_DRIFTS:
        bwi_text_printf(out, "drifts, and slows to %d, because no Thargoid is left to guide it",
                        first_value);
        break;
    case BW_ELITE_KEEPS_COURSE:
        bwi_text_printf(
            out, "keeps its course: a trader stirs only on a roll under %d, and it rolled %d",
            second_value, first_value);
        break;
    case BW_ELITE_TURNS_ON_OFFENDER:
        bwi_text_printf(
            out, "is hostile, as a bounty hunter is from a legal status of %d; the player's is %d",
            second_value, first_value);
        break;
    case BW_ELITE_HEADS_FOR_PLANET:
        bwi_text_printf(out,
                        "has no quarrel, and steers for the planet with an aim of %d out of 36",
                        first_value);
        break;
    default:
        bwi_text_append(out, "loses all its aggression, because the station is near");
    }
}

static void explain_combat_tactics(text_buffer *out, int decision, int first_value,
                                   int second_value) {
    switch (decision) {
    case BW_ELITE_ROLLS:
        bwi_text_printf(out, "throws itself into a roll of %d, on a 6 in 256 chance", first_value);
        break;
    case BW_ELITE_BAILS_OUT:
        bwi_text_printf(out, "is abandoned by its pilot, with energy down to %d of %d", first_value,
                        second_value);
        break;
    case BW_ELITE_FIRES_MISSILE:
        bwi_text_printf(out, "fires a missile, with energy down to %d; %d left", first_value,
                        second_value);
        break;
    case BW_ELITE_FIRES_AND_MISSES:
    case BW_ELITE_FIRES_AND_HITS:
        bwi_text_printf(out, "fires and %s: its aim is %d out of 36, and a hit needs %d",
                        decision == BW_ELITE_FIRES_AND_HITS ? "hits" : "misses", first_value,
                        second_value);
        break;
    case BW_ELITE_BREAKS_OFF:
        bwi_text_printf(out, "breaks off, being under %d from the player along z",
                        256 * (first_value + 1));
        break;
    case BW_ELITE_FLEES:
        bwi_text_printf(out, "turns away: it rolled %d, which is not under its aggression of %d",
                        first_value, second_value);
        break;
    default:
        if (first_value < 0)
            bwi_text_append(out, "slows down to keep the player in its sights");
        else
            bwi_text_printf(out, "attacks: it rolled %d, under its aggression of %d", first_value,
                            second_value);
    }
}

static void explain_docking(text_buffer *out, int decision, int first_value, int second_value) {
    if (decision == BW_ELITE_HEADS_FOR_APPROACH)
        bwi_text_printf(
            out, "makes for the point in front of the slot: its bearing is %d, and needs to be %d",
            first_value, second_value);
    else if (decision == BW_ELITE_HEADS_FOR_SLOT)
        bwi_text_printf(out,
                        "is in front of the slot, and turns towards it with an aim of %d out of 36",
                        first_value);
    else
        bwi_text_printf(
            out, "faces the slot and %s (its wings match by %d, and %d is level)%s",
            first_value >= second_value ? "rolls with the station" : "waits for it to come round",
            first_value, second_value, decision == BW_ELITE_DOCKS ? ", and counts as docked" : "");
}

static void explain_decision(text_buffer *out, const int32_t *values) {
    bwi_text_append(out, "it ");
    if (values[0] < BW_ELITE_WAITS)
        explain_missile(out, values[0], values[1], values[2]);
    else if (values[0] < BW_ELITE_ROLLS)
        explain_non_combat_tactics(out, values[0], values[1], values[2]);
    else if (values[0] < BW_ELITE_HEADS_FOR_APPROACH)
        explain_combat_tactics(out, values[0], values[1], values[2]);
    else
        explain_docking(out, values[0], values[1], values[2]);
}

static void append_position(text_buffer *out, const bw_elite_ship *ship) {
    bwi_text_printf(out, "(%d, %d, %d)", (int)bw_elite_coordinate_value(ship->position[0]),
                    (int)bw_elite_coordinate_value(ship->position[1]),
                    (int)bw_elite_coordinate_value(ship->position[2]));
}

static int decode_vector_component(uint16_t encoded) {
    return encoded & BW_ELITE_VECTOR_SIGN ? BW_ELITE_VECTOR_SIGN - encoded : encoded;
}

static void append_nose_vector(text_buffer *out, const bw_elite_ship *ship) {
    bwi_text_printf(out, "; its nose is (%d, %d, %d)", decode_vector_component(ship->nose[0]),
                    decode_vector_component(ship->nose[1]), decode_vector_component(ship->nose[2]));
}

static void explain_movement(text_buffer *out, int stage, const int32_t *values,
                             const bw_elite_ship *ship) {
    switch (stage) {
    case BW_ELITE_STAGE_TIDY:
        bwi_text_append(out, "its three vectors are made square and of unit length again");
        append_nose_vector(out, ship);
        break;
    case BW_ELITE_STAGE_ADVANCE:
        bwi_text_printf(out, "speed %d carries it (%d, %d, %d) along its nose", ship->speed,
                        values[0], values[1], values[2]);
        break;
    case BW_ELITE_STAGE_ACCELERATE:
        bwi_text_printf(out, "speed %d%+d, kept within 0 to %d, is %d", values[0], values[1],
                        values[2], ship->speed);
        break;
    case BW_ELITE_STAGE_ORBIT:
        bwi_text_printf(out, "the player's roll of %d and pitch of %d swing it to ", values[0],
                        values[1]);
        append_position(out, ship);
        break;
    case BW_ELITE_STAGE_APPROACH:
        bwi_text_printf(out, "the player's speed of %d comes off z, leaving it at ", values[0]);
        append_position(out, ship);
        break;
    case BW_ELITE_STAGE_REORIENT:
        bwi_text_printf(out, "the player's roll of %d and pitch of %d turn its vectors", values[0],
                        values[1]);
        append_nose_vector(out, ship);
        break;
    default:
        if (!values[0] && !values[1]) {
            bwi_text_append(out, "it is neither rolling nor pitching");
            break;
        }
        bwi_text_printf(out, "its own roll of %d and pitch of %d turn it in steps of 3.6 degrees",
                        values[0], values[1]);
        append_nose_vector(out, ship);
    }
}

static void explain_rejection(text_buffer *out, const bw_world *world, unsigned type,
                              int rejection) {
    const bw_elite_bubble *bubble = world->state;
    const elite_version *version = elite_get_version(bubble);
    unsigned used_slots = bwi_elite_count_occupied_slots(bubble),
             empty_slots = version->slot_count - used_slots;
    bwi_text_printf(out, "the new %s is refused", bw_elite_type_name(type));
    if (rejection == BW_ELITE_NO_SLOT)
        bwi_text_printf(out, ", because all %u slots are taken", used_slots);
    else if (rejection == BW_ELITE_NO_BLUEPRINT)
        bwi_text_printf(out, ", because ship file %c lacks it", 'A' + bubble->ship_set);
    else
        bwi_text_printf(
            out,
            " with %u slot%s empty: it needs %d bytes for its block and %d for its heap, "
            "and only %d are free",
            empty_slots, empty_slots == 1 ? "" : "s", version->block_size,
            elite_get_blueprint(bubble, elite_get_world_data(world), type).heap_size,
            bubble->heap_bottom - elite_get_block_address(version, used_slots));
}

static void explain_event(text_buffer *out, const bw_event *event) {
    static const char *const removals[] = {"is too far away", "has finished exploding",
                                           "has docked or been scooped", "is taken out"};
    static const char *const deaths[] = {
        [BW_ELITE_OUT_OF_ENERGY] = "the player's energy is gone",
        [BW_ELITE_HIT_STATION] = "the player misses the slot at a speed of 5 or more",
        [BW_ELITE_HIT_PLANET] = "the player hits the planet",
        [BW_ELITE_BURNT_UP] = "the player burns up in the sun",
        [BW_ELITE_STRANDED] = "the player has taken to the pod in witchspace, where nobody comes"};
    const int32_t *values = event->values;
    const bw_elite_ship *ship = event->subject;
    const char *type = bw_elite_type_name(values[0]);
    switch (event->stage) {
    case BW_ELITE_STAGE_COPY:
        bwi_text_printf(out, "the %s's block is copied to the working copy; it is at ", type);
        append_position(out, ship);
        break;
    case BW_ELITE_STAGE_WRITE_BACK:
        bwi_text_printf(out, "the working copy goes back to the block at &%04X",
                        (unsigned)values[0]);
        break;
    case BW_ELITE_STAGE_REMOVED:
        if (values[1] == BW_ELITE_LEFT_BEHIND) {
            bwi_text_printf(out, "the %s in slot %d is left behind, and forgotten", type,
                            event->slot);
            break;
        }
        bwi_text_printf(out, "the %s in slot %d %s, so %s", type, event->slot, removals[values[1]],
                        values[0] == BW_ELITE_STATION
                            ? "the sun takes its slot"
                            : "later ships and their heaps close the gap");
        break;
    case BW_ELITE_STAGE_ADDED:
        bwi_text_printf(out, "the %s takes slot %d, at ", type, event->slot);
        append_position(out, ship);
        break;
    case BW_ELITE_STAGE_PLAYER_HIT:
        bwi_text_printf(out,
                        "the player takes %d from %s, leaving that shield at %d and energy at %d",
                        values[0], values[1] ? "behind" : "ahead", values[2], values[3]);
        break;
    case BW_ELITE_STAGE_ITEM_LOST:
        bwi_text_printf(out, "the hit destroys item %d in the player's hold", values[0]);
        break;
    case BW_ELITE_STAGE_PLAYER_DIED:
        bwi_text_printf(out, "%s, and the run ends", deaths[values[0]]);
        break;
    default:
        bwi_text_printf(out, "the counter goes down to %d", values[0]);
    }
}

static void explain_drawing(text_buffer *out, const int32_t *values) {
    if (values[0] == BW_ELITE_OUT_OF_VIEW)
        bwi_text_append(out, "is not in view, so any lines that it had are erased");
    else if (values[0] == BW_ELITE_AS_DOT)
        bwi_text_append(out, "is beyond its dot distance, so it is no more than a dot");
    else
        bwi_text_printf(out, "at distance %d of 31; faces showing: %d; lines: %d", values[1],
                        values[2], values[3]);
}

void bwi_elite_explain_bubble(const bw_world *world, const bw_event *event, text_buffer *out) {
    int stage = event->stage;
    if (stage == BW_ELITE_STAGE_TACTICS)
        explain_decision(out, event->values);
    else if (stage >= BW_ELITE_STAGE_TIDY && stage <= BW_ELITE_STAGE_TURN)
        explain_movement(out, stage, event->values, event->subject);
    else if (stage == BW_ELITE_STAGE_REFUSED)
        explain_rejection(out, world, (unsigned)event->values[0], event->values[1]);
    else if (stage == BW_ELITE_STAGE_DRAW)
        explain_drawing(out, event->values);
    else
        explain_event(out, event);
}
