/* A fast hash for searches. It reads contiguous ranges of fields from memory instead of using
 * the field table; a test checks that both hashes cover the same bits. */
#include "beebworld/snapshot.h"

#include "core/bits/memory.h"
#include "core/exile/game/game.h"
#include "core/state/snapshot.h"

/* The address and size of the members `first` to `last`, which have no padding between them. */
#define MEMBER_RANGE(owner, first, last)                                                           \
    &(owner).first, (size_t)((const char *)(&(owner).last + 1) - (const char *)&(owner).first)
#define MEMBER(member) &(member), sizeof(member)

static inline uint8_t *append_bytes(uint8_t *end, const void *bytes, size_t size) {
    memcpy(end, bytes, size);
    return end + size;
}

/* Appends every field but the pixels at `end`, and returns the new end. */
static uint8_t *append_fields(const bw_exile_game *game, uint8_t *end) {
    uint32_t masked_fields[] = {game->player.keys & EXILE_ALL_KEYS,
                                game->player.rescues & 0xffffff};
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        end = append_bytes(end, MEMBER_RANGE(game->world.objects[slot], x, site));
    end = append_bytes(end, MEMBER_RANGE(game->world, waterlines, rules_off));
    end = append_bytes(end, MEMBER(masked_fields));
    end = append_bytes(end, MEMBER_RANGE(game->player, tilt, vanished));
    end = append_bytes(end, MEMBER_RANGE(game->kit, collected, places_remembered));
    end = append_bytes(end, MEMBER_RANGE(game->secondary, type, travelled));
    end = append_bytes(end, MEMBER(game->sites));
    end = append_bytes(end, MEMBER_RANGE(game->story, door_timer, whistler));
    end = append_bytes(end, MEMBER_RANGE(game->leftovers, angle, grip));
    end = append_bytes(end, MEMBER_RANGE(game->leftovers, waypoint_x, waypoint_y));
    end = append_bytes(end, MEMBER_RANGE(game->view, x, lit));
    end = append_bytes(end, MEMBER_RANGE(*game, particles, particles_begun));
    return append_bytes(end, MEMBER(game->world.edition));
}

uint64_t bw_exile_game_quick_hash(const bw_exile_game *game) {
    if (!game)
        return 0;
    uint8_t fields[offsetof(bw_exile_game, screen) + HASH_BLOCK] = {0};
    size_t block_count = (size_t)(append_fields(game, fields) - fields) / HASH_BLOCK + 1;
    size_t screen_size = game->headless ? BW_EXILE_FOREGROUND_SIZE : sizeof game->screen;
    return bwi_hash_blocks(bwi_hash_blocks(HASH_START, fields, block_count), game->screen,
                           screen_size / HASH_BLOCK);
}
