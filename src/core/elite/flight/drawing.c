/* The effects of drawing on the game's state, and explosions, which only advance when drawn. */
#include "core/bits/divide.h"
#include "core/bits/memory.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/flight/explosion.h"
#include "core/elite/flight/flight.h"

enum {
    INITIAL_AGE = 18,
    AGE_STEP = 4,
    FAR_CLOUD_Z = 32,
    MAX_CLOUD_VALUE = 254,
    RANDOM_BYTES_PER_PARTICLE = 3
};

static_assert(sizeof(((elite_drawing *)0)->points) == sizeof(((bw_elite_game *)0)->vertex_residue),
              "vertex_residue must be the size of elite_drawing.points");

void bwi_elite_load_drawing_state(elite_flight *flight) {
    bwi_elite_begin_drawing(&flight->drawing, flight->bubble, flight->data, nullptr);
    flight->drawing.observer = flight->observer;
    flight->drawing.swap_count = flight->game->swap_residue;
    memcpy(flight->drawing.points, flight->game->vertex_residue, sizeof flight->drawing.points);
}

/* While a ship launches another, its block is saved in the buffer of projected vertices. */
static void write_saved_parent(elite_flight *flight) {
    elite_update *update = &flight->update;
    if (!update->has_saved_parent)
        return;
    update->has_saved_parent = false;
    uint8_t block[ELITE_MAX_BLOCK_SIZE];
    bwi_elite_encode_block(update->version, &update->saved_parent, block);
    for (unsigned i = 0; i < update->version->block_size; i++) {
        elite_point *point = &flight->drawing.points[i / 4];
        uint16_t *word = i % 4 < 2 ? &point->x : &point->y;
        *word = i % 2 ? join_bytes(block[i], get_low_byte(*word))
                      : join_bytes(get_high_byte(*word), block[i]);
    }
}

void bwi_elite_store_drawing_state(elite_flight *flight) {
    /* Versions with traits never read this byte, so it is not part of their state. */
    if (flight->version->has_traits)
        flight->bubble->facing_residue = 0;
    if (flight->drawing.style->sends_lines)
        flight->game->swap_residue = flight->drawing.swap_count;
    write_saved_parent(flight);
    memcpy(flight->game->vertex_residue, flight->drawing.points, sizeof flight->drawing.points);
}

/* LL9 part 1, &4E2F. */
static void begin_explosion(elite_flight *flight, uint8_t *heap, bool carry) {
    elite_update *update = &flight->update;
    bw_elite_ship *stored_ship = &flight->bubble->ships[update->slot];
    update->ship.flags &= (uint8_t)~(BW_ELITE_KILLED | BW_ELITE_FIRING);
    update->ship.flags |= BW_ELITE_EXPLODING;
    stored_ship->acceleration = stored_ship->pitch = 0;
    carry = bwi_elite_erase_ship(&flight->drawing, update->slot, &update->ship, carry);

    unsigned cloud_count =
        bwi_elite_get_model(flight->bubble, flight->data, update->type)->explosion_vertices;
    heap[EXPLOSION_AGE] = INITIAL_AGE;
    heap[EXPLOSION_END] = (uint8_t)(EXPLOSION_CENTRES - 1 + 4 * cloud_count);
    for (int i = 0; i < 4; i++)
        heap[EXPLOSION_SEEDS + i] = elite_draw_flight_random(flight, i == 0 && carry).value;
}

/* PTCLS, &39EF. Each cloud reseeds the random state, so only the last one affects it. The
 * original intends to restore the state afterwards, but saves only one of its four bytes. */
static void simulate_debris(elite_flight *flight, const uint8_t *heap) {
    bw_elite_bubble *bubble = flight->bubble;
    unsigned cloud_count =
        elite_count_clouds(heap, bwi_elite_get_heap_capacity(flight->bubble, flight->update.slot));
    if (!cloud_count)
        return;
    uint8_t saved = bubble->random[1];
    elite_seed_cloud(heap, cloud_count - 1, bubble->random);
    for (unsigned remaining = RANDOM_BYTES_PER_PARTICLE * elite_count_cloud_particles(bubble, heap);
         remaining; remaining--)
        elite_draw_flight_random(flight, false);
    bubble->random[1] = saved;
    bubble->random[3] = get_low_byte(bubble->ships[ELITE_PLANET_SLOT].position[AXIS_Z]);

    flight->drawing.divisor = heap[EXPLOSION_SIZE];
    bubble->facing_residue = elite_get_cloud_end(cloud_count - 1);
}

