#include "original/synthetic_games.h"

#include "core/bits/bits.h"
#include "core/elite/bubble/types.h"
#include "core/exile/physics/types.h"
#include "media/containers.h"
#include "original/loader/exile/tables.h"
#include "original/memory_map/elite/blueprint_format.h"
#include "original/memory_map/elite/commander.h"
#include "original/memory_map/elite/state.h"
#include "original/memory_map/exile/level.h"
#include "original/memory_map/exile/state.h"
#include "scenes.h"

#include <stdlib.h>
#include <string.h>

static void write_exile_tables(uint8_t *memory, const game_image *image) {
    uint8_t *sizes = memory + image->sprites_address + EXILE_SHEET_ROWS * EXILE_SHEET_ROW_BYTES;
    for (int type = 0; type < BW_EXILE_TYPES; type++) {
        memory[0x028a + type] = bwi_exile_types[type].sprite;
        memory[0x0354 + type] = bwi_exile_types[type].traits;
    }
    for (int sprite = 0; sprite < BW_EXILE_SPRITES; sprite++)
        sizes[sprite] = bwi_exile_sprite_sizes[sprite].width;
    memcpy(memory + 0x085a, (const uint8_t[]){1, 6, 16, 255, 50, 0}, 6);
    memcpy(memory + bwi_exile_translate_address(image->id, 0x39c9),
           (const uint8_t[]){50, 128, 128, 32, 32, 32, 128}, 7);
}

/* Twenty-four switch lists, and the two loads and stores that refer to the destinations. */
static void write_exile_wiring(uint8_t *memory, game_id edition) {
    uint8_t *lists = memory + bwi_exile_translate_address(edition, 0xa5f1);
    for (int offset = 0; offset < EXILE_SWITCH_LIST_SIZE - 1; offset++)
        lists[offset] = offset % 2 || offset >= 48;
    uint8_t code[] = {0xbd, 0, 0, 0x99, 0x00, 0x09, 0xbd, 0, 0, 0x99, 0x20, 0x09};
    write_little_endian(code + 1, bwi_exile_translate_address(edition, 0x31b1), 2);
    write_little_endian(code + 7, bwi_exile_translate_address(edition, 0x31b1) + EXILE_DESTINATIONS,
                        2);
    memcpy(memory + 0x3000, code, sizeof code);
}

void make_synthetic_exile_memory(uint8_t *memory, game_id edition) {
    static game_image image;
    static bw_exile_game game;
    exile_sites sites = bwi_exile_built_in_sites;
    for (int marker = 1; marker <= EXILE_MARKERS; marker++)
        if (sites.first_site[marker] <= sites.first_site[marker - 1])
            sites.first_site[marker] = sites.first_site[marker - 1] + 1;
    sites.first_site[EXILE_MARKERS] = EXILE_SITES - 1;
    image.id = edition;
    bwi_exile_set_art_addresses(&image);
    memset(memory, 0, GAME_MEMORY_SIZE);
    bw_exile_game_start(&game, nullptr);
    bwi_exile_write_game_memory(&game, edition, memory);
    bwi_exile_write_landscape(memory, &image, bwi_exile_built_in_map, &sites);
    write_exile_tables(memory, &image);
    write_exile_wiring(memory, edition);
}

text_buffer make_synthetic_exile_file(game_id edition) {
    enum { START = 0x100, UPPER_HALF = 0x3e75, SIDEWAYS = 0x99ec };
    static uint8_t memory[GAME_MEMORY_SIZE];
    make_synthetic_exile_memory(memory, edition);
    bool is_enhanced = edition == GAME_EXILE_ENHANCED;
    text_buffer file = {0};
    bwi_text_append_bytes(&file, memory + START, (is_enhanced ? UPPER_HALF : 0x6000) - START);
    bwi_text_append_bytes(&file, memory + SIDEWAYS, is_enhanced ? 0xc000 - SIDEWAYS : 0);
    return file;
}

void encipher_exile(text_buffer *file) {
    unsigned key = 0x123, previous = 0x78;
    for (size_t i = 0; i < file->length; i++) {
        key = (key & 0xff) + (key >> 8) + (previous ^ 0xf2);
        key = (key & 0xff) + (key >> 8) + 0x97;
        previous = (uint8_t)(file->chars[i] ^ key);
        file->chars[i] = (char)previous;
    }
}

