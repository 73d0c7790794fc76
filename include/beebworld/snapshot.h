/* Hashes and snapshots of all four kinds of world.
 *
 *     uint8_t bytes[BW_EXILE_SNAPSHOT_MAX];
 *     size_t size = bw_exile_save(&world, bytes, sizeof bytes);
 *     bw_status status = bw_exile_load(&world, bytes, size);
 *
 * Within one process, assignment copies a world faster. A snapshot is for files and networks: it
 * has the same bytes on every platform, a version and a checksum, and later releases will load
 * it. A world in which every field added since release 1.0 is 0 has the same hash and snapshot
 * as in 1.0. A snapshot contains no map, types or blueprints, so resume it with the same data;
 * if that came from a game, its fingerprint is checked. */
#ifndef BEEBWORLD_SNAPSHOT_H
#define BEEBWORLD_SNAPSHOT_H

#include "elite_game.h"
#include "exile_game.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Buffer capacities that suffice for a snapshot, in this release and in later ones. */
enum {
    BW_EXILE_SNAPSHOT_MAX = 512,
    BW_EXILE_GAME_SNAPSHOT_MAX = 18432,
    BW_ELITE_SNAPSHOT_MAX = 6656,
    BW_ELITE_GAME_SNAPSHOT_MAX = 7168
};

/* These return a hash of every field, which is the same on every platform. Use it rather than
 * memcmp to compare worlds, since they contain padding. It detects divergence between peers, but
 * is not cryptographic. */
BW_API uint64_t bw_exile_hash(const bw_exile_world *world);
BW_API uint64_t bw_exile_game_hash(const bw_exile_game *game);
BW_API uint64_t bw_elite_hash(const bw_elite_bubble *bubble);
BW_API uint64_t bw_elite_game_hash(const bw_elite_game *game);

/* For searches: covers the same bits of `game` as bw_exile_game_hash, and on a 64-bit processor
 * takes less time than a tick. Its values may differ between platforms and releases, so do not
 * store them. */
BW_API uint64_t bw_exile_game_quick_hash(const bw_exile_game *game);

/* These write a snapshot to `bytes` and return its size. If `capacity` is too small they write
 * nothing and return 0. */
BW_API size_t bw_exile_save(const bw_exile_world *world, void *bytes, size_t capacity);
BW_API size_t bw_exile_game_save(const bw_exile_game *game, void *bytes, size_t capacity);
BW_API size_t bw_elite_save(const bw_elite_bubble *bubble, void *bytes, size_t capacity);
BW_API size_t bw_elite_game_save(const bw_elite_game *game, void *bytes, size_t capacity);

/* These accept any `bytes`. After BW_OK the world is safe to tick; after BW_DAMAGED,
 * BW_WRONG_KIND, BW_TOO_NEW or BW_INVALID it is unchanged. Each uses one world's worth of stack.
 * An Elite snapshot is also BW_INVALID if its heap sizes differ from those in `data`, and
 * BW_WRONG_DATA if its fingerprint does not match `data`. */
BW_NODISCARD BW_API bw_status bw_exile_load(bw_exile_world *world, const void *bytes, size_t size);
BW_API bw_status bw_exile_game_load(bw_exile_game *game, const void *bytes, size_t size);
BW_NODISCARD BW_API bw_status bw_elite_load(bw_elite_bubble *bubble, const bw_elite_data *data,
                                            const void *bytes, size_t size);
BW_NODISCARD BW_API bw_status bw_elite_game_load(bw_elite_game *game, const bw_elite_data *data,
                                                 const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
