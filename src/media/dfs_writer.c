#include "media/dfs_writer.h"

#include "media/dfs_catalogue.h"

#include <stdlib.h>

enum { CATALOGUE_SECTORS = 2, SIDE_SECTORS = 80 * DFS_TRACK_SECTORS, LOCK_BIT = 0x80 };
constexpr size_t TRACK_SIZE = DFS_TRACK_SECTORS * SECTOR_SIZE;
constexpr size_t SIDE_SIZE = SIDE_SECTORS * SECTOR_SIZE;

typedef struct dfs_name {
    int side_index;                  /* -1 if no drive was specified */
    uint8_t record[DFS_RECORD_SIZE]; /* as in the catalogue */
} dfs_name;

typedef struct dfs_side {
    uint8_t *image_bytes; /* padded with zeros to DFS_MAX_IMAGE_SIZE */
    size_t image_size;    /* without the padding */
    bool is_interleaved;
    int index;
} dfs_side;

static bool is_name_character(char character) {
    return character > ' ' && character <= '~' && !strchr(".:\"#*|", character);
}

static bool parse_name(const dfs_file *file, bool is_double_sided, dfs_name *out, bw_error *error) {
    const char *name = file->name;
    *out = (dfs_name){.side_index = -1};
    if (name[0] == ':') {
        bool is_second_side = is_double_sided && strncmp(name, ":2.", 3) == 0;
        if (!is_second_side && strncmp(name, ":0.", 3) != 0)
            return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                                 "the drive in \"%s\" is invalid; expected %s", file->name,
                                 is_double_sided ? ":0. or :2." : ":0. on a single-sided disc");
        out->side_index = is_second_side;
        name += 3;
    }
    bool has_directory = is_name_character(name[0]) && name[1] == '.';
    out->record[DFS_DIRECTORY] = (uint8_t)(has_directory ? name[0] : file->default_directory);
    name += has_directory ? 2 : 0;
    size_t length = 0;
    while (is_name_character(name[length]))
        length++;
    if (length == 0 || length > DFS_NAME_LENGTH || name[length])
        return bwi_set_error(
            error, BW_ERROR_INVALID_ARGUMENT,
            "\"%s\" is not a DFS file name; expected 1 to %d ASCII characters, with "
            "no space and none of . : \" # * |",
            file->name, DFS_NAME_LENGTH);
    memset(out->record, ' ', DFS_NAME_LENGTH);
    memcpy(out->record, name, length);
    return true;
}

static size_t get_sector_offset(const dfs_side *side, size_t sector) {
    size_t track = sector / DFS_TRACK_SECTORS;
    return (side->is_interleaved ? 2 * track + (size_t)side->index : track) * TRACK_SIZE +
           sector % DFS_TRACK_SECTORS * SECTOR_SIZE;
}

static uint8_t *get_sector(const dfs_side *side, size_t sector) {
    return side->image_bytes + get_sector_offset(side, sector);
}

static uint8_t *get_record(const dfs_side *side, int index) {
    return get_sector(side, 0) + dfs_get_record_offset(index);
}

static size_t count_sectors(size_t size) {
    return (size + SECTOR_SIZE - 1) / SECTOR_SIZE;
}

/* Returns whether every byte of a sector has one value, as after formatting. */
static bool is_blank_sector(const uint8_t *bytes) {
    return memcmp(bytes, bytes + 1, SECTOR_SIZE - 1) == 0;
}

static bool is_unformatted(const dfs_side *side) {
    for (size_t sector = 0; sector < SIDE_SECTORS; sector++)
        if (!is_blank_sector(get_sector(side, sector)))
            return false;
    return true;
}

static void format_side(const dfs_side *side) {
    uint8_t *catalogue = memset(get_sector(side, 0), 0, CATALOGUE_SECTORS * SECTOR_SIZE);
    catalogue[DFS_OPTIONS] = SIDE_SECTORS >> 8;
    catalogue[DFS_SECTOR_COUNT] = SIDE_SECTORS & 0xff;
}

