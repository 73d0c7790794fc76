/* Steps and observations of a task's episodes, one in each world of a batch. */
#include "extension.h"

#include "core/bits/bits.h"
#include "task.h"

#include <string.h>

enum { TICKS_PER_SIGNAL_CHECK = 64 };

typedef struct episode_batch {
    const task_ops *ops;
    task_settings settings;
    PyObject *worlds;
    episode *episodes;
    size_t count;
} episode_batch;

/* STEP_RESULT in _episodes.py has the same layout. */
typedef struct step_result {
    double previous_score, score;
    bool has_ended, has_won;
} step_result;

static const task_ops *find_task(const char *name) {
    static const task_ops *const tasks[] = {&exile_flight_task, &exile_cave_flight_task,
                                            &exile_game_task, &elite_duel_task};
    for (size_t i = 0; i < sizeof tasks / sizeof tasks[0]; i++)
        if (strcmp(tasks[i]->name, name) == 0)
            return tasks[i];
    return nullptr;
}

/* An "O&" converter to an episode_batch, from the _EpisodeBatch of _core.pyi. */
static int convert_batch(PyObject *object, void *address) {
    episode_batch *batch = address;
    task_settings *settings = &batch->settings;
    const char *name;
    world_object *start;
    PyObject *memory;
    Py_ssize_t cell_count, door_count;
    if (!PyArg_ParseTuple(object, "sO&(y#y#i)O!Y", &name, convert_world, &start,
                          &settings->solid_counts, &cell_count, &settings->door_sites, &door_count,
                          &settings->first_scored_row, &PyTuple_Type, &batch->worlds, &memory))
        return false;
    settings->start_state = bw_world_state(start->world, nullptr);
    settings->door_count = (size_t)door_count;
    batch->ops = find_task(name);
    batch->episodes = (episode *)PyByteArray_AsString(memory);
    batch->count = (size_t)PyTuple_Size(batch->worlds);
    return (batch->ops && batch->count &&
            (size_t)PyByteArray_Size(memory) == batch->count * sizeof(episode)) ||
           PyErr_Format(PyExc_ValueError, "expected a known task, and an episode for each world");
}

/* Returns NULL with an exception if another thread is using the world. */
static bw_world *get_world(const episode_batch *batch, size_t index) {
    world_object *wrapper;
    return convert_world(PyTuple_GetItem(batch->worlds, (Py_ssize_t)index), &wrapper)
               ? wrapper->world
               : nullptr;
}

static PyObject *begin_episode(PyObject *, PyObject *args) {
    episode_batch batch;
    Py_ssize_t index;
    uint8_t goal_x, goal_y;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "O&n(bb)K", convert_batch, &batch, &index, &goal_x, &goal_y, &seed))
        return nullptr;
    if ((size_t)index >= batch.count)
        return PyErr_Format(PyExc_IndexError, "index is %zd; expected less than %zu", index,
                            batch.count);
    batch.episodes[index] = (episode){.rng = {seed}, .goal_x = goal_x, .goal_y = goal_y};
    Py_RETURN_NONE;
}

/* Moves each result's score to `previous_score`, and sets the rest from the world's state. */
static bool update_results(const episode_batch *batch, step_result *results) {
    for (size_t i = 0; i < batch->count; i++) {
        const bw_world *world = get_world(batch, i);
        if (!world)
            return false;
        episode_status status = batch->ops->update_status(
            &batch->settings, bw_world_state(world, nullptr), &batch->episodes[i]);
        results[i] = (step_result){results[i].score, status.score,
                                   status.has_won || status.has_lost || bw_world_is_over(world),
                                   status.has_won};
    }
    return true;
}

typedef struct step_request {
    const int64_t *actions; /* a key mask for each world */
    int ticks;
    unsigned threads;
    double repeat_probability;
} step_request;

/* As in ALE, each tick keeps the previous tick's keys with a probability. Returns the first tick
 * that takes the new action, or `request->ticks` if none does. */
static int draw_action_delay(episode *current, const step_request *request) {
    int delay = 0;
    while (delay < request->ticks &&
           bwi_rng_next_u32(&current->rng) < request->repeat_probability * 0x1p32)
        delay++;
    return delay;
}

