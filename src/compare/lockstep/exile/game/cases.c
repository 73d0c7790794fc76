#include "compare/lockstep/exile/game/cases.h"

#include "core/exile/game/game.h"
#include "core/exile/landscape/level_data.h"

enum {
    MAX_ATTEMPTS = 200,
    TOP_ROW = 0x30,
    BOTTOM_ROW = 0xf0,
    /* Counts the worms in the soil, so any value is harmless, and no tile has it. */
    SPARE_SITE = 1
};

#define RANDOM_ELEMENT(from, choices) ((choices)[bwi_rng_next_below(from, COUNT_OF(choices))])

typedef struct point {
    uint16_t x, y;
} point;

/* Routines branch on boundary values, which a uniform byte would seldom produce. */
static uint8_t generate_boundary_biased_byte(rng_state *rng) {
    static const uint8_t edges[] = {0,    0,    1,    2,    0x0f, 0x10, 0x11, 0x5f,
                                    0x7e, 0x7f, 0x80, 0xc0, 0xe8, 0xfe, 0xff};
    return bwi_rng_next_one_in(rng, 3) ? RANDOM_ELEMENT(rng, edges) : bwi_rng_next_byte(rng);
}

static uint8_t generate_byte_or_default(rng_state *rng, uint8_t default_value, uint32_t odds) {
    return bwi_rng_next_one_in(rng, odds) ? generate_boundary_biased_byte(rng) : default_value;
}

/* The original never finishes a tick with an explosion in the last column or row, so a state
 * starts further from those than any object can move within a case. */
static uint16_t clamp_from_edges(int position) {
    enum { MIN_COORDINATE = 0x0800, MAX_COORDINATE = 0xf700 };
    return (uint16_t)(position < MIN_COORDINATE   ? MIN_COORDINATE
                      : position > MAX_COORDINATE ? MAX_COORDINATE
                                                  : position);
}

static point generate_point_near(rng_state *rng, point centre, int range) {
    centre.x = clamp_from_edges(centre.x + bwi_rng_next_between(rng, -range, range));
    centre.y = clamp_from_edges(centre.y + bwi_rng_next_between(rng, -range, range));
    return centre;
}

static bool is_open(const bw_exile_data *data, point position) {
    return !bw_exile_is_solid(data, position.x, position.y) &&
           !bw_exile_is_solid(data, position.x + 0x40, position.y + 0x80);
}

static point find_open_point_near(const bw_exile_data *data, rng_state *rng, point centre,
                                  int range) {
    point position = centre;
    for (int n = 0; n < MAX_ATTEMPTS; n++) {
        position = generate_point_near(rng, centre, range);
        if (is_open(data, position))
            break;
    }
    return position;
}

static point generate_point(rng_state *rng) {
    point position = {(uint16_t)bwi_rng_next_between(rng, 0x0800, 0xf800)};
    position.y = (uint16_t)bwi_rng_next_between(rng, TOP_ROW << 8, BOTTOM_ROW << 8);
    return position;
}

/* Returns a point in a tile that has a routine, such as a door, a nest or wind. */
static point find_active_tile(const bw_exile_data *data, rng_state *rng) {
    const exile_sites *sites = exile_get_sites(data);
    bool needs_site = !bwi_rng_next_one_in(rng, 4);
    point position = generate_point(rng);
    for (int n = 0; n < 20 * MAX_ATTEMPTS; n++) {
        position = generate_point(rng);
        if (needs_site)
            position.x =
                join_bytes(sites->x[bwi_rng_next_below(rng, sites->first_site[EXILE_MARKERS] + 1U) %
                                    EXILE_SITES],
                           0x80);
        exile_tile tile = {get_high_byte(position.x), get_high_byte(position.y)};
        bwi_exile_look_up_tile(data, &tile);
        if (tile.type < EXILE_ACTIVE_TILE_TYPES && (tile.site || !needs_site))
            break;
    }
    return position;
}

static point choose_point(const bw_exile_data *data, rng_state *rng) {
    if (!bwi_rng_next_one_in(rng, 3))
        return find_open_point_near(data, rng, find_active_tile(data, rng), 0x140);
    point position = generate_point(rng);
    if (bwi_rng_next_one_in(rng, 5))
        position.y = 0xc100; /* the waterline in the east */
    return find_open_point_near(data, rng, position, 0x600);
}

