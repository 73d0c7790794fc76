#include "world/field_path.h"
#include "world/scene.h"

// NOLINTNEXTLINE(readability-redundant-casting)
static_assert((int)BW_BYTES == (int)FIELD_HEX, "bw_encoding must match the core's encodings");

static bw_field make_field_description(const layout *state_layout, const field_group *group,
                                       const field *descriptor) {
    bool in_full_game = false;
    for (unsigned i = 0; state_layout->inner && i < state_layout->group_count; i++)
        in_full_game |= group == &state_layout->groups[i];
    return (bw_field){.group = group->name,
                      .name = descriptor->name,
                      .meaning = descriptor->meaning ? descriptor->meaning : "",
                      .original = descriptor->original ? descriptor->original : "",
                      .names = descriptor->names,
                      .min = bwi_field_get_min(descriptor),
                      .max = bwi_field_get_max(descriptor),
                      .group_count = group->count,
                      .count = descriptor->count,
                      .offset = group->offset + descriptor->offset,
                      .stride = group->stride,
                      .size = descriptor->size,
                      .mask = descriptor->mask,
                      .encoding = descriptor->encoding,
                      .flags =
                          (group->per_slot ? BW_FIELD_PER_SLOT : 0) |
                          (in_full_game ? BW_FIELD_WHOLE_GAME : 0) |
                          (descriptor->flags & FIELD_TRACED ? BW_FIELD_TRACED : 0) |
                          (descriptor->flags & FIELD_VIEW ? BW_FIELD_ALIAS : 0) |
                          (descriptor->flags & FIELD_LOW_BYTE_FIRST ? BW_FIELD_LOW_BYTE_FIRST : 0)};
}

static bool find_field_by_index(bw_form form, size_t index, field_location *location) {
    for (unsigned i = 0;
         (unsigned)form < FORM_COUNT &&
         (location->group = bwi_layout_get_group(bwi_form_descriptors[form].state_layout, i));
         i++) {
        if (index < location->group->field_count) {
            location->descriptor = &location->group->fields[index];
            return true;
        }
        index -= location->group->field_count;
    }
    return false;
}

bool bw_describe_field(bw_form form, size_t index, bw_field *description) {
    field_location location;
    if (!find_field_by_index(form, index, &location))
        return false;
    *description = make_field_description(bwi_form_descriptors[form].state_layout, location.group,
                                          location.descriptor);
    return true;
}

static bw_place make_field_ref(uint32_t index, const field_location *location) {
    return (bw_place){index, (uint32_t)group_get_offset(location->group, location->group_element),
                      location->element, location->descriptor};
}

bw_place bwi_make_field_ref(const layout *state_layout, const field_location *location) {
    uint32_t index = (uint32_t)(location->descriptor - location->group->fields);
    for (unsigned i = 0; bwi_layout_get_group(state_layout, i) != location->group; i++)
        index += bwi_layout_get_group(state_layout, i)->field_count;
    return make_field_ref(index, location);
}

bool bw_field_place(bw_form form, size_t index, uint32_t i, uint32_t j, bw_place *field_ref) {
    field_location location = {.group_element = i, .element = j};
    if (!find_field_by_index(form, index, &location) || i >= group_count_elements(location.group) ||
        j >= field_count_elements(location.descriptor))
        return false;
    *field_ref = make_field_ref((uint32_t)index, &location);
    return true;
}

static bool check_form(bw_form form, bw_error *error) {
    return (unsigned)form < FORM_COUNT ||
           bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "form is %d; expected 0 to %d", form,
                         FORM_COUNT - 1);
}

bool bw_find_field_range(bw_form form, const char *path, bw_field_range *range, bw_error *error) {
    error = OR_DISCARD(error);
    field_selection selection;
    if (!check_form(form, error) ||
        !bwi_parse_field_selection(bwi_form_descriptors[form].state_layout, path, &selection,
                                   error))
        return false;
    const field_location *first = &selection.first;
    *range = (bw_field_range){
        .field = bwi_make_field_ref(bwi_form_descriptors[form].state_layout, first).field,
        .i = first->group_element,
        .j = first->element,
        .i_count = selection.all_group_elements ? first->group->count : 0,
        .j_count = selection.all_elements ? first->descriptor->count : 0};
    return true;
}

bool bw_find_place(bw_form form, const char *path, bw_place *field_ref, bw_error *error) {
    error = OR_DISCARD(error);
    field_location location = {0};
    if (!check_form(form, error) ||
        !bwi_parse_field_path(bwi_form_descriptors[form].state_layout, path, &location, error))
        return false;
    *field_ref = bwi_make_field_ref(bwi_form_descriptors[form].state_layout, &location);
    return true;
}

int64_t bw_world_get(const bw_world *world, const bw_place *field_ref) {
    return bwi_field_get_value(field_ref->row, (const uint8_t *)world->state + field_ref->base,
                               field_ref->element);
}

uint32_t bw_world_get_bits(const bw_world *world, const bw_place *field_ref) {
    return bwi_field_get_bits(field_ref->row, (const uint8_t *)world->state + field_ref->base,
                              field_ref->element);
}

bool bw_world_set(bw_world *world, const char *path, int64_t value, bw_error *error) {
    text_buffer step = {0};
    bwi_json_begin_object(&step, nullptr);
    bwi_json_begin_object(&step, bwi_set_step.name);
    bwi_json_put_int(&step, path, value);
    bwi_json_end_object(&step);
    bwi_json_end_object(&step);
    char *result = bw_world_step(world, step.chars, nullptr, error);
    bool ok = result != nullptr;
    bw_free(result);
    bwi_text_free(&step);
    return ok;
}
