#include "core/state/field.h"

#include "core/bits/memory.h"

const field_group *bwi_layout_get_group(const layout *world_layout, unsigned index) {
    unsigned inner_count = world_layout->inner ? world_layout->inner->group_count : 0;
    if (index < inner_count)
        return &world_layout->inner->groups[index];
    return index - inner_count < world_layout->group_count
               ? &world_layout->groups[index - inner_count]
               : nullptr;
}

static uint32_t get_mask(const field *descriptor) {
    return descriptor->mask ? descriptor->mask : UINT32_MAX >> (32 - 8 * descriptor->size);
}

static unsigned get_shift(const field *descriptor) {
    unsigned shift = 0;
    for (uint32_t mask = get_mask(descriptor); !(mask & 1); mask >>= 1)
        shift++;
    return shift;
}

static uint32_t get_max_bits(const field *descriptor) {
    return get_mask(descriptor) >> get_shift(descriptor);
}

unsigned bwi_field_get_width(const field *descriptor) {
    unsigned width = 0;
    for (uint32_t bits = get_max_bits(descriptor); bits; bits >>= 1)
        width += bits & 1; /* clang turns width++ into a call of __clzsi2 on a Cortex-M0 */
    return width;
}

static size_t get_element_offset(const field *descriptor, unsigned element) {
    return descriptor->offset + (size_t)descriptor->size * element;
}

static uint32_t load_word(const field *descriptor, const uint8_t *address) {
    uint32_t word = 0;
    if (descriptor->size == 1 || descriptor->flags & FIELD_LOW_BYTE_FIRST) {
        for (unsigned i = 0; i < descriptor->size; i++)
            word |= (uint32_t)address[i] << 8 * i;
    } else if (descriptor->size == 2) {
        uint16_t half_word;
        memcpy(&half_word, address, sizeof half_word);
        word = half_word;
    } else {
        memcpy(&word, address, sizeof word);
    }
    return word;
}

static void store_word(const field *descriptor, uint8_t *address, uint32_t word) {
    if (descriptor->size == 1 || descriptor->flags & FIELD_LOW_BYTE_FIRST) {
        for (unsigned i = 0; i < descriptor->size; i++)
            address[i] = (uint8_t)(word >> 8 * i);
    } else if (descriptor->size == 2) {
        uint16_t half_word = (uint16_t)word;
        memcpy(address, &half_word, sizeof half_word);
    } else {
        memcpy(address, &word, sizeof word);
    }
}

uint32_t bwi_field_get_bits(const field *descriptor, const void *base, unsigned element) {
    uint32_t word =
        load_word(descriptor, (const uint8_t *)base + get_element_offset(descriptor, element));
    return descriptor->mask ? (word & descriptor->mask) >> get_shift(descriptor) : word;
}

void bwi_field_set_bits(const field *descriptor, void *base, unsigned element, uint32_t bits) {
    uint8_t *address = (uint8_t *)base + get_element_offset(descriptor, element);
    uint32_t mask = get_mask(descriptor);
    store_word(descriptor, address,
               (load_word(descriptor, address) & ~mask) | (bits << get_shift(descriptor) & mask));
}

bool bwi_field_is_omitted(const field *descriptor, const void *base) {
    if (!(descriptor->flags & FIELD_ADDED))
        return false;
    for (unsigned i = 0; i < field_count_elements(descriptor); i++)
        if (bwi_field_get_bits(descriptor, base, i))
            return false;
    return true;
}

bool bwi_group_is_field_omitted(const field_group *group, const field *descriptor,
                                const void *world) {
    for (unsigned i = 0; i < group_count_elements(group); i++)
        if (!bwi_field_is_omitted(descriptor, (const uint8_t *)world + group_get_offset(group, i)))
            return false;
    return true;
}

static uint32_t get_sign_bit(const field *descriptor) {
    return get_max_bits(descriptor) / 2 + 1;
}

int64_t bwi_field_get_value(const field *descriptor, const void *base, unsigned element) {
    uint32_t bits = bwi_field_get_bits(descriptor, base, element);
    if (descriptor->encoding == FIELD_SIGNED)
        return (int64_t)(bits ^ get_sign_bit(descriptor)) - get_sign_bit(descriptor);
    if (descriptor->encoding == FIELD_SIGN_MAGNITUDE && bits & get_sign_bit(descriptor))
        return -(int64_t)(bits ^ get_sign_bit(descriptor));
    return bits;
}

void bwi_field_set_value(const field *descriptor, void *base, unsigned element, int64_t value) {
    if (value == bwi_field_get_value(descriptor, base, element))
        return;
    if (descriptor->encoding == FIELD_SIGN_MAGNITUDE && value < 0)
        value = get_sign_bit(descriptor) - value;
    bwi_field_set_bits(descriptor, base, element, (uint32_t)value);
}

int64_t bwi_field_get_min(const field *descriptor) {
    if (descriptor->min || descriptor->max)
        return descriptor->min;
    if (descriptor->encoding == FIELD_SIGNED)
        return -(int64_t)get_sign_bit(descriptor);
    return descriptor->encoding == FIELD_SIGN_MAGNITUDE ? 1 - (int64_t)get_sign_bit(descriptor) : 0;
}

int64_t bwi_field_get_max(const field *descriptor) {
    if (descriptor->min || descriptor->max)
        return descriptor->max;
    switch (descriptor->encoding) {
    case FIELD_SIGNED:
    case FIELD_SIGN_MAGNITUDE:
        return get_sign_bit(descriptor) - 1;
    case FIELD_BOOLEAN:
        return 1;
    case FIELD_CHOICE: {
        int64_t last_index = 0;
        while (descriptor->names[last_index + 1])
            last_index++;
        return last_index;
    }
    default:
        return get_max_bits(descriptor);
    }
}
