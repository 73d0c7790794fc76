/* The keys only request an acceleration. In the air the jetpack provides it, and the suit
 * rotates to point that way; on the ground it becomes walking. */
#include "core/exile/game/player/player.h"

#include "core/bits/divide.h"
#include "core/exile/art/palette.h"
#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/creatures/walk.h"
#include "core/exile/game/screen/particles.h"

enum {
    HEALING = 4,
    HEALING_PERIOD = 16,
    BURNING_PERIOD = 8,
    BOOSTED_BURNING_PERIOD = 2,
    SPIN_DAMPING_PERIOD = 4,
    MIN_DAMPED_SPIN = 4,
    LANDING_DRAGS = 3,
    UPRIGHT_ARC = 16, /* to each side */
    FLASHING_PERIOD = 32,
    STUN_ENERGY = 16, /* energy */
    FLIGHT_STUN_LIMIT = 6,
    MAX_SPIN = 32,
    BRAKING_ARC = 12, /* to each side of the feet */
    LYING_RIGHT = 0xfd,
    LYING_LEFT = 0x83,
    WALKING_SPEED = 31,
    MAX_WALK_SLOPE = 50,
    HEAVY_WEIGHT = 5
};

enum {
    UNPROTECTED_PALETTE = EXILE_PALETTE(MAGENTA, WHITE, YELLOW),
    PROTECTED_PALETTE = EXILE_PALETTE(RED, CYAN, YELLOW),
    FLASH = 0x0b
};

/* The keyboard may have been scanned again since the keys were processed. */
static bool is_key_held_late(const exile_update *update, uint32_t key) {
    return ((update->game->player.keys ^ update->timing->changed_late) & key) != 0;
}

/* Every 16 ticks the player heals a little and the jetpack's reliability is tested. Then a
 * player with low energy is stunned, and a stunned one cannot fly. */
static void update_health(exile_update *update) {
    bw_exile_player *player = &update->game->player;
    if (exile_is_period_start(update, HEALING_PERIOD)) {
        int new_energy = update->object.energy + HEALING + get_scratch_carry(update);
        if (new_energy <= UINT8_MAX)
            update->object.energy = (uint8_t)new_energy;
        bool is_working = bwi_exile_is_weapon_working(update->game, BW_EXILE_WEAPON_JETPACK);
        set_scratch_carry(update, player->jetpack_rolls & 1);
        player->jetpack_rolls = rotate_right(player->jetpack_rolls, is_working).value;
    }
    int energy_deficit = STUN_ENERGY - update->object.energy - !get_scratch_carry(update);
    if (energy_deficit >= 0)
        player->stunned = (uint8_t)energy_deficit;
    if (player->stunned >= FLIGHT_STUN_LIMIT)
        player->jetpack_rolls >>= 1;
    if (player->jetpack_jammed) {
        player->jetpack_jammed--;
        player->jetpack_rolls >>= 1;
    }
}

/* The jetpack uses one unit every eighth tick, or every second with the boost key.
 * Original: fuel burn (&383b). */
static void burn_fuel(exile_update *update) {
    bw_exile_object *object = &update->object;
    const bw_exile_player *player = &update->game->player;
    if (object->ay == 0) {
        if (!exile_is_airborne(update))
            return;
        for (int i = 0; i < LANDING_DRAGS && exile_is_blocked_below(update); i++)
            object->vy = exile_damp_velocity(object->vy);
    }
    if (!exile_is_jetpack_working(player) || (object->ax == 0 && object->ay == 0))
        return;
    bwi_exile_emit_exhaust(update);
    bool boosting = is_key_held_late(update, BW_EXILE_KEY_BOOST);
    if (exile_is_period_start(update, boosting ? BOOSTED_BURNING_PERIOD : BURNING_PERIOD))
        bwi_exile_drain_energy(update, BW_EXILE_WEAPON_JETPACK, 1);
}

