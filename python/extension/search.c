/* The route search. beebworld/_search.py serialises the calls on each handle. */
#include "extension.h"

#include <beebworld/search.h>

#define CAPSULE_NAME "beebworld.search"

static void free_search(PyObject *capsule) {
    bw_search_free(PyCapsule_GetPointer(capsule, CAPSULE_NAME));
}

static int convert_search(PyObject *capsule, void *address) {
    return (*(void **)address = PyCapsule_GetPointer(capsule, CAPSULE_NAME)) != nullptr;
}

static PyObject *return_none_or_raise(bool ok, const bw_error *error) {
    return ok ? Py_NewRef(Py_None) : raise_error(error);
}

static PyObject *open_search(PyObject *, PyObject *args) {
    world_object *start;
    unsigned long long seed, max_ticks;
    unsigned max_memory_mb, shortening_passes;
    if (!PyArg_ParseTuple(args, "O&KKII", convert_world, &start, &seed, &max_ticks, &max_memory_mb,
                          &shortening_passes))
        return nullptr;
    bw_error error;
    bw_search *search = bw_search_new(
        start->world, &(bw_search_options){seed, max_ticks, max_memory_mb, shortening_passes},
        &error);
    return search ? PyCapsule_New(search, CAPSULE_NAME, free_search) : raise_error(&error);
}

static PyObject *add_goal(PyObject *, PyObject *args) {
    bw_search *search;
    const char *goal;
    bw_error error;
    return PyArg_ParseTuple(args, "O&s", convert_search, &search, &goal)
               ? return_none_or_raise(bw_search_add_goal(search, goal, &error), &error)
               : nullptr;
}

static PyObject *add_plan(PyObject *, PyObject *args) {
    bw_search *search;
    const char *name, *plan;
    Py_ssize_t size;
    bw_error error;
    return PyArg_ParseTuple(args, "O&yy#", convert_search, &search, &name, &plan, &size)
               ? return_none_or_raise(bw_search_add_plan(search, name, plan, (size_t)size, &error),
                                      &error)
               : nullptr;
}

static PyObject *list_unmet_goals(PyObject *, PyObject *args) {
    bw_search *search;
    Py_buffer keys;
    if (!PyArg_ParseTuple(args, "O&y*", convert_search, &search, &keys))
        return nullptr;
    size_t index = bw_search_count_met_goals(search, keys.buf, (size_t)keys.len / sizeof(uint32_t));
    PyBuffer_Release(&keys);
    PyObject *goals = PyList_New(0);
    for (const char *goal; goals && (goal = bw_search_get_goal(search, index)); index++)
        if (!list_append_steal(goals, PyUnicode_FromString(goal)))
            Py_CLEAR(goals);
    return goals;
}

static PyObject *run_round(PyObject *, PyObject *args) {
    bw_search *search;
    unsigned max_threads;
    if (!PyArg_ParseTuple(args, "O&I", convert_search, &search, &max_threads))
        return nullptr;
    PyThreadState *thread = PyEval_SaveThread();
    bool has_run = bw_search_run_round(search, max_threads);
    PyEval_RestoreThread(thread);
    return PyBool_FromLong(has_run);
}

static PyObject *begin_round(PyObject *, PyObject *capsule) {
    bw_search *search;
    if (!convert_search(capsule, (void *)&search))
        return nullptr;
    size_t task_count = bw_search_begin_round(search);
    PyObject *tasks = PyList_New(0);
    for (size_t i = 0, size; tasks && i < task_count; i++) {
        const char *task = bw_search_get_task(search, i, &size);
        if (!list_append_steal(tasks, PyBytes_FromStringAndSize(task, (Py_ssize_t)size)))
            Py_CLEAR(tasks);
    }
    return tasks;
}

static PyObject *run_task(PyObject *, PyObject *args) {
    bw_search *search;
    const char *task;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, "O&y#", convert_search, &search, &task, &size))
        return nullptr;
    bw_error error;
    size_t result_size;
    PyThreadState *thread = PyEval_SaveThread();
    const char *result = bw_search_run_task(search, task, (size_t)size, &result_size, &error);
    PyEval_RestoreThread(thread);
    return result ? PyBytes_FromStringAndSize(result, (Py_ssize_t)result_size)
                  : raise_error(&error);
}

