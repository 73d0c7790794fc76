/* A ship's lines (LL9), and the heap that stores them. Lines are plotted by exclusive or, so
 * drawing the heap again erases the ship. A heap is a length byte, then four bytes per line. */
#include "core/bits/inlining.h"
#include "core/bits/memory.h"
#include "core/bits/observe.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/types.h"
#include "core/elite/draw/internal.h"

enum {
    MAX_DRAW_DISTANCE = 0xc000,
    MIN_DOT_DISTANCE = 16, /* in z / 256 */
    DOT_WIDTH = 3,
    HIDDEN_GUN = 0xffff,
    FIRST_LINE = 1,
    LAST_COLUMN = BW_ELITE_VIEW_WIDTH - 1,
    DETAIL_STEP = 128,
    NES_BEAM_TOP = 32,
    NES_BEAM_SPREAD = 64
};

typedef struct line_heap {
    uint8_t *bytes;      /* NULL on the NES */
    unsigned size;       /* from the blueprint */
    unsigned capacity;   /* bytes to the end of all heaps */
    unsigned length;     /* bytes of the new lines and the length byte */
    unsigned old_length; /* bytes of the lines still on screen */
} line_heap;

static line_heap open_heap(elite_drawing *drawing, unsigned slot, const bw_elite_ship *ship) {
    bw_elite_bubble *bubble = drawing->bubble;
    unsigned type = bubble->slots[slot];
    drawing->slot = (uint8_t)slot;
    drawing->colour_pattern = bwi_elite_get_colour_pattern(drawing->style, type);
    line_heap heap = {.bytes = bwi_elite_get_heap(bubble, slot), .length = FIRST_LINE};
    if (!heap.bytes)
        return heap;
    heap.size = elite_get_blueprint(bubble, drawing->data, type).heap_size;
    heap.capacity = bwi_elite_get_heap_capacity(bubble, slot);
    heap.old_length = ship->flags & BW_ELITE_DRAWN ? heap.bytes[0] : 0;
    return heap;
}

/* Emits the lines that begin from offset `start` up to `end`. The original does not check the
 * length byte, so a corrupt one would read other memory or loop for ever; this stops at the end
 * of the heaps. */
static void emit_heap_range(elite_drawing *drawing, const line_heap *heap, unsigned start,
                            unsigned end) {
    if (start >= end)
        return;
    unsigned count = (end - start + LINE_BYTES - 1) / LINE_BYTES;
    unsigned max_count = (heap->capacity - start) / LINE_BYTES;
    bwi_elite_emit_lines(drawing, heap->bytes + start, count < max_count ? count : max_count);
}

static unsigned get_min_heap_length(const elite_style *style) {
    return style->sends_lines ? FIRST_LINE + LINE_BYTES : LINE_BYTES;
}

/* LL155. */
static void emit_heap(elite_drawing *drawing, const line_heap *heap) {
    if (heap->bytes[0] >= get_min_heap_length(drawing->style))
        emit_heap_range(drawing, heap, FIRST_LINE, heap->bytes[0]);
}

static void add_line(elite_drawing *drawing, line_heap *heap, const uint8_t line[LINE_BYTES]) {
    unsigned erase_mode = drawing->style->erase_mode;
    if (erase_mode != ELITE_ERASE_FIRST)
        bwi_elite_emit_line(drawing, line);
    if (erase_mode == ELITE_ERASE_BY_LINE && heap->length < heap->old_length)
        bwi_elite_emit_line(drawing, heap->bytes + heap->length);
    /* A laser's marker can overflow the smallest heap into the one above. */
    if (heap->length + LINE_BYTES <= heap->capacity)
        memcpy(heap->bytes + heap->length, line, LINE_BYTES);
    heap->length += LINE_BYTES;
}

/* Draws the new lines or erases the remaining old ones, whichever is outstanding. */
static void close_heap(elite_drawing *drawing, line_heap *heap) {
    if (!heap->bytes)
        return;
    heap->bytes[0] = (uint8_t)heap->length;
    if (drawing->style->erase_mode == ELITE_ERASE_FIRST)
        emit_heap(drawing, heap);
    else
        emit_heap_range(drawing, heap, heap->length, heap->old_length);
}

static void erase_lines(elite_drawing *drawing, line_heap *heap, bw_elite_ship *ship) {
    if (!heap->bytes)
        ship->flags &= (uint8_t)~BW_ELITE_FIRING;
    else if (ship->flags & BW_ELITE_DRAWN && drawing->style->erase_mode == ELITE_ERASE_FIRST)
        emit_heap(drawing, heap);
    else if (ship->flags & BW_ELITE_DRAWN)
        close_heap(drawing, heap);
    ship->flags &= (uint8_t)~BW_ELITE_DRAWN;
}

