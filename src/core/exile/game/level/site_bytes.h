/* The bits of a site's byte that both the level and the site's object read. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_LEVEL_SITE_BYTES_H
#define BEEBWORLD_CORE_EXILE_GAME_LEVEL_SITE_BYTES_H

#include <stdint.h>

enum { EXILE_NOT_SPAWNED = 0x80 }; /* its object is not in a slot, and has not been destroyed */

/* For a door. Above these are three bits of colour, which is also the number of its key. */
enum {
    EXILE_LOCKED = 0x01, /* also for a transporter */
    EXILE_DOOR_OPENING = 0x02,
    EXILE_DOOR_MOVING = 0x04,
    EXILE_DOOR_BROKEN = 0x08
};

enum {
    EXILE_FULLY_OPEN = 0,
    EXILE_FULLY_CLOSED = 0xff,
    EXILE_SLIDES_UP = 2
}; /* its tx, and its ty */

/* For a switch or a tripwire: the list of sites that it controls, and which of their low bits. */
static inline unsigned exile_get_switch_list(uint8_t site_byte) {
    return site_byte >> 3;
}

static inline uint8_t exile_get_switch_bits(uint8_t site_byte) {
    return site_byte >> 1 & 3;
}

/* For a nest or a pipe. */
enum {
    EXILE_NEST_SWITCHED_OFF = 0x03,
    EXILE_NEST_COUNT_UNIT = 0x04,
    EXILE_NEST_COUNT_MASK = 0x7c /* the creature count, times four */
};

#endif
