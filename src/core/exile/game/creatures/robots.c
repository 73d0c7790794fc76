/* Triax and his machines. A robot has two targets. A search (search.c) picks the target of each
 * shot, with the player and Chatter as its first choice. The target of its movement is always
 * the player if it flies; if it rolls, that depends on its mood (mood.c). */
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/level/level.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/game/player/player.h"

enum {
    ENEMIES = BW_EXILE_CHATTER | EXILE_OR_PLAYER,
    SWITCHED_OFF = 0x01, /* in a turret's site byte, below the type that it fires */
    ROLLING_SPEED = 24,
    LABORATORY_ROW = 0xb4,
    SHIP_ROOF_ROW = 0x46,
    RETREAT_ENERGY = 144,
    BALL_DAMAGE = 3,
    DESTINATOR_SITE = 0x9d,
    BALL_ENERGY = 4,    /* only this bit is kept, so nearly any damage destroys it */
    ARRIVAL_SPREAD = 3, /* tiles */
    TRIAX_LOW_ENERGY = 64,
    TRIAX_CRITICAL_ENERGY = 5,
    TRIAX_EAST_RETREAT_ODDS = 4
};

/* Probabilities in 256. */
enum { SPEECH_CHANCE = 2, RETREAT_CHANCE = 4, GRENADE_CHANCE = 8, ATTACK_CHANCE = 64 };

/* The energy that a robot regains each time that it attacks. */
enum { SLOW_RECHARGE = 1, FAST_RECHARGE = 2 };

/* Returns whether the robot has enough energy to attack. Original: robot repair (&abba). */
static bool repair_robot(exile_update *update) {
    /* Three rolling robots, two turrets and the hovering robot. */
    static const uint8_t min_energy[] = {20, 70, 70, 20, 127, 20};
    return bwi_exile_repair_machine(
        update, min_energy[update->object.type - BW_EXILE_MAGENTA_ROLLING_ROBOT]);
}

static bool has_half_energy(const exile_update *update) {
    return update->object.energy >= EXILE_HALF_ENERGY;
}

/* The more energy a robot has, the more often it searches for a target to shoot. */
static uint8_t get_aggression(const exile_update *update) {
    return update->object.energy / 2;
}

/* Besides its enemies the robot shoots at missiles, or half of the time at creatures, but never
 * at creatures in the laboratory's rows, which are Triax's. Original: robot firing (&aba3). */
static void fire_at_enemies(exile_update *update, uint8_t missile_type) {
    if (!has_half_energy(update))
        return;
    bool is_in_laboratory = get_high_byte(update->object.y) >= LABORATORY_ROW;
    bool ignores_creatures =
        is_in_laboratory || exile_is_random_bit_set(update->world->random[2] << 1);
    uint8_t second_choice = ignores_creatures ? EXILE_MISSILES : EXILE_ROAMERS;
    bwi_exile_fire_at_random(update, ENEMIES, second_choice, missile_type, get_aggression(update));
}

/* Original: turret's routine (&ab82). */
void bwi_exile_update_turret(exile_update *update) {
    /* Every turret in the game has a missile type. The original's result is meaningless for one
     * that has none, which a scene can create, so that one fires pistol bullets. */
    uint8_t missile_type = update->site_byte / 2;
    if (!(update->site_byte & SWITCHED_OFF))
        fire_at_enemies(update, missile_type ? missile_type : BW_EXILE_PISTOL_BULLET);
    repair_robot(update);
}

/* Only the blue robot keeps rolling below half energy.
 * Original: rolling robot's routine (&ab88). */
