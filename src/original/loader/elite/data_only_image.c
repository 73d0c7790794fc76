/* Building an image with only the blueprints of an Elite whose code is not a release's. */
#include "original/loader/elite/ships.h"

#include "core/elite/bubble/types.h"
#include "original/loader/elite/scrambling.h"

#include <string.h>

/* The last page of screen memory, where the releases store the blueprint that is in their
 * loader. */
enum { LOADER_BLUEPRINT_ADDRESS = 0x7f00, LOADER_BLUEPRINT_SIZE = 0x100 };

static const uint8_t *get_ship_types(game_id game) {
    return bwi_elite_versions[game - GAME_ELITE_CASSETTE].types;
}

static bool needs_loader_blueprint(const matched_file *ships) {
    for (unsigned entry = 0; get_ship_types(ships->game)[entry]; entry++)
        if (bwi_elite_get_table_entry(ships, entry) &&
            bwi_elite_get_blueprint_offset(ships, entry) >= ships->size)
            return true;
    return false;
}

static bool has_roles(const matched_file_set *files, game_id game, int first_role, int count) {
    while (count && bwi_file_set_find(files, game, first_role + count - 1, false))
        count--;
    return count == 0;
}

const matched_file *bwi_elite_find_table_file(const matched_file_set *files, game_id game) {
    int role = game == GAME_ELITE_MASTER ? ROLE_DATA : ROLE_CODE;
    if (game == GAME_ELITE_DISC && has_roles(files, game, ROLE_FIRST_SHIP_SET, GAME_SHIP_SETS))
        role = ROLE_FIRST_SHIP_SET;
    else if (game == GAME_ELITE_DISC &&
             has_roles(files, game, ROLE_FIRST_ELITE_A, ELITE_A_FILE_COUNT))
        role = ROLE_FIRST_ELITE_A;
    const matched_file *main_file = bwi_file_set_find(files, game, role, false);
    return main_file && (!needs_loader_blueprint(main_file) ||
                         bwi_file_set_find(files, game, ROLE_DATA, false))
               ? main_file
               : nullptr;
}

static void set_entry(uint8_t *table, unsigned entry, size_t address) {
    table[2 * entry] = (uint8_t)address;
    table[2 * entry + 1] = (uint8_t)(address >> 8);
}

static void copy_file_range(uint8_t *destination, size_t capacity, const matched_file *file,
                            size_t offset) {
    memcpy(destination, file->bytes + offset,
           file->size - offset < capacity ? file->size - offset : capacity);
}

/* Copies a table and everything after it to `destination`, and relocates its entries to
 * `address`. */
static void relocate_ships(uint8_t *destination, size_t capacity, size_t address,
                           const matched_file *ships) {
    copy_file_range(destination, capacity, ships, ships->table_offset);
    for (unsigned entry = 0; get_ship_types(ships->game)[entry]; entry++) {
        size_t offset = bwi_elite_get_blueprint_offset(ships, entry);
        if (bwi_elite_get_table_entry(ships, entry))
            set_entry(destination, entry,
                      offset < ships->size ? address + offset - ships->table_offset
                                           : LOADER_BLUEPRINT_ADDRESS);
    }
}

/* Returns the address for Elite-A's ship file `file_index`. All are loaded at once, outside the
 * disc version's ship set. */
static size_t get_elite_a_address(int file_index) {
    enum { LOW_FILE_COUNT = 8, HIGH_ADDRESS = 0x8000 };
    return file_index < LOW_FILE_COUNT
               ? GAME_SHIP_SET_ADDRESS - (size_t)(file_index + 1) * GAME_SHIP_SET_SIZE
               : HIGH_ADDRESS + (size_t)(file_index - LOW_FILE_COUNT) * GAME_SHIP_SET_SIZE;
}

/* Elite-A reorders the table entries, and adds its own ships. A blueprint with a type's
 * statistics is that type, preferring the entry nearest the standard one. Its Constrictor has
 * different statistics, but the standard entry. */
