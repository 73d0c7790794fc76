/* The names of types in scenes and traces. They are in a separate file so that a small target
 * can omit them. */
#include "core/exile/physics/types.h"

/* clang-format off */
const char *const bwi_exile_type_names[BW_EXILE_TYPES + 1] = {
    "player", "chatter", "crew-member", "fluffy", "small-hive", "large-hive", "red-frogman",
    "green-frogman", "invisible-frogman", "red-slime", "green-slime", "yellow-slime", "dense-nest",
    "sucking-nest", "big-fish", "worm", "piranha", "wasp", "active-grenade", "icer-bullet",
    "tracer-bullet", "cannonball", "death-ball", "red-bullet", "pistol-bullet", "plasma-ball",
    "hovering-ball", "invisible-hovering-ball", "magenta-rolling-robot", "red-rolling-robot",
    "blue-rolling-robot", "green-turret", "cyan-turret", "hovering-robot", "magenta-clawed-robot",
    "cyan-clawed-robot", "green-clawed-robot", "red-clawed-robot", "triax", "maggot", "gargoyle",
    "red-magenta-imp", "red-yellow-imp", "blue-cyan-imp", "cyan-yellow-imp", "red-cyan-imp",
    "green-bird", "white-bird", "red-bird", "invisible-bird", "lightning", "red-mushroom-ball",
    "blue-mushroom-ball", "invisible-debris", "red-drop", "fireball", "inactive-chatter",
    "moving-fireball", "giant-block", "engine-fire", "metal-hatch", "metal-door", "stone-hatch",
    "stone-door", "bush", "transporter-beam", "switch", "piano", "explosion", "boulder", "cannon",
    "alien-weapon", "maggot-machine", "placeholder", "destinator", "power-pod", "empty-flask",
    "full-flask", "remote-control", "cannon-control", "inactive-grenade", "cyan-key", "red-key",
    "green-key", "yellow-key", "coronium-boulder", "magenta-key", "blue-key", "coronium-crystal",
    "booster", "pistol", "icer", "blaster", "plasma-gun", "protection-suit", "fire-immunity",
    "mushroom-pill", "calling-whistle", "pod-whistle", "radiation-pill", "invisible-block", nullptr,
};

const char *const bwi_exile_tile_names[BW_EXILE_TILE_TYPES + 1] = {
    "tripwire", "transporter", "object-spot", "metal-door", "stone-door", "ledge-spot",
    "open-spot", "leafy-spot", "switch", "nest", "pipe", "constant-wind", "engine", "water",
    "variable-wind", "mushrooms", "grass", "shaft-leaf", "rock", "stone-corner", "hull-pipes",
    "hull-post", "hull-deck", "hull-shelf", "wall-fitting", "space", "short-bush", "tall-bush",
    "hull-nub", "hull-bend", "stone", "stone-half", "stone-quarter", "column", "leaf",
    "stone-slope", "stone-ramp-high", "stone-ramp-low", "hull-ramp-1", "hull-ramp-2",
    "hull-ramp-3", "hull-ramp-4", "stone-post-slanted", "earth-crust", "earth-quarter", "earth",
    "earth-slope", "earth-ramp-high", "earth-ramp-low", "earth-half", "hull-elbow", "rail",
    "rail-corner", "rail-post", "hull-half", "hull-junction", "hull-half-pipes", "stone-post",
    "gargoyle", "stone-three-quarters", "red-pipe", "hull-strut", "console", "hull-leg", nullptr,
};
/* clang-format on */

const char *bw_exile_type_name(int type) {
    return type >= 0 && type < BW_EXILE_TYPES ? bwi_exile_type_names[type] : nullptr;
}

const char *bw_exile_tile_name(uint8_t tile) {
    return bwi_exile_tile_names[tile & BW_EXILE_TILE_TYPE_BITS];
}
