/* The framing of gzip and zip files. It is parsed here, not by a library, so that the native and
 * WebAssembly builds accept the same archives. */
#include "media/decompress.h"
#include "media/formats.h"

#include <stdio.h>

static uint32_t compute_crc32(const text_buffer *contents, size_t start_offset) {
    uint32_t table[256], crc = UINT32_MAX;
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xedb88320 : 0);
    }
    for (size_t i = start_offset; i < contents->length; i++)
        crc = crc >> 8 ^ table[(crc ^ (uint8_t)contents->chars[i]) & 0xff];
    return ~crc;
}

/* Reads a little-endian integer of `size` bytes at `offset`. Bytes past the end read as zero. */
static uint64_t read_integer(const media_image *image, uint64_t offset, int size) {
    uint64_t value = 0;
    while (size--)
        value = value << 8 | (offset + size < image->size ? image->bytes[offset + size] : 0);
    return value;
}

static void walk_contents(media_walk *walk, const char *path, const text_buffer *contents) {
    bwi_media_walk_bytes(walk, path, (const uint8_t *)bwi_text_get_string(contents),
                         contents->length);
}

static size_t skip_gzip_header(const media_image *image, size_t offset) {
    enum { FLAGS = 3, FIXED_SIZE = 10, HAS_CRC = 2, HAS_EXTRA = 4, HAS_NAME = 8, HAS_COMMENT = 16 };
    uint64_t flags = read_integer(image, offset + FLAGS, 1);
    offset += FIXED_SIZE;
    if (flags & HAS_EXTRA)
        offset += 2 + (size_t)read_integer(image, offset, 2);
    for (unsigned string_flag = HAS_NAME; string_flag <= HAS_COMMENT; string_flag <<= 1)
        while (flags & string_flag && read_integer(image, offset++, 1))
            continue;
    return offset + (flags & HAS_CRC ? 2 : 0);
}

size_t bwi_decompress_gzip_member(const media_image *image, size_t offset, size_t limit,
                                  text_buffer *contents) {
    enum { TRAILER_SIZE = 8 };
    size_t start_offset = contents->length;
    offset = skip_gzip_header(image, offset);
    if (offset >= image->size || !bwi_media_charge_work(image->walk, 4 * MEDIA_WORK_PER_FILE))
        return 0;
    size_t consumed_size = bwi_decompress_stream(COMPRESSION_DEFLATE, image->bytes + offset,
                                                 image->size - offset, limit, contents);
    offset += consumed_size;
    bool is_valid = consumed_size && offset + TRAILER_SIZE <= image->size &&
                    read_integer(image, offset, 4) == compute_crc32(contents, start_offset) &&
                    read_integer(image, offset + 4, 4) == contents->length - start_offset;
    return is_valid ? offset + TRAILER_SIZE : 0;
}

/* Bytes after the last member are ignored as padding. */
void bwi_read_gzip(const media_image *image) {
    media_walk *walk = image->walk;
    size_t limit = bwi_media_get_size_limit(read_integer(image, image->size - 4, 4));
    if (limit == MEDIA_SIZE_LIMIT || walk->has_read_mmb)
        limit = MEDIA_SIZE_LIMIT - (size_t)walk->decompressed_size;
    text_buffer contents = {0};
    size_t offset = 0;
    do
        offset = bwi_decompress_gzip_member(image, offset, limit, &contents);
    while (offset && has_signature(image, offset, "\x1f\x8b\x08"));
    if (!bwi_media_charge_bytes(walk, image->path, contents.length))
        bwi_media_charge_work(walk, contents.length);
    else if (offset)
        walk_contents(walk, image->path, &contents);
    else
        bwi_media_skip(walk, BW_ERROR_CORRUPT_FILE, image->path,
                       "the gzip file is truncated or damaged; supply a complete copy");
    bwi_text_free(&contents);
}

/* Offsets in a zip's end record, central directory record and local header. */
enum { END_COUNT = 10, END_DIRECTORY = 16, END_SIZE = 22, MAX_COMMENT_SIZE = 0xffff };
enum { LOCATOR_SIZE = 20, LOCATOR_END = 8, ZIP64_END_COUNT = 32, ZIP64_END_DIRECTORY = 48 };
enum {
    RECORD_FLAGS = 8,
    RECORD_METHOD = 10,
    RECORD_CRC = 16,
    RECORD_COMPRESSED_SIZE = 20,
    RECORD_UNCOMPRESSED_SIZE = 24
};
enum {
    RECORD_LENGTHS = 28,
    RECORD_HEADER_OFFSET = 42,
    RECORD_NAME = 46,
    HEADER_LENGTHS = 26,
    HEADER_NAME = 30
};
enum { ENCRYPTED = 1, ZIP64_FIELD_ID = 1 };

typedef struct zip_entry {
    char path[MEDIA_PATH_SIZE];
    unsigned flags, method;
    uint64_t crc, size, compressed_size, header_offset;
} zip_entry;

/* Zip64: a field that is all ones has its real value in an extra field. */
static void read_zip64_fields(const media_image *image, uint64_t offset, uint64_t end,
                              zip_entry *entry) {
    while (offset < end && read_integer(image, offset, 2) != ZIP64_FIELD_ID &&
           bwi_media_charge_work(image->walk, 4))
        offset += 4 + read_integer(image, offset + 2, 2);
    uint64_t *const fields[] = {&entry->size, &entry->compressed_size, &entry->header_offset,
                                nullptr};
    offset += 4;
    for (uint64_t *const *field = fields; *field && offset < end; field++) {
        if (**field == UINT32_MAX) {
            **field = read_integer(image, offset, 8);
            offset += 8;
        }
    }
}

