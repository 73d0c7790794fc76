/* The level's model, and the inspection of a world. */
#include "session.h"

#include "beebworld/inspect.h"
#include "beebworld/level.h"

static bool has_flag(json *request, const char *key) {
    return bwi_json_read_bool(bwi_json_get_member(request, key), false);
}

static bool handle_get_level(session *session, json *request, json_writer *response,
                             bw_error *error) {
    char *level =
        bw_world_write_level(get_display_world(session), has_flag(request, "tiles"), error);
    return put_owned_json(response, "level", level);
}

/* The payload, if "previous" is true, is the world to compare with. */
static bool handle_inspect_world(session *session, json *request, json_writer *response,
                                 bw_error *error) {
    bw_world *previous = nullptr;
    if (has_flag(request, "previous") && !(previous = read_payload_world(session, request, error)))
        return false;
    unsigned flags =
        BW_INSPECT_JSON | (has_flag(request, "playerOnly") ? BW_INSPECT_PLAYER_ONLY : 0);
    char *report = bw_world_inspect(get_display_world(session), previous, flags, error);
    bw_world_free(previous);
    return put_owned_json(response, "report", report);
}

REGISTER_COMMANDS({"get-level", handle_get_level}, {"inspect-world", handle_inspect_world})
