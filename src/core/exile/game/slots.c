/* Exile's bubble. Only sixteen objects are simulated. A loose object that is far from the screen
 * is stored among the secondary objects, as little more than a type and a tile, until the player
 * is near again; one that belongs to a site returns there; and the rest are discarded. */
#include "core/exile/game/game.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/game/screen/screen.h"

enum {
    NEAR_SCREEN = 4, /* tiles */
    PROMOTION_MIN_FREE_SLOTS = 4
};

/* An entry's `detail` is the top four bits of its energy, then the top two of each fraction. */
enum { ENERGY_BITS = 0xf0, X_BITS = 0x0c, X_SHIFT = 4, Y_BITS = 0x03, Y_SHIFT = 6 };

static int find_nth_empty_slot(const bw_exile_world *world, unsigned ordinal) {
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++)
        if (!exile_is_active(&world->objects[slot]) && --ordinal == 0)
            return slot;
    return BW_NO_SLOT;
}

static bool is_evictable(const bw_exile_object *object) {
    uint8_t traits = bwi_exile_types[object->type].traits;
    return (traits & (EXILE_NEVER_STORED | EXILE_HAS_SITE)) == EXILE_NEVER_STORED &&
           (object->flags & EXILE_UNDRAWN);
}

/* Returns the last empty slot, or else that of the most distant evictable object. */
static int find_slot_to_reuse(const exile_update *update) {
    int best_slot = BW_NO_SLOT;
    uint8_t max_distance = 0;
    for (uint8_t slot = BW_EXILE_SLOTS - 1; slot > 0; slot--) {
        const bw_exile_object *object = &update->world->objects[slot];
        if (slot == update->slot)
            continue;
        if (!exile_is_active(object))
            return slot;
        if (exile_is_rule_enabled(update, BW_EXILE_STRAYING) && is_evictable(object) &&
            bwi_exile_get_view_distance(update->game, object) >= max_distance) {
            max_distance = bwi_exile_get_view_distance(update->game, object);
            best_slot = slot;
        }
    }
    return best_slot;
}

static void evict_object(exile_update *update, uint8_t slot) {
    const bw_exile_object *object = &update->world->objects[slot];
    if (bwi_exile_types[object->type].traits & EXILE_FROM_NEST)
        update->game->sites[object->site] += EXILE_NEST_COUNT_UNIT;
    bwi_exile_clear_slot_references(update->world, slot);
}

// @stage BW_EXILE_STAGE_CREATE
int bwi_exile_create_object(exile_update *update, uint8_t type, unsigned min_free_slots) {
    int slot = min_free_slots == EXILE_EVICT ? find_slot_to_reuse(update)
                                             : find_nth_empty_slot(update->world, min_free_slots);
    if (slot == BW_NO_SLOT || type >= BW_EXILE_TYPES)
        return BW_NO_SLOT;

    bw_exile_object *object = &update->world->objects[slot];
    bool is_occupied = exile_is_active(object);
    if (is_occupied)
        evict_object(update, (uint8_t)slot);
    bw_exile_object new_object = bwi_exile_new_object(
        type, (uint8_t)slot, join_bytes(get_high_byte(update->object.x), get_low_byte(object->x)),
        join_bytes(get_high_byte(update->object.y), get_low_byte(object->y)));
    new_object.flags = EXILE_NEW | EXILE_UNDRAWN;
    new_object.tx = object->tx;
    new_object.ty = object->ty;
    *object = new_object;
    EXILE_REPORT_EVENT(update, BW_EXILE_STAGE_CREATE, slot, type, is_occupied);
    return slot;
}

bool bwi_exile_demote_object(exile_update *update) {
    bw_exile_secondary *secondary = &update->game->secondary;
    const bw_exile_object *object = &update->object;
    for (int i = BW_EXILE_SECONDARY_SLOTS - 1; i >= 0; i--) {
        if (secondary->y[i])
            continue;
        secondary->type[i] = object->type;
        secondary->x[i] = get_high_byte(object->x);
        secondary->y[i] = get_high_byte(object->y);
        secondary->detail[i] = (object->energy & ENERGY_BITS) | (object->x >> X_SHIFT & X_BITS) |
                               (object->y >> Y_SHIFT & Y_BITS);
        return true;
    }
    return false;
}

/* Original: entry promotion (&0c15). */
static void promote_entry(exile_update *update, unsigned entry_index, unsigned min_free_slots) {
    bw_exile_secondary *secondary = &update->game->secondary;
    int slot = secondary->y[entry_index]
                   ? bwi_exile_create_object(update, secondary->type[entry_index], min_free_slots)
                   : BW_NO_SLOT;
    if (slot == BW_NO_SLOT)
        return;
    bw_exile_object *object = &update->world->objects[slot];
    uint8_t detail = secondary->detail[entry_index];
    object->x = join_bytes(secondary->x[entry_index], (detail & X_BITS) << X_SHIFT);
    object->y = join_bytes(secondary->y[entry_index], (detail & Y_BITS) << Y_SHIFT);
    object->energy = detail | X_BITS | Y_BITS;
    secondary->y[entry_index] = 0;
}

/* The original tests each entry by moving the working copy to it. */
static void promote_near_entries(exile_update *update) {
    const bw_exile_secondary *secondary = &update->game->secondary;
    for (int i = BW_EXILE_SECONDARY_SLOTS - 1; i >= 0; i--) {
        update->object.x = secondary->x[i] * EXILE_TILE;
        update->object.y = secondary->y[i] * EXILE_TILE;
        if (secondary->y[i] && !bwi_exile_is_off_screen(update, NEAR_SCREEN))
            promote_entry(update, (unsigned)i, 1);
    }
    set_scratch_drawn_column(update, secondary->x[0]);
}

/* The next entry is promoted at any distance, if there are enough free slots. A distant one is
 * demoted again a few ticks later, so even those eventually fall to the ground. */
static void promote_next_entry(exile_update *update) {
    bw_exile_secondary *secondary = &update->game->secondary;
    if (secondary->next-- == 0) {
        set_scratch_byte_and_carry(update, secondary->travelled, false);
        secondary->shuffle = exile_next_random(update) % BW_EXILE_SECONDARY_SLOTS;
        secondary->next = BW_EXILE_SECONDARY_SLOTS - 1;
    }
    promote_entry(update, secondary->next ^ secondary->shuffle, PROMOTION_MIN_FREE_SLOTS);
}

void bwi_exile_promote_objects(exile_update *update, bool all_near) {
    bw_exile_secondary *secondary = &update->game->secondary;
    if (!all_near) {
        uint8_t speed = exile_get_speed(update);
        carry_result travelled = add8(secondary->travelled, speed >> 2, speed & 2);
        secondary->travelled = travelled.value;
        all_near = travelled.carry;
    }
    if (all_near)
        promote_near_entries(update);
    else
        promote_next_entry(update);
}
