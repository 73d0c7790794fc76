#include "core/elite/flight/display.h"

#include "core/bits/divide.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/flight/explosion.h"
#include "core/elite/flight/flight.h"

enum {
    VIEW_CENTRE_X = 128,
    VIEW_CENTRE_Y = 96,
    LAST_ROW = 191,
    BAR_LENGTH = 16,
    COMPASS_X = 195,
    COMPASS_Y = 203,
    MISSILE_INDICATOR_COUNT = 4
};

/* PIXEL2, &1ABD. */
void bwi_elite_plot_dust(const bw_elite_game *game, elite_particle_callback *plot, void *context) {
    for (unsigned i = 0; i < elite_get_dust_count(game); i++) {
        const bw_elite_speck *particle = &game->dust[i];
        uint8_t y = get_high_byte(particle->y);
        if ((y & MAGNITUDE8) < VIEW_CENTRE_Y)
            plot(context,
                 (uint8_t)(VIEW_CENTRE_X + elite_decode_signed8(get_high_byte(particle->x))),
                 (uint8_t)(VIEW_CENTRE_Y - elite_decode_signed8(y) + (y == SIGN8)),
                 get_high_byte(particle->z));
    }
}

/* EXS1, &3A67: a random coordinate within `size` of `centre`. */
static uint16_t generate_debris_coordinate(const elite_version *version, uint8_t seeds[4],
                                           const uint8_t *centre, uint8_t size) {
    elite_random_result random = elite_next_random(seeds, false);
    carry_result spread = rotate_left(random.value, random.carry);
    carry_result offset = elite_multiply_fraction(version, spread.value, size, spread.carry);
    int step = spread.carry ? offset.carry - 1 - offset.value : offset.value + offset.carry;
    return (uint16_t)(join_bytes(centre[1], centre[0]) + step);
}

/* PTCLS, &39EF. */
void bwi_elite_plot_debris(const bw_elite_bubble *bubble, unsigned slot,
                           elite_particle_callback *plot, void *context) {
    enum { DEBRIS_VISIBLE = BW_ELITE_EXPLODING | BW_ELITE_FIRING };
    const uint8_t *heap = bwi_elite_get_const_heap(bubble, slot);
    if (!heap || (bubble->ships[slot].flags & DEBRIS_VISIBLE) != DEBRIS_VISIBLE)
        return;
    const elite_version *version = elite_get_version(bubble);
    unsigned cloud_count = elite_count_clouds(heap, bwi_elite_get_heap_capacity(bubble, slot));
    for (unsigned cloud = 0; cloud < cloud_count; cloud++) {
        const uint8_t *centre = heap + EXPLOSION_CENTRES + 4 * cloud;
        uint8_t seeds[4];
        elite_seed_cloud(heap, cloud, seeds);
        for (unsigned remaining = elite_count_cloud_particles(bubble, heap); remaining;
             remaining--) {
            uint8_t distance = elite_next_random(seeds, false).value;
            uint16_t y =
                generate_debris_coordinate(version, seeds, centre + 2, heap[EXPLOSION_SIZE]);
            uint16_t x = generate_debris_coordinate(version, seeds, centre, heap[EXPLOSION_SIZE]);
            if (y < LAST_ROW && x < BW_ELITE_VIEW_WIDTH)
                plot(context, (uint8_t)x, (uint8_t)y, distance);
        }
    }
}

static void set_line(uint8_t line[4], uint8_t x1, uint8_t y1, uint8_t x2, uint8_t y2) {
    line[0] = x1;
    line[1] = y1;
    line[2] = x2;
    line[3] = y2;
}

