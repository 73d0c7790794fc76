/* The explanations of sounds, hyperspace, launching and escaping. */
#include "core/elite/flight/flight.h"
#include "world/elite/game.h"

static bw_elite_system get_system(const bw_elite_game *game, int32_t number) {
    return bwi_elite_seeds_to_system(bwi_elite_get_system_seeds(game->galaxy, (unsigned)number));
}

static void explain_drive(text_buffer *out, const bw_elite_game *game, const int32_t *values) {
    bw_elite_system destination = get_system(game, values[1]);
    if (values[0] == BW_ELITE_DRIVE_GALACTIC)
        bwi_text_printf(out,
                        "the galactic drive burns out; every byte of the seeds is rotated, which "
                        "makes galaxy %d, and the ship is bound for %s",
                        game->galaxy + 1, destination.name);
    else if (values[0] == BW_ELITE_DRIVE_NOT_FITTED)
        bwi_text_append(out, "this ship has no galactic hyperdrive");
    else if (values[0] == BW_ELITE_DRIVE_NO_DESTINATION)
        bwi_text_printf(out, "no destination has been chosen: the chart is on %s",
                        destination.name);
    else
        bwi_text_printf(
            out, "%s is %d.%d light years off, and there is fuel for %d.%d: %s", destination.name,
            values[2] / 10, values[2] % 10, values[3] / 10, values[3] % 10,
            values[0] == BW_ELITE_DRIVE_ENGAGED ? "the countdown begins" : "out of range");
}

static void explain_jump(text_buffer *out, const bw_elite_game *game, const int32_t *values) {
    bw_elite_system destination = get_system(game, values[0]);
    bwi_text_printf(out, "the jump to %s takes %d.%d light years of fuel", destination.name,
                    values[1] / 10, values[1] % 10);
    if (values[3] >= 0)
        bwi_text_printf(out, "; the roll is %d, and from 253 up it would %s", values[3],
                        values[2] ? "fail, as it does: this is witchspace" : "end in witchspace");
    else if (values[2])
        bwi_text_append(out, "; the mis-jump key sends it into witchspace");
}

static void explain_planet_and_sun(text_buffer *out, const bw_elite_game *game,
                                   const int32_t *values) {
    bwi_text_printf(out, "%s's seeds are &%04X &%04X &%04X; the first places the planet",
                    get_system(game, game->system).name, (unsigned)values[0], (unsigned)values[1],
                    (unsigned)values[2]);
    bwi_text_append(out, elite_get_version(&game->bubble)->sun_is_static
                             ? ", and this version has no sun to see"
                             : ", and the other two the sun");
}

void bwi_elite_explain_travel(const bw_elite_game *game, const bw_event *event, text_buffer *out) {
    const int32_t *values = event->values;
    switch (event->stage) {
    case BW_ELITE_STAGE_SOUND:
        bwi_text_printf(out, "the %s sound %s", bwi_elite_sound_names[values[0]],
                        values[1] ? "plays" : "is kept off by a weightier one");
        break;
    case BW_ELITE_STAGE_DRIVE:
        explain_drive(out, game, values);
        break;
    case BW_ELITE_STAGE_COUNTDOWN:
        bwi_text_printf(out, "the countdown to hyperspace reaches %d", values[0]);
        break;
    case BW_ELITE_STAGE_HYPERSPACE:
        explain_jump(out, game, values);
        break;
    case BW_ELITE_STAGE_EMPTIED:
        bwi_text_printf(out,
                        "the bubble is emptied: all %d slots are free, of which %d were in use",
                        elite_get_version(&game->bubble)->slot_count, values[0]);
        break;
    case BW_ELITE_STAGE_NEW_SKY:
        explain_planet_and_sun(out, game, values);
        break;
    case BW_ELITE_STAGE_SHIP_SET:
        bwi_text_printf(out, "ship file %c is loaded from the disc; only its ships can appear",
                        'A' + values[0]);
        break;
    case BW_ELITE_STAGE_ESCAPE:
        bwi_text_append(out, "the player leaves in the escape pod, without the cargo");
        break;
    default:
        bwi_text_printf(out,
                        "the player launches from %s, with the planet ahead and the station behind",
                        get_system(game, values[0]).name);
    }
}
