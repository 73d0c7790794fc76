#include "media/formats.h"
#include "util/system/system.h"
#include "util/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void walk_file(media_walk *walk, const char *path, size_t size) {
    uint8_t *bytes = bwi_realloc_or_exit(nullptr, size);
    FILE *file = fopen(path, "rb");
    if (file) {
        bwi_media_walk_bytes(walk, path, bytes, fread(bytes, 1, size, file));
        fclose(file);
    } else {
        bwi_media_skip(walk, BW_ERROR_IO, path, "%s", strerror(errno));
    }
    free(bytes);
}

/* A link to a file is followed, but not a link to a directory, which could form a cycle. */
static void walk_entry(media_walk *walk, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    if (S_ISDIR(status.st_mode) && !bwi_is_link(path))
        bwi_media_walk_directory(walk, path);
    else if (S_ISREG(status.st_mode) && status.st_size > 0 &&
             bwi_media_charge_bytes(walk, path, (uint64_t)status.st_size))
        walk_file(walk, path, (size_t)status.st_size);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const text_buffer *)a)->chars, ((const text_buffer *)b)->chars);
}

/* Sets `paths` to the sorted paths of the entries that are not hidden, and returns their count. */
static size_t list_directory_paths(DIR *directory, const char *path, text_buffer **paths) {
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (entry->d_name[0] == '.')
            continue;
        *paths = bwi_realloc_or_exit(*paths, (count + 1) * sizeof **paths);
        text_buffer *entry_path = &(*paths)[count++];
        *entry_path = (text_buffer){0};
        bwi_text_printf(entry_path, "%s%s%s", path, bwi_has_suffix(path, "/") ? "" : "/",
                        entry->d_name);
    }
    if (count)
        qsort(*paths, count, sizeof **paths, compare_paths);
    return count;
}

void bwi_media_walk_directory(media_walk *walk, const char *path) {
    DIR *directory = opendir(path);
    if (!directory) {
        bwi_media_skip(walk, BW_ERROR_IO, path, "%s", strerror(errno));
        return;
    }
    text_buffer *paths = nullptr;
    size_t count = list_directory_paths(directory, path, &paths);
    closedir(directory);
    bool is_within_limit = count > 0 && bwi_media_charge_entries(walk, path, count);
    for (size_t i = 0; i < count; i++) {
        if (is_within_limit && bwi_media_charge_work(walk, 0))
            walk_entry(walk, paths[i].chars);
        bwi_text_free(&paths[i]);
    }
    free(paths);
}