static PyObject *set_result(PyObject *, PyObject *args) {
    bw_search *search;
    const char *result;
    Py_ssize_t index, size;
    bw_error error;
    return PyArg_ParseTuple(args, "O&ny#", convert_search, &search, &index, &result, &size)
               ? return_none_or_raise(
                     bw_search_set_result(search, (size_t)index, result, (size_t)size, &error),
                     &error)
               : nullptr;
}

static PyObject *get_progress(PyObject *, PyObject *capsule) {
    bw_search *search;
    if (!convert_search(capsule, (void *)&search))
        return nullptr;
    bw_search_progress progress = bw_search_get_progress(search);
    return Py_BuildValue("IIKK", progress.goal_count, progress.met_goal_count,
                         (unsigned long long)progress.simulated_ticks,
                         (unsigned long long)progress.route_ticks);
}

/* Makes the world the end of the route, and returns the description and each goal's tick. */
static PyObject *read_route(PyObject *, PyObject *args) {
    bw_search *search;
    world_object *destination;
    if (!PyArg_ParseTuple(args, "O&O&", convert_search, &search, convert_world, &destination))
        return nullptr;
    char *description = bw_search_describe(search);
    bw_world *world = bw_search_replay_route(search);
    set_keep_flags(destination, BW_KEEP_RUN, true);
    bw_world_assign(destination->world, world);
    bw_world_free(world);

    uint32_t met_count = bw_search_get_progress(search).met_goal_count;
    uint64_t *ticks = PyMem_Calloc(met_count + 1, sizeof *ticks);
    PyObject *tick_list = ticks ? PyList_New(0) : PyErr_NoMemory();
    if (tick_list)
        bw_search_list_goal_ticks(search, ticks);
    for (uint32_t i = 0; ticks && tick_list && i < met_count; i++)
        if (!list_append_steal(tick_list, PyLong_FromUnsignedLongLong(ticks[i])))
            Py_CLEAR(tick_list);
    PyMem_Free(ticks);
    PyObject *result = Py_BuildValue("sN", description, tick_list);
    bw_free(description);
    return result;
}

static PyObject *draw_search(PyObject *, PyObject *capsule) {
    bw_search *search;
    if (!convert_search(capsule, (void *)&search))
        return nullptr;
    bw_error error;
    size_t size;
    void *bytes = bw_search_draw_png(search, &size, &error);
    return bytes ? create_bytes_and_free(bytes, size) : raise_error(&error);
}

static PyObject *save_checkpoint(PyObject *, PyObject *args) {
    bw_search *search;
    const char *path;
    if (!PyArg_ParseTuple(args, "O&y", convert_search, &search, &path))
        return nullptr;
    bw_error error;
    return return_none_or_raise(bw_search_write_checkpoint(search, path, &error), &error);
}

static PyObject *load_checkpoint(PyObject *, PyObject *args) {
    bw_search *search;
    const char *path;
    if (!PyArg_ParseTuple(args, "O&y", convert_search, &search, &path))
        return nullptr;
    bw_error error;
    return return_none_or_raise(bw_search_resume(search, path, &error), &error);
}

PyMethodDef search_functions[] = {{"open_search", open_search, METH_VARARGS},
                                  {"add_search_goal", add_goal, METH_VARARGS},
                                  {"add_search_plan", add_plan, METH_VARARGS},
                                  {"list_unmet_goals", list_unmet_goals, METH_VARARGS},
                                  {"run_search_round", run_round, METH_VARARGS},
                                  {"begin_search_round", begin_round, METH_O},
                                  {"run_search_task", run_task, METH_VARARGS},
                                  {"set_search_result", set_result, METH_VARARGS},
                                  {"get_search_progress", get_progress, METH_O},
                                  {"read_search_route", read_route, METH_VARARGS},
                                  {"draw_search", draw_search, METH_O},
                                  {"write_search_checkpoint", save_checkpoint, METH_VARARGS},
                                  {"resume_search", load_checkpoint, METH_VARARGS},
                                  {0}};
