#include "original/memory_map/address_mapping.h"

#include "core/bits/bits.h"

#include <string.h>

static void bwi_read_value(storage_encoding encoding, uint8_t *member, const uint8_t *low,
                           const uint8_t *high) {
    switch (encoding) {
    case STORED_BYTE:
        *member = *low;
        break;
    case STORED_WORD:
        memcpy(member, &(uint16_t){join_bytes(*high, *low)}, sizeof(uint16_t));
        break;
    case STORED_BIG_ENDIAN_32: {
        uint32_t value = (uint32_t)join_bytes(low[0], low[1]) << 16 | join_bytes(low[2], low[3]);
        memcpy(member, &value, sizeof value);
        break;
    }
    case STORED_TOP_BIT:
        *member = is_negative(*low);
        break;
    case STORED_NONZERO:
        *member = *low != 0;
        break;
    case STORED_SLOT:
        *member = is_negative(*low) ? UINT8_MAX : *low;
        break;
    }
}

static void write_value(storage_encoding encoding, const uint8_t *member, uint8_t *low,
                        uint8_t *high) {
    if (encoding == STORED_WORD) {
        uint16_t word;
        memcpy(&word, member, sizeof word);
        *low = get_low_byte(word);
        *high = get_high_byte(word);
    } else if (encoding == STORED_BIG_ENDIAN_32) {
        uint32_t value;
        memcpy(&value, member, sizeof value);
        for (int n = 0; n < 4; n++)
            low[n] = get_low_byte(value >> (24 - 8 * n));
    } else {
        *low = encoding == STORED_TOP_BIT && *member ? UINT8_MAX : *member;
    }
}

/* Returns `row` with its symbols resolved to addresses and its defaults filled in. */
static address_mapping resolve_mapping(memory_map map, address_mapping row) {
    row.address = map.resolve_address(map.release, row.address);
    row.high_address =
        row.high_address ? map.resolve_address(map.release, row.high_address) : row.address + 1;
    row.step = row.step ? row.step : 1;
    row.count = row.address ? row.count : 0;
    return row;
}

static bool is_contiguous_bytes(const address_mapping *row) {
    return row->encoding == STORED_BYTE && row->stride == 1 && row->step == 1;
}

void bwi_read_mapped_fields(memory_map map, void *state, const uint8_t *memory) {
    for (size_t index = 0; index < map.count; index++) {
        address_mapping row = resolve_mapping(map, map.mappings[index]);
        uint8_t *member = (uint8_t *)state + row.offset;
        if (is_contiguous_bytes(&row)) {
            memcpy(member, memory + row.address, row.count);
            continue;
        }
        for (size_t n = 0; n < row.count; n++)
            bwi_read_value(row.encoding, member + n * row.stride,
                           memory + row.address + n * row.step,
                           memory + row.high_address + n * row.step);
    }
}

void bwi_write_mapped_fields(memory_map map, const void *state, uint8_t *memory) {
    for (size_t index = 0; index < map.count; index++) {
        address_mapping row = resolve_mapping(map, map.mappings[index]);
        const uint8_t *member = (const uint8_t *)state + row.offset;
        if (is_contiguous_bytes(&row)) {
            memcpy(memory + row.address, member, row.count);
            continue;
        }
        for (size_t n = 0; n < row.count; n++)
            write_value(row.encoding, member + n * row.stride, memory + row.address + n * row.step,
                        memory + row.high_address + n * row.step);
    }
}
