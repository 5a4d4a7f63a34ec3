// Own deals, four players and games in progress from C++. What it prints is compared with Rust's.
#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <iostream>

#include "check.hpp"

using namespace warsim;

namespace {

void own_deals() {
    const std::array<std::uint8_t, 9> ranks = {14, 12, 2, 13, 11, 3, 4, 5, 6};
    const std::size_t sizes[] = {2, 3, 0, 1, 1, 2};
    const Rules rules("classic");
    const auto batch = DealBatch(rules).seed(7).first_game(40).threads(1).kernel(Kernel::Portable);
    const std::vector<GameResult> results = simulate_deals(batch, ranks, sizes, 3);
    CHECK(results.size() == 2 && results[0] == Game(rules, Deal("A Q / 2 K J"), 7, 40).result());
    CHECK(results[1] == Game(rules, Deal("3 / 4 / 5 6"), 7, 41).result());
    CHECK(batch.settings().threads == 1 && batch.settings().kernel == WARSIM_KERNEL_PORTABLE);
    CHECK(status_of([&] { simulate_deals(batch, ranks, sizes, 4); }) == WARSIM_ERROR_INVALID);
    CHECK(status_of([&] { simulate_deals(batch, ranks, sizes, 0); }) == WARSIM_ERROR_INVALID);

    std::uint64_t last_report = 0;
    const auto compare = [&](std::uint64_t index, const GameResult &result) {
        CHECK(result == results.at(index));
        return Flow::Continue;
    };
    const auto note = [&](std::uint64_t done) {
        last_report = done;
        return Flow::Continue;
    };
    const auto cancel = [](std::uint64_t, const GameResult &) { return Flow::Cancel; };
    const auto fail = [](std::uint64_t) -> Flow { throw Error(99, "the caller's own"); };
    CHECK(simulate_deals_with(batch, ranks, sizes, 3, compare, note) == 2 && last_report == 2);
    CHECK(simulate_deals_with(batch, ranks, sizes, 3, cancel) == 1);
    CHECK(status_of([&] { simulate_deals_with(batch, ranks, sizes, 3, {}, fail); }) == 99);
}

void a_kept_simulator_plays_as_single_calls_do() {
    Simulator first;
    const Batch batch = Batch(200).seed(7).rules(Rules("classic"));
    const auto watch = [](NoState &, const Game &, const Turn &, WonCards) { return Flow::Continue; };
    const std::vector<std::uint8_t> expected = simulate_batch(batch).to_bytes();
    CHECK(first.batch(batch).to_bytes() == expected);
    Simulator second = std::move(first);
    CHECK(second.batch_by_turn(batch, {}, watch).to_bytes() == expected);
    CHECK(second.deals(DealBatch(Rules()), {14, 2}, {1, 1}).at(0).outcome.winner == 1);
    CHECK(second.batch(batch).to_bytes() == expected);
    // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move): that is the test.
    CHECK(status_of([&] { first.batch(batch); }) == WARSIM_ERROR_NULL);
}

void chance_is_fresh_unless_there_is_a_seed() {
    const Rules rules("classic");
    const Deal deal = Dealer().deal(7, 3);
    const GameResult seeded = simulate_game_seeded(rules, deal, 7, 3);
    CHECK(seeded == Dealer().replay(rules, 7, 3).result() && seeded == Game(rules, deal, 7, 3).result());
    const Game fresh(rules, deal);
    CHECK(fresh.seed() != Game(rules, deal).seed() && Game(Rules(), deal) == Game(Rules(), deal));
    CHECK(fresh.result() == simulate_game_seeded(rules, deal, fresh.seed(), fresh.number()));
    const Position start = fresh.position();
    CHECK(Game::from_position(rules, start).seed() != Game::from_position(rules, start).seed());
    // Ten fresh games are as good as never the same.
    int differing = 0;
    const GameResult first = simulate_game(rules, deal);
    for (int game = 0; game < 10; ++game) differing += simulate_game(rules, deal) != first;
    CHECK(differing > 0);
}

void exact_odds() {
    const Rules classic("classic");
    const Dealer six = Dealer::shuffled(Deck("2x3"));
    const Solution exact = solve(classic, six);
    CHECK(std::abs(exact.win_chance[1] - 0.4) <= exact.error_bound && exact.win_chance[2] == 0);
    CHECK(std::abs(exact.draw_chance - 0.2) <= exact.error_bound && exact.error_bound < 1e-10);
    CHECK(std::abs(exact.mean_turns - 2.9) <= exact.error_bound && exact.positions > 1);
    const Solution cycle = solve(Rules(), Dealer::from_position(Position("A Q / 2 K J"), Known::Order));
    CHECK(cycle.endless_chance == 1 && std::isnan(cycle.mean_turns));

    CHECK(status_of([&] { solve(classic, six, 1); }) == WARSIM_ERROR_LIMIT);
    CHECK(status_of([&] { solve(Rules("at-limit=count"), six); }) == WARSIM_ERROR_INVALID);
    CHECK(solve_with(classic, six, 0, {}).value().positions == exact.positions);
    CHECK(!solve_with(classic, six, 0, [](std::uint64_t, double) { return Flow::Cancel; }));
    const auto fail = [](std::uint64_t, double) -> Flow { throw Error(99, "the caller's own"); };
    CHECK(status_of([&] { solve_with(classic, six, 0, fail); }) == 99);
}

void a_game_from_a_position() {
    Game game = Game::from_position(Rules("won=shuffled-pile"), Position("- + A / - / 2"), 7, 8);
    CHECK(game.seats() == 3 && game.seed() == 7 && game.number() == 8 && game.turns() == 0);
    CHECK(!game.last_turn() && !game.outcome() && game.won().empty() && game.laid(3).empty());
    CHECK(game.step().value().taker == 1 && game.last_turn().value().number == 1);
    CHECK(game.won() == parse_cards("A 2") && game.laid(3) == parse_cards("2"));
    CHECK(game.outcome().value().winner == 1 && game.position() == Position("- + A 2 / - / -"));
    const Game restored = Game::from_bytes(game.to_bytes());
    CHECK(restored == game && restored.start() == Position("- + A / - / 2"));
    CHECK(restored.rules() == Rules("won=shuffled-pile"));
    CHECK(Game::from_position(Rules("won=shuffled-pile"), Position("- + A / - / 2"), 7, 8) != game);
    const GameResult result = game.result();
    CHECK(result.went_out[1] == 1 && result.went_out[2] == 2 && result.first_out == 0);
}

void print_statistics(const Rules &rules, const Dealer &dealer) {
    Callbacks callbacks;
    callbacks.on_game = [](const BatchGame &game) {
        CHECK(game.hand_sum[3] > 0 && game.hand_sum[4] == 0 && game.result.went_out[4] == 0);
        return Flow::Continue;
    };
    const Statistics stats = simulate_batch(Batch(50).seed(7).rules(rules).dealer(dealer), callbacks);
    for (const Outcomes &games : {stats.outcomes(), stats.by_top_cards().at(0).outcomes}) {
        CHECK(games.win_chance[3].has_standard_error && !games.win_chance[4].has_standard_error);
    }
    CHECK(!stats.compares_sums() && simulate_batch(Batch(1)).compares_sums());
    CHECK(status_of([&] { stats.equal_sums(); }) == WARSIM_ERROR_ABSENT);
    CHECK(stats.has_records(RecordKind::LongestPeriods));
    CHECK(stats.records(RecordKind::MostTurns).at(0).turns == stats.max_turns());
    std::cout << stats << '\n' << std::fixed << std::setprecision(3);
    std::cout << stats.mean_first_out().value().value << '\n';
    for (const Bin bin : stats.first_outs()) std::cout << bin.turns << ' ' << bin.games << '\n';
}

void print_a_game_in_progress(Game game) {
    while (game.turns() < 20) {
        CHECK(game.step());
        game = Game::from_bytes(game.to_bytes());
        std::vector<Card> won = game.won();
        std::sort(won.begin(), won.end());
        game.order_won(won);
    }
    const GameResult result = game.result();
    std::cout << game.position() << '\n' << result << '\n';
    for (std::uint32_t index = 0; index < game.seats(); ++index) {
        std::cout << result.held[index] << ' ' << unsigned{result.went_out[index]} << '\n';
    }
    std::cout << result.first_out << '\n';
    for (const Known known : {Known::Order, Known::Holders}) {
        const Statistics odds = simulate_batch(Batch(50).seed(1).continuing(game, known));
        std::cout << odds << '\n';
    }
    for (const unsigned byte : game.to_bytes()) std::cout << byte << '\n';
}

} // namespace

int main() try {
    own_deals();
    a_kept_simulator_plays_as_single_calls_do();
    chance_is_fresh_unless_there_is_a_seed();
    exact_odds();
    a_game_from_a_position();
    const Rules rules("classic,war=all,won=shuffled-pile");
    const Dealer dealer = Dealer().with_players(4);
    print_statistics(rules, dealer);
    print_a_game_in_progress(dealer.replay(rules, 7, 3));
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
