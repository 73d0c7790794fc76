#include "worlds.h"

#include "beebworld/elite_draw.h"
#include "core/elite/bubble/fields.h"
#include "core/elite/flight/fields.h"
#include "core/exile/game/fields.h"
#include "core/exile/physics/fields.h"

/* Uses only 32-bit multiplies and no division, which is all that a Cortex-M0 has. */
static uint32_t next_random(uint32_t *state) {
    uint32_t mixed = *state += 0x9e3779b9;
    mixed = (mixed ^ mixed >> 16) * 0x85ebca6b;
    mixed = (mixed ^ mixed >> 13) * 0xc2b2ae35;
    return mixed ^ mixed >> 16;
}

static uint32_t next_random_below(uint32_t *state, uint32_t limit) {
    return (next_random(state) >> 16) * limit >> 16;
}

static int32_t next_random_offset(uint32_t *state, int32_t max_offset) {
    return (int32_t)next_random_below(state, 2 * (uint32_t)max_offset + 1) - max_offset;
}

static uint32_t make_rng_state(uint32_t seed, uint32_t tick) {
    return next_random(&seed) ^ tick * 0x2c1b3c6d;
}

uint32_t generate_world_keys(uint32_t seed, uint32_t tick) {
    uint32_t state = make_rng_state(~seed, tick >> 3);
    uint32_t keys = next_random(&state);
    keys &= next_random(&state);
    keys &= next_random(&state) | 0xff; /* both games have movement and fire in the low byte */
    return keys & (next_random(&state) | 0xff);
}

static void seed_generator(uint8_t random[4], uint32_t seed) {
    for (int i = 0; i < 4; i++)
        random[i] = (uint8_t)next_random(&seed);
}

static void find_open_position(uint32_t *state, uint16_t *x, uint16_t *y) {
    do {
        *x = (uint16_t)next_random(state);
        *y = (uint16_t)(0x4000 + next_random_below(state, 0xa000));
    } while (bw_exile_is_solid(nullptr, *x, *y) || (*y < 0x5000 && next_random_below(state, 4)));
}

static void add_random_object(bw_exile_world *world, uint32_t *state, uint16_t x, uint16_t y) {
    int object_type = 1 + (int)next_random_below(state, BW_EXILE_TYPES - 1);
    x += next_random_offset(state, 160);
    y += next_random_offset(state, 160);
    int slot = bw_exile_add(world, object_type, x, y);
    if (slot != BW_NO_SLOT) {
        world->objects[slot].vx = (int8_t)next_random_offset(state, 48);
        world->objects[slot].vy = (int8_t)next_random_offset(state, 48);
    }
}

static void start_exile(any_world *world, uint32_t seed) {
    bw_exile_init(&world->exile);
    seed_generator(world->exile.random, seed);
}

/* Every 128 ticks, fills every slot with objects at one location. */
static void perturb_exile(any_world *world, uint32_t seed, uint32_t tick) {
    if (tick & 127)
        return;
    uint32_t state = make_rng_state(seed, tick);
    uint16_t x, y;
    find_open_position(&state, &x, &y);
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        world->exile.objects[slot].y = 0;
        add_random_object(&world->exile, &state, x, y);
    }
}

static void tick_exile(any_world *world, uint32_t, const bw_observer *observer) {
    bw_exile_tick(&world->exile, nullptr, observer);
}

static void start_exile_game(any_world *world, uint32_t seed) {
    bw_exile_game_start(&world->exile_game, nullptr);
    seed_generator(world->exile.random, seed);
}

static void perturb_exile_game(any_world *world, uint32_t seed, uint32_t tick) {
    uint32_t state = make_rng_state(seed, tick);
    bw_exile_object *player = &world->exile.objects[0];
    if ((tick & 255) == 255)
        find_open_position(&state, &player->x, &player->y);
    if ((tick & 15) == 0)
        add_random_object(&world->exile, &state, player->x, player->y);
}

static void tick_exile_game(any_world *world, uint32_t keys, const bw_observer *observer) {
    bw_exile_game_tick(&world->exile_game, nullptr, keys, observer);
}

static void add_random_ship(bw_elite_bubble *bubble, uint32_t *state) {
    bw_elite_ship ship = bw_elite_new_ship();
    ship.position[0] = bw_elite_coordinate(next_random_offset(state, 1000));
    ship.position[1] = bw_elite_coordinate(next_random_offset(state, 1000));
    ship.position[2] = bw_elite_coordinate(1500 + next_random_offset(state, 2000));
    ship.speed = (uint8_t)next_random_below(state, 30);
    ship.roll = (uint8_t)next_random(state);
    ship.pitch = (uint8_t)next_random(state);
    ship.ai = (uint8_t)next_random(state);
    ship.traits = (uint8_t)next_random(state) & BW_ELITE_HOSTILE;
    unsigned type =
        BW_ELITE_ESCAPE_POD + next_random_below(state, BW_ELITE_SHIP_TYPES - BW_ELITE_ESCAPE_POD);
    bw_elite_add(bubble, nullptr, type, &ship);
}

