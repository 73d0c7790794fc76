/* MMB collections. A part is an index followed by up to 511 single-sided DFS discs. An extended MMB
 * is up to 16 parts, concatenated, whose discs are numbered consecutively. */
#include "media/dfs_catalogue.h"

#include <stdio.h>

enum { INDEX_SIZE = 0x2000, INDEX_RECORD_SIZE = 16, DISCS_PER_PART = 511, MAX_PARTS = 16 };
constexpr size_t DISC_SIZE = 80 * DFS_TRACK_SECTORS * SECTOR_SIZE;
constexpr size_t PART_SIZE = INDEX_SIZE + DISCS_PER_PART * DISC_SIZE;

enum disc_status : uint8_t { LOCKED = 0x00, WRITABLE = 0x0f, UNFORMATTED = 0xf0, ABSENT = 0xff };

size_t bwi_media_get_size_limit(uint64_t size) {
    bool is_collection = size > MEDIA_SIZE_LIMIT && size <= MAX_PARTS * PART_SIZE &&
                         (size - 1) % PART_SIZE % DISC_SIZE == INDEX_SIZE - 1;
    return is_collection ? (size_t)size : MEDIA_SIZE_LIMIT;
}

static uint8_t get_disc_status(const uint8_t *part, size_t disc_index) {
    return part[(disc_index + 2) * INDEX_RECORD_SIZE - 1];
}

static bool has_valid_index(const uint8_t *part) {
    for (size_t i = 0; i < DISCS_PER_PART; i++) {
        uint8_t status = get_disc_status(part, i);
        if (status != LOCKED && status != WRITABLE && status != UNFORMATTED && status != ABSENT)
            return false;
    }
    return true;
}

/* Returns whether the disc has a catalogue. A collection is expected to be large, so the work that
 * a typical disc takes is not charged to the budget. */
static bool read_collected_disc(const media_image *disc_image) {
    constexpr uint64_t FREE_WORK = 16 * DISC_SIZE;
    media_walk *walk = disc_image->walk;
    uint64_t initial_work = walk->work;
    bool has_catalogue = bwi_read_single_sided_dfs(disc_image);
    if (bwi_media_charge_work(walk, 0))
        walk->work = walk->work - initial_work > FREE_WORK ? walk->work - FREE_WORK : initial_work;
    return has_catalogue;
}

/* Returns whether the part has any discs. */
static bool read_part(const media_image *image, size_t part_index) {
    const uint8_t *part = image->bytes + part_index * PART_SIZE;
    bool has_discs = false;
    size_t offset = part_index * PART_SIZE + INDEX_SIZE;
    for (size_t i = 0; i < DISCS_PER_PART && offset < image->size; i++, offset += DISC_SIZE) {
        if (get_disc_status(part, i) >= UNFORMATTED)
            continue;
        char name[32], path[MEDIA_PATH_SIZE];
        snprintf(name, sizeof name, "disc %zu", part_index * DISCS_PER_PART + i);
        bwi_format_nested_path(path, image->path, name);
        size_t remaining_size = image->size - offset;
        const media_image disc_image = {image->walk, path, image->bytes + offset,
                                        remaining_size < DISC_SIZE ? remaining_size : DISC_SIZE};
        has_discs |= read_collected_disc(&disc_image);
    }
    return has_discs;
}

bool bwi_read_mmb(const media_image *image) {
    bool has_discs = false;
    for (size_t i = 0; i < MAX_PARTS && i * PART_SIZE + INDEX_SIZE < image->size; i++) {
        if (has_valid_index(image->bytes + i * PART_SIZE))
            has_discs |= read_part(image, i);
        else if (i == 0)
            return false;
        else
            bwi_media_skip(image->walk, BW_ERROR_CORRUPT_FILE, image->path,
                           "the index of part %zu of the MMB is damaged; supply another copy",
                           i + 1);
    }
    return has_discs;
}
