// Streaming, cancelling and threads from C. It prints a report to be compared with Rust's.
#include <pthread.h>
#include <string.h>
#include <warsim.h>

#include "check.h"

#define GAMES 3000
#define THREADS 4

static uint64_t games_in(const warsim_statistics *stats) {
    uint64_t games = 0;
    OK(statistics_count, stats, WARSIM_COUNT_GAMES, &games);
    return games;
}

// Takes the statistics, and gives their report.
static char *report_of(warsim_statistics *stats) {
    char *report = NULL;
    OK(statistics_to_text, stats, &report);
    warsim_statistics_free(stats);
    return report;
}

static void *play(void *batch) {
    warsim_statistics *stats = NULL;
    OK(simulate_batch, batch, &stats);
    return report_of(stats);
}

static void threads_share_a_batch(warsim_batch *batch, const char *expected) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, play, batch) == 0);
    for (int i = 0; i < THREADS; i++) {
        void *report = NULL;
        CHECK(pthread_join(threads[i], &report) == 0 && strcmp(report, expected) == 0);
        warsim_text_free(report);
    }
}

static int32_t keep(void *games, const warsim_batch_game *game) {
    ((warsim_batch_game *)games)[game->game] = *game;
    return 0;
}

static int32_t list_fills(void *games, uint64_t done, uint64_t total,
                          const warsim_statistics *so_far) {
    CHECK(total == GAMES && games_in(so_far) == done);
    CHECK(done == 0 || ((const warsim_batch_game *)games)[done - 1].result.turns > 0);
    return 0;
}

static void streamed_games_replay(warsim_simulator *simulator, const warsim_batch *batch,
                                  const char *expected) {
    static warsim_batch_game games[GAMES];
    warsim_statistics *stats = NULL;
    warsim_dealer *dealer = NULL;
    const warsim_callbacks callbacks = {.context = games, .on_game = keep, .on_progress = list_fills};
    OK(simulator_batch, simulator, batch, &callbacks, &stats);
    char *report = report_of(stats);
    CHECK(strcmp(report, expected) == 0);
    warsim_text_free(report);
    OK(dealer_shuffled, NULL, &dealer);
    for (uint64_t number = 0; number < GAMES; number += 100) {
        const warsim_batch_game *game = &games[number];
        warsim_deal *deal = NULL;
        warsim_result result;
        CHECK(game->seed == 7 && game->game == number);
        CHECK(game->hand_sum[0] + game->hand_sum[1] == 416 && game->hand_sum[2] == 0);
        CHECK(game->top_cards[0] + game->top_cards[1] == 4);
        OK(dealer_deal, dealer, 7, number, &deal);
        OK(simulate_game, NULL, deal, &result);
        CHECK(memcmp(&result, &game->result, sizeof result) == 0);
        warsim_deal_free(deal);
    }
    warsim_dealer_free(dealer);
}

static int32_t stop_at_game(void *last, const warsim_batch_game *game) {
    return game->game == *(const uint64_t *)last;
}

static int32_t stop_after(void *enough, uint64_t done, uint64_t total,
                          const warsim_statistics *so_far) {
    CHECK(total == UINT64_MAX && so_far);
    return done >= *(const uint64_t *)enough;
}

typedef struct {
    warsim_simulator *simulator;
    const warsim_batch *batch;
    warsim_status status;
} inner_call;

static int32_t play_again(void *context, const warsim_batch_game *game) {
    inner_call *call = context;
    warsim_statistics *stats = NULL;
    (void)game;
    call->status = warsim_simulator_batch(call->simulator, call->batch, NULL, &stats, NULL);
    return 1;
}

static void a_simulator_in_use_is_refused(warsim_simulator *simulator, const warsim_batch *batch) {
    inner_call call = {simulator, batch, WARSIM_OK};
    const warsim_callbacks callbacks = {.context = &call, .on_game = play_again};
    warsim_statistics *stats = NULL;
    OK(simulator_batch, simulator, batch, &callbacks, &stats);
    CHECK(call.status == WARSIM_ERROR_INVALID);
    warsim_statistics_free(stats);
}

static void cancelling_succeeds(warsim_simulator *simulator, warsim_batch *batch) {
    uint64_t number = 41;
    warsim_statistics *stats = NULL;
    OK(batch_set_games, batch, UINT64_MAX);
    const warsim_callbacks by_game = {.context = &number, .on_game = stop_at_game};
    OK(simulator_batch, simulator, batch, &by_game, &stats);
    CHECK(games_in(stats) == 42);
    warsim_statistics_free(stats);
    const warsim_callbacks by_progress = {.context = &number, .on_progress = stop_after};
    OK(simulator_batch, simulator, batch, &by_progress, &stats);
    CHECK(games_in(stats) >= 41);
    warsim_statistics_free(stats);
}

int main(void) {
    warsim_batch *batch = NULL;
    OK(batch_new, GAMES, &batch);
    OK(batch_set_seed, batch, 7);
    OK(batch_set_threads, batch, 2);
    char *report = play(batch);
    threads_share_a_batch(batch, report);
    warsim_simulator *simulator = NULL;
    OK(simulator_new, &simulator);
    streamed_games_replay(NULL, batch, report);
    a_simulator_in_use_is_refused(simulator, batch);
    cancelling_succeeds(simulator, batch);
    OK(batch_set_games, batch, GAMES);
    streamed_games_replay(simulator, batch, report);
    warsim_simulator_free(simulator);
    printf("%s\n%s\n", warsim_version(), report);
    warsim_text_free(report);
    warsim_batch_free(batch);
    return 0;
}