/* Lowers an object until it is about to land. */
static void lower_to_ground(const bw_exile_data *data, bw_exile_object *object) {
    exile_body body = exile_get_body(data, object);
    for (int n = 0; n < 96; n++, object->y += BW_EXILE_PIXEL_HEIGHT)
        if (bw_exile_is_solid(data, object->x + body.width / 2, object->y + body.height))
            break;
}

static uint32_t choose_keys(rng_state *rng) {
    static const uint32_t movement_keys[] = {0,
                                             0,
                                             BW_EXILE_KEY_LEFT,
                                             BW_EXILE_KEY_RIGHT,
                                             BW_EXILE_KEY_UP,
                                             BW_EXILE_KEY_DOWN,
                                             BW_EXILE_KEY_LEFT | BW_EXILE_KEY_UP,
                                             BW_EXILE_KEY_RIGHT | BW_EXILE_KEY_UP};
    static const uint32_t action_keys[] = {
        BW_EXILE_KEY_FIRE,  BW_EXILE_KEY_FIRE,  BW_EXILE_KEY_PICK_UP, BW_EXILE_KEY_PICK_UP,
        BW_EXILE_KEY_BOOST, BW_EXILE_KEY_SHIFT, BW_EXILE_KEY_RETRIEVE};
    uint32_t keys = RANDOM_ELEMENT(rng, movement_keys);
    if (bwi_rng_next_one_in(rng, 2))
        keys |= RANDOM_ELEMENT(rng, action_keys);
    while (bwi_rng_next_one_in(rng, 2))
        keys |= 1U << bwi_rng_next_below(rng, 31);
    return keys;
}

exile_input bwi_exile_generate_input(exile_input_generator *generator, const bw_exile_data *data) {
    static const unsigned lengths[] = {1, 3, 8, 20, 40};
    exile_input input = {0};
    if (generator->ticks_to_relocation-- == 0) {
        point destination = choose_point(data, &generator->rng);
        input = (exile_input){0, true, destination.x, destination.y};
        generator->ticks_to_relocation = (unsigned)bwi_rng_next_between(&generator->rng, 200, 1500);
    }
    if (generator->ticks_to_key_change-- == 0) {
        generator->keys = choose_keys(&generator->rng);
        if (!bwi_rng_next_one_in(&generator->rng, 4)) /* otherwise few runs would stay in one region
                                                       * for long */
            generator->keys &= ~(uint32_t)BW_EXILE_KEY_TELEPORT;
        generator->ticks_to_key_change = RANDOM_ELEMENT(&generator->rng, lengths) - 1;
    }
    input.keys = generator->keys;
    return input;
}

bw_timing bwi_exile_fuzz_timing(rng_state *rng, uint32_t keys) {
    enum { SAMPLES = 7 };
    bw_timing timing = {.keys_unread = bwi_rng_next_one_in(rng, 16)};
    if (bwi_rng_next_one_in(rng, 4))
        timing.changed_late = bwi_rng_next_u32(rng) & (BW_EXILE_KEY_BOOST | BW_EXILE_KEY_LIE_DOWN);
    if (bwi_rng_next_one_in(rng, 4))
        timing.changed_early = BW_EXILE_KEY_BOOST;
    if (bwi_rng_next_one_in(rng, 8))
        timing.miscounted = bwi_rng_next_u32(rng) & (keys | BW_EXILE_KEY_UP);
    for (size_t n = 0; n < COUNT_OF(timing.speech); n++)
        timing.speech[n] = (uint8_t)bwi_rng_next_below(rng, SAMPLES + 1);
    return timing;
}

static uint8_t generate_portable_type(rng_state *rng) {
    uint8_t type;
    do
        type = (uint8_t)bwi_rng_next_below(rng, BW_EXILE_TYPES);
    while (!bwi_exile_types[type].portable);
    return type;
}

