// Runs each kind of call on a thread with a small stack:  small_stack KIB
//
// It first measures each on a large stack that is filled with a pattern, and prints the bytes used.
// They must leave a quarter of the small stack free, for other compilers and CPUs.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include <limits.h>
#include <pthread.h>
#include <string.h>
#include <warsim.h>

#include "check.h"

#define LARGE_STACK ((size_t)1 << 20)
#define PATTERN 0xa5
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Between them they reach every engine, the proofs of cycles, and shuffling during play.
static const char *const rule_sets[] = {
    "krig", "classic", "codingame", "pickup=sorted,down=rank,upset=lowest,limit=2000",
    "won=shuffled-pile,short=reuse,war=all", "won=aside", "bataille,limit=1e9,at-limit=count"};

// The case that the calls below work on.
static warsim_rules *rules;
static warsim_dealer *dealer;
static warsim_deal *deal;
static warsim_batch *batch;
static warsim_deal_batch deal_batch;
static size_t players;
static uint8_t bytes[1 << 16];

static void *text_and_errors(void *unused) {
    static warsim_error error;
    warsim_deal *read = NULL;
    warsim_position *position = NULL;
    warsim_dealer *hands = NULL, *census = NULL;
    warsim_deck *deck = NULL;
    char *text = NULL;
    OK(deal_to_text, deal, &text);
    OK(deal_parse, text, &read);
    OK(position_parse, text, &position);
    OK(dealer_parse_hands, "A A A A / rest", NULL, &hands);
    OK(deck_parse, "3x4 + 2 jokers", &deck);
    OK(dealer_census, deck, &census);
    memset(bytes, '[', 5000);
    bytes[5000] = 0;
    CHECK(warsim_deal_parse((const char *)bytes, &read, &error) == WARSIM_ERROR_SYNTAX);
    warsim_dealer_free(census);
    warsim_deck_free(deck);
    warsim_dealer_free(hands);
    warsim_position_free(position);
    warsim_deal_free(read);
    warsim_text_free(text);
    return unused;
}

static void *one_game(void *unused) {
    warsim_result result;
    OK(simulate_game, rules, deal, &result);
    return unused;
}

static void *stepping_and_saving(void *unused) {
    static warsim_card won[256];
    warsim_game *game = NULL, *restored = NULL, *copy = NULL;
    warsim_turn turn;
    warsim_result result;
    size_t count = 0;
    OK(dealer_replay, dealer, rules, 7, 0, &game);
    OK(game_step, game, &turn);
    OK(game_won, game, won, COUNT(won), &count);
    if (count > 0) OK(game_order_won, game, won, count);
    OK(game_to_bytes, game, bytes, sizeof bytes, &count);
    OK(game_from_bytes, bytes, count, &restored);
    OK(game_clone, restored, &copy);
    OK(game_result, copy, &result);
    warsim_game_free(copy);
    warsim_game_free(restored);
    warsim_game_free(game);
    return unused;
}

static int32_t go_on(void *context, const warsim_batch_game *game) { return context == game; }

static void *batches_and_statistics(void *unused) {
    warsim_statistics *stats = NULL, *restored = NULL;
    char *report = NULL;
    size_t count = 0;
    OK(batch_set_seed, batch, 1);
    OK(simulate_batch, batch, &stats);
    OK(statistics_to_bytes, stats, bytes, sizeof bytes, &count);
    OK(statistics_from_bytes, bytes, count, &restored);
    warsim_statistics_free(stats);
    OK(batch_set_seed, batch, 2);
    OK(simulator_batch, NULL, batch, &(warsim_callbacks){.on_game = go_on}, &stats);
    OK(statistics_merge, stats, restored);
    OK(statistics_to_text, stats, &report);
    warsim_text_free(report);
    warsim_statistics_free(restored);
    warsim_statistics_free(stats);
    return unused;
}

static int32_t watch(void *context, void **state, const warsim_game *game, const warsim_turn *turn,
                     warsim_card *won, size_t count) {
    (void)context, (void)state, (void)game, (void)won, (void)count;
    // Under the last rules a cycle would be stepped to its limit of 10^9 turns.
    return turn->number > 10000;
}

static void *turns_and_courses(void *unused) {
    warsim_batch *following = NULL;
    warsim_game *game = NULL;
    warsim_statistics *stats = NULL;
    warsim_course course;
    OK(batch_clone, batch, &following);
    OK(batch_set_course, following, 1);
    OK(simulate_batch_by_turn, following, NULL, watch, NULL, NULL, NULL, NULL, &stats);
    warsim_statistics_free(stats);
    OK(simulate_batch, following, &stats);
    OK(dealer_replay, dealer, rules, 7, 0, &game);
    OK(game_course, game, &course);
    warsim_game_free(game);
    warsim_statistics_free(stats);
    warsim_batch_free(following);
    return unused;
}

static void *odds(void *unused) {
    warsim_game *game = NULL;
    warsim_batch *continuations = NULL;
    warsim_statistics *stats = NULL;
    OK(game_new, rules, deal, 7, 0, &game);
    OK(batch_new, 40, &continuations);
    OK(batch_set_threads, continuations, deal_batch.threads);
    OK(batch_set_kernel, continuations, deal_batch.kernel);
    OK(batch_set_continuing, continuations, game, WARSIM_KNOWN_HOLDERS);
    OK(simulate_batch, continuations, &stats);
    warsim_statistics_free(stats);
    warsim_batch_free(continuations);
    warsim_game_free(game);
    return unused;
}

