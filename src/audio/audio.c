/* Ticks only queue their sounds. Reading runs the driver and the chip, a frame at a time. */
#include "audio/driver.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

enum { EXILE_FRAMES_PER_TICK = 2, BUBBLE_FRAMES_PER_TICK = 3, FRAME_MILLISECONDS = 20 };
static constexpr uint64_t NEVER = UINT64_MAX;

typedef struct queued_voice {
    uint64_t frame;
    sound_voice voice;
} queued_voice;

struct bw_audio {
    bw_world *world; /* NULL once it is detached */
    /* What `driver` was created for. */
    const game_image *game;
    const char *edition;
    sound_driver *driver;

    queued_voice *queue;
    size_t queue_start, queue_end, queue_capacity;
    uint64_t frame_count, rendered_frame_count;
    uint64_t cycle, timer_cycle; /* of the driver's current call, and of its next run_timer */
    size_t block_start, block_end;
    int16_t block[CHIP_BLOCK_SIZE]; /* the last frame that was rendered */
    sound_chip chip;
};

static unsigned get_frames_per_tick(const bw_world *world) {
    if (world->form == BW_FORM_ELITE_GAME)
        return ((const bw_elite_game *)world->state)->frames_per_tick;
    return world->form == BW_FORM_ELITE_BUBBLE ? BUBBLE_FRAMES_PER_TICK : EXILE_FRAMES_PER_TICK;
}

unsigned bw_world_get_tick_duration(const bw_world *world) {
    return FRAME_MILLISECONDS * get_frames_per_tick(world);
}

static void forward_write(void *context, uint8_t byte) {
    bw_audio *audio = context;
    bwi_chip_write(&audio->chip, audio->cycle, byte);
}

/* Replaces the driver if the world is now of another game or edition. Unread time is kept. */
static void update_driver(void *context) {
    bw_audio *audio = context;
    const char *edition = audio->world->ops->get_edition(audio->world);
    if (audio->game == audio->world->game && audio->edition == edition)
        return;
    audio->game = audio->world->game;
    audio->edition = edition;
    free(audio->driver);
    audio->driver = bwi_create_world_driver(audio->world);
    audio->driver->write = forward_write;
    audio->driver->context = audio;
    audio->queue_start = audio->queue_end = 0;
    audio->timer_cycle = NEVER;
    audio->cycle = audio->rendered_frame_count * CYCLES_PER_FRAME;
    for (unsigned channel = 0; channel < CHIP_CHANNELS; channel++)
        write_attenuation(audio->driver, channel, CHIP_SILENT);
}

static void enqueue_voice(bw_audio *audio, sound_voice voice) {
    if (audio->queue_end == audio->queue_capacity) {
        size_t count = audio->queue_end - audio->queue_start;
        if (audio->queue_start)
            memmove(audio->queue, audio->queue + audio->queue_start, count * sizeof *audio->queue);
        audio->queue_start = 0;
        audio->queue_end = count;
        audio->queue_capacity = 2 * count + 16;
        audio->queue =
            bwi_realloc_or_exit(audio->queue, audio->queue_capacity * sizeof *audio->queue);
    }
    audio->queue[audio->queue_end++] = (queued_voice){audio->frame_count, voice};
}

static void enqueue_event(void *context, const bw_event *event) {
    bw_audio *audio = context;
    if (!is_sound_event(audio->world, event))
        return;
    update_driver(audio); /* a `start` step may select another version */
    sound_voice voices[MAX_EVENT_VOICES];
    size_t count = audio->driver->list_voices(audio->driver, event, voices);
    for (size_t i = 0; i < count; i++)
        enqueue_voice(audio, voices[i]);
}

static void add_tick(void *context) {
    bw_audio *audio = context;
    audio->frame_count += get_frames_per_tick(audio->world);
}

static void detach_world(void *context) {
    ((bw_audio *)context)->world = nullptr;
}

bw_audio *bw_audio_new(bw_world *world, unsigned sample_rate, bw_error *error) {
    if (sample_rate < BW_AUDIO_MIN_RATE || sample_rate > BW_AUDIO_MAX_RATE) {
        bwi_set_error(OR_DISCARD(error), BW_ERROR_INVALID_ARGUMENT,
                      "sample_rate is %u; expected %d to %d", sample_rate, BW_AUDIO_MIN_RATE,
                      BW_AUDIO_MAX_RATE);
        return nullptr;
    }
    bw_audio *audio = bwi_calloc_or_exit(sizeof *audio);
    audio->world = world;
    bwi_chip_init(&audio->chip, sample_rate);
    update_driver(audio);
    bwi_world_set_listener(
        world, LISTENER_AUDIO,
        (world_listener){audio, enqueue_event, update_driver, detach_world, add_tick});
    return audio;
}

void bw_audio_free(bw_audio *audio) {
    if (!audio)
        return;
    if (audio->world)
        bwi_world_set_listener(audio->world, LISTENER_AUDIO, (world_listener){});
    free(audio->driver);
    free(audio->queue);
    free(audio);
}

void bw_audio_reset(bw_audio *audio) {
    audio->queue_start = audio->queue_end = audio->block_start = audio->block_end = 0;
    audio->frame_count = audio->rendered_frame_count = 0;
    audio->timer_cycle = NEVER;
    audio->driver->reset(audio->driver);
    bwi_chip_reset(&audio->chip);
}

bool bw_audio_is_original(const bw_audio *audio) {
    return audio->driver->is_original;
}

uint64_t bw_audio_count_samples(const bw_audio *audio) {
    return bwi_chip_count_samples(&audio->chip, audio->frame_count * CYCLES_PER_FRAME) -
           audio->chip.sample_index + (audio->block_end - audio->block_start);
}

static void accept_timer_request(bw_audio *audio) {
    if (audio->driver->timer_request)
        audio->timer_cycle = audio->cycle + audio->driver->timer_request;
    audio->driver->timer_request = 0;
}

static void run_timer_until(bw_audio *audio, uint64_t end_cycle) {
    while (audio->timer_cycle < end_cycle) {
        audio->cycle = audio->timer_cycle;
        audio->timer_cycle = NEVER;
        audio->driver->run_timer(audio->driver);
        accept_timer_request(audio);
    }
    audio->cycle = end_cycle;
}

/* A tick's sounds start just before its first interrupt. */
static void render_frame(bw_audio *audio) {
    sound_driver *driver = audio->driver;
    audio->cycle = audio->rendered_frame_count * CYCLES_PER_FRAME;
    while (audio->queue_start < audio->queue_end &&
           audio->queue[audio->queue_start].frame == audio->rendered_frame_count)
        driver->start_voice(driver, audio->queue[audio->queue_start++].voice);
    accept_timer_request(audio);
    uint64_t end_cycle = ++audio->rendered_frame_count * CYCLES_PER_FRAME;
    while (audio->cycle < end_cycle) {
        driver->run_interrupt(driver);
        run_timer_until(audio, audio->cycle + driver->interrupt_period);
    }
    audio->block_start = 0;
    audio->block_end = bwi_chip_render(&audio->chip, end_cycle, audio->block);
}

size_t bw_audio_read(bw_audio *audio, int16_t *samples, size_t capacity) {
    size_t total = 0;
    while (total < capacity) {
        if (audio->block_start == audio->block_end) {
            if (audio->rendered_frame_count == audio->frame_count)
                break;
            render_frame(audio);
        }
        size_t count = audio->block_end - audio->block_start;
        count = count < capacity - total ? count : capacity - total;
        memcpy(samples + total, audio->block + audio->block_start, count * sizeof *samples);
        audio->block_start += count;
        total += count;
    }
    return total;
}
