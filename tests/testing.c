#include "testing.h"

#include <stdlib.h>
#include <string.h>

static struct CMUnitTest tests[256];
static size_t test_count;

void register_test(struct CMUnitTest test) {
    if (test_count == sizeof tests / sizeof tests[0]) {
        print_error("more than %zu tests in one program\n", test_count);
        abort();
    }
    tests[test_count++] = test;
}

int run_registered_tests(CMFixtureFunction group_setup, CMFixtureFunction group_teardown) {
    bool passed = test_count > 0 && _cmocka_run_group_tests("tests", tests, test_count, group_setup,
                                                            group_teardown) == 0;
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

void assert_contains(const char *string, const char *substring) {
    if (!strstr(string, substring))
        fail_msg("expected \"%s\" in: %s", substring, string);
}

void assert_recorded(const lockstep_adapter *kind) {
    bw_error error;
    if (!bwi_check_recorded_digests(kind, RECORDED, &error))
        fail_msg("%s", error.message);
}
