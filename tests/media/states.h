/* Serialises a machine in each emulator's format, for tests and fuzzer seeds. */
#ifndef BEEBWORLD_TESTS_MEDIA_STATES_H
#define BEEBWORLD_TESTS_MEDIA_STATES_H

#include "media/machine.h"
#include "util/text.h"

/* `memory` is 64 KB. Its third quarter is saved as sideways bank 5 if the format has banks. With
 * `is_second_processor`, all of it is the second processor's RAM. */
typedef struct test_machine {
    const uint8_t *memory;
    machine_registers registers;
    bool is_second_processor;
    const text_buffer *disc; /* for jsbeeb to embed, or NULL */
    size_t extra_ram_size;   /* of B-em's second processor, beyond 64 KB */
} test_machine;

text_buffer make_jsbeeb_state(test_machine machine);
/* The format of version 4, with deflated arrays and sideways RAM, labelled as `version`. */
text_buffer make_deflated_jsbeeb_state(test_machine machine, int version);
/* `ram_board_mode` is 0 for no Master RAM Board, 1 for its turbo mode, or 2 for its shadow mode. */
text_buffer make_elkulator_state(test_machine machine, int ram_board_mode);
text_buffer make_bem_state(test_machine machine, char format); /* '1', '2' or '3' */
text_buffer make_beebem_state(test_machine machine);
text_buffer make_electron_state(test_machine machine);

#endif
