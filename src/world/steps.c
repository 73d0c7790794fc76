/* Validating and running a scene's steps. */
#include "world/run_log.h"
#include "world/scene.h"
#include "world/warnings.h"

#include <inttypes.h>
#include <string.h>

/* Returns the handler of `step`, or NULL for a `tick` step or on an error. */
static const step_handler *find_step_handler(const world_ops *ops, json *step) {
    if (bwi_json_get_member(step, "tick") || !bwi_json_is_ok(step))
        return nullptr;
    for (const step_handler *handler = ops->steps; handler->name; handler++)
        if (bwi_json_get_member(step, handler->name))
            return handler;
    if (bwi_json_get_member(step, bwi_set_step.name))
        return &bwi_set_step;
    bwi_json_get_member(step, "keys");
    bwi_json_get_member(step, "key_sequence");
    bwi_json_get_member(step, "timing");
    if (bwi_json_check_keys(step))
        bwi_json_set_error(step, "a step needs a key such as \"tick\"");
    return nullptr;
}

static uint32_t read_tick_count(json *step) {
    return (uint32_t)bwi_json_read_int(bwi_json_get_member(step, "tick"), 0, SCENE_MAX_TICKS, 0);
}

/* Validates `sequence`, which must cover `expected_ticks`. Returns the union of its masks. */
static uint32_t check_key_sequence(const world_ops *ops, const json *sequence,
                                   uint32_t expected_ticks) {
    unsigned key_count = 0;
    while (ops->key_names[key_count])
        key_count++;
    const char *start = bwi_json_read_string(sequence, ""), *cursor = start;
    uint32_t all_keys = 0;
    uint64_t ticks = 0;
    for (key_run run; bwi_key_sequence_read_run(&cursor, &run); ticks += run.ticks) {
        if ((uint64_t)run.keys >> key_count)
            bwi_json_set_error(sequence,
                               "the mask %" PRIx32 " at tick %" PRIu64
                               " has bits outside the valid key mask %" PRIx64,
                               run.keys, ticks, (UINT64_C(1) << key_count) - 1);
        all_keys |= run.keys;
    }
    if (*cursor)
        bwi_json_set_error(
            sequence,
            "character %td: expected a key mask in hex with an optional tick count, such as "
            "1a or 1a*30",
            cursor - start + 1);
    if (ticks != expected_ticks)
        bwi_json_set_error(sequence, "covers %" PRIu64 " ticks, but \"tick\" is %" PRIu32, ticks,
                           expected_ticks);
    return all_keys;
}

typedef struct tick_step {
    tick_step_cursor start;
    uint32_t ticks;
    uint32_t all_keys; /* each key that is held at some tick */
    bw_timing timing;
} tick_step;

static tick_step read_tick_step(const world_ops *ops, json *step) {
    tick_step parsed = {.start = {step, .sequence = ""}, .ticks = read_tick_count(step)};
    json *keys = bwi_json_get_member(step, "keys"),
         *sequence = bwi_json_get_member(step, "key_sequence");
    parsed.all_keys = (uint32_t)bwi_json_read_flags(keys, "key", ops->key_names, 0);
    parsed.timing = bwi_scene_read_timing(ops, bwi_json_get_member(step, "timing"));
    if (!sequence) {
        parsed.start.run = (key_run){parsed.all_keys, parsed.ticks};
        return parsed;
    }
    if (keys)
        bwi_json_set_error(keys, "a step takes \"keys\" or \"key_sequence\", not both");
    parsed.all_keys = check_key_sequence(ops, sequence, parsed.ticks);
    parsed.start.sequence = sequence->string;
    return parsed;
}

/* Moves `cursor` to the next run that has ticks left. Returns false at the end of the step. */
static bool seek_key_run(tick_step_cursor *cursor) {
    while (!cursor->run.ticks)
        if (!bwi_key_sequence_read_run(&cursor->sequence, &cursor->run))
            return false;
    return true;
}

uint64_t bwi_scene_check_steps(const world_ops *ops, json *steps) {
    uint64_t ticks = 0;
    JSON_EACH(step, bwi_json_require_array(steps, 0, JSON_MAX_VALUES)) {
        if (!find_step_handler(ops, step))
            ticks += read_tick_step(ops, step).ticks;
    }
    return ticks;
}

static uint64_t clamp_to_tick_limit(const bw_world *world, uint64_t ticks) {
    uint64_t remaining = world->tick_limit - world->ticks_run;
    return ticks < remaining ? ticks : remaining;
}

/* Fails at `step` if any of `ticks` is due and cannot be run with the current keys. */
static bool check_ticks(const bw_world *world, const json *step, uint64_t ticks) {
    bw_error error;
    return world->is_over || !clamp_to_tick_limit(world, ticks) ||
           world->ops->check_tick(world, &error) || bwi_json_copy_error(step, &error);
}

