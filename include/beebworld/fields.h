/* Access to any field of a world by its path, and the tables that describe the fields. Part of the
 * kit, which kit.h introduces. */
#ifndef BEEBWORLD_FIELDS_H
#define BEEBWORLD_FIELDS_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum bw_encoding {
    BW_UNSIGNED,
    BW_SIGNED,         /* two's complement */
    BW_SIGN_MAGNITUDE, /* the top bit is the sign */
    BW_BOOLEAN,
    BW_CHOICE, /* an index into `names` */
    BW_BITS,   /* `names` has a name for each bit, lowest first */
    BW_BYTES   /* an opaque array of bytes */
} bw_encoding;

enum bw_field_flag {
    BW_FIELD_PER_SLOT = 1,       /* its group's element n describes slot n */
    BW_FIELD_WHOLE_GAME = 2,     /* the small world lacks it */
    BW_FIELD_TRACED = 4,         /* traces include it by default */
    BW_FIELD_ALIAS = 8,          /* another view of bits that another field stores */
    BW_FIELD_LOW_BYTE_FIRST = 16 /* an element is `size` separate bytes, not a native integer */
};

/* The field GROUP[i].NAME[j] lies `offset + i * stride + j * size` bytes into bw_world_state. Its
 * strings are static. */
typedef struct bw_field {
    const char *group, *name;
    const char *meaning;      /* a short phrase for a learner, or "" */
    const char *original;     /* its name or address in the original, or "" */
    const char *const *names; /* ends with NULL; or is NULL */
    int64_t min, max;
    uint32_t group_count, count; /* the limits of i and j; 0 where there is no index */
    uint32_t offset, stride;
    uint32_t size; /* 1 to 4 */
    uint32_t mask; /* the adjacent bits that it occupies; 0 for all */
    uint32_t encoding, flags;

} bw_field;

/* Sets `description` to the field of `form` at `index`; fields are in group order. Returns false
 * past the last. Later releases may insert fields anywhere, so store paths, not indexes. */
BW_API bool bw_describe_field(bw_form form, size_t index, bw_field *description);

/* Returns what `element` of the field `group`.`name` is for, such as "cyan-key" for element 0 of
 * kit.collected; or NULL if it has no name. */
BW_API const char *bw_field_element_name(const char *group, const char *name, uint32_t element);
/* Returns the type that `value` stands for in a field that holds types as numbers, such as
 * kit.pockets; or NULL. */
BW_API const char *bw_field_value_name(const char *group, const char *name, int64_t value);

/* Returns a field's `original` with its addresses translated to the edition of `world`: those of
 * Exile's tables are the enhanced edition's. An address that the edition lacks becomes "none". Free
 * the result with bw_free. */
BW_API char *bw_world_translate_original(const bw_world *world, const char *original);

/* A reference to one element of a field, valid for any world of one form. */
typedef struct bw_place {
    uint32_t field; /* its index for bw_describe_field */
    /* The other members are private. */
    uint32_t base, element;
    const void *row;
} bw_place;

/* Sets `field_ref` from a `path` such as "objects[3].vx" or "world.random[0]". */
BW_API bool bw_find_place(bw_form form, const char *path, bw_place *field_ref, bw_error *error);

/* One element of a field, or all of its elements along either index or both. */
typedef struct bw_field_range {
    uint32_t field; /* its index for bw_describe_field */
    uint32_t i, j;  /* the first element, as for bw_field_place */
    uint32_t i_count,
        j_count; /* how many values an index runs through; 0 if it is fixed or absent */
} bw_field_range;

/* As bw_find_place, but an index that `path` omits or writes as [:] selects all of its values, as
 * in "objects.vx" or "ships[:].position[2]". */
BW_NODISCARD BW_API bool bw_find_field_range(bw_form form, const char *path, bw_field_range *range,
                                             bw_error *error);

/* Sets `field_ref` to GROUP[`i`].NAME[`j`] of the field at `index`. `i` or `j` is 0 if the field
 * has no such index. Returns false if any index is out of range. */
BW_API bool bw_field_place(bw_form form, size_t index, uint32_t i, uint32_t j, bw_place *field_ref);

/* Returns the value at `field_ref`, which must be for the form of `world`. It takes a few
 * nanoseconds. */
BW_API int64_t bw_world_get(const bw_world *world, const bw_place *field_ref);
/* Returns the stored bits at `field_ref`, shifted down to bit 0. They distinguish -0 from 0. */
BW_API uint32_t bw_world_get_bits(const bw_world *world, const bw_place *field_ref);

/* Sets the element at `path` to `value`, as the step `set` does. If `value` is out of range, or
 * contradicts the rest of the state, it fails and changes nothing. */
BW_API bool bw_world_set(bw_world *world, const char *path, int64_t value, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
