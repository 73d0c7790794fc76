#include "core/elite/bubble/fields.h"

#include "core/elite/bubble/arithmetic.h"
#include "core/elite/bubble/slots.h"

const char *const bwi_elite_flag_names[] = {"drawn",  "on-scanner", "exploding",
                                            "firing", "killed",     nullptr};
const char *const bwi_elite_trait_names[] = {
    "trader", "bounty-hunter", "hostile", "pirate", "docking", "innocent", "cop", "gone", nullptr};
const char *const bwi_elite_ship_set_names[] = {"a", "b", "c", "d", "e", "f", "g", "h",    "i",
                                                "j", "k", "l", "m", "n", "o", "p", nullptr};
const char *const bwi_elite_variant_rule_names[] = {
    "view-readies-laser",   "high-scanner", "only-traders",     "no-galactic-key", "galactic-drift",
    "galactic-key-selects", "beams-meet",   "source-disc-dust", "executive-dust",  nullptr};

#define BUBBLE(member) FIELD_OF(bw_elite_bubble, member)
#define PLAYER(member) FIELD_OF(bw_elite_player, member)
#define SHIP(member) FIELD_OF(bw_elite_ship, member)
#define SIGNED_VECTOR(member)                                                                      \
    FIELD_ARRAY_OF(bw_elite_ship, member), .encoding = FIELD_SIGN_MAGNITUDE

static const field bubble_fields[] = {
    {"version", "which release's rules apply", "", BUBBLE(version), .encoding = FIELD_CHOICE,
     .names = bwi_elite_version_names},
    {"variant_rules", "how this variant differs from the version's reference release", "",
     BUBBLE(variant_rules), .encoding = FIELD_BITS, .names = bwi_elite_variant_rule_names,
     .flags = FIELD_ADDED},
    {"behaviour", "whether ships have tactics", "", BUBBLE(behaviour), .encoding = FIELD_BOOLEAN},
    {"counter", "counts down, and schedules periodic work", "MCNT", BUBBLE(counter),
     .flags = FIELD_TRACED},
    {"tech_level", "decides which station the system has", "tek", BUBBLE(tech_level), .max = 14},
    {"ship_set", "the disc's ship file in memory", "D.MOA-D.MOP", BUBBLE(ship_set),
     .encoding = FIELD_CHOICE, .names = bwi_elite_ship_set_names},
    {"ecm_ticks", "ticks until the E.C.M. stops", "ECMA", BUBBLE(ecm_ticks)},
    {"planet_residue", "a scratch byte used as a fraction when the planet moves", "K2",
     BUBBLE(planet_residue)},
    {"face_residue", "a scratch byte that lets ships dock when it is 0", "K3+10",
     BUBBLE(face_residue)},
    {"facing_residue", "a scratch byte that controls an escape pod's acceleration", "CNT",
     BUBBLE(facing_residue)},
    {"random", "the random number generator", "RAND", FIELD_ARRAY_OF(bw_elite_bubble, random)},
    {"heap_bottom", "the lowest address of the line heaps", "SLSP", BUBBLE(heap_bottom)},
    {"heaps", "the lines last drawn for each ship", "below LS%",
     FIELD_ARRAY_OF(bw_elite_bubble, heap), .encoding = FIELD_HEX},
    {"station_heap", "the lines last drawn for the station", "LSO",
     FIELD_ARRAY_OF(bw_elite_bubble, station_heap), .encoding = FIELD_HEX},
};

static const field player_fields[] = {
    {"speed", "the distance that every other object moves along -z each tick", "DELTA",
     PLAYER(speed)},
    {"roll", "256ths of a radian per tick", "ALPHA", PLAYER(roll), .encoding = FIELD_SIGNED,
     .min = -127, .max = 127},
    {"pitch", "256ths of a radian per tick", "BETA", PLAYER(pitch), .encoding = FIELD_SIGNED,
     .min = -127, .max = 127},
    {"zero_roll_negative", "the sign of a roll of 0", "ALP2", PLAYER(zero_roll_negative),
     .encoding = FIELD_BOOLEAN},
    {"zero_pitch_negative", "the sign of a pitch of 0", "BET2", PLAYER(zero_pitch_negative),
     .encoding = FIELD_BOOLEAN},
    {"view", "which way the player is looking", "VIEW", PLAYER(view), .encoding = FIELD_CHOICE,
     .names = bwi_elite_view_names},
    {"missile_lock", "the slot that the next missile will chase, or 255", "MSTG",
     PLAYER(missile_lock)},
    {"fore_shield", "absorbs damage from ahead", "FSH", PLAYER(fore_shield)},
    {"aft_shield", "absorbs damage from behind", "ASH", PLAYER(aft_shield)},
    {"energy", "absorbs damage that exceeds the shields", "ENERGY", PLAYER(energy)},
    {"legal_status", "bounty hunters attack from 40 up", "FIST", PLAYER(legal_status)},
    {"missile_armed", "not 0 while a missile seeks a lock", "MSAR", PLAYER(missile_armed)},
    {"docking_computer", "not 0 while it flies the ship", "auto", PLAYER(docking_computer)},
    {"missions", "progress in the missions", "TP", PLAYER(missions)},
    {"hold", "17 goods, E.C.M., scoops, bomb, energy unit, docking computer", "QQ20",
     FIELD_ARRAY_OF(bw_elite_player, hold)},
    {"kills", "decides the combat rating", "TALLY", PLAYER(kills)},
    {"kill_fraction", "256ths of a kill", "TALLYL", PLAYER(kill_fraction)},
    {"message", "the number of the message on screen", "MCH", PLAYER(message)},
    {"message_ticks", "ticks until the message is erased", "DLY", PLAYER(message_ticks)},
    {"message_suffix", "odd if the message ends with \"destroyed\"", "de", PLAYER(message_suffix)},
    {"dead", "the run is over", "DEATH", PLAYER(dead), .encoding = FIELD_BOOLEAN},
};

