#include "beebworld/world.h"
#include "command.h"
#include "progress.h"
#include "standard_output.h"
#include "util/input.h"
#include "util/json/json.h"
#include "util/json/writer.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum { MAX_JOBS = 64, RESULT_RING_SIZE = 256 };

/* Worker threads read lines in turn, and store their results in a ring that is printed in order. */
typedef struct batch_queue {
    const char *source_name;
    const bw_games *games;
    bool shows_progress;

    pthread_mutex_t input_mutex;
    line_reader input;
    long line_number;
    uint64_t job_count;

    pthread_mutex_t output_mutex;
    pthread_cond_t ring_has_space;
    char *results[RESULT_RING_SIZE]; /* NULL until ready */
    uint64_t printed_count, error_count, built_in_count;
    bw_error first_error;
    uint64_t first_error_index;
    bool output_failed;
} batch_queue;

typedef struct batch_job {
    text_buffer line;
    char *result;
    long line_number;
    uint64_t index;
    bool failed, used_built_in_data;
    bw_error error;
} batch_job;

static bool is_blank(const text_buffer *line) {
    return strspn(bwi_text_get_string(line), " \t") == line->length;
}

static bool read_job(batch_queue *queue, batch_job *job) {
    pthread_mutex_lock(&queue->input_mutex);
    bool has_line;
    do {
        has_line = bwi_read_line(&queue->input, JSON_MAX_BYTES, &job->line);
        job->line_number = ++queue->line_number;
    } while (has_line && is_blank(&job->line));
    job->index = queue->job_count;
    queue->job_count += has_line;
    pthread_mutex_unlock(&queue->input_mutex);
    return has_line;
}

static char *format_error_json(const bw_error *error) {
    text_buffer out = {};
    bw_error hinted_error = *error;
    add_error_hint(&hinted_error);
    bwi_json_begin_object(&out, nullptr);
    bwi_json_put_string(&out, "error", hinted_error.message);
    bwi_json_put_string(&out, "code", bw_error_code_name(error->code));
    bwi_json_end_object(&out);
    return out.chars;
}

static bool has_built_in_data(const char *outcome) {
    static const char key[] = "\"data\":", built_in[] = "\"built-in\"";
    const char *member = strstr(outcome, key);
    return member && strncmp(member + strlen(key), built_in, strlen(built_in)) == 0;
}

static void run_job(const batch_queue *queue, batch_job *job) {
    job->result = bw_run_scene(queue->source_name, job->line_number, job->line.chars,
                               job->line.length, queue->games, &job->error);
    job->failed = !job->result;
    job->used_built_in_data =
        job->result && bw_games_found(queue->games, 0) && has_built_in_data(job->result);
    if (job->result)
        return;
    if (job->error.code == BW_ERROR_UNEXPECTED_END)
        bwi_append_to_error(&job->error, " (a batch needs each scene on one line)");
    job->result = format_error_json(&job->error);
}

/* Each result is flushed, since the caller may be waiting for it before sending the next line. */
static void print_ready_results(batch_queue *queue) {
    uint64_t previous_count = queue->printed_count;
    for (char **result; *(result = &queue->results[queue->printed_count % RESULT_RING_SIZE]);
         queue->printed_count++) {
        print_string(*result);
        print_string("\n");
        bw_free(*result);
        *result = nullptr;
    }
    if (queue->printed_count == previous_count)
        return;
    bw_error ignored_error;
    queue->output_failed = !flush_standard_output(&ignored_error);
    pthread_cond_broadcast(&queue->ring_has_space);
    if (queue->shows_progress)
        progress_show(queue->printed_count, 0);
}

static bool submit_result(batch_queue *queue, batch_job *job) {
    pthread_mutex_lock(&queue->output_mutex);
    while (job->index >= queue->printed_count + RESULT_RING_SIZE)
        pthread_cond_wait(&queue->ring_has_space, &queue->output_mutex);
    if (job->failed && (!queue->error_count++ || job->index < queue->first_error_index)) {
        queue->first_error = job->error;
        queue->first_error_index = job->index;
    }
    queue->built_in_count += job->used_built_in_data;
    queue->results[job->index % RESULT_RING_SIZE] = job->result;
    print_ready_results(queue);
    bool is_writable = !queue->output_failed;
    pthread_mutex_unlock(&queue->output_mutex);
    return is_writable;
}

static void *run_worker(void *context) {
    batch_queue *queue = context;
    batch_job job = {0};
    while (read_job(queue, &job)) {
        run_job(queue, &job);
        if (!submit_result(queue, &job))
            break;
    }
    bwi_text_free(&job.line);
    return nullptr;
}

static int run_batch(const arguments *args, bw_error *error) {
    int64_t thread_count = 1;
    if (!read_integer_option(args, "jobs", 1, MAX_JOBS, &thread_count, error))
        return EXIT_USAGE;
    const char *path = args->operands.count ? args->operands.items[0] : "-";
    batch_queue queue = {.source_name = bwi_get_input_name(path),
                         .games = args->games,
                         .shows_progress = !isatty(STDOUT_FILENO),
                         .input.file = bwi_input_open_text(path, error),
                         .input_mutex = PTHREAD_MUTEX_INITIALIZER,
                         .output_mutex = PTHREAD_MUTEX_INITIALIZER,
                         .ring_has_space = PTHREAD_COND_INITIALIZER};
    if (!queue.input.file)
        return EXIT_FAILURE;
    pthread_t threads[MAX_JOBS];
    int started_count = 0;
    while (started_count < thread_count - 1 &&
           pthread_create(&threads[started_count], nullptr, run_worker, &queue) == 0)
        started_count++;
    run_worker(&queue);
    while (started_count)
        pthread_join(threads[--started_count], nullptr);

    if (queue.built_in_count)
        print_note("%llu of %llu scenes ran on the built-in data, not on your games",
                   (unsigned long long)queue.built_in_count, (unsigned long long)queue.job_count);
    if (ferror(queue.input.file))
        bwi_set_error_at(error, BW_ERROR_IO, (error_location){queue.source_name, queue.line_number},
                         "read error");
    else if (queue.error_count)
        bwi_set_error(error, queue.first_error.code, "%llu of %llu scenes failed; the first: %s",
                      (unsigned long long)queue.error_count, (unsigned long long)queue.job_count,
                      queue.first_error.message);
    bwi_input_close(queue.input.file);
    for (int i = 0; i < RESULT_RING_SIZE; i++)
        bw_free(queue.results[i]);
    return error->code == BW_ERROR_NONE ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command batch_command = {
    .name = "batch",
    .operands = "[FILE]",
    .max_operands = 1,
    .summary = "Run one scene a line, and print each result as a line of JSON",
    .details =
        "Reads standard input if there is no FILE. A result is the final scene with its\n"
        "steps' results, and continues exactly if fed back in. An invalid line gives\n"
        "{\"error\": ..., \"code\": ...} and the batch continues, but the exit status is 1.\n",
    .options =
        (const command_option[]){{"jobs", "N", "use N threads; the output keeps its order"}, {0}},
    .takes_game = true,
    .examples = "beebworld batch < scenes.jsonl > results.jsonl\n"
                "beebworld batch scenes.jsonl --jobs 4 --game exile.ssd\n",
    .run = run_batch,
};
