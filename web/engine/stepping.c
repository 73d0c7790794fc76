/* Running steps, and previewing a tick one stage at a time. */
#include "session.h"

#include <string.h>

static void end_preview(session *session) {
    bw_world_free(session->stage_world);
    bw_world_free(session->display_world);
    session->stage_world = session->display_world = nullptr;
    session->working_slot = BW_NO_SLOT;
}

/* Appends the current state to the trails and the plot. `context` is the session. */
static bool record_sample(void *context) {
    session *session = context;
    bw_painter_track(session->renderer, session->world);
    append_plot_value(session);
    return true;
}

void reset_history(session *session) {
    constexpr int TRAIL_TICKS = 192;
    end_preview(session);
    if (!session->renderer)
        session->renderer = bw_painter_new(TRAIL_TICKS);
    bw_painter_track(session->renderer, nullptr);
    session->plot_count = 0;
    bwi_text_clear(&session->plot_path);
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++)
        bwi_text_clear(&session->decisions[slot]);
    record_sample(session);
}

/* Writes the addition that applies gravity: vy, ay, the carry, and their sum. */
static void put_gravity_sum(json_writer *out, const bw_event *event) {
    enum { VY = 1, AY = 3, CARRY = 4 };
    const int32_t *values = event->values;
    bwi_json_begin_array(out, "gravitySum");
    bwi_json_put_int(out, nullptr, (int8_t)values[VY]);
    bwi_json_put_int(out, nullptr, (int8_t)values[AY]);
    bwi_json_put_int(out, nullptr, values[CARRY]);
    bwi_json_put_int(out, nullptr, (int8_t)(values[VY] + values[AY] + values[CARRY]));
    bwi_json_end_array(out);
}

/* `start_tick` is the world's tick count before the step that `event` belongs to. */
static void put_stage_info(json_writer *out, const bw_world *world, const bw_event *event,
                           uint64_t start_tick) {
    bw_explanation *explanation = bw_world_explain(world, event);
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "slot", event->slot);
    bwi_json_put_int(out, "tickOffset", (int64_t)(bw_world_ticks(world) - start_tick));
    bwi_json_put_string(out, "name", explanation->stage);
    bwi_json_put_string(out, "routine", explanation->routine);
    bwi_json_put_int(out, "address", explanation->address);
    bwi_json_put_string(out, "sentence", explanation->sentence);
    if (bw_world_exile_data(world) && event->stage == BW_EXILE_STAGE_ACCELERATE)
        put_gravity_sum(out, event);
    bwi_json_end_object(out);
    bw_free(explanation);
}

/* The observer's context during one step. Each writer collects the elements of a JSON array. */
typedef struct step_context {
    session *session;
    uint64_t start_tick, end_tick; /* the world's tick count before and after the step */
    json_writer stages, events, slot_changes;
    json_writer watched_stages; /* only the latest */
} step_context;

/* Decisions are indexed by slot, so they move with their ships when `change` renumbers slots. */
static void renumber_decisions(session *session, bw_slot_change change) {
    text_buffer renumbered[BW_ELITE_SLOTS] = {};
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++) {
        int new_slot = bw_follow_slot(slot, change, false);
        if (new_slot == BW_NO_SLOT)
            bwi_text_free(&session->decisions[slot]);
        else
            renumbered[new_slot] = session->decisions[slot];
    }
    memcpy(session->decisions, renumbered, sizeof renumbered);
}

static void update_decision(session *session, const bw_event *event) {
    if (event->stage == BW_ELITE_STAGE_COPY)
        session->has_decided = false;
    if (event->slot < 0 || event->slot >= BW_ELITE_SLOTS)
        return;
    text_buffer *decision = &session->decisions[event->slot];
    if (event->stage == BW_ELITE_STAGE_TACTICS) {
        bw_explanation *explanation = bw_world_explain(session->world, event);
        if (!session->has_decided)
            bwi_text_clear(decision);
        bwi_text_printf(decision, "%s%s", decision->length ? " " : "", explanation->sentence);
        bw_free(explanation);
        session->has_decided = true;
    } else if (event->stage == BW_ELITE_STAGE_ADDED) {
        bwi_text_clear(decision);
    }
}

