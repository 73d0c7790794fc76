/* Creating, copying and saving a world. */
#include "extension.h"

#include <string.h>
#include <structmember.h>

bool check_not_busy(const world_object *self) {
    if (self->is_busy)
        PyErr_SetString(PyExc_RuntimeError,
                        "this world is being ticked already; give each thread a copy()");
    return !self->is_busy;
}

int convert_world(PyObject *object, void *address) {
    if (!PyObject_TypeCheck(object, (PyTypeObject *)world_class)) {
        PyErr_Format(PyExc_TypeError, "expected a World, not %R", (PyObject *)Py_TYPE(object));
        return 0;
    }
    *(world_object **)address = (world_object *)object;
    return check_not_busy((world_object *)object);
}

void set_keep_flags(world_object *self, unsigned flags, bool enabled) {
    unsigned keep_flags = enabled ? self->keep_flags | flags : self->keep_flags & ~flags;
    if (keep_flags != self->keep_flags)
        bw_world_keep(self->world, self->keep_flags = keep_flags);
}

static PyObject *wrap_world(PyTypeObject *type, bw_world *world, PyObject *games,
                            PyObject *source_file, unsigned keep_flags) {
    world_object *self = (world_object *)PyType_GenericAlloc(type, 0);
    if (!self) {
        bw_world_free(world);
        return nullptr;
    }
    self->world = world;
    self->games = Py_NewRef(games);
    self->source_file = Py_NewRef(source_file);
    set_keep_flags(self, keep_flags, true);
    return (PyObject *)self;
}

static PyObject *world_new(PyTypeObject *type, PyObject *args, PyObject *) {
    const char *name, *contents;
    Py_ssize_t size;
    PyObject *games;
    int is_recorded;
    if (!PyArg_ParseTuple(args, "yz#Op;use beebworld.load() to create a World", &name, &contents,
                          &size, &games, &is_recorded))
        return nullptr;
    if (games != Py_None && !PyObject_TypeCheck(games, (PyTypeObject *)games_class))
        return PyErr_Format(PyExc_TypeError, "games must come from open_games(), not be %R", games);
    const bw_games *data = games == Py_None ? nullptr : ((games_object *)games)->games;
    bw_error error;
    PyThreadState *thread = PyEval_SaveThread();
    bw_world *world = contents ? bw_world_read(name, contents, (size_t)size, data, &error)
                               : bw_world_open(name, data, &error);
    PyEval_RestoreThread(thread);
    return world ? wrap_world(type, world, games, Py_None, is_recorded ? BW_KEEP_RUN : 0)
                 : raise_error(&error);
}

static void world_dealloc(PyObject *object) {
    world_object *self = (world_object *)object;
    PyTypeObject *type = Py_TYPE(object);
    bw_world_free(self->world);
    Py_DECREF(self->games);
    Py_XDECREF(self->source_file);
    (__extension__(freefunc) PyType_GetSlot(type, Py_tp_free))(object);
    Py_DECREF(type);
}

static PyObject *world_copy(world_object *self, PyObject *) {
    return check_not_busy(self) ? wrap_world(Py_TYPE((PyObject *)self), bw_world_copy(self->world),
                                             self->games, self->source_file, self->keep_flags)
                                : nullptr;
}

static void replace_reference(PyObject **member, PyObject *value) {
    PyObject *previous = *member;
    *member = Py_NewRef(value);
    Py_DECREF(previous);
}

static PyObject *world_restore(world_object *self, PyObject *other) {
    world_object *source;
    if (!check_not_busy(self) || !convert_world(other, &source))
        return nullptr;
    if (bw_world_form(self->world) != bw_world_form(source->world))
        return raise_invalid_argument("a world can be restored only from one of the same form");
    set_keep_flags(self, BW_KEEP_RUN, source->keep_flags & BW_KEEP_RUN);
    bw_world_assign(self->world, source->world);
    replace_reference(&self->source_file, source->source_file);
    replace_reference(&self->games, source->games);
    Py_RETURN_NONE;
}

static PyObject *create_string_and_free(char *text) {
    PyObject *string = Py_BuildValue("s", text);
    bw_free(text);
    return string;
}

static PyObject *world_write_scene(world_object *self, PyObject *is_indented) {
    return check_not_busy(self)
               ? create_string_and_free(bw_world_write(self->world, is_indented == Py_True))
               : nullptr;
}

