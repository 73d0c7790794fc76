/* The player's routine: what each key does. */
#include "core/exile/game/player/player.h"
#include "core/exile/game/creatures/firing.h"
#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/creatures/objects.h"
#include "core/exile/game/creatures/walk.h"

enum { EAST = 0x76, MAX_LOOK_X = 2, MAX_AIM_SPEED = 16, MAX_AIM = 63, JUMP_AIR_TIME_LIMIT = 5 };
enum { NO_RETRIEVAL_DUE = 0x80, LOOKING_KEYS = 4 };
enum { JUMP_POWER = 10, BOOSTED_JUMP_POWER = 16 }; /* less the weight, and then doubled */

/* The original's indices of the keys that make a sound. */
enum {
    POD_WHISTLE_INDEX = 0x18,
    CALLING_WHISTLE_INDEX = 0x19,
    TELEPORT_INDEX = 0x1a,
    REMEMBER_INDEX = 0x1b,
    DROP_INDEX = 0x1d
};

static bool is_key_held(const exile_update *update, uint32_t key) {
    return (update->game->player.keys & key) != 0;
}

static bool is_key_pressed(const exile_update *update, uint32_t key) {
    return (update->pressed_keys & key) != 0;
}

/* A jump is allowed for a few ticks after leaving the ground. Original: player's jump (&3bfa). */
static void start_jump(exile_update *update) {
    if (exile_get_air_time(update) >= JUMP_AIR_TIME_LIMIT)
        return;
    uint32_t keys = update->game->player.keys ^ update->timing->changed_early;
    int power = (keys & BW_EXILE_KEY_BOOST ? BOOSTED_JUMP_POWER : JUMP_POWER) - update->weight;
    update->object.vy = to_int8(update->object.vy - 2 * power + (to_int8(-power) < 0));
    update->upright = false;
}

static void read_direction_keys(exile_update *update) {
    bw_exile_object *object = &update->object;
    bool up = is_key_held(update, BW_EXILE_KEY_UP);
    if (is_key_pressed(update, BW_EXILE_KEY_UP))
        start_jump(update);
    if (up && exile_is_jetpack_working(&update->game->player))
        exile_set_airborne(update);
    object->ay = to_int8(object->ay + is_key_held(update, BW_EXILE_KEY_DOWN) - up);
    object->ax = to_int8(object->ax + is_key_held(update, BW_EXILE_KEY_RIGHT) -
                         is_key_held(update, BW_EXILE_KEY_LEFT));
}

/* The last pocket is kept free for swapping. */
static void read_inventory_keys(exile_update *update) {
    if (is_key_pressed(update, BW_EXILE_KEY_STORE))
        bwi_exile_pocket_object(update, BW_EXILE_POCKETS - 1);
    if (is_key_held(update, BW_EXILE_KEY_PICK_UP))
        bwi_exile_pick_up_object(update);
    set_scratch_index(update, DROP_INDEX);
    if (is_key_held(update, BW_EXILE_KEY_DROP))
        bwi_exile_drop_object(update);
    if (is_key_held(update, BW_EXILE_KEY_THROW))
        bwi_exile_throw_object(update);
}

static void read_device_keys(exile_update *update) {
    const bw_exile_game *game = update->game;
    set_scratch_index(update, REMEMBER_INDEX);
    if (is_key_pressed(update, BW_EXILE_KEY_REMEMBER))
        bwi_exile_remember_position(update);
    set_scratch_index(update, TELEPORT_INDEX);
    if (is_key_pressed(update, BW_EXILE_KEY_TELEPORT))
        bwi_exile_teleport_player(update);
    set_scratch_index(update, CALLING_WHISTLE_INDEX);
    if (is_key_pressed(update, BW_EXILE_KEY_WHISTLE_2) &&
        exile_has_item(game, EXILE_HAS_CALLING_WHISTLE)) {
        update->whistled = true;
        bwi_exile_play_sound(update, BW_EXILE_SOUND_WHISTLE);
    }
    set_scratch_index(update, POD_WHISTLE_INDEX);
    if (is_key_pressed(update, BW_EXILE_KEY_WHISTLE_1) &&
        exile_has_item(game, EXILE_HAS_POD_WHISTLE))
        bwi_exile_play_pod_whistle(update);
}

/* The booster doubles the thrust, and lifts a walker into flight. Original: booster (&2cb0). */
static void apply_booster(exile_update *update) {
    bw_exile_object *object = &update->object;
    if (!exile_is_jetpack_working(&update->game->player) ||
        !exile_has_item(update->game, EXILE_HAS_BOOSTER))
        return;
    if (object->ay >= 0 && object->ax != 0)
        exile_set_airborne(update);
    object->ax = to_int8(2 * object->ax);
    object->ay = to_int8(2 * object->ay);
}

static void read_posture_keys(exile_update *update) {
    update->game->player.faces_left ^= is_key_pressed(update, BW_EXILE_KEY_TURN);
    if (is_key_held(update, BW_EXILE_KEY_LIE_DOWN))
        exile_set_airborne(update);
    if (is_key_held(update, BW_EXILE_KEY_BOOST))
        apply_booster(update);
}

