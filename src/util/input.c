#include "util/input.h"

#include "util/system/system.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* Either order of UTF-16's byte order mark begins with a byte that UTF-8 never uses. */
enum { MIN_UTF16_BOM_BYTE = 0xfe };

size_t bwi_get_bom_length(const char *chars) {
    return strncmp(chars, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static void strip_bom(text_buffer *buffer) {
    size_t length = bwi_get_bom_length(bwi_text_get_string(buffer));
    buffer->length -= length;
    if (length)
        memmove(buffer->chars, buffer->chars + length, buffer->length + 1);
}

bool bwi_text_decode(text_buffer *bytes) {
    bool ok = true;
    if ((unsigned char)*bwi_text_get_string(bytes) >= MIN_UTF16_BOM_BYTE) {
        text_buffer utf16 = *bytes;
        size_t capacity = 2 * utf16.length;
        *bytes = (text_buffer){.chars = bwi_calloc_or_exit(capacity + 1), .capacity = capacity + 1};
        ok = bwi_utf16_to_utf8(utf16.chars, utf16.length, bytes->chars, &bytes->length);
        bwi_text_free(&utf16);
    }
    strip_bom(bytes);
    return ok;
}

const char *bwi_get_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

FILE *bwi_input_open(const char *path, bw_error *error) {
    if (strcmp(path, "-") == 0)
        return stdin;
    struct stat status;
    bool is_directory = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    errno = EISDIR;
    FILE *file = is_directory ? nullptr : fopen(path, "rb");
    if (!file)
        bwi_set_error_from_errno(path, error);
    return file;
}

FILE *bwi_input_open_text(const char *path, bw_error *error) {
    enum { MAX_UTF16_SIZE = 1 << 30 };
    FILE *file = bwi_input_open(path, error);
    /* UTF-8 stays a stream, since its writer may be waiting for the reply to each line. */
    if (!file || ungetc(getc(file), file) < MIN_UTF16_BOM_BYTE)
        return file;
    text_buffer contents = {0};
    bool ok = bwi_read_remaining(file, path, MAX_UTF16_SIZE, &contents, error) &&
              (bwi_text_decode(&contents) ||
               bwi_set_error_at(error, BW_ERROR_SYNTAX, (error_location){bwi_get_input_name(path)},
                                INVALID_ENCODING_MESSAGE));
    file = ok ? bwi_open_scratch_file(contents.length) : nullptr;
    if (file) {
        fwrite(contents.chars, 1, contents.length, file);
        fseek(file, 0, SEEK_SET);
    } else if (ok) {
        bwi_set_error_from_errno(bwi_get_input_name(path), error);
    }
    bwi_text_free(&contents);
    return file;
}

void bwi_input_close(FILE *file) {
    if (file && file != stdin)
        fclose(file);
}

bool bwi_read_remaining(FILE *file, const char *path, size_t limit, text_buffer *bytes,
                        bw_error *error) {
    char block[1 << 14];
    size_t total_size = 0;
    for (size_t block_size;
         total_size <= limit && (block_size = fread(block, 1, sizeof block, file));
         total_size += block_size)
        bwi_text_append_bytes(bytes, block, block_size);
    bool ok = !ferror(file) || bwi_set_error_from_errno(bwi_get_input_name(path), error);
    bwi_input_close(file);
    if (total_size > limit)
        return bwi_set_error_at(error, BW_ERROR_LIMIT_EXCEEDED,
                                (error_location){bwi_get_input_name(path)},
                                "longer than the limit of %zu MB", limit >> 20);
    return ok;
}

bool bwi_read_file(const char *path, size_t limit, text_buffer *bytes, bw_error *error) {
    FILE *file = bwi_input_open(path, error);
    return file && bwi_read_remaining(file, path, limit, bytes, error);
}

/* memchr is much quicker than strcspn. The blocks bound its search in text that has only one of
 * the two terminators. */
size_t bwi_measure_line(const char *chars, size_t size) {
    enum { BLOCK_SIZE = 2048 };
    for (size_t start = 0; start < size; start += BLOCK_SIZE) {
        size_t length = size - start < BLOCK_SIZE ? size - start : BLOCK_SIZE;
        const char *line_feed = memchr(chars + start, '\n', length);
        const char *carriage_return =
            memchr(chars + start, '\r', line_feed ? (size_t)(line_feed - chars) - start : length);
        if (carriage_return || line_feed)
            return (size_t)((carriage_return ? carriage_return : line_feed) - chars);
    }
    return size;
}

/* Reads up to a line feed, so that it never waits for a later line. Returns false at the end of the
 * file. The input may have zero bytes, so the first line feed in the block marks its length: either
 * fgets read that one, or it is padding and follows the terminator. */
static bool fill_block(line_reader *reader) {
    char *block = memset(reader->block, '\n', sizeof reader->block);
    if (!fgets(block, sizeof reader->block - 2, reader->file))
        return false;
    size_t offset = (size_t)((char *)memchr(block, '\n', sizeof reader->block) - block);
    reader->start = 0;
    reader->end = block[offset + 1] == '\0' ? offset + 1 : offset - 1;
    return true;
}

bool bwi_read_line(line_reader *reader, size_t limit, text_buffer *line) {
    bwi_text_clear(line);
    bool has_terminator = false;
    while (!has_terminator && (reader->start < reader->end || fill_block(reader))) {
        reader->start += reader->follows_return && reader->block[reader->start] == '\n';
        const char *chars = reader->block + reader->start;
        size_t available = reader->end - reader->start, length = bwi_measure_line(chars, available);
        size_t capacity = limit + 1 - line->length;
        bwi_text_append_bytes(line, chars, length < capacity ? length : capacity);
        has_terminator = length < available;
        reader->follows_return = has_terminator && chars[length] == '\r';
        reader->start += length + has_terminator;
    }
    bool has_line = has_terminator || line->length;
    strip_bom(line);
    return has_line;
}
