// The constants and layouts added since 1.0.0, which may never change. tests/release has 1.0.0's.
#include <warsim.h>

#include "check.h"

#define FIELD(type, name, offset, size)                                                            \
    CHECK(offsetof(type, name) == (offset) && sizeof(((type *)NULL)->name) == (size))

int main(void) {
    CHECK(WARSIM_SETTING_WAR == 9 && WARSIM_SETTING_AT_LIMIT == 10);
    CHECK(WARSIM_SETTING_PICKUP3 == 11 && WARSIM_SETTING_PICKUP4 == 12);
    CHECK(WARSIM_SETTING_PICKUP5 == 13 && WARSIM_SETTING_PICKUP6 == 14);
    CHECK(WARSIM_SETTING_PICKUP7 == 15 && WARSIM_SETTING_PICKUP8 == 16);
    CHECK(WARSIM_PICKUP_ASCENDING == 9);
    CHECK(WARSIM_WON_ASIDE == 2);
    CHECK(WARSIM_WAR_TIED == 0 && WARSIM_WAR_ALL == 1 && WARSIM_WAR_NONE == 2);
    CHECK(WARSIM_AT_LIMIT_UNFINISHED == 0 && WARSIM_AT_LIMIT_COUNT == 1);
    CHECK(WARSIM_KNOWN_ORDER == 1 && WARSIM_KNOWN_HOLDERS == 2);
    CHECK(WARSIM_RECORD_LONGEST_PERIODS == 5);

    CHECK(sizeof(warsim_result) == 208);
    FIELD(warsim_result, reserved, 176, 32);
    FIELD(warsim_result, held, 176, 16);
    FIELD(warsim_result, went_out, 192, 8);
    FIELD(warsim_result, first_out, 200, 8);

    CHECK(sizeof(warsim_interval) == 16);
    FIELD(warsim_interval, low, 0, 8);
    FIELD(warsim_interval, high, 8, 8);

    CHECK(sizeof(warsim_course) == 112 && sizeof(warsim_held_row) == 48);
    FIELD(warsim_course, lead_changes, 0, 8);
    FIELD(warsim_course, last_lead_change, 8, 8);
    FIELD(warsim_course, fewest_held, 16, 32);
    FIELD(warsim_course, most_held, 48, 32);
    FIELD(warsim_held_row, cards, 0, 8);
    FIELD(warsim_held_row, players, 8, 8);
    FIELD(warsim_held_row, wins, 16, 8);
    FIELD(warsim_held_row, win_chance, 24, 24);

    const size_t word = sizeof(size_t);
    CHECK(sizeof(warsim_deal_batch) == 2 * word + 56 && offsetof(warsim_deal_batch, rules) == 0);
    FIELD(warsim_deal_batch, threads, word, word);
    FIELD(warsim_deal_batch, kernel, 2 * word, 4);
    FIELD(warsim_deal_batch, has_seed, 2 * word + 4, 4);
    FIELD(warsim_deal_batch, seed, 2 * word + 8, 8);
    FIELD(warsim_deal_batch, first_game, 2 * word + 16, 8);
    return 0;
}
