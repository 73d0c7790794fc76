#include "render/plot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct plot_bucket plot_bucket;

static plot_bucket merge_buckets(plot_bucket earlier, plot_bucket later) {
    if (!earlier.is_set || !later.is_set)
        return earlier.is_set ? earlier : later;
    return (plot_bucket){true, earlier.first, later.last,
                         earlier.min_value < later.min_value ? earlier.min_value : later.min_value,
                         earlier.max_value > later.max_value ? earlier.max_value : later.max_value};
}

static void double_bucket_size(plot *graph) {
    graph->bucket_shift++;
    for (int line = 0; line < MAP_SLOTS; line++) {
        plot_bucket *buckets = graph->buckets[line];
        for (size_t i = 0; i < PLOT_BUCKETS; i++)
            buckets[i] = 2 * i < PLOT_BUCKETS ? merge_buckets(buckets[2 * i], buckets[2 * i + 1])
                                              : (plot_bucket){0};
    }
}

void bwi_plot_add_value(plot *graph, uint64_t tick, int line, int64_t value) {
    if (!graph->has_values)
        graph->first_tick = tick;
    graph->has_values = true;
    graph->last_tick = tick;
    while ((tick - graph->first_tick) >> graph->bucket_shift >= PLOT_BUCKETS)
        double_bucket_size(graph);
    plot_bucket *bucket = &graph->buckets[line][(tick - graph->first_tick) >> graph->bucket_shift];
    *bucket = merge_buckets(*bucket, (plot_bucket){true, value, value, value, value});
}

typedef struct plot_context {
    canvas *target;
    const plot *graph;
    canvas_area plot_area;
    plot_bucket range;
    int scale;
} plot_context;

static int tick_to_x(const plot_context *context, uint64_t tick) {
    const plot *graph = context->graph;
    double length = fmax(1, (double)(graph->last_tick - graph->first_tick));
    return context->plot_area.x + (int)lround((double)(tick - graph->first_tick) / length *
                                              (context->plot_area.width - 1));
}

static int value_to_y(const plot_context *context, int64_t value) {
    double height = (double)(context->range.max_value - context->range.min_value);
    double fraction = height ? (double)(context->range.max_value - value) / height : 0.5;
    return context->plot_area.y + (int)lround(fraction * (context->plot_area.height - 1));
}

/* `alignment` is 0 for a number that begins at x, 1 for one centred on it and 2 for one that
 * ends there. */
static void draw_number(const plot_context *context, int x, int y, int alignment, int64_t number) {
    char digits[24];
    int width = snprintf(digits, sizeof digits, "%" PRId64, number) * CANVAS_GLYPH_WIDTH;
    bwi_canvas_draw_text(context->target, x - alignment * width * context->scale / 2, y,
                         context->scale, LIGHT_GREY, digits);
}

static void draw_value_gridline(const plot_context *context, int64_t value) {
    int y = value_to_y(context, value);
    bwi_canvas_fill_rectangle(context->target, context->plot_area.x, y, context->plot_area.width, 1,
                              DARK_GREY);
    draw_number(context, context->plot_area.x - 3 * context->scale, y - 3 * context->scale, 2,
                value);
}

static void draw_value_axis(const plot_context *context) {
    int line = CANVAS_GLYPH_HEIGHT * context->scale;
    draw_value_gridline(context, context->range.min_value);
    draw_value_gridline(context, context->range.max_value);
    if (context->range.min_value < 0 && context->range.max_value > 0 &&
        value_to_y(context, 0) - value_to_y(context, context->range.max_value) > line &&
        value_to_y(context, context->range.min_value) - value_to_y(context, 0) > line)
        draw_value_gridline(context, 0);
}

