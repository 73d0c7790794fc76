#include "beebworld/output.h"

#include "media/dfs_writer.h"
#include "media/media.h"
#include "world/output_formats.h"
#include "world/output_path.h"
#include "world/world.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct bw_output {
    const output_format *format;
    output_path path;
    char *target_path; /* after symbolic links; NULL for a descriptor, device or pipe */
    file_info target_info;
    char *temporary_path;
    bool has_temporary_file;
    bool is_incremental;     /* it is from bw_output_begin */
    FILE *stream;            /* what bw_output_append has opened, or NULL */
    text_buffer entry_bytes; /* the content of an entry of a disc */
};

static const char *get_display_name(const bw_output *output) {
    return strcmp(output->path.file_path, "-") == 0 ? "standard output" : output->path.file_path;
}

static error_location get_location(const bw_output *output) {
    return (error_location){get_display_name(output)};
}

static bool set_io_error(const bw_output *output, bw_error *error) {
    return bwi_set_error_from_errno(get_display_name(output), error);
}

/* Updates `target_info`, and reads up to `max_size` bytes of the target, if it exists, into `out`.
 * Fails if the target is read-only, which renaming over it would ignore. */
static bool read_target(bw_output *output, size_t max_size, text_buffer *out, bw_error *error) {
    output->target_info = bwi_get_file_info(output->path.file_path);
    if (!output->target_info.exists)
        return errno == ENOENT || set_io_error(output, error);
    if (!output->target_info.is_regular)
        return bwi_set_error_at(error, BW_ERROR_IO, get_location(output), "not a regular file");
    FILE *file = bwi_open_binary_file(output->path.file_path, "r+");
    if (!file)
        return set_io_error(output, error);
    size_t size = output->target_info.size < max_size ? (size_t)output->target_info.size : max_size;
    *out = (text_buffer){bwi_calloc_or_exit(size + 1), size, size + 1};
    errno = EIO;
    bool ok = fread(out->chars, 1, size, file) == size || set_io_error(output, error);
    fclose(file);
    return ok;
}

static bool check_target_format(bw_output *output, bw_error *error) {
    const output_format *format = output->format;
    text_buffer content = {};
    bool ok = read_target(output, format->max_read_size, &content, error);
    if (ok && content.length && !format->matches((const uint8_t *)content.chars, content.length))
        ok = bwi_set_error_at(
            error, BW_ERROR_WOULD_OVERWRITE, get_location(output),
            "the existing file is not %s, so it is not replaced; choose another name",
            format->description);
    bwi_text_free(&content);
    return ok;
}

static bool check_extension(const bw_output *output, const char *path, bw_error *error) {
    if (!bwi_has_container_extension(path))
        return true;
    bwi_set_error_at(
        error, output->target_info.exists ? BW_ERROR_WOULD_OVERWRITE : BW_ERROR_INVALID_ARGUMENT,
        get_location(output),
        "%s cannot be written under the name of a disc, tape or archive; choose another "
        "name",
        output->format->description);
    bool is_dfs = bwi_has_suffix(path, ".ssd") || bwi_has_suffix(path, ".dsd");
    if (output->format->disc_file_size)
        bwi_append_to_error(error, ", or an entry of a disc, as in %s:NAME",
                            is_dfs ? get_display_name(output) : "DISC.ssd");
    return false;
}

static bool check_disc_path(const bw_output *output, const char *full_path, bw_error *error) {
    const char *disc_path = output->path.file_path;
    if (!output->format->disc_file_size)
        return bwi_set_error_at(error, BW_ERROR_INVALID_ARGUMENT, (error_location){full_path},
                                "%s cannot be written into another file; only saved games and "
                                "commanders can be entries of a disc",
                                output->format->description);
    if (!bwi_has_suffix(disc_path, ".ssd") && !bwi_has_suffix(disc_path, ".dsd"))
        return bwi_set_error_at(error, BW_ERROR_UNSUPPORTED, get_location(output),
                                "an entry can be written only into a DFS disc image; expected the "
                                "extension .ssd or .dsd");
    return !bwi_get_file_info(full_path).exists ||
           bwi_set_error_at(
               error, BW_ERROR_AMBIGUOUS, (error_location){full_path},
               "a file of this name exists, and would hide the entry of the disc; rename "
               "that file");
}

/* Returns in `image` the target disc as it would be with `entry_bytes` added. */
static bool build_disc_image(bw_output *output, text_buffer *image, bw_error *error) {
    const output_format *format = output->format;
    const dfs_file file = {.name = output->path.entry_name,
                           .default_directory = format->disc_directory,
                           .load_address = format->load_address,
                           .bytes = (const uint8_t *)output->entry_bytes.chars,
                           .size = output->entry_bytes.length,
                           .can_replace = format->matches,
                           .description = format->description};
    return read_target(output, DFS_MAX_IMAGE_SIZE + 1, image, error) &&
           (bwi_dfs_add_file(image, bwi_has_suffix(output->path.file_path, ".dsd"), &file, error) ||
            bwi_set_error_location(error, get_location(output)));
}

