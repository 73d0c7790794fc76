/* The bubble against what was recorded from the originals. */
#include "testing.h"

TEST(bubble_matches_recorded_digests) {
    assert_recorded(&bwi_elite_bubble_comparison);
}

TEST(tactics_match_recorded_digests) {
    assert_recorded(&bwi_elite_tactics_comparison);
}
