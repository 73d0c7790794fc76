#include "sound_and_video.h"

#include "matroska.h"
#include "progress.h"
#include "system/child.h"
#include "system/process.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { MAX_CODEC_OPTIONS = 24, MAX_TICK_SAMPLES = BW_AUDIO_DEFAULT_RATE /* a second */ };

struct video_format {
    const char *extension, *encoders;
    bw_output_kind kind;
    const char *options[MAX_CODEC_OPTIONS];
};

static const video_format video_formats[] = {
    {".mp4",
     "libx264 and aac",
     BW_OUTPUT_MP4,
     {"-f", "mp4", "-c:v", "libx264", "-preset", "ultrafast", "-coder", "cabac", "-me_range", "32",
      "-crf", "20", "-c:a", "aac", "-b:a", "96k", "-movflags", "+faststart"}},
    {".webm", "libvpx-vp9 and libopus", BW_OUTPUT_WEBM, {"-f",
                                                         "webm",
                                                         "-c:v",
                                                         "libvpx-vp9",
                                                         "-deadline",
                                                         "realtime",
                                                         "-cpu-used",
                                                         "8",
                                                         "-row-mt",
                                                         "1",
                                                         "-tune-content",
                                                         "screen",
                                                         "-lag-in-frames",
                                                         "0",
                                                         "-crf",
                                                         "24",
                                                         "-b:v",
                                                         "0",
                                                         "-c:a",
                                                         "libopus"}},
};

static bool start_ffmpeg(child_process *ffmpeg, const char *const *argv, bw_error *error) {
    if (start_child(ffmpeg, argv))
        return true;
    return bwi_set_error(error, errno == ENOENT ? BW_ERROR_NOT_FOUND : BW_ERROR_IO,
                         "--video needs the program ffmpeg: %s; install it with `apt install "
                         "ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`",
                         errno == ENOENT ? "it is not in PATH" : strerror(errno));
}

static bool check_video(media_outputs *media, bw_error *error) {
    const char *extension = strrchr(media->video_path, '.');
    for (size_t i = 0; extension && i < sizeof video_formats / sizeof *video_formats; i++)
        if (strcasecmp(extension, video_formats[i].extension) == 0)
            media->format = &video_formats[i];
    if (!media->format)
        return SET_USAGE_ERROR(error,
                               "--video is \"%s\"; expected a file name that ends in .mp4 or .webm",
                               media->video_path);
    child_process ffmpeg;
    if (!bw_output_check(media->video_path, media->format->kind, error) ||
        !start_ffmpeg(&ffmpeg, (const char *[]){"ffmpeg", "-loglevel", "quiet", nullptr}, error))
        return false;
    finish_child(&ffmpeg); /* It fails, since it has no input. */
    return true;
}

bool media_outputs_init(media_outputs *media, const arguments *args, bw_world *world,
                        bw_error *error) {
    *media = (media_outputs){get_option_text(args, "wav"), get_option_text(args, "video")};
    if (media->video_path) {
        if (!check_video(media, error))
            return false;
        media->initial_world = bw_world_copy(world);
    }
    return !media->wav_path || (bw_output_check(media->wav_path, BW_OUTPUT_WAV, error) &&
                                (media->audio = bw_audio_new(world, BW_AUDIO_DEFAULT_RATE, error)));
}

static size_t read_little_endian_samples(bw_audio *audio, int16_t samples[MAX_TICK_SAMPLES]) {
    size_t count = bw_audio_read(audio, samples, MAX_TICK_SAMPLES);
    for (size_t i = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && i < count; i++)
        samples[i] = (int16_t)__builtin_bswap16((uint16_t)samples[i]);
    return count;
}

static bool check_not_interrupted(bw_error *error) {
    return !has_deferred_signal() || bwi_set_error(error, BW_ERROR_IO, "interrupted");
}

static void print_sound_source(const bw_world *world, const bw_audio *audio) {
    if (bw_world_form(world) == BW_FORM_EXILE_WORLD || bw_world_form(world) == BW_FORM_ELITE_BUBBLE)
        print_note("the sound is silent: only a whole game makes sounds");
    else if (!bw_audio_is_original(audio) && strcmp(bw_world_fingerprint(world), "built-in") != 0)
        print_note("using the built-in sounds: this copy of the game has no readable sound tables");
}

static bool write_wav(media_outputs *media, bw_error *error) {
    uint64_t total_count = bw_audio_count_samples(media->audio);
    if (total_count > BW_WAV_MAX_SAMPLES)
        return bwi_set_error(
            error, BW_ERROR_LIMIT_EXCEEDED,
            "--wav: the run lasts %" PRIu64 " s, and a WAV file holds at most %d s",
            total_count / BW_AUDIO_DEFAULT_RATE, BW_WAV_MAX_SAMPLES / BW_AUDIO_DEFAULT_RATE);
    uint8_t header[BW_WAV_HEADER_SIZE];
    bw_write_wav_header(header, BW_AUDIO_DEFAULT_RATE, total_count);
    media->wav = bw_output_begin(media->wav_path, BW_OUTPUT_WAV, error);
    bool ok = media->wav && bw_output_append(media->wav, header, sizeof header, error);
    int16_t samples[MAX_TICK_SAMPLES];
    for (size_t count; ok && (count = read_little_endian_samples(media->audio, samples));) {
        ok = bw_output_append(media->wav, samples, count * sizeof *samples, error) &&
             check_not_interrupted(error);
        progress_show(total_count - bw_audio_count_samples(media->audio), total_count);
    }
    return ok;
}

