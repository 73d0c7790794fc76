/* What release 1.0 answered to every question of a small domain, and what its observers saw in busy
 * runs, as a digest for each subject. These reach figures and events that no world's state shows.
 * answers.txt was printed by that release. */
#include <beebworld/elite_draw.h>
#include <beebworld/snapshot.h>
#include <inttypes.h>
#include <stdio.h>

static uint64_t digest;
static uint32_t dice = 1;

static void add(int64_t value) {
    digest = (digest ^ (uint64_t)value) * 0x100000001b3 + (digest >> 32);
}

static void add_bytes(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        add(((const uint8_t *)bytes)[i]);
}

static void add_name(const char *name) {
    while (name && *name)
        add(*name++);
}

static void print(const char *subject) {
    printf("%016" PRIx64 " %s\n", digest, subject);
    digest = 0;
}

static int roll(int limit) {
    dice = dice * 1664525 + 1013904223;
    return (int)((uint64_t)dice * (uint32_t)limit >> 32);
}

static uint32_t some_keys(int count) {
    uint32_t keys = (uint32_t)roll(256);
    keys &= (uint32_t)roll(256);
    return keys | 1U << roll(count);
}

static void tiles(void) {
    for (int tile = 0; tile < 256; tile++) {
        add_name(bw_exile_tile_name(tile));
        for (int x = 0; x < 256; x += 16) {
            bw_exile_obstruction obstruction = bw_exile_tile_obstruction(tile, x);
            add(obstruction.boundary * 2 + obstruction.solid_above);
        }
    }
    print("Exile's tiles");
}

static void types(void) {
    for (int type = 0; type < BW_EXILE_TYPES; type++) {
        bw_exile_world world;
        bw_exile_init(&world);
        bw_exile_object *object = &world.objects[bw_exile_add(&world, type, 0x1000, 0x1000)];
        add_name(bw_exile_type_name(type));
        add((int64_t)bw_exile_hash(&world));
        for (object->sprite = 0; object->sprite < BW_EXILE_SPRITES; object->sprite++) {
            bw_exile_type body = bw_exile_describe(NULL, object);
            add_bytes((uint8_t[]){body.width, body.height, body.weight, body.intangible}, 4);
        }
    }
    print("Exile's types and sprites");
}

static void weather(void) {
    bw_exile_world world;
    bw_exile_init(&world);
    for (int place = 0; place < 1 << 18; place++) {
        uint16_t x = roll(1 << 16), y = roll(1 << 16);
        world.frame = roll(256);
        world.random[place % 4] = roll(256);
        bw_exile_vector wind = bw_exile_wind(&world, NULL, x, y);
        add(wind.x * 256 + wind.y);
        add(bw_exile_waterline(&world, x) * 2 + bw_exile_is_solid(NULL, x, y));
    }
    print("Exile's wind, water and ground");
}

static bw_exile_game exile;
static uint8_t colours[BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT];

static void tiles_on_screen(void) {
    for (int tile = 0; tile < 256; tile++) {
        uint8_t room[64];
        for (int i = 0; i < 64; i++)
            room[i] = i % 3 ? BW_EXILE_TILE_SPACE : tile;
        bw_exile_patch patch = {room, 8, 8, roll(240) + 4, roll(160) + 64};
        bw_exile_data data = {.patches = &patch, .patch_count = 1};
        bw_exile_game_start(&exile, &data);
        exile.world.objects[0].x = (patch.x + 4) * 256;
        exile.world.objects[0].y = (patch.y + 3) * 256;
        for (int tick = 0; tick < 3; tick++)
            bw_exile_game_tick(&exile, &data, 0, NULL);
        bw_exile_game_screen(&exile, colours);
        add_bytes(colours, sizeof colours);
    }
    print("Exile's tiles on the screen");
}

static int sound_stage;

/* Later releases may add stages, so only those between each pair in `stages` count. */
static void add_event(void *stages, const bw_event *event) {
    for (const int *range = stages; range[1]; range += 2) {
        if (event->stage >= range[0] && event->stage <= range[1]) {
            add(event->stage * 256 + event->slot);
            /* The upgrade step for release 2.0, whose sound stages have more than two values. */
            bool is_sound = event->stage == sound_stage;
            for (int i = 0; i < BW_EVENT_VALUES; i++)
                add(is_sound && i >= 2 ? 0 : event->values[i]);
        }
    }
}

