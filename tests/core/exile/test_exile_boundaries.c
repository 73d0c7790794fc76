/* Exile's results for values at the boundaries of their ranges. */
#include "beebworld/snapshot.h"
#include "compare/lockstep/exile/physics/cases.h"
#include "core/exile/art/palette.h"
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/creatures/sight.h"
#include "core/exile/game/fields.h"
#include "core/exile/game/player/player.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/physics/fields.h"
#include "core/exile/scratch/overrun.h"
#include "fuzzed_game.h"
#include "testing.h"

#include <string.h>

enum { SEED = 12, BLOCK_CASES = 250 };

/* Adds the first struct of the field group named `group_name` in `game`. */
static void digest_add_game_group(const char *group_name) {
    const field_group *group = bwi_exile_game_layout.groups;
    while (strcmp(group->name, group_name) != 0)
        assert_true(++group < bwi_exile_game_layout.groups + bwi_exile_game_layout.group_count);
    digest_add_struct(group, (const uint8_t *)game + group_get_offset(group, 0));
}

/* Asserts a digest if `case_index` is the last of a block of BLOCK_CASES. */
static void assert_digest_at_block_end(const char *block_name, int case_index) {
    if ((case_index + 1) % BLOCK_CASES == 0)
        assert_digest("%s: cases %d-%d", block_name, case_index + 1 - BLOCK_CASES, case_index);
}

static void mutate_objects(bw_exile_world *world, rng_state *generator) {
    const field_group *group = &bwi_exile_world_layout.groups[EXILE_OBJECT_GROUP];
    for (unsigned slot = 0; slot < BW_EXILE_SLOTS; slot++)
        for (int i = bwi_rng_next_between(generator, 0, 2);
             i && exile_is_active(&world->objects[slot]); i--)
            set_random_field_to_boundary(group, slot, world, generator);
}

static void mutate_game(rng_state *generator) {
    mutate_objects(&game->world, generator);
    for (int i = 0; i < 6; i++) {
        const field_group *group =
            &bwi_exile_game_layout
                 .groups[bwi_rng_next_below(generator, bwi_exile_game_layout.group_count)];
        set_random_field_to_boundary(
            group, bwi_rng_next_below(generator, group_count_elements(group)), game, generator);
    }
}

static void digest_mutated_games(uint64_t, rng_state *generator) {
    static bw_exile_game initial_game;
    initial_game = *game;
    for (int i = 0; i < 4; i++, *game = initial_game) {
        mutate_game(generator);
        if (bw_exile_game_check(game, &data) != BW_OK)
            continue;
        for (int tick = 0; tick < 2; tick++)
            digest_add(bw_exile_game_tick(game, &data, test_case.keys[tick], &digest_observer));
        digest_add_world(&bwi_exile_world_layout, &game->world);
        digest_add_game_group("leftovers");
        digest_add_game_group("kit");
        digest_add_game_group("level");
    }
}

TEST(games_with_boundary_fields_match_digests) {
    assert_digest_per_type("boundary fields", SEED, 90, digest_mutated_games);
}

TEST(physics_with_boundary_fields_matches_digests) {
    static exile_case physics_case;
    for (int i = 0; i < 80 * BLOCK_CASES; i++) {
        rng_state generator = bwi_rng_seed_case(SEED, i);
        bwi_exile_make_case(&physics_case, &generator, nullptr, -1);
        mutate_objects(&physics_case.world, &generator);
        physics_case.world.forces_off =
            i % 2 ? 0 : bwi_rng_next_byte(&generator) & BW_EXILE_BUOYANCY;
        digest_add(bw_exile_tick(&physics_case.world, &physics_case.data, &digest_observer));
        digest_add_world(&bwi_exile_world_layout, &physics_case.world);
        assert_digest_at_block_end("physics", i);
    }
}

static void digest_routines_at_map_edges(uint64_t, rng_state *generator) {
    static const uint16_t positions[] = {0x0100, 0x01f0, 0xff80, 0xffb0,
                                         0xffc8, 0xffe0, 0xfff8, 0x0010};
    static bw_exile_game initial_game;
    initial_game = *game;
    for (int i = 0; i < 12; i++, *game = initial_game) {
        uint16_t x = positions[bwi_rng_next_below(generator, COUNT_OF(positions))];
        uint16_t y = bwi_rng_next_one_in(generator, 2)
                         ? positions[bwi_rng_next_below(generator, COUNT_OF(positions) - 1)]
                         : 0x4e80;
        for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
            bw_exile_object *object = &game->world.objects[slot];
            if (!exile_is_active(object))
                continue;
            object->x = (uint16_t)(x + bwi_rng_next_between(generator, -32, 32));
            object->y = (uint16_t)(y + bwi_rng_next_between(generator, 0, 6));
        }
        game->world.rules_off = BW_EXILE_STRAYING;
        digest_add(bw_exile_game_tick(game, &data, test_case.keys[0], &digest_observer));
        digest_add_game_group("leftovers");
    }
}

