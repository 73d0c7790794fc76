/* Ticks any valid state. The input is a kind and a seed, which select a state in mid-run, and
 * then commands of six bytes: each sets one field, or runs ticks with some keys. */
#include "beebworld/elite_draw.h"
#include "compare/lockstep/verify.h"
#include "core/state/snapshot.h"
#include "fuzz.h"
#include "worlds.h"

#include <stdio.h>

enum { SEEDS = 12, COMMAND_SIZE = 6, MAX_TICKS = 24, MIN_TICK_COMMAND = 0xf0 };

static any_world world;

void fuzz_make_seeds(void) {
    for (int n = 0; n < WORLD_KINDS * SEEDS; n++) {
        rng_state rng = bwi_rng_seed_case(1, (uint64_t)n);
        uint8_t input[2 + 60 * COMMAND_SIZE] = {n % WORLD_KINDS, n / WORLD_KINDS};
        for (size_t i = 2; i < sizeof input; i++)
            input[i] = bwi_rng_next_byte(&rng);
        fuzz_add_seed(input, sizeof input);
    }
}

static const any_world *get_initial_world(unsigned kind, unsigned seed) {
    static any_world starts[WORLD_KINDS][SEEDS];
    static bool is_initialised;
    for (unsigned n = 0; !is_initialised && n < WORLD_KINDS * SEEDS; n++) {
        const world_kind *entry = &world_kinds[n / SEEDS];
        any_world *start = &starts[n / SEEDS][n % SEEDS];
        entry->start(start, n % SEEDS);
        world_run(entry, start, n % SEEDS, 0, 20 + 40 * (n % SEEDS), nullptr);
    }
    is_initialised = true;
    return &starts[kind][seed];
}

static bool is_elite(const world_kind *kind) {
    return kind->size == sizeof world.elite || kind->size == sizeof world.elite_game;
}

static bool is_consistent(const layout *world_layout) {
    return !world_layout ||
           (is_consistent(world_layout->inner) &&
            (!world_layout->find_violated_rule || !world_layout->find_violated_rule(&world)));
}

static bool is_valid(const world_kind *kind) {
    if (kind->size == sizeof world.elite_game)
        return bw_elite_game_check(&world.elite_game, nullptr) == BW_OK;
    return is_elite(kind) ? bw_elite_check(&world.elite, nullptr) == BW_OK
                          : bwi_layout_is_valid(kind->world_layout, &world);
}

static void set_field(const world_kind *kind, const uint8_t command[COMMAND_SIZE]) {
    unsigned group_count = 1;
    while (bwi_layout_get_group(kind->world_layout, group_count))
        group_count++;
    const field_group *group = bwi_layout_get_group(kind->world_layout, command[0] % group_count);
    void *base =
        (uint8_t *)&world + group_get_offset(group, command[1] % group_count_elements(group));
    const field *descriptor = &group->fields[command[2] % group->field_count];
    unsigned element = (command[1] << 8 | command[3]) % field_count_elements(descriptor);
    uint32_t saved_bits = bwi_field_get_bits(descriptor, base, element);
    bwi_field_set_bits(descriptor, base, element,
                       (uint32_t)command[3] << 16 | command[4] << 8 | command[5]);
    int64_t value = bwi_field_get_value(descriptor, base, element);
    if (value < bwi_field_get_min(descriptor) || value > bwi_field_get_max(descriptor) ||
        !is_consistent(kind->world_layout))
        bwi_field_set_bits(descriptor, base, element, saved_bits);
}

static void render_world(const world_kind *kind) {
    static bw_elite_screen screen;
    static uint8_t colours[BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT];
    bw_elite_pen line_callback = bw_elite_screen_pen(&screen);
    if (is_elite(kind))
        bw_elite_look(&world.elite, nullptr, &line_callback);
    else if (kind->size == sizeof world.exile_game)
        bw_exile_game_screen(&world.exile_game, colours);
}

static void print_fields_out_of_range(const layout *world_layout) {
    const field_group *group;
    for (unsigned number = 0; (group = bwi_layout_get_group(world_layout, number)); number++) {
        for (unsigned n = 0; n < group_count_elements(group) * group->field_count; n++) {
            const field *descriptor = &group->fields[n % group->field_count];
            unsigned index = n / group->field_count;
            int64_t value = bwi_field_get_value(
                descriptor, (const uint8_t *)&world + group_get_offset(group, index), 0);
            if (value < bwi_field_get_min(descriptor) || value > bwi_field_get_max(descriptor))
                fprintf(stderr, "%s[%u].%s is %d\n", group->name, index, descriptor->name,
                        (int)value);
        }
    }
}

/* A tick must lead from a valid state to a valid state, or a snapshot would not load. */
static void run_ticks(const world_kind *kind, unsigned ticks, uint32_t keys) {
    if (!is_valid(kind))
        return;
    while (ticks--)
        kind->tick(&world, keys, nullptr);
    bool is_still_valid = is_valid(kind);
    if (!is_still_valid)
        print_fields_out_of_range(kind->world_layout);
    REQUIRE(is_still_valid);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 2)
        return 0;
    const world_kind *kind = &world_kinds[bytes[0] % WORLD_KINDS];
    world = *get_initial_world(bytes[0] % WORLD_KINDS, bytes[1] % SEEDS);
    unsigned ticks = 0;
    for (const uint8_t *command = bytes + 2; command + COMMAND_SIZE <= bytes + size;
         command += COMMAND_SIZE) {
        if (command[0] < MIN_TICK_COMMAND) {
            set_field(kind, command);
        } else if (ticks < MAX_TICKS) {
            ticks += 1 + command[1] % 8;
            run_ticks(kind, 1 + command[1] % 8,
                      (uint32_t)command[2] << 24 | command[3] << 16 | command[4] << 8 | command[5]);
        }
    }
    run_ticks(kind, 1, 0);
    if (bytes[0] >= MIN_TICK_COMMAND && is_valid(kind))
        render_world(kind);
    return 0;
}