static void start_elite(any_world *world, uint32_t seed) {
    while (seed >= BW_ELITE_VERSIONS)
        seed = (seed >> 3) + (seed & 3);
    bw_elite_init(&world->elite, seed);
    bw_elite_ship body = bw_elite_new_ship();
    body.position[2] = bw_elite_coordinate(90000);
    bw_elite_add(&world->elite, nullptr, BW_ELITE_PLANET, &body);
    body.position[0] = bw_elite_coordinate(-200000);
    bw_elite_add(&world->elite, nullptr, BW_ELITE_SUN, &body);
}

static void perturb_elite(any_world *world, uint32_t seed, uint32_t tick) {
    uint32_t state = make_rng_state(seed, tick);
    bw_elite_player *player = &world->elite.player;
    if (player->dead || (tick & 511) == 511)
        start_elite(world, world->elite.version);
    if ((tick & 3) == 0)
        add_random_ship(&world->elite, &state);
    if ((tick & 31) == 0) {
        player->speed = (uint8_t)next_random_below(&state, 41);
        player->roll = (int8_t)next_random_offset(&state, 31);
        player->pitch = (int8_t)next_random_offset(&state, 8);
    }
}

static void tick_elite(any_world *world, uint32_t, const bw_observer *observer) {
    bw_elite_tick(&world->elite, nullptr, observer);
    bw_elite_draw_ships(&world->elite, nullptr, nullptr, observer);
}

static void start_flight(bw_elite_game *game, bw_elite_version version, uint32_t state) {
    bw_elite_game_init(game, version);
    seed_generator(game->bubble.random, state);
    unsigned galaxy = next_random_below(&state, BW_ELITE_GALAXIES);
    unsigned system = next_random_below(&state, BW_ELITE_SYSTEMS);
    bw_elite_game_start(game, nullptr, galaxy, system, next_random_below(&state, 2));
}

static void start_elite_game(any_world *world, uint32_t seed) {
    start_flight(&world->elite_game, seed & 1 ? BW_ELITE_MASTER : BW_ELITE_CASSETTE, seed);
}

static void perturb_elite_game(any_world *world, uint32_t seed, uint32_t tick) {
    uint32_t state = make_rng_state(seed, tick);
    if (world->elite.player.dead || world->elite_game.docked)
        start_flight(&world->elite_game, world->elite.version, state);
    if ((tick & 7) == 0)
        add_random_ship(&world->elite, &state);
}

static void tick_elite_game(any_world *world, uint32_t keys, const bw_observer *observer) {
    bw_elite_game_tick(&world->elite_game, nullptr, keys, observer);
}

/* The last arguments are those that `load` takes before the bytes. */
#define SNAPSHOT_FUNCTIONS(kind, ...)                                                              \
    static uint64_t hash_##kind(const any_world *world) {                                          \
        return bw_##kind##_hash(&world->kind);                                                     \
    }                                                                                              \
    static size_t save_##kind(const any_world *world, void *bytes, size_t capacity) {              \
        return bw_##kind##_save(&world->kind, bytes, capacity);                                    \
    }                                                                                              \
    static bw_status load_##kind(any_world *world, const void *bytes, size_t size) {               \
        return bw_##kind##_load(__VA_ARGS__, bytes, size);                                         \
    }

SNAPSHOT_FUNCTIONS(exile, &world->exile)
SNAPSHOT_FUNCTIONS(exile_game, &world->exile_game)
SNAPSHOT_FUNCTIONS(elite, &world->elite, nullptr)
SNAPSHOT_FUNCTIONS(elite_game, &world->elite_game, nullptr)

#define FUNCTIONS(kind)                                                                            \
    start_##kind, perturb_##kind, tick_##kind, hash_##kind, save_##kind, load_##kind

const world_kind world_kinds[WORLD_KINDS] = {
    {"exile", &bwi_exile_world_layout, sizeof(bw_exile_world), BW_EXILE_SNAPSHOT_MAX,
     FUNCTIONS(exile)},
    {"exile-game", &bwi_exile_game_layout, sizeof(bw_exile_game), BW_EXILE_GAME_SNAPSHOT_MAX,
     FUNCTIONS(exile_game)},
    {"elite", &bwi_elite_bubble_layout, sizeof(bw_elite_bubble), BW_ELITE_SNAPSHOT_MAX,
     FUNCTIONS(elite)},
    {"elite-game", &bwi_elite_game_layout, sizeof(bw_elite_game), BW_ELITE_GAME_SNAPSHOT_MAX,
     FUNCTIONS(elite_game)},
};

void world_run(const world_kind *kind, any_world *world, uint32_t seed, uint32_t first_tick,
               uint32_t end_tick, const bw_observer *observer) {
    for (uint32_t tick = first_tick; tick < end_tick; tick++) {
        kind->perturb(world, seed, tick);
        kind->tick(world, generate_world_keys(seed, tick), observer);
    }
}
