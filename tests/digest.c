#define _GNU_SOURCE /* program_invocation_short_name */
#include "digest.h"

#include "core/state/snapshot.h"
#include "testing.h"
#include "util/input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint64_t digest = HASH_START;

void digest_add(int64_t value) {
    digest = bwi_hash_number(digest, (uint64_t)value);
}

void digest_add_bytes(const void *bytes, size_t size) {
    digest = bwi_hash_bytes(bwi_hash_number(digest, size), bytes, size);
}

void digest_add_string(const char *string) {
    digest_add_bytes(string, string ? strlen(string) + 1 : 0);
}

void digest_add_world(const layout *world_layout, const void *world) {
    digest_add((int64_t)bwi_layout_hash(world_layout, world));
}

void digest_add_struct(const field_group *group, const void *instance) {
    for (unsigned n = 0; n < group->field_count; n++)
        for (unsigned i = 0; i < field_count_elements(&group->fields[n]); i++)
            digest_add(bwi_field_get_bits(&group->fields[n], instance, i));
}

static void digest_add_event(void *, const bw_event *event) {
    digest_add(event->stage * 256 + event->slot);
    for (int i = 0; i < BW_EVENT_VALUES; i++)
        digest_add(event->values[i]);
}

const bw_observer digest_observer = {digest_add_event, nullptr};

static void digest_add_statuses(const field *descriptor, void *instance, unsigned element_index,
                                const void *world, bw_status (*check)(const void *world)) {
    uint32_t saved_bits = bwi_field_get_bits(descriptor, instance, element_index);
    uint32_t max_bits = descriptor->encoding == FIELD_BOOLEAN ? 1 : UINT8_MAX;
    for (uint32_t bits = 0; bits <= max_bits; bits++) {
        bwi_field_set_bits(descriptor, instance, element_index, bits);
        digest_add(check(world));
    }
    bwi_field_set_bits(descriptor, instance, element_index, saved_bits);
}

/* Visits only the first two elements of an array and the last. */
static unsigned get_next_index(unsigned index, unsigned count) {
    return index == 1 && count > 2 ? count - 1 : index + 1;
}

void assert_validation_digests(const char *prefix, const layout *world_layout, void *world,
                               bw_status (*check)(const void *world)) {
    const field_group *group;
    for (unsigned group_index = 0; (group = bwi_layout_get_group(world_layout, group_index));
         group_index++) {
        for (unsigned field_index = 0; field_index < group->field_count; field_index++) {
            const field *descriptor = &group->fields[field_index];
            unsigned struct_count = group_count_elements(group),
                     element_count = field_count_elements(descriptor);
            for (unsigned i = 0; i < struct_count; i = get_next_index(i, struct_count))
                for (unsigned j = 0; j < element_count; j = get_next_index(j, element_count))
                    digest_add_statuses(descriptor, (uint8_t *)world + group_get_offset(group, i),
                                        j, world, check);
            assert_digest("%s %s.%s", prefix, group->name, descriptor->name);
        }
    }
}

static uint32_t get_random_byte_boundary(rng_state *rng) {
    uint32_t boundary = bwi_rng_next_below(rng, 4);
    boundary *= bwi_rng_next_one_in(rng, 2) ? 0x40 : 0;
    return (boundary + (uint32_t)bwi_rng_next_between(rng, -2, 2)) & UINT8_MAX;
}

void set_random_field_to_boundary(const field_group *group, unsigned element_index, void *world,
                                  rng_state *rng) {
    const field *descriptor = &group->fields[bwi_rng_next_below(rng, group->field_count)];
    uint8_t *instance = (uint8_t *)world + group_get_offset(group, element_index);
    unsigned index = bwi_rng_next_below(rng, field_count_elements(descriptor));
    uint32_t saved_bits = bwi_field_get_bits(descriptor, instance, index), bits = saved_bits;
    for (unsigned byte = 0; byte < descriptor->size; byte++)
        if (!bwi_rng_next_one_in(rng, 4))
            bits = (bits & ~(UINT32_C(0xff) << 8 * byte)) | get_random_byte_boundary(rng)
                                                                << 8 * byte;
    bwi_field_set_bits(descriptor, instance, index, bits);
    int64_t value = bwi_field_get_value(descriptor, instance, index);
    if (value < bwi_field_get_min(descriptor) || value > bwi_field_get_max(descriptor))
        bwi_field_set_bits(descriptor, instance, index, saved_bits);
}

static void record_line(const char *path, const char *line) {
    static FILE *file;
    if (!file)
        file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(line, file) >= 0 && fflush(file) == 0);
}

static bool is_line_recorded(const char *path, const char *line) {
    static text_buffer recorded;
    bw_error error;
    if (!recorded.length && !bwi_read_file(path, 1 << 20, &recorded, &error))
        fail_msg("%s", error.message);
    return strstr(bwi_text_get_string(&recorded), line);
}

void assert_digest(const char *name_format, ...) {
    char name[128], line[160], path[1024];
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(name, sizeof name, name_format, arguments);
    va_end(arguments);
    snprintf(line, sizeof line, "%016" PRIx64 " %s\n", digest, name);
    snprintf(path, sizeof path, "%s/../digests/%s.txt", RECORDED, program_invocation_short_name);
    digest = HASH_START;
    if (getenv("BEEBWORLD_RECORD_DIGESTS"))
        record_line(path, line);
    else if (!is_line_recorded(path, line))
        fail_msg("the digest of \"%s\" has changed; if that is intended, run `make digests`", name);
}
