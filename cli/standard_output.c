#include "standard_output.h"

#include <errno.h>
#include <string.h>

/* The errno of the first failed write, saved because main reports it later. */
static int first_errno;

static bool print_bytes(const char *bytes, size_t size) {
    if (size && fwrite(bytes, size, 1, stdout) != 1 && !first_errno)
        first_errno = errno;
    return !ferror(stdout);
}

bool print_text(const text_buffer *lines) {
    return print_bytes(lines->chars, lines->length);
}

bool print_string(const char *lines) {
    return print_bytes(lines, strlen(lines));
}

bool flush_standard_output(bw_error *error) {
    if (fflush(stdout) != 0 && !first_errno)
        first_errno = errno;
    if (!ferror(stdout))
        return true;
    return bwi_set_error(error, BW_ERROR_IO, "standard output: %s",
                         first_errno ? strerror(first_errno) : "write error");
}
