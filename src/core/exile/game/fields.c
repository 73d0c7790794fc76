/* Addresses are the enhanced edition's. */
#include "core/exile/game/fields.h"

#include "core/exile/game/game.h"
#include "core/exile/physics/fields.h"

const char *const bwi_exile_key_names[] = {
    "left",       "right",    "up",        "down",       "boost",     "lie-down",  "turn",
    "fire",       "aim-up",   "aim-down",  "aim-centre", "pick-up",   "drop",      "throw",
    "store",      "retrieve", "remember",  "teleport",   "whistle-1", "whistle-2", "shift",
    "weapon-0",   "weapon-1", "weapon-2",  "weapon-3",   "weapon-4",  "weapon-5",  "look-left",
    "look-right", "look-up",  "look-down", nullptr};

const char *const bwi_exile_weapon_names[] = {"jetpack",    "pistol", "icer", "blaster",
                                              "plasma-gun", "suit",   nullptr};

/* clang-format off */
static const char *const sound_names[BW_EXILE_SOUNDS] = {
    "low-beep", "middle-beep", "high-beep", "click", "bell", "retrieve", "collect", "whistle",
    "trill", "pistol", "icer", "teleport", "arrive", "explosion", "pop", "squeal", "screech",
    "rumble", "spores", "burrow", "purr", "fuse", "remote", "pod", "destinator", "lift-off", "zap",
    "imp", "chatter", "buzz", "suck", "squeak", "lock", "open", "close", "welcome", "scream",
    "clawed-robot", "hovering-robot",
};
/* clang-format on */

const char *bw_exile_sound_name(int sound) {
    return sound >= 0 && sound < BW_EXILE_SOUNDS ? sound_names[sound] : nullptr;
}

#define FLAG .encoding = FIELD_BOOLEAN
#define SIGNED .encoding = FIELD_SIGNED
#define PLAYER(member) FIELD_OF(bw_exile_player, member)
#define KIT(member) FIELD_OF(bw_exile_kit, member)
#define KIT_ARRAY(member) FIELD_ARRAY_OF(bw_exile_kit, member)
#define SECONDARY(member) FIELD_OF(bw_exile_secondary, member)
#define SECONDARY_ARRAY(member) FIELD_ARRAY_OF(bw_exile_secondary, member)
#define STORY(member) FIELD_OF(bw_exile_story, member)
#define STORY_ARRAY(member) FIELD_ARRAY_OF(bw_exile_story, member)
#define SCRATCH(member) FIELD_OF(bw_exile_leftovers, member)

#define KEYS .encoding = FIELD_BITS, .mask = EXILE_ALL_KEYS, .names = bwi_exile_key_names
#define TIMING(member) FIELD_OF(bw_timing, member)

static const field timing_fields[] = {
    {"keys_unread", "the pass got no new keys, so the last tick's apply", "&11ed",
     TIMING(keys_unread), FLAG},
    {"changed_late", "boost or lie-down, if it had changed when read again", "&3848, &386b",
     TIMING(changed_late), KEYS, .max = BW_EXILE_KEY_BOOST | BW_EXILE_KEY_LIE_DOWN},
    {"changed_early", "boost, if it changed after a jump had read it", "&3c03",
     TIMING(changed_early), KEYS, .max = BW_EXILE_KEY_BOOST},
    {"miscounted", "keys whose press counted twice, or not at all", "&01b3", TIMING(miscounted),
     KEYS},
    {"speech", "the speech sample still playing at each scream", "&9a48",
     FIELD_ARRAY_OF(bw_timing, speech), .max = 7},
    {"interrupts", "the 50 Hz interrupts during the tick, which only advance a saved game's clock",
     "&07ff", FIELD_ARRAY_OF(bw_timing, interrupts)},
};

const field_group bwi_exile_timing_group = {"timing", FIELDS(timing_fields)};

