// Every function, given each kind of bad argument, answers with a status and a useful message.
#include <math.h>
#include <string.h>
#include <warsim.h>

#include "check.h"

static warsim_error error;

#define FAILS(expected, words, function, ...)                                                      \
    CHECK(warsim_##function(__VA_ARGS__, NULL) == WARSIM_ERROR_##expected &&                       \
          warsim_##function(__VA_ARGS__, &error) == error.status &&                                \
          error.status == WARSIM_ERROR_##expected && strstr(error.message, words))
#define IS_NULL(name, ...) FAILS(NULL, "`" #name "` is NULL", __VA_ARGS__)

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
        FAILS(BUFFER, "room for 1 items", function, __VA_ARGS__, one, 1, &count);                  \
        FAILS(LIMIT, "no buffer can", function, __VA_ARGS__, one, SIZE_MAX, &count);               \
    }
#define LISTER(function, handle, type)                                                             \
    IS_NULL(handle, function, NULL, NULL, 0, &count);                                              \
    BUFFERS(function, type, handle)
#define LISTER_WITH(function, handle, type, good, words)                                           \
    IS_NULL(handle, function, NULL, good, NULL, 0, &count);                                        \
    FAILS(INVALID, words, function, handle, 0, NULL, 0, &count);                                   \
    FAILS(INVALID, words, function, handle, 99, NULL, 0, &count);                                  \
    BUFFERS(function, type, handle, good)
// A function that lists something of one seat, for a handle with two players.
#define SEAT_LISTER(function, handle, type)                                                        \
    FAILS(INVALID, "no seat 3: the seats are 1 to 2", function, handle, 3, NULL, 0, &count);       \
    LISTER_WITH(function, handle, type, 1, "no seat")
#define PARSER(function, result)                                                                   \
    IS_NULL(text, function, NULL, result);                                                         \
    IS_NULL(out, function, "A", NULL);                                                             \
    FAILS(SYNTAX, "not UTF-8", function, "A \xff", result);                                        \
    FAILS(SYNTAX, "found `?`", function, "?", result);                                             \
    FAILS(LIMIT, "65536", function, oversized, result)

static char oversized[70000];
static warsim_rules *rules;
static warsim_deal *deal;
static warsim_deck *deck;
static warsim_position *position;
static warsim_dealer *dealer;
static warsim_game *game;
static warsim_batch *batch;
static warsim_simulator *simulator;
static warsim_statistics *statistics;

// Outputs, which no failed call may touch.
static struct {
    warsim_rules *rules;
    warsim_deal *deal;
    warsim_deck *deck;
    warsim_position *position;
    warsim_dealer *dealer;
    warsim_game *game;
    warsim_batch *batch;
    warsim_statistics *statistics;
    char *text;
    uint64_t u64;
    uint32_t u32;
    int32_t i32;
    double real;
    warsim_game_info info;
    warsim_summary summary;
    warsim_solution solution;
    warsim_simulator *simulator;
    warsim_result result;
    warsim_turn turn;
    warsim_estimate estimate;
    warsim_outcomes outcomes;
} to;
static size_t count;

static const warsim_card ace = {14, WARSIM_SUIT_SPADES}, too_high = {128, 0}, no_suit = {5, 9};

static void library_and_cards(void) {
    IS_NULL(out, fresh_seed, NULL);
    IS_NULL(out, kernel_name, WARSIM_KERNEL_AUTO, NULL);
    FAILS(INVALID, "-1 is not one of the WARSIM_KERNEL_", kernel_name, -1, &to.text);
    IS_NULL(out, card_to_text, ace, NULL);
    FAILS(LIMIT, "127", card_to_text, too_high, &to.text);
    FAILS(INVALID, "WARSIM_SUIT_", card_to_text, no_suit, &to.text);
}

static void lists_of_cards(void) {
    IS_NULL(text, parse_cards, NULL, NULL, 0, &count);
    FAILS(SYNTAX, "not UTF-8", parse_cards, "A \xff", NULL, 0, &count);
    FAILS(SYNTAX, "found `?`", parse_cards, "A ?", NULL, 0, &count);
    BUFFERS(parse_cards, warsim_card, "A K Q")
}

