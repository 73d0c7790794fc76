#include "beebworld/audio.h"

#include <string.h>

static uint8_t *put_integer(uint8_t *out, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        *out++ = (uint8_t)(value >> 8 * i);
    return out;
}

static uint8_t *put_tag(uint8_t *out, const char tag[static 4]) {
    return (uint8_t *)memcpy(out, tag, 4) + 4;
}

void bw_write_wav_header(uint8_t header[BW_WAV_HEADER_SIZE], unsigned sample_rate,
                         uint64_t sample_count) {
    enum { CHUNK_HEADER_SIZE = 8, FORMAT_SIZE = 16, PCM = 1, CHANNEL_COUNT = 1, SAMPLE_SIZE = 2 };
    bool is_known = sample_count <= BW_WAV_MAX_SAMPLES;
    uint32_t data_size = is_known ? (uint32_t)sample_count * SAMPLE_SIZE : UINT32_MAX;
    uint8_t *out = put_tag(header, "RIFF");
    out = put_integer(out, data_size + (is_known ? BW_WAV_HEADER_SIZE - CHUNK_HEADER_SIZE : 0), 4);
    out = put_tag(out, "WAVE");
    out = put_integer(put_tag(out, "fmt "), FORMAT_SIZE, 4);
    out = put_integer(out, PCM, 2);
    out = put_integer(out, CHANNEL_COUNT, 2);
    out = put_integer(out, sample_rate, 4);
    out = put_integer(out, sample_rate * SAMPLE_SIZE, 4);
    out = put_integer(out, SAMPLE_SIZE, 2);
    out = put_integer(out, 8 * SAMPLE_SIZE, 2);
    put_integer(put_tag(out, "data"), data_size, 4);
}