static const field player_fields[] = {
    {"keys", "the keys held in the last tick", "&1263", PLAYER(keys), KEYS},
    {"tilt", "where the head points; 192 is upright", "&de", PLAYER(tilt)},
    {"spin", "added to the tilt while stunned", "&b9", PLAYER(spin), SIGNED},
    {"faces_left", "which way the suit faces when upright", "&df", PLAYER(faces_left), FLAG},
    {"stunned", "ticks of tumbling left", "&ba", PLAYER(stunned)},
    {"jetpack_jammed", "ticks without thrust left", "&bb", PLAYER(jetpack_jammed)},
    {"jetpack_rolls", "the last eight reliability tests; it works from 128", "&35f1",
     PLAYER(jetpack_rolls)},
    {"aim", "the aim, below the horizontal", "&32", PLAYER(aim), SIGNED},
    {"aim_speed", "the aim's rate of change", "&33", PLAYER(aim_speed), SIGNED},
    {"aim_angle", "the aim as an angle in the world", "&34", PLAYER(aim_angle)},
    {"held", "the held object's slot; none from 128", "&dd", PLAYER(held)},
    {"blockage", "from 128, the held object has just hit something", "&19d7", PLAYER(blockage)},
    {"fired", "the held slot that was just fired; 255 for none", "&2a06", PLAYER(fired)},
    {"mushrooms", "ticks of red and of blue spores left", "&081a",
     FIELD_ARRAY_OF(bw_exile_player, mushrooms)},
    {"greeting", "counts up to the spoken welcome", "&a6b9", PLAYER(greeting)},
    {"eastings", "the last eight tests for being in the east, newest at the top", "&19ce",
     PLAYER(eastings)},
    {"vanished", "halfway through a teleport", "&19d9", PLAYER(vanished), FLAG},
    {"rescues", "times that the suit has teleported a dying player", "&0803", PLAYER(rescues),
     .mask = 0xffffff},
};

static const field kit_fields[] = {
    {"collected", "keys, weapons and devices; owned from 128", "&0806", KIT_ARRAY(collected)},
    {"weapon", "the selected weapon", "&084d", KIT(weapon), .encoding = FIELD_CHOICE,
     .max = BW_EXILE_WEAPONS - 1, .names = bwi_exile_weapon_names},
    {"energy", "of the jetpack, four guns and the suit", "&0854, &084e", KIT_ARRAY(energy)},
    {"reload", "counts down to the next shot of a held key", "&2a05", KIT(reload)},
    {"blaster", "negative while the blaster discharges", "&36", KIT(blaster), SIGNED},
    {"bells", "bell sounds of the energy gauge still to play", "&25", KIT(bells)},
    {"pockets", "the types stored, newest first", "&0848", KIT_ARRAY(pockets),
     .max = BW_EXILE_TYPES - 1},
    {"pockets_used", "the number of pockets in use", "&0847", KIT(pockets_used),
     .max = BW_EXILE_POCKETS},
    {"retrievals", "below 128, a pocket is about to be emptied", "&31d1", KIT(retrievals)},
    {"place_x", "teleport columns: a ring of four, and a fallback", "&0823", KIT_ARRAY(place_x)},
    {"place_y", "teleport rows", "&0828", KIT_ARRAY(place_y)},
    {"next_place", "the ring index for the next position", "&0821", KIT(next_place), .max = 3},
    {"places_remembered", "the number of ring entries in use", "&0822", KIT(places_remembered),
     .max = 4},
};

static const field secondary_fields[] = {
    {"type", "of each distant loose object", "&0b32", SECONDARY_ARRAY(type),
     .max = BW_EXILE_TYPES - 1},
    {"x", "its column", "&0af2", SECONDARY_ARRAY(x)},
    {"y", "its row; 0 for an empty entry", "&0b12", SECONDARY_ARRAY(y)},
    {"detail", "the top bits of its energy and fractions", "&0b53", SECONDARY_ARRAY(detail)},
    {"next", "counts down through the entries", "&0b73", SECONDARY(next),
     .max = BW_EXILE_SECONDARY_SLOTS - 1},
    {"shuffle", "the mask that shuffles their order", "&0b74", SECONDARY(shuffle),
     .max = BW_EXILE_SECONDARY_SLOTS - 1},
    {"travelled", "all are tested when this overflows", "&0b77", SECONDARY(travelled)},
};

