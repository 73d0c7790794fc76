#include "original/memory_map/exile/state.h"

#include "core/exile/game/game.h"
#include "core/exile/game/screen/pixels.h"
#include "original/memory_map/address_mapping.h"

#include <string.h>

/* Every address here is the enhanced edition's. */

#define MAPPED_STRUCT bw_exile_world
static const address_mapping saved_world[] = {
    {ARRAY_MEMBER(objects, type), STORED_BYTE, 0x0860},
    {ARRAY_MEMBER(objects, sprite), STORED_BYTE, 0x0870},
    {ARRAY_MEMBER(objects, x), STORED_WORD, 0x0880, 0x0891},
    {ARRAY_MEMBER(objects, y), STORED_WORD, 0x08a3, 0x08b4},
    {ARRAY_MEMBER(objects, flags), STORED_BYTE, 0x08c6},
    {ARRAY_MEMBER(objects, palette), STORED_BYTE, 0x08d6},
    {ARRAY_MEMBER(objects, vx), STORED_BYTE, 0x08e6},
    {ARRAY_MEMBER(objects, vy), STORED_BYTE, 0x08f6},
    {ARRAY_MEMBER(objects, target), STORED_BYTE, 0x0906},
    {ARRAY_MEMBER(objects, tx), STORED_BYTE, 0x0916},
    {ARRAY_MEMBER(objects, energy), STORED_BYTE, 0x0926},
    {ARRAY_MEMBER(objects, ty), STORED_BYTE, 0x0936},
    {ARRAY_MEMBER(objects, touching), STORED_BYTE, 0x0946},
    {ARRAY_MEMBER(objects, timer), STORED_BYTE, 0x0956},
    {ARRAY_MEMBER(objects, site), STORED_BYTE, 0x0966},
    {ARRAY_MEMBER(objects, state), STORED_BYTE, 0x0976},
    {ARRAY(waterlines), STORED_WORD, 0x082e, 0x0832},
};

static const address_mapping working_world[] = {
    {ARRAY(random), STORED_BYTE, 0xd9},
    {SCALAR(frame), STORED_BYTE, 0xc0},
    {SCALAR(water_history), STORED_BYTE, 0x1f},
};

#undef MAPPED_STRUCT
#define MAPPED_STRUCT bw_exile_object
static const address_mapping working_copy[] = {
    {SCALAR(x), STORED_WORD, 0x4f, 0x53},  {SCALAR(y), STORED_WORD, 0x51, 0x55},
    {SCALAR(vx), STORED_BYTE, 0x43},       {SCALAR(vy), STORED_BYTE, 0x45},
    {SCALAR(ax), STORED_BYTE, 0x40},       {SCALAR(ay), STORED_BYTE, 0x42},
    {SCALAR(type), STORED_BYTE, 0x41},     {SCALAR(sprite), STORED_BYTE, 0x75},
    {SCALAR(flags), STORED_BYTE, 0x6f},    {SCALAR(energy), STORED_BYTE, 0x15},
    {SCALAR(touching), STORED_BYTE, 0x3b}, {SCALAR(palette), STORED_BYTE, 0x73},
    {SCALAR(state), STORED_BYTE, 0x11},    {SCALAR(timer), STORED_BYTE, 0x12},
    {SCALAR(target), STORED_BYTE, 0x3e},   {SCALAR(tx), STORED_BYTE, 0x14},
    {SCALAR(ty), STORED_BYTE, 0x16},       {SCALAR(site), STORED_BYTE, 0x3d},
};