bool bwi_elite_erase_ship(elite_drawing *drawing, unsigned slot, bw_elite_ship *ship, bool carry) {
    line_heap heap = open_heap(drawing, slot, ship);
    if (heap.bytes && ship->flags & BW_ELITE_DRAWN)
        carry = drawing->style->erase_mode == ELITE_ERASE_BY_LINE ||
                heap.old_length >= get_min_heap_length(drawing->style);
    erase_lines(drawing, &heap, ship);
    return carry;
}

void bwi_elite_emit_stored_lines(elite_drawing *drawing, unsigned slot) {
    line_heap heap = open_heap(drawing, slot, &drawing->bubble->ships[slot]);
    if (heap.old_length)
        emit_heap(drawing, &heap);
}

/* Returns false if the dot is off the screen. When the centre is too far to the side to project,
 * only the low byte of the row is tested, and that row is stale. */
static bool project_dot(elite_drawing *drawing, const bw_elite_ship *ship, uint8_t *x, uint8_t *y) {
    elite_projection result = bwi_elite_project_centre(drawing, ship);
    elite_point centre = bwi_elite_get_centre(drawing);
    *x = get_low_byte(centre.x);
    *y = get_low_byte(centre.y);
    return result != ELITE_FAR_OFF && centre.x < BW_ELITE_VIEW_WIDTH &&
           (result == ELITE_OFF_TO_THE_SIDE || centre.y <= 0xff) && *y < drawing->style->height - 2;
}

/* SHPPT. It detects that the dot is too far right only after storing part of it. */
static void draw_dot_after_erasing(elite_drawing *drawing, line_heap *heap, bw_elite_ship *ship) {
    erase_lines(drawing, heap, ship);
    uint8_t x, y;
    if (!project_dot(drawing, ship, &x, &y))
        return;
    if (x + DOT_WIDTH > LAST_COLUMN) {
        uint8_t *line = heap->bytes + FIRST_LINE;
        line[Y1] = line[Y2] = y;
        line[X2] = x;
        return;
    }
    for (uint8_t row = y; row < y + 2; row++)
        add_line(drawing, heap, (const uint8_t[]){(uint8_t)(x + DOT_WIDTH), row, x, row});
    if (!drawing->style->sends_lines)
        heap->length--; /* the length is one too small, which is harmless */
    ship->flags |= BW_ELITE_DRAWN;
    close_heap(drawing, heap);
}

static void draw_dot_by_line(elite_drawing *drawing, line_heap *heap, bw_elite_ship *ship) {
    uint8_t x, y;
    ship->flags &= (uint8_t)~BW_ELITE_DRAWN;
    if (project_dot(drawing, ship, &x, &y)) {
        uint8_t right = (uint8_t)(x + DOT_WIDTH > LAST_COLUMN ? LAST_COLUMN : x + DOT_WIDTH);
        for (uint8_t row = y; row < y + 2; row++)
            add_line(drawing, heap, (const uint8_t[]){x, row, right, row});
        ship->flags |= BW_ELITE_DRAWN;
    }
    close_heap(drawing, heap);
}

/* Only the NES draws a laser for a dot. */
static void draw_nes_dot(elite_drawing *drawing, line_heap *heap, bw_elite_ship *ship) {
    uint8_t x, y;
    ship->flags &= (uint8_t)~BW_ELITE_DRAWN;
    if (!project_dot(drawing, ship, &x, &y) || x + DOT_WIDTH > LAST_COLUMN)
        return;
    for (uint8_t row = y; row < y + 2; row++)
        add_line(drawing, heap, (const uint8_t[]){x, row, (uint8_t)(x + DOT_WIDTH), row});
    if (ship->flags & BW_ELITE_FIRING) {
        ship->flags &= (uint8_t)~BW_ELITE_FIRING;
        uint8_t jitter = get_low_byte(ship->position[AXIS_Z]);
        add_line(drawing, heap,
                 (const uint8_t[]){x, (uint8_t)(y + 1), is_negative(jitter) ? LAST_COLUMN : 1,
                                   (uint8_t)(NES_BEAM_TOP + jitter % NES_BEAM_SPREAD)});
    }
}

/* The beam runs to the opposite side of the screen, at a row taken from the low byte of z. A gun
 * with 255 in either byte of its x is treated as hidden. */
static void add_laser(elite_drawing *drawing, line_heap *heap, const bw_elite_ship *ship,
                      elite_point gun) {
    if (get_low_byte(gun.x) == 0xff || get_high_byte(gun.x) == 0xff)
        return;
    elite_point end = {ship->position[AXIS_X] & SIGN24 ? LAST_COLUMN : 0,
                       get_low_byte(ship->position[AXIS_Z])};
    uint8_t line[LINE_BYTES];
    drawing->swap_count = 0;
    if (!bwi_elite_clip_line(drawing, gun, end, line))
        return;
    if (drawing->style->sends_lines) {
        heap->bytes[FIRST_LINE + Y2] = LASER_MARKER;
        heap->length += LINE_BYTES;
    }
    add_line(drawing, heap, line);
}

