/* The layout of an Acorn DFS catalogue: a sector of names, then a sector of attributes. Each sector
 * has 8-byte records, the first of which describes the disc. */
#ifndef BEEBWORLD_MEDIA_DFS_CATALOGUE_H
#define BEEBWORLD_MEDIA_DFS_CATALOGUE_H

#include "media/disc.h"

enum { DFS_RECORD_SIZE = 8, DFS_NAME_LENGTH = 7, DFS_MAX_ENTRIES = 31, DFS_TRACK_SECTORS = 10 };

/* Offsets in the catalogue. */
enum {
    DFS_CYCLE_NUMBER = SECTOR_SIZE + 4,
    DFS_RECORDS_SIZE = SECTOR_SIZE + 5,
    DFS_OPTIONS = SECTOR_SIZE + 6, /* with the high bits of the sector count */
    DFS_SECTOR_COUNT = SECTOR_SIZE + 7
};

/* Offsets from the start of a file's name record. */
enum {
    DFS_DIRECTORY = DFS_NAME_LENGTH, /* bit 7 is the lock */
    DFS_LOAD_ADDRESS = SECTOR_SIZE,
    DFS_EXECUTION_ADDRESS = SECTOR_SIZE + 2,
    DFS_LENGTH = SECTOR_SIZE + 4,
    DFS_HIGH_BITS = SECTOR_SIZE + 6, /* two each of start sector, load, length and execution */
    DFS_START_SECTOR = SECTOR_SIZE + 7
};

static inline size_t dfs_get_sector_count(const uint8_t *catalogue) {
    return catalogue[DFS_SECTOR_COUNT] | (size_t)(catalogue[DFS_OPTIONS] & 7) << 8;
}

static inline int dfs_get_entry_count(const uint8_t *catalogue) {
    return catalogue[DFS_RECORDS_SIZE] / DFS_RECORD_SIZE;
}

/* Returns the offset in the catalogue of the name record of entry `index`. */
static inline size_t dfs_get_record_offset(int index) {
    return DFS_RECORD_SIZE * (size_t)(index + 1);
}

static inline size_t dfs_get_start_sector(const uint8_t *record) {
    return record[DFS_START_SECTOR] | (size_t)(record[DFS_HIGH_BITS] & 3) << 8;
}

static inline size_t dfs_get_file_size(const uint8_t *record) {
    return read_little_endian(record + DFS_LENGTH, 2) | (size_t)(record[DFS_HIGH_BITS] >> 4 & 3)
                                                            << 16;
}

/* Returns whether `sector` starts Watford DFS's second catalogue, which lists 31 more files. */
static inline bool dfs_is_second_catalogue(const uint8_t *sector) {
    return memcmp(sector, "\xaa\xaa\xaa\xaa\xaa\xaa\xaa\xaa", DFS_RECORD_SIZE) == 0;
}

#endif
