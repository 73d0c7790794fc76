/* usage: replay_sound GAME SCENE... < SCHEDULE > WRITES 2> VOICES
 *
 * Runs each SCENE in turn, gives one sound driver the interrupts of a real machine, and prints each
 * byte that is written to the chip. SCHEDULE has one record of RECORD_SIZE bytes for each event in
 * the machine, in order. VOICES has a line for each of the engine's voices that is started: its
 * sound, index and parameter. */
#include "audio/driver.h"

#include <stdio.h>
#include <stdlib.h>

/* The first byte of a record. The others are a sound_voice, or 0. */
enum {
    INTERRUPT = 'i',
    TIMER = 't',
    NEXT_VOICE = 'n',     /* start the engine's next voice */
    BLOCKED_SPEECH = 'b', /* the same, if it is the given one; the engine may have omitted it */
    GIVEN_VOICE = 'v',
    /* NEXT_VOICE in two steps on the given channel, if Exile was interrupted while starting it. */
    RESERVE_CHANNEL = 'r',
    START_CHANNEL = 's',
    END_OF_PASS = 'p'
};
enum { RECORD_SIZE = 4, MAX_VOICES = 256 };

typedef struct replay {
    bw_world *world;
    sound_driver *driver;
    sound_voice voices[MAX_VOICES];
    int sounds[MAX_VOICES]; /* of each voice's event */
    size_t voice_count;
} replay;

static void print_byte(void *, uint8_t byte) {
    putchar(byte);
}

static void collect_voices(void *context, const bw_event *event) {
    replay *run = context;
    if (!is_sound_event(run->world, event) || run->voice_count + MAX_EVENT_VOICES > MAX_VOICES)
        return;
    for (size_t n = run->driver->list_voices(run->driver, event, run->voices + run->voice_count);
         n > 0; n--)
        run->sounds[run->voice_count++] = event->values[0];
}

static void start_engine_voice(replay *run, size_t index, const uint8_t record[RECORD_SIZE]) {
    sound_voice voice = run->voices[index];
    if (record[0] == START_CHANNEL)
        bwi_exile_start_channel(run->driver, voice, record[1]);
    else
        run->driver->start_voice(run->driver, voice);
    fprintf(stderr, "%d %d %d\n", run->sounds[index], voice.index, voice.parameter);
}

static bool replay_pass(void *context) {
    replay *run = context;
    sound_driver *driver = run->driver;
    size_t next = 0;
    uint8_t record[RECORD_SIZE];
    while (fread(record, sizeof record, 1, stdin) && record[0] != END_OF_PASS) {
        sound_voice voice = {record[1], record[2], record[3]};
        bool has_next = next < run->voice_count;
        if (record[0] == INTERRUPT)
            driver->run_interrupt(driver);
        else if (record[0] == TIMER)
            driver->run_timer(driver);
        else if (record[0] == GIVEN_VOICE)
            driver->start_voice(driver, voice);
        else if (has_next && record[0] == RESERVE_CHANNEL)
            bwi_exile_reserve_channel(driver, run->voices[next], record[1]);
        else if (has_next &&
                 (record[0] != BLOCKED_SPEECH || run->voices[next].index == voice.index))
            start_engine_voice(run, next++, record);
        else if (record[0] != BLOCKED_SPEECH)
            next++;
    }
    if (next != run->voice_count) {
        fprintf(stderr, "tick %llu: the engine has %zu voices, and the machine %zu\n",
                (unsigned long long)bw_world_ticks(run->world), run->voice_count, next);
        exit(EXIT_FAILURE);
    }
    run->voice_count = 0;
    return true;
}

static bool replay_scene(replay *run, const char *path, const bw_games *games, bw_error *error) {
    if (!(run->world = bw_world_open(path, games, error)))
        return false;
    if (!run->driver) {
        run->driver = bwi_create_world_driver(run->world);
        run->driver->write = print_byte;
        replay_pass(run); /* what precedes the first pass */
    }
    bw_world_observe(run->world, &(bw_observer){collect_voices, run});
    bool ok =
        bw_world_run(run->world, BW_ALL_STEPS, &(bw_watcher){replay_pass, nullptr, run}, error);
    bw_world_free(run->world);
    return ok;
}

int main(int argc, char **argv) {
    bw_error error = {.message = "usage: replay_sound GAME SCENE... < SCHEDULE > WRITES"};
    bw_games *games = argc >= 3 ? bw_games_open(argv[1], &error) : nullptr;
    replay run = {};
    bool ok = games;
    for (int i = 2; ok && i < argc; i++)
        ok = replay_scene(&run, argv[i], games, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    free(run.driver);
    bw_games_free(games);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
