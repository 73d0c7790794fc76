#include "world/exile/ops.h"

#include "core/bits/bits.h"
#include "core/exile/game/edition.h"
#include "core/exile/game/fields.h"
#include "core/exile/physics/fields.h"
#include "core/exile/physics/types.h"
#include "core/state/fingerprint.h"
#include "original/memory_map/exile/level.h"
#include "original/memory_map/exile/save_extras.h"
#include "util/parse.h"
#include "world/exile/landscape_cache.h"
#include "world/fields.h"

#include <stdlib.h>
#include <string.h>

/* Returns the edition that `root` has if none is selected. */
static uint8_t read_edition(const bw_world *world, json *root) {
    game_id default_edition =
        world->format == 1 ? GAME_EXILE_ENHANCED : bwi_game_set_get_exile_edition(world->games);
    return (uint8_t)bwi_json_read_choice(bwi_json_get_member(root, "edition"), "edition",
                                         bwi_exile_edition_names, (int)default_edition);
}

static void read_scene(bw_world *world, json *root) {
    exile_setup *setup = world->setup;
    uint8_t scene_edition = read_edition(world, root);
    game_id selected = bwi_game_set_get_edition(world->games);
    setup->edition = is_exile(selected) ? (uint8_t)selected : scene_edition;
    if (!bwi_select_custom_level(world, root, setup->edition))
        bwi_scene_select_game(world, root, setup->edition, "Exile", "map");
    if (world->game) {
        bwi_exile_read_level(&setup->level, world->game);
        setup->data.level = &setup->level;
    }

    bwi_exile_read_patches(root, setup);
    bwi_exile_read_custom_types(root, setup);
    bwi_update_painted_fixtures(world, root);
    bwi_exile_read_game(world, root);
    bwi_anchor_added_doors(world);
    exile_get_physics_state(world)->edition = setup->edition;
    if (setup->edition != scene_edition && exile_is_screen_drawn(world->state))
        bwi_json_set_error_code(root, BW_ERROR_INVALID_ARGUMENT,
                                "this scene holds the screen of the %s edition, so it cannot be "
                                "run in the %s one; a saved game can be run in either",
                                bwi_exile_edition_names[scene_edition],
                                bwi_exile_edition_names[setup->edition]);
    fingerprint_bind(exile_get_physics_state(world)->fingerprint,
                     exile_get_fingerprint(exile_get_world_data(world)));
    if (world->behaviour && bwi_json_is_ok(root))
        bw_exile_game_set_headless(
            world->state, exile_get_world_data(world),
            bwi_json_read_bool(bwi_json_get_member(root, "headless"), false));
}

static void write_scene(const bw_world *world, json_writer *out) {
    const exile_setup *setup = world->setup;
    /* The field table omits this value, which only format 1 implies. */
    if (world->format > 1 && exile_get_physics_state(world)->edition == BW_EXILE_ENHANCED)
        bwi_json_put_string(out, "edition", bwi_exile_edition_names[BW_EXILE_ENHANCED]);
    bwi_write_level_selection(out, &setup->custom);
    bwi_exile_write_patches(out, &setup->data);
    bwi_exile_write_custom_types(out, setup->custom_types);
    bwi_exile_write_world(out, exile_get_physics_state(world), exile_get_type_names(world));
    if (world->behaviour)
        bwi_write_layout_groups(out, exile_get_game_layout(world->state), world->state);
}

static void free_setup(bw_world *world) {
    exile_setup *setup = world->setup;
    bwi_exile_free_patches(setup);
    bwi_free_level_selection(&setup->custom);
    if (setup->custom_types && !atomic_fetch_sub(&setup->custom_types->extra_reference_count, 1))
        free(setup->custom_types);
    free(setup->landscape);
}

static void *duplicate_bytes(const void *bytes, size_t size) {
    return memcpy(bwi_realloc_or_exit(nullptr, size), bytes, size);
}

