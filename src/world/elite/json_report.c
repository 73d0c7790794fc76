/* The JSON reports on Elite's memory and on one ship. */
#include "world/elite/ops.h"

#include "beebworld/elite_draw.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/types.h"
#include "core/elite/draw/draw.h"

static void put_slot(json_writer *out, const bw_world *world, unsigned slot) {
    const bw_elite_bubble *bubble = world->state;
    unsigned type = bubble->slots[slot];
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_string(out, "type", type ? bw_elite_type_name(type) : "");
    bwi_json_put_int(out, "number", bw_elite_type_number(bubble->version, type));
    bwi_json_put_int(out, "block", elite_get_block_address(elite_get_version(bubble), slot));
    if (bwi_elite_get_const_heap(bubble, slot)) {
        bwi_json_put_int(out, "heap", bubble->ships[slot].heap);
        bwi_json_put_int(out, "heapSize",
                         elite_get_blueprint(bubble, elite_get_world_data(world), type).heap_size);
    }
    bwi_json_end_object(out);
}

void bwi_elite_put_memory_report(json_writer *out, const bw_world *world, int selected_slot) {
    const bw_elite_bubble *bubble = world->state;
    const elite_version *version = elite_get_version(bubble);
    bwi_json_put_string(out, "version", bwi_elite_version_names[bubble->version]);
    bwi_json_put_string(out, "view", bwi_elite_view_names[bubble->player.view]);
    bwi_json_put_int(out, "speed", bubble->player.speed);
    bwi_json_put_int(out, "slotTable", version->slot_table);
    bwi_json_put_int(out, "addressTable", version->address_table);
    bwi_json_put_int(out, "blockSize", version->block_stride);
    bwi_json_put_int(out, "heapTop", version->heap_top);
    bwi_json_put_int(out, "heapBottom", bubble->heap_bottom);
    bwi_json_begin_array(out, "slots");
    for (unsigned slot = 0; slot < version->slot_count; slot++)
        put_slot(out, world, slot);
    bwi_json_end_array(out);

    if (world->ops->get_slot_type_name(world, selected_slot)) {
        uint8_t bytes[ELITE_MAX_BLOCK_SIZE];
        bwi_elite_encode_block(version, &bubble->ships[selected_slot], bytes);
        bwi_json_put_hex(out, "stored", bytes, version->block_size);
    }
}

static void put_model(json_writer *out, const bw_elite_model *model) {
    bwi_json_begin_array(out, "vertices");
    for (const bw_elite_vertex *vertex = model->vertices;
         vertex < model->vertices + model->vertex_count; vertex++)
        bwi_json_put_ints(out, nullptr, (int[]){vertex->at[0], vertex->at[1], vertex->at[2]}, 3);
    bwi_json_end_array(out);
    bwi_json_begin_array(out, "edges");
    for (const bw_elite_edge *edge = model->edges; edge < model->edges + model->edge_count; edge++)
        bwi_json_put_ints(out, nullptr, (int[]){edge->vertices[0], edge->vertices[1]}, 2);
    bwi_json_end_array(out);
    bwi_json_put_int(out, "faces", model->face_count);
}

static void put_parameters(json_writer *out, bw_elite_blueprint blueprint) {
    bwi_json_begin_object(out, "figures");
    bwi_json_put_int(out, "heap bytes", blueprint.heap_size);
    bwi_json_put_int(out, "top speed", blueprint.max_speed);
    bwi_json_put_int(out, "energy", blueprint.energy);
    bwi_json_put_int(out, "laser", blueprint.laser);
    bwi_json_put_int(out, "missiles", blueprint.missiles);
    bwi_json_put_int(out, "target area", blueprint.target_area);
    bwi_json_put_int(out, "bounty, in tenths", blueprint.bounty);
    bwi_json_end_object(out);
}

/* Reports the blueprint of the ship in `selected_slot`, and its heap as drawing it now would
 * leave it. */
void bwi_elite_put_ship_report(json_writer *out, const bw_world *world, int selected_slot) {
    const bw_elite_data *data = elite_get_world_data(world);
    bw_elite_bubble bubble_copy = *(const bw_elite_bubble *)world->state;
    if (!world->ops->get_slot_type_name(world, selected_slot) ||
        elite_is_body(bubble_copy.slots[selected_slot]))
        return;
    unsigned slot = (unsigned)selected_slot, type = bubble_copy.slots[slot];
    bw_elite_blueprint blueprint = elite_get_blueprint(&bubble_copy, data, type);
    put_parameters(out, blueprint);
    put_model(out, bwi_elite_get_model(&bubble_copy, data, type));
    if (!bwi_elite_get_const_heap(&bubble_copy, slot))
        return;
    bw_elite_draw_ships(&bubble_copy, data, nullptr, nullptr);
    bwi_json_put_bool(out, "drawn", bubble_copy.ships[slot].flags & BW_ELITE_DRAWN);
    bwi_json_put_bool(out, "exploding", bubble_copy.ships[slot].flags & BW_ELITE_EXPLODING);
    bwi_json_put_hex(out, "heap", bwi_elite_get_const_heap(&bubble_copy, slot),
                     blueprint.heap_size);
}
