/* Doors, transporters and switches. Their persistent state is their site's byte. */
#include "core/exile/art/palette.h"
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/level/level.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/game/sound.h"
#include "core/exile/landscape/level_data.h"

enum {
    AUTO_CLOSE_TICKS = 60,
    AUTO_CLOSE_THRESHOLD = 20,
    DOOR_MARGIN = 16,
    KEY_SHIFT = 4,
    COLOUR_BITS = 7
};

/* Indexed by colour modulo 4. Kind 0 closes automatically. */
static const struct {
    uint8_t speed, break_threshold;
} door_kinds[] = {{32, 128}, {16, 116}, {8, 192}, {32, 128}};

static unsigned get_door_colour(uint8_t site_byte) {
    return site_byte >> KEY_SHIFT & COLOUR_BITS;
}

static unsigned get_door_kind(uint8_t site_byte) {
    return get_door_colour(site_byte) % COUNT_OF(door_kinds);
}

/* Toggles the lock if the player owns `key`, and returns whether it did.
 * Original: lock turning (&3213). */
static bool toggle_lock(exile_update *update, uint8_t key) {
    if (!exile_has_item(update->game, key))
        return false;
    update->site_byte ^= EXILE_LOCKED;
    set_scratch_index(update, key);
    bwi_exile_play_sound(update, BW_EXILE_SOUND_LOCK);
    return true;
}

/* Unlocking a door opens it, and locking closes it. */
static void respond_to_remote(exile_update *update) {
    uint8_t *site_byte = &update->site_byte;
    update->game->leftovers.door_to_skip =
        update->object.site; /* it must not block its own line of sight */
    bool signalled = bwi_exile_is_signalled(update, BW_EXILE_REMOTE_CONTROL);
    set_scratch_carry(update, !signalled || (*site_byte & EXILE_DOOR_BROKEN));
    if (signalled && toggle_lock(update, *site_byte >> KEY_SHIFT))
        *site_byte = *site_byte & EXILE_LOCKED ? *site_byte & ~EXILE_DOOR_OPENING
                                               : *site_byte | EXILE_DOOR_OPENING;
    set_scratch_door_to_skip(update);
}

/* A door's energy is restored every tick, so only heavy damage in one tick counts. That breaks
 * it, and a second such hit destroys it. */
static void apply_door_damage(exile_update *update) {
    uint8_t *site_byte = &update->site_byte, *energy = &update->object.energy;
    if (*energy >= door_kinds[get_door_kind(*site_byte)].break_threshold)
        *energy = UINT8_MAX;
    else if (*site_byte & EXILE_DOOR_BROKEN)
        *energy = 0;
    else
        *energy = *site_byte |= EXILE_DOOR_BROKEN;
}

/* A door closes at half speed, and moves at speed 1 if it is broken or obstructed. */
static int get_door_speed(const exile_update *update, uint8_t site_byte) {
    int speed = site_byte & EXILE_DOOR_BROKEN ? 1 : door_kinds[get_door_kind(site_byte)].speed;
    if (site_byte & EXILE_DOOR_OPENING)
        return speed;
    return exile_is_touching(update) ? -1 : -1 - speed / 2;
}

/* At either end of its track, a touch reverses an unlocked door. */
static bool should_reverse_door(exile_update *update, bool is_closed) {
    uint8_t site_byte = update->site_byte, *close_timer = &update->game->story.door_timer;
    bool is_automatic = get_door_kind(site_byte) == 0;
    if (is_automatic && !is_closed && *close_timer < AUTO_CLOSE_THRESHOLD)
        return true;
    if (!exile_is_touching(update) || (site_byte & EXILE_LOCKED) ||
        (is_automatic && *close_timer != 0))
        return false;
    if (is_automatic)
        *close_timer = AUTO_CLOSE_TICKS;
    return true;
}

/* Returns the door's new closure, from EXILE_FULLY_OPEN to EXILE_FULLY_CLOSED. */
static uint8_t slide_door(exile_update *update, int speed) {
    int position = update->object.tx - speed;
    if (position >= 0 && position <= UINT8_MAX)
        return (uint8_t)position;
    bool is_closed = position > 0;
    if (is_closed)
        update->site_byte &= ~EXILE_DOOR_MOVING;
    if (should_reverse_door(update, is_closed)) {
        update->site_byte ^= EXILE_DOOR_OPENING;
        bool opening = update->site_byte & EXILE_DOOR_OPENING;
        set_scratch_index(update, (uint8_t)get_door_kind(update->site_byte));
        bwi_exile_play_sound(update, opening ? BW_EXILE_SOUND_OPEN : BW_EXILE_SOUND_CLOSE);
    }
    return is_closed ? EXILE_FULLY_CLOSED : EXILE_FULLY_OPEN;
}

/* `state` is the tile where the track starts, `tx` is the closure, and `ty` is 2 if the door
 * slides vertically. Original: door's routine (&a92d). */