static const field level_fields[] = {
    {"sites", "the state of each door, nest and switch", "&0986",
     FIELD_ARRAY_OF(bw_exile_game, sites), .encoding = FIELD_HEX},
};

static const field story_fields[] = {
    {"door_timer", "ticks until automatic doors close", "&0819", STORY(door_timer)},
    {"explosion_timer", "counts up to 0 after an explosion", "&081d", STORY(explosion_timer),
     SIGNED},
    {"chatter_reserve", "times that Chatter can still be activated", "&081c",
     STORY(chatter_reserve)},
    {"flood", "from 128, the world is flooding", "&081e", STORY(flood)},
    {"earthquake", "from 128, the earthquake's intensity", "&081f", STORY(earthquake)},
    {"ship_leaving", "the game is won", "&19cf", STORY(ship_leaving), FLAG},
    {"water_targets", "the rows that the waterlines move towards", "&0836",
     STORY_ARRAY(water_targets)},
    {"imp_gifts", "gifts left for each kind of imp", "&083a", STORY_ARRAY(imp_gifts)},
    {"robot_presence", "each clawed robot: 0 absent, 1 present, from 128 dormant", "&083f",
     STORY_ARRAY(robot_presence)},
    {"robot_charge", "from 128, the clawed robot may return", "&0843", STORY_ARRAY(robot_charge)},
    {"whistler", "the slot that sounded the pod whistle; 255 for none", "&2a07", STORY(whistler)},
};

static const field scratch_fields[] = {
    {"angle", "the last angle computed", "&b5", SCRATCH(angle)},
    {"signs", "the signs of the last vectors measured", "&99", SCRATCH(signs)},
    {"coins", "the byte from which a search takes its first carry", "&a1", SCRATCH(coins)},
    {"plotted_width", "the width of the last sprite drawn", "&4b", SCRATCH(plotted_width)},
    {"grazed", "the last eight floor and ceiling tests", "&1b", SCRATCH(grazed)},
    {"column_crossings", "the last eight tests for spanning two columns", "&2a08",
     SCRATCH(column_crossings)},
    {"impact_angle", "the heading of the last object to hit the ground", "&1e",
     SCRATCH(impact_angle)},
    {"to_target_x", "columns from the last walker to its goal", "&d2", SCRATCH(to_target_x),
     SIGNED},
    {"to_target_y", "rows from the last walker to its goal", "&d4", SCRATCH(to_target_y), SIGNED},
    {"best_route", "the angle of the last best route round an obstacle", "&3d4b",
     SCRATCH(best_route)},
    {"door_to_skip", "the site of a door that sight ignores", "&3600", SCRATCH(door_to_skip)},
    {"has_looked", "until set, a line of sight passes through the water's surface", "&35ff",
     SCRATCH(has_looked), FLAG},
    {"grip", "the player's last greatest acceleration on foot", "&39d0", SCRATCH(grip)},
    {"waypoint_x", "the x of the last steering destination", "&08a1, &0890", SCRATCH(waypoint_x)},
    {"waypoint_y", "the y of the last steering destination", "&08c4, &08b3", SCRATCH(waypoint_y)},
};

#define VIEW(member) FIELD_OF(bw_exile_view, member)
#define PARTICLE(member) FIELD_OF(bw_exile_particle, member)

static const field view_fields[] = {
    {"x", "the screen's left edge, a multiple of 32", "&c8, &c7", VIEW(x)},
    {"y", "its top edge, a multiple of 64", "&ca, &c9", VIEW(y)},
    {"scroll_x", "cells that it last moved to the right", "&cf", VIEW(scroll_x), SIGNED},
    {"scroll_y", "cells that it last moved down", "&d1", VIEW(scroll_y), SIGNED},
    {"drift_x", "follows the player's vx / 8", "&1640", VIEW(drift_x), SIGNED},
    {"drift_y", "follows the player's vy / 16", "&1642", VIEW(drift_y), SIGNED},
    {"look_x", "tiles that the player looks to the right", "&14dd", VIEW(look_x), SIGNED},
    {"look_y", "tiles that the player looks down", "&14df", VIEW(look_y), SIGNED},
    {"flash", "ticks left of a flickering background", "&2a", VIEW(flash)},
    {"lit", "the background is white", "&11dd", VIEW(lit), FLAG},
};

