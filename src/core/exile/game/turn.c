/* An object's turn in the full game: the stages of physics, with the game's steps between them. */
#include "core/exile/game/game.h"

#include "core/exile/game/creatures/objects.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/game/player/player.h"
#include "core/exile/game/screen/screen.h"

enum { RESTING_SPEED = 5, MIN_FEET_FIRST_DAMAGE_SPEED = 64, DESPAWN_PERIOD = 4 };
enum { DESPAWN_DISTANCE_FIXTURE = 1, DESPAWN_DISTANCE_RESTING = 4, DESPAWN_DISTANCE_MOVING = 12 };

static void begin_turn(exile_update *update, uint8_t slot) {
    bw_exile_game *game = update->game;
    bwi_exile_load_object(update, slot);
    update->held_slot = game->player.held;
    update->held_blocked = exile_is_held_object_blocked(game);
    exile_unpack_object(update);
    update->visible = update->upright = true;
    update->spawned_child = false;
    if (game->story.whistler == slot)
        game->story.whistler = BW_EXILE_NOBODY;
}

/* Hitting the ground does damage from a speed of 64 feet first, and from 32 head first. It never
 * takes the last unit of energy. Original: impact damage (&1b7f). */
static void apply_impact_damage(exile_update *update) {
    const exile_contact *contact = &update->contact;
    carry_result relative_angle =
        sub8(contact->surface_angle, update->game->player.tilt, get_scratch_carry(update));
    uint8_t angle_from_feet =
        abs8(sub8(relative_angle.value, EXILE_QUARTER_TURN, relative_angle.carry).value);
    int excess = contact->impact_speed - (MIN_FEET_FIRST_DAMAGE_SPEED - (angle_from_feet + 2) / 4);
    if (excess < 0)
        return;

    bw_exile_object *stored_player = &update->world->objects[EXILE_PLAYER_SLOT];
    bool has_energy = stored_player->energy > 0;
    set_scratch_index(update, is_negative(contact->buried) ? 0 : EXILE_PAST_BOTH_AXES);
    bwi_exile_apply_damage(update, EXILE_PLAYER_SLOT, (uint8_t)(excess / 2));
    if (stored_player->energy == 0 && has_energy)
        stored_player->energy = 1;
    update->object.energy = stored_player->energy;
}

static void run_collisions(exile_update *update) {
    bwi_exile_update_bounds(update);
    if (update->fixed)
        return;
    bwi_exile_collide_with_objects(update);
    bwi_exile_collide_with_landscape(update);
    if (update->slot == EXILE_PLAYER_SLOT)
        apply_impact_damage(update);
    bwi_exile_update_support(update);
}

/* Returns how many tiles off the screen an object keeps its slot, or 0 for no limit. */
static uint8_t get_despawn_distance(const exile_update *update, uint8_t traits) {
    if (traits & EXILE_HAS_SITE)
        return traits & EXILE_DESPAWNS_FAR ? DESPAWN_DISTANCE_RESTING : DESPAWN_DISTANCE_FIXTURE;
    if (!(traits & EXILE_DESPAWNS_FAR))
        return 0;
    bool resting = exile_get_speed(update) < RESTING_SPEED && exile_is_blocked_below(update);
    return resting ? DESPAWN_DISTANCE_RESTING : DESPAWN_DISTANCE_MOVING;
}

/* Each object is tested on every fourth tick. Original: despawn test (&1bdb). */
static bool is_beyond_despawn_distance(const exile_update *update, uint8_t traits) {
    if (exile_get_slot_phase(update, DESPAWN_PERIOD) != DESPAWN_PERIOD - 1 ||
        (update->object.flags & (EXILE_TELEPORTING | EXILE_NEW)))
        return false;
    if ((traits & EXILE_FROM_NEST) && update->game->player.vanished)
        return false;
    uint8_t despawn_distance = get_despawn_distance(update, traits);
    return despawn_distance && bwi_exile_is_off_screen(update, despawn_distance);
}

static bool continue_teleport(exile_update *update) {
    uint8_t tick = update->object.timer;
    if (!bwi_exile_continue_teleport(update))
        return false;
    set_scratch_after_axis_loop(update);
    if (tick == EXILE_ARRIVE_TICK)
        bwi_exile_play_sound(update, BW_EXILE_SOUND_ARRIVE);
    if (update->slot == EXILE_PLAYER_SLOT &&
        (tick == EXILE_VANISH_TICK || tick == EXILE_ARRIVE_TICK))
        update->game->player.vanished = tick == EXILE_VANISH_TICK;
    return true;
}