static void *copy_setup(const bw_world *world) {
    exile_setup *copy = duplicate_bytes(world->setup, sizeof *copy);
    copy->data.level = copy->data.level ? &copy->level : nullptr;
    bwi_exile_copy_patches(copy);
    bwi_tiled_level_retain(copy->custom.level);
    if (copy->custom.compiled)
        copy->data.custom_level = copy->custom.compiled = duplicate_bytes(
            copy->custom.compiled, exile_get_custom_level_size(copy->custom.compiled));
    if (copy->custom_types)
        atomic_fetch_add(&copy->custom_types->extra_reference_count, 1);
    if (copy->landscape)
        copy->data.landscape = copy->landscape =
            duplicate_bytes(copy->landscape, sizeof *copy->landscape);
    return copy;
}

int bwi_exile_read_slot(const bw_world *world, json *value) {
    int slot = (int)bwi_json_read_int(value, 0, BW_EXILE_SLOTS - 1, 0);
    if (value && !exile_is_slot_occupied(exile_get_physics_state(world), slot))
        bwi_json_set_error(value, "slot %d is empty", slot);
    return value && bwi_json_is_ok(value) ? slot : BW_NO_SLOT;
}

static bw_exile_object *read_object_slot(bw_world *world, json *value) {
    int slot = bwi_exile_read_slot(world, value);
    return slot == BW_NO_SLOT ? nullptr : &exile_get_physics_state(world)->objects[slot];
}

static void run_place_step(bw_world *world, json *argument, json_writer *) {
    argument = bwi_json_require_object(argument);
    bw_exile_object *object = read_object_slot(world, bwi_json_get_required(argument, "slot"));
    uint16_t x =
        (uint16_t)bwi_json_read_int(bwi_json_get_required(argument, "x"), 0, UINT16_MAX, 0);
    uint16_t y =
        (uint16_t)bwi_json_read_int(bwi_json_get_required(argument, "y"), 0, UINT16_MAX, 0);
    if (object && bwi_json_check_keys(argument)) {
        object->x = x;
        object->y = y;
    }
}

static void run_accelerate_step(bw_world *world, json *argument, json_writer *) {
    argument = bwi_json_require_object(argument);
    bw_exile_object *object = read_object_slot(world, bwi_json_get_required(argument, "slot"));
    int8_t ax =
        (int8_t)bwi_json_read_int(bwi_json_get_member(argument, "ax"), INT8_MIN, INT8_MAX, 0);
    int8_t ay =
        (int8_t)bwi_json_read_int(bwi_json_get_member(argument, "ay"), INT8_MIN, INT8_MAX, 0);
    if (object && bwi_json_check_keys(argument)) {
        object->ax = ax;
        object->ay = ay;
    }
}

static void run_add_step(bw_world *world, json *argument, json_writer *result) {
    bwi_exile_run_add_step(world, argument, result);
    bwi_anchor_added_doors(world);
}

static void run_remove_step(bw_world *world, json *argument, json_writer *) {
    bw_exile_object *object = read_object_slot(world, argument);
    if (object)
        *object = (bw_exile_object){0};
}

static const step_handler steps[] = {
    {"place", run_place_step},
    {"add", run_add_step},
    {"remove", run_remove_step},
    {"paint", bwi_exile_run_paint_step, .changes_setup = true},
    {"accelerate", run_accelerate_step},
    {"read_tiles", bwi_exile_run_read_tiles_step},
    {"line_of_sight", bwi_exile_run_line_of_sight_step},
    {"can_see", bwi_exile_run_can_see_step},
    {"objects_in", bwi_exile_run_objects_in_step},
    {0},
};

static bool check_tick(const bw_world *world, bw_error *error) {
    return !world->behaviour || bwi_exile_check_tick(exile_get_game_state(world), error);
}

