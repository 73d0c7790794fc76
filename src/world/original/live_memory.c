/* Reading the memory of a running original, and comparing a world with it. */
#include "original/host/game_host.h"
#include "original/memory_map/elite/display.h"
#include "original/memory_map/elite/state.h"
#include "original/memory_map/exile/state.h"
#include "world/elite/view_pixels.h"
#include "world/fields.h"
#include "world/original/games.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

enum { EXILE_MAIN_LOOP = 0x19da, CHECKED_CODE_SIZE = 12 };

struct bw_original {
    located_game game;
    bw_form form;
    uint16_t main_loop;
};

static bool locate_main_loop(bw_original *handle, const game_image *image, bw_error *error) {
    bool is_located = bwi_locate_game(image, &handle->game, error);
    handle->main_loop = handle->form == BW_FORM_EXILE_GAME
                            ? bwi_exile_translate_address(image->id, EXILE_MAIN_LOOP)
                            : handle->game.symbols.read_keys;
    return is_located;
}

bw_original *bw_original_open(const bw_world *world, bw_error *error) {
    error = OR_DISCARD(error);
    const game_image *image = world->game;
    bool is_full_game = world->form == BW_FORM_EXILE_GAME || world->form == BW_FORM_ELITE_GAME;
    if (!is_full_game || !image || !image->has_code) {
        bwi_set_error(error, BW_ERROR_GAME_REQUIRED,
                      "the world must be a whole game, opened with your copy of that game");
        return nullptr;
    }
    if (!bwi_check_image_edition(world, error))
        return nullptr;
    bw_original *handle = bwi_calloc_or_exit(sizeof *handle);
    handle->form = world->form;
    if (locate_main_loop(handle, image, error))
        return handle;
    free(handle);
    return nullptr;
}

void bw_original_free(bw_original *handle) {
    free(handle);
}

uint16_t bw_original_address(const bw_original *handle, uint16_t address, bool is_code) {
    if (handle->form == BW_FORM_EXILE_GAME)
        return bwi_exile_translate_address(handle->game.image->id, address);
    return bwi_elite_relocate_address(&handle->game.relocations,
                                      is_code ? ELITE_SYMBOL_CODE : ELITE_SYMBOL_DATA, address);
}

static bool check_world_matches(const bw_original *handle, const bw_world *world, bw_error *error) {
    const bw_elite_bubble *bubble = world->state;
    return (world->form == handle->form &&
            (handle->form == BW_FORM_EXILE_GAME
                 ? ((const bw_exile_world *)world->state)->edition == handle->game.image->id
                 : bubble->version == handle->game.symbols.version)) ||
           bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "the world is not of %s",
                         bwi_get_game_title(handle->game.image->id));
}

/* Fields that the original has no variable for are copied from `world`. */
static bool read_state(const bw_original *handle, const uint8_t *memory, const bw_world *world,
                       any_state *state, bw_error *error) {
    if (!check_world_matches(handle, world, error))
        return false;
    if (memcmp(memory + handle->main_loop, handle->game.image->memory + handle->main_loop,
               CHECKED_CODE_SIZE) != 0)
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "the memory does not hold %s",
                             bwi_get_game_title(handle->game.image->id));
    if (handle->form == BW_FORM_EXILE_GAME) {
        bwi_exile_read_game_memory(&state->exile, handle->game.image->id, memory);
        const bw_exile_world *engine_world = world->state;
        memcpy(state->exile.world.fingerprint, engine_world->fingerprint,
               sizeof engine_world->fingerprint);
        bw_exile_game_set_headless(&state->exile, nullptr, bw_world_is_headless(world));
        return true;
    }
    state->elite = *(const bw_elite_game *)world->state;
    return bwi_elite_read_game_memory(&state->elite, &handle->game.symbols, memory) ||
           bwi_set_error(error, BW_ERROR_INVALID_STATE,
                         "the original's ship counts are inconsistent with its slots");
}

bool bw_original_read(const bw_original *handle, const uint8_t *memory, bw_world *world,
                      bw_error *error) {
    error = OR_DISCARD(error);
    any_state state;
    if (!read_state(handle, memory, world, &state, error))
        return false;
    if (handle->form == BW_FORM_ELITE_GAME) {
        if (!bwi_elite_is_space_view_shown(&handle->game.symbols, memory))
            return bwi_set_error(error, BW_ERROR_INVALID_STATE,
                                 "the game is not in flight with the space view on screen");
        state.elite.docked = state.elite.bubble.player.dead = false;
    }
    bw_world scratch_world = *world;
    scratch_world.state = &state;
    if (!bw_world_check(&scratch_world, error))
        return false;
    memcpy(world->state, &state, bwi_form_descriptors[world->form].size);
    return true;
}

bool bw_original_agrees(const bw_original *handle, const uint8_t *memory, const bw_world *world,
                        bw_error *error) {
    error = OR_DISCARD(error);
    const form_descriptor *form = &bwi_form_descriptors[world->form];
    any_state original_state;
    if (!read_state(handle, memory, world, &original_state, error))
        return false;
    if (world->form == BW_FORM_ELITE_GAME)
        bwi_elite_clear_unused_heaps(&original_state.elite.bubble, world->state,
                                     bw_world_elite_data(world));
    text_buffer report = {0};
    bool is_equal = memcmp(&original_state, world->state, form->size) == 0 ||
                    !bwi_describe_first_difference(world->ops->get_layout(world), world->state,
                                                   &original_state, &report) ||
                    bwi_set_error(error, BW_ERROR_MISMATCH, "%s", bwi_text_get_string(&report));
    bwi_text_free(&report);
    return is_equal;
}

bool bw_original_view_agrees(const bw_original *handle, const uint8_t *memory,
                             const bw_world *world, bw_error *error) {
    error = OR_DISCARD(error);
    if (!check_world_matches(handle, world, error))
        return false;
    if (world->form != BW_FORM_ELITE_GAME)
        return true;
    bw_elite_screen engine_screen;
    bwi_elite_plot_view(world->state, bw_world_elite_data(world), &engine_screen);
    for (unsigned y = 0; y < BW_ELITE_VIEW_HEIGHT; y++) {
        if (bwi_elite_is_text_row(&handle->game.symbols, y))
            continue;
        for (unsigned x = ELITE_BORDER; x < BW_ELITE_VIEW_WIDTH - ELITE_BORDER; x++) {
            unsigned original_pixel =
                bwi_elite_read_screen_pixel(&handle->game.symbols, memory, x, y);
            if (original_pixel != engine_screen.pixels[y][x])
                return bwi_set_error(error, BW_ERROR_MISMATCH,
                                     "the pixel at %u, %u: ours %u, the original's %u", x, y,
                                     engine_screen.pixels[y][x], original_pixel);
        }
    }
    return true;
}