/* Every collision changes a stunned player's spin. Original: tumbling (&387b). */
static void update_tumbling(exile_update *update) {
    bw_exile_player *player = &update->game->player;
    const exile_contact *contact = &update->contact;
    int8_t spin = to_int8(player->spin);
    player->stunned--;
    if (exile_has_vertical_contact(update) || exile_is_touching(update)) {
        uint8_t heading =
            exile_has_vertical_contact(update) ? contact->impact_angle : EXILE_DOWNWARDS;
        int impulse = contact->impact_speed >> 2 | 1;
        bool anticlockwise = heading % EXILE_HALF_TURN >= player->tilt % EXILE_HALF_TURN;
        spin =
            exile_clamp_magnitude(to_int8(spin + (anticlockwise ? -impulse : impulse)), MAX_SPIN);
    }
    if (exile_is_period_start(update, SPIN_DAMPING_PERIOD) &&
        abs8((uint8_t)spin) >= MIN_DAMPED_SPIN)
        spin = exile_damp_velocity(spin);
    player->spin = (uint8_t)spin;
    player->tilt += player->spin;
}

/* The head rotates a quarter of the way to the direction of thrust, or else to upright. Thrust
 * directly towards the feet only brakes. Original: leaning (&38c0). */
static void update_tilt(exile_update *update, bool lying) {
    bw_exile_player *player = &update->game->player;
    int8_t ax = update->object.ax, ay = update->object.ay;
    update->vector = (bw_exile_vector){ax, ay};
    bool thrusting = (ax || ay) && exile_is_jetpack_working(player);
    uint8_t target_tilt = thrusting ? exile_set_polar_from_vector(update) : EXILE_UPRIGHT;
    if (lying)
        target_tilt = player->faces_left ? LYING_LEFT : LYING_RIGHT;

    uint8_t tilt_difference = sub8(target_tilt, player->tilt, thrusting).value;
    bool braking = ax == 0 && ay != 0 && tilt_difference >= EXILE_HALF_TURN - BRAKING_ARC &&
                   tilt_difference < EXILE_HALF_TURN + BRAKING_ARC;
    if (!braking && (lying || exile_is_airborne(update))) {
        carry_result quarter = halve_signed(halve_signed(tilt_difference).value);
        player->tilt = add8(player->tilt, quarter.value, quarter.carry).value;
    }
    if (ax != 0 && update->upright)
        player->faces_left = (player->tilt >= EXILE_HALF_TURN) == (ax < 0);
}

static void apply_player_gait(exile_update *update, const exile_gait *gait, uint8_t speed) {
    if (update->upright)
        bwi_exile_apply_gait(update, gait, speed);
    else
        exile_set_airborne(update);
}

/* A load of weight 5 halves the thrust and one of 6 quarters it, but on two ticks in sixteen it
 * counts as one unit lighter. Original: walking with a load (&3af6). */
static void apply_load_and_walk(exile_update *update) {
    bw_exile_object *object = &update->object;
    enum { LIGHTER_LOAD_PERIOD = 16, LIGHTER_LOAD_TICKS = 2, MAX_GRIP = 15 };
    int excess = update->weight - HEAVY_WEIGHT -
                 (exile_get_slot_phase(update, LIGHTER_LOAD_PERIOD) < LIGHTER_LOAD_TICKS);
    bool airborne = exile_is_airborne(update);
    if (excess >= 0 && airborne && !exile_is_blocked_below(update)) {
        object->ax = (int8_t)divide_signed(object->ax, 2U << exile_clamp_shift((uint8_t)excess));
        object->ay = (int8_t)divide_signed(object->ay, 2U << exile_clamp_shift((uint8_t)excess));
        /* The original's index overruns the table of gaits, and it reads these values from its
         * code. */
        static const exile_gait overrun_gait = {MAX_WALK_SLOPE, .max_acceleration = 133,
                                                .shift = 5};
        apply_player_gait(update, &overrun_gait, WALKING_SPEED);
        return;
    }

    bool is_walking = object->ax != 0;
    unsigned shift = exile_clamp_shift((uint8_t)(excess + 1));
    uint8_t grip = (uint8_t)(1 + ((MAX_GRIP >> shift) + 1) / 2);
    update->game->leftovers.to_target_x = (uint8_t)object->ax;
    if (!airborne)
        object->ax = 0;
    grip = update->game->leftovers.grip = is_walking ? grip : 1;
    apply_player_gait(update, &(exile_gait){MAX_WALK_SLOPE, grip, 0},
                      is_walking ? WALKING_SPEED : 0);
}

