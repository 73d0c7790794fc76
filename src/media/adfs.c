/* Acorn's Advanced Disc Filing System (8-bit): a tree of directories whose files are contiguous.
 * Sector numbers run through the first side and continue on the second. */
#include "media/disc.h"

#include <stdio.h>

enum {
    TRACK_SIZE = 16 * SECTOR_SIZE,
    SIDE_SIZE = 80 * TRACK_SIZE,
    ROOT = 2 * SECTOR_SIZE,
    MAX_DEPTH = 8
};
enum { DIRECTORY_SIZE = 0x500, SIGNATURE = 1, FIRST_ENTRY = 5, MAX_ENTRIES = 47, ENTRY_SIZE = 26 };
enum { MAX_NAME_LENGTH = 10, IS_DIRECTORY = 3 /* flag in bit 7 */, LENGTH = 18, START = 22 };

static size_t read_span(const disc_reader *reader, size_t offset, size_t requested_size,
                        uint8_t *out) {
    size_t first_side_size = offset >= SIDE_SIZE                   ? 0
                             : requested_size < SIDE_SIZE - offset ? requested_size
                                                                   : SIDE_SIZE - offset;
    size_t read_size = bwi_disc_read_bytes(reader, 0, offset, first_side_size, out);
    if (read_size < first_side_size || first_side_size == requested_size)
        return read_size;
    return read_size + bwi_disc_read_bytes(reader, 1, offset + first_side_size - SIDE_SIZE,
                                           requested_size - first_side_size, out + first_side_size);
}

static void list_directory(disc_reader *reader, size_t offset, const char *path, int depth) {
    uint8_t directory[DIRECTORY_SIZE];
    if (depth > MAX_DEPTH || !bwi_media_charge_work(reader->image->walk, 4 * DIRECTORY_SIZE) ||
        read_span(reader, offset, DIRECTORY_SIZE, directory) < DIRECTORY_SIZE ||
        memcmp(directory + SIGNATURE, "Hugo", 4) != 0)
        return;
    const uint8_t *entry = directory + FIRST_ENTRY;
    for (int count = 0; count < MAX_ENTRIES && entry[0]; count++, entry += ENTRY_SIZE) {
        char leaf[MAX_NAME_LENGTH + 1] = {0}, name[(MAX_DEPTH + 1) * sizeof leaf];
        for (int i = 0; i < MAX_NAME_LENGTH && (entry[i] & 0x7f) > ' '; i++)
            leaf[i] = byte_to_printable(entry[i] & 0x7f);
        snprintf(name, sizeof name, "%s%s%s", path, depth ? "." : "", leaf);
        size_t start = (size_t)read_little_endian(entry + START, 3) * SECTOR_SIZE;
        size_t length = read_little_endian(entry + LENGTH, 4);
        if (entry[IS_DIRECTORY] & 0x80) {
            list_directory(reader, start, name, depth + 1);
        } else if (length <= MEDIA_MAX_FILE_SIZE) {
            size_t size = read_span(reader, start, length, reader->buffer);
            bwi_disc_visit_file(reader, name, reader->buffer, size, length);
        }
    }
}

static void list_files(disc_reader *reader) {
    list_directory(reader, ROOT, "", 0);
}

/* Only the double-sided format can be interleaved, and it usually is. */
bool bwi_read_adfs(const media_image *image) {
    enum { TOTAL_SECTORS = 0xfc };
    static const disc_layout layouts[] = {{TRACK_SIZE, true}, {TRACK_SIZE, false, SIDE_SIZE}};
    if (!has_signature(image, ROOT + SIGNATURE, "Hugo"))
        return false;
    bool is_double_sided =
        read_little_endian(image->bytes + TOTAL_SECTORS, 3) == 2 * SIDE_SIZE / SECTOR_SIZE ||
        image->size == 2 * SIDE_SIZE;
    if (image->size < ROOT + DIRECTORY_SIZE)
        bwi_media_skip(image->walk, BW_ERROR_CORRUPT_FILE, image->path,
                       "the image is truncated within its catalogue; supply a complete copy");
    bwi_disc_walk_files(image, list_files, layouts + !is_double_sided, 1 + is_double_sided);
    return true;
}
