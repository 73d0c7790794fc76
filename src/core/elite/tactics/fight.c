/* A hostile ship's tactics: it may launch a ship, bail out or fire, and then attacks or flees. */
#include "core/elite/bubble/player.h"
#include "core/elite/tactics/steering.h"

/* Thresholds on `facing` for the course away from the player, so the sign bit means towards. */
enum {
    AIM_CLOSE = SIGN8 | 30,
    AIM_FIRES = SIGN8 | 32,
    NES_AIM_FIRES = SIGN8 | 33,
    AIM_HITS = SIGN8 | 35
};

enum { LASER_RANGE = 32, BREAK_OFF_RANGE_Z = 3, BREAK_OFF_RANGE_XY = 2 };

/* The minimum random byte for each action. */
enum {
    ESCORT_THRESHOLD = 200,
    WORM_THRESHOLD = 100,
    SPIN_THRESHOLD = 250,
    BAIL_OUT_THRESHOLD = 230
};

enum {
    SPIN_BITS = 104,           /* ORed into a random number of ticks */
    MISSILE_RANDOM_RANGE = 32, /* each missile carried adds a 1 in 32 chance of firing */
    AGGRESSIVE_AI = 0xc0, /* from this value up, an NES ship may not break off before a collision */
    BREAK_OFF_PITCH_MASK = SIGN8 | 7 /* a mask on a random pitch */
};

static bool try_launch_escort(elite_update *update) {
    uint8_t random_byte = elite_draw_random(update, true).value;
    if (random_byte < ESCORT_THRESHOLD)
        return false;
    bool sidewinder = update->version->tactics.anacondas_carry_sidewinders &&
                      elite_draw_random(update, true).value < WORM_THRESHOLD;
    bwi_elite_launch_and_report(update, sidewinder ? BW_ELITE_SIDEWINDER : BW_ELITE_WORM,
                                ELITE_AI_LAUNCHED, random_byte);
    return true;
}

/* The carry after the original's last comparison of the type. */
static bool get_type_carry(const elite_update *update) {
    if (update->version->has_traits)
        return update->type > BW_ELITE_ANACONDA;
    unsigned version = update->bubble->version;
    return bw_elite_type_number(version, update->type) >
           bw_elite_type_number(version, BW_ELITE_MISSILE);
}

// @decision BW_ELITE_ROLLS
static void try_start_roll(elite_update *update) {
    if (elite_draw_random(update, get_type_carry(update)).value < SPIN_THRESHOLD)
        return;
    update->ship.roll = elite_draw_random(update, true).value | SPIN_BITS;
    OBSERVE_DECISION(update, BW_ELITE_ROLLS, elite_decode_signed8(update->ship.roll));
}

static bool has_escape_pod(const elite_update *update) {
    return update->version->has_traits ? update->blueprint.traits & BW_ELITE_GONE
                                       : update->type != BW_ELITE_THARGOID;
}

// @decision BW_ELITE_BAILS_OUT
static void launch_escape_pod(elite_update *update) {
    bw_elite_ship *ship = &update->ship;
    if (update->version->tactics.bailing_drops_traits) {
        ship->traits &=
            ~(BW_ELITE_TRADER | BW_ELITE_BOUNTY_HUNTER | BW_ELITE_HOSTILE | BW_ELITE_PIRATE);
        update->bubble->ships[update->slot].traits =
            ship->traits; /* the pod is copied from there */
    }
    ship->ai = 0;
    OBSERVE_DECISION(update, BW_ELITE_BAILS_OUT, ship->energy, update->blueprint.energy);
    bwi_elite_launch_ship(update, BW_ELITE_ESCAPE_POD, ELITE_AI_FIRED);
}

// @decision BW_ELITE_FIRES_MISSILE
static bool try_fire_missile(elite_update *update, bool carry) {
    bw_elite_ship *ship = &update->ship;
    unsigned missile_count = ship->flags & BW_ELITE_MISSILES;
    if (!missile_count)
        return false;
    uint8_t random_byte = elite_draw_random(update, carry).value % MISSILE_RANDOM_RANGE;
    if (random_byte >= missile_count || update->bubble->ecm_ticks)
        return false;
    ship->flags--; /* consumed even if the launch fails */
    if (update->type == BW_ELITE_THARGOID) {
        bwi_elite_launch_and_report(update, BW_ELITE_THARGON, ship->ai, random_byte);
        return true;
    }
    OBSERVE_DECISION(update, BW_ELITE_FIRES_MISSILE, ship->energy, (int32_t)missile_count - 1);
    if (bwi_elite_launch_ship(update, BW_ELITE_MISSILE, ELITE_AI_FIRED) >= 0) {
        bwi_elite_show_message(update, ELITE_MESSAGE_INCOMING_MISSILE);
        elite_request_sound(update, BW_ELITE_SOUND_LAUNCH, false);
    }
    return true;
}

/* At half energy a ship fires missiles, and at an eighth its pilot may bail out. Returns true if
 * it did either. */
