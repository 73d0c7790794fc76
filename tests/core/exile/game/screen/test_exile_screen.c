/* Scrolling, plotting and particles. */
#include "core/exile/art/art.h"
#include "core/exile/game/game_fixture.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/game/screen/pixels.h"
#include "core/exile/game/screen/screen.h"
#include "testing.h"

#include <string.h>

enum {
    MIDDLE_X = GAME_FIXTURE_COLUMN << 8,
    MIDDLE_Y = GAME_FIXTURE_ROW << 8,
    FLOOR_Y = GAME_FIXTURE_FLOOR << 8
};

static game_fixture fixture;
static bw_exile_view *const view = &fixture.game.view;
static bw_exile_object *const player = &fixture.game.world.objects[0];

static bool move_player(int vx, int vy) {
    bw_exile_object moved = *player;
    moved.vx = (int8_t)vx;
    moved.vy = (int8_t)vy;
    moved.x += vx;
    moved.y += vy;
    return game_fixture_draw_object(&fixture, 0, moved, false);
}

static void wait_for_scrolling(void) {
    for (int tick = 0; tick < 40; tick++)
        move_player(0, 0);
}

/* Compares with art.h, which does not use cells, strips or clipping. */
static void assert_screen_matches_tiles(void) {
    unsigned left = view->x / BW_EXILE_PIXEL_WIDTH, top = view->y / BW_EXILE_PIXEL_HEIGHT;
    for (unsigned tile = 0; tile < 9 * 9; tile++) {
        unsigned column = left / EXILE_TILE_COLUMNS + tile % 9,
                 row = top / EXILE_TILE_ROWS + tile / 9;
        exile_art art;
        bwi_exile_draw_tile_art(&fixture.data, column, row, &art);
        for (unsigned i = 0; i < sizeof art.pixels; i++) {
            unsigned art_x = i % EXILE_TILE_COLUMNS, art_y = i / EXILE_TILE_COLUMNS;
            unsigned x = column * EXILE_TILE_COLUMNS + art_x - left;
            unsigned y = row * EXILE_TILE_ROWS + art_y - top;
            if (x >= BW_EXILE_SCREEN_WIDTH || y >= BW_EXILE_SCREEN_HEIGHT)
                continue;
            uint8_t actual = game_fixture_get_pixel(&fixture, x, y);
            assert_int_equal(actual ? actual % EXILE_FOREGROUND : EXILE_TRANSPARENT,
                             art.pixels[art_y][art_x]);
        }
    }
}

TEST(screen_matches_landscape_after_random_scrolling) {
    rng_state generator = bwi_rng_seed_case(1, 0);
    game_fixture_init(&fixture, 160, 96);
    for (int segment = 0; segment < 100; segment++) {
        int vx = to_int8(bwi_rng_next_byte(&generator)) / 2,
            vy = to_int8(bwi_rng_next_byte(&generator)) / 2;
        for (int tick = 0; tick < 20; tick++)
            move_player(vx, vy);
        assert_screen_matches_tiles();
    }
}

TEST(screen_scrolls_on_one_axis_and_centres_player) {
    game_fixture_init_empty(&fixture);
    for (int tick = 0; tick < 100; tick++) {
        assert_false(move_player(40, -40));
        assert_false(view->scroll_x && view->scroll_y);
    }
    wait_for_scrolling();
    assert_in_range(get_high_byte(player->x - view->x), 3, 4);
    assert_in_range(get_high_byte(player->y - view->y), 3, 4);
}

TEST(player_12_tiles_from_centre_triggers_redraw) {
    game_fixture_init_empty(&fixture);
    bw_exile_object moved = *player;
    moved.x = view->x + (4 + 11) * 256;
    assert_false(game_fixture_draw_object(&fixture, 0, moved, true));
    moved.x = view->x + (4 + 12) * 256;
    assert_true(game_fixture_draw_object(&fixture, 0, moved, true));
    assert_true(player->flags & EXILE_UNDRAWN);
    assert_screen_matches_tiles();
}

