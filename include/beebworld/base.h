/* Declarations that both games share: the version, status codes and the observer. */
#ifndef BEEBWORLD_BASE_H
#define BEEBWORLD_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BW_VERSION "2.0.0"

/* On Windows, define BW_BUILDING_DLL to build a DLL and BW_DLL to use one; neither for a static
 * library. */
#if defined(_WIN32) && defined(BW_BUILDING_DLL)
#define BW_API __declspec(dllexport)
#elif defined(_WIN32) && defined(BW_DLL)
#define BW_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define BW_API __attribute__((visibility("default")))
#else
#define BW_API
#endif

/* Marks a function that can fail. Those that are often called where they cannot fail, such as the
 * ticks, are not marked. */
#if (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 202311L) ||                                  \
    (defined(__cplusplus) && __cplusplus >= 201703L)
#define BW_NODISCARD [[nodiscard]]
#else
#define BW_NODISCARD
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the BW_VERSION of the linked library, which may be later than the header's. */
BW_API const char *bw_version(void);

/* Later releases may add codes, so treat an unknown one as a failure. */
typedef enum bw_status {
    BW_OK = 0,
    BW_INVALID = 1,    /* an argument or a field is outside its documented range */
    BW_DAMAGED = 2,    /* not a snapshot, truncated, or with a wrong checksum */
    BW_WRONG_KIND = 3, /* a snapshot of another kind of world */
    BW_TOO_NEW = 4,    /* a snapshot in a format from a later release */
    BW_WRONG_DATA = 5  /* the world's fingerprint does not match the data */
} bw_status;

/* Returns a short English description of `status`. Never NULL. */
BW_API const char *bw_status_text(bw_status status);

/* Data loaded from a game has a fingerprint, which scenes give in hex. A world copies it when it
 * is first started or ticked on that data, and then rejects any other data. It is saved in
 * snapshots but excluded from hashes. Zero a world's fingerprint to move it to other data. */
enum { BW_FINGERPRINT_SIZE = 8 };

enum { BW_EVENT_VALUES = 8, BW_NO_SLOT = -1 };

/* A completed stage of a tick. Each world's header lists its stages, and the `subject` and
 * `values` of each. Later releases may add stages: ignore unknown ones. */
typedef struct bw_event {
    int32_t stage;
    int32_t slot;        /* the slot being updated, or BW_NO_SLOT */
    const void *subject; /* its working copy, or NULL; valid only during the call */
    int32_t values[BW_EVENT_VALUES];
} bw_event;

/* Wherever a function takes an observer, NULL or a zeroed one means none. `notify` may read the
 * world but must not change it. Results are the same with and without an observer. */
typedef struct bw_observer {
    void (*notify)(void *context, const bw_event *event);
    void *context;
} bw_observer;

#ifdef __cplusplus
}
#endif

#endif
