// A caller's own deals, of mixed sizes and numbers of players, against games played one at a time.
#include <string.h>
#include <warsim.h>

#include "check.h"

// More than two of the library's chunks.
#define DEALS 2200
#define SEATS 4
#define LARGEST_HAND 7

static uint8_t ranks[DEALS * SEATS * LARGEST_HAND];
static size_t hand_sizes[DEALS][SEATS], starts[DEALS + 1];
static warsim_result results[DEALS], expected[DEALS];

static uint32_t below(uint32_t bound) {
    static uint64_t state = 7;
    state = state * 6364136223846793005U + 1;
    return (uint32_t)(state >> 33) % bound;
}

static void make_deals(void) {
    for (size_t index = 0; index < DEALS; index++) {
        size_t end = starts[index];
        for (size_t seat = 0, players = 2 + below(SEATS - 1); seat < players; seat++) {
            hand_sizes[index][seat] = 1 + below(LARGEST_HAND);
            end += hand_sizes[index][seat];
        }
        for (size_t place = starts[index]; place < end; place++) ranks[place] = (uint8_t)below(9);
        starts[index + 1] = end;
    }
}

static void play_one_at_a_time(const warsim_deal_batch *batch) {
    for (size_t index = 0; index < DEALS; index++) {
        warsim_card cards[SEATS * LARGEST_HAND] = {{0, WARSIM_SUIT_NONE}};
        warsim_deal *deal = NULL;
        warsim_game *game = NULL;
        size_t players = SEATS;
        while (players > 2 && hand_sizes[index][players - 1] == 0) players--;
        for (size_t place = starts[index]; place < starts[index + 1]; place++) {
            cards[place - starts[index]].rank = ranks[place];
        }
        OK(deal_new, cards, hand_sizes[index], players, &deal);
        OK(game_new, batch->rules, deal, batch->seed, batch->first_game + index, &game);
        OK(game_result, game, &expected[index]);
        warsim_game_free(game);
        warsim_deal_free(deal);
    }
}

static void play_all(const warsim_deal_batch *batch) {
    memset(results, 0xff, sizeof results);
    OK(simulate_deals, batch, ranks, starts[DEALS], hand_sizes[0], SEATS, DEALS, results);
    CHECK(memcmp(results, expected, sizeof results) == 0);
}

typedef struct {
    uint64_t given, stop_at;
} Watch;

static int32_t check_result(void *context, uint64_t index, const warsim_result *result) {
    Watch *watch = context;
    CHECK(index == watch->given++ && memcmp(result, &expected[index], sizeof *result) == 0);
    return index == watch->stop_at;
}

static int32_t stop_at_once(void *context, uint64_t done) {
    CHECK(done == ((Watch *)context)->given);
    return 1;
}

static uint64_t play_until(uint64_t stop_at, warsim_on_deal_progress on_progress) {
    Watch watch = {0, stop_at};
    uint64_t done = 0;
    OK(simulate_deals_with, NULL, ranks, sizeof ranks, hand_sizes[0], SEATS, DEALS, check_result,
       on_progress, &watch, &done);
    CHECK(done == watch.given);
    return done;
}

static void a_bad_deal_keeps_the_results_before_it(size_t bad) {
    warsim_error error;
    memset(results, 0, sizeof results);
    ranks[starts[bad]] = 200;
    CHECK(warsim_simulate_deals(NULL, ranks, sizeof ranks, hand_sizes[0], SEATS, DEALS, results,
                                &error) == WARSIM_ERROR_LIMIT);
    CHECK(warsim_error_deal_index(&error) == (int64_t)bad && results[bad].turns == 0);
    CHECK(memcmp(results, expected, bad * sizeof results[0]) == 0);
}

int main(void) {
    warsim_rules *classic = NULL;
    OK(rules_parse, "classic", &classic);
    OK(simulate_deals, NULL, NULL, 0, NULL, 2, 0, NULL);
    make_deals();

    warsim_deal_batch batch = {.rules = classic, .has_seed = 1, .seed = 5, .first_game = 1000};
    play_one_at_a_time(&batch);
    for (batch.threads = 1; batch.threads <= 3; batch.threads++) {
        batch.kernel = batch.threads == 2 ? WARSIM_KERNEL_PORTABLE : WARSIM_KERNEL_AUTO;
        play_all(&batch);
    }

    const warsim_deal_batch zeros = {0};
    play_one_at_a_time(&zeros);
    play_all(NULL);
    CHECK(play_until(DEALS, NULL) == DEALS && play_until(1500, NULL) == 1501);
    CHECK(play_until(DEALS, stop_at_once) < DEALS);
    a_bad_deal_keeps_the_results_before_it(2100);
    warsim_rules_free(classic);
    return 0;
}
