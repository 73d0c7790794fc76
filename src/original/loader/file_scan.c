#include "original/loader/file_scan.h"

#include "original/loader/elite/ships.h"
#include "original/loader/exile/tables.h"
#include "original/memory_map/exile/saved_game.h"
#include "util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CARTRIDGE_SIZE = GAME_NES_BANKS * GAME_NES_BANK_SIZE };

/* The results of matching a file by digest and by structure. */
typedef struct file_analysis {
    matched_file digest_match, structure_match; /* `bytes` is NULL if there was no match. */
    unsigned score;
    const uint8_t *plaintext; /* The file, deciphered if it was in Exile's cipher. */
    bool has_exile_types;
    uint8_t *buffer;
} file_analysis;

static file_analysis analyse_file(file_scan *scan, const media_file *file) {
    file_analysis analysis = {.plaintext = file->bytes};
    if (file->size > CARTRIDGE_SIZE + MAX_FILE_PADDING ||
        !bwi_media_charge_work(&scan->walk, 2 * file->size))
        return analysis;
    analysis.buffer = bwi_realloc_or_exit(nullptr, file->size + 1);
    if (bwi_exile_decipher_file(file->bytes, file->size, analysis.buffer))
        analysis.plaintext = analysis.buffer;
    analysis.has_exile_types = bwi_exile_has_type_table(analysis.plaintext, file->size);
    release_match match =
        bwi_match_release_file(scan->known_files, analysis.plaintext, file->size, &scan->walk.work);
    if (match.release)
        analysis.digest_match = (matched_file){match.release->game, match.release->role, match,
                                               analysis.plaintext, file->size};
    analysis.score = (unsigned)match.matching_blocks + match.is_exact;
    analysis.score +=
        analysis.has_exile_types
            ? bwi_exile_find_tables(analysis.plaintext, file->size, &analysis.structure_match)
            : bwi_elite_find_ships(&scan->walk, file, analysis.buffer, &analysis.structure_match);
    return analysis;
}

static unsigned score_file(media_walk *walk, const media_file *file) {
    file_analysis analysis = analyse_file(walk->context, file);
    free(analysis.buffer);
    media_walk scratch_walk = {0};
    return analysis.score + bwi_read_saved_state_file(&scratch_walk, file, &(saved_state){0});
}

static bool add_saved_state(file_scan *scan, const saved_state *state) {
    bwi_media_charge_work(&scan->walk, 64 * scan->results.saved_states.count);
    bwi_saved_state_list_add(&scan->results.saved_states, state);
    return true;
}

static bool scan_machine_state(media_walk *walk, const media_machine *machine) {
    saved_state state;
    return bwi_read_machine_state(walk, machine, &state) && add_saved_state(walk->context, &state);
}

bool bwi_is_same_image(const game_image *a, const game_image *b) {
    return a->id == b->id && strcmp(a->variant, b->variant) == 0 &&
           memcmp(a->memory, b->memory, sizeof a->memory) == 0 &&
           memcmp(a->banks, b->banks, sizeof a->banks) == 0;
}

void bwi_scan_results_add_image(scan_results *results, const game_image *image) {
    if (!image || results->copy_count == MAX_COPIES)
        return;
    for (size_t i = 0; i < results->copy_count; i++)
        if (bwi_is_same_image(results->copies[i], image))
            return;
    results->copies[results->copy_count++] =
        memcpy(bwi_calloc_or_exit(sizeof *image), image, sizeof *image);
}

void bwi_scan_results_free(scan_results *results) {
    for (size_t i = 0; i < results->copy_count; i++)
        free(results->copies[i]);
    bwi_saved_state_list_clear(&results->saved_states);
}

static bool scan_standalone_file(file_scan *scan, const media_file *file,
                                 const file_analysis *analysis) {
    scan_results *results = &scan->results;
    if (analysis->has_exile_types) {
        enum { WORK_PER_BYTE = 256 };
        uint8_t position[EXILE_POSITION_SIZE];
        bool is_loader = bwi_media_charge_work(&scan->walk, WORK_PER_BYTE * file->size) &&
                         bwi_exile_find_embedded_save(analysis->plaintext, file->size, position);
        if (is_loader && !results->has_position)
            memcpy(results->position, position, sizeof position);
        if (!is_loader)
            bwi_media_skip(&scan->walk, BW_ERROR_UNSUPPORTED, file->path,
                           "this is an Exile whose tables are not all as on the BBC Micro, such as "
                           "the Electron's, which is not read; supply the BBC Micro's disc");
        results->has_position |= is_loader;
        return is_loader;
    }
    saved_state state;
    return bwi_read_saved_state_file(&scan->walk, file, &state) && add_saved_state(scan, &state);
}

/* Some rebuilt files are a prefix of a release's, so a file is not truncated if its disc lists
 * it as complete and it has all its data. */
static bool is_truncated_release(const media_file *file, const file_analysis *analysis) {
    const release_match *match = &analysis->digest_match.match;
    enum {
        MIN_MATCHING_BLOCKS = 4
    }; /* The second processor's I/O code begins with a font, which
        * other files share. */
    return match->is_truncated &&
           match->matching_blocks >= MIN_MATCHING_BLOCKS * (1 + match->differing_blocks) &&
           !(analysis->structure_match.bytes && (file->is_on_volume || match->differing_blocks));
}

