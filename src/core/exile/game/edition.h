/* Everything in which the play of Exile's two editions differs. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_EDITION_H
#define BEEBWORLD_CORE_EXILE_GAME_EDITION_H

#include "beebworld/exile_game.h"

/* A byte past the table of slope limits that differs from the level's, which is the enhanced
 * edition's. */
typedef struct exile_slope_override {
    uint8_t index, limit;
} exile_slope_override;

enum { EXILE_MAX_SLOPE_OVERRIDES = 7 };

typedef struct exile_edition {
    uint16_t screen_height; /* in pixels */
    uint16_t screen_mask;   /* one less than the bytes of screen memory */
    uint8_t screen_rows;    /* the height in tiles */
    uint8_t max_look_y;     /* the tiles that the player can look up or down */
    uint8_t extra_margin_y; /* tiles added to the off-screen test's margin, above and below */
    bool has_speech;        /* otherwise a voice is an ordinary sound, and there is no welcome */
    uint8_t slope_override_count;
    exile_slope_override slope_overrides[EXILE_MAX_SLOPE_OVERRIDES];
} exile_edition;

extern const exile_edition bwi_exile_editions[BW_EXILE_EDITIONS];

/* Accepts a game that has not been checked. During a tick, use `update->edition`. */
static inline const exile_edition *exile_get_edition(const bw_exile_game *game) {
    return &bwi_exile_editions[game->world.edition == BW_EXILE_STANDARD];
}

/* Until the first tick the view is at the origin, and the screen is blank in either edition. */
static inline bool exile_is_screen_drawn(const bw_exile_game *game) {
    return game->view.x || game->view.y;
}

#endif
