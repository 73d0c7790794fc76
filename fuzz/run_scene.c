#include "fuzz.h"

#include <stdio.h>
#include <string.h>

enum { MAX_TICKS = 6, MAX_STEPS = 12 };

typedef struct scene_fuzz_run {
    bw_world *world;
    bw_trace *trace;
    int step_count;
} scene_fuzz_run;

static void explain_stage(void *context, const bw_event *event) {
    const scene_fuzz_run *run = context;
    if (bw_world_ticks(run->world) == 0)
        bw_trace_stage(run->trace, event);
}

static bool trace_tick(void *context) {
    bw_trace_tick(((scene_fuzz_run *)context)->trace);
    return true;
}

static bool trace_step(void *context, const char *step, const char *result) {
    scene_fuzz_run *run = context;
    bw_trace_step(run->trace, step, result);
    return ++run->step_count < MAX_STEPS;
}

static void require_round_trip(const bw_world *world, const bw_games *games) {
    char *source = bw_world_write(world, false);
    bw_error error;
    bw_world *reopened = bw_world_read("saved", source, strlen(source), games, &error);
    if (!reopened)
        fprintf(stderr, "%s\n", error.message);
    REQUIRE(reopened && bw_world_hash(reopened) == bw_world_hash(world));
    bw_world_free(reopened);
    bw_free(source);
}

void fuzz_run_scene(const char *source, size_t size, const bw_games *games) {
    bw_error error = {};
    scene_fuzz_run run = {bw_world_read("input", source, size, games, &error)};
    if (!run.world) {
        REQUIRE(error.code != BW_ERROR_NONE && error.message[0]);
        return;
    }
    run.trace = bw_trace_new(run.world, BW_TRACE_JSONL, nullptr, &error);
    REQUIRE(run.trace);
    bw_world_observe(run.world, &(bw_observer){explain_stage, &run});
    if (bw_world_run(run.world, MAX_TICKS, &(bw_watcher){trace_tick, trace_step, &run}, &error)) {
        bw_free(bw_world_report(run.world, BW_REPORT_MEMORY_MAP, BW_NO_SLOT));
        require_round_trip(run.world, games);
    }
    bw_trace_free(run.trace);
    bw_world_free(run.world);
}