/* Parses the central directory record at `offset`. Returns the next record's offset, or 0 if it
 * is invalid. */
static uint64_t read_directory_record(const media_image *image, uint64_t offset, zip_entry *entry) {
    uint64_t name_length = read_integer(image, offset + RECORD_LENGTHS, 2);
    uint64_t extra = offset + RECORD_NAME + name_length;
    uint64_t comment = extra + read_integer(image, offset + RECORD_LENGTHS + 2, 2);
    if (offset > image->size || comment > image->size ||
        !has_signature(image, (size_t)offset, "PK\1\2"))
        return 0;
    *entry = (zip_entry){.flags = (unsigned)read_integer(image, offset + RECORD_FLAGS, 2),
                         .method = (unsigned)read_integer(image, offset + RECORD_METHOD, 2),
                         .crc = read_integer(image, offset + RECORD_CRC, 4),
                         .size = read_integer(image, offset + RECORD_UNCOMPRESSED_SIZE, 4),
                         .compressed_size = read_integer(image, offset + RECORD_COMPRESSED_SIZE, 4),
                         .header_offset = read_integer(image, offset + RECORD_HEADER_OFFSET, 4)};
    read_zip64_fields(image, extra, comment, entry);
    char name[MEDIA_PATH_SIZE];
    int copied_length = name_length < sizeof name ? (int)name_length : (int)sizeof name - 1;
    snprintf(name, sizeof name, "%.*s", copied_length,
             (const char *)image->bytes + extra - copied_length);
    bwi_format_nested_path(entry->path, image->path, name);
    return comment + read_integer(image, offset + RECORD_LENGTHS + 4, 2);
}

static bool decompress_entry(const media_image *image, const zip_entry *entry,
                             text_buffer *contents) {
    /* An inflater may read a few bytes past its stream; the central directory always follows. */
    enum { LOOK_AHEAD = 8 };
    if (entry->header_offset > image->size || entry->compressed_size > image->size)
        return false;
    uint64_t offset = entry->header_offset + HEADER_NAME +
                      read_integer(image, entry->header_offset + HEADER_LENGTHS, 2) +
                      read_integer(image, entry->header_offset + HEADER_LENGTHS + 2, 2);
    if (offset + entry->compressed_size + LOOK_AHEAD > image->size ||
        !bwi_media_charge_work(image->walk, entry->compressed_size))
        return false;
    if (entry->method == COMPRESSION_STORED)
        bwi_text_append_bytes(contents, image->bytes + offset, (size_t)entry->compressed_size);
    else if (!bwi_decompress_stream(entry->method, image->bytes + offset,
                                    (size_t)entry->compressed_size + LOOK_AHEAD,
                                    (size_t)entry->size, contents))
        return false;
    return contents->length == entry->size && compute_crc32(contents, 0) == entry->crc;
}

static void read_entry(const media_image *image, const zip_entry *entry) {
    media_walk *walk = image->walk;
    text_buffer contents = {0};
    if (entry->flags & ENCRYPTED)
        bwi_media_skip(walk, BW_ERROR_UNSUPPORTED, entry->path,
                       "this entry is encrypted; unpack it, and supply the game");
    else if (entry->method != COMPRESSION_STORED && !bwi_can_decompress(entry->method))
        bwi_media_skip(walk, BW_ERROR_UNSUPPORTED, entry->path,
                       "this entry is packed by method %u, which is not read; unpack it, and "
                       "supply the game",
                       entry->method);
    else if (!bwi_media_charge_bytes(walk, entry->path, entry->size))
        return;
    else if (decompress_entry(image, entry, &contents))
        walk_contents(walk, entry->path, &contents);
    else
        bwi_media_skip(walk, BW_ERROR_CORRUPT_FILE, entry->path,
                       "this entry is damaged; supply another copy");
    bwi_text_free(&contents);
}

/* Returns the offset of the central directory, or 0 if it is missing, and sets `count` to its
 * number of entries. */
static uint64_t find_directory(const media_image *image, uint64_t *count) {
    for (size_t distance_from_end = END_SIZE;
         distance_from_end <= image->size && distance_from_end <= END_SIZE + MAX_COMMENT_SIZE;
         distance_from_end++) {
        size_t end = image->size - distance_from_end;
        if (!has_signature(image, end, "PK\5\6"))
            continue;
        if (end >= LOCATOR_SIZE && has_signature(image, end - LOCATOR_SIZE, "PK\6\7")) {
            uint64_t zip64_end = read_integer(image, end - LOCATOR_SIZE + LOCATOR_END, 4);
            *count = read_integer(image, zip64_end + ZIP64_END_COUNT, 8);
            return read_integer(image, zip64_end + ZIP64_END_DIRECTORY, 4);
        }
        *count = read_integer(image, end + END_COUNT, 2);
        return read_integer(image, end + END_DIRECTORY, 4);
    }
    return 0;
}

void bwi_read_zip(const media_image *image) {
    uint64_t count = 1, offset = find_directory(image, &count);
    if (!bwi_media_charge_entries(image->walk, image->path, count))
        return;
    for (zip_entry entry;
         count && offset && (offset = read_directory_record(image, offset, &entry)); count--)
        if (entry.size && bwi_media_charge_work(image->walk, MEDIA_WORK_PER_FILE))
            read_entry(image, &entry);
    if (count)
        bwi_media_skip(image->walk, BW_ERROR_CORRUPT_FILE, image->path,
                       "the zip file is truncated or damaged; supply a complete copy");
}
