/* Running a case on the engine, and writing it as a scene. */
#include "compare/lockstep/elite/bubble/cases.h"

#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/slots.h"
#include "world/elite/ops.h"

bool bwi_elite_can_run_step(const bw_elite_bubble *bubble, const elite_step *step) {
    switch (step->action) {
    case ELITE_ADD:
        return bwi_elite_can_occupy_slot(bubble, bwi_elite_count_occupied_slots(bubble),
                                         step->number);
    case ELITE_STATION:
        return bubble->slots[ELITE_SUN_SLOT] == BW_ELITE_SUN;
    case ELITE_REMOVE:
        return bubble->slots[step->number] && !elite_is_body(bubble->slots[step->number]);
    default:
        return true;
    }
}

int bwi_elite_run_step(bw_elite_bubble *bubble, const bw_elite_data *data, const elite_step *step) {
    switch (step->action) {
    case ELITE_ADD:
        return bw_elite_add(bubble, data, step->number, &step->ship) >= 0;
    case ELITE_STATION:
        return bw_elite_add_station(bubble, data, &step->ship) >= 0;
    case ELITE_REMOVE:
        return bw_elite_remove(bubble, data, (int)step->number) == BW_OK;
    default:
        bw_elite_tick_many(bubble, 1, data, step->number);
        return 1;
    }
}

/* Eight bytes at a time, assembled so that byte order does not matter. */
static uint64_t mix_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t start = 0; start < size; start += 8) {
        uint64_t word = 0;
        for (size_t index = start; index < start + 8 && index < size; index++)
            word = word << 8 | bytes[index];
        hash = elite_mix_hash(hash, word);
    }
    return hash;
}

static uint64_t mix_group(uint64_t hash, const field_group *group, const void *world) {
    const uint8_t *base = (const uint8_t *)world + group->offset;
    for (unsigned index = 0; index < group->field_count; index++) {
        const field *descriptor = &group->fields[index];
        if (descriptor->encoding == FIELD_HEX || bwi_field_is_omitted(descriptor, base))
            continue;
        hash = descriptor->size == 1
                   ? mix_bytes(hash, base + descriptor->offset, field_count_elements(descriptor))
                   : bwi_hash_number(hash, bwi_field_get_bits(descriptor, base, 0));
    }
    return hash;
}

uint64_t bwi_elite_hash_bubble(uint64_t hash, const bw_elite_bubble *bubble) {
    const elite_version *version = elite_get_version(bubble);
    hash = mix_group(hash, &bwi_elite_bubble_layout.groups[ELITE_GROUP_BUBBLE], bubble);
    hash = mix_group(hash, &bwi_elite_bubble_layout.groups[ELITE_GROUP_PLAYER], bubble);
    hash = mix_bytes(hash, bubble->slots, sizeof bubble->slots);
    for (unsigned slot = 0; slot < version->slot_count; slot++) {
        uint8_t block[ELITE_MAX_BLOCK_SIZE];
        bwi_elite_encode_block(version, &bubble->ships[slot], block);
        hash = mix_bytes(hash, block, version->block_size);
    }
    size_t size = (size_t)version->heap_top - bubble->heap_bottom;
    hash = mix_bytes(hash, bubble->heap + BW_ELITE_HEAP_BYTES - size, size);
    return mix_bytes(hash, bubble->station_heap, sizeof bubble->station_heap);
}

static void write_step(json_writer *out, unsigned version, const elite_step *step) {
    bwi_json_begin_object(out, nullptr);
    if (step->action == ELITE_TICK || step->action == ELITE_REMOVE) {
        bwi_json_put_int(out, step->action == ELITE_TICK ? "tick" : "remove", step->number);
    } else {
        bwi_json_begin_object(out, step->action == ELITE_ADD ? "add" : "station");
        if (step->action == ELITE_ADD)
            bwi_json_put_string(out, "type", bw_elite_type_name(step->number));
        bwi_elite_put_block(out, version, &step->ship);
        bwi_json_end_object(out);
    }
    bwi_json_end_object(out);
}

static void write_custom_blueprint(json_writer *out, const elite_case *test_case) {
    bwi_json_begin_object(out, "blueprints");
    bwi_json_begin_object(out, bw_elite_type_name(test_case->custom_type));
    bwi_json_put_int(out, "heap_size", test_case->custom_blueprint.heap_size);
    bwi_json_put_int(out, "max_speed", test_case->custom_blueprint.max_speed);
    bwi_json_put_int(out, "energy", test_case->custom_blueprint.energy);
    bwi_json_put_int(out, "missiles", test_case->custom_blueprint.missiles);
    bwi_json_end_object(out);
    bwi_json_end_object(out);
}

void bwi_elite_write_case_scene(const elite_case *test_case, text_buffer *line) {
    bw_elite_bubble bubble = test_case->bubble;
    bwi_json_begin_object(line, nullptr);
    bwi_scene_write_case_header(&bwi_elite_world_ops, line, bubble.behaviour);
    if (test_case->custom_type)
        write_custom_blueprint(line, test_case);
    bwi_elite_put_bubble(line, &bubble, &test_case->data);
    bwi_json_begin_array(line, "steps");
    for (const elite_step *step = test_case->steps; step < test_case->steps + test_case->step_count;
         step++) {
        if (bwi_elite_can_run_step(&bubble, step)) {
            write_step(line, bubble.version, step);
            bwi_elite_run_step(&bubble, &test_case->data, step);
        }
    }
    bwi_json_end_array(line);
    bwi_json_end_object(line);
}
