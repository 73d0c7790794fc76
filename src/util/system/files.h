/* File operations that differ between POSIX and Windows, defined in native/. Paths are UTF-8. A
 * function that returns false, NULL or -1 sets errno. */
#ifndef BEEBWORLD_UTIL_SYSTEM_FILES_H
#define BEEBWORLD_UTIL_SYSTEM_FILES_H

#include <stdint.h>
#include <stdio.h>

typedef struct file_info {
    bool exists, is_regular, is_directory;
    bool has_id; /* `device` and `inode` are valid; false for a terminal or the null device */
    uint64_t device, inode, size;
    unsigned mode; /* permission bits */
} file_info;

/* Follows symbolic links. If the result's `exists` is false, errno has the cause. */
file_info bwi_get_file_info(const char *path);
file_info bwi_get_descriptor_info(int descriptor);

static inline bool is_same_file(file_info first, file_info second) {
    return first.has_id && second.has_id && first.device == second.device &&
           first.inode == second.inode;
}

/* Returns the descriptor that `path` is an alias of, such as 3 for /dev/fd/3, or -1. */
int bwi_parse_descriptor_path(const char *path);

/* Returns the last component of `path`, as a pointer into it. */
const char *bwi_get_base_name(const char *path);

/* Compares two names of files in one directory. */
bool bwi_is_same_base_name(const char *first_name, const char *second_name);

/* Returns the path that the symbolic links at `path` lead to, which need not exist. The caller
 * frees it. */
char *bwi_resolve_links(const char *path);

/* Opens `path` in binary mode. `access_mode` is "r+" or "w", as for fopen. */
FILE *bwi_open_binary_file(const char *path, const char *access_mode);

/* Opens a duplicate of `descriptor` for binary output. */
FILE *bwi_open_duplicate_descriptor(int descriptor);

/* Creates `path`, which must not exist, with the permission bits of `replaced_info` if that exists.
 */
FILE *bwi_create_exclusive_file(const char *path, file_info replaced_info);

/* Flushes `file` to the storage device. */
bool bwi_flush_to_storage(FILE *file);

/* Renames `source_path` atomically, replacing any file at `target_path`. */
bool bwi_replace_file(const char *source_path, const char *target_path);

void bwi_delete_file(const char *path);

/* Waits for an advisory lock on the directory `path`, and returns a handle for
 * bwi_unlock_directory. If the file system has no locks, nothing is locked. */
intptr_t bwi_lock_directory(const char *path);
void bwi_unlock_directory(intptr_t lock);

#endif
