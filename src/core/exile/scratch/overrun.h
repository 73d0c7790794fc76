/* The original stores each property of its objects in a separate table, one after another, and
 * sometimes indexes them with an out-of-range slot or sprite. The bytes that it reads from the
 * following table affect play, so these functions return the same values. */
#ifndef BEEBWORLD_CORE_EXILE_SCRATCH_OVERRUN_H
#define BEEBWORLD_CORE_EXILE_SCRATCH_OVERRUN_H

#include "core/exile/game/game.h"

/* The slot after the last, which holds only a position: a creature's destination tile. */
enum { EXILE_WAYPOINT_SLOT = BW_EXILE_SLOTS };

/* The properties of an object that other objects read. */
typedef struct exile_slot_entry {
    uint16_t x, y;
    exile_size size; /* with the flip bits */
    uint8_t type, site;
} exile_slot_entry;

/* These accept any `slot`. */
exile_slot_entry bwi_exile_read_slot_entry(const exile_update *update, uint8_t slot);
uint8_t bwi_exile_read_slot_type(const exile_update *update, uint8_t slot);
uint8_t bwi_exile_read_slot_row(const exile_update *update, uint8_t slot);

/* Returns the size of `object`, with the flip bits. */
static inline exile_size exile_get_object_size(const bw_exile_data *data,
                                               const bw_exile_object *object) {
    if (!exile_get_custom_type(data, object->type))
        return bwi_exile_sprite_sizes[object->sprite];
    exile_body body = exile_get_body(data, object);
    return (exile_size){body.width, body.height};
}

#endif
