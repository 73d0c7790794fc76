/* Reading and writing a bw_timing as JSON. Lists omit their trailing zeros. */
#include "core/state/timing.h"
#include "world/fields.h"
#include "world/scene.h"

#include <string.h>

/* A trailing zero is significant in this list, so its length is stored. */
static bool is_interrupt_list(const field *descriptor) {
    return descriptor->offset == offsetof(bw_timing, interrupts);
}

static void read_timing_list(json *list, const field *descriptor, bw_timing *timing) {
    unsigned length = 0;
    JSON_EACH(entry, bwi_json_require_array(list, 1, descriptor->count)) {
        bwi_field_set_value(descriptor, timing, length++,
                            bwi_read_field_element(entry, descriptor));
    }
    if (is_interrupt_list(descriptor))
        timing->spans = (uint8_t)length;
}

/* Reads a list of key names. The `max` of `descriptor` is the mask of the valid keys. */
static void read_timing_keys(json *list, const field *descriptor, bw_timing *timing) {
    uint64_t keys = bwi_json_read_flags(list, "key", descriptor->names, 0);
    uint64_t invalid_keys = descriptor->max ? keys & ~(uint64_t)descriptor->max : 0;
    text_buffer valid_names = {};
    for (unsigned bit = 0; invalid_keys && descriptor->names[bit]; bit++)
        if ((uint64_t)descriptor->max >> bit & 1)
            bwi_text_printf(&valid_names, "%s%s", valid_names.length ? ", " : "",
                            descriptor->names[bit]);
    if (invalid_keys)
        bwi_json_set_error(list, "key \"%s\" is not valid in timing.%s; expected one of: %s",
                           descriptor->names[__builtin_ctzll(invalid_keys)], descriptor->name,
                           bwi_text_get_string(&valid_names));
    bwi_text_free(&valid_names);
    bwi_field_set_bits(descriptor, timing, 0, (uint32_t)keys);
}

bw_timing bwi_scene_read_timing(const world_ops *ops, json *value) {
    bw_timing timing = {0};

    for (unsigned n = 0; bwi_json_require_object(value) && n < ops->timing->field_count; n++) {
        const field *descriptor = &ops->timing->fields[n];
        if (descriptor->count)
            read_timing_list(bwi_json_get_member(value, descriptor->name), descriptor, &timing);
        else if (descriptor->encoding == FIELD_BITS)
            read_timing_keys(bwi_json_get_member(value, descriptor->name), descriptor, &timing);
        else
            bwi_read_json_field(value, descriptor, &timing);
    }
    return timing;
}

bool bw_world_read_timing(const bw_world *world, const char *source, bw_timing *timing,
                          bw_error *error) {
    error = OR_DISCARD(error);
    json *root = bwi_json_parse_utf8("timing", 1, source, strlen(source), error);
    if (!root)
        return false;
    *timing = bwi_scene_read_timing(world->ops, root);
    bwi_json_check_keys(root);
    return bwi_json_check_and_free(root, error);
}

static unsigned get_list_length(const field *descriptor, const bw_timing *timing) {
    if (is_interrupt_list(descriptor))
        return timing->spans < descriptor->count ? timing->spans : descriptor->count;
    unsigned length = field_count_elements(descriptor);
    while (length && !bwi_field_get_bits(descriptor, timing, length - 1))
        length--;
    return length;
}

void bwi_scene_write_timing(const world_ops *ops, json_writer *out, const bw_timing *timing) {
    if (timing_is_zero(timing))
        return;
    bwi_json_begin_object(out, "timing");
    for (unsigned n = 0; n < ops->timing->field_count; n++) {
        field descriptor = ops->timing->fields[n];
        unsigned length = get_list_length(&descriptor, timing);
        descriptor.count = descriptor.count ? (uint16_t)length : 0;
        if (length)
            bwi_write_json_field(out, &descriptor, timing);
    }
    bwi_json_end_object(out);
}
