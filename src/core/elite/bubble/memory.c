#include "core/elite/bubble/memory.h"

#include "core/bits/divide.h"
#include "core/elite/bubble/arithmetic.h"
#include "core/elite/bubble/slots.h"

static void write_word(uint8_t *bytes, uint32_t word) {
    bytes[0] = get_low_byte(word);
    bytes[1] = get_high_byte(word);
}

static uint16_t read_word(const uint8_t *bytes) {
    return join_bytes(bytes[1], bytes[0]);
}

void bwi_elite_encode_block(const elite_version *version, const bw_elite_ship *ship,
                            uint8_t *bytes) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        write_word(bytes + 3 * axis, ship->position[axis]);
        bytes[3 * axis + 2] = get_top_byte(ship->position[axis]);
        write_word(bytes + ELITE_BLOCK_NOSE + 2 * axis, ship->nose[axis]);
        write_word(bytes + ELITE_BLOCK_ROOF + 2 * axis, ship->roof[axis]);
        write_word(bytes + ELITE_BLOCK_SIDE + 2 * axis, ship->side[axis]);
    }
    bytes[ELITE_BLOCK_SPEED] = ship->speed;
    bytes[ELITE_BLOCK_ACCELERATION] = ship->acceleration;
    bytes[ELITE_BLOCK_ROLL] = ship->roll;
    bytes[ELITE_BLOCK_PITCH] = ship->pitch;
    bytes[ELITE_BLOCK_FLAGS] = ship->flags;
    bytes[ELITE_BLOCK_AI] = ship->ai;
    write_word(bytes + ELITE_BLOCK_HEAP, ship->heap);
    bytes[ELITE_BLOCK_ENERGY] = ship->energy;
    if (version->block_size > ELITE_BLOCK_TRAITS)
        bytes[ELITE_BLOCK_TRAITS] = ship->traits;
    if (version->block_size > ELITE_BLOCK_SPARE)
        bytes[ELITE_BLOCK_SPARE] = ship->spare;
}

bw_elite_ship bwi_elite_decode_block(const elite_version *version, const uint8_t *bytes) {
    bw_elite_ship ship = {
        .speed = bytes[ELITE_BLOCK_SPEED],
        .acceleration = bytes[ELITE_BLOCK_ACCELERATION],
        .roll = bytes[ELITE_BLOCK_ROLL],
        .pitch = bytes[ELITE_BLOCK_PITCH],
        .flags = bytes[ELITE_BLOCK_FLAGS],
        .ai = bytes[ELITE_BLOCK_AI],
        .heap = read_word(bytes + ELITE_BLOCK_HEAP),
        .energy = bytes[ELITE_BLOCK_ENERGY],
        .traits = version->block_size > ELITE_BLOCK_TRAITS ? bytes[ELITE_BLOCK_TRAITS] : 0,
        .spare = version->block_size > ELITE_BLOCK_SPARE ? bytes[ELITE_BLOCK_SPARE] : 0,
    };
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        ship.position[axis] = read_word(bytes + 3 * axis) | (uint32_t)bytes[3 * axis + 2] << 16;
        ship.nose[axis] = read_word(bytes + ELITE_BLOCK_NOSE + 2 * axis);
        ship.roof[axis] = read_word(bytes + ELITE_BLOCK_ROOF + 2 * axis);
        ship.side[axis] = read_word(bytes + ELITE_BLOCK_SIDE + 2 * axis);
    }
    return ship;
}

const uint8_t *bwi_elite_get_const_heap(const bw_elite_bubble *bubble, unsigned slot) {
    const elite_version *version = elite_get_version(bubble);
    unsigned type = bubble->slots[slot];
    if (!version->heap_top || type == BW_ELITE_EMPTY || elite_is_body(type))
        return nullptr;
    if (type == BW_ELITE_STATION)
        return bubble->station_heap;
    return bubble->heap + elite_get_heap_index(version, bubble->ships[slot].heap);
}

uint8_t *bwi_elite_get_heap(bw_elite_bubble *bubble, unsigned slot) {
    return (uint8_t *)bwi_elite_get_const_heap(bubble, slot);
}

unsigned bwi_elite_get_heap_capacity(const bw_elite_bubble *bubble, unsigned slot) {
    if (bubble->slots[slot] == BW_ELITE_STATION)
        return BW_ELITE_STATION_HEAP;
    return (unsigned)(elite_get_version(bubble)->heap_top - bubble->ships[slot].heap);
}

