/* Snapshots of all four kinds, unmodified and with the checksum corrected. */
#include "core/state/snapshot.h"
#include "fuzz.h"
#include "worlds.h"

#include <string.h>

static any_world world, previous_world;
static uint8_t sealed[ANY_SNAPSHOT_MAX], saved[ANY_SNAPSHOT_MAX];

void fuzz_make_seeds(void) {
    for (const world_kind *kind = world_kinds; kind < world_kinds + WORLD_KINDS; kind++) {
        for (uint32_t seed = 0; seed < BW_ELITE_VERSIONS; seed++) {
            kind->start(&world, seed);
            world_run(kind, &world, seed, 0, 60, nullptr);
            fuzz_add_seed(saved, kind->save(&world, saved, sizeof saved));
        }
    }
}

static void check_load(const world_kind *kind, const uint8_t *bytes, size_t size) {
    previous_world = world;
    if (kind->load(&world, bytes, size) != BW_OK) {
        REQUIRE(memcmp((const uint8_t *)&previous_world, (const uint8_t *)&world, kind->size) == 0);
        return;
    }
    REQUIRE(kind->save(&world, saved, sizeof saved) == size && memcmp(saved, bytes, size) == 0);
    kind->tick(&world, 0, nullptr);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enum { KIND_OFFSET = 6, MIN_SIZE = 16 };
    const world_kind *kind =
        &world_kinds[size > KIND_OFFSET ? (bytes[KIND_OFFSET] + 3) % WORLD_KINDS : 0];
    if (size < MIN_SIZE || size > sizeof sealed || bytes[size - 1] % 8 == 0)
        check_load(kind, bytes, size);
    if (size >= MIN_SIZE && size <= sizeof sealed) {
        bwi_snapshot_update_checksum(memcpy(sealed, bytes, size), size);
        check_load(kind, sealed, size);
    }
    return 0;
}