static bool try_low_energy_action(elite_update *update) {
    unsigned energy = update->ship.energy, max_energy = update->blueprint.energy;
    if (energy > max_energy / 2)
        return false;
    bool should_bail_out =
        energy <= max_energy / 8 && elite_draw_random(update, true).value >= BAIL_OUT_THRESHOLD;
    if (should_bail_out && has_escape_pod(update)) {
        launch_escape_pod(update);
        return true;
    }
    /* On the NES, the test for a pod switches banks, which clears the carry. */
    return try_fire_missile(update, should_bail_out && !update->version->nes_flight_loop);
}

static bool can_shoot(const elite_update *update, uint8_t aim, uint8_t min_aim) {
    return elite_get_range(&update->ship) < LASER_RANGE && aim >= min_aim &&
           (update->blueprint.laser || !update->version->has_traits);
}

// @decision BW_ELITE_FIRES_AND_HITS
// @decision BW_ELITE_FIRES_AND_MISSES
/* Laser power and missile count share a byte, all of which counts as damage. Returns true for a
 * hit. */
static bool fire_laser(elite_update *update, uint8_t aim) {
    update->ship.flags |= BW_ELITE_FIRING;
    bool hit = aim >= AIM_HITS;
    OBSERVE_DECISION(update, hit ? BW_ELITE_FIRES_AND_HITS : BW_ELITE_FIRES_AND_MISSES,
                     aim & MAGNITUDE8, AIM_HITS & MAGNITUDE8);
    if (hit) {
        carry_result damage = rotate_right(
            (uint8_t)(update->blueprint.laser << 3 | update->blueprint.missiles), false);
        bwi_elite_damage_player(update, damage.value, damage.carry);
    }
    return hit;
}

// @decision BW_ELITE_BREAKS_OFF
// @decision BW_ELITE_ATTACKS
/* When nearly aimed at the player, an NES ship slows down, or breaks off if about to collide. */
static void run_nes_attack(elite_update *update, elite_course *course) {
    bw_elite_ship *ship = &update->ship;
    if (course->facing < NES_AIM_FIRES || !fire_laser(update, course->facing)) {
        bwi_elite_reverse_course(update, course);
        bwi_elite_turn_to_course(update, course);
    }
    if (update->bubble->player.dead)
        return;
    uint8_t z_distance = get_high_byte(ship->position[AXIS_Z]);
    if (z_distance < BREAK_OFF_RANGE_Z &&
        (elite_draw_random(update, false).value | AGGRESSIVE_AI) >= ship->ai) {
        ship->pitch = elite_draw_random(update, true).value & BREAK_OFF_PITCH_MASK;
        ship->acceleration = ELITE_ACCELERATION;
        OBSERVE_DECISION(update, BW_ELITE_BREAKS_OFF, z_distance);
    } else {
        bwi_elite_decelerate_ship(update);
        OBSERVE_DECISION(update, BW_ELITE_ATTACKS, -1, ship->ai & MAGNITUDE8);
    }
}

// @decision BW_ELITE_BREAKS_OFF
// @decision BW_ELITE_ATTACKS
// @decision BW_ELITE_FLEES
static void attack_or_flee(elite_update *update, elite_course *course) {
    const bw_elite_ship *ship = &update->ship;
    uint8_t z_distance = get_high_byte(ship->position[AXIS_Z]);
    uint8_t xy_distance = get_high_byte(ship->position[AXIS_X] | ship->position[AXIS_Y]);
    if (z_distance < BREAK_OFF_RANGE_Z && xy_distance < BREAK_OFF_RANGE_XY) {
        bwi_elite_follow_course(update, course);
        OBSERVE_DECISION(update, BW_ELITE_BREAKS_OFF, z_distance);
        return;
    }
    uint8_t random_byte =
        elite_draw_random(update, z_distance >= BREAK_OFF_RANGE_Z).value & MAGNITUDE8;
    course->attacking = random_byte < (ship->ai & MAGNITUDE8);
    if (course->attacking)
        bwi_elite_reverse_course(update, course);
    bwi_elite_follow_course(update, course);
    OBSERVE_DECISION(update, course->attacking ? BW_ELITE_ATTACKS : BW_ELITE_FLEES, random_byte,
                     ship->ai & MAGNITUDE8);
}

void bwi_elite_run_combat(elite_update *update) {
    elite_course course = bwi_elite_compute_course(update, update->ship.position);
    if (update->type == BW_ELITE_ANACONDA && try_launch_escort(update))
        return;
    try_start_roll(update);
    if (try_low_energy_action(update))
        return;
    if (update->version->nes_flight_loop && can_shoot(update, course.facing, AIM_CLOSE)) {
        run_nes_attack(update, &course);
        return;
    }
    if (can_shoot(update, course.facing, AIM_FIRES) && fire_laser(update, course.facing)) {
        update->ship.acceleration--;
        if (update->bubble->ecm_ticks || update->bubble->player.dead)
            return;
        elite_request_sound(update, BW_ELITE_SOUND_UNDER_FIRE, false);
        /* The Master calls the sound routine where the others jump to it, and so falls through. */
        if (!update->version->tactics.steers_after_hit)
            return;
    }
    attack_or_flee(update, &course);
}
