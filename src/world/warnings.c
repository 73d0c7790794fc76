#include "world/warnings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void bwi_world_add_warning(const bw_world *world, const char *format, ...) {
    if (!world_accepts_warnings(world))
        return;
    constexpr size_t capacity = sizeof world->warnings->messages[0];
    char *message = world->warnings->messages[world->warnings->count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, capacity, format, arguments);
    va_end(arguments);
    size_t length = strlen(message);
    if (!world_accepts_warnings(world))
        snprintf(message + length, capacity - length, " (there will be no more such notes)");
}

void bwi_world_add_removal_warning(const bw_world *world, uint64_t tick, const char *type,
                                   int slot) {
    if (world->warnings && world->warnings->includes_removals)
        bwi_world_add_warning(world, "at tick %" PRIu64 " the %s in slot %d was removed", tick,
                              type, slot);
}

const char *bw_world_next_remark(bw_world *world) {
    warning_queue *queue = world->warnings;
    return queue && queue->read_count < queue->count ? queue->messages[queue->read_count++]
                                                     : nullptr;
}
