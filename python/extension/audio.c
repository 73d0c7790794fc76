/* A world's sound. */
#include "extension.h"

#include <beebworld/audio.h>

#define CAPSULE_NAME "beebworld.audio"

/* The capsule's context is a reference to its world, so that it can wait for a busy one. */
static void free_audio(PyObject *capsule) {
    world_object *owner = PyCapsule_GetContext(capsule);
    while (owner->is_busy)
        PyEval_RestoreThread(PyEval_SaveThread());
    bw_audio_free(PyCapsule_GetPointer(capsule, CAPSULE_NAME));
    Py_DECREF(&owner->head);
}

static PyObject *open_audio(PyObject *, PyObject *args) {
    world_object *self;
    unsigned sample_rate;
    if (!PyArg_ParseTuple(args, "O&I", convert_world, &self, &sample_rate))
        return nullptr;
    bw_error error;
    bw_audio *audio = bw_audio_new(self->world, sample_rate, &error);
    if (!audio)
        return raise_error(&error);
    PyObject *capsule = PyCapsule_New(audio, CAPSULE_NAME, free_audio);
    if (capsule)
        PyCapsule_SetContext(capsule, Py_NewRef(&self->head));
    else
        bw_audio_free(audio);
    return capsule;
}

static bw_audio *get_audio(PyObject *capsule) {
    bw_audio *audio = PyCapsule_GetPointer(capsule, CAPSULE_NAME);
    return audio && check_not_busy(PyCapsule_GetContext(capsule)) ? audio : nullptr;
}

static PyObject *describe_audio(PyObject *, PyObject *capsule) {
    const bw_audio *audio = get_audio(capsule);
    return audio ? Py_BuildValue("KN", (unsigned long long)bw_audio_count_samples(audio),
                                 PyBool_FromLong(bw_audio_is_original(audio)))
                 : nullptr;
}

static PyObject *read_audio(PyObject *, PyObject *args) {
    PyObject *capsule;
    Py_buffer samples;
    if (!PyArg_ParseTuple(args, "Ow*", &capsule, &samples))
        return nullptr;
    bw_audio *audio = get_audio(capsule);
    size_t count =
        audio ? bw_audio_read(audio, samples.buf, (size_t)samples.len / sizeof(int16_t)) : 0;
    PyBuffer_Release(&samples);
    return audio ? PyLong_FromSize_t(count) : nullptr;
}

static PyObject *reset_audio(PyObject *, PyObject *capsule) {
    bw_audio *audio = get_audio(capsule);
    if (!audio)
        return nullptr;
    bw_audio_reset(audio);
    Py_RETURN_NONE;
}

PyMethodDef audio_functions[] = {{"open_audio", open_audio, METH_VARARGS},
                                 {"describe_audio", describe_audio, METH_O},
                                 {"read_audio", read_audio, METH_VARARGS},
                                 {"reset_audio", reset_audio, METH_O},
                                 {0}};
