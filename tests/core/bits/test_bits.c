#include "testing.h"

#include "core/bits/bits.h"

TEST(sum_above_255_sets_carry) {
    assert_int_equal(add8(200, 55, false).value, 255);
    assert_false(add8(200, 55, false).carry);
    assert_int_equal(add8(200, 55, true).value, 0);
    assert_true(add8(200, 55, true).carry);
}

TEST(clear_carry_means_borrow) {
    assert_int_equal(sub8(5, 5, true).value, 0);
    assert_true(sub8(5, 5, true).carry);
    assert_int_equal(sub8(5, 5, false).value, 255);
    assert_false(sub8(5, 5, false).carry);
}

TEST(overflow_matches_int_arithmetic) {
    for (int a = -128; a < 128; a++) {
        for (int b = -128; b < 128; b++) {
            assert_int_equal(has_add8_overflow((uint8_t)a, (uint8_t)b, true),
                             a + b + 1 > 127 || a + b + 1 < -128);
        }
    }
}

TEST(rotate_right_inverts_rotate_left) {
    for (int bits = 0; bits < 512; bits++) {
        carry_result rotated = rotate_left((uint8_t)bits, bits >> 8);
        carry_result restored = rotate_right(rotated.value, rotated.carry);
        assert_int_equal(restored.value | restored.carry << 8, bits);
    }
}

TEST(halving_rounds_down) {
    assert_int_equal(to_int8(halve_signed((uint8_t)-3).value), -2);
    assert_int_equal(to_int8(halve_signed(3).value), 1);
    assert_int_equal(abs8(0x80), 128);
}

TEST(min_max_clamp_and_sign_return_expected_values) {
    assert_int_equal(min_int(-3, 2), -3);
    assert_int_equal(max_int(-3, 2), 2);
    for (int value = -3; value <= 3; value++) {
        assert_int_equal(clamp_int(value, -1, 2), ((int[]){-1, -1, -1, 0, 1, 2, 2})[value + 3]);
        assert_int_equal(apply_sign(value, abs_int(value)), value);
    }
    assert_int_equal(abs_int(-3), 3);
    assert_int_equal(apply_sign(0, 5), 5);
}
