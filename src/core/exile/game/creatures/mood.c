#include "core/exile/game/creatures/mood.h"

#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/creatures/search.h"

/* The stimuli that affect a creature's mood. */
enum {
    TIME = 0x01, /* 256 ticks have passed */
    FLOOD = 0x02,
    EXPLOSION = 0x04,
    DAMAGE = 0x08,
    FOOD = 0x10,
    SAW_SECOND = 0x20,
    SAW_FIRST = 0x40
};

enum { SCAN_PERIOD = 64, TICK_AFTER_EXPLOSION = 0xcf };

typedef struct mood_profile {
    uint8_t first_choice, second_choice; /* the choices for its search */
    uint8_t food_type, home_type;
    uint8_t positive_stimuli; /* these raise its mood, and all others lower it */
} mood_profile;

/* clang-format off */
static const mood_profile mood_profiles[EXILE_MOOD_PROFILE_COUNT] = {
    {BW_EXILE_CHATTER | EXILE_OR_PLAYER, BW_EXILE_RED_MAGENTA_IMP,
     BW_EXILE_WASP, BW_EXILE_BUSH, TIME | FLOOD | FOOD | SAW_SECOND},
    {BW_EXILE_CHATTER | EXILE_OR_PLAYER, BW_EXILE_RED_MAGENTA_IMP,
     BW_EXILE_WHITE_BIRD, BW_EXILE_BUSH, TIME | FLOOD | EXPLOSION | DAMAGE | SAW_SECOND | SAW_FIRST},
    {BW_EXILE_GIANT_BLOCK | EXILE_OR_PLAYER, BW_EXILE_CORONIUM_BOULDER,
     BW_EXILE_PIRANHA, BW_EXILE_BUSH, TIME | FOOD | SAW_SECOND},
    {BW_EXILE_FULL_FLASK | EXILE_OR_PLAYER, BW_EXILE_FIREBALL,
     BW_EXILE_BLUE_MUSHROOM_BALL, BW_EXILE_BUSH, FLOOD | EXPLOSION | DAMAGE | SAW_FIRST},
    {BW_EXILE_CHATTER | EXILE_OR_PLAYER, EXILE_ROAMERS,
     BW_EXILE_RED_BIRD, BW_EXILE_BUSH, TIME | FLOOD | EXPLOSION | DAMAGE | SAW_FIRST},
    [EXILE_ROBOT_PROFILE] =
    {BW_EXILE_RED_MAGENTA_IMP | EXILE_OR_PLAYER, EXILE_ROAMERS,
     BW_EXILE_INVISIBLE_DEBRIS, EXILE_SCENERY, FLOOD | EXPLOSION | DAMAGE | SAW_SECOND | SAW_FIRST},
    [EXILE_FLUFFY_PROFILE] =
    {BW_EXILE_FIREBALL, EXILE_ROAMERS,
     BW_EXILE_BLUE_MUSHROOM_BALL, BW_EXILE_PLAYER, TIME | FOOD},
    [EXILE_CHATTER_PROFILE] =
    {BW_EXILE_FIREBALL, EXILE_ROAMERS,
     BW_EXILE_CORONIUM_CRYSTAL, BW_EXILE_PLAYER, TIME | EXPLOSION | SAW_SECOND},
    [EXILE_SLIME_PROFILE] =
    {BW_EXILE_GREEN_SLIME | EXILE_OR_PLAYER, EXILE_ROAMERS,
     BW_EXILE_CORONIUM_CRYSTAL, BW_EXILE_FIREBALL, DAMAGE | FOOD | SAW_FIRST},
    [EXILE_FROGMAN_PROFILE] =
    {BW_EXILE_WORM, BW_EXILE_WORM,
     BW_EXILE_WORM, BW_EXILE_GIANT_BLOCK, FOOD | SAW_SECOND | SAW_FIRST},
};
/* clang-format on */

/* A scared creature flees from what it sees, and often targets its `home` type instead. */
static void apply_fear(exile_update *update, const mood_profile *profile, bool has_match) {
    if (has_match) {
        update->object.target |= EXILE_FLEEING;
        set_scratch_byte(update, update->object.target);
        if (exile_is_random_bit_set(exile_next_random(update)))
            return;
    }
    bwi_exile_select_target(update, profile->home_type, profile->home_type);
}

/* Targets one of the profile's choices or, half of the time, any food in sight instead. Returns
 * the stimulus for what was seen. */
static uint8_t scan_for_targets(exile_update *update, const mood_profile *profile) {
    exile_match match =
        bwi_exile_select_target(update, profile->first_choice, profile->second_choice);
    set_scratch_carry(update, match.is_first_choice && !match.is_valid);
    if (exile_get_mood(update) == EXILE_SCARED)
        apply_fear(update, profile, match.is_valid);
    if (!exile_is_random_bit_set(exile_next_random(update)))
        bwi_exile_select_target(update, profile->food_type, profile->food_type);
    return !match.is_valid ? 0 : match.is_first_choice ? SAW_FIRST : SAW_SECOND;
}

/* Moves the mood by one step, saturating at both ends. */
static void adjust_mood(exile_update *update, uint8_t stimuli, uint8_t positive_stimuli) {
    int net_stimulus =
        count_bits(stimuli & positive_stimuli) - count_bits(stimuli & ~positive_stimuli);
    set_scratch_index(update, (uint8_t)net_stimulus);
    set_scratch_carry(update, positive_stimuli & SAW_FIRST);
    if (net_stimulus == 0)
        return;
    uint8_t step = net_stimulus > 0 ? EXILE_BOLD : EXILE_UNEASY;
    set_scratch_result(update, add8(update->object.state, step, false));
    if (exile_get_mood(update) != (net_stimulus > 0 ? EXILE_BOLD : EXILE_SCARED))
        update->object.state += step;
}

bool bwi_exile_update_mood(exile_update *update, exile_profile_id profile_id) {
    const mood_profile *profile = &mood_profiles[profile_id];
    const bw_exile_story *story = &update->game->story;
    uint8_t clock = exile_get_slot_clock(update);
    uint8_t stimuli = clock % SCAN_PERIOD == 0 ? scan_for_targets(update, profile) : 0;
    bool fed = bwi_exile_eat_touched_object(update, profile->food_type);
    stimuli |= (fed ? FOOD : 0) | (exile_is_damaged(update) ? DAMAGE : 0) |
               (story->explosion_timer == TICK_AFTER_EXPLOSION ? EXPLOSION : 0) |
               (exile_is_flooding(update->game) ? FLOOD : 0) | (clock == UINT8_MAX ? TIME : 0);

    /* Each stimulus has probability 1/2 of taking effect. */
    stimuli &= update->world->random[1];
    set_scratch_index(update, (uint8_t)profile_id);
    set_scratch_carry(update, false);
    if (stimuli)
        adjust_mood(update, stimuli, profile->positive_stimuli);
    return fed;
}
