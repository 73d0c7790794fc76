/* The in-flight messages. The wording is not the original's. */
#include "core/elite/flight/display.h"

#include "core/bits/divide.h"
#include "core/elite/bubble/player.h"

static const char *get_message_item_name(uint8_t message) {
    for (unsigned item = ELITE_GOODS_COUNT; item < BW_ELITE_HOLD; item++)
        if (bwi_elite_get_item_message(item) == message)
            return bw_elite_item_name((int)item);
    const char *goods = bw_elite_item_name(message - ELITE_MESSAGE_FIRST_GOOD);
    return goods ? goods : "";
}

static const char *get_message_text(uint8_t message) {
    switch (message) {
    case ELITE_MESSAGE_ENERGY_LOW:
        return "banks nearly empty";
    case ELITE_MESSAGE_RIGHT_ON:
        return "another 256 kills";
    case ELITE_MESSAGE_GALACTIC_HYPERSPACE:
        return "to the next galaxy";
    case ELITE_MESSAGE_INCOMING_MISSILE:
        return "missile on our tail";
    case ELITE_MESSAGE_DOCKING_COMPUTER:
        return "autopilot docking";
    case ELITE_MESSAGE_FUEL_SCOOPS:
        return "taking on fuel";
    case ELITE_MESSAGE_TARGET_LOST:
        return "missile lock gone";
    case ELITE_MESSAGE_MISSILE_JAMMED:
        return "missile will not launch";
    default:
        return get_message_item_name(message);
    }
}

static char *append_upper_case(char *out, const char *string) {
    for (; *string; string++)
        *out++ = (char)(*string >= 'a' && *string <= 'z' ? *string - 'a' + 'A' : *string);
    return out;
}

static char *append_cash(char *out, uint32_t tenths) {
    uint32_t place_value = 10;
    while (divide_unsigned(tenths, place_value) >= 10)
        place_value *= 10;
    for (; place_value; place_value = divide_unsigned(place_value, 10)) {
        if (place_value == 1)
            *out++ = '.';
        *out++ = (char)('0' + get_remainder(divide_unsigned(tenths, place_value), 10));
    }
    return append_upper_case(out, " cr");
}

void bwi_elite_format_message(const bw_elite_game *game, char text[ELITE_MESSAGE_SIZE]) {
    const bw_elite_player *player = &game->bubble.player;
    char *end = text;
    if (player->message_ticks) {
        end = player->message == ELITE_MESSAGE_CASH
                  ? append_cash(end, game->cash)
                  : append_upper_case(end, get_message_text(player->message));
        if (player->message_suffix & 1)
            end = append_upper_case(end, " wrecked");
    }
    *end = '\0';
}
