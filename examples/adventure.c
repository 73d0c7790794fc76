/* Plays the built-in adventure in a window, with sound, on the keyboard or a gamepad.
 *
 * usage: adventure [SCENE]    SCENE is any scene of Exile's whole game on the built-in data. */
#include <SDL.h>
#include <beebworld/kit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STICK_THRESHOLD = 12000, MAX_QUEUED_TICKS = 6, SAMPLE_RATE = BW_AUDIO_DEFAULT_RATE };

/* A key of the game, and the key, button and axis that press it. */
typedef struct binding {
    const char *action;
    uint32_t key;
    SDL_Scancode scancode;
    const char *button; /* SDL's name for a button or an axis, or NULL */
    int sign;           /* of the axis; 0 for a button */
} binding;

static const binding bindings[] = {
    {"left", BW_EXILE_KEY_LEFT, SDL_SCANCODE_LEFT, "leftx", -1},
    {"right", BW_EXILE_KEY_RIGHT, SDL_SCANCODE_RIGHT, "leftx", 1},
    {"up or jump", BW_EXILE_KEY_UP, SDL_SCANCODE_UP, "lefty", -1},
    {"down", BW_EXILE_KEY_DOWN, SDL_SCANCODE_DOWN, "lefty", 1},
    {"boost", BW_EXILE_KEY_BOOST, SDL_SCANCODE_LSHIFT, "lefttrigger", 1},
    {"fire or use", BW_EXILE_KEY_FIRE, SDL_SCANCODE_SPACE, "righttrigger", 1},
    {"aim up", BW_EXILE_KEY_AIM_UP, SDL_SCANCODE_O, "righty", -1},
    {"aim down", BW_EXILE_KEY_AIM_DOWN, SDL_SCANCODE_K, "righty", 1},
    {"aim level", BW_EXILE_KEY_AIM_CENTRE, SDL_SCANCODE_I, "rightstick"},
    {"turn", BW_EXILE_KEY_TURN, SDL_SCANCODE_TAB, "y"},
    {"lie down", BW_EXILE_KEY_LIE_DOWN, SDL_SCANCODE_LCTRL, "leftstick"},
    {"pick up", BW_EXILE_KEY_PICK_UP, SDL_SCANCODE_COMMA, "a"},
    {"drop", BW_EXILE_KEY_DROP, SDL_SCANCODE_M, "b"},
    {"throw", BW_EXILE_KEY_THROW, SDL_SCANCODE_PERIOD, "x"},
    {"pocket", BW_EXILE_KEY_STORE, SDL_SCANCODE_S, "leftshoulder"},
    {"retrieve", BW_EXILE_KEY_RETRIEVE, SDL_SCANCODE_G, "rightshoulder"},
    {"remember", BW_EXILE_KEY_REMEMBER, SDL_SCANCODE_R, "back"},
    {"teleport", BW_EXILE_KEY_TELEPORT, SDL_SCANCODE_T, "start"},
    {"whistle 1", BW_EXILE_KEY_WHISTLE_1, SDL_SCANCODE_Y},
    {"whistle 2", BW_EXILE_KEY_WHISTLE_2, SDL_SCANCODE_U},
    {"jetpack", BW_EXILE_KEY_WEAPON_0 << BW_EXILE_WEAPON_JETPACK, SDL_SCANCODE_0, "dpdown"},
    {"pistol", BW_EXILE_KEY_WEAPON_0 << BW_EXILE_WEAPON_PISTOL, SDL_SCANCODE_1, "dpleft"},
    {"icer", BW_EXILE_KEY_WEAPON_0 << BW_EXILE_WEAPON_ICER, SDL_SCANCODE_2, "dpup"},
    {"blaster", BW_EXILE_KEY_WEAPON_0 << BW_EXILE_WEAPON_BLASTER, SDL_SCANCODE_3, "dpright"},
    {"plasma gun", BW_EXILE_KEY_WEAPON_0 << BW_EXILE_WEAPON_PLASMA_GUN, SDL_SCANCODE_4},
};

typedef struct application {
    bw_world *world;
    bw_audio *audio;
    bw_painter *painter;
    bw_view view;
    bw_picture picture;
    uint8_t *rgba;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_AudioDeviceID audio_device; /* 0 if there is none */
    SDL_GameController *gamepad;    /* NULL if there is none */
} application;

static void print_bindings(void) {
    printf("%-12s %-11s %s\n", "Action", "Keyboard", "Gamepad");
    for (const binding *entry = bindings; entry < bindings + SDL_arraysize(bindings); entry++)
        printf("%-12s %-11s %s\n", entry->action, SDL_GetScancodeName(entry->scancode),
               entry->button ? entry->button : "");
    printf("%-12s %s\n", "quit", "Escape");
}

static bool is_pressed_on_gamepad(SDL_GameController *gamepad, const binding *entry) {
    if (!gamepad || !entry->button)
        return false;
    if (!entry->sign)
        return SDL_GameControllerGetButton(gamepad,
                                           SDL_GameControllerGetButtonFromString(entry->button));
    SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(entry->button);
    return entry->sign * SDL_GameControllerGetAxis(gamepad, axis) > STICK_THRESHOLD;
}

static uint32_t read_keys(SDL_GameController *gamepad) {
    const Uint8 *keyboard = SDL_GetKeyboardState(NULL);
    uint32_t keys = 0;
    for (const binding *entry = bindings; entry < bindings + SDL_arraysize(bindings); entry++)
        if (keyboard[entry->scancode] || is_pressed_on_gamepad(gamepad, entry))
            keys |= entry->key;
    return keys;
}

