/* Recognising a blueprint by its structure, and using one to recover a scrambled file's key. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_ELITE_SCRAMBLING_H
#define BEEBWORLD_ORIGINAL_LOADER_ELITE_SCRAMBLING_H

#include <stddef.h>
#include <stdint.h>

typedef enum scramble_method {
    SCRAMBLED_BY_CONSTANT,      /* XORed with one byte, which may be zero: the disc's loader */
    SCRAMBLED_BY_ADDRESS,       /* XORed with the low byte of its address: the cassette */
    SCRAMBLED_BY_KEYED_ADDRESS, /* and with a key too: the second processor */
    SCRAMBLED_BY_CHAIN,         /* each byte has the next added: the Master */
    SCRAMBLE_METHOD_COUNT
} scramble_method;

/* Returns whether the header at `offset` has consistent counts, and edges with valid vertices. */
bool bwi_elite_is_blueprint(const uint8_t *bytes, size_t size, size_t offset);

/* Unscrambles `stored` into `plaintext`. Returns false if `method` yields no blueprint. */
bool bwi_elite_unscramble(scramble_method method, const uint8_t *stored, size_t size,
                          uint8_t *plaintext);

#endif
