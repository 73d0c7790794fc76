#include "world/run_log.h"

#include "core/state/timing.h"
#include "util/parse.h"
#include "world/scene.h"

#include <stdlib.h>
#include <string.h>

/* A run with more changes of keys than this is written with "key_sequence", which is compact, and
 * not with a step for each change, which is readable. */
constexpr size_t MAX_SEPARATE_KEY_RUNS = 10000;

struct run_log_chunk {
    run_log_chunk *previous;
    /* From worlds and later chunks. A chunk may grow only while this is 1. */
    atomic_size_t reference_count;
    char *source;  /* JSON: the initial scene in the first chunk; in others a step, or NULL */
    key_run *runs; /* the ticks that follow `source` */
    size_t run_count, run_capacity;
};

run_log_chunk *bwi_run_log_retain(run_log_chunk *chunk) {
    if (chunk)
        atomic_fetch_add(&chunk->reference_count, 1);
    return chunk;
}

void bwi_run_log_release(run_log_chunk *chunk) {
    while (chunk && atomic_fetch_sub(&chunk->reference_count, 1) == 1) {
        run_log_chunk *previous = chunk->previous;
        free(chunk->source);
        free(chunk->runs);
        free(chunk);
        chunk = previous;
    }
}

/* Takes ownership of `source`. */
static void append_chunk(bw_world *world, char *source) {
    run_log_chunk *chunk = bwi_calloc_or_exit(sizeof *chunk);
    chunk->previous = world->run_log;
    chunk->source = source;
    atomic_init(&chunk->reference_count, 1);
    world->run_log = chunk;
}

static void flush_pending_run(bw_world *world) {
    if (!world->pending_run.ticks)
        return;
    if (atomic_load(&world->run_log->reference_count) > 1)
        append_chunk(world, nullptr);
    run_log_chunk *chunk = world->run_log;
    if (chunk->run_count == chunk->run_capacity) {
        chunk->run_capacity = 2 * chunk->run_capacity + 8;
        chunk->runs = bwi_realloc_or_exit(chunk->runs, chunk->run_capacity * sizeof *chunk->runs);
    }
    chunk->runs[chunk->run_count++] = world->pending_run;
    world->pending_run.ticks = 0;
}

/* Returns the scene `root` without its steps. It is far shorter than the state that it describes.
 */
static char *format_initial_scene(const bw_world *world, const json *root, unsigned format) {
    static const char *const excluded_keys[] = {"format", "steps", "results",
                                                "ran_on", "data",  nullptr};
    text_buffer out = {};
    bwi_json_begin_object(&out, nullptr);
    bwi_json_put_int(&out, "format", format);
    bwi_scene_copy_keys(world, root, excluded_keys, true, &out);
    bwi_json_put_string(&out, "data", bw_world_fingerprint(world));
    bwi_json_end_object(&out);
    return out.chars;
}

void bwi_run_log_start(bw_world *world) {
    world->pending_run.ticks = 0;
    append_chunk(world, bwi_world_is_unchanged(world)
                            ? format_initial_scene(world, world->root, world->format)
                            : bw_world_write(world, false));
}

void bwi_run_log_add_step(bw_world *world, const json *step) {
    if (!world->run_log)
        return;
    text_buffer source = {};
    bwi_json_put_copy(&source, nullptr, step);
    flush_pending_run(world);
    append_chunk(world, source.chars);
}

static void write_tick_step(json_writer *steps, const world_ops *ops, key_run run,
                            const bw_timing *timing) {
    bwi_scene_write_ticks(ops, steps, run.ticks, run.keys ? &run.keys : nullptr, timing);
}

static void add_key_run(bw_world *world, key_run run) {
    key_run *pending = &world->pending_run;
    if (!timing_is_zero(&world->timing)) {
        text_buffer step = {};
        write_tick_step(&step, world->ops, run, &world->timing);
        flush_pending_run(world);
        append_chunk(world, step.chars);
    } else if (pending->keys == run.keys && run.ticks <= SCENE_MAX_TICKS - pending->ticks) {
        pending->ticks += run.ticks;
    } else {
        flush_pending_run(world);
        *pending = run;
    }
}

void bwi_run_log_add_ticks(bw_world *world, uint64_t ticks) {
    while (world->run_log && ticks) {
        key_run run = {(uint32_t)world->keys,
                       ticks < SCENE_MAX_TICKS ? (uint32_t)ticks : SCENE_MAX_TICKS};
        add_key_run(world, run);
        ticks -= run.ticks;
    }
}

bool bw_world_restore_history(bw_world *world, uint64_t ticks, const char *run, bw_error *error) {
    error = OR_DISCARD(error);
    json *root = run ? bwi_json_parse_utf8("run", 1, run, strlen(run), error) : nullptr;
    if (run && !root)
        return false;
    json *steps = bwi_json_require_array(bwi_json_get_member(root, "steps"), 0, JSON_MAX_VALUES);
    unsigned format = (unsigned)bwi_json_read_int(bwi_json_get_member(root, "format"), 1,
                                                  SCENE_FORMAT, SCENE_FORMAT);
    if (root && bwi_json_is_ok(root)) {
        bwi_run_log_release(world->run_log);
        world->run_log = nullptr;
        world->pending_run.ticks = 0;
        world->keep_flags |= BW_KEEP_RUN;
        append_chunk(world, format_initial_scene(world, root, format));
        JSON_EACH(step, steps) {
            bwi_run_log_add_step(world, step);
        }
    }
    if (root && !bwi_json_check_and_free(root, error))
        return false;
    world->ticks_run = ticks;
    return true;
}

