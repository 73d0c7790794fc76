/* Shared by both games' maps: the camera, trails and selection marks. */
#ifndef BEEBWORLD_RENDER_MAP_H
#define BEEBWORLD_RENDER_MAP_H

#include "render/canvas.h"
#include "world/debug_info.h"

/* World coordinates are in 256ths of a tile, and increase to the right and downwards. */
enum { TILE_SPAN = 256, WRAPPED_SPAN = 65536, MAP_SLOTS = DEBUG_INFO_SLOTS };

typedef struct camera {
    double x, y; /* the centre of the picture */
    double zoom; /* pixels per tile */
    int width, height;
    bool wraps; /* x wraps at WRAPPED_SPAN, so offsets take the shorter direction */
} camera;

/* These two convert a world coordinate to a canvas coordinate. */
int bwi_camera_project_x(const camera *viewport, double x);
int bwi_camera_project_y(const camera *viewport, double y);
/* Returns `end` minus `start`, in the shorter direction if x wraps. */
double bwi_get_x_offset(bool wraps, double start, double end);

/* The centre of a slot's object. */
typedef struct map_point {
    int32_t x, y;
    uint8_t type;
    bool is_present;
    bool is_secondary; /* automatic framing ignores it */
} map_point;

typedef struct trail_sample {
    uint64_t tick;
    map_point slots[MAP_SLOTS];
} trail_sample;

/* The history of each slot's position. With a `limit` it is a ring buffer. Without one it covers
 * the whole run, by dropping every other sample whenever it is full. */
enum { MAX_TRAIL_SAMPLES = 2048 };

typedef struct trail_history {
    unsigned limit, first, count;
    unsigned decimation_shift; /* there is a sample every 2^decimation_shift ticks */
    trail_sample samples[MAX_TRAIL_SAMPLES];
} trail_history;

void bwi_trail_history_add_sample(trail_history *history, const trail_sample *current_sample);

static inline const trail_sample *trail_history_get_sample(const trail_history *history,
                                                           unsigned index) {
    return &history->samples[(history->first + index) % MAX_TRAIL_SAMPLES];
}

/* Everything that determines a picture, apart from the world. */
typedef struct map_view {
    camera viewport;
    unsigned overlays;
    int selected;   /* a slot, or BW_NO_SLOT */
    int text_scale; /* at least 1 */
    trail_sample current_sample;
    const char *names[MAP_SLOTS];
    const trail_history *history;      /* may be NULL; samples later than `current_sample` are
                                        * ignored */
    const slot_debug_info *debug_info; /* for each slot */
} map_view;

/* Returns the largest of 1, 2, 5, 10, 20 and so on that does not exceed `number`. */
double bwi_round_down_to_1_2_5(double number);

int bwi_get_slot_colour(int slot);
/* Returns whether one object could have moved from `start` to `end` in `ticks` ticks. */
bool bwi_is_continuous_motion(const camera *viewport, map_point start, map_point end,
                              uint64_t ticks);
void bwi_draw_trails(canvas *target, const map_view *view);
/* Draws four corner brackets just outside `area`. */
void bwi_draw_brackets(canvas *target, canvas_area area, int scale, int colour_index);

/* Returns the slot whose area is nearest to pixel (x, y), within `max_distance`; or BW_NO_SLOT. */
int bwi_find_nearest_slot(const map_view *view, const canvas_area areas[MAP_SLOTS], int x, int y,
                          int max_distance);

#endif
