/* Objects that the player can pick up, use and throw. */
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/level/level.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/game/screen/screen.h"
#include "core/exile/physics/water.h"

enum {
    UNDISTURBED = 0x80, /* a bit of `energy` */
    FUSE_TICKS = 96,
    GRENADE_EXPLOSION_TICKS = 16,
    SHOT_GRENADE_EXPLOSION_TICKS = 10,
    CRYSTAL_FUSE_TICKS = 64,
    CRYSTAL_EXPLOSION_TICKS = 10,
    MIN_FISSION_TICKS = 5,
    RADIATION_DAMAGE = 8,
    SPILLING_TICKS = 16,
    OBJECT_SPILL_SPEED = 10, /* speeds */
    GROUND_SPILL_SPEED = 20,
    SPILL_PARTICLES = 8,
    POD_PERIOD = 16,
    DESTINATOR_PERIOD = 32,
    SCAN_PERIOD = 16,
    PLASMA_SPEED = 64,
    SHIP_ENGINE_SITE = 0x28,
    ENGINE_DISABLED = 0x01
};

static bool is_held(const exile_update *update) {
    return update->game->player.held == update->slot;
}

/* Whether the player has just pressed fire while holding it. */
static bool is_fired(const exile_update *update) {
    return update->game->player.fired == update->slot;
}

/* The item stays in position until something touches it. Original: undisturbed item (&a847). */
static void hold_until_touched(exile_update *update) {
    if (exile_is_touching(update))
        update->object.energy &= ~UNDISTURBED;
    if (update->object.energy & UNDISTURBED)
        bwi_exile_cancel_motion(update);
}

/* Keys, weapons and devices are added to the player's kit as soon as they are held.
 * Original: collectable's routine (&a832). */
void bwi_exile_update_collectable(exile_update *update) {
    if (!is_held(update)) {
        hold_until_touched(update);
        return;
    }
    update->game->kit.collected[update->object.type - BW_EXILE_CYAN_KEY]--;
    set_scratch_index(update, update->object.type);
    bwi_exile_play_sound(update, BW_EXILE_SOUND_COLLECT);
    exile_mark_for_removal(update);
}

/* Firing or dropping the grenade activates it; `state` records that it has been held.
 * Original: inactive grenade's routine (&9df5). */
void bwi_exile_update_inactive_grenade(exile_update *update) {
    hold_until_touched(update);
    if (is_held(update) && !is_fired(update))
        update->object.state = update->slot;
    else if (is_fired(update) || update->object.state != 0)
        bwi_exile_change_type(update, BW_EXILE_ACTIVE_GRENADE);
}

/* Firing the grenade again deactivates it. Original: grenade's routine (&9f94). */
void bwi_exile_update_grenade(exile_update *update) {
    bw_exile_object *object = &update->object;
    set_scratch_index(update, object->energy);
    if (is_fired(update)) {
        object->timer = 0;
        bwi_exile_change_type(update, BW_EXILE_INACTIVE_GRENADE);
    } else if (object->energy == 0) {
        bwi_exile_explode_object(update, SHOT_GRENADE_EXPLOSION_TICKS);
    } else if (object->timer >= FUSE_TICKS) {
        bwi_exile_explode_object(update, GRENADE_EXPLOSION_TICKS);
    } else if (bwi_exile_cycle_palette(update, object->timer++) == 0) {
        bwi_exile_play_sound(update, BW_EXILE_SOUND_FUSE);
    }
}

/* Original: empty flask's routine (&a044). */
void bwi_exile_update_empty_flask(exile_update *update) {
    if (exile_is_last_test_wet(update->world))
        bwi_exile_change_type(update, BW_EXILE_FULL_FLASK);
}

/* An impact spills the flask, and while it spills it extinguishes fire.
 * Original: full flask's routine (&a04b). */
void bwi_exile_update_full_flask(exile_update *update) {
    bw_exile_object *object = &update->object;
    if ((exile_is_touching(update) && exile_get_speed(update) >= OBJECT_SPILL_SPEED) ||
        update->contact.impact_speed >= GROUND_SPILL_SPEED)
        object->timer = SPILLING_TICKS;
    if (object->timer == 0)
        return;
    if (exile_is_touching_type(update, BW_EXILE_FIREBALL))
        exile_get_touched_object(update)->flags |= EXILE_PENDING_REMOVAL;
    update->polar.angle = EXILE_UPWARDS;
    exile_emit_from_object(update, &bwi_exile_emitters[EXILE_FLASK_EMITTER], SPILL_PARTICLES);
    if (--object->timer == 0)
        bwi_exile_change_type(update, BW_EXILE_EMPTY_FLASK);
}

static void flash_with_sound(exile_update *update, bool is_active, enum bw_exile_sound sound) {
    bwi_exile_set_flash(update, is_active);
    if (is_active)
        bwi_exile_play_sound(update, sound);
}

/* The pod loses energy unless it is in a pocket. Original: power pod's routine (&9ffd). */
void bwi_exile_update_power_pod(exile_update *update) {
    bwi_exile_decrement_energy(update);
    flash_with_sound(update, exile_get_slot_phase(update, POD_PERIOD) < 2, BW_EXILE_SOUND_POD);
}

