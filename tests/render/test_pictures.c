/* The positions of what is drawn. Each scene is asymmetric, so that a flipped picture fails. */
#include "core/exile/art/art.h"
#include "render/labels.h"
#include "render/map.h"
#include "scenes.h"
#include "testing.h"

#include <gif_lib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static canvas picture;

static void draw_with_renderer(bw_painter *renderer, const bw_world *world, bw_view *view) {
    bw_painter_frame(renderer, world, view);
    bwi_canvas_free(&picture);
    picture = bwi_canvas_new(view->width, view->height);
    bwi_canvas_clear(&picture, UINT8_MAX);
    bw_painter_draw(renderer, world, view, &picture);
    assert_null(memchr(picture.pixels, UINT8_MAX, (size_t)view->width * (size_t)view->height));
}

static bw_view draw_world(const bw_world *world, bw_view view) {
    bw_painter *renderer = bw_painter_new(0);
    draw_with_renderer(renderer, world, &view);
    bw_painter_free(renderer);
    return view;
}

static int count_pixels(int colour_index, int x, int y, int width, int height) {
    int count = 0;
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            count += picture.pixels[row * picture.width + column] == colour_index;
    return count;
}

static bw_view make_map_view_at(double x, double y, double zoom, int size) {
    bw_view view = bw_default_view();
    view.sight = BW_SIGHT_MAP;
    view.x = x;
    view.y = y;
    view.zoom = zoom;
    view.width = view.height = size;
    return view;
}

static int read_gif_bytes(GifFileType *gif, GifByteType *out, int size) {
    return (int)fread(out, 1, (size_t)size, gif->UserData);
}

static bool cancel_encoding(void *, size_t done_count, size_t) {
    return done_count < 2;
}

/* Four by four empty tiles at &40,&20, with rock at the top left and a boulder at the top right. */
static const char cave_scene[] =
    "{'world': 'exile', 'behaviour': false, 'waterlines': ['0x2300', 65535, 65535, 65535],"
    " 'tiles': [{'x': 64, 'y': 32, 'rows': ['12191919', '19191919', '19191919', '19191919']}],"
    " 'objects': [{'type': 'boulder', 'x': '0x4340', 'y': '0x2040', 'vx': -40}]}";

TEST(map_shows_rock_object_and_water_at_their_positions) {
    bw_world *world = parse_test_world(cave_scene);
    bw_view view = draw_world(world, make_map_view_at(66, 34, 32, 128));
    assert_true(count_pixels(BLACK, 0, 0, 32, 32) < 32 * 32 * 3 / 4);
    assert_true(count_pixels(BLACK, 96, 0, 32, 32) < 32 * 32);
    assert_int_equal(count_pixels(BLACK, 96, 0, 32, 8) + count_pixels(BLACK, 96, 8, 8, 24),
                     32 * 8 + 8 * 24);
    assert_int_equal(count_pixels(BLACK, 32, 0, 64, 32) + count_pixels(BLACK, 0, 32, 128, 64),
                     160 * 64);
    assert_int_equal(count_pixels(CYAN, 0, 96, 128, 1), 128);
    assert_int_equal(count_pixels(BLUE, 0, 97, 128, 31), 128 * 31);
    assert_int_equal(bw_world_slot_at(world, &view, 110, 12), 1);
    assert_int_equal(bw_world_slot_at(world, &view, 110, 116), BW_NO_SLOT);
    assert_int_equal(bw_world_slot_at(world, &view, 18, 12), BW_NO_SLOT);

    view.overlays = BW_SHOW_VELOCITY;
    draw_world(world, view);
    assert_true(count_pixels(LIME, 80, 0, 24, 32) > 10);
    assert_int_equal(count_pixels(LIME, 116, 0, 12, 128), 0);
    bw_world_free(world);
}

TEST(object_matches_its_sprite_orientation) {
    bw_world *world = parse_test_world(cave_scene);
    const bw_exile_object *boulder =
        &((bw_exile_world *)bw_world_state(world, nullptr))->objects[1];
    exile_art art;
    bwi_exile_draw_object_art(bw_world_exile_data(world), boulder, &art);
    draw_world(world, make_map_view_at(67.5, 32.5, 32, 32));
    for (int y = 0; y < art.height; y++)
        for (int x = 0; x < art.width; x++)
            assert_int_equal(picture.pixels[(8 + y) * 32 + 8 + 2 * x],
                             art.pixels[y][x] > WHITE ? BLACK : art.pixels[y][x]);
    bw_world_free(world);
}