static bool is_notable_event(const bw_event *event) {
    switch (event->stage) {
    case BW_ELITE_STAGE_REMOVED:
        return event->values[1] != BW_ELITE_LEFT_BEHIND; /* one EMPTIED event reports all those */
    case BW_ELITE_STAGE_ADDED:
    case BW_ELITE_STAGE_REFUSED:
    case BW_ELITE_STAGE_PLAYER_DIED:
    case BW_ELITE_STAGE_DRIVE:
    case BW_ELITE_STAGE_HYPERSPACE:
    case BW_ELITE_STAGE_EMPTIED:
    case BW_ELITE_STAGE_NEW_SKY:
    case BW_ELITE_STAGE_SHIP_SET:
    case BW_ELITE_STAGE_ESCAPE:
    case BW_ELITE_STAGE_LAUNCH:
        return true;
    default:
        return false;
    }
}

static void put_slot_change(step_context *step, bw_slot_change change) {
    uint64_t tick_offset = bw_world_ticks(step->session->world) - step->start_tick;
    bwi_json_begin_object(&step->slot_changes, nullptr);
    bwi_json_put_int(&step->slot_changes, "tickOffset", (int64_t)tick_offset);
    bwi_json_put_int(&step->slot_changes, "slot", change.slot);
    bwi_json_put_bool(&step->slot_changes, "added", change.added);
    bwi_json_end_object(&step->slot_changes);
}

static void handle_elite_event(step_context *step, const bw_event *event) {
    const bw_world *world = step->session->world;
    update_decision(step->session, event);
    if (is_notable_event(event))
        put_stage_info(&step->events, world, event, step->start_tick);
    bw_slot_change change = bw_world_get_slot_change(world, event);
    if (change.slot == BW_NO_SLOT)
        return;
    put_slot_change(step, change);
    renumber_decisions(step->session, change);
    step->session->selected_slot = bw_follow_slot(step->session->selected_slot, change, false);
}

/* A collision is a stage of only one of its two objects, but is reported for either. */
static bool is_watched_stage(const session *session, const bw_event *event) {
    bool is_collision =
        bw_world_exile_data(session->world) &&
        (event->stage == BW_EXILE_STAGE_BUMP || event->stage == BW_EXILE_STAGE_TOUCH);
    bool is_selected = event->slot == session->selected_slot ||
                       (is_collision && event->values[0] == session->selected_slot);
    if (!session->watched_stage.length || (!is_selected && event->slot != BW_NO_SLOT))
        return false;
    bw_explanation *explanation = bw_world_explain(session->world, event);
    bool is_match = strcmp(explanation->stage, session->watched_stage.chars) == 0;
    bw_free(explanation);
    return is_match;
}

/* Makes each step report its last stage called "stage". Returns the names of the world's stages. */
bool handle_watch_stage(session *session, json *request, json_writer *response, bw_error *) {
    constexpr int STAGE_LIMIT = 256;
    static const union {
        bw_exile_object object;
        bw_elite_ship ship;
    } subject = {};
    bwi_text_clear(&session->watched_stage);
    bwi_text_append(&session->watched_stage,
                    bwi_json_read_string(bwi_json_get_member(request, "stage"), ""));
    bool is_bubble = bw_world_elite_data(session->world) && !is_full_game(session->world);
    bwi_json_begin_array(response, "names");
    for (int stage = 0; stage < (is_bubble ? BW_ELITE_STAGE_CONTROLS : STAGE_LIMIT); stage++) {
        bw_explanation *explanation =
            bw_world_explain(session->world, &(bw_event){.stage = stage, .subject = &subject});
        if (*explanation->stage)
            bwi_json_put_string(response, nullptr, explanation->stage);
        bw_free(explanation);
    }
    bwi_json_end_array(response);
    return true;
}

static void observe_step(void *context, const bw_event *event) {
    step_context *step = context;
    const bw_world *world = step->session->world;
    if (bw_world_elite_data(world))
        handle_elite_event(step, event);
    if (bw_world_ticks(world) + 1 == step->end_tick && event->slot == step->session->selected_slot)
        put_stage_info(&step->stages, world, event, step->start_tick);
    if (is_watched_stage(step->session, event)) {
        bwi_text_clear(&step->watched_stages);
        put_stage_info(&step->watched_stages, world, event, step->start_tick);
    }
}

/* Writes `elements` as the array `key`, and frees them. */
static void put_owned_array(json_writer *response, const char *key, json_writer *elements) {
    bwi_json_begin_array(response, key);
    bwi_text_append(response, bwi_text_get_string(elements));
    bwi_json_end_array(response);
    bwi_text_free(elements);
}