/* Bringing it aboard the ship triggers a switch that starts the engine, and ends the game.
 * Original: destinator's routine (&a011). */
void bwi_exile_update_destinator(exile_update *update) {
    bw_exile_game *game = update->game;
    if (game->story.ship_leaving)
        return;
    if (!(game->sites[SHIP_ENGINE_SITE] & ENGINE_DISABLED)) {
        bwi_exile_play_sound(update, BW_EXILE_SOUND_LIFT_OFF);
        game->story.ship_leaving = true;
    }
    flash_with_sound(update, exile_is_slot_period_start(update, DESTINATOR_PERIOD),
                     BW_EXILE_SOUND_DESTINATOR);
}

/* The controlled objects poll for it; see bwi_exile_is_signalled.
 * Original: remote control's routine (&9fee). */
void bwi_exile_update_remote_control(exile_update *update) {
    if (is_fired(update)) {
        bwi_exile_play_sound(update, BW_EXILE_SOUND_REMOTE);
        bwi_exile_show_aim(update);
    }
}

/* Original: alien weapon's routine (&9eb3). */
void bwi_exile_update_alien_weapon(exile_update *update) {
    bwi_exile_increment_energy(update);
    if (is_fired(update) &&
        bwi_exile_launch_forwards(update, BW_EXILE_PLASMA_BALL, PLASMA_SPEED, 0) != BW_NO_SLOT)
        bwi_exile_play_sound(update, BW_EXILE_SOUND_LOW_BEEP);
}

static bool is_touching_coronium(const exile_update *update) {
    if (!exile_is_touching(update) || exile_is_touching_player(update))
        return false;
    uint8_t type = exile_get_touched_object(update)->type;
    return type == BW_EXILE_CORONIUM_BOULDER || type == BW_EXILE_CORONIUM_CRYSTAL;
}

/* Damages a player who touches the object, and one tick in four a player who holds it, unless it
 * is under water or the player has the radiation pill. */
static void apply_radiation(exile_update *update) {
    enum {
        SKIP_MASK = 0xc0
    }; /* either of these random bits makes the test for the held slot
        * fail */
    const bw_exile_game *game = update->game;
    uint8_t held = (update->world->random[1] & SKIP_MASK) | game->player.held;
    set_scratch_byte_and_carry(update, held, held > update->slot);
    if (!exile_is_touching_player(update) && held != update->slot)
        return;
    set_scratch_byte_and_carry(
        update, game->kit.collected[EXILE_HAS_RADIATION_PILL] | update->contact.depth, true);
    if (!exile_has_item(game, EXILE_HAS_RADIATION_PILL) && !exile_is_submerged(update))
        bwi_exile_apply_damage(update, EXILE_PLAYER_SLOT, RADIATION_DAMAGE);
}

/* Two pieces of coronium that touch explode, for longer the heavier they are.
 * Original: coronium boulder's routine (&9e67). */
void bwi_exile_update_coronium_boulder(exile_update *update) {
    if (is_touching_coronium(update)) {
        bw_exile_object *other = exile_get_touched_object(update);
        other->flags |= EXILE_PENDING_REMOVAL;
        unsigned mass = update->weight + exile_get_body(update->data, other).weight;
        bwi_exile_flash_background(update->game);
        set_scratch_index(update, other->type);
        bwi_exile_explode_object(update, (uint8_t)(MIN_FISSION_TICKS + 2 * mass));
        return;
    }
    apply_radiation(update);
    update->object.palette = exile_next_random(update) / 2;
}

/* A crystal behaves as a boulder, but also explodes after 64 ticks.
 * Original: coronium crystal's routine (&9e5f). */
void bwi_exile_update_coronium_crystal(exile_update *update) {
    update->object.timer += 2;
    if (update->object.timer >= 2 * CRYSTAL_FUSE_TICKS)
        bwi_exile_explode_object(update, CRYSTAL_EXPLOSION_TICKS);
    else
        bwi_exile_update_coronium_boulder(update);
}

static bool should_activate_placeholder(exile_update *update) {
    if (exile_is_touching(update) &&
        bwi_exile_can_trigger_switches(exile_get_touched_object(update)->type))
        return true;
    return exile_is_slot_period_start(update, SCAN_PERIOD) &&
           bwi_exile_get_family(update->site_byte) != EXILE_EQUIPMENT &&
           bwi_exile_cast_ray_to_slot(update, EXILE_PLAYER_SLOT, EXILE_SIGHT_RANGE).is_clear;
}

/* A static substitute for the type in its site byte, which unlike that type can return to its
 * site. It becomes that type when touched or, unless it is equipment, when it sees the player.
 * Original: placeholder's routine (&a80e). */
void bwi_exile_update_placeholder(exile_update *update) {
    if (should_activate_placeholder(update) && update->site_byte < BW_EXILE_TYPES) {
        update->object.type = update->site_byte;
        update->object.energy = UINT8_MAX;
    } else {
        bwi_exile_cancel_motion(update);
    }
}
