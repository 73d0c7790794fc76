/* A program written for release 1.0, which calls every function that it had. It must build and
 * print program.txt with every later release, after no change but the upgrade steps in
 * CHANGELOG.md. */
#include <beebworld/elite_draw.h>
#include <beebworld/exile_routine.h>
#include <beebworld/snapshot.h>
#include <inttypes.h>
#include <stdio.h>

static uint8_t bytes[BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT];

static unsigned sum(const void *memory, size_t size) {
    unsigned total = 0;
    for (size_t i = 0; i < size; i++)
        total = total * 31 + ((const uint8_t *)memory)[i];
    return total;
}

static void report(const char *name, size_t saved, bw_status loaded, uint64_t hash) {
    printf("%s: %zu bytes, status %d, hash %016" PRIx64 "\n", name, saved, loaded, hash);
}

static void count_bounces(void *context, const bw_event *event) {
    *(int *)context += event->stage == BW_EXILE_STAGE_BOUNCE;
}

static void physics(void) {
    static bw_exile_landscape landscape;
    bw_exile_data data = {0};
    bw_exile_precompute(&data, &landscape);
    bw_exile_world world;
    bw_exile_init(&world);
    bw_exile_object *boulder =
        &world.objects[bw_exile_add(&world, BW_EXILE_BOULDER, 0xb040, 0x5100)];
    boulder->ax = 9;
    int bounces = 0;
    for (int tick = 0; tick < 200; tick++)
        bw_exile_tick(&world, &data, &(bw_observer){count_bounces, &bounces});
    bw_exile_tick_many(&world, 1, NULL, 50);
    uint8_t tile = bw_exile_tile(NULL, boulder->x >> 8, (boulder->y >> 8) + 1);
    printf("%s at %d, %d after %d bounces, weight %d, over %s (%d, %d), water %d, wind %d\n",
           bw_exile_type_name(boulder->type), boulder->x, boulder->y, bounces,
           bw_exile_describe(NULL, boulder).weight, bw_exile_tile_name(tile),
           bw_exile_tile_obstruction(tile, 0).boundary,
           bw_exile_is_solid(NULL, boulder->x, boulder->y + 256),
           bw_exile_waterline(&world, boulder->x), bw_exile_wind(&world, NULL, 0x4000, 0x2000).x);
    size_t size = bw_exile_save(&world, bytes, sizeof bytes);
    bw_status status = bw_exile_load(&world, bytes, size);
    report("physics", size, status, bw_exile_hash(&world));
}

static void restless(bw_exile_turn *turn) {
    bw_exile_turn_as_original(turn);
    if (bw_exile_turn_random(turn) < 8)
        bw_exile_turn_launch(turn, BW_EXILE_BOULDER, 10, -20);
    if (bw_exile_turn_can_see(turn, 0))
        bw_exile_turn_hurt(turn, 0, 1);
    if (++turn->self->timer == 100)
        bw_exile_turn_remove(turn);
}

static void exile(void) {
    static bw_exile_game game;
    bw_exile_type types[BW_EXILE_TYPES] = {[BW_EXILE_PIANO] = {.routine = restless}};
    bw_exile_data data = {.types = types, .type_count = BW_EXILE_TYPES};
    bw_exile_game_init(&game, &data);
    printf("with no player: %d\n", bw_exile_game_tick(&game, &data, 0, NULL));
    bw_exile_game_start(&game, &data);
    bw_exile_add(&game.world, BW_EXILE_PIANO, game.world.objects[0].x,
                 game.world.objects[0].y - 256);
    for (int tick = 0; tick < 300; tick++)
        bw_exile_game_tick(&game, &data, tick & 32 ? BW_EXILE_KEY_UP : BW_EXILE_KEY_FIRE, NULL);
    bw_exile_game_screen(&game, bytes);
    printf("screen %u\n", sum(bytes, sizeof bytes));
    size_t size = bw_exile_game_save(&game, bytes, sizeof bytes);
    bw_status status = bw_exile_game_load(&game, bytes, size);
    report("exile", size, status, bw_exile_game_hash(&game));
}

static void draw(bw_elite_bubble *bubble) {
    static bw_elite_screen screen;
    bw_elite_pen pen = bw_elite_screen_pen(&screen);
    bw_elite_draw_ships(bubble, NULL, NULL, NULL);
    bw_elite_look(bubble, NULL, &pen);
    bw_elite_plot(&screen, &(bw_elite_stroke){.x2 = 99, .y2 = 40, .ink = 0x55});
    bw_elite_blip blip = {0};
    bw_elite_scan(bubble, 2, &blip);
    printf("view %u, blip %d, %d, empty model %d\n", sum(&screen, sizeof screen), blip.x, blip.y,
           bw_elite_check_model(&(bw_elite_model){0}));
}

static void ships(void) {
    static bw_elite_bubble bubble;
    bw_elite_init(&bubble, BW_ELITE_DISC);
    bw_elite_ship ship = bw_elite_new_ship();
    ship.position[2] = bw_elite_coordinate(90000);
    bw_elite_add(&bubble, NULL, BW_ELITE_PLANET, &ship);
    bw_elite_add(&bubble, NULL, BW_ELITE_SUN, &ship);
    ship.position[2] = bw_elite_coordinate(9000);
    bw_elite_add_station(&bubble, NULL, &ship);
    ship.position[2] = bw_elite_coordinate(900);
    ship.speed = 3;
    bw_elite_add(&bubble, NULL, BW_ELITE_VIPER, &ship);
    bw_elite_remove(&bubble, NULL, bw_elite_add(&bubble, NULL, BW_ELITE_CANISTER, &ship));
    bw_elite_tick(&bubble, NULL, NULL);
    bw_elite_tick_many(&bubble, 1, NULL, 40);
    draw(&bubble);
    bw_elite_blueprint figures = {0};
    bw_elite_figures(&bubble, NULL, BW_ELITE_VIPER, &figures);
    bw_elite_read_memory(&bubble, 0, bytes, sizeof bytes);
    printf("type %u at %d, top speed %d, check %d, memory %u\n",
           bw_elite_type_number(BW_ELITE_DISC, BW_ELITE_VIPER),
           (int)bw_elite_coordinate_value(bubble.ships[2].position[2]), figures.max_speed,
           bw_elite_check(&bubble, NULL), sum(bytes, sizeof bytes));
    size_t size = bw_elite_save(&bubble, bytes, sizeof bytes);
    bw_status status = bw_elite_load(&bubble, NULL, bytes, size);
    report("bubble", size, status, bw_elite_hash(&bubble));
}

static void elite(bw_elite_version version) {
    static bw_elite_game game;
    bw_elite_system system;
    bw_elite_describe_system(0, 7, &system);
    bw_elite_game_init(&game, version);
    game.sound = false; /* the upgrade step for release 2.0 */
    bw_elite_game_start(&game, NULL, 0, 7, BW_ELITE_ARRIVED);
    for (int tick = 0; tick < 2000; tick++)
        bw_elite_game_tick(&game, NULL, tick & 64 ? BW_ELITE_KEY_FIRE : BW_ELITE_KEY_CLIMB, NULL);
    printf("%s, check %d\n", system.name, bw_elite_game_check(&game, NULL));
    size_t size = bw_elite_game_save(&game, bytes, sizeof bytes);
    bw_status status = bw_elite_game_load(&game, NULL, bytes, size);
    report("elite", size, status, bw_elite_game_hash(&game));
}

int main(void) {
    physics();
    exile();
    ships();
    elite(BW_ELITE_CASSETTE);
    elite(BW_ELITE_MASTER);
    return bw_status_text(BW_OK)[0] == '\0';
}
