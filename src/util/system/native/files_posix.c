#define _DARWIN_C_SOURCE /* for flock */
#include "util/system/files.h"

#ifndef _WIN32

#include "util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static file_info stat_to_file_info(const struct stat *status) {
    return (file_info){.exists = true,
                       .is_regular = S_ISREG(status->st_mode),
                       .is_directory = S_ISDIR(status->st_mode),
                       .has_id = !S_ISCHR(status->st_mode),
                       .device = (uint64_t)status->st_dev,
                       .inode = status->st_ino,
                       .size = (uint64_t)status->st_size,
                       .mode = status->st_mode & 0777};
}

file_info bwi_get_file_info(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? stat_to_file_info(&status) : (file_info){};
}

file_info bwi_get_descriptor_info(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 ? stat_to_file_info(&status) : (file_info){};
}

int bwi_parse_descriptor_path(const char *path) {
    if (strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    const char *name = bwi_get_base_name(path);
    size_t prefix_length = (size_t)(name - path), digit_count = strspn(name, "0123456789");
    bool has_prefix =
        (prefix_length == strlen("/dev/fd/") && strncmp(path, "/dev/fd/", prefix_length) == 0) ||
        (prefix_length == strlen("/proc/self/fd/") &&
         strncmp(path, "/proc/self/fd/", prefix_length) == 0);
    return has_prefix && digit_count > 0 && digit_count < 9 && !name[digit_count]
               ? (int)strtol(name, nullptr, 10)
               : -1;
}

const char *bwi_get_base_name(const char *path) {
    const char *separator = strrchr(path, '/');
    return separator ? separator + 1 : path;
}

bool bwi_is_same_base_name(const char *first_name, const char *second_name) {
    return strcmp(first_name, second_name) == 0;
}

char *bwi_resolve_links(const char *path) {
    constexpr int MAX_LINK_DEPTH = 40;
    text_buffer resolved = {};
    bwi_text_append(&resolved, path);
    for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
        char target[PATH_MAX];
        ssize_t length = readlink(bwi_text_get_string(&resolved), target, sizeof target);
        if (length <= 0)
            return resolved.chars ? resolved.chars : bwi_strdup_or_exit("");
        resolved.length =
            target[0] == '/' ? 0 : (size_t)(bwi_get_base_name(resolved.chars) - resolved.chars);
        bwi_text_append_bytes(&resolved, target, (size_t)length);
    }
    bwi_text_free(&resolved);
    errno = ELOOP;
    return nullptr;
}

FILE *bwi_open_binary_file(const char *path, const char *access_mode) {
    return fopen(path, access_mode);
}

static FILE *descriptor_to_stream(int descriptor) {
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "w") : nullptr;
    if (!file && descriptor >= 0)
        close(descriptor);
    return file;
}

FILE *bwi_open_duplicate_descriptor(int descriptor) {
    return descriptor_to_stream(dup(descriptor));
}

FILE *bwi_create_exclusive_file(const char *path, file_info replaced_info) {
    mode_t mode = replaced_info.exists ? (mode_t)replaced_info.mode : 0666;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    /* Undoes the umask. A file system without permission bits may reject this, harmlessly. */
    if (descriptor >= 0 && replaced_info.exists)
        fchmod(descriptor, mode);
    return descriptor_to_stream(descriptor);
}

bool bwi_flush_to_storage(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool bwi_replace_file(const char *source_path, const char *target_path) {
    return rename(source_path, target_path) == 0;
}

void bwi_delete_file(const char *path) {
    unlink(path);
}

intptr_t bwi_lock_directory(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    while (descriptor >= 0 && flock(descriptor, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return descriptor;
}

void bwi_unlock_directory(intptr_t lock) {
    if (lock < 0)
        return;
    flock((int)lock, LOCK_UN); /* a forked child may share the descriptor */
    close((int)lock);
}

#endif
