#include "original/loader/elite/scrambling.h"

#include "core/bits/bits.h"
#include "original/memory_map/elite/blueprint_format.h"

#include <string.h>

enum { ADDRESS_KEY = 0x75 };

static bool is_header(const uint8_t *header) {
    return header[BLUEPRINT_HEAP_SIZE] % BLUEPRINT_POINT_SIZE == 1 &&
           header[BLUEPRINT_GUN] % BLUEPRINT_POINT_SIZE == 0 &&
           header[BLUEPRINT_FACE_BYTES] % BLUEPRINT_FACE_SIZE == 0 &&
           header[BLUEPRINT_VERTEX_BYTES] % BLUEPRINT_VERTEX_SIZE == 0 &&
           header[BLUEPRINT_VERTEX_BYTES] > BLUEPRINT_VERTEX_SIZE &&
           header[BLUEPRINT_EDGE_COUNT] > 2;
}

static unsigned get_edges_offset(const uint8_t *header) {
    return join_bytes(header[BLUEPRINT_EDGES_HIGH], header[BLUEPRINT_EDGES_LOW]);
}

bool bwi_elite_is_blueprint(const uint8_t *bytes, size_t size, size_t offset) {
    if (offset + BLUEPRINT_HEADER_SIZE > size || !is_header(bytes + offset))
        return false;
    const uint8_t *header = bytes + offset;
    size_t edges = (uint16_t)(offset + get_edges_offset(header));
    size_t end = edges + BLUEPRINT_EDGE_SIZE * (size_t)header[BLUEPRINT_EDGE_COUNT];
    unsigned point_bytes =
        header[BLUEPRINT_VERTEX_BYTES] / BLUEPRINT_VERTEX_SIZE * BLUEPRINT_POINT_SIZE;
    if (end > size || offset + BLUEPRINT_HEADER_SIZE + header[BLUEPRINT_VERTEX_BYTES] > size)
        return false;
    for (const uint8_t *edge = bytes + edges; edge < bytes + end; edge += BLUEPRINT_EDGE_SIZE)
        if ((edge[2] | edge[3]) % BLUEPRINT_POINT_SIZE || edge[2] >= point_bytes ||
            edge[3] >= point_bytes || (!edge[2] && !edge[3]))
            return false;
    return true;
}

/* True if the vertices, edges and faces are contiguous, which is unlikely in random data. */
static bool is_contiguous_blueprint(const uint8_t *header) {
    unsigned edges = BLUEPRINT_HEADER_SIZE + header[BLUEPRINT_VERTEX_BYTES];
    return is_header(header) && get_edges_offset(header) == edges &&
           join_bytes(header[BLUEPRINT_FACES_HIGH], header[BLUEPRINT_FACES_LOW]) ==
               edges + BLUEPRINT_EDGE_SIZE * header[BLUEPRINT_EDGE_COUNT];
}

/* One known zero byte, at `zero_offset`, determines the key. */
static void unscramble_bytes(scramble_method method, const uint8_t *stored, size_t size,
                             size_t zero_offset, uint8_t *plaintext) {
    if (method == SCRAMBLED_BY_CHAIN) {
        plaintext[zero_offset] = 0;
        for (size_t i = zero_offset; i-- > 0;)
            plaintext[i] = get_low_byte(stored[i] - plaintext[i + 1]);
        for (size_t i = zero_offset + 1; i < size; i++)
            plaintext[i] = get_low_byte(stored[i - 1] - plaintext[i - 1]);
        return;
    }
    unsigned key = method == SCRAMBLED_BY_KEYED_ADDRESS ? ADDRESS_KEY : 0;
    size_t step = method != SCRAMBLED_BY_CONSTANT,
           initial_key = (stored[zero_offset] ^ key) - step * zero_offset;
    for (size_t i = 0; i < size; i++)
        plaintext[i] = (uint8_t)(stored[i] ^ key ^ (initial_key + step * i));
}

static bool can_be_zero_pair(scramble_method method, const uint8_t pair[2]) {
    switch (method) {
    case SCRAMBLED_BY_CONSTANT:
        return pair[0] == pair[1];
    case SCRAMBLED_BY_ADDRESS:
        return get_low_byte(pair[0] + 1U) == pair[1];
    case SCRAMBLED_BY_KEYED_ADDRESS:
        return get_low_byte((pair[0] ^ ADDRESS_KEY) + 1U) == (pair[1] ^ ADDRESS_KEY);
    default:
        return pair[0] == 0;
    }
}

/* Every ship set has a blueprint with no bounty, such as the station. Its two zero bytes are the
 * known plaintext. */
bool bwi_elite_unscramble(scramble_method method, const uint8_t *stored, size_t size,
                          uint8_t *plaintext) {
    for (size_t offset = 0; offset + BLUEPRINT_HEADER_SIZE <= size; offset++) {
        const uint8_t *candidate = stored + offset;
        /* Runs of one byte are common on discs, and never occur in a header. */
        if (!can_be_zero_pair(method, candidate + BLUEPRINT_BOUNTY) ||
            memcmp(candidate + 4, candidate + 5, 4) == 0)
            continue;
        uint8_t header[BLUEPRINT_HEADER_SIZE];
        unscramble_bytes(method, candidate, sizeof header, BLUEPRINT_BOUNTY, header);
        if (is_contiguous_blueprint(header)) {
            unscramble_bytes(method, stored, size, offset + BLUEPRINT_BOUNTY, plaintext);
            return true;
        }
    }
    return false;
}
