#include "core/elite/flight/fields.h"

#include "core/elite/bubble/fields.h"
#include "core/elite/flight/flight.h"
#include "core/elite/flight/galaxy.h"
#include "core/state/snapshot.h"

const char *const bwi_elite_key_names[] = {"roll-left",     "roll-right",   "climb",
                                           "dive",          "faster",       "slower",
                                           "fire",          "bomb",         "arm-missile",
                                           "unarm-missile", "fire-missile", "ecm",
                                           "jump",          "dock",         "cancel-dock",
                                           "front-view",    "rear-view",    "left-view",
                                           "right-view",    "hyperspace",   "galactic-hyperspace",
                                           "mis-jump",      "escape-pod",   nullptr};

#define GAME(member) FIELD_OF(bw_elite_game, member)
#define ADDED_SWITCH(member) GAME(member), .encoding = FIELD_BOOLEAN, .flags = FIELD_ADDED
#define GAME_ARRAY(member) FIELD_ARRAY_OF(bw_elite_game, member)

static const field flight_fields[] = {
    {"galaxy_index", "0 for the first galaxy", "GCNT", GAME(galaxy), .max = BW_ELITE_GALAXIES - 1},
    {"system", "its number within the galaxy", "QQ0, QQ1", GAME(system)},
    {"government", "the weaker it is, the more pirates", "gov", GAME(government),
     .encoding = FIELD_CHOICE, .names = bwi_elite_government_names},
    {"docked", "the run is over", "GOIN", GAME(docked), .encoding = FIELD_BOOLEAN},
    {"cash", "tenths of a credit", "CASH", GAME(cash)},
    {"roll_stick", "128 is the centre; more rolls left", "JSTX", GAME(roll_stick)},
    {"pitch_stick", "128 is the centre; more dives", "JSTY", GAME(pitch_stick)},
    {"no_damping", "the sticks do not return to the centre", "DAMP", GAME(no_damping),
     .encoding = FIELD_BOOLEAN},
    {"no_recentring", "the opposite key does not centre a stick at once", "DJD",
     GAME(no_recentring), .encoding = FIELD_BOOLEAN},
    {"lasers", "front, rear, left and right: power, plus 128 for a beam", "LASER",
     GAME_ARRAY(lasers)},
    {"missiles", "the player's missile count", "NOMSL", GAME(missiles)},
    {"fuel", "tenths of a light year", "QQ14", GAME(fuel), .max = ELITE_MAX_FUEL},
    {"hold_limit", "the hold's capacity in tonnes, plus 2", "CRGO", GAME(hold_limit)},
    {"own_ecm", "not 0 while the player's own E.C.M. drains energy", "ECMP", GAME(own_ecm)},
    {"laser_temperature", "the laser cuts out from 242", "GNTMP", GAME(laser_temperature)},
    {"cabin_temperature", "fuel can be scooped from 224", "CABTMP", GAME(cabin_temperature)},
    {"altitude", "255 when far from the planet", "ALTIT", GAME(altitude)},
    {"laser_wait", "until a pulse laser can fire again", "LASCT", GAME(laser_wait)},
    {"laser_showing", "the power of the shot on screen", "LAS2", GAME(laser_showing)},
    {"laser_fired", "it fired in the last tick", "LAS", GAME(laser_fired),
     .encoding = FIELD_BOOLEAN},
    {"laser_x", "where the beams meet", "LASX", GAME(laser_x)},
    {"laser_y", "where the beams meet", "LASY", GAME(laser_y)},
    {"frames_per_tick", "50 Hz interrupts in a tick that is given no timing", "IRQ1",
     GAME(frames_per_tick), .min = 1, .max = 50},
    {"quiet_spells", "spawn opportunities for pirates and hunters to skip", "EV",
     GAME(quiet_spells)},
    {"type_residue", "a scratch byte that decides whether a missile's target turns hostile", "TYPE",
     GAME(type_residue)},
    {"vertex_residue", "x and y of each vertex as last projected", "XX3",
     GAME_ARRAY(vertex_residue)},
    {"bolt_x", "the corners of the energy bomb's bolt", "BOMBTBX", GAME_ARRAY(bolt_x),
     .encoding = FIELD_HEX},
    {"bolt_y", "the corners of the energy bomb's bolt", "BOMBTBY", GAME_ARRAY(bolt_y),
     .encoding = FIELD_HEX},
    {"escape_pod", "one is fitted", "ESCP", ADDED_SWITCH(escape_pod)},
    {"galactic_drive", "one is fitted", "GHYP", ADDED_SWITCH(galactic_drive)},
    {"has_destination", "the chart's crosshairs are on another system", "QQ9, QQ10",
     ADDED_SWITCH(has_destination)},
    {"destination", "that system's number", "QQ9, QQ10", GAME(destination), .flags = FIELD_ADDED},
    {"countdown", "to hyperspace; 0 for none", "QQ22+1", GAME(countdown), .flags = FIELD_ADDED},
    {"countdown_ticks", "ticks until the countdown is next decremented", "QQ22",
     GAME(countdown_ticks), .flags = FIELD_ADDED},
    {"mis_jumped", "the last jump ended in witchspace", "MJ", ADDED_SWITCH(mis_jumped)},
    {"off_course", "a mis-jump has moved the ship on the chart", "QQ1", ADDED_SWITCH(off_course)},
    {"between_stars", "a galactic jump has left the ship at no system", "QQ0, QQ1",
     ADDED_SWITCH(between_stars)},
    {"sound", "sound is on, which changes results", "DNOIZ", ADDED_SWITCH(sound)},
    {"sound_priority", "the priority of the sound on each channel", "SOPR",
     GAME_ARRAY(sound_priority), .flags = FIELD_ADDED},
    {"sound_left", "the remaining duration of the sound on each channel", "SOCNT, SOVOL",
     GAME_ARRAY(sound_left), .flags = FIELD_ADDED},
    {"swap_residue", "a scratch byte that reverses the second processor's lines", "SWAP",
     GAME(swap_residue), .flags = FIELD_ADDED},
};