TEST(painter_draws_trails_and_redraws_changed_tiles) {
    bw_world *world = parse_test_world(cave_scene);
    bw_painter *renderer = bw_painter_new(0);
    bw_view view = make_map_view_at(66, 34, 32, 128);
    view.overlays = BW_SHOW_TRAILS;
    for (int tick = 0; tick < 12; tick++) {
        bw_painter_track(renderer, world);
        bw_world_tick(world, (bw_input){0}, 1, nullptr);
    }
    draw_with_renderer(renderer, world, &view);
    assert_true(count_pixels(GOLD, 64, 0, 64, 32) > 20);
    assert_int_equal(count_pixels(GOLD, 0, 0, 64, 128), 0);
    assert_int_equal(count_pixels(BLACK, 0, 64, 128, 32), 128 * 32);
    bw_free(bw_world_step(world, "{\"paint\": {\"x\": 65, \"y\": 34, \"rows\": [\"12\"]}}", nullptr,
                          nullptr));
    draw_with_renderer(renderer, world, &view);
    assert_true(count_pixels(BLACK, 32, 64, 32, 32) < 32 * 32 * 3 / 4);
    bw_painter_free(renderer);
    bw_world_free(world);
}

TEST(exile_screen_matches_map) {
    bw_world *world = bw_world_open("jetpack", nullptr, nullptr);
    bw_world_tick(world, (bw_input){0}, 25, nullptr);
    bw_view view = bw_default_view();
    view.height = 256;
    view = draw_world(world, view);
    assert_int_equal(view.width, 256);
    assert_true(count_pixels(BLACK, 0, 0, 256, 64) > 256 * 64 * 95 / 100);
    assert_true(count_pixels(BLACK, 0, 192, 256, 64) < 256 * 64 * 3 / 4);

    /* The map is drawn by separate code, from the tiles and not from screen memory. */
    canvas screen = picture;
    picture = (canvas){0};
    view.sight = BW_SIGHT_MAP;
    draw_world(world, view);
    int matching_count = 0, lit_count = 0;
    for (int i = 0; i < 256 * 256; i++) {
        lit_count += screen.pixels[i] != BLACK;
        matching_count += screen.pixels[i] != BLACK && screen.pixels[i] == picture.pixels[i];
    }
    assert_true(lit_count > 5000);
    assert_in_range(matching_count, lit_count * 95 / 100, lit_count);
    bwi_canvas_free(&screen);
    bw_world_free(world);
}

TEST(blank_exile_screen_is_drawn_from_copy_before_first_tick) {
    bw_world *world = bw_world_open("jetpack", nullptr, nullptr);
    bw_exile_game *game = bw_world_state(world, nullptr);
    memset(game->screen, 0, sizeof game->screen);
    uint64_t expected_hash = bw_world_hash(world);
    bw_view view = draw_world(world, bw_default_view());
    assert_true(count_pixels(BLACK, 0, 0, view.width, view.height) <
                view.width * view.height * 9 / 10);
    assert_int_equal(bw_world_hash(world), expected_hash);
    bw_world_free(world);
}

TEST(gif_decodes_to_animation_frames) {
    bw_world *world = parse_test_world(cave_scene);
    bw_view view = make_map_view_at(66, 34, 32, 128);
    bw_film *animation = bw_film_new(bw_world_form(world), &view, BW_FILM_ANIMATED);
    size_t size;
    assert_null(bw_film_encode_gif(animation, nullptr, nullptr, &size, nullptr));
    for (int tick = 0; tick < 4; tick++) {
        bw_film_record(animation, world);
        bw_world_tick(world, (bw_input){}, 1, nullptr);
    }
    assert_null(bw_film_encode_gif(animation, cancel_encoding, nullptr, &size, nullptr));
    void *bytes = bw_film_encode_gif(animation, nullptr, nullptr, &size, nullptr);
    FILE *file = fmemopen(bytes, size, "rb");
    GifFileType *gif = DGifOpen(file, read_gif_bytes, nullptr);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->ImageCount, 4);
    uint8_t *actual = gif->SavedImages[0].RasterBits;
    size_t pixel_count = (size_t)gif->SWidth * (size_t)gif->SHeight;
    for (int frame = 0, delay; frame < gif->ImageCount; frame++) {
        const GifImageDesc *area = &gif->SavedImages[frame].ImageDesc;
        for (int i = 0; i < area->Width * area->Height; i++)
            if (gif->SavedImages[frame].RasterBits[i] != COLOUR_COUNT - 1)
                actual[(area->Top + i / area->Width) * gif->SWidth + area->Left + i % area->Width] =
                    gif->SavedImages[frame].RasterBits[i];
        assert_memory_equal(actual, bw_film_frame(animation, (size_t)frame, &delay)->pixels,
                            pixel_count);
    }
    DGifCloseFile(gif, nullptr);
    fclose(file);
    bw_free(bytes);
    bw_film_free(animation);
    bw_world_free(world);
}