static PyObject *world_export_run(world_object *self, PyObject *is_indented) {
    if (!check_not_busy(self))
        return nullptr;
    bw_error error;
    char *run = bw_world_export_run(self->world, is_indented == Py_True, &error);
    return run ? create_bytes_and_free(run, strlen(run)) : raise_error(&error);
}

static PyObject *world_restore_history(world_object *self, PyObject *args) {
    unsigned long long ticks;
    const char *run;
    Py_ssize_t size;
    if (!check_not_busy(self) || !PyArg_ParseTuple(args, "Kz#", &ticks, &run, &size))
        return nullptr;
    bw_error error;
    return bw_world_restore_history(self->world, ticks, run, &error) ? Py_NewRef(Py_None)
                                                                     : raise_error(&error);
}

static PyObject *world_is_recorded(world_object *self, void *) {
    return PyBool_FromLong(self->keep_flags & BW_KEEP_RUN);
}

static PyObject *world_get_source(world_object *self, PyObject *) {
    return check_not_busy(self) ? create_string_and_free(bw_world_source(self->world)) : nullptr;
}

static PyObject *world_encode_snapshot(world_object *self, PyObject *) {
    if (!check_not_busy(self))
        return nullptr;
    size_t size;
    void *bytes = bw_world_snapshot(self->world, &size);
    return create_bytes_and_free(bytes, size);
}

static PyObject *world_encode_saved_game(world_object *self, PyObject *) {
    if (!check_not_busy(self))
        return nullptr;
    size_t size;
    bw_error error;
    void *bytes = bw_world_saved_game(self->world, &size, &error);
    return bytes ? create_bytes_and_free(bytes, size) : raise_error(&error);
}

static PyObject *world_save_game(world_object *self, PyObject *encoded_path) {
    const char *path;
    if (!check_not_busy(self) || !PyArg_Parse(encoded_path, "y", &path))
        return nullptr;
    size_t size;
    bw_error error;
    void *bytes = bw_world_saved_game(self->world, &size, &error);
    bw_output_kind kind =
        bw_world_exile_data(self->world) ? BW_OUTPUT_EXILE_SAVE : BW_OUTPUT_ELITE_COMMANDER;
    PyObject *result = bytes ? write_output_file(path, kind, bytes, size) : raise_error(&error);
    bw_free(bytes);
    return result;
}

static PyObject *world_get_hash(world_object *self, PyObject *) {
    return check_not_busy(self) ? PyLong_FromUnsignedLongLong(bw_world_hash(self->world)) : nullptr;
}

static PyObject *world_get_quick_hash(world_object *self, PyObject *) {
    return check_not_busy(self) ? PyLong_FromUnsignedLongLong(bw_world_quick_hash(self->world))
                                : nullptr;
}

static PyObject *world_get_slot_type(world_object *self, PyObject *number) {
    int slot;
    return check_not_busy(self) && PyArg_Parse(number, "i", &slot)
               ? Py_BuildValue("s", bw_world_type_in(self->world, slot))
               : nullptr;
}

static PyObject *world_get_form(world_object *self, void *) {
    return PyLong_FromLong(bw_world_form(self->world));
}

static PyObject *world_get_tick_count(world_object *self, void *) {
    return check_not_busy(self) ? PyLong_FromUnsignedLongLong(bw_world_ticks(self->world))
                                : nullptr;
}

static PyObject *world_is_over(world_object *self, void *) {
    return check_not_busy(self) ? PyBool_FromLong(bw_world_is_over(self->world)) : nullptr;
}

static PyObject *world_is_headless(world_object *self, void *) {
    return check_not_busy(self) ? PyBool_FromLong(bw_world_is_headless(self->world)) : nullptr;
}

static int world_set_headless(world_object *self, PyObject *value, void *) {
    if (!value || !PyBool_Check(value)) {
        PyErr_SetString(PyExc_TypeError, "headless must be True or False");
        return -1;
    }
    bw_error error;
    return check_not_busy(self) && (bw_world_set_headless(self->world, value == Py_True, &error) ||
                                    raise_error(&error))
               ? 0
               : -1;
}

static PyObject *world_get_ending(world_object *self, void *) {
    return check_not_busy(self) ? Py_BuildValue("s", bw_world_ending(self->world)) : nullptr;
}

