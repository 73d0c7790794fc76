/* Places text labels without overlaps. Each takes the free position nearest to its preferred
 * one, so add the most important first. Draw them after everything else. */
#ifndef BEEBWORLD_RENDER_LABELS_H
#define BEEBWORLD_RENDER_LABELS_H

#include "render/canvas.h"

enum { MAX_LABELS = 768, LABEL_TEXT_SIZE = 48 };

typedef enum label_side { TO_LEFT, ABOVE, TO_RIGHT, BELOW } label_side;

typedef struct label_layout {
    canvas_area clip_area;
    int scale, count;
    struct label {
        canvas_area rectangle;
        canvas_area target_area; /* joined to the label by a line if that was displaced */
        bool is_displaced;
        int colour_index;
        char string[LABEL_TEXT_SIZE]; /* empty for a reserved area */
    } list[MAX_LABELS];
} label_layout;

void bwi_label_layout_init(label_layout *label_set, canvas_area clip_area, int scale);
void bwi_label_layout_reserve_area(label_layout *label_set, canvas_area area);
/* Adds a label on `side` of `target_area`, unless that is out of view or no position near it is
 * free. */
void bwi_label_layout_add_beside(label_layout *label_set, canvas_area target_area, label_side side,
                                 int colour_index, const char *string);
/* Adds a label with its top left corner at (x, y), unless that position is occupied. */
void bwi_label_layout_add_at(label_layout *label_set, int x, int y, int colour_index,
                             const char *string);
void bwi_label_layout_draw_labels(const label_layout *label_set, canvas *target);

#endif
