/* The original is loaded with the bubble from the start of a ship's update, or from just before
 * a ship was added or removed. These routines do not read the rest of the flight state, so it is
 * not run. */
#include "original/host/replay.h"

#include "core/elite/bubble/arithmetic.h"
#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/slots.h"
#include "original/host/elite/run.h"
#include "original/memory_map/elite/blueprint_format.h"
#include "original/memory_map/elite/state.h"

#include <string.h>

enum { LOAD_COUNT_LENGTH = 2 }; /* The instruction before the write-back loop. */

typedef struct replay_history {
    bw_elite_bubble copy_stage_state, previous_state, current_state, original_state;
    instruction_trace *trace;
    unsigned bank;
} replay_history;

static bool open_elite(replayer *replay, bw_error *) {
    replay->host->state = &((replay_history *)replay->private_data)->original_state;
    bwi_elite_host_set_traps(replay->host);
    bwi_elite_host_isolate_bubble(replay->host);
    return true;
}

static void record_engine_state(replayer *replay, const replay_input *input) {
    replay_history *private_data = replay->private_data;
    private_data->previous_state = private_data->current_state;
    private_data->current_state = *(const bw_elite_bubble *)input->state;
    if (input->event && input->event->stage == BW_ELITE_STAGE_COPY)
        private_data->copy_stage_state = private_data->current_state;
}

static bool is_station(const bw_event *event) {
    return event->values[0] == BW_ELITE_STATION;
}

static bool is_moving_body(const bw_elite_bubble *bubble, const bw_event *event) {
    const bw_elite_ship *ship = event->subject;
    return elite_is_body(bubble->slots[event->slot]) &&
           !(ship->flags & (BW_ELITE_KILLED | BW_ELITE_EXPLODING));
}

/* Returns bounds whose start address is 0 for an unsupported stage. */
static segment_bounds get_stage_bounds(const elite_symbol_table *symbols,
                                       const replay_input *input) {
    switch (input->event->stage) {
    case BW_ELITE_STAGE_COPY:
        return (segment_bounds){symbols->next_ship, {symbols->move}};
    case BW_ELITE_STAGE_TIDY:
        return (segment_bounds){symbols->tidy};
    case BW_ELITE_STAGE_ADVANCE:
        return (segment_bounds){symbols->move_forward, {symbols->change_speed}};
    case BW_ELITE_STAGE_ACCELERATE:
        return (segment_bounds){symbols->change_speed, {symbols->rotate_position}};
    case BW_ELITE_STAGE_ORBIT:
        return (segment_bounds){is_moving_body(input->state, input->event)
                                    ? symbols->move_body
                                    : symbols->rotate_position,
                                {symbols->apply_player_speed}};
    case BW_ELITE_STAGE_APPROACH:
        return (segment_bounds){symbols->apply_player_speed, {symbols->turn_vectors}};
    case BW_ELITE_STAGE_REORIENT:
        return (segment_bounds){symbols->turn_vectors, {symbols->roll_and_pitch}};
    case BW_ELITE_STAGE_TURN:
        return (segment_bounds){symbols->roll_and_pitch};
    case BW_ELITE_STAGE_WRITE_BACK:
        return (segment_bounds){symbols->write_back - LOAD_COUNT_LENGTH,
                                {symbols->after_write_back}};
    case BW_ELITE_STAGE_REMOVED:
        return (segment_bounds){symbols->remove};
    case BW_ELITE_STAGE_ADDED:
    case BW_ELITE_STAGE_REFUSED:
        return (segment_bounds){is_station(input->event) ? symbols->add_station : symbols->add};
    default:
        return (segment_bounds){0};
    }
}

static cpu_action trace_instruction(cpu *machine, void *context) {
    const replayer *replay = context;
    const replay_history *private_data = replay->private_data;
    return bwi_instruction_trace_update(private_data->trace, machine,
                                        replay->host->mapper.bank == private_data->bank);
}

/* The original uses its own blueprints, except those that the scene replaces. */
static void load_bubble(replayer *replay, const bw_elite_bubble *bubble,
                        const bw_elite_data *data) {
    bw_elite_data overrides = *data;
    for (int type = 0; type < BW_ELITE_SHIP_TYPES; type++)
        if (!overrides.blueprints[type])
            overrides.models[type] = nullptr;
    ((replay_history *)replay->private_data)->original_state = *bubble;
    bwi_game_host_select_bank(replay->host, NES_FLIGHT_BANK);
    bwi_elite_host_load_bubble(replay->host, &overrides);
    replay->host->cpu.instruction_hook = (cpu_trap){trace_instruction, replay};
}

