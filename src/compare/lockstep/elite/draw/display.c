/* Each version's own routines do the plotting. These traps record their arguments, replace the
 * hardware between them and the game, and convert screen memory to pixels. */
#include "compare/lockstep/elite/draw/display.h"

#include <string.h>

enum { CELL = 8, PLOT_CYCLES = 1000000, WIDTH = BW_ELITE_VIEW_WIDTH };

static elite_draw_result *get_draw_result(const elite_display *display) {
    return display->game->state;
}

static void record_line(elite_display *display, const uint8_t *line) {
    bwi_elite_count_stroke(display->slot, line, false);
}

static void record_span(elite_display *display, uint8_t start_x, uint8_t end_x, uint8_t row) {
    const uint8_t line[] = {start_x < end_x ? start_x : end_x, row,
                            start_x < end_x ? end_x : start_x, row};
    if (start_x != end_x)
        bwi_elite_count_stroke(display->slot, line, true);
}

static cpu_action trap_line(cpu *game, void *context) {
    elite_display *display = context;
    record_line(display, game->memory + display->game->symbols.line);
    return CPU_CONTINUE;
}

static cpu_action trap_span(cpu *game, void *context) {
    elite_display *display = context;
    const uint8_t *line = game->memory + display->game->symbols.line;
    record_span(display, line[0], line[2], line[1]);
    return CPU_CONTINUE;
}

static void call_plotter(elite_display *display, uint16_t address) {
    display->game->plotter.s = 0xff;
    bwi_game_host_record_result(display->game,
                                bwi_cpu_call(&display->game->plotter, address, PLOT_CYCLES));
}

/* The Master pages its screen in over its own code. Here the plotter runs in a second copy of
 * the game, and the working variables are copied to it and back. */
static cpu_action plot_in_shadow(cpu *game, void *context) {
    elite_display *display = context;
    cpu *shadow = &display->game->plotter;
    uint16_t swaps = display->game->symbols.swaps;
    if (game->pc == display->game->symbols.plot_line)
        trap_line(game, display);
    else
        trap_span(game, display);
    memcpy(shadow->memory, game->memory, 0x100);
    shadow->memory[swaps] = game->memory[swaps];
    shadow->y = game->y;
    bwi_cpu_set_status(shadow, bwi_cpu_get_status(game));
    call_plotter(display, game->pc);
    memcpy(game->memory, shadow->memory, 0x100);
    game->memory[swaps] = shadow->memory[swaps];
    game->a = shadow->a;
    game->x = shadow->x;
    game->y = shadow->y;
    bwi_cpu_set_status(game, bwi_cpu_get_status(shadow));
    return CPU_RETURN;
}

/* The second processor sends commands to the BBC Micro through two calls of its operating system.
 */
enum {
    OSWRCH = 0xffee,
    OSWORD = 0xfff1,
    COMMAND_LINES = 129,
    COMMAND_COLOUR = 142,
    CALL_BLIP = 244,
    CALL_SPANS = 247,
    HOST_LINE = 0x90,
    HOST_BLOCK_POINTER = 0x88,
    HOST_BLOCK = 0x900
};

static cpu_action trap_host_line(cpu *host, void *context) {
    record_line(context, host->memory + HOST_LINE);
    return CPU_CONTINUE;
}

static cpu_action trap_host_mode(cpu *host, void *context) {
    elite_display *display = context;
    const elite_symbol_table *symbols = &display->game->symbols;
    display->next_byte_handler = host->pc == symbols->host_expect_data ? symbols->host_add_byte : 0;
    return CPU_RETURN;
}

static cpu_action send_byte(cpu *game, void *context) {
    elite_display *display = context;
    const elite_symbol_table *symbols = &display->game->symbols;
    if (display->next_byte_handler) {
        display->game->plotter.a = game->a;
        call_plotter(display, display->next_byte_handler);
    } else {
        display->next_byte_handler =
            game->a == COMMAND_LINES ? symbols->host_begin_lines : symbols->host_set_colour;
        if (game->a != COMMAND_LINES && game->a != COMMAND_COLOUR)
            display->game->fault = "sent a command that is not for drawing";
    }
    return CPU_RETURN;
}