static const field timing_fields[] = {
    {"interrupts", "how many 50 Hz interrupts occurred before each sync point", "IRQ1",
     FIELD_ARRAY_OF(bw_timing, interrupts)},
    {"changed_late", "flight keys that had changed by the scan for the other keys", "RDKEY",
     FIELD_OF(bw_timing, changed_late), .encoding = FIELD_BITS, .mask = ELITE_ALL_KEYS,
     .names = bwi_elite_key_names, .max = ELITE_FLIGHT_KEYS},
};

const field_group bwi_elite_timing_group = {"timing", FIELDS(timing_fields)};

static const field particle_fields[] = {
    {"x", "256ths of a pixel to the right, plus 32768 for left", "SX", FIELD_OF(bw_elite_speck, x)},
    {"y", "256ths of a pixel up, plus 32768 for down", "SY", FIELD_OF(bw_elite_speck, y)},
    {"z", "its distance", "SZ", FIELD_OF(bw_elite_speck, z)},
};

static const field_group groups[] = {
    [ELITE_GROUP_FLIGHT] = {"flight", FIELDS(flight_fields)},
    [ELITE_GROUP_DUST] = {"dust", FIELDS(particle_fields), GROUP_ARRAY_OF(bw_elite_game, dust)},
};

static const char *find_violated_rule(const void *world) {
    const bw_elite_bubble *bubble = world;
    if (!elite_has_flight(bubble->version))
        return "bubble.version must not be nes in a flight";
    return bubble->behaviour ? nullptr : "bubble.behaviour must be true in a flight";
}

const layout bwi_elite_game_layout = {&bwi_elite_bubble_layout, GROUPS(groups),
                                      .find_violated_rule = find_violated_rule};

bw_status bw_elite_game_check(const bw_elite_game *game, const bw_elite_data *data) {
    return bwi_layout_is_valid(&bwi_elite_game_layout, game) ? bw_elite_check(&game->bubble, data)
                                                             : BW_INVALID;
}
