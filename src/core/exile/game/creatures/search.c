/* How a creature selects a target. It visits the slots in a shuffled order. Each object of a
 * matching type is detected with some probability. If it is detected, is in line of sight, and
 * is estimated to be nearer than the best so far, it becomes the best. So the nearest first
 * choice is usually selected, but not always. (Calls of `set_scratch_...` are not part of this
 * rule: see scratch/state.h.) */
#include "core/exile/game/creatures/search.h"

#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/creatures/sight.h"
#include "core/exile/scratch/overrun.h"

enum {
    NO_SECOND_CHOICE = 0x7f,
    MAX_DISTANCE = 0xff,
    DISTANCE_NOISE_MASK = 0x4f, /* the bits of a distance that are randomised */
    HUNTING_PERIOD = 16
};

typedef enum search_kind { BY_SIGHT, BY_DISTANCE, COUNTING } search_kind;

typedef struct search_state {
    search_kind kind;
    uint8_t first_choice, second_choice;
    uint8_t count;
    exile_match best;
} search_state;

uint8_t bwi_exile_get_family(uint8_t type) {
    static const uint8_t first_types[] = {BW_EXILE_PLAYER,
                                          BW_EXILE_SMALL_HIVE,
                                          BW_EXILE_RED_FROGMAN,
                                          BW_EXILE_WORM,
                                          BW_EXILE_ACTIVE_GRENADE,
                                          BW_EXILE_MAGENTA_ROLLING_ROBOT,
                                          BW_EXILE_MAGENTA_CLAWED_ROBOT,
                                          BW_EXILE_LIGHTNING,
                                          BW_EXILE_INACTIVE_CHATTER,
                                          BW_EXILE_DESTINATOR};
    uint8_t family = COUNT_OF(first_types) - 1;
    while (type < first_types[family])
        family--;
    return EXILE_FAMILY | family;
}

/* A first choice is more likely to be detected, and anything is less likely once `best` is a
 * first choice. */
static bool is_detected(exile_update *update, const exile_match *best, bool is_first_choice) {
    enum { HIGH_CHANCE = 255, MEDIUM_CHANCE = 128, LOW_CHANCE = 32 }; /* in 256 */
    uint8_t detection_chance = is_first_choice ? HIGH_CHANCE : MEDIUM_CHANCE;
    if (best->is_first_choice)
        detection_chance = is_first_choice ? MEDIUM_CHANCE : LOW_CHANCE;
    return exile_next_random(update) < detection_chance;
}

/* The result is clear if `slot` is in line of sight and nearer than `best`'s distance, with
 * noise added. */
static exile_ray_result test_nearer_by_sight(exile_update *update, const exile_match *best,
                                             uint8_t slot) {
    set_scratch_byte_and_carry(update, slot, false);
    uint8_t range = best->distance ^ (exile_next_random(update) & DISTANCE_NOISE_MASK);
    exile_ray_result ray = bwi_exile_cast_ray_to_slot(update, slot, range);
    set_scratch_byte(update, ray.is_clear ? ray.distance : MAX_DISTANCE);
    return ray;
}

/* The result is clear if `slot` is nearer than `best`, regardless of obstacles. */
static exile_ray_result test_nearer_by_distance(exile_update *update, const exile_match *best,
                                                uint8_t slot) {
    uint8_t distance = bwi_exile_cast_ray_to_slot(update, slot, 0).distance;
    set_scratch_byte(update, distance);
    return (exile_ray_result){distance < best->distance, distance};
}

