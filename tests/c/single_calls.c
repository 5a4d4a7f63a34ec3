// The calls that go from one plain struct to another. It prints a summary, to be compared with Rust's.
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <warsim.h>

#include "check.h"

static warsim_summary summary_of(warsim_batch_options options) {
    warsim_summary summary;
    OK(run_batch, &options, &summary);
    return summary;
}

static void a_seed_is_fresh_unless_one_is_given(void) {
    const warsim_summary fresh = summary_of((warsim_batch_options){.games = 20});
    const warsim_summary again = summary_of((warsim_batch_options){.games = 20, .seed = fresh.seed});
    CHECK(fresh.mean_turns.value == again.mean_turns.value && fresh.wins[0] == again.wins[0]);
    CHECK(fresh.seed != summary_of((warsim_batch_options){.games = 20}).seed);
    CHECK(summary_of((warsim_batch_options){.games = 1, .has_seed = 1}).seed == 0);
}

static void games_that_do_not_finish_have_no_length(void) {
    const warsim_summary cut = summary_of((warsim_batch_options){.games = 9, .rules = "limit=1"});
    CHECK(cut.unfinished == 9 && isnan(cut.mean_turns.value) && cut.median_turns == 0);
}

static void one_game(void) {
    const uint8_t first[] = {14, 12, 5, 9, 3, 3}, second[] = {2, 13, 11, 7, 8}, third[] = {6, 4, 10};
    warsim_game_options game = {.hands = {first, second}, .hand_sizes = {2, 3}};
    warsim_result result, expected;
    OK(run_game, &game, &result);
    CHECK(result.outcome.kind == WARSIM_OUTCOME_CYCLE && result.outcome.period == 6);

    warsim_rules *rules = NULL;
    warsim_deal *deal = NULL;
    OK(rules_parse, "classic", &rules);
    OK(deal_parse, "A Q 5 9 3 3 / 2 K J 7 8 / 6 4 10", &deal);
    game = (warsim_game_options){
        .hands = {first, second, third}, .hand_sizes = {6, 5, 3}, .rules = "classic", .seed = 7};
    for (game.game = 0; game.game < 10; game.game++) {
        OK(run_game, &game, &result);
        OK(simulate_game_seeded, rules, deal, 7, game.game, &expected);
        CHECK(memcmp(&result, &expected, sizeof result) == 0);
    }
    // Fifty fresh games are as good as never the same.
    int differing = 0;
    game.seed = 0;
    CHECK(warsim_run_game(&game, &result, NULL) == WARSIM_ERROR_INVALID);
    game.game = 0;
    OK(run_game, &game, &expected);
    for (int more = 0; more < 50; more++) {
        OK(run_game, &game, &result);
        differing += result.turns != expected.turns;
    }
    CHECK(differing > 0);
    warsim_deal_free(deal);
    warsim_rules_free(rules);
}

int main(void) {
    a_seed_is_fresh_unless_one_is_given();
    games_that_do_not_finish_have_no_length();
    one_game();
    const warsim_summary it = summary_of((warsim_batch_options){
        .games = 2000, .seed = 7, .players = 3, .threads = 2, .kernel = WARSIM_KERNEL_PORTABLE,
        .rules = "codingame,limit=150", .deck = "6x3"});
    const uint64_t counts[] = {it.games,  it.seed,       it.wins[2],      it.wins[3], it.draws,
                               it.cycles, it.unfinished, it.median_turns, it.max_turns};
    for (size_t index = 0; index < sizeof counts / sizeof *counts; index++) {
        printf("%" PRIu64 " ", counts[index]);
    }
    printf("%.6f %.6f %.6f", it.win_chance[2].value, it.win_chance[2].low, it.mean_turns.value);
    return 0;
}