#undef MAPPED_STRUCT
#define MAPPED_STRUCT bw_exile_game
static const address_mapping saved_game[] = {
    {ARRAY(player.mushrooms), STORED_BYTE, 0x081a},
    {ARRAY(kit.collected), STORED_BYTE, 0x0806},
    {SCALAR(kit.weapon), STORED_BYTE, 0x084d},
    {ARRAY(kit.energy), STORED_WORD, 0x084e, 0x0854},
    {ARRAY(kit.pockets), STORED_BYTE, 0x0848},
    {SCALAR(kit.pockets_used), STORED_BYTE, 0x0847},
    {ARRAY(kit.place_x), STORED_BYTE, 0x0823},
    {ARRAY(kit.place_y), STORED_BYTE, 0x0828},
    {SCALAR(kit.next_place), STORED_BYTE, 0x0821},
    {SCALAR(kit.places_remembered), STORED_BYTE, 0x0822},
    {ARRAY(secondary.type), STORED_BYTE, 0x0b32},
    {ARRAY(secondary.x), STORED_BYTE, 0x0af2},
    {ARRAY(secondary.y), STORED_BYTE, 0x0b12},
    {ARRAY(secondary.detail), STORED_BYTE, 0x0b53},
    {SCALAR(secondary.next), STORED_BYTE, 0x0b73},
    {SCALAR(secondary.shuffle), STORED_BYTE, 0x0b74},
    {ARRAY_PREFIX(sites, EXILE_LIVE_SITES), STORED_BYTE, 0x0986},
    {SCALAR(story.door_timer), STORED_BYTE, 0x0819},
    {SCALAR(story.explosion_timer), STORED_BYTE, 0x081d},
    {SCALAR(story.chatter_reserve), STORED_BYTE, 0x081c},
    {SCALAR(story.flood), STORED_BYTE, 0x081e},
    {SCALAR(story.earthquake), STORED_BYTE, 0x081f},
    {ARRAY(story.water_targets), STORED_BYTE, 0x0836},
    {ARRAY(story.imp_gifts), STORED_BYTE, 0x083a},
    {ARRAY(story.robot_presence), STORED_BYTE, 0x083f},
    {ARRAY(story.robot_charge), STORED_BYTE, 0x0843},
    {SCALAR(leftovers.waypoint_x), STORED_WORD, 0x0890, 0x08a1},
    {SCALAR(leftovers.waypoint_y), STORED_WORD, 0x08b3, 0x08c4},
};

static const address_mapping saved_pose[] = {
    {SCALAR(player.held), STORED_BYTE, 0xdd},
    {SCALAR(player.tilt), STORED_BYTE, 0xde},
    {SCALAR(player.faces_left), STORED_TOP_BIT, 0xdf},
};

static const address_mapping working_game[] = {
    {SCALAR(player.spin), STORED_BYTE, 0xb9},
    {SCALAR(player.stunned), STORED_BYTE, 0xba},
    {SCALAR(player.jetpack_jammed), STORED_BYTE, 0xbb},
    {SCALAR(player.jetpack_rolls), STORED_BYTE, 0x35f1},
    {SCALAR(player.aim), STORED_BYTE, 0x32},
    {SCALAR(player.aim_speed), STORED_BYTE, 0x33},
    {SCALAR(player.aim_angle), STORED_BYTE, 0x34},
    {SCALAR(player.blockage), STORED_BYTE, 0x19d7},
    {SCALAR(player.fired), STORED_SLOT, 0x2a06},
    {SCALAR(player.greeting), STORED_BYTE, 0xa6b9},
    {SCALAR(player.eastings), STORED_BYTE, 0x19ce},
    {SCALAR(player.vanished), STORED_TOP_BIT, 0x19d9},
    {SCALAR(kit.reload), STORED_BYTE, 0x2a05},
    {SCALAR(kit.blaster), STORED_BYTE, 0x36},
    {SCALAR(kit.bells), STORED_BYTE, 0x25},
    {SCALAR(kit.retrievals), STORED_BYTE, 0x31d1},
    {SCALAR(secondary.travelled), STORED_BYTE, 0x0b77},
    {SCALAR(story.ship_leaving), STORED_TOP_BIT, 0x19cf},
    {SCALAR(story.whistler), STORED_SLOT, 0x2a07},
    {SCALAR(leftovers.angle), STORED_BYTE, 0xb5},
    {SCALAR(leftovers.signs), STORED_BYTE, 0x99},
    {SCALAR(leftovers.coins), STORED_BYTE, 0xa1},
    {SCALAR(leftovers.plotted_width), STORED_BYTE, 0x4b},
    {SCALAR(leftovers.grazed), STORED_BYTE, 0x1b},
    {SCALAR(leftovers.column_crossings), STORED_BYTE, 0x2a08},
    {SCALAR(leftovers.impact_angle), STORED_BYTE, 0x1e},
    {SCALAR(leftovers.to_target_x), STORED_BYTE, 0xd2},
    {SCALAR(leftovers.to_target_y), STORED_BYTE, 0xd4},
    {SCALAR(leftovers.best_route), STORED_BYTE, 0x3d4b},
    {SCALAR(leftovers.door_to_skip), STORED_BYTE, 0x3600},
    {SCALAR(leftovers.has_looked), STORED_TOP_BIT, 0x35ff},
    {SCALAR(leftovers.grip), STORED_BYTE, 0x39d0},
    {SCALAR(view.x), STORED_WORD, 0xc7, 0xc8},
    {SCALAR(view.y), STORED_WORD, 0xc9, 0xca},
    {SCALAR(view.scroll_x), STORED_BYTE, 0xcf},
    {SCALAR(view.scroll_y), STORED_BYTE, 0xd1},
    {SCALAR(view.drift_x), STORED_BYTE, 0x1640},
    {SCALAR(view.drift_y), STORED_BYTE, 0x1642},
    {SCALAR(view.look_x), STORED_BYTE, 0x14dd},
    {SCALAR(view.look_y), STORED_BYTE, 0x14df},
    {SCALAR(view.flash), STORED_BYTE, 0x2a},
    {ARRAY_MEMBER(particles, vx), STORED_BYTE, 0x2905, 0, 8},
    {ARRAY_MEMBER(particles, vy), STORED_BYTE, 0x2906, 0, 8},
    {ARRAY_MEMBER(particles, x), STORED_WORD, 0x2907, 0x2909, 8},
    {ARRAY_MEMBER(particles, y), STORED_WORD, 0x2908, 0x290a, 8},
    {ARRAY_MEMBER(particles, life), STORED_BYTE, 0x290b, 0, 8},
    {ARRAY_MEMBER(particles, look), STORED_BYTE, 0x290c, 0, 8},

};

