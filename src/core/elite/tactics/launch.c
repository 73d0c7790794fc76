/* Launching one ship from another. */
#include "core/elite/tactics/steering.h"

enum { LAUNCH_SPEED = 32, DEBRIS_SPEED_RANGE = 16 };

int bwi_elite_launch_ship(elite_update *update, unsigned type, uint8_t ai) {
    update->saved_parent = update->ship;
    update->has_saved_parent = true;
    bw_elite_ship child = update->bubble->ships[update->slot];
    if (update->version->tactics.launches_drop_traits)
        child.traits &= BW_ELITE_HOSTILE | BW_ELITE_PIRATE | BW_ELITE_DOCKING;
    if (update->type == BW_ELITE_STATION) {
        child.speed = LAUNCH_SPEED;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            uint8_t heading = get_high_byte(child.nose[axis]);
            child.position[axis] = elite_move_coordinate(child.position[axis], is_negative(heading),
                                                         2U * (heading & MAGNITUDE8));
        }
    }
    child.ai = ai;
    child.roll &= ~1; /* so that the station's unlimited roll counts down */
    if (type >= BW_ELITE_PLATE && type <= BW_ELITE_SPLINTER) {
        elite_random_result random = elite_draw_random(update, true);
        child.pitch = (uint8_t)(random.value << 1);
        child.roll = (random.value & SIGN8) | ELITE_UNLIMITED_TURN;
        child.speed = random.previous % DEBRIS_SPEED_RANGE;
    }
    return bwi_elite_add_ship(update->bubble, update->data, type, &child, update->observer);
}

// @decision BW_ELITE_LAUNCHES
void bwi_elite_launch_and_report(elite_update *update, unsigned type, uint8_t ai,
                                 uint8_t random_byte) {
    OBSERVE_DECISION(update, BW_ELITE_LAUNCHES, (int32_t)type, random_byte);
    bwi_elite_launch_ship(update, type, ai);
}
