/* The only two C library functions that the core uses. */
#ifndef BEEBWORLD_CORE_BITS_MEMORY_H
#define BEEBWORLD_CORE_BITS_MEMORY_H

#if __STDC_HOSTED__
#include <string.h>
#else
#include <stddef.h>
void *memcpy(void *restrict destination, const void *restrict source, size_t size);
void *memset(void *destination, int value, size_t size);
#endif

#endif