/* Variables that the original encodes differently from the engine. */
enum {
    TARGET_SLOT = 0x0e,
    SCREEN_END = 0x8000,
    FIRST_CELL = 0xb2, /* times 32 */
    RESCUES = 0x0803,
    RESCUE_BYTES = 3,
    BACKGROUND = 0x11dd,
    SHOWN_BLACK = 7,
    KEY_HISTORIES = 0x1263,
    JUMP_ACTION = 0x24,
    LAST_PARTICLE = 0x1e8b, /* The next byte is eight times this. */
    PARTICLE_LOOP = 0x2155,
    LOOP_RETURNS = 0x60,
    LOOP_CONTINUES = 0x38
};

/* Each key's index in the history table, in the order of the engine's key bits. */
static const uint8_t key_actions[] = {
    0x21, 0x22, 0x23, 0x25, 0x15, 0x16, 0x17, 0x0d, 0x14, 0x13, 0x0e, 0x1e, 0x1d, 0x1c, 0x1f, 0x0c,
    0x1b, 0x1a, 0x18, 0x19, 0x26, 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x0f, 0x10, 0x11, 0x12};

uint16_t bwi_exile_translate_address(game_id edition, uint16_t address) {
    enum { ENHANCED_ONLY = INT16_MIN };
    /* The editions share their code, in ranges that insertions and deletions have displaced. */
    static const struct range {
        uint16_t start;
        int16_t displacement;
    } ranges[] = {{0xafec, 0x6000}, {0xa72e, 0x5caa}, {0xa6c6, 0x5ca7}, {0xa6b8, ENHANCED_ONLY},
                  {0xa4f8, 0x5c99}, {0xa4b0, 0x5c9b}, {0x9aab, 0x5c9d}, {0x3e75, ENHANCED_ONLY},
                  {0x31a5, 0x67},   {0x24d5, 0x2f},   {0x1e1f, 0x33},   {0x1551, 0x24},
                  {0x12b8, 0x15},   {0x113f, -8},     {0x111f, -4},     {0, 0}};
    if (edition == GAME_EXILE_ENHANCED)
        return address;
    const struct range *range = ranges;
    while (address < range->start)
        range++;
    return range->displacement == ENHANCED_ONLY ? 0 : (uint16_t)(address - range->displacement);
}

static_assert((int)GAME_EXILE_ENHANCED == BW_EXILE_ENHANCED &&
              (int)GAME_EXILE_STANDARD == BW_EXILE_STANDARD);

static size_t get_screen_size(game_id edition) {
    return bwi_exile_editions[edition].screen_mask + 1U;
}