void bwi_exile_update_rolling_robot(exile_update *update) {
    static const uint8_t missiles[] = {BW_EXILE_PISTOL_BULLET, BW_EXILE_ICER_BULLET,
                                       BW_EXILE_TRACER_BULLET};
    uint8_t type = update->object.type;
    if (has_half_energy(update) || type == BW_EXILE_BLUE_ROLLING_ROBOT) {
        bwi_exile_update_mood(update, EXILE_ROBOT_PROFILE);
        bwi_exile_plan_path(update);
        bwi_exile_walk_to_destination(update, EXILE_GAIT_ROBOT, ROLLING_SPEED);
        bwi_exile_face_motion(update, EXILE_ONE_IN_4);
        fire_at_enemies(update, missiles[type - BW_EXILE_MAGENTA_ROLLING_ROBOT]);
    }
    repair_robot(update);
}

/* The robot also shoots at missiles of the type that it fires. Original: air attack (&a4fd). */
static void attack_in_flight(exile_update *update, uint8_t missile_type, int recharge) {
    int energy = update->object.energy + recharge;
    update->object.energy = energy < UINT8_MAX ? (uint8_t)energy : UINT8_MAX;
    bwi_exile_fire_at_random(update, ENEMIES, missile_type, missile_type, get_aggression(update));
    bwi_exile_hover_towards_player(update);
}

/* Original: hovering robot's routine (&a4a1). */
void bwi_exile_update_hovering_robot(exile_update *update) {
    const uint8_t *random = update->world->random;
    if (!repair_robot(update))
        return;
    set_scratch_index(update, update->object.type);
    if (random[3] < SPEECH_CHANCE)
        bwi_exile_play_robot_voice(update, BW_EXILE_SOUND_HOVERING_ROBOT);
    if (random[0] < ATTACK_CHANCE)
        attack_in_flight(update, BW_EXILE_PISTOL_BULLET, SLOW_RECHARGE);
    else
        bwi_exile_hover_towards_player(update);
}

/* A fragile robot that collides with the player for 256 ticks and then returns to its pipe.
 * Original: hovering ball's routine (&a084). */
void bwi_exile_update_hovering_ball(exile_update *update) {
    bw_exile_object *object = &update->object;
    if (object->type == BW_EXILE_HOVERING_BALL)
        bwi_exile_cycle_palette(update, exile_get_slot_clock(update));
    if (exile_is_touching(update) && exile_get_touched_object(update)->type != object->type) {
        bwi_exile_apply_damage(update, object->touching, BALL_DAMAGE);
        bwi_exile_play_sound(update, BW_EXILE_SOUND_ZAP);
    }
    object->energy &= BALL_ENERGY;
    if (--object->timer == 0) {
        update->should_despawn = true;
        bwi_exile_play_sound(update, BW_EXILE_SOUND_TELEPORT);
        return;
    }
    bwi_exile_hover_towards_player(update);
    bwi_exile_update_hovering(update);
}

/* Teleporting to row 0 empties the slot. */
static void teleport_out_of_world(exile_update *update) {
    update->object.ty = 0;
    bwi_exile_begin_teleport(update);
}

/* These robots spawn in solid rock, and this brings them into play: one that is buried teleports
 * to a tile near the player, but not above `min_row`. Original: teleport from rock (&a524). */
static void teleport_if_buried(exile_update *update, uint8_t min_row) {
    if (!exile_is_buried(update))
        return;
    update->object.target = EXILE_TRACKED;
    bwi_exile_pick_tile_near_player(update, ARRIVAL_SPREAD);
    bool is_row_valid = update->tile.y >= min_row;
    update->object.tx = update->tile.x;
    update->object.ty = is_row_valid ? update->tile.y : min_row;
    bwi_exile_begin_teleport(update);
    set_scratch_byte_and_carry(update, update->object.timer, is_row_valid);
}

/* Tests for low energy, and once in 256 ticks for having lost track of the player. */
static bool should_clawed_robot_retreat(exile_update *update) {
    uint8_t recency = update->object.target & EXILE_IN_VIEW, damage_history = update->object.state;
    bool is_weak = update->object.energy < RETREAT_ENERGY;
    bool has_lost_target = !recency && exile_get_slot_clock(update) == 0;
    set_scratch_byte_and_carry(update,
                               is_weak || has_lost_target ? damage_history
                                                          : recency | exile_get_slot_clock(update),
                               !is_weak);
    return (is_weak || has_lost_target) && !damage_history;
}

