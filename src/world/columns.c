#include "world/columns.h"

#include "util/name_index.h"
#include "util/parse.h"
#include "util/system/system.h"
#include "world/field_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const field type_field = {"type", "what it is", .size = 1, .flags = FIELD_TRACED};
static const field_group type_group = {"slots", .per_slot = true};

static bool is_struct_array(const field_group *group) {
    return group->count && !group->per_slot;
}

static char *append_number(char *out, unsigned value) {
    out = value < 10 ? out : append_number(out, value / 10);
    *out = (char)('0' + value % 10);
    return out + 1;
}

/* Avoids printf, which would dominate a comparison's time with some 17,000 names. */
static void format_column_name(const field_location *ref, bool with_group, bool with_indices,
                               char *name) {
    if (with_group)
        name = stpcpy(stpcpy(name, ref->group->name), "_");
    if (with_indices && is_struct_array(ref->group))
        name = stpcpy(append_number(name, ref->group_element), "_");
    name = stpcpy(name, ref->descriptor->name);
    if (with_indices && ref->descriptor->count)
        *append_number(stpcpy(name, "_"), ref->element) = '\0';
}

void bwi_format_qualified_name(const trace_column *column, char name[COLUMN_NAME_SIZE]) {
    format_column_name(&column->ref, true, true, name);
}

/* The lowest value gets the unqualified name, so a field from a later release never takes one. */
static int get_name_precedence(const field_group *group, const field *descriptor) {
    return 2 * !!(descriptor->flags & FIELD_ADDED) + !group->per_slot;
}

static bool is_name_taken(const layout *state_layout, const field_group *owner,
                          const field *descriptor) {
    const field_group *group;
    bool is_earlier = true;
    for (unsigned group_index = 0; (group = bwi_layout_get_group(state_layout, group_index));
         group_index++) {
        is_earlier = is_earlier && group != owner;
        for (const field *other = group->fields; other < group->fields + group->field_count;
             other++)
            if (group != owner && strcmp(other->name, descriptor->name) == 0 &&
                get_name_precedence(group, other) <
                    get_name_precedence(owner, descriptor) + is_earlier)
                return true;
    }
    return strcmp(descriptor->name, type_field.name) == 0;
}

static void add_field(trace_columns *columns, field_location ref, bool is_qualified) {
    unsigned struct_count = is_struct_array(ref.group) ? ref.group->count : 1;
    size_t count = (size_t)columns->count + struct_count * field_count_elements(ref.descriptor);
    columns->items = bwi_realloc_or_exit(columns->items, count * sizeof *columns->items);
    for (ref.group_element = 0; ref.group_element < struct_count; ref.group_element++) {
        for (ref.element = 0; ref.element < field_count_elements(ref.descriptor); ref.element++) {
            trace_column *column = &columns->items[columns->count++];
            *column = (trace_column){.is_qualified = is_qualified, .ref = ref};
            format_column_name(&ref, is_qualified, true, column->name);
        }
    }
    columns->slot_column_count = ref.group->per_slot ? columns->count : columns->slot_column_count;
}

static void add_groups(trace_columns *columns, const layout *state_layout, bool is_per_slot,
                       int flags) {
    const field_group *group;
    for (unsigned group_index = 0; (group = bwi_layout_get_group(state_layout, group_index));
         group_index++) {
        for (unsigned i = 0; group->per_slot == is_per_slot && i < group->field_count; i++) {
            field_location ref = {group, 0, &group->fields[i], 0};
            if (is_per_slot && strcmp(ref.descriptor->name, type_field.name) == 0)
                columns->items[TYPE_COLUMN].ref = ref;
            else if ((ref.descriptor->flags & flags) == flags)
                add_field(columns, ref,
                          is_struct_array(group) ||
                              is_name_taken(state_layout, group, ref.descriptor));
        }
    }
}

static trace_columns list_flagged_columns(const layout *state_layout, int flags) {
    trace_columns columns = {0};
    add_field(&columns, (field_location){&type_group, 0, &type_field, 0}, false);
    add_groups(&columns, state_layout, true, flags);
    add_groups(&columns, state_layout, false, flags);
    return columns;
}

trace_columns bwi_list_all_columns(const layout *state_layout) {
    return list_flagged_columns(state_layout, 0);
}

trace_columns bwi_list_default_columns(const layout *state_layout) {
    return list_flagged_columns(state_layout, FIELD_TRACED);
}

void bwi_columns_free(trace_columns *columns) {
    free(columns->items);
    *columns = (trace_columns){0};
}

bool bwi_is_default_column(const trace_column *column) {
    return column->ref.descriptor->flags & FIELD_TRACED;
}

/* The qualified name is tried only if `item` begins with the group's, or `s*` would match all of
 * `ships`. */
