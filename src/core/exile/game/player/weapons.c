/* The guns, and the energy that they share with the jetpack and the suit. */
#include "core/exile/game/player/player.h"

#include "core/exile/game/creatures/firing.h"
#include "core/exile/game/creatures/objects.h"
#include "core/exile/game/sound.h"

enum {
    ENERGY_UNIT = 0x800, /* one bell of the gauge */
    BELL_PERIOD = 4,
    RELOAD_TICKS = 5,
    BLASTER_TICKS = 5,
    BLASTER_SIZE = 10
};

typedef struct gun_parameters {
    uint8_t projectile, cost;
    enum bw_exile_sound sound;
    uint8_t scratch_index;
} gun_parameters;

/* The blaster fires no object: its `projectile` is the initial value of its timer, which counts
 * up to 0. */
static const gun_parameters guns[BW_EXILE_WEAPONS] = {
    [BW_EXILE_WEAPON_PISTOL] = {BW_EXILE_PISTOL_BULLET, 6, BW_EXILE_SOUND_PISTOL, 0},
    [BW_EXILE_WEAPON_ICER] = {BW_EXILE_ICER_BULLET, 16, BW_EXILE_SOUND_ICER, 0},
    [BW_EXILE_WEAPON_BLASTER] = {(uint8_t)-BLASTER_TICKS, 255},
    [BW_EXILE_WEAPON_PLASMA_GUN] = {BW_EXILE_PLASMA_BALL, 50, BW_EXILE_SOUND_LOW_BEEP, 2},
};

void bwi_exile_drain_energy(exile_update *update, unsigned weapon, uint8_t cost) {
    uint16_t *energy = &update->game->kit.energy[weapon];
    int remaining = *energy - cost - !get_scratch_carry(update);
    *energy = (uint16_t)max_int(remaining, 0);
    set_scratch_carry(update, remaining >= 0);
}

/* The probability is a quarter for each 256 units. The jetpack's is an eighth more, so it never
 * reaches 0. */
bool bwi_exile_is_weapon_working(const bw_exile_game *game, unsigned weapon) {
    enum { QUARTER = 64, EIGHTH = 32 }; /* in 256 */
    uint16_t energy = game->kit.energy[weapon];
    unsigned chance =
        get_high_byte(energy) * QUARTER + (weapon == BW_EXILE_WEAPON_JETPACK ? EIGHTH : 0);
    return chance >= game->world.random[1];
}

void bwi_exile_recharge_weapon(bw_exile_kit *kit, unsigned weapon) {
    if (kit->energy[weapon] <= UINT16_MAX - ENERGY_UNIT)
        kit->energy[weapon] += ENERGY_UNIT;
    kit->bells = 1;
}

void bwi_exile_select_weapon(exile_update *update, uint8_t weapon) {
    bw_exile_game *game = update->game;
    bw_exile_kit *kit = &game->kit;
    if (weapon != BW_EXILE_WEAPON_JETPACK && !exile_has_item(game, EXILE_FIRST_WEAPON + weapon))
        return;
    if (!(game->player.keys & BW_EXILE_KEY_SHIFT)) {
        kit->weapon = weapon;
        kit->bells = (uint8_t)(kit->energy[weapon] / ENERGY_UNIT);
        set_scratch_index(update, weapon);
        bwi_exile_play_sound(update, BW_EXILE_SOUND_HIGH_BEEP);
    } else if (kit->energy[weapon] >= ENERGY_UNIT) {
        kit->energy[weapon] -= ENERGY_UNIT;
        bwi_exile_recharge_weapon(kit, kit->weapon);
    }
}

void bwi_exile_fire_weapon(exile_update *update) {
    bw_exile_game *game = update->game;
    bw_exile_kit *kit = &game->kit;
    set_scratch_carry(update, true);
    bwi_exile_aim_at_angle(update, game->player.aim_angle);
    if (!exile_is_empty_handed(game)) {
        game->player.fired = game->player.held;
        return;
    }

    const gun_parameters *gun = &guns[kit->weapon];
    kit->reload = RELOAD_TICKS;
    if (!gun->projectile || !bwi_exile_is_weapon_working(game, kit->weapon))
        return;
    kit->blaster = gun->projectile; /* so any other gun ends a discharge early */
    if (kit->weapon != BW_EXILE_WEAPON_BLASTER) {
        if (bwi_exile_launch_object(update, gun->projectile) == BW_NO_SLOT)
            return;
        set_scratch_index(update, gun->scratch_index);
        bwi_exile_play_sound(update, gun->sound);
    }
    set_scratch_carry(update, true);
    bwi_exile_drain_energy(update, kit->weapon, gun->cost);
}

/* The blaster runs the explosion's routine on the player, and an explosion does not damage
 * itself. */
static void discharge_blaster(exile_update *update) {
    update->game->kit.blaster++;
    bwi_exile_start_explosion_timer(update->game);
    update->object.site = BLASTER_SIZE;
    bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_EXPLOSION, EXILE_EXPLOSION_OF_BLASTER);
    bwi_exile_update_explosion(update);
}

void bwi_exile_update_weapons(exile_update *update) {
    bw_exile_kit *kit = &update->game->kit;
    if (kit->bells && exile_is_period_start(update, BELL_PERIOD)) {
        kit->bells--;
        bwi_exile_play_sound(update, BW_EXILE_SOUND_BELL);
    }
    /* Clearing the key's held state makes it count as pressed again. */
    if (--kit->reload == 0) {
        update->game->player.keys &= ~(uint32_t)BW_EXILE_KEY_FIRE;
        update->pressed_keys &= ~(uint32_t)BW_EXILE_KEY_FIRE;
    }
    if (to_int8(kit->blaster) < 0)
        discharge_blaster(update);
}
