/* Drawing the whole bubble. */
#include "core/bits/memory.h"
#include "core/elite/bubble/slots.h"
#include "core/elite/draw/internal.h"
#include "core/elite/models/models.h"

void bwi_elite_begin_drawing(elite_drawing *drawing, bw_elite_bubble *bubble,
                             const bw_elite_data *data, const bw_elite_pen *line_callback) {
    memset(drawing, 0, offsetof(elite_drawing, outline));
    drawing->bubble = bubble;
    drawing->data = data;
    drawing->line_callback = line_callback && line_callback->stroke ? line_callback : nullptr;
    drawing->observer = nullptr;
    drawing->version = elite_get_version(bubble);
    drawing->style = &bwi_elite_styles[bubble->version];
}

const bw_elite_model *bwi_elite_get_model(const bw_elite_bubble *bubble, const bw_elite_data *data,
                                          unsigned type) {
    if (data && data->splinter_h && elite_is_splinter_h(bubble, type))
        return data->splinter_h;
    type = bwi_elite_get_model_type(bubble, type);
    return data && data->models[type] ? data->models[type] : elite_get_built_in_model(type);
}

void bwi_elite_draw_body(elite_drawing *drawing, unsigned slot, const bw_elite_ship *ship) {
    unsigned type = drawing->bubble->slots[slot];
    drawing->slot = (uint8_t)slot;
    drawing->colour_pattern = bwi_elite_get_colour_pattern(drawing->style, type);
    if (type == BW_ELITE_SUN)
        bwi_elite_draw_sun(drawing, ship);
    else
        bwi_elite_draw_planet(drawing, type, ship);
}

static bw_elite_ship get_ship_in_view_space(const bw_elite_bubble *bubble, unsigned slot) {
    bw_elite_ship copy = bubble->ships[slot];
    bwi_elite_transform_to_view(&copy, bubble->player.view);
    return copy;
}

static bool is_intact_ship(const bw_elite_bubble *bubble, unsigned slot) {
    return !elite_is_body(bubble->slots[slot]) &&
           !(bubble->ships[slot].flags & (BW_ELITE_KILLED | BW_ELITE_EXPLODING));
}

void bw_elite_draw_ships(bw_elite_bubble *bubble, const bw_elite_data *data,
                         const bw_elite_pen *line_callback, const bw_observer *observer) {
    if (!bwi_elite_is_usable(bubble))
        return;
    uint8_t face_residue = bubble->face_residue, facing_residue = bubble->facing_residue;
    elite_drawing drawing;
    bwi_elite_begin_drawing(&drawing, bubble, data, line_callback);
    drawing.observer = observer;
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS && bubble->slots[slot]; slot++) {
        if (!is_intact_ship(bubble, slot))
            continue;
        bw_elite_ship copy = get_ship_in_view_space(bubble, slot);
        bwi_elite_draw_ship(&drawing, slot, &copy);
        bubble->ships[slot].flags = copy.flags;
    }
    bubble->face_residue = face_residue;
    bubble->facing_residue = facing_residue;
}

static void render_bubble(const bw_elite_bubble *bubble, const bw_elite_data *data,
                          const bw_elite_pen *line_callback, bool use_stored_lines) {
    if (!bwi_elite_is_usable(bubble))
        return;
    bw_elite_bubble scratch = *bubble;
    if (bubble->slots[ELITE_SUN_SLOT] == BW_ELITE_SUN)
        bwi_elite_reset_sun_rows(&scratch);
    elite_drawing drawing;
    bwi_elite_begin_drawing(&drawing, &scratch, data, line_callback);
    drawing.frame = bubble->counter;
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS && bubble->slots[slot]; slot++) {
        bw_elite_ship copy = get_ship_in_view_space(bubble, slot);
        bool in_heap = use_stored_lines && copy.flags & BW_ELITE_DRAWN;
        copy.flags &= (uint8_t)~BW_ELITE_DRAWN;
        if (elite_is_body(bubble->slots[slot]))
            bwi_elite_draw_body(&drawing, slot, &copy);
        else if (is_intact_ship(bubble, slot) && in_heap)
            bwi_elite_emit_stored_lines(&drawing, slot);
        else if (is_intact_ship(bubble, slot))
            bwi_elite_draw_ship(&drawing, slot, &copy);
    }
}

void bw_elite_look(const bw_elite_bubble *bubble, const bw_elite_data *data,
                   const bw_elite_pen *line_callback) {
    render_bubble(bubble, data, line_callback, false);
}

void bwi_elite_render_last_tick(const bw_elite_bubble *bubble, const bw_elite_data *data,
                                const bw_elite_pen *line_callback) {
    render_bubble(bubble, data, line_callback, true);
}
