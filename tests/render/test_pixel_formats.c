/* Conversions of whole pictures equal those of single pixels, and caches change no picture. */
#include "render/canvas.h"
#include "scenes.h"
#include "testing.h"
#include "util/rng.h"

#include <stdlib.h>

typedef void pixel_converter(const bw_picture *picture, uint8_t *output);

/* The output has no spare bytes, so that the sanitizers detect an overrun. */
static void assert_matches_single_pixels(pixel_converter *convert, size_t pixel_size, int width) {
    rng_state rng = bwi_rng_seed_case(1, (uint64_t)width);
    canvas picture = bwi_canvas_new(width, 1);
    for (int x = 0; x < width; x++)
        picture.pixels[x] = (uint8_t)bwi_rng_next_u32(&rng);
    /* The second half has doubled pixels of the BBC's colours, but for two. */
    for (int x = 2560; x < width; x++)
        picture.pixels[x] = x % 2 ? picture.pixels[x - 1] : picture.pixels[x] % DIM;
    picture.pixels[3001] ^= 1;
    picture.pixels[4000] = picture.pixels[4001] = ORANGE;
    uint8_t *actual = bwi_calloc_or_exit(pixel_size * (size_t)width), expected[4];
    convert(&picture, actual);
    for (int x = 0; x < width; x++) {
        convert(&(bw_picture){1, 1, picture.pixels + x}, expected);
        assert_memory_equal(actual + pixel_size * (size_t)x, expected, pixel_size);
    }
    free(actual);
    bwi_canvas_free(&picture);
}

TEST(large_pictures_convert_as_single_pixels) {
    for (int width = 5119; width <= 5123; width++) {
        assert_matches_single_pixels(bw_picture_rgba, 4, width);
        assert_matches_single_pixels(bw_picture_to_rgb, 3, width);
        assert_matches_single_pixels(bw_picture_to_grey, 1, width);
    }
}

TEST(formats_give_the_colours_and_their_luminance) {
    bw_picture picture = {3, 1, (uint8_t[]){RED, CYAN, BLACK}};
    uint8_t output[9];
    bw_picture_to_rgb(&picture, output);
    assert_memory_equal(output, ((uint8_t[]){255, 0, 0, 0, 255, 255, 0, 0, 0}), 9);
    bw_picture_to_grey(&picture, output);
    assert_memory_equal(output, ((uint8_t[]){76, 179, 0}), 3);
}

TEST(reused_painter_draws_elite_as_a_new_one) {
    static const char *const sources[] = {
        "{'world':'elite','start':{}}", "{'world':'elite','behaviour':false}",
        "{'world':'elite','behaviour':false,'player':{'view':'rear'}}"};
    bw_painter *reused_painter = bw_painter_new(0);
    for (int index = 0; index < 12; index++) {
        bw_world *world = parse_test_world(sources[index / 2 % 3]);
        bw_painter *new_painter = bw_painter_new(0);
        bw_view view = bw_default_view();
        int size = index < 5 ? 256 : 512;
        canvas actual = bwi_canvas_new(size, size), expected = bwi_canvas_new(size, size);
        bw_painter_draw(reused_painter, world, &view, &actual);
        bw_painter_draw(new_painter, world, &view, &expected);
        assert_memory_equal(actual.pixels, expected.pixels, (size_t)size * (size_t)size);
        bwi_canvas_free(&actual);
        bwi_canvas_free(&expected);
        bw_painter_free(new_painter);
        bw_world_free(world);
    }
    bw_painter_free(reused_painter);
}
