/* Drawing a case on the original. */
#include "compare/lockstep/elite/draw/display.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/slots.h"
#include "original/memory_map/elite/state.h"

#include <string.h>

enum { FACES = 16 };
enum {
    NES_TOP_SPRITES = 0x234, /* y, pattern and attributes of the sprite that has a blip's dot */
    NES_SPRITES_PER_BLIP = 12,
    NES_BLIP_PATTERN = 219,
    NES_UPSIDE_DOWN = 0x80
};

static cpu_action trap_blip(cpu *processor, void *context) {
    elite_display *display = context;
    const elite_symbol_table *symbols = &display->game->symbols;
    const uint8_t *memory = processor->memory;
    display->slot->has_blip = true;
    display->slot->blip = (bw_elite_blip){
        memory[symbols->blip_x ? symbols->blip_x : symbols->line],
        symbols->version == BW_ELITE_MASTER ? processor->a : memory[symbols->line + 1],
        memory[symbols->foot]};
    return symbols->version == BW_ELITE_NES ? CPU_CONTINUE : CPU_STOP;
}

/* The NES builds a stick from whole sprites, and ends it with one of eight lengths. */
static uint8_t get_blip_sprite_row(const game_host *game) {
    const uint8_t *memory = game->cpu.memory;
    unsigned number = memory[game->symbols.working_copy + ELITE_BLOCK_HEAP];
    const uint8_t *sprite = memory + NES_TOP_SPRITES + number * NES_SPRITES_PER_BLIP;
    int length = sprite[1] - NES_BLIP_PATTERN;
    return (uint8_t)(sprite[2] & NES_UPSIDE_DOWN ? sprite[0] + length : sprite[0] + 8 - length);
}

void bwi_elite_open_drawing(elite_display *display, game_host *game) {
    const elite_symbol_table *symbols = &game->symbols;
    display->game = game;
    bwi_elite_host_set_traps(game);
    if (symbols->last_row)
        game->cpu.memory[symbols->last_row] = BW_ELITE_VIEW_HEIGHT - 1;
    if (symbols->set_height) {
        game->cpu.a = BW_ELITE_NES_VIEW_HEIGHT / 2;
        bwi_game_host_call_routine(game, symbols->set_height);
    }
    bwi_game_host_select_bank(game, NES_DRAWING_BANK);
    bwi_cpu_skip_routine(&game->cpu, symbols->explode);
    if (symbols->plot_blip)
        bwi_cpu_set_trap(&game->cpu, symbols->plot_blip, trap_blip, display);
    bwi_elite_install_screen_traps(display);
}

static bool has_sun_rows(const game_host *game) {
    const bw_elite_bubble *bubble = game->state;
    return game->symbols.sun_flag && bubble->slots[ELITE_SUN_SLOT] == BW_ELITE_SUN;
}

void bwi_elite_load_drawing(game_host *game, const elite_draw_case *test_case) {
    const elite_symbol_table *symbols = &game->symbols;
    const bw_elite_bubble *bubble = game->state;
    uint8_t *memory = game->cpu.memory;
    memset(memory + symbols->points, 0, BW_ELITE_MAX_VERTICES * sizeof(elite_point));
    memset(memory + symbols->faces, 0, FACES);
    bwi_elite_host_load_bubble(game, &test_case->data);
    memory[symbols->count] = bubble->facing_residue;
    memory[symbols->swaps] = 0;
    if (has_sun_rows(game)) {
        memcpy(memory + elite_get_version(bubble)->station_heap, bubble->station_heap,
               BW_ELITE_VIEW_HEIGHT);
        memory[symbols->sun_flag] = 0xff;
    }
    if (symbols->outline_count)
        memory[symbols->outline_count] = symbols->outline_x != 0;
    if (symbols->outline_x)
        memory[symbols->outline_x] = memory[symbols->outline_y] = 0xff;
    if (symbols->frame_count)
        memory[symbols->frame_count] = test_case->frame_count;
}

static void apply_drift_to_original(game_host *game, const elite_draw_case *test_case,
                                    unsigned frame, unsigned slot) {
    const elite_version *version = elite_get_version(&test_case->bubble);
    uint8_t *block = game->cpu.memory + bwi_elite_get_ship_block_address(&game->symbols, slot);
    bw_elite_ship ship = bwi_elite_decode_block(version, block);
    bwi_elite_apply_drift(test_case, frame, &ship);
    bwi_elite_encode_block(version, &ship, block);
}

static void scan_original_slot(elite_display *display, unsigned slot) {
    game_host *game = display->game;
    bwi_elite_host_select_slot(game, slot);
    game->cpu.memory[game->symbols.working_copy + ELITE_BLOCK_FLAGS] |= BW_ELITE_ON_SCANNER;
    bwi_game_host_call_routine(game, game->symbols.scan);
    if (game->symbols.version == BW_ELITE_NES && display->slot->has_blip)
        display->slot->blip.y = get_blip_sprite_row(game);
}

static void draw_original_slot(elite_display *display, unsigned slot) {
    cpu *processor = &display->game->cpu;
    const elite_symbol_table *symbols = &display->game->symbols;
    if (symbols->divisor)
        processor->memory[symbols->divisor] = 0;
    bwi_elite_host_draw_slot(display->game, slot);
    if (symbols->divisor)
        display->slot->divisor = processor->memory[symbols->divisor];
    elite_point points[BW_ELITE_MAX_VERTICES];
    for (unsigned index = 0; index < BW_ELITE_MAX_VERTICES; index++) {
        uint16_t address = (uint16_t)(symbols->points + 4 * index);
        points[index] = (elite_point){bwi_cpu_read_word(processor, address),
                                      bwi_cpu_read_word(processor, address + 2)};
    }
    display->slot->points_hash = bwi_elite_hash_points(points);
}

void bwi_elite_draw_original(elite_display *display, const elite_draw_case *test_case) {
    elite_draw_result *result = display->game->state;
    unsigned population = bwi_elite_count_occupied_slots(&test_case->bubble);
    for (unsigned frame = 0; frame < test_case->drawn_frame_count; frame++) {
        for (unsigned slot = 0; slot < population; slot++) {
            display->slot = &result->slots[frame][slot];
            apply_drift_to_original(display->game, test_case, frame, slot);
            scan_original_slot(display, slot);
            if (bwi_elite_is_drawn(&test_case->bubble, slot))
                draw_original_slot(display, slot);
        }
    }
}

void bwi_elite_read_drawing(elite_display *display) {
    game_host *game = display->game;
    bw_elite_bubble *bubble = game->state;
    bwi_elite_collect_screen(display);
    bwi_elite_host_read_bubble(game);
    bubble->facing_residue = game->cpu.memory[game->symbols.count];
    if (has_sun_rows(game))
        memcpy(bubble->station_heap, game->cpu.memory + elite_get_version(bubble)->station_heap,
               BW_ELITE_VIEW_HEIGHT);
}
