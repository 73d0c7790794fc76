/* Attaching the original to a world, to replay any of its stages. */
#include "original/host/replay.h"
#include "world/original/games.h"
#include "world/original/listing.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct attached_original {
    const bw_world *world;
    const replay_adapter *adapter;
    replayer replay;
    cpu initial_cpu; /* Each stage starts from this, so that no replay depends on an earlier one. */
} attached_original;

static replay_input make_replay_input(const bw_world *world, const bw_event *event) {
    const void *data = bw_world_exile_data(world);
    return (replay_input){event, world->state, data ? data : bw_world_elite_data(world),
                          (uint32_t)world->keys, world->timing};
}

static void record_stage(void *context, const bw_event *event) {
    attached_original *attachment = context;
    replay_input input = make_replay_input(attachment->world, event);
    attachment->adapter->record_state(&attachment->replay, &input);
}

static void record_initial_state(void *context) {
    record_stage(context, nullptr);
}

static void free_attachment(void *context) {
    attached_original *attachment = context;
    free(attachment->replay.host);
    free(attachment->replay.private_data);
    free(attachment);
}

bool bw_world_attach_original(bw_world *world, bw_error *error) {
    error = OR_DISCARD(error);
    const game_image *image = world->game;
    if (!image && bw_world_exile_data(world))
        return bwi_set_error(error, BW_ERROR_GAME_REQUIRED,
                             "machine code requires your own copy of Exile");
    if (!image)
        return bwi_set_error(error, BW_ERROR_GAME_REQUIRED,
                             "machine code requires your own copy of Elite's %s version",
                             world->ops->get_edition(world));
    if (!bwi_check_image_edition(world, error))
        return false;
    if (bw_world_is_headless(world))
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED,
                             "machine code draws in colour, so it cannot follow a headless world");
    attached_original *attachment = bwi_calloc_or_exit(sizeof *attachment);
    attachment->world = world;
    attachment->adapter =
        bw_world_exile_data(world) ? &bwi_exile_replay_adapter : &bwi_elite_replay_adapter;
    attachment->replay.is_full_game = world->behaviour;
    attachment->replay.private_data = bwi_calloc_or_exit(attachment->adapter->private_size);
    bw_error cause;
    if (bwi_locate_game(image, &attachment->replay.resolved_game, &cause))
        attachment->replay.host = bwi_game_host_new(&attachment->replay.resolved_game);
    if (!attachment->replay.host || !attachment->adapter->open_host(&attachment->replay, &cause)) {
        free_attachment(attachment);
        return bwi_set_error_at(error, BW_ERROR_UNSUPPORTED, (error_location){image->path}, "%s",
                                cause.message);
    }
    bwi_game_host_select_bank(attachment->replay.host, NES_FLIGHT_BANK);
    attachment->initial_cpu = attachment->replay.host->cpu;
    bwi_world_set_listener(
        world, LISTENER_ORIGINAL,
        (world_listener){attachment, record_stage, record_initial_state, free_attachment});
    return true;
}

static bool accesses_address(const traced_instruction *step, uint16_t address) {
    return (step->instruction.reads || step->instruction.writes) &&
           step->instruction.effective_address == address;
}

/* A name lookup is slow, so each address is looked up once. */
static void name_addresses(attached_original *attachment, instruction_trace *trace) {
    traced_instruction *end = trace->steps + trace->step_count;
    for (traced_instruction *step = trace->steps; step < end; step++) {
        uint16_t address = step->instruction.effective_address;
        if (!accesses_address(step, address))
            continue;
        const traced_instruction *first_access = trace->steps;
        while (!accesses_address(first_access, address))
            first_access++;
        text_buffer name = {0};
        if (first_access == step)
            attachment->adapter->append_address_name(&attachment->replay, address, &name);
        else
            bwi_text_append(&name, first_access->name);
        snprintf(step->name, sizeof step->name, "%s", bwi_text_get_string(&name));
        bwi_text_free(&name);
    }
}

char *bw_world_machine_code(bw_world *world, const bw_event *event, bw_code_style style,
                            bw_error *error) {
    error = OR_DISCARD(error);
    attached_original *attachment = world->listeners[LISTENER_ORIGINAL].context;
    if (!attachment) {
        bwi_set_error(error, BW_ERROR_INVALID_STATE,
                      "call bw_world_attach_original before the tick or step");
        return nullptr;
    }
    game_host *host = attachment->replay.host;
    bwi_game_host_select_bank(host, NES_FLIGHT_BANK);
    host->cpu = attachment->initial_cpu;
    host->fault = nullptr;

    replay_input input = make_replay_input(world, event);
    instruction_trace trace = {0};
    text_buffer out = {0};
    bool has_run = attachment->adapter->replay_stage(&attachment->replay, &input, &trace, error);
    if (has_run && trace.is_complete) {
        name_addresses(attachment, &trace);
        instruction_listing stage_listing = {
            &trace, host->image, attachment->adapter->matches_engine(&attachment->replay, &input)};
        (style == BW_CODE_JSON ? bwi_write_listing_json : bwi_write_listing_text)(&out,
                                                                                  &stage_listing);
    } else if (has_run) {
        bwi_set_error(error, BW_ERROR_INVALID_STATE, "from this state the original %s",
                      host->fault ? host->fault : "does not reach this stage");
    }
    bwi_instruction_trace_free(&trace);
    return out.chars;
}