static int place_is(const warsim_error *failure, uint64_t line, uint64_t column, int64_t index) {
    return warsim_error_line(failure) == line && warsim_error_column(failure) == column &&
           warsim_error_deal_index(failure) == index && failure->line == line &&
           failure->column == column && failure->deal_index == index;
}

static void places_of_faults(void) {
    FAILS(SYNTAX, "line 2, column 5", deal_parse, "A Q\n2♥, X", &to.deal);
    const warsim_error copy = error;
    FAILS(INVALID, "WARSIM_KERNEL_", kernel_name, -1, &to.text);
    CHECK(place_is(&copy, 2, 5, -1) && place_is(&error, 0, 0, -1));
    CHECK(warsim_error_line(NULL) == 0 && warsim_error_column(NULL) == 0);
    CHECK(warsim_error_deal_index(NULL) == -1);
}

static void deals_and_decks(void) {
    const warsim_card cards[] = {ace, ace}, bad[] = {ace, no_suit};
    const size_t sizes[] = {1, 1}, huge[] = {SIZE_MAX, 3}, empty[] = {2, 0};
    IS_NULL(text, deal_parse, NULL, &to.deal);
    IS_NULL(out, deal_parse, "A / 2", NULL);
    FAILS(SYNTAX, "not UTF-8", deal_parse, "A / \xc3", &to.deal);
    FAILS(SYNTAX, "column 3", deal_parse, "A X / 2", &to.deal);
    FAILS(LIMIT, "65536", deal_parse, oversized, &to.deal);
    IS_NULL(cards, deal_new, NULL, sizes, 2, &to.deal);
    IS_NULL(hand_sizes, deal_new, cards, NULL, 2, &to.deal);
    IS_NULL(out, deal_new, cards, sizes, 2, NULL);
    FAILS(LIMIT, "the limit is 8", deal_new, cards, sizes, SIZE_MAX, &to.deal);
    FAILS(LIMIT, "the limit is 256", deal_new, cards, huge, 2, &to.deal);
    FAILS(INVALID, "player 2 has no cards", deal_new, cards, empty, 2, &to.deal);
    FAILS(INVALID, "2 to 8 players, not 0", deal_new, NULL, NULL, 0, &to.deal);
    FAILS(INVALID, "WARSIM_SUIT_", deal_new, bad, sizes, 2, &to.deal);
    GETTER_WITH(deal_equal, deal, &to.i32, deal);
    IS_NULL(other, deal_equal, deal, NULL, &to.i32);
    GETTER(deal_seats, deal, &to.u32);
    GETTER(deal_to_text, deal, &to.text);
    SEAT_LISTER(deal_hand, deal, warsim_card);

    PARSER(deck_parse, &to.deck);
    GETTER(deck_to_text, deck, &to.text);
}

static void positions(void) {
    IS_NULL(text, position_parse, NULL, &to.position);
    IS_NULL(out, position_parse, "A / 2", NULL);
    FAILS(SYNTAX, "column 5", position_parse, "A + X / 2", &to.position);
    FAILS(LIMIT, "65536", position_parse, oversized, &to.position);
    GETTER(position_to_text, position, &to.text);
    GETTER_WITH(position_equal, position, &to.i32, position);
    IS_NULL(other, position_equal, position, NULL, &to.i32);
}

