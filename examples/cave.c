/* A small game on Exile's physics, with a custom map and object type, and rollback.
 *
 * Fly with the arrow keys and collect the gems. Hold Backspace to run time backwards. `cave
 * IMAGE.bmp` needs no player: it runs scripted keys, checks a rollback and saves the last frame. */
#include <SDL.h>
#include <beebworld/snapshot.h>
#include <stdio.h>

enum { COLUMNS = 16, ROWS = 10, LEFT_COLUMN = 100, TOP_ROW = 100, TILE = 256 };
enum { SCALE = 4, WIDTH = COLUMNS * TILE / SCALE, HEIGHT = ROWS * TILE / SCALE }; /* pixels */
enum { HISTORY = 1024, TICK_MS = 30, PLAYER_SLOT = 1 };
enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_UP = 4 };

/* clang-format off */
static const char map[ROWS][COLUMNS + 1] = {
    "################",
    "#F    *7##F   7#",
    "#  @        *  #",
    "#####L    J##^ #",
    "#F  7#  o ###^ #",
    "# *     ####F^*#",
    "#L  o       ^^##",
    "###  *    * ^^##",
    "###L   JL    J##",
    "################",
};
/* clang-format on */

/* All the mutable state. Rollback needs only copies of it. */
typedef struct game {
    bw_exile_world world;
    int gems_left;
} game;

static uint8_t tiles[ROWS][COLUMNS];
static const bw_exile_patch cave = {
    &tiles[0][0], COLUMNS,          ROWS,        LEFT_COLUMN,
    TOP_ROW,      .has_wind = true, .wind = 0xb0}; /* an updraught */

/* Any type can be given a custom size and weight. */
enum { GEM = BW_EXILE_CORONIUM_CRYSTAL };
static const bw_exile_type types[BW_EXILE_TYPES] = {[GEM] = {.width = 4, .height = 8, .weight = 1}};
static const bw_exile_data data = {
    .patches = &cave, .patch_count = 1, .types = types, .type_count = BW_EXILE_TYPES};

static uint8_t get_tile(char symbol) {
    switch (symbol) {
    case '#':
        return BW_EXILE_TILE_STONE;
    case 'L':
        return BW_EXILE_TILE_STONE_SLOPE;
    case 'J':
        return BW_EXILE_TILE_STONE_SLOPE | BW_EXILE_FLIP_X;
    case 'F':
        return BW_EXILE_TILE_STONE_SLOPE | BW_EXILE_FLIP_Y;
    case '7':
        return BW_EXILE_TILE_STONE_SLOPE | BW_EXILE_FLIP_X | BW_EXILE_FLIP_Y;
    case '^':
        return BW_EXILE_TILE_CONSTANT_WIND;
    default:
        return BW_EXILE_TILE_SPACE;
    }
}

static void add_objects(game *state, char symbol, int type) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (map[row][column] != symbol)
                continue;
            bw_exile_add(&state->world, type, (LEFT_COLUMN + column) * TILE + TILE / 4,
                         (TOP_ROW + row) * TILE + TILE / 8);
            state->gems_left += type == GEM;
        }
    }
}

static game create_game(void) {
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            tiles[row][column] = get_tile(map[row][column]);
    game state = {.gems_left = 0};
    bw_exile_init(&state.world);
    for (int i = 0; i < BW_EXILE_WATERLINES; i++)
        state.world.waterlines[i] = (TOP_ROW + 7) * TILE + TILE / 2;
    add_objects(&state, '@', BW_EXILE_PLAYER);
    add_objects(&state, '*', GEM);
    add_objects(&state, 'o', BW_EXILE_BOULDER);
    return state;
}

static void record_touch(void *context, const bw_event *event) {
    unsigned *touched = context; /* a bit for each slot */
    if (event->stage == BW_EXILE_STAGE_TOUCH &&
        (event->slot == PLAYER_SLOT || event->values[0] == PLAYER_SLOT))
        *touched |= 1U << event->slot | 1U << event->values[0];
}

static void play_tick(game *state, unsigned keys) {
    bw_exile_object *objects = state->world.objects;
    objects[PLAYER_SLOT].ax = (int8_t)((keys & KEY_RIGHT ? 2 : 0) - (keys & KEY_LEFT ? 2 : 0));
    objects[PLAYER_SLOT].ay = keys & KEY_UP ? -2 : 0;
    if (objects[PLAYER_SLOT].ax && objects[PLAYER_SLOT].flags & BW_EXILE_SUPPORTED)
        objects[PLAYER_SLOT].ay = -8; /* a hop, since the ground takes most of a slide's speed */
    unsigned touched = 0;
    bw_exile_tick(&state->world, &data, &(bw_observer){record_touch, &touched});
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        if (touched >> slot & 1 && objects[slot].type == GEM) {
            objects[slot] = (bw_exile_object){0};
            state->gems_left--;
        }
    }
}

static void fill_rect(SDL_Surface *surface, SDL_Rect area, uint32_t rgb) {
    SDL_FillRect(surface, &area,
                 SDL_MapRGB(surface->format, rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff));
}

