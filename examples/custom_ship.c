/* A custom ship, a dart, tumbles in front of the player and is printed as text. */
#include <beebworld/elite_draw.h>
#include <stdio.h>

enum { NOSE, LEFT, RIGHT, FIN };
enum { PORT, STARBOARD, BELLY, TAIL };
enum { ALWAYS = 31 };

static const bw_elite_vertex vertices[] = {
    [NOSE] = {{0, 0, 90}, {PORT, STARBOARD, BELLY, BELLY}, ALWAYS},
    [LEFT] = {{-70, -10, -40}, {PORT, BELLY, TAIL, TAIL}, ALWAYS},
    [RIGHT] = {{70, -10, -40}, {STARBOARD, BELLY, TAIL, TAIL}, ALWAYS},
    [FIN] = {{0, 30, -40}, {PORT, STARBOARD, TAIL, TAIL}, ALWAYS},
};

static const bw_elite_edge edges[] = {
    {{NOSE, LEFT}, {PORT, BELLY}, ALWAYS},    {{NOSE, RIGHT}, {STARBOARD, BELLY}, ALWAYS},
    {{NOSE, FIN}, {PORT, STARBOARD}, ALWAYS}, {{LEFT, RIGHT}, {BELLY, TAIL}, ALWAYS},
    {{LEFT, FIN}, {PORT, TAIL}, ALWAYS},      {{RIGHT, FIN}, {STARBOARD, TAIL}, ALWAYS},
};

/* A normal also stands for a point on its face, so it reaches from the centre to the face's plane.
 * These are four times too long, as `normal_shift` says. */
static const bw_elite_face faces[] = {
    [PORT] = {{-35, 60, 14}, ALWAYS},
    [STARBOARD] = {{35, 60, 14}, ALWAYS},
    [BELLY] = {{0, -28, 2}, ALWAYS},
    [TAIL] = {{0, 0, -160}, ALWAYS},
};

static const bw_elite_model dart = {vertices,
                                    edges,
                                    faces,
                                    .vertex_count = 4,
                                    .edge_count = 6,
                                    .face_count = 4,
                                    .dot_distance = 20,
                                    .normal_shift = 2,
                                    .gun_vertex = NOSE,
                                    .explosion_vertices = 4};

static const bw_elite_blueprint blueprint = {.heap_size = 1 + 4 * 7, /* six edges and a laser */
                                             .max_speed = 40,
                                             .energy = 80,
                                             .laser = 2,
                                             .target_area = 50 * 50,
                                             .bounty = 100};

/* A character for each 2 by 4 pixels in the middle of the view. */
static void print_view(const bw_elite_screen *screen) {
    for (int y = 44; y < 148; y += 4) {
        for (int x = 56; x < 200; x += 2) {
            int lit = 0;
            for (int i = 0; i < 8; i++)
                lit |= screen->pixels[y + i / 2][x + i % 2];
            putchar(lit ? '#' : ' ');
        }
        putchar('\n');
    }
}

int main(void) {
    /* The dart replaces the Viper, and has the Viper's role in the game. */
    bw_elite_data data = {.blueprints[BW_ELITE_VIPER] = &blueprint,
                          .models[BW_ELITE_VIPER] = &dart};
    bw_elite_bubble bubble;
    bw_elite_init(&bubble, BW_ELITE_CASSETTE);
    bw_elite_ship ship = bw_elite_new_ship();
    ship.position[2] = bw_elite_coordinate(400);
    ship.roll = 12;
    ship.pitch = 127; /* for ever */
    int slot = bw_elite_add(&bubble, &data, BW_ELITE_VIPER, &ship);
    if (bw_elite_check_model(&dart) != BW_OK || slot < 0) {
        fputs("The dart was rejected\n", stderr);
        return 1;
    }

    for (int tick = 0; tick < 85; tick++)
        bw_elite_tick(&bubble, &data, NULL);

    static bw_elite_screen screen;
    bw_elite_pen line_callback = bw_elite_screen_pen(&screen);
    bw_elite_look(&bubble, &data, &line_callback);
    print_view(&screen);
    printf("The dart is in slot %d, with energy %d\n", slot, bubble.ships[slot].energy);
    return 0;
}
