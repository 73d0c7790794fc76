/* Compares drawing with the original's, in each initial state of the bubble's comparison. */
#include "compare/lockstep/elite/draw/display.h"
#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/slots.h"

#include <inttypes.h>
#include <string.h>

enum { SHIPS, REAL_SHIPS, PLANETS, SUNS, BLIPS, STROKES };
static const char *const counter_names[] = {
    "ships in view", "of those, with the game's wireframes", "planets", "suns", "blips", "lines",
    nullptr};

typedef struct drawing_context {
    elite_display display;
    elite_draw_case test_case;
    /* The original reads its own blueprints, and the engine a copy of them. */
    elite_model_storage model_storage[GAME_SHIP_SETS];
    bw_elite_data game_data[GAME_SHIP_SETS];
} drawing_context;

static bool open_drawing(comparison_run *run, bw_error *error) {
    drawing_context *context = run->context;
    bwi_elite_open_drawing(&context->display, run->original);
    unsigned sets =
        bwi_elite_versions[get_elite_version(run->game)].has_ship_sets ? GAME_SHIP_SETS : 1;
    for (unsigned set = 0; set < sets && !run->is_recording; set++)
        if (!bwi_elite_read_models(run->original->image, set, &context->model_storage[set],
                                   &context->game_data[set], error))
            return false;
    return true;
}

static void generate_case(comparison_run *run, void *state) {
    drawing_context *context = run->context;
    const elite_case_options options = {
        get_elite_version(run->game), false,
        run->type_filter == ANY_TYPE ? BW_ELITE_EMPTY : (unsigned)run->type_filter, run->seed};
    elite_case bubble_case;
    bwi_elite_make_case(&options, run->case_index, &bubble_case);
    bubble_case.bubble.variant_rules = get_elite_variant_rules(run);
    bwi_elite_make_draw_case(&options, run->case_index, &bubble_case, !run->is_recording,
                             &context->test_case);
    bwi_elite_init_draw_result(state, &context->test_case);
}

static void load_original_state(comparison_run *run) {
    bwi_elite_load_drawing(run->original, &((drawing_context *)run->context)->test_case);
}

static void count_visible(comparison_run *run, const elite_draw_result *result) {
    const elite_draw_case *test_case = &((drawing_context *)run->context)->test_case;
    const bw_elite_bubble *bubble = &test_case->bubble;
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++) {
        const elite_slot_draw_result *first = &result->slots[0][slot];
        unsigned type = bubble->slots[slot];
        bool is_visible = first->stroke_count > 0;
        if (!elite_is_body(type) && !bwi_elite_styles[bubble->version].is_nes)
            is_visible = is_visible && result->bubble.ships[slot].flags & BW_ELITE_DRAWN;
        run->counters[BLIPS] += first->has_blip;
        run->counters[STROKES] += first->stroke_count + result->slots[1][slot].stroke_count;
        run->counters[PLANETS] += is_visible && elite_is_planet(type);
        run->counters[SUNS] += is_visible && type == BW_ELITE_SUN;
        if (is_visible && !elite_is_body(type)) {
            run->counters[SHIPS]++;
            run->counters[REAL_SHIPS] +=
                !test_case->data.models[bwi_elite_get_model_type(bubble, type)];
        }
    }
}

static void step_engine(comparison_run *run, void *state) {
    const drawing_context *context = run->context;
    const bw_elite_data *game_data = &context->game_data[context->test_case.bubble.ship_set];
    bw_elite_data data = context->test_case.data;
    if (!data.models[BW_ELITE_SPLINTER])
        data.splinter_h = game_data->splinter_h;
    for (unsigned type = 0; type < BW_ELITE_SHIP_TYPES; type++)
        if (!data.models[type])
            data.models[type] = game_data->models[type];
    bwi_elite_draw_case_on_engine(&context->test_case, &data, state);
}

static void step_original(comparison_run *run) {
    drawing_context *context = run->context;
    bwi_elite_draw_original(&context->display, &context->test_case);
    count_visible(run, run->original->state);
}

