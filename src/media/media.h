/* A recursive walk through a user's file: into archives, discs and tapes, to the files in them. */
#ifndef BEEBWORLD_MEDIA_MEDIA_H
#define BEEBWORLD_MEDIA_MEDIA_H

#include "media/machine.h"
#include "util/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    MEDIA_SIZE_LIMIT = 64 << 20, /* of a file, and of the total that its archives expand to */
    MEDIA_MAX_DEPTH = 4,
    MEDIA_MAX_ENTRIES = 10000,
    MEDIA_PATH_SIZE = 256,
    MEDIA_CATALOGUE_SIZE = 512,
    MEDIA_MAX_FILE_SIZE = 0x10000, /* longer files on a disc or tape are skipped */

    /* Catalogue entries may overlap, so a small archive can list an unbounded amount of data.
     * Work is counted in bytes examined; this much takes a second or two. */
    MEDIA_MAX_WORK = 1 << 30
};

typedef struct media_file {
    const char *path; /* for messages, such as "games.zip: elite.ssd: D.CODE" */
    const char *name; /* the last component of `path` */
    const uint8_t *bytes;
    size_t size;
    bool is_on_volume;        /* it is on a disc or tape */
    const char *damage;       /* NULL, or a complete message that describes the damage */
    size_t declared_size;     /* of a damaged file, as far as it is known */
    const uint8_t *catalogue; /* the MEDIA_CATALOGUE_SIZE bytes that begin its side of a DFS disc */
} media_file;

typedef struct media_walk media_walk;

typedef struct media_visitor {
    /* Returns whether the file was used. */
    bool (*visit_file)(media_walk *walk, const media_file *file);
    /* A disc image does not record its track layout, so each candidate layout is tried, and the
     * one whose files have the highest total score is used. */
    unsigned (*score_file)(media_walk *walk, const media_file *file);
    /* Called after the last file of each disc or tape. */
    void (*end_volume)(media_walk *walk);
    /* Called for an emulator's state, or a loose file that may be a memory dump. Returns whether
     * it was used. */
    bool (*visit_machine)(media_walk *walk, const media_machine *machine);
} media_visitor;

/* Set the first two members, and zero the rest. */
struct media_walk {
    const media_visitor *visitor;
    void *context;
    uint64_t work;
    bw_error skip_error; /* for the first file that could not be read */

    uint64_t decompressed_size, entry_count;
    int depth;
    bool has_read_mmb;
};

/* Walks the file `path`, whose content is `bytes`. Only the work limit stops it early. */
void bwi_media_walk_bytes(media_walk *walk, const char *path, const uint8_t *bytes, size_t size);

/* Walks a directory as if it were a zip, skipping names that begin with a dot. Native builds
 * only. */
void bwi_media_walk_directory(media_walk *walk, const char *path);

/* Returns the size limit for a file of `size` bytes: MEDIA_SIZE_LIMIT, or `size` itself if only
 * an MMB collection has that size. A full MMB is 100 MB, and an extended one up to 16 times
 * that. */
size_t bwi_media_get_size_limit(uint64_t size);

/* Adds `work` to the walk's total, and returns whether that is within MEDIA_MAX_WORK. */
bool bwi_media_charge_work(media_walk *walk, uint64_t work);

/* Records why the file `path` cannot be read, unless an earlier reason has been recorded. */
void bwi_media_skip(media_walk *walk, bw_error_code code, const char *path, const char *format, ...)
    PRINTF_LIKE(4);
/* As bwi_media_skip, with a complete `error`. */
void bwi_media_record_skip(media_walk *walk, const bw_error *error);

/* Distinguishes a jsbeeb state from a scene, since both are JSON. */
bool bwi_is_jsbeeb_state(const uint8_t *bytes, size_t size);

bool bwi_has_suffix(const char *name, const char *suffix); /* ignores letter case */

static inline char byte_to_printable(unsigned byte) {
    return byte >= ' ' && byte <= '~' ? (char)byte : '?';
}

static inline uint32_t read_little_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

#endif
