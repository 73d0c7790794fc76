/* Tapes in the Unified Emulator Format. The data chunks concatenate to Acorn cassette blocks. */
#include "media/uef.h"
#include "util/text.h"

enum {
    CHUNK_BYTES = 0x100,
    CHUNK_FRAMED_BYTES = 0x104, /* the same, after three bytes that describe the framing */
    CHUNK_BITS = 0x102,         /* raw bits, with the start and stop bits of each byte */
    FRAMING_SIZE = 3,
    WORK_PER_BYTE = 64 /* any byte may begin a header, which costs this much to check */
};

enum {
    SYNC = '*',
    MAX_NAME = 10,
    NUMBER_OFFSET = 8, /* from the end of the name */
    LENGTH_OFFSET = 10,
    FLAGS_OFFSET = 12,
    FIELDS_SIZE = 17,
    CRC_SIZE = 2,
    LAST_BLOCK = 0x80
};

enum { BLOCK_SIZE = 256, MAX_BLOCKS = MEDIA_MAX_FILE_SIZE / BLOCK_SIZE };

/* In ascending order of quality: a copy of a block replaces only a worse one. */
typedef enum block_state { BLOCK_MISSING, BLOCK_TRUNCATED, BLOCK_DAMAGED, BLOCK_VALID } block_state;

typedef struct block {
    char name[MAX_NAME + 1];
    size_t number, size;
    const uint8_t *data;
    bool is_last;
    block_state state;
} block;

typedef struct tape_file {
    block blocks[MAX_BLOCKS];
    size_t block_count; /* the highest block number read, plus one */
    char name[MAX_NAME + 1];
} tape_file;

/* Decodes serial data: a start bit of 0, eight data bits from the lowest, and a stop bit of 1. */
typedef struct serial_decoder {
    unsigned bit_count; /* received in this frame; 0 while waiting for a start bit */
    uint8_t data;
} serial_decoder;

static void decode_bit(serial_decoder *decoder, bool bit, text_buffer *tape) {
    enum { STOP_BIT_INDEX = 9 };
    if (decoder->bit_count == STOP_BIT_INDEX) {
        bwi_text_append_char(tape, (char)decoder->data);
        decoder->bit_count = 0;
    } else if (decoder->bit_count > 0 || !bit) {
        decoder->data = (uint8_t)(decoder->data >> 1 | bit << 7);
        decoder->bit_count++;
    }
}

/* The first byte is the count of the chunk's bits that are not data. Writers disagree on whether
 * that includes its own eight, so only the remainder is used. */
static void decode_bit_chunk(serial_decoder *decoder, uef_chunk chunk, text_buffer *tape) {
    size_t bit_count = 8 * (chunk.size - 1) - chunk.bytes[0] % 8;
    for (size_t i = 0; i < bit_count; i++)
        decode_bit(decoder, chunk.bytes[1 + i / 8] >> i % 8 & 1, tape);
}

static void concatenate_chunks(const media_image *image, text_buffer *tape) {
    serial_decoder decoder = {};
    for (uef_chunk chunk = {}; uef_read_next_chunk(image, &chunk);) {
        if (chunk.type == CHUNK_BITS && chunk.size > 1) {
            decode_bit_chunk(&decoder, chunk, tape);
            continue;
        }
        while (decoder.bit_count > 0) /* carrier tone completes a frame */
            decode_bit(&decoder, true, tape);
        if (chunk.type == CHUNK_BYTES)
            bwi_text_append_bytes(tape, chunk.bytes, chunk.size);
        else if (chunk.type == CHUNK_FRAMED_BYTES && chunk.size > FRAMING_SIZE)
            bwi_text_append_bytes(tape, chunk.bytes + FRAMING_SIZE, chunk.size - FRAMING_SIZE);
    }
}

