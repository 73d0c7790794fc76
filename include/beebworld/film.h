/* Records a run, and draws it as a still figure or an animation. Memory is bounded: the longer
 * the run, the more sparsely it is sampled. Part of the kit, which kit.h introduces. */
#ifndef BEEBWORLD_FILM_H
#define BEEBWORLD_FILM_H

#include "picture.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_film bw_film;

enum bw_film_option {
    BW_FILM_ANIMATED = 1, /* keeps frames, as well as the final state */
    BW_FILM_INSETS = 2    /* beside a map: close-ups of Exile's objects, or Elite's screen */
};

enum { BW_FILM_PLOTS = 8 };

/* Returns a film that records worlds of `form`. Members of `view` that are left automatic are
 * chosen once, for the whole run. `options` is a mask of bw_film_option. */
BW_API bw_film *bw_film_new(bw_form form, const bw_view *view, unsigned options);
BW_API void bw_film_free(bw_film *animation);

/* Adds a graph of `field` over time, below the picture. Call it before recording. `field` is a
 * field path, or a trace column such as "vy". A column has one line for the followed slot, or
 * else one for each primary object. */
BW_NODISCARD BW_API bool bw_film_plot(bw_film *animation, const char *field, bw_error *error);

/* Records `world`. Call it at the start and after each tick. A world of another form, or at an
 * earlier tick than the last one recorded, is ignored; one at the same tick replaces it. */
BW_API void bw_film_record(bw_film *animation, const bw_world *world);

/* Returns the final state with its trails, or NULL if nothing was recorded. Like a frame, the
 * picture is valid until `film` is next used. */
BW_API const bw_picture *bw_film_still(bw_film *animation);

/* bw_film_frame returns frame `index`, or NULL if that is not less than bw_film_length. It sets
 * `delay` to the frame's duration, in hundredths of a second. Request frames in order from 0.
 * They all have one size. */
BW_API size_t bw_film_length(const bw_film *animation);
BW_API const bw_picture *bw_film_frame(bw_film *animation, size_t index, int *delay);

/* Returns a frame that shows `world`, with the layout, trails and plots of the recorded run. Replay
 * the run to draw every tick, with `is_first` set for the first frame; all then have one size.
 * Returns NULL if nothing was recorded, or `world` is of another form. */
BW_API const bw_picture *bw_film_draw_world(bw_film *animation, const bw_world *world,
                                            bool is_first);

/* Reports progress through the frames. Returning false cancels the operation. */
typedef bool bw_film_progress(void *context, size_t done_count, size_t frame_count);

/* Returns the frames of `film` as the bytes of a looping GIF file, and sets `size`; or NULL. Free
 * them with bw_free. `on_progress` may be NULL. */
BW_NODISCARD BW_API void *bw_film_encode_gif(bw_film *animation, bw_film_progress *on_progress,
                                             void *context, size_t *size, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
