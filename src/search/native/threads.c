/* Running a round on threads, which last only for the round. */
#include "search/search.h"

#include <pthread.h>

typedef struct round_worker {
    bw_search *search;
    task_runner *runner;
    atomic_size_t *next_index;
    pthread_t thread;
} round_worker;

static void *run_tasks(void *context) {
    round_worker *worker = context;
    bw_search *search = worker->search;
    for (size_t index; (index = atomic_fetch_add(worker->next_index, 1)) < search->task_count;)
        bwi_task_runner_run(worker->runner, &search->goals[search->counters.goal_index],
                            search->tasks[index], &search->results[index]);
    return nullptr;
}

bool bw_search_run_round(bw_search *search, unsigned max_threads) {
    size_t task_count = bw_search_begin_round(search);
    if (!task_count)
        return false;
    atomic_size_t next_index = 0;
    round_worker workers[TASKS_PER_ROUND] = {{search, search->runners[0], &next_index}};
    size_t count = 1;
    for (; count < max_threads && count < task_count; count++) {
        if (!search->runners[count])
            search->runners[count] = bwi_task_runner_new(search->start);
        workers[count] = (round_worker){search, search->runners[count], &next_index};
        if (pthread_create(&workers[count].thread, nullptr, run_tasks, &workers[count]) != 0)
            break;
    }
    run_tasks(&workers[0]);
    while (--count)
        pthread_join(workers[count].thread, nullptr);
    bwi_search_finish_round(search);
    return true;
}
