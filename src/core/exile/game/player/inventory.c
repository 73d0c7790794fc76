/* Holding, throwing and pockets. */
#include "core/exile/game/player/player.h"

#include "core/exile/game/creatures/firing.h"
#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/creatures/sight.h"
#include "core/exile/landscape/level_data.h"
#include "core/exile/scratch/overrun.h"

enum {
    REACH = 3 * BW_EXILE_PIXEL_WIDTH,
    POCKET_HEIGHT_LIMIT = 7 * BW_EXILE_PIXEL_HEIGHT,
    THROWING_SPREAD = 7
};

static bw_exile_object *get_held_object(const exile_update *update) {
    return &update->world->objects[update->game->player.held];
}

static uint8_t get_held_weight(const exile_update *update) {
    return exile_get_body(update->data, get_held_object(update)).weight;
}

/* A light object makes the player lighter than the empty suit, which weighs 3. The original has
 * no entry for a fixed object, such as the invisible block, and reads the byte after its table. */
void bwi_exile_add_held_weight(exile_update *update) {
    static const uint8_t total_weights[BW_EXILE_FIXED_WEIGHT] = {2, 2, 3, 4, 4, 5, 6};
    if (exile_is_empty_handed(update->game))
        return;
    uint8_t held_weight = get_held_weight(update);
    update->weight = held_weight < BW_EXILE_FIXED_WEIGHT ? total_weights[held_weight]
                                                         : update->game->player.blockage;
}

exile_hold_position bwi_exile_position_held_object(exile_update *update) {
    const bw_exile_object *player = &update->world->objects[EXILE_PLAYER_SLOT];
    bw_exile_object *object = &update->object;
    exile_size suit_size = bwi_exile_sprite_sizes[player->sprite];

    /* Level with the player's centre, to a whole pixel. */
    int height_difference = suit_size.height - update->height;
    int y_offset =
        exile_shift_right(height_difference, 4) * BW_EXILE_PIXEL_HEIGHT; /* half, in whole pixels */
    object->y = (uint16_t)(player->y + y_offset + ((unsigned)height_difference & 1));

    /* One pixel beyond the side that the player faces. */
    bool wrapped = height_difference < 0 && get_high_byte(object->y) == UINT8_MAX;
    carry_result right = add8(suit_size.width, BW_EXILE_PIXEL_WIDTH - 1, !wrapped);
    uint8_t left = negate8(add8(update->width, BW_EXILE_PIXEL_WIDTH, right.carry).value);
    object->x =
        (uint16_t)(player->x + (player->flags & BW_EXILE_FLIP_X ? left - EXILE_TILE : right.value));

    object->vx = player->vx;
    object->vy = player->vy;
    update->faces_left = player->flags & BW_EXILE_FLIP_X;
    return (exile_hold_position){object->x, object->y};
}

/* Drops the held object if it is out of reach along one axis. */
static void check_reach(exile_update *update, uint16_t expected, uint16_t actual) {
    carry_result gap =
        sub8(get_low_byte(expected), get_low_byte(actual), get_scratch_carry(update));
    carry_result shifted = add8(gap.value, REACH, gap.carry);
    carry_result tiles =
        sub8(get_high_byte(expected) + shifted.carry, get_high_byte(actual), gap.carry);
    set_scratch_carry(update, tiles.value == 0 ? shifted.value >= 2 * REACH : tiles.carry);
    if (tiles.value == 0 && shifted.value < 2 * REACH)
        return;
    bwi_exile_drop_object(update);
    update->object.x = update->previous.x;
    update->object.y = update->previous.y;
}

/* Returns a negative byte if the held object has hit the ground, or a tangible object other than
 * the player. When it touches nothing the original still looks up a type and its traits, and
 * overruns both tables. */
static uint8_t get_blockage(const exile_update *update) {
    uint8_t other = update->object.touching;
    if (other == EXILE_PLAYER_SLOT)
        return update->contact.vertical_contact;
    uint8_t type = bwi_exile_read_slot_type(update, other), traits = 0;
    const bw_exile_type *custom_type = exile_get_custom_type(update->data, type);
    if (custom_type)
        traits = custom_type->intangible ? EXILE_INTANGIBLE : 0;
    else if (type < BW_EXILE_TYPES)
        traits = bwi_exile_types[type].traits;
    else if (update->data->level)
        traits = update->data->level->after_traits[type - BW_EXILE_TYPES];
    return ((other | traits) ^ EXILE_INTANGIBLE) | update->contact.vertical_contact;
}

