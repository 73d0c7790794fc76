/* Ticks and steps of one world. */
#include "extension.h"

#include <string.h>

enum {
    MAX_TICKS_WITH_GIL = 64,        /* releasing the GIL would dominate so short a run */
    TICKS_PER_SIGNAL_CHECK = 20000, /* so that KeyboardInterrupt is prompt */
};

static PyObject *list_key_names(PyObject *, PyObject *object) {
    world_object *self;
    PyObject *names = convert_world(object, &self) ? PyList_New(0) : nullptr;
    for (unsigned bit = 0; names && bw_world_key_name(self->world, bit); bit++)
        if (!list_append_steal(names, PyUnicode_FromString(bw_world_key_name(self->world, bit))))
            Py_CLEAR(names);
    return names;
}

static PyObject *find_key(PyObject *, PyObject *args) {
    world_object *self;
    const char *name;
    if (!PyArg_ParseTuple(args, "O&s", convert_world, &self, &name))
        return nullptr;
    bw_error error;
    uint32_t mask = bw_world_find_key(self->world, name, &error);
    return mask ? PyLong_FromUnsignedLong(mask) : raise_error(&error);
}

/* The fast path, which accepts only a key's exact name. */
static bool add_key(const bw_world *world, PyObject *key, uint32_t *mask) {
    Py_ssize_t length = 0;
    const char *name = PyUnicode_Check(key) ? PyUnicode_AsUTF8AndSize(key, &length) : nullptr,
               *key_name;
    for (unsigned bit = 0; name && (key_name = bw_world_key_name(world, bit)); bit++) {
        if (key_name[0] == name[0] && strcmp(key_name, name) == 0 &&
            strlen(name) == (size_t)length) {
            *mask |= UINT32_C(1) << bit;
            return true;
        }
    }
    return false;
}

static bool read_integer(PyObject *object, uint32_t max, uint32_t *number) {
    long long value =
        PyIndex_Check(object) && !PyBool_Check(object) ? PyLong_AsLongLong(object) : -1;
    *number = (uint32_t)value;
    /* NumPy's booleans can convert to 0 or 1, so those values need the slow path's check. */
    return value >= (PyLong_Check(object) ? 0 : 2) && value <= max;
}

static bool read_keys(const bw_world *world, PyObject *keys, uint32_t *mask) {
    bool is_list = PyList_Check(keys);
    if (!is_list && !PyTuple_Check(keys))
        return add_key(world, keys, mask) || read_integer(keys, UINT32_MAX, mask);
    for (Py_ssize_t i = PyObject_Size(keys); i-- > 0;)
        if (!add_key(world, (is_list ? PyList_GetItem : PyTuple_GetItem)(keys, i), mask))
            return false;
    return true;
}

enum { TICKS, KEYS, TIMING, PARAMETER_COUNT };

static bool parse_tick_arguments(PyObject *const *args, Py_ssize_t count, PyObject *names,
                                 PyObject *values[PARAMETER_COUNT]) {
    static const char *const parameters[] = {"ticks", "keys", "timing"};
    bool ok = count <= TIMING;
    for (Py_ssize_t i = 0; ok && i < count; i++)
        values[i] = args[i];
    for (Py_ssize_t i = 0; ok && names && i < PyTuple_Size(names); i++) {
        int index = 0;
        while (index < PARAMETER_COUNT &&
               PyUnicode_CompareWithASCIIString(PyTuple_GetItem(names, i), parameters[index]))
            index++;
        ok = index < PARAMETER_COUNT && !values[index];
        if (ok)
            values[index] = args[count + i];
    }
    if (!ok)
        PyErr_SetString(PyExc_TypeError, "expected tick(ticks=1, keys=(), *, timing=None)");
    return ok;
}

static PyObject *run_ticks(world_object *self, uint32_t ticks, uint32_t keys) {
    bw_error error;
    set_keep_flags(self, BW_KEEP_EVENTS, true);
    self->is_busy = true;
    PyThreadState *thread = ticks > MAX_TICKS_WITH_GIL ? PyEval_SaveThread() : nullptr;
    int64_t tick_count = bw_world_tick(self->world, (bw_input){keys}, ticks, &error);
    if (thread)
        PyEval_RestoreThread(thread);
    self->is_busy = false;
    return tick_count < 0 ? raise_error(&error) : get_tick_events(self->world);
}