TEST(object_matches_art_and_is_behind_tiles) {
    game_fixture_init_empty(&fixture);
    bw_exile_object piano = bwi_exile_new_object(BW_EXILE_PIANO, 1, MIDDLE_X + 16, FLOOR_Y - 6 * 8);
    piano.flags = BW_EXILE_FLIP_X;
    game_fixture_draw_object(&fixture, 1, piano, true);
    exile_art art;
    bwi_exile_draw_object_art(nullptr, &piano, &art);
    unsigned left = (piano.x - view->x) / 16, top = (piano.y - view->y) / 8;
    for (unsigned y = 0; y < art.height; y++) {
        for (unsigned x = 0; x < art.width; x++) {
            uint8_t actual = game_fixture_get_pixel(&fixture, left + x, top + y);
            if (y >= 6)
                assert_true(actual >= EXILE_FOREGROUND);
            else
                assert_int_equal(actual ? actual : EXILE_TRANSPARENT, art.pixels[y][x]);
        }
    }
}

TEST(objects_are_fully_erased_when_scrolling_or_teleporting) {
    rng_state generator = bwi_rng_seed_case(2, 0);
    game_fixture_init_empty(&fixture);
    for (int case_index = 0; case_index < 200; case_index++) {
        bw_exile_object object = {.x = view->x - 128 + bwi_rng_next_byte(&generator) * 9,
                                  .y = view->y - 128 + bwi_rng_next_byte(&generator) * 5,
                                  .sprite = bwi_rng_next_byte(&generator) % BW_EXILE_SPRITES,
                                  .palette = bwi_rng_next_byte(&generator) & 0x7f,
                                  .flags =
                                      bwi_rng_next_byte(&generator) & (0xc0 | EXILE_TELEPORTING)};
        int vx = to_int8(bwi_rng_next_byte(&generator)) / 2, vy = case_index % 2 ? 30 : -30;
        for (int tick = 0; tick < 8; tick++) {
            object.timer++;
            move_player(vx, vy);
            game_fixture_draw_object(&fixture, 1, object, tick < 7);
        }
        assert_screen_matches_tiles();
    }
}

static bw_exile_particle *add_particle(int x, int y, int vy, uint8_t flags) {
    bw_exile_particle *particle = &fixture.game.particles[fixture.game.particle_count];
    exile_emitter emitter = {.life = 100, .flags = flags | EXILE_PARTICLE_PLOTTED};
    bwi_exile_emit_particles(&fixture.update, &emitter, 1, x, y);
    *particle = (bw_exile_particle){particle->x, particle->y, 0, (int8_t)vy, 100, particle->look};
    return particle;
}

TEST(particle_is_removed_on_tile_unless_piercing) {
    game_fixture_init_empty(&fixture);
    add_particle(MIDDLE_X, FLOOR_Y - 20, 16, EXILE_RED);
    add_particle(MIDDLE_X + 64, FLOOR_Y - 20, 16, EXILE_RED | EXILE_PARTICLE_PIERCES);
    bwi_exile_update_particles(&fixture.update);
    assert_int_equal(fixture.game.particle_count, 2);
    bwi_exile_update_particles(&fixture.update);
    assert_int_equal(fixture.game.particle_count, 1);
    assert_true(fixture.game.particles[0].look & EXILE_PARTICLE_PIERCES);
}

TEST(falling_particle_rises_under_water) {
    game_fixture_init_empty(&fixture);
    bw_exile_particle *particle =
        add_particle(MIDDLE_X, MIDDLE_Y, 0, EXILE_RED | EXILE_PARTICLE_FALLS);
    bwi_exile_update_particles(&fixture.update);
    assert_int_equal(particle->vy, 1);
    fixture.game.world.waterlines[1] = MIDDLE_Y - 256;
    bwi_exile_update_particles(&fixture.update);
    assert_true(particle->vy < 0);
    assert_in_range(particle->look & EXILE_PARTICLE_COLOUR, EXILE_CYAN, EXILE_WHITE);
}

TEST(excess_particles_replace_others_and_are_erased) {
    game_fixture_init_empty(&fixture);
    bwi_exile_emit_particles(&fixture.update, &bwi_exile_emitters[EXILE_EXPLOSION_EMITTER], 100,
                             MIDDLE_X, MIDDLE_Y);
    assert_int_equal(fixture.game.particle_count, BW_EXILE_PARTICLES);
    for (int tick = 0; tick < 256; tick++)
        bwi_exile_update_particles(&fixture.update);
    assert_int_equal(fixture.game.particle_count, 0);
    assert_screen_matches_tiles();
}

