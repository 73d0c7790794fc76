/* Scenes saved by Mark Moxon's Elite Universe Editor. */
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/slots.h"
#include "original/loader/elite/universe_file.h"
#include "world/elite/ops.h"

static bool read_universe(const universe_file *file, bw_elite_bubble *bubble, bw_error *error) {
    const elite_version *version = elite_get_version(bubble);
    for (unsigned slot = 0; slot < version->slot_count && file->bytes[UNIVERSE_SLOTS_OFFSET + slot];
         slot++) {
        unsigned number = file->bytes[UNIVERSE_SLOTS_OFFSET + slot],
                 type = bwi_elite_number_to_type(version, number);
        if (!type)
            return bwi_set_error_at(error, BW_ERROR_CORRUPT_FILE, (error_location){file->name},
                                    "slot %u holds type %u, which Elite lacks", slot, number);
        if (!bwi_elite_can_occupy_slot(bubble, slot, type))
            return bwi_set_error_at(error, BW_ERROR_CORRUPT_FILE, (error_location){file->name},
                                    "a %s cannot be in slot %u", bw_elite_type_name(type), slot);
        bubble->slots[slot] = (uint8_t)type;
        bw_elite_ship *ship = &bubble->ships[slot];
        *ship = bwi_elite_decode_block(version, file->bytes + UNIVERSE_BLOCKS_OFFSET +
                                                    slot * version->block_stride);
        /* The file has no line heaps, so nothing is on screen, and explosions begin again. */
        if (ship->flags & BW_ELITE_EXPLODING)
            ship->flags |= BW_ELITE_KILLED;
        ship->flags &= ~(BW_ELITE_DRAWN | BW_ELITE_EXPLODING);
        if (elite_is_body(type)) {
            ship->flags &= ~BW_ELITE_KILLED;
            ship->traits &= ~BW_ELITE_GONE;
        }
    }
    return true;
}

bool bwi_elite_convert_universe_to_scene(const universe_file *file, text_buffer *out,
                                         bw_error *error) {
    bw_elite_bubble bubble;
    bw_elite_init(&bubble, BW_ELITE_6502SP);
    if (!read_universe(file, &bubble, error))
        return false;
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "format", SCENE_FORMAT);
    bwi_json_put_string(out, "world", bwi_elite_world_ops.name);
    bwi_json_put_bool(out, "behaviour", false);
    bwi_json_put_string(out, "version", bwi_elite_version_names[bubble.version]);
    bwi_json_begin_array(out, "ships");
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(&bubble); slot++) {
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_string(out, "type", bw_elite_type_name(bubble.slots[slot]));
        bwi_elite_put_block(out, bubble.version, &bubble.ships[slot]);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
    bwi_json_end_object(out);
    return true;
}
