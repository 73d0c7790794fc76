/* A game as it is loaded in memory. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_GAME_IMAGE_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_GAME_IMAGE_H

#include "beebworld/base.h"
#include "media/media.h"

typedef enum game_id {
    GAME_EXILE_ENHANCED,
    GAME_EXILE_STANDARD,
    GAME_ELITE_CASSETTE,
    GAME_ELITE_DISC,
    GAME_ELITE_ELECTRON,
    GAME_ELITE_MASTER,
    GAME_ELITE_6502SP,
    GAME_ELITE_NES,
    GAME_COUNT
} game_id;

static inline bool is_exile(game_id id) {
    return id < GAME_ELITE_CASSETTE;
}

enum {
    GAME_MEMORY_SIZE = 0x10000,
    GAME_FILE_LIMIT = MEDIA_SIZE_LIMIT,
    GAME_PATH_SIZE = MEDIA_PATH_SIZE,
    GAME_SHIP_SETS = 16,
    GAME_SHIP_SET_SIZE = 0xa00,
    GAME_SHIP_SET_ADDRESS = 0x5600,
    GAME_NES_BANKS = 8,
    GAME_NES_BANK_SIZE = 0x4000,
    GAME_NES_BANK_ADDRESS = 0x8000,
    EXILE_POSITION_ADDRESS = 0x07f8, /* The range that a saved game holds. */
    EXILE_POSITION_SIZE = 0x37e,
    ELITE_ENVELOPE_ADDRESS = 0x08c0, /* Where the operating system stores sound envelopes. */
    ELITE_ENVELOPE_SIZE = 16,
    ELITE_ENVELOPE_COUNT = 4,
    UNIVERSE_FILE_SIZE = 0x321
};

typedef struct game_image {
    game_id id;
    char variant[96];           /* such as "SNG47", "modified copy of SNG47" or "rebuilt" */
    bool is_known_release;      /* False if any byte has been patched. */
    bool has_code;              /* Otherwise `memory` holds only the ships, or Exile's tables. */
    bool is_from_machine_state; /* It is from an emulator's state, and so holds no new game. */
    bool has_unknown_rules;     /* Elite-A, or a release whose rule code has been patched. */
    bool is_reference_layout;   /* This variant's addresses are those in symbol_list.h. */
    uint16_t variant_rules;     /* Elite: of bw_elite_variant_rule */
    char fingerprint[17];       /* in hex: of Exile's map and sprites, or Elite's blueprints */
    char path[GAME_PATH_SIZE];  /* The path of its main file, for messages. */
    /* The catalogue of its DFS disc, or zeros. Elite loads this over its own variables. */
    uint8_t catalogue[MEDIA_CATALOGUE_SIZE];

    /* Relocated and unscrambled; zero wherever the files put nothing.
     * Exile: ready to run from &01d0, with the new-game state that the file carries. Zero page
     * is clear but for &dd and &de. The enhanced edition has its sideways RAM paged in.
     * Elite: the flight code, text and blueprints, before any of the game has run. The disc
     * version has ship set A loaded, the Master its sideways RAM paged in, and the NES bank 1
     * (the blueprints) at &8000 and bank 7 at &c000. */
    uint8_t memory[GAME_MEMORY_SIZE];

    uint16_t map_address, sprites_address; /* Exile: the 1,024 mapped tiles; the sprite sheet */
    uint16_t blueprint_table;              /* Elite: XX21, whose first word is for type 1 */

    union {
        uint8_t ship_sets[GAME_SHIP_SETS][GAME_SHIP_SET_SIZE]; /* disc */
        uint8_t banks[GAME_NES_BANKS][GAME_NES_BANK_SIZE];     /* NES */
        uint8_t io_memory[GAME_MEMORY_SIZE]; /* second processor: the BBC Micro's own code */
    };
} game_image;

/* fingerprint.c */

/* Hashes Exile's map and sprites, or Elite's blueprints. */
uint64_t bwi_compute_game_fingerprint(const game_image *image);
/* Copies the fingerprint of `image` to `bytes`, in the form that a world stores. */
void bwi_get_game_fingerprint_bytes(const game_image *image, uint8_t bytes[BW_FINGERPRINT_SIZE]);

#endif
