/* The explanation of each stage that only the whole game has. exile_game.h lists each event's
 * values. */
#include "core/bits/bits.h"
#include "core/exile/game/fields.h"
#include "world/exile/ops.h"

static const char *const sound_descriptions[BW_EXILE_SOUNDS] = {"a low beep",
                                                                "a beep",
                                                                "a high beep",
                                                                "a click",
                                                                "the energy gauge's bell",
                                                                "a pocket opening",
                                                                "a find",
                                                                "a whistle",
                                                                "a trill",
                                                                "a pistol shot",
                                                                "an icer shot",
                                                                "a teleport leaving",
                                                                "a teleport arriving",
                                                                "an explosion",
                                                                "a pop",
                                                                "a squeal",
                                                                "a screech",
                                                                "a rumble",
                                                                "a puff of spores",
                                                                "burrowing",
                                                                "a purr",
                                                                "a fuse",
                                                                "a remote control",
                                                                "a power pod's pulse",
                                                                "the destinator's pulse",
                                                                "the ship lifting off",
                                                                "a zap",
                                                                "an imp's call",
                                                                "chattering",
                                                                "a buzz",
                                                                "sucking",
                                                                "a squeak",
                                                                "a lock",
                                                                "a door opening",
                                                                "a door closing",
                                                                "the spoken welcome",
                                                                "a scream",
                                                                "a clawed robot's voice",
                                                                "a hovering robot's voice"};

static void append_key_names(text_buffer *out, int32_t keys) {
    const char *separator = "";
    for (int key = 0; bwi_exile_key_names[key]; key++) {
        if (keys >> key & 1) {
            bwi_text_printf(out, "%s%s", separator, bwi_exile_key_names[key]);
            separator = ", ";
        }
    }
}

static void explain_keys(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_append(out, values[0] ? "Held: " : "No key is held");
    append_key_names(out, values[0]);
    bwi_text_append(out, values[1] ? ". Newly pressed: " : "");
    append_key_names(out, values[1]);
    bwi_text_append(out, ".");
    if (values[2] || values[3])
        bwi_text_printf(out, " They ask for (%d, %d), which the jetpack doubles.", values[2],
                        values[3]);
}

static void explain_routine(text_buffer *out, const int32_t *values,
                            const bw_exile_object *object) {
    bwi_text_printf(out, "The routine for %s ", bw_exile_type_name(values[0]));
    if (values[1] || values[2])
        bwi_text_printf(out, "chooses an acceleration of (%d, %d)", values[1], values[2]);
    else
        bwi_text_append(out, "chooses no acceleration");
    bwi_text_printf(out, ", and leaves state &%02X and timer %d.", values[3], values[4]);
    if (object->type != values[0])
        bwi_text_printf(out, " Its type is now %s.", bw_exile_type_name(object->type));
}

static void explain_damage(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_printf(out, "Slot %d takes %d damage", values[0], values[2]);
    if (values[1] != values[2])
        bwi_text_printf(out, " (%d, multiplied for want of a working protection suit)", values[1]);
    bwi_text_printf(out, ", and has %d energy left.", values[3]);
}

static void explain_explosion(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_append(out, values[0] == BW_EXILE_PLAYER
                             ? "The player has no energy left, so the suit steps in."
                             : "It has no energy left, so it meets its type's end.");
}

static void explain_creation(text_buffer *out, const int32_t *values,
                             const bw_exile_object *object) {
    (void)object;
    bwi_text_printf(out, "A new object, %s, takes slot %d%s.", bw_exile_type_name(values[1]),
                    values[0], values[2] ? " from a distant one" : "");
}

static void explain_removal(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    static const char *const removal_reasons[] = {
        [BW_EXILE_GONE] = "is gone for good",
        [BW_EXILE_REMEMBERED] = "is filed among the secondary objects",
        [BW_EXILE_SENT_HOME] = "goes back to its site",
        [BW_EXILE_LOST] = "is lost, as all 32 secondary entries are taken"};
    bwi_text_printf(out, "It gives up its slot, and %s.", removal_reasons[values[0]]);
}

static void explain_sound(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_printf(out, "The sound of %s, at distance %d from the middle of the screen.",
                    sound_descriptions[values[0]], values[1]);
}

static void explain_store(text_buffer *out, const int32_t *values, const bw_exile_object *object) {
    if (get_high_byte(object->y) == 0)
        bwi_text_append(out, "Row 0 marks its slot as empty.");
    else
        bwi_text_printf(out, "It is stored at (&%04X, &%04X) with %d energy%s.", object->x,
                        object->y, object->energy, values[0] ? "" : ", and is invisible");
}

static void explain_draw(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_append(out,
                    values[0] ? "Its sprite is on the screen." : "Nothing of it is on the screen.");
}

static void explain_world_events(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_append(
        out, "The waterlines ebb or flow, and one tile near the player gets a chance to act.");
    if (is_negative((uint8_t)values[0]))
        bwi_text_append(out, " The world is flooding.");
    if (is_negative((uint8_t)values[1]))
        bwi_text_printf(out, " The earthquake's strength is %d.", values[1] & 0x7f);
}

/* clang-format off */
const exile_stage_descriptor bwi_exile_game_stages[] = {
    {BW_EXILE_STAGE_KEYS, "keys", "act on the keys", 0x01a8, explain_keys, {"held", "pressed", "ax", "ay"}},
    {BW_EXILE_STAGE_ROUTINE, "routine", "call the type's routine", 0x1a15, explain_routine,
        {"type", "ax", "ay", "state", "timer"}},
    {BW_EXILE_STAGE_DAMAGE, "damage", "damage an object", 0x24d5, explain_damage,
        {"victim", "asked", "damage", "energy"}},
    {BW_EXILE_STAGE_EXPLODE, "explode", "call the type's end", 0x1d0b, explain_explosion, {"type"}},
    {BW_EXILE_STAGE_CREATE, "create", "find a slot", 0x1e95, explain_creation,
        {"new_slot", "type", "evicted"}},
    {BW_EXILE_STAGE_REMOVE, "remove", "give up a slot", 0x1d57, explain_removal, {"fate"}},
    {BW_EXILE_STAGE_SOUND, "sound", "start a sound", 0x140d, explain_sound, {"sound", "distance", "variant"}},
    {BW_EXILE_STAGE_STORE, "store", "store the working copy", 0x1d93, explain_store, {"visible"}},
    {BW_EXILE_STAGE_DRAW, "draw", "scroll and plot", 0x1e0b, explain_draw, {"on_screen"}},
    {BW_EXILE_STAGE_EVENTS, "events", "run the world's events", 0x25c9, explain_world_events,
        {"flood", "earthquake"}},
    {0},
};
/* clang-format on */
