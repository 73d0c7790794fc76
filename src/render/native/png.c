#include "beebworld/picture.h"
#include "render/canvas.h"
#include "util/text.h"

#include <png.h>

void *bw_picture_png(const bw_picture *picture, size_t *size) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = COLOUR_COUNT};
    png_alloc_size_t capacity = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = bwi_realloc_or_exit(nullptr, capacity);
    if (!png_image_write_to_memory(&image, bytes, &capacity, 0, picture->pixels, 0,
                                   bwi_canvas_palette)) {
        bw_free(bytes);
        return nullptr;
    }
    *size = capacity;
    return bwi_realloc_or_exit(bytes, capacity);
}