static void rules_and_dealers(void) {
    PARSER(rules_parse, &to.rules);
    GETTER(rules_clone, rules, &to.rules);
    GETTER(rules_has_chance, rules, &to.i32);
    GETTER(rules_to_text, rules, &to.text);
    IS_NULL(rules, rules_set, NULL, WARSIM_SETTING_DOWN, 1);
    FAILS(INVALID, "WARSIM_SETTING_", rules_set, rules, INT32_MAX, 1);
    for (int32_t setting = WARSIM_SETTING_PICKUP; setting <= WARSIM_SETTING_AT_LIMIT; setting++) {
        FAILS(INVALID, "4294967296 is not one of", rules_set, rules, setting, 1LL << 32);
        FAILS(INVALID, "-1 is not one of", rules_set, rules, setting, -1);
    }
    FAILS(INVALID, "WARSIM_PICKUP_", rules_set, rules, WARSIM_SETTING_PICKUP8, -1);
    FAILS(INVALID, "WARSIM_SETTING_", rules_set, rules, WARSIM_SETTING_PICKUP8 + 1, 0);
    FAILS(LIMIT, "down must", rules_set, rules, WARSIM_SETTING_DOWN, -2);
    FAILS(LIMIT, "limit must", rules_set, rules, WARSIM_SETTING_LIMIT, INT64_MIN);

    IS_NULL(out, dealer_shuffled, deck, NULL);
    GETTER(dealer_census, deck, &to.dealer);
    FAILS(LIMIT, "92,024,242", dealer_census, deck, &to.dealer);
    IS_NULL(text, dealer_parse_hands, NULL, deck, &to.dealer);
    IS_NULL(out, dealer_parse_hands, "A / rest", deck, NULL);
    FAILS(SYNTAX, "not UTF-8", dealer_parse_hands, "\x80", deck, &to.dealer);
    FAILS(INVALID, "than the deck has", dealer_parse_hands, "AAAAA / rest", NULL, &to.dealer);
    GETTER(dealer_census_size, dealer, &to.u64);
    GETTER(dealer_to_text, dealer, &to.text);
    GETTER_WITH(dealer_deal, dealer, &to.deal, 1, 1);
    GETTER_WITH(dealer_replay, dealer, &to.game, rules, 1, 1);
    FAILS(ABSENT, "not a census", dealer_census_size, dealer, &to.u64);
}

static void intervals(void) {
    const warsim_estimate exact = {.value = 0.5}, *estimate = &exact;
    warsim_interval interval;
    GETTER(estimate_interval, estimate, &interval);
    FAILS(ABSENT, "no interval", estimate_interval, estimate, &interval);
    GETTER_WITH(estimate_to_text, estimate, &to.text, -1);
    GETTER_WITH(estimate_to_text, estimate, &to.text, INT32_MAX);

    // What the library never gives still prints, whatever its fields hold.
    const double values[] = {0, 1, -3, 1e300, INFINITY, NAN};
    const double sizes[] = {1, -1, INFINITY, NAN};
    for (size_t index = 0; index < (size_t)6 * 4; index++) {
        const warsim_estimate odd = {.value = values[index / 4],
                                     .standard_error = values[index % 6],
                                     .sample_size = sizes[index % 4],
                                     .has_standard_error = 1};
        char *text = NULL;
        OK(estimate_to_text, &odd, index % 3 ? -1 : INT32_MAX, &text);
        warsim_text_free(text);
    }
}

static void more_players(void) {
    const size_t split[] = {30, 22}, too_few[] = {30, 20}, empty[] = {52, 0}, huge[] = {SIZE_MAX, 53};
    IS_NULL(text, dealer_parse_hands_split, NULL, deck, split, 2, &to.dealer);
    IS_NULL(hand_sizes, dealer_parse_hands_split, "A rest / rest", deck, NULL, 2, &to.dealer);
    IS_NULL(out, dealer_parse_hands_split, "A rest / rest", deck, split, 2, NULL);
    GETTER_WITH(dealer_with_players, dealer, &to.dealer, 3);
    FAILS(INVALID, "2 to 8 players, not 1", dealer_with_players, dealer, 1, &to.dealer);
    FAILS(LIMIT, "2 to 8 players, not 9", dealer_with_players, dealer, 9, &to.dealer);
    GETTER_WITH(dealer_with_split, dealer, &to.dealer, split, 2);
    IS_NULL(hand_sizes, dealer_with_split, dealer, NULL, 2, &to.dealer);
    FAILS(LIMIT, "the limit is 8", dealer_with_split, dealer, split, 9, &to.dealer);
    FAILS(INVALID, "add up to 50", dealer_with_split, dealer, too_few, 2, &to.dealer);
    FAILS(INVALID, "add up to", dealer_with_split, dealer, huge, 2, &to.dealer);
    FAILS(INVALID, "player 2 has no cards", dealer_with_split, dealer, empty, 2, &to.dealer);
    GETTER(dealer_seats, dealer, &to.u32);

    warsim_dealer *three = NULL;
    warsim_batch *few = NULL;
    warsim_statistics *stats = NULL;
    OK(dealer_with_players, dealer, 3, &three);
    OK(batch_new, 5, &few);
    OK(batch_set_dealer, few, three);
    OK(simulate_batch, few, &stats);
    for (int32_t which = WARSIM_COUNT_HIGHER_SUM_WON; which <= WARSIM_COUNT_EQUAL_SUMS; which++) {
        FAILS(ABSENT, "only for two players", statistics_count, stats, which, &to.u64);
    }
    FAILS(ABSENT, "only for two players", statistics_by_sum_difference, stats, NULL, 0, &count);
    FAILS(ABSENT, "no such mean", statistics_mean, statistics, WARSIM_MEASURE_FIRST_OUT, &to.estimate);
    warsim_statistics_free(stats);
    warsim_batch_free(few);
    warsim_dealer_free(three);
}