static const field particle_fields[] = {
    {"x", "its x position", "&2909, &2907", PARTICLE(x)},
    {"y", "its y position", "&290a, &2908", PARTICLE(y)},
    {"vx", "speed to the right", "&2905", PARTICLE(vx), SIGNED},
    {"vy", "speed downwards", "&2906", PARTICLE(vy), SIGNED},
    {"life", "ticks left", "&290b", PARTICLE(life)},
    {"look", "its colour and behaviour flags", "&290c", PARTICLE(look)},
};

#define PARTICLE_TABLE_FIELDS                                                                      \
    {"particle_count", "how many particles are active", "&1e8b",                                   \
     FIELD_OF(bw_exile_game, particle_count), .max = BW_EXILE_PARTICLES},                          \
    {                                                                                              \
        "particles_begun", "the game has had its first particle", "&2155",                         \
            FIELD_OF(bw_exile_game, particles_begun), FLAG                                         \
    }

static const field screen_fields[] = {
    PARTICLE_TABLE_FIELDS,
    {"pixels", "the screen's memory", "&4000", FIELD_ARRAY_OF(bw_exile_game, screen),
     .encoding = FIELD_HEX},
};

static const field headless_screen_fields[] = {
    PARTICLE_TABLE_FIELDS,
    {"foreground", "which pixels are in the foreground, in a headless game", "&4000",
     .offset = offsetof(bw_exile_game, screen), .size = 1, .count = BW_EXILE_FOREGROUND_SIZE,
     .encoding = FIELD_HEX},
};

/* clang-format off */
#define COMMON_GROUPS                                                                              \
    {"player", FIELDS(player_fields), GROUP_OF(bw_exile_game, player)},                            \
    {"kit", FIELDS(kit_fields), GROUP_OF(bw_exile_game, kit)},                                     \
    {"secondary", FIELDS(secondary_fields), GROUP_OF(bw_exile_game, secondary)},                   \
    {"level", FIELDS(level_fields)},                                                               \
    {"story", FIELDS(story_fields), GROUP_OF(bw_exile_game, story)},                               \
    {"leftovers", FIELDS(scratch_fields), GROUP_OF(bw_exile_game, leftovers)},                     \
    {"view", FIELDS(view_fields), GROUP_OF(bw_exile_game, view)},                                  \
    {"particles", FIELDS(particle_fields), GROUP_ARRAY_OF(bw_exile_game, particles)}
/* clang-format on */

static const field_group groups[] = {COMMON_GROUPS, {"screen", FIELDS(screen_fields)}};
static const field_group headless_groups[] = {COMMON_GROUPS,
                                              {"screen", FIELDS(headless_screen_fields)}};

static bool is_slot_or_none(uint8_t value) {
    return value < BW_EXILE_SLOTS || value == BW_EXILE_NOBODY;
}

/* Routines index the objects by these fields. */
static const char *find_invalid_slot_reference(const void *state) {
    const bw_exile_game *game = state;
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &game->world.objects[slot];
        if (exile_is_active(object) && (object->target & EXILE_TARGET_SLOT) >= BW_EXILE_SLOTS)
            return "the low five bits of an object's target must be a slot, 0 to 15";
    }
    uint8_t held_slot = game->player.held;
    if (!is_negative(held_slot) && (held_slot == 0 || held_slot >= BW_EXILE_SLOTS))
        return "player.held must be a slot, 1 to 15, or at least 128 for none";
    if (!is_slot_or_none(game->player.fired))
        return "player.fired must be a slot, 0 to 15, or 255 for none";
    if (!is_slot_or_none(game->story.whistler))
        return "story.whistler must be a slot, 0 to 15, or 255 for none";
    return nullptr;
}

const layout bwi_exile_game_layout = {.inner = &bwi_exile_world_layout,
                                      GROUPS(groups),
                                      .find_violated_rule = find_invalid_slot_reference};

const layout bwi_exile_headless_layout = {.inner = &bwi_exile_world_layout,
                                          GROUPS(headless_groups),
                                          .find_violated_rule = find_invalid_slot_reference};
