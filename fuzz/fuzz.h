/* What the fuzz targets share. Each fuzz_*.c is one libFuzzer program. */
#ifndef BEEBWORLD_FUZZ_H
#define BEEBWORLD_FUZZ_H

#include "beebworld/kit.h"
#include "original/loader/release_file.h"
#include "util/text.h"

enum { MAX_SEED_SIZE = 8192 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Each target defines this to add its seeds, which are generated for every run. */
void fuzz_make_seeds(void);
void fuzz_add_seed(const void *bytes, size_t size);
void fuzz_add_text_seed(text_buffer contents); /* frees `contents` */

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
[[noreturn]] void fuzz_fail(const char *condition, const char *file, int line);

/* Each three bytes of `patches` are an offset into `bytes`, modulo `size`, and the value to
 * store. */
void fuzz_apply_patches(uint8_t *bytes, size_t size, const uint8_t *patches, size_t patches_size);

/* Games of random bytes, small enough to fit in a fuzzer's input: Exile, and Elite in two files. */
enum { SMALL_FILE_SIZE = 0x400, SMALL_FILE_COUNT = 3 };
const uint8_t *get_small_game_file(int number);
text_buffer make_small_disc(bool two_sided);
text_buffer make_small_tape(void);

/* Opens `bytes` in a game set that recognises the small games. It must give a game or an error. */
void fuzz_open_game_file(const uint8_t *bytes, size_t size);

/* Reads a scene and runs a few of its ticks, explaining every stage. The saved result must open
 * as the same world. `games` may be NULL. */
void fuzz_run_scene(const char *source, size_t size, const bw_games *games);

/* Compares `bytes` with `reference`, which must give a verdict or an error, and no control codes.
 */
void fuzz_diff(const uint8_t *bytes, size_t size, bw_side reference,
               const bw_diff_options *options);

#endif
