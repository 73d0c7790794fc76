/* The widget's engine. It reads only JSON, so the linker omits discs, archives and the 6502. */
#include "session.h"

bw_world *read_payload_world(session *session, json *request, bw_error *error) {
    return bw_world_parse(get_payload_name(request), session->payload.chars,
                          session->payload.length, nullptr, error);
}
