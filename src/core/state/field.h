/* Each state field is described once, in a table. Hashes, snapshots, JSON, traces, diffs and the
 * sandbox's panel are all driven by these tables. */
#ifndef BEEBWORLD_CORE_STATE_FIELD_H
#define BEEBWORLD_CORE_STATE_FIELD_H

#include "beebworld/base.h"

typedef enum field_encoding {
    FIELD_UNSIGNED,
    FIELD_SIGNED,         /* two's complement */
    FIELD_SIGN_MAGNITUDE, /* the top bit is the sign */
    FIELD_BOOLEAN,
    FIELD_CHOICE, /* an index into `names` */
    FIELD_BITS,   /* `names` has a name for each bit, lowest first */
    FIELD_HEX     /* an opaque byte array */
} field_encoding;

enum {
    FIELD_TRACED = 1,         /* a column of traces */
    FIELD_VIEW = 2,           /* an alias of bits that another field stores; not in snapshots */
    FIELD_LOW_BYTE_FIRST = 4, /* an element is `size` separate bytes, not a native integer */
    /* Added after release 1.0; 0 gives 1.0's behaviour. While it is 0 it is omitted from hashes,
     * snapshots and scenes. Its row may be at any index. Once released, its name and size are
     * fixed. */
    FIELD_ADDED = 8
};

typedef struct field {
    const char *name;     /* as in scenes and traces */
    const char *meaning;  /* a short phrase for a learner */
    const char *original; /* the original's label or address for it */
    uint32_t offset;      /* within its group's struct */
    uint16_t count;       /* elements of an array; 0 for a single value */
    uint8_t size;         /* bytes per element: 1, 2 or 4, or 3 if FIELD_LOW_BYTE_FIRST */
    uint8_t encoding;
    uint8_t flags;
    uint32_t mask;            /* the contiguous bits that it occupies; 0 for all */
    int32_t min, max;         /* both 0: the full range of its bits */
    const char *const *names; /* NULL-terminated */
} field;

/* Table rows: {"vx", "speed to the right", "&43", FIELD_OF(bw_exile_object, vx), ...} */
#define FIELD_MEMBER_(type, member) (((type *)0)->member)
#define FIELD_OF(type, member)                                                                     \
    .offset = offsetof(type, member), .size = sizeof FIELD_MEMBER_(type, member)
#define FIELD_ARRAY_OF(type, member)                                                               \
    .offset = offsetof(type, member), .size = sizeof FIELD_MEMBER_(type, member)[0],               \
    .count = sizeof FIELD_MEMBER_(type, member) / sizeof FIELD_MEMBER_(type, member)[0]

/* The fields of one struct within a world, or of each struct in an array. */
typedef struct field_group {
    const char *name;
    const field *fields;
    uint16_t field_count;
    uint32_t offset; /* within the world */
    uint32_t stride; /* for an array */
    uint16_t count;  /* 0 for a single struct */
    bool per_slot;   /* element n describes slot n */
} field_group;

#define FIELDS(table) .fields = (table), .field_count = sizeof(table) / sizeof((table)[0])
#define GROUP_OF(type, member) .offset = offsetof(type, member)
#define GROUP_ARRAY_OF(type, member)                                                               \
    .offset = offsetof(type, member), .stride = sizeof FIELD_MEMBER_(type, member)[0],             \
    .count = sizeof FIELD_MEMBER_(type, member) / sizeof FIELD_MEMBER_(type, member)[0]

/* The schema of a world. The fields that are not views cover all of its state, in snapshot
 * order. Once released, that order is a file format, into which only FIELD_ADDED rows may be
 * inserted. */
typedef struct layout {
    const struct layout
        *inner; /* the layout of the world embedded at offset 0, which has none itself; or NULL */
    const field_group *groups;
    uint16_t group_count;
    size_t fingerprint; /* offset of the data fingerprint, which is not a field; or 0 */
    /* Checks the rules between fields that the engine relies on. Returns a sentence that states the
     * first rule that `world` violates, or NULL. It may assume that each field is in range. */
    const char *(*find_violated_rule)(const void *world);
} layout;

#define GROUPS(table) .groups = (table), .group_count = sizeof(table) / sizeof((table)[0])

/* Returns group `index`, counting the inner layout's groups first; NULL if out of range. */
const field_group *bwi_layout_get_group(const layout *world_layout, unsigned index);

static inline unsigned field_count_elements(const field *descriptor) {
    return descriptor->count ? descriptor->count : 1;
}

static inline unsigned group_count_elements(const field_group *group) {
    return group->count ? group->count : 1;
}

/* Returns the offset of struct `element` of `group` from the start of the world. */
static inline size_t group_get_offset(const field_group *group, unsigned element) {
    return group->offset + (size_t)group->stride * element;
}

/* Whether `descriptor` is a FIELD_ADDED field that is 0 in every struct of `group`. */
bool bwi_group_is_field_omitted(const field_group *group, const field *descriptor,
                                const void *world);

/* In the following functions, `base` points to the struct that contains the field. */

/* The stored bits of element `element`, shifted down to bit 0. */
uint32_t bwi_field_get_bits(const field *descriptor, const void *base, unsigned element);
void bwi_field_set_bits(const field *descriptor, void *base, unsigned element, uint32_t bits);
unsigned bwi_field_get_width(const field *descriptor);
/* Whether `descriptor` is a FIELD_ADDED field whose elements are all 0. */
bool bwi_field_is_omitted(const field *descriptor, const void *base);

/* The decoded value of element `element`. Setting a value equal to the current one leaves the
 * bits unchanged, which preserves a negative zero. */
int64_t bwi_field_get_value(const field *descriptor, const void *base, unsigned element);
void bwi_field_set_value(const field *descriptor, void *base, unsigned element, int64_t value);
int64_t bwi_field_get_min(const field *descriptor);
int64_t bwi_field_get_max(const field *descriptor);

#endif