void bwi_exile_check_held_object(exile_update *update, exile_hold_position hold_position) {
    set_scratch_carry(update, true);
    set_scratch_index(update, EXILE_Y_INDEX);
    check_reach(update, hold_position.y, update->object.y);
    set_scratch_index(update, EXILE_X_INDEX);
    check_reach(update, hold_position.x, update->object.x);

    /* An obstacle that stops the held object stops the player too. */
    update->game->player.blockage = get_blockage(update);
    if (exile_is_held_object_blocked(update->game)) {
        update->world->objects[EXILE_PLAYER_SLOT].vx = update->object.vx;
        update->world->objects[EXILE_PLAYER_SLOT].vy = update->object.vy;
    }
}

void bwi_exile_pivot_around_held_object(exile_update *update, uint8_t held_slot) {
    bw_exile_object *object = &update->object;
    if (held_slot >= BW_EXILE_SLOTS || !exile_has_turned(update))
        return;
    uint8_t width = bwi_exile_sprite_sizes[update->world->objects[held_slot].sprite].width;
    object->x = (uint16_t)(object->x + (update->faces_left ? width : negate8(width) - EXILE_TILE));
    set_scratch_after_axis_loop(update);
}

/* Original: picking up (&331d). */
void bwi_exile_pick_up_object(exile_update *update) {
    uint8_t other = update->object.touching;
    if (bwi_exile_is_touching_in_front(update) && exile_is_empty_handed(update->game) &&
        bwi_exile_types[update->world->objects[other].type].portable && other != EXILE_PLAYER_SLOT)
        update->game->player.held = other;
}

void bwi_exile_drop_object(exile_update *update) {
    if (exile_is_empty_handed(update->game))
        return;
    exile_clear_held_slot(update->game);
    bwi_exile_play_sound(update, BW_EXILE_SOUND_HIGH_BEEP);
}

/* Throws along the aim, and adds the player's velocity, except for vy when the player is
 * supported. Original: throwing (&3340). */
void bwi_exile_throw_object(exile_update *update) {
    static const uint8_t speeds[BW_EXILE_FIXED_WEIGHT + 1] = {32, 32, 32, 32, 32, 16, 8, 32};
    set_scratch_carry(update, false);
    bwi_exile_aim_at_angle(update, update->game->player.aim_angle);
    if (exile_is_empty_handed(update->game))
        return;
    bw_exile_object *object = get_held_object(update);
    uint8_t weight = get_held_weight(update);
    set_scratch_index(update, update->game->player.held);
    bwi_exile_drop_object(update);

    set_scratch_byte(update, weight);
    exile_set_vector_from_polar(
        update, exile_next_random_in_range(update, speeds[weight], THROWING_SPREAD));
    object->vx = exile_clamp_int8(update->vector.x + update->object.vx);
    object->vy = exile_clamp_int8(update->vector.y +
                                  (exile_is_blocked_below(update) ? 0 : update->object.vy));
}

bool bwi_exile_pocket_object(exile_update *update, unsigned max_pockets) {
    bw_exile_kit *kit = &update->game->kit;
    if (exile_is_empty_handed(update->game))
        return true;
    bw_exile_object *object = get_held_object(update);
    if (bwi_exile_sprite_sizes[object->sprite].height >= POCKET_HEIGHT_LIMIT)
        return false;

    if (object->type == BW_EXILE_POWER_POD) {
        bwi_exile_recharge_weapon(kit, BW_EXILE_WEAPON_JETPACK);
    } else if (kit->pockets_used < max_pockets) {
        for (int i = BW_EXILE_POCKETS - 1; i > 0; i--)
            kit->pockets[i] = kit->pockets[i - 1];
        kit->pockets[0] = object->type;
        kit->pockets_used++;
        set_scratch_index(update, 0);
        bwi_exile_drop_object(update);
    } else {
        return false;
    }
    object->flags |= EXILE_PENDING_REMOVAL;
    return true;
}

void bwi_exile_retrieve_object(exile_update *update) {
    bw_exile_kit *kit = &update->game->kit;
    bwi_exile_aim_at_angle(update, exile_get_facing_angle(update));
    set_scratch_byte(update, (uint8_t)update->vector.x);
    if (kit->pockets_used) {
        int slot = bwi_exile_launch_object(update, kit->pockets[kit->pockets_used - 1]);
        if (slot == BW_NO_SLOT) {
            set_scratch_after_slots_full(update);
            return; /* it is retried on the next tick */
        }
        update->game->player.held = (uint8_t)slot;
        bwi_exile_play_sound(update, BW_EXILE_SOUND_RETRIEVE);
        get_held_object(update)->vx = update->object.vx;
        get_held_object(update)->vy = update->object.vy;
        set_scratch_byte(update, (uint8_t)update->object.vy);
        kit->pockets_used--;
    }
    set_scratch_carry(update, kit->retrievals & 1);
    kit->retrievals = rotate_right(kit->retrievals, true).value;
}