/* One ship ahead, above and to the left. */
static const char space_scene[] = "{'world': 'elite', 'player': {'speed': 10, 'aft_shield': 0},"
                                  " 'ships': [{'type': 'viper', 'position': [-2000, 1500, 6000]}]}";

static bw_view make_small_screen_view(void) {
    bw_view view = bw_default_view();
    view.width = 256;
    return view;
}

TEST(elite_view_shows_ship_at_projected_position) {
    bw_world *world = parse_test_world(space_scene);
    bw_world_set(world, "ships[0].x", -200, nullptr);
    bw_world_set(world, "ships[0].y", 150, nullptr);
    bw_world_set(world, "ships[0].z", 700, nullptr);
    bw_view view = draw_world(world, make_small_screen_view());
    assert_true(count_pixels(WHITE, 20, 20, 70, 50) > 60);
    /* Elsewhere there is only dust. */
    assert_true(count_pixels(WHITE, 160, 20, 90, 60) + count_pixels(WHITE, 2, 130, 250, 60) < 10);
    assert_int_equal(bw_world_slot_at(world, &view, 128 - 73, 96 - 55), 0);
    assert_int_equal(bw_world_slot_at(world, &view, 128 + 73, 96 - 55), BW_NO_SLOT);
    bw_world_free(world);
}

TEST(elite_dashboard_shows_shields_speed_and_blip) {
    bw_world *world = parse_test_world(space_scene);
    draw_world(world, make_small_screen_view());
    assert_int_equal(count_pixels(PANEL, 0, 0, 256, 192), 0);
    assert_true(count_pixels(SKY, 14, 197, 32, 3) >= 30 * 3);
    assert_int_equal(count_pixels(SKY, 14, 204, 32, 3), 0);
    assert_int_equal(count_pixels(GOLD, 210, 197, 4, 3), 4 * 3);
    assert_int_equal(count_pixels(GOLD, 226, 197, 16, 3), 0);
    /* The blip is ahead and to the left, with its stick pointing up. */
    assert_true(count_pixels(CYAN, 56, 194, 66, 24) >= 6);
    assert_int_equal(count_pixels(CYAN, 126, 192, 70, 56) + count_pixels(CYAN, 56, 220, 70, 28), 0);
    bw_world_free(world);
}

TEST(elite_chart_has_positive_z_upwards) {
    bw_world *world = parse_test_world(space_scene);
    bw_free(bw_world_step(world, "{\"add\": {\"type\": \"mamba\", \"position\": [2560, 0, 5120]}}",
                          nullptr, nullptr));
    bw_view view = draw_world(world, make_map_view_at(0, 0, 4, 256));
    assert_true(count_pixels(bwi_get_slot_colour(1), 128 + 40 - 6, 128 - 80 - 6, 12, 12) > 10);
    assert_int_equal(count_pixels(bwi_get_slot_colour(1), 0, 0, 128, 256) +
                         count_pixels(bwi_get_slot_colour(1), 0, 128, 256, 128),
                     0);
    assert_int_equal(bw_world_slot_at(world, &view, 128 + 40, 128 - 80), 1);
    bw_world_free(world);
}

TEST(screen_is_centred_in_picture_of_any_size) {
    bw_world *world = parse_test_world(space_scene);
    bw_painter *renderer = bw_painter_new(0);
    bw_view view = bw_default_view();
    for (int size = 1; size < 700; size += 233) {
        bwi_canvas_free(&picture);
        picture = bwi_canvas_new(size + 100, size);
        bw_painter_draw(renderer, world, &view, &picture);
    }
    assert_int_equal(count_pixels(LIGHT_GREY, (567 - 256) / 2, (467 - 248) / 2, 256, 1), 256);
    bw_painter_free(renderer);
    bw_world_free(world);
}

TEST(labels_avoid_each_other_and_their_target) {
    static label_layout label_set;
    const canvas_area target_area = {4, 190, 10, 10}, clip_area = {0, 0, 300, 200};
    bwi_label_layout_init(&label_set, clip_area, 1);
    bwi_label_layout_reserve_area(&label_set, target_area);
    for (int i = 0; i < 24; i++)
        bwi_label_layout_add_beside(&label_set, target_area, (label_side)(i % 4), WHITE,
                                    "a long name");
    assert_int_equal(label_set.count, 25);
    for (int i = 1; i < label_set.count; i++) {
        canvas_area rectangle = label_set.list[i].rectangle;
        assert_in_range(rectangle.x, 0, clip_area.width - rectangle.width);
        assert_in_range(rectangle.y, 0, clip_area.height - rectangle.height);
        for (int earlier = 0; earlier < i; earlier++)
            assert_false(has_overlap(rectangle, label_set.list[earlier].rectangle));
    }
}
