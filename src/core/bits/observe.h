/* Notifying the observer of a completed stage. */
#ifndef BEEBWORLD_CORE_BITS_OBSERVE_H
#define BEEBWORLD_CORE_BITS_OBSERVE_H

#include "beebworld/base.h"

#if defined(__GNUC__)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define UNLIKELY(condition) (condition)
#endif

/* The variadic arguments are the event's values, at least one. This is a macro so that they are
 * not evaluated when there is no observer. */
#define OBSERVE(observer, stage, slot, subject, ...)                                               \
    do {                                                                                           \
        if (UNLIKELY(observer) && (observer)->notify) {                                            \
            const bw_event event_ = {(stage), (slot), (subject), {__VA_ARGS__}};                   \
            (observer)->notify((observer)->context, &event_);                                      \
        }                                                                                          \
    } while (0)

#endif
