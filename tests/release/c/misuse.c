// Every function of 1.0.0, given each kind of bad argument, answers with the status that it did
// then. Messages may be reworded, and input that a later release could accept is left out.
#include <string.h>
#include <warsim.h>

#include "check.h"

static warsim_error error;

#define FAILS(expected, function, ...)                                                             \
    CHECK(warsim_##function(__VA_ARGS__, NULL) == WARSIM_ERROR_##expected &&                       \
          warsim_##function(__VA_ARGS__, &error) == error.status &&                                \
          error.status == WARSIM_ERROR_##expected && error.message[0])
#define IS_NULL(name, ...) FAILS(NULL, __VA_ARGS__)

// A function with one output, with its first argument and then its output missing.
#define GETTER(function, handle, result)                                                           \
    IS_NULL(handle, function, NULL, result);                                                       \
    IS_NULL(out, function, handle, NULL)
#define GETTER_WITH(function, handle, result, ...)                                                 \
    IS_NULL(handle, function, NULL, __VA_ARGS__, result);                                          \
    IS_NULL(out, function, handle, __VA_ARGS__, NULL)
// A function that lists more than one item, given its arguments before the buffer.
#define BUFFERS(function, type, ...)                                                               \
    {                                                                                              \
        type one[1];                                                                               \
        IS_NULL(count, function, __VA_ARGS__, one, 1, NULL);                                       \
        IS_NULL(items, function, __VA_ARGS__, NULL, 1, &count);                                    \
        FAILS(BUFFER, function, __VA_ARGS__, one, 1, &count);                                      \
        FAILS(LIMIT, function, __VA_ARGS__, one, SIZE_MAX, &count);                                \
    }
#define LISTER(function, handle, type)                                                             \
    IS_NULL(handle, function, NULL, NULL, 0, &count);                                              \
    BUFFERS(function, type, handle)
#define LISTER_WITH(function, handle, type, good)                                                  \
    IS_NULL(handle, function, NULL, good, NULL, 0, &count);                                        \
    FAILS(INVALID, function, handle, 0, NULL, 0, &count);                                          \
    FAILS(INVALID, function, handle, 99, NULL, 0, &count);                                         \
    BUFFERS(function, type, handle, good)
#define PARSER(function, result)                                                                   \
    IS_NULL(text, function, NULL, result);                                                         \
    IS_NULL(out, function, "A", NULL);                                                             \
    FAILS(SYNTAX, function, "A \xff", result);                                                     \
    FAILS(SYNTAX, function, "?", result)

static warsim_rules *rules;
static warsim_deal *deal;
static warsim_deck *deck;
static warsim_dealer *dealer;
static warsim_game *game;
static warsim_batch *batch;
static warsim_statistics *statistics;

// Outputs, which no failed call may touch.
static struct {
    warsim_rules *rules;
    warsim_deal *deal;
    warsim_deck *deck;
    warsim_dealer *dealer;
    warsim_game *game;
    warsim_batch *batch;
    warsim_statistics *statistics;
    char *text;
    uint64_t u64;
    int64_t i64;
    uint32_t u32;
    int32_t i32;
    double real;
    warsim_card card;
    warsim_result result;
    warsim_turn turn;
    warsim_estimate estimate;
    warsim_outcomes outcomes;
} to;
static size_t count;

static const warsim_card ace = {14, WARSIM_SUIT_SPADES}, too_high = {UINT32_MAX, 0}, no_suit = {5, 9};

static void library_and_cards(void) {
    IS_NULL(out, fresh_seed, NULL);
    IS_NULL(out, kernel_name, WARSIM_KERNEL_AUTO, NULL);
    FAILS(INVALID, kernel_name, -1, &to.text);
    PARSER(card_parse, &to.card);
    IS_NULL(out, card_to_text, ace, NULL);
    FAILS(LIMIT, card_to_text, too_high, &to.text);
    FAILS(INVALID, card_to_text, no_suit, &to.text);
}

static void deals_and_decks(void) {
    const warsim_card cards[] = {ace, ace}, bad[] = {ace, no_suit};
    const size_t sizes[] = {1, 1}, huge[] = {SIZE_MAX, 3};
    IS_NULL(text, deal_parse, NULL, &to.deal);
    IS_NULL(out, deal_parse, "A / 2", NULL);
    FAILS(SYNTAX, deal_parse, "A / \xc3", &to.deal);
    FAILS(SYNTAX, deal_parse, "A X / 2", &to.deal);
    IS_NULL(cards, deal_new, NULL, sizes, 2, &to.deal);
    IS_NULL(hand_sizes, deal_new, cards, NULL, 2, &to.deal);
    IS_NULL(out, deal_new, cards, sizes, 2, NULL);
    FAILS(LIMIT, deal_new, cards, sizes, SIZE_MAX, &to.deal);
    FAILS(LIMIT, deal_new, cards, huge, 2, &to.deal);
    FAILS(INVALID, deal_new, NULL, NULL, 0, &to.deal);
    FAILS(INVALID, deal_new, bad, sizes, 2, &to.deal);
    GETTER(deal_seats, deal, &to.u32);
    GETTER(deal_to_text, deal, &to.text);
    GETTER_WITH(deal_label, deal, &to.text, ace);
    FAILS(LIMIT, deal_label, deal, too_high, &to.text);
    LISTER_WITH(deal_hand, deal, warsim_card, 1);

    PARSER(deck_parse, &to.deck);
    IS_NULL(cards, deck_new, NULL, 2, &to.deck);
    IS_NULL(out, deck_new, cards, 2, NULL);
    FAILS(LIMIT, deck_new, NULL, 0, &to.deck);
    FAILS(LIMIT, deck_new, cards, SIZE_MAX, &to.deck);
    FAILS(INVALID, deck_new, bad, 2, &to.deck);
    GETTER(deck_to_text, deck, &to.text);
    LISTER(deck_cards, deck, warsim_card);
}

static void rules_and_dealers(void) {
    PARSER(rules_parse, &to.rules);
    GETTER(rules_clone, rules, &to.rules);
    GETTER(rules_has_chance, rules, &to.i32);
    GETTER(rules_to_text, rules, &to.text);
    GETTER_WITH(rules_get, rules, &to.i64, WARSIM_SETTING_DOWN);
    FAILS(INVALID, rules_get, rules, 0, &to.i64);
    FAILS(ABSENT, rules_get, rules, WARSIM_SETTING_PICKUP, &to.i64);
    IS_NULL(rules, rules_set, NULL, WARSIM_SETTING_DOWN, 1);
    FAILS(INVALID, rules_set, rules, INT32_MAX, 1);
    for (int32_t setting = WARSIM_SETTING_PICKUP; setting <= WARSIM_SETTING_UPSET; setting++) {
        FAILS(INVALID, rules_set, rules, setting, 1LL << 32);
    }
    FAILS(LIMIT, rules_set, rules, WARSIM_SETTING_DOWN, -2);
    FAILS(LIMIT, rules_set, rules, WARSIM_SETTING_LIMIT, INT64_MIN);

    const warsim_deal *hands = deal;
    IS_NULL(out, dealer_shuffled, deck, NULL);
    GETTER(dealer_fixed_hands, hands, &to.dealer);
    GETTER(dealer_census, deck, &to.dealer);
    FAILS(LIMIT, dealer_census, deck, &to.dealer);
    IS_NULL(text, dealer_parse_hands, NULL, deck, &to.dealer);
    IS_NULL(out, dealer_parse_hands, "A / rest", deck, NULL);
    FAILS(SYNTAX, dealer_parse_hands, "\x80", deck, &to.dealer);
    FAILS(INVALID, dealer_parse_hands, "AAAAA / rest", NULL, &to.dealer);
    GETTER(dealer_deck, dealer, &to.deck);
    GETTER(dealer_hands, dealer, &to.deal);
    GETTER(dealer_census_size, dealer, &to.u64);
    GETTER(dealer_to_text, dealer, &to.text);
    GETTER_WITH(dealer_deal, dealer, &to.deal, 1, 1);
    GETTER_WITH(dealer_replay, dealer, &to.game, rules, 1, 1);
    FAILS(ABSENT, dealer_hands, dealer, &to.deal);
    FAILS(ABSENT, dealer_census_size, dealer, &to.u64);
}

static void games(void) {
    IS_NULL(deal, simulate_game, rules, NULL, &to.result);
    IS_NULL(out, simulate_game, rules, deal, NULL);
    IS_NULL(deal, game_new, rules, NULL, 0, 0, &to.game);
    IS_NULL(out, game_new, rules, deal, 0, 0, NULL);
    GETTER(game_clone, game, &to.game);
    GETTER(game_step, game, &to.turn);
    GETTER(game_result, game, &to.result);
    GETTER(game_deal, game, &to.deal);
    GETTER(game_rules, game, &to.rules);
    warsim_turn turn;
    OK(game_step, game, &turn);
    CHECK(turn.number == 1);
    LISTER_WITH(game_laid, game, warsim_card, 1);
    LISTER_WITH(game_face_up, game, uint8_t, 1);
    LISTER_WITH(game_hand, game, warsim_card, 1);
    LISTER_WITH(game_pile, game, warsim_card, 1);
    OK(game_step, game, &turn);
    FAILS(ABSENT, game_step, game, &to.turn);
}

static void batches(void) {
    warsim_batch_game one[1];
    IS_NULL(out, batch_new, 1, NULL);
    GETTER(batch_census, deck, &to.batch);
    FAILS(LIMIT, batch_census, deck, &to.batch);
    GETTER(batch_clone, batch, &to.batch);
    IS_NULL(batch, batch_set_games, NULL, 1);
    IS_NULL(batch, batch_set_first_game, NULL, 1);
    IS_NULL(batch, batch_set_seed, NULL, 1);
    IS_NULL(batch, batch_set_threads, NULL, 1);
    IS_NULL(batch, batch_set_kernel, NULL, WARSIM_KERNEL_AUTO);
    FAILS(INVALID, batch_set_kernel, batch, INT32_MIN);
    IS_NULL(batch, batch_set_rules, NULL, rules);
    IS_NULL(rules, batch_set_rules, batch, NULL);
    IS_NULL(batch, batch_set_deck, NULL, deck);
    IS_NULL(deck, batch_set_deck, batch, NULL);
    IS_NULL(batch, batch_set_dealer, NULL, dealer);
    IS_NULL(dealer, batch_set_dealer, batch, NULL);
    IS_NULL(batch, batch_check, NULL);
    GETTER(simulate_batch, batch, &to.statistics);
    GETTER_WITH(simulate_batch_with, batch, &to.statistics, NULL, NULL, NULL);
    GETTER_WITH(simulate_batch_into, batch, &to.statistics, one, 1, NULL, NULL);
    IS_NULL(items, simulate_batch_into, batch, NULL, 500, NULL, NULL, &to.statistics);
    FAILS(BUFFER, simulate_batch_into, batch, one, 1, NULL, NULL, &to.statistics);
    FAILS(LIMIT, simulate_batch_into, batch, one, SIZE_MAX, NULL, NULL, &to.statistics);
    OK(batch_set_first_game, batch, UINT64_MAX);
    FAILS(LIMIT, batch_check, batch);
    FAILS(LIMIT, simulate_batch, batch, &to.statistics);
}

static void figures(void) {
    GETTER(statistics_clone, statistics, &to.statistics);
    GETTER(statistics_to_text, statistics, &to.text);
    GETTER(statistics_rules, statistics, &to.rules);
    GETTER(statistics_dealer, statistics, &to.dealer);
    GETTER(statistics_outcomes, statistics, &to.outcomes);
    GETTER(statistics_mean_turns, statistics, &to.estimate);
    GETTER(statistics_turns_deviation, statistics, &to.real);
    GETTER_WITH(statistics_count, statistics, &to.u64, WARSIM_COUNT_GAMES);
    GETTER_WITH(statistics_share, statistics, &to.estimate, 1);
    GETTER_WITH(statistics_turns_quantile, statistics, &to.u64, 0.5);
    FAILS(INVALID, statistics_count, statistics, 0, &to.u64);
    FAILS(ABSENT, statistics_share, statistics, UINT64_MAX, &to.estimate);
    FAILS(LIMIT, statistics_turns_quantile, statistics, 1.5, &to.u64);
    LISTER(statistics_ranges, statistics, warsim_game_range);
    LISTER(statistics_wars, statistics, uint64_t);
    LISTER(statistics_lengths, statistics, warsim_bin);
    LISTER(statistics_periods, statistics, warsim_bin);
    LISTER(statistics_by_sum_difference, statistics, warsim_row);
    LISTER(statistics_by_top_cards, statistics, warsim_row);
    LISTER_WITH(statistics_records, statistics, warsim_record, WARSIM_RECORD_MOST_TURNS);
}

static void merging_and_storing(void) {
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    warsim_statistics *none = NULL;
    OK(batch_set_games, batch, 0);
    OK(batch_set_rules, batch, rules);
    OK(simulate_batch, batch, &none);
    FAILS(ABSENT, statistics_mean_turns, none, &to.estimate);
    FAILS(ABSENT, statistics_count, none, WARSIM_COUNT_MAX_TURNS, &to.u64);
    IS_NULL(statistics, statistics_merge, NULL, none);
    IS_NULL(other, statistics_merge, statistics, NULL);
    FAILS(MISMATCH, statistics_merge, statistics, none);
    FAILS(OVERLAP, statistics_merge, statistics, statistics);
    warsim_statistics_free(none);

    LISTER(statistics_to_bytes, statistics, uint8_t);
    OK(statistics_to_bytes, statistics, bytes, sizeof bytes, &size);
    IS_NULL(bytes, statistics_from_bytes, NULL, size, &to.statistics);
    IS_NULL(out, statistics_from_bytes, bytes, size, NULL);
    FAILS(LIMIT, statistics_from_bytes, bytes, SIZE_MAX, &to.statistics);
    FAILS(TRUNCATED, statistics_from_bytes, NULL, 0, &to.statistics);
    FAILS(TRUNCATED, statistics_from_bytes, bytes, size - 1, &to.statistics);
    bytes[size / 2] ^= 1;
    FAILS(DAMAGED, statistics_from_bytes, bytes, size, &to.statistics);
}

static void set_up(void) {
    warsim_rules *cycling = NULL;
    warsim_statistics *more = NULL;
    OK(rules_parse, "down=0,pickup1=seat,won=shuffled-pile", &rules);
    OK(rules_parse, "codingame", &cycling);
    OK(deal_parse, "5 9 A K / 5 2 3", &deal);
    OK(deck_parse, "standard", &deck);
    OK(dealer_shuffled, deck, &dealer);
    OK(game_new, rules, deal, 0, 0, &game);
    OK(batch_new, 200, &batch);
    OK(batch_set_rules, batch, cycling);
    OK(batch_set_threads, batch, SIZE_MAX);
    OK(batch_set_seed, batch, 1);
    OK(simulate_batch, batch, &statistics);
    OK(batch_set_seed, batch, 2);
    OK(simulate_batch, batch, &more);
    OK(statistics_merge, statistics, more);
    warsim_statistics_free(more);
    warsim_rules_free(cycling);
}

#define FREE(name)                                                                                 \
    warsim_##name##_free(name);                                                                    \
    warsim_##name##_free(NULL)

int main(void) {
    set_up();
    library_and_cards();
    deals_and_decks();
    rules_and_dealers();
    games();
    batches();
    figures();
    merging_and_storing();
    for (size_t place = 0; place < sizeof to; place++) CHECK(((const char *)&to)[place] == 0);
    CHECK(count == 0);

    char *text = NULL;
    OK(rules_to_text, rules, &text);
    CHECK(strcmp(text, "krig,down=0,pickup1=seat,won=shuffled-pile") == 0);
    FREE(text);
    FREE(rules);
    FREE(deal);
    FREE(deck);
    FREE(dealer);
    FREE(game);
    FREE(batch);
    FREE(statistics);
    return 0;
}
