#include "core/exile/physics/physics_fixture.h"

#include "core/exile/physics/types.h"
#include "testing.h"

#include <string.h>

static uint8_t get_fixture_tile(void *context, uint8_t, uint8_t y) {
    return y >= FLOOR_Y >> 8 ? BW_EXILE_TILE_STONE : ((physics_fixture *)context)->background_tile;
}

void physics_fixture_init(physics_fixture *fixture) {
    memset(fixture, 0, sizeof *fixture);
    bw_exile_init(&fixture->world);
    physics_fixture_set_water(fixture, UINT16_MAX);
    fixture->background_tile = BW_EXILE_TILE_SPACE;
    fixture->data.tile_source = get_fixture_tile;
    fixture->data.tile_context = fixture;
}

bw_exile_object *physics_fixture_add(physics_fixture *fixture, int type, int x, int y, int vx,
                                     int vy) {
    int slot = bw_exile_add(&fixture->world, type, (uint16_t)x, (uint16_t)y);
    assert_int_not_equal(slot, BW_NO_SLOT);
    bw_exile_object *object = &fixture->world.objects[slot];
    object->vx = (int8_t)vx;
    object->vy = (int8_t)vy;
    return object;
}

void physics_fixture_set_water(physics_fixture *fixture, uint16_t waterline) {
    for (int i = 0; i < BW_EXILE_WATERLINES; i++)
        fixture->world.waterlines[i] = waterline;
}

static void record_event(void *context, const bw_event *event) {
    physics_fixture *fixture = context;
    fixture->event_counts[event->stage]++;
    fixture->last_events[event->stage] = *event;
    fixture->last_events[event->stage].subject = nullptr;
}

void physics_fixture_run(physics_fixture *fixture, int tick_count) {
    while (tick_count--)
        bw_exile_tick(&fixture->world, &fixture->data, &(bw_observer){record_event, fixture});
}

int get_resting_y(int type) {
    bw_exile_object object = bwi_exile_new_object((uint8_t)type, 0, 0, 0);
    return FLOOR_Y - bw_exile_describe(nullptr, &object).height * BW_EXILE_PIXEL_HEIGHT;
}
