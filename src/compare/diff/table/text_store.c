#include "compare/diff/table/text_store.h"

#include "util/input.h"
#include "util/system/files.h"
#include "world/open.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum { BLOCK_SIZE = 1 << 16, FILE_TRUNCATED = -1 };

static void record_error(text_store *store, int code) {
    store->first_errno = store->first_errno ? store->first_errno : code;
}

static bool seek_file(text_store *store, uint64_t offset) {
    errno = EFBIG;
    if (store->file_start + offset <= LONG_MAX &&
        fseek(store->file, (long)(store->file_start + offset), SEEK_SET) == 0)
        return true;
    record_error(store, errno);
    return false;
}

/* Appends at most `size` bytes of `file` to `out`, and returns their count. */
static size_t read_block(FILE *file, size_t size, text_buffer *out) {
    size_t count = fread(bwi_text_extend(out, size), 1, size, file);
    out->chars[out->length -= size - count] = '\0';
    return count;
}

size_t bwi_text_store_read(text_store *store, uint64_t offset, size_t size, text_buffer *out) {
    if (offset >= store->file_size || store->first_errno || !seek_file(store, offset))
        return 0;
    size = size < store->file_size - offset ? size : (size_t)(store->file_size - offset);
    size_t count = read_block(store->file, size, out);
    if (count < size)
        record_error(store, ferror(store->file) ? errno : FILE_TRUNCATED);
    return count;
}

static void write_to_file(text_store *store, const text_buffer *text) {
    if (text->length && seek_file(store, store->file_size) &&
        fwrite(text->chars, text->length, 1, store->file) != 1)
        record_error(store, errno ? errno : EIO);
    store->file_size += text->length;
}

void bwi_text_store_append(text_store *store, const text_buffer *text) {
    if (!store->file && !store->is_memory_only &&
        store->memory.length + text->length > TEXT_STORE_MAX_MEMORY) {
        store->file = tmpfile();
        store->is_memory_only = !store->file;
        if (store->file) {
            write_to_file(store, &store->memory);
            bwi_text_free(&store->memory);
        }
    }
    if (store->file)
        write_to_file(store, text);
    else
        bwi_text_append_bytes(&store->memory, text->chars, text->length);
}

void bwi_text_store_load(text_store *store) {
    if (!store->file)
        return;
    bwi_text_store_read(store, 0, (size_t)store->file_size, &store->memory);
    fclose(store->file);
    store->file = nullptr;
}

void bwi_text_store_free(text_store *store) {
    if (store->file)
        fclose(store->file);
    bwi_text_free(&store->memory);
    *store = (text_store){};
}

bool bwi_text_store_check_error(const text_store *store, const char *name, bw_error *error) {
    return !store->first_errno ||
           bwi_set_error_at(error, BW_ERROR_IO, (error_location){name}, "%s",
                            store->first_errno == FILE_TRUNCATED
                                ? "the file was truncated while it was being read"
                                : strerror(store->first_errno));
}

/* Returns true if `first_bytes` are UTF-8 text, and include a whole line that is not blank. */
static bool can_stream(const text_buffer *first_bytes) {
    const char *start = first_bytes->chars + bwi_get_bom_length(first_bytes->chars);
    return strlen(first_bytes->chars) == first_bytes->length && (uint8_t)*start < 0xfe &&
           strpbrk(start + strspn(start, " \t\r\n"), "\r\n") && bwi_is_plain_text_file(first_bytes);
}

/* Reads the rest of `file`, of which `first_bytes` have been read, and stops past `limit`. A
 * regular file becomes that of `store`; anything else is copied. Returns true if it has no zero
 * byte. */
static bool index_file(text_store *store, FILE *file, const text_buffer *first_bytes,
                       size_t limit) {
    bool is_regular = file != stdin && bwi_get_descriptor_info(fileno(file)).is_regular &&
                      ftell(file) == (long)first_bytes->length;
    bool is_text = true;
    uint64_t size = first_bytes->length;
    text_buffer block = {};
    if (!is_regular)
        bwi_text_store_append(store, first_bytes);
    for (; size <= limit && read_block(file, BLOCK_SIZE, &block); bwi_text_clear(&block)) {
        is_text = is_text && !memchr(block.chars, '\0', block.length);
        size += block.length;
        if (!is_regular)
            bwi_text_store_append(store, &block);
    }
    bwi_text_free(&block);
    if (ferror(file))
        record_error(store, errno);
    if (is_regular)
        *store = (text_store){.file = file, .file_size = size, .first_errno = store->first_errno};
    else
        bwi_input_close(file);
    return is_text;
}

static bool fail_too_long(const char *name, size_t limit, bw_error *error) {
    return bwi_set_error_at(error, BW_ERROR_LIMIT_EXCEEDED, (error_location){name},
                            "longer than the limit of %zu MB", limit >> 20);
}

bool bwi_text_store_open(text_store *store, const char *path, size_t limit,
                         text_buffer *first_bytes, bw_error *error) {
    const char *name = bwi_get_input_name(path);
    FILE *file = bwi_input_open(path, error);
    if (!file)
        return false;
    file_info info = bwi_get_descriptor_info(fileno(file));
    if (file != stdin && info.is_regular && info.size > limit) {
        bwi_input_close(file);
        return fail_too_long(name, limit, error);
    }
    bool is_long = read_block(file, TEXT_STORE_MAX_MEMORY + 1, first_bytes) > TEXT_STORE_MAX_MEMORY;
    bool is_streamed = is_long && can_stream(first_bytes);
    store->is_memory_only = !is_streamed;
    is_streamed &= index_file(store, file, first_bytes, limit);
    if (get_store_size(store) > limit)
        return fail_too_long(name, limit, error);
    if (is_streamed && store->file) {
        store->file_start = bwi_get_bom_length(first_bytes->chars);
        store->file_size -= store->file_start;
        bwi_text_decode(first_bytes);
    } else {
        bwi_text_store_load(store);
    }
    return bwi_text_store_check_error(store, name, error);
}
