/* Acorn's Disc Filing System, and the double-density variants of other vendors. */
#include "media/dfs_catalogue.h"

/* Sectors per track. Watford and Opus both have 18. */
enum { ACORN = DFS_TRACK_SECTORS, SOLIDISK = 16, WATFORD = 18 };

typedef struct catalogue {
    uint8_t bytes[MEDIA_CATALOGUE_SIZE];
    bool is_present;
} catalogue;

typedef struct entry {
    char name[sizeof "D.NAMENAM"];
    size_t offset, size;
} entry;

static catalogue read_catalogue(const disc_reader *reader, int side, size_t sector) {
    catalogue result;
    result.is_present =
        bwi_disc_read_bytes(reader, side, sector * SECTOR_SIZE, MEDIA_CATALOGUE_SIZE,
                            result.bytes) == MEDIA_CATALOGUE_SIZE &&
        result.bytes[DFS_RECORDS_SIZE] % DFS_RECORD_SIZE == 0;
    return result;
}

static int count_entries(const catalogue *list) {
    return list->is_present ? dfs_get_entry_count(list->bytes) : 0;
}

static entry read_entry(const catalogue *list, int index) {
    const uint8_t *name = list->bytes + dfs_get_record_offset(index);
    size_t sector = dfs_get_start_sector(name);
    /* Double density needs an eleventh bit, which each vendor stores differently. */
    if ((dfs_get_sector_count(list->bytes) == 80 * WATFORD && name[6] & 0x80) ||
        (dfs_get_sector_count(list->bytes) == 80 * SOLIDISK && (name[DFS_HIGH_BITS] & 0x0c) == 4))
        sector |= 0x400;
    entry result = {.offset = sector * SECTOR_SIZE, .size = dfs_get_file_size(name)};

    /* The other top bits mark a file as locked or hidden. */
    char *out = result.name;
    if ((name[DFS_DIRECTORY] & 0x7f) != '$') {
        *out++ = byte_to_printable(name[DFS_DIRECTORY] & 0x7f);
        *out++ = '.';
    }
    for (int i = 0; i < DFS_NAME_LENGTH && (name[i] & 0x7f) != ' ' && (name[i] & 0x7f) != 0; i++)
        *out++ = byte_to_printable(name[i] & 0x7f);
    return result;
}

static bool is_plausible_catalogue(const disc_reader *reader, const catalogue *list) {
    int count = count_entries(list), plausible_count = 0;
    for (int i = 0; i < count; i++) {
        entry file_entry = read_entry(list, i);
        plausible_count +=
            (list->bytes[dfs_get_record_offset(i)] & 0x7f) > ' ' && !strchr(file_entry.name, '?');
    }
    return 2 * plausible_count > count && (list->bytes[DFS_OPTIONS] & 0xc0) == 0 &&
           read_entry(list, count - 1).offset <= reader->image->size;
}

static bool is_second_catalogue(const catalogue *list) {
    return list->is_present && dfs_is_second_catalogue(list->bytes);
}

static bool has_catalogue(const media_image *image, disc_layout layout, int side) {
    const disc_reader candidate = {image, layout};
    catalogue first_catalogue = read_catalogue(&candidate, side, 0),
              second_catalogue = read_catalogue(&candidate, side, 2);
    return is_plausible_catalogue(&candidate, &first_catalogue) ||
           is_second_catalogue(&second_catalogue);
}

/* Copy-protected discs have invalid entries, so even an implausible catalogue is searched.
 * Reverse catalogue order is ascending sector order. */
static void list_catalogue(disc_reader *reader, int side, const catalogue *list,
                           size_t volume_offset) {
    reader->side = side;
    reader->has_implausible_catalogue = !is_plausible_catalogue(reader, list);
    for (int i = count_entries(list) - 1; i >= 0; i--) {
        entry file_entry = read_entry(list, i);
        if (file_entry.size > MEDIA_MAX_FILE_SIZE ||
            volume_offset + file_entry.offset < MEDIA_CATALOGUE_SIZE)
            continue;
        size_t size = bwi_disc_read_bytes(reader, side, volume_offset + file_entry.offset,
                                          file_entry.size, reader->buffer);
        bwi_disc_visit_file(reader, file_entry.name, reader->buffer, size, file_entry.size);
    }
}

/* Opus divides a side into eight volumes, whose catalogues and first tracks are listed in track 0.
 */
enum { OPUS_TABLE = 16 * SECTOR_SIZE, OPUS_SECTORS = 3, OPUS_TRACKS = 8, OPUS_VOLUMES = 8 };