uint16_t bwi_exile_get_screen_address(game_id edition) {
    return (uint16_t)(SCREEN_END - get_screen_size(edition));
}

static uint16_t resolve_edition_address(const void *edition, uint16_t address) {
    return bwi_exile_translate_address(*(const game_id *)edition, address);
}

#define MAKE_MAP(edition, table)                                                                   \
    (memory_map) {                                                                                 \
        table, COUNT_OF(table), resolve_edition_address, &(game_id) {                              \
            edition                                                                                \
        }                                                                                          \
    }
#define SHARED_MAP(table) MAKE_MAP(GAME_EXILE_ENHANCED, table)

void bwi_exile_read_world_memory(bw_exile_world *world, const uint8_t *memory) {
    bwi_read_mapped_fields(SHARED_MAP(saved_world), world, memory);
    bwi_read_mapped_fields(SHARED_MAP(working_world), world, memory);
}

void bwi_exile_write_world_memory(const bw_exile_world *world, uint8_t *memory) {
    bwi_write_mapped_fields(SHARED_MAP(saved_world), world, memory);
    bwi_write_mapped_fields(SHARED_MAP(working_world), world, memory);
}

/* A new game's unused slots hold stale data from other tables, including invalid types. */
void bwi_exile_read_saved_fields(bw_exile_game *game, const uint8_t *memory) {
    bwi_read_mapped_fields(SHARED_MAP(saved_world), &game->world, memory);
    bwi_read_mapped_fields(SHARED_MAP(saved_game), game, memory);
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        bw_exile_object *object = &game->world.objects[slot];
        if (!exile_is_active(object) && object->type >= BW_EXILE_TYPES)
            object->type = 0;
    }
    game->player.rescues = 0;
    for (unsigned n = 0; n < RESCUE_BYTES; n++)
        game->player.rescues |= (uint32_t)memory[RESCUES + n] << 8 * n;
}

void bwi_exile_write_saved_fields(const bw_exile_game *game, uint8_t *memory) {
    bwi_write_mapped_fields(SHARED_MAP(saved_world), &game->world, memory);
    bwi_write_mapped_fields(SHARED_MAP(saved_game), game, memory);
    for (unsigned n = 0; n < RESCUE_BYTES; n++)
        memory[RESCUES + n] = get_low_byte(game->player.rescues >> 8 * n);
}

bw_exile_object bwi_exile_read_working_copy(const uint8_t *memory) {
    bw_exile_object object = {0};
    bwi_read_mapped_fields(SHARED_MAP(working_copy), &object, memory);
    object.target = (object.target & ~EXILE_TARGET_SLOT) | memory[TARGET_SLOT];
    return object;
}

uint32_t bwi_exile_read_held_keys(game_id edition, const uint8_t *memory) {
    const uint8_t *histories = memory + bwi_exile_translate_address(edition, KEY_HISTORIES);
    uint32_t keys = 0;
    for (unsigned key = 0; key < COUNT_OF(key_actions); key++)
        keys |= (uint32_t)is_negative(histories[key_actions[key]]) << key;
    return keys;
}

void bwi_exile_read_game_memory(bw_exile_game *game, game_id edition, const uint8_t *memory) {
    memset(game, 0, sizeof *game);
    game->world.edition = (uint8_t)edition;
    size_t screen_size = get_screen_size(edition);
    memcpy(game->screen, memory + bwi_exile_get_screen_address(edition), screen_size);
    bwi_exile_read_saved_fields(game, memory);
    bwi_read_mapped_fields(SHARED_MAP(working_world), &game->world, memory);
    bwi_read_mapped_fields(SHARED_MAP(saved_pose), game, memory);
    bwi_read_mapped_fields(MAKE_MAP(edition, working_game), game, memory);
    game->view.lit = memory[bwi_exile_translate_address(edition, BACKGROUND)] != SHOWN_BLACK;
    game->particle_count = memory[bwi_exile_translate_address(edition, LAST_PARTICLE)] + 1;
    game->particles_begun =
        memory[bwi_exile_translate_address(edition, PARTICLE_LOOP)] == LOOP_RETURNS;
    game->player.keys = bwi_exile_read_held_keys(edition, memory);
}

