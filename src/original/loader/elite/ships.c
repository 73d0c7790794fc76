#include "original/loader/elite/ships.h"

#include "core/elite/bubble/types.h"
#include "original/loader/elite/scrambling.h"
#include "original/memory_map/elite/blueprint_format.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE = 0x100, MAX_BLUEPRINTS = 64 };

bool bwi_elite_blueprint_has_type(const uint8_t *header, unsigned version, unsigned type) {
    bw_elite_blueprint stats = bwi_elite_get_built_in_blueprint(version, type);
    return header[BLUEPRINT_HEAP_SIZE] == stats.heap_size &&
           read_little_endian(header + BLUEPRINT_TARGET_AREA, 2) == stats.target_area;
}

unsigned bwi_elite_get_table_entry(const matched_file *ships, unsigned entry) {
    return read_little_endian(ships->bytes + ships->table_offset + 2 * entry, 2);
}

size_t bwi_elite_get_blueprint_offset(const matched_file *ships, unsigned entry) {
    return ships->table_offset + bwi_elite_get_table_entry(ships, entry) - ships->address;
}

/* An interpretation of some bytes as one version's blueprint table. */
typedef struct table_candidate {
    matched_file ships;
    uint64_t entry_mask;      /* a bit for each entry that is not empty, from bit 1 */
    unsigned blueprint_count; /* Entries that point to a blueprint in this file. */
    unsigned matching_count;  /* Those whose blueprint is of the version's type for that entry. */
} table_candidate;

static unsigned score_table(const table_candidate *table) {
    return table->blueprint_count + table->matching_count;
}

static unsigned get_version(game_id game) {
    return game - GAME_ELITE_CASSETTE;
}

/* Only the disc version's tables have empty entries. */
static bool is_empty_entry(const matched_file *ships, unsigned entry) {
    return !bwi_elite_get_table_entry(ships, entry) &&
           bwi_elite_versions[get_version(ships->game)].has_ship_sets;
}

/* One blueprint may be in the loader. This rejects most candidates before any blueprint is read. */
static bool are_entries_within_file(const matched_file *ships) {
    unsigned max_external_count =
        ships->game == GAME_ELITE_CASSETTE || ships->game == GAME_ELITE_DISC;
    const uint8_t *types = bwi_elite_versions[get_version(ships->game)].types;
    for (unsigned entry = 0, external_count = 0; types[entry]; entry++)
        if (bwi_elite_get_blueprint_offset(ships, entry) >= ships->size &&
            !is_empty_entry(ships, entry) && ++external_count > max_external_count)
            return false;
    return true;
}

/* Besides one in the loader, a blueprint may be corrupted by a patch. */
static bool validate_table(table_candidate *table) {
    enum { MIN_MATCHING_COUNT = 4, MAX_INVALID_COUNT = 2 };
    const matched_file *ships = &table->ships;
    unsigned version = get_version(ships->game), invalid_count = 0;
    if (!are_entries_within_file(ships))
        return false;
    const uint8_t *types = bwi_elite_versions[version].types;
    for (unsigned entry = 0; types[entry] && invalid_count <= MAX_INVALID_COUNT; entry++) {
        size_t offset = bwi_elite_get_blueprint_offset(ships, entry);
        if (is_empty_entry(ships, entry))
            continue;
        table->entry_mask |= (uint64_t)2 << entry;
        if (offset >= ships->size || !bwi_elite_is_blueprint(ships->bytes, ships->size, offset)) {
            invalid_count++;
            continue;
        }
        table->blueprint_count++;
        table->matching_count +=
            bwi_elite_blueprint_has_type(ships->bytes + offset, version, types[entry]) ||
            (types[entry] == BW_ELITE_STATION &&
             bwi_elite_blueprint_has_type(ships->bytes + offset, version, BW_ELITE_DODO));
    }
    return invalid_count <= MAX_INVALID_COUNT && table->matching_count >= MIN_MATCHING_COUNT;
}

typedef struct blueprint_scan {
    media_walk *walk;
    const uint8_t *bytes;
    size_t size, blueprint_offsets[MAX_BLUEPRINTS];
    unsigned count;
    table_candidate best;
} blueprint_scan;

static void list_blueprints(blueprint_scan *scan) {
    scan->count = 0;
    bwi_media_charge_work(scan->walk, 4 * scan->size);
    for (size_t offset = 0; offset < scan->size && scan->count < MAX_BLUEPRINTS; offset++)
        if (bwi_elite_is_blueprint(scan->bytes, scan->size, offset))
            scan->blueprint_offsets[scan->count++] = offset;
}

/* Every table has a station, so each candidate for its blueprint determines a load address. A
 * table is just before its first blueprint, except on the NES, where it is in another bank. */
