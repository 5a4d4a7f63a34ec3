// Watching and steering a batch, and the course of its games.
#include <string.h>
#include <warsim.h>

#include "check.h"

#define GAMES 600

typedef struct {
    uint64_t given, stop_at, cheat_at;
    warsim_batch_game sorted[GAMES];
} Study;

static int32_t count_turns(void *context, void **state, const warsim_game *game,
                           const warsim_turn *turn, warsim_card *won, size_t count) {
    const Study *study = context;
    warsim_card cards[52];
    size_t listed = 0;
    warsim_game_info info;
    if (!*state) *state = calloc(1, sizeof(uint64_t));
    CHECK(*state && ++*(uint64_t *)*state == turn->number);
    OK(game_won, game, cards, 52, &listed);
    CHECK(listed == count && memcmp(cards, won, count * sizeof *won) == 0);
    OK(game_get_info, game, &info);
    if (info.number == study->cheat_at && turn->number == 2) won[0].rank = 999;
    return info.number == study->stop_at;
}

static int descending(const void *left, const void *right) {
    const warsim_card *a = left, *b = right;
    return a->rank != b->rank ? (int)b->rank - (int)a->rank : b->suit - a->suit;
}

static int32_t first_sorts(void *context, void **state, const warsim_game *game,
                           const warsim_turn *turn, warsim_card *won, size_t count) {
    const int32_t flow = count_turns(context, state, game, turn, won, count);
    if (turn->taker == 1) qsort(won, count, sizeof *won, descending);
    return flow;
}

static int32_t keep_sorted(void *context, const warsim_batch_game *game) {
    ((Study *)context)->sorted[game->game] = *game;
    return 0;
}

static int32_t check_sorted(void *context, const warsim_batch_game *game, void *state) {
    Study *study = context;
    CHECK(memcmp(game, &study->sorted[study->given++], sizeof *game) == 0);
    CHECK(*(uint64_t *)state == game->result.turns);
    return 0;
}

static void print_and_free(warsim_statistics *stats) {
    char *text = NULL;
    OK(statistics_to_text, stats, &text);
    puts(text);
    warsim_text_free(text);
    warsim_statistics_free(stats);
}

int main(void) {
    static Study study = {0, UINT64_MAX, UINT64_MAX, {{0}}};
    warsim_batch *batch = NULL, *by_rule = NULL;
    warsim_rules *rules = NULL;
    warsim_statistics *stats = NULL;
    warsim_error error;
    OK(batch_new, GAMES, &batch);
    OK(batch_set_seed, batch, 7);
    OK(batch_set_threads, batch, 3);
    OK(batch_clone, batch, &by_rule);
    OK(rules_parse, "pickup1=sorted", &rules);
    OK(batch_set_rules, by_rule, rules);
    const warsim_callbacks keeping = {.context = &study, .on_game = keep_sorted};
    OK(simulator_batch, NULL, by_rule, &keeping, &stats);
    warsim_statistics_free(stats);

    OK(simulate_batch_by_turn, batch, "sort", first_sorts, check_sorted, free, NULL, &study, &stats);
    CHECK(study.given == GAMES);
    warsim_statistics_free(stats);

    study.stop_at = 400;
    OK(batch_set_course, batch, 1);
    OK(simulate_batch_by_turn, batch, NULL, count_turns, NULL, free, NULL, &study, &stats);
    print_and_free(stats);

    study.cheat_at = 300;
    CHECK(warsim_simulate_batch_by_turn(batch, "cheat", count_turns, NULL, free, NULL, &study,
                                        &stats, &error) == WARSIM_ERROR_INVALID);
    CHECK(strstr(error.message, "game 300, turn 2: rank 999"));

    warsim_rules_free(rules);
    warsim_batch_free(by_rule);
    warsim_batch_free(batch);
    return 0;
}
