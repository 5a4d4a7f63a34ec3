// Batches and two-player games from C++. It prints every statistic, to be compared with Rust's.
#include <iomanip>
#include <iostream>
#include <warsim.hpp>

#include "check.hpp"

using namespace warsim;

namespace {

void rules_and_cards() {
    Rules rules;
    const Rules copy = rules;
    const std::pair<std::int32_t, std::int64_t> settings[] = {
        {WARSIM_SETTING_DOWN, WARSIM_DOWN_RANK},
        {WARSIM_SETTING_PICKUP, WARSIM_PICKUP_NATURAL},
        {WARSIM_SETTING_PICKUP1, WARSIM_PICKUP_SORTED},
        {WARSIM_SETTING_PICKUP2, WARSIM_PICKUP_LOSER_PAIRS},
        {WARSIM_SETTING_WON, WARSIM_WON_SHUFFLED_PILE},
        {WARSIM_SETTING_SHORT, WARSIM_SHORT_REUSE},
        {WARSIM_SETTING_UPSET, WARSIM_UPSET_LOWEST},
        {WARSIM_SETTING_LIMIT, 50}};
    for (const auto &[setting, value] : settings) rules.set(setting, value);
    CHECK(rules == Rules("down=rank,pickup=natural,pickup1=sorted,pickup2=loser-pairs,"
                         "won=shuffled-pile,short=reuse,upset=lowest,limit=50"));
    CHECK(rules.has_chance() && !copy.has_chance());

    const Card queen = parse_card("q♥"), one{1, WARSIM_SUIT_NONE}, eleven{11, WARSIM_SUIT_NONE};
    CHECK(queen.rank == 12 && queen.suit == WARSIM_SUIT_HEARTS && to_string(queen) == "QH");
    const Deal deal = Deal::of({{one}, {eleven, one}});
    CHECK(deal.to_string() == "1 / 11 1" && deal.seats() == 2);
    CHECK(deal.hand(2).size() == 2 && Deck("QH J").to_string() == "J QH");
    CHECK(status_of([] { Deal("A X / 2"); }) == WARSIM_ERROR_SYNTAX);
    CHECK(status_of([] { Deal(std::string("A / 2\0 3", 8)); }) == WARSIM_ERROR_SYNTAX);
    CHECK(kernel_name(Kernel::Portable) == "portable" && fresh_seed() != fresh_seed());
}

void dealers_and_games() {
    const Dealer aces = Dealer::parse_hands("A A A A / rest");
    CHECK(aces.deal(1, 2).hand(1).size() == 4 && !aces.census_size());
    CHECK(Dealer::census(Deck("2x4")).census_size() == 70U);
    CHECK(simulate_batch(Batch::census(Deck("3x4")).rules(Rules("bataille"))).outcomes().cycles == 720);

    const Outcome cycle = simulate_game(Rules(), Deal("A Q / 2 K J")).outcome;
    CHECK(cycle.kind == WARSIM_OUTCOME_CYCLE && cycle.lead_in == 0 && cycle.period == 6);
    Game game(Rules("down=0"), Deal("5 2 / 5 9"));
    const Game before = game;
    const Turn turn = game.step().value();
    CHECK(turn.number == 1 && turn.ties == 1 && turn.taker == 2 && turn.outcome.winner == 2);
    CHECK(game.laid(2).at(1).rank == 9 && game.hand(2).size() == 4 && game.pile(2).empty());
    CHECK(game.face_up(1) == std::vector<std::uint8_t>({1, 1}));
    CHECK(!game.step() && before.hand(2).size() == 2 && game.result().wars[0] == 1);
    CHECK(game.held(2) == 4 && status_of([&] { game.held(3); }) == WARSIM_ERROR_INVALID);
}

void callbacks() {
    const Batch &batch = Batch(100).seed(3).rules(Rules("classic")).dealer(Dealer()).deck(Deck("8x4"));
    std::uint64_t done = 0;
    Callbacks callbacks;
    callbacks.on_progress = [&](const Progress &progress) {
        done = progress.done();
        CHECK(progress.statistics().games() == done && progress.total() == 100);
        return Flow::Continue;
    };
    callbacks.on_game = [](const BatchGame &game) {
        const Game replay = Dealer::shuffled(Deck("8x4")).replay(Rules("classic"), 3, game.game);
        CHECK(replay.result().turns == game.result.turns);
        return Flow::Continue;
    };
    CHECK(simulate_batch(batch, callbacks).games() == 100 && done == 100);
    callbacks.on_game = [](const BatchGame &) { return Flow::Cancel; };
    CHECK(simulate_batch(batch, callbacks).games() == 1);
    callbacks.on_game = [](const BatchGame &) -> Flow { throw Error(99, "the caller's own"); };
    CHECK(status_of([&] { simulate_batch(batch, callbacks); }) == 99);
    CHECK(status_of([] { simulate_batch(Batch(2).first_game(UINT64_MAX)); }) == WARSIM_ERROR_LIMIT);
    CHECK(!simulate_batch(Batch(0)).mean_turns());
}

template <class... Values> void line(const Values &...values) {
    ((std::cout << values << ' '), ...);
    std::cout << '\n';
}

void print(std::int64_t value, const Outcomes &games) {
    line(value, games.games, games.wins[0], games.wins[1], games.draws, games.cycles,
         games.unfinished, games.win_chance[1].value, games.win_chance[1].standard_error);
}

void print(const Statistics &stats) {
    std::cout << std::fixed << std::setprecision(6);
    line(version(), stats.rules(), stats.dealer(), stats);
    line(stats.games(), stats.total_turns(), stats.total_cards(), stats.deepest_war(),
         stats.min_turns().value(), stats.max_turns().value(), stats.median_turns().value(),
         stats.mode_turns().value(), stats.turns_quantile(0.9).value(), stats.higher_sum_won(),
         stats.lower_sum_won(), stats.equal_sums());
    const Estimate mean = stats.mean_turns().value();
    line(mean.value, mean.standard_error, mean.has_standard_error);
    line(stats.turns_deviation().value());
    print(0, stats.outcomes());
    for (const Row &row : stats.by_sum_difference()) print(row.value, row.outcomes);
    for (const Row &row : stats.by_top_cards()) print(row.value, row.outcomes);
    for (const GameRange range : stats.ranges()) line(range.seed, range.first_game, range.games);
    for (const std::uint64_t wars : stats.wars()) line(wars);
    for (const Bin bin : stats.lengths()) line(bin.turns, bin.games);
    for (const Bin bin : stats.periods()) line(bin.turns, bin.games);
    for (const RecordKind kind : {RecordKind::MostTurns, RecordKind::MostCards, RecordKind::FewestTurns,
                                  RecordKind::FirstCycles, RecordKind::LongestPeriods}) {
        for (const Record &it : stats.records(kind)) line(it.seed, it.game, it.turns, it.cards);
    }
    for (const unsigned byte : stats.to_bytes()) std::cout << byte << ' ';
}

} // namespace

int main() try {
    rules_and_cards();
    dealers_and_games();
    callbacks();
    Batch batch = Batch(200).seed(7).rules(Rules("codingame,limit=2000")).threads(2);
    Statistics stats = simulate_batch(batch);
    batch.first_game(200).games(100).kernel(Kernel::Portable);
    stats.merge(Statistics::from_bytes(simulate_batch(batch).to_bytes()));
    print(stats);
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