static void find_best_table(blueprint_scan *scan, game_id game) {
    enum { MAX_TABLE_DISTANCE = 0x100 };
    const uint8_t *types = bwi_elite_versions[get_version(game)].types;
    size_t entry_count = strlen((const char *)types);
    unsigned station_entry =
        (unsigned)((const uint8_t *)memchr(types, BW_ELITE_STATION, entry_count) - types);
    for (unsigned i = 0; i < scan->count; i++) {
        bool is_unbounded = game == GAME_ELITE_NES;
        size_t end = is_unbounded ? scan->size : scan->blueprint_offsets[i];
        size_t start = is_unbounded || end < MAX_TABLE_DISTANCE ? 0 : end - MAX_TABLE_DISTANCE;
        if (i && (is_unbounded || scan->blueprint_offsets[i - 1] + 2 * MAX_TABLE_DISTANCE > end))
            continue;
        for (size_t offset = start;
             offset + 2 * entry_count <= end && bwi_media_charge_work(scan->walk, 32 * scan->count);
             offset++) {
            table_candidate table = {.ships = {game, .bytes = scan->bytes, scan->size, offset}};
            for (unsigned n = 0; n < scan->count; n++) {
                table.entry_mask = table.blueprint_count = table.matching_count = 0;
                table.ships.address =
                    (uint16_t)(offset + bwi_elite_get_table_entry(&table.ships, station_entry) -
                               scan->blueprint_offsets[n]);
                bool has_valid_address =
                    !is_unbounded || table.ships.address == GAME_NES_BANK_ADDRESS + offset;
                if (has_valid_address && validate_table(&table) &&
                    score_table(&table) > score_table(&scan->best))
                    scan->best = table;
            }
        }
    }
}

/* The second processor's scrambling ends at a page boundary within the blueprints. */
static void restore_unscrambled_tail(blueprint_scan *scan, const uint8_t *stored, uint8_t *buffer) {
    enum { SHIPS_SIZE = 0x3000, PAGE_START = 0x75 };
    list_blueprints(scan);
    if (!scan->count)
        return;
    size_t ships_offset = scan->blueprint_offsets[0], best_end = scan->size;
    size_t length = scan->size - ships_offset < SHIPS_SIZE ? scan->size - ships_offset : SHIPS_SIZE;
    uint8_t *trial_bytes = memcpy(bwi_calloc_or_exit(length), stored + ships_offset, length);
    blueprint_scan trial_scan = {scan->walk, trial_bytes, length};
    unsigned max_count = scan->count;
    for (size_t offset = 0; offset < length; offset++) {
        if ((stored[ships_offset + offset] ^ buffer[ships_offset + offset]) == PAGE_START) {
            list_blueprints(&trial_scan);
            best_end = trial_scan.count > max_count ? ships_offset + offset : best_end;
            max_count = trial_scan.count > max_count ? trial_scan.count : max_count;
        }
        trial_bytes[offset] = buffer[ships_offset + offset];
    }
    memcpy(buffer + best_end, stored + best_end, scan->size - best_end);
    free(trial_bytes);
}

static bool identify_released_set(table_candidate *table) {
    for (unsigned set = 0; set < GAME_SHIP_SETS; set++) {
        uint64_t entry_mask = 0;
        for (unsigned type = 1; type <= BW_ELITE_CONSTRICTOR; type++)
            entry_mask |= (uint64_t)bwi_elite_is_in_ship_set(set, type) << type;
        table->ships.role = ROLE_FIRST_SHIP_SET + (int)set;
        if (entry_mask == table->entry_mask &&
            4 * table->matching_count > 3 * table->blueprint_count)
            return true;
    }
    return false;
}

/* A ship file is identified by its types, or else by the last letter of its name. */
static bool identify_ship_set(const media_file *file, table_candidate *table) {
    enum { MIN_NAME_LENGTH = 3 };
    if (identify_released_set(table))
        return true;
    size_t length = strlen(file->name) - (bwi_has_suffix(file->name, ".bin") ? 4 : 0);
    if (length < MIN_NAME_LENGTH)
        return false;
    int letter = (file->name[length - 1] | 0x20) - 'a';
    bool is_elite_a = file->name[length - 2] == '.';
    table->ships.role = (is_elite_a ? ROLE_FIRST_ELITE_A : ROLE_FIRST_SHIP_SET) + letter;
    return letter >= 0 && letter < (is_elite_a ? ELITE_A_FILE_COUNT : GAME_SHIP_SETS);
}

/* The Commodore 64 and the Apple II have the Master's ships, at a higher address. */
static bool identify_role(media_walk *walk, const media_file *file, table_candidate *table) {
    enum { MASTER_ADDRESS_LIMIT = 0xa000 };
    game_id game = table->ships.game;
    table->ships.role = game == GAME_ELITE_MASTER ? ROLE_DATA : ROLE_CODE;
    if (game == GAME_ELITE_DISC)
        return identify_ship_set(file, table);
    if (game == GAME_ELITE_MASTER && table->ships.address >= MASTER_ADDRESS_LIMIT) {
        bwi_media_skip(walk, BW_ERROR_UNSUPPORTED, file->path,
                       "these are the ships of Elite for the Commodore 64 or the Apple II, which "
                       "is not read; supply an Acorn or NES version");
        return false;
    }
    return 2 * table->matching_count > table->blueprint_count;
}

