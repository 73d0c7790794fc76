/* Custom routines, which the library's user attaches to a type. They see a complete object,
 * whereas a turn keeps the flips and the target slot unpacked, so those are converted at every
 * call and return. */
#include "beebworld/exile_routine.h"
#include "core/exile/game/creatures/routines.h"
#include "core/exile/physics/water.h"

/* Validates and unpacks the object that a custom routine may have changed. Returns NULL if the
 * engine did not create `turn`. */
static exile_update *sync_from_turn(const bw_exile_turn *turn) {
    exile_update *update = turn ? turn->engine : nullptr;
    if (!update)
        return nullptr;
    bw_exile_object *object = &update->object;
    if (object->type >= BW_EXILE_TYPES)
        object->type = update->previous.type;
    if (object->sprite >= BW_EXILE_SPRITES)
        object->sprite = update->previous.sprite;
    if ((object->target & EXILE_TARGET_SLOT) >= BW_EXILE_SLOTS)
        object->target = (object->target & ~EXILE_TARGET_SLOT) | update->target_slot;
    if (object->touching >= BW_EXILE_SLOTS)
        object->touching |= BW_EXILE_NOT_TOUCHING;
    exile_unpack_object(update);
    return update;
}

bool bwi_exile_run_custom_routine(exile_update *update) {
    const bw_exile_data *data = update->data;
    uint8_t type = update->object.type;
    if (type >= data->type_count || !data->types[type].routine)
        return false;
    bw_exile_turn turn = {.self = &update->object,
                          .slot = update->slot,
                          .game = update->game,
                          .context = data->types[type].routine_context,
                          .wet = !update->fixed && exile_is_last_test_wet(update->world),
                          .engine = update};
    exile_pack_object(update);
    data->types[type].routine(&turn);
    sync_from_turn(&turn);
    /* The game's own routines compare the new flips with these. */
    update->object.flags &= ~EXILE_FLIPS;
    update->object.flags |= update->previous.flags & EXILE_FLIPS;
    return true;
}

void bw_exile_turn_as_original(bw_exile_turn *turn) {
    exile_update *update = sync_from_turn(turn);
    if (!update)
        return;
    exile_type_routine *routine = bwi_exile_get_routine(update->object.type);
    set_scratch_to_site_byte(update);
    if (routine)
        routine(update);
    exile_pack_object(update);
}

uint8_t bw_exile_turn_random(bw_exile_turn *turn) {
    const exile_update *update = sync_from_turn(turn);
    /* The carry stops a generator of all zeros from staying at zero. */
    return update ? exile_advance_generator(update->world, update->world->frame, true).value : 0;
}

static bool is_another_object(const exile_update *update, int slot) {
    return update && slot != update->slot && exile_is_slot_occupied(update->world, slot);
}

bool bw_exile_turn_can_see(bw_exile_turn *turn, int slot) {
    exile_update *update = sync_from_turn(turn);
    return is_another_object(update, slot) &&
           bwi_exile_cast_ray_to_slot(update, (uint8_t)slot, EXILE_SIGHT_RANGE).is_clear;
}

int bw_exile_turn_launch(bw_exile_turn *turn, int type, int8_t vx, int8_t vy) {
    exile_update *update = sync_from_turn(turn);
    if (!update || type < 0 || type >= BW_EXILE_TYPES)
        return BW_NO_SLOT;
    update->vector = (bw_exile_vector){vx, vy};
    return bwi_exile_launch_object(update, (uint8_t)type);
}

void bw_exile_turn_hurt(bw_exile_turn *turn, int slot, uint8_t amount) {
    exile_update *update = sync_from_turn(turn);
    if (is_another_object(update, slot))
        bwi_exile_apply_damage(update, (uint8_t)slot, amount);
}

void bw_exile_turn_remove(bw_exile_turn *turn) {
    exile_update *update = sync_from_turn(turn);
    if (update)
        exile_mark_for_removal(update);
}