/* Damage to a game's file takes priority over other damage. */
static void record_damage(file_scan *scan, const media_file *file, const file_analysis *analysis) {
    enum { MIN_CODE_SIZE = 0x1000 };
    const release_file *release = analysis->digest_match.match.release;
    scan->is_volume_damaged |=
        file->is_on_volume && (release || file->declared_size >= MIN_CODE_SIZE);
    if (scan->damage_error.message[0] && (!release || scan->damaged_release))
        return;
    scan->damaged_release = release;
    if (file->damage)
        bwi_set_error(&scan->damage_error, BW_ERROR_CORRUPT_FILE, "%s", file->damage);
    else if (release)
        bwi_set_error_at(&scan->damage_error, BW_ERROR_CORRUPT_FILE, (error_location){file->path},
                         "the game (%s) is truncated: only %zu of this file's %zu bytes are there; "
                         "supply a complete copy",
                         bwi_get_game_title(release->game), file->size, release->size);
}

/* Only one file is stored for each role, so a single-file game is recorded immediately. */
static void record_single_file_game(file_scan *scan, matched_file *match) {
    if (!match->match.release || bwi_get_role_count(match->game) > 1)
        return;
    game_image *image =
        bwi_file_set_assemble_game(&(matched_file_set){.entries = match, .count = 1}, match->game);
    bwi_media_charge_work(&scan->walk, 4 * sizeof *image);
    bwi_scan_results_add_image(&scan->results, image);
    free(image);
}

static bool add_matched_file(file_scan *scan, const media_file *file, matched_file *match) {
    if (!match->bytes || match->match.is_truncated)
        return false;
    snprintf(match->path, sizeof match->path, "%s", file->path);
    if (file->catalogue)
        memcpy(match->catalogue, file->catalogue, sizeof match->catalogue);
    record_single_file_game(scan, match);
    bwi_file_set_add(file->is_on_volume ? &scan->volume_files : &scan->loose_files, match);
    return true;
}

/* Acornsoft's disc title, which rebuilt discs keep, is split between the catalogue's sectors. */
static bool is_on_elite_disc(const media_file *file) {
    return file->catalogue && memcmp(file->catalogue, "E L I T ", 8) == 0 &&
           file->catalogue[MEDIA_CATALOGUE_SIZE / 2] == 'E';
}

static bool scan_file(media_walk *walk, const media_file *file) {
    file_scan *scan = walk->context;
    scan->has_elite_disc |= is_on_elite_disc(file);
    bwi_scan_sound_file(&scan->results.sounds, file);
    file_analysis analysis = analyse_file(scan, file);
    bool is_usable = add_matched_file(scan, file, &analysis.digest_match);
    if (!is_usable && (file->damage || is_truncated_release(file, &analysis)))
        record_damage(scan, file, &analysis);
    else
        is_usable = add_matched_file(scan, file, &analysis.structure_match) || is_usable ||
                    scan_standalone_file(scan, file, &analysis);
    free(analysis.buffer);
    return is_usable;
}

static int get_image_quality(const game_image *game) {
    return game ? 1 + game->has_code + game->is_known_release : 0;
}

/* A damaged long file may be the game's code, so `needs_code` then excludes a data-only image. */
static void assemble_games(file_scan *scan, const matched_file_set *files, bool needs_code) {
    for (game_id id = 0; files->count && id < GAME_COUNT; id++) {
        game_image *old_image = scan->images[id];
        game_image *new_image = bwi_file_set_assemble_game(files, id);
        bwi_media_charge_work(&scan->walk, new_image ? 4 * sizeof *new_image : 0);
        bool is_usable = new_image && (!needs_code || new_image->has_code);
        bool is_better = is_usable && get_image_quality(new_image) > get_image_quality(old_image);
        if (is_better || (is_usable && files == &scan->volume_files))
            bwi_scan_results_add_image(&scan->results, new_image);
        scan->images[id] = is_better ? new_image : old_image;
        free(is_better ? old_image : new_image);
    }
}

static void end_volume(media_walk *walk) {
    file_scan *scan = walk->context;
    assemble_games(scan, &scan->volume_files, scan->is_volume_damaged);
    if (!scan->is_volume_damaged)
        bwi_file_set_add_all(&scan->loose_files, &scan->volume_files);
    bwi_file_set_clear(&scan->volume_files);
    scan->is_volume_damaged = false;
}

void bwi_file_scan_begin(file_scan *scan, const release_file_list *known_files) {
    static const media_visitor client = {scan_file, score_file, end_volume, scan_machine_state};
    *scan = (file_scan){.walk = {&client, scan}, .known_files = known_files};
}

/* A commander in the same file as exactly one version of Elite belongs to that version. */
static void assign_commander_versions(file_scan *scan) {
    unsigned version_mask = 0;
    for (game_id id = GAME_ELITE_CASSETTE; id < GAME_ELITE_NES; id++)
        version_mask |= (unsigned)(scan->images[id] != nullptr) << (id - GAME_ELITE_CASSETTE);
    for (size_t i = 0;
         __builtin_popcount(version_mask) == 1 && i < scan->results.saved_states.count; i++)
        scan->results.saved_states.entries[i]->version_mask = version_mask;
}

void bwi_file_scan_end(file_scan *scan) {
    assemble_games(scan, &scan->loose_files, false);
    assign_commander_versions(scan);
    /* If the complete game is present, the apparent prefix of its file was something else, such
     * as a picture. */
    if (scan->damaged_release && scan->images[scan->damaged_release->game])
        scan->damage_error = (bw_error){{0}};
}

void bwi_file_scan_free(file_scan *scan) {
    for (game_id id = 0; id < GAME_COUNT; id++)
        free(scan->images[id]);
    bwi_file_set_clear(&scan->loose_files);
    bwi_scan_results_free(&scan->results);
}
