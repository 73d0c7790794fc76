/* The original runs the whole tick from its start, and only the requested stage is traced. */
#include "original/host/replay.h"

#include "core/bits/bits.h"
#include "core/exile/physics/fields.h"
#include "original/host/exile/run.h"

#include <string.h>

enum { CURRENT_SLOT = 0xaa };

/* All addresses are the enhanced edition's. A stage that can occur twice in one object's update
 * must be counted exactly when the engine reports it. */
static const segment_bounds stages[] = {
    [BW_EXILE_STAGE_FRAME] = {0x19da, {0x19ed}},
    [BW_EXILE_STAGE_MOVE] = {0x2a60},
    [BW_EXILE_STAGE_TOUCH] = {0x2ac8, {0x2b56}},
    [BW_EXILE_STAGE_BUMP] = {0x2b61, {0x2be2}},
    [BW_EXILE_STAGE_TILE_WIND] = {0x9bf1, {0x9c10}, .required_address = 0x9c10},
    [BW_EXILE_STAGE_BUOYANCY] = {0x2f70, {0x2f98, 0x2fb4}},
    [BW_EXILE_STAGE_DRAG] = {0x2fb4, {0x2fbb}},
    [BW_EXILE_STAGE_EDGES] = {0x2fbb, {0x3067}},
    [BW_EXILE_STAGE_PUSH_OUT] = {0x309b, {0x30df}},
    [BW_EXILE_STAGE_BOUNCE] = {0x30df, {0x312a}},
    [BW_EXILE_STAGE_STUCK] = {0x3076},
    [BW_EXILE_STAGE_SUPPORT] = {0x1b96, {0x1bdb}},
    [BW_EXILE_STAGE_SURFACE_WIND] = {0x1c6b, {0x1cb3}},
    [BW_EXILE_STAGE_RANDOM] = {0x1d1a, {0x1d1d}},
    [BW_EXILE_STAGE_ACCELERATE] = {0x1f34},
    [BW_EXILE_STAGE_TELEPORT] = {0x1c25, {0x1c5f}},
};

/* Variables that last for one object's update, mostly named as in the engine. */
static const struct {
    uint16_t address;
    const char *name;
} scratch[] = {{CURRENT_SLOT, "slot"},    {0x38, "weight"},          {0x3a, "width"},
               {0x3c, "height"},          {0x47, "right (low)"},     {0x48, "right (high)"},
               {0x49, "bottom (low)"},    {0x4a, "bottom (high)"},   {0x2a0a, "spans_rows"},
               {0x50, "before.x (low)"},  {0x54, "before.x (high)"}, {0x52, "before.y (low)"},
               {0x56, "before.y (high)"}, {0x70, "before.flags"},    {0x77, "edges.left"},
               {0x78, "edges.top"},       {0x79, "edges.right"},     {0x7a, "edges.bottom"},
               {0x17, "buried"},          {0x18, "ground_below"},    {0x19, "held_up"},
               {0x1a, "held_down"},       {0x1b, "grazed"},          {0x1c, "surface_angle"},
               {0x1d, "impact_speed"},    {0x1e, "impact_angle"},    {0x20, "depth"},
               {0x19d8, "wedged"},        {0x2a14, "bumped_y"},      {0x2a15, "bumped_x"},
               {0x08, "tile.type"},       {0x09, "tile.flips"},      {0x95, "tile.x"},
               {0x97, "tile.y"},          {0xb4, "vector.x"},        {0xb6, "vector.y"},
               {0xb5, "polar.angle"},     {0xb7, "polar.size"},      {0xc3, "inertia_due"},
               {0xc5, "drag_due"}};

typedef struct replay_history {
    bw_exile_game initial_state, original_state;
    uint8_t stage_counts[COUNT_OF(stages)][BW_EXILE_SLOTS]; /* Occurrences in the current tick. */
    instruction_trace *trace;
    int slot;
} replay_history;

static bool is_covered(const bw_event *event) {
    return event->stage >= 0 && event->stage < (int)COUNT_OF(stages);
}

static unsigned get_event_slot(const bw_event *event) {
    return event->slot == BW_NO_SLOT ? 0 : (unsigned)event->slot;
}

static bool open_exile(replayer *replay, bw_error *error) {
    replay->host->state = &((replay_history *)replay->private_data)->original_state;
    if (!replay->is_full_game) {
        bwi_exile_host_isolate_physics(replay->host);
        return true;
    }
    return bwi_exile_host_boot_game(replay->host, false, error);
}