/* Runs the step's ticks in segments, in each of which no world's keys change. */
static bool run_ticks(const episode_batch *batch, const step_request *request, int64_t *keys,
                      int *delays) {
    for (size_t i = 0; i < batch->count; i++)
        delays[i] = draw_action_delay(&batch->episodes[i], request);
    for (int tick = 0, end; tick < request->ticks; tick = end) {
        end = min_int(tick + TICKS_PER_SIGNAL_CHECK, request->ticks);
        for (size_t i = 0; i < batch->count; i++) {
            if (delays[i] <= tick)
                batch->episodes[i].held_keys = (uint32_t)request->actions[i];
            else if (delays[i] < end)
                end = delays[i];
            keys[i] = batch->episodes[i].held_keys;
        }
        if (!tick_world_objects(batch->worlds, keys, batch->count, (uint32_t)(end - tick),
                                request->threads, false) ||
            (end < request->ticks && PyErr_CheckSignals() != 0))
            return false;
    }
    return true;
}

/* The previous scores are not cached, because the caller may restore or modify a world. */
static PyObject *run_step(const episode_batch *batch, const step_request *request) {
    size_t count = batch->count;
    step_result *results = PyMem_Calloc(count, sizeof *results);
    int64_t *keys = PyMem_Calloc(count, sizeof *keys);
    int *delays = PyMem_Calloc(count, sizeof *delays);
    PyObject *bytes = nullptr;
    if (!results || !keys || !delays)
        PyErr_NoMemory();
    else if (update_results(batch, results) && run_ticks(batch, request, keys, delays) &&
             update_results(batch, results))
        bytes = PyBytes_FromStringAndSize((char *)results, (Py_ssize_t)(count * sizeof *results));
    PyMem_Free(results);
    PyMem_Free(keys);
    PyMem_Free(delays);
    return bytes;
}

static PyObject *step_episodes(PyObject *, PyObject *args) {
    episode_batch batch;
    step_request request;
    Py_buffer actions;
    if (!PyArg_ParseTuple(args, "O&y*iId", convert_batch, &batch, &actions, &request.ticks,
                          &request.threads, &request.repeat_probability))
        return nullptr;
    request.actions = actions.buf;
    PyObject *results = (size_t)actions.len == batch.count * sizeof(int64_t)
                            ? run_step(&batch, &request)
                            : PyErr_Format(PyExc_ValueError, "expected keys for each world");
    PyBuffer_Release(&actions);
    return results;
}

/* Returns the features of each world in turn, as the bytes of floats. */
static PyObject *gather_features(PyObject *, PyObject *object) {
    episode_batch batch;
    if (!convert_batch(object, &batch))
        return nullptr;
    PyObject *bytes = nullptr;
    for (size_t i = 0; i < batch.count; i++) {
        const bw_world *world = get_world(&batch, i);
        if (!world) {
            Py_XDECREF(bytes);
            return nullptr;
        }
        feature_list features;
        features.count = 0;
        batch.ops->add_features(&batch.settings, bw_world_state(world, nullptr), &batch.episodes[i],
                                &features);
        size_t size = features.count * sizeof(float);
        if (!bytes &&
            !(bytes = PyByteArray_FromStringAndSize(nullptr, (Py_ssize_t)(batch.count * size))))
            return nullptr;
        memcpy(PyByteArray_AsString(bytes) + i * size, features.values, size);
    }
    return bytes;
}

static PyObject *allocate_episodes(PyObject *, PyObject *number) {
    Py_ssize_t count;
    return PyArg_Parse(number, "n", &count)
               ? PyObject_CallFunction((PyObject *)&PyByteArray_Type, "n",
                                       count * (Py_ssize_t)sizeof(episode))
               : nullptr;
}

static PyObject *measure_solid_ground(PyObject *, PyObject *object) {
    world_object *self;
    PyObject *bytes =
        convert_world(object, &self)
            ? PyBytes_FromStringAndSize(nullptr, (Py_ssize_t)CELL_MAP_SIDE * CELL_MAP_SIDE)
            : nullptr;
    if (bytes)
        count_solid_samples(bw_world_exile_data(self->world), (uint8_t *)PyBytes_AsString(bytes));
    return bytes;
}

PyMethodDef episode_functions[] = {{"allocate_episodes", allocate_episodes, METH_O},
                                   {"begin_episode", begin_episode, METH_VARARGS},
                                   {"step_episodes", step_episodes, METH_VARARGS},
                                   {"gather_features", gather_features, METH_O},
                                   {"measure_solid_ground", measure_solid_ground, METH_O},
                                   {0}};
