/* A program written for release 1.1, which uses each header of its kit. It must build and print
 * program.txt, which that release printed, with every later release, after no change but the
 * upgrade steps in CHANGELOG.md. */
#include <beebworld/kit.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : fail(__LINE__))

static bw_error error;

static void fail(int line) {
    printf("line %d failed: %s\n", line, error.message);
    exit(EXIT_FAILURE);
}

static void print_state(const char *label, const bw_world *world) {
    printf("%s: form %d, tick %" PRIu64 ", hash %016" PRIx64 "\n", label, (int)bw_world_form(world),
           bw_world_ticks(world), bw_world_hash(world));
}

static void count_explanation(void *context, const bw_event *event) {
    static int count;
    bw_explanation *explanation = bw_world_explain(context, event);
    if (count++ < 3)
        printf("stage %s in slot %d\n", explanation->stage, (int)event->slot);
    bw_free(explanation);
}

static void use_worlds(const bw_games *games) {
    bw_world *world = bw_world_open("jetpack", games, &error);
    REQUIRE(world);
    bw_world_keep(world, BW_KEEP_RUN | BW_KEEP_EVENTS);
    REQUIRE(bw_world_tick(world, (bw_input){BW_EXILE_KEY_LEFT | BW_EXILE_KEY_UP}, 30, &error) ==
            30);
    REQUIRE(bw_world_set(world, "objects[0].vx", 12, &error) && bw_world_check(world, &error));
    print_state("ticked", world);

    bw_place place;
    bw_field field;
    REQUIRE(bw_find_place(bw_world_form(world), "objects[0].y", &place, &error));
    REQUIRE(bw_describe_field(bw_world_form(world), place.field, &field));
    printf("%s.%s is %" PRId64 "\n", field.group, field.name, bw_world_get(world, &place));

    char *run = bw_world_write_run(world);
    bw_world *replayed = bw_world_read("run", run, strlen(run), games, &error);
    REQUIRE(replayed && bw_world_run(replayed, BW_ALL_STEPS, NULL, &error));
    print_state("replayed", replayed);

    size_t size;
    void *snapshot = bw_world_snapshot(world, &size);
    bw_world *worlds[] = {bw_world_read("snapshot", snapshot, size, games, &error),
                          bw_world_copy(world)};
    REQUIRE(worlds[0] && bw_tick_worlds(worlds, NULL, 2, 10, 2, &error));
    print_state("restored", worlds[0]);
    print_state("copied", worlds[1]);

    bw_world_observe(world, &(bw_observer){count_explanation, world});
    char *result = bw_world_step(world, "{\"tick\": 1}", NULL, &error);
    REQUIRE(result);
    printf("%s in slot 0, on %s\n", bw_world_type_in(world, 0), bw_world_fingerprint(world));
    REQUIRE(!bw_original_open(world, &error) && !bw_world_attach_original(world, &error));

    bw_free(result);
    bw_free(snapshot);
    bw_free(run);
    bw_world_free(worlds[0]);
    bw_world_free(worlds[1]);
    bw_world_free(replayed);
    bw_world_free(world);
}

typedef struct recorders {
    bw_world *world;
    bw_trace *trace;
    bw_film *film;
} recorders;

static bool record_tick(void *context) {
    const recorders *all = context;
    bw_trace_tick(all->trace);
    bw_film_record(all->film, all->world);
    return true;
}

static void use_traces_and_pictures(void) {
    bw_view view = bw_default_view();
    view.sight = BW_SIGHT_MAP;
    view.width = 64;
    view.height = 48;
    recorders all = {bw_world_open("splash", NULL, &error)};
    REQUIRE(all.world);
    all.trace = bw_trace_new(all.world, BW_TRACE_CSV, NULL, &error);
    all.film = bw_film_new(bw_world_form(all.world), &view, BW_FILM_ANIMATED);
    REQUIRE(all.trace && bw_film_plot(all.film, "vy", &error));
    REQUIRE(bw_world_run(all.world, 20, &(bw_watcher){record_tick, NULL, &all}, &error));
    bw_trace_end(all.trace);
    REQUIRE(bw_film_still(all.film) && bw_film_length(all.film) > 0);

    const char *lines = bw_trace_take(all.trace);
    bw_diff_options options = {.partial = true};
    printf("diff: %d\n", (int)bw_diff((bw_side){"trace", lines, strlen(lines)}, (bw_side){"splash"},
                                      &options, NULL, NULL, &error));

    static uint8_t pixels[64 * 48];
    bw_picture picture = {view.width, view.height, pixels};
    bw_painter *painter = bw_painter_new(0);
    bw_painter_draw(painter, all.world, &view, &picture);
    size_t size;
    char *png = bw_picture_png(&picture, &size);
    printf("picture: %.3s\n", png + 1);

    bw_free(png);
    bw_painter_free(painter);
    bw_film_free(all.film);
    bw_trace_free(all.trace);
    bw_world_free(all.world);
}

static void use_vectors(void) {
    bw_vectors_options options = {.seed = 1, .csv = true};
    bw_vectors *vectors = bw_vectors_open("exile-random", &options, NULL, &error);
    REQUIRE(vectors);
    for (int i = 0; i < 2; i++)
        fputs(bw_vectors_next(vectors, &error), stdout);
    bw_vectors_free(vectors);
}

int main(void) {
    bw_games *games = bw_games_new();
    REQUIRE(!bw_games_add_bytes(games, "text", "no game", 7, &error));
    REQUIRE(bw_games_check(games, &error) && !bw_games_found(games, 0));
    use_worlds(games);
    use_traces_and_pictures();
    use_vectors();
    bw_games_free(games);
    return 0;
}