static void draw_tick_axis(const plot_context *context) {
    const plot *graph = context->graph;
    uint64_t step = (uint64_t)bwi_round_down_to_1_2_5(
        fmax(1, (double)(graph->last_tick - graph->first_tick) / 3));
    canvas_area plot_area = context->plot_area;
    for (uint64_t tick = (graph->first_tick + step - 1) / step * step; tick <= graph->last_tick;
         tick += step) {
        int x = tick_to_x(context, tick);
        bwi_canvas_fill_rectangle(context->target, x, plot_area.y, 1, plot_area.height, DARK_GREY);
        draw_number(context, x, plot_area.y + plot_area.height + 5 * context->scale,
                    x > plot_area.x + plot_area.width * 15 / 16 ? 2 : 1, (int64_t)tick);
    }
}

static void draw_line(const plot_context *context, int line) {
    const plot *graph = context->graph;
    const plot_bucket *buckets = graph->buckets[line];
    int colour_index = graph->is_per_slot ? bwi_get_slot_colour(line) : WHITE, last_x = 0;
    for (uint64_t i = 0; i < PLOT_BUCKETS; i++) {
        if (!buckets[i].is_set)
            continue;
        int x = tick_to_x(context, graph->first_tick + (i << graph->bucket_shift));
        int top = value_to_y(context, buckets[i].max_value);
        bwi_canvas_fill_rectangle(context->target, x, top, 1,
                                  value_to_y(context, buckets[i].min_value) - top + 1,
                                  colour_index);
        if (i && buckets[i - 1].is_set)
            bwi_canvas_draw_line(context->target, last_x, value_to_y(context, buckets[i - 1].last),
                                 x, value_to_y(context, buckets[i].first), colour_index);
        last_x = x;
    }
}

static plot_bucket get_line_range(const plot *graph, int line) {
    plot_bucket range = {0};
    for (int i = 0; i < PLOT_BUCKETS; i++)
        range = merge_buckets(range, graph->buckets[line][i]);
    return range;
}

/* Draws the title, and then each slot's number in its line's colour. */
static void draw_title(const plot_context *context) {
    const plot *graph = context->graph;
    int scale = context->scale, glyph = CANVAS_GLYPH_WIDTH * scale, x = context->plot_area.x;
    char string[sizeof graph->title + 32];
    x += glyph * snprintf(string, sizeof string, "%s by tick%s", graph->title,
                          !context->range.is_set ? ": no object"
                          : graph->is_per_slot   ? ", slot"
                                                 : "");
    bwi_canvas_draw_text(context->target, context->plot_area.x, 3 * scale, scale, WHITE, string);
    for (int line = 0; graph->is_per_slot && line < MAP_SLOTS; line++) {
        if (!get_line_range(graph, line).is_set)
            continue;
        int length = snprintf(string, sizeof string, " %d", line);
        bwi_canvas_draw_text(context->target, x, 3 * scale, scale, bwi_get_slot_colour(line),
                             string);
        x += glyph * length;
    }
}

void bwi_plot_draw_graph(canvas *target, const plot *graph, uint64_t cursor_tick, int text_scale) {
    enum { DIGITS = 9 };
    int left = (DIGITS * CANVAS_GLYPH_WIDTH + 4) * text_scale, margin = 17 * text_scale;
    plot_context context = {
        target,
        graph,
        {left, margin, target->width - left - margin, target->height - 2 * margin},
        .scale = text_scale};
    for (int line = 0; line < MAP_SLOTS; line++)
        context.range = merge_buckets(context.range, get_line_range(graph, line));
    bwi_canvas_clear(target, PANEL);
    draw_title(&context);
    if (!context.range.is_set)
        return;
    draw_value_axis(&context);
    draw_tick_axis(&context);
    for (int line = 0; line < MAP_SLOTS; line++)
        draw_line(&context, line);
    if (cursor_tick >= graph->first_tick && cursor_tick < graph->last_tick)
        bwi_canvas_fill_rectangle(target, tick_to_x(&context, cursor_tick), context.plot_area.y, 1,
                                  context.plot_area.height, RED);
}