/* Returns the number of sectors on the side. Some tools leave the catalogue's count at 0. */
static size_t get_capacity(const uint8_t *catalogue) {
    size_t sector_count = dfs_get_sector_count(catalogue);
    bool has_file = dfs_get_entry_count(catalogue) > 0 &&
                    is_name_character((char)catalogue[dfs_get_record_offset(0)]);
    return sector_count == 0 && has_file ? SIDE_SECTORS : sector_count;
}

static bool is_valid_catalogue(const uint8_t *catalogue) {
    size_t sector_count = get_capacity(catalogue);
    bool is_standard_size = sector_count == SIDE_SECTORS || sector_count == SIDE_SECTORS / 2;
    return catalogue[DFS_RECORDS_SIZE] % DFS_RECORD_SIZE == 0 &&
           (catalogue[DFS_OPTIONS] & 0xcc) == 0 && sector_count > CATALOGUE_SECTORS &&
           sector_count <= SIDE_SECTORS && (is_standard_size || dfs_get_entry_count(catalogue) > 0);
}

/* Returns whether the image holds every byte of the file that `record` describes. */
static bool is_within_image(const dfs_side *side, const uint8_t *record) {
    size_t size = dfs_get_file_size(record);
    if (size == 0)
        return true;
    size_t last_sector = dfs_get_start_sector(record) + (size - 1) / SECTOR_SIZE;
    return last_sector < SIDE_SECTORS &&
           get_sector_offset(side, last_sector) + (size - 1) % SECTOR_SIZE < side->image_size;
}

static bool validate_side(const dfs_side *side, bw_error *error) {
    const uint8_t *catalogue = get_sector(side, 0), *next_sector = get_sector(side, 2);
    bool is_adfs = memcmp(next_sector + 1, "Hugo", 4) == 0;
    if (is_adfs || !is_valid_catalogue(catalogue))
        return bwi_set_error(error, BW_ERROR_WOULD_OVERWRITE,
                             "drive %d has no single-density DFS catalogue, so the file is not "
                             "modified; choose another disc",
                             2 * side->index);
    if (dfs_is_second_catalogue(next_sector))
        return bwi_set_error(
            error, BW_ERROR_UNSUPPORTED,
            "a 62-file Watford DFS catalogue cannot be written; choose another disc");
    for (int i = 0; i < dfs_get_entry_count(catalogue); i++)
        if (!is_within_image(side, get_record(side, i)))
            return bwi_set_error(
                error, BW_ERROR_CORRUPT_FILE,
                "catalogue entry %d of drive %d extends past the end of the image, so "
                "the image is not modified; choose another disc",
                i + 1, 2 * side->index);
    return true;
}

/* Writing with the wrong layout would overwrite other files, and extensions are sometimes wrong. */
static bool validate_layout(const dfs_side *first_side, bw_error *error) {
    const dfs_side second_side = {first_side->image_bytes, first_side->image_size, true, 1};
    const uint8_t *second_catalogue = get_sector(&second_side, 0);
    bool has_second_catalogue = is_valid_catalogue(second_catalogue);
    if (first_side->is_interleaved)
        return has_second_catalogue ||
               (is_blank_sector(second_catalogue) &&
                is_blank_sector(second_catalogue + SECTOR_SIZE)) ||
               bwi_set_error(
                   error, BW_ERROR_AMBIGUOUS,
                   "the extension is .dsd, but drive 2 has no catalogue; rename the image to "
                   ".ssd if it is single-sided");
    bool is_interleaved = has_second_catalogue &&
                          get_capacity(second_catalogue) == get_capacity(first_side->image_bytes);
    bool has_unknown_excess = first_side->image_size > SIDE_SIZE + 4 * TRACK_SIZE &&
                              !is_valid_catalogue(first_side->image_bytes + SIDE_SIZE);
    return (!is_interleaved && !has_unknown_excess) ||
           bwi_set_error(
               error, BW_ERROR_AMBIGUOUS,
               "the extension is .ssd, but the image appears to have two interleaved sides; "
               "rename it to .dsd if it is double-sided");
}

/* DFS ignores letter case and the top bit. Some tools pad names with zeros. */
static uint8_t fold_name_character(uint8_t character) {
    character &= 0x7f;
    return character >= 'a' && character <= 'z' ? character - ('a' - 'A')
           : character                          ? character
                                                : ' ';
}

