#include "search/search.h"

#include "util/input.h"
#include "util/system/files.h"

bool bw_search_write_checkpoint(bw_search *search, const char *path, bw_error *error) {
    size_t size;
    void *bytes = bw_search_save_checkpoint(search, &size);
    bool ok = bw_output_write(path, BW_OUTPUT_SEARCH_CHECKPOINT, bytes, size, error);
    bw_free(bytes);
    return ok;
}

bool bw_search_resume(bw_search *search, const char *path, bw_error *error) {
    constexpr size_t MAX_CHECKPOINT_SIZE = 1280 << 20; /* above the largest archive's */
    error = OR_DISCARD(error);
    if (!bw_output_check(path, BW_OUTPUT_SEARCH_CHECKPOINT, error))
        return false;
    if (!bwi_get_file_info(path).is_regular)
        return true;
    text_buffer bytes = {};
    bool ok =
        bwi_read_file(path, MAX_CHECKPOINT_SIZE, &bytes, error) &&
        (!bytes.length || bw_search_load_checkpoint(search, bytes.chars, bytes.length, error) ||
         bwi_set_error_location(error, (error_location){path}));
    bwi_text_free(&bytes);
    return ok;
}
