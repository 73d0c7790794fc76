/* Encodes a bw_film as an animated GIF. */
#include "beebworld/film.h"
#include "render/canvas.h"
#include "world/world.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

/* The last palette index, which no picture uses, marks a pixel that is unchanged from the previous
 * frame. */
enum { PALETTE_SIZE = COLOUR_COUNT, TRANSPARENT_INDEX = PALETTE_SIZE - 1 };

static int append_encoded_bytes(GifFileType *gif, const GifByteType *bytes, int size) {
    bwi_text_append_bytes(gif->UserData, bytes, (size_t)size);
    return size;
}

static bool write_gif_header(GifFileType *gif, int width, int height) {
    static const GifByteType infinite_loop[] = {1, 0, 0};
    GifColorType colours[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++) {
        uint8_t pixel = (uint8_t)i, rgba[4];
        bw_picture_rgba(&(bw_picture){1, 1, &pixel}, rgba);
        colours[i] = (GifColorType){rgba[0], rgba[1], rgba[2]};
    }
    ColorMapObject colour_map = {PALETTE_SIZE, GifBitSize(PALETTE_SIZE), false, colours};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, width, height, 8, 0, &colour_map) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif, sizeof infinite_loop, infinite_loop) &&
           EGifPutExtensionTrailer(gif);
}

/* Returns the bounds of the pixels that differ from `previous_pixels`; or one pixel if none does,
 * since a frame cannot be empty. */
static canvas_area find_changed_area(const bw_picture *frame, const uint8_t *previous_pixels) {
    int left = frame->width, right = 0, top = frame->height, bottom = 0;
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *row = frame->pixels + (size_t)y * (size_t)frame->width,
                      *previous_row = previous_pixels + (size_t)y * (size_t)frame->width;
        if (memcmp(row, previous_row, (size_t)frame->width) == 0)
            continue;
        top = y < top ? y : top;
        bottom = y + 1;
        int first = 0, end = frame->width;
        while (first < left && row[first] == previous_row[first])
            first++;
        while (end > right && row[end - 1] == previous_row[end - 1])
            end--;
        left = first;
        right = end;
    }
    return bottom ? (canvas_area){left, top, right - left, bottom - top}
                  : (canvas_area){0, 0, 1, 1};
}

static void mask_unchanged_pixels(const uint8_t *restrict pixels, uint8_t *restrict previous_pixels,
                                  int count) {
    for (int i = 0; i < count; i++)
        previous_pixels[i] = pixels[i] == previous_pixels[i] ? TRANSPARENT_INDEX : pixels[i];
}

/* Writes the part of `frame` that has changed, and copies it to `previous_pixels`. Unchanged pixels
 * within it are written as transparent, which compresses far better. */
static bool write_gif_frame(GifFileType *gif, const bw_picture *frame, uint8_t *previous_pixels,
                            int delay) {
    canvas_area area = find_changed_area(frame, previous_pixels);
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay, TRANSPARENT_INDEX};
    GifByteType extension[4];
    bool ok = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE,
                               (int)EGifGCBToExtension(&control, extension), extension) &&
              EGifPutImageDesc(gif, area.x, area.y, area.width, area.height, false, nullptr);
    for (int y = area.y; ok && y < area.y + area.height; y++) {
        size_t offset = (size_t)y * (size_t)frame->width + (size_t)area.x;
        mask_unchanged_pixels(frame->pixels + offset, previous_pixels + offset, area.width);
        ok = EGifPutLine(gif, previous_pixels + offset, area.width);
        memcpy(previous_pixels + offset, frame->pixels + offset, (size_t)area.width);
    }
    return ok;
}

void *bw_film_encode_gif(bw_film *animation, bw_film_progress *on_progress, void *context,
                         size_t *size, bw_error *error) {
    error = OR_DISCARD(error);
    int gif_error = 0, delay;
    const bw_picture *frame = bw_film_frame(animation, 0, &delay);
    if (!frame) {
        bwi_set_error(error, BW_ERROR_INVALID_STATE, "film has no frames");
        return nullptr;
    }
    size_t pixel_count = (size_t)frame->width * (size_t)frame->height;
    uint8_t *previous_pixels =
        memset(bwi_calloc_or_exit(pixel_count), TRANSPARENT_INDEX, pixel_count);
    text_buffer encoded = {};
    GifFileType *gif = EGifOpen(&encoded, append_encoded_bytes, &gif_error);
    bool ok = gif && write_gif_header(gif, frame->width, frame->height), is_cancelled = false;
    for (size_t done_count = 1; ok && frame;
         frame = bw_film_frame(animation, done_count++, &delay)) {
        is_cancelled = on_progress && !on_progress(context, done_count, bw_film_length(animation));
        ok = !is_cancelled && write_gif_frame(gif, frame, previous_pixels, delay);
    }
    free(previous_pixels);
    if (gif && EGifCloseFile(gif, &gif_error) && ok) {
        *size = encoded.length;
        return encoded.chars;
    }
    bwi_text_free(&encoded);
    bwi_set_error(error, BW_ERROR_INVALID_STATE, "GIF encoding %s",
                  is_cancelled ? "was cancelled by on_progress" : "failed");
    return nullptr;
}
