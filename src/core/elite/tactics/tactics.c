/* A ship's tactics before combat. The carry passed to the random number generator is that of the
 * original's last comparison, often of the type's number. */
#include "core/elite/tactics/steering.h"

enum { FUGITIVE_STATUS = 40 };

/* The minimum random byte that launches a Viper. */
enum { POLICE_THRESHOLD = 240, EARLY_POLICE_THRESHOLD = 140 };

// @decision BW_ELITE_WAITS
static void launch_police(elite_update *update) {
    const elite_tactics_rules *rules = &update->version->tactics;
    uint8_t random_byte = elite_draw_random(update, true).value;
    unsigned threshold = update->version->has_traits ? POLICE_THRESHOLD : EARLY_POLICE_THRESHOLD;
    if (random_byte >= threshold &&
        bwi_elite_count_type(update->bubble, BW_ELITE_VIPER) < rules->max_police)
        bwi_elite_launch_and_report(update, BW_ELITE_VIPER, rules->police_ai, random_byte);
    else
        OBSERVE_DECISION(update, BW_ELITE_WAITS, random_byte, (int32_t)threshold);
}

// @decision BW_ELITE_WAITS
static void launch_traffic(elite_update *update) {
    enum { THRESHOLD = 253 };
    if (bwi_elite_count_type(update->bubble, BW_ELITE_TRANSPORTER) ||
        (update->version->nes_flight_loop && update->bubble->player.docking_computer)) {
        OBSERVE_DECISION(update, BW_ELITE_WAITS, -1, THRESHOLD);
        return;
    }
    uint8_t random_byte = elite_draw_random(update, true).value;
    if (random_byte >= THRESHOLD)
        bwi_elite_launch_and_report(update,
                                    random_byte & 1 ? BW_ELITE_TRANSPORTER : BW_ELITE_SHUTTLE,
                                    ELITE_AI_LAUNCHED, random_byte);
    else
        OBSERVE_DECISION(update, BW_ELITE_WAITS, random_byte, THRESHOLD);
}

// @decision BW_ELITE_WAITS
/* A hermit launches one ship, from a Mamba to a Gecko, and then has no tactics. */
static void run_hermit_tactics(elite_update *update) {
    enum { THRESHOLD = 200, TYPE_COUNT = 4 };
    uint8_t random_byte = elite_draw_random(update, true).value;
    if (random_byte < THRESHOLD) {
        OBSERVE_DECISION(update, BW_ELITE_WAITS, random_byte, THRESHOLD);
        return;
    }
    update->ship.ai = 0;
    update->ship.traits = update->version->tactics.hermit_traits;
    bwi_elite_launch_and_report(update, BW_ELITE_MAMBA + random_byte % (unsigned)TYPE_COUNT,
                                ELITE_AI_LAUNCHED, random_byte);
}

static void recharge_ship(elite_update *update) {
    if (update->ship.energy < update->blueprint.energy)
        update->ship.energy++;
}

// @decision BW_ELITE_DRIFTS
static bool try_drift_thargon(elite_update *update) {
    if (update->type != BW_ELITE_THARGON || bwi_elite_count_type(update->bubble, BW_ELITE_THARGOID))
        return false;
    update->ship.ai &= ~ELITE_AI_ECM;
    update->ship.speed /= 2;
    OBSERVE_DECISION(update, BW_ELITE_DRIFTS, update->ship.speed);
    return true;
}

// @decision BW_ELITE_RESPECTS_SAFE_ZONE
static void clear_aggression_in_safe_zone(elite_update *update) {
    if (!elite_is_in_safe_zone(update->bubble))
        return;
    update->ship.ai &= ELITE_AI_ACTIVE | ELITE_AI_ECM;
    OBSERVE_DECISION(update, BW_ELITE_RESPECTS_SAFE_ZONE);
}

// @decision BW_ELITE_KEEPS_COURSE
// @decision BW_ELITE_TURNS_ON_OFFENDER
bool bwi_elite_apply_traits(elite_update *update) {
    bw_elite_ship *ship = &update->ship;
    uint8_t random_byte = elite_draw_random(update, update->type >= BW_ELITE_THARGON).previous;
    uint8_t threshold = update->version->tactics.trader_course_threshold;
    if (ship->traits & BW_ELITE_TRADER && random_byte >= threshold) {
        OBSERVE_DECISION(update, BW_ELITE_KEEPS_COURSE, random_byte, threshold);
        return false;
    }
    if (ship->traits & BW_ELITE_BOUNTY_HUNTER &&
        update->bubble->player.legal_status >= FUGITIVE_STATUS) {
        ship->traits |= BW_ELITE_HOSTILE;
        OBSERVE_DECISION(update, BW_ELITE_TURNS_ON_OFFENDER, update->bubble->player.legal_status,
                         FUGITIVE_STATUS);
    }
    if (ship->traits & BW_ELITE_HOSTILE) {
        if (ship->traits & BW_ELITE_PIRATE)
            clear_aggression_in_safe_zone(update);
        return true;
    }
    if (ship->traits & BW_ELITE_DOCKING) {
        bwi_elite_steer_to_dock(update);
    } else {
        elite_course course = bwi_elite_get_default_course(update);
        bwi_elite_steer_to_planet(update, &course);
    }
    return false;
}

/* On cassette and Electron a ship's type determines its behaviour. */
static void run_tactics_by_type(elite_update *update) {
    unsigned version = update->bubble->version;
    if (update->type == BW_ELITE_STATION) {
        launch_police(update);
    } else if (update->type == BW_ELITE_ESCAPE_POD) {
        elite_course course = bwi_elite_get_default_course(update);
        bwi_elite_steer_to_planet(update, &course);
    } else if (!try_drift_thargon(update)) {
        if (update->type != BW_ELITE_VIPER &&
            bw_elite_type_number(version, update->type) <
                bw_elite_type_number(version, BW_ELITE_COBRA_MK3_TRADER))
            clear_aggression_in_safe_zone(update);
        recharge_ship(update);
        bwi_elite_run_combat(update);
    }
}

static void run_tactics_by_traits(elite_update *update) {
    if (update->type == BW_ELITE_STATION) {
        if (update->ship.traits & BW_ELITE_HOSTILE)
            launch_police(update);
        else
            launch_traffic(update);
    } else if (update->type == BW_ELITE_ROCK_HERMIT && update->version->tactics.hermits_launch) {
        run_hermit_tactics(update);
    } else {
        recharge_ship(update);
        if (!try_drift_thargon(update) && bwi_elite_apply_traits(update))
            bwi_elite_run_combat(update);
    }
}

void bwi_elite_run_tactics(elite_update *update) {
    if (update->type == BW_ELITE_MISSILE)
        bwi_elite_guide_missile(update);
    else if (update->version->has_traits)
        run_tactics_by_traits(update);
    else
        run_tactics_by_type(update);
}
