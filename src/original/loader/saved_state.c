#include "original/loader/saved_state.h"

#include "original/loader/elite/universe_file.h"
#include "original/loader/save_format.h"
#include "original/memory_map/exile/saved_game.h"
#include "util/parse.h"
#include "util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const saved_state *find_by_name(const saved_state_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (bwi_is_same_name(list->entries[i]->name, name))
            return list->entries[i];
    return nullptr;
}

static bool is_same_state(const saved_state *a, const saved_state *b) {
    if (a->running && b->running)
        return memcmp(a->running->memory, b->running->memory, GAME_MEMORY_SIZE) == 0;
    return a->kind == b->kind && memcmp(a->position, b->position, sizeof a->position) == 0;
}

/* An Elite disc may have several builds of each Universe Editor scene, so only the first is
 * added. */
void bwi_saved_state_list_add(saved_state_list *list, const saved_state *state) {
    const saved_state *existing = find_by_name(list, state->name);
    if (list->count == MAX_SAVED_STATES ||
        (existing && (state->kind == SAVED_STATE_UNIVERSE || is_same_state(existing, state)))) {
        free(state->running);
        return;
    }
    saved_state *entry = memcpy(bwi_calloc_or_exit(sizeof *entry), state, sizeof *entry);
    if (existing)
        snprintf(entry->name, sizeof entry->name, "%.200s~%zu", state->name, list->count + 1);
    list->entries = bwi_realloc_or_exit(list->entries, (list->count + 1) * sizeof(saved_state *));
    list->entries[list->count++] = entry;
}

void bwi_saved_state_list_move(saved_state_list *destination, saved_state_list *source) {
    for (size_t i = 0; i < source->count; i++) {
        bwi_saved_state_list_add(destination, source->entries[i]);
        source->entries[i]->running = nullptr;
    }
    bwi_saved_state_list_clear(source);
}

void bwi_saved_state_list_clear(saved_state_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->entries[i]->running);
        free(list->entries[i]);
    }
    free(list->entries);
    *list = (saved_state_list){0};
}

static void init_state(saved_state *state, const char *name, const char *path) {
    memset(state, 0, sizeof *state);
    snprintf(state->name, sizeof state->name, "%s", name);
    snprintf(state->path, sizeof state->path, "%s", path);
}

static bool set_state_kind(saved_state *state, saved_state_kind kind, game_id game,
                           const char *format) {
    state->kind = kind;
    state->game = game;
    state->format = format;
    return true;
}

static bool read_saved_game(media_walk *walk, const media_file *file, saved_state *state) {
    if (file->size < EXILE_POSITION_SIZE) {
        bwi_media_skip(walk, BW_ERROR_CORRUPT_FILE, file->path,
                       "this saved game of Exile is truncated: it has %zu of its 1,024 bytes",
                       file->size);
        return false;
    }
    if (bwi_exile_decode_save(file->bytes, state->position) != EXILE_SAVE_VALID) {
        bwi_media_skip(walk, BW_ERROR_CORRUPT_FILE, file->path,
                       "this saved game of Exile fails its checksum");
        return false;
    }
    return set_state_kind(state, SAVED_STATE_EXILE_SAVE, GAME_EXILE_ENHANCED, "saved game");
}

static bool read_commander(media_walk *walk, const media_file *file, saved_state *state) {
    uint8_t block[COMMANDER_SIZE + 1] = {0};
    size_t offset = bwi_get_commander_offset(file->bytes, file->size), size = file->size - offset;
    memcpy(block, file->bytes + offset, size < sizeof block ? size : sizeof block);
    if (size < COMMANDER_SIZE) {
        bwi_media_skip(walk, BW_ERROR_CORRUPT_FILE, file->path,
                       "this commander of Elite is truncated: it has %zu of its %d bytes", size,
                       COMMANDER_SIZE);
        return false;
    }
    const char *foreign_title = bwi_elite_identify_foreign_commander(block);
    if (foreign_title) {
        bwi_media_skip(walk, BW_ERROR_UNSUPPORTED, file->path,
                       "this is a commander of %s, whose rules are not implemented", foreign_title);
        return false;
    }
    if (!bwi_elite_commander_has_valid_checksum(block)) {
        bwi_media_skip(walk, BW_ERROR_CORRUPT_FILE, file->path,
                       "this commander of Elite fails its checksum");
        return false;
    }
    memcpy(state->commander, block, COMMANDER_SIZE);
    state->version_mask = bwi_elite_get_commander_versions(block);
    return set_state_kind(state, SAVED_STATE_COMMANDER, GAME_ELITE_CASSETTE, "commander");
}

bool bwi_read_saved_state_file(media_walk *walk, const media_file *file, saved_state *state) {
    init_state(state, file->name, file->path);
    save_format format = bwi_identify_save_format(file->bytes, file->size);
    if (format == SAVE_FORMAT_EXILE && read_saved_game(walk, file, state))
        return true;
    if (format == SAVE_FORMAT_COMMANDER)
        return read_commander(walk, file, state);
    if (!bwi_elite_read_universe(walk, file, &state->universe))
        return false;
    snprintf(state->name, sizeof state->name, "%s", state->universe.name);
    return set_state_kind(state, SAVED_STATE_UNIVERSE, GAME_ELITE_6502SP,
                          "Elite Universe Editor scene");
}

bool bwi_read_machine_state(media_walk *walk, const media_machine *machine, saved_state *state) {
    init_state(state, machine->name, machine->path);
    state->running = bwi_recognise_running_game(walk, machine);
    return state->running &&
           set_state_kind(state, SAVED_STATE_MACHINE, state->running->id, machine->format);
}
