/* The container formats of emulator states. fuzz_saved_state covers their contents. */
#include "fuzz.h"
#include "media/states.h"

void fuzz_make_seeds(void) {
    static const uint8_t memory[MACHINE_ADDRESS_SPACE_SIZE] = {1, 2, 3};
    text_buffer disc = make_small_disc(false);
    test_machine host = {memory, .disc = &disc}, second = {memory, .is_second_processor = true};
    fuzz_add_text_seed(make_jsbeeb_state(host));
    fuzz_add_text_seed(make_jsbeeb_state(second));
    fuzz_add_text_seed(make_bem_state(host, '1'));
    fuzz_add_text_seed(make_bem_state(host, '2'));
    fuzz_add_text_seed(make_bem_state(second, '3'));
    fuzz_add_text_seed(make_beebem_state(second));
    fuzz_add_text_seed(make_electron_state(host));
    bwi_text_free(&disc);
}

static bool ignore_file(media_walk *, const media_file *) {
    return false;
}

static unsigned get_file_cost(media_walk *walk, const media_file *file) {
    return ignore_file(walk, file);
}

static void end_volume(media_walk *) {
}

/* Reads the last byte of each buffer, for the sanitizer to check. */
static bool check_machine(media_walk *walk, const media_machine *machine) {
    volatile uint8_t *last_byte = walk->context;
    REQUIRE(machine->format && machine->size >= MACHINE_RAM_SIZE &&
            machine->size <= MACHINE_ADDRESS_SPACE_SIZE);
    *last_byte = machine->memory[machine->size - 1];
    for (int bank = 0; bank < MACHINE_BANK_COUNT; bank++)
        *last_byte = machine->banks[bank] ? machine->banks[bank][MACHINE_BANK_SIZE - 1] : 0;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const media_visitor client = {ignore_file, get_file_cost, end_volume, check_machine};
    media_walk walk = {&client, &(uint8_t){0}};
    bwi_media_walk_bytes(&walk, "mine", bytes, size);
    return 0;
}