/* Stores the entry's content, or zeros if `bytes` is NULL, and checks that the disc can take it. */
static bool set_entry_bytes(bw_output *output, const void *bytes, size_t size, bw_error *error) {
    if (size != output->format->disc_file_size)
        return bwi_set_error_at(error, BW_ERROR_INVALID_ARGUMENT, get_location(output),
                                "size is %zu; expected %zu for %s", size,
                                output->format->disc_file_size, output->format->description);
    output->entry_bytes = (text_buffer){bwi_calloc_or_exit(size + 1), size, size + 1};
    if (bytes)
        memcpy(output->entry_bytes.chars, bytes, size);
    text_buffer image = {};
    bool ok = build_disc_image(output, &image, error);
    bwi_text_free(&image);
    return ok;
}

/* Sets `target_path`, unless the output is a stream, and checks that the target may be replaced. */
static bool resolve_target(bw_output *output, const char *full_path, bw_error *error) {
    const output_path *path = &output->path;
    if (path->is_descriptor_alias)
        return true;
    output->target_info = bwi_get_file_info(path->file_path);
    errno = *full_path ? EISDIR : ENOENT;
    if (output->target_info.is_directory || !*bwi_get_base_name(path->file_path))
        return set_io_error(output, error);
    if (!path->entry_name && output->target_info.exists && !output->target_info.is_regular)
        return true;
    char *target_path = bwi_resolve_links(path->file_path);
    if (!target_path)
        return set_io_error(output, error);
    bool ok = path->entry_name ? check_disc_path(output, full_path, error)
                               : check_extension(output, path->file_path, error) &&
                                     check_extension(output, target_path, error) &&
                                     check_target_format(output, error);
    if (path->descriptor < 0)
        output->target_path = target_path;
    else
        free(target_path);
    return ok;
}

/* Returns a validated output, or NULL. */
static bw_output *output_new(const char *path, bw_output_kind kind, bw_error *error) {
    const output_format *format = bwi_get_output_format(kind);
    if (!format) {
        bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "kind is %d; expected a bw_output_kind",
                      (int)kind);
        return nullptr;
    }
    bw_output *output = bwi_calloc_or_exit(sizeof *output);
    *output = (bw_output){format, bwi_parse_output_path(path)};
    if (resolve_target(output, path, error))
        return output;
    bw_output_free(output);
    return nullptr;
}

/* Writes to `file`, which is NULL if it could not be opened, and closes it. */
static bool write_and_close(const bw_output *output, FILE *file, const void *bytes, size_t size,
                            bw_error *error) {
    if (!file)
        return set_io_error(output, error);
    bool ok = ((size == 0 || fwrite(bytes, size, 1, file) == 1) &&
               (size == 0 || !output->target_path || bwi_flush_to_storage(file))) ||
              set_io_error(output, error);
    return (fclose(file) == 0 || (ok && set_io_error(output, error))) && ok;
}

static FILE *open_stream(const bw_output *output) {
    int descriptor = output->path.descriptor;
    if (descriptor == STDOUT_FILENO)
        fflush(stdout); /* keeps the caller's buffered output in order */
    return descriptor >= 0 ? bwi_open_duplicate_descriptor(descriptor)
                           : bwi_open_binary_file(output->path.file_path, "w");
}

/* The temporary file is in the target's directory, so that renaming it is atomic. */
static bool write_temporary_file(bw_output *output, const void *bytes, size_t size,
                                 bw_error *error) {
    FILE *file = nullptr;
    for (unsigned attempt = 0; !file && (attempt == 0 || errno == EEXIST); attempt++) {
        char name[48];
        snprintf(name, sizeof name, ".beebworld-%x-%x.tmp", (unsigned)getpid(), attempt);
        free(output->temporary_path);
        output->temporary_path = bwi_make_sibling_path(output->target_path, name);
        file = bwi_create_exclusive_file(output->temporary_path, output->target_info);
    }
    output->has_temporary_file = file != nullptr;
    return write_and_close(output, file, bytes, size, error);
}

static bool replace_target(bw_output *output, bw_error *error) {
    if (!bwi_replace_file(output->temporary_path, output->target_path))
        return set_io_error(output, error);
    output->has_temporary_file = false;
    return true;
}

