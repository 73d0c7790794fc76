/* Output files, through the kit's writer. */
#include "extension.h"

static PyObject *check_output(PyObject *, PyObject *args) {
    const char *path;
    int kind;
    if (!PyArg_ParseTuple(args, "yi", &path, &kind))
        return nullptr;
    bw_error error;
    return bw_output_check(path, (bw_output_kind)kind, &error) ? Py_NewRef(Py_None)
                                                               : raise_error(&error);
}

PyObject *write_output_file(const char *path, bw_output_kind kind, const void *bytes, size_t size) {
    bw_error error;
    PyThreadState *thread = PyEval_SaveThread();
    bool ok = bw_output_write(path, kind, bytes, size, &error);
    PyEval_RestoreThread(thread);
    return ok ? Py_NewRef(Py_None) : raise_error(&error);
}

static PyObject *write_output(PyObject *, PyObject *args) {
    const char *path, *bytes;
    int kind;
    Py_ssize_t size;
    return PyArg_ParseTuple(args, "yiy#", &path, &kind, &bytes, &size)
               ? write_output_file(path, (bw_output_kind)kind, bytes, (size_t)size)
               : nullptr;
}

PyMethodDef output_functions[] = {{"check_output", check_output, METH_VARARGS},
                                  {"write_output", write_output, METH_VARARGS},
                                  {0}};
