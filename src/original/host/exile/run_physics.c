/* The manual lists every change that this file makes to the original. */
#include "original/host/exile/run.h"

#include "core/exile/physics/wind.h"
#include "original/memory_map/exile/level.h"
#include "original/memory_map/exile/state.h"

/* The enhanced edition's addresses. */
enum {
    TILE_TYPE = 0x08,
    TILE_FLIPS = 0x09,
    ACCELERATION_X = 0x40,
    ACCELERATION_Y = 0x42,
    TILE_X = 0x95,
    TILE_Y = 0x97,
    SLOT = 0xaa,
    TILE_SITE = 0xbd,
    HELD_OBJECT = 0xdd,
    SITE_DATA = 0x0986,
    AFTER_TILE_LOOKUP = 0x1796,
    CALL_TILE_ROUTINE = 0x17ab,
    HELD_OBJECT_BLOCKED = 0x19d7,
    MAIN_LOOP = 0x19da,
    OBJECTS_UPDATED = 0x19f3,
    ACCELERATION_CLEARED = 0x1af4,
    CALL_IS_FAR_AWAY = 0x1c1a,
    ADD_PARTICLES = 0x21c1
};

enum {
    CALL_LENGTH = 3,
    MAX_TICK_CYCLES = 2000000, /* cycles */
    SPARE_SITE = 0xff /* Holds a patch's wind. It is past the last site's data, and physics does
                       * not read it. */
};

static const struct skipped_range {
    uint16_t start, end;
} skipped_ranges[] = {
    {0x19ed, 0x19f0}, /* the flash of the sky */
    {0x1b7f, 0x1b96}, /* the player's impact damage */
    {0x1cc4, 0x1cc7}, /* the type's routine */
    {0x1d0b, 0x1d1a}, /* exploding */
    {0x1d2b, 0x1d4f}, /* returning to a nest */
    {0x1e0b, 0x1e43}, /* scrolling and drawing */
};

static cpu_action step_over_call(cpu *machine) {
    machine->pc += CALL_LENGTH;
    return CPU_CONTINUE;
}

static cpu_action skip_distance_check(cpu *machine, void *) {
    machine->carry = false;
    return step_over_call(machine);
}

/* Each object's update first clears the acceleration, which the type's routine then sets. */
static cpu_action supply_acceleration(cpu *machine, void *context) {
    bw_exile_world *world = ((game_host *)context)->state;
    bw_exile_object *object = &world->objects[machine->memory[SLOT] % BW_EXILE_SLOTS];
    machine->memory[ACCELERATION_X] = (uint8_t)object->ax;
    machine->memory[ACCELERATION_Y] = (uint8_t)object->ay;
    object->ax = object->ay = 0;
    return CPU_CONTINUE;
}

static cpu_action skip_non_flow_tile(cpu *machine, void *) {
    return exile_is_flow(machine->memory[TILE_TYPE]) ? CPU_CONTINUE : step_over_call(machine);
}

static cpu_action apply_patches(cpu *machine, void *context) {
    const bw_exile_data *data = ((game_host *)context)->data;
    uint8_t *memory = machine->memory;
    for (size_t n = 0; n < data->patch_count; n++) {
        const bw_exile_patch *patch = &data->patches[n];
        uint8_t column = memory[TILE_X] - patch->x, row = memory[TILE_Y] - patch->y;
        if (column >= patch->width || row >= patch->height)
            continue;
        uint8_t tile = patch->tiles[row * patch->width + column];
        machine->a = tile & BW_EXILE_TILE_TYPE_BITS;
        memory[TILE_FLIPS] = tile & ~BW_EXILE_TILE_TYPE_BITS;
        memory[TILE_SITE] = patch->has_wind ? SPARE_SITE : 0;
        memory[SITE_DATA + SPARE_SITE] = patch->wind;
    }
    return CPU_CONTINUE;
}

static void set_trap(game_host *host, uint16_t address, cpu_trap_function *function) {
    bwi_cpu_set_trap(&host->cpu, bwi_game_host_translate_address(host, address), function, host);
}

void bwi_exile_host_isolate_physics(game_host *host) {
    host->max_cycles = MAX_TICK_CYCLES;
    for (size_t n = 0; n < COUNT_OF(skipped_ranges); n++)
        bwi_cpu_set_jump(&host->cpu, bwi_game_host_translate_address(host, skipped_ranges[n].start),
                         bwi_game_host_translate_address(host, skipped_ranges[n].end));
    bwi_cpu_skip_routine(&host->cpu, bwi_game_host_translate_address(host, ADD_PARTICLES));
    set_trap(host, CALL_IS_FAR_AWAY, skip_distance_check);
    set_trap(host, ACCELERATION_CLEARED, supply_acceleration);
    set_trap(host, CALL_TILE_ROUTINE, skip_non_flow_tile);
}

void bwi_exile_host_set_landscape(game_host *host, const bw_exile_data *data) {
    host->data = data;
    bwi_exile_write_landscape(host->cpu.memory, host->image, exile_get_map(data),
                              exile_get_sites(data));
    if (data->patch_count)
        set_trap(host, AFTER_TILE_LOOKUP, apply_patches);
    else
        bwi_cpu_clear_trap(&host->cpu, bwi_game_host_translate_address(host, AFTER_TILE_LOOKUP));
}

void bwi_exile_host_load_physics(game_host *host, const bw_exile_data *data) {
    uint8_t *memory = host->cpu.memory;
    bwi_exile_host_set_landscape(host, data);
    bwi_exile_write_world_memory(host->state, memory);
    memory[HELD_OBJECT] = 0xff;
    memory[bwi_game_host_translate_address(host, HELD_OBJECT_BLOCKED)] = 0;
}

void bwi_exile_host_tick_physics(game_host *host) {
    bwi_game_host_run_range(host, bwi_game_host_translate_address(host, MAIN_LOOP),
                            bwi_game_host_translate_address(host, OBJECTS_UPDATED));
}