/* LASLI2, &2A7A. */
unsigned bwi_elite_get_laser_lines(const bw_elite_game *game, uint8_t lines[ELITE_LASER_LINES][4]) {
    static const uint8_t base_columns[ELITE_LASER_LINES] = {32, 224, 48, 208};
    /* A beam laser's shot is erased within the tick that fires it. */
    if (!game->laser_showing && !game->laser_fired)
        return 0;
    unsigned y_offset = game->bubble.variant_rules & BW_ELITE_BEAMS_MEET
                            ? 0
                            : elite_get_rules(game)->weapons.outer_beam_offset;
    for (unsigned i = 0; i < ELITE_LASER_LINES; i++) {
        uint8_t y = (uint8_t)(game->laser_y - (i < 2 ? y_offset : 0));
        set_line(lines[i], game->laser_x, (uint8_t)min_int(y, LAST_ROW), base_columns[i], LAST_ROW);
    }
    return ELITE_LASER_LINES;
}

unsigned bwi_elite_get_bolt_lines(const bw_elite_game *game, uint8_t lines[ELITE_BOLT_LINES][4]) {
    if (!elite_get_rules(game)->weapons.bomb_draws_bolts || !elite_is_bomb_active(game))
        return 0;
    const uint8_t *x = game->bolt_x, *y = game->bolt_y;
    for (unsigned i = 0; i < ELITE_BOLT_LINES; i++)
        set_line(lines[i], x[i], y[i] % (LAST_ROW + 1), x[i + 1], y[i + 1] % (LAST_ROW + 1));
    return ELITE_BOLT_LINES;
}

static uint8_t clamp_reading(int value, int max) {
    return (uint8_t)clamp_int(value, 0, max);
}

/* COMPAS, &3B51. */
static void read_compass(const bw_elite_bubble *bubble, elite_dials *dials) {
    uint8_t direction[AXIS_COUNT];
    if (elite_is_in_safe_zone(bubble))
        bwi_elite_compute_direction(elite_get_version(bubble),
                                    bubble->ships[ELITE_STATION_SLOT].position, direction);
    else
        bwi_elite_compute_planet_direction(bubble, direction);
    dials->compass_x = (uint8_t)(COMPASS_X + divide_signed(elite_decode_signed8(direction[AXIS_X]),
                                                           ELITE_COMPASS_SCALE));
    dials->compass_y = (uint8_t)(COMPASS_Y - divide_signed(elite_decode_signed8(direction[AXIS_Y]),
                                                           ELITE_COMPASS_SCALE));
    dials->compass_ahead = !is_negative(direction[AXIS_Z]);
}

/* DIALS, &1FF8. */
elite_dials bwi_elite_read_dials(const bw_elite_game *game) {
    const bw_elite_player *player = &game->bubble.player;
    elite_dials dials = {
        .fore_shield = player->fore_shield / BAR_LENGTH,
        .aft_shield = player->aft_shield / BAR_LENGTH,
        .fuel = clamp_reading(game->fuel / 4, BAR_LENGTH),
        .cabin_temperature = game->cabin_temperature / BAR_LENGTH,
        .laser_temperature = game->laser_temperature / BAR_LENGTH,
        .altitude = game->altitude / BAR_LENGTH,
        .speed = clamp_reading(player->speed / 2, BAR_LENGTH),
        .roll = clamp_reading(BAR_LENGTH / 2 - player->roll / 4, BAR_LENGTH - 1),
        .pitch = clamp_reading(BAR_LENGTH / 2 + player->pitch - (player->pitch > 0) +
                                   (player->pitch < 0),
                               BAR_LENGTH - 1),
        .missiles = clamp_reading(game->missiles, MISSILE_INDICATOR_COUNT),
        .armed = player->missile_armed != 0,
        .locked = !is_negative(player->missile_lock),
        .ecm = game->bubble.ecm_ticks != 0,
        .safe_zone = elite_is_in_safe_zone(&game->bubble),
        .sights = game->lasers[player->view] != 0,
        .flash = elite_get_rules(game)->weapons.bomb_flashes && elite_is_bomb_active(game),
    };
    for (int bank = 0; bank < (int)COUNT_OF(dials.energy_banks); bank++)
        dials.energy_banks[bank] =
            clamp_reading(player->energy / 4 - BAR_LENGTH * (3 - bank), BAR_LENGTH);
    read_compass(&game->bubble, &dials);
    return dials;
}
