/* Following a ship through Elite's renumbering of slots. */
#include "world/world.h"

bw_slot_change bw_world_get_slot_change(const bw_world *world, const bw_event *event) {
    bool is_added = event->stage == BW_ELITE_STAGE_ADDED;
    /* The sun takes the slot of a station that is removed, so no ship moves. */
    bool is_removed =
        event->stage == BW_ELITE_STAGE_REMOVED && event->values[0] != BW_ELITE_STATION;
    bool is_change = bw_world_elite_data(world) && (is_added || is_removed);
    return (bw_slot_change){is_change ? event->slot : BW_NO_SLOT, is_change && is_added};
}

int bw_follow_slot(int slot, bw_slot_change change, bool backward) {
    if (slot == BW_NO_SLOT || change.slot == BW_NO_SLOT)
        return slot;
    if (change.added)
        return backward && slot == change.slot ? BW_NO_SLOT : slot;
    if (backward)
        return slot + (slot >= change.slot);
    return slot == change.slot ? BW_NO_SLOT : slot - (slot > change.slot);
}
