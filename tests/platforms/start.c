/* Starts the long runs and prints their report, with a C library or without. */
#include "long_runs.h"

static char report[REPORT_SIZE];

#if __STDC_HOSTED__

#include <stdio.h>

int main(void) {
    return !hash_long_runs(report) || fwrite(report, sizeof report, 1, stdout) != 1;
}

#elif defined(__wasm__)

const char *start(void) {
    return hash_long_runs(report) ? report : 0;
}

#else

enum { LINUX_EXIT = 1, LINUX_WRITE = 4 };

void invoke_system_call(long first, const void *second, long third, long number);

#if defined(__arm__)
__asm__(".text; .thumb_func; invoke_system_call: push {r7, lr}; mov r7, r3; svc 0; pop {r7, pc}");
#elif defined(__powerpc__)
__asm__(".text; invoke_system_call: mr 0, 6; sc; blr");
#endif

void start(void) {
    bool ok = hash_long_runs(report);
    invoke_system_call(1, report, sizeof report, LINUX_WRITE);
    invoke_system_call(!ok, 0, 0, LINUX_EXIT);
}

#endif
