#include "world/field_path.h"

#include "util/parse.h"
#include "world/fields.h"

#include <stdlib.h>
#include <string.h>

enum { NO_INDEX = -1, WILDCARD_INDEX = -2 };

/* The group or the field of a path. */
typedef struct path_segment {
    char name[48];
    long index;
} path_segment;

/* Returns what follows the segment at the start of `path`. */
static const char *parse_segment(const char *path, path_segment *segment) {
    size_t length = strcspn(path, ".[");
    *segment = (path_segment){.index = NO_INDEX};
    memcpy(segment->name, path, length < sizeof segment->name ? length : sizeof segment->name - 1);
    path += length;
    if (strncmp(path, "[:]", 3) == 0) {
        segment->index = WILDCARD_INDEX;
        return path + 3;
    }
    size_t digit_count = *path == '[' ? strspn(path + 1, "0123456789") : 0;
    if (!digit_count || path[digit_count + 1] != ']')
        return path;
    segment->index = strtol(path + 1, nullptr, 10);
    return path + digit_count + 2;
}

/* `count` is the length of the array that `segment` names, or 0 if it is not an array. */
static bool resolve_index(const path_segment *segment, unsigned count, bool allow_wildcard,
                          unsigned *index, bool *is_wildcard, bw_error *error) {
    *is_wildcard = count && segment->index < 0;
    *index = segment->index < 0 ? 0 : (unsigned)segment->index;
    if (!count)
        return segment->index == NO_INDEX ||
               bwi_set_error(error, BW_ERROR_INVALID_VALUE, "%s takes no index", segment->name);
    return (*is_wildcard ? allow_wildcard : segment->index < (long)count) ||
           bwi_set_error(error, BW_ERROR_INVALID_VALUE, "%s needs an index from 0 to %u",
                         segment->name, count - 1);
}

static bool set_unknown_field_error(const layout *state_layout, const char *group_name,
                                    const char *field_name, bw_error *error) {
    suggestion group_match = {.input_text = group_name}, field_match = {.input_text = field_name};
    bool has_group = false;
    const field_group *group;
    for (unsigned i = 0; (group = bwi_layout_get_group(state_layout, i)); i++) {
        bwi_suggestion_add_candidate(&group_match, group->name);
        if (!bwi_is_same_name(group->name, group_name))
            continue;
        has_group = true;
        for (unsigned j = 0; j < group->field_count; j++)
            bwi_suggestion_add_candidate(&field_match, group->fields[j].name);
    }
    suggestion *match = has_group ? &field_match : &group_match;
    return bwi_set_error(error, BW_ERROR_UNKNOWN_FIELD, "unknown %s \"%s\"%s%s",
                         has_group ? "field" : "group", match->input_text,
                         match->best_match ? "; " : "", bwi_suggestion_format_hint(match, ""));
}

/* Two groups may have one name, since a whole game may add fields to a group of its small world. */
static bool find_field(const layout *state_layout, const char *group_name, const char *field_name,
                       field_location *location, bw_error *error) {
    for (unsigned i = 0; (location->group = bwi_layout_get_group(state_layout, i)); i++)
        if (bwi_is_same_name(location->group->name, group_name) &&
            (location->descriptor = bwi_find_group_field(location->group, field_name)))
            return true;
    set_unknown_field_error(state_layout, group_name, field_name, error);
    return false;
}

static bool parse_path(const layout *state_layout, const char *path, bool allow_wildcard,
                       field_selection *selection, bw_error *error) {
    path_segment group, member = {};
    field_location *first = &selection->first;
    const char *remainder = parse_segment(path, &group);
    if (*remainder != '.' || *parse_segment(remainder + 1, &member))
        bwi_set_error(error, BW_ERROR_UNKNOWN_FIELD, "expected a path such as objects[3].vx");
    else if (find_field(state_layout, group.name, member.name, first, error) &&
             resolve_index(&group, first->group->count, allow_wildcard, &first->group_element,
                           &selection->all_group_elements, error) &&
             resolve_index(&member, first->descriptor->count, allow_wildcard, &first->element,
                           &selection->all_elements, error))
        return true;
    bwi_set_error_location(error, (error_location){.key = path});
    return false;
}

bool bwi_parse_field_selection(const layout *state_layout, const char *path,
                               field_selection *selection, bw_error *error) {
    return parse_path(state_layout, path, true, selection, error);
}

bool bwi_parse_field_path(const layout *state_layout, const char *path, field_location *location,
                          bw_error *error) {
    field_selection selection;
    if (!parse_path(state_layout, path, false, &selection, error))
        return false;
    *location = selection.first;
    return true;
}

void bwi_append_field_path(text_buffer *out, const field_location *location) {
    bwi_text_append(out, location->group->name);
    if (location->group->count)
        bwi_text_printf(out, "[%u]", location->group_element);
    bwi_text_printf(out, ".%s", location->descriptor->name);
    if (location->descriptor->count)
        bwi_text_printf(out, "[%u]", location->element);
}
