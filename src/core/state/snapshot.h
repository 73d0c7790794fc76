/* Hashing, comparing, saving and loading any world that has a layout. */
#ifndef BEEBWORLD_CORE_STATE_SNAPSHOT_H
#define BEEBWORLD_CORE_STATE_SNAPSHOT_H

#include "core/state/field.h"

#define HASH_START UINT64_C(0xcbf29ce484222325)

/* Continues the 64-bit FNV-1a hash `hash` over `bytes`, or the 8 little-endian bytes of
 * `number`. */
uint64_t bwi_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t bwi_hash_number(uint64_t hash, uint64_t number);

/* bwi_hash_blocks is much faster on a 64-bit processor, but its values depend on the platform. */
enum { HASH_BLOCK = 64 };
uint64_t bwi_hash_blocks(uint64_t hash, const uint8_t *bytes, size_t block_count);

/* Returns the hash of the snapshot body of `world`, which is the same on every platform. */
uint64_t bwi_layout_hash(const layout *world_layout, const void *world);

/* One element of one field of one struct in a world. */
typedef struct field_location {
    const field_group *group;
    unsigned group_element;
    const field *descriptor;
    unsigned element;
} field_location;

/* Returns true if worlds `a` and `b` differ, and sets `location` to the first such element. */
bool bwi_layout_find_difference(const layout *world_layout, const void *a, const void *b,
                                field_location *location);

/* Returns the offset of the data fingerprint within a world, or 0 if it has none. */
static inline size_t layout_get_fingerprint_offset(const layout *world_layout) {
    return (world_layout->inner ? world_layout->inner : world_layout)->fingerprint;
}

/* Why a world is invalid: a rule between fields, or else one element that is out of range. */
typedef struct layout_violation {
    const char *rule; /* a sentence that states the rule; NULL if the other members apply */
    field_location location;
    int64_t value, min, max;
} layout_violation;

/* Returns true and fills in `violation` with the first one if `world` is invalid. */
bool bwi_layout_find_violation(const layout *world_layout, const void *world,
                               layout_violation *violation);

/* Whether every field of `world` is in range and every rule between fields holds. */
bool bwi_layout_is_valid(const layout *world_layout, const void *world);

/* A snapshot's `kind` byte. */
enum {
    SNAPSHOT_EXILE = 1,
    SNAPSHOT_EXILE_GAME,
    SNAPSHOT_ELITE,
    SNAPSHOT_ELITE_GAME,
    SNAPSHOT_EXILE_HEADLESS
};

/* Returns the kind that `bytes` claim to have, unchecked; or 0 if they are too short. */
uint8_t bwi_snapshot_get_kind(const void *bytes, size_t size);

/* Returns the tag of an added field's record: the low 16 bits of the hash of "group.field". */
uint16_t bwi_snapshot_get_tag(const field_group *group, const field *descriptor);

/* Writes a snapshot of `world` to `bytes` and returns its size, or 0 if it exceeds `capacity`. */
size_t bwi_snapshot_save(const layout *world_layout, uint8_t kind, const void *world, void *bytes,
                         size_t capacity);
/* Overwrites the last 8 of `size` bytes with the checksum of the rest. */
void bwi_snapshot_update_checksum(void *bytes, size_t size);
/* Decodes `bytes` into `world`, which must be zeroed. On error its contents are unspecified. */
[[nodiscard]] bw_status bwi_snapshot_load(const layout *world_layout, uint8_t kind, void *world,
                                          const void *bytes, size_t size);

#endif
