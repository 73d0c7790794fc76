/* Compares the native arithmetic and tables with the 6502's algorithms, over all inputs. */
#include "core/elite/bubble/arithmetic.h"
#include "core/elite/bubble/random.h"
#include "testing.h"

static const elite_version *const cassette = &bwi_elite_versions[BW_ELITE_CASSETTE];
static const elite_version *const master = &bwi_elite_versions[BW_ELITE_MASTER];
static const elite_version *const nes = &bwi_elite_versions[BW_ELITE_NES];

/* Adds `multiplicand` for each set bit of `multiplier`, in an 8-bit accumulator that shifts
 * right. Returns the accumulator above the `bit_count` bits shifted out. */
static uint32_t multiply_by_shifting(uint32_t multiplier, int bit_count, uint8_t multiplicand) {
    uint8_t high = 0;
    uint32_t low = 0;
    for (int bit = 0; bit < bit_count; bit++) {
        carry_result sum = add8(high, multiplier >> bit & 1 ? multiplicand : 0, false);
        carry_result shifted = rotate_right(sum.value, sum.carry);
        high = shifted.value;
        low |= (uint32_t)shifted.carry << bit;
    }
    return (uint32_t)high << bit_count | low;
}

TEST(native_products_equal_shift_and_add) {
    for (unsigned a = 0; a < 256; a++) {
        for (unsigned b = 0; b < 256; b++) {
            assert_int_equal(elite_multiply_fraction(cassette, a, b, false).value,
                             multiply_by_shifting(a, 8, b) >> 8);
            assert_int_equal(elite_multiply8(a, b) & MAGNITUDE16,
                             multiply_by_shifting(a & MAGNITUDE8, 7, b & MAGNITUDE8));
        }
    }
    for (uint32_t magnitude = 0; magnitude <= 0xffff; magnitude++)
        for (unsigned rate = 0; rate <= MAGNITUDE8; rate++)
            if (multiply_by_shifting(magnitude, 16, rate) != magnitude * rate)
                fail_msg("%u times %u", (unsigned)magnitude, rate);
}

TEST(zero_has_two_signs) {
    assert_int_equal(elite_multiply8(SIGN8, 5), SIGN16);
    assert_int_equal(elite_multiply8(5, SIGN8), 0);
    assert_int_equal(elite_add16(SIGN16 | 7, 7), SIGN16);
    assert_int_equal(elite_add16(7, SIGN16 | 7), 0);
    assert_int_equal(elite_move_coordinate(SIGN24 | 9, false, 9), SIGN24);
}

TEST(overflow_sets_sign_or_is_discarded) {
    assert_int_equal(elite_move_coordinate(MAGNITUDE24, false, 3), SIGN24 | 2);
    assert_int_equal(elite_add24(MAGNITUDE24, 3).value, 2);
}

static uint8_t divide_by_shifting(uint8_t a, uint8_t b, bool keep_top_bit) {
    unsigned quotient = 0;
    for (int bit = 0; bit < 8; bit++) {
        carry_result doubled = rotate_left(a, false);
        bool quotient_bit = doubled.value >= b || (keep_top_bit && doubled.carry);
        a = (uint8_t)(doubled.value - (quotient_bit ? b : 0));
        quotient = quotient << 1 | quotient_bit;
    }
    return (uint8_t)quotient;
}

TEST(native_ratios_equal_long_division) {
    for (unsigned a = 0; a < 256; a++) {
        for (unsigned b = 0; b < 256; b++) {
            assert_int_equal(bwi_elite_compute_ratio(cassette, a, b),
                             a >= b ? 255 : divide_by_shifting(a, b, true));
            assert_int_equal(bwi_elite_compute_lossy_ratio(a, b), divide_by_shifting(a, b, false));
        }
    }
}

TEST(square_roots_round_down) {
    for (unsigned square = 0; square <= 0xffff; square++) {
        unsigned root = bwi_elite_compute_square_root(square);
        assert_in_range(square, root * root, root * root + 2 * root);
    }
}

/* Each squaring yields one more binary digit. */
static double compute_log2(double number) {
    double result = 0, digit = 1;
    for (int digit_index = 0; digit_index < 40; digit_index++) {
        while (number >= 2) {
            number /= 2;
            result += digit;
        }
        number *= number;
        digit /= 2;
    }
    return result;
}

TEST(logarithm_tables_match_formulas) {
    for (unsigned number = 1; number < 256; number++) {
        double exact = 8192 * compute_log2(number);
        assert_int_equal(bwi_elite_logarithms[number], (unsigned)(2 * exact + 1) / 2);
        assert_int_equal(bwi_elite_fine_logarithms[number],
                         (unsigned)exact - (number == 8 || number == 64));
    }
    for (unsigned step = 0; step < COUNT_OF(bwi_elite_powers); step++) {
        assert_true(64 * compute_log2(bwi_elite_powers[step]) <= step);
        assert_true(64 * compute_log2(bwi_elite_powers[step] + 1) > step);
    }
}

TEST(multiplication_differs_by_version) {
    bool master_differs = false, nes_differs = false;
    for (unsigned a = 0; a < 256; a++) {
        for (unsigned b = 0; b < 256; b++) {
            unsigned exact = a * b / 256,
                     coarse = elite_multiply_fraction(master, a, b, false).value;
            unsigned fine = elite_multiply_fraction(nes, a, b, false).value;
            assert_in_range(exact, coarse ? coarse - 1 : 0, coarse + 6);
            assert_in_range(exact, fine, fine + 3);
            master_differs |= coarse != exact;
            nes_differs |= fine != coarse;
        }
    }
    assert_true(master_differs && nes_differs);
}

TEST(direction_has_length_96) {
    uint8_t direction[AXIS_COUNT];
    bwi_elite_compute_direction(cassette, (const uint32_t[]){300, 0, SIGN24 | 400}, direction);
    assert_in_range(direction[AXIS_X], 56, 58);
    assert_int_equal(direction[AXIS_Y], 0);
    assert_in_range(direction[AXIS_Z], SIGN8 | 75, SIGN8 | 78);
}

TEST(input_carry_changes_random_state) {
    uint8_t clear_carry_seeds[] = {1, 2, 3, 4}, set_carry_seeds[] = {1, 2, 3, 4};
    elite_random_result random = elite_next_random(clear_carry_seeds, false);
    assert_int_equal(random.value, 6);
    assert_int_equal(random.previous, 2);
    assert_memory_equal(clear_carry_seeds, ((uint8_t[]){5, 6, 2, 2}), 4);
    elite_next_random(set_carry_seeds, true);
    assert_memory_equal(set_carry_seeds, ((uint8_t[]){6, 6, 3, 2}), 4);
}

/* bwi_elite_tidy_ship divides by the first component that satisfies this. */
TEST(normalised_vector_has_large_x_or_y_or_nonzero_z) {
    for (unsigned packed = 0; packed < 1 << 21; packed++) {
        uint8_t vector[AXIS_COUNT] = {packed & MAGNITUDE8, packed >> 7 & MAGNITUDE8, packed >> 14};
        bwi_elite_normalise_vector(vector);
        assert_true(vector[AXIS_X] >= 32 || vector[AXIS_Y] >= 32 || vector[AXIS_Z]);
    }
}
