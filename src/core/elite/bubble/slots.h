/* Adding, removing and counting ships. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_SLOTS_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_SLOTS_H

#include "core/elite/bubble/types.h"
#include "core/state/fingerprint.h"

enum { ELITE_PLANET_SLOT, ELITE_SUN_SLOT, ELITE_STATION_SLOT = ELITE_SUN_SLOT };

/* Returns the number of occupied slots. */
unsigned bwi_elite_count_occupied_slots(const bw_elite_bubble *bubble);
/* MANY and JUNK, which the original maintains as running totals. */
unsigned bwi_elite_count_type(const bw_elite_bubble *bubble, unsigned type);
unsigned bwi_elite_count_junk(const bw_elite_bubble *bubble);

/* SSPR. */
static inline bool elite_is_in_safe_zone(const bw_elite_bubble *bubble) {
    return bubble->slots[ELITE_STATION_SLOT] == BW_ELITE_STATION;
}

/* NWSHP. Like the original it completes `ship` in place, and changes its `heap` even on failure.
 * Returns the slot or a bw_elite_refusal. */
int bwi_elite_add_ship(bw_elite_bubble *bubble, const bw_elite_data *data, unsigned type,
                       bw_elite_ship *ship, const bw_observer *observer);

/* NWSPS. Slot 0 must be occupied; the contents of slot 1 are replaced. */
void bwi_elite_add_station(bw_elite_bubble *bubble, const bw_elite_data *data, bw_elite_ship *ship,
                           const bw_observer *observer);

struct elite_update;
/* KILLSHP. `slot` must hold a ship or the station. */
void bwi_elite_remove_ship(const struct elite_update *update, unsigned slot);

/* Whether `type` is valid in `slot`, given the contents of slot 0. */
bool bwi_elite_can_occupy_slot(const bw_elite_bubble *bubble, unsigned slot, unsigned type);

/* Whether the engine can process `bubble` with no out-of-bounds access. This is faster and less
 * strict than bw_elite_check. */
bool bwi_elite_is_usable(const bw_elite_bubble *bubble);

/* Gives `bubble` the fingerprint of `data`. Returns false if it has run on other data. */
static inline bool elite_bind_data(bw_elite_bubble *bubble, const bw_elite_data *data) {
    return fingerprint_bind(bubble->fingerprint, data ? data->fingerprint : nullptr);
}

/* Returns the first rule that the slots and heap addresses violate for any blueprints, or NULL. */
const char *bwi_elite_find_violated_rule(const bw_elite_bubble *bubble);

/* Empties every slot and heap, leaving the stale blocks in place. */
void bwi_elite_clear_slots(bw_elite_bubble *bubble);

static inline bool elite_is_data_compatible(const bw_elite_bubble *bubble,
                                            const bw_elite_data *data) {
    return fingerprint_is_compatible(bubble->fingerprint, data ? data->fingerprint : nullptr);
}

#endif
