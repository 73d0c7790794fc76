#include "original/host/replay.h"

#include <stdlib.h>
#include <string.h>

static void append_field_name(text_buffer *name, const memory_reader *reader,
                              const field_location *location, uint32_t changed_bits) {
    const field *descriptor = location->descriptor;
    if (!reader->is_working_copy && location->group->count)
        bwi_text_printf(name, "%s[%u].", location->group->name, location->group_element);
    bwi_text_append(name, descriptor->name);
    if (descriptor->count)
        bwi_text_printf(name, "[%u]", location->element);
    if (descriptor->size > 1)
        bwi_text_append(name, changed_bits & 0xff     ? " (low)"
                              : changed_bits & 0xff00 ? " (high)"
                                                      : " (top)");
}

bool bwi_replay_append_field_name(replayer *replay, const memory_reader *reader, uint16_t address,
                                  text_buffer *name) {
    enum { TOP_BIT = 0x80 }; /* For some bytes, only this bit is read. */
    uint8_t *base_state = bwi_calloc_or_exit(reader->size),
            *changed_state = bwi_calloc_or_exit(reader->size);
    uint8_t *byte = &replay->host->cpu.memory[address];
    reader->read(replay, base_state);
    *byte ^= TOP_BIT;
    reader->read(replay, changed_state);
    *byte ^= TOP_BIT;
    field_location location;
    bool is_mapped =
        memcmp(base_state, changed_state, reader->size) != 0 &&
        bwi_layout_find_difference(reader->state_layout, base_state, changed_state, &location);
    if (is_mapped) {
        size_t base = group_get_offset(location.group, location.group_element);
        append_field_name(
            name, reader, &location,
            bwi_field_get_bits(location.descriptor, base_state + base, location.element) ^
                bwi_field_get_bits(location.descriptor, changed_state + base, location.element));
    }
    free(base_state);
    free(changed_state);
    return is_mapped;
}
