/* What the path of an output refers to. */
#ifndef BEEBWORLD_WORLD_OUTPUT_PATH_H
#define BEEBWORLD_WORLD_OUTPUT_PATH_H

#include "util/system/files.h"

typedef struct output_path {
    char *file_path;        /* without any ":NAME" */
    const char *entry_name; /* that NAME, in the same allocation; or NULL */
    /* The open descriptor that it names, or -1. `is_descriptor_alias` is false if the path is the
     * file's own name, as in `--png a.png > a.png`. */
    int descriptor;
    bool is_descriptor_alias;
} output_path;

/* The caller frees the result's `file_path`. */
output_path bwi_parse_output_path(const char *path);

/* Returns whether `path` has the extension of a disc or tape image, or of an archive. */
bool bwi_has_container_extension(const char *path);

/* Returns the directory of `path` followed by `name`. The caller frees it. */
char *bwi_make_sibling_path(const char *path, const char *name);

#endif
