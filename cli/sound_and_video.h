/* `run --wav` and `--video`, which are streamed to temporary files after the run. */
#ifndef BEEBWORLD_CLI_SOUND_AND_VIDEO_H
#define BEEBWORLD_CLI_SOUND_AND_VIDEO_H

#include "beebworld/audio.h"
#include "picture_options.h"

typedef struct video_format video_format;

typedef struct media_outputs {
    const char *wav_path, *video_path; /* NULL if the option is absent */
    const video_format *format;
    bw_audio *audio;         /* of the run, for --wav */
    bw_world *initial_world; /* a copy, on which --video replays the run */
    bw_output *wav, *video;
    bool are_signals_deferred;
} media_outputs;

/* Checks the outputs and ffmpeg, before `world` runs. Free `media` even after a failure. */
[[nodiscard]] bool media_outputs_init(media_outputs *media, const arguments *args, bw_world *world,
                                      bw_error *error);
/* Call it after `world` has run. */
[[nodiscard]] bool media_outputs_write(media_outputs *media, bw_world *world,
                                       const picture_recorder *pictures, bw_error *error);
[[nodiscard]] bool media_outputs_commit(media_outputs *media, bw_error *error);
/* Discards what was not committed. A signal that arrived while writing takes effect here. */
void media_outputs_free(media_outputs *media);

#endif
