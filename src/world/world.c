/* Creating, copying, checking and freeing worlds. */
#include "world/world.h"

#include "beebworld/snapshot.h"
#include "core/bits/bits.h"
#include "core/elite/bubble/fields.h"
#include "core/elite/flight/fields.h"
#include "core/exile/game/fields.h"
#include "core/exile/physics/fields.h"
#include "core/state/fingerprint.h"
#include "world/elite/ops.h"
#include "world/exile/ops.h"
#include "world/field_path.h"
#include "world/run_log.h"
#include "world/scene.h"
#include "world/warnings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const world_ops *const bwi_all_world_ops[] = {&bwi_exile_world_ops, &bwi_elite_world_ops, nullptr};

const form_descriptor bwi_form_descriptors[FORM_COUNT] = {
    {&bwi_exile_world_ops, &bwi_exile_world_layout, sizeof(bw_exile_world), SNAPSHOT_EXILE},
    {&bwi_exile_world_ops, &bwi_exile_game_layout, sizeof(bw_exile_game), SNAPSHOT_EXILE_GAME},
    {&bwi_elite_world_ops, &bwi_elite_bubble_layout, sizeof(bw_elite_bubble), SNAPSHOT_ELITE},
    {&bwi_elite_world_ops, &bwi_elite_game_layout, sizeof(bw_elite_game), SNAPSHOT_ELITE_GAME},
};

void bw_free(void *memory) {
    free(memory);
}

/* Makes world->setup read-only, so that copies can share it. `note` and `schema` may be NULL. */
static void share_setup(bw_world *world, const char *note, const char *schema) {
    if (world->ops->precompute)
        world->ops->precompute(world);
    world->shared = bwi_calloc_or_exit(sizeof *world->shared);
    atomic_init(&world->shared->reference_count, 1);
    world->shared->note = note ? bwi_strdup_or_exit(note) : nullptr;
    world->shared->schema = schema ? bwi_strdup_or_exit(schema) : nullptr;
}

static void release_setup(bw_world *world) {
    world_shared *shared = world->shared;
    if (world->setup && (!shared || atomic_fetch_sub(&shared->reference_count, 1) == 1)) {
        world->ops->free_setup(world);
        free(world->setup);
        if (shared) {
            free(shared->note);
            free(shared->schema);
        }
        free(shared);
    }
    world->setup = nullptr;
    world->shared = nullptr;
}

void bwi_world_unshare_setup(bw_world *world) {
    if (!world->shared || atomic_load(&world->shared->reference_count) == 1)
        return;
    bw_world copy = {.ops = world->ops, .setup = world->ops->copy_setup(world)};
    share_setup(&copy, world->shared->note, world->shared->schema);
    release_setup(world);
    world->setup = copy.setup;
    world->shared = copy.shared;
}

/* As bw_world_parse. */
static bw_world *parse_world(const char *name, const char *source, size_t size,
                             const game_set *games, bw_error *error) {
    char *name_copy = bwi_strdup_or_exit(name);
    bw_world *world = bwi_calloc_or_exit(sizeof *world);
    json *root = bwi_json_parse_utf8(name_copy, 1, source, size, error);
    bool ok = root && (bwi_scene_read(world, root, games) || bwi_json_check_error(root, error));
    world->name = name_copy;
    world->root = root;
    if (!ok) {
        bw_world_free(world);
        return nullptr;
    }
    const json *schema = bwi_json_get_member(root, "$schema");
    share_setup(world, bwi_json_read_string(bwi_json_get_member(root, "note"), nullptr),
                schema && schema->type == JSON_STRING ? schema->string : nullptr);
    world->initial_hash = bw_world_hash(world);
    return world;
}

bw_world *bwi_world_parse(const char *name, const text_buffer *source, const game_set *games,
                          bw_error *error) {
    return parse_world(name, bwi_text_get_string(source), source->length, games, error);
}

bw_world *bw_world_parse(const char *name, const char *source, size_t size, const bw_games *games,
                         bw_error *error) {
    return parse_world(name, source, size, bwi_get_game_set(games), OR_DISCARD(error));
}

void bwi_world_destroy(bw_world *world) {
    for (listener_id id = 0; id < LISTENER_COUNT; id++)
        bwi_world_set_listener(world, id, (world_listener){});
    release_setup(world);
    bwi_game_set_free(world->embedded_games);
    bwi_json_free(world->root);
    bwi_text_free(&world->events);
    bwi_run_log_release(world->run_log);
    free(world->state);
    free(world->warnings);
    free(world->name);
    *world = (bw_world){};
}