/* Returns the index of the entry called `name`, or -1. */
static int find_entry(const dfs_side *side, const dfs_name *name) {
    const uint8_t *catalogue = get_sector(side, 0);
    for (int i = 0; is_valid_catalogue(catalogue) && i < dfs_get_entry_count(catalogue); i++) {
        bool is_match = true;
        for (int j = 0; j < DFS_RECORD_SIZE; j++)
            is_match &=
                fold_name_character(get_record(side, i)[j]) == fold_name_character(name->record[j]);
        if (is_match)
            return i;
    }
    return -1;
}

static bool check_replaceable(const dfs_side *side, const uint8_t *record, const dfs_file *file,
                              bw_error *error) {
    if (record[DFS_DIRECTORY] & LOCK_BIT)
        return bwi_set_error(error, BW_ERROR_FILE_LOCKED,
                             "the entry \"%s\" is locked; unlock it or choose another name",
                             file->name);
    size_t size = dfs_get_file_size(record);
    uint8_t *bytes = bwi_calloc_or_exit(size + SECTOR_SIZE);
    for (size_t i = 0; i < count_sectors(size); i++)
        memcpy(bytes + i * SECTOR_SIZE, get_sector(side, dfs_get_start_sector(record) + i),
               SECTOR_SIZE);
    bool can_replace = size == 0 || file->can_replace(bytes, size);
    free(bytes);
    return can_replace ||
           bwi_set_error(error, BW_ERROR_WOULD_OVERWRITE,
                         "the entry \"%s\" is not %s, so it is not replaced; choose another name",
                         file->name, file->description);
}

/* Moves the records from `source_index` onwards to `target_index`, and updates their count. */
static void shift_records(const dfs_side *side, int source_index, int target_index) {
    uint8_t *catalogue = get_sector(side, 0);
    int moved_count = dfs_get_entry_count(catalogue) - source_index;
    for (size_t offset = 0; offset <= SECTOR_SIZE; offset += SECTOR_SIZE)
        memmove(get_record(side, target_index) + offset, get_record(side, source_index) + offset,
                (size_t)moved_count * DFS_RECORD_SIZE);
    catalogue[DFS_RECORDS_SIZE] = (uint8_t)((target_index + moved_count) * DFS_RECORD_SIZE);
}

static bool is_free_extent(const dfs_side *side, size_t start, size_t sector_count) {
    const uint8_t *catalogue = get_sector(side, 0);
    for (int i = 0; i < dfs_get_entry_count(catalogue); i++) {
        const uint8_t *record = get_record(side, i);
        size_t file_start = dfs_get_start_sector(record);
        if (start < file_start + count_sectors(dfs_get_file_size(record)) &&
            file_start < start + sector_count)
            return false;
    }
    return start >= CATALOGUE_SECTORS && start + sector_count <= get_capacity(catalogue);
}

static bool is_blank_extent(const dfs_side *side, size_t start, size_t sector_count) {
    for (size_t sector = start; sector < start + sector_count; sector++)
        if (!is_blank_sector(get_sector(side, sector)))
            return false;
    return true;
}

/* Returns the first sector of a free extent, or 0. Blank sectors are preferred, because a game's
 * disc may hold data that its catalogue does not list. */
static size_t find_free_extent(const dfs_side *side, size_t sector_count) {
    size_t first_free = 0;
    for (size_t start = CATALOGUE_SECTORS; start < SIDE_SECTORS; start++) {
        if (!is_free_extent(side, start, sector_count))
            continue;
        if (is_blank_extent(side, start, sector_count))
            return start;
        first_free = first_free ? first_free : start;
    }
    return first_free;
}

static void write_uint16(uint8_t *out, size_t value) {
    out[0] = (uint8_t)value;
    out[1] = (uint8_t)(value >> 8);
}