/* CRC-16/XMODEM, which is zero over data followed by its CRC. */
static bool has_valid_crc(const uint8_t *bytes, size_t size) {
    unsigned crc = 0;
    for (size_t i = 0; i < size; i++) {
        crc ^= (unsigned)bytes[i] << 8;
        for (int bit = 0; bit < 8; bit++)
            crc = (crc << 1 ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
    }
    return crc == 0;
}

static bool read_block(const uint8_t *bytes, size_t size, block *out) {
    if (bytes[0] != SYNC)
        return false;
    *out = (block){0};
    size_t end = 1;
    for (; end < size && end <= MAX_NAME && bytes[end]; end++)
        out->name[end - 1] = byte_to_printable(bytes[end]);
    size_t header_size = end + 1 + FIELDS_SIZE + CRC_SIZE;
    if (header_size > size || bytes[end] || end == 1 || !has_valid_crc(bytes + 1, header_size - 1))
        return false;
    const uint8_t *fields = bytes + end + 1;
    out->number = read_little_endian(fields + NUMBER_OFFSET, 2);
    out->size = read_little_endian(fields + LENGTH_OFFSET, 2);
    out->is_last = fields[FLAGS_OFFSET] & LAST_BLOCK;
    out->data = bytes + header_size;
    size_t checked_size = out->size ? out->size + CRC_SIZE : 0;
    if (out->number >= MAX_BLOCKS || out->size > BLOCK_SIZE)
        return false;
    out->state = checked_size > size - header_size        ? BLOCK_TRUNCATED
                 : has_valid_crc(out->data, checked_size) ? BLOCK_VALID
                                                          : BLOCK_DAMAGED;
    return true;
}

/* Returns whether `file` is damaged, and if so sets `damage`. Block numbers are in hex, as the
 * machine shows them. */
static bool find_damage(const tape_file *file, const char *path, bw_error *damage) {
    static const char *const descriptions[] = {[BLOCK_MISSING] = "is missing",
                                               [BLOCK_TRUNCATED] = "is truncated",
                                               [BLOCK_DAMAGED] = "fails its CRC"};
    for (size_t number = 0; number < file->block_count; number++)
        if (file->blocks[number].state != BLOCK_VALID)
            return !bwi_set_error_at(damage, BW_ERROR_CORRUPT_FILE, (error_location){path},
                                     "block &%02zX (%zu) %s; supply another copy of the tape",
                                     number, number, descriptions[file->blocks[number].state]);
    /* Elite's protected tape inverts the last-block flag. */
    const block *last_block = &file->blocks[file->block_count - 1];
    return !last_block->is_last && !(file->block_count > 1 && last_block[-1].is_last) &&
           !bwi_set_error_at(damage, BW_ERROR_CORRUPT_FILE, (error_location){path},
                             "it is truncated, and block &%02zX (%zu) is missing; supply another "
                             "copy of the tape",
                             file->block_count, file->block_count);
}

static void flush_file(const media_image *image, tape_file *file) {
    if (!file->block_count)
        return;
    text_buffer contents = {0};
    for (const block *next_block = file->blocks;
         next_block < file->blocks + file->block_count && next_block->state == BLOCK_VALID;
         next_block++)
        bwi_text_append_bytes(&contents, next_block->data, next_block->size);
    char path[MEDIA_PATH_SIZE];
    bwi_format_nested_path(path, image->path, file->name);
    bw_error damage;
    const media_file assembled_file = {.path = path,
                                       .name = file->name,
                                       .bytes = (const uint8_t *)bwi_text_get_string(&contents),
                                       .size = contents.length,
                                       .is_on_volume = true,
                                       .damage = find_damage(file, path, &damage) ? damage.message
                                                                                  : nullptr,
                                       .declared_size = file->blocks[file->block_count - 1].is_last
                                                            ? file->block_count * BLOCK_SIZE
                                                            : MEDIA_MAX_FILE_SIZE};
    if (bwi_media_charge_work(image->walk, MEDIA_WORK_PER_FILE + file->block_count * sizeof(block)))
        image->walk->visitor->visit_file(image->walk, &assembled_file);
    bwi_text_free(&contents);
    memset(file->blocks, 0, file->block_count * sizeof(block));
    file->block_count = 0;
}

/* A second valid block 0 is a retry if it is identical, and otherwise a new file of that name. */
static bool is_start_of_new_file(const tape_file *file, const block *next_block) {
    const block *first = &file->blocks[0];
    return strcmp(next_block->name, file->name) != 0 ||
           (next_block->number == 0 && next_block->state == BLOCK_VALID &&
            first->state == BLOCK_VALID &&
            (next_block->size != first->size ||
             memcmp(next_block->data, first->data, next_block->size) != 0));
}

static void add_block(const media_image *image, tape_file *file, const block *next_block) {
    if (is_start_of_new_file(file, next_block))
        flush_file(image, file);
    memcpy(file->name, next_block->name, sizeof file->name);
    if (next_block->state > file->blocks[next_block->number].state)
        file->blocks[next_block->number] = *next_block;
    if (next_block->number >= file->block_count)
        file->block_count = next_block->number + 1;
}

bool bwi_read_tape(const media_image *image) {
    if (!has_signature(image, 0, UEF_SIGNATURE))
        return false;
    if (!bwi_media_charge_work(image->walk, (uint64_t)image->size * WORK_PER_BYTE))
        return true;
    text_buffer tape = {0};
    concatenate_chunks(image, &tape);
    const uint8_t *bytes = (const uint8_t *)tape.chars;
    tape_file file = {0};
    for (size_t offset = 0; offset < tape.length;) {
        block next_block;
        if (!read_block(bytes + offset, tape.length - offset, &next_block)) {
            offset++;
            continue;
        }
        add_block(image, &file, &next_block);
        /* A damaged block may have lost bytes, so the next header may be anywhere in its data. */
        offset = (size_t)(next_block.data - bytes) +
                 (next_block.state == BLOCK_VALID ? next_block.size : 0);
    }
    flush_file(image, &file);
    image->walk->visitor->end_volume(image->walk);
    bwi_text_free(&tape);
    return true;
}
