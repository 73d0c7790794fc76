/* The `draw` step. */
#include "world/elite/ops.h"

#include "core/elite/bubble/slots.h"
#include "core/elite/draw/draw.h"

#include <stdlib.h>

/* The NES has no line heap to limit it, so it can draw every edge and a laser. */
enum { MAX_LINES = UINT8_MAX + 1 };

typedef struct line_recorder {
    unsigned counts[BW_ELITE_SLOTS];
    bw_elite_stroke lines[BW_ELITE_SLOTS][MAX_LINES];
    bw_elite_screen screen;
} line_recorder;

static void record_line(void *context, const bw_elite_stroke *stroke) {
    line_recorder *recorder = context;
    recorder->lines[stroke->slot][recorder->counts[stroke->slot]++] = *stroke;
    bw_elite_plot(&recorder->screen, stroke);
}

static void put_ship(json_writer *out, const bw_elite_bubble *bubble, const line_recorder *recorder,
                     unsigned slot) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "slot", slot);
    bwi_json_begin_array(out, "lines");
    for (unsigned index = 0; index < recorder->counts[slot]; index++) {
        const bw_elite_stroke *stroke = &recorder->lines[slot][index];
        bwi_json_put_ints(out, nullptr, (int[]){stroke->x1, stroke->y1, stroke->x2, stroke->y2}, 4);
    }
    bwi_json_end_array(out);
    bw_elite_blip blip;
    if (bw_elite_scan(bubble, (int)slot, &blip)) {
        bwi_json_begin_object(out, "blip");
        bwi_json_put_int(out, "x", blip.x);
        bwi_json_put_int(out, "y", blip.y);
        bwi_json_put_int(out, "foot", blip.foot);
        bwi_json_end_object(out);
    } else {
        bwi_json_put_null(out, "blip");
    }
    bwi_json_end_object(out);
}

/* Writes the count of lit pixels, and zlib's CRC-32 of `screen` at one bit a pixel. The CRC is
 * computed here because the WebAssembly build has no zlib. */
static void put_pixels(json_writer *out, const bw_elite_screen *screen) {
    const uint8_t *pixels = (const uint8_t *)screen->pixels;
    uint32_t crc = UINT32_MAX, lit_count = 0;
    for (size_t byte = 0; byte < sizeof screen->pixels; byte += 8) {
        for (size_t bit = 8; bit-- > 0;) {
            lit_count += pixels[byte + bit];
            crc = crc >> 1 ^ ((crc ^ pixels[byte + bit]) & 1 ? 0xedb88320 : 0);
        }
    }
    bwi_json_put_int(out, "pixels", lit_count);
    bwi_json_put_int(out, "crc32", ~crc);
}

static void put_drawing(json_writer *out, bw_elite_bubble *bubble, const bw_elite_data *data,
                        const bw_observer *observer) {
    const elite_style *style = &bwi_elite_styles[bubble->version];
    bool has_heaps = style->erase_mode != ELITE_ERASE_NOTHING;
    line_recorder *recorder = bwi_calloc_or_exit(sizeof *recorder);
    const bw_elite_pen line_callback = {record_line, recorder};
    bw_elite_draw_ships(bubble, data, has_heaps ? nullptr : &line_callback, observer);

    elite_drawing drawing;
    bwi_elite_begin_drawing(&drawing, bubble, data, &line_callback);
    bwi_json_begin_array(out, "ships");
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++) {
        if (elite_is_body(bubble->slots[slot]))
            continue;
        if (!(bubble->ships[slot].flags & BW_ELITE_EXPLODING))
            bwi_elite_emit_stored_lines(&drawing, slot);
        put_ship(out, bubble, recorder, slot);
    }
    bwi_json_end_array(out);
    if (style->plotter != ELITE_PLOT_COLOUR)
        put_pixels(out, &recorder->screen);
    free(recorder);
}

void bwi_elite_run_draw_step(bw_world *world, json *argument, json_writer *result) {
    if (bwi_json_require_object(argument) && argument->count)
        bwi_json_set_error(argument, "\"draw\" takes no keys: write {\"draw\": {}}");
    if (bwi_json_is_ok(argument))
        put_drawing(result, world->state, elite_get_world_data(world), world->observer);
}