/* The disc is read again under a lock, so that concurrent writers keep each other's entries. */
static bool commit_disc_entry(bw_output *output, bw_error *error) {
    char *directory = bwi_make_sibling_path(output->target_path, ".");
    intptr_t lock = bwi_lock_directory(directory);
    text_buffer image = {};
    bool ok = build_disc_image(output, &image, error) &&
              write_and_close(output, bwi_open_binary_file(output->temporary_path, "w"),
                              image.chars, image.length, error) &&
              replace_target(output, error);
    bwi_unlock_directory(lock);
    bwi_text_free(&image);
    free(directory);
    return ok;
}

bool bw_output_check(const char *path, bw_output_kind kind, bw_error *error) {
    error = OR_DISCARD(error);
    bw_output *output = output_new(path, kind, error);
    bool ok = output &&
              (!output->path.entry_name ||
               set_entry_bytes(output, nullptr, output->format->disc_file_size, error)) &&
              (!output->target_path || write_temporary_file(output, nullptr, 0, error));
    bw_output_free(output);
    return ok;
}

bw_output *bw_output_prepare(const char *path, bw_output_kind kind, const void *bytes, size_t size,
                             bw_error *error) {
    error = OR_DISCARD(error);
    bw_output *output = output_new(path, kind, error);
    if (!output)
        return nullptr;
    bool ok = output->path.entry_name ? set_entry_bytes(output, bytes, size, error) &&
                                            write_temporary_file(output, nullptr, 0, error)
              : output->target_path
                  ? write_temporary_file(output, bytes, size, error)
                  : write_and_close(output, open_stream(output), bytes, size, error);
    if (ok)
        return output;
    bw_output_free(output);
    return nullptr;
}

bw_output *bw_output_begin(const char *path, bw_output_kind kind, bw_error *error) {
    error = OR_DISCARD(error);
    bw_output *output = output_new(path, kind, error);
    if (!output)
        return nullptr;
    output->is_incremental = true;
    if (output->path.entry_name)
        bwi_set_error_at(error, BW_ERROR_INVALID_ARGUMENT, (error_location){path},
                         "an entry of a disc cannot be written incrementally");
    else if (!output->target_path || write_temporary_file(output, nullptr, 0, error))
        return output;
    bw_output_free(output);
    return nullptr;
}

bool bw_output_append(bw_output *output, const void *bytes, size_t size, bw_error *error) {
    error = OR_DISCARD(error);
    if (!output->is_incremental)
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                             "output is not from bw_output_begin, or has been committed");
    if (!output->stream)
        output->stream = output->target_path ? bwi_open_binary_file(output->temporary_path, "w")
                                             : open_stream(output);
    return (output->stream && (size == 0 || fwrite(bytes, size, 1, output->stream) == 1)) ||
           set_io_error(output, error);
}

/* Flushes and closes the content of an output from bw_output_begin. */
static bool finish_incremental_output(bw_output *output, bw_error *error) {
    FILE *file = output->stream;
    output->stream = nullptr;
    output->is_incremental = false;
    if (!output->target_path)
        return !file || write_and_close(output, file, nullptr, 0, error);
    if (!file)
        file = bwi_open_binary_file(output->temporary_path, "r+");
    bool is_flushed = !file || bwi_flush_to_storage(file) || set_io_error(output, error);
    return write_and_close(output, file, nullptr, 0, error) && is_flushed;
}

bool bw_output_commit(bw_output *output, bw_error *error) {
    error = OR_DISCARD(error);
    if (output->is_incremental && !finish_incremental_output(output, error))
        return false;
    if (!output->has_temporary_file)
        return true;
    if (output->path.entry_name)
        return commit_disc_entry(output, error);
    /* Another file may have taken the name since the output was prepared. */
    file_info info = bwi_get_file_info(output->target_path);
    bool is_unchanged =
        is_same_file(info, output->target_info) && info.size == output->target_info.size;
    return (is_unchanged || check_target_format(output, error)) && replace_target(output, error);
}

bool bw_output_write(const char *path, bw_output_kind kind, const void *bytes, size_t size,
                     bw_error *error) {
    bw_output *output = bw_output_prepare(path, kind, bytes, size, error);
    bool ok = output && bw_output_commit(output, error);
    bw_output_free(output);
    return ok;
}

const char *bw_output_get_temporary_path(const bw_output *output) {
    return output->has_temporary_file ? output->temporary_path : nullptr;
}

void bw_output_free(bw_output *output) {
    if (!output)
        return;
    if (output->stream)
        fclose(output->stream);
    if (output->has_temporary_file)
        bwi_delete_file(output->temporary_path);
    bwi_text_free(&output->entry_bytes);
    free(output->temporary_path);
    free(output->target_path);
    free(output->path.file_path);
    free(output);
}
