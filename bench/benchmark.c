#include "benchmark.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 21, SAMPLE_NS = 10 * 1000 * 1000 };

/* The thread's own time, so that other programs disturb it less. */
static double get_cpu_time_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double measure_mean_time(const implementation *subject, uint64_t *cycles) {
    double elapsed_ns = 0;
    int run_count = 0;
    for (; elapsed_ns < SAMPLE_NS; run_count++) {
        subject->prepare(subject->context);
        double start = get_cpu_time_ns();
        *cycles = subject->run(subject->context);
        elapsed_ns += get_cpu_time_ns() - start;
    }
    return elapsed_ns / run_count;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct quartiles {
    double low, median, high; /* quartiles */
} quartiles;

/* `divisors` has one for each round, or is NULL. */
static quartiles get_quartiles(const double *rounds, const double *divisors) {
    double sorted[ROUNDS];
    for (int i = 0; i < ROUNDS; i++)
        sorted[i] = divisors ? rounds[i] / divisors[i] : rounds[i];
    qsort(sorted, ROUNDS, sizeof *sorted, compare_doubles);
    return (quartiles){sorted[ROUNDS / 4], sorted[ROUNDS / 2], sorted[ROUNDS - 1 - ROUNDS / 4]};
}

static void print_row(const implementation *subject, const double *times, const double *baseline,
                      double unit_count, uint64_t cycles) {
    printf("  %-30s", subject->name);
    if (subject->missing_dependency) {
        printf(" skipped: needs %s\n", subject->missing_dependency);
        return;
    }
    quartiles time = get_quartiles(times, nullptr), ratio = get_quartiles(times, baseline);
    printf(" %9.1f ns", time.median / unit_count);
    if (times == baseline)
        printf("          (%.1f to %.1f ns)", time.low / unit_count, time.high / unit_count);
    else
        printf(" %7.1fx (%.1f to %.1f)", ratio.median, ratio.low, ratio.high);
    if (subject->target_speedup)
        printf(", aim %.0fx", subject->target_speedup);
    if (cycles)
        printf("; %.0f cycles at %.0f MHz", (double)cycles / unit_count,
               1e3 * (double)cycles / time.median);
    putchar('\n');
}

void run_benchmark(const char *title, const char *unit, double unit_count,
                   const implementation implementations[MAX_IMPLEMENTATIONS]) {
    double times[MAX_IMPLEMENTATIONS][ROUNDS] = {{0}};
    uint64_t cycles[MAX_IMPLEMENTATIONS] = {0};
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < MAX_IMPLEMENTATIONS; i++)
            if (implementations[i].name && !implementations[i].missing_dependency)
                times[i][round] = measure_mean_time(&implementations[i], &cycles[i]);
    printf("\n%s, for each %s\n", title, unit);
    for (int i = 0; i < MAX_IMPLEMENTATIONS && implementations[i].name; i++)
        print_row(&implementations[i], times[i], times[0], unit_count, cycles[i]);
    fflush(stdout);
}

void require(bool condition, const char *description) {
    if (condition)
        return;
    fprintf(stderr, "bench: the results are invalid; expected that %s\n", description);
    exit(EXIT_FAILURE);
}

void require_same_state(const layout *world_layout, const void *actual, const void *expected) {
    text_buffer report = {0};
    bwi_text_append(&report, "the final states are equal\n");
    bool differ = bwi_describe_first_difference(world_layout, actual, expected, &report);
    require(!differ, bwi_text_get_string(&report));
    bwi_text_free(&report);
}

game_host *open_original_game(const game_set *games, game_id id, void *state) {
    const game_image *image = bwi_game_set_get_image(games, id);
    static located_game located;
    if (!image || !bwi_locate_game(image, &located, &(bw_error){{0}}))
        return nullptr;
    game_host *game = bwi_game_host_new(&located);
    game->state = state;
    return game;
}