static void draw_cave(SDL_Surface *surface, const bw_exile_world *world) {
    for (int row = 0; row < HEIGHT; row += 4) {
        for (int column = 0; column < WIDTH; column += 8) {
            uint16_t x = LEFT_COLUMN * TILE + column * SCALE, y = TOP_ROW * TILE + row * SCALE;
            uint32_t colour = y >= bw_exile_waterline(world, x) ? 0x123c78 : 0x0c0c14;
            if (bw_exile_is_solid(&data, x, y))
                colour = 0x6b5d4f;
            else if (bw_exile_wind(world, &data, x, y).y && column % 16 &&
                     (row + 4 * world->frame + column * 5) % 64 < 10)
                colour = 0x34506a;
            fill_rect(surface, (SDL_Rect){column, row, 8, 4}, colour);
        }
    }
}

static void draw_game(SDL_Window *window, const game *state) {
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    draw_cave(surface, &state->world);
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &state->world.objects[slot];
        if (object->y < TILE)
            continue;
        bw_exile_type world_layout = bw_exile_describe(&data, object);
        SDL_Rect box = {(object->x - LEFT_COLUMN * TILE) / SCALE,
                        (object->y - TOP_ROW * TILE) / SCALE,
                        world_layout.width * BW_EXILE_PIXEL_WIDTH / SCALE,
                        world_layout.height * BW_EXILE_PIXEL_HEIGHT / SCALE};
        fill_rect(surface, box,
                  slot == PLAYER_SLOT   ? 0xf0f0f0
                  : object->type == GEM ? 0xffd020
                                        : 0xb05838);
        if (slot == PLAYER_SLOT)
            fill_rect(surface, (SDL_Rect){box.x + 4, box.y + 6, box.w - 8, 8}, 0x2090d0);
    }
    char title[80];
    snprintf(title, sizeof title, "Gems left: %d. Arrow keys fly; Backspace turns back time",
             state->gems_left);
    SDL_SetWindowTitle(window, state->gems_left ? title : "You have them all!");
    SDL_UpdateWindowSurface(window);
}

static game history[HISTORY];

static void run_game_loop(SDL_Window *window) {
    unsigned tick = 0, oldest = 0;
    const Uint8 *key_states = SDL_GetKeyboardState(NULL);
    while (!SDL_QuitRequested() && !key_states[SDL_SCANCODE_ESCAPE]) {
        Uint64 deadline = SDL_GetTicks64() + TICK_MS;
        SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
        if (key_states[SDL_SCANCODE_BACKSPACE]) {
            tick -= tick > oldest;
        } else {
            history[(tick + 1) % HISTORY] = history[tick % HISTORY];
            play_tick(&history[++tick % HISTORY], key_states[SDL_SCANCODE_LEFT] * KEY_LEFT |
                                                      key_states[SDL_SCANCODE_RIGHT] * KEY_RIGHT |
                                                      key_states[SDL_SCANCODE_UP] * KEY_UP);
            oldest += tick - oldest == HISTORY;
        }
        draw_game(window, &history[tick % HISTORY]);
        while (SDL_GetTicks64() < deadline)
            SDL_Delay(1);
    }
}

static unsigned get_scripted_keys(int tick) {
    return tick < 70 ? KEY_RIGHT : tick > 200 ? KEY_LEFT : 0;
}

/* As in a networked game, some ticks run on mispredicted keys. When the real keys arrive, the
 * game restores an earlier state and runs those ticks again. */
static bool check_rollback(SDL_Window *window, const char *image_path) {
    enum { FIRST_PREDICTED_TICK = 20, END = 300 };
    game reference = history[0];
    for (int tick = 0; tick < END; tick++) {
        play_tick(&reference, get_scripted_keys(tick));
        history[tick + 1] = history[tick];
        play_tick(&history[tick + 1],
                  tick < FIRST_PREDICTED_TICK ? get_scripted_keys(tick) : KEY_UP);
    }
    game corrected = history[FIRST_PREDICTED_TICK];
    for (int tick = FIRST_PREDICTED_TICK; tick < END; tick++)
        play_tick(&corrected, get_scripted_keys(tick));
    uint64_t hash = bw_exile_hash(&reference.world);
    bool agrees =
        bw_exile_hash(&history[END].world) != hash && bw_exile_hash(&corrected.world) == hash;
    printf("Rollback %s. Gems left: %d of %d\n", agrees ? "agrees" : "DISAGREES",
           corrected.gems_left, history[0].gems_left);
    draw_game(window, &corrected);
    return SDL_SaveBMP(SDL_GetWindowSurface(window), image_path) == 0 && agrees;
}

int main(int argc, char **argv) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window = SDL_CreateWindow("Cave", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                  HEIGHT, 0);
    bool ok = window && SDL_GetWindowSurface(window);
    history[0] = create_game();
    if (ok && argc > 1)
        ok = check_rollback(window, argv[1]);
    else if (ok)
        run_game_loop(window);
    if (!ok)
        fprintf(stderr, "cave: %s\n", SDL_GetError());
    SDL_Quit();
    return !ok;
}
