/* Copying Elite's state to and from the original's memory. `memory` is 64 KB, between two passes
 * of the main loop, and holds the blueprints in use. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_STATE_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_STATE_H

#include "beebworld/elite_game.h"
#include "core/elite/flight/galaxy.h"
#include "original/memory_map/elite/symbols.h"

/* Reading sets only the fields that the version has variables for, so `bubble` must be
 * initialised. It returns false if the original's ship counts are inconsistent with its slots.
 * The caller must validate the state before ticking it. */
bool bwi_elite_read_bubble_memory(bw_elite_bubble *bubble, const elite_symbol_table *symbols,
                                  const uint8_t *memory);
void bwi_elite_write_bubble_memory(const bw_elite_bubble *bubble, const elite_symbol_table *symbols,
                                   uint8_t *memory);

/* Likewise for the whole `game`, in a version that has flight. */
bool bwi_elite_read_game_memory(bw_elite_game *game, const elite_symbol_table *symbols,
                                const uint8_t *memory);
void bwi_elite_write_game_memory(const bw_elite_game *game, const elite_symbol_table *symbols,
                                 uint8_t *memory);

uint16_t bwi_elite_get_ship_block_address(const elite_symbol_table *symbols, unsigned slot);

/* The address of the table entry for `type`, and of its blueprint; 0 if there is none. */
uint16_t bwi_elite_get_blueprint_entry(const elite_symbol_table *symbols, unsigned type);
uint16_t bwi_elite_get_blueprint_address(const elite_symbol_table *symbols, const uint8_t *memory,
                                         unsigned type);

/* Sets the station's entry in the table to the address `blueprint`. */
void bwi_elite_set_station_blueprint(uint8_t *memory, const elite_symbol_table *symbols,
                                     uint16_t blueprint);

/* channels.c */

void bwi_elite_write_channels(const bw_elite_game *game, const elite_symbol_table *symbols,
                              uint8_t *memory);
void bwi_elite_read_channels(bw_elite_game *game, const elite_symbol_table *symbols,
                             const uint8_t *memory);

/* chart.c */

void bwi_elite_write_seeds(uint8_t *bytes, elite_seeds seeds);
void bwi_elite_write_chart(const bw_elite_game *game, const elite_symbol_table *symbols,
                           uint8_t *memory);
void bwi_elite_read_chart(bw_elite_game *game, const elite_symbol_table *symbols,
                          const uint8_t *memory);

#endif
