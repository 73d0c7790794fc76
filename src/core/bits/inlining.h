/* Inlining hints for a tick's hot loops. They change no result, and apply across files that the
 * build compiles as one unit; see cmake/sources.cmake. */
#ifndef BEEBWORLD_CORE_BITS_INLINING_H
#define BEEBWORLD_CORE_BITS_INLINING_H

#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define INLINE_CALLEES __attribute__((flatten))
/* For large functions that are rarely called or have many call sites. */
#define OUT_OF_LINE __attribute__((noinline))
#else
#define INLINE_CALLEES
#define OUT_OF_LINE
#endif

#endif
