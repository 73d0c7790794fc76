/* Passing lines to the pen's callback. */
#include "core/elite/draw/internal.h"

uint8_t bwi_elite_get_line_divisor(const elite_version *version, const uint8_t line[4]) {
    uint8_t width = (uint8_t)(line[X2] > line[X1] ? line[X2] - line[X1] : line[X1] - line[X2]);
    uint8_t height = (uint8_t)(line[Y2] > line[Y1] ? line[Y2] - line[Y1] : line[Y1] - line[Y2]);
    return height < width ? bwi_elite_compute_ratio(version, height, width) : height;
}

static void emit_stroke(const elite_drawing *drawing, const uint8_t line[LINE_BYTES],
                        uint8_t colour_pattern, bool span) {
    const bw_elite_stroke stroke = {line[X1],
                                    line[Y1],
                                    line[X2],
                                    line[Y2],
                                    colour_pattern,
                                    drawing->slot,
                                    drawing->bubble->version,
                                    span};
    drawing->line_callback->stroke(drawing->line_callback->context, &stroke);
}

void bwi_elite_emit_line(elite_drawing *drawing, const uint8_t line[LINE_BYTES]) {
    drawing->divisor = bwi_elite_get_line_divisor(drawing->version, line);
    if (drawing->line_callback)
        emit_stroke(drawing, line, drawing->colour_pattern, false);
}

void bwi_elite_emit_span(elite_drawing *drawing, unsigned row, uint8_t x1, uint8_t x2) {
    if (!drawing->line_callback || x1 == x2)
        return;
    const uint8_t line[] = {(uint8_t)min_int(x1, x2), (uint8_t)row, (uint8_t)max_int(x1, x2),
                            (uint8_t)row};
    emit_stroke(drawing, line, bwi_elite_get_sun_colour_pattern(drawing->style, row), true);
}

/* In a batch for the I/O processor, a first line that ends on row 255 is a marker: the next line
 * is a laser's. */
void bwi_elite_emit_lines(elite_drawing *drawing, const uint8_t *lines, unsigned count) {
    if (count == 0)
        return;
    const uint8_t *end = lines + count * LINE_BYTES;
    if (!drawing->style->sends_lines)
        drawing->divisor = bwi_elite_get_line_divisor(drawing->version, end - LINE_BYTES);
    if (!drawing->line_callback)
        return;
    if (drawing->style->sends_lines && lines[Y2] == LASER_MARKER) {
        if (count == 1)
            return;
        emit_stroke(drawing, lines + LINE_BYTES, ELITE_PATTERN_RED, false);
        lines += 2 * LINE_BYTES;
    }
    for (; lines < end; lines += LINE_BYTES)
        emit_stroke(drawing, lines, drawing->colour_pattern, false);
}