static bool is_heap_address(const bw_elite_bubble *bubble, unsigned address) {
    return address >= bubble->heap_bottom && address < elite_get_version(bubble)->heap_top;
}

bw_elite_ship bwi_elite_get_block(const bw_elite_bubble *bubble, unsigned slot) {
    const elite_version *version = elite_get_version(bubble);
    unsigned start = elite_get_block_address(version, slot);
    if (!is_heap_address(bubble, start + version->block_size - 1))
        return bubble->ships[slot];
    uint8_t bytes[ELITE_MAX_BLOCK_SIZE];
    bwi_elite_encode_block(version, &bubble->ships[slot], bytes);
    for (unsigned offset = 0; offset < version->block_size; offset++)
        if (is_heap_address(bubble, start + offset))
            bytes[offset] = bubble->heap[elite_get_heap_index(version, start + offset)];
    return bwi_elite_decode_block(version, bytes);
}

void bwi_elite_set_block(bw_elite_bubble *bubble, unsigned slot, const bw_elite_ship *ship) {
    const elite_version *version = elite_get_version(bubble);
    unsigned start = elite_get_block_address(version, slot);
    uint8_t bytes[ELITE_MAX_BLOCK_SIZE], block_bytes[ELITE_MAX_BLOCK_SIZE];
    bwi_elite_encode_block(version, ship, bytes);
    bwi_elite_encode_block(version, &bubble->ships[slot], block_bytes);
    for (unsigned offset = 0; offset < version->block_size; offset++) {
        if (is_heap_address(bubble, start + offset))
            bubble->heap[elite_get_heap_index(version, start + offset)] = bytes[offset];
        else
            block_bytes[offset] = bytes[offset];
    }
    bubble->ships[slot] = bwi_elite_decode_block(version, block_bytes);
}

void bwi_elite_transfer_bytes(bw_elite_bubble *bubble, unsigned low, unsigned high, bool to_heap) {
    const elite_version *version = elite_get_version(bubble);
    for (unsigned slot = version->slot_count; slot-- > 0;) {
        unsigned start = elite_get_block_address(version, slot);
        if (start + version->block_size <= low)
            return;
        uint8_t bytes[ELITE_MAX_BLOCK_SIZE];
        bwi_elite_encode_block(version, &bubble->ships[slot], bytes);
        for (unsigned offset = 0; offset < version->block_size; offset++)
            if (start + offset >= low && start + offset < high)
                bytes[offset] =
                    to_heap ? 0 : bubble->heap[elite_get_heap_index(version, start + offset)];
        bubble->ships[slot] = bwi_elite_decode_block(version, bytes);
    }
}

/* Both tables have one more entry than there are slots. */
static uint8_t read_byte(const bw_elite_bubble *bubble, unsigned address) {
    const elite_version *version = elite_get_version(bubble);
    if (is_heap_address(bubble, address))
        return bubble->heap[elite_get_heap_index(version, address)];

    unsigned offset = address - version->slot_table;
    if (offset < version->slot_count)
        return (uint8_t)bw_elite_type_number(bubble->version, bubble->slots[offset]);

    offset = address - version->address_table;
    if (offset / 2 <= version->slot_count)
        return (uint8_t)(elite_get_block_address(version, offset / 2) >> offset % 2 * 8);

    offset = address - version->first_block;
    unsigned slot = divide_unsigned(offset, version->block_stride);
    unsigned block_offset = get_remainder(offset, version->block_stride);
    if (slot < version->slot_count && block_offset < version->block_size) {
        uint8_t bytes[ELITE_MAX_BLOCK_SIZE];
        bwi_elite_encode_block(version, &bubble->ships[slot], bytes);
        return bytes[block_offset];
    }

    offset = address - version->station_heap;
    if (version->station_heap && offset < BW_ELITE_STATION_HEAP)
        return bubble->station_heap[offset];
    return 0;
}

void bw_elite_read_memory(const bw_elite_bubble *bubble, uint16_t address, uint8_t *bytes,
                          size_t size) {
    bool usable = bwi_elite_is_usable(bubble);
    for (size_t offset = 0; offset < size; offset++)
        bytes[offset] = usable ? read_byte(bubble, (uint16_t)(address + offset)) : 0;
}