void bwi_exile_update_door(exile_update *update) {
    static const uint8_t palettes[] = {
        EXILE_PALETTE(CYAN, YELLOW, GREEN), EXILE_PALETTE(RED, YELLOW, GREEN),
        EXILE_PALETTE(GREEN, YELLOW, RED),  EXILE_PALETTE(YELLOW, WHITE, RED),
        EXILE_PALETTE(RED, MAGENTA, BLUE),  EXILE_PALETTE(RED, MAGENTA, RED),
        EXILE_PALETTE(BLUE, CYAN, GREEN),   EXILE_PALETTE(MAGENTA, WHITE, BLUE)};
    bw_exile_object *object = &update->object;
    if (exile_is_touching(update) &&
        !bwi_exile_can_trigger_switches(exile_get_touched_object(update)->type))
        object->touching = rotate_right(object->touching, true).value;
    update->inverted = false;
    uint16_t *position = object->ty ? &object->y : &object->x;
    *position = join_bytes(object->state, UINT8_MAX);
    respond_to_remote(update);

    uint8_t site_byte = update->site_byte |= EXILE_DOOR_MOVING;
    apply_door_damage(update);
    uint8_t closure = slide_door(update, get_door_speed(update, site_byte));
    *(object->ty ? &object->vy : &object->vx) = to_int8(halve_signed(closure - object->tx).value);
    object->tx = closure;
    *position = join_bytes(object->state, closure) + DOOR_MARGIN;

    if (object->energy == 0)
        update->site_byte |= EXILE_DOOR_MOVING;
    update->game->sites[object->site] = update->site_byte;
    /* Only a locked door shows its third colour. */
    object->palette = palettes[get_door_colour(site_byte)] &
                      (site_byte & EXILE_LOCKED ? UINT8_MAX : EXILE_PAIR_BITS);
}

enum { BEAM_STEP = 32, MAX_BEAM_HEIGHT = 176, FIRST_TRANSPORTER_KEY = 3, KEY_COUNT = 8 };
enum { SWITCHED_ON = 0x01, JUST_PRESSED = 0x80, SWITCH_ENERGY = 30 };

/* Returns whether an object was teleported. */
static bool teleport_touched_object(exile_update *update) {
    if (!exile_is_touching(update) || (exile_get_touched_object(update)->flags & EXILE_TELEPORTING))
        return false;
    uint8_t destination = update->site_byte / 2 % EXILE_DESTINATIONS;
    bw_exile_object *other = exile_get_touched_object(update);
    exile_tile_position tile =
        exile_get_destination(update->data, update->object.site, destination);
    other->tx = tile.x;
    other->ty = tile.y;
    other->flags |= EXILE_TELEPORTING;
    other->timer = EXILE_TELEPORT_TICKS;
    other->vx = update->object.vx;
    other->vy = update->object.vy;
    set_scratch_index(update, destination);
    bwi_exile_play_sound(update, BW_EXILE_SOUND_TELEPORT);
    return true;
}

static void move_beam(exile_update *update, uint8_t height) {
    update->object.state = height;
    uint8_t fraction = update->inverted ? height : negate8(height);
    update->object.y = join_bytes(get_high_byte(update->object.y), fraction - 1);
}

/* The site byte holds a lock bit, four bits of destination and two of key; `state` is the beam's
 * height. Original: transporter's routine (&aa30). */
void bwi_exile_update_transporter(exile_update *update) {
    if (update->site_byte & EXILE_LOCKED) {
        move_beam(update, MAX_BEAM_HEIGHT);
    } else {
        uint8_t height =
            add8(update->object.state, BEAM_STEP, teleport_touched_object(update)).value;
        if (!(update->object.flags & EXILE_NEW))
            move_beam(update, height > MAX_BEAM_HEIGHT ? height - MAX_BEAM_HEIGHT : height);
    }
    if (bwi_exile_is_signalled(update, BW_EXILE_REMOTE_CONTROL))
        toggle_lock(update, (update->site_byte / (2 * EXILE_DESTINATIONS) + FIRST_TRANSPORTER_KEY) %
                                KEY_COUNT);
    bwi_exile_cycle_palette(update, exile_get_slot_clock(update));
}

/* `tx` has a bit for each of the last eight ticks in which the switch was pressed. It toggles
 * only after seven ticks without a press. Original: switch's routine (&a636). */
void bwi_exile_update_switch(exile_update *update) {
    bw_exile_object *object = &update->object;
    bool pressed = exile_is_touching(update) &&
                   bwi_exile_can_trigger_switches(exile_get_touched_object(update)->type);
    object->tx = rotate_right(object->tx, pressed).value;
    if (object->tx == JUST_PRESSED) {
        update->site_byte ^= SWITCHED_ON;
        bwi_exile_apply_switch(update, object->site, update->site_byte, 0,
                               exile_get_switch_bits(update->site_byte));
        bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_CLICK, EXILE_CLICK_OF_SWITCH);
    }
    update->faces_left = update->site_byte & SWITCHED_ON;
    bwi_exile_repair_machine(update, SWITCH_ENERGY);
}
