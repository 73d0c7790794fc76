/* Which of the held keys the game detects, and the keys that take effect immediately. */
#include "core/elite/flight/flight.h"

/* The keys in keyboard scan order. Both lists are zero-terminated. */
static const uint32_t bbc_order[] = {BW_ELITE_KEY_FRONT_VIEW,  BW_ELITE_KEY_ECM,
                                     BW_ELITE_KEY_ARM_MISSILE, BW_ELITE_KEY_UNARM_MISSILE,
                                     BW_ELITE_KEY_CANCEL_DOCK, BW_ELITE_KEY_FIRE,
                                     BW_ELITE_KEY_CLIMB,       BW_ELITE_KEY_JUMP,
                                     BW_ELITE_KEY_DIVE,        BW_ELITE_KEY_DOCK,
                                     BW_ELITE_KEY_HYPERSPACE,  BW_ELITE_KEY_BOMB,
                                     BW_ELITE_KEY_FASTER,      BW_ELITE_KEY_FIRE_MISSILE,
                                     BW_ELITE_KEY_ROLL_LEFT,   BW_ELITE_KEY_ROLL_RIGHT,
                                     BW_ELITE_KEY_SLOWER,      BW_ELITE_KEY_ESCAPE_POD,
                                     BW_ELITE_KEY_REAR_VIEW,   BW_ELITE_KEY_LEFT_VIEW,
                                     BW_ELITE_KEY_RIGHT_VIEW,  0};

/* The Electron's view and bomb keys differ, and are scanned before the others. */
static const uint32_t electron_order[] = {
    BW_ELITE_KEY_LEFT_VIEW,   BW_ELITE_KEY_RIGHT_VIEW, BW_ELITE_KEY_BOMB,      BW_ELITE_KEY_ECM,
    BW_ELITE_KEY_ARM_MISSILE, BW_ELITE_KEY_FRONT_VIEW, BW_ELITE_KEY_REAR_VIEW, 0};

static uint32_t find_first_key(const uint32_t *order, uint32_t held_keys) {
    while (*order && !(held_keys & *order))
        order++;
    return *order;
}

static uint32_t find_last_key(const uint32_t *order, uint32_t held_keys) {
    uint32_t key = ELITE_NO_KEYS;
    for (; *order; order++)
        key = held_keys & *order ? *order : key;
    return key;
}

/* RDKEY, &496F. */
static uint32_t scan_keyboard(elite_keyboard_scan keyboard, uint32_t held_keys) {
    if (!held_keys)
        return ELITE_NO_KEYS;
    if (keyboard == ELITE_EVERY_KEY)
        return find_last_key(bbc_order, held_keys);
    if (keyboard == ELITE_FIRST_KEY)
        return find_first_key(bbc_order, held_keys);
    /* A view key is a digit with FUNC held, and FUNC modifies whichever key the scan finds. */
    uint32_t key = find_first_key(electron_order, held_keys);
    if (held_keys & ELITE_VIEW_KEYS)
        return key & ELITE_VIEW_KEYS;
    return key ? key : find_first_key(bbc_order, held_keys);
}

/* TT102, &459A. The countdown pauses while one of these keys is held. Returns true after a jump. */
static bool handle_immediate_key(elite_flight *flight, uint32_t scanned_key, uint32_t held_keys) {
    for (unsigned view = BW_ELITE_FRONT; view <= BW_ELITE_RIGHT; view++) {
        if (scanned_key == (uint32_t)BW_ELITE_KEY_FRONT_VIEW << view)
            bwi_elite_change_view(flight, (uint8_t)view);
    }
    bool galactic =
        held_keys & ELITE_CTRL_KEYS && !(flight->bubble->variant_rules & BW_ELITE_NO_GALACTIC_KEY);
    if (scanned_key == BW_ELITE_KEY_HYPERSPACE)
        bwi_elite_engage_drive(flight, galactic);
    return !(scanned_key & (ELITE_VIEW_KEYS | BW_ELITE_KEY_HYPERSPACE)) &&
           bwi_elite_advance_countdown(flight, held_keys & BW_ELITE_KEY_MIS_JUMP);
}

/* DOKEY, &4A7F. */
uint32_t bwi_elite_read_keys(elite_flight *flight, uint32_t held_keys) {
    if (held_keys & BW_ELITE_KEY_GALACTIC_HYPERSPACE)
        held_keys |= BW_ELITE_KEY_HYPERSPACE;
    elite_keyboard_scan keyboard = flight->rules->keyboard;
    uint32_t scanned_key, keys;
    if (keyboard == ELITE_EVERY_KEY) {
        scanned_key = scan_keyboard(keyboard, held_keys);
        /* The keyboard can report a ghost docking key while the dive key is down. */
        keys = held_keys & BW_ELITE_KEY_DIVE ? held_keys & ~(uint32_t)BW_ELITE_KEY_DOCK : held_keys;
    } else {
        scanned_key =
            scan_keyboard(keyboard, held_keys ^ (flight->timing->changed_late & ELITE_FLIGHT_KEYS));
        keys = (held_keys & ELITE_FLIGHT_KEYS) | (scanned_key & ~(uint32_t)ELITE_FLIGHT_KEYS);
    }
    keys = bwi_elite_move_sticks(flight, keys);
    bool jumped = handle_immediate_key(flight, scanned_key, held_keys);
    return jumped && flight->rules->travel.reset_clears_controls ? ELITE_NO_KEYS : keys;
}
