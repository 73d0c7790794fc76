#include "original/host/game_host.h"

#include "original/memory_map/exile/state.h"
#include "util/text.h"

#include <string.h>

enum { DEFAULT_MAX_CYCLES = 20000000, MAPPER_WIDTH = 5 };

void bwi_game_host_select_bank(game_host *host, unsigned bank) {
    enum { ADDRESS = GAME_NES_BANK_ADDRESS, SIZE = GAME_NES_BANK_SIZE };
    if (host->image->id != GAME_ELITE_NES)
        return;
    cpu *nes = &host->cpu;
    mapper *paging = &host->mapper;
    nes->memory[host->symbols.bank] = (uint8_t)bank;
    paging->bits = paging->write_count = 0;
    if (bank == paging->bank)
        return;
    memcpy(paging->traps[paging->bank], nes->trap_indices + ADDRESS, SIZE);
    memcpy(paging->executed[paging->bank], nes->executed + ADDRESS, SIZE);
    memcpy(nes->memory + ADDRESS, host->image->banks[bank], SIZE);
    memcpy(nes->trap_indices + ADDRESS, paging->traps[bank], SIZE);
    memcpy(nes->executed + ADDRESS, paging->executed[bank], SIZE);
    paging->bank = bank;
}

/* The MMC1 receives a bank number one bit per write. */
static void write_mapper(cpu *, uint16_t, uint8_t value, void *context) {
    game_host *host = context;
    host->mapper.bits |= (value & 1U) << host->mapper.write_count;
    if (++host->mapper.write_count == MAPPER_WIDTH)
        bwi_game_host_select_bank(host, host->mapper.bits % GAME_NES_BANKS);
}

bool bwi_locate_game(const game_image *image, located_game *located, bw_error *error) {
    *located = (located_game){image};
    if (!image->has_code)
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED,
                             "it differs too much from every release for its code to be loaded");
    if (is_exile(image->id))
        return true;
    bwi_elite_find_relocations(image, &located->relocations);
    return bwi_elite_resolve_symbols(&located->relocations, &located->symbols, error);
}

game_host *bwi_game_host_new(const located_game *game) {
    const game_image *image = game->image;
    game_host *host = bwi_calloc_or_exit(sizeof *host);
    host->image = image;
    host->relocations = &game->relocations;
    host->symbols = game->symbols;
    host->max_cycles = DEFAULT_MAX_CYCLES;
    bwi_cpu_init(&host->cpu, is_exile(image->id) ? CPU_6502 : bwi_elite_get_cpu_model(image->id));
    memcpy(host->cpu.memory, image->memory, CPU_MEMORY_SIZE);
    if (image->id == GAME_ELITE_NES) {
        host->mapper.bank = NES_DRAWING_BANK;
        bwi_cpu_hook_writes(&host->cpu, 0xff, 0xff, write_mapper, host);
    }
    return host;
}

uint16_t bwi_game_host_translate_address(const game_host *host, uint16_t address) {
    return bwi_exile_translate_address(host->image->id, address);
}

void bwi_game_host_record_result(game_host *host, cpu_result result) {
    if (!host->fault && result != CPU_DONE && result != CPU_STOPPED)
        host->fault = bwi_cpu_describe_result(result);
}

void bwi_game_host_call_routine(game_host *host, uint16_t routine) {
    host->cpu.s = 0xff;
    if (!host->fault)
        bwi_game_host_record_result(host, bwi_cpu_call(&host->cpu, routine, host->max_cycles));
}

void bwi_game_host_run_range(game_host *host, uint16_t start_address, uint16_t end_address) {
    if (host->fault)
        return;
    host->cpu.s = 0xff;
    host->cpu.pc = start_address;
    bwi_game_host_record_result(host, bwi_cpu_run_until(&host->cpu, end_address, host->max_cycles));
}