TEST(emitter_consumes_random_numbers_only_near_screen) {
    static const uint8_t initial_random[4] = {0};
    const exile_emitter *wind = &bwi_exile_emitters[EXILE_WIND_EMITTER];
    game_fixture_init_empty(&fixture);
    bwi_exile_emit_particles(&fixture.update, wind, 1, view->x - 2 * 256, MIDDLE_Y);
    assert_memory_equal(fixture.game.world.random, initial_random, 4);
    bwi_exile_emit_particles(&fixture.update, wind, 1, view->x - 256, MIDDLE_Y);
    assert_memory_not_equal(fixture.game.world.random, initial_random, 4);
}

TEST(background_shows_sky_surface_and_water) {
    static uint8_t colours[BW_EXILE_SCREEN_HEIGHT][BW_EXILE_SCREEN_WIDTH];
    game_fixture_init_empty(&fixture);
    fixture.game.world.waterlines[1] = view->y + 50 * BW_EXILE_PIXEL_HEIGHT + 1;
    bw_exile_game_screen(&fixture.game, colours[0]);
    assert_int_equal(colours[49][0], EXILE_BLACK);
    assert_int_equal(colours[50][0], EXILE_CYAN);
    assert_int_equal(colours[51][0], EXILE_BLUE);
    assert_int_equal(colours[255][7], game_fixture_get_pixel(&fixture, 7, 255) - EXILE_FOREGROUND);
}

TEST(flash_lasts_10_ticks) {
    game_fixture_init_empty(&fixture);
    memcpy(fixture.game.world.random, "seed", 4);
    bwi_exile_flash_background(&fixture.game);
    int lit_count = 0;
    for (int tick = 0; tick < 11; tick++) {
        bwi_exile_update_flash(&fixture.update);
        lit_count += view->lit;
    }
    assert_in_range(lit_count, 1, 9);
    assert_false(view->lit);
    assert_int_equal(view->flash, 0);
}

TEST(off_screen_distance_is_measured_from_edges) {
    game_fixture_init_empty(&fixture);
    fixture.update.object.x = view->x - 4 * 256;
    assert_false(bwi_exile_is_off_screen(&fixture.update, 4));
    assert_true(bwi_exile_is_off_screen(&fixture.update, 3));
}

TEST(tick_accepts_random_view_and_particles) {
    rng_state generator = bwi_rng_seed_case(3, 0);
    for (int case_index = 0; case_index < 300; case_index++) {
        game_fixture_init_empty(&fixture);
        for (size_t i = 0; i < offsetof(bw_exile_view, lit); i++)
            ((uint8_t *)view)[i] = bwi_rng_next_byte(&generator);
        for (size_t i = 0; i < sizeof fixture.game.particles; i++)
            ((uint8_t *)fixture.game.particles)[i] = bwi_rng_next_byte(&generator);
        fixture.game.particle_count = bwi_rng_next_below(&generator, BW_EXILE_PARTICLES + 1);
        player->x = view->x + bwi_rng_next_below(&generator, 2048);
        player->y = (view->y + bwi_rng_next_below(&generator, 2048)) | 0x1000;
        assert_int_equal(bw_exile_game_tick(&fixture.game, &fixture.data, BW_EXILE_KEY_UP, nullptr),
                         BW_OK);
        assert_in_range(fixture.game.particle_count, 0, BW_EXILE_PARTICLES);
        assert_in_range(abs8(view->scroll_x) + abs8(view->scroll_y), 0, 4);
    }
}

TEST(pixel_encoding_uses_half_of_byte) {
    for (unsigned colour = 0; colour < 32; colour++) {
        for (unsigned x = 0; x < 2; x++) {
            assert_int_equal(exile_decode_pixel(exile_encode_pixel(colour, x), x), colour % 16);
            assert_int_equal(exile_decode_pixel(exile_encode_pixel(colour, x), x + 1), 0);
        }
    }
}