static void fuzz_kit(bw_exile_kit *kit, rng_state *rng) {
    for (int n = 0; n < BW_EXILE_COLLECTABLES; n++)
        kit->collected[n] = bwi_rng_next_one_in(rng, 3) ? 0 : 0xff;
    for (int n = 0; n < BW_EXILE_WEAPONS; n++)
        kit->energy[n] =
            (uint16_t)bwi_rng_next_below(rng, bwi_rng_next_one_in(rng, 4) ? 0x500 : 0x10000);
    kit->weapon = (uint8_t)bwi_rng_next_below(rng, BW_EXILE_WEAPONS);
    for (int n = 0; n < BW_EXILE_POCKETS; n++)
        kit->pockets[n] = generate_portable_type(rng);
    kit->pockets_used = (uint8_t)bwi_rng_next_below(rng, BW_EXILE_POCKETS + 1);
}

void bwi_exile_fuzz_progress(bw_exile_game *game, rng_state *rng) {
    bw_exile_story *story = &game->story;
    fuzz_kit(&game->kit, rng);
    story->chatter_reserve = (uint8_t)bwi_rng_next_below(rng, 3);
    for (int n = 0; n < 4; n++) {
        story->robot_presence[n] =
            bwi_rng_next_one_in(rng, 4) ? (uint8_t)bwi_rng_next_below(rng, 2) : 0x80;
        story->robot_charge[n] = generate_boundary_biased_byte(rng);
    }
    if (bwi_rng_next_one_in(rng, 8)) {
        story->flood = 0x80;
        story->earthquake = 0x80 | bwi_rng_next_byte(rng);
    }
    for (int n = 0; n < 4; n++)
        game->world.random[n] = bwi_rng_next_byte(rng);
}

static void fuzz_player(bw_exile_game *game, rng_state *rng) {
    bw_exile_player *player = &game->player;
    player->tilt = generate_byte_or_default(rng, player->tilt, 3);
    player->spin = (uint8_t)bwi_rng_next_between(rng, -32, 32);
    player->faces_left = bwi_rng_next_one_in(rng, 2);
    player->stunned = generate_byte_or_default(rng, 0, 8);
    player->jetpack_jammed = generate_byte_or_default(rng, 0, 8);
    player->jetpack_rolls = generate_byte_or_default(rng, 0xff, 4);
    player->aim = (uint8_t)bwi_rng_next_between(rng, -63, 63);
    player->aim_speed = (uint8_t)bwi_rng_next_between(rng, -16, 16);
    player->mushrooms[0] = generate_byte_or_default(rng, 0, 4);
    player->mushrooms[1] = generate_byte_or_default(rng, 0, 4);
    player->rescues = generate_byte_or_default(rng, 0, 4);
    player->blockage = generate_byte_or_default(rng, 0x7f, 2);
    player->keys = choose_keys(rng);
    game->kit.reload = (uint8_t)bwi_rng_next_below(rng, 6);
    game->kit.places_remembered = (uint8_t)bwi_rng_next_below(rng, BW_EXILE_PLACES);
    game->kit.next_place = (uint8_t)bwi_rng_next_below(rng, BW_EXILE_PLACES - 1);
    game->kit.retrievals = generate_byte_or_default(rng, 0xff, 8);
}

static void fuzz_surroundings(bw_exile_game *game, rng_state *rng, point centre) {
    bw_exile_secondary *secondary = &game->secondary;
    unsigned stored_count =
        bwi_rng_next_one_in(rng, 12) ? BW_EXILE_SECONDARY_SLOTS : bwi_rng_next_below(rng, 4);
    for (unsigned n = 0; n < stored_count; n++) {
        point position = generate_point_near(rng, centre, stored_count > 4 ? 0x2000 : 0xc00);
        secondary->type[n] = generate_portable_type(rng);
        secondary->x[n] = get_high_byte(position.x);
        secondary->y[n] = get_high_byte(position.y);
        secondary->detail[n] = bwi_rng_next_byte(rng);
    }
    secondary->travelled = generate_boundary_biased_byte(rng);
    game->story.door_timer = bwi_rng_next_one_in(rng, 2) ? 0 : (uint8_t)bwi_rng_next_below(rng, 60);
    game->story.explosion_timer =
        bwi_rng_next_one_in(rng, 4) ? (uint8_t)bwi_rng_next_between(rng, 0xce, 0xd0) : 0;
    game->story.imp_gifts[bwi_rng_next_below(rng, 5)] = 0;
    game->story.ship_leaving = bwi_rng_next_one_in(rng, 64);
    for (int range = 0; range < BW_EXILE_WATERLINES && bwi_rng_next_one_in(rng, 4); range++)
        game->world.waterlines[(range + 1) % BW_EXILE_WATERLINES] =
            generate_point_near(rng, centre, 0x180).y;
}