static cpu_action send_block(cpu *game, void *context) {
    enum { STICK = 3, BLIP_X = 5, BLIP_Y = 6 };
    elite_display *display = context;
    const uint8_t *block = game->memory + join_bytes(game->y, game->x);
    if (game->a == CALL_BLIP) {
        display->slot->has_blip = true;
        display->slot->blip =
            (bw_elite_blip){block[BLIP_X], block[BLIP_Y], (uint8_t)(block[BLIP_Y] - block[STICK])};
        return CPU_RETURN;
    }
    if (game->a != CALL_SPANS)
        display->game->fault = "sent a block that is not for drawing";
    memcpy(display->game->plotter.memory + HOST_BLOCK, block, block[0]);
    bwi_cpu_write_word(&display->game->plotter, HOST_BLOCK_POINTER, HOST_BLOCK);
    call_plotter(display, display->game->symbols.host_plot_spans);
    return CPU_RETURN;
}

static void install_tube_traps(elite_display *display) {
    const elite_symbol_table *symbols = &display->game->symbols;
    cpu *game = &display->game->cpu, *host = &display->game->plotter;
    bwi_cpu_init(host, CPU_6502);
    memcpy(host->memory, display->game->image->io_memory, CPU_MEMORY_SIZE);
    game->memory[symbols->span_count] = 2;
    bwi_cpu_set_trap(game, OSWRCH, send_byte, display);
    bwi_cpu_set_trap(game, OSWORD, send_block, display);
    bwi_cpu_set_trap(game, symbols->plot_span, trap_span, display);
    bwi_cpu_set_trap(host, symbols->host_plot_line, trap_host_line, display);
    bwi_cpu_set_trap(host, symbols->host_expect_command, trap_host_mode, display);
    bwi_cpu_set_trap(host, symbols->host_expect_data, trap_host_mode, display);
}

/* The NES draws into tiles, whose patterns it allocates as it draws. They are collected after
 * every stroke, so they never run out. Patterns below NES_FIRST_FREE are predefined. */
enum {
    NES_PATTERNS = 0x6000,
    NES_TILES = 0x7000,
    NES_FIRST_TILE = NES_TILES + 2 * 32 + 1,
    NES_ONE_ROW = 37,
    NES_SOLID = 51,
    NES_FIRST_FREE = 60
};

static uint8_t take_tile_row(uint8_t *memory, unsigned pattern, unsigned row) {
    if (pattern < NES_FIRST_FREE)
        return pattern == NES_SOLID || pattern == NES_ONE_ROW + row ? 0xff : 0;
    uint8_t *pattern_row = memory + NES_PATTERNS + pattern * CELL + row, bits = *pattern_row;
    *pattern_row = 0;
    return bits;
}

static bool is_blank(const uint8_t *cell) {
    uint64_t bytes;
    memcpy(&bytes, cell, sizeof bytes);
    return bytes == 0;
}

static void collect_tiles(elite_display *display) {
    enum { TILES_PER_ROW = WIDTH / CELL, TILES = TILES_PER_ROW * BW_ELITE_NES_VIEW_HEIGHT / CELL };
    uint8_t *memory = display->game->cpu.memory, *tiles = memory + NES_FIRST_TILE;
    for (unsigned tile = 0; tile < TILES; tile++) {
        if (tile % CELL == 0 && is_blank(tiles + tile))
            tile += CELL - 1;
        for (unsigned row = 0; tiles[tile] && row < CELL; row++) {
            uint8_t *pixel =
                &get_draw_result(display)->screen.pixels[tile / TILES_PER_ROW * CELL + row][0];
            pixel += tile % TILES_PER_ROW * CELL;
            for (uint8_t bits = take_tile_row(memory, tiles[tile], row); bits; bits <<= 1, pixel++)
                *pixel = display->last_was_span ? *pixel ^ bits >> 7 : *pixel | bits >> 7;
        }
        tiles[tile] = 0;
    }
    memory[display->game->symbols.next_pattern] = NES_FIRST_FREE;
}