static void outcomes_and_results(void) {
    const warsim_outcome draw = {WARSIM_OUTCOME_DRAW, 0, 0, 0}, none = {WARSIM_OUTCOME_NONE, 0, 0, 0};
    const warsim_outcome nobody = {WARSIM_OUTCOME_WIN, 9, 0, 0}, *outcome = &draw;
    warsim_result results[2];
    const warsim_result *result = results;
    OK(simulate_game, NULL, deal, &results[0]);
    memset(&results[1], 0xff, sizeof results[1]);
    GETTER(outcome_to_text, outcome, &to.text);
    FAILS(ABSENT, "not over", outcome_to_text, &none, &to.text);
    FAILS(INVALID, "no seat 9", outcome_to_text, &nobody, &to.text);
    GETTER(result_to_text, result, &to.text);
    FAILS(INVALID, "WARSIM_OUTCOME_", result_to_text, &results[1], &to.text);
}

static void odds(void) {
    GETTER_WITH(dealer_from_position, position, &to.dealer, WARSIM_KNOWN_ORDER);
    FAILS(INVALID, "WARSIM_KNOWN_", dealer_from_position, position, 0, &to.dealer);
    IS_NULL(dealer, solve, NULL, NULL, 0, NULL, NULL, &to.solution);
    IS_NULL(out, solve, NULL, dealer, 0, NULL, NULL, NULL);
    FAILS(LIMIT, "sample games instead", solve, NULL, dealer, 100, NULL, NULL, &to.solution);
    IS_NULL(batch, batch_set_continuing, NULL, game, WARSIM_KNOWN_ORDER);
    IS_NULL(game, batch_set_continuing, batch, NULL, WARSIM_KNOWN_ORDER);
    FAILS(INVALID, "WARSIM_KNOWN_", batch_set_continuing, batch, game, 0);
}

static void saved_games(void) {
    uint8_t bytes[4096];
    size_t size = 0;
    LISTER(game_to_bytes, game, uint8_t);
    OK(game_to_bytes, game, bytes, sizeof bytes, &size);
    IS_NULL(bytes, game_from_bytes, NULL, size, &to.game);
    IS_NULL(out, game_from_bytes, bytes, size, NULL);
    FAILS(LIMIT, "the limit is", game_from_bytes, bytes, SIZE_MAX, &to.game);
    FAILS(TRUNCATED, "cut off", game_from_bytes, bytes, size - 1, &to.game);
    FAILS(DAMAGED, "not", statistics_from_bytes, bytes, size, &to.statistics);
    bytes[size / 2] ^= 1;
    FAILS(DAMAGED, "checksum", game_from_bytes, bytes, size, &to.game);
}