static void add_blueprint(text_buffer *file, unsigned version, unsigned type) {
    /* clang-format off */
    static const uint8_t tetrahedron[] = {
        9, 9, 9, 0x1f, 0x21, 0x33,  9, 9, 9, 0x7f, 0x20, 0x33,
        9, 9, 9, 0xbf, 0x10, 0x33,  9, 9, 9, 0xdf, 0x10, 0x22,
        31, 0x32, 0, 4,  31, 0x31, 0, 8,  31, 0x21, 0, 12,
        31, 0x30, 4, 8,  31, 0x20, 4, 12,  31, 0x10, 8, 12,
        0xff, 7, 7, 7,  0x9f, 7, 7, 7,  0x5f, 7, 7, 7,  0x3f, 7, 7, 7};
    /* clang-format on */
    bw_elite_blueprint stats = bwi_elite_get_built_in_blueprint(version, type);
    uint8_t header[BLUEPRINT_HEADER_SIZE] = {
        [BLUEPRINT_EDGES_LOW] = 44,    [BLUEPRINT_FACES_LOW] = 68, [BLUEPRINT_EXPLOSION] = 10,
        [BLUEPRINT_VERTEX_BYTES] = 24, [BLUEPRINT_EDGE_COUNT] = 6, [BLUEPRINT_FACE_BYTES] = 16,
        [BLUEPRINT_DOT_DISTANCE] = 30};
    header[BLUEPRINT_HEAP_SIZE] = stats.heap_size;
    write_little_endian(header + BLUEPRINT_TARGET_AREA, stats.target_area, 2);
    write_little_endian(header + BLUEPRINT_BOUNTY, stats.bounty, 2);
    bwi_text_append_bytes(file, header, sizeof header);
    bwi_text_append_bytes(file, tetrahedron, sizeof tetrahedron);
}

text_buffer make_synthetic_ships(game_id version, unsigned address, unsigned ship_set) {
    const bw_elite_bubble bubble = {.version = (uint8_t)(version - GAME_ELITE_CASSETTE),
                                    .ship_set = (uint8_t)ship_set};
    const uint8_t *types = elite_get_version(&bubble)->types;
    bool is_disc = version == GAME_ELITE_DISC;
    text_buffer file = {0};
    bwi_text_append_bytes(&file, (const uint8_t[0x70]){0}, 2 * strlen((const char *)types));
    for (unsigned entry = 0; types[entry]; entry++) {
        if (is_disc && !bwi_elite_is_in_ship_set(ship_set, types[entry]))
            continue;
        bool is_separate = is_disc && types[entry] == BW_ELITE_MISSILE;
        write_little_endian((uint8_t *)file.chars + 2 * entry,
                            is_separate ? 0x7f00 : address + file.length, 2);
        if (!is_separate)
            add_blueprint(&file, bubble.version,
                          is_disc ? bwi_elite_get_model_type(&bubble, types[entry]) : types[entry]);
    }
    return file;
}

text_buffer make_synthetic_missile(void) {
    text_buffer file = {0};
    add_blueprint(&file, BW_ELITE_DISC, BW_ELITE_MISSILE);
    return file;
}

void scramble_elite(text_buffer *file, scramble_method method) {
    uint8_t *bytes = (uint8_t *)file->chars;
    for (size_t i = 0; i < file->length; i++) {
        if (method == SCRAMBLED_BY_CHAIN)
            bytes[i] += bytes[i + 1]; /* The last byte adds the terminating zero. */
        else if (method == SCRAMBLED_BY_CONSTANT)
            bytes[i] ^= 0xa5;
        else
            bytes[i] ^= (uint8_t)(i + 0x28) ^ (method == SCRAMBLED_BY_KEYED_ADDRESS ? 0x75 : 0);
    }
}

void make_synthetic_elite_memory(uint8_t *memory, const char *source) {
    bw_world *world = parse_test_world(source);
    const bw_elite_game *game = bw_world_state(world, nullptr);
    elite_symbol_table offset = bwi_elite_get_reference_symbols(game->bubble.version);
    game_id version = GAME_ELITE_CASSETTE + offset.version;
    text_buffer ships =
        make_synthetic_ships(version, offset.blueprint_table, game->bubble.ship_set);
    text_buffer missile = make_synthetic_missile();
    memset(memory, 0, GAME_MEMORY_SIZE);
    memcpy(memory + offset.blueprint_table, ships.chars, ships.length);
    memcpy(memory + 0x7f00, missile.chars, missile.length);

    bw_elite_game new_game;
    uint8_t commander[COMMANDER_FILE_SIZE];
    bw_elite_game_init(&new_game, BW_ELITE_CASSETTE);
    bwi_elite_write_commander(&new_game, nullptr, commander);
    memcpy(memory + offset.missions, commander, COMMANDER_SIZE);
    if (bw_world_form(world) == BW_FORM_ELITE_GAME)
        bwi_elite_write_game_memory(game, &offset, memory);
    else
        bwi_elite_write_bubble_memory(&game->bubble, &offset, memory);
    bwi_text_free(&ships);
    bwi_text_free(&missile);
    bw_world_free(world);
}
