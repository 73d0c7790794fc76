/* Fuzzed states: against the original's recorded results, and against each other. */
#include "compare/lockstep/exile/physics/cases.h"
#include "core/exile/physics/broad_phase.h"
#include "core/exile/physics/fields.h"
#include "testing.h"

enum { CASES = 3000, SEED = 7 };

TEST(physics_matches_recorded_digests) {
    assert_recorded(&bwi_exile_physics_comparison);
}

TEST(routines_match_recorded_digests) {
    assert_recorded(&bwi_exile_routines_comparison);
}

static void generate_case(exile_case *test_case, uint64_t case_index) {
    rng_state generator = bwi_rng_seed_case(SEED, case_index);
    bwi_exile_make_case(test_case, &generator, nullptr, -1);
}

static bw_exile_world run_world_copy(bw_exile_world world, const bw_exile_data *data,
                                     uint32_t tick_count, const bw_observer *observer) {
    while (tick_count--)
        bw_exile_tick(&world, data, observer);
    return world;
}

static void count_event(void *context, const bw_event *event) {
    ((int *)context)[event->stage]++;
}

TEST(observer_preserves_state_and_receives_every_stage) {
    int event_counts[BW_EXILE_STAGE_TELEPORT + 1] = {0};
    for (uint64_t case_index = 0; case_index < CASES; case_index++) {
        exile_case test_case;
        generate_case(&test_case, case_index);
        test_case.world.forces_off = case_index % 2 ? (uint8_t)(case_index / 2) : 0;
        bw_exile_world unobserved = run_world_copy(test_case.world, &test_case.data, 20, nullptr);
        bw_exile_world observed = run_world_copy(test_case.world, &test_case.data, 20,
                                                 &(bw_observer){count_event, event_counts});
        assert_memory_equal(&unobserved, &observed, sizeof unobserved);
        assert_true(bwi_layout_is_valid(&bwi_exile_world_layout, &unobserved));
    }
    for (int stage = 0; stage <= BW_EXILE_STAGE_TELEPORT; stage++)
        assert_true(event_counts[stage] > 0);
}

TEST(precomputed_landscape_preserves_results) {
    static bw_exile_landscape landscape;
    bw_exile_precompute(&(bw_exile_data){0}, &landscape);
    for (uint64_t case_index = 0; case_index < 4 * CASES; case_index++) {
        exile_case test_case;
        generate_case(&test_case, case_index);
        test_case.world.forces_off = case_index % 4 ? 0 : (uint8_t)(case_index / 4);
        bw_exile_world expected = run_world_copy(test_case.world, &test_case.data, 20, nullptr);
        bwi_exile_toggle_landscape(&test_case, &landscape);
        bw_exile_world actual = run_world_copy(test_case.world, &test_case.data, 20, nullptr);
        bwi_exile_toggle_landscape(&test_case, &landscape);
        assert_memory_equal(&actual, &expected, sizeof actual);
    }
}

TEST(simd_broad_phase_matches_scalar) {
    int candidate_count = 0;
    for (uint64_t case_index = 0; case_index < CASES; case_index++) {
        exile_case test_case;
        generate_case(&test_case, case_index);
        exile_update update;
        bwi_exile_update_init(&update, &test_case.world, nullptr, nullptr);
        for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
            bwi_exile_load_object(&update, slot);
            update.size_limits[slot][0] = update.width;
            update.size_limits[slot][1] = update.height;
            unsigned slot_mask = exile_find_nearby_slots(&update);
            assert_int_equal(slot_mask, exile_find_nearby_slots_scalar(&update));
            candidate_count += exile_is_active(&update.object) && slot_mask != 1u << slot;
        }
    }
    assert_true(candidate_count > CASES / 2);
}

TEST(tick_many_matches_individual_ticks) {
    enum { WORLDS = 300 };
    static bw_exile_world worlds[WORLDS], expected[WORLDS];
    for (uint64_t case_index = 0; case_index < WORLDS; case_index++) {
        exile_case test_case;
        generate_case(&test_case, case_index);
        worlds[case_index] = test_case.world;
        expected[case_index] = run_world_copy(test_case.world, nullptr, 100, nullptr);
    }
    bw_exile_tick_many(worlds, WORLDS, nullptr, 100);
    assert_memory_equal(worlds, expected, sizeof worlds);
}

TEST(custom_types_with_original_parameters_preserve_results) {
    bw_exile_type types[BW_EXILE_TYPES];
    for (int type = 0; type < BW_EXILE_TYPES; type++) {
        bw_exile_object object = bwi_exile_new_object(type, 0, 0, 0);
        types[type] = bw_exile_describe(nullptr, &object);
    }
    for (uint64_t case_index = 0; case_index < CASES; case_index++) {
        exile_case test_case;
        generate_case(&test_case, case_index);
        for (bw_exile_object *object = test_case.world.objects;
             object < test_case.world.objects + BW_EXILE_SLOTS; object++)
            object->sprite = bwi_exile_types[object->type].sprite;
        bw_exile_world expected = run_world_copy(test_case.world, &test_case.data, 10, nullptr);
        test_case.data.types = types;
        test_case.data.type_count = BW_EXILE_TYPES;
        bw_exile_world actual = run_world_copy(test_case.world, &test_case.data, 10, nullptr);
        assert_memory_equal(&actual, &expected, sizeof actual);
    }
}

TEST(world_size_is_at_most_1024_bytes) {
    assert_true(sizeof(bw_exile_world) <= 1024);
}
