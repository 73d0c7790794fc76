/* Declarations that all of the full game shares. `update` is the turn in progress, and its
 * `game` is the state. Addresses are the enhanced edition's. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_GAME_H
#define BEEBWORLD_CORE_EXILE_GAME_GAME_H

#include "beebworld/exile_game.h"
#include "core/exile/game/edition.h"
#include "core/exile/physics/lifecycle.h"

enum { EXILE_PLAYER_SLOT = 0, EXILE_LIVE_SITES = 235 };

/* Indices of the kit's `collected`. */
enum {
    EXILE_FIRST_WEAPON = 8,
    EXILE_HAS_BOOSTER = EXILE_FIRST_WEAPON + BW_EXILE_WEAPON_JETPACK,
    EXILE_HAS_SUIT = EXILE_FIRST_WEAPON + BW_EXILE_WEAPON_SUIT,
    EXILE_HAS_FIRE_IMMUNITY,
    EXILE_HAS_MUSHROOM_PILL,
    EXILE_HAS_CALLING_WHISTLE,
    EXILE_HAS_POD_WHISTLE,
    EXILE_HAS_RADIATION_PILL
};

enum { EXILE_ALL_KEYS = 0x7fffffff };

enum { EXILE_TELEPORT_TICKS = 32 };

static inline bool exile_has_player(const bw_exile_game *game) {
    const bw_exile_object *object = &game->world.objects[EXILE_PLAYER_SLOT];
    return exile_is_active(object) && object->type == BW_EXILE_PLAYER;
}

/* Reports a stage that is a gameplay event, to `event_observer` as well as `observer`. */
#define EXILE_REPORT_EVENT(update, stage, ...)                                                     \
    do {                                                                                           \
        OBSERVE((update)->event_observer, stage, exile_get_observed_slot(update),                  \
                &(update)->object, __VA_ARGS__);                                                   \
        EXILE_OBSERVE(update, stage, __VA_ARGS__);                                                 \
    } while (0)

static inline bool exile_is_rule_enabled(const exile_update *update, enum bw_exile_rule rule) {
    return !(update->world->rules_off & rule);
}

static inline bool exile_has_item(const bw_exile_game *game, unsigned collectable) {
    return is_negative(game->kit.collected[collectable]);
}

static inline bool exile_is_flooding(const bw_exile_game *game) {
    return is_negative(game->story.flood);
}

static inline bool exile_is_player_in_east(const bw_exile_game *game) {
    return is_negative(game->player.eastings);
}

static inline bool exile_is_earthquake_active(const bw_exile_game *game) {
    return is_negative(game->story.earthquake);
}

static inline bool exile_is_held_object_blocked(const bw_exile_game *game) {
    return is_negative(game->player.blockage);
}

/* True on one tick in `period`, a power of two. */
static inline bool exile_is_period_start(const exile_update *update, unsigned period) {
    return (update->world->frame & (period - 1)) == 0;
}

/* Returns the original's form of that test, which is negative on such a tick. A few routines use
 * the whole byte: one less than the number of bits set in the frame counter modulo `period`. */
static inline uint8_t exile_get_period_byte(const exile_update *update, unsigned period) {
    return (uint8_t)(count_bits(update->world->frame & (period - 1)) - 1);
}

/* Returns the frame counter, with a different offset for each slot. */
static inline uint8_t exile_get_slot_clock(const exile_update *update) {
    enum { SLOT_CLOCK_OFFSET = 17 };
    return (uint8_t)(update->world->frame + SLOT_CLOCK_OFFSET * update->slot);
}

/* Returns the slot's clock modulo `period`, a power of two. */
static inline uint8_t exile_get_slot_phase(const exile_update *update, unsigned period) {
    return exile_get_slot_clock(update) & (period - 1);
}

static inline bool exile_is_slot_period_start(const exile_update *update, unsigned period) {
    return exile_get_slot_phase(update, period) == 0;
}

