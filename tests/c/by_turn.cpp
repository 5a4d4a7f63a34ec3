// Watching and steering a batch from C++, and the course of its games.
#include <algorithm>
#include <iostream>
#include <memory>

#include "check.hpp"

using namespace warsim;

namespace {

Flow first_sorts(NoState &, const Game &, const Turn &turn, WonCards won) {
    if (turn.taker == 1) std::sort(won.begin(), won.end(), [](Card a, Card b) { return b < a; });
    return Flow::Continue;
}

void steering(const Batch &batch) {
    const Statistics steered = simulate_batch_by_turn(batch, "sort", first_sorts);
    const Statistics by_rule = simulate_batch(Batch(batch).rules(Rules("pickup1=sorted")));
    CHECK(steered.total_turns() == by_rule.total_turns());
    CHECK(steered.to_string().find("sort") != std::string::npos);
    CHECK(!steered.has_records(RecordKind::MostTurns));
    CHECK(status_of([&] { simulate_batch_by_turn(batch, {}, first_sorts); }) == WARSIM_ERROR_INVALID);
}

void states_and_exceptions(const Batch &batch) {
    struct State {
        std::shared_ptr<int> token;
        std::vector<std::size_t> won;
    };
    const auto token = std::make_shared<int>();
    const auto on_turn = [&](State &state, const Game &game, const Turn &, WonCards won) {
        if (game.number() >= 400) throw game.number();
        CHECK(game.held(1) == game.hand(1).size());
        CHECK(won.size() == game.won().size() && (won.size() == 0 || won[0] == game.won()[0]));
        state.token = token;
        state.won.push_back(won.size());
        return Flow::Continue;
    };
    std::uint64_t given = 0, thrown = 0;
    try {
        simulate_batch_by_turn<State>(batch, {}, on_turn, [&](const BatchGame &game, State &state) {
            CHECK(game.game == given++ && state.won.size() == game.result.turns);
            return Flow::Continue;
        });
    } catch (std::uint64_t game) {
        thrown = game;
    }
    CHECK(given == 400 && thrown == 400 && token.use_count() == 1);
}

// The ways in which a game can end its batch.
enum class Stop { None, CancelInTurn, ThrowInTurn, Cheat, CancelInGame, ThrowInGame };

// Stops the batch in game 100, and in another way in every later game. Says how it ended.
std::string ending(const Batch &batch, Stop first, Stop later) {
    const auto token = std::make_shared<int>();
    using State = std::shared_ptr<int>;
    const auto stop_of = [&](std::uint64_t game) {
        return game < 100 ? Stop::None : game == 100 ? first : later;
    };
    const auto on_turn = [&](State &state, const Game &game, const Turn &, WonCards won) {
        state = token;
        const Stop stop = stop_of(game.number());
        if (stop == Stop::ThrowInTurn) throw std::runtime_error(std::to_string(game.number()));
        if (stop == Stop::Cheat && won.size() > 0) won[0] = make_card(99);
        return stop == Stop::CancelInTurn ? Flow::Cancel : Flow::Continue;
    };
    const auto on_game = [&](const BatchGame &game, State &) {
        const Stop stop = stop_of(game.game);
        if (stop == Stop::ThrowInGame) throw std::runtime_error(std::to_string(game.game));
        return stop == Stop::CancelInGame ? Flow::Cancel : Flow::Continue;
    };
    std::string how;
    try {
        const Statistics stats = simulate_batch_by_turn<State>(batch, "stopping", on_turn, on_game);
        how = std::to_string(stats.games()) + " games";
    } catch (const Error &error) {
        how = std::string(error.what()).substr(0, 16);
    } catch (const std::runtime_error &error) {
        how = std::string("thrown in ") + error.what();
    }
    CHECK(token.use_count() == 1);
    return how;
}

void the_earliest_game_decides_the_ending() {
    const std::pair<Stop, std::string> cases[] = {{Stop::CancelInTurn, "100 games"},
                                                  {Stop::ThrowInTurn, "thrown in 100"},
                                                  {Stop::Cheat, "game 100, turn 1"},
                                                  {Stop::CancelInGame, "101 games"},
                                                  {Stop::ThrowInGame, "thrown in 100"}};
    for (const std::size_t threads : {1, 4}) {
        const Batch batch = Batch(400).seed(7).rules(Rules("limit=20")).threads(threads);
        for (const auto &[first, expected] : cases) {
            for (const auto &later : cases) CHECK(ending(batch, first, later.first) == expected);
        }
    }
}

void progress_cancels_or_throws_in_an_endless_game() {
    const auto token = std::make_shared<int>();
    using State = std::shared_ptr<int>;
    const auto on_turn = [&](State &state, const Game &, const Turn &, WonCards) {
        if (!state) state = token;
        return Flow::Continue;
    };
    const Game cycle(Rules("limit=1e12"), Deal("A Q / 2 K J"));
    for (const std::size_t threads : {1, 2}) {
        const Batch batch = Batch(4).seed(1).threads(threads).continuing(cycle, Known::Order);
        const auto play = [&](const std::function<Flow(const Progress &)> &on_progress) {
            CHECK(simulate_batch_by_turn<State>(batch, "idle", on_turn, {}, on_progress).games() == 0);
        };
        play([](const Progress &) { return Flow::Cancel; });
        const auto thrower = [](const Progress &) -> Flow { throw Error(WARSIM_ERROR_SYSTEM, ""); };
        CHECK(status_of([&] { play(thrower); }) == WARSIM_ERROR_SYSTEM && token.use_count() == 1);
    }
}

void courses(const Batch &batch) {
    const Course course = Game(Rules(), Deal("2 3 A / 9 8 7")).course();
    CHECK(course.lead_changes == 1 && course.last_lead_change == 5);
    CHECK(course.fewest_held[0] == 1 && course.most_held[1] == 5 && course.most_held[2] == 0);
    CHECK(!simulate_batch(batch).has_course());

    const Statistics stats = simulate_batch(Batch(batch).course(true));
    CHECK(stats.has_course());
    const Bin changes = stats.lead_changes().at(3), last = stats.last_lead_changes().at(3);
    std::cout << changes.turns << ' ' << changes.games << ' ' << last.turns << ' ' << last.games;
    std::cout << std::fixed << ' ' << stats.mean_lead_changes().value().value << ' '
              << stats.mean_last_lead_change().value().value;
    for (const HeldRow &row : {stats.by_fewest_held().at(3), stats.by_most_held().at(3)}) {
        std::cout << ' ' << row.cards << ' ' << row.players << ' ' << row.wins << ' '
                  << row.win_chance.value;
    }
}

} // namespace

int main() try {
    const Batch batch = Batch(600).seed(7).threads(3);
    steering(batch);
    states_and_exceptions(batch);
    the_earliest_game_decides_the_ending();
    progress_cancels_or_throws_in_an_endless_game();
    courses(batch);
} catch (...) {
    return EXIT_FAILURE;
}