/* The robot leaves when it is weak or has lost the player, but not within four ticks of damage,
 * which `state` records. Original: clawed robot's routine (&a4ba). */
void bwi_exile_update_clawed_robot(exile_update *update) {
    static const uint8_t min_energy[] = {70, 90, 128, 130};
    bw_exile_object *object = &update->object;
    bw_exile_story *story = &update->game->story;
    unsigned robot_index = object->type - BW_EXILE_MAGENTA_CLAWED_ROBOT;
    object->state = rotate_right(object->state, exile_is_damaged(update)).value / 2;
    /* The original's test for zero energy also matches exactly the minimum energy, which
     * disables the robot. */
    if (object->energy == 0 || object->energy == min_energy[robot_index])
        return;
    bwi_exile_apply_min_energy(update, min_energy[robot_index]);
    story->robot_charge[robot_index] =
        object->energy / 8 * 4; /* about half, as its initial charge */

    if (should_clawed_robot_retreat(update)) {
        story->robot_presence[robot_index] = 0;
        teleport_out_of_world(update);
        return;
    }
    set_scratch_index(update, object->type);
    teleport_if_buried(update, SHIP_ROOF_ROW);
    if (exile_next_random(update) < SPEECH_CHANCE)
        bwi_exile_play_robot_voice(update, BW_EXILE_SOUND_CLAWED_ROBOT);
    attack_in_flight(update, BW_EXILE_ICER_BULLET, FAST_RECHARGE);
}

static bool should_triax_retreat(const exile_update *update) {
    bool has_lost_target = !exile_has_seen_target(update) && exile_get_slot_clock(update) == 0;
    return has_lost_target ||
           (update->object.energy < TRIAX_LOW_ENERGY && update->world->random[0] < RETREAT_CHANCE);
}

/* After an attack Triax leaves with probability 1/256; or 1/4 if he is nearly dead, or if the
 * player is in the east before the flood. */
static bool should_triax_retreat_after_attack(exile_update *update) {
    const bw_exile_game *game = update->game;
    const uint8_t *random = update->world->random;
    if (update->object.energy < TRIAX_CRITICAL_ENERGY && random[3] % 2 == 0 && random[1] % 2 == 0)
        return true;
    bool is_east_before_flood = exile_is_player_in_east(game) && !exile_is_flooding(game);
    uint8_t random_value = random[3] % TRIAX_EAST_RETREAT_ODDS;
    if (is_east_before_flood && random_value == 0)
        return true;
    set_scratch_byte_and_carry(update,
                               is_east_before_flood ? random_value
                                                    : (uint8_t)(game->player.eastings + INT8_MIN) |
                                                          game->story.flood,
                               true);
    return exile_next_random(update) == 0;
}

/* Original: Triax's routine (&a3a1). */
void bwi_exile_update_triax(exile_update *update) {
    if (bwi_exile_eat_touched_object(update, BW_EXILE_DESTINATOR)) {
        update->game->sites[DESTINATOR_SITE] = EXILE_NOT_SPAWNED;
        teleport_out_of_world(update);
        return;
    }
    if (should_triax_retreat(update)) {
        teleport_out_of_world(update);
        return;
    }
    bool fires_grenade = update->world->random[2] < GRENADE_CHANCE;
    attack_in_flight(update, fires_grenade ? BW_EXILE_ACTIVE_GRENADE : BW_EXILE_ICER_BULLET,
                     FAST_RECHARGE);
    if (should_triax_retreat_after_attack(update)) {
        teleport_out_of_world(update);
        return;
    }
    bwi_exile_update_human(update);
    teleport_if_buried(update, 0);
}
