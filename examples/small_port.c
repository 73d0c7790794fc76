/* A small port that does not use the library: Exile's free fall and its random generator. It loses
 * a carry unless it is given --fixed, and docs/porting.md tracks that down.
 *
 *     small_port [--fixed]          the start of the scene boulder-shaft, as a trace
 *     small_port [--fixed] answer   its answers to exile-random's vectors, as CSV */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static bool is_fixed, carry;
static uint8_t seeds[4];

static uint8_t add_with_carry(uint8_t a, uint8_t b) {
    int sum = a + b + carry;
    carry = sum > 255;
    return (uint8_t)sum;
}

static uint8_t draw_random(uint8_t input) {
    uint8_t sum = add_with_carry(input, seeds[3]);
    sum = seeds[0] = add_with_carry(sum, seeds[0]);
    sum = seeds[2] = add_with_carry(sum, seeds[2]);
    sum = seeds[1] = add_with_carry(sum, seeds[1]);
    return seeds[3] = is_fixed ? add_with_carry(sum, seeds[3]) : (uint8_t)(sum + seeds[3]);
}

static void trace_fall(void) {
    int y = 20736, vy = 0, energy = 255;
    puts("tick,slot,y,vy,random_0,random_1,random_2,random_3");
    for (int tick = 1; tick <= 60; tick++) {
        y += vy;
        carry = false;
        draw_random((uint8_t)energy);
        vy += tick % 16 != 0; /* inertia undoes gravity on every sixteenth tick */
        printf("%d,1,%d,%d,%d,%d,%d,%d\n", tick, y, vy, seeds[0], seeds[1], seeds[2], seeds[3]);
    }
}

static void answer_vectors(void) {
    puts("case,result");
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        int number, input, carry_in;
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
        if (sscanf(line, "%d,%hhu,%hhu,%hhu,%hhu,%d,%d", &number, &seeds[0], &seeds[1], &seeds[2],
                   &seeds[3], &input, &carry_in) != 7)
            continue;
        carry = carry_in;
        printf("%d,%d\n", number, draw_random((uint8_t)input));
    }
}

int main(int argc, char **argv) {
    is_fixed = argc > 1 && strcmp(argv[1], "--fixed") == 0;
    if (argc > 1 + is_fixed)
        answer_vectors();
    else
        trace_fall();
    return 0;
}
