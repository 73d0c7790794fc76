/* The linker takes this from the support library only for a program that has no `main`. */
#include "testing.h"

int main(void) {
    return run_registered_tests(nullptr, nullptr);
}
