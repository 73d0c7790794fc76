#include "core/exile/physics/lifecycle.h"

static uint16_t centre_in_tile(uint8_t tile, uint8_t size) {
    return join_bytes(tile, (uint8_t)~size >> 1);
}

// @stage BW_EXILE_STAGE_TELEPORT
bool bwi_exile_continue_teleport(exile_update *update) {
    bw_exile_object *object = &update->object;
    if (object->timer == 0) {
        object->flags &= ~EXILE_TELEPORTING;
        object->energy += object->energy < UINT8_MAX;
        return false;
    }
    if (object->timer == EXILE_VANISH_TICK) {
        object->y = join_bytes(EXILE_VANISH_TICK, get_low_byte(object->y));
    } else if (object->timer == EXILE_ARRIVE_TICK) {
        object->x = centre_in_tile(object->tx, update->width);
        object->y = centre_in_tile(object->ty, update->height);
        object->vx = object->vy = 0;
    }
    object->timer--;
    EXILE_OBSERVE(update, BW_EXILE_STAGE_TELEPORT, object->timer, object->tx, object->ty);
    return true;
}

void bwi_exile_clear_slot_references(bw_exile_world *world, uint8_t slot) {
    for (int i = 0; i < BW_EXILE_SLOTS; i++) {
        bw_exile_object *other = &world->objects[i];
        if (other->touching == slot)
            other->touching = rotate_right(slot, true).value;
        if ((other->target & EXILE_TARGET_SLOT) == slot)
            other->target = i;
    }
}

void bwi_exile_vacate_slot(exile_update *update) {
    bwi_exile_clear_slot_references(update->world, update->slot);
    update->object.x = get_low_byte(update->object.x);
    update->object.y = get_low_byte(update->object.y);
}
