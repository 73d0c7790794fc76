/* Most ticks repeat an earlier tick's events, such as a flame that is added and removed. Copying a
 * cached list is several times as fast as parsing the JSON again. */
#include "extension.h"

#include <string.h>

enum { MAX_CACHED_LENGTH = 1024, MAX_CACHE_ENTRIES = 4096 };

/* Maps the bytes of the JSON to a list that is never returned to a caller. */
static PyObject *event_cache;

static PyObject *copy_events(PyObject *events) {
    PyObject *copies = PyList_New(0);
    for (Py_ssize_t i = 0; copies && i < PyList_Size(events); i++)
        if (!list_append_steal(copies, PyDict_Copy(PyList_GetItem(events, i))))
            Py_CLEAR(copies);
    return copies;
}

static PyObject *parse_and_cache_events(PyObject *key) {
    if (PyDict_Size(event_cache) == MAX_CACHE_ENTRIES)
        PyDict_Clear(event_cache);
    PyObject *events = parse_json(PyBytes_AsString(key));
    if (events && PyDict_SetItem(event_cache, key, events) != 0)
        Py_CLEAR(events);
    return events;
}

PyObject *get_tick_events(const bw_world *world) {
    const char *source = bw_world_events(world);
    if (strcmp(source, "[]") == 0)
        return PyList_New(0);
    bool is_flat = !strstr(source, ":[") && !strstr(source, ":{");
    if (!is_flat || strlen(source) > MAX_CACHED_LENGTH)
        return parse_json(source);
    PyObject *key =
        event_cache || (event_cache = PyDict_New()) ? PyBytes_FromString(source) : nullptr;
    if (!key)
        return nullptr;
    PyObject *events = Py_XNewRef(PyDict_GetItem(event_cache, key));
    if (!events)
        events = parse_and_cache_events(key);
    PyObject *copies = events ? copy_events(events) : nullptr;
    Py_XDECREF(events);
    Py_DECREF(key);
    return copies;
}
