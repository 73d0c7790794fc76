/* An uncompressed Matroska stream, which carries both frames and samples through one pipe. */
#ifndef BEEBWORLD_CLI_MATROSKA_H
#define BEEBWORLD_CLI_MATROSKA_H

#include "beebworld/audio.h"
#include "beebworld/picture.h"
#include "util/text.h"

#include <stdio.h>

/* Zero it, and set `file`. A failed write sets the error indicator of `file`. */
typedef struct matroska_writer {
    FILE *file;
    uint64_t time;           /* in milliseconds */
    int width, height;       /* of the video, which are even */
    int scale;               /* video pixels per picture pixel, on each axis */
    uint8_t palette[3][256]; /* Y, Cb and Cr in BT.709 */
    uint8_t *planes;
    uint8_t *previous_pixels; /* of the picture that `planes` holds */
} matroska_writer;

/* Writes `picture`, which lasts `duration` milliseconds, and its samples, which are little-endian
 * at BW_AUDIO_DEFAULT_RATE. Every picture must have the size of the first. */
void matroska_write_frame(matroska_writer *writer, const bw_picture *picture, unsigned duration,
                          const int16_t *samples, size_t sample_count);
void matroska_writer_free(matroska_writer *writer);

#endif
