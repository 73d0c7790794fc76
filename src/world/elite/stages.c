/* Each stage's name, the original's routine for it, and the names of its values. */
#include "core/elite/bubble/types.h"
#include "original/memory_map/elite/symbols.h"
#include "world/elite/game.h"

/* clang-format off */
static const struct stage_descriptor {
    int stage;
    const char *name, *routine;
    const char *value_names[BW_EVENT_VALUES];
} stages[] = {
    {BW_ELITE_STAGE_COPY, "copy", "MAL1", {"type"}},
    {BW_ELITE_STAGE_TIDY, "tidy", "TIDY"},
    {BW_ELITE_STAGE_TACTICS, "tactics", "TACTICS", {"decision", "first_reason", "second_reason"}},
    {BW_ELITE_STAGE_ADVANCE, "advance", "MV30", {"x_change", "y_change", "z_change"}},
    {BW_ELITE_STAGE_ACCELERATE, "accelerate", "MVEIT", {"old_speed", "acceleration", "top_speed"}},
    {BW_ELITE_STAGE_ORBIT, "orbit", "MVEIT", {"roll", "pitch"}},
    {BW_ELITE_STAGE_APPROACH, "approach", "MV45", {"speed"}},
    {BW_ELITE_STAGE_REORIENT, "reorient", "MVS4", {"roll", "pitch"}},
    {BW_ELITE_STAGE_TURN, "turn", "MVS5", {"old_roll", "old_pitch"}},
    {BW_ELITE_STAGE_WRITE_BACK, "write back", "MAL3", {"address"}},
    {BW_ELITE_STAGE_REMOVED, "remove", "KILLSHP", {"type", "removal"}},
    {BW_ELITE_STAGE_ADDED, "add", "NWSHP", {"type"}},
    {BW_ELITE_STAGE_REFUSED, "refuse", "NWSHP", {"type", "refusal"}},
    {BW_ELITE_STAGE_PLAYER_HIT, "hit", "OOPS", {"damage", "from_behind", "shield", "energy"}},
    {BW_ELITE_STAGE_ITEM_LOST, "damage", "OUCH", {"item"}},
    {BW_ELITE_STAGE_PLAYER_DIED, "death", "DEATH", {"death"}},
    {BW_ELITE_STAGE_COUNT_DOWN, "count down", "MLOOP", {"counter"}},
    {BW_ELITE_STAGE_DRAW, "draw", "LL9", {"appearance", "distance", "faces", "lines"}},
    {BW_ELITE_STAGE_CONTROLS, "controls", "M%",
        {"roll_stick", "pitch_stick", "roll", "pitch", "speed"}},
    {BW_ELITE_STAGE_VIEW, "view", "LOOK1", {"view"}},
    {BW_ELITE_STAGE_JUMP, "jump", "WARP", {"made"}},
    {BW_ELITE_STAGE_MISSILE_LOCKED, "lock", "ABORT2", {"type"}},
    {BW_ELITE_STAGE_MISSILE_FIRED, "missile", "FRMIS", {"target", "missiles", "jammed"}},
    {BW_ELITE_STAGE_ECM, "ecm", "ECBLB2", {"ticks"}},
    {BW_ELITE_STAGE_BOMB, "bomb", "MA24"},
    {BW_ELITE_STAGE_LASER, "laser", "LASLI", {"power", "temperature"}},
    {BW_ELITE_STAGE_LASER_HIT, "laser-hit", "HITCH",
        {"type", "power", "old_energy", "aim_error", "target_area"}},
    {BW_ELITE_STAGE_KILL, "kill", "EXNO2", {"type", "by_bomb"}},
    {BW_ELITE_STAGE_COLLISION, "collision", "MA58", {"type", "damage"}},
    {BW_ELITE_STAGE_SCOOP, "scoop", "tnpr", {"type", "goods", "had_room"}},
    {BW_ELITE_STAGE_DOCKING_CHECK, "docking", "ISDK", {"verdict", "figure", "least"}},
    {BW_ELITE_STAGE_DOCKED, "docked", "GOIN", {"by_computer"}},
    {BW_ELITE_STAGE_EXPLOSION, "explosion", "DOEXP", {"age", "size"}},
    {BW_ELITE_STAGE_BOUNTY, "bounty", "MA15", {"type", "paid", "legal_status"}},
    {BW_ELITE_STAGE_RECHARGE, "recharge", "MA77", {"fore_shield", "aft_shield", "energy"}},
    {BW_ELITE_STAGE_ALTITUDE, "altitude", "MA93", {"altitude"}},
    {BW_ELITE_STAGE_HEAT, "heat", "MA29", {"cabin_temperature", "fuel_scooped"}},
    {BW_ELITE_STAGE_DUST, "dust", "STARS", {"replaced"}},
    {BW_ELITE_STAGE_ARRIVAL, "arrival", "TT100", {"arrival", "roll"}},
    {BW_ELITE_STAGE_SOUND, "sound", "NOISE", {"sound", "plays", "voices", "distance"}},
    {BW_ELITE_STAGE_DRIVE, "drive", "hyp", {"outcome", "system", "tenths", "fuel"}},
    {BW_ELITE_STAGE_COUNTDOWN, "countdown", "TT107", {"countdown"}},
    {BW_ELITE_STAGE_HYPERSPACE, "hyperspace", "TT18", {"system", "tenths", "mis_jumped", "roll"}},
    {BW_ELITE_STAGE_EMPTIED, "emptied", "RES2", {"count"}},
    {BW_ELITE_STAGE_NEW_SKY, "new-sky", "SOLAR", {"first_seed", "second_seed", "third_seed"}},
    {BW_ELITE_STAGE_SHIP_SET, "ship-file", "LOMOD", {"ship_set"}},
    {BW_ELITE_STAGE_ESCAPE, "escape", "ESCAPE"},
    {BW_ELITE_STAGE_LAUNCH, "launch", "TT110", {"system"}},
    {0},
};
/* clang-format on */

static const char *get_routine_name(const bw_elite_bubble *bubble, const bw_event *event,
                                    const char *default_routine) {
    int stage = event->stage;
    if (stage == BW_ELITE_STAGE_ORBIT && elite_is_body(bubble->slots[event->slot]))
        return "MV40";
    if (stage == BW_ELITE_STAGE_TACTICS && event->values[0] >= BW_ELITE_HEADS_FOR_APPROACH)
        return "DOCKIT";
    if (stage == BW_ELITE_STAGE_REMOVED && event->values[1] == BW_ELITE_LEFT_BEHIND)
        return "RES2";
    return stage == BW_ELITE_STAGE_DRAW && event->values[0] == BW_ELITE_AS_DOT ? "SHPPT"
                                                                               : default_routine;
}

void bwi_elite_explain_stage(const bw_world *world, const bw_event *event,
                             stage_explanation *explanation) {
    const bw_elite_bubble *bubble = world->state;
    const struct stage_descriptor *descriptor = stages;
    while (descriptor->name && descriptor->stage != event->stage)
        descriptor++;
    if (!descriptor->name)
        return;
    const char *routine = get_routine_name(bubble, event, descriptor->routine);
    *explanation = (stage_explanation){descriptor->name, routine,
                                       bwi_elite_find_label_address(bubble->version, routine),
                                       descriptor->value_names};
    if (event->stage < BW_ELITE_STAGE_CONTROLS)
        bwi_elite_explain_bubble(world, event, &explanation->sentence);
    else
        bwi_elite_explain_flight(world->state, event, &explanation->sentence);
}
