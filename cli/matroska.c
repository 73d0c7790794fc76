/* The element IDs are those of RFC 9559. */
#include "matroska.h"

#include <stdlib.h>
#include <string.h>

enum : uint32_t {
    EBML = 0x1a45dfa3,
    DOC_TYPE = 0x4282,
    SEGMENT = 0x18538067,
    INFO = 0x1549a966,
    TIMESTAMP_SCALE = 0x2ad7b1,
    TRACKS = 0x1654ae6b,
    TRACK_ENTRY = 0xae,
    TRACK_NUMBER = 0xd7,
    TRACK_TYPE = 0x83,
    CODEC_ID = 0x86,
    DEFAULT_DURATION = 0x23e383,
    VIDEO = 0xe0,
    PIXEL_WIDTH = 0xb0,
    PIXEL_HEIGHT = 0xba,
    FOURCC = 0x2eb524,
    AUDIO = 0xe1,
    SAMPLING_FREQUENCY = 0xb5,
    BIT_DEPTH = 0x6264,
    CLUSTER = 0x1f43b675,
    TIMESTAMP = 0xe7,
    SIMPLE_BLOCK = 0xa3
};
/* Each track's number is also its type. */
enum { VIDEO_TRACK = 1, AUDIO_TRACK = 2, NANOSECONDS_PER_MILLISECOND = 1'000'000 };
static constexpr uint64_t SIZE_MARKER = 1ULL << 56;
static constexpr uint64_t UNKNOWN_SIZE = SIZE_MARKER - 1;

static void append_big_endian(text_buffer *out, uint64_t value, int size) {
    while (size--)
        bwi_text_append_bytes(out, &(char){(char)(value >> 8 * size)}, 1);
}

static void begin_element(text_buffer *out, uint32_t id, uint64_t size) {
    append_big_endian(out, id, 1 + (id > 0xff) + (id > 0xffff) + (id > 0xffffff));
    append_big_endian(out, SIZE_MARKER | size, sizeof size);
}

static void append_integer(text_buffer *out, uint32_t id, uint64_t value) {
    begin_element(out, id, sizeof value);
    append_big_endian(out, value, sizeof value);
}

static void append_string(text_buffer *out, uint32_t id, const char *string) {
    begin_element(out, id, strlen(string));
    bwi_text_append(out, string);
}

/* Frees `children`. */
static void append_parent(text_buffer *out, uint32_t id, text_buffer *children) {
    begin_element(out, id, children->length);
    bwi_text_append_bytes(out, children->chars, children->length);
    bwi_text_free(children);
    *children = (text_buffer){};
}

static text_buffer begin_track(unsigned track, const char *codec) {
    text_buffer entry = {};
    append_integer(&entry, TRACK_NUMBER, track);
    append_integer(&entry, TRACK_TYPE, track);
    append_string(&entry, CODEC_ID, codec);
    return entry;
}

static void append_header(text_buffer *out, const matroska_writer *writer, uint64_t duration) {
    text_buffer children = {}, tracks = {};
    append_string(&children, DOC_TYPE, "matroska");
    append_parent(out, EBML, &children);
    begin_element(out, SEGMENT, UNKNOWN_SIZE);
    append_integer(&children, TIMESTAMP_SCALE, NANOSECONDS_PER_MILLISECOND);
    append_parent(out, INFO, &children);

    text_buffer entry = begin_track(VIDEO_TRACK, "V_UNCOMPRESSED");
    append_integer(&entry, DEFAULT_DURATION, duration * NANOSECONDS_PER_MILLISECOND);
    append_integer(&children, PIXEL_WIDTH, (uint64_t)writer->width);
    append_integer(&children, PIXEL_HEIGHT, (uint64_t)writer->height);
    append_string(&children, FOURCC, "I420");
    append_parent(&entry, VIDEO, &children);
    append_parent(&tracks, TRACK_ENTRY, &entry);

    union {
        double number;
        uint64_t bits;
    } rate = {BW_AUDIO_DEFAULT_RATE};
    entry = begin_track(AUDIO_TRACK, "A_PCM/INT/LIT");
    append_integer(&children, SAMPLING_FREQUENCY, rate.bits);
    append_integer(&children, BIT_DEPTH, 16);
    append_parent(&entry, AUDIO, &children);
    append_parent(&tracks, TRACK_ENTRY, &entry);
    append_parent(out, TRACKS, &tracks);
}

