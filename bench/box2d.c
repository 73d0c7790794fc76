#include "physics_scene.h"

#ifndef HAVE_BOX2D

implementation get_box2d_implementation(const physics_scene *) {
    return (implementation){"Box2D 3",
                            .missing_dependency = "version 3.3 or later; see docs/results.md"};
}

#else

#include <box2d/box2d.h>

static b2WorldId world;
static b2BodyId boxes[BW_EXILE_SLOTS];

static void add_shape(b2BodyId body, b2Polygon polygon, float density) {
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = SCENE_FRICTION;
    shape.material.restitution = SCENE_RESTITUTION;
    shape.density = density;
    b2CreatePolygonShape(body, &shape, &polygon);
}

static void add_walls(const physics_scene *scene) {
    b2BodyDef fixed = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(world, &fixed);
    for (int i = 0; i < scene->wall_count; i++) {
        b2Vec2 corners[4];
        for (int n = 0; n < 4; n++)
            corners[n] = (b2Vec2){scene->walls[i][n].x, scene->walls[i][n].y};
        b2Hull hull = b2ComputeHull(corners, 4);
        add_shape(ground, b2MakePolygon(&hull, 0), 1);
    }
}

static void reset_state(void *context) {
    const physics_scene *scene = context;
    if (B2_IS_NON_NULL(world)) {
        for (int i = 0; i < scene->box_count; i++)
            physics_scene_require_inside(scene, b2Body_GetPosition(boxes[i]).x,
                                         b2Body_GetPosition(boxes[i]).y);
        b2DestroyWorld(world);
    }
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity = (b2Vec2){0, SCENE_GRAVITY};
    settings.enableSleep = false;
    world = b2CreateWorld(&settings);
    add_walls(scene);
    for (int i = 0; i < scene->box_count; i++) {
        const struct scene_box *box = &scene->boxes[i];
        b2BodyDef body = b2DefaultBodyDef();
        body.type = b2_dynamicBody;
        body.position.x = box->centre.x;
        body.position.y = box->centre.y;
        body.linearVelocity = (b2Vec2){box->velocity.x, box->velocity.y};
        body.isRotationFixed = true;
        boxes[i] = b2CreateBody(world, &body);
        add_shape(boxes[i], b2MakeBox(box->size.x / 2, box->size.y / 2),
                  box->mass / (box->size.x * box->size.y));
    }
}

static uint64_t run_simulation(void *context) {
    for (uint32_t tick = 0; tick < ((const physics_scene *)context)->ticks; tick++)
        b2World_Step(world, SCENE_TIME_STEP, 1);
    return 0;
}

implementation get_box2d_implementation(const physics_scene *scene) {
    return (implementation){"Box2D 3, one substep", reset_state, run_simulation, (void *)scene,
                            .target_speedup = 10};
}

#endif
