/* Ticks, and their input. */
#include "util/parse.h"
#include "world/run_log.h"
#include "world/warnings.h"

#include <inttypes.h>

static void notify_after_tick(const bw_world *world) {
    for (listener_id id = 0; world->observer && id < LISTENER_COUNT; id++)
        if (world->listeners[id].after_tick)
            world->listeners[id].after_tick(world->listeners[id].context);
}

bool bwi_world_run_ticks(bw_world *world, uint64_t ticks, json_writer *events,
                         const bw_watcher *callbacks) {
    uint64_t logged_ticks = world->ticks_run;
    for (; ticks && !world->is_over; ticks--, world->tick_in_step++) {
        world_notify_before_change(world);
        world->is_ticking = true;
        world->is_over = !world->ops->tick(world, events);
        world->is_ticking = false;
        world->ticks_run++;
        notify_after_tick(world);
        world_update_warnings(world, nullptr);
        if (!callbacks || !callbacks->after_tick)
            continue;
        bwi_run_log_add_ticks(world, 1);
        logged_ticks++;
        if (!callbacks->after_tick(callbacks->context))
            return false;
    }
    if (world->run_log)
        bwi_run_log_add_ticks(world, world->ticks_run - logged_ticks);
    return true;
}

static bool check_input(const bw_world *world, uint32_t ticks, bw_error *error) {
    if (world->keys & ~(uint64_t)world->valid_keys)
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                             "input.keys 0x%" PRIx64
                             " has bits outside the valid key mask 0x%" PRIx32,
                             world->keys, world->valid_keys);
    return !ticks || world->ops->check_tick(world, error);
}

int64_t bw_world_tick(bw_world *world, bw_input input, uint32_t ticks, bw_error *error) {
    bw_error discarded; /* OR_DISCARD would zero this on every call */
    error = error ? error : &discarded;
    world->keys = input.keys;
    world->timing = input.timing ? *input.timing : (bw_timing){};
    if (!bwi_world_check_fingerprint(world, error) || !check_input(world, ticks, error))
        return -1;
    json_writer *events = world->keep_flags & BW_KEEP_EVENTS ? &world->events : nullptr;
    uint64_t start_tick = world->ticks_run;
    world->is_over = bw_world_is_over(world);
    world->tick_in_step = 0;
    bwi_text_clear(&world->events);
    bwi_json_begin_array(events, nullptr);
    bwi_world_run_ticks(world, ticks, events, nullptr);
    bwi_json_end_array(events);
    return (int64_t)(world->ticks_run - start_tick);
}

const char *bw_world_events(const bw_world *world) {
    return world->events.length ? world->events.chars : "[]";
}

uint64_t bw_world_ticks(const bw_world *world) {
    return world->ticks_run;
}

/* The state takes precedence over world->over, since the caller may have written to it. */
bool bw_world_is_over(const bw_world *world) {
    return world->ops->has_ended ? world->ops->has_ended(world) : world->is_over;
}

const char *bw_world_ending(const bw_world *world) {
    return bw_world_is_over(world) ? world->ops->get_end_reason(world) : nullptr;
}

const char *bw_world_key_name(const bw_world *world, unsigned bit) {
    return bit < 32 && world->valid_keys >> bit & 1 ? world->ops->key_names[bit] : nullptr;
}

uint32_t bw_world_find_key(const bw_world *world, const char *name, bw_error *error) {
    int bit = bwi_find_name(world->ops->key_names, name);
    if (bit >= 0)
        return UINT32_C(1) << bit;
    bwi_set_unknown_name_error(OR_DISCARD(error), BW_ERROR_INVALID_VALUE, "key", name,
                               world->ops->key_names);
    return 0;
}
