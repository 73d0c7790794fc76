#include "physics_scene.h"

#ifndef HAVE_CHIPMUNK

implementation get_chipmunk_implementation(const physics_scene *) {
    return (implementation){"Chipmunk 7", .missing_dependency = "libchipmunk-dev"};
}

#else

#include <chipmunk/chipmunk.h>

static cpSpace *space;
static cpBody *boxes[BW_EXILE_SLOTS];
static cpShape *shapes[SCENE_MAX_WALLS + BW_EXILE_SLOTS];
static int shape_count;

/* Chipmunk multiplies the coefficients of the two surfaces. */
static void add_shape(cpShape *shape) {
    cpShapeSetFriction(shape, cpfsqrt(SCENE_FRICTION));
    cpShapeSetElasticity(shape, cpfsqrt(SCENE_RESTITUTION));
    shapes[shape_count++] = cpSpaceAddShape(space, shape);
}

static void free_space(const physics_scene *scene) {
    cpSpaceFree(space);
    while (shape_count)
        cpShapeFree(shapes[--shape_count]);
    for (int i = 0; i < scene->box_count; i++) {
        cpVect position = cpBodyGetPosition(boxes[i]);
        physics_scene_require_inside(scene, (float)position.x, (float)position.y);
        cpBodyFree(boxes[i]);
    }
}

static void reset_state(void *context) {
    const physics_scene *scene = context;
    if (space)
        free_space(scene);
    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, SCENE_GRAVITY));
    cpSpaceSetCollisionSlop(space, 0.005); /* the default is meant for pixels */
    for (int i = 0; i < scene->wall_count; i++) {
        cpVect corners[4];
        for (int n = 0; n < 4; n++)
            corners[n] = cpv(scene->walls[i][n].x, scene->walls[i][n].y);
        add_shape(cpPolyShapeNew(cpSpaceGetStaticBody(space), 4, corners, cpTransformIdentity, 0));
    }
    for (int i = 0; i < scene->box_count; i++) {
        const struct scene_box *box = &scene->boxes[i];
        boxes[i] = cpSpaceAddBody(space, cpBodyNew(box->mass, INFINITY));
        cpBodySetPosition(boxes[i], cpv(box->centre.x, box->centre.y));
        cpBodySetVelocity(boxes[i], cpv(box->velocity.x, box->velocity.y));
        add_shape(cpBoxShapeNew(boxes[i], box->size.x, box->size.y, 0));
    }
}

static uint64_t run_simulation(void *context) {
    for (uint32_t tick = 0; tick < ((const physics_scene *)context)->ticks; tick++)
        cpSpaceStep(space, SCENE_TIME_STEP);
    return 0;
}

implementation get_chipmunk_implementation(const physics_scene *scene) {
    return (implementation){"Chipmunk 7", reset_state, run_simulation, (void *)scene,
                            .target_speedup = 10};
}

#endif
