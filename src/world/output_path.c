#include "world/output_path.h"

#include "beebworld/output.h"
#include "core/bits/bits.h"
#include "media/media.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool bwi_has_container_extension(const char *path) {
    static const char *const extensions[] = {".ssd", ".dsd", ".sdd", ".ddd", ".adf", ".adl", ".adm",
                                             ".ads", ".mmb", ".hfe", ".d64", ".uef", ".zip"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (bwi_has_suffix(path, extensions[i]))
            return true;
    return false;
}

char *bwi_make_sibling_path(const char *path, const char *name) {
    text_buffer sibling = {};
    bwi_text_append_bytes(&sibling, path, (size_t)(bwi_get_base_name(path) - path));
    bwi_text_append(&sibling, name);
    return sibling.chars;
}

/* Ends `path` at the first colon that follows the name of a container or of a regular file, and
 * returns the text after that colon; or NULL. */
static const char *split_entry_name(char *path) {
    const char *base_name = bwi_get_base_name(path);
    for (char *colon = strchr(path, ':'); colon; colon = strchr(colon + 1, ':')) {
        *colon = '\0';
        if (bwi_has_container_extension(path) ||
            (colon > base_name && bwi_get_file_info(path).is_regular))
            return colon + 1;
        *colon = ':';
    }
    return nullptr;
}

output_path bwi_parse_output_path(const char *path) {
    output_path parsed = {bwi_strdup_or_exit(path)};
    parsed.descriptor = strcmp(path, "-") == 0 ? STDOUT_FILENO : bwi_parse_descriptor_path(path);
    parsed.is_descriptor_alias = parsed.descriptor >= 0;
    parsed.entry_name = split_entry_name(parsed.file_path);
    if (parsed.is_descriptor_alias || parsed.entry_name)
        return parsed;
    file_info info = bwi_get_file_info(path);
    for (int descriptor = STDERR_FILENO; descriptor >= STDOUT_FILENO; descriptor--)
        if (is_same_file(info, bwi_get_descriptor_info(descriptor)))
            parsed.descriptor = descriptor;
    return parsed;
}

static file_info get_output_info(const output_path *path) {
    return path->descriptor >= 0 ? bwi_get_descriptor_info(path->descriptor)
                                 : bwi_get_file_info(path->file_path);
}

static file_info get_parent_info(const char *path) {
    char *directory = bwi_make_sibling_path(path, ".");
    file_info info = bwi_get_file_info(directory);
    free(directory);
    return info;
}

/* Compares two paths by the directory entry that writing to each would create. */
static bool is_same_directory_entry(const char *first_path, const char *second_path) {
    char *first = bwi_resolve_links(first_path), *second = bwi_resolve_links(second_path);
    bool is_same = first && second &&
                   bwi_is_same_base_name(bwi_get_base_name(first), bwi_get_base_name(second)) &&
                   is_same_file(get_parent_info(first), get_parent_info(second));
    free(first);
    free(second);
    return is_same;
}

bool bw_output_is_same_file(const char *first_path, const char *second_path) {
    output_path first = bwi_parse_output_path(first_path),
                second = bwi_parse_output_path(second_path);
    file_info first_info = get_output_info(&first), second_info = get_output_info(&second);
    bool is_same = first_info.exists || second_info.exists
                       ? is_same_file(first_info, second_info) ||
                             (first.descriptor >= 0 && first.descriptor == second.descriptor)
                       : is_same_directory_entry(first.file_path, second.file_path);
    free(first.file_path);
    free(second.file_path);
    return is_same;
}

bool bw_output_is_standard_output(const char *path) {
    return bw_output_is_same_file(path, "-");
}
