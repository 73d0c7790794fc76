/* Generates drawing cases. Most of a fuzzed bubble is out of view, so some ships are moved into
 * it. */
#include "compare/lockstep/elite/draw/cases.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/slots.h"
#include "core/elite/models/models.h"

#include <string.h>

#define DRAWING_SEED UINT64_C(0xd4a3)

static uint8_t fuzz_face(rng_state *rng, const bw_elite_model *model) {
    unsigned face = bwi_rng_next_below(rng, model->face_count + 1U);
    return (uint8_t)(face < model->face_count ? face : BW_ELITE_ANY_FACE);
}

static uint8_t fuzz_visibility(rng_state *rng) {
    return (uint8_t)(bwi_rng_next_one_in(rng, 4) ? bwi_rng_next_below(rng, 32) : 31);
}

static void fuzz_vector(rng_state *rng, int16_t vector[AXIS_COUNT], int size) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        vector[axis] =
            (int16_t)(bwi_rng_next_one_in(rng, 5) ? 0 : bwi_rng_next_between(rng, -size, size));
}

/* The model is not a valid solid: its edges may be visible without their vertices, and its sums
 * overflow. */
static void fuzz_model(rng_state *rng, elite_stored_model *stored) {
    bwi_elite_init_stored_model(stored);
    bw_elite_model *model = &stored->model;
    int size = bwi_rng_next_one_in(rng, 3) ? 255 : 60;
    model->face_count = (uint8_t)bwi_rng_next_below(rng, BW_ELITE_MAX_FACES + 1);
    model->vertex_count =
        (uint8_t)bwi_rng_next_between(rng, 1, bwi_rng_next_one_in(rng, 8) ? 42 : 8);
    model->edge_count = (uint8_t)bwi_rng_next_between(rng, 1, 14);
    model->dot_distance = (uint8_t)bwi_rng_next_below(rng, 100);
    model->normal_shift = (uint8_t)bwi_rng_next_below(rng, 5);
    model->gun_vertex = (uint8_t)bwi_rng_next_below(rng, model->vertex_count);
    for (unsigned number = 0; number < model->face_count; number++) {
        fuzz_vector(rng, stored->faces[number].normal, size);
        stored->faces[number].visibility = fuzz_visibility(rng);
    }
    for (unsigned number = 0; number < model->vertex_count; number++) {
        fuzz_vector(rng, stored->vertices[number].at, size);
        for (int index = 0; index < 4; index++)
            stored->vertices[number].faces[index] = fuzz_face(rng, model);
        stored->vertices[number].visibility = fuzz_visibility(rng);
    }
    for (unsigned number = 0; number < model->edge_count; number++) {
        for (int end = 0; end < 2; end++) {
            stored->edges[number].vertices[end] =
                (uint8_t)bwi_rng_next_below(rng, model->vertex_count);
            stored->edges[number].faces[end] = fuzz_face(rng, model);
        }
        stored->edges[number].visibility = fuzz_visibility(rng);
    }
}

static void choose_models(rng_state *rng, const elite_case *bubble_case, bool uses_game_models,
                          elite_draw_case *test_case) {
    const bw_elite_bubble *bubble = &test_case->bubble;
    memset(&test_case->data, 0, sizeof test_case->data);
    test_case->custom_blueprint = bubble_case->custom_blueprint;
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++) {
        if (!uses_game_models && !elite_is_body(bubble->slots[slot])) {
            unsigned type = bwi_elite_get_model_type(bubble, bubble->slots[slot]);
            test_case->data.models[type] = elite_get_built_in_model(type);
        }
    }
    for (unsigned type = 1; type < BW_ELITE_SHIP_TYPES; type++) {
        if (bubble_case->data.blueprints[type]) {
            fuzz_model(rng, &test_case->custom_model);
            test_case->data.blueprints[type] = &test_case->custom_blueprint;
            test_case->data.models[type] = &test_case->custom_model.model;
        }
    }
}

/* A few short lines represent the previous frame's. A dot's count is one short, except on the
 * second processor, where the last byte would then depend on what was sent before. */
static void fuzz_heap(rng_state *rng, const elite_style *style, uint8_t *heap, unsigned size) {
    unsigned lines = bwi_rng_next_below(rng, 4);
    lines = 4 * lines < size ? lines : 1;
    heap[0] = (uint8_t)(4 * lines + (!bwi_rng_next_one_in(rng, 4) || style->sends_lines));
    for (uint8_t *line = heap + 1; line < heap + 1 + 4 * lines; line += 4) {
        unsigned range = bwi_rng_next_one_in(rng, 8) ? 256 : 12;
        line[0] = bwi_rng_next_byte(rng);
        line[1] = (uint8_t)bwi_rng_next_below(rng, BW_ELITE_VIEW_HEIGHT);
        line[2] = (uint8_t)(line[0] ^ bwi_rng_next_below(rng, range));
        line[3] = (uint8_t)((line[1] + bwi_rng_next_below(rng, range)) % BW_ELITE_VIEW_HEIGHT);
    }
}

