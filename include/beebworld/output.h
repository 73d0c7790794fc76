/* Writing files without loss of data. Part of the kit, which kit.h introduces.
 *
 * A regular file is replaced atomically, and only if it is empty or its content is of the kind
 * being written; otherwise the error is BW_ERROR_WOULD_OVERWRITE. Its permission bits are kept. A
 * symbolic link is followed, even if its target does not exist. Devices and pipes are written
 * directly, and the path "-" is standard output.
 *
 * The path "DISC.ssd:NAME" or "DISC.dsd:NAME" is an entry of an Acorn DFS disc image, which is
 * created if it does not exist. Only saved games and commanders can be written there. NAME is
 * [:DRIVE.][DIRECTORY.]FILE, as in DFS. The default directory is $ for Exile and E for Elite. The
 * default drive is the one that has the entry, or else 0. No other output may have the extension of
 * a disc or tape image. */
#ifndef BEEBWORLD_OUTPUT_H
#define BEEBWORLD_OUTPUT_H

#include "error.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum bw_output_kind {
    BW_OUTPUT_PNG,
    BW_OUTPUT_GIF,
    BW_OUTPUT_SCENE,           /* JSON, with or without steps */
    BW_OUTPUT_EXILE_SAVE,      /* from bw_world_saved_game */
    BW_OUTPUT_ELITE_COMMANDER, /* from bw_world_saved_game */
    BW_OUTPUT_KEY_CAPTURE,     /* beebjit's -capture format */
    BW_OUTPUT_TILED_MAP,       /* Tiled's JSON map format */
    BW_OUTPUT_WAV,
    BW_OUTPUT_MP4,
    BW_OUTPUT_WEBM,
    BW_OUTPUT_SEARCH_CHECKPOINT
} bw_output_kind;

/* Returns whether an output of `kind` can be written to `path` now, and changes nothing. Call it
 * before a long run. A device or pipe is not opened. */
BW_NODISCARD BW_API bool bw_output_check(const char *path, bw_output_kind kind, bw_error *error);

/* Writes `size` bytes to `path`. On failure a regular file is unchanged. */
BW_NODISCARD BW_API bool bw_output_write(const char *path, bw_output_kind kind, const void *bytes,
                                         size_t size, bw_error *error);

/* bw_output_write in two phases, so that several outputs can be prepared before any is replaced. */
typedef struct bw_output bw_output;

/* Does everything but replace the file at `path`; a device or pipe is written now. Returns NULL on
 * failure. Free the result with bw_output_free, which discards it unless it was committed. */
BW_NODISCARD BW_API bw_output *bw_output_prepare(const char *path, bw_output_kind kind,
                                                 const void *bytes, size_t size, bw_error *error);
/* As bw_output_prepare, for content that is not in memory. Until the result is committed, either
 * call bw_output_append, or let any writer, such as another process, overwrite the empty file at
 * bw_output_get_temporary_path. A device, a pipe or standard output has no such file, and accepts
 * only bw_output_append. An entry of a disc image is an error. */
BW_NODISCARD BW_API bw_output *bw_output_begin(const char *path, bw_output_kind kind,
                                               bw_error *error);
/* Appends `size` bytes to `output`, which is from bw_output_begin. */
BW_NODISCARD BW_API bool bw_output_append(bw_output *output, const void *bytes, size_t size,
                                          bw_error *error);
/* Replaces the file. Call it at most once for each `output`. */
BW_NODISCARD BW_API bool bw_output_commit(bw_output *output, bw_error *error);
BW_API void bw_output_free(bw_output *output);

/* Returns the temporary file of `output`, for a signal handler to delete or a writer to fill, or
 * NULL if it has none. The string lasts until bw_output_free. */
BW_API const char *bw_output_get_temporary_path(const bw_output *output);

/* Returns whether two paths name one file, which need not exist. An entry of a disc image stands
 * for the image. A terminal or the null device is the same file only as standard output. */
BW_API bool bw_output_is_same_file(const char *first_path, const char *second_path);

/* Returns whether an output to `path` would go to standard output. */
BW_API bool bw_output_is_standard_output(const char *path);

#ifdef __cplusplus
}
#endif

#endif
