/* A world's level, and its inspection. */
#include "extension.h"

#include <beebworld/inspect.h>
#include <beebworld/level.h>

static PyObject *read_level(PyObject *, PyObject *args) {
    world_object *self;
    if (!PyArg_ParseTuple(args, "O&", convert_world, &self))
        return nullptr;
    bw_error error;
    char *level = bw_world_write_level(self->world, true, &error);
    return level ? parse_and_free_json(level) : raise_error(&error);
}

static PyObject *inspect_world(PyObject *, PyObject *args) {
    world_object *self, *previous = nullptr;
    PyObject *previous_object;
    int is_json, with_fixtures;
    if (!PyArg_ParseTuple(args, "O&Opp", convert_world, &self, &previous_object, &is_json,
                          &with_fixtures) ||
        (previous_object != Py_None && !convert_world(previous_object, (void *)&previous)))
        return nullptr;
    bw_error error;
    unsigned flags = (is_json ? BW_INSPECT_JSON : 0) | (with_fixtures ? BW_INSPECT_FIXTURES : 0);
    char *report =
        bw_world_inspect(self->world, previous ? previous->world : nullptr, flags, &error);
    if (!report)
        return raise_error(&error);
    PyObject *result = is_json ? parse_json(report) : PyUnicode_FromString(report);
    bw_free(report);
    return result;
}

PyMethodDef level_functions[] = {
    {"read_level", read_level, METH_VARARGS}, {"inspect_world", inspect_world, METH_VARARGS}, {0}};
