#include "media/containers.h"

#include <stdio.h>
#include <string.h>

#include <zip.h>
#define ZLIB_CONST
#include <zlib.h>

void write_little_endian(uint8_t *out, size_t number, int size) {
    for (int i = 0; i < size; i++)
        out[i] = (uint8_t)(number >> 8 * i);
}

void disc_add_file(uint8_t *side, int catalogue_sector, const char *name, int sector,
                   const uint8_t *bytes, size_t size) {
    uint8_t *names = side + catalogue_sector * SECTOR, *attributes = names + SECTOR;
    int entry = attributes[5] += 8;
    memcpy(names + entry, name, 8);
    attributes[entry + 4] = (uint8_t)size;
    attributes[entry + 5] = (uint8_t)(size >> 8);
    attributes[entry + 6] = (uint8_t)(sector >> 8);
    attributes[entry + 7] = (uint8_t)sector;
    memcpy(side + sector * SECTOR, bytes, size);
}

static text_buffer make_zeroed_buffer(size_t size) {
    return (text_buffer){bwi_calloc_or_exit(size + 1), size, size + 1};
}

text_buffer interleave_sides(const uint8_t *first, const uint8_t *second, size_t track_size,
                             int track_count) {
    text_buffer image = make_zeroed_buffer(2 * (size_t)track_count * track_size);
    for (size_t n = 0; n < 2 * (size_t)track_count; n++) {
        const uint8_t *side = n % 2 ? second : first;
        if (side)
            memcpy(image.chars + n * track_size, side + n / 2 * track_size, track_size);
    }
    return image;
}

text_buffer make_dfs_disc(const char *name, const void *bytes, size_t size) {
    text_buffer image = make_zeroed_buffer(2 * SECTOR + size);
    disc_add_file((uint8_t *)image.chars, 0, name, 2, bytes, size);
    return image;
}

static void write_directory(uint8_t *directory, const char *name, size_t sector, size_t size) {
    snprintf((char *)directory + 1, 16, "Hugo%s\r", name);
    write_little_endian(directory + 5 + 18, size, 4);
    write_little_endian(directory + 5 + 22, sector, 3);
}

text_buffer make_adfs_disc(const char *name, size_t sector, const void *bytes, size_t size,
                           size_t sectors) {
    text_buffer image = make_zeroed_buffer(sectors * SECTOR);
    uint8_t *disc = (uint8_t *)image.chars;
    write_little_endian(disc + 0xfc, sectors, 3);
    write_directory(disc + 2 * SECTOR, "DIR", 7, 5 * SECTOR);
    disc[2 * SECTOR + 5 + 3] |= 0x80;
    write_directory(disc + 7 * SECTOR, name, sector, size);
    memcpy(disc + sector * SECTOR, bytes, size);
    return image;
}

/* The first side has 40 sectors, and the second is longer. The file's sectors are in reverse
 * order. */
text_buffer make_econet_disc(const char *name, const void *bytes, size_t size) {
    enum { OLD_MAP = 1, MAP = 2, ROOT = 4, FIRST = 5, ENTRY = 17 };
    size_t sectors = (size + SECTOR - 1) / SECTOR, start = FIRST + sectors - 1;
    text_buffer image = make_zeroed_buffer((FIRST + sectors) * SECTOR);
    uint8_t *disc = (uint8_t *)image.chars, *map_words = disc + MAP * SECTOR + 5;
    uint8_t *entry = disc + ROOT * SECTOR + ENTRY;
    memcpy(disc,
           (const uint8_t[]){'A', 'F', 'S', '0', [20] = 40, 0, ROOT, [27] = MAP, [30] = OLD_MAP},
           31);
    disc[OLD_MAP * SECTOR] = 0xff;
    write_little_endian(map_words + 2 * ROOT, 0xe000, 2);
    disc[ROOT * SECTOR] = ENTRY;
    snprintf((char *)entry + 2, 11, "%-10s", name);
    write_little_endian(entry + 23, start, 3);
    for (size_t n = 0; n < sectors; n++) {
        bool is_last = n + 1 == sectors;
        write_little_endian(map_words + 2 * (start - n),
                            is_last ? 0xc000 | size % SECTOR : 0x8000 | (start - n - 1), 2);
        memcpy(disc + (start - n) * SECTOR, (const uint8_t *)bytes + n * SECTOR,
               is_last ? size - n * SECTOR : SECTOR);
    }
    return image;
}

/* The file is stored on the first track. */
text_buffer make_d64_disc(const char *name, const void *bytes, size_t size) {
    enum { MAP = 357 * SECTOR, DATA_SIZE = SECTOR - 2 };
    text_buffer image = make_zeroed_buffer(683 * SECTOR);
    uint8_t *disc = (uint8_t *)image.chars, *entry = disc + MAP + SECTOR;
    disc[MAP] = 18;
    memcpy(entry + 2, (const uint8_t[]){0x82, 1, 0}, 3);
    memset(entry + 5, 0xa0, 16);
    for (size_t i = 0; name[i]; i++)
        entry[5 + i] = (uint8_t)name[i];
    for (size_t offset = 0; offset < size; offset += DATA_SIZE) {
        uint8_t *sector = disc + offset / DATA_SIZE * SECTOR;
        bool is_last = size - offset <= DATA_SIZE;
        sector[0] = !is_last;
        sector[1] = (uint8_t)(is_last ? size - offset + 1 : offset / DATA_SIZE + 1);
        memcpy(sector + 2, (const uint8_t *)bytes + offset, is_last ? size - offset : DATA_SIZE);
    }
    return image;
}

