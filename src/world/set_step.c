/* The step `set`, which changes any field by its path. */
#include "world/field_path.h"
#include "world/fields.h"
#include "world/scene.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A scene omits the fields that follow from others, so not every valid state can be saved. */
static bool check_round_trip(const bw_world *world, bw_error *error) {
    bw_world copy;
    if (!bwi_scene_round_trip(world, &copy, error))
        return false;
    field_location location;
    bool is_equal = !bwi_layout_find_difference(world->ops->get_layout(world), world->state,
                                                copy.state, &location);
    if (!is_equal) {
        const uint8_t *base =
            (uint8_t *)copy.state + group_get_offset(location.group, location.group_element);
        bwi_set_error(error, BW_ERROR_INVALID_STATE, "%s.%s would come back as %" PRId64,
                      location.group->name, location.descriptor->name,
                      bwi_field_get_value(location.descriptor, base, location.element));
    }
    bwi_world_destroy(&copy);
    return is_equal;
}

static void run_set_step(bw_world *world, json *changes, json_writer *) {
    const world_ops *ops = world->ops;
    const layout *state_layout = ops->get_layout(world);
    void *previous_state =
        memcpy(bwi_realloc_or_exit(nullptr, ops->state_size), world->state, ops->state_size);
    bw_error error;
    JSON_EACH(change, bwi_json_require_object(changes)) {
        field_location location;
        if (!bwi_parse_field_path(state_layout, change->key, &location, &error)) {
            bwi_json_set_error_code(change, error.code, "%s", get_error_cause(&error));
            break;
        }
        uint8_t *base =
            (uint8_t *)world->state + group_get_offset(location.group, location.group_element);
        bwi_field_set_value(location.descriptor, base, location.element,
                            bwi_read_field_element(change, location.descriptor));
    }
    if (bwi_json_is_ok(changes) && !bwi_world_check_state(world, state_layout, &error))
        bwi_json_set_error(changes, "that would contradict the rest of the state: %s",
                           error.message);
    if (bwi_json_is_ok(changes) && !ops->can_save_any_state && !check_round_trip(world, &error))
        bwi_json_set_error(changes, "a saved scene could not hold that: %s", error.message);
    if (!bwi_json_is_ok(changes))
        memcpy(world->state, previous_state, ops->state_size);
    free(previous_state);
}

const step_handler bwi_set_step = {"set", run_set_step};
