/* Long runs of all four worlds, and one hash for each, which no platform may change. It covers the
 * states, the snapshots' bytes and the pictures. */
#include "long_runs.h"

#include "../worlds.h"
#include "beebworld/elite_draw.h"
#include "core/state/snapshot.h"

enum { SEEDS = BW_ELITE_VERSIONS, TICKS = 5000, TICKS_PER_SAMPLE = 100 };

static any_world world;

static uint64_t hash_image(uint64_t hash, const world_kind *kind) {
    static uint8_t colours[BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT];
    static bw_elite_screen screen;
    if (kind->size == sizeof world.exile)
        return hash;
    if (kind->size == sizeof world.exile_game) {
        bw_exile_game_screen(&world.exile_game, colours);
        return bwi_hash_bytes(hash, colours, sizeof colours);
    }
    bw_elite_pen line_callback = bw_elite_screen_pen(&screen);
    bw_elite_look(&world.elite, nullptr, &line_callback);
    return bwi_hash_bytes(hash, &screen, sizeof screen);
}

static bool hash_runs(const world_kind *kind, uint64_t *hash) {
    static uint8_t bytes[ANY_SNAPSHOT_MAX];
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        kind->start(&world, seed);
        for (uint32_t tick = 0; tick < TICKS; tick += TICKS_PER_SAMPLE) {
            world_run(kind, &world, seed, tick, tick + TICKS_PER_SAMPLE, nullptr);
            size_t size = kind->save(&world, bytes, sizeof bytes);
            if (kind->load(&world, bytes, size) != BW_OK)
                return false;
            *hash = bwi_hash_number(bwi_hash_bytes(*hash, bytes, size), kind->hash(&world));
            *hash = hash_image(*hash, kind);
        }
    }
    return true;
}

bool hash_long_runs(char report[REPORT_SIZE]) {
    for (const world_kind *kind = world_kinds; kind < world_kinds + WORLD_KINDS; kind++) {
        uint64_t hash = HASH_START;
        if (!hash_runs(kind, &hash))
            return false;
        for (int digit = 0; digit < 16; digit++, hash <<= 4)
            *report++ = "0123456789abcdef"[hash >> 60];
        *report++ = kind == &world_kinds[WORLD_KINDS - 1] ? '\n' : ' ';
    }
    return true;
}
