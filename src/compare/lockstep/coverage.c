#include "compare/lockstep/coverage.h"

#include <string.h>

typedef struct coverage_counts {
    unsigned reached, total;
} coverage_counts;

/* In Exile a sound's parameters follow the call that plays it. */
static unsigned get_next_instruction_address(const game_host *game, const cpu *processor,
                                             uint16_t address) {
    enum { OPCODE_JSR = 0x20, PLAY_NOISE = 0x140d, PLAY_TONE = 0x140f, SOUND_BYTES = 4 };
    int length = bwi_cpu_get_instruction_length(processor->model, processor->memory[address]);
    uint16_t target = bwi_cpu_read_word(processor, address + 1);
    if (is_exile(game->image->id) && processor->memory[address] == OPCODE_JSR &&
        (target == bwi_game_host_translate_address(game, PLAY_NOISE) ||
         target == bwi_game_host_translate_address(game, PLAY_TONE)))
        length += SOUND_BYTES;
    return address + (length ? (unsigned)length : 1);
}

elite_symbol_kind bwi_get_code_range_kind(game_id game, const code_range *range) {
    if (range->bank == IN_PLOTTER)
        return game == GAME_ELITE_6502SP ? ELITE_SYMBOL_HOST : ELITE_SYMBOL_CODE;
    return range->bank == NES_DRAWING_BANK ? ELITE_SYMBOL_DRAWING : ELITE_SYMBOL_CODE;
}

static unsigned translate_address(const game_host *game, const code_range *range,
                                  uint16_t address) {
    game_id id = game->image->id;
    bool is_end = address == range->end; /* which may be in code that one edition lacks */
    return is_exile(id) ? bwi_game_host_translate_address(game, address - is_end) + (unsigned)is_end
                        : bwi_elite_relocate_address(game->relocations,
                                                     bwi_get_code_range_kind(id, range), address);
}

static void count_range_coverage(game_host *game, const code_range *range, coverage_counts *totals,
                                 text_buffer *missed_addresses) {
    const cpu *processor = range->bank == IN_PLOTTER ? &game->plotter : &game->cpu;
    bwi_game_host_select_bank(game, range->bank);
    unsigned first = translate_address(game, range, range->first),
             end = translate_address(game, range, range->end);
    if (!first || !end) {
        bwi_text_append(missed_addresses, " (a part that was not found)");
        return;
    }
    unsigned gap_start = 0;
    bool in_gap = false;
    for (unsigned address = first, next_address; address < end; address = next_address) {
        next_address = get_next_instruction_address(game, processor, (uint16_t)address);
        totals->total++;
        totals->reached += processor->executed[address] != 0;
        if (processor->executed[address])
            continue;
        if (!in_gap)
            gap_start = address;
        in_gap = next_address < end && !processor->executed[next_address];
        if (!in_gap)
            bwi_text_printf(missed_addresses, gap_start == address ? " &%04X" : " &%04X-%04X",
                            gap_start, address);
    }
}

void bwi_coverage_print(text_buffer *out, game_host *game, const code_range *ranges) {
    coverage_counts routine_counts = {0}, totals = {0};
    text_buffer missed_addresses = {0};
    for (const code_range *range = ranges; range->name; range++) {
        count_range_coverage(game, range, &routine_counts, &missed_addresses);
        if (range[1].name && strcmp(range[1].name, range->name) == 0)
            continue;
        bwi_text_printf(out, "  %-36s %4u of %4u%s%s\n", range->name, routine_counts.reached,
                        routine_counts.total, missed_addresses.length ? "  not reached:" : "",
                        bwi_text_get_string(&missed_addresses));
        totals.reached += routine_counts.reached;
        totals.total += routine_counts.total;
        routine_counts = (coverage_counts){0};
        bwi_text_clear(&missed_addresses);
    }
    bwi_text_free(&missed_addresses);

    /* Rounded down, so that 100% means all. */
    unsigned permille = totals.total ? totals.reached * 1000 / totals.total : 0;
    bwi_text_printf(out, "  instructions reached: %u of %u (%u.%u%%)\n", totals.reached,
                    totals.total, permille / 10, permille % 10);
}
