/* An empty world for tests of Exile's physics: open space down to a floor, and no water. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_PHYSICS_FIXTURE_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_PHYSICS_FIXTURE_H

#include "beebworld/exile.h"

enum { START_X = 0x9000, START_Y = 0x9000, FLOOR_Y = 0xa000, STAGE_COUNT = 32 };

/* It holds pointers to its own members, so it must not be copied. */
typedef struct physics_fixture {
    bw_exile_world world;
    bw_exile_data data;
    uint8_t background_tile;           /* the tile above the floor */
    int event_counts[STAGE_COUNT];     /* by stage */
    bw_event last_events[STAGE_COUNT]; /* by stage, without its subject */
} physics_fixture;

/* The frame counter starts at 0, so ticks 1 to 3 have neither drag nor inertia. */
void physics_fixture_init(physics_fixture *fixture);
bw_exile_object *physics_fixture_add(physics_fixture *fixture, int type, int x, int y, int vx,
                                     int vy);
void physics_fixture_set_water(physics_fixture *fixture, uint16_t waterline);
void physics_fixture_run(physics_fixture *fixture, int tick_count);

/* Returns the y at which the last row of pixels of an object of `type` is just above the floor. */
int get_resting_y(int type);

#endif
