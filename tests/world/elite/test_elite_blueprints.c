/* `blueprints`, the `draw` step, and the picture. */
#include "compare/vectors/vectors.h"
#include "core/elite/bubble/arithmetic.h"
#include "render/elite/drawing.h"
#include "scenes.h"
#include "testing.h"
#include "world/elite/ops.h"

#include <string.h>

#define SCENE(keys) "{\"world\":\"elite\",\"behaviour\":false," keys "}"
#define VIPER(keys) SCENE("\"blueprints\":{\"viper\":{" keys "}}")
#define TWO_VERTICES "\"vertices\":[{\"at\":[-100,0,0]},{\"at\":[100,0,0]}]"

TEST(draws_custom_blueprint) {
    run_scene(SCENE(
        "\"blueprints\":{\"Viper\":{\"target_area\":900," TWO_VERTICES
        ",\"edges\":[{\"vertices\":[0,1]}]}},"
        "\"ships\":[{\"type\":\"viper\",\"position\":[0,0,1024]}],\"steps\":[{\"draw\":{}}]"));
    assert_contains(get_last_outcome(), "\"target_area\":900");
    assert_contains(get_last_outcome(), "\"heap_size\":77");
    assert_contains(get_last_outcome(),
                    "{\"ships\":[{\"slot\":0,\"lines\":[[104,96,152,96]],"
                    "\"blip\":{\"x\":123,\"y\":219,\"foot\":219}}],\"pixels\":48,");
}

