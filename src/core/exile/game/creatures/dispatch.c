/* Each type's routine, and how it is destroyed. */
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/player/player.h"

typedef enum destruction_mode {
    INDESTRUCTIBLE,
    EXPLODES_WITH_SCREECH,
    BURNS,
    EXPLODES
} destruction_mode;

typedef struct type_behaviour {
    exile_type_routine *routine;
    destruction_mode destruction; /* when its energy reaches 0 */
} type_behaviour;

#define TYPE(name, routine, mode) [BW_EXILE_##name] = {routine, mode}

static const type_behaviour behaviours[BW_EXILE_TYPES] = {
    TYPE(PLAYER, bwi_exile_update_player, INDESTRUCTIBLE),
    TYPE(CHATTER, bwi_exile_update_chatter, INDESTRUCTIBLE),
    TYPE(CREW_MEMBER, bwi_exile_update_crew_member, BURNS),
    TYPE(FLUFFY, bwi_exile_update_fluffy, BURNS),
    TYPE(SMALL_HIVE, bwi_exile_update_hive, EXPLODES),
    TYPE(LARGE_HIVE, bwi_exile_update_hive, EXPLODES),
    TYPE(RED_FROGMAN, bwi_exile_update_red_frogman, BURNS),
    TYPE(GREEN_FROGMAN, bwi_exile_update_frogman, BURNS),
    TYPE(INVISIBLE_FROGMAN, bwi_exile_update_frogman, BURNS),
    TYPE(RED_SLIME, bwi_exile_update_red_slime, INDESTRUCTIBLE),
    TYPE(GREEN_SLIME, bwi_exile_update_green_slime, INDESTRUCTIBLE),
    TYPE(YELLOW_SLIME, bwi_exile_update_yellow_slime, INDESTRUCTIBLE),
    TYPE(DENSE_NEST, bwi_exile_update_dense_nest, INDESTRUCTIBLE),
    TYPE(SUCKING_NEST, bwi_exile_update_sucking_nest, INDESTRUCTIBLE),
    TYPE(BIG_FISH, bwi_exile_update_big_fish, BURNS),
    TYPE(WORM, bwi_exile_update_worm, BURNS),
    TYPE(PIRANHA, bwi_exile_update_swarmer, EXPLODES),
    TYPE(WASP, bwi_exile_update_swarmer, BURNS),
    TYPE(ACTIVE_GRENADE, bwi_exile_update_grenade, EXPLODES),
    TYPE(ICER_BULLET, bwi_exile_update_icer_bullet, EXPLODES),
    TYPE(TRACER_BULLET, bwi_exile_update_tracer, EXPLODES),
    TYPE(CANNONBALL, bwi_exile_update_cannonball, EXPLODES),
    TYPE(DEATH_BALL, bwi_exile_update_death_ball, EXPLODES),
    TYPE(RED_BULLET, bwi_exile_update_red_bullet, EXPLODES),
    TYPE(PISTOL_BULLET, bwi_exile_update_pistol_bullet, EXPLODES),
    TYPE(PLASMA_BALL, bwi_exile_update_plasma_ball, BURNS),
    TYPE(HOVERING_BALL, bwi_exile_update_hovering_ball, EXPLODES_WITH_SCREECH),
    TYPE(INVISIBLE_HOVERING_BALL, bwi_exile_update_hovering_ball, EXPLODES_WITH_SCREECH),
    TYPE(MAGENTA_ROLLING_ROBOT, bwi_exile_update_rolling_robot, EXPLODES_WITH_SCREECH),
    TYPE(RED_ROLLING_ROBOT, bwi_exile_update_rolling_robot, EXPLODES_WITH_SCREECH),
    TYPE(BLUE_ROLLING_ROBOT, bwi_exile_update_rolling_robot, EXPLODES_WITH_SCREECH),
    TYPE(GREEN_TURRET, bwi_exile_update_turret, EXPLODES_WITH_SCREECH),
    TYPE(CYAN_TURRET, bwi_exile_update_turret, EXPLODES_WITH_SCREECH),
    TYPE(HOVERING_ROBOT, bwi_exile_update_hovering_robot, EXPLODES_WITH_SCREECH),
    TYPE(MAGENTA_CLAWED_ROBOT, bwi_exile_update_clawed_robot, EXPLODES_WITH_SCREECH),
    TYPE(CYAN_CLAWED_ROBOT, bwi_exile_update_clawed_robot, EXPLODES_WITH_SCREECH),
    TYPE(GREEN_CLAWED_ROBOT, bwi_exile_update_clawed_robot, EXPLODES_WITH_SCREECH),
    TYPE(RED_CLAWED_ROBOT, bwi_exile_update_clawed_robot, EXPLODES_WITH_SCREECH),
    TYPE(TRIAX, bwi_exile_update_triax, INDESTRUCTIBLE),
    TYPE(MAGGOT, bwi_exile_update_maggot, BURNS),
    TYPE(GARGOYLE, bwi_exile_update_gargoyle, EXPLODES),
    TYPE(RED_MAGENTA_IMP, bwi_exile_update_imp, BURNS),
    TYPE(RED_YELLOW_IMP, bwi_exile_update_imp, BURNS),
    TYPE(BLUE_CYAN_IMP, bwi_exile_update_imp, BURNS),
    TYPE(CYAN_YELLOW_IMP, bwi_exile_update_imp, BURNS),
    TYPE(RED_CYAN_IMP, bwi_exile_update_imp, BURNS),
    TYPE(GREEN_BIRD, bwi_exile_update_bird, BURNS),
    TYPE(WHITE_BIRD, bwi_exile_update_bird, BURNS),
    TYPE(RED_BIRD, bwi_exile_update_bird, BURNS),
    TYPE(INVISIBLE_BIRD, bwi_exile_update_bird, BURNS),
    TYPE(LIGHTNING, bwi_exile_update_lightning, INDESTRUCTIBLE),
    TYPE(RED_MUSHROOM_BALL, bwi_exile_update_mushroom_ball, INDESTRUCTIBLE),
    TYPE(BLUE_MUSHROOM_BALL, bwi_exile_update_mushroom_ball, INDESTRUCTIBLE),
    TYPE(INVISIBLE_DEBRIS, bwi_exile_update_debris, INDESTRUCTIBLE),
    TYPE(RED_DROP, bwi_exile_update_red_drop, EXPLODES),
    TYPE(FIREBALL, bwi_exile_update_fireball, INDESTRUCTIBLE),
    TYPE(INACTIVE_CHATTER, bwi_exile_update_inactive_chatter, INDESTRUCTIBLE),
    TYPE(MOVING_FIREBALL, bwi_exile_update_moving_fireball, INDESTRUCTIBLE),
    TYPE(GIANT_BLOCK, bwi_exile_update_giant_block, INDESTRUCTIBLE),
    TYPE(ENGINE_FIRE, bwi_exile_update_engine_fire, INDESTRUCTIBLE),
    TYPE(METAL_HATCH, bwi_exile_update_door, EXPLODES),
    TYPE(METAL_DOOR, bwi_exile_update_door, EXPLODES),
    TYPE(STONE_HATCH, bwi_exile_update_door, EXPLODES),
    TYPE(STONE_DOOR, bwi_exile_update_door, EXPLODES),
    TYPE(BUSH, bwi_exile_cancel_motion, INDESTRUCTIBLE),
    TYPE(TRANSPORTER_BEAM, bwi_exile_update_transporter, INDESTRUCTIBLE),
    TYPE(SWITCH, bwi_exile_update_switch, EXPLODES),
    TYPE(PIANO, nullptr, INDESTRUCTIBLE),
    TYPE(EXPLOSION, bwi_exile_update_explosion, INDESTRUCTIBLE),
    TYPE(BOULDER, nullptr, INDESTRUCTIBLE),
    TYPE(CANNON, bwi_exile_update_cannon, INDESTRUCTIBLE),
    TYPE(ALIEN_WEAPON, bwi_exile_update_alien_weapon, EXPLODES_WITH_SCREECH),
    TYPE(MAGGOT_MACHINE, bwi_exile_update_maggot_machine, INDESTRUCTIBLE),
    TYPE(PLACEHOLDER, bwi_exile_update_placeholder, INDESTRUCTIBLE),
    TYPE(DESTINATOR, bwi_exile_update_destinator, INDESTRUCTIBLE),
    TYPE(POWER_POD, bwi_exile_update_power_pod, BURNS),
    TYPE(EMPTY_FLASK, bwi_exile_update_empty_flask, INDESTRUCTIBLE),
    TYPE(FULL_FLASK, bwi_exile_update_full_flask, INDESTRUCTIBLE),
    TYPE(REMOTE_CONTROL, bwi_exile_update_remote_control, INDESTRUCTIBLE),
    TYPE(CANNON_CONTROL, bwi_exile_update_remote_control, INDESTRUCTIBLE),
    TYPE(INACTIVE_GRENADE, bwi_exile_update_inactive_grenade, EXPLODES),
    TYPE(CYAN_KEY, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(RED_KEY, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(GREEN_KEY, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(YELLOW_KEY, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(CORONIUM_BOULDER, bwi_exile_update_coronium_boulder, INDESTRUCTIBLE),
    TYPE(MAGENTA_KEY, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(BLUE_KEY, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(CORONIUM_CRYSTAL, bwi_exile_update_coronium_crystal, INDESTRUCTIBLE),
    TYPE(BOOSTER, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(PISTOL, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(ICER, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(BLASTER, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(PLASMA_GUN, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(PROTECTION_SUIT, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(FIRE_IMMUNITY, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(MUSHROOM_PILL, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(CALLING_WHISTLE, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(POD_WHISTLE, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(RADIATION_PILL, bwi_exile_update_collectable, INDESTRUCTIBLE),
    TYPE(INVISIBLE_BLOCK, nullptr, INDESTRUCTIBLE),
};

enum { FIREBALL_TICKS = 7, MIN_EXPLOSION_TICKS = 3, ENERGY_PER_TICK = 32 };

exile_type_routine *bwi_exile_get_routine(uint8_t type) {
    return behaviours[type].routine;
}

void bwi_exile_run_routine(exile_update *update) {
    set_scratch_to_site_byte(update);
    if (bwi_exile_run_custom_routine(update))
        return;
    exile_type_routine *routine = bwi_exile_get_routine(update->object.type);
    if (routine)
        routine(update);
}

static void destroy_by_fire(exile_update *update) {
    uint8_t old_sprite = update->object.sprite, old_x = get_low_byte(update->object.x);
    bwi_exile_become_fireball(update, FIREBALL_TICKS);
    uint8_t x = get_low_byte(update->object.x);
    bool sprite_changed = old_sprite != EXILE_SPRITE_FIREBALL;
    set_scratch_byte_and_carry(update, sprite_changed ? x : EXILE_SPRITE_FIREBALL,
                               !sprite_changed || x < old_x);
}

/* The greater the type's initial energy, the longer the explosion.
 * Original: explosive destruction (&9d62). */
static void destroy_by_explosion(exile_update *update) {
    uint8_t type = update->object.type;
    bwi_exile_play_sound(update, BW_EXILE_SOUND_SQUEAL);
    set_scratch_index(update, bwi_exile_get_family(type) & ~EXILE_FAMILY);
    bwi_exile_explode_object(update, MIN_EXPLOSION_TICKS +
                                         (bwi_exile_types[type].energy + ENERGY_PER_TICK / 2) /
                                             ENERGY_PER_TICK);
    set_scratch_byte(update, update->game->story.explosion_timer);
}

void bwi_exile_destroy_object(exile_update *update) {
    destruction_mode mode = behaviours[update->object.type].destruction;
    set_scratch_to_site_byte(update);
    if (mode == EXPLODES_WITH_SCREECH)
        bwi_exile_play_sound(update, BW_EXILE_SOUND_SCREECH);
    if (mode == INDESTRUCTIBLE)
        bwi_exile_rescue_player(update);
    else if (mode == BURNS)
        destroy_by_fire(update);
    else
        destroy_by_explosion(update);
}
