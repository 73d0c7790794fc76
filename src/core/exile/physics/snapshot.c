#include "beebworld/snapshot.h"

#include "core/exile/physics/check.h"
#include "core/exile/physics/fields.h"
#include "core/state/snapshot.h"

bw_status bw_exile_check(const bw_exile_world *world, const bw_exile_data *data) {
    if (!world || !bwi_layout_is_valid(&bwi_exile_world_layout, world) ||
        !bwi_exile_is_data_valid(data))
        return BW_INVALID;
    return exile_is_fingerprint_compatible(world, data) ? BW_OK : BW_WRONG_DATA;
}

uint64_t bw_exile_hash(const bw_exile_world *world) {
    return world ? bwi_layout_hash(&bwi_exile_world_layout, world) : 0;
}

size_t bw_exile_save(const bw_exile_world *world, void *bytes, size_t capacity) {
    return world
               ? bwi_snapshot_save(&bwi_exile_world_layout, SNAPSHOT_EXILE, world, bytes, capacity)
               : 0;
}

bw_status bw_exile_load(bw_exile_world *world, const void *bytes, size_t size) {
    if (!world)
        return BW_INVALID;
    bw_exile_world loaded = {0};
    bw_status status =
        bwi_snapshot_load(&bwi_exile_world_layout, SNAPSHOT_EXILE, &loaded, bytes, size);
    if (status == BW_OK)
        *world = loaded;
    return status;
}