static void convert_palette(matroska_writer *writer) {
    uint8_t indexes[256], rgba[256][4];
    for (int i = 0; i < 256; i++)
        indexes[i] = (uint8_t)i;
    bw_picture_rgba(&(bw_picture){256, 1, indexes}, (uint8_t *)rgba);
    for (int i = 0; i < 256; i++) {
        double red = rgba[i][0] / 255.0, green = rgba[i][1] / 255.0, blue = rgba[i][2] / 255.0;
        double luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        writer->palette[0][i] = (uint8_t)(16.5 + 219 * luma);
        writer->palette[1][i] = (uint8_t)(128.5 + 224 * (blue - luma) / 1.8556);
        writer->palette[2][i] = (uint8_t)(128.5 + 224 * (red - luma) / 1.5748);
    }
}

/* Video has one colour for each 2 by 2 pixels, so doubling a picture keeps its colours sharp. */
static void choose_size(matroska_writer *writer, const bw_picture *picture) {
    enum { MAX_DOUBLED_SIDE = 2048 };
    writer->scale =
        picture->width <= MAX_DOUBLED_SIDE && picture->height <= MAX_DOUBLED_SIDE ? 2 : 1;
    writer->width = (picture->width * writer->scale + 1) / 2 * 2;
    writer->height = (picture->height * writer->scale + 1) / 2 * 2;
}

static size_t get_frame_size(const matroska_writer *writer) {
    return (size_t)writer->width * (size_t)writer->height * 3 / 2;
}

/* Most rows are as in the previous frame, and are not converted again. */
static void convert_doubled_picture(matroska_writer *writer, const bw_picture *picture) {
    size_t width = (size_t)picture->width, area = width * (size_t)picture->height;
    for (size_t start = 0; start < area; start += width) {
        if (writer->time &&
            !memcmp(writer->previous_pixels + start, picture->pixels + start, width))
            continue;
        memcpy(writer->previous_pixels + start, picture->pixels + start, width);
        uint8_t *luma = writer->planes + 4 * start, *chroma = writer->planes + 4 * area + start;
        for (size_t x = 0; x < width; x++) {
            uint8_t index = picture->pixels[start + x];
            luma[2 * x] = luma[2 * x + 1] = writer->palette[0][index];
            chroma[x] = writer->palette[1][index];
            chroma[area + x] = writer->palette[2][index];
        }
        memcpy(luma + 2 * width, luma, 2 * width);
    }
}

/* An odd last row or column is repeated. */
static void convert_picture(matroska_writer *writer, const bw_picture *picture) {
    uint8_t *out = writer->planes;
    for (int plane = 0; plane < 3; plane++) {
        int step = plane ? 2 : 1;
        for (int y = 0; y < writer->height; y += step) {
            const uint8_t *row =
                picture->pixels + (ptrdiff_t)(y - (y == picture->height)) * picture->width;
            for (int x = 0; x < writer->width; x += step)
                *out++ = writer->palette[plane][row[x - (x == picture->width)]];
        }
    }
}

static void write_cluster(matroska_writer *writer, unsigned track, const void *bytes, size_t size) {
    enum { BLOCK_HEADER_SIZE = 4, KEYFRAME = 0x80 };
    text_buffer cluster = {}, children = {};
    append_integer(&children, TIMESTAMP, writer->time);
    begin_element(&children, SIMPLE_BLOCK, BLOCK_HEADER_SIZE + size);
    append_big_endian(&children, (0x80 | track) << 24 | KEYFRAME, BLOCK_HEADER_SIZE);
    begin_element(&cluster, CLUSTER, children.length + size);
    fwrite(cluster.chars, 1, cluster.length, writer->file);
    fwrite(children.chars, 1, children.length, writer->file);
    fwrite(bytes, 1, size, writer->file);
    bwi_text_free(&cluster);
    bwi_text_free(&children);
}

void matroska_write_frame(matroska_writer *writer, const bw_picture *picture, unsigned duration,
                          const int16_t *samples, size_t sample_count) {
    if (!writer->planes) {
        choose_size(writer, picture);
        convert_palette(writer);
        writer->planes = bwi_calloc_or_exit(get_frame_size(writer));
        writer->previous_pixels =
            bwi_calloc_or_exit((size_t)picture->width * (size_t)picture->height);
        text_buffer header = {};
        append_header(&header, writer, duration);
        fwrite(header.chars, 1, header.length, writer->file);
        bwi_text_free(&header);
    }
    (writer->scale == 2 ? convert_doubled_picture : convert_picture)(writer, picture);
    write_cluster(writer, VIDEO_TRACK, writer->planes, get_frame_size(writer));
    write_cluster(writer, AUDIO_TRACK, samples, sample_count * sizeof *samples);
    writer->time += duration;
}

void matroska_writer_free(matroska_writer *writer) {
    free(writer->planes);
    free(writer->previous_pixels);
}
