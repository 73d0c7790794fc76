#include "core/elite/bubble/player.h"

#include "core/bits/observe.h"
#include "core/elite/bubble/random.h"

enum { MESSAGE_ECM = 108, MESSAGE_SCOOPS = 111, MESSAGE_BOMB = 113 };

/* One bit for printing "destroyed", and one for erasing it. */
enum { SUFFIX_PRINT_AND_ERASE = 3 };

void bwi_elite_set_rates(bw_elite_player *player, uint8_t roll, uint8_t pitch) {
    player->roll = (int8_t)elite_decode_signed8(roll);
    player->pitch = (int8_t)elite_decode_signed8(pitch);
    if (player->roll == 0)
        player->zero_roll_negative = is_negative(roll);
    if (player->pitch == 0)
        player->zero_pitch_negative = is_negative(pitch);
}

/* Two messages end with a bell character, which sounds again when they are erased. */
static void print_message(const elite_update *update, uint8_t message) {
    if (message == ELITE_MESSAGE_ENERGY_LOW || message == ELITE_MESSAGE_FUEL_SCOOPS)
        elite_request_sound(update, BW_ELITE_SOUND_HIGH_BEEP, false);
}

void bwi_elite_show_message(const elite_update *update, uint8_t message) {
    const elite_version *version = update->version;
    bw_elite_player *player = &update->bubble->player;
    if (player->message_ticks)
        print_message(update, player->message);
    print_message(update, message);
    /* Each print consumes a bit of the suffix, and an old message is erased by printing it
     * again. */
    if (version->nes_flight_loop)
        player->message_suffix = 0;
    else
        player->message_suffix >>= player->message_ticks ? 2 : 1;
    player->message = message;
    player->message_ticks = version->message_ticks;
}

void bwi_elite_clear_missile_lock(bw_elite_player *player) {
    player->missile_lock = BW_ELITE_NO_LOCK;
    player->missile_armed = 0;
}

void bwi_elite_start_ecm(elite_update *update) {
    update->bubble->ecm_ticks = ELITE_ECM_TICKS;
    elite_request_sound(update, BW_ELITE_SOUND_ECM_ON, false);
}

void bwi_elite_score_kill(elite_update *update, unsigned points) {
    bw_elite_bubble *bubble = update->bubble;
    bw_elite_player *player = &bubble->player;
    uint8_t old_kills_high = get_high_byte(player->kills);
    unsigned sum = player->kill_fraction +
                   (elite_get_version(bubble)->fractional_kills ? points : ELITE_POINTS_PER_KILL);
    player->kill_fraction = get_low_byte(sum);
    player->kills = (uint16_t)(player->kills + (sum >> 8));
    if (get_high_byte(player->kills) != old_kills_high)
        bwi_elite_show_message(update, ELITE_MESSAGE_RIGHT_ON);
    elite_request_sound(update, BW_ELITE_SOUND_KILL, false);
}

const char *bw_elite_item_name(int item) {
    static const char *const names[BW_ELITE_HOLD] = {"food",         "textiles",
                                                     "radioactives", "slaves",
                                                     "liquor/wines", "luxuries",
                                                     "narcotics",    "computers",
                                                     "machinery",    "alloys",
                                                     "firearms",     "furs",
                                                     "minerals",     "gold",
                                                     "platinum",     "gem-stones",
                                                     "alien items",  "E.C.M. system",
                                                     "fuel scoops",  "energy bomb",
                                                     "energy unit",  "docking computers"};
    return (unsigned)item < BW_ELITE_HOLD ? names[item] : nullptr;
}

uint8_t bwi_elite_get_item_message(unsigned item) {
    if (item < ELITE_GOODS_COUNT)
        return (uint8_t)(ELITE_MESSAGE_FIRST_GOOD + item);
    if (item == BW_ELITE_ITEM_ECM)
        return MESSAGE_ECM;
    return item == BW_ELITE_ITEM_FUEL_SCOOPS
               ? MESSAGE_SCOOPS
               : (uint8_t)(MESSAGE_BOMB + item - BW_ELITE_ITEM_ENERGY_BOMB);
}

// @stage BW_ELITE_STAGE_ITEM_LOST
/* OUCH. No item is lost while a message is displayed. */
static void try_destroy_item(elite_update *update, bool carry) {
    bw_elite_player *player = &update->bubble->player;
    elite_random_result random = elite_next_random(update->bubble->random, carry);
    unsigned item = random.previous;
    if (is_negative(random.value) || item >= BW_ELITE_HOLD || !player->hold[item] ||
        player->message_ticks)
        return;
    player->hold[item] = 0;
    player->message_suffix = SUFFIX_PRINT_AND_ERASE;
    bwi_elite_show_message(update, bwi_elite_get_item_message(item));
    OBSERVE(update->observer, BW_ELITE_STAGE_ITEM_LOST, (int32_t)update->slot, &update->ship,
            (int32_t)item);
}

// @stage BW_ELITE_STAGE_PLAYER_HIT
// @stage BW_ELITE_STAGE_PLAYER_DIED
void bwi_elite_damage_player(elite_update *update, uint8_t damage, bool carry) {
    bw_elite_player *player = &update->bubble->player;
    bool behind = update->bubble->ships[update->slot].position[AXIS_Z] & SIGN24;
    uint8_t *shield = behind ? &player->aft_shield : &player->fore_shield;
    carry_result remaining = sub8(*shield, damage, carry);
    *shield = remaining.carry ? remaining.value : 0;
    if (!remaining.carry) {
        carry_result energy = add8(remaining.value, player->energy, false);
        player->energy = energy.value;
        player->dead = !energy.carry || energy.value == 0;
    }
    OBSERVE(update->observer, BW_ELITE_STAGE_PLAYER_HIT, (int32_t)update->slot, &update->ship,
            damage + !carry, behind, *shield, player->dead ? 0 : player->energy);
    if (player->dead)
        OBSERVE(update->observer, BW_ELITE_STAGE_PLAYER_DIED, (int32_t)update->slot, &update->ship,
                0);
    else if (!remaining.carry)
        try_destroy_item(update, elite_request_sound(update, BW_ELITE_SOUND_CRASH, true));
}