/* Red spores make invisible objects intermittently visible.
 * Original: revealing invisible objects (&1d1a). */
static void reveal_invisible_object(exile_update *update) {
    uint8_t min_dose = bwi_exile_generate_turn_random(update) >> 2 | 1;
    update->visible |= update->game->player.mushrooms[0] > min_dose;
}

/* A despawned fixture is marked to be spawned again, and a despawned creature is added to its
 * nest's count. Original: site write-back (&1d2b). */
static void update_site(exile_update *update) {
    uint8_t site_traits =
        bwi_exile_types[update->object.type].traits & (EXILE_HAS_SITE | EXILE_FROM_NEST);
    if (!site_traits)
        return;
    uint8_t state = update->site_byte;
    if (update->should_despawn && !(update->object.flags & EXILE_PENDING_REMOVAL))
        state = site_traits == EXILE_HAS_SITE ? state | EXILE_NOT_SPAWNED
                                              : state + EXILE_NEST_COUNT_UNIT;
    update->game->sites[update->object.site] = state;
}

// @stage BW_EXILE_STAGE_ROUTINE
// @stage BW_EXILE_STAGE_EXPLODE
/* Original: surface wind and routine (&1c6b). */
static void run_behaviour(exile_update *update, exile_hold_position hold_position) {
    bw_exile_object *object = &update->object;
    bwi_exile_apply_surface_wind(update);
    update->site_byte = update->game->sites[object->site];
    bwi_exile_run_routine(update);
    EXILE_OBSERVE(update, BW_EXILE_STAGE_ROUTINE, update->previous.type, object->ax, object->ay,
                  object->state, object->timer);

    uint8_t held = update->game->player.held;
    set_scratch_byte_and_carry(update, object->energy, update->slot > held);
    if (update->slot == held)
        bwi_exile_check_held_object(update, hold_position);
    if (object->energy == 0) {
        EXILE_OBSERVE(update, BW_EXILE_STAGE_EXPLODE, object->type);
        bwi_exile_destroy_object(update);
    }
    reveal_invisible_object(update);
    update_site(update);
    bwi_exile_apply_acceleration(update);
}

static enum bw_exile_fate resolve_fate(exile_update *update, uint8_t traits) {
    if (update->object.flags & EXILE_PENDING_REMOVAL)
        return BW_EXILE_GONE;
    if (traits & EXILE_NEVER_STORED)
        return traits & (EXILE_HAS_SITE | EXILE_FROM_NEST) ? BW_EXILE_SENT_HOME : BW_EXILE_GONE;
    if (bwi_exile_demote_object(update))
        return BW_EXILE_REMEMBERED;
    bwi_exile_flash_background(update->game);
    return BW_EXILE_LOST;
}

// @stage BW_EXILE_STAGE_REMOVE
/* Original: removal (&1d57). */
static void remove_object(exile_update *update, uint8_t traits) {
    enum bw_exile_fate fate = resolve_fate(update, traits);
    EXILE_REPORT_EVENT(update, BW_EXILE_STAGE_REMOVE, fate);
    bwi_exile_vacate_slot(update);
    update->visible = false;
    if (update->game->player.held == update->slot)
        exile_clear_held_slot(update->game);
}

// @stage BW_EXILE_STAGE_STORE
void bwi_exile_run_turn(exile_update *update, uint8_t slot) {
    bw_exile_object *object = &update->object;
    begin_turn(update, slot);
    bwi_exile_apply_velocity(update);
    exile_hold_position hold_position = {0};
    if (slot == EXILE_PLAYER_SLOT)
        bwi_exile_add_held_weight(update);
    else if (slot == update->held_slot)
        hold_position = bwi_exile_position_held_object(update);
    run_collisions(update);

    /* The traits of its type at the start of the turn, even if its routine changes the type. */
    uint8_t traits = bwi_exile_types[object->type].traits;
    update->should_despawn = exile_is_rule_enabled(update, BW_EXILE_STRAYING) &&
                             is_beyond_despawn_distance(update, traits);
    if (!(object->flags & EXILE_TELEPORTING) || !continue_teleport(update))
        run_behaviour(update, hold_position);
    if (slot != EXILE_PLAYER_SLOT &&
        (update->should_despawn || (object->flags & EXILE_PENDING_REMOVAL)))
        remove_object(update, traits);

    exile_pack_object(update);
    bwi_exile_store_object(update);
    EXILE_OBSERVE(update, BW_EXILE_STAGE_STORE, update->visible);
}