/* Convert between the working copy and the members of `update` that hold its flips and target
 * slot. */
static inline void exile_unpack_object(exile_update *update) {
    update->faces_left = (update->object.flags & BW_EXILE_FLIP_X) != 0;
    update->inverted = (update->object.flags & BW_EXILE_FLIP_Y) != 0;
    update->target_slot = update->object.target & EXILE_TARGET_SLOT;
}

static inline void exile_pack_object(exile_update *update) {
    bw_exile_object *object = &update->object;
    object->flags = (object->flags & ~EXILE_FLIPS) | (update->faces_left ? BW_EXILE_FLIP_X : 0) |
                    (update->inverted ? BW_EXILE_FLIP_Y : 0);
    object->target = (object->target & ~EXILE_TARGET_SLOT) | update->target_slot;
}

/* Returns the greater of the working copy's two speeds. Original: greater speed (&3c1d). */
static inline uint8_t exile_get_speed(const exile_update *update) {
    return (uint8_t)max_int(abs_int(update->object.vx), abs_int(update->object.vy));
}

/* tick.c */

/* Initialises `update` for the full game, with default timing. `data` and `observer` may be
 * NULL. */
void bwi_exile_update_init_game(exile_update *update, bw_exile_game *game,
                                const bw_exile_data *data, const bw_observer *observer);

/* As bw_exile_game_tick_timed. `event_observer`, which may be NULL, receives only the create,
 * remove, damage and sound stages. */
[[nodiscard]] bw_status bwi_exile_tick_game_with_events(bw_exile_game *game,
                                                        const bw_exile_data *data, uint32_t keys,
                                                        const bw_timing *timing,
                                                        const bw_observer *observer,
                                                        const bw_observer *event_observer);

/* As bwi_exile_prepare_world, and also checks the game's fields that a tick uses as indices. */
bool bwi_exile_prepare_game_state(bw_exile_game *game, const bw_exile_data *data);

/* slots.c */

enum { EXILE_EVICT = 0 };

/* Creates an object of `type` in the working copy's tile, with the fractions, tx and ty that the
 * slot last held. It takes the `min_free_slots`th empty slot, so unimportant objects leave slots
 * for others; EXILE_EVICT takes any, or else that of a distant creature. Returns the slot, or
 * BW_NO_SLOT if there is none or `type` is invalid. Original: object creation (&1e95). */
int bwi_exile_create_object(exile_update *update, uint8_t type, unsigned min_free_slots);

/* Stores the working copy among the secondary objects. Returns false if they are full.
 * Original: demotion (&0c6e). */
bool bwi_exile_demote_object(exile_update *update);

/* Moves secondary objects into slots: all near the screen if `all_near`, or else the next one.
 * Original: promotion (&0be8). */
void bwi_exile_promote_objects(exile_update *update, bool all_near);

/* damage.c */

/* Applies `amount` of damage to the stored copy of the object in `slot`.
 * Original: damage (&24d5). */
void bwi_exile_apply_damage(exile_update *update, uint8_t slot, uint8_t amount);

/* sound.c */

/* Original: starting a sound (&140d). */
void bwi_exile_play_sound(exile_update *update, enum bw_exile_sound sound);

/* Reports speech, which changes no scratch state. Returns whether it is within audible range.
 * Original: starting speech (&99ec). */
bool bwi_exile_play_speech(exile_update *update, enum bw_exile_sound sound);

/* Plays one of four screams, at random. Original: screaming (&24ca). */
void bwi_exile_play_scream(exile_update *update);

/* voice.c */
/* Each plays speech, or ordinary sounds in an edition that has none. */
void bwi_exile_play_robot_voice(exile_update *update, enum bw_exile_sound sound);
void bwi_exile_play_human_voice(exile_update *update);

/* turn.c */

/* Runs the turn of the object in `slot`, up to storing it; drawing follows.
 * Original: object's turn (&1a3b). */
void bwi_exile_run_turn(exile_update *update, uint8_t slot);

#endif
