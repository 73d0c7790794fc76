/* The routine of each type, by family, and the helpers that routines share. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_CREATURES_ROUTINES_H
#define BEEBWORLD_CORE_EXILE_GAME_CREATURES_ROUTINES_H

#include "core/exile/game/creatures/firing.h"
#include "core/exile/game/creatures/mood.h"
#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/creatures/objects.h"
#include "core/exile/game/creatures/path.h"
#include "core/exile/game/creatures/search.h"
#include "core/exile/game/creatures/sight.h"
#include "core/exile/game/creatures/walk.h"

typedef void exile_type_routine(exile_update *update);

/* Returns the game's routine for `type`, or NULL if it has none. */
exile_type_routine *bwi_exile_get_routine(uint8_t type);

/* Runs the custom routine of the current object's type. Returns false if there is none. */
bool bwi_exile_run_custom_routine(exile_update *update);

/* allies.c */
exile_type_routine bwi_exile_update_chatter, bwi_exile_update_inactive_chatter,
    bwi_exile_update_fluffy, bwi_exile_update_crew_member;
/* Screams if damaged, heals, and sets the suit's sprite. */
void bwi_exile_update_human(exile_update *update);

/* crawlers.c */
exile_type_routine bwi_exile_update_red_frogman, bwi_exile_update_frogman, bwi_exile_update_worm,
    bwi_exile_update_maggot;

/* doors.c */
exile_type_routine bwi_exile_update_door, bwi_exile_update_transporter, bwi_exile_update_switch;

/* explosions.c */
/* Turns the current object into an explosion that lasts `tick_count` ticks.
 * Original: becoming an explosion (&9d7f). */
void bwi_exile_become_explosion(exile_update *update, uint8_t tick_count);
/* As bwi_exile_become_explosion, with a sound. */
void bwi_exile_explode_object(exile_update *update, uint8_t tick_count);

typedef struct exile_blast {
    uint8_t power;  /* also its range, in eighths of a tile */
    uint8_t spread; /* to each side of `polar.angle` */
    bool attracts, does_damage;
} exile_blast;
enum { EXILE_FULL_CIRCLE = 0xff };
/* Applies `blast` to every object in line of sight, most strongly to light and near ones.
 * Original: blast (&34a3). */
void bwi_exile_apply_blast(exile_update *update, exile_blast blast);

/* fire.c */
exile_type_routine bwi_exile_update_fireball, bwi_exile_update_moving_fireball,
    bwi_exile_update_plasma_ball, bwi_exile_update_lightning, bwi_exile_update_engine_fire;
/* Original: ignition (&a765). */
void bwi_exile_become_fireball(exile_update *update, uint8_t tick_count);

/* imps.c */
exile_type_routine bwi_exile_update_imp;

/* items.c */
exile_type_routine bwi_exile_update_collectable, bwi_exile_update_inactive_grenade,
    bwi_exile_update_grenade, bwi_exile_update_empty_flask, bwi_exile_update_full_flask,
    bwi_exile_update_power_pod, bwi_exile_update_destinator, bwi_exile_update_remote_control,
    bwi_exile_update_alien_weapon, bwi_exile_update_coronium_boulder,
    bwi_exile_update_coronium_crystal, bwi_exile_update_placeholder;

/* missiles.c */
exile_type_routine bwi_exile_update_pistol_bullet, bwi_exile_update_icer_bullet,
    bwi_exile_update_red_bullet, bwi_exile_update_tracer, bwi_exile_update_cannonball,
    bwi_exile_update_death_ball, bwi_exile_update_red_drop, bwi_exile_update_mushroom_ball,
    bwi_exile_update_debris;

/* robots.c */
exile_type_routine bwi_exile_update_turret, bwi_exile_update_rolling_robot,
    bwi_exile_update_hovering_robot, bwi_exile_update_hovering_ball, bwi_exile_update_clawed_robot,
    bwi_exile_update_triax;

/* scenery.c */
exile_type_routine bwi_exile_update_hive, bwi_exile_update_dense_nest,
    bwi_exile_update_sucking_nest, bwi_exile_update_gargoyle, bwi_exile_update_cannon,
    bwi_exile_update_maggot_machine, bwi_exile_update_giant_block;

/* slimes.c */
exile_type_routine bwi_exile_update_red_slime, bwi_exile_update_green_slime,
    bwi_exile_update_yellow_slime;

/* wildlife.c */
exile_type_routine bwi_exile_update_bird, bwi_exile_update_swarmer, bwi_exile_update_big_fish;
/* Hunts `prey_type`, avoids fire, and flies. Original: hunting in flight (&a30f). */
void bwi_exile_hunt_in_flight(exile_update *update, uint8_t prey_type);

#endif