TEST(routines_at_map_edges_match_digests) {
    assert_digest_per_type("map edges", SEED, 10, digest_routines_at_map_edges);
}

/* The game's routines feed all eight bits of these bytes to the generator. */
TEST(contact_bytes_match_digests) {
    static exile_case physics_case;
    for (int i = 0; i < 20 * BLOCK_CASES; i++) {
        rng_state generator = bwi_rng_seed_case(SEED, i);
        bwi_exile_make_case(&physics_case, &generator, nullptr, -1);
        exile_update update;
        bwi_exile_update_init(&update, &physics_case.world, &physics_case.data, nullptr);
        bwi_exile_run_physics(&update);
        const exile_contact *contact = &update.contact;
        const uint8_t values[] = {
            contact->bumped_y,         contact->bumped_x,      contact->surface_angle,
            contact->impact_speed,     contact->impact_angle,  contact->depth,
            contact->ground_below,     contact->blocked_below, contact->blocked_above,
            contact->vertical_contact, contact->buried,        contact->wedged,
            update.vector.x,           update.vector.y};
        digest_add_bytes(values, sizeof values);
        assert_digest_at_block_end("contact", i);
    }
}

TEST(reads_of_out_of_range_slots_match_digests) {
    for (int case_index = 0; case_index < 20; case_index++) {
        generate_game_case(SEED, case_index);
        exile_update update;
        bwi_exile_update_init_game(&update, game, &data, nullptr);
        bwi_exile_load_object(&update, EXILE_PLAYER_SLOT);
        for (int slot = 0; slot <= UINT8_MAX; slot++) {
            exile_slot_entry entry = bwi_exile_read_slot_entry(&update, (uint8_t)slot);
            const int values[] = {entry.x,           entry.y,    entry.size.width,
                                  entry.size.height, entry.type, entry.site};
            for (size_t i = 0; i < COUNT_OF(values); i++)
                digest_add(values[i]);
            digest_add(bwi_exile_cast_ray_to_slot(&update, (uint8_t)slot, 1).distance);
        }
        assert_digest("slot overrun: case %d", case_index);
    }
}

static uint8_t get_striped_tile(void *context, uint8_t, uint8_t y) {
    return y % 2 ? *(const uint8_t *)context : BW_EXILE_TILE_SPACE;
}

TEST(clearance_ahead_in_last_column_matches_digests) {
    uint8_t tile;
    const bw_exile_data striped_data = {.tile_source = get_striped_tile, .tile_context = &tile};
    bw_exile_game_init(game, &striped_data);
    for (int type = EXILE_ACTIVE_TILE_TYPES; type < BW_EXILE_TILE_TYPES; type++) {
        rng_state generator = bwi_rng_seed_case(SEED, type);
        for (int i = 0; i < 2000; i++) {
            exile_update update;
            bwi_exile_update_init_game(&update, game, &striped_data, nullptr);
            tile = type | (bwi_rng_next_byte(&generator) & EXILE_FLIPS);
            update.object.x = join_bytes(UINT8_MAX, bwi_rng_next_byte(&generator));
            update.width = bwi_rng_next_byte(&generator);
            update.bottom = (uint16_t)bwi_rng_next_u32(&generator);
            digest_add(bwi_exile_get_clearance_ahead(&update));
        }
        assert_digest("clearance ahead: %s", bw_exile_tile_name(type));
    }
}

TEST(held_objects_and_particles_at_map_edges_match_digests) {
    for (int case_index = 0; case_index < 20; case_index++) {
        rng_state generator = generate_game_case(SEED, case_index);
        bw_exile_object *player = &game->world.objects[EXILE_PLAYER_SLOT];
        for (unsigned i = 0; i < 4 * EXILE_TILE; i++) {
            exile_update update;
            bwi_exile_update_init_game(&update, game, &data, nullptr);
            player->y = (uint16_t)(i / 2 - EXILE_TILE);
            game->view.y = player->y - EXILE_TILE;
            game->view.x = player->x - EXILE_TILE;
            game->particle_count = 0;
            bwi_exile_load_object(&update, EXILE_PLAYER_SLOT);
            update.object.vy = to_int8(bwi_rng_next_byte(&generator));
            set_scratch_carry(&update, i % 2);
            bwi_exile_emit_around_object(
                &update,
                (exile_emitter_id)bwi_rng_next_below(&generator, COUNT_OF(bwi_exile_emitters)), 1);
            digest_add_game_group("particles");
            bwi_exile_position_held_object(&update);
            digest_add(update.object.x);
        }
        assert_digest("held object and particles: case %d", case_index);
    }
}

