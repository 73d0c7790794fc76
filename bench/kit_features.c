/* The kit's calls on a whole game, each as a multiple of a tick. */
#include "beebworld/audio.h"
#include "beebworld/inspect.h"
#include "beebworld/kit.h"
#include "benchmark.h"
#include "core/bits/bits.h"

#include <stdio.h>
#include <stdlib.h>

enum { CALLS_PER_RUN = 8, WARM_UP_TICKS = 50 };

typedef struct kit_fixture {
    const bw_games *games;
    bw_world *start, *world;
    bw_painter *painter;
    bw_picture picture;
    void *snapshot;
    size_t snapshot_size;
    bw_audio *audio;
    bw_trace *trace;
} kit_fixture;

static void run_tick(kit_fixture *fixture) {
    require(bw_world_tick(fixture->world, (bw_input){}, 1, nullptr) == 1, "the run continues");
}

static void assign_world(kit_fixture *fixture) {
    bw_world_assign(fixture->world, fixture->start);
}

static void copy_world(kit_fixture *fixture) {
    bw_world_free(bw_world_copy(fixture->world));
}

static void save_snapshot(kit_fixture *fixture) {
    bw_free(bw_world_snapshot(fixture->world, &(size_t){0}));
}

static void open_snapshot(kit_fixture *fixture) {
    bw_world *world = bw_world_read("snapshot", fixture->snapshot, fixture->snapshot_size,
                                    fixture->games, nullptr);
    require(world, "the snapshot opens");
    bw_world_free(world);
}

static void write_scene(kit_fixture *fixture) {
    bw_free(bw_world_write(fixture->world, false));
}

static void inspect_world(kit_fixture *fixture) {
    char *summary = bw_world_inspect(fixture->world, nullptr, 0, nullptr);
    require(summary, "the world can be inspected");
    bw_free(summary);
}

static void draw_view(kit_fixture *fixture, bw_sight sight) {
    bw_view view = bw_default_view();
    view.sight = (int)sight;
    bw_painter_frame(fixture->painter, fixture->world, &view);
    size_t size = (size_t)view.width * (size_t)view.height;
    require(size > 0, "the picture has pixels");
    fixture->picture =
        (bw_picture){view.width, view.height, bwi_realloc_or_exit(fixture->picture.pixels, size)};
    bw_painter_draw(fixture->painter, fixture->world, &view, &fixture->picture);
}

static void draw_screen(kit_fixture *fixture) {
    draw_view(fixture, BW_SIGHT_SCREEN);
}

static void draw_map(kit_fixture *fixture) {
    draw_view(fixture, BW_SIGHT_MAP);
}

static void encode_screen(kit_fixture *fixture) {
    draw_screen(fixture);
    bw_free(bw_picture_png(&fixture->picture, &(size_t){0}));
}

static void tick_with_events(kit_fixture *fixture) {
    bw_world_keep(fixture->world, BW_KEEP_EVENTS);
    run_tick(fixture);
}

static void tick_with_trace(kit_fixture *fixture) {
    run_tick(fixture);
    bw_trace_tick(fixture->trace);
    bw_trace_take(fixture->trace);
}

static void tick_with_sound(kit_fixture *fixture) {
    enum { SAMPLE_RATE = 48000 };
    static int16_t samples[SAMPLE_RATE];
    if (!fixture->audio)
        fixture->audio = bw_audio_new(fixture->world, SAMPLE_RATE, nullptr);
    require(fixture->audio, "the world has sound");
    run_tick(fixture);
    require(bw_audio_read(fixture->audio, samples, COUNT_OF(samples)) > 0, "a tick has samples");
}

typedef struct kit_feature {
    const char *name;
    void (*call)(kit_fixture *fixture);
} kit_feature;

static const kit_feature tick_feature = {"bw_world_tick", run_tick};
static const kit_feature features[][MAX_IMPLEMENTATIONS - 1] = {
    {{"with events", tick_with_events},
     {"with rows of CSV", tick_with_trace},
     {"with sound", tick_with_sound},
     {"bw_world_assign", assign_world}},
    {{"bw_world_copy", copy_world},
     {"bw_world_snapshot", save_snapshot},
     {"bw_world_read of that", open_snapshot},
     {"bw_world_write", write_scene}},
    {{"bw_world_inspect", inspect_world},
     {"drawing the screen", draw_screen},
     {"that, and bw_picture_png", encode_screen},
     {"drawing the map", draw_map}},
};

typedef struct feature_run {
    const kit_feature *feature;
    kit_fixture *fixture;
} feature_run;

static void reset_fixture(void *context) {
    kit_fixture *fixture = ((feature_run *)context)->fixture;
    bw_audio_free(fixture->audio);
    fixture->audio = nullptr;
    bw_world_keep(fixture->world, 0);
    assign_world(fixture);
}

static uint64_t repeat_call(void *context) {
    const feature_run *run = context;
    for (int i = 0; i < CALLS_PER_RUN; i++)
        run->feature->call(run->fixture);
    return 0;
}

void benchmark_kit_features(const char *scene_name, const bw_games *games) {
    kit_fixture fixture = {games, bw_world_open(scene_name, games, nullptr)};
    require(fixture.start, "the scene opens");
    bw_world_tick(fixture.start, (bw_input){}, WARM_UP_TICKS, nullptr);
    fixture.world = bw_world_copy(fixture.start);
    fixture.painter = bw_painter_new(0);
    fixture.snapshot = bw_world_snapshot(fixture.start, &fixture.snapshot_size);
    fixture.trace = bw_trace_new(fixture.world, BW_TRACE_CSV, nullptr, nullptr);
    char title[80];
    snprintf(title, sizeof title, "The kit on %s, as a multiple of a tick", scene_name);
    for (size_t group = 0; group < COUNT_OF(features); group++) {
        feature_run runs[MAX_IMPLEMENTATIONS];
        implementation subjects[MAX_IMPLEMENTATIONS];
        for (int i = 0; i < MAX_IMPLEMENTATIONS; i++) {
            runs[i] = (feature_run){i ? &features[group][i - 1] : &tick_feature, &fixture};
            subjects[i] =
                (implementation){runs[i].feature->name, reset_fixture, repeat_call, &runs[i]};
        }
        run_benchmark(title, "call", CALLS_PER_RUN, subjects);
    }
    bw_audio_free(fixture.audio);
    bw_trace_free(fixture.trace);
    bw_free(fixture.snapshot);
    free(fixture.picture.pixels);
    bw_painter_free(fixture.painter);
    bw_world_free(fixture.world);
    bw_world_free(fixture.start);
}
