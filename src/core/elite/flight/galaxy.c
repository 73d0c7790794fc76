#include "core/elite/flight/galaxy.h"
#include "core/bits/bits.h"

enum { TWISTS_PER_SYSTEM = 4, LONG_NAME = 0x40, FEUDAL = 1, NEVER_RICH = 2, POOREST = 7 };

const char *const bwi_elite_government_names[] = {
    "anarchy",     "feudal",    "multi-government", "dictatorship", "communist",
    "confederacy", "democracy", "corporate-state",  nullptr};

/* The syllable for each five-bit number. */
static const char syllables[32][3] = {
    "",   "le", "xe", "ge", "za", "ce", "bi", "so", "us", "es", "ar", "ma", "in", "di", "re", "a",
    "er", "at", "en", "be", "ra", "la", "ve", "ti", "ed", "or", "qu", "an", "te", "is", "ri", "on"};

/* TT54, &2CEB: each word is the sum of the three before it. */
static void twist_seeds(elite_seeds *seeds) {
    uint16_t *words = seeds->words;
    uint16_t sum = (uint16_t)(words[0] + words[1] + words[2]);
    words[0] = words[1];
    words[1] = words[2];
    words[2] = sum;
}

void bwi_elite_advance_seeds(elite_seeds *seeds) {
    for (int i = 0; i < TWISTS_PER_SYSTEM; i++)
        twist_seeds(seeds);
}

/* Ghy, &3392: the next galaxy has every byte rotated left, so the ninth is the first again. */
static uint16_t rotate_bytes(uint16_t word) {
    return (uint16_t)((word << 1 & 0xfefe) | (word >> 7 & 0x0101));
}

elite_seeds bwi_elite_get_system_seeds(unsigned galaxy, unsigned system) {
    elite_seeds seeds = {{0x5a4a, 0x0248, 0xb753}};
    for (; galaxy; galaxy--) {
        for (unsigned i = 0; i < COUNT_OF(seeds.words); i++)
            seeds.words[i] = rotate_bytes(seeds.words[i]);
    }
    for (; system; system--)
        bwi_elite_advance_seeds(&seeds);
    return seeds;
}

int bwi_elite_find_system(unsigned galaxy, elite_chart_point position) {
    elite_seeds seeds = bwi_elite_get_system_seeds(galaxy, 0);
    for (int system = 0; system < BW_ELITE_SYSTEMS; system++, bwi_elite_advance_seeds(&seeds))
        if (elite_is_same_chart_point(elite_seeds_to_chart_point(seeds), position))
            return system;
    return -1;
}

/* cpl, &3821. `name` must be zeroed. */
static void generate_name(elite_seeds seeds, char *name) {
    char *end = name;
    for (int remaining = seeds.words[0] & LONG_NAME ? 4 : 3; remaining; remaining--) {
        for (const char *letter = syllables[get_high_byte(seeds.words[2]) % COUNT_OF(syllables)];
             *letter; letter++)
            *end++ = *letter;
        twist_seeds(&seeds);
    }
    if (end != name)
        name[0] = (char)(name[0] - 'a' + 'A');
}

/* TT24, &2E4D. Economies run from 0, rich and industrial, to 7, poor and agricultural. */
bw_elite_system bwi_elite_seeds_to_system(elite_seeds seeds) {
    bw_elite_system system = {.x = elite_seeds_to_chart_point(seeds).x,
                              .y = elite_seeds_to_chart_point(seeds).y};
    system.government = seeds.words[1] >> 3 & 7;
    system.economy = (system.y & 7) | (system.government <= FEUDAL ? NEVER_RICH : 0);
    system.tech_level =
        (uint8_t)(POOREST - system.economy + (system.x & 3) + (system.government + 1) / 2);
    generate_name(seeds, system.name);
    return system;
}

bw_status bw_elite_describe_system(unsigned galaxy, unsigned system, bw_elite_system *description) {
    if (galaxy >= BW_ELITE_GALAXIES || system >= BW_ELITE_SYSTEMS)
        return BW_INVALID;
    *description = bwi_elite_seeds_to_system(bwi_elite_get_system_seeds(galaxy, system));
    return BW_OK;
}