/* Fixtures index tables with their site's byte, and the original does not check it. Returns -1
 * if `type` is not a fixture. */
static int generate_site_byte(rng_state *rng, uint8_t type) {
    static const uint8_t projectile_types[] = {BW_EXILE_PISTOL_BULLET, BW_EXILE_ICER_BULLET,
                                               BW_EXILE_TRACER_BULLET, BW_EXILE_ACTIVE_GRENADE,
                                               BW_EXILE_RED_BULLET,    BW_EXILE_DEATH_BALL};
    static const uint8_t dormant_types[] = {BW_EXILE_BOULDER, BW_EXILE_PISTOL,
                                            BW_EXILE_RED_ROLLING_ROBOT, BW_EXILE_INACTIVE_CHATTER};
    int switched_off = bwi_rng_next_one_in(rng, 4);
    switch (type) {
    case BW_EXILE_SMALL_HIVE:
        return BW_EXILE_PIRANHA << 2 | switched_off;
    case BW_EXILE_LARGE_HIVE:
        return BW_EXILE_WASP << 2 | switched_off;
    case BW_EXILE_SUCKING_NEST:
        return (int)bwi_rng_next_below(rng, 9);
    case BW_EXILE_GARGOYLE:
        return (int)bwi_rng_next_below(rng, 5);
    case BW_EXILE_GREEN_TURRET:
    case BW_EXILE_CYAN_TURRET:
        return RANDOM_ELEMENT(rng, projectile_types) << 1 | switched_off;
    case BW_EXILE_PLACEHOLDER:
        return RANDOM_ELEMENT(rng, dormant_types);
    case BW_EXILE_ENGINE_FIRE:
        return switched_off;
    case BW_EXILE_METAL_HATCH:
    case BW_EXILE_METAL_DOOR:
    case BW_EXILE_STONE_HATCH:
    case BW_EXILE_STONE_DOOR:
    case BW_EXILE_TRANSPORTER_BEAM:
    case BW_EXILE_SWITCH:
        return (int)bwi_rng_next_below(rng, 0x80);
    default:
        return -1;
    }
}

static void fuzz_motion(bw_exile_object *object, rng_state *rng) {
    static const int speeds[] = {0, 2, 8, 24, 64, 127};
    int speed = RANDOM_ELEMENT(rng, speeds);
    object->vx = (int8_t)bwi_rng_next_between(rng, -speed, speed);
    object->vy = (int8_t)bwi_rng_next_between(rng, -speed, speed);
    object->energy = generate_byte_or_default(rng, object->energy, 2);
    if (bwi_rng_next_one_in(rng, 24)) {
        object->flags |= EXILE_TELEPORTING;
        object->timer = (uint8_t)bwi_rng_next_below(rng, 20);
        object->tx = get_high_byte(object->x) + 2;
        object->ty = get_high_byte(object->y);
    }
}

static void fuzz_behaviour_state(bw_exile_object *object, rng_state *rng) {
    object->flags = EXILE_UNDRAWN | (bwi_rng_next_byte(rng) &
                                     (BW_EXILE_FLIP_X | BW_EXILE_FLIP_Y | BW_EXILE_SUPPORTED));
    object->flags |= bwi_rng_next_one_in(rng, 6) ? EXILE_NEW : 0;
    object->flags |= bwi_rng_next_one_in(rng, 6) ? EXILE_DAMAGED : 0;
    object->state = generate_boundary_biased_byte(rng);
    object->state &= bwi_rng_next_one_in(rng, 2) ? 0xf0 : 0xff;
    object->timer = generate_boundary_biased_byte(rng);
    object->target = bwi_rng_next_byte(rng) & ~EXILE_TARGET_SLOT;
    object->target |=
        bwi_rng_next_one_in(rng, 2) ? EXILE_PLAYER_SLOT : bwi_rng_next_below(rng, BW_EXILE_SLOTS);
    object->tx = (uint8_t)(get_high_byte(object->x) + bwi_rng_next_between(rng, -2, 2));
    object->ty = (uint8_t)(get_high_byte(object->y) + bwi_rng_next_between(rng, -2, 2));
}