static PyObject *world_get_note(world_object *self, void *) {
    return check_not_busy(self) ? Py_BuildValue("s", bw_world_note(self->world)) : nullptr;
}

static PyObject *world_get_fingerprint(world_object *self, void *) {
    return check_not_busy(self) ? PyUnicode_FromString(bw_world_fingerprint(self->world)) : nullptr;
}

static PyObject *world_get_notice(world_object *self, void *) {
    return check_not_busy(self) ? Py_BuildValue("s", bw_world_notice(self->world)) : nullptr;
}

/* Read-only, because a tick assumes a valid state, and a run could not replay such a change. */
static int world_get_buffer(PyObject *self, Py_buffer *view, int flags) {
    size_t size;
    void *state = bw_world_state(((world_object *)self)->world, &size);
    return PyBuffer_FillInfo(view, self, state, (Py_ssize_t)size, true, flags);
}

static PyMethodDef methods[] = {
    {"tick", METHOD(world_tick), METH_FASTCALL | METH_KEYWORDS,
     "tick($self, ticks=1, keys=(), *, timing=None)\n--\n\n"
     "Runs `ticks` ticks with `keys` held, or fewer if the run ends. Returns their events."},
    {"copy", METHOD(world_copy), METH_NOARGS,
     "Returns an independent copy, which shares the read-only data and the run so far."},
    {"restore", METHOD(world_restore), METH_O,
     "Makes this world a copy of another of the same form. Its views remain valid."},
    {"snapshot", METHOD(world_encode_snapshot), METH_NOARGS,
     "Returns the state in the C library's snapshot format."},
    {"saved_game", METHOD(world_encode_saved_game), METH_NOARGS,
     "Returns the bytes of Exile's saved game or Elite's commander."},
    {"hash", METHOD(world_get_hash), METH_NOARGS, "Returns a 64-bit hash of the state."},
    {"quick_hash", METHOD(world_get_quick_hash), METH_NOARGS,
     "Returns a faster hash for searches, which may differ between releases."},
    {"type_in", METHOD(world_get_slot_type), METH_O,
     "Returns the name of the type in a slot, or None if it is empty."},
    {"_save_game", METHOD(world_save_game), METH_O},
    {"_write_scene", METHOD(world_write_scene), METH_O},
    {"_export_run", METHOD(world_export_run), METH_O},
    {"_restore_history", METHOD(world_restore_history), METH_VARARGS},
    {"_get_source", METHOD(world_get_source), METH_NOARGS},
    {0}};

static PyGetSetDef properties[] = {
    {"over", (getter)world_is_over, nullptr, "Whether the run has ended, as by docking or dying."},
    {"headless", (getter)world_is_headless, (setter)world_set_headless,
     "Whether Exile's screen keeps no colours, which is faster and plays identically. Settable."},
    {"fingerprint", (getter)world_get_fingerprint, nullptr,
     "Names the data, as a scene's `data` does."},
    {"notice", (getter)world_get_notice, nullptr, "A warning about this run, or None."},
    {"ending", (getter)world_get_ending, nullptr, "A description of how the run ended, or None."},
    {"note", (getter)world_get_note, nullptr,
     "Its scene's note, such as how exact a state is; or None."},
    {"_form", (getter)world_get_form},
    {"_is_recorded", (getter)world_is_recorded},
    {"ticks", (getter)world_get_tick_count, nullptr,
     "The number of ticks since it was loaded, including those before it was copied."},
    {0}};

static PyMemberDef members[] = {{"_games", T_OBJECT, offsetof(world_object, games), READONLY},
                                {"_source_file", T_OBJECT_EX, offsetof(world_object, source_file)},
                                {0}};

static PyType_Slot slots[] = {{Py_tp_new, SLOT(world_new)},
                              {Py_tp_dealloc, SLOT(world_dealloc)},
                              {Py_tp_methods, methods},
                              {Py_tp_getset, properties},
                              {Py_tp_members, members},
                              {Py_mp_subscript, SLOT(world_get_item)},
                              {Py_bf_getbuffer, SLOT(world_get_buffer)},
                              {0}};

PyType_Spec world_spec = {"beebworld._core.World", sizeof(world_object), 0,
                          Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