void bw_world_free(bw_world *world) {
    if (world)
        bwi_world_destroy(world);
    free(world);
}

/* Starts and stops whatever world->keep_flags asks for. */
static void apply_keep_flags(bw_world *world) {
    unsigned flags = world->keep_flags;
    world_listener debug_listener = {
        world->debug_info, flags & BW_KEEP_FINDINGS ? world->ops->record_debug_info : nullptr};
    if (world->listeners[LISTENER_DEBUG_INFO].on_stage != debug_listener.on_stage)
        bwi_world_set_listener(world, LISTENER_DEBUG_INFO, debug_listener);
    if (flags & BW_KEEP_REMARKS && !world->warnings) {
        world->warnings = bwi_calloc_or_exit(sizeof *world->warnings);
        world->warnings->includes_removals = true;
    }
    if (flags & BW_KEEP_RUN && !world->run_log)
        bwi_run_log_start(world);
}

void bw_world_keep(bw_world *world, unsigned flags) {
    world->keep_flags = flags;
    if (!(flags & BW_KEEP_FINDINGS))
        memset(world->debug_info, 0, sizeof world->debug_info);
    if (!(flags & BW_KEEP_REMARKS)) {
        free(world->warnings);
        world->warnings = nullptr;
    }
    if (!(flags & BW_KEEP_RUN)) {
        bwi_run_log_release(world->run_log);
        world->run_log = nullptr;
    }
    apply_keep_flags(world);
}

static void assign_data(bw_world *world, const bw_world *source) {
    if (world->setup != source->setup) {
        atomic_fetch_add(&source->shared->reference_count, 1);
        release_setup(world);
        world->setup = source->setup;
        world->shared = source->shared;
        /* The names of a scene's custom types are in the setup that was released. */
        if (world->warnings)
            memset((void *)world->warnings->tracked_types, 0,
                   sizeof world->warnings->tracked_types);
    }
    if (world->embedded_games != source->embedded_games) {
        bwi_game_set_free(world->embedded_games);
        world->embedded_games = bwi_game_set_retain(source->embedded_games);
    }
    world->ops = source->ops;
    world->games = source->games;
    world->game = source->game;
    world->format = source->format;
    world->form = source->form;
    world->behaviour = source->behaviour;
    world->valid_keys = source->valid_keys;
    memcpy(world->fingerprint, source->fingerprint, sizeof world->fingerprint);
}

size_t bwi_world_get_state_size(const bw_world *world) {
    return bw_world_is_headless(world) ? bw_exile_game_get_size(world->state)
                                       : world->ops->state_size;
}

/* The bytes past a state's size are always zero. */
static void assign_state(bw_world *world, const bw_world *source) {
    size_t size = bwi_world_get_state_size(source);
    size_t previous_size = world->ops ? bwi_world_get_state_size(world) : 0;
    memcpy(world->state, source->state, size);
    if (previous_size > size)
        memset((uint8_t *)world->state + size, 0, previous_size - size);
    memcpy(world->save_extras, source->save_extras, sizeof world->save_extras);
    memcpy(world->debug_info, source->debug_info, sizeof world->debug_info);
    world->save_extras_size = source->save_extras_size;
    world->keys = source->keys;
    world->timing = source->timing;
    world->ticks_run = source->ticks_run;
    world->is_over = source->is_over;
    world->tick_limit = NO_TICK_LIMIT;
}

void bw_world_assign(bw_world *world, const bw_world *source) {
    if (world == source)
        return;
    if (world->listeners[LISTENER_ORIGINAL].on_stage)
        bwi_world_set_listener(world, LISTENER_ORIGINAL, (world_listener){});
    assign_state(world, source);
    assign_data(world, source);
    bwi_json_free(world->root);
    world->root = nullptr;
    world->cursor.step = nullptr;
    world->scene_ticks = 0;
    bwi_text_clear(&world->events);
    bwi_run_log_release(world->run_log);
    world->run_log =
        world->keep_flags & BW_KEEP_RUN ? bwi_run_log_retain(source->run_log) : nullptr;
    world->pending_run = source->pending_run;
    apply_keep_flags(world);
}

bw_world *bw_world_copy(const bw_world *world) {
    bw_world *copy = bwi_calloc_or_exit(sizeof *copy);
    copy->state = bwi_calloc_or_exit(sizeof(any_state));
    copy->keep_flags = world->keep_flags;
    bw_world_assign(copy, world);
    return copy;
}