static void games(void) {
    IS_NULL(deal, simulate_game, rules, NULL, &to.result);
    IS_NULL(out, simulate_game, rules, deal, NULL);
    IS_NULL(deal, game_new, rules, NULL, 0, 0, &to.game);
    IS_NULL(out, game_new, rules, deal, 0, 0, NULL);
    IS_NULL(deal, simulate_game_seeded, rules, NULL, 7, 0, &to.result);
    IS_NULL(out, simulate_game_seeded, rules, deal, 7, 0, NULL);
    GETTER(game_get_info, game, &to.info);
    GETTER(game_clone, game, &to.game);
    GETTER(game_step, game, &to.turn);
    GETTER(game_result, game, &to.result);
    IS_NULL(position, game_from_position, rules, NULL, 0, 0, &to.game);
    IS_NULL(out, game_from_position, rules, position, 0, 0, NULL);
    FAILS(INVALID, "side pile", game_from_position, NULL, position, 0, 0, &to.game);
    GETTER(game_position, game, &to.position);
    GETTER(game_start, game, &to.position);
    GETTER(game_rules, game, &to.rules);
    GETTER(game_last_turn, game, &to.turn);
    FAILS(ABSENT, "no turn", game_last_turn, game, &to.turn);
    FAILS(INVALID, "nobody has picked up", game_order_won, game, &ace, 1);
    warsim_turn turn;
    OK(game_step, game, &turn);
    CHECK(turn.number == 1);
    SEAT_LISTER(game_laid, game, warsim_card);
    SEAT_LISTER(game_face_up, game, uint8_t);
    SEAT_LISTER(game_hand, game, warsim_card);
    SEAT_LISTER(game_pile, game, warsim_card);
    LISTER(game_won, game, warsim_card);
    IS_NULL(game, game_order_won, NULL, &ace, 1);
    IS_NULL(cards, game_order_won, game, NULL, 4);
    FAILS(LIMIT, "the limit is 256", game_order_won, game, &ace, SIZE_MAX);
    FAILS(INVALID, "WARSIM_SUIT_", game_order_won, game, &no_suit, 1);
    FAILS(INVALID, "won", game_order_won, game, &ace, 1);
    OK(game_step, game, &turn);
    FAILS(ABSENT, "the game is over", game_step, game, &to.turn);
    FAILS(INVALID, "the game is over", batch_set_continuing, batch, game, WARSIM_KNOWN_HOLDERS);
}

// All ways of playing own deals fail alike, and blame this deal.
#define DEALS_FAIL(expected, words, index, ...)                                                    \
    FAILS(expected, words, simulate_deals, __VA_ARGS__, results);                                  \
    CHECK(place_is(&error, 0, 0, index));                                                          \
    FAILS(expected, words, simulator_deals, simulator, __VA_ARGS__, results, NULL);                \
    FAILS(expected, words, simulate_deals_with, __VA_ARGS__, NULL, NULL, NULL, &to.u64);           \
    CHECK(place_is(&error, 0, 0, index))

static void own_deals(void) {
    static const uint8_t zeros[300];
    const uint8_t ranks[] = {14, 2, 3, 4}, high[] = {14, 2, 3, 128};
    const size_t sizes[] = {1, 1, 1, 1}, empty[] = {1, 1, 2, 0}, gap[] = {1, 0, 1};
    const size_t huge[] = {1, 1, SIZE_MAX, 2}, over[] = {200, 57};
    const warsim_deal_batch by_chance = {.rules = rules}, last = {.first_game = UINT64_MAX};
    const warsim_deal_batch no_kernel = {.kernel = 9};
    const warsim_deal_batch unclean = {.reserved = {0, 0, 0, 1}};
    warsim_result results[2];
    IS_NULL(items, simulate_deals, NULL, ranks, 4, sizes, 2, 2, NULL);
    IS_NULL(out, simulate_deals_with, NULL, ranks, 4, sizes, 2, 2, NULL, NULL, NULL, NULL);
    IS_NULL(ranks, simulate_deals, NULL, NULL, 4, sizes, 2, 2, results);
    IS_NULL(hand_sizes, simulate_deals_with, NULL, ranks, 4, NULL, 2, 2, NULL, NULL, NULL, &to.u64);
    DEALS_FAIL(LIMIT, "`ranks` has", -1, NULL, ranks, SIZE_MAX, sizes, 2, 2);
    DEALS_FAIL(LIMIT, "`hand_sizes` has", -1, NULL, ranks, 4, sizes, 2, SIZE_MAX / 2 + 2);
    DEALS_FAIL(INVALID, "2 to 8 players, not 0", -1, NULL, ranks, 4, sizes, 0, 2);
    DEALS_FAIL(LIMIT, "2 to 8 players, not 9", -1, NULL, ranks, 4, sizes, 9, 2);
    DEALS_FAIL(INVALID, "WARSIM_KERNEL_", -1, &no_kernel, ranks, 4, sizes, 2, 2);
    DEALS_FAIL(INVALID, "`reserved`", -1, &unclean, ranks, 4, sizes, 2, 2);
    DEALS_FAIL(INVALID, "need a seed", 0, &by_chance, ranks, 4, sizes, 2, 2);
    DEALS_FAIL(LIMIT, "last game number", 1, &last, ranks, 4, sizes, 2, 2);
    DEALS_FAIL(LIMIT, "127", 1, NULL, high, 4, sizes, 2, 2);
    DEALS_FAIL(LIMIT, "256", 0, NULL, zeros, sizeof zeros, over, 2, 1);
    DEALS_FAIL(INVALID, "player 2 has no cards", 1, NULL, ranks, 4, empty, 2, 2);
    DEALS_FAIL(INVALID, "player 2 has no cards", 0, NULL, ranks, 4, gap, 3, 1);
    DEALS_FAIL(INVALID, "past the end of `ranks`", 1, NULL, ranks, 3, sizes, 2, 2);
    DEALS_FAIL(INVALID, "past the end of `ranks`", 1, NULL, ranks, 4, huge, 2, 2);
}