void bwi_exile_move_suit(exile_update *update) {
    bw_exile_object *object = &update->object;
    bw_exile_player *player = &update->game->player;
    set_scratch_carry(update, object->ay < 0);
    object->ax = to_int8(2 * object->ax);
    object->ay = to_int8(2 * object->ay);
    update_health(update);

    update->upright &= player->tilt >= EXILE_UPRIGHT - UPRIGHT_ARC &&
                       player->tilt < EXILE_UPRIGHT + UPRIGHT_ARC - 1;
    bool is_trapped = exile_is_buried(update) || is_negative(update->contact.wedged);
    bool lying = !object->ax && !object->ay &&
                 (is_trapped || is_key_held_late(update, BW_EXILE_KEY_LIE_DOWN));
    burn_fuel(update);
    if (player->stunned)
        update_tumbling(update);
    else
        update_tilt(update, lying);
    apply_load_and_walk(update);

    if (!exile_is_jetpack_working(player)) {
        object->ay = 0;
        if (exile_is_airborne(update))
            object->ax = 0;
    }
    bwi_exile_update_suit_appearance(update, player->tilt, player->faces_left);
}

static uint8_t get_upright_sprite(exile_update *update) {
    enum { MIN_WALK_SPEED = 2, FRAME_COUNT = 4 };
    if (abs8((uint8_t)update->object.vx) < MIN_WALK_SPEED)
        return EXILE_SPRITE_SUIT_STANDING;
    if (exile_is_airborne(update))
        return EXILE_SPRITE_SUIT_FLYING;
    uint8_t frame = bwi_exile_advance_animation(update, 2 * FRAME_COUNT, EXILE_SLOW_ANIMATION) / 2;
    bool backwards = (update->object.vx < 0) != update->faces_left;
    return EXILE_SPRITE_SUIT_STANDING + (backwards ? FRAME_COUNT - 1 - frame : frame);
}

/* Four sprites and their flips cover the eight directions. Original: suit's pose (&396d). */
static void set_pose(exile_update *update, uint8_t tilt, bool faces_left) {
    enum { EIGHTH = EXILE_QUARTER_TURN / 2, POSES = 4 };
    unsigned octant = (uint8_t)(tilt + EIGHTH / 2) / EIGHTH;
    if (!faces_left)
        octant = (2 * POSES - octant) % (2 * POSES);
    update->faces_left = octant >= POSES;
    update->inverted = update->faces_left != faces_left;
    uint8_t pose = EXILE_SPRITE_SUIT_FLAT + octant % POSES;
    bwi_exile_change_sprite(update,
                            pose == EXILE_SPRITE_SUIT_FLYING ? get_upright_sprite(update) : pose);
}

/* The suit flashes for more of each 32 ticks as its energy falls. */
void bwi_exile_update_suit_appearance(exile_update *update, uint8_t tilt, bool faces_left) {
    bw_exile_object *object = &update->object;
    if (!update->spawned_child)
        set_pose(update, tilt, faces_left);

    if (exile_get_slot_phase(update, FLASHING_PERIOD) * 2 >= object->energy)
        object->palette ^= FLASH;
    else if (object->type != BW_EXILE_PLAYER)
        object->palette = bwi_exile_types[object->type].palette;
    else if (exile_has_item(update->game, EXILE_HAS_SUIT) &&
             bwi_exile_is_weapon_working(update->game, BW_EXILE_WEAPON_SUIT))
        object->palette = PROTECTED_PALETTE;
    else
        object->palette = UNPROTECTED_PALETTE;
}
