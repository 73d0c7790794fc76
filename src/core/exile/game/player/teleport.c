/* The suit's teleporter. */
#include "core/exile/game/player/player.h"

#include "core/exile/game/creatures/object_state.h"

enum {
    RING_SIZE = BW_EXILE_PLACES - 1,
    FALLBACK = RING_SIZE,
    MIN_REMEMBER_ENERGY = 8,
    RESCUE_COUNT_MASK = 0xffffff,
    POCKET_DROP_THRESHOLD = 192 /* minimum random byte */
};

void bwi_exile_begin_teleport(exile_update *update) {
    update->object.flags |= EXILE_TELEPORTING;
    update->object.timer = EXILE_TELEPORT_TICKS;
}

void bwi_exile_remember_position(exile_update *update) {
    bw_exile_kit *kit = &update->game->kit;
    if (update->object.energy < MIN_REMEMBER_ENERGY)
        return;
    kit->places_remembered += kit->places_remembered < RING_SIZE;
    kit->place_x[kit->next_place] = get_high_byte(exile_get_centre_x(update));
    kit->place_y[kit->next_place] = get_high_byte(exile_get_centre_y(update));
    kit->next_place = (kit->next_place + 1) % RING_SIZE;
    bwi_exile_play_sound(update, BW_EXILE_SOUND_MIDDLE_BEEP);
}

void bwi_exile_teleport_player(exile_update *update) {
    bw_exile_kit *kit = &update->game->kit;
    if (!exile_is_empty_handed(update->game))
        return;
    unsigned position_index = FALLBACK;
    if (kit->places_remembered) {
        kit->places_remembered--;
        position_index = kit->next_place = (kit->next_place + RING_SIZE - 1) % RING_SIZE;
    }
    update->object.tx = kit->place_x[position_index];
    update->object.ty = kit->place_y[position_index];
    bwi_exile_play_sound(update, BW_EXILE_SOUND_TELEPORT);
    bwi_exile_begin_teleport(update);
}

/* The count is the fifth to seventh bytes of a table, and the index ends on the last byte
 * incremented. */
static void set_scratch_after_rescue_count(exile_update *update, uint32_t rescues) {
    enum { FIRST_BYTE = 4 };
    set_scratch_index(update, FIRST_BYTE + ((uint8_t)rescues == 0) + ((uint16_t)rescues == 0));
}

static void rescue_by_teleport(exile_update *update) {
    bw_exile_player *player = &update->game->player;
    bwi_exile_drop_object(update);
    player->rescues = (player->rescues + 1) & RESCUE_COUNT_MASK;
    set_scratch_after_rescue_count(update, player->rescues);
    bwi_exile_teleport_player(update);
    set_scratch_byte_and_carry(update, EXILE_TELEPORT_TICKS, true);
}

static void rescue_by_dropping(exile_update *update) {
    const bw_exile_player *player = &update->game->player;
    uint8_t random_byte = update->world->random[1];
    set_scratch_result(update, rotate_right(random_byte, random_byte >= POCKET_DROP_THRESHOLD));
    set_scratch_byte(update, get_scratch_byte(update) & player->held);
    if (random_byte >= POCKET_DROP_THRESHOLD && exile_is_empty_handed(update->game))
        bwi_exile_retrieve_object(update);
    bwi_exile_drop_object(update);
}

/* The player cannot die. Half of the time the suit teleports; otherwise the held object is
 * dropped, and one time in four an object from the pockets too. Original: rescue (&9d33). */
void bwi_exile_rescue_player(exile_update *update) {
    if (update->slot != EXILE_PLAYER_SLOT)
        return;
    update->object.energy++;
    set_scratch_index(update, EXILE_PLAYER_SLOT);
    if (exile_is_random_bit_set(exile_next_random(update)))
        rescue_by_teleport(update);
    else
        rescue_by_dropping(update);
}