static void batches(void) {
    IS_NULL(out, batch_new, 1, NULL);
    GETTER(batch_clone, batch, &to.batch);
    IS_NULL(batch, batch_set_games, NULL, 1);
    IS_NULL(batch, batch_set_first_game, NULL, 1);
    IS_NULL(batch, batch_set_seed, NULL, 1);
    IS_NULL(batch, batch_set_threads, NULL, 1);
    IS_NULL(batch, batch_set_kernel, NULL, WARSIM_KERNEL_AUTO);
    FAILS(INVALID, "WARSIM_KERNEL_", batch_set_kernel, batch, INT32_MIN);
    IS_NULL(batch, batch_set_rules, NULL, rules);
    IS_NULL(rules, batch_set_rules, batch, NULL);
    IS_NULL(batch, batch_set_deck, NULL, deck);
    IS_NULL(deck, batch_set_deck, batch, NULL);
    IS_NULL(batch, batch_set_dealer, NULL, dealer);
    IS_NULL(dealer, batch_set_dealer, batch, NULL);
    GETTER(simulate_batch, batch, &to.statistics);
    OK(batch_set_first_game, batch, UINT64_MAX);
    FAILS(LIMIT, "past the last game number", simulate_batch, batch, &to.statistics);
}

static void figures(void) {
    GETTER(statistics_clone, statistics, &to.statistics);
    GETTER(statistics_to_text, statistics, &to.text);
    GETTER(statistics_rules, statistics, &to.rules);
    GETTER(statistics_dealer, statistics, &to.dealer);
    GETTER(statistics_outcomes, statistics, &to.outcomes);
    GETTER(statistics_turns_deviation, statistics, &to.real);
    GETTER_WITH(statistics_count, statistics, &to.u64, WARSIM_COUNT_GAMES);
    GETTER_WITH(statistics_turns_quantile, statistics, &to.u64, 0.5);
    FAILS(INVALID, "WARSIM_COUNT_", statistics_count, statistics, 0, &to.u64);
    GETTER_WITH(statistics_share, statistics, &to.estimate, 1);
    FAILS(ABSENT, "too few games", statistics_share, statistics, UINT64_MAX, &to.estimate);
    FAILS(LIMIT, "from 0 to 1", statistics_turns_quantile, statistics, 1.5, &to.u64);
    GETTER_WITH(statistics_mean, statistics, &to.estimate, WARSIM_MEASURE_TURNS);
    FAILS(INVALID, "WARSIM_MEASURE_", statistics_mean, statistics, 0, &to.estimate);
    FAILS(ABSENT, "no such mean", statistics_mean, statistics, WARSIM_MEASURE_PERIOD, &to.estimate);
    LISTER_WITH(statistics_histogram, statistics, warsim_bin, WARSIM_MEASURE_TURNS, "_MEASURE_");
    LISTER(statistics_ranges, statistics, warsim_game_range);
    LISTER(statistics_wars, statistics, uint64_t);
    LISTER(statistics_by_sum_difference, statistics, warsim_row);
    LISTER(statistics_by_top_cards, statistics, warsim_row);
    LISTER_WITH(statistics_records, statistics, warsim_record, WARSIM_RECORD_MOST_TURNS, "_RECORD_");
}

