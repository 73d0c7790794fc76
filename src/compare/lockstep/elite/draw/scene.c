/* A drawing case as a scene, for vectors and for reports of a mismatch. */
#include "compare/lockstep/elite/draw/cases.h"
#include "core/elite/bubble/slots.h"
#include "world/elite/ops.h"

#include <stdio.h>

static void write_drift_step(json_writer *out, const elite_draw_case *test_case, unsigned frame,
                             bw_elite_bubble *bubble) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_begin_object(out, "set");
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++) {
        bwi_elite_apply_drift(test_case, frame, &bubble->ships[slot]);
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            char path[32];
            snprintf(path, sizeof path, "ships[%u].position[%d]", slot, axis);
            bwi_json_put_int(out, path,
                             bw_elite_coordinate_value(bubble->ships[slot].position[axis]));
        }
    }
    bwi_json_end_object(out);
    bwi_json_end_object(out);
}

void bwi_elite_write_draw_case_scene(const elite_draw_case *test_case, text_buffer *line) {
    bw_elite_bubble bubble = test_case->bubble;
    bw_elite_data data = {0};
    bw_elite_blueprint blueprints[BW_ELITE_SLOTS];
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(&bubble); slot++) {
        unsigned type = bubble.slots[slot];
        if (elite_is_body(type))
            continue;
        bubble.ships[slot].flags &= (uint8_t)~(BW_ELITE_KILLED | BW_ELITE_EXPLODING);
        unsigned entry = bwi_elite_get_model_type(&bubble, type);
        if (!test_case->data.models[entry])
            continue;
        blueprints[slot] = elite_get_blueprint(&bubble, &test_case->data, entry);
        data.blueprints[entry] = &blueprints[slot];
        data.models[entry] = test_case->data.models[entry];
    }
    bwi_json_begin_object(line, nullptr);
    bwi_scene_write_case_header(&bwi_elite_world_ops, line, false);
    bwi_elite_put_blueprints(line, &bubble, &data);
    bwi_elite_put_bubble(line, &bubble, &data);
    bwi_json_begin_array(line, "steps");
    for (unsigned frame = 0; frame < test_case->drawn_frame_count; frame++) {
        if (frame)
            write_drift_step(line, test_case, frame, &bubble);
        bwi_json_put_raw(line, nullptr, "{\"draw\":{}}");
    }
    bwi_json_end_array(line);
    bwi_json_end_object(line);
}
