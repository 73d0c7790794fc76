#include "world/exile/landscape_cache.h"

#include <stdlib.h>
#include <string.h>

/* In ticks of a full world: about as many as recover the cost of computing a landscape, and of
 * copying one. */
enum { COMPUTE_THRESHOLD = 2000, COPY_THRESHOLD = 16 };
enum { MAX_ENTRIES = 4 };

typedef struct cache_entry {
    uint8_t map[EXILE_MAP_SIZE];
    exile_sites sites;
    bw_exile_landscape landscape;
} cache_entry;

/* Filled in order. An entry never changes, and lasts until the process exits. */
static const cache_entry *_Atomic entries[MAX_ENTRIES];

static bool is_base_level(const bw_exile_data *data) {
    return !data->custom_level;
}

static const cache_entry *find_entry(const bw_exile_data *data) {
    for (size_t i = 0; i < MAX_ENTRIES && is_base_level(data); i++) {
        const cache_entry *entry = entries[i];
        if (entry && memcmp(entry->map, exile_get_map(data), sizeof entry->map) == 0 &&
            memcmp(&entry->sites, exile_get_sites(data), sizeof entry->sites) == 0)
            return entry;
    }
    return nullptr;
}

static bool can_add_entry(const bw_exile_data *data) {
    return is_base_level(data) && !entries[MAX_ENTRIES - 1];
}

static void add_entry(const bw_exile_data *data) {
    cache_entry *entry = bwi_realloc_or_exit(nullptr, sizeof *entry);
    memcpy(entry->map, exile_get_map(data), sizeof entry->map);
    entry->sites = *exile_get_sites(data);
    entry->landscape = *data->landscape;
    /* Another thread may have added the same level since the caller looked. */
    for (size_t i = 0; i < MAX_ENTRIES && !find_entry(data); i++)
        if (atomic_compare_exchange_strong(&entries[i], &(const cache_entry *){nullptr}, entry))
            return;
    free(entry);
}

/* The patches are painted afterwards, since a lookup of each tile would search all of them. */
void bwi_exile_precompute_landscape(exile_setup *setup) {
    if (setup->landscape)
        return;
    bw_exile_data unpatched = setup->data;
    unpatched.patch_count = 0;
    setup->data.landscape = setup->landscape =
        bwi_realloc_or_exit(nullptr, sizeof *setup->landscape);
    const cache_entry *entry = find_entry(&unpatched);
    if (entry)
        *setup->landscape = entry->landscape;
    else
        bw_exile_precompute(&unpatched, setup->landscape);
    if (!entry && can_add_entry(&unpatched))
        add_entry(&unpatched);
    bwi_exile_paint_patches(setup);
}

void bwi_exile_count_tick_without_landscape(exile_setup *setup) {
    static atomic_uint uncached_ticks; /* of all worlds whose landscape could be cached */
    if (++setup->ticks_without_landscape % COPY_THRESHOLD)
        return;
    if (setup->ticks_without_landscape >= COMPUTE_THRESHOLD || find_entry(&setup->data) ||
        (can_add_entry(&setup->data) && (uncached_ticks += COPY_THRESHOLD) >= COMPUTE_THRESHOLD))
        bwi_exile_precompute_landscape(setup);
}
