#include "fuzz.h"

#include <string.h>

void fuzz_diff(const uint8_t *bytes, size_t size, bw_side reference,
               const bw_diff_options *options) {
    /* A scene may request a billion ticks, and has its own target. */
    bw_world *world = bw_world_read("input", bytes, size, nullptr, nullptr);
    bw_world_free(world);
    if (world)
        return;
    char *report;
    bw_error error = {};
    if (bw_diff((bw_side){"input", size ? (const void *)bytes : "", size}, reference, options,
                nullptr, &report, &error) == BW_CANNOT_COMPARE)
        REQUIRE(error.code != BW_ERROR_NONE && error.message[0]);
    REQUIRE(!strchr(report, '\x1b') && !strchr(error.message, '\x1b'));
    bw_free(report);
}
