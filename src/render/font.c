/* The bitmap font. */
#include "render/canvas.h"

#include <string.h>

enum { GLYPH_ROWS = 8, GLYPHS_PER_STRIP = 16 };

/* ASCII from the space onwards. */
// clang-format off
static const char *const runs[][GLYPH_ROWS] = {
    {
    "        #    # #   # #    #   ##  #  ##     #      #   #                                      #",
    "        #    # #   # #   #### ##  # #  #    #     #     #   # # #   #                         #",
    "        #         ##### # #      #  # #          #       #   ###    #                        # ",
    "        #          # #   ###    #    #           #       #    #   #####        ###          #  ",
    "        #         #####   # #  #    # # #        #       #   ###    #                      #   ",
    "                   # #  ####  #  ## #  #          #     #   # # #   #     #               #    ",
    "        #          # #    #   #  ##  ## #          #   #                  #           #   #    ",
    "                                                                         #                    ",
    },
    {
    " ###    #    ###   ###     #  #####  ###  #####  ###   ###                 #         #     ### ",
    "#   #  ##   #   # #   #   ##  #     #         # #   # #   #               #           #   #   #",
    "#  ##   #       #     #  # #  ####  #        #  #   # #   #   #     #    #    #####    #      #",
    "# # #   #     ##    ##  #  #      # ####    #    ###   ####             #               #    # ",
    "##  #   #    #        # #####     # #   #   #   #   #     #              #    #####    #    #  ",
    "#   #   #   #     #   #    #  #   # #   #   #   #   #     #   #     #     #           #       ",
    " ###   ###  #####  ###     #   ###   ###    #    ###   ###          #      #         #      #  ",
    "                                                                   #                          ",
    },
    {
    " ###   ###  ####   ###  ####  ##### #####  ###  #   #  ###      # #   # #     #   # #   #  ### ",
    "#   # #   # #   # #   # #   # #     #     #   # #   #   #       # #  #  #     ## ## ##  # #   #",
    "# ### #   # #   # #     #   # #     #     #     #   #   #       # # #   #     # # # ##  # #   #",
    "# # # ##### ####  #     #   # ####  ####  #  ## #####   #       # ##    #     # # # # # # #   #",
    "# ### #   # #   # #     #   # #     #     #   # #   #   #       # # #   #     #   # #  ## #   #",
    "#     #   # #   # #   # #   # #     #     #   # #   #   #   #   # #  #  #     #   # #  ## #   #",
    " ###  #   # ####   ###  ####  ##### #      ###  #   #  ###   ###  #   # ##### #   # #   #  ### ",
    "                                                                                              ",
    },
    {
    "####   ###  ####   ###  ##### #   # #   # #   # #   # #   # #####  ###  #      ###    #       ",
    "#   # #   # #   # #   #   #   #   # #   # #   # #   # #   #     #  #    #        #   # #      ",
    "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #   #     #       #  #   #     ",
    "####  #   # ####   ###    #   #   # #   # # # #   #     #     #    #      #      #            ",
    "#     # # # #  #      #   #   #   #  # #  # # #  # #    #    #     #       #     #            ",
    "#     #  #  #   # #   #   #   #   #  # #  ## ## #   #   #   #      #        #    #            ",
    "#      ## # #   #  ###    #    ###    #   #   # #   #   #   #####  ###      #  ###        #####",
    "                                                                                              ",
    },
    {
    " #          #               #         ##        #       #      #  #      ##                   ",
    "  #         #               #        #          #                 #       #                   ",
    "       ###  ####   ####  ####  ###  ####   #### ####   ##     ##  #  #    #   ####  ####   ### ",
    "          # #   # #     #   # #   #  #    #   # #   #   #      #  # #     #   # # # #   # #   #",
    "       #### #   # #     #   # #####  #    #   # #   #   #      #  ###     #   # # # #   # #   #",
    "      #   # #   # #     #   # #      #     #### #   #   #      #  #  #    #   # # # #   # #   #",
    "       #### ####   ####  ####  ###   #        # #   #  ###     #  #   #  ###  # # # #   #  ### ",
    "                                           ###               ##                               ",
    },
    {
    "                         #                                           ##   #   ##           ### ",
    "                         #                                          #     #     #         #   #",
    "####   #### # ##   #### ####  #   # #   # #   # #   # #   # #####   #     #     #    #        #",
    "#   # #   # ##  # #      #    #   # #   # #   #  # #  #   #    #   #      #      #  # # #    # ",
    "#   # #   # #      ###   #    #   # #   # # # #   #   #   #   #     #     #     #      #    #  ",
    "####   #### #         #  #    #   #  # #  # # #  # #   ####  #      #     #     #             ",
    "#         # #     ####    ##   ####   #    # #  #   #     # #####    ##   #   ##            #  ",
    "#         #                                            ###                                    ",
    },
};
// clang-format on

static void draw_glyph(canvas *target, int x, int y, int scale, int colour_index, char character) {
    int index = (character >= ' ' && character <= '~' ? character : '?') - ' ';
    for (int row = 0; row < GLYPH_ROWS; row++) {
        const char *dots =
            runs[index / GLYPHS_PER_STRIP][row] + index % GLYPHS_PER_STRIP * CANVAS_GLYPH_WIDTH;
        for (int column = 0; column < CANVAS_GLYPH_WIDTH - 1; column++)
            if (dots[column] == '#' && scale == 1)
                canvas_set_pixel(target, x + column, y + row, colour_index);
            else if (dots[column] == '#')
                bwi_canvas_fill_rectangle(target, x + column * scale, y + row * scale, scale, scale,
                                          colour_index);
    }
}

void bwi_canvas_draw_text(canvas *target, int x, int y, int scale, int colour_index,
                          const char *string) {
    for (; *string; string++, x += CANVAS_GLYPH_WIDTH * scale)
        draw_glyph(target, x, y, scale, colour_index, *string);
}

void bwi_canvas_draw_label(canvas *target, int x, int y, int scale, int colour_index,
                           const char *string) {
    int width = (int)strlen(string) * CANVAS_GLYPH_WIDTH;
    bwi_canvas_fill_rectangle(target, x - 2 * scale, y - 2 * scale, (width + 3) * scale,
                              (CANVAS_GLYPH_HEIGHT + 2) * scale, PANEL);
    bwi_canvas_draw_text(target, x, y, scale, colour_index, string);
}