/* Edges that do not fit in the heap are omitted. */
OUT_OF_LINE INLINE_CALLEES static void add_edges(elite_drawing *drawing, line_heap *heap,
                                                 const bw_elite_model *model, unsigned detail) {
    bool by_line = drawing->style->erase_mode == ELITE_ERASE_BY_LINE;
    for (unsigned index = 0; index < model->edge_count; index++) {
        const bw_elite_edge *edge = &model->edges[index];
        if (edge->visibility < detail ||
            !(drawing->faces[edge->faces[0]] | drawing->faces[edge->faces[1]]))
            continue;
        if (!by_line)
            drawing->divisor = (uint8_t)(edge->vertices[1] * LINE_BYTES);
        uint8_t line[LINE_BYTES];
        if (!bwi_elite_clip_line(drawing, drawing->points[edge->vertices[0]],
                                 drawing->points[edge->vertices[1]], line))
            continue;
        add_line(drawing, heap, line);
        if (heap->bytes && heap->length >= heap->size)
            break;
    }
    if (by_line)
        drawing->bubble->facing_residue = (uint8_t)heap->size;
}

static void draw_wireframe(elite_drawing *drawing, line_heap *heap, bw_elite_ship *ship,
                           const bw_elite_model *model, unsigned detail) {
    bwi_elite_project_hull(drawing, ship, model, detail);
    if (drawing->style->erase_mode == ELITE_ERASE_FIRST)
        erase_lines(drawing, heap, ship);
    if (ship->flags & BW_ELITE_FIRING)
        add_laser(drawing, heap, ship, drawing->points[model->gun_vertex]);
    ship->flags = (uint8_t)((ship->flags & ~BW_ELITE_FIRING) | BW_ELITE_DRAWN);
    add_edges(drawing, heap, model, detail);
    close_heap(drawing, heap);
}

/* LL10: within 45 degrees on each axis, using the low 16 bits of each coordinate. */
static bool is_in_view(const bw_elite_ship *ship) {
    const uint32_t *position = ship->position;
    uint32_t z = position[AXIS_Z] & LOW16;
    return !(position[AXIS_Z] & SIGN24) && z < MAX_DRAW_DISTANCE &&
           (position[AXIS_X] & LOW16) < z && (position[AXIS_Y] & LOW16) < z;
}

static unsigned count_visible_faces(const elite_drawing *drawing, const bw_elite_model *model) {
    unsigned count = 0;
    for (unsigned index = 0; index < model->face_count; index++)
        count += drawing->faces[index] != 0;
    return count;
}

// @stage BW_ELITE_STAGE_DRAW
void bwi_elite_draw_ship(elite_drawing *drawing, unsigned slot, bw_elite_ship *ship) {
    const bw_elite_model *model =
        bwi_elite_get_model(drawing->bubble, drawing->data, drawing->bubble->slots[slot]);
    line_heap heap = open_heap(drawing, slot, ship);
    unsigned z = ship->position[AXIS_Z] & LOW16;
    unsigned detail = z / DETAIL_STEP < MAX_DETAIL ? z / DETAIL_STEP : MAX_DETAIL;
    bw_elite_shown draw_mode = BW_ELITE_OUT_OF_VIEW;

    if (ship->traits & BW_ELITE_GONE || !is_in_view(ship)) {
        erase_lines(drawing, &heap, ship);
    } else {
        drawing->points[model->gun_vertex].x = HIDDEN_GUN;
        bool is_dot = z / 256 >= MIN_DOT_DISTANCE && z / 256 > model->dot_distance;
        draw_mode = is_dot ? BW_ELITE_AS_DOT : BW_ELITE_AS_WIREFRAME;
        if (!is_dot)
            draw_wireframe(drawing, &heap, ship, model, detail);
        else if (drawing->style->erase_mode == ELITE_ERASE_FIRST)
            draw_dot_after_erasing(drawing, &heap, ship);
        else if (drawing->style->erase_mode == ELITE_ERASE_BY_LINE)
            draw_dot_by_line(drawing, &heap, ship);
        else
            draw_nes_dot(drawing, &heap, ship);
    }
    OBSERVE(drawing->observer, BW_ELITE_STAGE_DRAW, (int32_t)slot, ship, draw_mode, (int32_t)detail,
            draw_mode == BW_ELITE_AS_WIREFRAME ? (int32_t)count_visible_faces(drawing, model) : 0,
            (int32_t)(heap.length / LINE_BYTES));
}

void bwi_elite_project_explosion(elite_drawing *drawing, unsigned slot, bw_elite_ship *ship) {
    ship->flags &= (uint8_t)~BW_ELITE_DRAWN;
    if (!is_in_view(ship))
        return;
    const bw_elite_model *model =
        bwi_elite_get_model(drawing->bubble, drawing->data, drawing->bubble->slots[slot]);
    drawing->points[model->gun_vertex].x = HIDDEN_GUN;
    bwi_elite_project_hull(drawing, ship, model, 0);
    ship->flags |= BW_ELITE_DRAWN;
}