bool bwi_world_is_unchanged(const bw_world *world) {
    return world->root && !world->edited && bw_world_hash(world) == world->initial_hash;
}

bool bwi_world_check_fingerprint(const bw_world *world, bw_error *error) {
    const uint8_t *fingerprint =
        (const uint8_t *)world->state +
        layout_get_fingerprint_offset(bwi_form_descriptors[world->form].state_layout);
    return fingerprint_is_compatible(fingerprint, world->fingerprint) ||
           bwi_set_error(error, BW_ERROR_GAME_MISMATCH,
                         "this state was made on other data than the world's");
}

static bool check_layout(const layout *state_layout, const void *state, bw_error *error) {
    layout_violation violation;
    if (!bwi_layout_find_violation(state_layout, state, &violation))
        return true;
    if (violation.rule)
        return bwi_set_error(error, BW_ERROR_INVALID_STATE, "%s", violation.rule);
    text_buffer path = {};
    bwi_append_field_path(&path, &violation.location);
    bwi_set_error(error, BW_ERROR_INVALID_STATE,
                  "%s is %" PRId64 "; expected %" PRId64 " to %" PRId64, path.chars,
                  violation.value, violation.min, violation.max);
    snprintf(error->key, sizeof error->key, "%s", path.chars);
    bwi_text_free(&path);
    return false;
}

bool bwi_world_check_state(const bw_world *world, const layout *state_layout, bw_error *error) {
    if (!check_layout(state_layout, world->state, error))
        return false;
    if (!have_same_form(world->ops->get_layout(world), state_layout))
        return bwi_set_error(
            error, BW_ERROR_INVALID_STATE,
            "bubble.version and flight.frames_per_tick must not turn a flight into a "
            "bubble, or a bubble into a flight");
    return !world->ops->check_state || world->ops->check_state(world, error);
}

bool bw_world_check(const bw_world *world, bw_error *error) {
    error = OR_DISCARD(error);
    return bwi_world_check_fingerprint(world, error) &&
           bwi_world_check_state(world, bwi_form_descriptors[world->form].state_layout, error);
}

const char *bw_world_name(size_t index) {
    return index < COUNT_OF(bwi_all_world_ops) - 1 ? bwi_all_world_ops[index]->name : nullptr;
}

bw_form bw_world_form(const bw_world *world) {
    return world->form;
}

bool bw_world_is_headless(const bw_world *world) {
    return world->form == BW_FORM_EXILE_GAME && exile_get_game_state(world)->headless;
}

bool bw_world_set_headless(bw_world *world, bool headless, bw_error *error) {
    if (world->form != BW_FORM_EXILE_GAME || headless == bw_world_is_headless(world))
        return true;
    if (!bw_world_check(world, error))
        return false;
    if (world->listeners[LISTENER_ORIGINAL].on_stage)
        bwi_world_set_listener(world, LISTENER_ORIGINAL, (world_listener){});
    return bw_exile_game_set_headless(world->state, exile_get_world_data(world), headless) == BW_OK;
}

void *bw_world_state(const bw_world *world, size_t *size) {
    if (size)
        *size = bw_world_is_headless(world) ? bw_exile_game_get_size(world->state)
                                            : bwi_form_descriptors[world->form].size;
    return world->state;
}

uint64_t bw_world_hash(const bw_world *world) {
    return bwi_layout_hash(world->ops->get_layout(world), world->state);
}

uint64_t bw_world_quick_hash(const bw_world *world) {
    return world->form == BW_FORM_EXILE_GAME ? bw_exile_game_quick_hash(world->state)
                                             : bw_world_hash(world);
}

const char *bw_world_fingerprint(const bw_world *world) {
    if (bwi_get_level_selection(world))
        return bwi_get_level_selection(world)->fingerprint;
    return world->game ? world->game->fingerprint : BUILT_IN_DATA;
}

const bw_exile_data *bw_world_exile_data(const bw_world *world) {
    return world->ops == &bwi_exile_world_ops ? exile_get_world_data(world) : nullptr;
}

const bw_elite_data *bw_world_elite_data(const bw_world *world) {
    return world->ops == &bwi_elite_world_ops ? elite_get_world_data(world) : nullptr;
}

const char *bw_world_type_in(const bw_world *world, int slot) {
    return world->ops->get_slot_type_name(world, slot);
}

const char *bw_world_notice(const bw_world *world) {
    return world->ops->get_notice(world);
}

const char *bw_world_note(const bw_world *world) {
    return world->shared ? world->shared->note : nullptr;
}
