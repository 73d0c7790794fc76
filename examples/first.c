#include <beebworld/exile.h>
#include <stdio.h>

static void report_bounce(void *tick, const bw_event *event) {
    if (event->stage == BW_EXILE_STAGE_BOUNCE)
        printf("tick %d: in at speed %d, out at %d\n", *(int *)tick, (int)event->values[2],
               (int)event->values[4]);
}

static void drop_object(bw_exile_world *world, int slot) {
    for (int tick = 1; tick <= 250; tick++)
        bw_exile_tick(world, NULL, &(bw_observer){report_bounce, &tick});
    printf("It ends at %d, %d\n", world->objects[slot].x, world->objects[slot].y);
}

int main(void) {
    bw_exile_world world;
    bw_exile_init(&world);
    int slot = bw_exile_add(&world, BW_EXILE_BOULDER, 176 * 256 + 64, 81 * 256);
    bw_exile_world saved_world = world;
    drop_object(&world, slot);

    world = saved_world;
    world.objects[slot].ax = 12;
    drop_object(&world, slot);
}