/* A door's `state` is the tile before the one that it slides in, and its `ty` the axis. */
static void initialise_door(bw_exile_object *door, rng_state *rng) {
    bool upright = door->type == BW_EXILE_METAL_DOOR || door->type == BW_EXILE_STONE_DOOR;
    door->flags &= ~EXILE_TELEPORTING;
    door->ty = upright ? 2 : 0;
    door->tx = generate_boundary_biased_byte(rng);
    door->state = get_high_byte(upright ? door->y : door->x) - 1;
}

static void assign_site(bw_exile_game *game, rng_state *rng, bw_exile_object *object) {
    int site_byte = generate_site_byte(rng, object->type);
    if (site_byte >= 0) {
        object->site = SPARE_SITE;
        game->sites[SPARE_SITE] = (uint8_t)site_byte;
    } else if (object->type == BW_EXILE_EXPLOSION) {
        object->site = (uint8_t)bwi_rng_next_below(rng, 24);
    }
    if (object->type >= BW_EXILE_METAL_HATCH && object->type <= BW_EXILE_STONE_DOOR)
        initialise_door(object, rng);
}

static uint8_t add_object(bw_exile_game *game, const bw_exile_data *data, rng_state *rng,
                          uint8_t type, point position) {
    uint8_t slot = (uint8_t)bwi_rng_next_between(rng, 1, BW_EXILE_SLOTS - 1);
    bw_exile_object *object = &game->world.objects[slot];
    *object = bwi_exile_new_object(type, slot, position.x, position.y);
    if (bwi_rng_next_one_in(rng, 2))
        lower_to_ground(data, object);
    fuzz_behaviour_state(object, rng);
    fuzz_motion(object, rng);
    assign_site(game, rng, object);
    return slot;
}

void bwi_exile_add_object_near_player(bw_exile_game *game, const bw_exile_data *data,
                                      rng_state *rng, uint8_t type, int range) {
    const bw_exile_object *player = &game->world.objects[EXILE_PLAYER_SLOT];
    point position = find_open_point_near(data, rng, (point){player->x, player->y}, range);
    int slot = bw_exile_add(&game->world, type, position.x, position.y);
    if (slot >= 0)
        assign_site(game, rng, &game->world.objects[slot]);
}

/* Returns a type that is usually one that creatures interact with, and never a fixture. */
static uint8_t generate_companion_type(rng_state *rng, uint8_t subject) {
    static const uint8_t interacting_types[] = {BW_EXILE_WASP,
                                                BW_EXILE_WHITE_BIRD,
                                                BW_EXILE_RED_BIRD,
                                                BW_EXILE_PIRANHA,
                                                BW_EXILE_WORM,
                                                BW_EXILE_BLUE_MUSHROOM_BALL,
                                                BW_EXILE_RED_MUSHROOM_BALL,
                                                BW_EXILE_CORONIUM_CRYSTAL,
                                                BW_EXILE_CORONIUM_BOULDER,
                                                BW_EXILE_FIREBALL,
                                                BW_EXILE_CHATTER,
                                                BW_EXILE_BUSH,
                                                BW_EXILE_DESTINATOR,
                                                BW_EXILE_YELLOW_SLIME,
                                                BW_EXILE_RED_YELLOW_IMP,
                                                BW_EXILE_FLUFFY,
                                                BW_EXILE_REMOTE_CONTROL,
                                                BW_EXILE_CANNON_CONTROL,
                                                BW_EXILE_POWER_POD};
    uint8_t type = bwi_rng_next_one_in(rng, 3)
                       ? (uint8_t)bwi_rng_next_between(rng, 1, BW_EXILE_TYPES - 1)
                       : RANDOM_ELEMENT(rng, interacting_types);
    if (bwi_rng_next_one_in(rng, 8))
        type = subject;
    return generate_site_byte(rng, type) < 0 ? type : BW_EXILE_BOULDER;
}

