// A host that asks for 64 threads, to be run under a limit on memory. It prints a report.
#include <warsim.h>

#include "check.h"

#define THREADS 64
#define GAMES 20000

static uint8_t ranks[GAMES][2];
static size_t hand_sizes[GAMES][2];
static warsim_result results[GAMES];

static void own_deals(void) {
    const warsim_deal_batch batch = {.threads = THREADS};
    for (size_t index = 0; index < GAMES; index++) {
        ranks[index][index % 2] = 1;
        hand_sizes[index][0] = hand_sizes[index][1] = 1;
    }
    OK(simulate_deals, &batch, ranks[0], sizeof ranks, hand_sizes[0], 2, GAMES, results);
    for (size_t index = 0; index < GAMES; index++) {
        CHECK(results[index].outcome.winner == index % 2 + 1);
    }
}

int main(void) {
    warsim_batch *batch = NULL;
    warsim_statistics *stats = NULL;
    char *report = NULL;
    OK(batch_new, GAMES, &batch);
    OK(batch_set_seed, batch, 7);
    OK(batch_set_threads, batch, THREADS);
    OK(simulate_batch, batch, &stats);
    OK(statistics_to_text, stats, &report);
    own_deals();
    puts(report);
    warsim_text_free(report);
    warsim_statistics_free(stats);
    warsim_batch_free(batch);
    return 0;
}