/* DFS requires the entries in descending order of start sector. */
static void insert_record(const dfs_side *side, const dfs_name *name, const dfs_file *file,
                          size_t start) {
    uint8_t *catalogue = get_sector(side, 0);
    int index = 0;
    while (index < dfs_get_entry_count(catalogue) &&
           dfs_get_start_sector(get_record(side, index)) > start)
        index++;
    shift_records(side, index, index + 1);
    uint8_t *record = memcpy(get_record(side, index), name->record, DFS_RECORD_SIZE);
    write_uint16(record + DFS_LOAD_ADDRESS, file->load_address);
    write_uint16(record + DFS_EXECUTION_ADDRESS, file->execution_address);
    write_uint16(record + DFS_LENGTH, file->size);
    record[DFS_HIGH_BITS] =
        (uint8_t)((file->execution_address >> 16 & 3) << 6 | (file->size >> 16 & 3) << 4 |
                  (file->load_address >> 16 & 3) << 2 | start >> 8);
    record[DFS_START_SECTOR] = (uint8_t)start;

    unsigned cycle = catalogue[DFS_CYCLE_NUMBER] + 1U; /* binary-coded decimal */
    catalogue[DFS_CYCLE_NUMBER] = (uint8_t)((cycle % 16 > 9 ? cycle + 6 : cycle) % 0xa0);
}

static bool add_file_to_side(dfs_side *side, const dfs_name *name, const dfs_file *file,
                             bw_error *error) {
    size_t sector_count = count_sectors(file->size), start = 0;
    int index = find_entry(side, name);
    if (index >= 0) {
        if (!check_replaceable(side, get_record(side, index), file, error))
            return false;
        start = dfs_get_start_sector(get_record(side, index));
        shift_records(side, index + 1, index);
    }
    if (dfs_get_entry_count(get_sector(side, 0)) == DFS_MAX_ENTRIES)
        return bwi_set_error(error, BW_ERROR_DISC_FULL,
                             "the catalogue of drive %d is full: it has %d files", 2 * side->index,
                             DFS_MAX_ENTRIES);
    if (!is_free_extent(side, start, sector_count))
        start = find_free_extent(side, sector_count);
    if (!start)
        return bwi_set_error(error, BW_ERROR_DISC_FULL,
                             "drive %d is full: it has no %zu consecutive free sectors",
                             2 * side->index, sector_count);
    for (size_t offset = 0; offset < file->size; offset += SECTOR_SIZE)
        memcpy(get_sector(side, start + offset / SECTOR_SIZE), file->bytes + offset,
               file->size - offset < SECTOR_SIZE ? file->size - offset : SECTOR_SIZE);
    insert_record(side, name, file, start);
    size_t end = get_sector_offset(side, start + sector_count - 1) + SECTOR_SIZE;
    side->image_size = end > side->image_size ? end : side->image_size;
    return true;
}

bool bwi_dfs_add_file(text_buffer *image, bool is_double_sided, const dfs_file *file,
                      bw_error *error) {
    dfs_name name;
    if (!parse_name(file, is_double_sided, &name, error))
        return false;
    size_t old_size = image->length;
    if (old_size > DFS_MAX_IMAGE_SIZE)
        return bwi_set_error(
            error, BW_ERROR_WOULD_OVERWRITE,
            "the file is larger than a single-density DFS disc (%zu bytes), so it is "
            "not modified; choose another disc",
            DFS_MAX_IMAGE_SIZE);
    image->capacity = DFS_MAX_IMAGE_SIZE + 1;
    image->chars = bwi_realloc_or_exit(image->chars, image->capacity);
    memset(image->chars + old_size, 0, image->capacity - old_size);

    size_t size = old_size ? old_size : is_double_sided ? 2 * SIDE_SIZE : SIDE_SIZE;
    dfs_side sides[] = {{(uint8_t *)image->chars, size, is_double_sided, 0},
                        {(uint8_t *)image->chars, size, is_double_sided, 1}};
    for (int i = 0; old_size == 0 && i <= is_double_sided; i++)
        format_side(&sides[i]);
    if (!validate_side(&sides[0], error) || !validate_layout(&sides[0], error))
        return false;
    if (name.side_index < 0)
        name.side_index = is_double_sided && find_entry(&sides[0], &name) < 0 &&
                          find_entry(&sides[1], &name) >= 0;
    dfs_side *side = &sides[name.side_index];
    if (side->index == 1 && is_unformatted(side))
        format_side(side);
    if (!validate_side(side, error) || !add_file_to_side(side, &name, file, error))
        return false;
    image->length = side->image_size;
    return true;
}
