/* Read-only queries: the type table, one ship's blueprint, and fields by path. */
#include "commands.h"

bool handle_list_types(session *session, json *, json_writer *response, bw_error *) {
    put_owned_members(response, bw_world_report(session->world, BW_REPORT_TYPES, BW_NO_SLOT));
    return true;
}

bool handle_inspect_ship(session *session, json *request, json_writer *response, bw_error *) {
    int slot = read_request_slot(request);
    put_owned_members(response, bw_world_report(get_display_world(session), BW_REPORT_SHIP, slot));
    return true;
}

/* Returns the value of the field at each of "paths". */
bool handle_get_fields(session *session, json *request, json_writer *response, bw_error *error) {
    const bw_world *world = get_display_world(session);
    bwi_json_begin_array(response, "values");
    JSON_EACH(path, bwi_json_get_required(request, "paths")) {
        bw_place field_ref;
        if (!bw_find_place(bw_world_form(world), bwi_json_read_string(path, ""), &field_ref, error))
            return false;
        bwi_json_put_int(response, nullptr, bw_world_get(world, &field_ref));
    }
    bwi_json_end_array(response);
    return true;
}
