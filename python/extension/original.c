/* Reading and comparing the state of the original as it runs in an emulator. */
#include "extension.h"

#define CAPSULE_NAME "beebworld.original"

static void free_original(PyObject *capsule) {
    bw_original_free(PyCapsule_GetPointer(capsule, CAPSULE_NAME));
}

static PyObject *open_original(PyObject *, PyObject *object) {
    world_object *self;
    if (!convert_world(object, &self))
        return nullptr;
    bw_error error;
    bw_original *original = bw_original_open(self->world, &error);
    return original ? PyCapsule_New(original, CAPSULE_NAME, free_original) : raise_error(&error);
}

static int convert_original(PyObject *capsule, void *address) {
    return (*(void **)address = PyCapsule_GetPointer(capsule, CAPSULE_NAME)) != nullptr;
}

static PyObject *map_address(PyObject *, PyObject *args) {
    bw_original *original;
    unsigned short address;
    int is_code;
    if (!PyArg_ParseTuple(args, "O&Hp", convert_original, &original, &address, &is_code))
        return nullptr;
    return PyLong_FromLong(bw_original_address(original, address, is_code));
}

typedef enum memory_operation { READ_STATE, COMPARE_STATE, COMPARE_VIEW } memory_operation;

/* Returns None, or for a comparison the description of the first difference. */
static PyObject *apply_memory_operation(memory_operation operation, PyObject *args) {
    bw_original *original;
    world_object *self;
    Py_buffer memory;
    if (!PyArg_ParseTuple(args, "O&O&y*", convert_original, &original, convert_world, &self,
                          &memory))
        return nullptr;
    bw_error error;
    bool has_valid_size = memory.len == BW_ORIGINAL_MEMORY;
    bool ok = has_valid_size &&
              (operation == READ_STATE ? bw_original_read(original, memory.buf, self->world, &error)
               : operation == COMPARE_STATE
                   ? bw_original_agrees(original, memory.buf, self->world, &error)
                   : bw_original_view_agrees(original, memory.buf, self->world, &error));
    PyBuffer_Release(&memory);
    if (!has_valid_size)
        return raise_invalid_argument("memory has the wrong size; expected 65536 bytes");
    if (!ok && (operation == READ_STATE || error.code != BW_ERROR_MISMATCH))
        return raise_error(&error);
    return Py_BuildValue("s", ok ? nullptr : error.message);
}

static PyObject *read_memory(PyObject *, PyObject *args) {
    return apply_memory_operation(READ_STATE, args);
}

static PyObject *compare_state(PyObject *, PyObject *args) {
    return apply_memory_operation(COMPARE_STATE, args);
}

static PyObject *compare_view(PyObject *, PyObject *args) {
    return apply_memory_operation(COMPARE_VIEW, args);
}

PyMethodDef original_functions[] = {
    {"open_original", open_original, METH_O},     {"map_address", map_address, METH_VARARGS},
    {"read_memory", read_memory, METH_VARARGS},   {"compare_state", compare_state, METH_VARARGS},
    {"compare_view", compare_view, METH_VARARGS}, {0}};