static void add_case_objects(bw_exile_game *game, const bw_exile_data *data, rng_state *rng,
                             uint8_t type, point centre) {
    static const int ranges[] = {0x60, 0x60, 0x180, 0x300, 0x1000};
    bw_exile_object *objects = game->world.objects;
    point position = find_open_point_near(data, rng, centre, RANDOM_ELEMENT(rng, ranges));
    uint8_t companion = 0;
    for (unsigned n = bwi_rng_next_below(rng, bwi_rng_next_one_in(rng, 8) ? 40 : 5); n > 0; n--) {
        uint8_t companion_type = generate_companion_type(rng, type);
        companion =
            add_object(game, data, rng, companion_type,
                       find_open_point_near(data, rng, position, RANDOM_ELEMENT(rng, ranges)));
    }
    /* A second player, which obeys the same keys, is valid but is seldom generated. */
    uint8_t slot = type == BW_EXILE_PLAYER && !bwi_rng_next_one_in(rng, 8)
                       ? EXILE_PLAYER_SLOT
                       : add_object(game, data, rng, type, position);
    if (bwi_rng_next_one_in(rng, 3))
        objects[slot].touching = bwi_rng_next_one_in(rng, 3) ? EXILE_PLAYER_SLOT : companion;
    if (slot != EXILE_PLAYER_SLOT)
        bwi_exile_set_up_encounter(game, data, rng, slot);

    uint8_t held = bwi_rng_next_one_in(rng, 2) ? slot : companion;
    if (held && bwi_exile_types[objects[held].type].portable && bwi_rng_next_one_in(rng, 2))
        game->player.held = held;
    if (bwi_rng_next_one_in(rng, 16))
        game->story.whistler = companion;
}

/* Makes the player hold a remote control and fire it. */
static void give_remote_control(exile_game_case *test_case, const bw_exile_data *data,
                                rng_state *rng, uint8_t type, point position) {
    uint8_t control = type == BW_EXILE_CANNON ? BW_EXILE_CANNON_CONTROL : BW_EXILE_REMOTE_CONTROL;
    test_case->game.player.held = add_object(&test_case->game, data, rng, control, position);
    for (int tick = 0; tick < EXILE_CASE_TICKS; tick++)
        test_case->keys[tick] = tick % 2 ? BW_EXILE_KEY_FIRE : 0;
}

void bwi_exile_make_game_case(exile_game_case *test_case, const bw_exile_data *data, rng_state *rng,
                              uint8_t type, int edition) {
    bw_exile_game *game = &test_case->game;
    bw_exile_object *player = &game->world.objects[EXILE_PLAYER_SLOT];
    point centre = choose_point(data, rng);
    bw_exile_game_init(game, data);
    bw_exile_game_set_edition(game, edition);
    bwi_exile_fuzz_progress(game, rng);
    *player = bwi_exile_new_object(BW_EXILE_PLAYER, EXILE_PLAYER_SLOT, centre.x, centre.y);
    if (bwi_rng_next_one_in(rng, 2))
        lower_to_ground(data, player);

    /* A few ticks of the engine draw the screen and activate the nearby fixtures. */
    for (unsigned n = bwi_rng_next_one_in(rng, 32) ? 0 : 1 + bwi_rng_next_below(rng, 3); n > 0; n--)
        bw_exile_game_tick(game, data, 0, nullptr);

    centre = (point){player->x, player->y};
    game->world.frame = bwi_rng_next_byte(rng);
    player->state = bwi_rng_next_one_in(rng, 2) ? 0 : bwi_rng_next_byte(rng);
    fuzz_motion(player, rng);
    fuzz_player(game, rng);
    fuzz_surroundings(game, rng, centre);
    for (int tick = 0; tick < EXILE_CASE_TICKS; tick++)
        test_case->keys[tick] =
            tick && !bwi_rng_next_one_in(rng, 3) ? test_case->keys[tick - 1] : choose_keys(rng);
    bool obeys_control = type == BW_EXILE_CANNON ||
                         (type >= BW_EXILE_METAL_HATCH && type <= BW_EXILE_TRANSPORTER_BEAM);
    if (obeys_control && bwi_rng_next_one_in(rng, 2))
        give_remote_control(test_case, data, rng, type, centre);
    add_case_objects(game, data, rng, type, centre);
    if (!is_negative(game->player.held) &&
        !bwi_exile_types[game->world.objects[game->player.held].type].portable)
        game->player.held = BW_EXILE_NOBODY;
}