static void record_engine_state(replayer *replay, const replay_input *input) {
    replay_history *private_data = replay->private_data;
    if (!input->event) {
        memcpy(&private_data->initial_state, input->state, sizeof private_data->initial_state);
        memset(private_data->stage_counts, 0, sizeof private_data->stage_counts);
    } else if (is_covered(input->event)) {
        private_data->stage_counts[input->event->stage][get_event_slot(input->event)]++;
    }
}

static cpu_action trace_instruction(cpu *machine, void *context) {
    const replay_history *private_data = context;
    return bwi_instruction_trace_update(private_data->trace, machine,
                                        private_data->slot == BW_NO_SLOT ||
                                            machine->memory[CURRENT_SLOT] == private_data->slot);
}

static segment_bounds translate_bounds(const game_host *host,
                                       const segment_bounds *enhanced_bounds) {
    return (segment_bounds){
        bwi_game_host_translate_address(host, enhanced_bounds->start_address),
        {bwi_game_host_translate_address(host, enhanced_bounds->end_addresses[0]),
         bwi_game_host_translate_address(host, enhanced_bounds->end_addresses[1])},
        bwi_game_host_translate_address(host, enhanced_bounds->required_address)};
}

static bool replay_last_stage(replayer *replay, const replay_input *input, instruction_trace *trace,
                              bw_error *error) {
    replay_history *private_data = replay->private_data;
    game_host *host = replay->host;
    const bw_exile_data *data = input->data;
    if (!is_covered(input->event))
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED,
                             "machine code is shown for the stages of physics");
    if (private_data->initial_state.world.forces_off || private_data->initial_state.world.rules_off)
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED,
                             "a force or rule is switched off, which the original cannot do");
    if (data->type_count)
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED,
                             "this scene has custom types, which the original lacks");
    if (data->custom_level)
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED,
                             "this scene has a custom level, which the original lacks");
    trace->bounds = translate_bounds(host, &stages[input->event->stage]);
    trace->skip_count =
        private_data->stage_counts[input->event->stage][get_event_slot(input->event)] - 1U;
    private_data->trace = trace;
    private_data->slot = input->event->slot;
    private_data->original_state = private_data->initial_state;
    if (replay->is_full_game) {
        bwi_exile_host_set_landscape(host, data);
        bwi_exile_host_load_game(host);
    } else {
        bwi_exile_host_load_physics(host, data);
    }
    host->cpu.instruction_hook = (cpu_trap){trace_instruction, private_data};
    if (replay->is_full_game)
        bwi_exile_host_tick_game(host, (exile_input){input->keys, .timing = input->timing});
    else
        bwi_exile_host_tick_physics(host);
    return true;
}

static bool matches_engine_state(const replayer *replay, const replay_input *input) {
    const bw_exile_world *world = input->state;
    const bw_exile_object *engine_object = input->event->subject;
    bw_exile_world original_world = {0};
    bwi_exile_read_world_memory(&original_world, replay->host->cpu.memory);
    if (original_world.frame != world->frame ||
        memcmp(original_world.random, world->random, sizeof original_world.random) != 0)
        return false;
    bw_exile_object original_object = bwi_exile_read_working_copy(replay->host->cpu.memory);
    return !engine_object ||
           (engine_object->x == original_object.x && engine_object->y == original_object.y &&
            engine_object->vx == original_object.vx && engine_object->vy == original_object.vy &&
            engine_object->touching == original_object.touching &&
            engine_object->timer == original_object.timer &&
            !((engine_object->flags ^ original_object.flags) & BW_EXILE_SUPPORTED));
}

static void read_working_copy(const replayer *replay, void *state) {
    ((bw_exile_world *)state)->objects[0] = bwi_exile_read_working_copy(replay->host->cpu.memory);
}

static void read_world(const replayer *replay, void *state) {
    bwi_exile_read_world_memory(state, replay->host->cpu.memory);
}

static void append_address_name(replayer *replay, uint16_t address, text_buffer *name) {
    static const memory_reader working_copy_reader = {&bwi_exile_world_layout,
                                                      sizeof(bw_exile_world), read_working_copy,
                                                      .is_working_copy = true};
    static const memory_reader world_reader = {&bwi_exile_world_layout, sizeof(bw_exile_world),
                                               read_world};
    for (size_t n = 0; n < COUNT_OF(scratch); n++)
        if (bwi_game_host_translate_address(replay->host, scratch[n].address) == address)
            bwi_text_append(name, scratch[n].name);
    if (!name->length && !bwi_replay_append_field_name(replay, &working_copy_reader, address, name))
        bwi_replay_append_field_name(replay, &world_reader, address, name);
}

const replay_adapter bwi_exile_replay_adapter = {sizeof(replay_history), open_exile,
                                                 record_engine_state,    replay_last_stage,
                                                 matches_engine_state,   append_address_name};