static void read_original_state(comparison_run *run) {
    bwi_elite_read_drawing(&((drawing_context *)run->context)->display);
}

static bool report_slot_difference(const elite_slot_draw_result *actual,
                                   const elite_slot_draw_result *expected, text_buffer *report) {
    const bw_elite_blip *a = &actual->blip, *b = &expected->blip;
    if (actual->has_blip != expected->has_blip || a->x != b->x || a->y != b->y ||
        a->foot != b->foot)
        bwi_text_printf(
            report,
            "the engine's blip is at %d, %d with its foot at %d; the original's at %d, %d, %d",
            a->x, a->y, a->foot, b->x, b->y, b->foot);
    else if (actual->points_hash != expected->points_hash)
        bwi_text_append(report, "the projected vertices differ");
    else if (actual->stroke_count != expected->stroke_count ||
             actual->stroke_hash_sum != expected->stroke_hash_sum)
        bwi_text_printf(report,
                        "the engine's %" PRIu32 " lines differ from the original's %" PRIu32,
                        actual->stroke_count, expected->stroke_count);
    else if (actual->divisor != expected->divisor)
        bwi_text_printf(report, "divisor: the engine's %d, the original's %d", actual->divisor,
                        expected->divisor);
    else
        return false;
    return true;
}

static bool report_screen_difference(const bw_elite_screen *actual, const bw_elite_screen *expected,
                                     text_buffer *report) {
    for (int y = 0; y < BW_ELITE_VIEW_HEIGHT; y++) {
        if (memcmp(actual->pixels[y], expected->pixels[y], BW_ELITE_VIEW_WIDTH) == 0)
            continue;
        int x = 0;
        while (actual->pixels[y][x] == expected->pixels[y][x])
            x++;
        bwi_text_printf(report, "the pixel at %d, %d is %d, but in the original %d", x, y,
                        actual->pixels[y][x], expected->pixels[y][x]);
        return true;
    }
    return false;
}

static bool report_difference(comparison_run *run, text_buffer *report) {
    const elite_draw_result *actual = run->engine_state, *expected = run->original->state;
    for (int frame = 0; frame < ELITE_DRAW_FRAMES; frame++) {
        for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(&actual->bubble); slot++) {
            if (report_slot_difference(&actual->slots[frame][slot], &expected->slots[frame][slot],
                                       report)) {
                bwi_text_printf(report, ", for the %s in slot %u, frame %d",
                                bw_elite_type_name(actual->bubble.slots[slot]), slot, frame);
                return true;
            }
        }
    }
    return report_screen_difference(&actual->screen, &expected->screen, report);
}

static void write_reproduction(comparison_run *run, const void *, text_buffer *report) {
    bwi_text_append(report, ", in drawing\n");
    bwi_elite_write_draw_case_scene(&((drawing_context *)run->context)->test_case, report);
}

const lockstep_adapter bwi_elite_drawing_comparison = {
    .world = "elite",
    .mode = BW_VERIFY_ENGINE,
    .game_mask = ALL_ELITE_VERSIONS,
    .unit_name = "states drawn",
    .count_unit = COUNTS_ONLY_FAILURES,
    .find_type = find_elite_type,
    .context_size = sizeof(drawing_context),
    .state_size = sizeof(elite_draw_result),
    .state_layout = &bwi_elite_bubble_layout,
    .open_original = open_drawing,
    .generate_case = generate_case,
    .load_original_state = load_original_state,
    .select_next_step = bwi_select_single_step,
    .step_engine = step_engine,
    .step_original = step_original,
    .read_original_state = read_original_state,
    .report_difference = report_difference,
    .write_reproduction = write_reproduction,
    .counter_names = counter_names,
    .code_ranges = bwi_elite_drawing_code,
    .digest_plan = {"elite-drawing", .seed = 1, .case_count = 100000, .block_size = 2500,
                    .hash_state = bwi_elite_hash_draw_result},
};