/* Points world->cursor at `step`, unless it is there already, and sets world->timing. */
static bool begin_tick_step(bw_world *world, json *step) {
    if (world->cursor.step == step) {
        world->keys = world->cursor.run.keys;
        return check_ticks(world, step, 1);
    }
    tick_step parsed = read_tick_step(world->ops, step);
    world->keys = parsed.all_keys;
    world->timing = parsed.timing;
    if (!bwi_json_check_keys(step) || !check_ticks(world, step, parsed.ticks))
        return false;
    world->cursor = parsed.start;
    return true;
}

/* Runs the step at world->cursor up to tick_limit. Returns false if `watcher` stopped the run. */
static bool run_key_runs(bw_world *world, json_writer *events, const bw_watcher *callbacks) {
    tick_step_cursor *cursor = &world->cursor;
    bool is_running = true;
    world->tick_in_step = 0;
    while (is_running && !world->is_over && seek_key_run(cursor)) {
        uint32_t ticks = (uint32_t)clamp_to_tick_limit(world, cursor->run.ticks);
        if (!ticks)
            return true;
        world->keys = cursor->run.keys;
        cursor->run.ticks -= ticks;
        is_running = bwi_world_run_ticks(world, ticks, events, callbacks);
    }
    cursor->step = nullptr;
    return is_running;
}

static void write_warnings(bw_world *world, json_writer *result) {
    const char *warning = result ? bw_world_next_remark(world) : nullptr;
    if (!warning)
        return;
    bwi_json_begin_array(result, "notes");
    for (; warning; warning = bw_world_next_remark(world))
        bwi_json_put_string(result, nullptr, warning);
    bwi_json_end_array(result);
}

static void write_ending(const bw_world *world, json_writer *result) {
    if (!world->is_over)
        return;
    bwi_json_begin_object(result, "ended");
    bwi_json_put_int(result, "tick", (int64_t)world->ticks_run);
    bwi_json_put_string(result, "why", world->ops->get_end_reason(world));
    bwi_json_end_object(result);
}

static bool run_tick_step(bw_world *world, json *step, json_writer *results,
                          const bw_watcher *callbacks) {
    bwi_json_begin_object(results, nullptr);
    bwi_json_begin_array(results, "events");
    bool is_running = begin_tick_step(world, step) && run_key_runs(world, results, callbacks);
    bwi_json_end_array(results);
    write_ending(world, results);
    write_warnings(world, results);
    bwi_json_end_object(results);
    return is_running;
}

/* Logs a step that has succeeded, and reports it to `watcher`. Returns false if that stops the run.
 */
static bool report_step(bw_world *world, const json *step, const char *result,
                        const bw_watcher *callbacks) {
    world->edited = true;
    bwi_run_log_add_step(world, step);
    if (!callbacks || !callbacks->after_step)
        return true;
    text_buffer source = {};
    bwi_json_put_copy(&source, nullptr, step);
    bool is_running = callbacks->after_step(callbacks->context, source.chars, result);
    bwi_text_free(&source);
    return is_running;
}

static bool run_step_handler(bw_world *world, const step_handler *handler, json *step,
                             json_writer *results, const bw_watcher *callbacks) {
    /* A key beside the step's name must fail before anything changes. */
    if (!bwi_json_check_keys(step))
        return false;
    if (handler->changes_setup)
        bwi_world_unshare_setup(world);
    text_buffer result = {};
    bwi_json_begin_object(&result, nullptr);
    world_notify_before_change(world);
    handler->run(world, bwi_json_get_member(step, handler->name), &result);
    if (bwi_json_is_ok(step))
        world_update_warnings(world, step);
    write_warnings(world, results ? &result : nullptr);
    bwi_json_end_object(&result);
    bwi_json_put_raw(results, nullptr, result.chars);
    bool is_running =
        bwi_json_check_keys(step) && report_step(world, step, result.chars, callbacks);
    bwi_text_free(&result);
    return is_running;
}

bool bwi_scene_run_step(bw_world *world, json *step, json_writer *results,
                        const bw_watcher *callbacks) {
    const step_handler *handler = find_step_handler(world->ops, step);
    return handler ? run_step_handler(world, handler, step, results, callbacks)
                   : run_tick_step(world, step, results, callbacks);
}

bool bwi_scene_run(bw_world *world, json *root, json_writer *results, const bw_watcher *callbacks) {
    world->cursor.step = nullptr;
    world_update_warnings(world, root);
    JSON_EACH(step, bwi_json_get_member(root, "steps")) {
        uint32_t ticks = read_tick_count(step);
        bool exceeds_limit = clamp_to_tick_limit(world, ticks) < ticks;
        if (!bwi_scene_run_step(world, step, results, callbacks))
            return false;
        if (exceeds_limit)
            return true;
    }
    if (world->tick_limit == NO_TICK_LIMIT)
        return true;
    world->keys = 0;
    world->timing = (bw_timing){};
    world->tick_in_step = 0;
    uint64_t remaining = world->tick_limit - world->ticks_run;
    return check_ticks(world, root, remaining) &&
           bwi_world_run_ticks(world, remaining, nullptr, callbacks);
}