/* 8 * age / distance. */
static uint8_t compute_cloud_size(const elite_version *version, uint8_t age, uint8_t distance) {
    enum { MAX_GROWTH = 28 };
    unsigned quotient = divide_unsigned(age, distance);
    return quotient >= MAX_GROWTH
               ? MAX_CLOUD_VALUE
               : (uint8_t)(quotient << 3 | bwi_elite_compute_ratio(
                                               version, get_remainder(age, distance), distance) >>
                                               5);
}

static void store_cloud_centres(elite_flight *flight, uint8_t *heap) {
    unsigned cloud_count =
        elite_count_clouds(heap, bwi_elite_get_heap_capacity(flight->bubble, flight->update.slot));
    for (unsigned cloud = 0; cloud < cloud_count && cloud < BW_ELITE_MAX_VERTICES; cloud++) {
        elite_point point = flight->drawing.points[cloud];
        uint8_t *centre = heap + EXPLOSION_CENTRES + 4 * cloud;
        centre[0] = get_low_byte(point.x);
        centre[1] = get_high_byte(point.x);
        centre[2] = get_low_byte(point.y);
        centre[3] = get_high_byte(point.y);
    }
}

// @stage BW_ELITE_STAGE_EXPLOSION
/* DOEXP, &398C. For an exploding ship, BW_ELITE_FIRING means that debris is on screen. An
 * unintended carry makes distant explosions end sooner. */
static void advance_explosion(elite_flight *flight, uint8_t *heap) {
    bw_elite_ship *ship = &flight->update.ship;
    if (ship->flags & BW_ELITE_FIRING)
        simulate_debris(flight, heap); /* to erase it */

    bool is_far = get_high_byte(ship->position[AXIS_Z]) >= FAR_CLOUD_Z;
    uint8_t distance = is_far ? MAX_CLOUD_VALUE : (uint8_t)(ship->position[AXIS_Z] >> 5 | 1);
    flight->drawing.divisor = distance;
    carry_result age = add8(heap[EXPLOSION_AGE], AGE_STEP, is_far);
    if (age.carry) {
        ship->flags |= BW_ELITE_KILLED;
        return;
    }
    heap[EXPLOSION_AGE] = age.value;
    heap[EXPLOSION_SIZE] = compute_cloud_size(flight->version, age.value, distance);
    ship->flags &= (uint8_t)~BW_ELITE_FIRING;
    if (ship->flags & BW_ELITE_DRAWN) {
        store_cloud_centres(flight, heap);
        ship->flags |= BW_ELITE_FIRING;
        simulate_debris(flight, heap);
    }
    OBSERVE_SHIP(flight, BW_ELITE_STAGE_EXPLOSION, age.value, heap[EXPLOSION_SIZE]);
}

/* LL9, &4E2F. */
void bwi_elite_draw_working_copy(elite_flight *flight, bool carry) {
    elite_update *update = &flight->update;
    elite_drawing *drawing = &flight->drawing;
    write_saved_parent(flight);
    if (elite_is_body(update->type)) {
        bwi_elite_draw_body(drawing, update->slot, &update->ship);
    } else if (update->ship.traits & BW_ELITE_GONE) {
        bwi_elite_erase_ship(drawing, update->slot, &update->ship, carry);
    } else if (update->ship.flags & (BW_ELITE_KILLED | BW_ELITE_EXPLODING)) {
        uint8_t *heap = bwi_elite_get_heap(flight->bubble, update->slot);
        if (!(update->ship.flags & BW_ELITE_EXPLODING))
            begin_explosion(flight, heap, carry);
        bwi_elite_project_explosion(drawing, update->slot, &update->ship);
        advance_explosion(flight, heap);
    } else {
        bwi_elite_draw_ship(drawing, update->slot, &update->ship);
    }
}