static void update_ship(replayer *replay, const replay_input *input) {
    game_host *host = replay->host;
    load_bubble(replay, &((replay_history *)replay->private_data)->copy_stage_state, input->data);
    host->cpu.x = (uint8_t)input->event->slot;
    host->cpu.a =
        host->cpu.memory[bwi_elite_versions[host->symbols.version].slot_table + host->cpu.x];
    bwi_game_host_run_range(host, host->symbols.next_ship, host->symbols.finish_ship);
}

/* The watcher is not called at the return address, so it is called once more here. */
static void call_routine(replayer *replay, uint16_t routine) {
    bwi_game_host_call_routine(replay->host, routine);
    trace_instruction(&replay->host->cpu, replay);
}

static void remove_ship(replayer *replay, const replay_input *input) {
    load_bubble(replay, &((replay_history *)replay->private_data)->previous_state, input->data);
    bwi_elite_host_select_slot(replay->host, (unsigned)input->event->slot);
    replay->host->cpu.x = (uint8_t)input->event->slot;
    call_routine(replay, replay->host->symbols.remove);
}

/* Reverts `bubble` to its state before the addition, and returns the block that was passed in. */
static bw_elite_ship undo_addition(bw_elite_bubble *bubble, const replay_input *input) {
    const bw_event *event = input->event;
    if (event->stage == BW_ELITE_STAGE_REFUSED)
        return bw_elite_new_ship();
    bw_elite_ship new_ship = bubble->ships[event->slot];
    unsigned type = bubble->slots[event->slot];
    bubble->slots[event->slot] = is_station(event) ? BW_ELITE_SUN : BW_ELITE_EMPTY;
    bubble->ships[event->slot].heap = 0; /* This releases the NES's scanner number. */
    if (elite_get_version(bubble)->heap_top && elite_has_shared_heap(type))
        bubble->heap_bottom += elite_get_blueprint(bubble, input->data, type).heap_size;
    for (int axis = 0; axis < AXIS_COUNT && is_station(event); axis++)
        new_ship.nose[axis] ^= SIGN16;
    return new_ship;
}

static void add_ship(replayer *replay, const replay_input *input, uint16_t routine) {
    game_host *host = replay->host;
    bw_elite_bubble initial_state = ((replay_history *)replay->private_data)->current_state;
    bw_elite_ship new_ship = undo_addition(&initial_state, input);
    load_bubble(replay, &initial_state, input->data);
    bwi_elite_encode_block(elite_get_version(&initial_state), &new_ship,
                           host->cpu.memory + host->symbols.working_copy);
    host->cpu.a = (uint8_t)bw_elite_type_number(host->symbols.version, input->event->values[0]);
    call_routine(replay, routine);
}

static bool replay_last_stage(replayer *replay, const replay_input *input, instruction_trace *trace,
                              bw_error *error) {
    replay_history *private_data = replay->private_data;
    int stage = input->event->stage;
    bool is_drawing_bank =
        stage == BW_ELITE_STAGE_TIDY && replay->host->symbols.version == BW_ELITE_NES;
    private_data->bank = is_drawing_bank ? NES_DRAWING_BANK : NES_FLIGHT_BANK;
    private_data->trace = trace;
    trace->bounds = get_stage_bounds(&replay->host->symbols, input);
    if (!trace->bounds.start_address)
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED,
                             "machine code is shown for adding, removing, copying and moving");
    if (stage == BW_ELITE_STAGE_REMOVED)
        remove_ship(replay, input);
    else if (stage == BW_ELITE_STAGE_ADDED || stage == BW_ELITE_STAGE_REFUSED)
        add_ship(replay, input, trace->bounds.start_address);
    else
        update_ship(replay, input);
    return true;
}

/* The flags are excluded, since the original and the engine set the scanner flag in different
 * stages. */
static bool is_same_block(const elite_version *version, const bw_elite_ship *ship,
                          const uint8_t *original_block) {
    uint8_t bytes[ELITE_MAX_BLOCK_SIZE];
    bwi_elite_encode_block(version, ship, bytes);
    bytes[ELITE_BLOCK_FLAGS] = original_block[ELITE_BLOCK_FLAGS];
    return memcmp(bytes, original_block, version->block_size) == 0;
}

