/* Floppy discs of Acorn's Level 2 Econet file server. The sector map has one word per sector,
 * which links to the next sector of its file. Sector numbers run through the first side and
 * continue on the second. */
#include "media/disc.h"

#include "util/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE_SECTORS = 20, ROOT = 22, MAPS = 27, HEADER = MAPS + 6, TRACK_SIZE = 10 * SECTOR_SIZE };
enum { MAP_WORDS = 5, IS_LAST = 0x4000, NEXT = 0x0fff };

/* A directory is a linked list of entries; its first word is the head. */
enum {
    NAME = 2,
    MAX_NAME_LENGTH = 10,
    ACCESS = 20,
    IS_DIRECTORY = 0x20,
    START = 23,
    ENTRY_SIZE = 26
};
enum { MAX_ENTRIES = 255, MAX_DEPTH = 8 };

static size_t read_header_field(const disc_reader *reader, size_t offset, int size) {
    return read_little_endian(reader->image->bytes + offset, size);
}

/* The range must be within one sector, or within the sector map, which is on the first side. */
static bool read_bytes(const disc_reader *reader, size_t sector, size_t offset, size_t size,
                       uint8_t *out) {
    size_t side_sectors = read_header_field(reader, SIDE_SECTORS, 2);
    int side = sector >= side_sectors;
    size_t side_offset = (sector - side * side_sectors) % (NEXT + 1) * SECTOR_SIZE + offset;
    return bwi_disc_read_bytes(reader, side, side_offset, size, out) == size;
}

/* Returns the sector of the newer of the two maps. They are written alternately, and each begins
 * with a write counter. */
static size_t find_newer_map(const disc_reader *reader) {
    size_t maps[] = {read_header_field(reader, MAPS, 3), read_header_field(reader, MAPS + 3, 3)};
    uint8_t counts[2];
    for (int n = 0; n < 2; n++)
        read_bytes(reader, maps[n], 0, 1, &counts[n]);
    return maps[(uint8_t)(counts[1] - counts[0]) < 0x80];
}

/* Reads the file that starts at `sector` into `out`. The last sector's map word holds its used
 * length. Returns false if the image is truncated. */
static bool read_object(const disc_reader *reader, size_t sector, uint8_t *out, size_t *size) {
    size_t map = find_newer_map(reader);
    for (*size = 0;
         *size < MEDIA_MAX_FILE_SIZE && bwi_media_charge_work(reader->image->walk, SECTOR_SIZE);) {
        uint8_t word[2];
        if (!read_bytes(reader, map, MAP_WORDS + 2 * (sector & NEXT), sizeof word, word) ||
            !read_bytes(reader, sector, 0, SECTOR_SIZE, out + *size))
            return false;
        bool is_last = read_little_endian(word, 2) & IS_LAST;
        *size += is_last && word[0] ? word[0] : SECTOR_SIZE;
        if (is_last)
            break;
        sector = read_little_endian(word, 2) & NEXT;
    }
    return true;
}

static void list_directory(disc_reader *reader, size_t sector, const char *path, int depth) {
    uint8_t *directory = bwi_realloc_or_exit(nullptr, MEDIA_MAX_FILE_SIZE);
    size_t size, length;
    read_object(reader, sector, directory, &size);
    size_t offset = size >= ENTRY_SIZE ? read_little_endian(directory, 2) : 0;
    for (int count = 0; offset && offset + ENTRY_SIZE <= size && count < MAX_ENTRIES; count++) {
        const uint8_t *entry = directory + offset;
        char leaf[MAX_NAME_LENGTH + 1] = {0}, name[(MAX_DEPTH + 1) * sizeof leaf];
        for (int i = 0; i < MAX_NAME_LENGTH && entry[NAME + i] > ' '; i++)
            leaf[i] = byte_to_printable(entry[NAME + i]);
        snprintf(name, sizeof name, "%.*s%s%s", MAX_DEPTH * (int)sizeof leaf - 1, path,
                 depth ? "." : "", leaf);
        if (!(entry[ACCESS] & IS_DIRECTORY)) {
            bool is_complete =
                read_object(reader, read_little_endian(entry + START, 3), reader->buffer, &length);
            bwi_disc_visit_file(reader, name, reader->buffer, length,
                                is_complete ? length : MEDIA_MAX_FILE_SIZE);
        } else if (depth < MAX_DEPTH &&
                   bwi_media_charge_work(reader->image->walk, MEDIA_MAX_FILE_SIZE)) {
            list_directory(reader, read_little_endian(entry + START, 3), name, depth + 1);
        }
        offset = read_little_endian(entry, 2);
    }
    free(directory);
}

static void list_files(disc_reader *reader) {
    list_directory(reader, read_header_field(reader, ROOT, 3), "", 0);
}

bool bwi_read_econet(const media_image *image) {
    if (!has_signature(image, 0, "AFS0") || image->size < HEADER)
        return false;
    size_t side = (size_t)read_little_endian(image->bytes + SIDE_SECTORS, 2) * SECTOR_SIZE;
    const disc_layout layouts[] = {{TRACK_SIZE, true}, {TRACK_SIZE, false, side}};
    bwi_disc_walk_files(image, list_files, layouts, 2);
    return true;
}
