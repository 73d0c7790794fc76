/* Drawing a case on the engine, and hashing the result. */
#include "compare/lockstep/elite/draw/cases.h"

#include "core/elite/bubble/slots.h"

#include <string.h>

void bwi_elite_init_draw_result(elite_draw_result *result, const elite_draw_case *test_case) {
    result->bubble = test_case->bubble;
    memset(result->slots, 0, sizeof result->slots);
    memset(&result->screen, 0, sizeof result->screen);
}

void bwi_elite_count_stroke(elite_slot_draw_result *slot, const uint8_t line[4], bool span) {
    uint64_t key = span;
    for (int index = 0; index < 4; index++)
        key = key << 8 | line[index];
    slot->stroke_count++;
    slot->stroke_hash_sum += elite_mix_hash(elite_mix_hash(1, key), 1);
}

uint64_t bwi_elite_hash_points(const elite_point points[BW_ELITE_MAX_VERTICES]) {
    uint64_t hash = 1;
    for (int index = 0; index < BW_ELITE_MAX_VERTICES; index++)
        hash = hash * 1000003 + ((uint64_t)points[index].x << 16 | points[index].y);
    return hash;
}

bool bwi_elite_is_drawn(const bw_elite_bubble *bubble, unsigned slot) {
    unsigned destruction_flags = bubble->ships[slot].flags & (BW_ELITE_KILLED | BW_ELITE_EXPLODING);
    return elite_is_body(bubble->slots[slot]) || destruction_flags != BW_ELITE_KILLED;
}

typedef struct stroke_context {
    bw_elite_screen *screen;
    elite_slot_draw_result *slot;
} stroke_context;

static void record_stroke(void *context, const bw_elite_stroke *stroke) {
    stroke_context *target = context;
    const uint8_t line[] = {stroke->x1, stroke->y1, stroke->x2, stroke->y2};
    bwi_elite_count_stroke(target->slot, line, stroke->span);
    bw_elite_plot(target->screen, stroke);
}

static void draw_slot(elite_drawing *drawing, unsigned slot, elite_slot_draw_result *result) {
    bw_elite_bubble *bubble = drawing->bubble;
    const elite_style *style = drawing->style;
    bw_elite_ship copy = bubble->ships[slot];
    bwi_elite_transform_to_view(&copy, bubble->player.view);
    drawing->divisor = 0;
    if (elite_is_body(bubble->slots[slot]))
        bwi_elite_draw_body(drawing, slot, &copy);
    else if (copy.flags & BW_ELITE_EXPLODING && !(copy.traits & BW_ELITE_GONE))
        bwi_elite_project_explosion(drawing, slot, &copy);
    else
        bwi_elite_draw_ship(drawing, slot, &copy);
    bubble->ships[slot].flags = copy.flags;
    result->points_hash = bwi_elite_hash_points(drawing->points);
    if (!style->is_nes)
        result->divisor = drawing->divisor;
}

void bwi_elite_draw_case_on_engine(const elite_draw_case *test_case, const bw_elite_data *data,
                                   elite_draw_result *result) {
    bw_elite_bubble *bubble = &result->bubble;
    stroke_context target = {&result->screen};
    const bw_elite_pen line_callback = {record_stroke, &target};
    elite_drawing drawing;
    bwi_elite_begin_drawing(&drawing, bubble, data, &line_callback);
    drawing.frame = test_case->frame_count;
    unsigned population = bwi_elite_count_occupied_slots(bubble);
    for (unsigned frame = 0; frame < test_case->drawn_frame_count; frame++) {
        for (unsigned slot = 0; slot < population; slot++) {
            elite_slot_draw_result *slot_result = target.slot = &result->slots[frame][slot];
            bwi_elite_apply_drift(test_case, frame, &bubble->ships[slot]);
            slot_result->has_blip = bw_elite_scan(bubble, (int)slot, &slot_result->blip);
            if (bwi_elite_is_drawn(bubble, slot))
                draw_slot(&drawing, slot, slot_result);
        }
    }
}

/* Most of a screen is black, so runs of black pixels are skipped. */
static uint64_t hash_screen(uint64_t hash, const bw_elite_screen *screen) {
    enum { RUN_LENGTH = 32 };
    static const uint8_t black[RUN_LENGTH];
    const uint8_t *pixels = (const uint8_t *)screen->pixels;
    for (size_t start = 0; start < sizeof screen->pixels; start += RUN_LENGTH) {
        if (memcmp(pixels + start, black, RUN_LENGTH) == 0)
            continue;
        uint64_t packed = 0;
        for (size_t index = 0; index < RUN_LENGTH; index++)
            packed |= (uint64_t)pixels[start + index] << 2 * index;
        hash = elite_mix_hash(hash + start, packed);
    }
    return hash;
}

uint64_t bwi_elite_hash_draw_result(const void *state) {
    const elite_draw_result *result = state;
    uint64_t hash = bwi_elite_hash_bubble(1, &result->bubble);
    unsigned population = bwi_elite_count_occupied_slots(&result->bubble);
    for (int frame = 0; frame < ELITE_DRAW_FRAMES; frame++) {
        for (unsigned slot = 0; slot < population; slot++) {
            const elite_slot_draw_result *slot_result = &result->slots[frame][slot];
            const uint8_t bytes[] = {slot_result->divisor, slot_result->has_blip,
                                     slot_result->blip.x, slot_result->blip.y,
                                     slot_result->blip.foot};
            uint64_t packed = slot_result->stroke_count;
            for (size_t index = 0; index < sizeof bytes; index++)
                packed = packed << 8 | bytes[index];
            hash = elite_mix_hash(
                elite_mix_hash(elite_mix_hash(hash, packed), slot_result->stroke_hash_sum),
                slot_result->points_hash);
        }
    }
    return hash_screen(hash, &result->screen);
}
