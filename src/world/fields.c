#include "world/fields.h"

#include "util/parse.h"
#include "world/field_path.h"

#include <inttypes.h>
#include <string.h>

const field *bwi_find_group_field(const field_group *group, const char *name) {
    for (unsigned i = 0; i < group->field_count; i++)
        if (can_be_same_name(group->fields[i].name, name) &&
            bwi_is_same_name(group->fields[i].name, name))
            return &group->fields[i];
    return nullptr;
}

int64_t bwi_read_field_element(json *value, const field *descriptor) {
    switch (descriptor->encoding) {
    case FIELD_BOOLEAN:
        return bwi_json_read_bool(value, false);
    case FIELD_BITS:
        if (!bwi_json_is_number(value))
            return (int64_t)bwi_json_read_flags(value, "flag", descriptor->names, 0);
        break;
    case FIELD_CHOICE:
        if (!bwi_json_is_number(value))
            return bwi_json_read_choice(value, descriptor->name, descriptor->names, 0);
        break;
    default:
        break;
    }
    return bwi_json_read_int(value, bwi_field_get_min(descriptor), bwi_field_get_max(descriptor),
                             0);
}

static size_t get_hex_size(const field *descriptor) {
    return (size_t)descriptor->size * field_count_elements(descriptor);
}

void bwi_read_json_field(json *object, const field *descriptor, void *base) {
    json *value = bwi_json_get_member(object, descriptor->name);
    if (!value)
        return;
    if (descriptor->encoding == FIELD_HEX) {
        uint8_t *bytes = (uint8_t *)base + descriptor->offset;
        memset(bytes, 0, get_hex_size(descriptor));
        bwi_json_read_hex(value, bytes, 0, get_hex_size(descriptor));
    } else if (descriptor->count) {
        unsigned element = 0;
        JSON_EACH(entry, bwi_json_require_array(value, descriptor->count, descriptor->count)) {
            bwi_field_set_value(descriptor, base, element++,
                                bwi_read_field_element(entry, descriptor));
        }
    } else {
        bwi_field_set_value(descriptor, base, 0, bwi_read_field_element(value, descriptor));
    }
}

static void write_element(json_writer *out, const char *key, const field *descriptor,
                          int64_t value) {
    if (descriptor->encoding == FIELD_BOOLEAN)
        bwi_json_put_bool(out, key, value);
    else if (descriptor->encoding == FIELD_BITS)
        bwi_json_put_bits(out, key, descriptor->names, (uint64_t)value);
    else if (descriptor->encoding == FIELD_CHOICE && value <= bwi_field_get_max(descriptor))
        bwi_json_put_string(out, key, descriptor->names[value]);
    else
        bwi_json_put_int(out, key, value);
}

static void write_field(json_writer *out, const field *descriptor, const void *base) {
    if (descriptor->encoding == FIELD_HEX) {
        bwi_json_put_trimmed_hex(out, descriptor->name, (const uint8_t *)base + descriptor->offset,
                                 get_hex_size(descriptor));
    } else if (descriptor->count) {
        bwi_json_begin_array(out, descriptor->name);
        for (unsigned i = 0; i < descriptor->count; i++)
            write_element(out, nullptr, descriptor, bwi_field_get_value(descriptor, base, i));
        bwi_json_end_array(out);
    } else {
        write_element(out, descriptor->name, descriptor, bwi_field_get_value(descriptor, base, 0));
    }
}

void bwi_write_json_field(json_writer *out, const field *descriptor, const void *base) {
    if (!bwi_field_is_omitted(descriptor, base))
        write_field(out, descriptor, base);
}

void bwi_read_group_fields(json *object, const field_group *group, void *base) {
    for (unsigned i = 0; i < group->field_count; i++)
        if (!(group->fields[i].flags & FIELD_VIEW))
            bwi_read_json_field(object, &group->fields[i], base);
}

static void write_fields(json_writer *out, const field_group *group, const void *base,
                         bool omit_zeros) {
    for (unsigned i = 0; i < group->field_count; i++)
        if (!(group->fields[i].flags & FIELD_VIEW))
            (omit_zeros ? bwi_write_json_field : write_field)(out, &group->fields[i], base);
}

void bwi_write_group_fields(json_writer *out, const field_group *group, const void *base) {
    write_fields(out, group, base, true);
}

void bwi_read_layout_groups(json *object, const layout *state_layout, void *world) {
    for (unsigned i = 0; i < state_layout->group_count; i++) {
        const field_group *group = &state_layout->groups[i];
        json *value = bwi_json_get_member(object, group->name);
        if (!group->count) {
            bwi_read_group_fields(value, group, (uint8_t *)world + group->offset);
            continue;
        }
        unsigned element = 0;
        JSON_EACH(entry, bwi_json_require_array(value, 0, group->count)) {
            bwi_read_group_fields(entry, group,
                                  (uint8_t *)world + group_get_offset(group, element++));
        }
    }
}

static bool has_fields_to_write(const field_group *group, const void *world) {
    for (unsigned i = 0; i < group->field_count; i++)
        if (!(group->fields[i].flags & FIELD_VIEW) &&
            !bwi_group_is_field_omitted(group, &group->fields[i], world))
            return true;
    return false;
}

static void write_groups(json_writer *out, const layout *state_layout, const void *world,
                         bool omit_zeros) {
    for (unsigned i = 0; i < state_layout->group_count; i++) {
        const field_group *group = &state_layout->groups[i];
        if (omit_zeros && !has_fields_to_write(group, world))
            continue;
        if (group->count)
            bwi_json_begin_array(out, group->name);
        for (unsigned element = 0; element < group_count_elements(group); element++) {
            bwi_json_begin_object(out, group->count ? nullptr : group->name);
            write_fields(out, group, (const uint8_t *)world + group_get_offset(group, element),
                         omit_zeros);
            bwi_json_end_object(out);
        }
        if (group->count)
            bwi_json_end_array(out);
    }
}

void bwi_write_layout_groups(json_writer *out, const layout *state_layout, const void *world) {
    write_groups(out, state_layout, world, true);
}

void bwi_write_layout_groups_with_zeros(json_writer *out, const layout *state_layout,
                                        const void *world) {
    write_groups(out, state_layout, world, false);
}

static void append_field_value(text_buffer *report, const field_location *location,
                               const void *world) {
    const uint8_t *base =
        (const uint8_t *)world + group_get_offset(location->group, location->group_element);
    bwi_text_printf(report, "%" PRId64 " (&%02" PRIx32 ")",
                    bwi_field_get_value(location->descriptor, base, location->element),
                    bwi_field_get_bits(location->descriptor, base, location->element));
}

bool bwi_describe_first_difference(const layout *state_layout, const void *actual,
                                   const void *expected, text_buffer *report) {
    field_location location;
    if (!bwi_layout_find_difference(state_layout, actual, expected, &location))
        return false;
    bwi_append_field_path(report, &location);
    bwi_text_append(report, ": ours ");
    append_field_value(report, &location, actual);
    bwi_text_append(report, ", the original's ");
    append_field_value(report, &location, expected);
    return true;
}
