/* Ticking many worlds at once. Threads last only for the call, so a program may fork between calls.
 */
#include "world/world.h"

#include <pthread.h>

enum { MAX_THREADS = 256, CHUNKS_PER_THREAD = 8, CACHE_LINE_SIZE = 64 };

typedef struct work_queue {
    bw_world *const *worlds;
    const bw_input *inputs;
    size_t count, chunk_size;
    uint32_t ticks;
    atomic_size_t next_index;
    atomic_size_t first_failure; /* `count` if there is none */
} work_queue;

/* A large batch does not fit in the cache, and a tick takes long enough to hide a prefetch. */
static void prefetch_world(const work_queue *queue, size_t index) {
    for (size_t offset = 0; index < queue->count && offset < offsetof(bw_world, listeners);
         offset += CACHE_LINE_SIZE)
        __builtin_prefetch((const char *)queue->worlds[index] + offset);
}

static bool tick_world(const work_queue *queue, size_t index, bw_error *error) {
    prefetch_world(queue, index + 2);
    bw_input input = queue->inputs ? queue->inputs[index] : (bw_input){};
    return bw_world_tick(queue->worlds[index], input, queue->ticks, error) >= 0;
}

static void record_failure(work_queue *queue, size_t index) {
    size_t first = atomic_load(&queue->first_failure);
    while (index < first && !atomic_compare_exchange_weak(&queue->first_failure, &first, index))
        continue;
}

static void *run_worker(void *context) {
    work_queue *queue = context;
    for (size_t start;
         (start = atomic_fetch_add(&queue->next_index, queue->chunk_size)) < queue->count;)
        for (size_t index = start; index < start + queue->chunk_size && index < queue->count;
             index++)
            if (!tick_world(queue, index, nullptr))
                record_failure(queue, index);
    return nullptr;
}

bool bw_tick_worlds(bw_world *const *worlds, const bw_input *inputs, size_t count, uint32_t ticks,
                    unsigned max_threads, bw_error *error) {
    size_t thread_count = max_threads < 1             ? 1
                          : max_threads > MAX_THREADS ? MAX_THREADS
                                                      : max_threads;
    work_queue queue = {worlds, inputs, count, count / (thread_count * CHUNKS_PER_THREAD) + 1,
                        ticks,  0,      count};
    pthread_t workers[MAX_THREADS];
    size_t worker_count = 0;
    while (worker_count + 1 < thread_count && worker_count + 1 < count &&
           pthread_create(&workers[worker_count], nullptr, run_worker, &queue) == 0)
        worker_count++;
    run_worker(&queue);
    while (worker_count)
        pthread_join(workers[--worker_count], nullptr);

    size_t failed_index = atomic_load(&queue.first_failure);
    if (failed_index == count)
        return true;
    /* A failed tick changes nothing, so repeating it gives its error. */
    error = OR_DISCARD(error);
    tick_world(&queue, failed_index, error);
    return bwi_set_error(error, error->code, "world %zu: %s", failed_index, error->message);
}
