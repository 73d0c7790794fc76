/* Compares a port with the engines, and the engines with the originals. Part of the kit, which
 * kit.h introduces.
 *
 * Zero the options that you do not use. Errors and reports name an option by its member, such as
 * "each_tick"; if `option_prefix` is set, they give that prefix and the command's spelling, such as
 * "--each-tick". Reports are for people, and their wording may change. */
#ifndef BEEBWORLD_COMPARE_H
#define BEEBWORLD_COMPARE_H

#include "picture.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Only BW_CANNOT_COMPARE sets an error. A comparison of no values is never BW_SAME. */
typedef enum bw_verdict { BW_SAME, BW_DIFFERENT, BW_CANNOT_COMPARE } bw_verdict;

/* ---- A port's traces and answers ---- */

/* A trace, test vectors, a port's answers to them, or anything that bw_world_read accepts. If
 * `bytes` is NULL, `name` is a path, "-" for standard input, a routine, or any name that
 * bw_world_open accepts. */
typedef struct bw_side {
    const char *name;
    const void *bytes;
    size_t size;
} bw_side;

typedef struct bw_diff_options {
    bool partial;               /* skip ticks, rows and cells that only one side has */
    bool strict;                /* return BW_DIFFERENT if anything was not compared */
    bool each_tick;             /* start each tick from the trace's state, and rank the stages */
    char decimal_mark;          /* '.' or ','; 0 to infer it */
    const char *fields;         /* columns to require or leave out: "timer,-note" */
    const char *tolerance;      /* "16", or a list such as "x=16,y=16" */
    const char *world;          /* "exile" or "elite", if neither side shows which */
    const int64_t *walked_case; /* the case to explain; NULL for the smallest that fails */
    bw_picture *paths;          /* receives both sides' paths; free its pixels with bw_free */
    /* `column_count` strings. "NAME=FIELD" reads the port's column NAME as FIELD, and
     * "NAME=" leaves it out. */
    const char *const *columns;
    size_t column_count;
    const char *option_prefix;
    /* May be NULL. Called with each side that is a scene, before it is run. */
    void (*on_world_opened)(void *context, const bw_world *world);
    void *context;
} bw_diff_options;

/* Compares `a` with `b`. Each column of a port's file must be compared or left out by name, or the
 * verdict is BW_CANNOT_COMPARE. `options` and `games` may be NULL. So may `report`, which is
 * otherwise set whatever the verdict; free it with bw_free. */
BW_NODISCARD BW_API bw_verdict bw_diff(bw_side a, bw_side b, const bw_diff_options *options,
                                       const bw_games *games, char **report, bw_error *error);

/* ---- Test vectors ---- */

/* Returns the name of routine `index`, or NULL past the last. `summary` and `takes_game` may be
 * NULL. */
BW_API const char *bw_vectors_routine(size_t index, const char **summary, bool *takes_game);
/* Returns a description of `routine` and its columns. Free it with bw_free. */
BW_NODISCARD BW_API char *bw_vectors_describe(const char *routine, bw_error *error);

typedef struct bw_vectors bw_vectors;

typedef struct bw_vectors_options {
    uint32_t seed; /* the command's default is 1 */
    bool csv, ordinary, exhaustive;
    const char *type, *fields;
    const char *option_prefix;
} bw_vectors_options;

/* `games` may be NULL. It and the strings in `options` must outlive the result. */
BW_NODISCARD BW_API bw_vectors *bw_vectors_open(const char *routine,
                                                const bw_vectors_options *options,
                                                const bw_games *games, bw_error *error);
BW_API void bw_vectors_free(bw_vectors *vectors);
/* Returns the number of cases: UINT64_MAX unless they are exhaustive. */
BW_API uint64_t bw_vectors_count(const bw_vectors *vectors);
/* Returns the next case's lines, which are valid until the next call. The first includes the CSV
 * header. Fails after the last case. */
BW_NODISCARD BW_API const char *bw_vectors_next(bw_vectors *vectors, bw_error *error);

/* ---- Comparing the engines with the originals' machine code ---- */

typedef enum bw_verify_mode {
    BW_VERIFY_ENGINE,
    BW_VERIFY_BEHAVIOUR,
    BW_VERIFY_PLAY
} bw_verify_mode;

typedef struct bw_verify_options {
    bw_verify_mode mode;
    uint32_t seed;  /* the command's default is 1 */
    uint64_t cases; /* 0 for the default number */
    const char *type, *record;
    /* Either may be NULL. `say` receives the report incrementally, in complete lines. */
    void (*say)(void *context, const char *lines);
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
    const char *option_prefix;
} bw_verify_options;

/* Compares each copy of the game of `world` in `games`, and reports those that it cannot. With
 * `record`, BW_SAME means that the digests were written. */
BW_NODISCARD BW_API bw_verdict bw_verify(const char *world, const bw_verify_options *options,
                                         const bw_games *games, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
