/* Commodore 1541 discs. Each sector of a file begins with a link to the next. */
#include "media/disc.h"

enum { SECTOR_COUNT = 683, DIRECTORY_TRACK = 18, LINK_SIZE = 2 };
enum { ENTRY_SIZE = 32, KIND = 2, START = 3, NAME = 5, MAX_NAME_LENGTH = 16, NAME_PADDING = 0xa0 };

/* Returns the sector that `link` refers to, or NULL if it is out of range. Outer tracks have
 * more sectors than inner ones. */
static const uint8_t *follow_link(const disc_reader *reader, const uint8_t link[LINK_SIZE]) {
    size_t sector = link[1];
    for (unsigned track = 1; track < link[0]; track++)
        sector += track < 18 ? 21 : track < 25 ? 19 : track < 31 ? 18 : 17;
    return link[0] && sector < SECTOR_COUNT ? reader->image->bytes + sector * SECTOR_SIZE : nullptr;
}

static void visit_entry(disc_reader *reader, const uint8_t *entry) {
    char name[MAX_NAME_LENGTH + 1] = {0};
    for (int i = 0; i < MAX_NAME_LENGTH && entry[NAME + i] != NAME_PADDING; i++)
        name[i] = byte_to_printable(entry[NAME + i]);
    size_t size = 0;
    for (const uint8_t *sector = follow_link(reader, entry + START);
         sector && size + SECTOR_SIZE <= MEDIA_MAX_FILE_SIZE;
         sector = follow_link(reader, sector)) {
        /* In the last sector the link holds the index of the last byte used. */
        size_t length = sector[0] ? SECTOR_SIZE - LINK_SIZE : sector[1] ? sector[1] - 1U : 0;
        memcpy(reader->buffer + size, sector + LINK_SIZE, length);
        size += length;
    }
    bwi_disc_visit_file(reader, name, reader->buffer, size, size);
}

static void list_files(disc_reader *reader) {
    enum { MAX_DIRECTORY_SECTORS = 18 };
    const uint8_t *sector = follow_link(reader, (const uint8_t[]){DIRECTORY_TRACK, 1});
    for (int count = 0; sector && count < MAX_DIRECTORY_SECTORS;
         count++, sector = follow_link(reader, sector))
        for (const uint8_t *entry = sector; entry < sector + SECTOR_SIZE; entry += ENTRY_SIZE)
            if (entry[KIND])
                visit_entry(reader, entry);
}

/* Some images append an error status byte for each sector. */
bool bwi_read_d64(const media_image *image) {
    enum { MAP = 357 * SECTOR_SIZE };
    if ((image->size != SECTOR_COUNT * SECTOR_SIZE &&
         image->size != SECTOR_COUNT * (SECTOR_SIZE + 1)) ||
        image->bytes[MAP] != DIRECTORY_TRACK)
        return false;
    if (!bwi_disc_walk_files(image, list_files, &(disc_layout){0}, 1))
        bwi_media_skip(image->walk, BW_ERROR_UNSUPPORTED, image->path,
                       "this is a Commodore 64 disc, whose programs are not read; supply an Acorn "
                       "or NES version");
    return true;
}
