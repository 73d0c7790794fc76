/* The field tables and their values, for the register panel and the plot. */
#include "session.h"

#include <math.h>
#include <string.h>

/* The fields of one group: the indices from `start` up to, but not including, `end`. */
typedef struct field_range {
    bw_form world_type;
    size_t start, end;
    bw_field first_field;
} field_range;

static bool is_same_group(const bw_field *a, const bw_field *b) {
    return strcmp(a->group, b->group) == 0 && !((a->flags ^ b->flags) & BW_FIELD_WHOLE_GAME);
}

/* Advances `range` to the next group. Returns false after the last. */
static bool advance_group(field_range *range) {
    range->start = range->end;
    if (!bw_describe_field(range->world_type, range->start, &range->first_field))
        return false;
    bw_field field;
    while (bw_describe_field(range->world_type, range->end, &field) &&
           is_same_group(&field, &range->first_field))
        range->end++;
    return true;
}

static bw_field get_field(const field_range *range, size_t index) {
    bw_field field;
    bw_describe_field(range->world_type, index, &field);
    return field;
}

static void put_field_description(json_writer *response, const bw_world *world, bw_field field) {
    static const char *const encodings[] = {
        "unsigned", "signed", "sign-magnitude", "boolean", "choice", "bits", "hex"};
    bwi_json_begin_object(response, nullptr);
    bwi_json_put_string(response, "name", field.name);
    bwi_json_put_string(response, "meaning", field.meaning);
    char *original = bw_world_translate_original(world, field.original);
    bwi_json_put_string(response, "original", original);
    bw_free(original);
    bwi_json_put_string(response, "encoding", encodings[field.encoding]);
    bwi_json_put_int(response, "count", field.count);
    bwi_json_put_int(response, "width",
                     field.mask ? __builtin_popcount(field.mask) : 8 * (int)field.size);
    bwi_json_put_bool(response, "traced", field.flags & BW_FIELD_TRACED);
    bwi_json_begin_array(response, "names");
    for (const char *const *name = field.names; name && *name; name++)
        bwi_json_put_string(response, nullptr, *name);
    for (int value = 0; bw_field_value_name(field.group, field.name, value); value++)
        bwi_json_put_string(response, nullptr, bw_field_value_name(field.group, field.name, value));
    bwi_json_end_array(response);
    bwi_json_begin_array(response, "elementNames");
    for (uint32_t i = 0; field.encoding != BW_BYTES && i < field.count; i++) {
        const char *name = bw_field_element_name(field.group, field.name, i);
        bwi_json_put_string(response, nullptr, name ? name : "");
    }
    bwi_json_end_array(response);
    bwi_json_end_object(response);
}

bool handle_describe_fields(session *session, json *, json_writer *response, bw_error *) {
    bwi_json_begin_array(response, "keys");
    for (unsigned bit = 0; bw_world_key_name(session->world, bit); bit++)
        bwi_json_put_string(response, nullptr, bw_world_key_name(session->world, bit));
    bwi_json_end_array(response);
    bwi_json_begin_array(response, "groups");
    for (field_range range = {bw_world_form(session->world)}; advance_group(&range);) {
        bwi_json_begin_object(response, nullptr);
        bwi_json_put_string(response, "name", range.first_field.group);
        bwi_json_put_int(response, "count", range.first_field.group_count);
        bwi_json_put_bool(response, "perSlot", range.first_field.flags & BW_FIELD_PER_SLOT);
        bwi_json_begin_array(response, "fields");
        for (size_t index = range.start; index < range.end; index++)
            put_field_description(response, session->world, get_field(&range, index));
        bwi_json_end_array(response);
        bwi_json_end_object(response);
    }
    bwi_json_end_array(response);
    return true;
}

/* An array whose elements have aliases, as position has x, y and z, is shown only by those. */
static bool is_field_displayed(const field_range *range, bw_field field) {
    constexpr uint32_t MAX_ELEMENTS = 40;
    for (size_t index = range->start; field.count && index < range->end; index++) {
        bw_field other = get_field(range, index);
        if (other.flags & BW_FIELD_ALIAS && other.offset == field.offset &&
            other.mask == field.mask)
            return false;
    }
    return field.count <= MAX_ELEMENTS;
}

