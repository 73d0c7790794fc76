/* cmocka with self-registering tests, and assertions for any test. */
#ifndef BEEBWORLD_TESTING_H
#define BEEBWORLD_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "compare/lockstep/verify.h"

/* Defines and registers a test. `setup` is a cmocka fixture function that runs before it. */
#define TEST_WITH_SETUP(name, setup)                                                               \
    static void name(void **);                                                                     \
    [[gnu::constructor]] static void register_##name(void) {                                       \
        register_test((struct CMUnitTest){#name, name, setup});                                    \
    }                                                                                              \
    static void name(void **)
#define TEST(name) TEST_WITH_SETUP(name, nullptr)

void register_test(struct CMUnitTest test);

/* Runs every registered test and returns the exit status. Either fixture may be NULL. A program
 * that defines no `main` calls this with neither. */
int run_registered_tests(CMFixtureFunction group_setup, CMFixtureFunction group_teardown);

void assert_contains(const char *string, const char *substring);

/* Asserts that the engine gives the digests in tests/recorded, for each game that `kind` has. */
void assert_recorded(const lockstep_adapter *kind);

#endif
