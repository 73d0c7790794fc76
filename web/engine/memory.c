/* Elite's slot table, blocks and heaps. */
#include "session.h"

#include <string.h>

static void put_working_block(const session *session, json_writer *response, bw_error *error) {
    char *report = bw_world_report(session->display_world, BW_REPORT_MEMORY, session->working_slot);
    json *root = report ? bwi_json_parse_utf8("memory", 1, report, strlen(report), error) : nullptr;
    if (bwi_json_get_member(root, "stored"))
        bwi_json_put_copy(response, "working", bwi_json_get_member(root, "stored"));
    bwi_json_free(root);
    bw_free(report);
}

bool handle_get_memory(session *session, json *request, json_writer *response, bw_error *error) {
    int slot = read_request_slot(request);
    const bw_world *world = session->stage_world ? session->stage_world : session->world;
    put_owned_members(response, bw_world_report(world, BW_REPORT_MEMORY, slot));
    if (session->stage_world && slot == session->working_slot)
        put_working_block(session, response, error);
    if (bw_world_type_in(get_display_world(session), slot))
        bwi_json_put_string(response, "decision", bwi_text_get_string(&session->decisions[slot]));
    return true;
}
