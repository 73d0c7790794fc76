/* All the C library that the core may ask for. */
#include <stddef.h>

void *memcpy(void *restrict destination, const void *restrict rng, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((char *)destination)[i] = ((const char *)rng)[i];
    return destination;
}

void *memset(void *destination, int value, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((char *)destination)[i] = (char)value;
    return destination;
}