TEST(weapon_energy_drain_saturates_at_zero) {
    exile_update update;
    bw_exile_game_start(game, nullptr);
    bwi_exile_update_init_game(&update, game, nullptr, nullptr);
    for (int energy = 0; energy < 4; energy++) {
        game->kit.energy[0] = (uint16_t)energy;
        set_scratch_carry(&update, true);
        bwi_exile_drain_energy(&update, 0, 2);
        assert_int_equal(game->kit.energy[0], energy > 2 ? energy - 2 : 0);
        assert_int_equal(get_scratch_carry(&update), energy >= 2);
    }
}

TEST(signed_shift_rounds_down) {
    for (int value = INT8_MIN; value <= INT8_MAX; value++) {
        for (unsigned shift = 0; shift < 8; shift++) {
            int remainder = value - exile_shift_right(value, shift) * (1 << shift);
            assert_in_range(remainder, 0, (1 << shift) - 1);
        }
    }
}

TEST(shift_count_saturates_at_8_and_is_0_above_128) {
    static const uint8_t cases[][2] = {{0, 0},   {7, 7},   {8, 8},  {9, 8},
                                       {128, 8}, {129, 0}, {255, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(exile_clamp_shift(cases[i][0]), cases[i][1]);
}

TEST(water_surface_is_drawn_at_each_screen_row) {
    static uint8_t colours[BW_EXILE_SCREEN_HEIGHT][BW_EXILE_SCREEN_WIDTH];
    bw_exile_game_init(game, nullptr);
    game->view.y = 0x8000;
    for (int row = -2; row <= BW_EXILE_SCREEN_HEIGHT + 1; row++) {
        for (int i = 0; i < BW_EXILE_WATERLINES; i++)
            game->world.waterlines[i] = game->view.y + (row + 1) * BW_EXILE_PIXEL_HEIGHT;
        bw_exile_game_screen(game, colours[0]);
        for (int y = 0; y < BW_EXILE_SCREEN_HEIGHT; y++) {
            int water_colour = y == row && row > 0 ? EXILE_CYAN : EXILE_BLUE;
            assert_int_equal(colours[y][y / 2], y < row ? EXILE_BLACK : water_colour);
        }
    }
}

TEST(check_accepts_types_and_patches_only_within_limits) {
    static const uint8_t tiles[257 * 257];
    bw_exile_world world;
    bw_exile_init(&world);
    for (int i = 0; i < 18 * 34 * 9; i++) {
        bw_exile_type type = {i % 18, i / 18 % 34, i / (18 * 34)};
        bool is_valid = type.width == 0 || (type.width <= 16 && type.height >= 1 &&
                                            type.height <= 32 && type.weight <= 7);
        assert_int_equal(bw_exile_check(&world, &(bw_exile_data){.types = &type, .type_count = 1}),
                         is_valid ? BW_OK : BW_INVALID);
    }
    for (int i = 0; i < 9; i++) {
        bw_exile_patch patch = {tiles, 255 + i % 3, 255 + i / 3};
        assert_int_equal(
            bw_exile_check(&world, &(bw_exile_data){.patches = &patch, .patch_count = 1}),
            patch.width <= 256 && patch.height <= 256 ? BW_OK : BW_INVALID);
    }
}

TEST(name_tables_cover_exactly_their_enums) {
    assert_null(bw_exile_type_name(-1));
    assert_string_equal(bw_exile_type_name(0), "player");
    assert_string_equal(bw_exile_type_name(BW_EXILE_TYPES - 1), "invisible-block");
    assert_null(bw_exile_type_name(BW_EXILE_TYPES));
    assert_null(bw_exile_sound_name(-1));
    assert_string_equal(bw_exile_sound_name(0), "low-beep");
    assert_string_equal(bw_exile_sound_name(BW_EXILE_SOUNDS - 1), "hovering-robot");
    assert_null(bw_exile_sound_name(BW_EXILE_SOUNDS));
    assert_string_equal(bw_exile_tile_name(EXILE_FLIPS), "tripwire");
    assert_string_equal(bw_exile_tile_name(BW_EXILE_TILE_TYPES - 1), "hull-leg");
}