static void evaluate_slot(exile_update *update, search_state *search, uint8_t slot) {
    uint8_t row = bwi_exile_read_slot_row(update, slot);
    set_scratch_byte(update, row);
    if (row == 0 || slot == update->slot)
        return; /* the slot is empty, or the current one */

    uint8_t type = bwi_exile_read_slot_type(update, slot);
    uint8_t type_or_family =
        search->second_choice & EXILE_FAMILY ? bwi_exile_get_family(type) : type;
    bool is_player_match = type == BW_EXILE_PLAYER && (search->first_choice & EXILE_OR_PLAYER);
    bool is_first_choice = is_player_match || type == (search->first_choice & ~EXILE_OR_PLAYER);
    set_scratch_byte(update, type_or_family);
    if (!is_first_choice && type_or_family != search->second_choice)
        return;

    search->count++;
    set_scratch_byte(update, (uint8_t)(search->best.is_first_choice << 1 | is_first_choice));
    set_scratch_carry(update, !is_player_match || slot > update->slot);
    if (search->kind == COUNTING || !is_detected(update, &search->best, is_first_choice))
        return;
    exile_ray_result ray = search->kind == BY_DISTANCE
                               ? test_nearer_by_distance(update, &search->best, slot)
                               : test_nearer_by_sight(update, &search->best, slot);
    if (ray.is_clear)
        search->best = (exile_match){slot < BW_EXILE_SLOTS, is_first_choice, slot, ray.distance};
}

/* Original: slot search (&3c97). */
static search_state search_slots(exile_update *update, search_kind kind, uint8_t first_choice,
                                 uint8_t second_choice) {
    search_state search = {kind, first_choice, second_choice,
                           .best = {.slot = BW_EXILE_NOBODY, .distance = MAX_DISTANCE}};
    set_scratch_byte(update, first_choice & ~EXILE_OR_PLAYER);
    set_scratch_before_search(update, kind == COUNTING);
    uint8_t shuffle_mask = exile_next_random(update) % BW_EXILE_SLOTS;
    set_scratch_search_order(update, shuffle_mask);
    for (int i = BW_EXILE_SLOTS - 1; i >= 0; i--)
        evaluate_slot(update, &search, (uint8_t)(i ^ get_scratch_search_order(update)));
    set_scratch_index(update, search.best.slot);
    set_scratch_carry(update, search.best.is_first_choice);
    return search;
}

exile_match bwi_exile_search_by_sight(exile_update *update, uint8_t first_choice,
                                      uint8_t second_choice) {
    return search_slots(update, BY_SIGHT, first_choice, second_choice).best;
}

exile_match bwi_exile_search_by_distance(exile_update *update, uint8_t first_choice,
                                         uint8_t second_choice) {
    return search_slots(update, BY_DISTANCE, first_choice, second_choice).best;
}

uint8_t bwi_exile_count_objects(exile_update *update, uint8_t type) {
    return search_slots(update, COUNTING, type, NO_SECOND_CHOICE).count;
}

exile_match bwi_exile_select_target(exile_update *update, uint8_t first_choice,
                                    uint8_t second_choice) {
    exile_match match = bwi_exile_search_by_sight(update, first_choice, second_choice);
    if (match.is_valid) {
        update->target_slot = match.slot;
        update->object.target = EXILE_TRACKED;
        set_scratch_byte(update, EXILE_TRACKED);
    }
    return match;
}

bool bwi_exile_select_target_periodically(exile_update *update, uint8_t first_choice,
                                          uint8_t second_choice) {
    uint8_t phase = exile_get_slot_phase(update, HUNTING_PERIOD);
    set_scratch_index(update, phase);
    set_scratch_carry(update, false);
    return phase == HUNTING_PERIOD - 1 &&
           bwi_exile_select_target(update, first_choice, second_choice).is_valid;
}

void bwi_exile_avoid_type(exile_update *update, uint8_t type) {
    if (bwi_exile_select_target_periodically(update, type, type))
        update->object.target |= EXILE_FLEEING;
}

bool bwi_exile_eat_touched_object(exile_update *update, uint8_t food_type) {
    /* The original compares types before it asks whether anything is touching. */
    if (bwi_exile_read_slot_type(update, update->object.touching) != food_type ||
        !bwi_exile_is_touching_in_front(update))
        return false;
    exile_get_touched_object(update)->flags |= EXILE_PENDING_REMOVAL;
    bwi_exile_play_sound(update, BW_EXILE_SOUND_LOW_BEEP);
    return true;
}
