/* Pictures, with one byte per pixel, and their conversions. */
#include "extension.h"

static PyObject *list_overlay_names(PyObject *, PyObject *) {
    PyObject *names = PyList_New(0);
    for (unsigned bit = 0; names && bw_overlay_name(bit); bit++)
        if (!list_append_steal(names, PyUnicode_FromString(bw_overlay_name(bit))))
            Py_CLEAR(names);
    return names;
}

/* The painter caches tiles between pictures. The GIL guards it. */
static bw_painter *get_painter(void) {
    static bw_painter *renderer;
    if (!renderer)
        renderer = bw_painter_new(1);
    return renderer;
}

static PyObject *draw_pixels(PyObject *, PyObject *args) {
    bw_painter *renderer = get_painter();
    world_object *self;
    bw_view view = bw_default_view();
    int is_map;
    if (!PyArg_ParseTuple(args, "O&pIi(ii)(dd)d", convert_world, &self, &is_map, &view.overlays,
                          &view.follow, &view.width, &view.height, &view.x, &view.y, &view.zoom))
        return nullptr;
    view.sight = is_map ? BW_SIGHT_MAP : BW_SIGHT_SCREEN;
    bw_view effective_view = view;
    bw_painter_frame(renderer, self->world, &effective_view);
    bw_picture picture = {view.width ? view.width : effective_view.width,
                          view.height ? view.height : effective_view.height};
    PyObject *pixels =
        PyBytes_FromStringAndSize(nullptr, (Py_ssize_t)picture.width * picture.height);
    if (!pixels)
        return nullptr;
    picture.pixels = (uint8_t *)PyBytes_AsString(pixels);
    bw_painter_draw(renderer, self->world, &effective_view, &picture);
    return Py_BuildValue("(Ni)", pixels, picture.width);
}

enum { RGB_SIZE = 3 };

/* Returns the screens of a tuple of worlds, one after another, as RGB or luminance. */
static PyObject *draw_screens(PyObject *, PyObject *args) {
    PyObject *worlds;
    bw_picture picture;
    int is_rgb;
    if (!PyArg_ParseTuple(args, "O!iip", &PyTuple_Type, &worlds, &picture.width, &picture.height,
                          &is_rgb))
        return nullptr;
    Py_ssize_t pixel_count = (Py_ssize_t)picture.width * picture.height;
    Py_ssize_t screen_size = pixel_count * (is_rgb ? RGB_SIZE : 1);
    if (!(picture.pixels = PyMem_Malloc((size_t)pixel_count)))
        return PyErr_NoMemory();
    PyObject *screens = PyByteArray_FromStringAndSize(nullptr, PyTuple_Size(worlds) * screen_size);
    for (Py_ssize_t i = 0; screens && i < PyTuple_Size(worlds); i++) {
        world_object *self;
        if (!convert_world(PyTuple_GetItem(worlds, i), &self)) {
            Py_CLEAR(screens);
            break;
        }
        bw_view view = bw_default_view();
        view.sight = BW_SIGHT_SCREEN;
        view.overlays = 0;
        bw_painter_draw(get_painter(), self->world, &view, &picture);
        (is_rgb ? bw_picture_to_rgb : bw_picture_to_grey)(
            &picture, (uint8_t *)PyByteArray_AsString(screens) + i * screen_size);
    }
    PyMem_Free(picture.pixels);
    return screens;
}

static bool parse_picture(PyObject *args, bw_picture *picture) {
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, "y#i", &picture->pixels, &size, &picture->width))
        return false;
    picture->height = picture->width > 0 ? (int)(size / picture->width) : 0;
    return picture->height > 0 || PyErr_Format(PyExc_ValueError, "the picture has no pixels");
}

static PyObject *pixels_to_rgb(PyObject *, PyObject *args) {
    bw_picture picture;
    if (!parse_picture(args, &picture))
        return nullptr;
    PyObject *rgb = PyByteArray_FromStringAndSize(nullptr, (Py_ssize_t)RGB_SIZE * picture.width *
                                                               picture.height);
    if (rgb)
        bw_picture_to_rgb(&picture, (uint8_t *)PyByteArray_AsString(rgb));
    return rgb;
}

static PyObject *pixels_to_png(PyObject *, PyObject *args) {
    bw_picture picture;
    if (!parse_picture(args, &picture))
        return nullptr;
    size_t size;
    void *file = bw_picture_png(&picture, &size);
    return file ? create_bytes_and_free(file, size) : PyErr_NoMemory();
}

PyMethodDef picture_functions[] = {{"list_overlay_names", list_overlay_names, METH_NOARGS},
                                   {"draw_pixels", draw_pixels, METH_VARARGS},
                                   {"draw_screens", draw_screens, METH_VARARGS},
                                   {"pixels_to_rgb", pixels_to_rgb, METH_VARARGS},
                                   {"pixels_to_png", pixels_to_png, METH_VARARGS},
                                   {0}};
