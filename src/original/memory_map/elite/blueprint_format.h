/* How Elite stores a blueprint: a header, then its vertices. Its edges and faces lie at offsets
 * from the header, so that similar ships can share them. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_BLUEPRINT_FORMAT_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_BLUEPRINT_FORMAT_H

/* Offsets in the header. */
enum {
    BLUEPRINT_CARGO = 0,
    BLUEPRINT_TARGET_AREA = 1,
    BLUEPRINT_EDGES_LOW = 3,
    BLUEPRINT_FACES_LOW = 4,
    BLUEPRINT_HEAP_SIZE = 5,
    BLUEPRINT_GUN = 6,
    BLUEPRINT_EXPLOSION = 7,
    BLUEPRINT_VERTEX_BYTES = 8,
    BLUEPRINT_EDGE_COUNT = 9,
    BLUEPRINT_BOUNTY = 10,
    BLUEPRINT_FACE_BYTES = 12,
    BLUEPRINT_DOT_DISTANCE = 13,
    BLUEPRINT_ENERGY = 14,
    BLUEPRINT_MAX_SPEED = 15,
    BLUEPRINT_EDGES_HIGH = 16,
    BLUEPRINT_FACES_HIGH = 17,
    BLUEPRINT_NORMAL_SHIFT = 18,
    BLUEPRINT_WEAPONS = 19,
    BLUEPRINT_HEADER_SIZE = 20
};

enum { BLUEPRINT_VERTEX_SIZE = 6, BLUEPRINT_EDGE_SIZE = 4, BLUEPRINT_FACE_SIZE = 4 };

/* A vertex is identified by its byte offset among the projected points, and an explosion's
 * vertex count is stored as a heap size. */
enum { BLUEPRINT_POINT_SIZE = 4, BLUEPRINT_EXPLOSION_HEADER = 6 };

#endif
