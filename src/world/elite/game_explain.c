/* The explanation of each stage that only a flight has. */
#include "core/elite/flight/flight.h"
#include "core/elite/flight/galaxy.h"
#include "world/elite/game.h"

static void explain_equipment(text_buffer *out, int stage, const int32_t *values) {
    switch (stage) {
    case BW_ELITE_STAGE_CONTROLS:
        bwi_text_printf(
            out, "the sticks at %+d and %+d give a roll of %d and a pitch of %d; speed is %d",
            values[0] - ELITE_STICK_CENTRE, values[1] - ELITE_STICK_CENTRE, values[2], values[3],
            values[4]);
        break;
    case BW_ELITE_STAGE_VIEW:
        bwi_text_printf(out, "the view changes to the %s", bwi_elite_view_names[values[0]]);
        break;
    case BW_ELITE_STAGE_JUMP:
        bwi_text_append(
            out, values[0] ? "the jump brings the planet and the sun 65536 towards the rear"
                           : "a ship, the station, the planet or the sun is too near to jump");
        break;
    case BW_ELITE_STAGE_MISSILE_LOCKED:
        bwi_text_printf(out,
                        "the %s crosses the sights, and the armed missile locks on to its slot",
                        bw_elite_type_name(values[0]));
        break;
    case BW_ELITE_STAGE_MISSILE_FIRED:
        if (values[2])
            bwi_text_append(out, "the missile jams, because the bubble has no room for it");
        else
            bwi_text_printf(out, "a missile leaves for slot %d, with %d left", values[0],
                            values[1]);
        break;
    case BW_ELITE_STAGE_ECM:
        bwi_text_printf(out, "the E.C.M. comes on for %d ticks, at a unit of energy each",
                        values[0]);
        break;
    case BW_ELITE_STAGE_BOMB:
        bwi_text_append(out, "the energy bomb goes off");
        break;
    default:
        bwi_text_printf(out, "the laser fires with a power of %d, and heats to %d of 242",
                        values[0], values[1]);
    }
}

static void explain_docking(text_buffer *out, const int32_t *values) {
    static const char *const failure_reasons[] = {
        [BW_ELITE_NOT_FACING_SLOT] = "the slot does not face the player: the z of its nose",
        [BW_ELITE_OFF_CENTRE] = "the approach is off centre: the z of the bearing",
        [BW_ELITE_NOT_LEVEL] = "the slot is not level: the x of its roof"};
    if (values[0] == BW_ELITE_CLEARED_TO_DOCK)
        bwi_text_append(out, "the slot faces the player, dead ahead and level");
    else if (values[0] == BW_ELITE_STATION_HOSTILE)
        bwi_text_append(out, "the station is hostile, and stays shut");
    else
        bwi_text_printf(out, "%s is %d, and must reach %d", failure_reasons[values[0]], values[1],
                        values[2]);
}

static void explain_combat(text_buffer *out, int stage, const int32_t *values) {
    const char *type = bw_elite_type_name(values[0]);
    switch (stage) {
    case BW_ELITE_STAGE_LASER_HIT:
        bwi_text_printf(out,
                        "the shot hits, as x*x + y*y = %d is within the %s's target area of %d; "
                        "it takes %d from an energy of %d",
                        values[3], type, values[4], values[1], values[2]);
        break;
    case BW_ELITE_STAGE_KILL:
        bwi_text_printf(out, "the %s destroys the %s", values[1] ? "bomb" : "laser", type);
        break;
    case BW_ELITE_STAGE_COLLISION:
        bwi_text_printf(out, "the player runs into the %s, for %d damage", type, values[1]);
        break;
    case BW_ELITE_STAGE_SCOOP:
        bwi_text_printf(out, "the scoop catches the %s, and the hold has %s for its %s", type,
                        values[2] ? "room" : "no room", bw_elite_item_name(values[1]));
        break;
    case BW_ELITE_STAGE_DOCKING_CHECK:
        explain_docking(out, values);
        break;
    case BW_ELITE_STAGE_DOCKED:
        bwi_text_printf(out, "%s, and the run ends",
                        values[0] ? "the computer docks at once" : "the player docks");
        break;
    case BW_ELITE_STAGE_EXPLOSION:
        bwi_text_printf(out, "the cloud is %d old, of 255, and %d across", values[0], values[1]);
        break;
    default:
        bwi_text_printf(out,
                        "the %s has burnt out, for a bounty of %d.%d credits; legal status is %d",
                        type, values[1] / 10, values[1] % 10, values[2]);
    }
}

static void explain_arrival(text_buffer *out, const bw_elite_game *game, const int32_t *values) {
    static const char *const arrivals[] = {"brings nobody",
                                           "brings a trader",
                                           "brings a rock or a canister",
                                           "brings the police, on suspicion",
                                           "brings a bounty hunter",
                                           "brings pirates",
                                           "brings a Thargoid and its Thargon",
                                           "brings the Cougar"};
    bwi_text_printf(out, "with the counter at 0, a roll of %d %s", values[1], arrivals[values[0]]);
    if (values[0] == BW_ELITE_NOBODY_ARRIVES || values[0] == BW_ELITE_HUNTER_ARRIVES ||
        values[0] == BW_ELITE_PIRATES_ARRIVE)
        bwi_text_printf(out, " (government: %s)", bwi_elite_government_names[game->government]);
}

static void explain_periodic_update(text_buffer *out, int stage, const int32_t *values) {
    switch (stage) {
    case BW_ELITE_STAGE_RECHARGE:
        bwi_text_printf(out, "after recharging, the shields are at %d and %d, and energy at %d",
                        values[0], values[1], values[2]);
        break;
    case BW_ELITE_STAGE_ALTITUDE:
        bwi_text_printf(out, "the altitude is %d%s", values[0], values[0] == 255 ? " or more" : "");
        break;
    case BW_ELITE_STAGE_HEAT:
        bwi_text_printf(out, "the cabin is at %d; scooping starts at 224, and 256 is fatal",
                        values[0]);
        if (values[1] > 0)
            bwi_text_printf(out, "; the tank gains %d.%d light years", values[1] / 10,
                            values[1] % 10);
        break;
    default:
        bwi_text_printf(out, "the stardust moves, and replacing %d of it takes random numbers",
                        values[0]);
    }
}

void bwi_elite_explain_flight(const bw_elite_game *game, const bw_event *event, text_buffer *out) {
    int stage = event->stage;
    if (stage <= BW_ELITE_STAGE_LASER)
        explain_equipment(out, stage, event->values);
    else if (stage <= BW_ELITE_STAGE_BOUNTY)
        explain_combat(out, stage, event->values);
    else if (stage <= BW_ELITE_STAGE_DUST)
        explain_periodic_update(out, stage, event->values);
    else if (stage == BW_ELITE_STAGE_ARRIVAL)
        explain_arrival(out, game, event->values);
    else
        bwi_elite_explain_travel(game, event, out);
}
