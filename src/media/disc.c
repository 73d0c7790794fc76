#include "media/disc.h"

#include "util/text.h"

#include <stdio.h>
#include <stdlib.h>

size_t bwi_disc_read_bytes(const disc_reader *reader, int side, size_t offset,
                           size_t requested_size, uint8_t *out) {
    const disc_layout *layout = &reader->layout;
    size_t copied_size = 0;
    while (copied_size < requested_size) {
        uint64_t track = ((uint64_t)offset + copied_size) / layout->track_size;
        size_t track_offset = (offset + copied_size) % layout->track_size;
        uint64_t image_offset =
            track_offset + (layout->is_interleaved
                                ? (2 * track + side) * layout->track_size
                                : track * layout->track_size + side * layout->second_side_offset);
        if (image_offset >= reader->image->size)
            break;
        size_t length = layout->track_size - track_offset;
        if (length > requested_size - copied_size)
            length = requested_size - copied_size;
        if (length > reader->image->size - image_offset)
            length = reader->image->size - (size_t)image_offset;
        memcpy(out + copied_size, reader->image->bytes + image_offset, length);
        copied_size += length;
    }
    memset(out + copied_size, 0, requested_size - copied_size);
    return copied_size;
}

void bwi_disc_visit_file(disc_reader *reader, const char *name, const uint8_t *bytes, size_t size,
                         size_t declared_size) {
    media_walk *walk = reader->image->walk;
    char label[MEDIA_PATH_SIZE / 2], path[MEDIA_PATH_SIZE];
    snprintf(label, sizeof label, "%s%s", name, reader->side ? " on side 2" : "");
    bwi_format_nested_path(path, reader->image->path, label);
    media_file file = {
        path, name, bytes, size, .is_on_volume = true, .catalogue = reader->catalogue};
    bw_error damage;
    if (size < declared_size && !reader->has_implausible_catalogue) {
        bwi_set_error_at(&damage, BW_ERROR_CORRUPT_FILE, (error_location){reader->image->path},
                         "the image is truncated before the end of %s; supply a complete copy",
                         label);
        file.damage = damage.message;
        file.declared_size = declared_size;
    }
    if (!bwi_media_charge_work(walk, MEDIA_WORK_PER_FILE + size / 16))
        return;
    if (reader->is_scoring)
        reader->score += walk->visitor->score_file(walk, &file);
    else
        reader->has_relevant_file |= walk->visitor->visit_file(walk, &file) || file.damage;
}

bool bwi_disc_walk_files(const media_image *image, disc_lister *list_files,
                         const disc_layout *layouts, int layout_count) {
    disc_reader best = {image, layouts[0], bwi_realloc_or_exit(nullptr, MEDIA_MAX_FILE_SIZE)};
    for (int i = 0; layout_count > 1 && i < layout_count; i++) {
        disc_reader candidate = {image, layouts[i], best.buffer, .is_scoring = true};
        list_files(&candidate);
        if (candidate.score > best.score) {
            best.layout = candidate.layout;
            best.score = candidate.score;
        }
    }
    list_files(&best);
    image->walk->visitor->end_volume(image->walk);
    free(best.buffer);
    return best.has_relevant_file;
}