static uint32_t fuzz_offset(rng_state *rng, uint32_t z) {
    uint32_t size = bwi_rng_next_below(rng, bwi_rng_next_one_in(rng, 4) ? z : z / 2 + 1);
    if (bwi_rng_next_one_in(rng, 12))
        size = 0;
    else if (bwi_rng_next_one_in(rng, 12))
        size = z / 2 - bwi_rng_next_below(rng, z / 64 + 1); /* at the side of the screen */
    return size | (bwi_rng_next_one_in(rng, 2) ? SIGN24 : 0);
}

static void bring_into_view(rng_state *rng, bw_elite_bubble *bubble, unsigned slot) {
    static const uint8_t ship_bits[] = {2, 7, 8, 9, 9, 10, 10, 11, 12, 13, 14, 15, 16};
    static const uint8_t body_bits[] = {15, 16, 17, 17, 18, 18, 19, 20, 21, 22};
    static const uint8_t inverse_views[] = {BW_ELITE_FRONT, BW_ELITE_REAR, BW_ELITE_RIGHT,
                                            BW_ELITE_LEFT};
    unsigned bits = elite_is_body(bubble->slots[slot])
                        ? body_bits[bwi_rng_next_below(rng, COUNT_OF(body_bits))]
                        : ship_bits[bwi_rng_next_below(rng, COUNT_OF(ship_bits))];
    bw_elite_ship view_space_ship = {0};
    uint32_t z = 1 + bwi_rng_next_below(rng, (1U << bits) - 1);
    view_space_ship.position[AXIS_X] = fuzz_offset(rng, z);
    view_space_ship.position[AXIS_Y] = fuzz_offset(rng, z);
    view_space_ship.position[AXIS_Z] = z;
    if (bwi_rng_next_one_in(rng, 50))
        view_space_ship.position[bwi_rng_next_below(rng, 2)] |= 0x10000
                                                                << bwi_rng_next_below(rng, 7);
    bwi_elite_transform_to_view(&view_space_ship, inverse_views[bubble->player.view]);
    memcpy(bubble->ships[slot].position, view_space_ship.position, sizeof view_space_ship.position);
}

void bwi_elite_make_draw_case(const elite_case_options *options, uint64_t index,
                              const elite_case *bubble_case, bool uses_game_models,
                              elite_draw_case *test_case) {
    rng_state rng = bwi_rng_seed_case(options->seed ^ DRAWING_SEED, index);
    bw_elite_bubble *bubble = &test_case->bubble;
    *bubble = bubble_case->bubble;
    bool prefers_game_models = bwi_rng_next_one_in(&rng, 2);
    choose_models(&rng, bubble_case, prefers_game_models && uses_game_models, test_case);

    unsigned population = bwi_elite_count_occupied_slots(bubble),
             chosen_slot = bwi_rng_next_below(&rng, population + 1);
    for (unsigned slot = 0; slot < population; slot++) {
        uint8_t *heap = bwi_elite_get_heap(bubble, slot);
        if (heap)
            fuzz_heap(&rng, &bwi_elite_styles[bubble->version], heap,
                      elite_get_blueprint(bubble, &test_case->data, bubble->slots[slot]).heap_size);
        if (slot == chosen_slot || bwi_rng_next_one_in(&rng, 12))
            bring_into_view(&rng, bubble, slot);
    }
    if (bubble->slots[ELITE_SUN_SLOT] == BW_ELITE_SUN &&
        !bwi_elite_styles[bubble->version].simple_bodies && elite_get_version(bubble)->heap_top)
        bwi_elite_reset_sun_rows(bubble);

    for (size_t seed = 0; seed < sizeof bubble->random; seed++)
        bubble->random[seed] = bwi_rng_next_byte(&rng);
    bubble->facing_residue = bwi_rng_next_byte(&rng);
    test_case->frame_count = bwi_rng_next_byte(&rng);
    test_case->drawn_frame_count = bwi_rng_next_one_in(&rng, 6) ? 2 : 1;
    int range = 4 << bwi_rng_next_below(&rng, 15);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        test_case->drift[axis] = bwi_rng_next_between(&rng, -range, range);
}

void bwi_elite_apply_drift(const elite_draw_case *test_case, unsigned frame, bw_elite_ship *ship) {
    for (int axis = 0; frame && axis < AXIS_COUNT; axis++)
        ship->position[axis] =
            elite_add24(ship->position[axis], bw_elite_coordinate(test_case->drift[axis])).value;
}
