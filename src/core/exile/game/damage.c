/* Damage. The player takes eight times as much, unless a working suit absorbs it. */
#include "core/exile/game/player/player.h"

enum { MIN_FLAGGED_DAMAGE = 8, UNPROTECTED_DOUBLINGS = 3, SCREAM_THRESHOLD_MASK = 7 };

/* Half of all hits stun the player, for `amount` ticks. */
static void stun_player(exile_update *update, uint8_t amount) {
    uint8_t *stunned = &update->game->player.stunned;
    bool is_exempt = exile_is_random_bit_set(update->world->random[1]);
    set_scratch_carry(update, is_exempt || amount >= *stunned);
    if (!is_exempt && amount > *stunned)
        *stunned = amount;
}

/* Drains twice `amount` from the suit, if the player owns it, and returns whether it works. */
static bool absorb_with_suit(exile_update *update, uint8_t amount) {
    if (!exile_has_item(update->game, EXILE_HAS_SUIT))
        return false;
    set_scratch_index(update, BW_EXILE_WEAPON_SUIT);
    bwi_exile_drain_energy(update, BW_EXILE_WEAPON_SUIT, amount);
    bwi_exile_drain_energy(update, BW_EXILE_WEAPON_SUIT, amount);
    return bwi_exile_is_weapon_working(update->game, BW_EXILE_WEAPON_SUIT);
}

static uint8_t apply_player_damage(exile_update *update, uint8_t amount) {
    uint8_t index = get_scratch_index(update);
    stun_player(update, amount);
    if (!absorb_with_suit(update, amount))
        for (int i = 0; i < UNPROTECTED_DOUBLINGS && amount <= INT8_MAX; i++)
            amount *= 2;

    uint8_t scream_threshold = update->world->random[1] & SCREAM_THRESHOLD_MASK;
    set_scratch_byte_and_carry(update, scream_threshold, false);
    if (scream_threshold < amount)
        bwi_exile_play_human_voice(update);
    set_scratch_index(update, index);
    return amount;
}

// @stage BW_EXILE_STAGE_DAMAGE
void bwi_exile_apply_damage(exile_update *update, uint8_t slot, uint8_t amount) {
    uint8_t damage = slot == EXILE_PLAYER_SLOT ? apply_player_damage(update, amount) : amount;
    bw_exile_object *object = &update->world->objects[slot];
    if (damage >= MIN_FLAGGED_DAMAGE)
        object->flags |= EXILE_DAMAGED;
    bool has_enough_energy = object->energy >= damage;
    object->energy = has_enough_energy ? object->energy - damage : 0;
    set_scratch_byte_and_carry(update, object->energy, has_enough_energy);
    EXILE_REPORT_EVENT(update, BW_EXILE_STAGE_DAMAGE, slot, amount, damage, object->energy);
}