/* The first run has chosen the layout and drawn the plots. This one draws each tick. */
typedef struct video_replay {
    bw_world *world;
    bw_audio *audio;
    bw_film *animation;
    uint64_t first_tick, last_tick;
    matroska_writer writer;
    bool is_stopped;
    bw_error *error;
    bool has_error;
} video_replay;

static bool write_tick(void *context) {
    video_replay *replay = context;
    uint64_t tick = bw_world_ticks(replay->world);
    int16_t samples[MAX_TICK_SAMPLES];
    size_t sample_count = read_little_endian_samples(replay->audio, samples);
    const bw_picture *picture =
        tick < replay->first_tick
            ? nullptr
            : bw_film_draw_world(replay->animation, replay->world, !replay->writer.time);
    if (picture)
        matroska_write_frame(&replay->writer, picture, bw_world_get_tick_duration(replay->world),
                             samples, sample_count);
    progress_show(tick, replay->last_tick);
    replay->is_stopped =
        tick >= replay->last_tick || ferror(replay->writer.file) || has_deferred_signal();
    return !replay->is_stopped;
}

static void replay_step(void *context, const char *step, uint32_t) {
    video_replay *replay = context;
    if (replay->is_stopped)
        return;
    char *result = bw_world_step(replay->world, step, &(bw_watcher){write_tick, nullptr, replay},
                                 replay->error);
    replay->has_error = !result && !replay->is_stopped;
    replay->is_stopped |= !result;
    bw_free(result);
}

static bool replay_run(video_replay *replay, bw_world *finished_world) {
    bw_world_visit_steps(finished_world, replay_step, replay);
    while (!replay->is_stopped) {
        int64_t tick_count = bw_world_tick(replay->world, (bw_input){}, 1, replay->error);
        replay->has_error = tick_count < 0;
        replay->is_stopped = tick_count <= 0 || !write_tick(replay);
    }
    return !replay->has_error;
}

static bool start_encoder(child_process *ffmpeg, const video_format *format, const char *path,
                          bw_error *error) {
    static const char *const common_options[] = {
        "ffmpeg",     "-loglevel",    "error", "-y",          "-f",    "matroska",         "-i",
        "pipe:0",     "-color_range", "tv",    "-colorspace", "bt709", "-color_primaries", "bt709",
        "-color_trc", "bt709"};
    size_t count = sizeof common_options / sizeof *common_options;
    const char *argv[sizeof common_options / sizeof *common_options + MAX_CODEC_OPTIONS + 1] = {};
    memcpy((void *)argv, (const void *)common_options, sizeof common_options);
    for (const char *const *option = format->options; *option; option++)
        argv[count++] = *option;
    text_buffer url = {}; /* so that no path is read as an option or a protocol */
    bwi_text_printf(&url, "file:%s", path);
    argv[count] = url.chars;
    bool ok = start_ffmpeg(ffmpeg, argv, error);
    bwi_text_free(&url);
    return ok;
}

static bool write_video(media_outputs *media, bw_world *world, const picture_recorder *pictures,
                        bw_error *error) {
    uint64_t last_tick =
        bw_world_ticks(world) < pictures->last_tick ? bw_world_ticks(world) : pictures->last_tick;
    if (!last_tick)
        return SET_USAGE_ERROR(error, "--video needs at least one tick; add --ticks N");
    if (!(media->video = bw_output_begin(media->video_path, media->format->kind, error)))
        return false;
    const char *path = bw_output_get_temporary_path(media->video);
    if (!path)
        return SET_USAGE_ERROR(error, "--video %s is not a regular file", media->video_path);
    child_process ffmpeg;
    if (!start_encoder(&ffmpeg, media->format, path, error))
        return false;
    video_replay replay = {media->initial_world,
                           bw_audio_new(media->initial_world, BW_AUDIO_DEFAULT_RATE, error),
                           pictures->animation,
                           pictures->first_tick,
                           last_tick,
                           {ffmpeg.input},
                           .error = error};
    bw_world_keep(replay.world, pictures->keep_flags);
    bool ok = replay_run(&replay, world), is_encoded = finish_child(&ffmpeg);
    progress_clear();
    if (ok && is_encoded && !media->audio)
        print_sound_source(replay.world, replay.audio);
    bw_audio_free(replay.audio);
    matroska_writer_free(&replay.writer);
    return ok && check_not_interrupted(error) &&
           (is_encoded ||
            bwi_set_error(error, BW_ERROR_IO, "--video %s: ffmpeg failed; it needs the encoders %s",
                          media->video_path, media->format->encoders));
}

bool media_outputs_write(media_outputs *media, bw_world *world, const picture_recorder *pictures,
                         bw_error *error) {
    if (!media->wav_path && !media->video_path)
        return true;
    if (media->audio)
        print_sound_source(world, media->audio);
    defer_signals(); /* so that an interrupt leaves no temporary file */
    media->are_signals_deferred = true;
    bool ok = (!media->wav_path || write_wav(media, error)) &&
              (!media->video_path || write_video(media, world, pictures, error));
    progress_clear();
    return ok;
}

bool media_outputs_commit(media_outputs *media, bw_error *error) {
    return (!media->wav || bw_output_commit(media->wav, error)) &&
           (!media->video || bw_output_commit(media->video, error));
}

void media_outputs_free(media_outputs *media) {
    bw_output_free(media->wav);
    bw_output_free(media->video);
    bw_audio_free(media->audio);
    bw_world_free(media->initial_world);
    if (media->are_signals_deferred)
        resume_signals();
}