static const field slot_fields[] = {
    {"type_id", "what is in the slot, as a bw_elite_type", "FRIN", .size = 1},
};

#define AXIS_VIEW(axis)                                                                            \
    .offset = offsetof(bw_elite_ship, position) + (axis) * sizeof(uint32_t),                       \
    .size = sizeof(uint32_t), .encoding = FIELD_SIGN_MAGNITUDE, .mask = SIGN24 | MAGNITUDE24,      \
    .flags = FIELD_VIEW | FIELD_TRACED

static const field ship_fields[] = {
    {"position", "right, up and ahead of the player", "INWK+0", SIGNED_VECTOR(position),
     .mask = SIGN24 | MAGNITUDE24},
    {"x", "to the right of the player", "INWK+0", AXIS_VIEW(AXIS_X)},
    {"y", "above the player", "INWK+3", AXIS_VIEW(AXIS_Y)},
    {"z", "ahead of the player", "INWK+6", AXIS_VIEW(AXIS_Z)},
    {"nose", "its forward vector; 24576 is 1.0", "INWK+9", SIGNED_VECTOR(nose)},
    {"roof", "its up vector", "INWK+15", SIGNED_VECTOR(roof)},
    {"side", "its right vector", "INWK+21", SIGNED_VECTOR(side)},
    {"speed", "it moves 1.5 times this per tick", "INWK+27", SHIP(speed), .flags = FIELD_TRACED},
    {"acceleration", "added to its speed, once", "INWK+28", SHIP(acceleration),
     .encoding = FIELD_SIGNED},
    {"roll", "remaining ticks of roll; 127 is unlimited", "INWK+29", SHIP(roll),
     .encoding = FIELD_SIGN_MAGNITUDE, .flags = FIELD_TRACED},
    {"pitch", "remaining ticks of pitch; 127 is unlimited", "INWK+30", SHIP(pitch),
     .encoding = FIELD_SIGN_MAGNITUDE, .flags = FIELD_TRACED},
    {"missiles", "its missile count", "INWK+31", SHIP(flags), .mask = BW_ELITE_MISSILES},
    {"flags", "its display state", "INWK+31", SHIP(flags), .encoding = FIELD_BITS, .mask = 0xf8,
     .names = bwi_elite_flag_names},
    {"ai", "128 for tactics, plus aggression, plus 1 for E.C.M.", "INWK+32", SHIP(ai),
     .flags = FIELD_TRACED},
    {"heap_address", "the address of its line heap; on the NES, its scanner number", "INWK+33",
     SHIP(heap)},
    {"energy", "the damage that it can still absorb", "INWK+35", SHIP(energy),
     .flags = FIELD_TRACED},
    {"traits", "its behaviour flags", "NEWB", SHIP(traits), .encoding = FIELD_BITS,
     .names = bwi_elite_trait_names},
    {"spare", "the last byte of an NES block", "INWK+37", SHIP(spare)},
};

static const field_group groups[] = {
    [ELITE_GROUP_BUBBLE] = {"bubble", FIELDS(bubble_fields)},
    [ELITE_GROUP_PLAYER] = {"player", FIELDS(player_fields), GROUP_OF(bw_elite_bubble, player)},
    [ELITE_GROUP_SLOTS] = {"slots", FIELDS(slot_fields), GROUP_ARRAY_OF(bw_elite_bubble, slots),
                           .per_slot = true},
    [ELITE_GROUP_SHIPS] = {"ships", FIELDS(ship_fields), GROUP_ARRAY_OF(bw_elite_bubble, ships),
                           .per_slot = true},
};

static const char *find_violated_rule(const void *world) {
    return bwi_elite_find_violated_rule(world);
}

const layout bwi_elite_bubble_layout = {GROUPS(groups), .find_violated_rule = find_violated_rule,
                                        .fingerprint = offsetof(bw_elite_bubble, fingerprint)};