static bool read_opus_table(const disc_reader *reader, int side, uint8_t table[SECTOR_SIZE]) {
    bwi_disc_read_bytes(reader, side, OPUS_TABLE, SECTOR_SIZE, table);
    size_t sectors = (size_t)table[1] << 8 | table[2];
    return table[OPUS_SECTORS] == WATFORD && sectors >= 35 * WATFORD && sectors <= 80 * WATFORD &&
           sectors % WATFORD == 0 && table[OPUS_TRACKS] != 0;
}

static void list_side(disc_reader *reader, int side) {
    uint8_t table[SECTOR_SIZE];
    catalogue first_catalogue = read_catalogue(reader, side, 0),
              second_catalogue = read_catalogue(reader, side, 2);
    reader->catalogue = first_catalogue.bytes;
    if (read_opus_table(reader, side, table)) {
        for (size_t volume = 0; volume < OPUS_VOLUMES; volume++) {
            catalogue list = read_catalogue(reader, side, 2 * volume);
            size_t track = table[OPUS_TRACKS + 2 * volume];
            if (track)
                list_catalogue(reader, side, &list, track * WATFORD * SECTOR_SIZE);
        }
    } else {
        list_catalogue(reader, side, &first_catalogue, 0);
        if (is_second_catalogue(&second_catalogue))
            list_catalogue(reader, side, &second_catalogue, 0);
    }
    reader->catalogue = nullptr;
}

static void list_files(disc_reader *reader) {
    list_side(reader, 0);
    if (reader->layout.is_interleaved || reader->layout.second_side_offset)
        list_side(reader, 1);
}

/* Returns the layout of an image whose sides are sequential. The first side may have 40 or 80
 * tracks, at any density. */
static disc_layout detect_sequential_layout(const media_image *image) {
    static const uint16_t side_sector_counts[] = {
        80 * ACORN, 40 * ACORN, 80 * SOLIDISK, 40 * SOLIDISK, 80 * WATFORD, 40 * WATFORD, 0};
    disc_layout layout = {ACORN * SECTOR_SIZE};
    for (const uint16_t *sectors = side_sector_counts; *sectors; sectors++) {
        layout.second_side_offset = (size_t)*sectors * SECTOR_SIZE;
        if (has_catalogue(image, layout, 1))
            return layout;
    }
    layout.second_side_offset = (size_t)side_sector_counts[0] * SECTOR_SIZE;
    return layout;
}

/* Fills `layouts` with the candidates, most likely first in case their scores tie. Returns their
 * count. */
static int list_layouts(const media_image *image, disc_layout layouts[4]) {
    static const uint8_t densities[] = {ACORN, SOLIDISK, WATFORD};
    const disc_reader sequential_reader = {image, detect_sequential_layout(image)};
    catalogue first_catalogue = read_catalogue(&sequential_reader, 0, 0);
    size_t declared_sector_count =
        dfs_get_sector_count(first_catalogue.bytes); /* often wrong, so only a hint */
    int count = 0;
    layouts[count++] = sequential_reader.layout;
    for (size_t i = 0; i < sizeof densities; i++) {
        size_t sectors = densities[i];
        disc_layout layout = {sectors * SECTOR_SIZE, .is_interleaved = true};
        bool matches_sector_count =
            declared_sector_count == 40 * sectors || declared_sector_count == 80 * sectors;
        bool matches_size = image->size == 2 * 80 * layout.track_size;
        bool matches_extension = bwi_has_suffix(image->path, sectors == ACORN ? ".dsd" : ".ddd");
        bool has_second_catalogue = has_catalogue(image, layout, 1);
        if (!has_second_catalogue && !matches_sector_count && !matches_size && !matches_extension &&
            sectors != ACORN)
            continue;
        layouts[count++] = layout;
        if (has_second_catalogue || (!has_catalogue(image, sequential_reader.layout, 1) &&
                                     count == 2 && (matches_size || matches_extension))) {
            layouts[count - 1] = layouts[0];
            layouts[0] = layout;
        }
    }
    return count;
}

bool bwi_read_dfs(const media_image *image) {
    disc_layout layouts[4];
    int count = list_layouts(image, layouts);
    bool has_relevant_file = bwi_disc_walk_files(image, list_files, layouts, count);
    return has_relevant_file &&
           (has_catalogue(image, layouts[0], 0) || has_catalogue(image, layouts[0], 1));
}

bool bwi_read_single_sided_dfs(const media_image *image) {
    const disc_layout layout = {ACORN * SECTOR_SIZE};
    if (!has_catalogue(image, layout, 0))
        return false;
    bwi_disc_walk_files(image, list_files, &layout, 1);
    return true;
}
