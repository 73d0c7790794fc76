/* Ticking many worlds at once, with the GIL released. */
#include "extension.h"

static world_object *get_world_object(PyObject *worlds, size_t index) {
    return (world_object *)PyTuple_GetItem(worlds, (Py_ssize_t)index);
}

/* The kit would reject only the worlds with an invalid mask, and tick the rest. */
static bool check_masks(const bw_world *world, const int64_t *keys, size_t count) {
    uint64_t combined_mask = 0;
    for (size_t i = 0; i < count; i++)
        combined_mask |= (uint64_t)keys[i];
    unsigned highest_bit = 0;
    while (combined_mask >> highest_bit > 1)
        highest_bit++;
    return bw_world_key_name(world, highest_bit) ||
           raise_invalid_argument("keys has a mask with bits outside this world's key_names");
}

static bool tick_without_gil(bw_world **worlds, const int64_t *keys, size_t count, uint32_t ticks,
                             unsigned threads) {
    bw_input *inputs = PyMem_Calloc(count, sizeof *inputs);
    if (!inputs)
        return PyErr_NoMemory();
    for (size_t i = 0; i < count; i++)
        inputs[i].keys = (uint32_t)keys[i];
    bw_error error;
    PyThreadState *thread = PyEval_SaveThread();
    bool ok = bw_tick_worlds(worlds, inputs, count, ticks, threads, &error);
    PyEval_RestoreThread(thread);
    PyMem_Free(inputs);
    return ok || raise_error(&error);
}

bool tick_world_objects(PyObject *objects, const int64_t *keys, size_t count, uint32_t ticks,
                        unsigned threads, bool with_events) {
    bw_world **worlds = (bw_world **)PyMem_Calloc(count, sizeof(bw_world *));
    if (!worlds)
        return PyErr_NoMemory();
    size_t busy_count = 0;
    for (world_object *wrapper;
         busy_count < count &&
         convert_world((PyObject *)get_world_object(objects, busy_count), &wrapper);
         busy_count++) {
        wrapper->is_busy = true;
        set_keep_flags(wrapper, BW_KEEP_EVENTS, with_events);
        worlds[busy_count] = wrapper->world;
    }
    bool ok = busy_count == count && check_masks(worlds[0], keys, count) &&
              tick_without_gil(worlds, keys, count, ticks, threads);
    while (busy_count)
        get_world_object(objects, --busy_count)->is_busy = false;
    PyMem_Free((void *)worlds);
    return ok;
}

static PyObject *tick_worlds(PyObject *, PyObject *args) {
    PyObject *worlds;
    Py_buffer keys;
    unsigned ticks, threads;
    int with_events;
    if (!PyArg_ParseTuple(args, "O!y*IIp", &PyTuple_Type, &worlds, &keys, &ticks, &threads,
                          &with_events))
        return nullptr;
    size_t count = (size_t)PyTuple_Size(worlds);
    bool ok = count && (size_t)keys.len == count * sizeof(int64_t)
                  ? tick_world_objects(worlds, keys.buf, count, ticks, threads, with_events)
                  : PyErr_Format(PyExc_ValueError, "expected keys for each world") != nullptr;
    PyBuffer_Release(&keys);
    PyObject *events = ok ? PyList_New(0) : nullptr;
    for (size_t i = 0; events && with_events && i < count; i++)
        if (!list_append_steal(events, get_tick_events(get_world_object(worlds, i)->world)))
            Py_CLEAR(events);
    return events;
}

PyMethodDef batch_functions[] = {{"tick_worlds", tick_worlds, METH_VARARGS}, {0}};