/* Left, right, up and down each move the view by a tile. Original: view offset (&2c4c). */
static void read_look_keys(exile_update *update) {
    bw_exile_view *view = &update->game->view;
    for (int direction = LOOKING_KEYS - 1; direction >= 0; direction--) {
        int8_t *offset = direction < 2 ? &view->look_x : &view->look_y;
        int step = direction % 2 ? 1 : -1;
        if (is_key_pressed(update, (uint32_t)BW_EXILE_KEY_LOOK_LEFT << direction) &&
            *offset != step * (direction < 2 ? MAX_LOOK_X : update->edition->max_look_y)) {
            *offset = to_int8(*offset + step);
            set_scratch_index(update, (uint8_t)direction);
            bwi_exile_play_sound(update, BW_EXILE_SOUND_CLICK);
        }
    }
}

/* Returns `acceleration` if `key` is held, which also shows the aim with a particle, or else 0. */
static int read_aim_key(exile_update *update, uint32_t key, int acceleration) {
    if (!is_key_held(update, key))
        return 0;
    set_scratch_carry(update, false);
    bwi_exile_show_aim(update);
    return acceleration;
}

static void read_weapon_keys(exile_update *update) {
    bw_exile_kit *kit = &update->game->kit;
    if (is_key_pressed(update, BW_EXILE_KEY_FIRE))
        bwi_exile_fire_weapon(update);
    /* The held object is stored now, and another is retrieved on the next tick. */
    if (is_key_pressed(update, BW_EXILE_KEY_RETRIEVE))
        kit->retrievals =
            rotate_right(kit->retrievals, !bwi_exile_pocket_object(update, BW_EXILE_POCKETS)).value;
    for (int weapon = BW_EXILE_WEAPONS - 1; weapon >= 0; weapon--)
        if (is_key_pressed(update, (uint32_t)BW_EXILE_KEY_WEAPON_0 << weapon))
            bwi_exile_select_weapon(update, (uint8_t)weapon);
}

// @stage BW_EXILE_STAGE_KEYS
/* The order is the original's, and affects results. Returns the aim's acceleration.
 * Original: key dispatch (&01a8). */
static int read_keys(exile_update *update) {
    bw_exile_player *player = &update->game->player;
    read_direction_keys(update);
    read_inventory_keys(update);
    read_device_keys(update);
    read_posture_keys(update);
    int aim_acceleration = read_aim_key(update, BW_EXILE_KEY_AIM_UP, -1);
    aim_acceleration += read_aim_key(update, BW_EXILE_KEY_AIM_DOWN, 1);
    read_look_keys(update);
    if (is_key_held(update, BW_EXILE_KEY_AIM_CENTRE))
        player->aim = player->aim_speed = 0;
    aim_acceleration += read_aim_key(update, BW_EXILE_KEY_AIM_CENTRE,
                                     -1); /* so it ends one step above horizontal */
    read_weapon_keys(update);
    EXILE_OBSERVE(update, BW_EXILE_STAGE_KEYS, (int32_t)player->keys, (int32_t)update->pressed_keys,
                  update->object.ax, update->object.ay);
    return aim_acceleration;
}

/* The aim moves faster the longer its key is held. Original: aim update (&312b). */
static void update_aim(exile_update *update, int acceleration) {
    bw_exile_player *player = &update->game->player;
    player->aim_speed = acceleration ? (uint8_t)exile_clamp_magnitude(
                                           to_int8(player->aim_speed + acceleration), MAX_AIM_SPEED)
                                     : 0;
    player->aim = (uint8_t)exile_clamp_magnitude(to_int8(player->aim + player->aim_speed), MAX_AIM);
    player->aim_angle = update->faces_left ? (uint8_t)(EXILE_HALF_TURN - player->aim) : player->aim;
}

void bwi_exile_update_player(exile_update *update) {
    bw_exile_game *game = update->game;
    bw_exile_player *player = &game->player;
    if (exile_is_touching_type(update, BW_EXILE_FLUFFY))
        player->held = update->object.touching; /* touching Fluffy picks it up */
    player->fired = BW_EXILE_NOBODY;
    if (player->greeting && update->edition->has_speech && ++player->greeting == 0)
        bwi_exile_play_speech(update, BW_EXILE_SOUND_WELCOME);
    set_scratch_carry(update, player->eastings & 1);
    player->eastings =
        rotate_right(player->eastings, get_high_byte(update->object.x) >= EAST).value;
    if (game->kit.retrievals < NO_RETRIEVAL_DUE)
        bwi_exile_retrieve_object(update);

    uint8_t held_slot = player->held;
    int aim_acceleration = read_keys(update);
    set_scratch_index(update, 0);
    if (!(update->object.flags & EXILE_TELEPORTING)) {
        bwi_exile_move_suit(update);
        set_scratch_index(update, BW_EXILE_WEAPON_SUIT);
    }
    update_aim(update, aim_acceleration);
    bwi_exile_pivot_around_held_object(update, held_slot);
    bwi_exile_update_weapons(update);
}
