/* How a guide rates a state. */
#ifndef BEEBWORLD_SEARCH_SCORE_H
#define BEEBWORLD_SEARCH_SCORE_H

#include <stdint.h>

enum {
    DISTANCE_PER_TICK = 4, /* the distance that a good route covers in a tick */
    MAX_DISTANCE = 1 << 24,
    GUIDE_VARIANTS = 4,
    AREA_COUNT = 1 << 16,
    MAX_AVOIDED_AREAS = 6
};

/* States with the same `area` and `context` share a cell of the archive. */
typedef struct state_score {
    uint32_t area;     /* below AREA_COUNT: a coarse position, which for Exile is y * 256 + x */
    uint32_t context;  /* a hash of whatever else matters, such as locks and possessions */
    uint32_t detail;   /* a finer position, by which a retry divides the cells near its stall */
    uint32_t variant;  /* below GUIDE_VARIANTS: a cell keeps the best state of each */
    uint32_t distance; /* up to MAX_DISTANCE: the estimate to the goal */
    uint32_t penalty;  /* up to MAX_DISTANCE: for lost resources, in units of distance */
} state_score;

/* Areas in which the search has stalled, and which a path should therefore go round. */
typedef struct avoided_areas {
    uint32_t count;
    uint32_t areas[MAX_AVOIDED_AREAS]; /* 0 after the first `count` */
} avoided_areas;

static inline uint32_t combine_hash(uint32_t hash, uint32_t value) {
    hash = (hash ^ value) * UINT32_C(0x9e3779b1);
    return hash ^ hash >> 15;
}

#endif
