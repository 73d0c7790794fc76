/* The route search, which the page runs in a worker's own instance. */
#include "beebworld/search.h"
#include "session.h"

static bw_search *current_search;

static bool run_round(bw_search *search, bw_error *error) {
    size_t task_count = bw_search_begin_round(search);
    for (size_t i = 0; i < task_count; i++) {
        size_t task_size, result_size;
        const void *task = bw_search_get_task(search, i, &task_size);
        const void *result = bw_search_run_task(search, task, task_size, &result_size, error);
        if (!result || !bw_search_set_result(search, i, result, result_size, error))
            return false;
    }
    return true;
}

/* Starts a search from the session's world for the goal in the payload. */
static bool handle_start_search(session *session, json *request, json_writer *, bw_error *error) {
    enum { MAX_MEMORY_MB = 128 };
    bw_search_options options = bw_search_get_default_options();
    options.max_ticks = (uint64_t)read_request_int(request, "maxTicks", 0, INT32_MAX);
    options.max_memory_mb = MAX_MEMORY_MB;
    bw_search_free(current_search);
    current_search = bw_search_new(session->world, &options, error);
    return current_search &&
           bw_search_add_goal(current_search, bwi_text_get_string(&session->payload), error);
}

/* Runs a round. Returns the progress and, if it has finished or "stop" is true, the route. */
static bool handle_continue_search(session *, json *request, json_writer *response,
                                   bw_error *error) {
    bw_search *search = current_search;
    if (!search)
        return bwi_set_error(error, BW_ERROR_INVALID_STATE, "no search has been started");
    if (!run_round(search, error))
        return false;
    bw_search_progress progress = bw_search_get_progress(search);
    bwi_json_put_int(response, "simulatedTicks", (int64_t)progress.simulated_ticks);
    bwi_json_put_int(response, "routeTicks", (int64_t)progress.route_ticks);
    bwi_json_put_bool(response, "found", progress.met_goal_count == progress.goal_count);
    if ((progress.status == BW_SEARCH_EXPLORING || progress.status == BW_SEARCH_SHORTENING) &&
        !bwi_json_read_bool(bwi_json_get_member(request, "stop"), false))
        return true;
    char *description = bw_search_describe(search);
    bwi_json_put_string(response, "description", description);
    bw_free(description);
    bw_world *world = bw_search_replay_route(search);
    bool ok = put_owned_json(response, "route", bw_world_export_run(world, false, error));
    bw_world_free(world);
    return ok;
}

REGISTER_COMMANDS({"start-search", handle_start_search},
                  {"continue-search", handle_continue_search})