static bool matches_engine_state(const replayer *replay, const replay_input *input) {
    const bw_elite_bubble *engine_state = input->state;
    const elite_version *version = elite_get_version(engine_state);
    const elite_symbol_table *symbols = &replay->host->symbols;
    const uint8_t *memory = replay->host->cpu.memory;
    if (input->event->stage < BW_ELITE_STAGE_WRITE_BACK)
        return is_same_block(version, input->event->subject, memory + symbols->working_copy);
    bw_elite_bubble original_state = *engine_state;
    bwi_elite_read_bubble_memory(&original_state, symbols, memory);
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(engine_state); slot++) {
        bool is_changed =
            input->event->stage != BW_ELITE_STAGE_WRITE_BACK || (int)slot == input->event->slot;
        if (is_changed && !is_same_block(version, &engine_state->ships[slot],
                                         memory + bwi_elite_get_ship_block_address(symbols, slot)))
            return false;
    }
    return original_state.heap_bottom == engine_state->heap_bottom &&
           memcmp(original_state.slots, engine_state->slots, sizeof engine_state->slots) == 0;
}

static void read_working_copy(const replayer *replay, void *state) {
    const elite_symbol_table *symbols = &replay->host->symbols;
    ((bw_elite_bubble *)state)->ships[0] = bwi_elite_decode_block(
        &bwi_elite_versions[symbols->version], replay->host->cpu.memory + symbols->working_copy);
}

static void read_bubble(const replayer *replay, void *state) {
    ((bw_elite_bubble *)state)->version = (uint8_t)replay->host->symbols.version;
    bwi_elite_read_bubble_memory(state, &replay->host->symbols, replay->host->cpu.memory);
}

/* Names the original's variables that have no field because the engine derives them on demand. */
static const char *find_derived_name(const game_host *host, uint16_t address) {
    const elite_symbol_table *symbols = &host->symbols;
    const elite_version *version = &bwi_elite_versions[symbols->version];
    unsigned blueprint = bwi_cpu_read_word(&host->cpu, symbols->blueprint_pointer);
    const struct {
        unsigned address_start, size;
        const char *name;
    } variables[] = {
        {symbols->slot, 1, "slot"},
        {symbols->type, 1, "type"},
        {symbols->block_pointer, 2, "the block's address"},
        {symbols->blueprint_pointer, 2, "the blueprint's address"},
        {symbols->roll_size, 1, "player.roll (size)"},
        {symbols->roll_signs, 2, "player.roll (sign)"},
        {symbols->roll, 1, "player.roll"},
        {symbols->pitch_size, 1, "player.pitch (size)"},
        {symbols->pitch_signs, 2, "player.pitch (sign)"},
        {symbols->pitch, 1, "player.pitch"},
        {symbols->speed, 1, "player.speed"},
        {symbols->junk, symbols->junk != 0, "junk"},
        {symbols->counts + 1U, (unsigned)strlen((const char *)version->types), "the type's count"},
        {blueprint + BLUEPRINT_HEAP_SIZE, 1, "blueprint.heap_size"},
        {blueprint + BLUEPRINT_ENERGY, 1, "blueprint.energy"},
        {blueprint + BLUEPRINT_MAX_SPEED, 1, "blueprint.max_speed"},
        {blueprint + BLUEPRINT_WEAPONS, 1, "blueprint.missiles"},
    };
    for (size_t n = 0; n < COUNT_OF(variables); n++)
        if (address - variables[n].address_start < variables[n].size)
            return variables[n].name;
    return "";
}

static void append_address_name(replayer *replay, uint16_t address, text_buffer *name) {
    static const memory_reader working_copy_reader = {&bwi_elite_bubble_layout,
                                                      sizeof(bw_elite_bubble), read_working_copy,
                                                      .is_working_copy = true};
    static const memory_reader bubble_reader = {&bwi_elite_bubble_layout, sizeof(bw_elite_bubble),
                                                read_bubble};
    const elite_version *version = &bwi_elite_versions[replay->host->symbols.version];
    unsigned slot = (unsigned)address - version->slot_table;
    if (slot <= version->slot_count)
        bwi_text_printf(name, "slots[%u]", slot);
    else
        bwi_text_append(name, find_derived_name(replay->host, address));
    if (!name->length && !bwi_replay_append_field_name(replay, &working_copy_reader, address, name))
        bwi_replay_append_field_name(replay, &bubble_reader, address, name);
}

const replay_adapter bwi_elite_replay_adapter = {sizeof(replay_history), open_elite,
                                                 record_engine_state,    replay_last_stage,
                                                 matches_engine_state,   append_address_name};
