#include "core/exile/scratch/overrun.h"

#include "core/bits/divide.h"
#include "core/exile/landscape/level_data.h"

/* The offset of each table. Fractions have an extra entry for the waypoint, and tiles another
 * for the waterfall. */
enum {
    TYPES = 0,
    SPRITES = TYPES + BW_EXILE_SLOTS,
    X_FRACTIONS = SPRITES + BW_EXILE_SLOTS,
    COLUMNS = X_FRACTIONS + BW_EXILE_SLOTS + 1,
    Y_FRACTIONS = COLUMNS + BW_EXILE_SLOTS + 2,
    ROWS = Y_FRACTIONS + BW_EXILE_SLOTS + 1,
    FLAGS = ROWS + BW_EXILE_SLOTS + 2,
    ORIGINS = FLAGS + 10 * BW_EXILE_SLOTS,
    SITES = ORIGINS + 2 * BW_EXILE_SLOTS
};

static uint8_t read_position_byte(const exile_update *update, unsigned offset) {
    const bw_exile_leftovers *saved_scratch = &update->game->leftovers;
    bool is_x = offset < Y_FRACTIONS;
    unsigned slot = offset - (is_x ? X_FRACTIONS : Y_FRACTIONS);
    bool is_high_byte = slot > EXILE_WAYPOINT_SLOT;
    slot -= is_high_byte ? EXILE_WAYPOINT_SLOT + 1 : 0;
    if (slot > EXILE_WAYPOINT_SLOT)
        return 0; /* the waterfall's entry, which play cannot reach */

    uint16_t position = is_x ? saved_scratch->waypoint_x : saved_scratch->waypoint_y;
    if (slot < BW_EXILE_SLOTS)
        position = is_x ? update->world->objects[slot].x : update->world->objects[slot].y;
    return is_high_byte ? get_high_byte(position) : get_low_byte(position);
}

static uint8_t read_object_table(const exile_update *update, unsigned offset) {
    const bw_exile_object *objects = update->world->objects;
    if (offset < SPRITES)
        return objects[offset].type;
    if (offset < X_FRACTIONS)
        return objects[offset - SPRITES].sprite;
    if (offset < FLAGS)
        return read_position_byte(update, offset);
    if (offset >= SITES)
        return update->game->sites[offset - SITES];

    const bw_exile_object *object = &objects[(offset - FLAGS) % BW_EXILE_SLOTS];
    const uint8_t later_tables[] = {object->flags,       object->palette, (uint8_t)object->vx,
                                    (uint8_t)object->vy, object->target,  object->tx,
                                    object->energy,      object->ty,      object->touching,
                                    object->timer,       object->site,    object->state};
    return later_tables[(offset - FLAGS) / BW_EXILE_SLOTS];
}

/* The widths are followed by the heights, and then by the sprites' positions in the sheet. */
static uint8_t read_sprite_table(const exile_update *update, unsigned offset) {
    unsigned sprite = get_remainder(offset, BW_EXILE_SPRITES);
    switch (divide_unsigned(offset, BW_EXILE_SPRITES)) {
    case 0:
        return bwi_exile_sprite_sizes[sprite].width;
    case 1:
        return bwi_exile_sprite_sizes[sprite].height;
    case 2:
        return bwi_exile_get_sheet(update->data)->left[sprite];
    default:
        return bwi_exile_get_sheet(update->data)->top[sprite];
    }
}

exile_slot_entry bwi_exile_read_slot_entry(const exile_update *update, uint8_t slot) {
    if (slot < BW_EXILE_SLOTS) {
        const bw_exile_object *object = &update->world->objects[slot];
        return (exile_slot_entry){object->x, object->y, exile_get_object_size(update->data, object),
                                  object->type, object->site};
    }
    unsigned sprite = read_object_table(update, SPRITES + slot);
    return (exile_slot_entry){
        join_bytes(read_object_table(update, COLUMNS + slot),
                   read_object_table(update, X_FRACTIONS + slot)),
        join_bytes(read_object_table(update, ROWS + slot),
                   read_object_table(update, Y_FRACTIONS + slot)),
        {read_sprite_table(update, sprite), read_sprite_table(update, sprite + BW_EXILE_SPRITES)},
        read_object_table(update, TYPES + slot),
        read_object_table(update, ORIGINS + slot)};
}

uint8_t bwi_exile_read_slot_type(const exile_update *update, uint8_t slot) {
    return read_object_table(update, TYPES + slot);
}

uint8_t bwi_exile_read_slot_row(const exile_update *update, uint8_t slot) {
    if (slot < BW_EXILE_SLOTS)
        return get_high_byte(update->world->objects[slot].y);
    return read_object_table(update, ROWS + slot);
}
