/* A game set is immutable once it is constructed, so worlds on any thread may share it. */
#include "extension.h"

/* `file` is a path, as bytes, or a pair of a name and the contents. */
static bool add_file(bw_games *games, PyObject *file) {
    const char *name, *contents = nullptr;
    Py_ssize_t size;
    bw_error error;
    if (!(PyTuple_Check(file) ? PyArg_ParseTuple(file, "yy#", &name, &contents, &size)
                              : PyArg_Parse(file, "y", &name)))
        return false;
    return (contents ? bw_games_add_bytes(games, name, contents, (size_t)size, &error)
                     : bw_games_add_file(games, name, &error)) ||
           raise_error(&error);
}

/* `args` is whether the built-in data may replace a missing game, then the files; or None alone,
 * for the files in BEEBWORLD_GAME. */
static bw_games *open_files(PyObject *args) {
    bw_error error;
    PyObject *allows_built_in_data = PyTuple_Size(args) ? PyTuple_GetItem(args, 0) : Py_None;
    bw_games *games =
        allows_built_in_data == Py_None ? bw_games_open(nullptr, &error) : bw_games_new();
    bool ok = games || raise_error(&error);
    for (Py_ssize_t i = 1; ok && i < PyTuple_Size(args); i++)
        ok = PyErr_CheckSignals() == 0 && add_file(games, PyTuple_GetItem(args, i));
    if (ok && allows_built_in_data == Py_True)
        bw_games_allow_built_in_data(games, true);
    if (ok && (bw_games_check(games, &error) || raise_error(&error)))
        return games;
    bw_games_free(games);
    return nullptr;
}

static PyObject *games_new(PyTypeObject *type, PyObject *args, PyObject *) {
    PyObject *self = PyType_GenericAlloc(type, 0);
    if (self && !(((games_object *)self)->games = open_files(args)))
        Py_CLEAR(self);
    return self;
}

static void games_dealloc(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    bw_games_free(((games_object *)self)->games);
    (__extension__(freefunc) PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

/* Call it only before any world uses `self`. */
static PyObject *games_choose_edition(PyObject *self, PyObject *name) {
    const char *edition;
    bw_error error;
    if (!PyArg_Parse(name, "s", &edition))
        return nullptr;
    return bw_games_choose(((games_object *)self)->games, edition, &error) ? Py_NewRef(Py_None)
                                                                           : raise_error(&error);
}

static PyObject *games_list_entries(PyObject *self, PyObject *) {
    PyObject *list = PyList_New(0);
    const bw_found *entry;
    for (size_t i = 0; list && (entry = bw_games_found(((games_object *)self)->games, i)); i++)
        if (!list_append_steal(
                list, Py_BuildValue(
                          "(NsssNsNNN)", PyUnicode_DecodeFSDefault(entry->title), entry->world,
                          entry->version, entry->variant, PyUnicode_DecodeFSDefault(entry->place),
                          entry->fingerprint, PyBool_FromLong(entry->is_scene),
                          PyBool_FromLong(entry->modified), PyBool_FromLong(entry->verifiable))))
            Py_CLEAR(list);
    return list;
}

static PyObject *games_list_files(PyObject *self, PyObject *) {
    PyObject *list = PyList_New(0);
    const char *name, *bytes;
    size_t size;
    for (size_t i = 0;
         list && (bytes = bw_games_file(((games_object *)self)->games, i, &name, &size)); i++)
        if (!list_append_steal(list, Py_BuildValue("(yy#)", name, bytes, (Py_ssize_t)size)))
            Py_CLEAR(list);
    return list;
}

static PyObject *games_allows_built_in_data(PyObject *self, PyObject *) {
    return PyBool_FromLong(bw_games_allows_built_in_data(((games_object *)self)->games));
}

static PyMethodDef methods[] = {{"_allows_built_in_data", games_allows_built_in_data, METH_NOARGS},
                                {"_list_entries", games_list_entries, METH_NOARGS},
                                {"_list_files", games_list_files, METH_NOARGS},
                                {"_choose_edition", games_choose_edition, METH_O},
                                {0}};

static PyType_Slot slots[] = {{Py_tp_new, SLOT(games_new)},
                              {Py_tp_dealloc, SLOT(games_dealloc)},
                              {Py_tp_methods, methods},
                              {0}};

PyType_Spec games_spec = {"beebworld._core.Games", sizeof(games_object), 0,
                          Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
