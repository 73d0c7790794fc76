/* Applying a tick's bw_timing to the original, in place of its interrupts. */
#include "core/bits/bits.h"
#include "core/exile/game/edition.h"
#include "original/host/exile/run.h"

enum { KEY_DOWN = 0x80, READ_LENGTH = 3 };
enum { SCREAM_BEGINS = 0x24d1, SCREAM_ENDS = 0x24d4, SPEAKING = 0x9a48, SILENCE = 0xff };

/* The instructions that read a key outside the main keyboard handler. */
static const struct key_read {
    uint16_t address;
    uint32_t key;
    bool is_early;
} key_reads[] = {{0x3c03, BW_EXILE_KEY_BOOST, true},
                 {0x3848, BW_EXILE_KEY_LIE_DOWN},
                 {0x386b, BW_EXILE_KEY_BOOST}};

/* Called before and after such a read, so that the key is toggled for that read only. */
static cpu_action toggle_key(cpu *machine, void *context) {
    const exile_timing_injection *injection = context;
    const bw_timing *timing = &injection->timing;
    for (const struct key_read *read = key_reads; read < key_reads + COUNT_OF(key_reads); read++) {
        uint32_t changed_keys = read->is_early ? timing->changed_early : timing->changed_late;
        uint16_t address = bwi_exile_translate_address(injection->edition, read->address);
        if ((uint16_t)(machine->pc - address) <= READ_LENGTH && (changed_keys & read->key))
            machine->memory[bwi_exile_get_key_history_address(injection->edition, read->key)] ^=
                KEY_DOWN;
    }
    return CPU_CONTINUE;
}

static cpu_action set_speech_state(cpu *machine, void *context) {
    exile_timing_injection *injection = context;
    bool has_timing = machine->pc == SCREAM_BEGINS && injection->scream_count < BW_TIMING_SCREAMS;
    machine->memory[SPEAKING] =
        has_timing ? injection->timing.speech[injection->scream_count++] - 1 : SILENCE;
    return CPU_CONTINUE;
}

static void set_trap(cpu *machine, uint16_t address, cpu_trap_function *trap,
                     exile_timing_injection *injection, bool is_enabled) {
    address = bwi_exile_translate_address(injection->edition, address);
    if (is_enabled)
        bwi_cpu_set_trap(machine, address, trap, injection);
    else
        bwi_cpu_clear_trap(machine, address);
}

void bwi_exile_inject_timing(cpu *machine, exile_timing_injection *injection, bool is_enabled) {
    for (size_t n = 0; n < COUNT_OF(key_reads); n++) {
        set_trap(machine, key_reads[n].address, toggle_key, injection, is_enabled);
        set_trap(machine, key_reads[n].address + READ_LENGTH, toggle_key, injection, is_enabled);
    }
    if (!bwi_exile_editions[injection->edition].has_speech)
        return;
    set_trap(machine, SCREAM_BEGINS, set_speech_state, injection, is_enabled);
    set_trap(machine, SCREAM_ENDS, set_speech_state, injection, is_enabled);
}
