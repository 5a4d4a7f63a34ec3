// Counts the library's allocations, by standing in for glibc's functions.
#include <string.h>
#include <warsim.h>

#include "check.h"

#define DEALS 50000

// NOLINTBEGIN(bugprone-reserved-identifier): these are glibc's own names.
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

static size_t allocations;

static void *counted(void *memory) {
    allocations++;
    return memory;
}

void *malloc(size_t size) { return counted(__libc_malloc(size)); }
void *calloc(size_t count, size_t size) { return counted(__libc_calloc(count, size)); }
void *realloc(void *old, size_t size) { return counted(__libc_realloc(old, size)); }
int posix_memalign(void **out, size_t alignment, size_t size) {
    *out = counted(__libc_memalign(alignment, size));
    return *out == NULL;
}

static size_t for_one_game(const char *rules_text, const char *hands) {
    warsim_rules *rules = NULL;
    warsim_deal *deal = NULL;
    warsim_result result;
    OK(rules_parse, rules_text, &rules);
    OK(deal_parse, hands, &deal);
    allocations = 0;
    OK(simulate_game, rules, deal, &result);
    OK(simulate_game_seeded, rules, deal, 7, 3, &result);
    warsim_deal_free(deal);
    warsim_rules_free(rules);
    return allocations;
}

static size_t for_own_deals(warsim_simulator *simulator, size_t deals) {
    static uint8_t ranks[DEALS][5];
    static size_t sizes[DEALS][2];
    static warsim_result results[DEALS];
    const warsim_deal_batch batch = {.threads = 1};
    for (size_t index = 0; index < deals; index++) {
        memcpy(ranks[index], (uint8_t[]){14, 12, 2, 13, 11}, sizeof ranks[index]);
        sizes[index][0] = 1 + index % 4;
        sizes[index][1] = 4 - index % 4;
    }
    allocations = 0;
    OK(simulator_deals, simulator, &batch, ranks[0], sizeof ranks, sizes[0], 2, deals, results, NULL);
    return allocations;
}

static int32_t swap(void *context, void **state, const warsim_game *game, const warsim_turn *turn,
                    warsim_card *won, size_t count) {
    warsim_game_info info;
    (void)context, (void)state, (void)turn;
    OK(game_get_info, game, &info);
    OK(game_won, game, won, count, &count);
    if (count > 1) {
        const warsim_card first = won[0];
        won[0] = won[1];
        won[1] = first;
    }
    return 0;
}

// The limit ends every game, so it sets the number of turns.
static size_t for_steering(const char *rules_text) {
    warsim_rules *rules = NULL;
    warsim_batch *batch = NULL;
    warsim_statistics *stats = NULL;
    OK(rules_parse, rules_text, &rules);
    OK(batch_new, 10, &batch);
    OK(batch_set_rules, batch, rules);
    OK(batch_set_seed, batch, 1);
    OK(batch_set_threads, batch, 1);
    allocations = 0;
    OK(simulate_batch_by_turn, batch, "swap", swap, NULL, NULL, NULL, NULL, &stats);
    warsim_statistics_free(stats);
    warsim_batch_free(batch);
    warsim_rules_free(rules);
    return allocations;
}

int main(void) {
    CHECK(for_one_game("krig", "A Q / 2 K J") == 0);
    CHECK(for_one_game("classic,won=shuffled-pile", "A 5 9 / 2 5 J / 3 5 K") == 0);
    warsim_simulator *kept = NULL;
    OK(simulator_new, &kept);
    CHECK(for_own_deals(kept, DEALS / 10) > 0);
    const size_t for_a_few = for_own_deals(NULL, DEALS / 10);
    CHECK(for_own_deals(NULL, DEALS) == for_a_few && for_own_deals(kept, DEALS) < for_a_few);
    warsim_simulator_free(kept);
    CHECK(for_steering("down=1,limit=20") == for_steering("down=1,limit=2"));
    return 0;
}
