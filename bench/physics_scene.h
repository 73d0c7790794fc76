/* An Exile scene as a general physics engine needs it. A tile is a metre, a tick is 1/60 s, and y
 * points down. */
#ifndef BEEBWORLD_PHYSICS_SCENE_H
#define BEEBWORLD_PHYSICS_SCENE_H

#include "beebworld/exile.h"
#include "benchmark.h"

#define SCENE_TIME_STEP (1.0f / 60)
#define SCENE_GRAVITY (3600.0f / 256)
#define SCENE_FRICTION 0.3
#define SCENE_RESTITUTION 0.4

enum { SCENE_MAX_WALLS = 1024 };

typedef struct scene_point {
    float x, y;
} scene_point;

typedef struct physics_scene {
    uint32_t ticks;
    scene_point min, max; /* the bounds of the walls */
    int wall_count, box_count;
    scene_point walls[SCENE_MAX_WALLS][4]; /* the corners of each tile's solid part */
    struct scene_box {
        scene_point centre, size, velocity;
        float mass;
    } boxes[BW_EXILE_SLOTS];
} physics_scene;

/* The walls are the exposed tiles around the objects' paths in the engine's own run. */
void physics_scene_build(physics_scene *result, const bw_exile_world *start,
                         const bw_exile_data *data, uint32_t ticks);

/* Exits if a box is outside the walls, where another engine would have little to simulate. */
void physics_scene_require_inside(const physics_scene *scene, float x, float y);

implementation get_box2d_implementation(const physics_scene *scene);
implementation get_chipmunk_implementation(const physics_scene *scene);

#endif
