/* The game's screen: eight tiles wide, following the player. Drawing affects play, so all of
 * this runs even if the screen is never displayed. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_SCREEN_SCREEN_H
#define BEEBWORLD_CORE_EXILE_GAME_SCREEN_SCREEN_H

#include "core/exile/art/palette.h"
#include "core/exile/game/game.h"

enum { EXILE_SCREEN_TILES = 8 }; /* the width; the height is the edition's */

/* Call after bwi_exile_store_object. Redraws the object's sprite, or only erases it if it is not
 * `visible`. The player's turn also scrolls the screen and updates the particles. Returns
 * whether the whole screen was redrawn. Original: drawing step (&1e0b). */
bool bwi_exile_draw_object(exile_update *update);

/* Draws the tiles, objects and particles of the view on a blank screen. It changes nothing else,
 * and is no part of play. */
void bwi_exile_draw_whole_view(exile_update *update);

/* Whether the working copy is more than `margin` tiles beyond an edge of the screen.
 * Original: off-screen test (&111d). */
bool bwi_exile_is_off_screen(const exile_update *update, uint8_t margin);

/* Returns the mean of `object`'s x and y distances from the centre of the screen, in tiles.
 * Original: screen distance (&35c2). */
uint8_t bwi_exile_get_view_distance(const bw_exile_game *game, const bw_exile_object *object);

/* Makes the background flicker for ten ticks. Original: flash start (&1fc5). */
void bwi_exile_flash_background(bw_exile_game *game);

/* Call immediately after the frame counter advances. Original: flash step (&1fca). */
void bwi_exile_update_flash(exile_update *update);

/* view.c */

/* The screen scrolls by whole cells. These are their sizes, in fractions. */
enum { EXILE_STEP_X = 32, EXILE_STEP_Y = 64 };

/* Sets this tick's scroll, from the player's working copy. If the player is too far away to
 * scroll to, it centres the view on the player instead and returns false.
 * Original: scroll choice (&1551). */
bool bwi_exile_choose_scroll(exile_update *update);

/* Moves `view` by its scroll. Returns whether that exposes tiles that were entirely off the
 * screen. Original: scrolling (&1643). */
bool bwi_exile_scroll_view(bw_exile_view *view);

/* Returns the first row of pixels that is under water: 0 if all are, and the screen's height if
 * none. */
unsigned bwi_exile_get_water_row(const bw_exile_game *game);

/* sprites.c */

/* An object's appearance in one tick. */
typedef struct exile_pose {
    exile_sprite_instance instance;
    const bw_exile_type *custom_type; /* a custom type whose art replaces the sprite, or NULL */
    bool hidden;
    bool teleporting;
    uint8_t timer; /* of the teleport */
} exile_pose;

/* Erases `previous`, as it was drawn before this tick's scroll, and draws `current`. Returns
 * whether any of it is on the screen. Original: replotting (&0d4d). */
bool bwi_exile_replot_sprite(exile_update *update, const exile_pose *previous,
                             const exile_pose *current);

/* Draws the part of a tile that this tick's scroll has exposed. */
void bwi_exile_plot_tile(exile_update *update, const exile_sprite_instance *instance);

#endif
