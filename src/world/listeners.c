/* A world's callbacks, and the explanations of the stages that they observe. */
#include "world/world.h"

#include <ctype.h>
#include <string.h>

static void dispatch_event(void *context, const bw_event *event) {
    const bw_world *world = context;
    for (listener_id id = 0; id < LISTENER_COUNT; id++)
        if (world->listeners[id].on_stage)
            world->listeners[id].on_stage(world->listeners[id].context, event);
}

void bwi_world_set_listener(bw_world *world, listener_id id, world_listener listener) {
    if (world->listeners[id].free_context)
        world->listeners[id].free_context(world->listeners[id].context);
    world->listeners[id] = listener;
    world->dispatcher = (bw_observer){dispatch_event, world};
    world->observer = nullptr;
    for (id = 0; id < LISTENER_COUNT; id++)
        if (world->listeners[id].on_stage || world->listeners[id].before_change)
            world->observer = &world->dispatcher;
}

void bw_world_observe(bw_world *world, const bw_observer *observer) {
    bwi_world_set_listener(world, LISTENER_CALLER,
                           observer ? (world_listener){observer->context, observer->notify}
                                    : (world_listener){});
}

stage_explanation bwi_world_explain_stage(const bw_world *world, const bw_event *event) {
    static const char *const no_names[BW_EVENT_VALUES];
    stage_explanation explanation = {.name = "", .routine = "", .value_names = no_names};
    world->ops->explain(world, event, &explanation);
    text_buffer *sentence = &explanation.sentence;
    if (sentence->length && sentence->chars[sentence->length - 1] != '.') {
        sentence->chars[0] = (char)toupper((unsigned char)sentence->chars[0]);
        bwi_text_append_char(sentence, '.');
    }
    return explanation;
}

bw_explanation *bw_world_explain(const bw_world *world, const bw_event *event) {
    stage_explanation stage = bwi_world_explain_stage(world, event);
    size_t size = stage.sentence.length + 1;
    bw_explanation *explanation = bwi_calloc_or_exit(sizeof *explanation + size);
    *explanation = (bw_explanation){
        stage.name, memcpy(explanation + 1, bwi_text_get_string(&stage.sentence), size),
        stage.routine, stage.address};
    memcpy(explanation->value_names, stage.value_names, sizeof explanation->value_names);
    bwi_text_free(&stage.sentence);
    return explanation;
}
