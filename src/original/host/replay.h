/* Replaying on the original a stage that the engine has just finished, from the same state. */
#ifndef BEEBWORLD_ORIGINAL_HOST_REPLAY_H
#define BEEBWORLD_ORIGINAL_HOST_REPLAY_H

#include "beebworld/timing.h"
#include "core/state/snapshot.h"
#include "cpu6502/instruction_trace.h"
#include "original/host/game_host.h"
#include "util/text.h"

/* The engine's state and input while a stage is being observed. */
typedef struct replay_input {
    const bw_event *event;
    const void *state, *data;
    uint32_t keys;
    bw_timing timing;
} replay_input;

typedef struct replayer {
    located_game resolved_game;
    game_host *host;
    bool is_full_game;  /* The engine's state is a whole game, not only physics or a bubble. */
    void *private_data; /* The adapter's private data, initially zeroed. */
} replayer;

typedef struct replay_adapter {
    size_t private_size;
    bool (*open_host)(replayer *replay, bw_error *error);
    /* Receives the state before each tick or other step, with a NULL event, and then at each
     * stage. */
    void (*record_state)(replayer *replay, const replay_input *input);
    /* Runs the original through the last recorded stage. Returns false if that is unsupported. */
    bool (*replay_stage)(replayer *replay, const replay_input *input, instruction_trace *trace,
                         bw_error *error);
    /* After a replay: whether its result matches the engine's, and the field name of an address. */
    bool (*matches_engine)(const replayer *replay, const replay_input *input);
    void (*append_address_name)(replayer *replay, uint16_t address, text_buffer *name);
} replay_adapter;

extern const replay_adapter bwi_exile_replay_adapter, bwi_elite_replay_adapter;

/* A function that reads the original's memory into a state struct. */
typedef struct memory_reader {
    const layout *state_layout;
    size_t size;
    void (*read)(const replayer *replay, void *state);
    bool is_working_copy; /* It reads the working copy into slot 0. */
} memory_reader;

/* Appends to `name` the field that `reader` fills from `address`, such as "objects[3].x (high)".
 * Returns false if there is none. It finds the field by changing the byte, so no separate list
 * of names has to be maintained. */
bool bwi_replay_append_field_name(replayer *replay, const memory_reader *reader, uint16_t address,
                                  text_buffer *name);

#endif