static int32_t idle(void *context, void **state, const warsim_game *lent, const warsim_turn *turn,
                    warsim_card *won, size_t cards) {
    (void)context, (void)state, (void)lent, (void)turn, (void)won, (void)cards;
    return 0;
}

static void turns_and_courses(void) {
    warsim_course course;
    warsim_batch *following = NULL;
    GETTER_WITH(simulate_batch_by_turn, batch, &to.statistics, NULL, idle, NULL, NULL, NULL, NULL);
    IS_NULL(on_turn, simulate_batch_by_turn, batch, NULL, NULL, NULL, NULL, NULL, NULL, &to.statistics);
    OK(batch_new, 100, &following);
    FAILS(INVALID, "name must be", simulate_batch_by_turn, following, "", idle, NULL, NULL, NULL,
          NULL, &to.statistics);
    FAILS(SYNTAX, "not UTF-8", simulate_batch_by_turn, following, "\xff", idle, NULL, NULL, NULL,
          NULL, &to.statistics);
    GETTER(game_course, game, &course);
    IS_NULL(batch, batch_set_course, NULL, 1);
    FAILS(ABSENT, "did not", statistics_mean, statistics, WARSIM_MEASURE_LEAD_CHANGES, &to.estimate);
    FAILS(ABSENT, "did not follow", statistics_by_most_held, statistics, NULL, 0, &count);

    warsim_statistics *const plain = statistics;
    OK(batch_set_course, following, 1);
    OK(simulate_batch, following, &statistics);
    LISTER(statistics_by_fewest_held, statistics, warsim_held_row);
    LISTER(statistics_by_most_held, statistics, warsim_held_row);
    warsim_statistics_free(statistics);
    warsim_batch_free(following);
    statistics = plain;
}

static int32_t go_on(void *context, uint64_t index, const warsim_result *result) {
    (void)context, (void)index, (void)result;
    return 0;
}

static void simulators(void) {
    const warsim_callbacks for_deals = {.on_result = go_on}, for_a_batch = {.on_turn = idle};
    const warsim_callbacks only_a_name = {.strategy = "sort"}, unclean = {.reserved = {1}};
    IS_NULL(out, simulator_new, NULL);
    GETTER(simulator_open_gpu, simulator, &to.text);
    IS_NULL(batch, simulator_batch, simulator, NULL, NULL, &to.statistics);
    IS_NULL(out, simulator_batch, simulator, batch, NULL, NULL);
    IS_NULL(on_turn, simulator_batch, simulator, batch, &only_a_name, &to.statistics);
    FAILS(INVALID, "never `on_result`", simulator_batch, simulator, batch, &for_deals, &to.statistics);
    FAILS(INVALID, "`reserved`", simulator_batch, simulator, batch, &unclean, &to.statistics);
    FAILS(INVALID, "only `on_result`", simulator_deals, NULL, NULL, NULL, 0, NULL, 2, 0, NULL, &for_a_batch);
    FAILS(INVALID, "`reserved`", simulator_deals, NULL, NULL, NULL, 0, NULL, 2, 0, NULL, &unclean);
}

#define BATCH_FAILS(expected, words, ...)                                                          \
    FAILS(expected, words, run_batch, &((warsim_batch_options){__VA_ARGS__}), &to.summary)
#define GAME_FAILS(expected, words, ...)                                                           \
    FAILS(expected, words, run_game, &((warsim_game_options){__VA_ARGS__}), &to.result)