/* A long run, or any arguments that the fast path does not accept, go to World._tick_as_step. */
PyObject *world_tick(PyObject *object, PyObject *const *args, Py_ssize_t count, PyObject *names) {
    world_object *self = (world_object *)object;
    PyObject *values[PARAMETER_COUNT] = {0};
    if (!check_not_busy(self) || !parse_tick_arguments(args, count, names, values))
        return nullptr;
    uint32_t ticks = 1, keys = 0;
    if ((!values[TICKS] || read_integer(values[TICKS], TICKS_PER_SIGNAL_CHECK, &ticks)) &&
        (!values[KEYS] || read_keys(self->world, values[KEYS], &keys)) &&
        (!values[TIMING] || values[TIMING] == Py_None))
        return run_ticks(self, ticks, keys);
    PyErr_Clear();
    return PyObject_CallMethod(object, "_tick_as_step", "NNO",
                               values[TICKS] ? Py_NewRef(values[TICKS]) : PyLong_FromLong(1),
                               values[KEYS] ? Py_NewRef(values[KEYS]) : PyTuple_New(0),
                               values[TIMING] ? values[TIMING] : Py_None);
}

typedef struct signal_checker {
    PyThreadState *thread;
    unsigned ticks;
    bool is_interrupted;
} signal_checker;

static bool check_signals(void *context) {
    signal_checker *checker = context;
    if (++checker->ticks % TICKS_PER_SIGNAL_CHECK == 0) {
        PyEval_RestoreThread(checker->thread);
        checker->is_interrupted = PyErr_CheckSignals() != 0;
        checker->thread = PyEval_SaveThread();
    }
    return !checker->is_interrupted;
}

static PyObject *run_step(PyObject *, PyObject *args) {
    world_object *self;
    const char *source;
    if (!PyArg_ParseTuple(args, "O&s", convert_world, &self, &source))
        return nullptr;
    bw_error error;
    self->is_busy = true;
    signal_checker checker = {PyEval_SaveThread()};
    char *result =
        bw_world_step(self->world, source, &(bw_watcher){check_signals, nullptr, &checker}, &error);
    PyEval_RestoreThread(checker.thread);
    self->is_busy = false;
    if (checker.is_interrupted) {
        bw_free(result);
        return nullptr;
    }
    return result ? parse_and_free_json(result) : raise_error(&error);
}

/* `context` points to the list, which becomes NULL after a failure. */
static void collect_tick_step(void *context, const char *step, uint32_t ticks) {
    PyObject **steps = (PyObject **)context;
    if (*steps && ticks && !list_append_steal(*steps, parse_json(step)))
        Py_CLEAR(*steps);
}

/* Returns the scene's tick steps, each with "keys" and a count above 0. */
static PyObject *list_tick_steps(PyObject *, PyObject *object) {
    world_object *self;
    PyObject *steps = convert_world(object, &self) ? PyList_New(0) : nullptr;
    if (steps)
        bw_world_visit_steps(self->world, collect_tick_step, (void *)&steps);
    return steps;
}

typedef struct stage_collector {
    const bw_world *world;
    PyObject *stages; /* NULL after a failure */
} stage_collector;

static void collect_stage(void *context, const bw_event *event) {
    stage_collector *collector = context;
    if (!collector->stages)
        return;
    bw_explanation *explanation = bw_world_explain(collector->world, event);
    PyObject *values = PyList_New(0);
    for (int i = 0; values && i < BW_EVENT_VALUES; i++)
        if (explanation->value_names[i] &&
            !list_append_steal(
                values, Py_BuildValue("(si)", explanation->value_names[i], event->values[i])))
            Py_CLEAR(values);
    if (!list_append_steal(collector->stages,
                           Py_BuildValue("(sissIN)", explanation->stage, event->slot,
                                         explanation->sentence, explanation->routine,
                                         explanation->address, values)))
        Py_CLEAR(collector->stages);
    bw_free(explanation);
}

static PyObject *explain_tick(PyObject *, PyObject *args) {
    world_object *self;
    unsigned keys;
    if (!PyArg_ParseTuple(args, "O&I", convert_world, &self, &keys))
        return nullptr;
    bw_error error;
    stage_collector collector = {self->world, PyList_New(0)};
    self->is_busy = true;
    bw_world_observe(self->world, &(bw_observer){collect_stage, &collector});
    int64_t tick_count = bw_world_tick(self->world, (bw_input){keys}, 1, &error);
    bw_world_observe(self->world, nullptr);
    self->is_busy = false;
    if (tick_count >= 0)
        return collector.stages;
    Py_XDECREF(collector.stages);
    return raise_error(&error);
}

PyMethodDef tick_functions[] = {
    {"list_key_names", list_key_names, METH_O},   {"find_key", find_key, METH_VARARGS},
    {"run_step", run_step, METH_VARARGS},         {"list_tick_steps", list_tick_steps, METH_O},
    {"explain_tick", explain_tick, METH_VARARGS}, {0}};