static void *own_deals(void *unused) {
    static warsim_result results[100];
    static size_t sizes[COUNT(results) * WARSIM_SEAT_SLOTS];
    for (size_t index = 0; index < COUNT(sizes); index++) sizes[index] = 5;
    for (size_t place = 0; place < sizeof bytes; place++) bytes[place] = place * place % 1009 % 13;
    OK(simulate_deals, &deal_batch, bytes, sizeof bytes, sizes, players, COUNT(results), results);
    return unused;
}

static void *exact_odds(void *unused) {
    warsim_dealer *small = NULL;
    warsim_deck *deck = NULL;
    warsim_solution solution;
    OK(deck_parse, "2x3", &deck);
    OK(dealer_shuffled, deck, &small);
    // The last rules count the cards at the limit, which has no exact answer.
    const warsim_status status = warsim_solve(rules, small, 0, NULL, NULL, &solution, NULL);
    CHECK(status == WARSIM_OK || status == WARSIM_ERROR_INVALID);
    warsim_dealer_free(small);
    warsim_deck_free(deck);
    return unused;
}

static void *single_calls(void *unused) {
    static const uint8_t ranks[] = {14, 12, 2, 13, 11};
    const warsim_batch_options options = {.games = 40, .rules = "classic", .players = players};
    const warsim_game_options game = {.hands = {ranks, ranks + 2}, .hand_sizes = {2, 3}};
    warsim_summary summary;
    warsim_result result;
    OK(run_batch, &options, &summary);
    OK(run_game, &game, &result);
    return unused;
}

static struct {
    const char *name;
    void *(*run)(void *);
    size_t most_used;
} calls[] = {{"text and errors", text_and_errors, 0},
             {"single calls", single_calls, 0},
             {"one game", one_game, 0},
             {"stepping and saving", stepping_and_saving, 0},
             {"batches and statistics", batches_and_statistics, 0},
             {"turns and courses", turns_and_courses, 0},
             {"the odds", odds, 0},
             {"exact odds", exact_odds, 0},
             {"own deals", own_deals, 0}};

// With NULL the system provides the stack, and ends the program if it overflows.
static void run_on(void *stack, size_t size, void *(*run)(void *)) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK((stack ? pthread_attr_setstack(&attributes, stack, size)
                 : pthread_attr_setstacksize(&attributes, size)) == 0);
    CHECK(pthread_create(&thread, &attributes, run, NULL) == 0 && pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
}

static void measure_every_call(void) {
    void *stack = NULL;
    CHECK(posix_memalign(&stack, (size_t)1 << 16, LARGE_STACK) == 0);
    for (size_t index = 0; index < COUNT(calls); index++) {
        const unsigned char *deepest = memset(stack, PATTERN, LARGE_STACK), *top = deepest + LARGE_STACK;
        run_on(stack, LARGE_STACK, calls[index].run);
        while (*deepest == PATTERN) deepest++;
        const size_t used = (size_t)(top - deepest);
        if (used > calls[index].most_used) calls[index].most_used = used;
    }
    free(stack);
}

static size_t small_stack;

static void run_every_call_on_the_small_stack(void) {
    const size_t size = small_stack < PTHREAD_STACK_MIN ? PTHREAD_STACK_MIN : small_stack;
    for (size_t index = 0; index < COUNT(calls); index++) run_on(NULL, size, calls[index].run);
}

static void for_every_case(void (*work)(void)) {
    warsim_dealer *standard = NULL;
    OK(dealer_shuffled, NULL, &standard);
    OK(batch_new, 40, &batch);
    for (size_t number = 0; number < COUNT(rule_sets) * 8; number++) {
        players = number & 1 ? 5 : 2;
        OK(rules_parse, rule_sets[number / 8], &rules);
        deal_batch = (warsim_deal_batch){.rules = rules, .has_seed = 1};
        deal_batch.threads = number & 2 ? 2 : 1;
        deal_batch.kernel = number & 4 ? WARSIM_KERNEL_PORTABLE : WARSIM_KERNEL_AUTO;
        OK(dealer_with_players, standard, players, &dealer);
        OK(dealer_deal, dealer, 7, number, &deal);
        OK(batch_set_rules, batch, rules);
        OK(batch_set_dealer, batch, dealer);
        OK(batch_set_threads, batch, deal_batch.threads);
        OK(batch_set_kernel, batch, deal_batch.kernel);
        work();
        warsim_deal_free(deal);
        warsim_dealer_free(dealer);
        warsim_rules_free(rules);
    }
    warsim_batch_free(batch);
    warsim_dealer_free(standard);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    small_stack = strtoul(argv[1], NULL, 10) * 1024;
    for_every_case(measure_every_call);
    for (size_t index = 0; index < COUNT(calls); index++) {
        printf("%7zu bytes: %s\n", calls[index].most_used, calls[index].name);
    }
    fflush(stdout);
    for (size_t index = 0; index < COUNT(calls); index++) {
        check_at(calls[index].most_used <= small_stack / 4 * 3, calls[index].name, __FILE__, __LINE__);
    }
    for_every_case(run_every_call_on_the_small_stack);
    return 0;
}
