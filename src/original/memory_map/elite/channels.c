/* Reading and writing the sound switch and channels in memory. */
#include "original/memory_map/elite/state.h"

enum { ELECTRON_CHANNELS = 2, NEW_SOUND = 0x80, PLAYING = 0x40 };

/* The Master's SOINT, &13EC, ends a sound when its count or volume reaches 0, and skips a new
 * sound at the first interrupt. The engine stores only the resulting number of interrupts. */
static uint8_t count_remaining_interrupts(const elite_symbol_table *symbols,
                                          const uint8_t *channel) {
    uint8_t count = channel[symbols->sound_counts], volume = channel[symbols->sound_volumes];
    if (!channel[symbols->sound_flags])
        return 0;
    unsigned remaining_count = channel[symbols->sound_flags] & NEW_SOUND ? 2 : 1;
    while (--count && (count & channel[symbols->sound_fades] || --volume))
        remaining_count++;
    return (uint8_t)remaining_count;
}

void bwi_elite_read_channels(bw_elite_game *game, const elite_symbol_table *symbols,
                             const uint8_t *memory) {
    game->sound = !memory[symbols->sound_switch];
    unsigned channel_count = symbols->sound_flags ? BW_ELITE_CHANNELS : ELECTRON_CHANNELS;
    for (unsigned n = 0; symbols->sound_priorities && n < channel_count; n++) {
        const uint8_t *channel = memory + n;
        game->sound_priority[n] = channel[symbols->sound_priorities];
        if (symbols->sound_flags)
            game->sound_left[n] = count_remaining_interrupts(symbols, channel);
        else /* the Electron's count ends below zero */
            game->sound_left[n] = game->sound_priority[n] ? channel[symbols->sound_counts] + 1 : 0;
    }
}

void bwi_elite_write_channels(const bw_elite_game *game, const elite_symbol_table *symbols,
                              uint8_t *memory) {
    memory[symbols->sound_switch] = game->sound ? 0 : 0xff;
    unsigned channel_count = symbols->sound_flags ? BW_ELITE_CHANNELS : ELECTRON_CHANNELS;
    for (unsigned n = 0; symbols->sound_priorities && n < channel_count; n++) {
        uint8_t *channel = memory + n, remaining_count = game->sound_left[n];
        channel[symbols->sound_priorities] = game->sound_priority[n];
        channel[symbols->sound_counts] =
            symbols->sound_flags || !remaining_count ? remaining_count : remaining_count - 1;
        if (symbols->sound_flags) {
            channel[symbols->sound_flags] = remaining_count ? PLAYING : 0;
            channel[symbols->sound_fades] = 0xff; /* The volume never decreases. */
        }
    }
}