static bool matches_item(const trace_column *column, const char *item, bool is_pattern) {
    const char *group = column->ref.group->name;
    if (strcmp(item, "all") == 0 || strcmp(item, group) == 0)
        return true;
    bool names_group = strncmp(item, group, strlen(group)) == 0;
    bool can_match = is_pattern || strstr(item, column->ref.descriptor->name);
    for (int variant = 0; can_match && variant < 4; variant++) {
        char name[COLUMN_NAME_SIZE];
        format_column_name(&column->ref, column->is_qualified || (variant & 1 && names_group),
                           variant & 2, name);
        if (bwi_matches_pattern(item, name))
            return true;
    }
    return false;
}

/* Drops index ranges, so that a documented path such as ships[0-19].nose[0-2] is accepted. */
static void normalise_item(text_buffer *out, const char *item, size_t length) {
    text_buffer stripped = {0};
    for (const char *cursor = item; cursor < item + length; cursor++) {
        int range_length = 0;
        sscanf(cursor, "[0-%*[0-9]]%n", &range_length);
        if (range_length)
            cursor += range_length - 1;
        else if (*cursor != ' ')
            bwi_text_append_char(&stripped, *cursor);
    }
    bwi_normalise_name(out, bwi_text_get_string(&stripped));
    bwi_text_free(&stripped);
}

static bool apply_field_item(const trace_columns *columns, const char *item, bool *selected,
                             bw_error *error) {
    bool is_none = strcmp(item, "none") == 0, is_exclusion = *item == '_';
    suggestion nearest = {.input_text = is_none ? "all" : item + is_exclusion};
    bool is_matched = strcmp(item, "tick") == 0 || strcmp(item, "slot") == 0;
    bool is_pattern = strpbrk(item, "*?\\");
    for (int i = 0; i < columns->count; i++) {
        if (matches_item(&columns->items[i], nearest.input_text, is_pattern)) {
            selected[i] = !is_none && !is_exclusion;
            is_matched = true;
        }
    }
    if (is_matched)
        return true;
    for (int i = 0; i < columns->count; i++)
        if (columns->items[i].ref.element < 4)
            bwi_suggestion_add_candidate(&nearest, columns->items[i].name);
    return bwi_set_error(
        error, BW_ERROR_UNKNOWN_FIELD, "this world has no field \"%s\"; %s", nearest.input_text,
        bwi_suggestion_format_hint(&nearest, "a whole game's fields need \"behaviour\" on"));
}

bool bwi_apply_field_list(const trace_columns *columns, const char *field_list, bool *selected,
                          bw_error *error) {
    bool ok = true;
    for (const char *cursor = field_list; ok && cursor;
         cursor = strchr(cursor, ',') ? strchr(cursor, ',') + 1 : nullptr) {
        text_buffer item = {0};
        normalise_item(&item, cursor, strcspn(cursor, ","));
        ok = apply_field_item(columns, bwi_text_get_string(&item), selected, error);
        bwi_text_free(&item);
    }
    return ok;
}

bool bwi_select_columns(const layout *state_layout, const char *field_list, trace_columns *columns,
                        bw_error *error) {
    *columns =
        field_list ? bwi_list_all_columns(state_layout) : bwi_list_default_columns(state_layout);
    bool *selected = bwi_calloc_or_exit(2 * (size_t)columns->count),
         *requested = selected + columns->count;
    for (int i = 0; i < columns->count; i++)
        selected[i] = bwi_is_default_column(&columns->items[i]);
    bool ok = bwi_apply_field_list(columns, field_list, selected, error) &&
              bwi_apply_field_list(columns, field_list, requested, error);
    int selected_count = columns->slot_column_count = TYPE_COLUMN + 1;
    for (int i = selected_count; i < columns->count; i++) {
        if (selected[i]) {
            columns->items[i].is_requested = requested[i];
            columns->slot_column_count += columns->items[i].ref.group->per_slot;
            columns->items[selected_count++] = columns->items[i];
        }
    }
    columns->count = selected_count;
    columns->name_column_mask = bwi_select_name_columns(columns);
    free(selected);
    return ok;
}

void bwi_index_column_names(const trace_columns *columns, name_index *index) {
    for (int i = 0; i < columns->count; i++)
        bwi_name_index_add(index, columns->items[i].name, i);
    for (int i = 0; i < columns->count; i++) {
        char name[COLUMN_NAME_SIZE];
        bwi_format_qualified_name(&columns->items[i], name);
        bwi_name_index_add(index, name, i);
    }
}

size_t bwi_get_column_offset(const trace_column *column, int slot) {
    const field_group *group = column->ref.group;
    return group_get_offset(group, group->per_slot ? (unsigned)slot : column->ref.group_element);
}

int64_t bwi_get_column_value(const bw_world *source, const trace_column *column, int slot) {
    return bwi_field_get_value(column->ref.descriptor,
                               (const uint8_t *)source->state + bwi_get_column_offset(column, slot),
                               column->ref.element);
}