/* Writes [bits, value] for each element of each field of the struct that `selector` names. */
static void put_struct_values(json_writer *response, const bw_world *world, json *selector) {
    uint32_t struct_index = (uint32_t)read_request_int(selector, "index", 0, UINT16_MAX);
    field_range range = {bw_world_form(world)};
    for (int i = read_request_int(selector, "group", 0, UINT16_MAX); i >= 0; i--)
        advance_group(&range);
    for (size_t index = range.start; index < range.end; index++) {
        bool displayed = is_field_displayed(&range, get_field(&range, index));
        bw_place field_ref;
        bwi_json_begin_array(response, nullptr);
        for (uint32_t i = 0;
             displayed && bw_field_place(range.world_type, index, struct_index, i, &field_ref);
             i++) {
            bwi_json_begin_array(response, nullptr);
            bwi_json_put_int(response, nullptr, bw_world_get_bits(world, &field_ref));
            bwi_json_put_int(response, nullptr, bw_world_get(world, &field_ref));
            bwi_json_end_array(response);
        }
        bwi_json_end_array(response);
    }
}

static void put_slot_types(json_writer *response, const bw_world *world) {
    bwi_json_begin_array(response, "slots");
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++) {
        const char *type = bw_world_type_in(world, slot);
        bwi_json_put_string(response, nullptr, type ? type : "");
    }
    bwi_json_end_array(response);
}

/* Returns each slot's type, the notice, the plot, and the values of the optional "struct". */
bool handle_get_values(session *session, json *request, json_writer *response, bw_error *) {
    const bw_world *world = get_display_world(session);
    put_slot_types(response, world);
    const char *notice = bw_world_notice(world);
    bwi_json_put_string(response, "notice", notice ? notice : "");
    bwi_json_begin_array(response, "fields");
    if (bwi_json_get_member(request, "struct"))
        put_struct_values(response, world, bwi_json_get_member(request, "struct"));
    bwi_json_end_array(response);
    bwi_json_begin_array(response, "plot");
    for (int i = 0; i < session->plot_count; i++)
        bwi_json_put_int(response, nullptr, session->plot_values[i]);
    bwi_json_end_array(response);
    return true;
}

void update_plot_occupant(session *session) {
    /* The selection follows a ship of Elite's, so only Exile's can come to name another object. */
    if (!session->plot_group.length || !bw_world_exile_data(session->world))
        return;
    const char *type = bw_world_type_in(session->world, session->selected_slot);
    double x = 0, y = 0;
    bw_world_locate(session->world, session->selected_slot, &x, &y);
    /* An object may change its type, as a grenade does when it explodes, but it does so in place.
     */
    bool has_jumped = fabs(x - session->occupant_x) > 1 || fabs(y - session->occupant_y) > 1;
    if (type && (!session->occupant_type || (type != session->occupant_type && has_jumped)))
        session->plot_count = 0;
    session->occupant_type = type;
    session->occupant_x = x;
    session->occupant_y = y;
}

static bool find_plotted_field(session *session, bw_error *error) {
    text_buffer path = {};
    if (session->plot_group.length)
        bwi_text_printf(&path, "%s[%d].", session->plot_group.chars,
                        session->selected_slot < 0 ? 0 : session->selected_slot);
    bwi_text_append(&path, session->plot_path.chars);
    bool ok =
        bw_find_place(bw_world_form(session->world), path.chars, &session->plotted_field, error);
    bwi_text_free(&path);
    session->plotted_slot = session->selected_slot;
    return ok;
}

void append_plot_value(session *session) {
    if (!session->plot_path.length)
        return;
    update_plot_occupant(session);
    if (session->plot_group.length && (!bw_world_type_in(session->world, session->selected_slot) ||
                                       (session->plotted_slot != session->selected_slot &&
                                        !find_plotted_field(session, nullptr))))
        return;
    int64_t *values = session->plot_values;
    if (session->plot_count == MAX_PLOT_POINTS)
        memmove(values, values + 1, --session->plot_count * sizeof *values);
    values[session->plot_count++] = bw_world_get(session->world, &session->plotted_field);
}

static void read_request_text(json *request, const char *key, text_buffer *text) {
    bwi_text_clear(text);
    bwi_text_append(text, bwi_json_read_string(bwi_json_get_member(request, key), ""));
}

/* Starts a plot of the field at "path", or stops plotting if there is none. With "group", "path" is
 * a field of the object in "slot", and the plot follows that object. */
bool handle_set_plot(session *session, json *request, json_writer *, bw_error *error) {
    read_request_text(request, "group", &session->plot_group);
    read_request_text(request, "path", &session->plot_path);
    session->selected_slot = read_request_selection(request);
    session->plot_count = 0;
    bool ok = !session->plot_path.length || find_plotted_field(session, error);
    if (!ok)
        bwi_text_clear(&session->plot_path);
    append_plot_value(session);
    return ok;
}