void bwi_exile_press_keys(game_id edition, uint8_t *memory, uint32_t keys) {
    uint8_t *histories = memory + bwi_exile_translate_address(edition, KEY_HISTORIES);
    for (unsigned key = 0; key < COUNT_OF(key_actions); key++)
        histories[key_actions[key]] =
            rotate_right(histories[key_actions[key]], keys >> key & 1).value;
    histories[JUMP_ACTION] = histories[JUMP_ACTION - 1]; /* Jump is the same key as up. */
}

uint16_t bwi_exile_get_key_history_address(game_id edition, uint32_t key) {
    unsigned bit = 0;
    while (key >> bit > 1)
        bit++;
    return bwi_exile_translate_address(edition, KEY_HISTORIES) + key_actions[bit];
}

void bwi_exile_miscount_keys(game_id edition, uint8_t *memory, uint32_t keys) {
    enum { DOWN_NOW = 0x80, DOWN_BEFORE = 0x40 };
    uint8_t *histories = memory + bwi_exile_translate_address(edition, KEY_HISTORIES);
    for (unsigned key = 0; key < COUNT_OF(key_actions); key++)
        if (keys >> key & 1)
            histories[key_actions[key]] ^= DOWN_BEFORE;
    uint8_t *jump = &histories[JUMP_ACTION];
    if (keys & BW_EXILE_KEY_UP)
        *jump = (*jump & (DOWN_NOW | DOWN_BEFORE)) == DOWN_NOW ? 0 : DOWN_NOW;
}

void bwi_exile_write_game_memory(const bw_exile_game *game, game_id edition, uint8_t *memory) {
    bwi_exile_write_saved_fields(game, memory);
    bwi_write_mapped_fields(SHARED_MAP(working_world), &game->world, memory);
    bwi_write_mapped_fields(SHARED_MAP(saved_pose), game, memory);
    bwi_write_mapped_fields(MAKE_MAP(edition, working_game), game, memory);
    memory[bwi_exile_translate_address(edition, BACKGROUND)] = game->view.lit ? 0 : SHOWN_BLACK;
    uint8_t *last_particle = memory + bwi_exile_translate_address(edition, LAST_PARTICLE);
    last_particle[0] = game->particle_count - 1;
    last_particle[1] = (uint8_t)(last_particle[0] * 8);
    memory[bwi_exile_translate_address(edition, PARTICLE_LOOP)] =
        game->particles_begun ? LOOP_RETURNS : LOOP_CONTINUES;
    memory[FIRST_CELL] = get_low_byte(game->view.x);
    size_t screen_size = get_screen_size(edition);
    memory[FIRST_CELL + 1] = (uint8_t)((get_high_byte(game->view.x) + game->view.y / 8) %
                                       (screen_size / EXILE_CELL_COLUMNS));
    memcpy(memory + bwi_exile_get_screen_address(edition), game->screen, screen_size);
    bwi_exile_press_keys(edition, memory, game->player.keys);
}

void bwi_exile_load_new_game(bw_exile_game *game, const bw_exile_data *data,
                             const game_image *image) {
    bw_exile_game_init(game, data);
    bwi_exile_read_saved_fields(game, image->memory);
    game->world.water_history = 0;
}

/* A position begins with a copy of the generator and of the three variables that follow it. */
void bwi_exile_start_from_position(bw_exile_game *game, const bw_exile_data *data,
                                   const uint8_t *position) {
    enum {
        GENERATOR = 0xd9,
        ZERO_PAGE_COPY_SIZE = 7,
        END = EXILE_POSITION_ADDRESS + EXILE_POSITION_SIZE
    };
    uint8_t memory[END] = {0};
    memcpy(memory + EXILE_POSITION_ADDRESS, position, EXILE_POSITION_SIZE);
    memcpy(memory + GENERATOR, position, ZERO_PAGE_COPY_SIZE);
    bw_exile_game_init(game, data);
    bwi_exile_read_saved_fields(game, memory);
    bwi_read_mapped_fields(SHARED_MAP(working_world), &game->world, memory);
    bwi_read_mapped_fields(SHARED_MAP(saved_pose), game, memory);
    /* The screen starts empty, so the game marks every object but the player as undrawn. */
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++)
        game->world.objects[slot].flags |= EXILE_UNDRAWN;
}
