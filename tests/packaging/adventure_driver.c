/* Plays examples/adventure.c with a virtual gamepad. The linker's --wrap redirects three of the
 * example's calls here. Prints what the gamepad did, and saves the last frame as adventure.bmp. */
#include <SDL2/SDL.h>
#include <beebworld/kit.h>
#include <stdio.h>

enum { FRAME_COUNT = 30, REMEMBER_FRAME = 5 };

static int16_t peak_sample;
static int first_x, last_x;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker defines these names. */
typeof(bw_world_tick) __real_bw_world_tick, __wrap_bw_world_tick;
typeof(SDL_QueueAudio) __real_SDL_QueueAudio, __wrap_SDL_QueueAudio;
typeof(SDL_RenderPresent) __real_SDL_RenderPresent, __wrap_SDL_RenderPresent;

int64_t __wrap_bw_world_tick(bw_world *world, bw_input input, uint32_t ticks, bw_error *error) {
    last_x = ((const bw_exile_world *)bw_world_state(world, nullptr))->objects[0].x;
    first_x = first_x ? first_x : last_x;
    return __real_bw_world_tick(world, input, ticks, error);
}

int __wrap_SDL_QueueAudio(SDL_AudioDeviceID device, const void *data, Uint32 size) {
    for (size_t i = 0; i < size / sizeof peak_sample; i++)
        peak_sample = SDL_max(peak_sample, ((const int16_t *)data)[i]);
    return __real_SDL_QueueAudio(device, data, size);
}

static bool save_frame(SDL_Renderer *renderer) {
    int width, height;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB24, surface->pixels, surface->pitch);
    const uint8_t *bytes = surface->pixels;
    int lit_count = 0;
    for (int i = 0; i < surface->pitch * height; i++)
        lit_count += bytes[i] != 0;
    bool ok = SDL_SaveBMP(surface, "adventure.bmp") == 0 && lit_count > width * height / 20;
    SDL_FreeSurface(surface);
    return ok;
}

void __wrap_SDL_RenderPresent(SDL_Renderer *renderer) {
    static SDL_Joystick *joystick;
    static int frame_index;
    if (!joystick) {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                              SDL_CONTROLLER_AXIS_MAX,
                                                              SDL_CONTROLLER_BUTTON_MAX, 0));
    }
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_BACK,
                                 frame_index == REMEMBER_FRAME);
    if (++frame_index == FRAME_COUNT) {
        printf("moved right: %d, audible: %d, drawn: %d\n", last_x > first_x + 64,
               peak_sample > 1000, save_frame(renderer));
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
    __real_SDL_RenderPresent(renderer);
}
/* NOLINTEND(bugprone-reserved-identifier) */