static void exile_events(void) {
    sound_stage = BW_EXILE_STAGE_SOUND;
    int stages[] = {0, BW_EXILE_STAGE_TELEPORT, BW_EXILE_STAGE_KEYS, BW_EXILE_STAGE_EVENTS, 0, 0};
    for (int run = 0; run < 4 * BW_EXILE_TYPES; run++) {
        bw_exile_game_start(&exile, NULL);
        bw_exile_object *player = &exile.world.objects[0];
        while (run % 4 && (player->y < 0x5000 || bw_exile_is_solid(NULL, player->x, player->y))) {
            player->x = 0x1000 + roll(0xe000);
            player->y = 0x5000 + roll(0x9000);
        }
        uint32_t keys = 0;
        for (int tick = 0; tick < 250; tick++) {
            if (tick % 10 == 0)
                keys = some_keys(31);
            if (tick % 50 == 0) {
                int type = tick ? roll(BW_EXILE_TYPES) : run / 4;
                bw_exile_add(&exile.world, type, player->x + roll(512) - 256, player->y);
            }
            bw_exile_game_tick(&exile, NULL, keys, &(bw_observer){add_event, stages});
        }
        add((int64_t)bw_exile_game_hash(&exile));
        bw_exile_game_screen(&exile, colours);
        add_bytes(colours, sizeof colours);
    }
    print("Exile's events");
}

static bw_elite_game elite;

static void figures(void) {
    bw_elite_bubble *bubble = &elite.bubble;
    for (int version = 0; version < BW_ELITE_VERSIONS; version++) {
        bw_elite_init(bubble, version);
        for (int setting = 0; setting < 16; setting++) {
            bubble->tech_level = setting % 15;
            bubble->ship_set = version == BW_ELITE_DISC ? setting : 0;
            for (int type = 0; type < BW_ELITE_SHIP_TYPES; type++) {
                bw_elite_blueprint found = {0};
                add(bw_elite_type_number(version, type) * 2 +
                    bw_elite_figures(bubble, NULL, type, &found));
                add_bytes(&found, offsetof(bw_elite_blueprint, target_area));
                add((int64_t)found.target_area << 16 | found.bounty);
            }
        }
    }
    print("Elite's figures");
}

static void systems(void) {
    for (unsigned n = 0; n < BW_ELITE_GALAXIES * BW_ELITE_SYSTEMS; n++) {
        bw_elite_system found;
        bw_elite_describe_system(n / BW_ELITE_SYSTEMS, n % BW_ELITE_SYSTEMS, &found);
        add_name(found.name);
        add_bytes((uint8_t[]){found.x, found.y, found.government, found.economy, found.tech_level},
                  5);
    }
    print("Elite's systems");
}

static void add_ship(void) {
    bw_elite_ship ship = bw_elite_new_ship();
    int reach = 64 << roll(7);
    for (int axis = 0; axis < 3; axis++)
        ship.position[axis] =
            bw_elite_coordinate(axis == 2 ? roll(4 * reach) : roll(reach) - reach / 2);
    ship.speed = roll(30);
    ship.ai = roll(256);
    ship.traits = roll(256) & BW_ELITE_HOSTILE;
    bw_elite_add(&elite.bubble, NULL, BW_ELITE_ESCAPE_POD + roll(BW_ELITE_SHIP_TYPES), &ship);
}

static void elite_events(void) {
    sound_stage = BW_ELITE_STAGE_SOUND;
    int stages[] = {0,
                    BW_ELITE_STAGE_COUNT_DOWN,
                    BW_ELITE_STAGE_DRAW,
                    BW_ELITE_STAGE_DRAW,
                    BW_ELITE_STAGE_CONTROLS,
                    BW_ELITE_STAGE_ARRIVAL,
                    0,
                    0};
    for (int run = 0; run < 300; run++) {
        bw_elite_game_init(&elite, run % 2 ? BW_ELITE_MASTER : BW_ELITE_CASSETTE);
        elite.sound = false; /* the upgrade step for release 2.0 */
        for (int item = 17; item < BW_ELITE_HOLD; item++)
            elite.bubble.player.hold[item] = roll(2) ? 0x7f : 0;
        unsigned galaxy = roll(BW_ELITE_GALAXIES);
        bw_elite_game_start(&elite, NULL, galaxy, roll(BW_ELITE_SYSTEMS), run / 2 % 2);
        uint32_t keys = 0;
        for (int tick = 0; tick < 300; tick++) {
            if (tick % 10 == 0)
                keys = some_keys(19);
            if (tick % 25 == 0)
                add_ship();
            bw_elite_game_tick(&elite, NULL, keys, &(bw_observer){add_event, stages});
        }
        add((int64_t)bw_elite_game_hash(&elite));
    }
    print("Elite's events");
}

int main(void) {
    tiles();
    types();
    weather();
    tiles_on_screen();
    exile_events();
    figures();
    systems();
    elite_events();
}