static bool find_missile(const blueprint_scan *scan, matched_file *result) {
    if (scan->count != 1 || !bwi_elite_blueprint_has_type(scan->bytes + scan->blueprint_offsets[0],
                                                          BW_ELITE_DISC, BW_ELITE_MISSILE))
        return false;
    *result = (matched_file){GAME_ELITE_DISC, ROLE_DATA,  {0},
                             scan->bytes,     scan->size, scan->blueprint_offsets[0]};
    return true;
}

/* The cassette's loader has the Python in its twelfth page, XORed with some page of its code. */
static bool find_python(const media_file *file, uint8_t *buffer, matched_file *result) {
    enum { PYTHON_OFFSET = 0xb00, MAX_LOADER_SIZE = 0x2000 };
    if (file->size < PYTHON_OFFSET + 2 * PAGE || file->size > MAX_LOADER_SIZE)
        return false;
    for (size_t key_offset = PYTHON_OFFSET; key_offset + PAGE <= file->size; key_offset++) {
        const uint8_t *stored = file->bytes + PYTHON_OFFSET;
        uint8_t key_mask =
            key_offset == PYTHON_OFFSET ? 0 : 0xff; /* The first attempt uses no key. */
        if ((stored[BLUEPRINT_EDGES_HIGH] ^
             (file->bytes[key_offset + BLUEPRINT_EDGES_HIGH] & key_mask)) != 0)
            continue;
        for (size_t i = 0; i < PAGE; i++)
            buffer[i] = stored[i] ^ (file->bytes[key_offset + i] & key_mask);
        if (bwi_elite_is_blueprint(buffer, PAGE, 0) &&
            bwi_elite_blueprint_has_type(buffer, BW_ELITE_CASSETTE, BW_ELITE_PYTHON)) {
            *result = (matched_file){GAME_ELITE_CASSETTE, ROLE_DATA, {0}, buffer, PAGE};
            return true;
        }
    }
    return false;
}

/* Searches the blueprint bank and the fixed bank, arranged as in memory. */
static unsigned find_cartridge_ships(media_walk *walk, const uint8_t *banks, uint8_t *buffer,
                                     matched_file *result) {
    enum { BANK = GAME_NES_BANK_SIZE };
    memcpy(buffer, banks + BANK, BANK);
    memcpy(buffer + BANK, banks + (GAME_NES_BANKS - 1) * BANK, BANK);
    blueprint_scan scan = {walk, buffer, 2 * BANK};
    list_blueprints(&scan);
    find_best_table(&scan, GAME_ELITE_NES);
    if (2 * scan.best.matching_count <= scan.best.blueprint_count)
        return 0;
    *result = scan.best.ships;
    return scan.best.blueprint_count;
}

unsigned bwi_elite_find_ships(media_walk *walk, const media_file *file, uint8_t *buffer,
                              matched_file *result) {
    if (file->size == GAME_NES_BANKS * GAME_NES_BANK_SIZE)
        return find_cartridge_ships(walk, file->bytes, buffer, result);
    if (file->size > GAME_MEMORY_SIZE)
        return 0;
    for (scramble_method method = 0; method < SCRAMBLE_METHOD_COUNT; method++) {
        if (!bwi_elite_unscramble(method, file->bytes, file->size, buffer))
            continue;
        blueprint_scan scan = {walk, buffer, file->size};
        if (method == SCRAMBLED_BY_KEYED_ADDRESS)
            restore_unscrambled_tail(&scan, file->bytes, buffer);
        list_blueprints(&scan);
        for (game_id game = GAME_ELITE_CASSETTE; game < GAME_ELITE_NES; game++)
            find_best_table(&scan, game);
        if (scan.best.blueprint_count && identify_role(walk, file, &scan.best)) {
            *result = scan.best.ships;
            return scan.best.blueprint_count;
        }
        if (find_missile(&scan, result))
            return 1;
    }
    return find_python(file, buffer, result);
}

/* The second processor's loader leaves a stale copy of its table, below the one in use. */
bool bwi_elite_find_ships_in_memory(const uint8_t *memory, matched_file *result) {
    enum { MAX_TABLE_SIZE = 0x80 };
    table_candidate best = {0};
    for (size_t offset = GAME_MEMORY_SIZE - MAX_TABLE_SIZE; offset > 0; offset--) {
        if (!bwi_elite_is_blueprint(memory, GAME_MEMORY_SIZE,
                                    read_little_endian(memory + offset + 2, 2)))
            continue;
        for (game_id game = GAME_ELITE_CASSETTE; game < GAME_ELITE_NES; game++) {
            table_candidate table = {
                .ships = {game, .bytes = memory, GAME_MEMORY_SIZE, offset, (uint16_t)offset}};
            bool is_disc = game == GAME_ELITE_DISC;
            if (validate_table(&table) && score_table(&table) > score_table(&best) &&
                (is_disc ? offset == GAME_SHIP_SET_ADDRESS && identify_released_set(&table)
                         : 2 * table.matching_count > table.blueprint_count))
                best = table;
        }
    }
    *result = best.ships;
    return best.blueprint_count > 0;
}