char *bw_world_step(bw_world *world, const char *step, const bw_watcher *callbacks,
                    bw_error *error) {
    error = OR_DISCARD(error);
    json *root = bwi_world_check_fingerprint(world, error)
                     ? bwi_json_parse_utf8("step", 1, step, strlen(step), error)
                     : nullptr;
    if (!root)
        return nullptr;
    text_buffer result = {};
    world->is_over = bw_world_is_over(world);
    bwi_scene_run_step(world, root, &result, callbacks);
    if (!bwi_json_check_and_free(root, error))
        bwi_text_free(&result);
    return result.chars;
}

bool bw_world_run(bw_world *world, int64_t ticks, const bw_watcher *callbacks, bw_error *error) {
    error = OR_DISCARD(error);
    if (!world->root || world->scene_steps_run)
        return bwi_set_error(error, BW_ERROR_INVALID_STATE, "%s",
                             world->root ? "this world's steps have been run already"
                                         : "a copy of a world has no steps to run");
    if (!bwi_world_check_fingerprint(world, error))
        return false;
    world->scene_steps_run = true;
    world->tick_limit = ticks < 0 ? NO_TICK_LIMIT : world->ticks_run + (uint64_t)ticks;
    bwi_scene_run(world, world->root, nullptr, callbacks);
    world->tick_limit = NO_TICK_LIMIT;
    return bwi_json_check_error(world->root, error);
}

uint64_t bw_world_scene_ticks(const bw_world *world) {
    return world->scene_ticks;
}

static void visit_step(const bw_world *world, json *step, bw_step_visitor *visit, void *context) {
    text_buffer source = {};
    if (find_step_handler(world->ops, step)) {
        bwi_json_put_copy(&source, nullptr, step);
        visit(context, source.chars, 0);
    }
    tick_step parsed =
        source.length ? (tick_step){.start.sequence = ""} : read_tick_step(world->ops, step);
    for (tick_step_cursor cursor = parsed.start; seek_key_run(&cursor); cursor.run.ticks = 0) {
        bwi_text_clear(&source);
        bwi_scene_write_ticks(world->ops, &source, cursor.run.ticks, &cursor.run.keys,
                              &parsed.timing);
        visit(context, source.chars, cursor.run.ticks);
    }
    bwi_text_free(&source);
}

void bw_world_visit_steps(bw_world *world, bw_step_visitor *visit, void *context) {
    JSON_EACH(step, bwi_json_get_member(world->root, "steps")) {
        visit_step(world, step, visit, context);
    }
}

static bool write_outcome(bw_world *world, json *root, text_buffer *out) {
    text_buffer results = {};
    world->warnings = &(warning_queue){};
    bwi_json_begin_array(&results, nullptr);
    /* A format 1 outcome gains no key, so Exile's clock is dropped unless the scene had one. */
    bool omits_save_extras = world->format == 1 && !world->save_extras_size;
    bwi_scene_run(world, root, &results, nullptr);
    if (omits_save_extras)
        world->save_extras_size = 0;
    world->warnings = nullptr;
    bwi_json_end_array(&results);
    if (bwi_json_is_ok(root)) {
        bwi_json_begin_object(out, nullptr);
        bwi_scene_write(world, out);
        bwi_json_put_raw(out, "results", bwi_text_get_string(&results));
        bwi_json_end_object(out);
    }
    bwi_text_free(&results);
    return bwi_json_is_ok(root);
}

bool bwi_scene_run_text(const char *name, long first_line, const char *bytes, size_t size,
                        const game_set *games, text_buffer *out, bw_error *error) {
    bw_world world;
    json *root = bwi_scene_parse(&world, name, first_line, bytes, size, games, error);
    if (!root)
        return false;
    size_t start = out->length;
    bool ok = write_outcome(&world, root, out) || bwi_json_check_error(root, error);
    if (ok && !bwi_json_is_within_limits(out->chars + start, out->length - start))
        ok = bwi_set_error_at(
            error, BW_ERROR_LIMIT_EXCEEDED, (error_location){name, first_line},
            "the results are too large to be read back; split the steps among several scenes");
    bwi_world_destroy(&world);
    bwi_json_free(root);
    return ok;
}

char *bw_run_scene(const char *name, long line, const char *source, size_t size,
                   const bw_games *games, bw_error *error) {
    text_buffer outcome = {};
    if (!bwi_scene_run_text(name, line, source, size, bwi_get_game_set(games), &outcome,
                            OR_DISCARD(error)))
        bwi_text_free(&outcome);
    return outcome.chars;
}
