#include "extension.h"

#include <stdio.h>

PyObject *games_class, *world_class;
static PyObject *json_scanner, *error_factory;

PyObject *raise_error(const bw_error *error) {
    PyObject *exception = PyObject_CallFunction(
        error_factory, "NsNllN", PyUnicode_DecodeFSDefault(error->message),
        bw_error_code_name(error->code), PyUnicode_DecodeFSDefault(error->path), error->line,
        error->column, PyUnicode_DecodeFSDefault(error->key));
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    return nullptr;
}

PyObject *raise_invalid_argument(const char *message) {
    bw_error error = {.code = BW_ERROR_INVALID_ARGUMENT};
    snprintf(error.message, sizeof error.message, "%s", message);
    return raise_error(&error);
}

PyObject *parse_json(const char *source) {
    PyObject *value_and_end = PyObject_CallFunction(json_scanner, "si", source, 0);
    PyObject *value = value_and_end ? PySequence_GetItem(value_and_end, 0) : nullptr;
    Py_XDECREF(value_and_end);
    return value;
}

PyObject *parse_and_free_json(char *source) {
    PyObject *value = source ? parse_json(source) : Py_NewRef(Py_None);
    bw_free(source);
    return value;
}

PyObject *create_bytes_and_free(void *memory, size_t size) {
    PyObject *bytes = PyBytes_FromStringAndSize(memory, (Py_ssize_t)size);
    bw_free(memory);
    return bytes;
}

bool list_append_steal(PyObject *list, PyObject *item) {
    bool ok = list && item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return ok;
}

static PyObject *list_built_in_scenes(PyObject *, PyObject *) {
    PyObject *names = PyList_New(0);
    for (size_t i = 0; names && bw_built_in_scene(i, nullptr); i++)
        if (!list_append_steal(names, PyUnicode_FromString(bw_built_in_scene(i, nullptr))))
            Py_CLEAR(names);
    return names;
}

/* The checks in json.loads take longer than a tick, so its scanner is called directly. */
static PyObject *get_json_scanner(void) {
    PyObject *json = PyImport_ImportModule("json");
    PyObject *decoder = json ? PyObject_CallMethod(json, "JSONDecoder", nullptr) : nullptr;
    PyObject *scanner = decoder ? PyObject_GetAttrString(decoder, "scan_once") : nullptr;
    Py_XDECREF(json);
    Py_XDECREF(decoder);
    return scanner;
}

static PyObject *import_error_factory(void) {
    PyObject *module = PyImport_ImportModule("beebworld._error");
    PyObject *factory = module ? PyObject_GetAttrString(module, "create_error") : nullptr;
    Py_XDECREF(module);
    return factory;
}

static bool add_constants(PyObject *module) {
    return PyModule_AddStringConstant(module, "VERSION", bw_version()) == 0 &&
           PyModule_AddIntConstant(module, "MAX_TICKS", BW_MOST_TICKS) == 0 &&
           PyModule_AddIntConstant(module, "MAX_PICTURE_SIDE", BW_PICTURE_LIMIT) == 0 &&
           PyModule_AddIntConstant(module, "OUTPUT_PNG", BW_OUTPUT_PNG) == 0 &&
           PyModule_AddIntConstant(module, "OUTPUT_SCENE", BW_OUTPUT_SCENE) == 0 &&
           PyModule_AddIntConstant(module, "OUTPUT_KEY_CAPTURE", BW_OUTPUT_KEY_CAPTURE) == 0;
}

static bool add_functions(PyObject *module) {
    static PyMethodDef *const tables[] = {
        audio_functions,    batch_functions,  episode_functions, field_functions,  level_functions,
        original_functions, output_functions, picture_functions, search_functions, tick_functions};
    for (size_t i = 0; i < sizeof tables / sizeof tables[0]; i++)
        if (PyModule_AddFunctions(module, tables[i]) != 0)
            return false;
    return true;
}

static bool populate_module(PyObject *module) {
    return (error_factory = import_error_factory()) &&
           (games_class = PyType_FromSpec(&games_spec)) &&
           (world_class = PyType_FromSpec(&world_spec)) && (json_scanner = get_json_scanner()) &&
           PyModule_AddObjectRef(module, "Games", games_class) == 0 &&
           PyModule_AddObjectRef(module, "World", world_class) == 0 && add_constants(module) &&
           add_functions(module);
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {{"built_in_scenes", list_built_in_scenes, METH_NOARGS}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "beebworld._core", nullptr, -1,
                                     functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && !populate_module(module))
        Py_CLEAR(module);
    return module;
}