text_buffer make_mmb(size_t count, const text_buffer *disc) {
    enum { INDEX_SIZE = 0x2000, RECORD_SIZE = 16, DISCS_PER_PART = 511 };
    size_t part_count = (count + DISCS_PER_PART - 1) / DISCS_PER_PART;
    text_buffer image = make_zeroed_buffer(part_count * INDEX_SIZE + count * SIDE);
    for (size_t i = 0; i < part_count * DISCS_PER_PART; i++) {
        char *part = image.chars + i / DISCS_PER_PART * (INDEX_SIZE + DISCS_PER_PART * SIDE);
        part[(i % DISCS_PER_PART + 2) * RECORD_SIZE - 1] = (char)(i + 1 == count ? 0x0f : 0xf0);
    }
    image.chars[8] = (char)(part_count > 1 ? 0xa0 + part_count - 1 : 0);
    memcpy(image.chars + image.length - SIDE, disc->chars, disc->length);
    return image;
}

static void add_with_crc(text_buffer *out, const uint8_t *bytes, size_t size) {
    unsigned crc = 0;
    for (size_t i = 0; i < size; i++)
        for (int bit = 7; bit >= 0; bit--)
            crc = crc << 1 ^ ((crc >> 15 ^ bytes[i] >> bit) & 1 ? 0x1021 : 0);
    bwi_text_append_bytes(out, bytes, size);
    bwi_text_append_bytes(out, (uint8_t[]){(uint8_t)(crc >> 8), (uint8_t)crc}, 2);
}

text_buffer make_empty_tape(void) {
    text_buffer tape = {0};
    bwi_text_append_bytes(&tape, "UEF File!\0\12\0", 12);
    return tape;
}

void tape_add_block(text_buffer *tape, const char *name, size_t number, const uint8_t *bytes,
                    size_t size, bool is_last) {
    uint8_t header[32] = {0}, *fields = header + strlen(name) + 1;
    memcpy(header, name, strlen(name) + 1);
    write_little_endian(fields + 8, number, 2);
    write_little_endian(fields + 10, size, 2);
    fields[12] = is_last ? 0x80 : 0;
    size_t header_size = (size_t)(fields + 17 - header), length = 1 + header_size + 2 + size + 2;
    bwi_text_append_bytes(tape, (uint8_t[]){0x10, 1, 2, 0, 0, 0, 9, 9}, 8); /* carrier tone */
    bwi_text_append_bytes(tape,
                          (uint8_t[]){0, 1, (uint8_t)length, (uint8_t)(length >> 8), 0, 0, '*'}, 7);
    add_with_crc(tape, header, header_size);
    add_with_crc(tape, bytes, size);
}

void tape_add_file(text_buffer *tape, const char *name, const uint8_t *bytes, size_t size) {
    for (size_t offset = 0; offset < size; offset += SECTOR)
        tape_add_block(tape, name, offset / SECTOR, bytes + offset,
                       size - offset < SECTOR ? size - offset : SECTOR, offset + SECTOR >= size);
}

text_buffer make_gzip(const void *bytes, size_t size) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    text_buffer compressed = {0};
    int status = deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, 0);
    while (status == Z_OK) {
        uint8_t chunk[4096];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = deflate(&stream, Z_FINISH);
        bwi_text_append_bytes(&compressed, chunk, sizeof chunk - stream.avail_out);
    }
    deflateEnd(&stream);
    return compressed;
}

static zip_t *begin_zip(zip_source_t *source) {
    zip_source_keep(source);
    return zip_open_from_source(source, ZIP_TRUNCATE, nullptr);
}

static text_buffer end_zip(zip_t *zip, zip_source_t *source) {
    zip_close(zip);
    zip_source_open(source);
    text_buffer compressed = {0};
    uint8_t chunk[4096];
    for (zip_int64_t read_size; (read_size = zip_source_read(source, chunk, sizeof chunk)) > 0;)
        bwi_text_append_bytes(&compressed, chunk, (size_t)read_size);
    zip_source_close(source);
    zip_source_free(source);
    return compressed;
}

text_buffer make_zip(const char *name, const void *bytes, size_t size) {
    zip_source_t *source = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_t *zip = begin_zip(source);
    zip_file_add(zip, "README", zip_source_buffer(zip, "Hello", 5, 0), 0);
    zip_file_add(zip, "game.hfe", zip_source_buffer(zip, "HXCPICFE", 8, 0), 0);
    zip_file_add(zip, name, zip_source_buffer(zip, bytes, size, 0), 0);
    return end_zip(zip, source);
}

text_buffer make_zip_with_unusual_readme(bool is_encrypted, const void *bytes, size_t size) {
    zip_source_t *source = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_t *zip = begin_zip(source);
    zip_file_add(zip, "README", zip_source_buffer(zip, "Hello", 5, 0), 0);
    if (is_encrypted)
        zip_file_set_encryption(zip, 0, ZIP_EM_AES_128, "word");
    else
        zip_set_file_compression(zip, 0, ZIP_CM_BZIP2, 0);
    zip_file_add(zip, "game", zip_source_buffer(zip, bytes, size, 0), 0);
    return end_zip(zip, source);
}

text_buffer make_zip_of_copies(int count, const void *bytes, size_t size) {
    zip_source_t *source = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_t *zip = begin_zip(source);
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.ssd", i);
        zip_int64_t index = zip_file_add(zip, name, zip_source_buffer(zip, bytes, size, 0), 0);
        zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    return end_zip(zip, source);
}
