#include "original/loader/running_game.h"

#include "original/loader/elite/running_game.h"
#include "original/loader/exile/tables.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IDENTIFICATION_WORK = 32 * GAME_MEMORY_SIZE };

static bool identify_game(media_walk *walk, running_game *running) {
    return bwi_media_charge_work(walk, IDENTIFICATION_WORK) &&
           (bwi_exile_is_running(running->memory, &running->id, &running->has_data) ||
            bwi_elite_is_running(running));
}

/* The game's bank is nearly always the one paged in, so that is tried first. */
running_game *bwi_recognise_running_game(media_walk *walk, const media_machine *machine) {
    running_game *running = bwi_calloc_or_exit(sizeof *running);
    running->registers = machine->registers;
    memcpy(running->memory, machine->memory, machine->size);
    if (!identify_game(walk, running)) {
        free(running);
        return nullptr;
    }
    bool uses_bank = running->id == GAME_EXILE_ENHANCED || running->id == GAME_ELITE_MASTER;
    for (unsigned n = 0; uses_bank && !running->has_data && n < MACHINE_BANK_COUNT; n++) {
        const uint8_t *bank = machine->banks[(machine->paged_bank + n) % MACHINE_BANK_COUNT];
        if (bank) {
            memcpy(running->memory + SIDEWAYS_ADDRESS, bank, MACHINE_BANK_SIZE);
            identify_game(walk, running);
        }
    }
    if (uses_bank && !running->has_data)
        memset(running->memory + SIDEWAYS_ADDRESS, 0, MACHINE_BANK_SIZE);
    if (!is_exile(running->id)) {
        bwi_media_charge_work(walk, 4 * IDENTIFICATION_WORK);
        bwi_elite_resolve_running_symbols(running);
    }
    return running;
}

game_image *bwi_create_running_game_image(const running_game *running, const char *path) {
    if (!running->has_data)
        return nullptr;
    game_image *image = bwi_calloc_or_exit(sizeof *image);
    image->id = running->id;
    image->is_from_machine_state = true;
    image->has_unknown_rules = running->has_unknown_rules;
    strcpy(image->variant, running->has_unknown_rules ? "modified, in a running machine"
                                                      : "read from a running machine");
    snprintf(image->path, sizeof image->path, "%s", path);
    memcpy(image->memory, running->memory, sizeof image->memory);
    if (is_exile(image->id))
        bwi_exile_set_art_addresses(image);
    else
        bwi_elite_install_blueprints(image, running);
    snprintf(image->fingerprint, sizeof image->fingerprint, "%016" PRIx64,
             bwi_compute_game_fingerprint(image));
    return image;
}
