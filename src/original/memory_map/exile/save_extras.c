#include "original/memory_map/exile/save_extras.h"

#include "core/bits/bits.h"
#include "core/exile/game/game.h"
#include "original/memory_map/exile/state.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

/* Offsets in a position. It begins with a copy of the zero page from ZERO_PAGE_SOURCE. */
enum {
    POSITION_FACING = 0x06,
    POSITION_CLOCK = 0x07,
    POSITION_PROTECTION = 0x35,
    POSITION_DAMAGE = 0x67,
    POSITION_TYPES = 0x68,
    POSITION_FLAGS = 0xce
};
enum { ZERO_PAGE_SOURCE = 0xd9, CLOCK_SIZE = 4, FACING_LOW_BITS = 0x7f };
enum { EXTRAS_FACING = CLOCK_SIZE, EXTRAS_DAMAGE, EXTRAS_DRAWN_SLOTS, EXTRAS_OVERRIDES = 8 };
enum { OVERRIDE_SIZE = 3 };

void bwi_exile_capture_position(const uint8_t *memory, uint8_t position[EXILE_POSITION_SIZE]) {
    memcpy(position, memory + EXILE_POSITION_ADDRESS, EXILE_POSITION_SIZE);
    memcpy(position, memory + ZERO_PAGE_SOURCE, POSITION_CLOCK);
}

/* The game as sold asks for a word of its novella, chosen by the generator, and later hangs unless
 * this byte agrees with the choice. */
static uint8_t compute_protection_byte(const uint8_t random[4]) {
    return ((random[1] ^ random[3]) & 0x7f) ^ 0x65;
}

static void apply_extras(const uint8_t *extras, size_t size, uint8_t *position) {
    uint8_t header[EXTRAS_OVERRIDES] = {0};
    memcpy(header, extras, size < sizeof header ? size : sizeof header);
    memcpy(position + POSITION_CLOCK, header, CLOCK_SIZE);
    if (size <= CLOCK_SIZE)
        return;
    position[POSITION_FACING] &= ~FACING_LOW_BITS;
    position[POSITION_FACING] |= header[EXTRAS_FACING] & FACING_LOW_BITS;
    position[POSITION_DAMAGE] = header[EXTRAS_DAMAGE];
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        if (header[EXTRAS_DRAWN_SLOTS + slot / 8] >> slot % 8 & 1)
            position[POSITION_FLAGS + slot] &= ~EXILE_UNDRAWN;
    for (size_t i = EXTRAS_OVERRIDES; i + OVERRIDE_SIZE <= size; i += OVERRIDE_SIZE) {
        uint16_t offset = join_bytes(extras[i + 1], extras[i]);
        if (offset < EXILE_POSITION_SIZE)
            position[offset] = extras[i + 2];
    }
}

static void build_position(const bw_exile_game *game, const game_image *image,
                           const uint8_t *extras, size_t size, uint8_t *position) {
    uint8_t *memory = memcpy(bwi_calloc_or_exit(GAME_MEMORY_SIZE), image->memory, GAME_MEMORY_SIZE);
    bwi_exile_write_game_memory(game, image->id, memory);
    bwi_exile_capture_position(memory, position);
    free(memory);
    position[POSITION_PROTECTION] = compute_protection_byte(game->world.random);
    apply_extras(extras, size, position);
}

/* The checksums and the protection byte are recomputed. The only types that reading changes are
 * invalid ones in empty slots, which the game never reads. */
static bool needs_override(size_t offset) {
    return offset != POSITION_PROTECTION && offset != EXILE_POSITION_CHECKSUM &&
           offset != EXILE_POSITION_SIZE - 1 &&
           (offset < POSITION_TYPES || offset >= POSITION_TYPES + BW_EXILE_SLOTS);
}

size_t bwi_exile_read_save_extras(const bw_exile_game *game, const game_image *image,
                                  const uint8_t *position, uint8_t *extras) {
    memset(extras, 0, EXILE_MAX_SAVE_EXTRAS);
    memcpy(extras, position + POSITION_CLOCK, CLOCK_SIZE);
    extras[EXTRAS_FACING] = position[POSITION_FACING] & FACING_LOW_BITS;
    extras[EXTRAS_DAMAGE] = position[POSITION_DAMAGE];
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        if (game->world.objects[slot].flags & ~position[POSITION_FLAGS + slot] & EXILE_UNDRAWN)
            extras[EXTRAS_DRAWN_SLOTS + slot / 8] |= 1U << slot % 8;

    size_t size = EXTRAS_OVERRIDES;
    uint8_t rebuilt[EXILE_POSITION_SIZE];
    build_position(game, image, extras, size, rebuilt);
    for (unsigned offset = 0; offset < EXILE_POSITION_SIZE; offset++) {
        if (rebuilt[offset] == position[offset] || !needs_override(offset))
            continue;
        if (size + OVERRIDE_SIZE > EXILE_MAX_SAVE_EXTRAS)
            return 0;
        extras[size++] = get_low_byte(offset);
        extras[size++] = get_high_byte(offset);
        extras[size++] = position[offset];
    }
    return size;
}

/* Original: the vertical sync interrupt increments &07ff, and each pass waits for two of them. */
void bwi_exile_advance_save_clock(uint8_t *extras, size_t *size, const bw_timing *timing) {
    constexpr unsigned FRAMES_PER_TICK = 2;
    for (; *size < CLOCK_SIZE; ++*size)
        extras[*size] = 0;
    unsigned sum = timing->spans ? 0 : FRAMES_PER_TICK;
    for (int i = 0; i < timing->spans && i < BW_TIMING_SPANS; i++)
        sum += timing->interrupts[i];
    for (int i = 0; i < CLOCK_SIZE && sum; i++, sum >>= 8) {
        sum += extras[i];
        extras[i] = get_low_byte(sum);
    }
    extras[EXTRAS_DRAWN_SLOTS] = extras[EXTRAS_DRAWN_SLOTS + 1] = 0;
}

void bwi_exile_write_saved_game(const bw_exile_game *game, const game_image *image,
                                const uint8_t *extras, size_t size,
                                uint8_t file[EXILE_SAVED_GAME_SIZE]) {
    uint8_t position[EXILE_POSITION_SIZE];
    build_position(game, image, extras, size, position);
    bwi_exile_encode_save(position, file);
}
