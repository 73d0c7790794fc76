/* Sound. JavaScript owns each bw_audio, and reads it through the exports below. */
#include "session.h"

/* Returns the "address" of a new bw_audio for the session's world, at "sampleRate". */
static bool handle_start_audio(session *session, json *request, json_writer *response,
                               bw_error *error) {
    int rate = read_request_int(request, "sampleRate", BW_AUDIO_MIN_RATE, BW_AUDIO_MAX_RATE);
    bw_audio *audio =
        bwi_json_is_ok(request) ? bw_audio_new(session->world, (unsigned)rate, error) : nullptr;
    bwi_json_put_int(response, "address", (int64_t)(uintptr_t)audio);
    return audio != nullptr;
}

[[clang::export_name("count_samples")]] double count_samples(const bw_audio *audio) {
    return (double)bw_audio_count_samples(audio);
}

/* Returns the next `count` samples, which are valid until the next call. */
[[clang::export_name("read_samples")]] int16_t *read_samples(bw_audio *audio, size_t count) {
    static int16_t *samples;
    samples = bwi_realloc_or_exit(samples, (count + 1) * sizeof *samples);
    bw_audio_read(audio, samples, count);
    return samples;
}

REGISTER_COMMANDS({"start-audio", handle_start_audio})
