#include "beebworld/snapshot.h"

#include "core/elite/bubble/fields.h"
#include "core/state/snapshot.h"

uint64_t bw_elite_hash(const bw_elite_bubble *bubble) {
    return bwi_layout_hash(&bwi_elite_bubble_layout, bubble);
}

size_t bw_elite_save(const bw_elite_bubble *bubble, void *bytes, size_t capacity) {
    return bwi_snapshot_save(&bwi_elite_bubble_layout, SNAPSHOT_ELITE, bubble, bytes, capacity);
}

bw_status bw_elite_load(bw_elite_bubble *bubble, const bw_elite_data *data, const void *bytes,
                        size_t size) {
    bw_elite_bubble loaded = {0};
    bw_status status =
        bwi_snapshot_load(&bwi_elite_bubble_layout, SNAPSHOT_ELITE, &loaded, bytes, size);
    if (status == BW_OK)
        status = bw_elite_check(&loaded, data);
    if (status == BW_OK)
        *bubble = loaded;
    return status;
}
