/* beebworld._core: the kit as Python objects. Only the performance-critical parts are here; the
 * classes in python/beebworld add the rest. _core.pyi gives the signatures. */
#ifndef BEEBWORLD_EXTENSION_H
#define BEEBWORLD_EXTENSION_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <beebworld/kit.h>

enum { FORM_COUNT = BW_FORM_ELITE_GAME + 1 };

typedef struct games_object {
    PyObject head;
    bw_games *games;
} games_object;

typedef struct world_object {
    PyObject head;
    bw_world *world;
    PyObject *games;       /* keeps the data alive; may be None */
    PyObject *source_file; /* None, or the name and bytes of a file that holds its game */
    unsigned keep_flags;
    bool is_busy; /* a thread is modifying `world` without the GIL */
} world_object;

extern PyObject *games_class, *world_class;
extern PyType_Spec games_spec, world_spec;
extern PyMethodDef audio_functions[], batch_functions[], episode_functions[], field_functions[],
    level_functions[], original_functions[], output_functions[], picture_functions[],
    search_functions[], tick_functions[];

/* Raises beebworld.Error, and returns NULL. */
PyObject *raise_error(const bw_error *error);
/* The same, with the code "invalid_argument". */
PyObject *raise_invalid_argument(const char *message);
/* Both parse the JSON in `source`. The second frees it, and returns None for NULL. */
PyObject *parse_json(const char *source);
PyObject *parse_and_free_json(char *source);
/* Returns a copy of `memory`, which the kit allocated, and frees it. */
PyObject *create_bytes_and_free(void *memory, size_t size);
/* Returns the events of the last tick of `world`, as a new list of new dicts. */
PyObject *get_tick_events(const bw_world *world);
/* Appends `item` to `list` and releases the reference to it. Fails if either is NULL. */
bool list_append_steal(PyObject *list, PyObject *item);

/* Returns false and raises RuntimeError if another thread is using `self`. */
bool check_not_busy(const world_object *self);
/* An "O&" converter to a world_object * that is not busy. */
int convert_world(PyObject *object, void *address);
void set_keep_flags(world_object *self, unsigned flags, bool enabled);

/* Writes a file with the GIL released. Returns None, or NULL with an exception. */
PyObject *write_output_file(const char *path, bw_output_kind kind, const void *bytes, size_t size);

/* Ticks the `count` worlds of the tuple `objects`, each with its mask of `keys`, without the GIL.
 * Returns false with an exception on failure. */
bool tick_world_objects(PyObject *objects, const int64_t *keys, size_t count, uint32_t ticks,
                        unsigned threads, bool with_events);

PyObject *world_tick(PyObject *object, PyObject *const *args, Py_ssize_t count, PyObject *names);
PyObject *world_get_item(PyObject *object, PyObject *path);

/* Python takes every kind of method as a PyCFunction, and every slot as a pointer to void. */
#define METHOD(function) ((PyCFunction)(void (*)(void))(function))
#define SLOT(function) (__extension__(void *)(function))

#endif
