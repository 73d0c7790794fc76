/* The bubble's effects on the player. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_PLAYER_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_PLAYER_H

#include "core/elite/bubble/loop.h"

/* The number of hold entries before the equipment. */
enum { ELITE_GOODS_COUNT = BW_ELITE_ITEM_ECM };

/* The original's numbers for its messages. */
enum {
    ELITE_MESSAGE_CASH = 0,
    ELITE_MESSAGE_ENERGY_LOW = 100,
    ELITE_MESSAGE_RIGHT_ON = 101,
    ELITE_MESSAGE_GALACTIC_HYPERSPACE = 116,
    ELITE_MESSAGE_INCOMING_MISSILE = 120,
    ELITE_MESSAGE_DOCKING_COMPUTER = 123,
    ELITE_MESSAGE_FUEL_SCOOPS = 160,
    ELITE_MESSAGE_TARGET_LOST = 200,
    ELITE_MESSAGE_MISSILE_JAMMED = 201,
    ELITE_MESSAGE_FIRST_GOOD = 208
};

/* Returns the number of the message that names `item`, a bw_elite_item. */
uint8_t bwi_elite_get_item_message(unsigned item);

enum { ELITE_ECM_TICKS = 32, ELITE_POINTS_PER_KILL = 256 };

static inline uint8_t elite_encode_rate(int8_t rate, bool zero_negative) {
    bool negative = rate < 0 || (rate == 0 && zero_negative);
    return (uint8_t)((abs_int(rate) & MAGNITUDE8) | (negative ? SIGN8 : 0));
}

/* ALPHA and BETA: the rates as sign and magnitude. */
static inline uint8_t elite_get_roll_rate(const bw_elite_player *player) {
    return elite_encode_rate(player->roll, player->zero_roll_negative);
}

static inline uint8_t elite_get_pitch_rate(const bw_elite_player *player) {
    return elite_encode_rate(player->pitch, player->zero_pitch_negative);
}

void bwi_elite_set_rates(bw_elite_player *player, uint8_t roll, uint8_t pitch);

/* MESS. */
void bwi_elite_show_message(const elite_update *update, uint8_t message);

/* ABORT. */
void bwi_elite_clear_missile_lock(bw_elite_player *player);

/* ECBLB2. */
void bwi_elite_start_ecm(elite_update *update);

/* EXNO2. */
void bwi_elite_score_kill(elite_update *update, unsigned points);

/* OOPS: applies `damage` from the ship in update->slot; a clear `carry` adds 1. If that is fatal
 * it sets `dead`, and the caller must stop. */
void bwi_elite_damage_player(elite_update *update, uint8_t damage, bool carry);

#endif