/* Writes key runs as `tick` steps. */
typedef struct step_writer {
    json_writer *out;
    const world_ops *ops;
    bool uses_sequences;
    text_buffer sequence; /* the runs that are not written yet */
    uint32_t sequence_ticks;
} step_writer;

static void flush_sequence(step_writer *writer) {
    if (!writer->sequence_ticks)
        return;
    bwi_json_begin_object(writer->out, nullptr);
    bwi_json_put_int(writer->out, "tick", writer->sequence_ticks);
    bwi_json_put_string(writer->out, "key_sequence", writer->sequence.chars);
    bwi_json_end_object(writer->out);
    bwi_text_clear(&writer->sequence);
    writer->sequence_ticks = 0;
}

static void write_key_run(step_writer *writer, key_run run) {
    if (!writer->uses_sequences) {
        write_tick_step(writer->out, writer->ops, run, nullptr);
        return;
    }
    if (run.ticks > SCENE_MAX_TICKS - writer->sequence_ticks)
        flush_sequence(writer);
    bwi_key_sequence_append_run(&writer->sequence, run);
    writer->sequence_ticks += run.ticks;
}

/* `chunks` has all of the log of `world`, oldest first. */
static void write_steps(json_writer *out, const bw_world *world, const run_log_chunk *const *chunks,
                        size_t chunk_count) {
    size_t run_count = 0;
    for (size_t i = 0; i < chunk_count; i++)
        run_count += chunks[i]->run_count;
    step_writer writer = {out, world->ops, .uses_sequences = run_count > MAX_SEPARATE_KEY_RUNS};
    bwi_json_begin_array(out, "steps");
    for (size_t i = 0; i < chunk_count; i++) {
        if (i && chunks[i]->source) {
            flush_sequence(&writer);
            bwi_json_put_raw(out, nullptr, chunks[i]->source);
        }
        for (size_t j = 0; j < chunks[i]->run_count; j++)
            write_key_run(&writer, chunks[i]->runs[j]);
    }
    if (world->pending_run.ticks)
        write_key_run(&writer, world->pending_run);
    flush_sequence(&writer);
    bwi_json_end_array(out);
    bwi_text_free(&writer.sequence);
}

/* Play is the same headless or not, so the whole run is given the mode that `world` now has. */
static void write_initial_keys(json_writer *out, const bw_world *world, const char *source) {
    bw_error error;
    json *root = bwi_json_parse_utf8("", 1, source, strlen(source), &error);
    JSON_EACH(member, root) {
        if (!bwi_is_same_name(member->key, "headless"))
            bwi_json_put_copy(out, member->key, member);
    }
    if (bw_world_is_headless(world))
        bwi_json_put_bool(out, "headless", true);
    bwi_json_free(root);
}

/* Appends the log of `world`, which must have one, to `out` as a scene on one line. */
static void write_run(text_buffer *out, const bw_world *world) {
    size_t chunk_count = 1;
    for (const run_log_chunk *chunk = world->run_log; chunk->previous; chunk = chunk->previous)
        chunk_count++;
    const run_log_chunk **chunks = bwi_calloc_or_exit(chunk_count * sizeof(run_log_chunk *));
    size_t index = chunk_count;
    for (const run_log_chunk *chunk = world->run_log; chunk; chunk = chunk->previous)
        chunks[--index] = chunk;

    bwi_json_begin_object(out, nullptr);
    write_initial_keys(out, world, chunks[0]->source);
    write_steps(out, world, chunks, chunk_count);
    bwi_json_end_object(out);
    free((void *)chunks);
}

/* Replaces `source` with its laid-out form if `laid_out`. Fails unless the result can be opened. */
static bool finish_run(const bw_world *world, text_buffer *source, bool laid_out, bw_error *error) {
    json *root = bwi_json_parse_utf8("", 1, source->chars, source->length, error);
    if (!root)
        return bwi_set_error_location(error, (error_location){});
    bw_world reopened;
    if (bwi_scene_read(&reopened, root, world->games))
        bwi_world_destroy(&reopened);
    if (laid_out) {
        bwi_text_clear(source);
        bwi_json_enable_indentation(source);
        bwi_json_put_copy(source, nullptr, root);
    }
    return bwi_json_check_and_free(root, error) &&
           (source->length <= JSON_MAX_BYTES ||
            bwi_set_error(error, BW_ERROR_LIMIT_EXCEEDED, "longer than the limit of %d MB",
                          JSON_MAX_BYTES >> 20));
}

char *bw_world_export_run(const bw_world *world, bool laid_out, bw_error *error) {
    error = OR_DISCARD(error);
    if (!world->run_log) {
        bwi_set_error(error, BW_ERROR_INVALID_STATE, "this world's run is not being recorded");
        return nullptr;
    }
    text_buffer out = {};
    write_run(&out, world);
    if (!finish_run(world, &out, laid_out, error)) {
        bwi_set_error(error, error->code,
                      "the run is not saved, since it could not be opened again: %s",
                      error->message);
        bwi_text_free(&out);
    }
    return out.chars;
}

char *bw_world_write_run(const bw_world *world) {
    return bw_world_export_run(world, false, nullptr);
}