static cpu_action trap_tiles(cpu *game, void *context) {
    elite_display *display = context;
    const uint8_t *line = game->memory + display->game->symbols.line,
                  *ends = game->memory + display->game->symbols.tile_ends;
    collect_tiles(display);
    display->last_was_span = game->pc != display->game->symbols.plot_line;
    if (game->pc == display->game->symbols.plot_line)
        record_line(display, line);
    else if (game->pc == display->game->symbols.plot_span)
        record_span(display, line[0], line[2], game->y);
    else
        for (unsigned row = 0; row < CELL; row++)
            record_span(display, ends[0], ends[1], (uint8_t)(game->y + row));
    return CPU_CONTINUE;
}

/* The other versions store cells of eight rows, one byte per row. */
typedef struct screen_layout {
    uint16_t start, row_bytes;
    unsigned pixels_per_byte;
} screen_layout;

static screen_layout get_screen_layout(const elite_display *display) {
    switch (bwi_elite_styles[display->game->symbols.version].plotter) {
    case ELITE_PLOT_COLOUR:
        return (screen_layout){0x4000, 512, 4};
    case ELITE_PLOT_ELECTRON:
        return (screen_layout){0x5820, 320, 8};
    default:
        return (screen_layout){0x6000, 256, 8};
    }
}

static uint8_t *get_screen_memory(elite_display *display) {
    screen_layout screen = get_screen_layout(display);
    return (screen.pixels_per_byte == 4 ? display->game->plotter.memory
                                        : display->game->cpu.memory) +
           screen.start;
}

/* In colour, a pixel's two bits are four apart. */
static void collect_cell(uint8_t *cell, unsigned pixels_per_byte, uint8_t *corner) {
    for (unsigned row = 0; row < CELL; row++)
        for (unsigned x = 0; x < pixels_per_byte; x++)
            corner[row * WIDTH + x] = pixels_per_byte == 8
                                          ? cell[row] >> (7 - x) & 1
                                          : (cell[row] >> (6 - x) & 2) | (cell[row] >> (3 - x) & 1);
    memset(cell, 0, CELL);
}

void bwi_elite_collect_screen(elite_display *display) {
    if (display->game->symbols.version == BW_ELITE_NES) {
        collect_tiles(display);
        return;
    }
    screen_layout screen = get_screen_layout(display);
    for (unsigned y = 0; y < BW_ELITE_VIEW_HEIGHT; y += CELL) {
        uint8_t *cell = get_screen_memory(display) + y / CELL * screen.row_bytes;
        for (unsigned x = 0; x < WIDTH; x += screen.pixels_per_byte, cell += CELL)
            if (!is_blank(cell))
                collect_cell(cell, screen.pixels_per_byte,
                             &get_draw_result(display)->screen.pixels[y][x]);
    }
}

void bwi_elite_install_screen_traps(elite_display *display) {
    const elite_symbol_table *symbols = &display->game->symbols;
    cpu *game = &display->game->cpu;
    switch (display->game->symbols.version) {
    case BW_ELITE_NES:
        game->memory[symbols->pattern_page] = NES_PATTERNS / 0x100 / CELL;
        game->memory[symbols->tile_page] = NES_TILES / 0x100;
        bwi_cpu_set_trap(game, symbols->plot_line, trap_tiles, display);
        bwi_cpu_set_trap(game, symbols->plot_span, trap_tiles, display);
        bwi_cpu_set_trap(game, symbols->plot_tiles, trap_tiles, display);
        return;
    case BW_ELITE_6502SP:
        install_tube_traps(display);
        break;
    case BW_ELITE_MASTER:
        bwi_cpu_init(&display->game->plotter, CPU_65C02);
        memcpy(display->game->plotter.memory, game->memory, CPU_MEMORY_SIZE);
        bwi_cpu_set_trap(game, symbols->plot_line, plot_in_shadow, display);
        bwi_cpu_set_trap(game, symbols->plot_span, plot_in_shadow, display);
        break;
    default:
        bwi_cpu_set_trap(game, symbols->plot_line, trap_line, display);
        if (symbols->plot_span)
            bwi_cpu_set_trap(game, symbols->plot_span, trap_span, display);
    }
    memset(get_screen_memory(display), 0,
           BW_ELITE_VIEW_HEIGHT / CELL * (size_t)get_screen_layout(display).row_bytes);
}
