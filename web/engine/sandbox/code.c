/* The source and machine code of one stage of a step, which is run on a copy of the world. */
#include "commands.h"

typedef struct code_query {
    bw_world *world;
    json_writer *response;
    int remaining_stages; /* before the requested stage */
    bool has_original;
    bw_error error; /* why there is no machine code */
} code_query;

static void observe_stage(void *context, const bw_event *event) {
    code_query *query = context;
    if (query->remaining_stages-- != 0)
        return;
    put_owned_json(query->response, "source",
                   bw_world_stage_source(query->world, event, BW_CODE_JSON));
    char *listing = query->has_original
                        ? bw_world_machine_code(query->world, event, BW_CODE_JSON, &query->error)
                        : nullptr;
    if (!put_owned_json(query->response, "machine", listing))
        bwi_json_put_string(query->response, "machineCodeError", query->error.message);
}

/* Returns the code of stage "index" of the step in the payload. */
bool handle_get_code(session *session, json *request, json_writer *response, bw_error *error) {
    code_query query = {bw_world_copy(session->world), response,
                        read_request_int(request, "index", 0, INT32_MAX)};
    query.has_original = bw_world_attach_original(query.world, &query.error);
    bool ok = run_observed_step(query.world, &session->payload,
                                &(bw_observer){observe_stage, &query}, error);
    bw_world_free(query.world);
    return ok;
}
