/* Comparing a world with the original game running in an emulator. Part of the kit, which kit.h
 * introduces; the Python package's recorder uses it.
 *
 * `memory` is the BW_ORIGINAL_MEMORY bytes of the 6502's address space at the start of the main
 * loop of Exile, or of Elite in flight. The manual lists those addresses. */
#ifndef BEEBWORLD_ORIGINAL_H
#define BEEBWORLD_ORIGINAL_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { BW_ORIGINAL_MEMORY = 0x10000 };

typedef struct bw_original bw_original;

/* Returns a handle to the user's copy of the game that `world` runs on. `world` must be a whole
 * game, and need not outlive the handle. Worlds passed to the functions below must be of the
 * same game and version. */
BW_NODISCARD BW_API bw_original *bw_original_open(const bw_world *world, bw_error *error);
BW_API void bw_original_free(bw_original *original);

/* Translates `address` from the reference release to this build: an instruction's if `is_code`,
 * otherwise a variable's. Returns 0 if it is unknown. */
BW_API uint16_t bw_original_address(const bw_original *original, uint16_t address, bool is_code);

/* Sets the state of `world` from `memory`. Fails, and changes nothing, if `memory` does not hold
 * that game in play. */
BW_NODISCARD BW_API bool bw_original_read(const bw_original *original, const uint8_t *memory,
                                          bw_world *world, bw_error *error);

/* Returns whether every field of `world` matches `memory`. If not, `error` names the first that
 * differs, with both values. */
BW_NODISCARD BW_API bool bw_original_agrees(const bw_original *original, const uint8_t *memory,
                                            const bw_world *world, bw_error *error);

/* Likewise compares each pixel of Elite's space view, except its border and text rows. The
 * Master's screen must be paged in. Returns true for Exile, whose screen is one of its fields. */
BW_NODISCARD BW_API bool bw_original_view_agrees(const bw_original *original, const uint8_t *memory,
                                                 const bw_world *world, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
