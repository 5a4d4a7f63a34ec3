// Draws a game turn by turn:  step ["A Q / 2 K J" [rules]]
#include <iostream>
#include <string>
#include <warsim.hpp>

namespace {

std::string draw(const warsim::Game &game, std::uint32_t seat) {
    static const char *const suits[] = {"", "♣", "♦", "♥", "♠"};
    const std::vector<std::uint8_t> face_up = game.face_up(seat);
    std::string row;
    std::size_t place = 0;
    for (const warsim::Card card : game.laid(seat)) {
        const std::string face = warsim::to_string({card.rank, WARSIM_SUIT_NONE}) + suits[card.suit];
        row += face_up[place++] ? "[" + face + "]" : "[##]";
    }
    return row;
}

} // namespace

int main(int argc, char **argv) try {
    const warsim::Deal deal = argc > 1 ? warsim::Deal(argv[1]) : warsim::Dealer().deal(7, 0);
    warsim::Game game(warsim::Rules(argc > 2 ? argv[2] : "krig"), deal);
    // Stepping alone would follow a cycle for ever, so ask first how long the game is.
    const warsim::GameResult result = game.result();
    for (auto turn = game.step(); turn && turn->number <= result.turns; turn = game.step()) {
        std::cout << "Turn " << turn->number << (turn->ties > 0 ? ": war!\n" : "\n");
        for (std::uint32_t seat = 1; seat <= deal.seats(); ++seat) {
            std::cout << "  " << std::string(game.hand(seat).size() + game.pile(seat).size(), '|')
                      << ' ' << draw(game, seat) << (turn->taker == seat ? " takes\n" : "\n");
        }
    }
    if (result.outcome.kind == WARSIM_OUTCOME_WIN) {
        std::cout << "Player " << result.outcome.winner << " wins.\n";
    } else {
        std::cout << "Nobody wins.\n";
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