/* Runs the step in the payload. The response has the stages of its last tick for "slot". */
bool handle_run_step(session *session, json *request, json_writer *response, bw_error *error) {
    bw_world *world = session->world;
    step_context step = {session, bw_world_ticks(world), bw_world_ticks(world)};
    session->selected_slot = read_request_selection(request);
    step.end_tick +=
        (uint64_t)bwi_json_read_int(bwi_json_get_member(request, "tickCount"), 0, INT32_MAX, 0);
    if (!bwi_json_is_ok(request))
        return false;
    end_preview(session);
    bw_world_observe(world, &(bw_observer){observe_step, &step});
    bw_watcher callbacks = {record_sample, nullptr, session};
    char *result = bw_world_step(world, bwi_text_get_string(&session->payload), &callbacks, error);
    bw_world_observe(world, nullptr);
    update_plot_occupant(session);
    put_owned_array(response, "stages", &step.stages);
    put_owned_array(response, "watchedStages", &step.watched_stages);
    put_owned_array(response, "events", &step.events);
    put_owned_array(response, "slotChanges", &step.slot_changes);
    bwi_json_put_bool(response, "fullGame", is_full_game(world));
    bwi_json_put_int(response, "tickDuration", bw_world_get_tick_duration(world));
    bwi_json_put_bool(response, "ended", bw_world_is_over(world));
    bwi_json_put_int(response, "tickCount", (int64_t)(bw_world_ticks(world) - step.start_tick));
    return put_owned_json(response, "result", result);
}

/* Returns the slot that the ship in "slot" has after "changes", or before them if "backward". */
bool handle_follow_slot(session *, json *request, json_writer *response, bw_error *) {
    int slot = read_request_selection(request);
    bool backward = bwi_json_read_bool(bwi_json_get_required(request, "backward"), false);
    JSON_EACH(item, bwi_json_get_required(request, "changes")) {
        bw_slot_change change = {read_request_slot(item),
                                 bwi_json_read_bool(bwi_json_get_required(item, "added"), false)};
        slot = bw_follow_slot(slot, change, backward);
    }
    bwi_json_put_int(response, "slot", slot);
    return true;
}

/* The observer's context during a dry run of the next step, which uses a copy of the world. */
typedef struct preview_context {
    session *session;
    bw_world *world;
    json_writer *stages; /* receives every stage; may be NULL */
    int stage_index;
    int capture_index; /* the stage after which the state is captured, or -1 */
} preview_context;

static void capture_stage(preview_context *preview, const bw_event *event) {
    session *session = preview->session;
    session->stage_world = bw_world_copy(preview->world);
    session->display_world = bw_world_copy(preview->world);
    if (!event->subject || event->slot == BW_NO_SLOT)
        return;
    void *state = bw_world_state(session->display_world, nullptr);
    if (bw_world_exile_data(session->display_world)) {
        ((bw_exile_world *)state)->objects[event->slot] = *(const bw_exile_object *)event->subject;
    } else if (event->stage != BW_ELITE_STAGE_REMOVED && event->stage != BW_ELITE_STAGE_ADDED) {
        ((bw_elite_bubble *)state)->ships[event->slot] = *(const bw_elite_ship *)event->subject;
        session->working_slot = event->slot;
    }
}

static void observe_preview(void *context, const bw_event *event) {
    preview_context *preview = context;
    if (preview->stages)
        put_stage_info(preview->stages, preview->world, event, bw_world_ticks(preview->world));
    if (preview->stage_index++ == preview->capture_index)
        capture_stage(preview, event);
}

bool run_observed_step(bw_world *world, const text_buffer *step, const bw_observer *observer,
                       bw_error *error) {
    bw_world_observe(world, observer);
    char *result = bw_world_step(world, bwi_text_get_string(step), nullptr, error);
    bool ok = result != nullptr;
    bw_free(result);
    return ok;
}

static bool run_preview(session *session, json_writer *stages, int capture_index, bw_error *error) {
    preview_context preview = {session, bw_world_copy(session->world), stages, 0, capture_index};
    bool ok = run_observed_step(preview.world, &session->payload,
                                &(bw_observer){observe_preview, &preview}, error);
    bw_world_free(preview.world);
    return ok;
}

/* Returns every stage of the step in the payload. The session's world is unchanged. */
bool handle_list_stages(session *session, json *, json_writer *response, bw_error *error) {
    bwi_json_begin_array(response, "stages");
    bool ok = run_preview(session, response, -1, error);
    bwi_json_end_array(response);
    return ok;
}

/* Displays the state after stage "index" of the step in the payload; -1 ends the preview. */
bool handle_show_stage(session *session, json *request, json_writer *, bw_error *error) {
    int index = read_request_int(request, "index", -1, INT32_MAX);
    end_preview(session);
    return index < 0 || run_preview(session, nullptr, index, error);
}
