/* A machine's memory and registers, as an emulator saved them. */
#ifndef BEEBWORLD_MEDIA_MACHINE_H
#define BEEBWORLD_MEDIA_MACHINE_H

#include <stddef.h>
#include <stdint.h>

enum {
    MACHINE_RAM_SIZE = 0x8000,
    MACHINE_BANK_COUNT = 16,
    MACHINE_BANK_SIZE = 0x4000, /* sideways memory, paged in above the RAM */
    MACHINE_ADDRESS_SPACE_SIZE = 0x10000
};

typedef struct machine_registers {
    bool are_valid; /* false for a memory dump */
    uint8_t a, x, y, s, status;
    uint16_t pc;
    uint8_t shadow_latch; /* the Master's ACCCON */
} machine_registers;

typedef struct media_machine {
    const char *format;      /* such as "jsbeeb state" */
    const char *path, *name; /* as in media_file */
    const uint8_t *memory;   /* from address 0 */
    size_t size;             /* at least MACHINE_RAM_SIZE; a dump or a second processor has more */
    const uint8_t *banks[MACHINE_BANK_COUNT]; /* NULL for one that was not saved */
    unsigned paged_bank;
    machine_registers registers;
} media_machine;

#endif