/* Returns false if the user quits. The gamepad that was connected last is the one in use. */
static bool handle_events(application *app) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE))
            return false;
        if (event.type == SDL_CONTROLLERDEVICEADDED) {
            if (app->gamepad)
                SDL_GameControllerClose(app->gamepad);
            app->gamepad = SDL_GameControllerOpen(event.cdevice.which);
        }
    }
    return true;
}

/* The device's clock is not the loop's. An empty queue gets a tick of silence as a margin, and a
 * long one is discarded. */
static void queue_samples(const application *app) {
    static int16_t samples[SAMPLE_RATE];
    static const int16_t silence[SAMPLE_RATE];
    Uint32 size = sizeof *samples * (Uint32)bw_audio_read(app->audio, samples, SAMPLE_RATE);
    if (!app->audio_device)
        return;
    if (SDL_GetQueuedAudioSize(app->audio_device) > MAX_QUEUED_TICKS * size)
        SDL_ClearQueuedAudio(app->audio_device);
    if (SDL_GetQueuedAudioSize(app->audio_device) == 0)
        SDL_QueueAudio(app->audio_device, silence, size);
    SDL_QueueAudio(app->audio_device, samples, size);
}

static void draw_frame(application *app) {
    bw_painter_draw(app->painter, app->world, &app->view, &app->picture);
    bw_picture_rgba(&app->picture, app->rgba);
    SDL_UpdateTexture(app->texture, NULL, app->rgba, 4 * app->picture.width);
    SDL_RenderClear(app->renderer);
    SDL_RenderCopy(app->renderer, app->texture, NULL, NULL);
    SDL_RenderPresent(app->renderer);
}

static bool run_game_loop(application *app, bw_error *error) {
    Uint64 deadline = SDL_GetTicks64();
    while (handle_events(app)) {
        if (bw_world_tick(app->world, (bw_input){read_keys(app->gamepad)}, 1, error) < 0)
            return false;
        queue_samples(app);
        draw_frame(app);
        Uint64 now = SDL_GetTicks64();
        deadline = SDL_max(deadline + bw_world_get_tick_duration(app->world), now);
        SDL_Delay((Uint32)(deadline - now));
    }
    return true;
}

static bool open_window(application *app) {
    app->view = bw_default_view();
    bw_painter_frame(app->painter, app->world, &app->view);
    int width = app->view.width, height = app->view.height;
    app->picture = (bw_picture){width, height, calloc((size_t)width, (size_t)height)};
    app->rgba = calloc((size_t)width * (size_t)height, 4);
    if (!app->picture.pixels || !app->rgba)
        return SDL_OutOfMemory() == 0;
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
        SDL_CreateWindowAndRenderer(width, height, SDL_WINDOW_RESIZABLE, &app->window,
                                    &app->renderer) != 0)
        return false;
    SDL_SetWindowTitle(app->window, "beebworld");
    SDL_RenderSetLogicalSize(app->renderer, width, height);
    app->texture = SDL_CreateTexture(app->renderer, SDL_PIXELFORMAT_RGBA32,
                                     SDL_TEXTUREACCESS_STREAMING, width, height);
    return app->texture != NULL;
}

static void open_audio_device(application *app) {
    SDL_AudioSpec format = {
        .freq = SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = 512};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        app->audio_device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (app->audio_device)
        SDL_PauseAudioDevice(app->audio_device, 0);
    else
        fprintf(stderr, "adventure: playing without sound: %s\n", SDL_GetError());
}

/* bw_world_open would prefer a file called "adventure", such as this program. */
static bw_world *open_adventure(bw_error *error) {
    const char *name, *source = "";
    size_t index = 0;
    while ((name = bw_built_in_scene(index++, &source)) && strcmp(name, "adventure") != 0)
        continue;
    return bw_world_parse("adventure", source, strlen(source), NULL, error);
}

/* `scene` is NULL for the adventure. Returns an error message, or NULL. */
static const char *play_scene(application *app, const char *scene, bw_error *error) {
    if (!(app->world = scene ? bw_world_open(scene, NULL, error) : open_adventure(error)) ||
        !(app->audio = bw_audio_new(app->world, SAMPLE_RATE, error)))
        return error->message;
    if (bw_world_form(app->world) != BW_FORM_EXILE_GAME)
        return "SCENE is not a scene of Exile's whole game";
    if (!open_window(app))
        return SDL_GetError();
    open_audio_device(app);
    if (bw_world_note(app->world))
        printf("%s\n\n", bw_world_note(app->world));
    print_bindings();
    return run_game_loop(app, error) ? NULL : error->message;
}

int main(int argc, char **argv) {
    application app = {.painter = bw_painter_new(0)};
    bw_error error;
    const char *message = play_scene(&app, argc > 1 ? argv[1] : NULL, &error);
    if (message)
        fprintf(stderr, "adventure: %s\n", message);
    if (app.renderer)
        SDL_DestroyRenderer(app.renderer);
    SDL_Quit();
    free(app.rgba);
    free(app.picture.pixels);
    bw_painter_free(app.painter);
    bw_audio_free(app.audio);
    bw_world_free(app.world);
    return message ? EXIT_FAILURE : EXIT_SUCCESS;
}