static void single_calls(void) {
    IS_NULL(options, run_batch, NULL, &to.summary);
    IS_NULL(out, run_batch, &(warsim_batch_options){0}, NULL);
    BATCH_FAILS(SYNTAX, "`rules`: ", .rules = "krieg");
    BATCH_FAILS(SYNTAX, "`rules`: the text is not UTF-8", .rules = "\xff");
    BATCH_FAILS(SYNTAX, "`deck`: ", .rules = "classic", .deck = "A X");
    CHECK(place_is(&error, 1, 3, -1));
    BATCH_FAILS(LIMIT, "65536", .deck = oversized);
    BATCH_FAILS(INVALID, "2 to 8 players, not 1", .players = 1);
    BATCH_FAILS(LIMIT, "2 to 8 players, not 9", .players = 9);
    BATCH_FAILS(INVALID, "WARSIM_KERNEL_", .kernel = -1);
    BATCH_FAILS(INVALID, "`reserved`", .reserved = {1});

    const uint8_t ranks[] = {14, 128};
    IS_NULL(options, run_game, NULL, &to.result);
    IS_NULL(out, run_game, &(warsim_game_options){.seed = 0}, NULL);
    GAME_FAILS(SYNTAX, "`rules`: ", .rules = "krieg");
    IS_NULL(hands, run_game, &((warsim_game_options){.hands = {ranks}, .hand_sizes = {1, 1}}), &to.result);
    GAME_FAILS(INVALID, "player 2 has no cards", .hands = {ranks}, .hand_sizes = {1});
    GAME_FAILS(INVALID, "player 3 has no cards", .hands = {ranks, ranks, ranks}, .hand_sizes = {1, 1});
    GAME_FAILS(LIMIT, "127", .hands = {ranks, ranks}, .hand_sizes = {1, 2});
    GAME_FAILS(LIMIT, "the limit is 256", .hands = {ranks, ranks}, .hand_sizes = {1, SIZE_MAX});
    GAME_FAILS(INVALID, "`reserved`", .reserved = {1});
}

static void merging_and_storing(void) {
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    warsim_statistics *none = NULL;
    OK(batch_set_games, batch, 0);
    OK(batch_set_rules, batch, rules);
    OK(simulate_batch, batch, &none);
    FAILS(ABSENT, "no such mean", statistics_mean, none, WARSIM_MEASURE_TURNS, &to.estimate);
    FAILS(ABSENT, "too few games", statistics_count, none, WARSIM_COUNT_MAX_TURNS, &to.u64);
    IS_NULL(statistics, statistics_merge, NULL, none);
    IS_NULL(other, statistics_merge, statistics, NULL);
    FAILS(MISMATCH, "the rules differ", statistics_merge, statistics, none);
    FAILS(OVERLAP, "counted twice", statistics_merge, statistics, statistics);
    warsim_statistics_free(none);

    LISTER(statistics_to_bytes, statistics, uint8_t);
    OK(statistics_to_bytes, statistics, bytes, sizeof bytes, &size);
    IS_NULL(bytes, statistics_from_bytes, NULL, size, &to.statistics);
    IS_NULL(out, statistics_from_bytes, bytes, size, NULL);
    FAILS(LIMIT, "the limit is", statistics_from_bytes, bytes, SIZE_MAX, &to.statistics);
    FAILS(TRUNCATED, "cut off", statistics_from_bytes, NULL, 0, &to.statistics);
    FAILS(TRUNCATED, "cut off", statistics_from_bytes, bytes, size - 1, &to.statistics);
    bytes[size / 2] ^= 1;
    FAILS(DAMAGED, "checksum", statistics_from_bytes, bytes, size, &to.statistics);
}

static void set_up(void) {
    warsim_rules *cycling = NULL;
    warsim_statistics *more = NULL;
    for (size_t place = 0; place + 1 < sizeof oversized; place++) oversized[place] = ' ';
    OK(rules_parse, "down=0,pickup1=seat,won=shuffled-pile", &rules);
    OK(rules_parse, "codingame", &cycling);
    OK(deal_parse, "5 9 A K / 5 2 3", &deal);
    OK(deck_parse, "standard", &deck);
    OK(position_parse, "A Q + 3 4 / 2 K", &position);
    OK(dealer_shuffled, deck, &dealer);
    OK(game_new, rules, deal, 0, 0, &game);
    OK(simulator_new, &simulator);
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
    lists_of_cards();
    places_of_faults();
    deals_and_decks();
    positions();
    rules_and_dealers();
    intervals();
    more_players();
    outcomes_and_results();
    odds();
    saved_games();
    games();
    own_deals();
    batches();
    figures();
    turns_and_courses();
    simulators();
    single_calls();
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
    FREE(position);
    FREE(dealer);
    FREE(game);
    FREE(batch);
    FREE(simulator);
    FREE(statistics);
    return 0;
}
