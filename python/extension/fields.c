/* Fields by path, and the tables that describe them. */
#include "extension.h"

#include <string.h>

/* For each form, a dict from each path that has been read to the bytes of its bw_place, or to None
 * if it is not that of one element. */
static PyObject *field_ref_cache[FORM_COUNT];

static PyObject *cache_field_ref(bw_form form, PyObject *path) {
    const char *path_text;
    bw_place field_ref;
    if (!PyArg_Parse(path, "s;a field is named by a path, such as \"objects[0].x\"", &path_text))
        return nullptr;
    bw_field_range range;
    bool is_element = bw_find_place(form, path_text, &field_ref, nullptr);
    if (!is_element && !bw_find_field_range(form, path_text, &range, nullptr))
        return nullptr;
    PyObject *bytes = is_element
                          ? PyBytes_FromStringAndSize((const char *)&field_ref, sizeof field_ref)
                          : Py_NewRef(Py_None);
    bool is_cached = bytes && PyDict_SetItem(field_ref_cache[form], path, bytes) == 0;
    Py_XDECREF(bytes);
    return is_cached ? bytes : nullptr;
}

PyObject *world_get_item(PyObject *object, PyObject *path) {
    world_object *self = (world_object *)object;
    bw_form form = bw_world_form(self->world);
    if (!check_not_busy(self) ||
        (!field_ref_cache[form] && !(field_ref_cache[form] = PyDict_New())))
        return nullptr;
    PyObject *cached_bytes = PyDict_GetItem(field_ref_cache[form], path);
    if ((!cached_bytes && !(cached_bytes = cache_field_ref(form, path))) || cached_bytes == Py_None)
        return PyErr_Occurred() ? nullptr : PyObject_CallMethod(object, "_read_array", "O", path);
    bw_place field_ref;
    memcpy(&field_ref, PyBytes_AsString(cached_bytes), sizeof field_ref);
    return PyLong_FromLongLong(bw_world_get(self->world, &field_ref));
}

static PyObject *find_field_range(PyObject *, PyObject *args) {
    int form;
    const char *path;
    if (!PyArg_ParseTuple(args, "is", &form, &path))
        return nullptr;
    bw_field_range range;
    bw_error error;
    return bw_find_field_range((bw_form)form, path, &range, &error)
               ? Py_BuildValue("(IIIII)", range.field, range.i, range.i_count, range.j,
                               range.j_count)
               : raise_error(&error);
}

static PyObject *create_name_list(const char *const *names) {
    PyObject *list = PyList_New(0);
    for (; list && names && *names; names++)
        if (!list_append_steal(list, PyUnicode_FromString(*names)))
            Py_CLEAR(list);
    return list;
}

/* Returns NumPy's name for the storage type of `row`, or NULL if there is none. */
static const char *get_numpy_dtype(const bw_field *row) {
    static const char *const dtypes[][5] = {{nullptr, "u1", "u2", nullptr, "u4"},
                                            {nullptr, "i1", "i2", nullptr, "i4"}};
    bool is_packed = row->mask || row->encoding == BW_SIGN_MAGNITUDE ||
                     (row->size > 1 && row->flags & BW_FIELD_LOW_BYTE_FIRST);
    return is_packed ? nullptr : dtypes[row->encoding == BW_SIGNED][row->size];
}

static PyObject *describe_fields(PyObject *, PyObject *number) {
    int form;
    PyObject *descriptors = PyArg_Parse(number, "i", &form) ? PyList_New(0) : nullptr;
    bw_field row;
    for (size_t i = 0; descriptors && bw_describe_field((bw_form)form, i, &row); i++)
        if (!list_append_steal(
                descriptors, Py_BuildValue("(ssssLLIIN(IIz))", row.group, row.name, row.meaning,
                                           row.original, (long long)row.min, (long long)row.max,
                                           row.group_count, row.count, create_name_list(row.names),
                                           row.offset, row.stride, get_numpy_dtype(&row))))
            Py_CLEAR(descriptors);
    return descriptors;
}

typedef struct field_block {
    Py_ssize_t field;
    unsigned i, row_count, j, column_count;
} field_block;

static bool gather_element(PyObject *worlds, const field_block *block, size_t element,
                           int64_t *values) {
    bw_place field_ref;
    bw_form first_form = BW_FORM_EXILE_WORLD;
    size_t element_count = (size_t)block->row_count * block->column_count;
    for (Py_ssize_t world_index = 0, world_count = PyTuple_Size(worlds); world_index < world_count;
         world_index++) {
        world_object *wrapper;
        if (!convert_world(PyTuple_GetItem(worlds, world_index), &wrapper))
            return false;
        bw_form form = bw_world_form(wrapper->world);
        if (world_index == 0 &&
            !bw_field_place(first_form = form, (size_t)block->field,
                            block->i + (uint32_t)(element / block->column_count),
                            block->j + (uint32_t)(element % block->column_count), &field_ref))
            return PyErr_Format(PyExc_IndexError, "field %zd has no such element", block->field);
        if (form != first_form)
            return raise_invalid_argument("the worlds of this batch no longer have one form");
        values[(size_t)world_index * element_count + element] =
            bw_world_get(wrapper->world, &field_ref);
    }
    return true;
}

/* Returns a block of one field's elements from each world, as the bytes of 64-bit integers. */
static PyObject *gather_elements(PyObject *, PyObject *args) {
    PyObject *worlds;
    field_block block;
    if (!PyArg_ParseTuple(args, "O!(nIIII)", &PyTuple_Type, &worlds, &block.field, &block.i,
                          &block.row_count, &block.j, &block.column_count))
        return nullptr;
    size_t element_count = (size_t)block.row_count * block.column_count;
    PyObject *bytes = PyByteArray_FromStringAndSize(
        nullptr, PyTuple_Size(worlds) * (Py_ssize_t)(element_count * sizeof(int64_t)));
    for (size_t element = 0; bytes && element < element_count; element++)
        if (!gather_element(worlds, &block, element, (int64_t *)PyByteArray_AsString(bytes)))
            Py_CLEAR(bytes);
    return bytes;
}

PyMethodDef field_functions[] = {{"find_field_range", find_field_range, METH_VARARGS},
                                 {"describe_fields", describe_fields, METH_O},
                                 {"gather_elements", gather_elements, METH_VARARGS},
                                 {0}};
