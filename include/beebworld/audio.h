/* The sound of a world, as 16-bit mono samples. It changes no result, and a world without a
 * bw_audio does no work for it. Part of the kit, which kit.h introduces.
 *
 *     bw_audio *audio = bw_audio_new(world, BW_AUDIO_DEFAULT_RATE, &error);
 *     bw_world_tick(world, input, 1, &error);
 *     size_t sample_count = bw_audio_read(audio, samples, capacity);
 */
#ifndef BEEBWORLD_AUDIO_H
#define BEEBWORLD_AUDIO_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_audio bw_audio;

/* Sample rates, in hertz. */
enum { BW_AUDIO_MIN_RATE = 8000, BW_AUDIO_DEFAULT_RATE = 48000, BW_AUDIO_MAX_RATE = 192000 };

/* Returns the duration of a tick of `world` in milliseconds: 40 for Exile, and 20 times
 * `frames_per_tick` for Elite, whose bubble has the default. */
BW_API unsigned bw_world_get_tick_duration(const bw_world *world);

/* Returns an object that receives the sound of each later tick of `world`, starting from silence;
 * or NULL if `sample_rate` is out of range. A world has one at most, so an earlier one receives no
 * more ticks, and a copy of the world has none. Either may be freed first. Only whole games make
 * sounds. */
BW_NODISCARD BW_API bw_audio *bw_audio_new(bw_world *world, unsigned sample_rate, bw_error *error);
BW_API void bw_audio_free(bw_audio *audio);

/* Returns the number of samples that have not been read. They are synthesised by bw_audio_read;
 * until then each sound takes a few bytes. */
BW_API uint64_t bw_audio_count_samples(const bw_audio *audio);

/* Writes up to `capacity` of the oldest unread samples to `samples`, and returns their number. The
 * samples do not depend on how they are divided between calls. */
BW_API size_t bw_audio_read(bw_audio *audio, int16_t *samples, size_t capacity);

/* Discards the unread samples and stops every sound. Call it after moving the world to another
 * time, as with bw_world_assign. */
BW_API void bw_audio_reset(bw_audio *audio);

/* Returns whether the sounds are those of the user's game. Otherwise they are the built-in ones:
 * the world is on built-in data, or its game has no readable sound tables. */
BW_API bool bw_audio_is_original(const bw_audio *audio);

enum { BW_WAV_HEADER_SIZE = 44, BW_WAV_MAX_SAMPLES = 0x7fffffff - BW_WAV_HEADER_SIZE };

/* Writes the header of a WAV file to `header`. `sample_count` little-endian samples must follow it.
 * A count above BW_WAV_MAX_SAMPLES marks a stream of unknown length. */
BW_API void bw_write_wav_header(uint8_t header[BW_WAV_HEADER_SIZE], unsigned sample_rate,
                                uint64_t sample_count);

#ifdef __cplusplus
}
#endif

#endif
