/* Characterisation tests, for results that no comparison with an original covers, such as events,
 * error statuses and images. A digest shows that a result has changed, not that it is right.
 * tests/digests/PROGRAM.txt has the expected digests, and `make digests` records them again. */
#ifndef BEEBWORLD_DIGEST_H
#define BEEBWORLD_DIGEST_H

#include "core/state/field.h"
#include "util/error.h"
#include "util/rng.h"

void digest_add(int64_t value);
/* For byte arrays such as pixels. Add a struct through its field table instead. */
void digest_add_bytes(const void *bytes, size_t size);
void digest_add_string(const char *string); /* may be NULL */
/* Adds every field of `world`. */
void digest_add_world(const layout *world_layout, const void *world);
/* Adds every field of `instance`, which is one struct of `group`. */
void digest_add_struct(const field_group *group, const void *instance);

/* Adds each event's stage, slot and values. */
extern const bw_observer digest_observer;

/* For each field of `world` in turn, adds the status that `check` returns for each value of a
 * byte, and asserts a block named "`prefix` group.field". */
void assert_validation_digests(const char *prefix, const layout *world_layout, void *world,
                               bw_status (*check)(const void *world));

/* Sets a random field of one struct of `group` at or near a boundary of its bytes, which play
 * seldom does. */
void set_random_field_to_boundary(const field_group *group, unsigned element_index, void *world,
                                  rng_state *rng);

/* Ends a block: asserts that the digest of everything added since the last block is the one that
 * is recorded under the formatted name, which must be unique in the program. */
void assert_digest(const char *name_format, ...) PRINTF_LIKE(1);

#endif