TEST(blueprint_errors_name_position_and_cause) {
    static const char *const cases[][2] = {
        {VIPER(TWO_VERTICES ",\"edges\":[{\"vertices\":[0,2]}]"), "there is no vertex 2"},
        {VIPER(TWO_VERTICES ",\"edges\":[{\"vertices\":[0]}]"), "edges[0].vertices"},
        {VIPER(TWO_VERTICES ",\"edges\":[{\"vertices\":[0,1],\"faces\":[3]}]"), "no face 3"},
        {VIPER(TWO_VERTICES ",\"gun_vertex\":2"), "there is no vertex 2"},
        {VIPER(TWO_VERTICES ",\"explosion_vertices\":3"), "explosion_vertices"},
        {VIPER("\"vertices\":[{\"at\":[0,0,0],\"visibility\":4}],\"edges\":[{\"vertices\":[0,0]}]"),
         "further off than its vertex 0"},
        {VIPER("\"faces\":[{\"normal\":[0,0,9]}],\"vertices\":[{\"at\":[0,0,0],\"faces\":[0]}],"
               "\"edges\":[{\"vertices\":[0,0]}]"),
         "shows with face 15, but its vertex 0 does not"},
        {VIPER("\"vertices\":[{\"at\":[0,0,256]}]"), "255"},
        {VIPER("\"vertices\":[{}]"), "\"at\""},
        {VIPER("\"vertices\":[7]"), "vertices[0]"},
        {VIPER("\"edges\":[7]"), "edges[0]"},
        {VIPER("\"faces\":[7]"), "faces[0]"},
        {VIPER("\"heap_size\":40"), "9, 13, ... 253"},
        {VIPER("\"target_aera\":1"), "\"target_area\""},
        {SCENE("\"blueprints\":{\"vipr\":{}}"), "\"viper\""},
        {SCENE("\"blueprints\":{\"boa\":{}}"), "cassette"},
        {SCENE("\"blueprints\":{\"sun\":{}}"), "has no blueprint"},
        {SCENE("\"blueprints\":{\"viper\":7}"), "blueprints.viper"},
        {SCENE("\"blueprints\":{\"station\":{\"heap_size\":89}}"), "at most 85"},
        {SCENE("\"version\":\"disc\",\"blueprints\":{\"moray\":{}}"), "needs a \"heap_size\""},
        {SCENE("\"steps\":[{\"draw\":{\"view\":1}}]"), "takes no keys"},
        {SCENE("\"steps\":[{\"draw\":7}]"), "draw"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_contains(run_scene(cases[index][0]), "test.json:1");
        assert_contains(get_last_outcome(), cases[index][1]);
    }
}

TEST(drawing_vectors_round_trip) {
    const vector_source *source = bwi_elite_draw_vectors;
    while (!source->make_scene)
        source++;
    for (uint64_t index = 0; index < 150; index++) {
        text_buffer first = {0};
        rng_state generator = bwi_rng_seed_case(3, index);
        assert_true(
            source->make_scene(&(vector_request){source}, &generator, &first, &(bw_error){0}));
        assert_contains(run_scene(bwi_text_get_string(&first)), "\"results\":[{\"ships\":[");
        bwi_text_clear(&first);
        bwi_text_append(&first, get_last_outcome());
        size_t state = (size_t)(strstr(first.chars, "\"results\"") - first.chars);
        assert_int_equal(strncmp(run_scene(first.chars), first.chars, state), 0);
        bwi_text_free(&first);
    }
}

static int count_pixels(const canvas *image, int top, int bottom, int expected_colour) {
    int count = 0;
    for (long pixel = (long)top * image->width; pixel < (long)bottom * image->width; pixel++)
        count += image->pixels[pixel] == expected_colour;
    return count;
}

TEST(hit_test_prefers_ship_and_selection_is_highlighted) {
    enum { SCALE = 2, VIEW = SCALE * BW_ELITE_VIEW_HEIGHT };
    bw_elite_bubble bubble;
    bw_elite_init(&bubble, BW_ELITE_MASTER);
    bw_elite_ship ship = bw_elite_new_ship();
    ship.position[AXIS_Z] = 90000;
    bw_elite_add(&bubble, nullptr, BW_ELITE_PLANET, &ship);
    ship.position[AXIS_Z] = 2000;
    bw_elite_add(&bubble, nullptr, BW_ELITE_ASTEROID, &ship);

    elite_picture picture = {&bubble, .selected = BW_NO_SLOT};
    assert_int_equal(bwi_elite_find_slot_at_pixel(&picture, SCALE, 128 * SCALE, 96 * SCALE), 1);
    assert_int_equal(bwi_elite_find_slot_at_pixel(&picture, SCALE, 128 * SCALE, 50 * SCALE), 0);
    assert_int_equal(bwi_elite_find_slot_at_pixel(&picture, SCALE, 10, 10), BW_NO_SLOT);
    assert_int_equal(bwi_elite_find_slot_at_pixel(&picture, SCALE, 126 * SCALE, 219 * SCALE), 1);

    canvas image = bwi_canvas_new(ELITE_PICTURE_WIDTH * SCALE, ELITE_PICTURE_HEIGHT * SCALE);
    bwi_elite_draw_picture(&image, &picture);
    assert_int_not_equal(count_pixels(&image, 0, VIEW, RED), 0);
    assert_int_equal(count_pixels(&image, 0, VIEW, LIME), 0);
    picture.selected = 1;
    bwi_elite_draw_picture(&image, &picture);
    assert_int_not_equal(count_pixels(&image, 0, VIEW, LIME), 0);
    bwi_canvas_free(&image);
}

TEST(rendering_does_not_modify_state) {
    canvas image = bwi_canvas_new(ELITE_PICTURE_WIDTH, ELITE_PICTURE_HEIGHT);
    bw_elite_game game, before;
    bw_elite_game_init(&game, BW_ELITE_MASTER);
    bw_elite_game_start(&game, nullptr, 0, 7, BW_ELITE_LAUNCHED);
    int ticks_with_beams = 0;
    for (int tick = 0; tick < 100; tick++) {
        bw_elite_game_tick(&game, nullptr, BW_ELITE_KEY_FIRE, nullptr);
        memcpy(&before, &game, sizeof game);
        bwi_elite_draw_picture(&image, &(elite_picture){&game.bubble, &game, nullptr, 0, true});
        assert_int_equal(memcmp((char *)&game, (char *)&before, sizeof game), 0);
        ticks_with_beams += count_pixels(&image, 0, BW_ELITE_VIEW_HEIGHT, RED) > 200;
    }
    assert_in_range(ticks_with_beams, 1, 99);
    bwi_canvas_free(&image);
}
