/* Read-only queries for what the full game displays. Coordinates are the original's: the view is
 * 256 by 192 from the top left, with the dashboard below it. */
#ifndef BEEBWORLD_CORE_ELITE_FLIGHT_DISPLAY_H
#define BEEBWORLD_CORE_ELITE_FLIGHT_DISPLAY_H

#include "beebworld/elite_game.h"

/* Receives a dust or debris particle. `distance` sets its size: under 80 it is two pixels
 * square, under 144 two wide, and otherwise one. On the Master its low two bits also select the
 * colour of debris: yellow, red, yellow, cyan. */
typedef void elite_particle_callback(void *context, uint8_t x, uint8_t y, uint8_t distance);

void bwi_elite_plot_dust(const bw_elite_game *game, elite_particle_callback *plot, void *context);
/* Plots nothing unless `slot` holds an explosion that is in view. */
void bwi_elite_plot_debris(const bw_elite_bubble *bubble, unsigned slot,
                           elite_particle_callback *plot, void *context);

/* The following two functions fill in `lines` as x1, y1, x2, y2, and return the line count. */
enum { ELITE_LASER_LINES = 4, ELITE_BOLT_LINES = BW_ELITE_BOLT - 1 };
unsigned bwi_elite_get_laser_lines(const bw_elite_game *game, uint8_t lines[ELITE_LASER_LINES][4]);
unsigned bwi_elite_get_bolt_lines(const bw_elite_game *game, uint8_t lines[ELITE_BOLT_LINES][4]);

enum { ELITE_COMPASS_SCALE = 10 }; /* direction units per pixel */

/* Bars are 0-16 long. */
typedef struct elite_dials {
    uint8_t fore_shield, aft_shield, fuel, cabin_temperature, laser_temperature, altitude, speed;
    uint8_t energy_banks[4];      /* top first; the top one empties first */
    uint8_t roll, pitch;          /* a marker's position, 0-15, with the centre at 8 */
    uint8_t missiles;             /* 0-4 */
    bool armed, locked;           /* the state of the next missile */
    bool ecm, safe_zone;          /* the E and S lamps */
    bool sights;                  /* this view has a laser */
    bool flash;                   /* the cassette's energy bomb has turned the view white */
    uint8_t compass_x, compass_y; /* the dot; the compass's centre is 195, 203 */
    bool compass_ahead;           /* of the station in the safe zone, or else of the planet */
} elite_dials;

elite_dials bwi_elite_read_dials(const bw_elite_game *game);

/* messages.c */

/* bwi_elite_format_message writes the current message in upper case, or an empty string. */
enum { ELITE_MESSAGE_SIZE = 32 };
void bwi_elite_format_message(const bw_elite_game *game, char text[ELITE_MESSAGE_SIZE]);

#endif
