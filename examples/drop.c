#include <beebworld/exile.h>
#include <stdio.h>
int main(void) {
    bw_exile_world world;
    bw_exile_init(&world);
    int slot = bw_exile_add(&world, BW_EXILE_BOULDER, 0xb040, 0x5100);
    for (int tick = 1; tick <= 100; tick++)
        bw_exile_tick(&world, NULL, NULL);
    printf("The boulder is at %d, %d\n", world.objects[slot].x, world.objects[slot].y);
}