static void record_debug_info(void *debug_info, const bw_event *event) {
    if (event->slot == BW_NO_SLOT)
        return;
    slot_debug_info *info = (slot_debug_info *)debug_info + event->slot;
    if (event->stage == BW_EXILE_STAGE_MOVE) {
        *info = (slot_debug_info){};
    } else if (event->stage == BW_EXILE_STAGE_BUOYANCY) {
        info->depth = (int16_t)event->values[0];
    } else if (event->stage == BW_EXILE_STAGE_EDGES) {
        for (size_t edge = 0; edge < COUNT_OF(info->edges); edge++)
            info->edges[edge] = (int16_t)event->values[edge];
    } else if (event->stage == BW_EXILE_STAGE_PUSH_OUT || event->stage == BW_EXILE_STAGE_BOUNCE) {
        info->has_angle = true;
        info->angle = (uint8_t)event->values[0];
    }
}

static void precompute_landscape(bw_world *world) {
    bwi_exile_precompute_landscape(world->setup);
}

static bool run_tick(bw_world *world, json_writer *events) {
    exile_setup *setup = world->setup;
    if (!setup->landscape)
        bwi_exile_count_tick_without_landscape(setup);
    if (!world->behaviour)
        return bw_exile_tick(exile_get_physics_state(world), exile_get_world_data(world),
                             world->observer) == BW_OK;
    if (!bwi_exile_tick_with_events(world, events))
        return false;
    bwi_exile_advance_save_clock(world->save_extras, &world->save_extras_size, &world->timing);
    return true;
}

static const char *get_end_reason(const bw_world *) {
    return "the player has left the map, into row 0";
}

static const layout *get_layout(const bw_world *world) {
    return world->behaviour ? exile_get_game_layout(world->state) : &bwi_exile_world_layout;
}

static const char *get_edition(const bw_world *world) {
    return bwi_exile_edition_names[((const exile_setup *)world->setup)->edition];
}

static bool check_state(const bw_world *world, bw_error *error) {
    uint8_t edition = exile_get_physics_state(world)->edition;
    return edition == ((const exile_setup *)world->setup)->edition ||
           bwi_set_error(error, BW_ERROR_INVALID_STATE,
                         "the state is of the %s edition, but the world was opened in the %s one",
                         bwi_exile_edition_names[edition], get_edition(world));
}

static const char *get_slot_type_name(const bw_world *world, int slot) {
    if (slot < 0 || slot >= BW_EXILE_SLOTS)
        return nullptr;
    const bw_exile_object *object = &exile_get_physics_state(world)->objects[slot];
    return exile_is_active(object) ? exile_get_type_names(world)[object->type] : nullptr;
}

static int find_type_number(const bw_world *world, const char *name) {
    int number = bwi_find_name(exile_get_type_names(world), name);
    return number >= 0 ? number : bwi_find_name(bwi_exile_type_names, name);
}

static const char *get_notice(const bw_world *world) {
    const bw_exile_world *physics = exile_get_physics_state(world);
    if (physics->forces_off)
        return "some forces are switched off, so this is not the original's physics";
    return world->behaviour && physics->rules_off && !bwi_get_level_selection(world)
               ? "some rules are switched off, so this is not the original's game"
               : nullptr;
}

const world_ops bwi_exile_world_ops = {
    .name = "exile",
    .state_size = sizeof(bw_exile_game),
    .setup_size = sizeof(exile_setup),
    .steps = steps,
    .key_names = bwi_exile_key_names,
    .full_game_layout = &bwi_exile_game_layout,
    .can_save_any_state = true,
    .timing = &bwi_exile_timing_group,
    .read = read_scene,
    .write = write_scene,
    .free_setup = free_setup,
    .copy_setup = copy_setup,
    .precompute = precompute_landscape,
    .check_tick = check_tick,
    .tick = run_tick,
    .get_end_reason = get_end_reason,
    .update_warnings = bwi_exile_update_warnings,
    .record_debug_info = record_debug_info,
    .check_state = check_state,
    .get_layout = get_layout,
    .get_edition = get_edition,
    .get_slot_type_name = get_slot_type_name,
    .find_type_number = find_type_number,
    .explain = bwi_exile_explain_stage,
    .get_notice = get_notice,
    .list_types = bwi_exile_list_types,
};