static size_t find_elite_a_blueprint(const matched_file_set *files, int file_count, unsigned type) {
    size_t best_address = 0;
    unsigned min_distance = UINT8_MAX;
    for (int file_index = 0; file_index < file_count; file_index++) {
        const matched_file *ships =
            bwi_file_set_find(files, GAME_ELITE_DISC, ROLE_FIRST_ELITE_A + file_index, false);
        for (unsigned entry = 0; get_ship_types(GAME_ELITE_DISC)[entry]; entry++) {
            size_t offset = bwi_elite_get_blueprint_offset(ships, entry);
            unsigned distance = entry + 1 > type ? entry + 1 - type : type - entry - 1;
            if (distance < min_distance && offset < ships->size &&
                bwi_elite_is_blueprint(ships->bytes, ships->size, offset) &&
                (type == BW_ELITE_CONSTRICTOR
                     ? distance == 0
                     : bwi_elite_blueprint_has_type(ships->bytes + offset, BW_ELITE_DISC, type))) {
                min_distance = distance;
                best_address = get_elite_a_address(file_index) + offset - ships->table_offset;
            }
        }
    }
    return best_address;
}

static void load_elite_a(game_image *image, const matched_file_set *files) {
    enum {
        LOADED_FILE_COUNT = 20
    }; /* As many as fit in memory; together they contain every ship. */
    strcpy(image->variant, "Elite-A");
    image->has_unknown_rules = true;
    for (int file_index = 0; file_index < LOADED_FILE_COUNT; file_index++) {
        const matched_file *ships =
            bwi_file_set_find(files, image->id, ROLE_FIRST_ELITE_A + file_index, false);
        copy_file_range(image->memory + get_elite_a_address(file_index), GAME_SHIP_SET_SIZE, ships,
                        ships->table_offset);
    }
    for (unsigned set = 0; set < GAME_SHIP_SETS; set++) {
        const bw_elite_bubble bubble = {.version = BW_ELITE_DISC, .ship_set = (uint8_t)set};
        set_entry(image->ship_sets[set], 0, LOADER_BLUEPRINT_ADDRESS);
        for (unsigned type = BW_ELITE_STATION; type <= BW_ELITE_CONSTRICTOR; type++)
            if (bwi_elite_is_in_ship_set(set, type))
                set_entry(image->ship_sets[set], type - 1,
                          find_elite_a_blueprint(files, LOADED_FILE_COUNT,
                                                 bwi_elite_get_model_type(&bubble, type)));
    }
}

/* Loads the file at the address that its table implies, omitting bytes that would fall outside
 * memory. */
static void load_at_table_address(game_image *image, const matched_file *ships) {
    size_t skipped_size =
        ships->table_offset > ships->address ? ships->table_offset - ships->address : 0;
    size_t address = ships->address + skipped_size - ships->table_offset;
    copy_file_range(image->memory + address, GAME_MEMORY_SIZE - address, ships, skipped_size);
    image->blueprint_table = ships->address;
}

void bwi_elite_load_rebuilt(game_image *image, const matched_file_set *files,
                            const matched_file *main_file) {
    size_t loader_address = LOADER_BLUEPRINT_ADDRESS;
    image->blueprint_table = GAME_SHIP_SET_ADDRESS;
    if (main_file->role == ROLE_FIRST_ELITE_A) {
        load_elite_a(image, files);
    } else if (main_file->role == ROLE_FIRST_SHIP_SET) {
        for (int set = 0; set < GAME_SHIP_SETS; set++)
            relocate_ships(image->ship_sets[set], GAME_SHIP_SET_SIZE, GAME_SHIP_SET_ADDRESS,
                           bwi_file_set_find(files, image->id, ROLE_FIRST_SHIP_SET + set, false));
    } else {
        load_at_table_address(image, main_file);
        for (unsigned entry = 0; get_ship_types(image->id)[entry]; entry++)
            if (bwi_elite_get_blueprint_offset(main_file, entry) >= main_file->size)
                loader_address = bwi_elite_get_table_entry(main_file, entry);
    }
    const matched_file *loader_file = bwi_file_set_find(files, image->id, ROLE_DATA, false);
    if (loader_file && loader_file != main_file &&
        loader_address + LOADER_BLUEPRINT_SIZE <= GAME_MEMORY_SIZE)
        copy_file_range(image->memory + loader_address, LOADER_BLUEPRINT_SIZE, loader_file,
                        loader_file->table_offset);
}
